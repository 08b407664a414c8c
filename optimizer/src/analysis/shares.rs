//! A champion's gain, shared out among its stats, and a network's worth among its senses.

use super::compare::pairs;
use super::shapley::{Changes, Shares};
use crate::Error;
use crate::evaluate::Evaluator;
use crate::experiment::{Experiment, Lineup, Population};
use crate::genome::{Gene, Genome};
use crate::statistics::Estimate;
use crate::store::{Explanation, SenseEffect, StatName};
use dainte_sim::DaintePlayerStats;
use dainte_sim::internal::senses_of;

/// One population's champion, among the `champions` of all.
pub(super) struct Accounting<'a> {
    pub experiment: &'a Experiment,
    pub population: &'a Population,
    pub champions: &'a Lineup,
    pub matches: usize,
}

impl Accounting<'_> {
    fn champion(&self, genome: &Genome) -> &DaintePlayerStats {
        let found = self.champions.iter().find(|(team, _)| *team == genome.team);
        &found.expect("each genome has a champion").1
    }

    fn team_of(&self, genome: &Genome) -> String {
        self.experiment.scenario.teams()[genome.team].name.clone()
    }

    /// The population with other `values` for each genome, against the other champions.
    fn lineup(&self, values: impl Fn(&Genome) -> Vec<f64>) -> Result<Lineup, Error> {
        let mut own = Lineup::new();
        for genome in &self.population.genomes {
            own.push((
                genome.team,
                genome.baseline.with_values(values(genome)).map_err(Error::failed)?,
            ));
        }
        Ok([self.champions.clone(), self.population.sharing(own)].concat())
    }

    /// Gives each of its stats in the `explanation` a share, and notes those that stand in for each other.
    pub fn share_out_gain(
        &self,
        explanation: &mut Explanation,
        evaluator: &mut Evaluator,
    ) -> Result<(), Error> {
        let genomes = self.population.genomes.iter();
        let genes = genomes.flat_map(|genome| genome.genes.iter().map(move |gene| (genome, gene)));
        let has_changed = |(genome, gene): &(&Genome, &Gene)| {
            self.champion(genome).values()[gene.span.clone()]
                != genome.baseline.values()[gene.span.clone()]
        };
        let (changed, unchanged): (Vec<_>, Vec<_>) = genes.partition(has_changed);
        let lineup = |are_made: &[bool]| {
            self.lineup(|genome| {
                let mut values = genome.baseline.values().to_vec();
                for ((owner, gene), &is_made) in changed.iter().zip(are_made) {
                    if is_made && owner.team == genome.team {
                        values[gene.span.clone()]
                            .copy_from_slice(&self.champion(genome).values()[gene.span.clone()]);
                    }
                }
                values
            })
        };
        let changes = Changes {
            count: changed.len(),
            lineup: &lineup,
            objective: &self.population.objective,
        };
        let shares = Shares::measure(&changes, self.matches, self.experiment, evaluator)?;

        let name_of = |(genome, gene): (&Genome, &Gene)| StatName {
            team: self.team_of(genome),
            stat: gene.name.to_owned(),
        };
        let of_changed = changed
            .iter()
            .enumerate()
            .map(|(index, &gene)| (gene, [shares.of_fitness(index), shares.of_metric(index)]));
        let of_unchanged =
            unchanged.into_iter().map(|gene| (gene, [Estimate::around(0.0, Some(0.0)); 2]));
        for (gene, [of_fitness, of_metric]) in of_changed.chain(of_unchanged) {
            let StatName { team, stat } = name_of(gene);
            if let Some(effect) = explanation
                .stats
                .iter_mut()
                .find(|effect| effect.team == team && effect.stat == stat)
            {
                effect.share = Some(of_fitness);
                effect.metric_share = Some(of_metric);
            }
        }
        let stand_ins =
            pairs(changed.len()).filter(|&[first, second]| shares.stand_in(first, second));
        explanation
            .stand_ins
            .extend(stand_ins.map(|pair| pair.map(|index| name_of(changed[index]))));
        explanation.gains.insert(self.population.name.clone(), shares.gain);
        Ok(())
    }

    /// For each of its networks, shares out what that has over the same network with no senses.
    pub fn share_out_senses(
        &self,
        explanation: &mut Explanation,
        evaluator: &mut Evaluator,
    ) -> Result<(), Error> {
        for network in &self.population.genomes {
            let senses = senses_of(self.champion(network));
            if senses.is_empty() {
                continue;
            }
            let lineup = |are_given: &[bool]| {
                self.lineup(|genome| {
                    let mut values = self.champion(genome).values().to_vec();
                    for ((_, weights), &is_given) in senses.iter().zip(are_given) {
                        if !is_given && genome.team == network.team {
                            weights.iter().for_each(|&weight| values[weight] = 0.0);
                        }
                    }
                    values
                })
            };
            let changes = Changes {
                count: senses.len(),
                lineup: &lineup,
                objective: &self.population.objective,
            };
            let shares = Shares::measure(&changes, self.matches, self.experiment, evaluator)?;
            explanation.senses.extend(senses.iter().enumerate().map(|(index, (sense, _))| {
                SenseEffect {
                    team: self.team_of(network),
                    sense: sense.clone(),
                    share: shares.of_fitness(index),
                    metric_share: shares.of_metric(index),
                }
            }));
        }
        explanation.senses.sort_by(|a, b| b.share.mean.total_cmp(&a.share.mean));
        Ok(())
    }
}
