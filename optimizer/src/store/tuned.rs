//! The numbers that a run has tuned, by their places in an experiment file.

use super::RunData;
use crate::experiment::{Experiment, Lineup};
use crate::{Error, layout};
use dainte_sim::Scenario;
use dainte_sim::internal::StatKind;

/// One number that evolved.
#[derive(Clone)]
pub(crate) struct Tuned {
    /// As `evolve.stats` names it.
    pub name: String,
    /// The keys that lead to it.
    pub path: Vec<String>,
    /// The index of a team that has it.
    pub team: usize,
    pub stat: &'static str,
    pub baseline: f64,
    pub value: f64,
    pub min: f64,
    pub max: f64,
}

/// The name of a team's stat, and the keys that lead to it.
pub(crate) fn place_of(scenario: &Scenario, team: usize, stat: &str) -> (String, Vec<String>) {
    let own = &scenario.teams()[team];
    let (table, owner) = match own.class() {
        _ if own.stats.find(stat).is_ok_and(|(stat, _)| stat.kind == StatKind::Number) => {
            return (stat.to_owned(), vec!["numbers".to_owned(), stat.to_owned()]);
        }
        Some(class) if scenario.share_stat(stat, team, team) => ("classes", class),
        _ => ("teams", own.name.as_str()),
    };
    (format!("{owner}.{stat}"), [table, owner, "stats", stat].map(str::to_owned).into())
}

impl Experiment {
    /// Each gene that is one number, with its value among some champions.
    pub(crate) fn tuned(&self, champions: &Lineup) -> Vec<Tuned> {
        let fielded = self.fielding(champions);
        let mut numbers = Vec::new();
        for genome in &self.evolve.genomes {
            let team = genome.team;
            for gene in &genome.genes {
                if let Some((baseline, value)) = genome.baseline.get(gene.name).zip(fielded.teams()[team].stats.get(gene.name)) {
                    let (name, path) = place_of(&self.scenario, team, gene.name);
                    numbers.push(Tuned { name, path, team, stat: gene.name, baseline, value, min: gene.min, max: gene.max });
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
            return Err(Error::input(&self.path, "the run has not finished; go on with `dainte resume`"));
        } else if genes.any(|gene| gene.span.len() > 1) {
            "a network"
        } else if experiment.evolve.round.is_some() {
            "a mixture"
        } else {
            return Ok(experiment.tuned(&self.last_champions(experiment)?));
        };
        let best = self.path.join(layout::BEST);
        Err(Error::input(&self.path, format!("its champion is {what}, and not a few numbers; lay it over your file with --stats {}", best.display())))
    }
}
