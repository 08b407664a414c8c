//! Finding each player a place in its base that is in no wall and no other body.

use super::game::Game;
use super::team::Team;
use crate::level::{Arena, SKIN};
use crate::math::geometry::{Bounds, Point};
use crate::math::random::Key;
use crate::spec::definition::BaseDefinition;
use rustc_hash::FxHashMap;

/// Random points tried for one player before its base counts as crowded.
const TRIES: u64 = 400;
/// A search of a base in rows looks at no more points along a side than this.
const MOST_ROWS: f32 = 2_000.0;
const ROW_HEIGHT: f32 = 0.866_1;
/// Each place in a row is moved within a square of this side. Players who stood exactly in line
/// would all settle their ties in one way, which could favour a side.
const JITTER: f32 = SKIN / 2.0;
/// With no more places than this, it is quickest to look at them all.
const FEW: usize = 24;

/// The places taken so far.
struct Crowd<'a> {
    arena: &'a Arena,
    radius: f32,
    places: Vec<Point>,
    /// The places after the first [`FEW`], in cells so small that each holds at most one body. Only looked up, never iterated over.
    cells: FxHashMap<(i32, i32), Point>,
}

impl<'a> Crowd<'a> {
    fn new(arena: &'a Arena, game: &Game, teams: &[Team]) -> Self {
        let places = Vec::with_capacity(teams.iter().map(|team| team.players as usize).sum());
        Self { arena, radius: game.body_radius as f32, places, cells: FxHashMap::default() }
    }

    fn spacing(&self) -> f32 {
        2.0 * self.radius + SKIN
    }

    fn try_place(&mut self, point: Point) -> bool {
        if self.is_taken(point) || !self.arena.has_room(point, self.radius) {
            return false;
        }
        if self.radius > 0.0 && self.places.len() >= FEW {
            self.cells.insert(self.cell_of(point), point);
        }
        self.places.push(point);
        true
    }

    fn is_taken(&self, point: Point) -> bool {
        if self.radius == 0.0 {
            return false;
        }
        let is_too_close = |other: &Point| other.distance(point) < self.spacing();
        let (x, y) = self.cell_of(point);
        let mut around =
            (0..25).filter_map(|index| self.cells.get(&(x + index % 5 - 2, y + index / 5 - 2)));
        self.places.iter().take(FEW).any(is_too_close)
            || !self.cells.is_empty() && around.any(is_too_close)
    }

    fn scatter(&mut self, team: &Team, key: Key) -> bool {
        (0..team.players).all(|index| match team.base.seat(index, team.players) {
            Some(point) => self.try_place(point),
            None => {
                let key = key.with(self.places.len() as u64);
                (0..TRIES)
                    .filter_map(|attempt| team.base.draw(key.with(attempt)))
                    .any(|at| self.try_place(at))
            }
        })
    }

    /// Fills the base in staggered rows from one of its corners, which packs tighter than chance
    /// does. Gives how many fit.
    fn line_up(&mut self, team: &Team, corner: Corner, key: Key) -> u32 {
        let first = self.places.len();
        let wanted = team.players as usize;
        let margin = Point::new(self.radius, self.radius);
        let room = self.arena.size() - margin;
        let Bounds { low, high } = team.base.bounds;
        let size = high - low;
        let step = (self.spacing() + SKIN).max(size.x.max(size.y) / MOST_ROWS);
        // The first row and column lie just inside the base, whichever side they start from.
        let inset = SKIN.min(size.x / 2.0).min(size.y / 2.0);
        let start = Point::new(
            if corner.is_right { high.x.min(room.x) - inset } else { low.x.max(margin.x) + inset },
            if corner.is_top { high.y.min(room.y) - inset } else { low.y.max(margin.y) + inset },
        );
        let across = if corner.is_right { -step } else { step };
        let up = if corner.is_top { -step } else { step };
        'rows: for row in 0..=(size.y / step / ROW_HEIGHT) as u32 {
            for column in 0..=(size.x / step) as u32 {
                let offset =
                    Point::new(column as f32 + (row % 2) as f32 / 2.0, row as f32 * ROW_HEIGHT);
                let key = key.with(row.into()).with(column.into());
                let jitter = Point::new(key.for_player(0) - 0.5, key.for_player(1) - 0.5) * JITTER;
                let point = start + Point::new(offset.x * across, offset.y * up) + jitter;
                if self.places.len() - first == wanted {
                    break 'rows;
                } else if team.base.admits(point) {
                    self.try_place(point);
                }
            }
        }
        if self.radius == 0.0 && self.places.len() > first {
            let last = self.places[self.places.len() - 1];
            self.places.resize(first + wanted, last);
        }
        (self.places.len() - first) as u32
    }

    /// Lines a team up from the first of the corners that leaves room for it. Gives the most that fit.
    fn line_up_from_any(&mut self, team: &Team, key: Key) -> u32 {
        let mut most = 0;
        for corner in shuffled_corners(key) {
            let before = self.places.len();
            most = most.max(self.line_up(team, corner, key.purpose("jitter")));
            if most == team.players {
                break;
            }
            self.keep_first(before);
        }
        most
    }

    /// Takes back all the places but the first `count`.
    fn keep_first(&mut self, count: usize) {
        for place in self.places.split_off(count) {
            self.cells.remove(&self.cell_of(place));
        }
    }

    fn cell_of(&self, point: Point) -> (i32, i32) {
        let side = self.spacing() / 1.5;
        ((point.x / side) as i32, (point.y / side) as i32)
    }
}

#[derive(Clone, Copy)]
struct Corner {
    is_right: bool,
    is_top: bool,
}

/// The four corners in a random order, so that no side of the field is favoured.
fn shuffled_corners(key: Key) -> [Corner; 4] {
    let mut order = [0, 1, 2, 3];
    order.sort_by_key(|&corner| key.with(corner).bits());
    order.map(|corner| Corner { is_right: corner & 1 != 0, is_top: corner & 2 != 0 })
}

/// Where each player starts, unless this seed finds no room for them all.
pub(super) fn places(arena: &Arena, game: &Game, teams: &[Team], seed: u64) -> Option<Vec<Point>> {
    let key = Key::new(seed).purpose("place");
    let mut crowd = Crowd::new(arena, game, teams);
    if teams.iter().all(|team| crowd.scatter(team, key)) {
        return Some(crowd.places);
    }
    // In a crowded base the rows start from a random corner, and teams take their turns by lot.
    let mut order: Vec<_> = (0..teams.len()).collect();
    order.sort_by_key(|&team| key.purpose("turn").with(team as u64).bits());
    let mut crowd = Crowd::new(arena, game, teams);
    let mut by_team = vec![Vec::new(); teams.len()];
    for index in order {
        let team = &teams[index];
        let before = crowd.places.len();
        if !crowd.scatter(team, key) {
            crowd.keep_first(before);
            let key = key.purpose("corner").with(index as u64);
            if team.base.has_seats() || crowd.line_up_from_any(team, key) < team.players {
                return None;
            }
        }
        by_team[index] = crowd.places[before..].to_vec();
    }
    Some(by_team.concat())
}

/// Places that prove there is room for everyone, or the index of a team without and the reason.
pub(super) fn proven_layout(
    arena: &Arena,
    game: &Game,
    teams: &[Team],
) -> Result<Vec<Point>, (usize, String)> {
    let too_small = |index: usize, room: String| {
        let Team { name, players, .. } = &teams[index];
        let radius = game.body_radius;
        let cause = format!(
            "the base of team {name:?} is too small for {players} bodies of radius {radius} m{room}; \
             enlarge the base or have fewer players"
        );
        Err((index, cause))
    };
    for (index, team) in teams.iter().enumerate() {
        let size = team.base.bounds.grown(game.body_radius as f32).size();
        let needed =
            f64::from(team.players) * std::f64::consts::PI * game.body_radius * game.body_radius;
        if needed > f64::from(size.x) * f64::from(size.y) {
            return too_small(index, String::new());
        }
    }
    if let Some(places) = places(arena, game, teams, 0) {
        return Ok(places);
    }
    let mut crowd = Crowd::new(arena, game, teams);
    for (index, team) in teams.iter().enumerate() {
        let has_seats = team.base.has_seats();
        if has_seats && !crowd.scatter(team, Key::new(0)) {
            let cause =
                "is too small for its players, or runs through an obstacle or off the field";
            return Err(match team.base.shape {
                BaseDefinition::Spots(_) => (
                    index,
                    format!(
                        "a spot of team {:?} is in an obstacle, off the field, or too near another",
                        team.name
                    ),
                ),
                _ => (index, format!("the ring of team {:?} {cause}", team.name)),
            });
        }
        match if has_seats { team.players } else { crowd.line_up_from_any(team, Key::new(0)) } {
            placed if placed == team.players => {}
            0 if crowd.places.is_empty() || game.body_radius == 0.0 => {
                let cause = "has no room to stand: it is off the field or inside an obstacle";
                let check = arena
                    .map()
                    .map_or("", |_| "check arena.polygons if the map is made of polygons, ");
                return Err((
                    index,
                    format!(
                        "the base of team {:?} {cause}; {check}move it, or use base = \"anywhere\" ({})",
                        team.name,
                        arena.whereabouts()
                    ),
                ));
            }
            placed => return too_small(index, format!(", having room for {placed}")),
        }
    }
    Ok(crowd.places)
}
