//! A best response: a short search for one side's tactics, while all else stays as it is.

use super::Evolution;
use crate::evaluate::Evaluator;
use crate::experiment::{Experiment, Lineup, Matchup, all_stats};
use crate::played::Played;
use crate::statistics::Tally;
use crate::{Error, seeds};
use dainte_sim::Scenario;

/// One in this many of the matches go to what the search found, and as many to what it began with.
const TRIAL_ONE_IN: u64 = 10;
/// Tactics are given up only for some that lead by this many standard errors, so that they do not drift by luck.
const MARGIN: f64 = 1.0;

/// What a response is asked to do.
pub(crate) struct Brief<'a> {
    /// Every team's stats before it.
    pub fielded: Scenario,
    /// The line-up that is fielded, as a matchup's `condition`.
    pub variant: Option<usize>,
    /// What may change, by team and name. There is at least one.
    pub tactics: &'a [(usize, &'static str)],
    /// It plays no more than these.
    pub matches: u64,
    pub seed: u64,
}

/// It asks for matches of the experiment that it was made for.
pub(crate) struct Response {
    search: Evolution,
    variant: Option<usize>,
    trial_seeds: Vec<u64>,
}

impl Response {
    pub fn new(experiment: &Experiment, brief: Brief<'_>) -> Result<Self, Error> {
        let Brief { fielded, variant, tactics, matches, seed } = brief;
        let of_trial = matches / TRIAL_ONE_IN;
        let own = experiment.responding(
            fielded,
            tactics,
            variant.is_none(),
            matches - 2 * of_trial,
            seed,
        )?;
        let trial_seeds = (0..(of_trial as usize / own.matches_per_seed()).max(1))
            .map(|index| seeds::validation(seed, 0, index))
            .collect();
        Ok(Self { search: Evolution::unchecked(own)?, variant, trial_seeds })
    }

    fn champion(&self) -> Lineup {
        self.search.champions(self.search.generations())
    }

    pub fn ask(&mut self) -> Result<Vec<Matchup>, Error> {
        let mut matchups = if self.search.ending().is_none() {
            self.search.ask()?
        } else {
            let trial = [self.champion(), Lineup::new()]
                .map(|lineup| Matchup::new(lineup, self.trial_seeds.clone()));
            self.search.experiment.under_each_condition(trial.into())
        };
        let fielded = all_stats(&self.search.experiment.scenario);
        for matchup in &mut matchups {
            let mut all = fielded.clone();
            for (team, stats) in matchup.lineup.drain(..) {
                all[team].1 = stats;
            }
            matchup.lineup = all;
            matchup.condition = self.variant.or(matchup.condition);
        }
        Ok(matchups)
    }

    /// Once it is over, it gives what is fielded from now on.
    pub fn tell(&mut self, results: Vec<Played>) -> Result<Option<Scenario>, Error> {
        if self.search.ending().is_none() {
            return self.search.tell(results).map(|_| None);
        }
        let own = &self.search.experiment;
        let objective = &self.search.populations[0].objective;
        let samples: Vec<_> =
            own.joined(results).iter().map(|played| objective.samples(played)).collect();
        let lead: Tally = samples[0].iter().zip(&samples[1]).map(|(new, old)| new - old).collect();
        let is_better = lead.mean() > MARGIN * lead.standard_error();
        Ok(Some(if is_better { own.fielding(&self.champion()) } else { own.scenario.clone() }))
    }

    /// Plays it to its end.
    pub fn find(
        mut self,
        experiment: &Experiment,
        evaluator: &mut Evaluator,
    ) -> Result<Scenario, Error> {
        loop {
            let results = evaluator.play_all(experiment, &self.ask()?)?;
            if let Some(fielded) = self.tell(results)? {
                return Ok(fielded);
            }
        }
    }
}
