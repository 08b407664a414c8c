//! What a program brings of its own: metrics, games and places to save in.

use dainte::sim::internal::Options;
use dainte::sim::rules::{Referee, Rules};
use dainte::sim::{Match, Metrics, Scenario, World};
use dainte::{Destination, Error, Evaluator, Registry, Run, Source, Summary};

fn evolve(text: &str, registry: &Registry) -> Result<Summary, Error> {
    let text = format!("{text}\nevolve.population = 8\nevolve.generations = 2\nevolve.test = 4");
    let experiment = Source::from_text("test", &text)?.read(registry)?;
    let folder = tempfile::tempdir().unwrap();
    Run::create(&experiment, Destination::At(folder.path()))?
        .evolve(&mut Evaluator::default(), |_| {})
}

#[test]
fn a_metric_with_a_built_in_name_takes_its_place() {
    let registry = Registry::default().with_metric("survival", |_| 7.0);
    let summary = evolve("evolve.objective.survival.weight = 2", &registry).unwrap();
    assert_eq!(summary.teams[0].1.champion.mean, 14.0);
    let named: Vec<_> = summary.metrics.iter().filter(|metric| metric.0 == "survival").collect();
    assert_eq!((named.len(), named[0].1.mean), (1, 7.0));
}

#[derive(Clone)]
struct SpeedLimit;

impl Rules for SpeedLimit {
    const TAGS: bool = false;

    fn new(scenario: &Scenario) -> Result<Self, String> {
        let is_slow = scenario.teams().iter().all(|team| team.stats.get("run_speed") <= Some(6.0));
        is_slow.then_some(Self).ok_or("allows no run_speed over 6".into())
    }

    fn judge(&mut self, _: &mut Referee<'_>) {}

    fn observe(&mut self, _: &World) -> bool {
        true
    }

    fn measure(&self, _: &World, _: &mut Metrics) {}

    fn fitness(&self, _: &World, _: usize) -> Option<f64> {
        Some(0.0)
    }
}

#[test]
fn rules_that_refuse_evolved_stats_give_an_error_and_no_panic() {
    let (registry, game) =
        (Registry::default().with_rules::<SpeedLimit>("slow"), "game.rules = 'slow'");
    let refusal = evolve(game, &registry).unwrap_err().to_string();
    assert!(refusal.contains("allows no run_speed over 6") && refusal.contains("evolve.stats"));
    assert!(evolve(&format!("{game}\nevolve.stats.run_speed.max = 6"), &registry).is_ok());

    let slow = Scenario::from_toml(game, registry.sim()).unwrap();
    assert!(
        slow.with_stats_from("best", "teams.taggers.stats.run_speed = 7", registry.sim()).is_err()
    );
    let fast = slow.with_stats(0, slow.teams()[0].stats.with("run_speed", 7.0).unwrap());
    assert!(Match::try_new(&fast, 1, Options::default()).is_err());
}

#[test]
fn saving_an_experiment_replaces_no_other_file_beside_it() {
    let (from, to) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let files = [
        ("mine.toml", "arena.map = 'yard.wkt'\nevolve.start_from = 'best.toml'"),
        ("yard.wkt", "POLYGON ((0 0, 40 0, 40 30, 0 30))"),
        ("best.toml", "teams.taggers.stats.run_speed = 5"),
    ];
    files.iter().for_each(|(name, text)| std::fs::write(from.path().join(name), text).unwrap());
    let others = ["yard.wkt", "start.toml"].map(|name| to.path().join(name));
    others.iter().for_each(|other| std::fs::write(other, "a day's work").unwrap());
    let read = |path| Source::open(path).unwrap().read(&Registry::default()).unwrap();
    let experiment = read(from.path().join("mine.toml"));
    for _ in 0..2 {
        experiment.save(&to.path().join("saved.toml")).unwrap();
    }
    assert!(others.iter().all(|other| std::fs::read(other).unwrap() == b"a day's work"));
    assert_eq!(std::fs::read_dir(to.path()).unwrap().count(), 5);
    let saved = read(to.path().join("saved.toml"));
    assert_eq!(saved.scenario().arena().size(), experiment.scenario().arena().size());
}
