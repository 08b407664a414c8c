//! A tick takes no memory.

use crate::*;

#[test]
fn no_tick_allocates() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let games = ["vampire", "freeze", "pass-on", "arrive", "none"];
    let busy = games
        .into_iter()
        .flat_map(|rules| [30, 700].map(|runners| determinism::busy(runners, rules)));
    for scenario in busy.chain([Scenario::default()]) {
        pool.install(|| {
            let mut game = Match::new(&scenario, 1);
            let counted = allocation_counter::measure(|| steps(&mut game, 600));
            assert!(game.is_over());
            assert_eq!(
                counted.count_total,
                0,
                "{} players, {}",
                scenario.players(),
                scenario.game().rules()
            );
        });
    }
}

#[test]
fn no_tick_of_navigators_allocates_once_their_tables_are_made() {
    let scenario = determinism::with_navigators(&determinism::busy(30, "vampire"));
    Match::new(&scenario, 1).run();
    let mut game = Match::new(&scenario, 1);
    assert_eq!(allocation_counter::measure(|| steps(&mut game, 600)).count_total, 0);
}
