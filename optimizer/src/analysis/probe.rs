//! Variants of a champion on the test seeds, which can be given more of those while a figure is unclear.

use crate::evaluate::Evaluator;
use crate::experiment::{Experiment, Lineup, Matchup};
use crate::played::Played;
use crate::{Error, seeds};

/// Some stats, and what they have come to so far.
pub(super) struct Probe {
    pub lineup: Lineup,
    /// How many test seeds it has played.
    pub seeds: usize,
    /// Under every condition of training.
    pub played: Played,
    /// Under each condition by itself, the unseen too. It is empty unless that was asked for.
    pub by_condition: Vec<Played>,
}

impl Probe {
    pub fn new(lineup: Lineup) -> Self {
        Self { lineup, seeds: 0, played: Played::default(), by_condition: Vec::new() }
    }

    pub fn under_each_condition(self, experiment: &Experiment) -> Self {
        Self { by_condition: vec![Played::default(); experiment.conditions().len()], ..self }
    }

    /// Brings each of some probes up to this many seeds.
    pub fn extend(
        probes: &mut [Self],
        total: usize,
        experiment: &Experiment,
        evaluator: &mut Evaluator,
    ) -> Result<(), Error> {
        let mut behind: Vec<_> = probes.iter_mut().filter(|probe| probe.seeds < total).collect();
        let rest = |probe: &Self| {
            Matchup::new(probe.lineup.clone(), (probe.seeds..total).map(seeds::test).collect())
        };
        let played = evaluator
            .play_under_each(experiment, behind.iter().map(|probe| rest(probe)).collect())?;
        for (probe, more) in behind.iter_mut().zip(played) {
            let under = |index| Matchup { condition: Some(index), ..rest(probe) };
            let parts = evaluator.play_all(
                experiment,
                &(0..probe.by_condition.len()).map(under).collect::<Vec<_>>(),
            )?;
            probe.by_condition.iter_mut().zip(parts).for_each(|(played, more)| played.append(more));
            probe.played.append(more);
            probe.seeds = total;
        }
        Ok(())
    }
}
