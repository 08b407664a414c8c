//! Playing until targets are decided, and playing a sweep.

use crate::*;
use dainte::internal::PlayLength;
use dainte::{Evaluator, Registry, Source};

/// A match of one tick, which the side `a` wins with a chance of `odds`.
const COIN: &str = r#"
numbers.odds = 0.5
teams = { a = { players = 1 }, b = { players = 1 } }
evolve.objective."a.wins" = { target = 0.5, tolerance = 0.1 }
[game]
rules = "custom"
duration = 0.1
on = [{ for = "a", if = "chance(odds)", do = "own.score += 1" }]
wins.a = "own.score > 0"
"#;

#[test]
fn a_check_stops_when_it_knows_and_says_so_in_its_status() {
    let desk = Desk::new();
    desk.write("coin.toml", COIN);
    let check = |more: &str| {
        let output = desk.run(&format!("play coin.toml --check --json {more}"));
        let played: Value = serde_json::from_str(&output.out).unwrap();
        (output.status.unwrap(), played["matches"].as_u64().unwrap())
    };
    let (status, matches) = check("");
    assert!(status == 0 && matches < 1000, "{matches}");
    assert_eq!(check("--threads 3"), (status, matches));
    assert_eq!(check("--set numbers.odds=0.9"), (3, 256));
    assert_eq!(check("--matches 20"), (4, 20));
    desk.run("play coin.toml --set numbers.odds=0.9 --matches 300").ok();
    desk.run("play --check").fails(2, "no target to check");
}

#[test]
fn stopping_early_calls_a_target_met_falsely_in_under_five_percent_of_trials() {
    // The true share lies just outside the tolerance, which is the hardest case.
    let mut source =
        Source::from_text("coin", &COIN.replace("odds = 0.5", "odds = 0.6001")).unwrap();
    let mut falsely_met = 0;
    for trial in 0..1000 {
        let experiment =
            source.set(&format!("seed={trial}")).unwrap().read(&Registry::default()).unwrap();
        let length = PlayLength { matches: 2000, until_decided: true };
        let played = Evaluator::default().play(&experiment, length, |_| {}).unwrap();
        falsely_met += usize::from(serde_json::json!(played.targets["a.wins"].verdict) == "met");
    }
    println!("{falsely_met} of 1,000");
    assert!((1..=50).contains(&falsely_met), "{falsely_met}");
}

#[test]
fn a_runs_test_goes_on_until_its_target_is_decided_and_agrees_with_fresh_seeds() {
    let desk = Desk::new();
    desk.write(
        "coin.toml",
        COIN.replace("odds = 0.5", "odds = { default = 0.1, min = 0, max = 1 }"),
    );
    let summary = desk.json("evolve coin.toml --set evolve.stats={odds={}} --set evolve.objective.a.wins.tolerance=0.025 --out run");
    let odds = number(&summary["teams"]["a"]["stats"]["odds"]);
    let found = &summary["metrics"]["a.wins"];
    assert_eq!(summary["targets"]["a.wins"]["verdict"], "met");
    assert!(number(&summary["test_matches"]) > 2000.0 && (odds - 0.5).abs() < 0.025);
    assert!((mean(found) - odds).abs() < number(&found["high"]) - number(&found["low"]));
    let result = &summary["teams"]["a"];
    assert!(
        (mean(&result["gain"]) - mean(&result["champion"]) + mean(&result["baseline"])).abs()
            < 1e-9
    );
    desk.json("check run");
}

#[test]
fn each_row_of_a_sweep_is_what_play_gives_with_that_value() {
    let desk = Desk::new();
    let swept = desk.json("play --matches 30 --sweep teams.taggers.players=2,6");
    for (row, players) in swept["rows"].as_array().unwrap().iter().zip(["2", "6"]) {
        let alone = desk.json(&format!("play --matches 30 --set teams.taggers.players={players}"));
        assert_eq!((&row["value"], &row["metrics"]), (&players.into(), &alone["metrics"]));
    }
    desk.write("coin.toml", COIN);
    let checked = desk.run("play coin.toml --check --sweep numbers.odds=0.5,0.9");
    assert!(
        checked.status == Some(3) && checked.out.contains("met") && checked.out.contains("missed")
    );
    desk.run("play --sweep game.tick=0.1,0").fails(2, "--sweep game.tick=0");
}
