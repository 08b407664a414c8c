//! Maps that are valid but will hardly be what was meant.

use super::polygon::{self, Polygon};

pub(super) fn overruled_size(given: [Option<f64>; 2], size: [f64; 2]) -> Option<String> {
    let [width, height] = size;
    given.into_iter().zip(size).any(|(given, side)| given.is_some_and(|given| given != side)).then(|| {
        format!("the map makes the field {width:.1} by {height:.1} m, whatever arena.width and arena.height say")
    })
}

/// `open` is the area that the `walkable` polygons cover together.
pub(super) fn swallowed_walls(name: &str, walkable: &[Polygon], open: f64) -> Option<String> {
    let holds_all = |one: &[Polygon]| polygon::area(one) >= open * (1.0 - 1e-6);
    (walkable.len() > 1 && walkable.chunks(1).any(holds_all)).then(|| {
        format!("{name}: one walkable polygon holds all the others, so they change nothing; write a wall as a hole in it")
    })
}

pub(super) fn inside_out(name: &str, blocked: &[Polygon]) -> Option<String> {
    matches!(blocked, [only] if only.len() > 1).then(|| {
        format!("{name}: its one polygon is read as blocked, and its holes as open; if it is the ground, set arena.polygons = \"walkable\"")
    })
}
