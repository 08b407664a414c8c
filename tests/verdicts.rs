//! A verdict says no more than the matches show, whatever the order of the arguments.

use crate::*;
use serde_json::json;

#[test]
fn eight_wins_of_eight_meet_no_target_and_the_advice_settles_it() {
    let desk = Desk::new();
    let played = |matches: u64| {
        desk.json(&format!("play --set game.tag_reach=0 --set game.duration=1 --set evolve.objective.runners.wins.target=1 --matches {matches}"))
    };
    let few = played(8);
    assert!(
        (number(&few["metrics"]["runners.wins"]["low"]) - 0.025_f64.powf(1.0 / 8.0)).abs() < 1e-9
    );
    let target = &few["targets"]["runners.wins"];
    assert_eq!(target["verdict"], "undecided");
    assert_eq!(
        played(target["matches_to_settle"].as_u64().unwrap())["targets"]["runners.wins"]["verdict"],
        "met"
    );
}

fn with_entrants() -> Desk {
    let desk = Desk::new();
    desk.write("game.toml", "game.duration = 15");
    desk.write("lame", "teams.taggers.stats = { walk_speed = 0, run_speed = 0 }");
    desk.write("quick", "teams.taggers.stats.run_speed = 9");
    desk.write("twin", "teams.taggers.stats.run_speed = 9");
    desk.write("usual", "teams.runners.stats.run_speed = 6");
    desk
}

#[test]
fn a_ranking_does_not_depend_on_the_order_of_the_entrants_and_a_tie_is_a_tie() {
    let desk = with_entrants();
    for entrants in ["lame quick twin usual", "usual twin quick lame"] {
        let command = format!("tournament {entrants} --in game.toml --matches 20");
        let found = desk.json(&command);
        let rank_of = |name: &str| {
            number(
                &found["ranking"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .find(|place| place["name"] == name)
                    .unwrap()["rank"],
            )
        };
        assert_eq!(["quick", "twin", "lame"].map(rank_of), [1.0, 1.0, 3.0]);
        assert!(!desk.run(&command).ok().out.contains("ranks first for taggers"));
    }
}

#[test]
fn where_an_opponent_beats_all_alike_the_better_payoff_against_the_rest_decides() {
    let desk = Desk::new();
    desk.write(
        "game.toml",
        "teams = { a.players = 1, b.players = 1 }\n[game]\nrules = 'custom'\nduration = 0.2\nstats.power = 0
        on = [{ do = 'side.score = power' }]\nwins.a = 'side.score > enemy.score'",
    );
    for (name, team, power) in
        [("weak", "a", 0), ("strong", "a", 5), ("easy", "b", 1), ("unbeatable", "b", 9)]
    {
        desk.write(name, format!("teams.{team}.stats.power = {power}"));
    }
    for entrants in ["weak strong", "strong weak"] {
        let found =
            desk.json(&format!("tournament {entrants} easy unbeatable --in game.toml --matches 4"));
        let first =
            found["ranking"].as_array().unwrap().iter().find(|place| place["team"] == "a").unwrap();
        assert_eq!(first["name"], "strong");
    }
}

#[test]
fn entrants_of_different_games_need_one_to_be_named_and_keep_their_sides() {
    let desk = Desk::new();
    desk.json(&format!("evolve king-of-the-hill {SMALL} --generations 1 --out first"));
    desk.json(&format!(
        "evolve king-of-the-hill {SMALL} --generations 1 --set game.body_radius=0.3 --out second"
    ));
    desk.run("tournament first second")
        .fails(2, "they differ in game.body_radius; name the game to play with --in");
    let found = desk.json("tournament first second --in first/experiment.toml --keep-sides");
    assert_eq!(
        (&found["rows"], &found["columns"]),
        (&json!(["first", "second"]), &json!(["baseline"]))
    );
}

#[test]
fn the_opponents_keep_the_stats_of_each_condition() {
    let desk = Desk::new();
    desk.write("game.toml", "conditions.slow.teams.runners.stats.run_speed = 3");
    let run = desk.json(&format!("evolve game.toml {SMALL} --generations 2 --out run"));
    let claimed = mean(&run["teams"]["taggers"]["champion"]);
    assert_eq!(mean(&desk.json("tournament run")["payoffs"][0][0]), claimed);
    let exploited = &desk.json("exploit run --set evolve.generations=1")["teams"]["taggers"];
    let response = desk.json(&format!("resume {}", exploited["run"].as_str().unwrap()));
    assert!((mean(&response["teams"]["runners"]["baseline"]) + claimed - 1.0).abs() < 1e-9);
}

#[test]
fn a_response_changes_the_body_only_where_the_champion_could_and_says_what_it_changed() {
    let desk = Desk::new();
    desk.json(&format!("evolve {SMALL} --generations 8 --set evolve.test=100 --set evolve.stats={{run_speed={{}}}} --out run"));
    let result = &desk.json("exploit run")["teams"]["taggers"];
    let genes = &desk.json(&format!("check {}", result["run"].as_str().unwrap()))["genomes"]["runners"]
        ["stats"];
    // The other three are the classic brain's tactics.
    assert_eq!(*genes, json!(["medium_range", "close_range", "run_speed", "sidestep"]));
    let changes = result["changes"].as_array().unwrap();
    assert!(changes.iter().any(|change| change["stat"] == "run_speed"), "{changes:?}");
}
