//! Compares the fronts that three searches find for the preset `trade-off`, by their hypervolume.
//!
//!     cargo run --release --example fronts
//!
//! MAP-Elites and random search have no front of their own, so a wrapper remembers the best points
//! that they have scored. All three then have their candidates validated and tested alike.

use dainte::analysis::Estimate;
use dainte::search::{Goal, MapElites, Problem, RandomSearch, Score, Search, undominated};
use dainte::{Evaluator, Evolution, FrontPoint, Registry, Source};
use serde::{Deserialize, Serialize};

const REPEATS: u64 = 5;

#[derive(Serialize, Deserialize)]
struct Remembering<S> {
    search: S,
    points: Vec<Vec<f64>>,
    objectives: Vec<Vec<f64>>,
}

impl<S: Search> Search for Remembering<S> {
    const GOAL: Goal = Goal::Front;

    fn new(problem: &Problem) -> Result<Self, String> {
        Ok(Self { search: S::new(problem)?, points: Vec::new(), objectives: Vec::new() })
    }

    fn ask(&self) -> &[Vec<f64>] {
        self.search.ask()
    }

    fn tell(&mut self, scores: &[Score]) {
        self.points.extend_from_slice(self.search.ask());
        self.objectives.extend(scores.iter().map(|score| score.objectives.clone()));
        self.search.tell(scores);
    }

    /// Any elites, and then the best fronts of all that was scored, until there are as many as NSGA-II offers.
    fn front(&self) -> Vec<Vec<f64>> {
        let (mut left, mut chosen) = (self.objectives.clone(), Vec::new());
        while chosen.len() < self.ask().len() {
            for index in undominated(&left) {
                chosen.push(self.points[index].clone());
                left[index].fill(f64::MIN);
            }
        }
        self.search.elites().into_iter().map(|elite| elite.point).chain(chosen).collect()
    }
}

/// The share of the square of running and survival that some point of the front beats.
fn hypervolume(front: &[FrontPoint]) -> f64 {
    let (mut area, mut reached) = (0.0, 0.0);
    // The points come in order of running, and each survives longer than the one before.
    for point in front {
        let [running, survival] = [0, 1].map(|at| point.metrics[at].1.mean);
        area += (1.0 - running) * (survival - reached);
        reached = survival;
    }
    area
}

fn main() -> Result<(), dainte::Error> {
    let registry = Registry::default()
        .with_search::<Remembering<MapElites>>("map-elites")
        .with_search::<Remembering<RandomSearch>>("random");
    let mut evaluator = Evaluator::default();
    for algorithm in ["nsga-ii", "map-elites", "random"] {
        let (mut volumes, mut matches) = (Vec::new(), 0);
        for seed in 1..=REPEATS {
            let mut source = Source::open("trade-off")?;
            source.set(&format!("seed={seed}"))?.set(&format!("evolve.algorithm={algorithm}"))?;
            source.set(r#"evolve.descriptors={ survival = {}, "runners.running" = {} }"#)?;
            let experiment = source.read(&registry)?;
            let mut evolution = Evolution::new(&experiment)?;
            while evolution.ending().is_none() {
                let matchups = evolution.ask()?;
                evolution.tell(evaluator.play_all(&experiment, &matchups)?)?;
            }
            let summary = evolution.summary(&mut evaluator)?;
            volumes.push(hypervolume(&summary.front));
            matches += summary.matches;
        }
        println!("{algorithm}: {} with {} matches a run", Estimate::of(volumes), matches / REPEATS);
    }
    Ok(())
}
