//! Sides that are alike, so that the tactics of one play for the other.

use super::{Scenario, Team};
use crate::spec::stats::{DaintePlayerStats, StatKind};

impl Scenario {
    /// Whether its rules are the same for every side: none of them names a team or a side.
    #[doc(hidden)]
    pub fn is_impartial(&self) -> bool {
        self.script().is_impartial && self.script().is_whole_game
    }

    /// The team of another `side` that corresponds to a `team`, if the two sides are alike.
    ///
    /// They are alike if their teams pair off by class and size, and no rule names a team or a side.
    /// Sides of one team with no class pair off if their stats of the design are the same.
    #[doc(hidden)]
    pub fn counterpart(&self, team: usize, side: usize) -> Option<usize> {
        let teams = self.teams();
        let of_side = |side: usize| {
            (0..teams.len()).filter(|&team| teams[team].side == side).collect::<Vec<_>>()
        };
        let own = of_side(teams[team].side);
        let mut others = of_side(side);
        if !self.is_impartial() || own.len() != others.len() {
            return None;
        }
        let is_match = |first: &Team, second: &Team| {
            let is_of_one_kind = match first.class() {
                Some(class) => second.class() == Some(class),
                None => {
                    own.len() == 1
                        && second.class().is_none()
                        && has_design_of(&first.stats, &second.stats)
                }
            };
            is_of_one_kind && first.players == second.players && first.role == second.role
        };
        let mut found = None;
        for &first in &own {
            let place =
                others.iter().position(|&second| is_match(&teams[first], &teams[second]))?;
            let second = others.remove(place);
            if first == team {
                found = Some(second);
            }
        }
        found
    }
}

/// Whether two agree in each stat of the design that both have.
fn has_design_of(own: &DaintePlayerStats, other: &DaintePlayerStats) -> bool {
    let mut design = own.entries().filter(|(stat, _)| stat.kind == StatKind::Design);
    design.all(|(stat, values)| other.get(stat.name).is_none_or(|theirs| theirs == values[0]))
}
