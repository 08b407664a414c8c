//! The walls, doors, bases, waypoints, zones and items that a file writes out, in the map's coordinates.

use super::{Edit, Step};
use dainte_sim::internal::settings::Setting;
use serde_json::{Value as Json, json};

pub type Place = [f64; 2];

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
    /// The line on which it starts, counted from 1.
    pub line: Option<usize>,
    /// A formula gives one of its figures, which dragging it would lose.
    pub is_bound: bool,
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

    /// Its corners, or its centre.
    pub fn places(&self) -> Vec<Place> {
        match self {
            Self::Disc(centre, _) => vec![*centre],
            Self::Polygon(rings) => rings.concat(),
        }
    }

    /// With each of its places moved.
    pub fn moved(&self, to: impl Fn(Place) -> Place) -> Self {
        let moved = |place: &Place| to(*place).map(tidy);
        match self {
            Self::Disc(centre, radius) => Self::Disc(moved(centre), *radius),
            Self::Polygon(rings) => {
                Self::Polygon(rings.iter().map(|ring| ring.iter().map(moved).collect()).collect())
            }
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
        match (self, grip) {
            (Self::Disc(centre, radius), Grip::Rim) => Self::disc(*centre, to, *radius),
            (Self::Polygon(rings), Grip::Corner(ring, corner)) => {
                let mut rings = rings.clone();
                rings[ring][corner] = to;
                Self::Polygon(rings)
            }
            _ => self.moved(|place| [0, 1].map(|axis| place[axis] + to[axis] - from[axis])),
        }
    }
}

fn entries(table: &Json) -> impl Iterator<Item = (&str, &Json)> {
    table.as_object().into_iter().flatten().map(|(key, value)| (key.as_str(), value))
}

fn listed(list: &Json) -> impl Iterator<Item = (usize, &Json)> {
    list.as_array().into_iter().flatten().enumerate()
}

/// The things of one file, as they are gathered.
struct Gathering {
    file: Option<Setting>,
    things: Vec<Thing>,
}

fn has_text(setting: &Setting) -> bool {
    let within = setting.entries().or(setting.list());
    within.map_or(setting.text().is_ok(), |within| within.iter().any(has_text))
}

impl Gathering {
    /// A place that is given for each side is a thing for each. To erase a thing, the first `erased` steps of its path are taken out.
    fn add(&mut self, name: String, path: Vec<Step>, erased: usize, json: &Json) {
        let Some(figure) = Figure::read(json) else {
            for (side, own) in entries(json).filter(|(key, _)| !["spots", "any"].contains(key)) {
                self.add(
                    format!("{name}, for {side}"),
                    [&path[..], &[side.into()]].concat(),
                    erased,
                    own,
                );
            }
            return;
        };
        let setting = self.file.as_ref().and_then(|file| {
            path.iter().try_fold(file, |setting, step| match step {
                Step::Key(key) => setting.get(key),
                Step::Index(index) => setting.list().ok()?.get(*index),
            })
        });
        let line = setting.and_then(|setting| setting.place().line());
        self.things.push(Thing {
            name,
            erased: path[..erased].to_vec(),
            path,
            figure,
            line,
            is_bound: setting.is_some_and(has_text),
        });
    }

    fn add_route(&mut self, table: &str, owner: &str, route: &Json) {
        for (index, waypoint) in listed(route) {
            let name = format!("Waypoint {} of {owner}", index + 1);
            let path = vec![table.into(), owner.into(), "route".into(), Step::Index(index)];
            for (choice, place) in listed(&waypoint["any"]) {
                self.add(
                    name.clone(),
                    [&path[..], &["any".into(), Step::Index(choice)]].concat(),
                    6,
                    place,
                );
            }
            self.add(name, path, 4, waypoint);
        }
    }
}

impl Thing {
    /// All in a `written` definition, with those that are mostly small first, as they lie on top.
    /// A base that its `text` leaves out is taken from the definition as it was `compiled`.
    pub fn all(written: &Json, compiled: &Json, text: &str) -> Vec<Self> {
        let mut all = Gathering { file: Setting::parse("", text).ok(), things: Vec::new() };
        let path = |keys: &[&str]| keys.iter().copied().map(Step::from).collect::<Vec<_>>();
        let owners = || {
            ["teams", "classes"].into_iter().flat_map(|table| {
                entries(&written[table]).map(move |(owner, given)| (table, owner, given))
            })
        };
        owners().for_each(|(table, owner, given)| all.add_route(table, owner, &given["route"]));
        for (kind, item) in entries(&written["game"]["items"]) {
            all.add(
                format!("Where {kind} appears"),
                path(&["game", "items", kind, "at"]),
                3,
                &item["at"],
            );
        }
        for (name, door) in entries(&written["game"]["doors"]) {
            all.add(
                format!("The door {name}"),
                path(&["game", "doors", name, "at"]),
                3,
                &door["at"],
            );
        }
        for (index, wall) in listed(&written["arena"]["obstacles"]) {
            all.add(
                format!("Wall {}", index + 1),
                vec!["arena".into(), "obstacles".into(), Step::Index(index)],
                3,
                wall,
            );
        }
        for (zone, shape) in entries(&written["game"]["zones"]) {
            all.add(format!("The zone {zone}"), path(&["game", "zones", zone]), 3, shape);
        }
        for (table, owner, given) in owners() {
            let base = if given["base"].is_null() {
                &compiled[table][owner]["base"]
            } else {
                &given["base"]
            };
            all.add(format!("The base of {owner}"), path(&[table, owner, "base"]), 3, base);
        }
        all.things
    }
}

/// The rows of a `written` definition's grid, from the top, if it has one.
pub(super) fn grid_of(written: &Json) -> Option<Vec<Vec<char>>> {
    let rows = written["arena"]["grid"].as_array()?.iter();
    rows.map(|row| Some(row.as_str()?.chars().collect())).collect()
}

/// The edits that make the cells at some places walls, or open them. There are none where there is no grid, or nothing changes.
pub fn painting_cells(written: &Json, places: &[Place], is_wall: bool) -> Vec<Edit> {
    let Some(before) = grid_of(written) else { return Vec::new() };
    let scale = written["arena"]["scale"].as_f64().unwrap_or(1.0);
    let mut rows = before.clone();
    for [x, y] in places.iter().filter(|place| place[0] >= 0.0 && place[1] >= 0.0) {
        let row = rows.iter_mut().rev().nth((y / scale) as usize);
        if let Some(cell) = row.and_then(|row| row.get_mut((x / scale) as usize)) {
            *cell = if is_wall { '#' } else { '.' };
        }
    }
    let changed = rows.iter().zip(&before).enumerate().filter(|(_, (new, old))| new != old);
    changed
        .map(|(index, (row, _))| {
            Edit::Set(
                vec!["arena".into(), "grid".into(), Step::Index(index)],
                String::from_iter(row).into(),
            )
        })
        .collect()
}
