//! The `[arena]` table, read and written.

use super::map::{self, Edition, Units};
use super::polygon::{self, Polygon};
use super::{Arena, Covers, Edge, Walls, warnings};
use crate::geometry::Point;
use crate::limits;
use crate::settings::{InputError, Setting, number_text, quoted};
use std::fmt::Write;

/// Gives the bytes of the map file that a scenario names. This crate opens no file itself.
pub(crate) type MapLoader<'a> = &'a dyn Fn(&str) -> std::io::Result<Vec<u8>>;

pub(crate) const KEYS: &[&str] =
    &["width", "height", "edge", "obstacles", "map", "polygons", "units"];
const EDGES: [(&str, Edge); 2] = [("turn-left", Edge::TurnLeft), ("respawn", Edge::Respawn)];
const UNITS: [(&str, Units); 6] = [
    ("metres", Units::Metres),
    ("degrees", Units::Degrees),
    ("meters", Units::Metres),
    ("feet", Units::Feet),
    ("us-survey-feet", Units::UsSurveyFeet),
    ("web-mercator", Units::WebMercator),
];
const POLYGONS: [&str; 2] = ["blocked", "walkable"];
const DEFAULT_SIDE: f64 = 50.0;
/// A field narrower than a centimetre is lost in the gap that players keep from walls.
const LEAST_SIDE: f64 = 0.01;

/// The settings as they were given, to write them out again.
#[derive(Debug)]
pub(super) struct Written {
    size: [f64; 2],
    obstacles: Vec<Polygon>,
    /// The map's name and text.
    map: Option<(String, String)>,
    walkable: bool,
    units: Option<usize>,
}

impl Arena {
    pub(crate) fn read(
        root: &Setting,
        load: MapLoader<'_>,
        edition: Edition,
    ) -> Result<Self, InputError> {
        let table = root.section("arena", KEYS)?;
        let sides = format!("from {LEAST_SIDE} to the limit of {} m", limits::SIDE);
        let is_side = |side: f64| (LEAST_SIDE..=limits::SIDE).contains(&side);
        let side = |key| table.or(key, DEFAULT_SIDE, |side| side.number_where(is_side, &sides));
        let mut written = Written {
            size: [side("width")?, side("height")?],
            obstacles: table.or("obstacles", Vec::new(), |list| {
                list.list()?.iter().map(polygon::read).collect()
            })?,
            map: None,
            walkable: false,
            units: table.get("units").map(|units| units.choice(&UNITS.map(|u| u.0))).transpose()?,
        };
        let edge = EDGES[table.or("edge", 0, |edge| edge.choice(&EDGES.map(|e| e.0)))?].1;
        let walkable =
            table.get("polygons").map(|p| p.choice(&POLYGONS)).transpose()?.map(|i| i == 1);
        let (mut origin, mut blocked, mut warnings) = ([0.0; 2], Vec::new(), Vec::new());
        if let Some(setting) = table.get("map") {
            let name = setting.text()?;
            let bytes = load(name)
                .map_err(|error| setting.error(format!("cannot read the map {name:?}: {error}")))?;
            let text = map::decode(name, &bytes)?;
            let map = map::read(name, &text, written.units.map(|index| UNITS[index].1), edition)?;
            let to_name = UNITS.iter().position(|units| Some(units.1) == map.units_to_name);
            written.units = written.units.or(to_name);
            warnings.extend(map.warning);
            let [low, high] = map.extent;
            (origin, written.size) = (low, [high[0] - low[0], high[1] - low[1]]);
            if !written.size.into_iter().all(is_side) {
                let [width, height] = written.size;
                return Err(setting.error(format!(
                    "the map is {width:.2} by {height:.2} m, but a side must be {sides}"
                )));
            }
            written.walkable = walkable.unwrap_or(map.walkable);
            written.map = Some((name.to_owned(), text));
            blocked = shifted(map.polygons, origin);
            warnings.extend(warnings::overruled_size(&table, setting, written.size));
            if written.walkable {
                let outside =
                    polygon::outside(polygon::rectangle([0.0; 2], written.size), &blocked);
                let open = written.size[0] * written.size[1] - polygon::area(&outside);
                warnings.extend(warnings::swallowed_walls(name, &blocked, open));
                blocked = outside;
            } else if walkable.is_none() {
                warnings.extend(warnings::inside_out(name, &blocked));
            }
        } else if let Some(setting) = table.get("polygons").filter(|_| walkable == Some(true)) {
            return Err(setting.error("polygons says how to read a map, but there is no arena.map"));
        }
        let inline = shifted(written.obstacles.clone(), origin);
        if let Some(index) = inline.iter().position(|polygon| is_astray(polygon, written.size)) {
            let [width, height] = written.size;
            return Err(table.blame("obstacles").list()?[index].error(format!(
                "this obstacle lies off the field, or reaches kilometres beyond it; \
                 the field is {width} by {height} m from ({}, {})",
                origin[0], origin[1]
            )));
        }
        blocked.extend(inline);
        if !blocked.is_empty() {
            blocked = polygon::inside(polygon::rectangle([0.0; 2], written.size), &blocked);
        }
        if polygon::area(&blocked) >= written.size[0] * written.size[1] * (1.0 - 1e-7) {
            let advice =
                if written.map.is_some() { "; is arena.polygons the right way round?" } else { "" };
            let setting = table.get("map").unwrap_or(table.blame("obstacles"));
            return Err(setting
                .error(format!("obstacles cover the field, leaving no room to stand{advice}")));
        }
        Ok(Self { warnings, ..Self::new(origin, edge, &blocked, written) })
    }

    fn new(origin: [f64; 2], edge: Edge, blocked: &[Polygon], written: Written) -> Self {
        let narrow = |&[x, y]: &[f64; 2]| Point::new(x as f32, y as f32);
        let obstacles: Vec<Vec<Vec<Point>>> = (blocked.iter())
            .map(|polygon| polygon.iter().map(|ring| ring.iter().map(narrow).collect()).collect())
            .collect();
        let size = narrow(&written.size);
        let side = size.x.max(size.y);
        let walls = (!obstacles.is_empty()).then(|| Walls::new(obstacles.iter().flatten(), size));
        let covers = Covers::new(obstacles.iter().filter_map(|polygon| polygon.first()), side);
        Self { size, origin, edge, obstacles, walls, covers, warnings: Vec::new(), written }
    }

    /// The name and text of the map file, if there is one.
    #[doc(hidden)]
    pub fn map(&self) -> Option<(&str, &str)> {
        self.written.map.as_ref().map(|(name, text)| (name.as_str(), text.as_str()))
    }

    /// The corner and size as given, without the rounding of the field's coordinates.
    pub(crate) fn frame(&self) -> ([f64; 2], [f64; 2]) {
        (self.origin, self.written.size)
    }

    /// Where the field lies, for a message about a place that is off it.
    pub(crate) fn whereabouts(&self) -> String {
        let ([x, y], [width, height]) = self.frame();
        let converted = match self.written.units.map(|index| UNITS[index]) {
            None | Some((_, Units::Metres)) => String::new(),
            Some((name, _)) => {
                format!(", as a map in {name} becomes metres from its lower left corner")
            }
        };
        format!("the field is {width:.1} by {height:.1} m from ({x}, {y}){converted}")
    }

    pub(crate) fn to_toml(&self, map_name: &str) -> String {
        let Written { size, obstacles, map, walkable, units } = &self.written;
        let mut text = String::from("[arena]\n");
        let _ = match map {
            Some(_) => writeln!(
                text,
                "map = {}\npolygons = \"{}\"",
                quoted(map_name),
                POLYGONS[usize::from(*walkable)]
            ),
            None => writeln!(
                text,
                "width = {}\nheight = {}",
                number_text(size[0]),
                number_text(size[1])
            ),
        };
        if let Some(units) = units {
            let _ = writeln!(text, "units = \"{}\"", UNITS[*units].0);
        }
        let edge = EDGES.iter().find(|edge| edge.1 == self.edge).map_or("", |edge| edge.0);
        let lines: String =
            obstacles.iter().map(|p| format!("\n    {},", polygon::to_toml(p))).collect();
        let end = if lines.is_empty() { "" } else { "\n" };
        let _ = writeln!(text, "edge = \"{edge}\"\nobstacles = [{lines}{end}]");
        text
    }
}

fn shifted(mut polygons: Vec<Polygon>, origin: [f64; 2]) -> Vec<Polygon> {
    for [x, y] in polygons.iter_mut().flatten().flatten() {
        (*x, *y) = (*x - origin[0], *y - origin[1]);
    }
    polygons
}

/// Whether a polygon misses the field, or is so large that clipping it would lose millimetres.
fn is_astray(polygon: &Polygon, size: [f64; 2]) -> bool {
    let [low, high] = polygon::extent(std::slice::from_ref(polygon));
    let misses = (0..2).any(|axis| high[axis] <= 0.0 || low[axis] >= size[axis]);
    misses || low.iter().chain(&high).any(|at| at.abs() > 4.0 * limits::SIDE)
}
