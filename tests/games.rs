//! Games that a file writes itself, and balancing that keeps their design.

use crate::*;

/// The game that the manual builds step by step.
fn game_of_the_manual() -> String {
    let page = std::fs::read_to_string(repository().join("docs/games.md")).unwrap();
    page.split("```toml title=\"mine.toml\"")
        .skip(1)
        .filter_map(|block| block.split("```").next())
        .collect()
}

#[test]
fn the_game_of_the_manual_is_sound_and_either_side_can_win_it() {
    let desk = Desk::new();
    desk.write("mine.toml", game_of_the_manual());
    assert_eq!(desk.json("check mine.toml")["warnings"], serde_json::json!([]));
    let played = desk.json("play mine.toml --matches 40 --replay mine.replay");
    assert!((0.1..0.9).contains(&mean(&played["metrics"]["miners.wins"])), "{played}");
    desk.run("export mine.replay --csv mine.csv").ok();
    let table = desk.table("mine.csv");
    assert_eq!(table[0][10..], ["state.health", "carrying"]);
    assert!(table.iter().any(|row| row[11] == "gold") && table[1][10] == "100");
}

/// One player's score is `2 a - b` and some noise, and `c` does nothing.
const SUMS: &str = "[game]\nrules = 'custom'\nduration = 0.1\non = [{ do = 'side.score += 2 * a - b + 0 * c + random - 0.5' }]
    [game.stats]\na = { default = 5, min = 0, max = 10 }\nb = { default = 5, min = 0, max = 10 }\nc = { default = 5, min = 0, max = 10 }
    [teams.one]\nplayers = 1\n[evolve]\nstats = { a = {}, b = {}, c = {} }\npopulation = 16\ngenerations = 10\ntest = 200";

/// The nearest `a`, `b` and `c` to the baseline's with which the score is `target`.
fn assert_nearest(summary: &Value, target: f64, slack: f64) {
    let step = (target - 5.0) / 5.0;
    for (stat, nearest) in [("a", 5.0 + 2.0 * step), ("b", 5.0 - step), ("c", 5.0)] {
        let found = summary["teams"]["one"]["stats"][stat].as_f64().unwrap();
        assert!((found - nearest).abs() < slack, "{stat} is {found}, not {nearest}");
    }
    assert_eq!(summary["targets"]["one.score"]["verdict"], "met");
}

#[test]
fn a_ladder_meets_each_target_with_the_least_change_and_resumes() {
    let desk = Desk::new();
    desk.write("sums.toml", SUMS);
    let ladder = "evolve sums.toml --ladder one.score=2,7,12";
    let study = desk.json(&format!("{ladder} --out whole"));
    for (run, target) in study["runs"].as_array().unwrap().iter().zip([2.0, 7.0, 12.0]) {
        assert_nearest(run, target, 0.1);
    }
    desk.json(&format!("{ladder} --generations 1 --out parts"));
    let printed = desk.run("resume parts --generations 10").ok().out;
    assert!(printed.contains("For 2") && printed.contains("For 12"), "{printed}");
    assert!(desk.results("parts") == desk.results("whole"));
    desk.run("evolve sums.toml --ladder one.score").fails(2, "write it as METRIC=A,B,C");

    let explained = desk.json("explain whole/1-2-repeat-1");
    for (stat, rise) in [("a", 20.0), ("b", -10.0), ("c", 0.0)] {
        let effect =
            explained["stats"].as_array().unwrap().iter().find(|effect| effect["stat"] == stat);
        assert!((mean(&effect.unwrap()["moves"]["one.score"]) - rise).abs() < 1e-3);
    }
}

#[test]
fn keep_close_leads_another_search_to_the_nearest_stats_too() {
    let desk = Desk::new();
    desk.write(
        "sums.toml",
        format!("{SUMS}\nalgorithm = 'cma-es'\nobjective.'one.score'.target = 12"),
    );
    assert_nearest(
        &desk.json("evolve sums.toml --generations 120 --set evolve.keep_close=true"),
        12.0,
        1.0,
    );
    desk.run("evolve --set evolve.keep_close=true").fails(2, "keep_close needs a target");
}

#[test]
fn a_rule_that_gives_no_number_stops_the_command() {
    let desk = Desk::new();
    desk.write("sums.toml", SUMS.replace("0 * c", "c / time"));
    desk.run("play sums.toml").fails(1, "in rule 1 gave no finite number");
    desk.run("evolve sums.toml").fails(1, "in rule 1 gave no finite number");
}

#[test]
fn in_skirmish_a_mixed_side_beats_a_side_of_any_one_class() {
    let (desk, classes) = (Desk::new(), ["knights", "lancers", "archers"]);
    for only in classes {
        let sizes = classes.map(|class| {
            format!("--set teams.blue_{class}.players={}", if class == only { 6 } else { 0 })
        });
        let played = desk.json(&format!("play skirmish --matches 200 {}", sizes.join(" ")));
        assert!(played["metrics"]["red.wins"]["low"].as_f64() > Some(0.5), "{only}");
    }
}

#[test]
fn the_first_replay_of_a_custom_game_still_opens_whole() {
    let desk = Desk::new();
    std::fs::copy(repository().join("tests/fixtures/board/mine.replay"), desk.path("mine.replay"))
        .unwrap();
    desk.run("export mine.replay --csv mine.csv").ok();
    assert!(desk.table("mine.csv").iter().any(|row| row[11] == "gold"));
}
