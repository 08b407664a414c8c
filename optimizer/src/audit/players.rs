//! The tactics that the questions are asked with: as written, and after the sides have adapted to each other.

use super::Auditor;
use super::setup::Setup;
use crate::Error;
use crate::evolution::{Brief, Response};
use crate::experiment::{Experiment, all_stats};
use dainte_sim::random::Key;
use std::rc::Rc;

/// Each side responds this many times. Of two that are alike, one responds to its own last tactics once more than that.
const PASSES: usize = 2;

/// The numbers of every team's stats, as written and after each response.
pub(crate) type Snapshots = Vec<Vec<Vec<f64>>>;

pub(super) struct Players {
    pub written: Setup,
    /// As written, and then after each response. Sides that are alike have the same tactics in each.
    steps: Vec<Setup>,
    /// The sides that adapt, in the order in which they respond.
    pub adapting: Vec<usize>,
    /// If two sides are alike, each team with its counterpart.
    twins: Vec<(usize, usize)>,
}

impl Players {
    pub fn as_written(experiment: &Rc<Experiment>) -> Self {
        let scenario = &experiment.scenario;
        let sides = super::contenders(experiment);
        let twin = |team: usize| {
            let other = sides.iter().find(|&&side| side != scenario.teams()[team].side)?;
            Some((team, scenario.counterpart(team, *other)?))
        };
        let twins: Option<Vec<_>> = (0..scenario.teams().len()).map(twin).collect();
        let twins = twins.filter(|_twins| sides.len() == 2).unwrap_or_default();
        let named = &experiment.evolve.adapting;
        let adapts = |side: &usize| {
            (named.is_empty() || named.contains(side) || !twins.is_empty())
                && !experiment.tactics_of_side(scenario, *side).is_empty()
        };
        let written = Setup::as_written(experiment);
        let mut players = Self {
            steps: Vec::new(),
            adapting: sides.iter().copied().filter(adapts).collect(),
            written,
            twins,
        };
        players.steps.push(players.mirrored(&players.written, sides[0]));
        players
    }

    pub fn are_alike(&self) -> bool {
        !self.twins.is_empty()
    }

    pub fn twin_of(&self, team: usize) -> usize {
        self.twins.get(team).map_or(team, |&(_, twin)| twin)
    }

    /// Where the sides are alike, both with the tactics of one.
    pub fn mirrored(&self, setup: &Setup, side: usize) -> Setup {
        let scenario = &setup.fielded;
        let models = self.twins.iter().filter(|&&(team, _)| scenario.teams()[team].side == side);
        let tactics = models.flat_map(|&(model, twin)| {
            setup
                .experiment
                .tactics_of(scenario, model)
                .into_iter()
                .map(move |name| (twin, model, name))
        });
        setup.with_tactics_of(scenario, tactics)
    }

    /// Before anyone has adapted.
    pub fn first(&self) -> &Setup {
        &self.steps[0]
    }

    pub fn adapted(&self) -> &Setup {
        &self.steps[self.steps.len() - 1]
    }

    /// The latest step in which all the others have responded to a side's tactics.
    pub fn answering(&self, side: usize) -> &Setup {
        match self.adapting.iter().position(|&other| other == side) {
            Some(place @ 1..) if !self.are_alike() => {
                &self.steps[self.steps.len() - 1 - (self.adapting.len() - place)]
            }
            _ => self.adapted(),
        }
    }

    /// The adapted tactics, and then those as written if they differ, each with how it is told.
    pub fn both(&self) -> Vec<(Setup, &'static str)> {
        if all_stats(&self.adapted().fielded) == all_stats(&self.first().fielded) {
            return vec![(self.first().clone(), "with the tactics as written")];
        }
        vec![
            (self.adapted().clone(), "once tactics adapt"),
            (self.first().clone(), "with the tactics as written"),
        ]
    }
}

impl Auditor<'_> {
    /// A side's best response to a setup, with all its tactics but those `held`. Each `purpose` has its own seeds.
    pub(super) fn respond(
        &mut self,
        setup: &Setup,
        side: usize,
        held: &[&str],
        matches: u64,
        purpose: &str,
    ) -> Result<Setup, Error> {
        let experiment = &setup.experiment;
        let mut tactics = self.experiment.tactics_of_side(&setup.fielded, side);
        tactics.retain(|(_, name)| !held.contains(name));
        if tactics.is_empty() || !self.players.adapting.contains(&side) {
            return Ok(setup.clone());
        }
        let seed = Key::new(self.experiment.seed).purpose(purpose).bits() >> 1;
        let brief = Brief {
            fielded: setup.fielded.clone(),
            variant: None,
            tactics: &tactics,
            matches,
            seed,
        };
        let found = Response::new(experiment, brief)?.find(experiment, self.evaluator)?;
        Ok(setup.with(all_stats(&found)))
    }

    /// The names of the sides that adapt.
    pub fn adapting_sides(&self) -> Vec<String> {
        self.players.adapting.iter().map(|&side| self.side_name(side)).collect()
    }

    /// Has the sides respond to each other, unless it is given what they came to `earlier`.
    pub fn adapt(&mut self, earlier: &Snapshots) -> Result<Snapshots, Error> {
        let adapting = &self.players.adapting;
        let turns: Vec<_> = match adapting.first() {
            Some(&first) if self.players.are_alike() => vec![first; PASSES + 1],
            _ => adapting.repeat(PASSES),
        };
        for (turn, side) in turns.into_iter().enumerate() {
            let last = self.players.adapted().clone();
            let next = match earlier.get(turn + 1) {
                Some(values) => {
                    let teams = last.fielded.teams().iter().zip(values);
                    let stats = teams.map(|(team, values)| match team.stats.values() == values {
                        true => Ok(team.stats.clone()),
                        false => team.stats.with_values(values.clone()),
                    });
                    last.with(
                        stats
                            .collect::<Result<Vec<_>, _>>()
                            .map_err(Error::failed)?
                            .into_iter()
                            .enumerate()
                            .collect(),
                    )
                }
                None => {
                    let response = self.respond(
                        &last,
                        side,
                        &[],
                        self.experiment.response_matches(),
                        &format!("turn {turn}"),
                    )?;
                    self.players.mirrored(&response, side)
                }
            };
            self.players.steps.push(next);
        }
        let numbers = |step: &Setup| {
            step.fielded.teams().iter().map(|team| team.stats.values().to_vec()).collect()
        };
        Ok(self.players.steps.iter().map(numbers).collect())
    }
}
