//! A game with all its stats settled, and the matches of it that have been played.

use super::Auditor;
use super::course::Course;
use super::ground::Cells;
use crate::experiment::{Experiment, Lineup, Matchup, all_stats};
use crate::played::Played;
use crate::{Error, seeds};
use dainte_sim::Scenario;
use rayon::prelude::*;
use std::cell::RefCell;
use std::rc::Rc;

/// All setups play the same seeds, and clones of one share its matches.
#[derive(Clone)]
pub(super) struct Setup {
    pub experiment: Rc<Experiment>,
    pub fielded: Scenario,
    played: Rc<RefCell<Played>>,
    courses: Rc<RefCell<Vec<Course>>>,
}

impl Setup {
    pub fn as_written(experiment: &Rc<Experiment>) -> Self {
        Self {
            experiment: experiment.clone(),
            fielded: experiment.scenario.clone(),
            played: Rc::default(),
            courses: Rc::default(),
        }
    }

    /// A setup in which some teams have other stats. If those change nothing, it keeps the matches played so far.
    pub fn with(&self, lineup: Lineup) -> Self {
        if lineup.iter().all(|(team, stats)| self.fielded.teams()[*team].stats == *stats) {
            return self.clone();
        }
        Self { fielded: self.fielded.with_stats_of(lineup), ..Self::as_written(&self.experiment) }
    }

    /// With one stat at a value, for those of some teams that have it.
    pub fn with_stat(&self, teams: &[usize], stat: &str, value: f64) -> Self {
        let changed =
            |&team: &usize| Some((team, self.fielded.teams()[team].stats.with(stat, value).ok()?));
        self.with(teams.iter().filter_map(changed).collect())
    }

    /// With some tactics, each by its team and its name, as they are in another scenario.
    pub fn with_tactics_of(
        &self,
        other: &Scenario,
        tactics: impl IntoIterator<Item = (usize, usize, &'static str)>,
    ) -> Self {
        let mut all = all_stats(&self.fielded);
        for (team, model, name) in tactics {
            if let Some(value) = other.teams()[model].stats.get(name)
                && let Ok(stats) = all[team].1.with(name, value)
            {
                all[team].1 = stats;
            }
        }
        self.with(all)
    }
}

impl Auditor<'_> {
    /// A metric in each of a setup's first matches.
    pub(super) fn metric(
        &mut self,
        setup: &Setup,
        metric: &str,
        matches: usize,
    ) -> Result<Vec<f64>, Error> {
        let mut played = setup.played.borrow_mut();
        if played.matches() < matches {
            let seeds = seeds::audit(self.experiment.seed, played.matches()..matches);
            let matchup = Matchup::new(all_stats(&setup.fielded), seeds);
            played.append(self.evaluator.play_all(&setup.experiment, &[matchup])?.remove(0));
        }
        let missing = || Error::Failed(format!("the game has no metric {metric}"));
        let column = setup.experiment.columns.find(metric).ok_or_else(missing)?;
        Ok(played.column(column).take(matches).collect())
    }

    /// Something of each of a setup's first matches. They are watched on this machine, also in an MPI job.
    pub(super) fn watch<T>(
        &mut self,
        setup: &Setup,
        matches: usize,
        read: impl Fn(&Course) -> T,
    ) -> Result<Vec<T>, Error> {
        let mut courses = setup.courses.borrow_mut();
        let seeds = seeds::audit(self.experiment.seed, courses.len()..matches);
        let cells = Cells::of(setup.fielded.arena());
        let experiment = &*setup.experiment;
        let fielded = &setup.fielded;
        let simd = self.evaluator.simd();
        let stop = self.evaluator.stop();
        let watch = |&seed: &u64| {
            Course::of(experiment.start_with(fielded, &[seed], simd)?.remove(0), &cells, || {
                stop.check()
            })
        };
        courses.extend(seeds.par_iter().map(watch).collect::<Result<Vec<_>, _>>()?);
        self.watched += seeds.len() as u64;
        Ok(courses[..matches].iter().map(read).collect())
    }
}
