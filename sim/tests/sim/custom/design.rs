//! Classes, numbers, and sides that are alike.

use super::*;

const DESIGN: &str = "
    numbers = { size = { default = 3, min = 1, max = 9 }, crowd = { default = 2, min = 1, max = 5, whole = true }, wall = 20 }
    arena.obstacles = [[['wall', 0], ['wall', 9], ['wall + 1', 9], ['wall + 1', 0]]]
    classes.mage = { players = 'crowd', stats = { damage = 4, go = 2 } }
    teams.a = { class = 'mage', base = { x = 5, y = 25, radius = 'size' } }
    teams.b = { class = 'mage', base = { x = 45, y = 25, radius = 'size' }, stats.go = 3 }
    [game]
    rules = 'custom'
    duration = 12
    stats.damage = 1
    zones.hill = { x = 25, y = 25, radius = 'size * 2' }
    wants.go = { to = 'hill' }
    on = [{ in = 'hill', do = 'own.score += damage * size' }]";

fn with(scenario: &Scenario, team: usize, stat: &str, value: f64) -> Scenario {
    scenario.with_stats(team, scenario.teams()[team].stats.with(stat, value).unwrap())
}

fn stat_of_each(scenario: &Scenario, stat: &str) -> Vec<f64> {
    scenario.teams().iter().map(|team| team.stats.get(stat).unwrap()).collect()
}

fn ending(scenario: &Scenario) -> (u64, Option<f64>) {
    let mut game = Match::new(scenario, 3);
    let score = game.run().metrics.get("a.score");
    (game.world().state_hash(), score)
}

#[test]
fn the_design_is_one_for_a_class_and_tactics_are_each_teams_own() {
    let design = scenario(DESIGN);
    assert_eq!(stat_of_each(&design, "go"), [2.0, 3.0]);
    assert_eq!(stat_of_each(&with(&design, 1, "damage", 9.0), "damage"), [9.0, 9.0]);
    assert_eq!(stat_of_each(&with(&design, 1, "run_speed", 4.0), "run_speed"), [4.0, 4.0]);
    assert_eq!(stat_of_each(&with(&design, 1, "go", 0.5), "go"), [2.0, 0.5]);
}

#[test]
fn a_number_that_changes_gives_the_game_of_a_file_that_has_its_value_written_out() {
    let mut changed = scenario(DESIGN);
    for (stat, value) in [("size", 4.5), ("crowd", 3.6), ("wall", 30.0), ("damage", 6.0)] {
        changed = with(&changed, 1, stat, value);
    }
    let mut plain =
        DESIGN.lines().filter(|line| !line.contains("numbers")).collect::<Vec<_>>().join("\n");
    let values = [
        ("'wall'", "30"),
        ("'wall + 1'", "31"),
        ("'crowd'", "4"),
        ("'size'", "4.5"),
        ("'size * 2'", "9"),
        ("* size", "* 4.5"),
        ("damage = 4", "damage = 6"),
    ];
    for (formula, value) in values {
        plain = plain.replace(formula, value);
    }
    assert!(ending(&changed).1 > Some(0.0));
    assert_eq!(ending(&changed), ending(&scenario(&plain)));

    // It is stored with its formulas, so its numbers can be changed again.
    let stored = scenario(&changed.to_toml(""));
    assert_eq!(stored.to_toml(""), changed.to_toml(""));
    assert_eq!(ending(&stored), ending(&changed));
    assert_eq!(ending(&with(&stored, 0, "wall", 9.0)), ending(&with(&changed, 0, "wall", 9.0)));
}

#[test]
fn a_number_whose_bounds_give_no_game_is_refused() {
    let refusal = refusal_of(&scenario(
        &DESIGN.replace("wall = 20", "wall = { default = 20, min = 5, max = 70 }"),
    ));
    assert!(
        refusal.starts_with("numbers.wall.max: there is no game with")
            && refusal.contains("off the field"),
        "{refusal}"
    );
    let mut game = Match::new(&scenario(DESIGN), 1);
    assert!(game.command(Command::SetStat { team: 0, stat: "crowd".into(), value: 4.0 }).is_err());
}

#[test]
fn sides_are_alike_only_if_their_teams_pair_off_and_no_rule_names_one() {
    assert_eq!(scenario(DESIGN).counterpart(0, 1), Some(1));
    let unlike = [
        ("own.score", "a.score"),
        ("to = 'hill'", "for = 'b', to = 'hill'"),
        ("stats.go = 3", "players = 1"),
        ("teams.b = { class = 'mage',", "teams.b = { players = 2,"),
    ];
    for (from, to) in unlike {
        assert_eq!(scenario(&DESIGN.replace(from, to)).counterpart(0, 1), None, "{to}");
    }
}

#[test]
fn a_mistake_in_a_new_word_names_its_line_and_what_to_write() {
    let cases = [
        (
            "stats.go = 3",
            "stats.damage = 3",
            ":6: damage is one for all the teams of the class \"mage\"; set classes.mage.stats.damage",
        ),
        ("stats.go = 3", "stats.size = 3", ":6: size is one of the numbers"),
        (
            "damage = 4",
            "damege = 4",
            ":4: unknown stat \"damege\"; did you mean \"damage\"? The choices are: long_range,",
        ),
        ("damage = 4", "damage = -4", ":4: damage must be 0 or more"),
        ("teams.b = { class = 'mage'", "teams.b = { class = 'mag'", ":6: unknown class \"mag\""),
        (
            "'size * 2'",
            "'size * siez'",
            ":11:53: unknown number \"siez\"; did you mean \"size\"? The choices are: size, crowd, wall",
        ),
        ("radius = 'size * 2'", "radios = 2", ":11: unknown key \"radios\""),
        (
            "{ x = 25, y = 25, radius = 'size * 2' }",
            "{ a = 'anywhere' }",
            ":11: each side needs a place here, and \"b\" has none",
        ),
        (
            "{ x = 25, y = 25, radius = 'size * 2' }",
            "{ a = 'anywhere', b = 'anywhere' }",
            "each side has its hill; say whose",
        ),
        ("own.score += damage * size", "spawn(mage)", "mage is not one team"),
        ("own.score += damage * size", "launch(hill)", "unknown item \"hill\""),
        ("own.score += damage * size", "size = 2", "size is one of the numbers"),
        (
            "in = 'hill'",
            "every = 2",
            "damage is a player's, but this formula is about a whole side or the match",
        ),
        ("to = 'hill'", "behind = 'hill'", "only players and items have a place behind them"),
    ];
    for (from, to, expected) in cases {
        let error = Scenario::from_toml(&DESIGN.replace(from, to), &Registry::default())
            .unwrap_err()
            .to_string();
        assert!(error.contains(expected), "{to}: {error}");
    }
}
