//! Auditing a game, tuning it against players who adapt, and applying the result. Most of the
//! games here are throws of dice, whose shares of wins have a closed form.

use crate::*;

/// Each side throws from 0 to 1, and adds its edge. Blue can add 0.4 more by a tactic.
const DICE: &str = r#"# Two throws.
name = "dice"

[game]
rules = "custom"
duration = 0.3
state = { throw = "random" }
on = [{ do = "own.score = throw + edge + gain * effort" }]

[game.stats]
edge = { default = 0, min = 0, max = 1 }
gain = 0
effort = { default = 0, min = 0, max = 1, tactic = true }

[teams]
red = { players = 1, brain = "navigator", stats = { edge = 0.7 } }   # a first guess
blue = { players = 1, brain = "navigator" }

[evolve]
teams = ["red"]
stats = { edge = {} }
objective = { "red.wins" = { target = 0.6, tolerance = 0.03 } }
"#;
const WITH_TACTIC: &str = "--set teams.blue.stats.gain=0.4";

/// The chance that one throw with a lead beats another.
fn wins(lead: f64) -> f64 {
    0.5 + lead.signum() * (1.0 - (1.0 - lead.abs()).powi(2)) / 2.0
}

#[track_caller]
fn assert_near(estimate: &Value, truth: f64) {
    let margin = number(&estimate["high"]) - number(&estimate["low"]);
    assert!((mean(estimate) - truth).abs() < margin, "{estimate} is not {truth}");
}

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("dice.toml", DICE);
    desk
}

fn finding<'a>(audit: &'a Value, kind: &str) -> Option<&'a Value> {
    audit["findings"].as_array().unwrap().iter().find(|finding| finding["kind"] == kind)
}

#[test]
fn a_lean_is_found_with_its_size_its_cause_and_a_replay_and_fails_a_check() {
    let desk = desk();
    let checked = desk.run("audit dice.toml --out audit --check --json");
    assert_eq!(checked.status, Some(3));
    let audit: Value = serde_json::from_str(&checked.out).unwrap();
    let unfair = finding(&audit, "unfair").unwrap();
    assert_eq!(
        (&unfair["subject"], &unfair["lever"]["number"]),
        (&"red".into(), &"blue.edge".into())
    );
    assert_near(&unfair["figure"], wins(0.7));
    assert_near(&unfair["lever"]["figure"], wins(0.7 - number(&unfair["lever"]["to"])));
    assert_eq!(
        desk.json(&format!("check {}", unfair["replay"].as_str().unwrap()))["kind"],
        "replay"
    );
}

#[test]
fn a_throw_of_dice_is_luck_unless_one_side_is_all_but_sure_to_win() {
    let desk = desk();
    let audit =
        |edge: f64| desk.json(&format!("audit dice.toml --set teams.red.stats.edge={edge}"));
    assert_eq!(finding(&audit(0.3), "luck").unwrap()["subject"], "skill");
    let certain = audit(1.0);
    assert!(finding(&certain, "luck").is_none());
    assert!(certain.to_string().contains("Whether skill pays, as red wins 100%"), "{certain}");
}

#[test]
fn a_lean_is_judged_after_tactics_adapt_and_against_the_files_target() {
    let desk = desk();
    let audit = |edge: f64| {
        desk.json(&format!("audit dice.toml {WITH_TACTIC} --set teams.red.stats.edge={edge}"))
    };
    // As written red wins 60%, which is its target, but blue has not yet made its effort.
    let audited = audit(0.106);
    let unfair = finding(&audited, "unfair").unwrap();
    assert_eq!(unfair["subject"], "blue");
    assert!(mean(&unfair["figure"]) > wins(0.2), "{unfair}");
    assert!(finding(&audit(0.506), "unfair").is_none());
}

#[test]
fn a_sound_game_passes_a_check_and_a_stopped_audit_goes_on_to_the_same_result() {
    let desk = Desk::new();
    desk.write("coins.toml", std::fs::read(repository().join("bench/audits/coins.toml")).unwrap());
    let whole = desk.json("audit coins.toml --check --out whole");
    assert_eq!(
        (whole["findings"].as_array().unwrap().len(), whole["answers"].as_object().unwrap().len()),
        (0, 6)
    );
    #[cfg(unix)]
    {
        let mut child = desk.start("audit coins.toml --threads 1 --out killed");
        desk.wait_for("killed/audit.json");
        child.kill().unwrap();
        assert!(finish(child).status.is_none());
        assert_eq!(desk.json("check killed")["state"], "stopped");
        assert_eq!(desk.json("resume killed")["answers"], whole["answers"]);
    }
}

#[test]
fn a_run_with_a_target_gives_both_figures_and_adapt_tunes_for_the_second() {
    let desk = desk();
    for (adapt, blues_edge) in [("", 0.0), ("--set evolve.adapt=[blue]", 0.4)] {
        let run = desk.json(&format!("evolve dice.toml {WITH_TACTIC} {adapt}"));
        let edge = number(&run["teams"]["red"]["stats"]["edge"]);
        assert!((wins(edge - blues_edge) - 0.6).abs() < 0.03, "{edge} {adapt}");
        assert_near(&run["adaptation"]["as_written"]["red.wins"], wins(edge));
        assert_near(&run["adaptation"]["adapted"]["red.wins"], wins(edge - 0.4));
        assert_eq!(run["targets"]["red.wins"]["verdict"], "met");
    }
    let check = |adapt: &str| {
        desk.run(&format!(
            "play dice.toml --check {WITH_TACTIC} --set teams.red.stats.edge=0.506 {adapt}"
        ))
        .status
    };
    assert_eq!([check(""), check("--set evolve.adapt=[blue]")], [Some(3), Some(0)]);
}

#[test]
fn a_run_whose_players_adapt_is_the_same_if_it_is_taken_up_in_the_middle_of_a_round() {
    let desk = desk();
    let evolve = format!(
        "evolve dice.toml {WITH_TACTIC} --set evolve.adapt=[blue] --set evolve.population=8"
    );
    desk.json(&format!("{evolve} --generations 26 --out whole"));
    desk.json(&format!("{evolve} --generations 14 --out parts"));
    desk.json("resume parts --generations 26");
    assert!(desk.results("parts") == desk.results("whole"));
}

#[test]
fn apply_writes_few_digits_keeps_every_other_byte_and_spares_an_edited_number() {
    let desk = desk();
    assert_eq!(desk.run("play dice.toml --check").status, Some(3));
    desk.json("evolve dice.toml --out run");
    let applied = desk.json("apply run dice.toml");
    // An edge of 0.1 wins 59.5%.
    assert_eq!(desk.read("dice.toml"), DICE.replace("edge = 0.7", "edge = 0.1"));
    assert!(applied["difference"].as_str().unwrap().contains("+red = "));
    desk.run("play dice.toml --check").ok();
    assert_eq!(desk.json("apply run dice.toml")["kept"], Value::Array(Vec::new()));

    let edited = DICE.replace("edge = 0.7", "edge = 0.65").replace('\n', "\r\n");
    desk.write("dice.toml", &edited);
    assert_eq!(desk.json("apply run dice.toml")["kept"][0]["number"], "red.edge");
    assert_eq!(desk.read("dice.toml"), edited);

    desk.write("dice.toml", DICE.replace('\n', "\r\n"));
    desk.json("apply run dice.toml --out copy.toml");
    assert_eq!(desk.read("copy.toml"), desk.read("dice.toml").replace("edge = 0.7", "edge = 0.1"));
    desk.run("apply run dice.toml --out run/experiment.toml").fails(2, "run");
    desk.write("other.toml", "game.duration = 9");
    desk.run("apply run other.toml").fails(2, "it has no red.edge");
}

#[test]
fn a_ladder_has_one_table_of_its_numbers() {
    let desk = desk();
    desk.json("evolve dice.toml --ladder red.wins=0.6,0.8 --out ladder");
    let table = desk.table("ladder/ladder.csv");
    assert_eq!(table[0], ["number", "baseline", "for 0.6", "for 0.8"]);
    assert_eq!([&table[1][0], &table[2][0]], ["red.edge", "red.wins"]);
    for (edge, target) in table[1][1..].iter().zip([wins(0.7), 0.6, 0.8]) {
        assert!((wins(edge.parse().unwrap()) - target).abs() < 0.03, "{table:?}");
    }
}

#[test]
fn a_class_that_is_too_strong_is_named_and_a_target_on_its_line_up_evens_it_out() {
    let desk = Desk::new();
    desk.write(
        "classes.toml",
        r#"
        [game]
        rules = "custom"
        duration = 0.1
        stats = { power = { default = 0, min = 0, max = 2 } }
        on = [{ do = "own.score += random + power" }]
        [classes]
        giant = { players = 1, stats.power = 1.4 }
        dwarf = { players = 1, stats.power = 0.6 }
        [teams]
        red_giant = { class = "giant", side = "red" }
        red_dwarf = { class = "dwarf", side = "red" }
        blue_giant = { class = "giant", side = "blue" }
        blue_dwarf = { class = "dwarf", side = "blue" }
        [evolve]
        teams = ["red"]
        stats = { power = {} }
        keep_close = true
        objective = { "giant.wins" = { target = 0.5, tolerance = 0.05 } }
    "#,
    );
    let audit = desk.json("audit classes.toml");
    let dominant = finding(&audit, "dominant").unwrap();
    assert_eq!(dominant["subject"], "giant");
    // Irwin and Hall's sum of four throws is under 1.2 with this chance.
    assert_near(&dominant["figure"], 1.0 - (1.2_f64.powi(4) - 4.0 * 0.2_f64.powi(4)) / 24.0);

    desk.json("evolve classes.toml --out run");
    let applied = desk.json("apply run classes.toml");
    let powers: Vec<_> =
        applied["changes"].as_array().unwrap().iter().map(|change| number(&change["to"])).collect();
    assert!(powers.len() == 2 && (powers[0] - powers[1]).abs() < 0.08, "{powers:?}");
    assert!(finding(&desk.json("audit classes.toml"), "dominant").is_none());
}
