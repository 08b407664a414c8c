//! NSGA-II (Deb, Pratap, Agarwal and Meyarivan, 2002) for noisy scores.
//!
//! Parents and children compete for places, by front and then by how much room each has on its
//! front. Plain NSGA-II would keep a lucky score for ever, so here part of each generation goes to
//! scoring parents again, and a parent stands on the mean of its scores.

use super::pareto::{crowding, fronts};
use super::{Goal, Problem, Score, Search};
use dainte_sim::random::Key;
use serde::{Deserialize, Serialize};

/// One in this many of a generation are parents that are scored again.
const RESCORED_ONE_IN: usize = 4;
const CROSSOVER_CHANCE: f64 = 0.9;
/// The distribution indices of crossover and mutation. A higher one keeps a child nearer to its parents.
const CROSSOVER_INDEX: f64 = 15.0;
const MUTATION_INDEX: f64 = 10.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Parent {
    point: Vec<f64>,
    /// The means over `scorings`.
    objectives: Vec<f64>,
    scorings: u32,
}

/// Finds the front between several objectives. Scores that have none count with their fitness.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Nsga2 {
    #[serde(with = "super::v1")]
    problem: Problem,
    generation: u32,
    /// The best first.
    parents: Vec<Parent>,
    /// The parents that are being scored again.
    rescored: Vec<usize>,
    /// Those, and then children.
    points: Vec<Vec<f64>>,
}

fn objectives_of(score: &Score) -> Vec<f64> {
    let given = if score.objectives.is_empty() {
        std::slice::from_ref(&score.fitness)
    } else {
        &score.objectives
    };
    // NaN counts as the worst, and no mean or difference of these overflows.
    let worst = f64::MIN / 4.0;
    let best = f64::MAX / 4.0;
    given
        .iter()
        .map(|value| if value.is_nan() { worst } else { value.clamp(worst, best) })
        .collect()
}

impl Nsga2 {
    fn keep_the_best(&mut self) {
        let scored: Vec<_> = self.parents.iter().map(|parent| parent.objectives.clone()).collect();
        let mut ranked = Vec::new();
        for front in fronts(&scored) {
            let mut by_room: Vec<_> = crowding(&scored, &front).into_iter().zip(front).collect();
            by_room.sort_by(|a, b| b.0.total_cmp(&a.0));
            ranked.extend(by_room.into_iter().map(|(_, index)| index));
        }
        self.parents = ranked
            .into_iter()
            .take(self.problem.population)
            .map(|index| self.parents[index].clone())
            .collect();
    }

    /// Simulated binary crossover of two winners of tournaments, and then polynomial mutation.
    fn child(&self, key: Key) -> Vec<f64> {
        let [mother, father] = ["mother", "father"].map(|role| {
            let [a, b] = [0, 1].map(|draw| key.purpose(role).with(draw).below(self.parents.len()));
            &self.parents[a.min(b)].point
        });
        let crosses = key.purpose("crosses").uniform() < CROSSOVER_CHANCE;
        let gene = |(index, (&own, &other)): (u64, (&f64, &f64))| {
            let draw = |purpose| key.with(index).purpose(purpose).uniform();
            let either_way = |purpose| if draw(purpose) < 0.5 { 1.0 } else { -1.0 };
            let mut gene = own;
            if crosses && draw("crossed") < 0.5 {
                let spread = libm::pow(
                    1.0 - draw("spread"),
                    either_way("outside") / (CROSSOVER_INDEX + 1.0),
                );
                gene =
                    f64::midpoint(own, other) + either_way("parent") * spread * (own - other) / 2.0;
            }
            if draw("mutated") * (mother.len() as f64) < 1.0 {
                gene += either_way("way")
                    * (1.0 - libm::pow(draw("size"), 1.0 / (MUTATION_INDEX + 1.0)));
            }
            gene.clamp(0.0, 1.0)
        };
        (0..).zip(mother.iter().zip(father)).map(gene).collect()
    }
}

impl Search for Nsga2 {
    const GOAL: Goal = Goal::Front;

    fn new(problem: &Problem) -> Result<Self, String> {
        problem.check(RESCORED_ONE_IN)?;
        let points = problem.blind_points(0, |key| problem.uniform_point(key));
        Ok(Self {
            problem: problem.clone(),
            generation: 0,
            parents: Vec::new(),
            rescored: Vec::new(),
            points,
        })
    }

    fn ask(&self) -> &[Vec<f64>] {
        &self.points
    }

    fn tell(&mut self, scores: &[Score]) {
        assert_eq!(scores.len(), self.points.len(), "tell needs a score for each point");
        for (&index, score) in self.rescored.iter().zip(scores) {
            let parent = &mut self.parents[index];
            parent.scorings += 1;
            for (mean, new) in parent.objectives.iter_mut().zip(objectives_of(score)) {
                *mean += (new - *mean) / f64::from(parent.scorings);
            }
        }
        let children =
            std::mem::take(&mut self.points).into_iter().zip(scores).skip(self.rescored.len());
        self.parents.extend(children.map(|(point, score)| Parent {
            point,
            objectives: objectives_of(score),
            scorings: 1,
        }));
        self.keep_the_best();

        self.generation += 1;
        let size = self.problem.population;
        let key = self.problem.key(self.generation);
        self.rescored = (0..self.parents.len()).collect();
        self.rescored.sort_by_key(|&index| self.parents[index].scorings);
        self.rescored.truncate(size / RESCORED_ONE_IN);
        let again = self.rescored.iter().map(|&index| self.parents[index].point.clone());
        let children = (self.rescored.len()..size).map(|index| self.child(key.with(index as u64)));
        self.points = again.chain(children).collect();
    }

    fn front(&self) -> Vec<Vec<f64>> {
        self.parents.iter().map(|parent| parent.point.clone()).collect()
    }
}
