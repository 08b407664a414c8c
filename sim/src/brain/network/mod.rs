//! The `network` brain, whose senses and layers the experiment chooses.
//!
//! Sensing and acting are apart from the layers, so that a policy outside can take their place.

mod layers;
mod others;
pub(crate) mod outside;
mod senses;
mod ways;

use super::{Brain, Intent, Squad};
use crate::math::lanes::{Column, InstructionSet};
use crate::spec::definition::NetworkDefinition;
use crate::spec::stats::{BrainInfo, GameSenses, NetworkShape, Stat};
use crate::world::{World, signal_slot};
use arrayvec::ArrayVec;

/// Room for the values of any layer. The limits on a network and on a game keep it within this.
type Values = ArrayVec<Column, 288>;

struct Network;

pub(crate) fn describe(name: &str) -> BrainInfo {
    super::describe(name, Network).shaped(&NetworkDefinition::default())
}

fn shape_of(world: &World, brain: u32) -> &NetworkShape {
    world.scenario.brains()[brain as usize].info.shape.as_deref().expect("a network has a shape")
}

impl Brain for Network {
    const USES_NEAREST: bool = false;
    const IGNORES: &[&str] = &["medium_range", "close_range", "sidestep"];

    fn stats(&self) -> Vec<Stat> {
        vec![NetworkShape::new(&NetworkDefinition::default(), &GameSenses::default()).weights()]
    }

    #[inline(always)]
    fn decide<S: InstructionSet>(&self, squad: &mut Squad<'_, S>) -> Intent<S> {
        let world = squad.world();
        let members = squad.members().flags();
        let mut first = Values::new();
        let mut second = Values::new();
        let nearest_enemy = senses::gather(squad.parts(), members, &mut first);
        squad.report_values(&first);
        let sizes = shape_of(world, squad.brain_index).sizes();
        let outputs = layers::run(world.isa, sizes, squad.array(0), &mut first, &mut second);
        squad.report_values(outputs);
        let intent = act(squad, outputs);
        squad.report("network", intent.aim.at_most_unit());
        intent.with_target(nearest_enemy.load(squad.simd()))
    }
}

/// What some outputs mean. The signals and the memory among them are kept, within -1 to 1,
/// and an action is pressed where its output is above 0.
#[inline(always)]
fn act<S: InstructionSet>(squad: &mut Squad<'_, S>, outputs: &[Column]) -> Intent<S> {
    let simd = squad.simd();
    let given = &shape_of(squad.world(), squad.brain_index).given;
    let [forward, left, run, kept @ ..] = outputs else {
        unreachable!("every network has three moves")
    };
    let (signals, rest) = kept.split_at(given.signals as usize);
    let (memory, urges) = rest.split_at(given.memory as usize);
    let members = squad.members().flags();
    if let Some(presses) = &mut squad.presses {
        presses.choosers |= members;
        for (pressed, urge) in presses.urges.iter_mut().zip(urges) {
            let pressers = members & urge.load(simd).above(pressed.load(simd)).flags();
            pressed.set_each(pressers, urge.load(simd));
            presses.pressers |= pressers;
        }
    }
    for (index, signal) in signals.iter().enumerate() {
        squad.remember(signal_slot(index), signal.load(simd).clamp(-1.0, 1.0));
    }
    for (slot, value) in memory.iter().enumerate() {
        squad.remember(slot, value.load(simd).clamp(-1.0, 1.0));
    }
    let aim = squad.heading().turned(forward.load(simd), left.load(simd));
    Intent { pace: aim.length(), ..Intent::towards(aim, run.load(simd).above(0.0)) }
}
