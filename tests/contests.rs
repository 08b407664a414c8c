//! Tournaments and best responses.

use crate::*;
use serde_json::json;

/// Each player's `hand` is 0, 1 or 2, and beats the one before it. Two like sides stand side by side.
const HANDS: &str = r#"
[game]
rules = "custom"
duration = 0.3
stats.hand = { default = 0, min = 0, max = 2 }
on = [{ near = "enemy", within = 100, if = "hand - other.hand == 1 or other.hand - hand == 2", do = ["side.score += 1"] }]
[teams]
left.players = 1
right.players = 1
"#;

fn with_hands(team: &str) -> Desk {
    let desk = Desk::new();
    desk.write("hands.toml", HANDS);
    for (name, hand) in [("rock", 0), ("paper", 1), ("scissors", 2), ("stone", 0)] {
        desk.write(name, format!("teams.{team}.stats.hand = {hand}"));
    }
    desk
}

fn weights(standings: &Value) -> Vec<(String, f64)> {
    let places = standings["ranking"].as_array().unwrap().iter();
    let mut weights: Vec<_> = places
        .map(|place| {
            (
                place["name"].as_str().unwrap().to_owned(),
                (place["weight"].as_f64().unwrap() * 600.0).round(),
            )
        })
        .collect();
    weights.sort_by(|a, b| a.0.cmp(&b.0));
    weights
}

#[test]
fn a_copy_of_an_entrant_shares_its_weight_and_changes_nobody_elses() {
    let desk = with_hands("left");
    for (name, hand) in [("a", 0), ("b", 1), ("c", 2)] {
        desk.write(name, format!("teams.right.stats.hand = {hand}"));
    }
    let found = desk.json(
        "tournament rock paper scissors stone a b c --in hands.toml --keep-sides --matches 4",
    );
    let expected = [
        ("a", 200.0),
        ("b", 200.0),
        ("c", 200.0),
        ("paper", 200.0),
        ("rock", 100.0),
        ("scissors", 200.0),
        ("stone", 100.0),
    ];
    assert_eq!(weights(&found), expected.map(|(name, weight)| (name.to_owned(), weight)));
    assert_eq!(desk.json("tournament rock paper a --in hands.toml")["cycles"], json!([]));
}

#[test]
fn where_sides_are_alike_each_entrant_plays_for_both() {
    let desk = with_hands("left");
    desk.write("scissors", "teams.right.stats.hand = 2");
    let found = desk.json("tournament rock paper scissors --in hands.toml --matches 4");
    assert_eq!(found["rows"], json!(["rock", "paper", "scissors"]));
    assert_eq!(found["rows"], found["columns"]);
    let payoff = |row: usize, column: usize| mean(&found["payoffs"][row][column]);
    for hand in 0..3 {
        assert_eq!(payoff(hand, hand), 0.5);
        assert!(payoff((hand + 1) % 3, hand) > 0.9 && payoff(hand, (hand + 1) % 3) < 0.1);
    }
    assert!(weights(&found).iter().all(|(_, weight)| *weight == 200.0));
}

#[test]
fn two_roles_in_a_circle_are_told_by_their_best_answers() {
    let desk = with_hands("right");
    for (name, hand) in [("a", 0), ("b", 1), ("c", 2)] {
        desk.write(name, format!("teams.left.stats.hand = {hand}"));
    }
    let found =
        desk.json("tournament a b c rock paper scissors --in hands.toml --keep-sides --matches 4");
    assert_eq!(
        (&found["rows"], &found["columns"]),
        (&json!(["a", "b", "c"]), &json!(["rock", "paper", "scissors"]))
    );
    assert!(weights(&found).iter().all(|(_, weight)| *weight == 200.0));
    assert!(found["cycles"][0].as_str().unwrap().starts_with(
        "a (left) is best answered by paper (right), paper (right) is best answered by c (left)"
    ));
}

#[test]
fn a_tournament_repeats_each_runs_own_figure_and_resumes_from_its_folder_alone() {
    let desk = Desk::new();
    let study =
        desk.json(&format!("evolve arms-race {SMALL} --generations 3 --repeats 2 --out study"));
    let found = desk.json("tournament study study/repeat-1 --out cup");
    assert_eq!(found["rows"], json!(["repeat-1", "repeat-2"]));
    for run in 0..2 {
        assert_eq!(found["payoffs"][run][run], study["runs"][run]["teams"]["taggers"]["champion"]);
    }
    std::fs::remove_dir_all(desk.path("study")).unwrap();
    ["cup/tournament.json", "cup/.work/row-2.bin"]
        .into_iter()
        .for_each(|file| std::fs::remove_file(desk.path(file)).unwrap());
    desk.write("cup/.work/row-1.bin", "cut short");
    assert_eq!(desk.json("check cup")["state"], "stopped");
    assert_eq!(desk.json("resume cup"), found);
}

#[test]
fn a_best_response_is_an_ordinary_run_whose_gain_is_the_champions_fall() {
    let desk = Desk::new();
    let text = desk
        .run(&format!("evolve {SMALL} --generations 8 --set evolve.test=100 --out run"))
        .ok()
        .out;
    assert!(text.contains(" exploit run"));
    let (run, found) = (desk.json("resume run"), desk.json("exploit run --out answers"));
    let result = &found["teams"]["taggers"];
    assert_eq!(result["claimed"], run["teams"]["taggers"]["champion"]);
    let folder = result["run"].as_str().unwrap();
    let response = desk.json(&format!("resume {folder}"));
    assert!(
        (mean(&response["teams"]["runners"]["champion"]) + mean(&result["exploited"]) - 1.0).abs()
            < 1e-9
    );
    assert!(result["fall"]["low"].as_f64() > Some(0.0));

    std::fs::remove_dir_all(desk.path("run")).unwrap();
    std::fs::remove_dir_all(desk.path(folder)).unwrap();
    assert_eq!(desk.json("resume answers"), found);
    assert!(desk.run("resume answers").ok().out.contains("may find a greater weakness"));
}

#[test]
fn a_responder_evolves_the_tactics_that_the_champions_own_brain_has_no_use_for() {
    let desk = Desk::new();
    desk.json(&format!("evolve neural {SMALL} --generations 1 --out network"));
    let found = desk.json("exploit network --set evolve.stop.matches=200");
    let response =
        desk.json(&format!("check {}", found["teams"]["runners"]["run"].as_str().unwrap()));
    let genes = response["genomes"]["taggers"]["stats"].as_array().unwrap();
    assert!(
        genes.contains(&json!("close_range")) && genes.contains(&json!("sidestep")),
        "{genes:?}"
    );
}

#[test]
fn an_exploit_keeps_the_game_and_gives_the_responder_its_own_tactics_and_no_better_body() {
    let desk = Desk::new();
    desk.json(&format!("evolve capture-the-flag {SMALL} --generations 1 --out flag"));
    let found = desk.json("exploit flag");
    let genes = &desk.json(&format!("check {}", found["teams"]["red"]["run"].as_str().unwrap()))["genomes"]
        ["blue"]["stats"];
    assert!(
        !genes.as_array().unwrap().contains(&json!("run_speed"))
            && genes.as_array().unwrap().contains(&json!("raid")),
        "{genes}"
    );
    desk.run("exploit flag --set game.duration=5")
        .fails(2, "the game and the champion must stay as they are");
    desk.run("exploit flag --set teams.red.stats.guards=1")
        .fails(2, "the game and the champion must stay as they are");
    for (preset, message) in
        [("balance", "no champion to beat"), ("flock", "needs a game of two sides")]
    {
        desk.json(&format!("evolve {preset} {SMALL} --generations 1 --out {preset}"));
        desk.run(&format!("exploit {preset}")).fails(2, message);
    }
}
