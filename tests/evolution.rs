//! What evolution finds, and that a seed fixes it.

use crate::*;

#[test]
fn the_default_run_lifts_the_taggers_and_its_figure_holds_on_other_seeds() {
    let desk = Desk::new();
    let output = desk.run("evolve").ok();
    assert_eq!(output.out.lines().last(), Some("Watch it with: dainte-viewer results/taggers"));
    assert!(
        output.out.contains("run_speed")
            && output.out.contains("stopped when more would have gained little")
    );
    let curve: Vec<f64> =
        desk.history("results/taggers")[1..].iter().map(|row| row[7].parse().unwrap()).collect();
    assert!(curve[0] + 0.03 < curve[curve.len() - 1], "{curve:?}");
    let summary: Value = serde_json::from_str(&desk.read("results/taggers/summary.json")).unwrap();
    let result = &summary["teams"]["taggers"];
    assert!(
        (mean(&result["baseline"]) - 0.51).abs() < 0.015
            && mean(&result["champion"]) >= 0.83
            && number(&result["spent"]) <= 3.0
    );
    let played = desk.json("play --stats results/taggers/best.toml --seed 99 --matches 2000");
    assert!((1.0 - mean(&played["metrics"]["survival"]) - mean(&result["champion"])).abs() < 0.015);

    desk.json(&format!(
        "play --stats results/taggers/best.toml --seed {} --replay again.replay",
        summary["replay_seed"]
    ));
    let [again, best] = ["again.replay", "results/taggers/replays/best.replay"]
        .map(|name| std::fs::read(desk.path(name)).unwrap());
    assert!(again == best);
    let typical = desk.json("check results/taggers/replays/best.replay")["metrics"]["survival"]
        .as_f64()
        .unwrap();
    assert!((1.0 - typical - mean(&result["champion"])).abs() < 0.05);

    // Against those taggers, a network outlasts the best that the classic brain's stats can do.
    let against = "--stats results/taggers/best.toml --set game.convert=adopt --set evolve.generations=40 --set evolve.matches=8";
    let [classic, neural] = ["runners", "neural"].map(|preset| {
        desk.json(&format!("evolve {preset} {against}"))["teams"]["runners"]["champion"].clone()
    });
    assert!(number(&neural["low"]) > number(&classic["high"]), "{neural} against {classic}");
}

for_each_way!(
    threads_instruction_sets_and_resuming_change_no_byte_of_any_search,
    evolve_in_every_manner
);

fn evolve_in_every_manner(way: &str) {
    let desk = Desk::new();
    let evolve =
        |out: &str, more: &str| desk.json(&format!("evolve {way} {SMALL} --out {out} {more}"));
    evolve("one", "--set evolve.generations=7 --threads 1");
    evolve("two", "--set evolve.generations=7 --threads 2 --simd baseline");
    let avx2 = if dainte::sim::internal::Simd::Avx2.in_use() == "avx2" { "avx2" } else { "auto" };
    evolve("seven", &format!("--set evolve.generations=3 --threads 7 --simd {avx2}"));
    // A league measures its whole curve again against each new member.
    let settled = |run: &str| {
        let mut rows = desk.history(run);
        if way.starts_with("league") {
            let curve = rows[0].iter().position(|name| name == "validated").unwrap();
            rows.iter_mut().for_each(|row| row[curve].clear());
        }
        rows
    };
    assert!(settled("one").starts_with(&settled("seven")), "{way}");
    desk.json("resume seven --generations 7");
    desk.json("evolve one/experiment.toml --out copy");
    assert!(
        ["two", "seven", "copy"].iter().all(|run| desk.results(run) == desk.results("one")),
        "{way}"
    );
    evolve("other", "--set evolve.generations=7 --seed 2");
    assert!(desk.results("other") != desk.results("one"), "{way}");
}

#[test]
fn each_rule_stops_a_run_and_resume_can_lift_it() {
    let desk = Desk::new();
    for (rule, value) in
        [("matches", "100"), ("seconds", "1e-9"), ("fitness", "0.001"), ("plateau", "2")]
    {
        let summary =
            desk.json(&format!("evolve {SMALL} --out {rule} --set evolve.stop.{rule}={value}"));
        assert_eq!(summary["ended_by"], rule);
    }
    let spent: Vec<u32> =
        desk.history("matches")[1..].iter().map(|row| row[2].parse().unwrap()).collect();
    // A generation of 8 genomes and up to three contenders takes at most 44.
    assert!((57..=100).contains(&spent[spent.len() - 1]), "{spent:?}");
    let curve: Vec<f64> =
        desk.history("plateau")[1..].iter().map(|row| row[7].parse().unwrap()).collect();
    let (earlier, last_two) = curve.split_at(curve.len() - 2);
    assert!(last_two.iter().all(|late| earlier.iter().any(|early| late <= early)), "{curve:?}");
    assert_eq!(
        desk.json("resume matches --set evolve.stop.matches=1e6 --generations 40")["generations"],
        40
    );
    desk.run("resume matches --set game.tick=1").fails(2, "only a rule for stopping");
    desk.run("resume matches --generations 3").fails(2, "40 generations already");
}

#[test]
fn a_run_from_a_champion_starts_no_worse_and_carries_its_start_along() {
    let desk = Desk::new();
    let first = desk.json(&format!("evolve {SMALL} --out first"));
    let second = desk.json(&format!("evolve {SMALL} --out second --set evolve.start_from=first/best.toml --set evolve.generations=1"));
    // Both are tested on the same seeds, whereas each generation has its own for validation.
    let tested = |run: &Value| mean(&run["teams"]["taggers"]["champion"]);
    assert!(tested(&second) >= tested(&first) - 1e-3);
    std::fs::remove_dir_all(desk.path("first")).unwrap();
    desk.json("resume second --generations 2");
}

#[test]
fn what_a_start_leaves_out_is_the_teams_own() {
    let desk = Desk::new();
    desk.write("part.toml", "teams.taggers.stats.run_speed = 7");
    let team = "--set teams.taggers.brain=steering --set teams.taggers.stats.stamina=4";
    desk.json(&format!("evolve {SMALL} {team} --set evolve.start_from=part.toml --set evolve.generations=1 --out run"));
    let start = desk.read("run/start.toml");
    assert!(
        ["run_speed = 7\n", "stamina = 4\n", "\"steering\""]
            .iter()
            .all(|line| start.contains(line)),
        "{start}"
    );
}

#[test]
fn racing_spends_fewer_matches() {
    let desk = Desk::new();
    let [plain, raced] = [false, true].map(|racing| {
        desk.json(&format!(
            "evolve --set evolve.generations=3 --set evolve.test=8 --set evolve.racing={racing}"
        ))["matches"]
            .as_f64()
            .unwrap()
    });
    assert!(raced < 0.85 * plain, "{raced} against {plain}");
}

#[test]
fn in_an_arms_race_each_last_champion_beats_the_first_against_the_same_rivals() {
    let desk = Desk::new();
    let last =
        desk.json("evolve arms-race --set evolve.stop.matches=40000 --out race")["generations"]
            .to_string();
    let matrix = desk.table("race/matrix.csv");
    assert_eq!(matrix.len(), 1 + 24 * 24);
    for (generation, fitness) in [(1, 4), (3, 5)] {
        let total = |at: &str| {
            matrix
                .iter()
                .filter(|row| row[generation] == at)
                .map(|row| row[fitness].parse::<f64>().unwrap())
                .sum::<f64>()
        };
        assert!(total(&last) > total("1"));
    }
}

#[test]
fn balance_lands_within_five_percent_of_both_targets_on_fresh_seeds() {
    let desk = Desk::new();
    desk.json("evolve balance --out even");
    assert_eq!(desk.history("even")[1][1], "taggers+runners");
    let metrics = &desk.json("play --stats even/best.toml --seed 77 --matches 4000")["metrics"];
    assert!(
        (mean(&metrics["survival"]) / 0.4 - 1.0).abs() < 0.05
            && (mean(&metrics["duration"]) / 45.0 - 1.0).abs() < 0.05,
        "{metrics}"
    );
}

#[test]
fn an_objective_is_its_weights_and_distances_over_the_mean_of_the_matches() {
    let summary = Desk::new().json(&format!("evolve {SMALL} --set evolve.generations=2 --set evolve.objective={{survival={{target=0.4}},tags={{weight=-0.01}},taggers.speed={{}}}}"));
    let metric = |name: &str| mean(&summary["metrics"][name]);
    let expected =
        -(metric("survival") - 0.4).abs() / 0.4 - 0.01 * metric("tags") + metric("taggers.speed");
    assert!((mean(&summary["teams"]["taggers"]["champion"]) - expected).abs() < 1e-9);
}
