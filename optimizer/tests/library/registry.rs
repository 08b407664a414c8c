//! A brain's stats are checked when it is registered, not when a run trips over them.

use dainte::Registry;
use dainte::sim::brain::{Action, PlayerBrain, Senses};
use dainte::sim::{Point, Stat};

struct Idle(Stat);

impl PlayerBrain for Idle {
    fn stats(&self) -> Vec<Stat> {
        vec![self.0.clone()]
    }

    fn decide(&self, _: &mut Senses<'_>) -> Action {
        Action::walk(Point::ZERO)
    }
}

#[test]
fn a_stat_with_unsound_numbers_or_a_taken_name_is_refused() {
    let is_accepted = |stat| {
        std::panic::catch_unwind(|| drop(Registry::default().with_brain("idle", Idle(stat))))
            .is_ok()
    };
    assert!(is_accepted(Stat::new("lead", 1.0, 0.0, 2.0)));
    for stat in [
        Stat::new("lead", f64::NAN, 0.0, 2.0),
        Stat::new("lead", 1.0, 0.0, f64::INFINITY),
        Stat::new("lead", 1.0, 3.0, 2.0),
        Stat::new("lead", 1.0, 0.0, 2.0).cost(f64::NAN),
        Stat::new("stamina", 1.0, 0.0, 2.0),
        Stat::new("team", 1.0, 0.0, 2.0),
    ] {
        assert!(!is_accepted(stat.clone()), "{stat:?}");
    }
}

#[test]
#[should_panic(expected = "ignores \"side_step\", which is no stat of the body")]
fn a_slip_in_the_name_of_an_ignored_stat_is_refused() {
    struct Careless;

    impl PlayerBrain for Careless {
        const IGNORES: &[&str] = &["side_step"];

        fn decide(&self, _: &mut Senses<'_>) -> Action {
            Action::stand()
        }
    }
    Registry::default().with_brain("careless", Careless);
}

#[test]
fn a_brain_finds_its_stats_and_arrays_by_name_beside_those_of_a_custom_game() {
    struct Follower;

    impl PlayerBrain for Follower {
        fn stats(&self) -> Vec<Stat> {
            vec![Stat::array("aim", vec![0.0, 1.0], -1.0, 1.0), Stat::new("lead", 0.25, 0.0, 1.0)]
        }

        fn decide(&self, senses: &mut Senses<'_>) -> Action {
            let stats = ["walk_speed", "lead", "damage"].map(|name| senses.stat(name));
            assert_eq!((senses.array("aim"), stats), (&[0.0, 1.0][..], [2.0, 0.25, 7.0]));
            Action::stand()
        }
    }
    let registry = dainte::sim::Registry::default().with_brain("follower", Follower);
    let text = "game = { rules = 'custom', duration = 1, stats.damage = 7 }
        teams.one = { players = 2, brain = 'follower' }";
    let scenario = dainte::sim::Scenario::from_toml(text, &registry).unwrap();
    assert_eq!(dainte::sim::Match::new(&scenario, 1).run().agent_steps, 20);
}
