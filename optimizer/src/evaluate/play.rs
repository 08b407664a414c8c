//! Playing an experiment as it stands, without evolving it.

use super::Evaluator;
use crate::experiment::{Experiment, Judged, Matchup};
use crate::statistics::{Estimate, Tally};
use crate::target::{TargetResult, looks};
use crate::{Error, seeds};
use indexmap::IndexMap;
use serde::Serialize;
use std::time::Instant;

/// Matches are played in batches of about this many agent-steps for each thread.
const BATCH_WORK: f64 = 1e8;
const BATCH_MATCHES: f64 = 100_000.0;
/// Even of the quickest game, more would take days.
const MOST_PLAYED: u64 = 1_000_000_000;

/// How many matches to play. A number stands for exactly so many.
#[derive(Clone, Copy, Debug)]
pub struct PlayLength {
    /// The most.
    pub matches: u64,
    /// Whether to stop as soon as every target is decided.
    pub until_decided: bool,
}

impl From<u64> for PlayLength {
    fn from(matches: u64) -> Self {
        Self { matches, until_decided: false }
    }
}

/// What some matches of an experiment came to. `dainte play --json` prints it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PlayReport {
    /// The version of the engine that played them.
    pub engine: u32,
    /// How many were played.
    pub matches: u64,
    /// Players times the ticks that were really simulated.
    pub agent_steps: u64,
    /// The wall time that they took, spawning included.
    pub seconds: f64,
    /// Each metric's mean.
    pub metrics: IndexMap<String, Estimate>,
    /// The metrics for which the objective has a target.
    pub targets: IndexMap<String, TargetResult>,
    /// What each team's stats would cost it in evolution.
    pub teams: IndexMap<String, Spending>,
}

/// What a team's stats would cost it in evolution.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Spending {
    /// The points that they come to. A stat above its upper bound costs more than at it.
    pub spent: f64,
    /// The points that the team would have.
    pub budget: f64,
}

/// One of the matches of [`Evaluator::play_each`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PlayedMatch<'a> {
    /// Its place among them, from 1.
    pub number: u64,
    /// The seed with which it can be played alone.
    pub seed: u64,
    /// In the order of [`Experiment::metrics`].
    pub metrics: &'a [f64],
}

impl Evaluator {
    /// Plays matches of the experiment as it stands. `progress` hears how many are done.
    #[doc(hidden)]
    pub fn play(
        &mut self,
        experiment: &Experiment,
        length: impl Into<PlayLength>,
        progress: impl FnMut(u64),
    ) -> Result<PlayReport, Error> {
        self.play_each(experiment, length, progress, |_| Ok(()))
    }

    /// Plays matches, and hands each to `each`, in order. An error from that ends the work.
    #[doc(hidden)]
    pub fn play_each(
        &mut self,
        experiment: &Experiment,
        length: impl Into<PlayLength>,
        mut progress: impl FnMut(u64),
        mut each: impl FnMut(PlayedMatch<'_>) -> Result<(), Error>,
    ) -> Result<PlayReport, Error> {
        let PlayLength { matches, until_decided } = length.into();
        if !(1..=MOST_PLAYED).contains(&matches) {
            let cause = format!("it takes from 1 to {MOST_PLAYED} matches, not {matches}");
            return Err(dainte_sim::internal::Place::new("play").error(cause).into());
        }
        let started = Instant::now();
        let scenario = &experiment.scenario;
        let work = f64::from(scenario.players()) * f64::from(scenario.game().ticks);
        let batch = (BATCH_WORK / work).clamp(1.0, BATCH_MATCHES) as u64 * self.threads() as u64;
        let mut tallies = vec![Tally::default(); experiment.metrics().len()];
        let mut agent_steps = 0;
        let looks: Vec<_> = if until_decided { looks(matches).collect() } else { vec![matches] };
        let mut end = 0;
        while let Some(&look) = looks.iter().find(|&&look| look > end) {
            let first = end;
            end = look.min(first.saturating_add(batch));
            let seeds = (first..end).map(|index| seeds::play(experiment.seed, index)).collect();
            let matchups = experiment.variants_of(&Matchup::new(Vec::new(), seeds), &[None]);
            let played =
                experiment.with_wins_of_line_ups(&self.play_all(experiment, &matchups)?).remove(0);
            for ((number, &seed), row) in (first + 1..).zip(&matchups[0].seeds).zip(played.rows()) {
                let metrics = &row[..tallies.len()];
                tallies.iter_mut().zip(metrics).for_each(|(tally, &value)| tally.extend([value]));
                each(PlayedMatch { number, seed, metrics })?;
            }
            agent_steps += played.agent_steps;
            progress(end);
            if until_decided && end == look && experiment.are_targets_settled(&tallies) {
                break;
            }
        }
        let seconds = started.elapsed().as_secs_f64();
        let Judged { metrics, targets } = experiment.judge(&tallies);
        let teams = scenario.teams().iter().zip(&experiment.evolve.priced).map(|(team, genome)| {
            (
                team.name.clone(),
                Spending { spent: genome.price(&team.stats), budget: genome.budget },
            )
        });
        Ok(PlayReport {
            engine: dainte_sim::ENGINE,
            matches: end,
            agent_steps,
            seconds,
            metrics,
            targets,
            teams: teams.collect(),
        })
    }
}
