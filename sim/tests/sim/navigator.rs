//! What a navigator does about walls and enemies.

use crate::*;
use dainte_sim::internal::Options;
use dainte_sim::{Message, Recipient};

/// A wall from the bottom edge up to y = 14, which a tagger and a runner who stands are on either side of.
fn across_a_wall(brain: &str, stats: &str) -> Match {
    let text = format!(
        "arena = {{ width = 20, height = 20, obstacles = [[[9.5, 0], [10.5, 0], [10.5, 14], [9.5, 14]]] }}
        teams.runners = {{ players = 1, stats = {{ walk_speed = 0, run_speed = 0 }} }}
        teams.taggers = {{ players = 1, brain = '{brain}', stats = {{ {stats} }} }}"
    );
    staged(&text, &[(12.0, 3.0, 0.0), (8.0, 3.0, 0.0)])
}

#[test]
fn a_tagger_goes_round_a_wall_to_a_runner_that_it_hears() {
    let mut game = across_a_wall("navigator", "hearing_range = 5, memory = 20, medium_range = 25");
    game.step();
    let path = game.path(1);
    assert!(path.iter().any(|point| point.y > 14.0), "{path:?}");
    assert!(path.last().unwrap().distance(Point::new(12.0, 3.0)) < 0.01);
    // The way is about 23 m, at 6 m/s.
    assert!(game.run().metrics.get("duration").unwrap() < 5.5);
}

#[test]
fn a_tagger_who_knows_of_nobody_searches_the_level() {
    let mut game = across_a_wall("navigator", "hearing_range = 0, walk_speed = 3");
    assert_eq!(game.run().metrics.get("tags"), Some(1.0));
}

#[test]
fn a_runner_flees_past_a_dead_end_and_not_into_it() {
    // A loop round a block, with a blind alley that goes straight on from where the runner flees.
    let text = "arena.scale = 2
        arena.grid = ['.......#####', '.#####.#####', '.#####.#####', '.#####.#####', '............']
        teams.runners = { players = 1, brain = 'navigator', base = 'anywhere' }
        teams.taggers = { players = 1, brain = 'navigator', base = 'anywhere', stats.run_speed = 4 }";
    let mut game = staged(text, &[(8.0, 1.0, 0.0), (2.0, 1.0, 0.0)]);
    steps(&mut game, 100);
    assert!(!game.is_over() && player(&game, 0).position.x < 14.0);
}

#[test]
fn distance_and_time_stuck_are_what_the_walk_shows() {
    let walk = |obstacles: &str| {
        let text = format!(
            "arena = {{ width = 30, height = 4, obstacles = [{obstacles}] }}\ngame = {{ rules = 'arrive', duration = 20 }}
            teams.a = {{ players = 1, brain = 'navigator', heading = 0, base = {{ x = 1, y = 2, radius = 0 }}, route = [{{ x = 22, y = 2 }}] }}"
        );
        let options = Options::default().with_behaviour(true);
        let metrics = Match::with_options(&scenario(&text), 1, options).run().metrics;
        ["a.distance", "a.stuck"].map(|name| metrics.get(name).unwrap())
    };
    let [distance, stuck] = walk("");
    assert!((distance - 20.0).abs() < 0.25 && stuck == 0.0, "{distance} {stuck}");
    // It comes up against the wall after 5 s, and from then on only fidgets.
    let [distance, stuck] = walk("[[11, 0], [12, 0], [12, 4], [11, 4]]");
    assert!(distance >= 9.9 && (5.0..=15.1).contains(&stuck), "{distance} {stuck}");
}

#[test]
fn a_navigator_acts_on_a_posted_sighting_whenever_that_comes() {
    for ticks in 0..6 {
        let mut game = across_a_wall("navigator", "hearing_range = 0, walk_speed = 0");
        steps(&mut game, ticks);
        assert_eq!(player(&game, 1).target, None);
        let sighting =
            Message::new(0, Recipient::Player(1), Message::SIGHTING, Point::new(12.0, 3.0));
        game.command(Command::Post(sighting.about(0))).unwrap();
        game.step();
        assert_eq!(player(&game, 1).target, Some(0), "after {ticks} ticks");
    }
}
