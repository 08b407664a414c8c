//! Matches of an experiment that are to be played, and measuring them once they are.

use super::Experiment;
use crate::Error;
use crate::played::Played;
use dainte_sim::internal::{Options, Simd};
use dainte_sim::{DaintePlayerStats, Match, Scenario};

/// Stats for some teams, by their indices.
pub(crate) type Lineup = Vec<(usize, DaintePlayerStats)>;

/// Some matches with the same stats.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Matchup {
    /// The teams, by index, that play with other stats than the experiment's own.
    pub lineup: Vec<(usize, DaintePlayerStats)>,
    /// One for each match.
    pub seeds: Vec<u64>,
    /// The index among [`Experiment::conditions`] of the one that they are played under, if any.
    /// The indices after those stand for the line-ups that the objective names.
    pub condition: Option<usize>,
}

impl Matchup {
    pub(crate) fn new(lineup: Lineup, seeds: Vec<u64>) -> Self {
        Self { lineup, seeds, condition: None }
    }
}

impl Experiment {
    /// The matches of a matchup at their spawn, ready to be played.
    pub fn start(&self, matchup: &Matchup) -> Result<Vec<Match>, Error> {
        self.start_with(
            &self.fielding_under(matchup.condition, &matchup.lineup),
            &matchup.seeds,
            Simd::Auto,
        )
    }

    pub(crate) fn start_with(
        &self,
        scenario: &Scenario,
        seeds: &[u64],
        simd: Simd,
    ) -> Result<Vec<Match>, Error> {
        let options = Options::default().with_simd(simd).with_behaviour(self.columns.behaviour);
        seeds
            .iter()
            .map(|&seed| Match::try_new(scenario, seed, options).map_err(Error::refused))
            .collect()
    }

    /// What some matches from [`Self::start`] came to. Each must be over.
    pub fn measure(&self, matches: &[Match]) -> Result<Played, Error> {
        let mut played = Played { width: self.columns.width(), ..Played::default() };
        for game in matches {
            let outcome = game.outcome();
            let row = if game.is_over() {
                let scenario = game.world().scenario();
                self.columns.row(&outcome, self.change_in(scenario), self.is_recast(scenario))
            } else {
                Err("there is time left".into())
            };
            let seed = game.world().seed();
            played.values.extend(row.map_err(|cause| {
                Error::Failed(format!("{cause} in the match with seed {seed}"))
            })?);
            played.agent_steps += outcome.agent_steps;
        }
        Ok(played)
    }

    fn is_recast(&self, scenario: &Scenario) -> bool {
        let mut teams = scenario.teams().iter().zip(self.scenario.teams());
        !self.line_ups.is_empty() && teams.any(|(team, own)| team.class() != own.class())
    }

    /// The distance of a scenario's stats from the baseline's, if that is measured.
    fn change_in(&self, scenario: &Scenario) -> f64 {
        if !self.columns.has_change {
            return 0.0;
        }
        let genomes = self.evolve.genomes.iter();
        genomes
            .map(|genome| genome.squared_change(&scenario.teams()[genome.team].stats))
            .sum::<f64>()
            .sqrt()
    }

    /// The scenario with some teams' stats replaced.
    pub(crate) fn fielding(&self, lineup: &Lineup) -> Scenario {
        self.fielding_under(None, lineup)
    }
}
