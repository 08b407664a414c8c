//! Studies, `compare` and `explain`.

use crate::*;

#[test]
fn a_study_shares_seeds_between_groups_and_grows_to_what_a_larger_one_would_be() {
    let desk = Desk::new();
    let study = format!(
        "evolve {SMALL} --seed 5 --sweep evolve.algorithm=ga,random --sweep teams.taggers.stats={{stamina=5,recovery=1}},{{}}"
    );
    desk.json(&format!("{study} --repeats 3 --set evolve.generations=4 --out whole"));
    desk.json(&format!("{study} --repeats 2 --set evolve.generations=2 --out grown"));
    let log = desk.run("resume grown --repeats 3 --generations 4").ok().err;
    assert!(log.contains("run 1/12, ") && log.contains("run 12/12, "), "{log}");
    assert!(desk.results("grown") == desk.results("whole"));
    assert_eq!(desk.read("grown/runs.csv"), desk.read("whole/runs.csv"));
    let rows = desk.table("whole/runs.csv");
    assert_eq!(rows.len(), 1 + 12);
    assert!(
        rows[1..]
            .iter()
            .all(|row| row[3].parse::<u32>() == row[2].parse::<u32>().map(|repeat| repeat + 4))
    );
}

#[test]
fn compare_finds_a_real_difference_and_says_what_it_cannot_tell() {
    let desk = Desk::new();
    let quick = "--set evolve.generations=3 --set evolve.population=8 --set evolve.matches=4 --set evolve.test=100";
    desk.json(&format!("evolve {quick} --repeats 4 --sweep evolve.budget=0.5,6 --out budgets"));
    let found = desk.json("compare budgets --plot curves.svg --csv all.csv");
    let contrast = &found["contrasts"][0];
    assert_eq!((&contrast["ahead"], &contrast["significant"]), (&"budget=6".into(), &true.into()));
    assert_eq!(found["groups"][0]["settings"], serde_json::json!({ "evolve.budget": "0.5" }));
    assert_eq!(
        (desk.table("all.csv").len(), desk.read("curves.svg").matches(r#"opacity="0.20""#).count()),
        (1 + 8 * 3, 2)
    );

    desk.json(&format!("evolve {quick} --out one"));
    desk.json(&format!("evolve {quick} --set game.duration=20 --repeats 3 --out short"));
    let verdict = desk.run("compare budgets one one short").ok();
    assert!(
        verdict.out.contains("Too few repeats to tell: one has 1")
            && verdict.out.contains("no new evidence")
    );
    assert!(verdict.out.contains("do not mean the same thing: they differ in game.duration"));
    assert_eq!(desk.json("compare budgets short")["contrasts"].as_array().unwrap().len(), 1);
}

#[test]
fn explain_ranks_a_stat_that_matters_above_one_that_cannot() {
    let desk = Desk::new();
    // With a close range of 0 nobody ever sidesteps.
    desk.json("evolve --set evolve.generations=4 --set evolve.test=400 --set teams.taggers.stats.close_range=0 --set evolve.stats={run_speed={},sidestep={}} --out run");
    let stats = &desk.json("explain run")["stats"];
    assert_eq!((&stats[0]["stat"], mean(&stats[1]["loss"])), (&"run_speed".into(), 0.0));
    let response = stats[0]["response"].as_array().unwrap();
    assert!(
        stats[0]["loss"]["low"].as_f64() > Some(0.05)
            && mean(&response[0]["fitness"]) < mean(&response[response.len() - 1]["fitness"])
    );
    assert!(desk.read("run/explain.svg").contains("run_speed (m/s)"));
}

#[test]
fn compare_names_groups_and_lists_settings_by_what_was_chosen() {
    let desk = Desk::new();
    let group = |arguments: &str| {
        desk.json(&format!("evolve {SMALL} --generations 1 {arguments}"))["comparison"]["groups"][0]
            .clone()
    };
    let keys =
        |group: Value| group["settings"].as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    assert_eq!(group("--sweep seed=1,2 --out seeds")["group"], "seeds");
    let brains = keys(group("--sweep teams.taggers.brain=classic,steering"));
    assert!(
        brains.contains(&"teams.taggers.brain".into())
            && // The steering brain has no use for `sidestep`, so there it does not evolve.
brains.iter().all(|key| key.starts_with("teams.") || key == "evolve.stats.sidestep"),
        "{brains:?}"
    );
    assert_eq!(keys(group("--sweep evolve.fixed=[],[stamina]")), ["evolve.stats.stamina"]);
    let bounds = keys(group("--sweep evolve.stats.stamina.max=12,15"));
    assert_eq!(bounds, ["evolve.stats.stamina.max"]);
}

#[test]
fn a_runs_plot_shows_its_baseline_unless_the_rivals_changed() {
    let desk = Desk::new();
    for (preset, is_shown) in [("taggers", true), ("arms-race", false)] {
        desk.json(&format!("evolve {preset} {SMALL} --generations 2"));
        let plot = desk.read(&format!("results/{preset}/fitness.svg"));
        assert_eq!(plot.contains("baseline, on test seeds"), is_shown, "{preset}");
    }
}
