//! The examples, run as their comments say.

use crate::*;

fn run(desk: &Desk, name: &str, arguments: &str) -> Output {
    finish(
        desk.command(example(name), arguments)
            .spawn()
            .expect("a plain `cargo test` builds the examples"),
    )
}

fn gain(desk: &Desk, name: &str, arguments: &str, team: &str) -> Value {
    let quick = "--set evolve.generations=6 --set evolve.population=12 --set evolve.matches=3 --set evolve.validation=8 --set evolve.test=400";
    let result =
        run(desk, name, &format!("evolve {arguments} {quick} --json --out run")).json()["teams"]
            [team]
            .clone();
    assert!(result["gain"]["low"].as_f64() > Some(0.0), "{result}");
    result["stats"].clone()
}

#[test]
fn a_brain_of_ones_own_evolves_and_the_stock_program_still_reads_its_results() {
    let desk = Desk::new();
    assert!(
        number(&gain(&desk, "own_brain", "--set teams.taggers.brain=ambush", "taggers")["pounce"])
            != 6.0
    );
    desk.json("check run/replays/best.replay");
    desk.json("compare run");
    desk.run("resume run").fails(2, "unknown brain \"ambush\"");
}

#[test]
fn a_game_of_ones_own_evolves() {
    gain(&Desk::new(), "own_game", "--set game.rules=knockout", "taggers");
}

#[test]
fn a_new_mechanism_evolves_beside_the_stock_ones() {
    let stats = gain(
        &Desk::new(),
        "own_equipment",
        "runners --set teams.runners.brain=homing --set teams.taggers.stats.run_speed=8",
        "runners",
    );
    assert!(["home", "leash", "separation"].iter().all(|stat| stats[stat].is_number()));
}

#[test]
fn a_function_and_a_fitness_of_ones_own_are_optimised() {
    let desk = Desk::new();
    assert!(run(&desk, "own_function", "").ok().out.contains("(1.000, 1.000)"));
    run(&desk, "own_fitness", "").ok();
    let summary: Value =
        serde_json::from_str(&desk.read("results/open-field/summary.json")).unwrap();
    let open_tags = mean(&summary["metrics"]["tags"]) - mean(&summary["metrics"]["edge_tags"]);
    assert!(
        (mean(&summary["teams"]["taggers"]["champion"]) - open_tags).abs() < 1e-9
            && open_tags > 6.0
    );
}

#[test]
fn a_vector_brain_and_a_search_of_ones_own_evolve() {
    let stats = gain(&Desk::new(), "own_vector_brain", "--set teams.taggers.brain=pack", "taggers");
    assert!(stats["elbow_room"].is_number());
    let desk = Desk::new();
    gain(&desk, "own_search", "--set evolve.algorithm=climb", "taggers");
    run(&desk, "own_search", "resume run --generations 7").ok();
}

#[test]
fn stats_that_a_brain_ignores_evolve_only_for_the_other_brains() {
    let desk = Desk::new();
    let mixed = format!("arms-race {SMALL} --set teams.taggers.brain=ambush --generations 1");
    run(&desk, "own_brain", &format!("evolve {mixed} --out run")).ok();
    // The stored experiment lists `sidestep` for the runners' sake, and must still mean the same.
    assert!(desk.read("run/experiment.toml").contains("sidestep = {"));
    let checked = run(&desk, "own_brain", "check run/experiment.toml --json").json();
    // Each team has the body's nine stats; the taggers ignore three, and add two.
    assert_eq!(checked["evolve"]["genes"], 9 + (9 - 3 + 2));
}

#[test]
fn init_names_what_a_program_adds() {
    let desk = Desk::new();
    let additions = [
        ("own_brain", "brain = \"ambush\""),
        ("own_game", "rules = \"knockout\""),
        ("own_search", "algorithm = \"climb\""),
    ];
    let stock = desk.run("init").ok().out;
    for (program, line) in additions {
        let text = run(&desk, program, "init").ok().out;
        assert!(text.contains(line) && !stock.contains(line), "{text}");
        desk.write("mine.toml", text);
        desk.json("check mine.toml");
    }
}

#[test]
fn structs_evolved_by_ask_and_tell_give_the_commands_champion_and_no_file() {
    let desk = Desk::new();
    let champion = run(&desk, "ask_and_tell", "").ok().out;
    assert_eq!(std::fs::read_dir(desk.0.path()).unwrap().count(), 0);
    desk.write(
        "yard.toml",
        "arena.obstacles = [[[17, 5], [19, 5], [19, 20], [17, 20]], [[30, 40], [40, 40], [35, 46]]]
        game.duration = 30
        teams = { taggers = {}, runners = { players = 12 } }
        evolve = { population = 16, generations = 5, test = 8 }",
    );
    desk.json("evolve yard.toml --out run");
    assert_eq!(champion, desk.read("run/best.toml"));
    assert!(!champion.contains("run_speed = 6\n"), "the champion is only the baseline");
}
