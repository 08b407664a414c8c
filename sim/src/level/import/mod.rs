//! Map files in any format become polygons in metres.

mod cells;
mod foreign;
mod geojson;
mod grid;
mod level;
mod outlines;
mod picture;
mod tiled;
mod typed;
mod units;
mod well_known_text;

pub(crate) use level::Map;
pub(crate) use outlines::units_in_version_1;
pub(crate) use tiled::is_tiled;

use crate::spec::definition::{ArenaDefinition, DefinitionError, MapFile};
use crate::spec::input::{InputError, Place, decode_text};
use std::io;

impl MapFile {
    /// A map from the bytes of its file, which `name` stands for in errors. `load` gives those of
    /// any other file that it names, such as a tileset.
    pub fn from_bytes(
        name: &str,
        bytes: &[u8],
        arena: &ArenaDefinition,
        load: impl Fn(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Self, InputError> {
        let place = Place::new(name);
        if let Some(format) = picture::format_of(bytes) {
            return Ok(Self::new(name, &picture::as_grid(&place, bytes, format, arena.threshold)?));
        }
        foreign::refuse_binary(&place, bytes)?;
        let mut text = decode_text(name, bytes)?;
        if is_tiled(&text) && arena.tilesets != Some(false) {
            text = tiled::inlined(name, &text, &load)?.unwrap_or(text);
        }
        Ok(Self::new(name, &text))
    }
}

/// Reads a map in whichever format its text is. The objects with the `wanted` names become landmarks.
pub(crate) fn read(
    file: &MapFile,
    arena: &ArenaDefinition,
    wanted: &[&str],
) -> Result<Map, InputError> {
    let place = Place::new(&file.name);
    let text = &*file.text;
    let start = text.trim_start();
    let starts_with =
        |word: &str| start.get(..word.len()).is_some_and(|s| s.eq_ignore_ascii_case(word));
    let map = if is_tiled(text) {
        return tiled::read(&place, text, arena, wanted);
    } else if arena.layers.is_some() {
        Err(place.error("this is no Tiled map, so it has none of the arena.layers"))
    } else if ["type", "height", "width"].into_iter().any(starts_with) {
        grid::read(&place, text).map(|(polygons, size)| Map::of_walls(polygons, [[0.0; 2], size]))
    } else if typed::is_grid(text) {
        let rows: Vec<_> = text.trim_end().lines().collect();
        return typed::read(&rows).map_err(|(row, cause)| place.at_line(row + 1).error(cause));
    } else {
        outlines::read(&place, file, arena, wanted)
    };
    map.or_else(|error| foreign::refuse_text(&place, text).and(Err(error)))
}

/// The map that `arena.grid` draws.
pub(crate) fn of_rows(rows: &[String]) -> Result<Map, DefinitionError> {
    let rows: Vec<_> = rows.iter().map(String::as_str).collect();
    typed::read(&rows).map_err(|(row, cause)| DefinitionError::new(cause).at(row))
}
