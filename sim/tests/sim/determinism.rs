//! A seed fixes every bit.

use crate::*;
use dainte_sim::internal::{Options, Simd};

/// Every brain, bodies, walls, calls, personalities, routes and respawning at once.
pub fn busy(runners: u32, rules: &str) -> Scenario {
    scenario(&format!(
        "arena = {{ width = 90, height = 70, edge = 'respawn', obstacles = [[[30, 30], [40, 30], [35, 42]], [[60, 10], [61, 10], [61, 50], [60, 50]]] }}
        game = {{ rules = '{rules}', convert = 'adopt', body_radius = 0.2, duration = 12, smoothing = 3 }}
        [teams]
        nets = {{ role = 'runner', players = 21, brain = 'neural' }}
        plain = {{ role = 'runner', players = 13, brain = 'classic', spread = {{ run_speed = 2 }} }}
        taggers = {{ players = 9, brain = 'steering', base = 'anywhere', stats = {{ calling = 0.5, long_range = 8 }} }}
        [teams.runners]
        players = {runners}
        brain = 'steering'
        base = 'anywhere'
        route = [{{ x = 45, y = 60, radius = 15 }}, {{ x = 20, y = 10, radius = 9 }}]
        stats = {{ long_range = 9, alignment = 1, cohesion = 1, avoid_individual = 1, hide = 1, rescue = 1 }}"
    ))
}

/// The same with navigators for the taggers and the runners.
pub fn with_navigators(scenario: &Scenario) -> Scenario {
    let stats = "teams = { taggers = { brain = 'navigator', stats.calling = 0.5 }, runners.brain = 'navigator' }";
    scenario.with_stats_from("navigators", stats, &Registry::default()).unwrap()
}

#[test]
fn threads_and_instruction_sets_change_no_bit() {
    let sizes =
        [(30, "vampire"), (900, "vampire"), (900, "freeze"), (600, "pass-on"), (600, "arrive")];
    let navigating = [(30, "freeze"), (600, "vampire")];
    let scenarios = (sizes.map(|(runners, rules)| busy(runners, rules)).into_iter())
        .chain(navigating.map(|(runners, rules)| with_navigators(&busy(runners, rules))));
    for scenario in scenarios {
        let (runners, rules) = (scenario.players(), scenario.game().rules());
        let play = |threads: usize, simd: Simd| {
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
                let mut game = Match::with_options(
                    &scenario,
                    7,
                    Options::default().with_simd(simd).with_behaviour(true),
                );
                (game.run(), game.world().state_hash())
            })
        };
        let expected = play(1, Simd::Auto);
        for (threads, simd) in [(2, Simd::Auto), (7, Simd::Avx2), (3, Simd::Baseline)] {
            assert_eq!(
                play(threads, simd),
                expected,
                "{runners} players, {rules}, {threads} threads, {simd:?}"
            );
        }
    }
}

#[test]
fn playing_together_measuring_behaviour_and_asking_for_forces_change_nothing() {
    for scenario in [Scenario::default(), busy(20, "vampire"), busy(300, "vampire")] {
        let mut together: Vec<_> = (0..3)
            .map(|seed| {
                Match::with_options(&scenario, seed, Options::default().with_behaviour(true))
            })
            .collect();
        while !together.iter().all(Match::is_over) {
            Match::step_together(&mut together);
            together[0].forces(30);
        }
        for (seed, game) in (0..).zip(&together) {
            let mut alone = Match::new(&scenario, seed);
            alone.run();
            assert_eq!(alone.world().state_hash(), game.world().state_hash());
        }
    }
}

#[test]
fn matches_of_any_scenarios_and_sizes_can_be_stepped_together() {
    let (small, large) = (Scenario::default(), busy(200, "vampire"));
    let scenarios = [&small, &small, &large, &large, &large, &small];
    let start = |(seed, scenario): (u64, &&Scenario)| {
        let mut game = Match::new(scenario, seed);
        // One of the large matches grows into the grid, and its fellows do not.
        for _ in 0..if seed == 3 { 30 } else { 0 } {
            game.command(Command::Add { team: 2, position: None }).unwrap();
        }
        game
    };
    let mut together: Vec<_> = (0..).zip(&scenarios).map(start).collect();
    while !together.iter().all(Match::is_over) {
        Match::step_together(&mut together);
    }
    for (mut alone, game) in (0..).zip(&scenarios).map(start).zip(&together) {
        assert_eq!(alone.run(), game.outcome());
        assert_eq!(alone.world().state_hash(), game.world().state_hash());
    }
}

/// The first is of a match that agrees with the plain reference. A change to any of them
/// makes a new version of the engine.
#[test]
fn the_bits_of_a_match_are_pinned() {
    let hashes = [Scenario::default(), busy(30, "vampire"), busy(600, "freeze")].map(|scenario| {
        let mut game = Match::new(&scenario, 1);
        game.run();
        game.world().state_hash()
    });
    assert_eq!(hashes, [12482562476892171523, 1670306291275918743, 9931425777708866216]);
}
