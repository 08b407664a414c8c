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
    /// Their teams pair up in order, so that either's stats can play for the other.
    pub are_alike: bool,
}

impl Experiment {
    /// An error says how the game falls short of having two sides.
    pub(crate) fn opponents(&self) -> Result<Opponents, String> {
        let (teams, sides) = (self.scenario.teams(), self.scenario.sides());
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
        let build = |side: usize| -> Vec<_> {
            of_side(side).into_iter().map(|team| (teams[team].role, teams[team].players)).collect()
        };
        Ok(Opponents {
            names: [first, second].map(|side| sides[side].clone()),
            teams: [first, second].map(of_side),
            are_alike: build(first) == build(second),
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

    /// Of like sides: the team that has this one's place on the other.
    pub fn counterpart(&self, team: usize) -> Option<usize> {
        let side = self.side_of(team)?;
        self.teams[1 - side].get(self.teams[side].iter().position(|&own| own == team)?).copied()
    }

    /// The stat that does for one like side what this does for the other: `raid_red` for `raid_blue`.
    pub fn mirrored_stat(&self, stats: &DaintePlayerStats, name: &str) -> String {
        let swapped = |word: &str| {
            self.names
                .iter()
                .position(|side| side == word)
                .map_or(word, |side| &self.names[1 - side])
                .to_owned()
        };
        let mirrored = name.split('_').map(swapped).collect::<Vec<_>>().join("_");
        if stats.get(&mirrored).is_some() && stats.get(name).is_some() {
            mirrored
        } else {
            name.to_owned()
        }
    }

    /// Of like sides: the same stats for the other one.
    pub fn mirrored(&self, lineup: &Lineup) -> Lineup {
        let mirror = |(team, stats): &(usize, DaintePlayerStats)| {
            let mut values = Vec::new();
            for (stat, _) in stats.layout() {
                values.extend(
                    &stats.values()[stats.find(&self.mirrored_stat(stats, stat.name)).ok()?.1],
                );
            }
            Some((self.counterpart(*team)?, stats.with_values(values).ok()?))
        };
        lineup.iter().filter_map(mirror).collect()
    }

    /// What a scenario fields on one side.
    pub fn lineup(&self, side: usize, scenario: &Scenario) -> Lineup {
        self.teams[side].iter().map(|&team| (team, scenario.teams()[team].stats.clone())).collect()
    }
}
