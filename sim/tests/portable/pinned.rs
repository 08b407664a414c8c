//! Every built-in game with every built-in brain, pinned to the bit in every tick.

use crate::scenario;
use dainte_sim::internal::Options;
use dainte_sim::random::Key;
use dainte_sim::{Match, Outcome, Registry};
use std::fmt::Write;

/// Few enough for all pairs to be scanned.
const FEW: u32 = 30;
/// Enough for the grid, and for a tick to be shared between threads.
const MANY: u32 = 520;

/// A line for each match. A change to any of them makes a new version of the engine.
/// A failure prints the new lines, for a change that is meant.
const PINS: &str = include_str!("pins.txt");

#[test]
fn vampire_is_pinned() {
    assert_pinned("vampire", "tags");
}

#[test]
fn freeze_is_pinned() {
    assert_pinned("freeze", "rescues");
}

#[test]
fn pass_on_is_pinned() {
    assert_pinned("pass-on", "tags");
}

#[test]
fn arrive_is_pinned() {
    assert_pinned("arrive", "arrived");
}

#[test]
fn none_is_pinned() {
    assert_pinned("none", "order");
}

#[test]
fn custom_is_pinned() {
    assert_pinned("custom", "runners.score");
}

#[test]
fn games_of_action_are_pinned() {
    let games = [
        ("arena", include_str!("../../../optimizer/presets/arena.toml")),
        ("football", include_str!("../../../optimizer/presets/football.toml")),
        ("heist", include_str!("../../../optimizer/presets/heist.toml")),
        ("siege", include_str!("../../../optimizer/presets/siege.toml")),
    ];
    let mut found = String::new();
    for (name, text) in games {
        let (ticks, outcome) =
            play(&text.replace("stats = { walk_speed", "stats = { skill = 0.8, walk_speed"));
        writeln!(found, "action   {name:13}  {ticks:016x}  {:016x}", outcome_hash(&outcome))
            .unwrap();
    }
    assert_pins("action", &found);
}

/// The words that any custom game is likely to use.
const CUSTOM_GAME: &str = "
    stats.damage = { default = 10, min = 5, max = 20 }
    state.health = '20 + 10 * random'
    zones.yard = { x = 32, y = 30, radius = 8 }
    items.coin = { count = 12, returns = 1 }
    wants.fetch = { to = 'coin', if = 'not carrying' }
    wants.bring = { to = 'yard', if = 'carrying', weight = 2 }
    wants.hunt = { for = 'taggers', to = 'runners', within = 1 }
    wants.shun = { for = 'runners', from = 'taggers', within = 4 }
    on = [
        { near = 'coin', within = 2, do = ['pick_up', 'side.score += 1'] },
        { in = 'yard', if = 'carrying', do = ['consume', 'side.score += 3 / friends_in(yard)'] },
        { for = 'taggers', near = 'enemy', within = 2, if = 'chance(0.5)', do = ['other.health -= damage', 'other.pace(0.5)'] },
        { if = 'health <= 0', do = ['health = 20', 'respawn'] },
    ]";

/// `sign_of_life` is a metric that stays 0 if a match never comes to what the game is about.
fn assert_pinned(rules: &str, sign_of_life: &str) {
    let mut found = String::new();
    for brain in ["classic", "steering", "neural", "navigator", "network"] {
        for runners in [FEW, MANY] {
            let (ticks, outcome) = play(&experiment(rules, brain, runners));
            let name = format!("{rules:8} {brain:9} {runners:3}");
            assert!(outcome.metrics.get(sign_of_life) > Some(0.0), "{name}: no {sign_of_life}");
            writeln!(found, "{name}  {ticks:016x}  {:016x}", outcome_hash(&outcome)).unwrap();
        }
    }
    assert_pins(rules, &found);
}

/// `found` is to be the lines of the pins that start with a `word`.
fn assert_pins(word: &str, found: &str) {
    let pinned: Vec<_> = PINS.lines().filter(|line| line.starts_with(word)).collect();
    assert!(
        found.lines().eq(pinned.iter().copied()),
        "pins.txt has\n{}\nbut the matches give\n{found}",
        pinned.join("\n")
    );
}

/// The state hashes of all the frames folded into one, and the outcome.
fn play(text: &str) -> (u64, Outcome) {
    let options = Options::default().with_behaviour(true);
    let mut game = Match::with_options(&scenario(text, &Registry::default()), 1, options);
    let mut hash = Key::new(game.state_hash());
    while !game.is_over() {
        game.step();
        hash = hash.with(game.state_hash());
    }
    (hash.bits(), game.outcome())
}

fn outcome_hash(outcome: &Outcome) -> u64 {
    let mut hash = Key::new(outcome.agent_steps);
    for (name, value) in outcome.metrics.iter() {
        hash = hash.purpose(name).with(value.to_bits());
    }
    let fitness = outcome.fitness.iter().map(|fitness| fitness.map_or(u64::MAX, f64::to_bits));
    fitness.fold(hash, Key::with).bits()
}

/// Obstacles, bodies, routes, personalities and smoothing. Every waypoint's circle is clear of the
/// obstacles, so that the pins do not depend on whether a player can arrive through a wall.
fn experiment(rules: &str, brain: &str, runners: u32) -> String {
    // The two sizes also share out the choices that a scenario has only one of.
    let (duration, taggers, edge, convert) = match runners {
        FEW => (20, 5, "turn-left", "keep"),
        _ => (5, 24, "respawn", "adopt"),
    };
    let shape = if brain == "network" { "network = { memory = 2, signals = 2 }" } else { "" };
    let (stats, custom) = (brain_stats(brain), if rules == "custom" { CUSTOM_GAME } else { "" });
    format!(
        "[arena]
        width = 60
        height = 40
        edge = '{edge}'
        obstacles = [
            [[18, 14], [26, 15], [21, 23]],
            [[38, 4], [38.5, 4], [38.5, 22], [38, 22]],
            [[4, 30], [12, 30], [12, 32], [6, 32], [6, 37], [4, 37]],
        ]
        [game]
        rules = '{rules}'
        convert = '{convert}'
        duration = {duration}
        body_radius = 0.2
        smoothing = 3
        {custom}
        [teams.taggers]
        players = {taggers}
        brain = '{brain}'
        base = 'anywhere'
        spread = {{ turn_rate = 60 }}
        {shape}
        stats = {{ long_range = 12, run_speed = 7, stamina = 4, {stats} }}
        [teams.runners]
        players = {runners}
        brain = '{brain}'
        base = 'anywhere'
        route = [{{ x = 32, y = 32, radius = 7 }}, {{ x = 40, y = 32, radius = 7 }}]
        spread = {{ run_speed = 1.5, long_range = 2 }}
        stats = {{ long_range = 8, medium_range = 4, close_range = 1.5, stamina = 2, {stats} }}
        [teams.crossers]
        players = 8
        brain = '{brain}'
        base = {{ x = 50, y = 11, radius = 4, ring = true }}
        route = [{{ opposite = true, radius = 1 }}]
        stats = {{ {stats} }}"
    )
}

/// Stats that put all of a brain to work.
fn brain_stats(brain: &str) -> String {
    match brain {
        "classic" => "sidestep = 0.4".into(),
        "steering" => "calling = 0.3, seek = 0.3, flee = 0.3, alignment = 0.4, cohesion = 0.3, \
            avoid_individual = 1, hide = 1, rescue = 2"
            .into(),
        "navigator" => "calling = 0.3, rescue = 2".into(),
        "network" => String::new(),
        _ => {
            // The default weights are a reflex that leaves the hidden layer out.
            let reflex = Registry::default().default_stats(brain).unwrap();
            let weights = &reflex.values()[reflex.find("weights").unwrap().1];
            let stirred =
                (0..).zip(weights).map(|(i, weight)| weight + (Key::new(i).uniform() - 0.5) * 0.4);
            format!("weights = {:?}", stirred.collect::<Vec<_>>())
        }
    }
}
