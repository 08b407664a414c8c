//! Asking a game the questions of a designer: whether it is fair, and whether anything in it is too strong or of no use.
//!
//! The players' tactics adapt first, so that the answers are about the game and not about its bots.
//! Each question has a file, with its thresholds and its sentences. A finding needs its figure's
//! whole interval to lie beyond the threshold.

mod cheese;
mod classes;
mod course;
mod endings;
mod fairness;
mod gauge;
mod ground;
mod lever;
mod players;
mod relevance;
mod setup;
mod skill;
mod verdicts;

pub(crate) use players::Snapshots;
pub(crate) use verdicts::Shown;

use crate::evaluate::Evaluator;
use crate::experiment::Experiment;
use crate::results::{Answer, Question};
use crate::{Error, Registry};
use dainte_sim::Scenario;
use players::Players;
use setup::Setup;
use std::rc::Rc;
use verdicts::Verdicts;

/// A figure gets one in this many of the matches that a whole run could afford, within `MATCHES_OF_A_FIGURE`.
const FIGURE_ONE_IN: u64 = 25;
const MATCHES_OF_A_FIGURE: (u64, u64) = (32, 6400);

/// What every question has at hand.
pub(crate) struct Auditor<'a> {
    experiment: Rc<Experiment>,
    registry: &'a Registry,
    evaluator: &'a mut Evaluator,
    /// The sides that have a share of wins.
    sides: Vec<usize>,
    /// The most matches behind one figure.
    most: usize,
    /// The matches that were played without the evaluator, to see how they went.
    watched: u64,
    players: Players,
}

/// The sides that can win a game.
pub(crate) fn contenders(experiment: &Experiment) -> Vec<usize> {
    let scenario = &experiment.scenario;
    let has_fitness = |side: usize| {
        (0..scenario.teams().len())
            .any(|team| scenario.teams()[team].side == side && experiment.columns.has_fitness[team])
    };
    (0..scenario.sides().len())
        .filter(|&side| experiment.wins_column(side).is_some() && has_fitness(side))
        .collect()
}

impl<'a> Auditor<'a> {
    /// The game has at least one of the [`contenders`]. Until it adapts, its tactics are as written.
    pub fn new(
        experiment: &Experiment,
        registry: &'a Registry,
        evaluator: &'a mut Evaluator,
    ) -> Self {
        let (least, most) = MATCHES_OF_A_FIGURE;
        let experiment = Rc::new(experiment.clone());
        Self {
            sides: contenders(&experiment),
            most: (experiment.evolve.affordable / FIGURE_ONE_IN).clamp(least, most) as usize,
            players: Players::as_written(&experiment),
            experiment,
            registry,
            evaluator,
            watched: 0,
        }
    }

    /// The answer, and its findings, each with a match that shows it.
    pub fn answer(&mut self, question: Question) -> Result<(Answer, Vec<Shown>), Error> {
        let verdicts: Verdicts = match question {
            Question::Fairness => self.fairness(),
            Question::Endings => self.endings(),
            Question::Skill => self.skill(),
            Question::Classes => self.classes(),
            Question::Cheese => self.cheese(),
            Question::Relevance => self.relevance(),
        }?;
        self.conclude(verdicts)
    }

    /// All the matches so far, of this and of any earlier use of its evaluator.
    pub fn matches(&self) -> u64 {
        self.evaluator.matches_asked() + self.watched
    }

    pub fn evaluator(&self) -> &Evaluator {
        self.evaluator
    }

    fn scenario(&self) -> &Scenario {
        &self.experiment.scenario
    }

    fn side_name(&self, side: usize) -> String {
        self.scenario().sides()[side].clone()
    }

    fn teams_of(&self, side: usize) -> Vec<usize> {
        let teams = self.scenario().teams();
        (0..teams.len()).filter(|&team| teams[team].side == side).collect()
    }

    /// A game with other teams or other rules.
    fn variant(&self, scenario: Scenario) -> Result<Setup, Error> {
        Ok(Setup::as_written(&Rc::new(Experiment::playing(scenario, self.registry)?)))
    }
}
