//! Games with classes, numbers, actions and sides that are alike.

use crate::*;
use serde_json::json;

/// Each side's score is `power * bonus + aim`, of which only `aim` is a tactic.
const SUMS: &str = "
numbers.bonus = { default = 2, min = 0, max = 4 }
classes.mage = { players = 1 }
teams = { red = { class = 'mage' }, blue = { class = 'mage' } }
[game]
rules = 'custom'
duration = 0.1
stats.power = { default = 5, min = 0, max = 10 }
stats.aim = { default = 1, min = 0, max = 3, tactic = true }
on = [{ do = 'own.score += power * bonus + aim' }]
[evolve]
population = 16
generations = 10
test = 8
";

fn scores(played: &Value) -> [f64; 2] {
    ["red.score", "blue.score"].map(|score| mean(&played["metrics"][score]))
}

#[test]
fn a_class_and_a_number_evolve_as_one_for_both_sides() {
    let desk = Desk::new();
    desk.write("sums.toml", SUMS);
    for (run, gene) in ["mage.power", "bonus"].into_iter().enumerate() {
        let aim = "--set evolve.objective={red.score={target=16}}";
        desk.json(&format!(
            "evolve sums.toml --set evolve.stats={{{gene}={{}}}} {aim} --out {run}"
        ));
        let [red, blue] = scores(&desk.json(&format!("play sums.toml --stats {run}")));
        assert!(red == blue && (red - 16.0).abs() < 0.3, "{gene}: {red} and {blue}");
    }
    assert_eq!(scores(&desk.json("play sums.toml --set numbers.bonus=3")), [16.0; 2]);
    desk.run("play sums.toml --set teams.red.stats.power=3").fails(2, "classes.mage.stats.power");
}

#[test]
fn a_number_that_is_a_size_of_a_team_or_a_zone_evolves() {
    let desk = Desk::new();
    desk.write(
        "sizes.toml",
        "numbers.crew = { default = 2, min = 1, max = 9, whole = true }
        numbers.edge = { default = 5, min = 1, max = 49 }
        teams.crew_members = { players = 'crew', base = 'strip' }
        [game]\nrules = 'custom'\nduration = 0.1\nscores = ['heads', 'reach']
        zones.strip = [['edge', 10], ['edge + 0.5', 10], ['edge + 0.5', 40], ['edge', 40]]
        on = [{ do = ['own.heads += 1', 'own.reach = x'] }]
        [evolve]\nstats = { crew = {}, edge = {} }\npopulation = 24\ngenerations = 15\ntest = 8
        objective = { crew_members.heads = { target = 7 }, crew_members.reach = { target = 30 } }",
    );
    let run = desk.json("evolve sizes.toml --out run");
    assert_eq!(mean(&run["metrics"]["crew_members.heads"]), 7.0);
    assert!((mean(&run["metrics"]["crew_members.reach"]) - 30.0).abs() < 1.5, "{run}");
    assert_eq!(desk.json("resume run"), run);
}

#[test]
fn tactics_that_evolved_for_one_side_play_for_the_other() {
    let desk = Desk::new();
    desk.write("sums.toml", SUMS);
    desk.json("evolve sums.toml --set evolve.teams=red --set evolve.stats={aim={}} --out run");
    let [red, blue] = scores(&desk.json("play sums.toml --stats run"));
    assert!(red > 12.9 && blue == 11.0);
    assert_eq!(scores(&desk.json("play sums.toml --stats blue=run:red")), [blue, red]);
}

#[test]
fn check_lists_every_mistake_of_a_file_in_order() {
    let desk = Desk::new();
    let mistakes =
        "[[game.on]]\nif = 'powr > 1'\ndo = 'remove'\n[[game.on]]\nnear = 'mages'\ndo = 'remove'
[game.wants]\nhunt = { to = 'enemy', wieght = 2 }\n[evolve]";
    let text =
        SUMS.replace("on = [{ do = 'own.score += power * bonus + aim' }]\n[evolve]", mistakes);
    desk.write("wrong.toml", text);
    let error = desk.run("check wrong.toml").err;
    let lines: Vec<_> = error.lines().collect();
    assert_eq!(lines.len(), 3, "{error}");
    for (line, (place, hint)) in lines.iter().zip([(11, "power"), (14, "mage"), (17, "weight")]) {
        assert!(line.contains(&format!("wrong.toml:{place}:")), "{line}");
        assert!(line.contains(&format!("did you mean \"{hint}\"")), "{line}");
    }
}

fn game_file(name: &str) -> String {
    std::fs::read_to_string(repository().join(format!("docs/games/{name}.toml"))).unwrap()
}

#[test]
fn the_manuals_games_are_short_and_their_events_happen() {
    let desk = Desk::new();
    for (name, event) in
        [("cops", "freed"), ("dodgeball", "out"), ("epidemic", "caught"), ("sheep", "penned")]
    {
        assert!(game_file(name).lines().count() < 100);
        desk.write("game.toml", game_file(name));
        assert_eq!(desk.json("check game.toml")["warnings"], json!([]), "{name}");
        let played = desk.json("play game.toml --matches 10 --behaviour");
        assert!(mean(&played["metrics"][format!("events.{event}")]) > 1.0, "{name}");
    }
}

#[test]
fn dogs_pen_most_of_the_flock_wherever_it_starts() {
    let desk = Desk::new();
    desk.write("sheep.toml", game_file("sheep"));
    for (x, y) in [(5, 5), (5, 25), (26, 5), (26, 25), (16, 15), (26, 15), (5, 15)] {
        let start = format!("--set numbers.flock_x={x} --set numbers.flock_y={y}");
        let played = desk.json(&format!("play sheep.toml {start} --matches 10"));
        assert!(mean(&played["metrics"]["dogs.score"]) > 9.0, "from {x}, {y}: {played}");
    }
}

#[test]
fn wins_rise_with_skill() {
    let desk = Desk::new();
    let wins = [0.6, 0.8, 1.0].map(|skill| {
        let played = format!("play football --set teams.red.stats.skill={skill} --matches 150");
        mean(&desk.json(&played)["metrics"]["red.wins"])
    });
    assert!(wins[0] + 0.05 < wins[1] && wins[1] + 0.05 < wins[2], "{wins:?}");
}
