//! A brain that decides for sixteen players at a time, with every `dainte` command:
//!
//!     cargo run --release --example own_vector_brain -- evolve --set teams.taggers.brain=pack

use dainte::Registry;
use dainte::sim::Stat;
use dainte::sim::brain::{Brain, Intent, Squad};
use dainte::sim::lanes::{Floats, InstructionSet, Vectors};

/// The indices of its stats, in the order that they are declared in.
const ELBOW_ROOM: usize = 0;
const SECOND_WIND: usize = 1;
/// The memory slot that holds 1 while a player is getting its breath back.
const WINDED: usize = 0;

/// Taggers who fan out as they chase, and who rest properly once they are out of breath.
struct Pack;

impl Brain for Pack {
    const FOLLOWS_GOALS: bool = false;

    fn stats(&self) -> Vec<Stat> {
        vec![
            Stat::new("elbow_room", 0.0, 0.0, 3.0).help("The push from team-mates in medium range"),
            Stat::new("second_wind", 0.5, 0.0, 1.0)
                .help("The share of its stamina that it rests for"),
        ]
    }

    // Without this the brain gives the same results, slowly.
    #[inline(always)]
    fn decide<S: InstructionSet>(&self, squad: &mut Squad<'_, S>) -> Intent<S> {
        let (simd, prey, stamina) = (squad.simd(), squad.nearest(), squad.stamina_share());
        let range = squad.body().medium_range.load(simd);

        // Each value has a lane for each of the sixteen, and masks take the place of `if`.
        let mut crowding = Vectors::zero(simd);
        for patch in squad.near(range) {
            for other in patch {
                let offset = squad.offset_to(&other);
                let is_near = offset.length_squared().below(range.squared());
                crowding += offset.unit().only(is_near & squad.teams().is(other.team()));
            }
        }
        let push = -crowding.at_most_unit() * squad.stat(ELBOW_ROOM);
        squad.report("elbow_room", push);

        let still_winded = squad.recall(WINDED).is(1.0) & stamina.below(squad.stat(SECOND_WIND));
        let winded = still_winded | stamina.below(0.02);
        squad.remember(WINDED, Floats::splat(simd, 1.0).only(winded));

        let run = prey.enemy_squared.below(range.squared()) & !winded;
        Intent::towards(prey.offset.unit() + push, run).with_target(prey.enemy)
    }
}

fn main() -> std::process::ExitCode {
    dainte::run(&Registry::default().with_brain("pack", Pack))
}
