//! What every release has stored opens with its own figures, reports and resumes.

use crate::*;

/// By the folder of fixtures. All but the studies were stopped on the way.
const RUNS: [(&str, &[&str]); 4] = [
    (
        "v1",
        &["ga", "cma-es", "map-elites", "random", "rivals", "started", "study", "stopped-study"],
    ),
    (
        "v1-additions",
        &["league", "nsga-ii", "es-network", "line-custom", "conditions", "navigator", "crowd"],
    ),
    ("v1-corrected", &["through-wall", "in-feet"]),
    ("v2", &["conditions", "tiled", "league", "heist", "arena", "adapting"]),
];

pub fn fixtures_in(folder: &str) -> Desk {
    let desk = Desk::new();
    copy(&repository().join("tests/fixtures").join(folder), desk.0.path());
    desk
}

fn runs_at(desk: &Desk, name: &str) -> Vec<std::sync::Arc<dainte::internal::RunData>> {
    dainte::internal::RunData::read_all(&[desk.path(name)]).unwrap()
}

#[test]
fn every_stored_run_opens_reports_and_goes_on_from_the_figures_that_it_stored() {
    for (folder, names) in RUNS {
        let desk = fixtures_in(folder);
        for name in names {
            desk.json(&format!("check {name}"));
            desk.json(&format!("report {name} --out page.html"));
            let before = runs_at(&desk, name);
            for run in &before {
                let experiment = run.experiment(&dainte::Registry::default()).unwrap();
                let best = std::fs::read_to_string(run.path.join("best.toml"));
                if let (Ok(best), Some(_)) = (best, &run.summary) {
                    let expected = experiment
                        .scenario()
                        .with_stats_from("best", &best, &Default::default())
                        .unwrap();
                    for (team, stats) in run.champions(&experiment, &[run.generations()]).unwrap() {
                        assert!(stats == expected.teams()[team].stats, "{folder}/{name}");
                    }
                }
            }
            desk.json(&format!("resume {name} --generations 30"));
            desk.json(&format!("check {name}"));
            desk.json(&format!("report {name} --out page.html"));
            for old in before {
                let new = dainte::internal::RunData::read(&old.path).unwrap();
                let figures =
                    |row: &dainte::HistoryRow| (row.engine, row.matches, row.best, row.mean);
                let (kept, added) = new.history.split_at(old.history.len());
                assert!(
                    kept.iter().map(figures).eq(old.history.iter().map(figures)),
                    "{folder}/{name}"
                );
                assert!(
                    added.iter().all(|row| row.engine == dainte::sim::ENGINE),
                    "{folder}/{name}"
                );
                assert!(new.summary.is_some() && new.generations() == 30, "{folder}/{name}");
            }
        }
    }
}

#[test]
fn a_run_of_this_engine_resumes_to_what_a_new_run_gives() {
    let (folder, names) = RUNS[RUNS.len() - 1];
    let desk = fixtures_in(folder);
    for name in names {
        desk.json(&format!("resume {name} --generations 10"));
        desk.json(&format!("evolve {name}/experiment.toml --out new-{name}"));
        assert!(desk.results(name) == desk.results(&format!("new-{name}")), "{name}");
    }
}

#[test]
fn a_change_of_engine_is_marked_and_engines_are_never_pooled() {
    let desk = fixtures_in("v1");
    assert!(
        desk.run("resume ga --generations 12")
            .ok()
            .err
            .contains("engine 1 played this run up to generation 7")
    );
    assert_eq!(desk.json("check ga")["engines"], serde_json::json!([1, dainte::sim::ENGINE]));
    assert!(desk.read("ga/fitness.svg").contains("Engine 1 played up to generation 7"));
    desk.json("report ga --out ga.html");
    assert!(desk.read("ga.html").contains("Engine 1 played"));
    desk.json("evolve ga/experiment.toml --seed 9 --out new");
    let compared = desk.json("compare ga new");
    assert_eq!(compared["groups"].as_array().unwrap().len(), 2);
    assert!(compared["verdict"].to_string().contains("they differ in engine"), "{compared}");
}

#[test]
fn a_stored_tournament_or_exploit_keeps_its_figures_until_it_is_played_again_whole() {
    for folder in ["v1-additions", "v2"] {
        let desk = fixtures_in(folder);
        for kind in ["tournament", "exploit"] {
            let result = format!("{kind}/{kind}.json");
            let stored = desk.read(&result);
            assert_eq!(desk.json(&format!("check {kind}"))["kind"], kind);
            desk.json(&format!("report {kind} --out page.html"));
            desk.json(&format!("resume {kind}"));
            assert_eq!(desk.read(&result), stored);
            std::fs::remove_file(desk.path(&result)).unwrap();
            assert_eq!(desk.json(&format!("resume {kind}"))["engine"], dainte::sim::ENGINE);
        }
    }
}

#[test]
fn a_stored_audit_opens_with_its_findings_and_their_replays() {
    let desk = fixtures_in("v2");
    let stored: Value = serde_json::from_str(&desk.read("audit/audit.json")).unwrap();
    assert_eq!(desk.json("check audit")["state"], "finished");
    let reported = desk.json("resume audit");
    assert_eq!(reported["answers"], stored["answers"]);
    desk.json(&format!("check {}", reported["findings"][0]["replay"].as_str().unwrap()));
    desk.json("report audit --out page.html");
}

#[test]
fn a_stored_experiment_keeps_its_units_its_conditions_and_its_verdict() {
    let desk = fixtures_in("v1-corrected");
    let width = |path: &str| number(&desk.json(&format!("check {path}"))["arena"]["width"]);
    let stored = desk.read("in-feet/summary.json");
    let target = &desk.json("resume in-feet")["targets"]["survival"];
    assert_eq!((&target["tolerance"], &target["verdict"]), (&0.0125.into(), &"missed".into()));
    assert!(!stored.contains("verdict") && desk.read("in-feet/summary.json") == stored);

    // The first release took this map's feet for metres.
    desk.json("resume in-feet --generations 3");
    assert_eq!(width("in-feet"), 100.0);
    assert!((width("taggers --set arena.map=in-feet/yard.wkt") - 30.48).abs() < 1e-4);

    let conditions = fixtures_in("v1-additions").json("check conditions")["conditions"].to_string();
    assert!(conditions.starts_with('[') && !conditions.contains("main"), "{conditions}");
}
