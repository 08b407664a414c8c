//! What an evolution does differently in a league.

use super::league::{League, Member, Mixture, Precision, ends_round};
use super::rivals::Rivals;
use super::{Evolution, Stage};
use crate::experiment::{Lineup, Matchup};
use crate::played::Played;
use crate::results::LeagueMember;
use crate::search::Problem;
use crate::{Error, seeds};
use dainte_sim::random::Key;

/// The seeds of a pairing that decides the mixtures, unless the run has few to spend.
const FULL_PAIRING: u64 = 512;
/// It then gets one in this many of all that the run may play.
const PAIRING_ONE_IN: u64 = 200;

impl Evolution {
    /// Whether the generation that is under way is the last of a league's round.
    pub(super) fn ends_round(&self) -> bool {
        self.experiment
            .evolve
            .round
            .is_some_and(|round| ends_round(self.state.generation + 1, round))
    }

    fn precision(&self) -> Precision {
        let evolve = &self.experiment.evolve;
        if let Some(given) = evolve.validation {
            return Precision { first: given, trial: given, full: given };
        }
        let planned = evolve.planned() / self.experiment.matches_per_seed() as u64;
        let full = (planned / PAIRING_ONE_IN).clamp(1, FULL_PAIRING) as usize;
        Precision { first: full.div_ceil(16), trial: full.div_ceil(4), full }
    }

    /// Whether an earlier engine has played the table, so that all its members must meet again.
    fn is_table_stale(&self) -> bool {
        self.state.league.as_ref().is_some_and(|league| {
            league.mixtures.last().is_none_or(|last| !self.state.is_of_this_engine(last.since))
        })
    }

    /// What the next generation takes for every pair of members to have met, if it ends a round.
    pub(super) fn seeds_of_first_pairings(&self) -> u64 {
        if !self.ends_round() {
            return 0;
        }
        let members =
            self.state.league.as_ref().map(|league| league.members.each_ref().map(Vec::len));
        let [rows, columns] = members.unwrap_or_default();
        let met = if self.is_table_stale() { 0 } else { rows * columns };
        (((rows + 1) * (columns + 1) - met) * self.precision().first) as u64
    }

    /// A side's champion as the mixture of its members, if it has any. It keeps the stats of `safest` as its own.
    pub(super) fn mixed(&self, side: usize, mut safest: Lineup) -> Lineup {
        let members = self.league_members(side);
        for (place, (_, stats)) in safest.iter_mut().enumerate() {
            let weighed = members.iter().filter(|(member, _)| member.weight > 0.0);
            *stats = stats.mixing(
                weighed.map(|(member, lineup)| (member.weight, lineup[place].1.clone())).collect(),
            );
        }
        safest
    }

    /// The other side's members by their weights, once there are any.
    pub(super) fn league_rivals(&self, side: usize) -> Option<Rivals> {
        let league = self.state.league.as_ref()?;
        let other = 1 - side;
        let weights =
            league.mixtures.last().map_or_else(|| league.weights(), |last| last.weights.clone())
                [other]
                .clone();
        let lineups = league.members[other]
            .iter()
            .map(|member| self.populations[other].lineup(&member.point));
        Some(Rivals::weighted(lineups.zip(weights), self.state.generation))
    }

    /// The league with the winners of this round in it, who have yet to meet anybody.
    pub(super) fn with_newcomers(&self) -> League {
        let mut league = self.state.league.clone().unwrap_or_default();
        if self.is_table_stale() {
            league.payoffs.clear();
            league.seeds.clear();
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

    /// The pairings that are to be played next, unless they would take the run past its limit.
    fn open_pairings(&self, league: &League, spent: u64) -> Vec<([usize; 2], usize)> {
        let open = league.open_pairings(self.precision(), self.state.generation + 1);
        let seeds: usize = open.iter().map(|(_, seeds)| seeds).sum();
        let have_all_met = league.seeds.iter().flatten().all(|&seeds| seeds > 0);
        if have_all_met && seeds as u64 > self.seeds_left(spent) { Vec::new() } else { open }
    }

    pub(super) fn pairings(&self, league: &League) -> Vec<Matchup> {
        let matchup = |(pair, more): ([usize; 2], usize)| {
            let lineups = [0, 1]
                .map(|side| self.populations[side].lineup(&league.members[side][pair[side]].point));
            let played = league.seeds[pair[0]][pair[1]];
            let seeds =
                (played..played + more).map(|at| seeds::validation(self.experiment.seed, 0, at));
            Matchup::new(lineups.concat(), seeds.collect())
        };
        self.open_pairings(league, self.state.matches + self.underway.matches)
            .into_iter()
            .map(matchup)
            .collect()
    }

    /// Takes what the pairings came to that were asked for after `spent` matches.
    pub(super) fn enter_pairings(&self, league: &mut League, results: &[Played], spent: u64) {
        for ((pair, seeds), played) in self.open_pairings(league, spent).into_iter().zip(results) {
            league.enter(
                pair,
                [0, 1].map(|side| self.populations[side].objective.score(played).fitness),
                seeds,
            );
        }
    }

    /// Ends a meeting that has no pairing left, with a new mixture. Each side's safest member
    /// stands for that wherever one set of stats is shown.
    pub(super) fn settle_table(&mut self) {
        let spent = self.state.matches + self.underway.matches;
        let is_over = matches!(&self.underway.stage, Some(Stage::Meet(league)) if self.open_pairings(league, spent).is_empty());
        let Some(Stage::Meet(mut league)) = self.underway.stage.take_if(|_| is_over) else {
            return;
        };
        league
            .mixtures
            .push(Mixture { since: self.state.generation + 1, weights: league.weights() });
        for (side, (trial, lineage)) in
            self.underway.trials.iter_mut().zip(&self.state.lineages).enumerate()
        {
            let safest = &league.members[side][league.safest(side)].point;
            let reigns = lineage.champions.last().is_some_and(|champion| champion.point == *safest);
            trial.new_champion = (!reigns).then(|| safest.clone());
        }
        self.state.league = Some(league);
    }

    /// Gives every generation so far its mixture's worst fitness against the league as it is now.
    /// All are then measured by one yardstick, so that the curve shows progress.
    pub(super) fn reassess_history(&mut self) {
        let Some(league) = &self.state.league else { return };
        // What an earlier engine measured stays as it was.
        let first = self.state.engines.last().map_or(1, |change| change.since);
        let mixtures = league.mixtures.iter().filter(|mixture| mixture.since >= first);
        for (side, lineage) in self.state.lineages.iter_mut().enumerate() {
            let mut records = &mut lineage.records[..];
            for mixture in mixtures.clone().rev() {
                let (earlier, own) = records.split_at_mut(mixture.since as usize - 1);
                let worst = league.worst_of_mixture(side, mixture);
                own.iter_mut().for_each(|record| record.validated = worst);
                records = earlier;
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
            // Rounds take turns to look for a new kind of answer, and to improve on those that are known.
            if let Some(league) = &self.state.league
                && league.mixtures.len().is_multiple_of(2)
            {
                let members = league.members[side].iter().rev().take(problem.population / 2);
                problem.known = members.map(|member| member.point.clone()).collect();
            }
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
