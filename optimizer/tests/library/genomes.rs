//! Every point of the unit cube is a valid team within its budget.

use dainte::internal::Genome;
use dainte::sim::random::Key;
use dainte::{Registry, Source};

fn genome(evolve: &str) -> Genome {
    Source::from_text("test", evolve).unwrap().read(&Registry::default()).unwrap().evolve().genomes
        [0]
    .clone()
}

#[test]
fn every_genome_is_within_budget_with_nested_ranges() {
    let genome = genome("");
    assert!((genome.spent(&genome.baseline) - 2.95).abs() < 0.005);
    for key in (0..2000).map(Key::new) {
        let stats = genome.stats(&(0..9).map(|gene| key.with(gene).uniform()).collect::<Vec<_>>());
        let stat = |name| stats.get(name).unwrap();
        let priced = [
            ("long_range", 5.0, 50.0),
            ("walk_speed", 0.5, 3.0),
            ("run_speed", 3.0, 9.0),
            ("turn_rate", 45.0, 540.0),
            ("stamina", 1.0, 20.0),
            ("recovery", 0.1, 2.0),
        ];
        let shares = priced.map(|(name, min, max)| (stat(name) - min) / (max - min));
        assert!(
            shares.iter().sum::<f64>() <= 3.0
                && shares.iter().all(|share| (0.0..=1.0).contains(share))
        );
        assert!(
            stat("close_range") <= stat("medium_range")
                && stat("medium_range") <= stat("long_range")
        );
    }
}

#[test]
fn an_overspent_genome_is_scaled_down_and_stats_that_do_not_evolve_stay() {
    let genome = genome(
        "teams = { taggers.stats.stamina = 99, runners = {} }\n[evolve]\nbudget = 1.5\nstats = { run_speed = { max = 13, cost = 2 }, turn_rate = {}, medium_range = {} }",
    );
    let stats = genome.stats(&[0.2, 1.0, 1.0]);
    for (name, expected) in
        [("medium_range", 5.0), ("run_speed", 8.0), ("turn_rate", 292.5), ("stamina", 99.0)]
    {
        assert!((stats.get(name).unwrap() - expected).abs() < 1e-6, "{name}");
    }
}
