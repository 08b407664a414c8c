//! The numbers that a run has tuned, by their places in an experiment file.

use super::RunData;
use crate::experiment::{Experiment, Lineup, StatPlace};
use crate::{Error, layout};

/// One number that evolved.
#[derive(Clone)]
pub(crate) struct Tuned {
    pub place: StatPlace,
    pub baseline: f64,
    pub value: f64,
    pub min: f64,
    pub max: f64,
}

impl Experiment {
    /// Each gene that is one number, with its value among some champions.
    pub(crate) fn tuned(&self, champions: &Lineup) -> Vec<Tuned> {
        let fielded = self.fielding(champions);
        let mut numbers = Vec::new();
        for genome in &self.evolve.genomes {
            let team = genome.team;
            for gene in &genome.genes {
                if let Some((baseline, value)) =
                    genome.baseline.get(gene.name).zip(fielded.teams()[team].stats.get(gene.name))
                {
                    let place = StatPlace::of(&self.scenario, team, gene.name);
                    numbers.push(Tuned { place, baseline, value, min: gene.min, max: gene.max });
                }
            }
        }
        numbers
    }
}

impl RunData {
    /// All that it has evolved, if that can be written into a file as plain numbers.
    pub(crate) fn tuned(&self, experiment: &Experiment) -> Result<Vec<Tuned>, Error> {
        let mut genes = experiment.evolve.genomes.iter().flat_map(|genome| &genome.genes);
        let what = if self.summary.is_none() {
            return Err(Error::input(
                &self.path,
                "the run has not finished; go on with `dainte resume`",
            ));
        } else if genes.any(|gene| gene.span.len() > 1) {
            "a network"
        } else if experiment.evolve.round.is_some() {
            "a mixture"
        } else {
            return Ok(experiment.tuned(&self.last_champions(experiment)?));
        };
        let best = self.path.join(layout::BEST);
        Err(Error::input(
            &self.path,
            format!(
                "its champion is {what}, and not a few numbers; lay it over your file with --stats {}",
                best.display()
            ),
        ))
    }
}
