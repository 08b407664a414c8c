//! `explain` accounts for a champion's whole gain.

use crate::*;

/// Either of `left` and `right` brings up to 4 points, and `extra` up to 1 more.
const EITHER: &str = r#"
teams.a.players = 1
[numbers]
left = { default = 0, min = 0, max = 1 }
right = { default = 0, min = 0, max = 1 }
extra = { default = 0, min = 0, max = 1 }
[game]
rules = "custom"
duration = 0.1
on = [{ do = "own.score += 4 * max(left, right) + extra" }]
[evolve]
objective."a.score" = {}
stats = { left = { min = 1 }, right = { min = 1 }, extra = { min = 1 } }
generations = 1
"#;

fn sum_of_shares(parts: &Value) -> f64 {
    parts.as_array().unwrap().iter().map(|part| mean(&part["share"])).sum()
}

#[test]
fn two_stats_that_stand_in_for_each_other_split_their_worth() {
    let desk = Desk::new();
    desk.write("either.toml", EITHER);
    desk.json("evolve either.toml --out run");
    let explained = desk.json("explain run");
    for effect in explained["stats"].as_array().unwrap() {
        let (share, loss) = if effect["stat"] == "extra" { (1.0, 1.0) } else { (2.0, 0.0) };
        assert!(
            (mean(&effect["share"]) - share).abs() < 0.15 && mean(&effect["loss"]) == loss,
            "{effect}"
        );
    }
    let pairs = explained["stand_ins"].as_array().unwrap();
    assert!(pairs.len() == 1 && !pairs[0].to_string().contains("extra"), "{pairs:?}");
    assert!(desk.run("report run").ok().out.contains("stand in for each other"));
}

#[test]
fn the_shares_add_up_to_the_gain_that_the_run_reports() {
    let desk = Desk::new();
    let conditions = "--set conditions.small.arena.width=30";
    for way in [
        "taggers",
        "balance",
        "arms-race",
        conditions,
        &format!("{conditions} --set evolve.over=worst"),
    ] {
        let summary = desk.json(&format!("evolve {way} {SMALL} --generations 5"));
        let explained = desk.json(&format!("explain {}", summary["run"].as_str().unwrap()));
        let gains = summary["teams"].as_object().unwrap().values().map(|team| mean(&team["gain"]));
        let gain: f64 = gains.take(if way == "balance" { 1 } else { 2 }).sum();
        assert!((sum_of_shares(&explained["stats"]) - gain).abs() < 1e-9, "{way}");
    }
}

#[test]
fn a_networks_worth_is_shared_among_the_senses_that_it_reads() {
    let desk = Desk::new();
    for brain in ["network", "neural"] {
        let keys = format!(
            "--set teams.taggers.brain={brain} --set evolve.stats={{stamina={{}}}} --set evolve.test=40"
        );
        desk.json(&format!("evolve {SMALL} {keys} --generations 1 --out {brain}"));
        let senses = desk.json(&format!("explain {brain}"))["senses"].clone();
        let share_of = |name: &str| {
            mean(
                &senses.as_array().unwrap().iter().find(|sense| sense["sense"] == name).unwrap()["share"],
            )
        };
        // Its weights are still the reflex, which follows the pull and takes no notice of its stamina.
        assert!(share_of("pull") > 0.0 && share_of("stamina") == 0.0, "{senses}");
        assert!(sum_of_shares(&senses) > 0.0);
    }
}
