//! What an evolution does differently in a league.

use super::league::{League, Member, ends_round};
use super::rivals::Rivals;
use super::{Champion, Evolution, Generation, Stage};
use crate::experiment::{Lineup, Matchup};
use crate::played::Played;
use crate::results::LeagueMember;
use crate::search::Problem;
use crate::{Error, seeds};
use dainte_sim::random::Key;

impl Evolution {
    /// Whether the generation that is under way chooses anybody. In a league only the last of a round does.
    pub(super) fn is_choosing(&self) -> bool {
        self.experiment
            .evolve
            .round
            .is_none_or(|round| ends_round(self.state.generation + 1, round))
    }

    /// The other side's members by their weights, once there are any.
    pub(super) fn league_rivals(&self, side: usize) -> Option<Rivals> {
        let league = self.state.league.as_ref()?;
        let other = 1 - side;
        let weights = league.weights()[other].clone();
        let lineups = league.members[other]
            .iter()
            .map(|member| self.populations[other].lineup(&member.point));
        Some(Rivals::weighted(lineups.zip(weights), self.state.generation))
    }

    /// The league with the winners of this round in it, who have yet to meet anybody.
    pub(super) fn with_newcomers(&self) -> League {
        let mut league = self.state.league.clone().unwrap_or_default();
        let round = self.experiment.evolve.round.unwrap_or(1);
        let last_meeting =
            (1..=self.state.generation).rfind(|&generation| ends_round(generation, round));
        if last_meeting.is_some_and(|generation| !self.state.is_of_this_engine(generation)) {
            // All the members meet again, so that one engine has played the whole table.
            league.payoffs.clear();
        }
        for (side, trial) in self.underway.trials.iter().enumerate() {
            let since = self.state.generation + 1;
            trial
                .new_champion
                .iter()
                .for_each(|point| league.admit(side, Member { since, point: point.clone() }));
        }
        league
    }

    pub(super) fn pairings(&self, league: &League) -> Vec<Matchup> {
        let seeds: Vec<_> = (0..self.experiment.evolve.validation)
            .map(|at| seeds::validation(self.experiment.seed, at))
            .collect();
        let lineup = |pair: [usize; 2]| {
            [0, 1]
                .map(|side| self.populations[side].lineup(&league.members[side][pair[side]].point))
                .concat()
        };
        league
            .open_pairings()
            .into_iter()
            .map(|pair| Matchup::new(lineup(pair), seeds.clone()))
            .collect()
    }

    /// Takes what the newcomers' pairings came to, and has each side's safest member crowned.
    pub(super) fn settle_table(&mut self, results: &[Played]) {
        let Generation { stage: Stage::Meet(league), trials, .. } = &mut self.underway else {
            return;
        };
        league.enter(results.iter().map(|played| {
            [0, 1].map(|side| self.populations[side].objective.score(played).fitness)
        }));
        for (side, (trial, lineage)) in trials.iter_mut().zip(&self.state.lineages).enumerate() {
            let safest = &league.members[side][league.safest(side)].point;
            let reigns = lineage.champions.last().is_some_and(|champion| champion.point == *safest);
            trial.new_champion = (!reigns).then(|| safest.clone());
        }
        self.state.league = Some(std::mem::take(league));
    }

    /// Gives every generation so far its champion's worst fitness against the league as it is now.
    /// All are then measured by one yardstick, so that the curve shows progress.
    pub(super) fn reassess_history(&mut self) {
        let Some(league) = &self.state.league else { return };
        // What an earlier engine measured stays as it was.
        let first = self.state.engines.last().map_or(1, |change| change.since);
        for (side, lineage) in self.state.lineages.iter_mut().enumerate() {
            let worst = |Champion { point, .. }: &Champion| {
                let member = league.members[side].iter().position(|member| member.point == *point);
                member.map_or(f64::NAN, |member| league.worst(side, member))
            };
            let worsts: Vec<_> = lineage.champions.iter().map(worst).collect();
            for generation in first..=self.state.generation {
                let reign = lineage.reigning(generation).unwrap_or(0);
                lineage.records[generation as usize - 1].validated = worsts[reign];
            }
        }
    }

    /// A search that has settled on one answer would not find a different one, so each round has a new search.
    pub(super) fn restart_searches(&mut self) -> Result<(), Error> {
        for (side, population) in self.populations.iter().enumerate() {
            let mut problem: Problem = population.problem.clone();
            problem.seed =
                Key::new(problem.seed).purpose("round").with(self.state.generation.into()).bits();
            problem.start =
                self.state.lineages[side].champions.last().map(|champion| champion.point.clone());
            self.searches[side] = (self.experiment.evolve.search.start)(&problem)
                .map_err(|cause| self.experiment.search_error(&cause))?;
        }
        Ok(())
    }

    /// Each member of one side with its stats. There are none unless it is a league.
    pub(crate) fn league_members(&self, side: usize) -> Vec<(LeagueMember, Lineup)> {
        let Some(league) = &self.state.league else { return Vec::new() };
        let weights = &league.weights()[side];
        let describe = |(index, member): (usize, &Member)| {
            let described = LeagueMember {
                generation: member.since,
                weight: weights[index],
                worst: league.worst(side, index),
            };
            (described, self.populations[side].lineup(&member.point))
        };
        league.members[side].iter().enumerate().map(describe).collect()
    }
}
