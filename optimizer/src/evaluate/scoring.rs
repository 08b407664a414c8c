//! An experiment as a function from genes to fitness, for a search that keeps its own loop.

use super::{Evaluator, Under};
use crate::experiment::{Experiment, Population};
use crate::played::Played;
use crate::target::MOST_MATCHES;
use crate::{Error, seeds};
use dainte_sim::DaintePlayerStats;
use dainte_sim::internal::Place;

/// What an experiment evolves, as points in the unit cube. The budget and the nesting of ranges are applied to each.
pub struct Scoring {
    experiment: Experiment,
    population: Population,
}

impl Scoring {
    /// For an experiment with one population.
    pub fn new(experiment: &Experiment) -> Result<Self, Error> {
        let Ok([population]) = <[_; 1]>::try_from(experiment.populations()?) else {
            let cause = "rivals have no fitness by themselves; set evolve.teams to one team";
            return Err(Place::new(experiment.name()).error(cause).into());
        };
        Ok(Self { experiment: experiment.clone(), population })
    }

    /// The experiment.
    pub fn experiment(&self) -> &Experiment {
        &self.experiment
    }

    /// A name for each gene: `TEAM.STAT`, and for an array `TEAM.STAT_0` and so on.
    pub fn names(&self) -> Vec<String> {
        let mut names = Vec::new();
        for genome in &self.population.genomes {
            let team = &self.experiment.scenario.teams()[genome.team].name;
            for gene in &genome.genes {
                match gene.span.len() {
                    1 => names.push(format!("{team}.{}", gene.name)),
                    count => names
                        .extend((0..count).map(|index| format!("{team}.{}_{index}", gene.name))),
                }
            }
        }
        names
    }

    /// The genes of the baseline, or of `start_from`.
    pub fn start(&self) -> &[f64] {
        self.population.problem.start.as_deref().unwrap_or_default()
    }

    /// The stats that some genes give each evolving team, by its index.
    pub fn stats(&self, genes: &[f64]) -> Result<Vec<(usize, DaintePlayerStats)>, Error> {
        self.population.check_points(&[genes.to_vec()])?;
        Ok(self.population.lineup(genes))
    }

    /// The fitness of each genome. All play the seeds that `dainte play --seed` would.
    pub fn score(
        &self,
        genomes: &[Vec<f64>],
        matches: usize,
        seed: u64,
        evaluator: &mut Evaluator,
    ) -> Result<Vec<f64>, Error> {
        let (_, played) = self.play(genomes, matches, seed, evaluator)?;
        Ok(played.iter().map(|played| self.population.objective.score(played).fitness).collect())
    }

    /// The seeds, and each genome's matches. With conditions, each seed has a match under each, in the order of their names.
    pub fn play(
        &self,
        genomes: &[Vec<f64>],
        matches: usize,
        seed: u64,
        evaluator: &mut Evaluator,
    ) -> Result<(Vec<u64>, Vec<Played>), Error> {
        self.population.check_points(genomes)?;
        let each = matches.saturating_mul(self.experiment.matches_per_seed());
        if matches == 0 || each.saturating_mul(genomes.len().max(1)) > MOST_MATCHES {
            let cause =
                format!("each genome needs at least 1, and all together at most {MOST_MATCHES}");
            return Err(Place::new("matches").error(cause).into());
        }
        let seed = seeds::checked(seed)?;
        let seeds: Vec<_> = (0..matches as u64).map(|index| seeds::play(seed, index)).collect();
        let lineups = genomes.iter().map(|genes| self.population.lineup(genes));
        let table = evaluator.table(&self.experiment, lineups, &seeds, Under::Training)?;
        Ok((seeds, table.into_iter().map(|row| row.training).collect()))
    }

    /// The names of the conditions that each seed is played under.
    pub fn conditions(&self) -> Vec<String> {
        self.experiment
            .training_conditions()
            .iter()
            .map(|condition| condition.name.clone())
            .collect()
    }
}
