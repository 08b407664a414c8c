//! A search of one's own, with every `dainte` command:
//!
//!     cargo run --release --example own_search -- evolve --set evolve.algorithm=climb
//!
//! Checkpoints store it through `serde`, so your crate needs that with its `derive` feature.

use dainte::Registry;
use dainte::search::{Problem, Score, Search};
use dainte::sim::random::Key;
use serde::{Deserialize, Serialize};

const STEP: f64 = 0.15;

/// Looks round the best point of the last generation.
#[derive(Serialize, Deserialize)]
struct Climb {
    seed: u64,
    generation: u64,
    points: Vec<Vec<f64>>,
}

impl Climb {
    /// The centre stays among the points, so that a lucky score has to be earned again.
    fn scatter_round(&mut self, centre: &[f64]) {
        let key = Key::new(self.seed).with(self.generation);
        for (number, point) in (0..).zip(&mut self.points) {
            let step = if number == 0 { 0.0 } else { STEP };
            let gene = |(index, gene)| gene + step * key.with(number).with(index).normal();
            *point = (0..).zip(centre).map(gene).map(|gene: f64| gene.clamp(0.0, 1.0)).collect();
        }
    }
}

impl Search for Climb {
    fn new(problem: &Problem) -> Result<Self, String> {
        let points = vec![Vec::new(); problem.population];
        let mut search = Self { seed: problem.seed, generation: 0, points };
        search.scatter_round(problem.start.as_ref().ok_or("needs a point to start from")?);
        Ok(search)
    }

    fn ask(&self) -> &[Vec<f64>] {
        &self.points
    }

    fn tell(&mut self, scores: &[Score]) {
        let best = self.points[Score::ranking(scores)[0]].clone();
        self.generation += 1;
        self.scatter_round(&best);
    }
}

fn main() -> std::process::ExitCode {
    dainte::run(&Registry::default().with_search::<Climb>("climb"))
}
