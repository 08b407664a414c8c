//! An arena from its definition: the map and the obstacles, merged and clipped to the field.

use super::cover::Covers;
use super::import::Map;
use super::polygon::{self, Polygon};
use super::walls::Walls;
use super::{Arena, Landmark, doubts, import};
use crate::math::geometry::Point;
use crate::spec::definition::{ArenaDefinition, DefinitionError, Polygons};
use crate::spec::limits;

const DEFAULT_SIDE: f64 = 50.0;

/// The field, and its blocked ground in its own coordinates.
#[derive(Default)]
struct Ground {
    origin: [f64; 2],
    size: [f64; 2],
    blocked: Vec<Polygon>,
    landmarks: Vec<Landmark>,
    place_names: Vec<String>,
    walls_from: Vec<String>,
    doubt: Option<DefinitionError>,
}

impl Arena {
    /// The objects of the map with the `named_places` become landmarks, and no obstacles.
    pub(crate) fn compile(
        given: &ArenaDefinition,
        named_places: &[&str],
    ) -> Result<Self, DefinitionError> {
        let mut definition = given.clone();
        for (index, obstacle) in definition.obstacles.iter_mut().enumerate() {
            *obstacle = polygon::compile("obstacles", obstacle)
                .map_err(|error| error.at(index).at("obstacles"))?;
        }
        let mut ground = match (&given.map, &given.grid) {
            (Some(file), None) => {
                let map = import::read(file, given, named_places).map_err(DefinitionError::from);
                map.and_then(|map| Ground::of_map(map, &file.name, &mut definition))
                    .map_err(|error| error.at("map"))?
            }
            (None, Some(rows)) => {
                let map = import::of_rows(rows);
                map.and_then(|map| Ground::of_map(map, "the grid", &mut definition))
                    .map_err(|error| error.at("grid"))?
            }
            (None, None) => Ground::open(&mut definition)?,
            (Some(_), Some(_)) => {
                return Err(DefinitionError::new("an arena has either a map or a grid").at("grid"));
            }
        };
        ground.add_obstacles(&definition).map_err(|error| error.at("obstacles"))?;
        if polygon::area(&ground.blocked) >= ground.size[0] * ground.size[1] * (1.0 - 1e-7) {
            let (key, advice) = match given.map {
                Some(_) => ("map", "; is arena.polygons the right way round?"),
                None => ("obstacles", ""),
            };
            let cause = format!("obstacles cover the field, leaving no room to stand{advice}");
            return Err(DefinitionError::new(cause).at(key));
        }
        Ok(Self::new(ground, definition))
    }

    /// This field with other obstacles, which may overlap.
    pub(crate) fn with_only<'a>(
        &self,
        obstacles: impl Iterator<Item = &'a Vec<Vec<Point>>>,
    ) -> Self {
        let blocked = self.clipped(obstacles);
        let ground =
            Ground { origin: self.origin, size: self.exact_size, blocked, ..Ground::default() };
        Self::new(ground, self.definition.clone())
    }

    /// Whether a polygon has any area on the field.
    pub(crate) fn is_overlapped_by(&self, outline: &Vec<Vec<Point>>) -> bool {
        !self.clipped([outline].into_iter()).is_empty()
    }

    /// The parts of some polygons that lie on the field, merged.
    fn clipped<'a>(&self, polygons: impl Iterator<Item = &'a Vec<Vec<Point>>>) -> Vec<Polygon> {
        let widened = |ring: &Vec<Point>| {
            ring.iter().map(|corner| [corner.x.into(), corner.y.into()]).collect()
        };
        let polygons: Vec<Polygon> =
            polygons.map(|polygon| polygon.iter().map(widened).collect()).collect();
        if polygons.is_empty() {
            return polygons;
        }
        polygon::inside(polygon::rectangle([0.0; 2], self.exact_size), &polygons)
    }

    fn new(
        Ground { origin, size: exact_size, blocked, landmarks, place_names, walls_from, doubt }: Ground,
        definition: ArenaDefinition,
    ) -> Self {
        let narrow = |&[x, y]: &[f64; 2]| Point::new(x as f32, y as f32);
        let obstacles: Vec<Vec<Vec<Point>>> = (blocked.iter())
            .map(|polygon| polygon.iter().map(|ring| ring.iter().map(narrow).collect()).collect())
            .collect();
        let size = narrow(&exact_size);
        let side = size.x.max(size.y);
        let walls = (!obstacles.is_empty()).then(|| Walls::new(obstacles.iter().flatten(), size));
        let covers = Covers::new(obstacles.iter().filter_map(|polygon| polygon.first()), side);
        Self {
            size,
            origin,
            exact_size,
            obstacles,
            walls,
            covers,
            landmarks,
            place_names,
            walls_from,
            doubt,
            definition,
        }
    }
}

impl Ground {
    /// A field with no map. It fills in the definition's size.
    fn open(definition: &mut ArenaDefinition) -> Result<Self, DefinitionError> {
        if definition.polygons.take() == Some(Polygons::Walkable) {
            let cause = "polygons says how to read a map, but there is no arena.map";
            return Err(DefinitionError::new(cause).at("polygons"));
        }
        if definition.scale.is_some() {
            let cause =
                "scale says how large a map's units are, but there is no arena.map or arena.grid";
            return Err(DefinitionError::new(cause).at("scale"));
        }
        let sides = [&mut definition.width, &mut definition.height];
        Ok(Self { size: sides.map(|side| *side.get_or_insert(DEFAULT_SIDE)), ..Self::default() })
    }

    /// It fills in how the map was read, and takes out any size, which the map overrules.
    fn of_map(
        mut map: Map,
        name: &str,
        definition: &mut ArenaDefinition,
    ) -> Result<Self, DefinitionError> {
        let scale = definition.scale.unwrap_or(1.0);
        map.move_corners(|corner| corner.map(|coordinate| coordinate * scale));
        let [origin, high] = map.extent;
        let size @ [width, height] = [high[0] - origin[0], high[1] - origin[1]];
        if !size.into_iter().all(limits::is_side) {
            let sides = limits::sides_in_words();
            let cause = format!(
                "the map is {width:.2} by {height:.2} m, but a side must be {sides}; arena.scale sets the metres for one of its units"
            );
            return Err(DefinitionError::new(cause));
        }
        let mut blocked = shifted(map.polygons, origin);
        let given_size = [definition.width.take(), definition.height.take()];
        let mut doubt = doubts::overruled_size(given_size, size, DEFAULT_SIDE);
        if let Some(cause) = map.doubt {
            let key = if definition.grid.is_some() { "grid" } else { "map" };
            doubt = Some(DefinitionError::new(format!("in {name}, {cause}")).at(key));
        }
        let meaning = definition.polygons.unwrap_or(map.usual_meaning);
        if meaning == Polygons::Walkable {
            let drawn = blocked.len();
            // A room that serves as a base is still ground.
            let rooms = map.landmarks.iter().filter(|landmark| landmark.radius().is_some());
            blocked.extend(shifted(rooms.map(|room| room.shape.clone()).collect(), origin));
            let outside = polygon::outside(polygon::rectangle([0.0; 2], size), &blocked);
            let open = width * height - polygon::area(&outside);
            doubt = doubt.or_else(|| doubts::swallowed_walls(name, &blocked[..drawn], open));
            blocked = outside;
        } else if definition.polygons.is_none() && map.may_be_ground {
            doubt = doubt.or_else(|| doubts::inside_out(name, &blocked));
        }
        definition.polygons = Some(meaning);
        definition.units = definition.units.or(map.units);
        Ok(Self {
            origin,
            size,
            blocked,
            landmarks: map.landmarks,
            place_names: map.place_names,
            walls_from: map.walls_from,
            doubt,
        })
    }

    fn add_obstacles(&mut self, definition: &ArenaDefinition) -> Result<(), DefinitionError> {
        let given = definition.obstacles.iter().map(|obstacle| obstacle.rings.clone());
        let obstacles = shifted(given.collect(), self.origin);
        if let Some(index) = obstacles.iter().position(|polygon| is_astray(polygon, self.size)) {
            let [x, y] = self.origin;
            let [width, height] = self.size;
            let cause = format!(
                "this obstacle lies off the field, or reaches kilometres beyond it; \
                 the field is {width} by {height} m from ({x}, {y})"
            );
            return Err(DefinitionError::new(cause).at(index));
        }
        self.blocked.extend(obstacles);
        if !self.blocked.is_empty() {
            self.blocked = polygon::inside(polygon::rectangle([0.0; 2], self.size), &self.blocked);
        }
        Ok(())
    }
}

fn shifted(mut polygons: Vec<Polygon>, origin: [f64; 2]) -> Vec<Polygon> {
    for [x, y] in polygons.iter_mut().flatten().flatten() {
        *x -= origin[0];
        *y -= origin[1];
    }
    polygons
}

/// Whether a polygon misses the field, or is so large that clipping it would lose millimetres.
fn is_astray(polygon: &Polygon, size: [f64; 2]) -> bool {
    let [low, high] = polygon::extent(std::slice::from_ref(polygon));
    let misses = (0..2).any(|axis| high[axis] <= 0.0 || low[axis] >= size[axis]);
    misses || low.iter().chain(&high).any(|at| at.abs() > 4.0 * limits::SIDE)
}
