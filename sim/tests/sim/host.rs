//! A game that owns its physics.

use crate::*;

#[test]
fn a_host_that_only_follows_the_wishes_is_led_round_a_wall_at_walking_speed() {
    let level = scenario(
        "arena.obstacles = [[[20, 10], [22, 10], [22, 40], [20, 40]]]
        game.rules = 'arrive'
        teams.walker = { players = 1, brain = 'navigator', route = [{ x = 32, y = 25, radius = 0.5 }] }",
    );
    let (mut game, mut position, mut wish) =
        (Match::new(&level, 1), Point::new(10.0, 25.0), dainte_sim::internal::Wish::default());
    game.keep_wishes();
    while !game.is_over() {
        game.overrule(0, position, wish.heading, wish.velocity).unwrap();
        game.step();
        wish = game.wish(0).unwrap_or_default();
        assert!(!level.arena().is_blocked(position, position + wish.velocity * 0.1));
        position += wish.velocity * 0.1;
    }
    let shortest = (2.0 * 10.0_f64.hypot(15.0) + 2.0 - 0.5) / 2.0;
    assert!(
        (shortest..1.05 * shortest).contains(&game.world().time()),
        "{} s",
        game.world().time()
    );
}

#[test]
fn wishes_belong_to_their_players_in_a_crowd_and_keeping_them_changes_nothing() {
    let crowd = scenario(
        "game.duration = 2\nteams = { taggers = {}, runners = { players = 600, stats = { turn_rate = 1800, sidestep = 0 } } }",
    );
    let (mut game, mut plain) = (Match::new(&crowd, 1), Match::new(&crowd, 1));
    game.keep_wishes();
    while !game.is_over() {
        [&mut game, &mut plain].into_iter().for_each(Match::step);
        for runner in game
            .world()
            .players()
            .take(600)
            .filter(|runner| crowd.arena().distance_to_edge(runner.position) > 0.0)
        {
            assert!(game.wish(runner.id).unwrap().velocity.distance(runner.velocity) < 1e-3);
        }
    }
    assert_eq!(game.state_hash(), plain.state_hash());
}
