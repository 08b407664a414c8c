//! Maps that are valid but will hardly be what was meant.

use super::polygon::{self, Polygon};
use crate::settings::{Origin, Setting};

/// A preset's own size gives way to a map without a word, as nobody wrote the two together.
pub(super) fn overruled_size(table: &Setting, map: &Setting, size: [f64; 2]) -> Option<String> {
    let is_overruled = |(key, side): (&str, f64)| {
        table.get(key).is_some_and(|given| {
            let place = given.place();
            given.number() != Ok(side)
                && (place.source() == map.place().source() || place.origin() != Origin::File)
        })
    };
    let [width, height] = size;
    ["width", "height"].into_iter().zip(size).any(is_overruled).then(|| {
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
