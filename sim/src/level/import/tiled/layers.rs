//! The layers of a Tiled map, and which of them are walls.

use super::document::Layer;
use super::marks::{self, Mark};
use crate::level::polygon::MapPoint;
use crate::spec::input::unknown_name;

/// A layer, with what it has from the groups that it is in.
pub(super) struct Placed<'a> {
    pub layer: &'a Layer,
    /// In pixels.
    pub offset: MapPoint,
    /// With none, only what is itself marked as a wall blocks.
    pub mark: Option<Mark>,
}

/// All layers, each group before those in it. `chosen` is `arena.layers`.
pub(super) fn flattened<'a>(
    layers: &'a [Layer],
    chosen: Option<&[String]>,
) -> Result<Vec<Placed<'a>>, String> {
    let mut all = Vec::new();
    add(layers, [0.0; 2], chosen.map(|_| Mark::Open), chosen, &mut all);
    match chosen.unwrap_or_default().iter().find(|name| !names(&all).contains(&name.as_str())) {
        Some(unknown) => {
            Err(format!("in arena.layers: {}", unknown_name("layer", unknown, &names(&all))))
        }
        None => Ok(all),
    }
}

pub(super) fn names<'a>(layers: &[Placed<'a>]) -> Vec<&'a str> {
    layers.iter().map(|placed| placed.layer.name.as_str()).collect()
}

fn add<'a>(
    layers: &'a [Layer],
    [x, y]: MapPoint,
    of_group: Option<Mark>,
    chosen: Option<&[String]>,
    all: &mut Vec<Placed<'a>>,
) {
    for layer in layers {
        let own = match chosen {
            Some(chosen) => chosen.contains(&layer.name).then_some(Mark::Wall),
            None => marks::of(&layer.properties, &[&layer.class, &layer.name]),
        };
        let mark = own.or(of_group);
        let offset = [x + layer.offsetx, y + layer.offsety];
        all.push(Placed { layer, offset, mark });
        add(&layer.layers, offset, mark, chosen, all);
    }
}
