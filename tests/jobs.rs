//! Every kind of job takes the same commands, and its record is all that is read of it.

use crate::*;
use dainte::internal::{Pick, RunData};

#[test]
fn every_kind_of_job_is_checked_resumed_and_reported_in_the_same_way() {
    let desk = Desk::new();
    for (kind, command, result) in [
        ("run", format!("evolve {SMALL} --generations 2"), "summary.json"),
        ("study", format!("evolve {SMALL} --generations 2 --repeats 2"), "repeat-2/summary.json"),
        ("tournament", "tournament run study --matches 8".to_owned(), "tournament.json"),
        ("exploit", "exploit run".to_owned(), "exploit.json"),
        (
            "audit",
            "audit --set game.duration=2 --set teams.runners.players=4".to_owned(),
            "audit.json",
        ),
    ] {
        let made = desk.json(&format!("{command} --out {kind}"));
        assert_eq!(desk.json(&format!("report {kind}")), made, "{kind}");
        let text = desk.run(&format!("report {kind}")).ok().out;

        std::fs::remove_file(desk.path(&format!("{kind}/{result}"))).unwrap();
        let checked = desk.json(&format!("check {kind}"));
        assert_eq!((&checked["kind"], &checked["state"]), (&kind.into(), &"stopped".into()));
        desk.run(&format!("report {kind} --json")).fails(2, "has not finished");
        desk.json(&format!("report {kind} --out unfinished.html"));

        assert!(
            desk.run(&format!("resume {kind}")).ok().out.starts_with(text.trim_end()),
            "{kind}"
        );
        assert_eq!(desk.json(&format!("check {kind}"))["state"], "finished");
        desk.json(&format!("report {kind} --out page.html"));
        assert!(desk.read("page.html").contains("What the words mean"));
    }
}

#[test]
fn a_runs_tables_are_never_read() {
    let desk = Desk::new();
    desk.json(&format!("evolve trade-off {SMALL} --generations 3 --out run"));
    let answers = || (desk.json("explain run --matches 4"), desk.run("report run").ok().out);
    let before = answers();
    for table in ["history.csv", "champions.csv", "scores.csv", "front.csv"] {
        desk.write(&format!("run/{table}"), "saved;by;a;spreadsheet\n");
    }
    assert_eq!(answers(), before);
}

#[test]
fn a_damaged_or_foreign_record_is_named_and_written_again() {
    let desk = Desk::new();
    for seed in [1, 2] {
        desk.json(&format!("evolve {SMALL} --generations 3 --seed {seed} --out {seed}"));
    }
    let report = desk.run("report 1").ok().out;
    let own = std::fs::read(desk.path("1/record.bin")).unwrap();
    let foreign = std::fs::read(desk.path("2/record.bin")).unwrap();
    for (bytes, cause) in [
        (&own[..own.len() / 2], "record.bin: damaged"),
        (&foreign[..], "record.bin: it does not belong"),
    ] {
        desk.write("1/record.bin", bytes);
        desk.run("check 1").fails(2, cause);
        desk.json("resume 1");
        assert_eq!(desk.run("report 1").ok().out, report);
    }
}

/// Every match that can be picked from a run, as the stats of its teams.
fn matches_of(folder: &Path) -> Vec<String> {
    let run = std::sync::Arc::new(RunData::read(folder).unwrap());
    let mut picks: Vec<_> = (0..=run.generations()).map(|at| Pick::generation(&run, at)).collect();
    picks.extend(run.archive().map(|elite| Pick::Elite(run.clone(), elite.column, elite.row)));
    picks.extend(
        (0..run.summary.as_ref().unwrap().front.len()).map(|at| Pick::Point(run.clone(), at)),
    );
    let stats = |pick: &Pick| {
        let (_, scenario) = pick.scenario(&dainte::Registry::default()).unwrap();
        scenario.teams().iter().map(|team| team.stats.to_toml(&team.name)).collect()
    };
    picks.iter().map(stats).chain([format!("{:?}", run.matrix())]).collect()
}

for_each_way!(a_run_with_no_record_is_read_from_its_tables_alike, read_both_ways);

fn read_both_ways(way: &str) {
    let desk = Desk::new();
    desk.json(&format!("evolve {way} {SMALL} --generations 6 --out run"));
    let from_record = (matches_of(&desk.path("run")), desk.json("report run"));
    std::fs::remove_file(desk.path("run/record.bin")).unwrap();
    assert!((matches_of(&desk.path("run")), desk.json("report run")) == from_record);
}
