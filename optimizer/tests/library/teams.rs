//! Budgets, bounds and fixed stats for each team.

use dainte::{Destination, Evaluator, Experiment, Registry, Run, Source};

fn arms_race(settings: &[&str]) -> Experiment {
    let mut source = Source::open("arms-race").unwrap();
    for setting in ["teams=[runners,taggers]"].iter().chain(settings) {
        source.set(&format!("evolve.{setting}")).unwrap();
    }
    source.read(&Registry::default()).unwrap()
}

#[test]
fn each_teams_champion_keeps_to_its_own_budget_bounds_and_fixed_stats() {
    let experiment = arms_race(&[
        "budget={runners=0.5,taggers=2}",
        "fixed=[taggers.stamina]",
        "stats={run_speed={min=4},stamina={},turn_rate={},runners.run_speed={max=4.5}}",
        "population=8",
        "generations=3",
        "matches=4",
        "test=8",
    ]);
    let folder = tempfile::tempdir().unwrap();
    let mut run = Run::create(&experiment, Destination::At(folder.path())).unwrap();
    let summary = run.evolve(&mut Evaluator::default(), |_| {}).unwrap();
    let stat = |team: usize, name: &str| {
        serde_json::to_value(&summary.teams[team].1).unwrap()["stats"][name].as_f64().unwrap()
    };
    let share = |team, name, min, max| (stat(team, name) - min) / (max - min);
    let runners_spend = share(0, "run_speed", 4.0, 4.5)
        + share(0, "stamina", 1.0, 20.0)
        + share(0, "turn_rate", 45.0, 540.0);
    assert!((0.25..0.500001).contains(&runners_spend), "{runners_spend}");
    let taggers_spend = share(1, "run_speed", 4.0, 9.0) + share(1, "turn_rate", 45.0, 540.0);
    assert!((0.500001..2.000001).contains(&taggers_spend), "{taggers_spend}");
    assert_eq!((stat(1, "stamina"), stat(0, "walk_speed")), (10.0, 2.0));

    let stored = Source::open(folder.path().join("experiment.toml"))
        .unwrap()
        .read(&Registry::default())
        .unwrap();
    for (stored, own) in stored.evolve().genomes.iter().zip(&experiment.evolve().genomes) {
        assert_eq!((&stored.genes, stored.budget), (&own.genes, own.budget));
    }
}

#[test]
fn setting_one_teams_budget_leaves_the_others_theirs() {
    let experiment = arms_race(&["budget=5", "budget.taggers=1"]);
    assert_eq!(
        Vec::from_iter(experiment.evolve().genomes.iter().map(|genome| genome.budget)),
        [5.0, 1.0]
    );
}

#[test]
fn a_team_of_which_no_stat_is_listed_evolves_whole() {
    let experiment = arms_race(&["stats.taggers.run_speed.max=7"]);
    let [runners, taggers] = &experiment.evolve().genomes[..] else { panic!() };
    assert_eq!((runners.genes.len(), taggers.genes.len(), taggers.genes[0].max), (9, 1, 7.0));
}

#[test]
fn a_list_of_stats_that_leaves_out_every_evolving_team_is_refused() {
    let mut source = Source::open("taggers").unwrap();
    source.set("evolve.stats.runners.run_speed.max=7").unwrap();
    let error = source.read(&Registry::default()).err().unwrap();
    assert!(error.cause.contains("team \"runners\", which does not evolve"), "{error}");
}

#[test]
fn a_slip_in_a_teams_setting_is_named_where_it_was_typed() {
    for (setting, advice) in [
        ("evolve.fixed.taggers=[stamina]", "evolve.fixed=[taggers.stamina]"),
        ("evolve.fixed=[stamina.taggers]", "write taggers.stamina"),
        ("evolve.stats.runners.run_speed=7", "run_speed takes bounds"),
        ("evolve.stats.runners.run_speed.max=2", "runners.run_speed has a min of 3"),
        ("evolve.stats.runners={}", "runners is a team"),
        ("teams.runners.budget=1", "evolve.budget.runners"),
        ("evolve.budget.runners=-1", "runners must be given a budget of 0 or more"),
    ] {
        let mut source = Source::open("arms-race").unwrap();
        let error = source
            .set(setting)
            .and_then(|source| source.read(&Registry::default()))
            .err()
            .unwrap()
            .to_string();
        assert!(error.starts_with("--set") && error.contains(advice), "{error}");
    }
}
