//! Which action each player uses. It uses at most one in a tick: of those that it asks for and that
//! can fire, the one that it wants most.
//!
//! A network, a policy and a person ask by pressing. Any other brain asks for an action where its
//! `use` holds, as readily as its weight says.

use super::reach::Reach;
use crate::math::lanes::{Flags, Floats, InstructionSet};
use crate::perception::concerned;
use crate::scenario::script::parts::{Cause, Rule, Trigger};
use crate::world::work::Work;
use crate::world::{Nearby, NoNumber, Slip, Viewpoint, World};

/// Those of a block who use one action, and what each has near.
#[derive(Clone, Default)]
pub(super) struct Users {
    pub lanes: Flags,
    pub nearby: Nearby,
}

pub(super) struct Choosing<'a> {
    pub world: &'a World,
    pub block: usize,
    pub work: &'a Work,
    pub longest_step: f32,
}

impl Choosing<'_> {
    /// Fills in the `users` of each action. An error is the index of an action whose formula gave no number.
    #[inline(always)]
    pub fn choose<S: InstructionSet>(&self, simd: S, users: &mut [Users]) -> Result<(), usize> {
        let Self { world, block, .. } = *self;
        let script = world.scenario.script();
        let roster = &world.rosters[block];
        let columns = world.board.columns.of_block(block);
        let presses =
            self.work.presses.as_deref().expect("a game with actions has room for presses");
        let able = roster.present & !roster.frozen;
        let mut by_tactics = able & !roster.by_hand & !presses.choosers;
        if world.physics.has_clumsy {
            by_tactics &= !world.slips(simd, block, Slip::Dawdling, 0);
        }

        let mut strongest = Floats::splat(simd, 0.0);
        for (action, rule) in script.rules[script.actions()].iter().enumerate() {
            users[action].lanes = Flags::NONE;
            let is_ready = columns[script.names.first_cooldown() + action].load(simd).at_most(0.0);
            let ready = able & is_ready.flags() & roster.on_teams(simd, &rule.trigger.teams);
            if !ready.any() {
                continue;
            }
            let weight = columns[script.names.first_action_weight() + action].load(simd);
            let mut willing = ready & by_tactics;
            if (willing & weight.below(1.0).flags()).any() {
                willing &= world.whim(simd, block, "willingness", action).below(weight).flags();
            }
            let mut urge = weight.only(willing.load(simd));
            let mut heedless = Flags::NONE;
            if presses.pressers.any() {
                heedless = ready & presses.urges[action].load(simd).above(0.0).flags();
                urge = presses.urges[action].load(simd).when(heedless.load(simd), urge);
            }
            if world.physics.has_clumsy {
                heedless |= world.slips(simd, block, Slip::Rashness, action);
            }
            let asking = urge.above(strongest).flags();
            let lanes = self
                .who_can(simd, rule, asking, heedless, &mut users[action].nearby)
                .map_err(|NoNumber| action)?;
            if lanes.any() {
                strongest = urge.when(lanes.load(simd), strongest);
                users[..action].iter_mut().for_each(|earlier| earlier.lanes &= !lanes);
                users[action].lanes = lanes;
            }
        }
        Ok(())
    }

    /// Those of the `asking` for whom an action can fire. The `heedless` do not mind its `use`.
    #[inline(always)]
    fn who_can<S: InstructionSet>(
        &self,
        simd: S,
        rule: &Rule,
        asking: Flags,
        heedless: Flags,
        nearby: &mut Nearby,
    ) -> Result<Flags, NoNumber> {
        let groups: [(&Trigger, Flags); 2] = match &rule.cause {
            Cause::Choice(Some(by_tactic)) => {
                [(by_tactic, asking & !heedless), (&rule.trigger, asking & heedless)]
            }
            _ => [(&rule.trigger, asking), (&rule.trigger, Flags::NONE)],
        };
        let Self { world, block, longest_step, .. } = *self;
        let view = Viewpoint::of_block(world, block);
        let mut able = Flags::NONE;
        for (trigger, lanes) in groups {
            if !lanes.any() {
                continue;
            }
            let mut lanes = concerned(simd, &view, &world.rosters[block], trigger, lanes)?;
            if lanes.any() && trigger.thing.is_some() {
                let reach = Reach {
                    world,
                    trigger,
                    block,
                    sensed: &self.work.sensed,
                    longest_step,
                    is_swept: !rule.is_for_all(),
                };
                lanes = reach.find(simd, lanes, nearby)?;
            }
            able |= lanes;
        }
        Ok(able)
    }
}
