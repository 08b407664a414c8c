//! Evolving by ask and tell.

use dainte::{Destination, Evaluator, Evolution, Experiment, Matchup, Registry, Run, Source};

fn small(preset: &str, setting: &str) -> Experiment {
    let mut source = Source::open(preset).unwrap();
    let sizes = ["population=8", "matches=8", "generations=3", "validation=4", "test=8", setting];
    for size in sizes {
        source.set(&format!("evolve.{size}")).unwrap();
    }
    source.set("game.duration=10").unwrap().read(&Registry::default()).unwrap()
}

#[test]
fn an_evolution_in_memory_finds_what_a_run_does() {
    let ways = [
        ("taggers", "racing=true"),
        ("arms-race", "algorithm=cma-es"),
        ("balance", "racing=false"),
    ];
    for (preset, setting) in ways {
        let (experiment, mut evaluator) = (small(preset, setting), Evaluator::default());
        let mut evolution = Evolution::new(&experiment).unwrap();
        while evolution.ending().is_none() {
            assert!(evolution.summary(&mut evaluator).is_err());
            let matchups = evolution.ask().unwrap();
            evolution.tell(evaluator.play_all(&experiment, &matchups).unwrap()).unwrap();
        }
        let folder = tempfile::tempdir().unwrap();
        let mut run = Run::create(&experiment, Destination::At(folder.path())).unwrap();
        let (saved, own) = (
            run.evolve(&mut evaluator, |_| {}).unwrap(),
            evolution.summary(&mut evaluator).unwrap(),
        );
        assert_eq!(
            evolution.best_toml(),
            std::fs::read_to_string(folder.path().join("best.toml")).unwrap()
        );
        assert_eq!((own.matches, own.metrics), (saved.matches, saved.metrics));
    }
}

#[test]
fn results_that_were_not_asked_for_are_refused_and_change_nothing() {
    let (experiment, mut evaluator) = (small("taggers", "racing=false"), Evaluator::default());
    let mut evolution = Evolution::new(&experiment).unwrap();
    assert!(evolution.tell(Vec::new()).is_err());
    let matchups = evolution.ask().unwrap();
    assert!(experiment.measure(&experiment.start(&matchups[0]).unwrap()).is_err(), "none is over");
    let results = evaluator.play_all(&experiment, &matchups).unwrap();
    assert!(evolution.tell(results[1..].to_vec()).is_err());

    let contents =
        |all: Vec<Matchup>| Vec::from_iter(all.into_iter().map(|one| (one.lineup, one.seeds)));
    assert_eq!(contents(evolution.ask().unwrap()), contents(matchups));
    evolution.tell(results.clone()).unwrap();
    assert!(evolution.tell(results).is_err(), "they have been told");
}
