//! When a scripted game ends, and who has won it.

use crate::math::lanes::{Flags, dispatch};
use crate::scenario::script::program::Program;
use crate::world::{NoNumber, Viewpoint, World};

/// Those of some sides for which a condition holds.
fn holds_for(world: &World, condition: &Program, sides: Flags) -> Result<Flags, NoNumber> {
    dispatch!(world.isa, simd => Viewpoint::of_sides(world).holds(simd, condition, sides))
}

fn all_sides(world: &World) -> Flags {
    Flags::first(world.scenario.sides().len())
}

pub(super) fn has_ended(world: &World) -> Result<bool, NoNumber> {
    match &world.scenario.script().ends {
        Some(ends) => Ok(holds_for(world, ends, all_sides(world))?.any()),
        None => Ok(false),
    }
}

pub(super) fn first_score(world: &World, side: usize) -> f64 {
    world.scores_of(side).next().map_or(0.0, |score| score.1)
}

/// The highest first score of the other sides.
pub(super) fn rival_score(world: &World, side: usize) -> Option<f64> {
    let others = (0..world.scenario.sides().len()).filter(|&other| other != side);
    others.map(|other| first_score(world, other)).max_by(f64::total_cmp)
}

/// A side's share of the win. A side that plays alone has one only by `game.wins`.
pub(super) fn share(world: &World, side: usize) -> Result<Option<f64>, NoNumber> {
    let conditions = &world.scenario.script().wins;
    let sides = all_sides(world);
    let winners = if !conditions.is_empty() {
        winners_by(world, conditions)?
    } else if sides.size() > 1 {
        sides.only(|side| Some(first_score(world, side)) >= rival_score(world, side))
    } else {
        return Ok(None);
    };
    Ok(Some(f64::from(winners.has(side)) / f64::from(winners.size().max(1))))
}

/// If no side meets its condition, those without one win, and failing those all share the win.
fn winners_by(world: &World, conditions: &[Option<Program>]) -> Result<Flags, NoNumber> {
    let mut winners = Flags::NONE;
    for (side, condition) in conditions.iter().enumerate() {
        if let Some(condition) = condition {
            winners |= holds_for(world, condition, Flags::of(side, true))?;
        }
    }
    if winners.any() || conditions.len() == 1 {
        return Ok(winners);
    }
    let unconditional = all_sides(world).only(|side| conditions[side].is_none());
    Ok(if unconditional.any() { unconditional } else { all_sides(world) })
}
