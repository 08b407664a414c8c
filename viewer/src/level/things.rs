//! The walls, bases, waypoints, zones and items that a file writes out, in the map's coordinates.

use super::document::{Edit, Step};
use serde_json::{Value as Json, json};

type Place = [f64; 2];

#[derive(Clone)]
pub enum Figure {
    Disc(Place, f64),
    /// An outline, and then any holes.
    Polygon(Vec<Vec<Place>>),
}

/// The part of a figure that is held.
#[derive(Clone, Copy)]
pub enum Grip {
    Whole,
    Rim,
    /// A ring, and a corner of that.
    Corner(usize, usize),
}

#[derive(Clone)]
pub struct Thing {
    pub name: String,
    /// Where the file has it, and what is taken out of the file to erase it.
    pub path: Vec<Step>,
    pub erased: Vec<Step>,
    pub figure: Figure,
}

fn distance(a: Place, b: Place) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// To a millimetre, so that sums leave no long tails in the file.
fn tidy(metres: f64) -> f64 {
    (metres * 1e3).round() / 1e3
}

impl Figure {
    /// Nothing for a place that is only named.
    fn read(json: &Json) -> Option<Self> {
        if let Some((x, y)) = json["x"].as_f64().zip(json["y"].as_f64()) {
            return Some(Self::Disc([x, y], json["radius"].as_f64().unwrap_or(1.0)));
        }
        let rings =
            serde_json::from_value(json.clone()).or_else(|_| serde_json::from_value(json!([json])));
        rings.ok().map(Self::Polygon)
    }

    pub fn to_json(&self) -> Json {
        match self {
            Self::Disc([x, y], radius) => json!({ "x": x, "y": y, "radius": radius }),
            Self::Polygon(rings) if rings.len() == 1 => json!(rings[0]),
            Self::Polygon(rings) => json!(rings),
        }
    }

    /// Between two corners, and at least this `thick`.
    pub fn rectangle(from: Place, to: Place, thick: f64) -> Self {
        let [left, bottom] = [0, 1].map(|axis| from[axis].min(to[axis]));
        let [right, top] =
            [0, 1].map(|axis| tidy(from[axis].max(to[axis]).max([left, bottom][axis] + thick)));
        Self::Polygon(vec![vec![[left, bottom], [right, bottom], [right, top], [left, top]]])
    }

    /// Round `centre` and through `rim`. If those are the same, it has the `usual` radius.
    pub fn disc(centre: Place, rim: Place, usual: f64) -> Self {
        let radius = (distance(centre, rim) * 10.0).round() / 10.0;
        Self::Disc(centre, if radius > 0.0 { radius } else { usual })
    }

    /// What a pointer that reaches this many metres would hold.
    pub fn grip(&self, at: Place, reach: f64) -> Option<Grip> {
        match self {
            Self::Disc(centre, radius) => match distance(*centre, at) {
                off if off > radius + reach => None,
                off if off > (radius - reach).max(reach) => Some(Grip::Rim),
                _ => Some(Grip::Whole),
            },
            Self::Polygon(rings) => {
                let near = |(ring, corners): (usize, &Vec<Place>)| {
                    Some(Grip::Corner(
                        ring,
                        corners.iter().position(|&corner| distance(corner, at) < reach)?,
                    ))
                };
                let sides =
                    rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
                let is_passed = |(a, b): &(&Place, &Place)| {
                    (a[1] > at[1]) != (b[1] > at[1])
                        && at[0] < a[0] + (at[1] - a[1]) / (b[1] - a[1]) * (b[0] - a[0])
                };
                let is_inside = sides.filter(is_passed).count() % 2 == 1;
                rings.iter().enumerate().find_map(near).or(is_inside.then_some(Grip::Whole))
            }
        }
    }

    pub fn dragged(&self, grip: Grip, from: Place, to: Place) -> Self {
        let moved = |place: &Place| [0, 1].map(|axis| tidy(place[axis] + to[axis] - from[axis]));
        match (self, grip) {
            (Self::Disc(centre, radius), Grip::Rim) => Self::disc(*centre, to, *radius),
            (Self::Disc(centre, radius), _) => Self::Disc(moved(centre), *radius),
            (Self::Polygon(rings), Grip::Corner(ring, corner)) => {
                let mut rings = rings.clone();
                rings[ring][corner] = to;
                Self::Polygon(rings)
            }
            (Self::Polygon(rings), _) => {
                Self::Polygon(rings.iter().map(|ring| ring.iter().map(moved).collect()).collect())
            }
        }
    }
}

fn entries(table: &Json) -> impl Iterator<Item = (&str, &Json)> {
    table.as_object().into_iter().flatten().map(|(key, value)| (key.as_str(), value))
}

fn listed(list: &Json) -> impl Iterator<Item = (usize, &Json)> {
    list.as_array().into_iter().flatten().enumerate()
}

impl Thing {
    /// All in a `written` definition, with those that are mostly small first, as they lie on top.
    /// A base that it leaves out is taken from the definition as it was last `compiled`.
    pub fn all(written: &Json, compiled: &Json) -> Vec<Self> {
        let mut things = Vec::new();
        let mut add = |name: String, path: Vec<Step>, erased_steps: usize, json: &Json| {
            things.extend(Figure::read(json).map(|figure| Self {
                name,
                erased: path[..erased_steps].to_vec(),
                path,
                figure,
            }));
        };
        for (team, given) in entries(&written["teams"]) {
            for (index, waypoint) in listed(&given["route"]) {
                let name = format!("Waypoint {} of {team}", index + 1);
                let path = vec!["teams".into(), team.into(), "route".into(), Step::Index(index)];
                for (choice, place) in listed(&waypoint["any"]) {
                    add(
                        name.clone(),
                        [&path[..], &["any".into(), Step::Index(choice)]].concat(),
                        6,
                        place,
                    );
                }
                add(name, path, 4, waypoint);
            }
        }
        for (kind, item) in entries(&written["game"]["items"]) {
            add(
                format!("Where {kind} appears"),
                ["game", "items", kind, "at"].map(Step::from).into(),
                3,
                &item["at"],
            );
        }
        for (index, wall) in listed(&written["arena"]["obstacles"]) {
            add(
                format!("Wall {}", index + 1),
                vec!["arena".into(), "obstacles".into(), Step::Index(index)],
                3,
                wall,
            );
        }
        for (zone, shape) in entries(&written["game"]["zones"]) {
            add(
                format!("The zone {zone}"),
                ["game", "zones", zone].map(Step::from).into(),
                3,
                shape,
            );
        }
        for (team, given) in entries(&written["teams"]) {
            let base = if given["base"].is_null() {
                &compiled["teams"][team]["base"]
            } else {
                &given["base"]
            };
            add(
                format!("The base of {team}"),
                ["teams", team, "base"].map(Step::from).into(),
                3,
                base,
            );
        }
        things
    }
}

impl Edit {
    /// Opens the cell of a `written` definition's grid that lies at a place, if it has a grid.
    pub fn opening_cell(written: &Json, [x, y]: Place) -> Option<Self> {
        let rows = written["arena"]["grid"].as_array()?;
        let scale = written["arena"]["scale"].as_f64().unwrap_or(1.0);
        if x < 0.0 || y < 0.0 {
            return None;
        }
        let row = rows.len().checked_sub(1 + (y / scale) as usize)?;
        let mut cells: Vec<_> = rows[row].as_str()?.chars().collect();
        *cells.get_mut((x / scale) as usize)? = '.';
        Some(Self::Set(
            vec!["arena".into(), "grid".into(), Step::Index(row)],
            String::from_iter(cells).into(),
        ))
    }
}
