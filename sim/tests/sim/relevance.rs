//! A stat that is said not to matter changes no match.

use crate::*;

fn hash(scenario: &Scenario) -> u64 {
    let mut game = Match::new(scenario, 3);
    game.run();
    game.world().state_hash()
}

#[test]
fn changing_every_idle_stat_changes_no_match() {
    let games = ["'vampire'", "'vampire', convert = 'adopt'", "'freeze'", "'pass-on'", "'none'"];
    let mut idle_names = std::collections::BTreeSet::new();
    for (game, brain) in
        games.iter().flat_map(|game| ["steering", "neural", "navigator"].map(|brain| (game, brain)))
    {
        for obstacles in ["", "[[8, 8], [12, 8], [10, 13]]"] {
            let before = scenario(&format!(
                "arena = {{ width = 20, height = 20, obstacles = [{obstacles}] }}\ngame = {{ duration = 20, rules = {game} }}
                teams = {{ taggers.brain = '{brain}', runners = {{ brain = '{brain}', players = 9 }}, others = {{ brain = '{brain}', players = 3 }} }}"
            ));
            for (index, team) in before.teams().iter().enumerate() {
                let mut stats = team.stats.clone();
                for (name, _) in before.idle_stats(index) {
                    // Stamina is part of the hash, although nothing comes of it.
                    let value = if name == "stamina" { 10.0 } else { 0.9 };
                    stats = stats.with(name, value).unwrap();
                    idle_names.insert(name);
                }
                let after = before.with_stats(index, stats);
                assert_eq!(hash(&after), hash(&before), "{} in {game}, {brain}", team.name);
            }
        }
    }
    let expected = ["rescue", "hide", "seek", "flee", "arrive", "sidestep", "run_speed", "lead"];
    assert!(expected.iter().all(|name| idle_names.contains(name)), "{idle_names:?}");
}

#[test]
fn a_runner_who_keeps_its_stats_needs_those_for_chasing() {
    for (convert, is_idle) in [("keep", false), ("adopt", true)] {
        let text = format!(
            "game.convert = '{convert}'\nteams = {{ taggers = {{}}, runners.brain = 'steering' }}"
        );
        assert_eq!(scenario(&text).idle_stats(0).iter().any(|idle| idle.0 == "pursue"), is_idle);
    }
}
