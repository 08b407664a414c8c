//! No figure claims more than its matches show.

use crate::*;

/// Every estimate in a report, with the keys that lead to it.
fn estimates(value: &Value, path: &str) -> Vec<(String, [f64; 2])> {
    match (value, value["low"].as_f64().zip(value["high"].as_f64())) {
        (_, Some(ends)) => vec![(path.to_owned(), ends.into())],
        (Value::Object(fields), _) => fields
            .iter()
            .flat_map(|(key, inner)| estimates(inner, &format!("{path}/{key}")))
            .collect(),
        (Value::Array(items), _) => items.iter().flat_map(|item| estimates(item, path)).collect(),
        _ => Vec::new(),
    }
}

#[test]
fn repeats_that_all_find_one_champion_do_not_turn_the_luck_of_the_test_into_a_verdict() {
    let desk = Desk::new();
    let study = desk.json(
        "evolve --repeats 8 --generations 1 --sweep teams.taggers.stats.turn_rate=270,271 --set evolve.stats={run_speed={min=8.9999}} \
         --set evolve.population=4 --set evolve.matches=2 --set evolve.validation=8 --set evolve.test=50 --out study",
    );
    let with_scores = &study["comparison"];
    // Over 12,000 fresh matches both have a survival of 0.3265.
    let holds_truth = |group: &Value| {
        (group["champion"]["low"].as_f64()..group["champion"]["high"].as_f64())
            .contains(&Some(0.6735))
    };
    assert_eq!(with_scores["contrasts"][0]["significant"], false);
    assert!(with_scores["groups"].as_array().unwrap().iter().all(holds_truth));

    // As the first release left it.
    for file in ["scores.csv", "record.bin"] {
        std::fs::remove_file(desk.path(&format!("study/1-270-repeat-3/{file}"))).unwrap();
    }
    let without = desk.json("compare study");
    let p = |comparison: &Value| comparison["contrasts"][0]["p"].as_f64();
    assert!(
        p(&without) > p(with_scores) && without["verdict"].to_string().contains("assume the worst")
    );
    assert_eq!(desk.json("resume study")["comparison"], *with_scores);
}

#[test]
fn a_wide_interval_leaves_a_target_undecided_and_the_advised_matches_settle_it() {
    let desk = Desk::new();
    let output = desk.run("evolve balance --generations 1 --set evolve.test=2 --out run").ok();
    assert!(
        output.out.contains("45 s for duration is undecided")
            && output.out.contains("would settle it")
    );
    let summary = desk.json("resume run");
    let (duration, target) = (&summary["metrics"]["duration"], &summary["targets"]["duration"]);
    assert_eq!(target["verdict"], "undecided");
    assert!(number(&duration["low"]) < 15.0 && number(&duration["high"]) > 50.0, "{duration}");

    // The default match has a survival of 0.497.
    let judged = |goal: &str, matches: u64| {
        desk.json(&format!("play --set evolve.objective.survival={goal} --matches {matches}"))["targets"]["survival"].clone()
    };
    let needed = judged("{target=0.5,tolerance=0.04}", 60)["matches_to_settle"].as_u64().unwrap();
    assert!((61..2000).contains(&needed), "{needed}");
    for (goal, verdict) in [("{target=0.5,tolerance=0.04}", "met"), ("{target=0.4}", "missed")] {
        assert_eq!(judged(goal, 2000)["verdict"], verdict);
    }
    assert_eq!(judged("{target=0}", 2)["tolerance"], 0.05);
    assert_eq!(judged("{target=0.5,tolerance=1}", 1)["verdict"], "undecided");
}

#[test]
fn no_interval_leaves_its_bounds() {
    let desk = Desk::new();
    let few =
        "--set evolve.population=4 --set evolve.matches=1 --set evolve.test=2 --generations 2";
    let reports = [
        desk.json(&format!("evolve {few} --repeats 3 --sweep evolve.budget=1,6 --out study")),
        desk.json("explain study/1-1-repeat-1 --matches 2"),
        desk.json("play --matches 2 --behaviour"),
    ];
    let mut cut = 0;
    for (path, [low, high]) in reports.iter().flat_map(|report| estimates(report, "")) {
        let (least, most) = match path.rsplit(['/', '.']).next().unwrap() {
            "gain" | "loss" | "effect" | "difference" | "share" | "metric_share" => (-1.0, 1.0),
            _ if path.starts_with("/gains/") => (-1.0, 1.0),
            "duration" | "stuck" => (0.0, 60.0),
            "tags" | "edge_tags" | "speed" | "switches" | "distance" => (0.0, f64::INFINITY),
            _ => (0.0, 1.0),
        };
        assert!(least <= low && high <= most, "{path} is from {low} to {high}");
        cut += usize::from(low == least && high > low);
    }
    assert!(cut > 10);

    use dainte::internal::{Along, Group, Measure};
    desk.json(&format!("evolve balance {few} --seed 2 --repeats 2 --out targets"));
    for is_finished in [true, false] {
        let runs = dainte::internal::RunData::read_all(&[desk.path("targets")]).unwrap();
        let group = &Group::of(runs.iter().map(|run| &**run))[0];
        let (_, curves) = &group.curves(Along::Generations, Measure::Best)[0];
        let band = group.band(curves, Measure::Best, 0.0).0;
        assert!(band.iter().all(|(_, at)| at.high <= Some(0.0)), "{band:?}");
        assert!(band.iter().any(|(_, at)| at.high == Some(0.0)), "{band:?}");
        for run in runs.iter().filter(|_| is_finished) {
            std::fs::remove_file(run.path.join("summary.json")).unwrap();
        }
    }
}

#[test]
fn play_writes_a_row_for_each_match_that_its_seed_plays_again() {
    let desk = Desk::new();
    let report = desk.json("play --matches 5 --csv all.csv");
    let rows = desk.table("all.csv");
    assert_eq!(
        (rows[0].join(","), rows.len()),
        ("match,seed,survival,duration,tags,edge_tags,runners.wins,taggers.wins".into(), 6)
    );
    let survival = |row: &Vec<String>| row[2].parse::<f64>().unwrap();
    assert!(
        (rows[1..].iter().map(survival).sum::<f64>() / 5.0 - mean(&report["metrics"]["survival"]))
            .abs()
            < 1e-12
    );
    let alone = desk.json(&format!("play --seed {}", rows[4][1]));
    assert_eq!((&*rows[4][0], mean(&alone["metrics"]["survival"])), ("4", survival(&rows[4])));
}

#[test]
fn play_says_what_given_stats_would_spend() {
    let desk = Desk::new();
    // The defaults spend 2.95, and run_speed one point for every 6 m/s.
    let out = desk.run("play --set teams.runners.stats.run_speed=12").ok().out;
    assert!(
        out.contains("runners would spend 3.95 of 3 points, which")
            && !out.contains("taggers would"),
        "{out}"
    );
}

#[test]
fn an_archive_names_its_metrics_and_says_when_its_elites_lie_outside_it() {
    let desk = Desk::new();
    let descriptors = "{taggers.speed={max=1},tags={min=100,max=200}}";
    let said = desk
        .run(&format!(
            "evolve styles {SMALL} --generations 6 --set evolve.descriptors={descriptors} --out run"
        ))
        .ok()
        .err;
    assert!(said.contains("tags is outside its range of 100 to 200"), "{said}");
    desk.run("check styles --set evolve.descriptors={tags={},survival={}}")
        .fails(2, "needs a range");
    desk.run("check balance --set game.rules=none").fails(2, "unknown metric");
    let archive = desk.table("run/archive.csv");
    let last_two = |row: &Vec<String>| row[row.len() - 2..].join(",");
    assert_eq!(
        [last_two(&archive[0]), last_two(&archive[1])],
        ["x_metric,y_metric", "taggers.speed,tags"]
    );
}

#[test]
fn the_limit_on_a_generations_matches_counts_all_rivals() {
    let large = "--set evolve.population=100000 --set evolve.matches=150";
    Desk::new().run(&format!("evolve arms-race {large}")).fails(2, "over the limit of 20000000");
}
