//! MAP-Elites (Mouret and Clune, 2015) for noisy scores.
//!
//! Plain MAP-Elites fills its archive with lucky scores. Here a newcomer that looks good enough
//! goes on trial: the score that got it noticed is thrown away, and it takes a cell only on the
//! mean of fresh ones. Elites keep being scored too, and move or lose their cell if that shows
//! they were lucky after all.

use super::{Elite, Goal, Problem, Score, Search};
use dainte_sim::random::Key;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Fresh scores that a point needs before it can hold a cell.
const TRIAL: u32 = 3;
/// At most one in this many of a generation are on trial, and one in that many are elites.
const TRIAL_ONE_IN: usize = 2;
const ELITE_ONE_IN: usize = 6;
/// The standard deviations of a child's step: in every direction, and along the line between its
/// parents (Vassiliades and Mouret, 2018).
const STEP: f64 = 0.06;
const LINE_STEP: f64 = 0.3;

/// A point that holds a cell or is on trial for one. Checkpoints store it, so unlike [`Elite`] it may not change.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Entrant {
    point: Vec<f64>,
    cell: Vec<usize>,
    fitness: f64,
    descriptors: Vec<f64>,
    scorings: u32,
}

/// Keeps the best point for each cell of a grid of behaviours.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MapElites {
    #[serde(with = "super::v1")]
    problem: Problem,
    generation: u32,
    archive: BTreeMap<Vec<usize>, Entrant>,
    on_trial: Vec<Entrant>,
    /// The cells whose elites are being scored again.
    rescored: Vec<Vec<usize>>,
    /// Those on trial, then the rescored elites, then newcomers.
    points: Vec<Vec<f64>>,
}

impl MapElites {
    fn cell(&self, descriptors: &[f64]) -> Vec<usize> {
        self.problem.axes.iter().zip(descriptors).map(|(axis, &value)| axis.cell(value)).collect()
    }

    /// By how much a fitness beats the holder of a cell. An empty cell is beaten by any number.
    fn margin(&self, cell: &[usize], fitness: f64) -> f64 {
        fitness - self.archive.get(cell).map_or(f64::NEG_INFINITY, |elite| elite.fitness)
    }

    fn with_score(&self, mut elite: Entrant, score: &Score) -> Entrant {
        elite.scorings += 1;
        let share = 1.0 / f64::from(elite.scorings);
        let new = [&score.fitness].into_iter().chain(&score.descriptors);
        [&mut elite.fitness]
            .into_iter()
            .chain(&mut elite.descriptors)
            .zip(new)
            .for_each(|(mean, new)| *mean += (new - *mean) * share);
        Entrant { cell: self.cell(&elite.descriptors), ..elite }
    }

    /// Gives a proven point its cell if it beats the holder, and otherwise keeps a hopeful one on trial.
    fn offer(&mut self, elite: Entrant) {
        if self.margin(&elite.cell, elite.fitness) > 0.0 {
            match elite.scorings >= TRIAL {
                true => drop(self.archive.insert(elite.cell.clone(), elite)),
                false => self.on_trial.push(elite),
            }
        }
    }

    fn child(&self, parents: &[&Entrant], key: Key) -> Vec<f64> {
        if parents.is_empty() {
            return self.problem.uniform_point(key);
        }
        let [mother, father] =
            ["mother", "father"].map(|role| &parents[key.purpose(role).below(parents.len())].point);
        let along = LINE_STEP * key.purpose("line").normal();
        let gene = |(index, (m, f)): (u64, (&f64, &f64))| {
            (m + STEP * key.with(index).normal() + along * (f - m)).clamp(0.0, 1.0)
        };
        (0..).zip(mother.iter().zip(father)).map(gene).collect()
    }

    fn plan(&mut self) {
        let size = self.problem.population;
        let mut elites: Vec<&Entrant> = self.archive.values().collect();
        elites.sort_by_key(|elite| elite.scorings);
        self.rescored =
            elites.iter().take(size / ELITE_ONE_IN).map(|elite| elite.cell.clone()).collect();
        let known = self.on_trial.iter().chain(elites.iter().copied().take(self.rescored.len()));
        self.points = known.map(|elite| elite.point.clone()).collect();
        let parents: Vec<&Entrant> = self.archive.values().chain(&self.on_trial).collect();
        let key = self.problem.key(self.generation);
        let children: Vec<_> = (self.points.len()..size)
            .map(|index| self.child(&parents, key.with(index as u64)))
            .collect();
        self.points.extend(children);
    }
}

impl Search for MapElites {
    const GOAL: Goal = Goal::Archive;

    fn new(problem: &Problem) -> Result<Self, String> {
        problem.check(ELITE_ONE_IN)?;
        if problem.axes.is_empty()
            || !problem.axes.iter().all(|axis| axis.cells > 0 && axis.min < axis.max)
        {
            return Err("needs descriptors, each with a range and at least one cell".into());
        }
        let points = problem.blind_points(0, |key| problem.uniform_point(key));
        Ok(Self {
            problem: problem.clone(),
            generation: 0,
            archive: BTreeMap::new(),
            on_trial: Vec::new(),
            rescored: Vec::new(),
            points,
        })
    }

    fn ask(&self) -> &[Vec<f64>] {
        &self.points
    }

    fn tell(&mut self, scores: &[Score]) {
        assert_eq!(scores.len(), self.points.len(), "tell needs a score for each point");
        assert!(
            scores.iter().all(|score| score.descriptors.len() == self.problem.axes.len()),
            "tell needs a descriptor for each axis"
        );
        let mut known = std::mem::take(&mut self.on_trial);
        known.extend(self.rescored.iter().filter_map(|cell| self.archive.remove(cell)));
        let first_new = known.len();
        // The elites go back first, so that those on trial are measured against them.
        for (elite, score) in known.into_iter().zip(scores).rev() {
            self.offer(self.with_score(elite, score));
        }
        self.on_trial.reverse();

        let newcomers =
            (first_new..scores.len()).map(|index| (index, self.cell(&scores[index].descriptors)));
        let mut hopefuls: Vec<_> = newcomers
            .map(|(index, cell)| (self.margin(&cell, scores[index].fitness), index, cell))
            .filter(|hopeful| hopeful.0 > 0.0)
            .collect();
        hopefuls.sort_by(|a, b| {
            b.0.total_cmp(&a.0).then(scores[b.1].fitness.total_cmp(&scores[a.1].fitness))
        });
        for (_, index, cell) in hopefuls {
            if self.on_trial.len() < self.problem.population / TRIAL_ONE_IN
                && self.on_trial.iter().all(|other| other.cell != cell)
            {
                let descriptors = vec![0.0; cell.len()];
                self.on_trial.push(Entrant {
                    point: self.points[index].clone(),
                    cell,
                    fitness: 0.0,
                    descriptors,
                    scorings: 0,
                });
            }
        }
        self.generation += 1;
        self.plan();
    }

    fn favourite(&self) -> Option<Vec<f64>> {
        self.archive
            .values()
            .max_by(|a, b| a.fitness.total_cmp(&b.fitness))
            .map(|elite| elite.point.clone())
    }

    fn elites(&self) -> Vec<Elite> {
        let elite = |Entrant { point, cell, fitness, descriptors, scorings }| Elite {
            point,
            cell,
            fitness,
            descriptors,
            scorings,
        };
        self.archive.values().cloned().map(elite).collect()
    }
}
