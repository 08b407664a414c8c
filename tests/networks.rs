//! Evolving the network brain.

use crate::*;

/// A target that crosses at right angles at `u`, from a distance `d`, is met at `v` after
/// d / sqrt(v² - u²), which is 5 s here. Heading straight for it takes d v / (v² - u²), or 6.25 s.
#[test]
fn an_evolved_network_cuts_off_a_crossing_target_within_5_percent_of_the_best_time() {
    let desk = Desk::new();
    desk.write(
        "chase.toml",
        "game = { duration = 8, tick = 0.02, tag_reach = 0.1 }
        evolve = { algorithm = 'es', stats.weights = {}, population = 32, generations = 40, matches = 1, validation = 1, test = 2 }
        teams.runners = { players = 1, base = { x = 10, y = 30, radius = 0.001 }, heading = 0, stats = { long_range = 0, walk_speed = 3 } }
        [teams.taggers]
        players = 1
        base = { x = 10, y = 10, radius = 0.001 }
        heading = 90
        brain = 'network'
        network = { enemies = 1, mates = 0, rays = 0, way = false }
        stats = { long_range = 40, walk_speed = 5, run_speed = 5, turn_rate = 540 }",
    );
    let summary = desk.json("evolve chase.toml");
    let [before, after] =
        ["baseline_metrics", "metrics"].map(|whose| mean(&summary[whose]["duration"]));
    println!("{before} s, and then {after} s");
    assert!(
        (before - 6.25).abs() < 0.1 && (4.95..5.25).contains(&after),
        "{before} s, and then {after} s"
    );
}

#[test]
fn a_networks_weights_are_written_once_for_each_champion_and_read_back_for_every_generation() {
    let desk = Desk::new();
    desk.json(&format!(
        "evolve pack {SMALL} --set evolve.algorithm=random --generations 12 --out run"
    ));
    let table = desk.table("run/champions.csv");
    let column = table[0].iter().position(|name| name == "weights").unwrap();
    let written = table[1..].iter().filter(|row| !row[column].is_empty()).count();
    assert!((1..12).contains(&written) && table[0].len() < 20);
    let run = dainte::internal::RunData::read(&desk.path("run")).unwrap();
    let experiment = run.experiment(&dainte::Registry::default()).unwrap();
    let best = run.champions(&experiment, &[12]).unwrap()[0].1.to_toml("hunters");
    assert_eq!(best, desk.read("run/best.toml"));
    assert_eq!(desk.json("check run")["warnings"].as_array().map_or(0, Vec::len), 0);
}
