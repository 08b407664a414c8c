//! A map as it has been read, whatever its format.

use crate::arena::Landmark;
use crate::arena::polygon::{self, MapPoint, Polygon};
use crate::definition::{Polygons, Units};
use crate::input::{InputError, Place};

pub(crate) struct Map {
    pub polygons: Vec<Polygon>,
    /// What the format's polygons usually mean.
    pub usual_meaning: Polygons,
    /// The field's lower left and upper right corners.
    pub extent: [MapPoint; 2],
    /// The named objects that were asked for, which are not among the polygons, and the names of all.
    pub landmarks: Vec<Landmark>,
    pub place_names: Vec<String>,
    /// The layers that its polygons came from, if it has layers.
    pub layers: Option<Vec<String>>,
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
            layers: None,
            units: None, may_be_ground: false,
        }
    }

    pub fn scaled(mut self, scale: f64) -> Self {
        let shapes = self
            .polygons
            .iter_mut()
            .chain(self.landmarks.iter_mut().map(|landmark| &mut landmark.shape));
        shapes
            .flatten()
            .flatten()
            .chain(&mut self.extent)
            .flatten()
            .for_each(|coordinate| *coordinate *= scale);
        self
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
    Landmark { name, shape }: Landmark,
) -> Result<Landmark, InputError> {
    let shape = if shape.concat().len() == 1 { Ok(shape) } else { polygon::tidied(shape) };
    Ok(Landmark {
        shape: shape.map_err(|cause| place.error(format!("the object {name:?} {cause}")))?,
        name,
    })
}
