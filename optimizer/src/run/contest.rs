//! Whom a population's genomes play against in one generation.

use super::Run;
use crate::Error;
use crate::evaluate::{Evaluator, Job};
use crate::experiment::{Experiment, Lineup, Population};
use crate::played::Played;
use std::ops::Range;

pub(super) struct Contest<'a> {
    experiment: &'a Experiment,
    pub population: &'a Population,
    /// The other populations' stats, from the hall of fame. Match `i` is against entry `i` modulo
    /// their number. With no other population there is one entry, which is empty.
    rivals: Vec<Lineup>,
    /// Matches played so far.
    pub spent: u64,
}

impl Run {
    /// A population's champion after a generation, where 0 is its baseline.
    pub(super) fn champion(&self, population: usize, generation: u32) -> Lineup {
        let (lineage, population) =
            (&self.state.lineages[population], &self.populations[population]);
        lineage.reigning(generation).map_or_else(
            || population.baseline(),
            |index| population.lineup(&lineage.champions[index].1),
        )
    }

    /// The champions after a generation of every population that is not `except`.
    pub(super) fn champions(&self, generation: u32, except: &[usize]) -> Lineup {
        (0..self.populations.len())
            .filter(|index| !except.contains(index))
            .flat_map(|index| self.champion(index, generation))
            .collect()
    }

    /// The rivals are the newest champions and others spread evenly back through the run, so that
    /// a population cannot get on by forgetting how to beat old ones.
    pub(super) fn contest(&self, population: usize) -> Contest<'_> {
        let count =
            if self.populations.len() > 1 { self.experiment.evolve.rivals as u64 } else { 1 };
        let generation =
            |back: u64| (u64::from(self.state.generation) * (count - back)).div_ceil(count) as u32;
        let rivals =
            (0..count).map(|back| self.champions(generation(back), &[population])).collect();
        Contest {
            experiment: &self.experiment,
            population: &self.populations[population],
            rivals,
            spent: 0,
        }
    }
}

impl Contest<'_> {
    /// Plays each point in the matches with these numbers. Every point's rows are in the same order.
    pub fn play(
        &mut self,
        evaluator: &mut Evaluator,
        points: &[&[f64]],
        matches: Range<usize>,
        seed: impl Fn(usize) -> u64,
    ) -> Result<Vec<Played>, Error> {
        let seeds_against = |rival: usize| {
            matches.clone().filter(|index| index % self.rivals.len() == rival).map(&seed).collect()
        };
        let fixtures: Vec<(&Lineup, Vec<u64>)> = self
            .rivals
            .iter()
            .zip((0..).map(seeds_against))
            .filter(|fixture: &(_, Vec<_>)| !fixture.1.is_empty())
            .collect();
        let mut jobs = Vec::new();
        for own in points.iter().map(|point| self.population.lineup(point)) {
            jobs.extend(fixtures.iter().map(|(rival, seeds)| Job {
                lineup: [&own[..], rival].concat(),
                seeds: seeds.clone(),
            }));
        }
        let mut results = vec![Played::default(); points.len()];
        for (index, played) in evaluator.run(self.experiment, &jobs)?.into_iter().enumerate() {
            results[index / fixtures.len()].append(played);
        }
        self.spent += (points.len() * matches.len()) as u64;
        Ok(results)
    }
}
