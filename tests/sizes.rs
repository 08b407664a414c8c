//! A search that chooses its own sizes.

use crate::*;
use dainte::{Evaluator, Evolution, Registry, Source};

const SHORT: &str = "--set game.duration=15 --set evolve.test=8";

for_each_way!(a_search_never_passes_the_matches_that_it_is_given, keeps_to_its_matches);

fn keeps_to_its_matches(way: &str) {
    let desk = Desk::new();
    for most in [1100, 1777] {
        let summary = desk.json(&format!(
            "evolve {way} {SHORT} --set evolve.stop.matches={most} --set evolve.population=8"
        ));
        let spent = number(&summary["matches"]) / f64::from(most);
        assert!(
            (0.8..=1.0).contains(&spent) && summary["ended_by"] == "matches",
            "{way}: {summary}"
        );
        assert!(number(&summary["all_matches"]) >= number(&summary["matches"]) + 16.0);
    }
}

#[test]
fn sizes_that_cannot_be_kept_are_refused() {
    let desk = Desk::new();
    desk.run(
        "evolve --set evolve.population=48 --set evolve.matches=16 --set evolve.stop.matches=500",
    )
    .fails(2, "stop.matches is 500, but one generation may take 1056");
    desk.run("evolve --set evolve.matches=0").fails(2, "left out for the search to choose");
    assert!(
        number(&desk.json(&format!("evolve {SHORT} --set evolve.stop.matches=12"))["matches"])
            <= 12.0
    );
}

#[test]
fn matches_grow_from_one_and_every_batch_that_trains_has_work_for_64_cores() {
    let mut source = Source::open("taggers").unwrap();
    source.set("evolve.stop.matches=7500").unwrap();
    let experiment = source.read(&Registry::default()).unwrap();
    let mut evolution = Evolution::new(&experiment).unwrap();
    let mut each = Vec::new();
    let mut in_small_batches = 0;
    while evolution.ending().is_none() {
        let matchups = evolution.ask().unwrap();
        match matchups.len() {
            64.. => each.push(matchups[0].seeds.len()),
            _ => in_small_batches += 1,
        }
        evolution.tell(Evaluator::default().play_all(&experiment, &matchups).unwrap()).unwrap();
    }
    assert_eq!(each.len(), evolution.generations() as usize);
    assert!(in_small_batches * 4 < each.len(), "{in_small_batches}");
    assert!(each[0] == 1 && each.iter().any(|&matches| matches >= 3), "{each:?}");
}

#[test]
fn with_only_generations_the_matches_grow_no_faster_than_those() {
    let desk = Desk::new();
    let small = "--set game.duration=2 --set evolve.population=8 --set evolve.test=8";
    for (preset, way) in [("taggers", "ga"), ("taggers", "cma-es"), ("balance", "ga")] {
        let [short, long] = [10, 100].map(|generations| {
            let settings = format!("--set evolve.algorithm={way} --generations {generations}");
            let out = format!("{preset}-{way}-{generations}");
            number(
                &desk.json(&format!("evolve {preset} {small} {settings} --out {out}"))["matches"],
            )
        });
        assert!(long <= 2.0 * 10.0 * short, "{preset} by {way}: {short}, and then {long}");
    }
}

#[test]
fn a_search_that_sizes_itself_gives_the_same_bits_on_any_threads_and_after_a_stop() {
    let desk = Desk::new();
    let small = format!("{SHORT} --set evolve.population=64 --set teams.runners.players=8");
    for way in ["taggers", "balance", "league --set evolve.round=8"] {
        let evolve = |more: &str| {
            desk.json(&format!("evolve {way} {small} --set evolve.stop.matches=4000 {more}"))["run"]
                .as_str()
                .unwrap()
                .to_owned()
        };
        let whole = evolve("--threads 1");
        let resumed = evolve("--threads 3 --set evolve.stop.seconds=1e-9");
        desk.json(&format!("resume {resumed} --generations 33 --set evolve.stop.seconds=1e9"));
        desk.json(&format!("resume {resumed} --generations 1000"));
        assert!(desk.results(&whole) == desk.results(&resumed), "{way}");
    }
}

#[test]
fn two_thousand_matches_find_most_of_the_gain_and_meet_two_targets_nearly() {
    let desk = Desk::new();
    for (preset, team, least) in [("taggers", "taggers", 0.83), ("balance", "taggers", -0.08)] {
        let study = desk.json(&format!(
            "evolve {preset} --repeats 3 --set evolve.stop.matches=2000 --set evolve.test=1000"
        ));
        let champions = study["runs"]
            .as_array()
            .unwrap()
            .iter()
            .map(|run| mean(&run["teams"][team]["champion"]));
        let average = champions.sum::<f64>() / 3.0;
        assert!(average > least, "{preset}: {average}");
    }
}

#[test]
fn compare_holds_runs_to_the_champions_that_shorter_runs_end_with() {
    let desk = Desk::new();
    desk.json(&format!("evolve {SMALL} --repeats 3 --generations 12 --out long"));
    let short = desk.json(&format!("evolve {SMALL} --generations 4 --out short"));
    let held = desk.json(&format!("compare long/repeat-1 --matches {}", short["matches"]));
    assert_eq!(held["groups"][0]["champion"], short["teams"]["taggers"]["champion"]);
    let group = &desk.json("compare long --matches 200")["groups"][0];
    assert!(number(&group["matches"]) <= 200.0 && group["champion"]["low"].is_number());
    desk.run("compare long --matches 5").fails(2, "had no champion until");
}

#[test]
fn the_rungs_of_a_ladder_come_out_as_they_would_alone() {
    let desk = Desk::new();
    let small = format!("runners {SMALL} --generations 7");
    let ladder = desk.json(&format!("evolve {small} --ladder survival=0.8,0.9 --out ladder"));
    let second = ladder["runs"][1]["run"].as_str().unwrap();
    desk.json(&format!("evolve {second}/experiment.toml --out alone"));
    assert!(desk.results(second) == desk.results("alone"));
}
