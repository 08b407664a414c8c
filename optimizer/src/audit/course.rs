//! How a match went on its way: who led early, when it last moved, and where its players were.

use super::ground::Cells;
use crate::Error;
use dainte_sim::{Match, World};
use std::collections::BTreeSet;

/// An early lead is the first between these shares of a match's length.
const EARLY: (f64, f64) = (0.25, 0.5);
/// The seconds between two looks at where the players are.
const LOOK_EVERY: f64 = 0.3;

#[derive(Clone)]
pub(super) struct Course {
    pub is_timed_out: bool,
    /// No score and no number of players changed in its later half.
    pub has_petered_out: bool,
    /// Nothing in a draw, or where a lone side has lost.
    pub winner: Option<usize>,
    pub is_draw: bool,
    pub early_leader: Option<usize>,
    pub visited: BTreeSet<usize>,
}

/// The side that alone has the highest first score.
fn leader(world: &World) -> Option<usize> {
    let score = |side: usize| world.scores_of(side).next().map_or(0.0, |(_, score)| score);
    let sides = 0..world.scenario().sides().len();
    let best = sides.clone().max_by(|&a, &b| score(a).total_cmp(&score(b)))?;
    (sides.filter(|&side| score(side) == score(best)).count() == 1).then_some(best)
}

fn standing(world: &World) -> impl Iterator<Item = f64> {
    let scores = (0..world.scenario().sides().len())
        .flat_map(|side| world.scores_of(side).map(|(_, score)| score));
    scores.chain(world.team_census().iter().map(|census| census.players().into()))
}

impl Course {
    pub fn of(
        mut game: Match,
        cells: &Cells,
        stop: impl Fn() -> Result<(), Error>,
    ) -> Result<Self, Error> {
        let look_every = (LOOK_EVERY / game.world().scenario().game().tick).max(1.0) as u32;
        let mut visited = BTreeSet::new();
        let mut leaders = Vec::new();
        let mut last_standing: Vec<_> = standing(game.world()).collect();
        let mut last_change = 0;
        while !game.is_over() {
            stop()?;
            game.step();
            let world = game.world();
            leaders.push(leader(world));
            if standing(world).ne(last_standing.iter().copied()) {
                last_standing = standing(world).collect();
                last_change = world.tick();
            }
            if world.tick().is_multiple_of(look_every) {
                visited.extend(world.players().map(|player| cells.at(player.position)));
            }
        }
        let metrics = game.outcome().metrics;
        let sides = game.world().scenario().sides().iter();
        let shares: Vec<_> =
            sides.map(|side| metrics.get(&format!("{side}.wins")).unwrap_or(0.0)).collect();
        let tick_at = |share: f64| (share * leaders.len() as f64) as usize;
        Ok(Self {
            is_timed_out: game.is_timed_out(),
            has_petered_out: 2 * last_change < game.world().tick(),
            winner: shares.iter().position(|&share| share == 1.0),
            is_draw: shares.iter().any(|&share| 0.0 < share && share < 1.0),
            early_leader: leaders[tick_at(EARLY.0)..tick_at(EARLY.1)]
                .iter()
                .find_map(|&leader| leader),
            visited,
        })
    }
}
