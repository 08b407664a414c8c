//! A new piece of equipment with its mechanism, on top of the steering brain's own:
//!
//!     cargo run --release --example own_equipment -- evolve runners --set teams.runners.brain=homing

use dainte::Registry;
use dainte::sim::Stat;
use dainte::sim::brain::steering::{Carrier, Equipment, Kit, Mechanism, Steering};
use dainte::sim::lanes::{InstructionSet, Vectors};

/// Senses the middle of the field. Its signal leads from each player to there.
struct Beacon;

impl Equipment for Beacon {
    type Signal<S: InstructionSet> = Vectors<S>;

    fn stats(&self) -> Vec<Stat> {
        vec![
            Stat::new("leash", 10.0, 0.0, 25.0)
                .unit("m")
                .help("How far it strays before it feels the pull"),
        ]
    }

    #[inline(always)]
    fn query<S: InstructionSet>(&self, carrier: &mut Carrier<'_, '_, S>) -> Vectors<S> {
        let middle = carrier.squad.world().scenario().arena().size() * 0.5;
        Vectors::splat(carrier.squad.simd(), middle) - carrier.squad.position()
    }
}

struct Home;

impl Mechanism<Beacon> for Home {
    fn weight(&self) -> Stat {
        Stat::new("home", 1.0, 0.0, 3.0).help("The pull to the middle of the field")
    }

    #[inline(always)]
    fn force<S: InstructionSet>(
        &self,
        to_middle: &Vectors<S>,
        carrier: &Carrier<'_, '_, S>,
    ) -> Vectors<S> {
        to_middle.unit().only(to_middle.length().above(carrier.setting(0)))
    }
}

fn main() -> std::process::ExitCode {
    let homing = Steering::default().with(Kit::new(Beacon).sets_off(Home));
    dainte::run(&Registry::default().with_brain("homing", homing))
}
