//! A map as it has been read, whatever its format.

use crate::level::Landmark;
use crate::level::polygon::{self, MapPoint, Polygon};
use crate::spec::definition::{Polygons, Units};
use crate::spec::input::{InputError, Place};

pub(crate) struct Map {
    pub polygons: Vec<Polygon>,
    /// What the format's polygons usually mean.
    pub usual_meaning: Polygons,
    /// The field's lower left and upper right corners.
    pub extent: [MapPoint; 2],
    /// The named objects that were asked for, which are not among the polygons, and the names of all.
    pub landmarks: Vec<Landmark>,
    pub place_names: Vec<String>,
    /// What its walls were taken from, in words, if its format leaves that open.
    pub walls_from: Vec<String>,
    /// What it can be read as but hardly means.
    pub doubt: Option<String>,
    /// The units that it was read in, if its format leaves them open.
    pub units: Option<Units>,
    /// Its format is used for the ground as well as for walls.
    pub may_be_ground: bool,
}

impl Map {
    pub(super) fn of_walls(polygons: Vec<Polygon>, extent: [MapPoint; 2]) -> Self {
        Self {
            polygons,
            usual_meaning: Polygons::Blocked,
            extent,
            landmarks: Vec::new(),
            place_names: Vec::new(),
            walls_from: Vec::new(),
            doubt: None,
            units: None,
            may_be_ground: false,
        }
    }

    pub fn move_corners(&mut self, change: impl Fn(MapPoint) -> MapPoint) {
        let of_landmarks = self.landmarks.iter_mut().map(|landmark| &mut landmark.shape);
        let corners = self.polygons.iter_mut().chain(of_landmarks).flatten().flatten();
        for corner in corners.chain(&mut self.extent) {
            *corner = change(*corner);
        }
    }
}

/// Each name once, in order.
pub(super) fn distinct(mut names: Vec<String>) -> Vec<String> {
    names.sort_unstable();
    names.dedup();
    names
}

/// A point stays as it is.
pub(super) fn tidied_landmark(
    place: &Place,
    Landmark { name, shape, is_line }: Landmark,
) -> Result<Landmark, InputError> {
    let shape = if shape.concat().len() == 1 { Ok(shape) } else { polygon::tidied(shape) };
    Ok(Landmark {
        shape: shape.map_err(|cause| place.error(format!("the object {name:?} {cause}")))?,
        name,
        is_line,
    })
}
