//! Maps that can be read, but hardly as they were meant.

use super::polygon::{self, Polygon};
use crate::spec::definition::DefinitionError;

/// A side of the `usual` length is one that nobody chose, and gives way to the map.
pub(super) fn overruled_size(
    given: [Option<f64>; 2],
    size: [f64; 2],
    usual: f64,
) -> Option<DefinitionError> {
    let [width, height] = size;
    let given = given.map(|side| side.unwrap_or(usual));
    let is_overruled =
        |&axis: &usize| given[axis] != usual && (given[axis] - size[axis]).abs() > 0.05;
    let key = ["width", "height"][(0..2).find(is_overruled)?];
    let cause = format!(
        "the map makes the field {width:.1} by {height:.1} m; take {key} out, and size the map with arena.scale"
    );
    Some(DefinitionError::new(cause).at(key))
}

/// `open` is the area that the `walkable` polygons cover together.
pub(super) fn swallowed_walls(
    name: &str,
    walkable: &[Polygon],
    open: f64,
) -> Option<DefinitionError> {
    let holds_all = |one: &[Polygon]| polygon::area(one) >= open * (1.0 - 1e-6);
    (walkable.len() > 1 && walkable.chunks(1).any(holds_all)).then(|| {
        let cause = format!(
            "in {name}, one walkable polygon holds all the others, so they would change nothing; write a wall as a hole in it"
        );
        DefinitionError::new(cause).at("map")
    })
}

pub(super) fn inside_out(name: &str, blocked: &[Polygon]) -> Option<DefinitionError> {
    matches!(blocked, [only] if only.len() > 1).then(|| {
        let cause = format!(
            "{name} has one polygon with holes, which could be the ground or a wall; set arena.polygons to \"walkable\" or \"blocked\""
        );
        DefinitionError::new(cause).at("map")
    })
}
