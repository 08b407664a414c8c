//! Conditions, stats from other runs, leagues and fronts.

use crate::*;

const YARDS: &str = "
evolve.main = false
teams = { taggers.brain = 'classic', runners.brain = 'classic' }
[conditions.small]
arena.width = 30
[conditions.walled]
arena.map = 'a/yard.wkt'
game.body_radius = 0.2
teams.runners = { brain = 'navigator', players = 9 }
[unseen.other]
arena.map = 'b/yard.wkt'
";

fn with_yards() -> Desk {
    let desk = Desk::new();
    desk.write("a/yard.wkt", "POLYGON ((0 0, 40 0, 40 30, 0 30), (18 5, 20 5, 20 9))");
    desk.write("b/yard.wkt", "POLYGON ((0 0, 25 0, 25 25, 0 25))");
    desk.write("yards.toml", YARDS);
    desk
}

#[test]
fn the_fitness_is_the_mean_or_the_worst_of_the_conditions_as_each_tests_alone() {
    let desk = with_yards();
    for over in ["mean", "worst"] {
        let run = desk.json(&format!(
            "evolve yards.toml {SMALL} --generations 3 --set evolve.over={over} --out {over}"
        ));
        let result = &run["teams"]["taggers"];
        let [small, walled] = ["small", "walled"].map(|name| mean(&result["conditions"][name]));
        let expected = if over == "mean" { (small + walled) / 2.0 } else { small.min(walled) };
        assert!(small != walled && (mean(&result["champion"]) - expected).abs() < 1e-12);
        for (table, name) in [("conditions", "walled"), ("unseen", "other")] {
            let alone = desk.json(&format!(
                "evolve {over}/experiment.toml --condition {name} --stats {over} --generations 1"
            ));
            assert_eq!(alone["teams"]["taggers"]["baseline"], result[table][name]);
            desk.json(&format!("check {over}/replays/best-{name}.replay"));
        }
    }
    let explained = desk.json("explain mean");
    for effect in explained["stats"].as_array().unwrap() {
        let [small, walled] = ["small", "walled"].map(|name| mean(&effect["conditions"][name]));
        assert!(
            (mean(&effect["loss"]) - (small + walled) / 2.0).abs() < 1e-12
                && effect["conditions"]["other"].is_object()
        );
    }
}

#[test]
fn unseen_conditions_choose_nothing_and_a_run_needs_no_file_outside_its_folder() {
    let desk = with_yards();
    desk.json(&format!("evolve runners {SMALL} --generations 2 --out veterans"));
    desk.write("yards.toml", format!("{YARDS}[conditions.veterans]\nstats = ['runners=veterans']"));
    let evolve = |more: &str| desk.json(&format!("evolve yards.toml {SMALL} {more}"));
    let whole = evolve("--generations 4 --out whole");
    evolve("--generations 4 --out changed --set unseen.other.game.tag_reach=3");
    assert_eq!(desk.history("whole"), desk.history("changed"));
    evolve("--generations 2 --out cut");
    let survival = |arguments: &str| {
        desk.json(&format!("play --matches 20 {arguments}"))["metrics"]["survival"].clone()
    };
    let with_veterans = survival("--stats runners=veterans/best.toml --set game.duration=15");
    ["a", "b", "veterans"]
        .into_iter()
        .for_each(|folder| std::fs::remove_dir_all(desk.path(folder)).unwrap());
    assert_eq!(desk.json("resume cut --generations 4")["teams"], whole["teams"]);
    assert_eq!(survival("cut/experiment.toml --condition veterans"), with_veterans);
}

#[test]
fn an_experiment_with_conditions_reads_back_as_it_was_written() {
    let (desk, registry) = (Desk::new(), dainte::Registry::default());
    desk.write("yard.wkt", "POLYGON ((0 0, 60 0, 60 60, 0 60))");
    let bases = ["", "arena.map = 'yard.wkt'", "arena = { grid = ['....', '.#..'], scale = 15 }"];
    let teams = [
        "",
        "teams = { taggers = { heading = 90 }, runners = { brain = 'steering', stats.lead = 1 } }",
    ];
    let conditions = [
        "",
        "arena = { map = 'yard.wkt', scale = 15 }",
        "arena = { grid = ['...', '...'], scale = 20 }",
        "teams.runners = { brain = 'navigator', stats.lead = 1, base = 'anywhere' }",
        "teams.runners.route = [{ x = 3, y = 3, radius = 1 }]",
    ];
    for (base, (team, condition)) in bases.iter().flat_map(|base| {
        teams
            .iter()
            .flat_map(|team| conditions.map(|condition| (team, condition)))
            .map(move |rest| (base, rest))
    }) {
        desk.write("first.toml", format!("{base}\n{team}\n[conditions.'a b']\n{condition}"));
        let read =
            |name: &str| dainte::Source::open(desk.path(name)).unwrap().read(&registry).unwrap();
        read("first.toml").save(&desk.path("second.toml")).unwrap();
        assert_eq!(
            read("first.toml").definition(),
            read("second.toml").definition(),
            "{}",
            desk.read("second.toml")
        );
    }
}

#[test]
fn a_mistake_in_a_condition_is_named_with_its_line() {
    let desk = Desk::new();
    for (text, message) in [
        ("[conditions.a]\narena.widht = 3", "bad.toml:2: unknown key \"widht\""),
        (
            "[conditions.a]\nwidth = 3",
            "bad.toml:2: unknown key \"width\"; did you mean \"arena.width\"",
        ),
        ("[conditions]\narena.width = 3", "bad.toml:2: a condition needs a name"),
        ("[conditions.a]\nevolve.matches = 3", "bad.toml:2: unknown key \"evolve\""),
        ("[unseen.a]\nteams.taggers.stats.run_speed = 3", "bad.toml:2: team \"taggers\" evolves"),
        (
            "[conditions.a]\ngame.rules = 'freeze'",
            "bad.toml:2: a condition must measure the same metrics",
        ),
        ("[conditions.a]\nstats = ['runners=gone']", "bad.toml:2: gone: cannot read it"),
        ("[conditions.a]\n[unseen.A]", "bad.toml:2: there is a condition \"a\" already"),
        ("[conditions.a]\n[unseen.a]", "bad.toml:2: there is a condition \"a\" already"),
        ("[conditions.'../a']", "bad.toml:1: a condition's name needs"),
        ("evolve.over = 'worst'", "bad.toml:1: over says how conditions add up"),
    ] {
        desk.write("bad.toml", text);
        desk.run("check bad.toml").fails(2, message);
    }
    desk.run("play all-rounder --condition plain").fails(2, "did you mean \"plains\"?");
}

#[test]
fn stats_with_a_team_take_only_that_team_from_a_run() {
    let desk = Desk::new();
    desk.write(
        "run/best.toml",
        "[teams.taggers.stats]\nrun_speed = 8\n[teams.runners.stats]\nrun_speed = 4",
    );
    let metrics =
        |arguments: &str| desk.json(&format!("play --matches 5 {arguments}"))["metrics"].clone();
    assert_eq!(metrics("--stats runners=run"), metrics("--set teams.runners.stats.run_speed=4"));
    assert_eq!(
        metrics("--stats run"),
        metrics("--stats runners=run --stats taggers=run/best.toml")
    );
    desk.run("play --stats wolves=run")
        .fails(2, "no stats of \"wolves\", only of taggers and runners");
}

#[test]
fn a_leagues_mixture_is_at_least_as_safe_as_any_member_and_ends_its_curve_at_the_top() {
    let desk = Desk::new();
    let run = desk.json(&format!("evolve league {SMALL} --generations 30 --out run"));
    let (members, history) = (desk.table("run/league.csv"), desk.table("run/history.csv"));
    for team in ["taggers", "runners"] {
        let column = |table: &[Vec<String>], at: usize| -> Vec<f64> {
            table.iter().filter(|row| row[1] == team).map(|row| row[at].parse().unwrap()).collect()
        };
        let (weights, worsts, curve) =
            (column(&members, 2), column(&members, 3), column(&history, 8));
        let safest = worsts.iter().copied().fold(0.0, f64::max);
        assert!(worsts.len() > 2 && (weights.iter().sum::<f64>() - 1.0).abs() < 1e-9);
        // The two fitnesses add up to 1, so by the minimax theorem no mixture has a better worst case.
        assert!(
            curve.iter().chain([&safest]).all(|figure| *figure <= curve[29] + 1e-9),
            "{curve:?}"
        );
        assert_eq!(
            run["teams"][team]["mixture"].as_array().unwrap().len(),
            weights.iter().filter(|weight| **weight > 0.0).count()
        );
    }
    desk.json("check run");
    desk.run("evolve --set evolve.mode=league").fails(2, "a league evolves two sides");
}

#[test]
fn each_point_of_a_front_is_unbeaten_and_tests_as_its_row_says() {
    let desk = Desk::new();
    desk.json(&format!("evolve trade-off {SMALL} --generations 6 --out run"));
    let table = desk.table("run/front.csv");
    assert_eq!(table[0][..3], ["runners.running", "survival", "long_range"]);
    let points: Vec<[f64; 2]> =
        table[1..].iter().map(|row| [0, 1].map(|at| row[at].parse().unwrap())).collect();
    assert!(
        points.len() > 1
            && points.windows(2).all(|pair| pair[0][0] < pair[1][0] && pair[0][1] < pair[1][1])
    );
    let stats: String = table[0]
        .iter()
        .zip(&table[2])
        .take(table[0].len() - 4)
        .skip(2)
        .map(|(name, value)| format!("{name} = {value}\n"))
        .collect();
    desk.write("point.toml", format!("[teams.runners.stats]\n{stats}"));
    let alone = desk.json("evolve run/experiment.toml --stats point.toml --generations 1");
    assert_eq!(mean(&alone["baseline_metrics"]["survival"]), points[1][1]);
    desk.run("evolve --set evolve.algorithm=nsga-ii")
        .fails(2, "an objective of two or more metrics");
}
