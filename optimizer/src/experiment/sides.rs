//! The two sides of a game, for whatever sets one against the other.

use super::{Experiment, Lineup};
use crate::objective::{Objective, Term};
use dainte_sim::{DaintePlayerStats, Scenario};

/// The two sides of a game.
#[derive(Clone, Debug)]
pub(crate) struct Opponents {
    pub names: [String; 2],
    /// The indices of each one's teams.
    pub teams: [Vec<usize>; 2],
}

impl Experiment {
    /// An error says how the game falls short of having two sides.
    pub(crate) fn opponents(&self) -> Result<Opponents, String> {
        let teams = self.scenario.teams();
        let sides = self.scenario.sides();
        let of_side = |side: usize| -> Vec<usize> {
            (0..teams.len())
                .filter(|&team| teams[team].side == side && self.columns.has_fitness[team])
                .collect()
        };
        let playing: Vec<_> = (0..sides.len()).filter(|&side| !of_side(side).is_empty()).collect();
        let [first, second] = playing[..] else {
            return Err(format!(
                "needs a game of two sides that play against each other, and this has {}",
                playing.len()
            ));
        };
        Ok(Opponents {
            names: [first, second].map(|side| sides[side].clone()),
            teams: [first, second].map(of_side),
        })
    }

    /// The game's own fitness of some teams together, over the mean of any conditions.
    pub(crate) fn fitness_of(&self, teams: &[usize]) -> Objective {
        let weight = 1.0 / teams.len() as f64;
        let terms = teams.iter().map(|&team| Term {
            column: self.columns.fitness_of(team),
            weight,
            target: None,
        });
        Objective {
            is_of_worst: false,
            has_front: false,
            ..self.objective_of(terms.collect(), Vec::new())
        }
    }
}

impl Opponents {
    /// The side that a team is on, as 0 or 1.
    pub fn side_of(&self, team: usize) -> Option<usize> {
        self.teams.iter().position(|teams| teams.contains(&team))
    }

    /// A `lineup` of either side as it plays for this `side`, if the two sides are alike.
    pub fn mirrored(&self, lineup: &Lineup, side: usize, scenario: &Scenario) -> Option<Lineup> {
        let side = scenario.teams()[self.teams[side][0]].side;
        let moved = |(team, stats): &(usize, DaintePlayerStats)| {
            Some((scenario.counterpart(*team, side)?, stats.clone()))
        };
        lineup.iter().map(moved).collect()
    }

    /// Whether the tactics of each side can play for the other.
    pub fn are_alike(&self, scenario: &Scenario) -> bool {
        self.mirrored(&self.lineup(0, scenario), 1, scenario).is_some()
    }

    /// What a scenario fields on one side.
    pub fn lineup(&self, side: usize, scenario: &Scenario) -> Lineup {
        self.teams[side].iter().map(|&team| (team, scenario.teams()[team].stats.clone())).collect()
    }
}
