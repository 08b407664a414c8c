//! Finding each player a place in its base that is in no wall and no other body.

use super::game::Game;
use super::team::Team;
use crate::arena::{Arena, SKIN};
use crate::geometry::Point;
use crate::random::Key;
use std::collections::HashMap;

/// Random points tried for one player before its base counts as crowded.
const TRIES: u64 = 400;
/// A search of a base in rows looks at no more points along a side than this.
const MOST_ROWS: f32 = 2_000.0;
const ROW_HEIGHT: f32 = 0.866_1;

/// The places taken so far.
struct Crowd<'a> {
    arena: &'a Arena,
    radius: f32,
    places: Vec<Point>,
    /// Cells so small that each holds at most one body. Only looked up, never iterated over.
    cells: HashMap<(i32, i32), Point>,
}

impl<'a> Crowd<'a> {
    fn new(arena: &'a Arena, game: &Game, teams: &[Team]) -> Self {
        let places = Vec::with_capacity(teams.iter().map(|team| team.players as usize).sum());
        Self { arena, radius: game.body_radius as f32, places, cells: HashMap::new() }
    }

    fn spacing(&self) -> f32 {
        2.0 * self.radius + SKIN
    }

    fn try_place(&mut self, point: Point) -> bool {
        if !self.arena.has_room(point, self.radius) {
            return false;
        }
        if self.radius > 0.0 {
            let cell = self.spacing() / 1.5;
            let (x, y) = ((point.x / cell) as i32, (point.y / cell) as i32);
            let around =
                (0..25).filter_map(|index| self.cells.get(&(x + index % 5 - 2, y + index / 5 - 2)));
            if around.into_iter().any(|&other| (other - point).length() < self.spacing()) {
                return false;
            }
            self.cells.insert((x, y), point);
        }
        self.places.push(point);
        true
    }

    fn scatter(&mut self, team: &Team, key: Key) -> bool {
        (0..team.players).all(|index| match team.base.place_on_ring(index, team.players) {
            Some(point) => self.try_place(point),
            None => {
                let key = key.with(self.places.len() as u64);
                (0..TRIES)
                    .filter_map(|attempt| team.base.draw(key.with(attempt)))
                    .any(|at| self.try_place(at))
            }
        })
    }

    /// Fills the base in staggered rows, which packs tighter than chance does. Gives how many fit.
    fn line_up(&mut self, team: &Team) -> u32 {
        let (first, wanted) = (self.places.len(), team.players as usize);
        let (low, size) = (team.base.bounds.low, team.base.bounds.size());
        let step = (self.spacing() + SKIN).max(size.x.max(size.y) / MOST_ROWS);
        let low = Point::new(low.x.max(self.radius), low.y.max(self.radius));
        'rows: for row in 0..=(size.y / step / ROW_HEIGHT) as u32 {
            for column in 0..=(size.x / step) as u32 {
                let offset =
                    Point::new(column as f32 + (row % 2) as f32 / 2.0, row as f32 * ROW_HEIGHT);
                let point = low + offset * step;
                if self.places.len() - first == wanted {
                    break 'rows;
                } else if team.base.contains(point) {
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
}

/// Random places, or the index of a team whose base is too crowded for them.
pub(super) fn scatter(
    arena: &Arena,
    game: &Game,
    teams: &[Team],
    seed: u64,
) -> Result<Vec<Point>, usize> {
    let mut crowd = Crowd::new(arena, game, teams);
    let key = Key::new(seed).purpose("place");
    match teams.iter().position(|team| !crowd.scatter(team, key)) {
        Some(crowded) => Err(crowded),
        None => Ok(crowd.places),
    }
}

/// For a seed on which scattering gets stuck: the crowded team stands as in `layout`, and the
/// others are still scattered if they can be.
pub(super) fn scatter_after(
    arena: &Arena,
    game: &Game,
    teams: &[Team],
    seed: u64,
    layout: &[Point],
    crowded: usize,
) -> Vec<Point> {
    let mut crowd = Crowd::new(arena, game, teams);
    let key = Key::new(seed).purpose("place");
    let sizes = teams.iter().map(|team| team.players as usize);
    let (first, size) = (sizes.take(crowded).sum::<usize>(), teams[crowded].players as usize);
    let is_placed = layout[first..first + size].iter().all(|&place| crowd.try_place(place))
        && teams
            .iter()
            .enumerate()
            .all(|(index, team)| index == crowded || crowd.scatter(team, key));
    if !is_placed {
        return layout.to_vec();
    }
    // The crowded team was placed first, and goes back to where its ids are.
    crowd.places[..first + size].rotate_left(size);
    crowd.places
}

/// Places that prove there is room for everyone, or the index of a team without and the reason.
pub(super) fn proven_layout(
    arena: &Arena,
    game: &Game,
    teams: &[Team],
) -> Result<Vec<Point>, (usize, String)> {
    let too_small = |index: usize, room: String| {
        let (Team { name, players, .. }, radius) = (&teams[index], game.body_radius);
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
    if let Ok(places) = scatter(arena, game, teams, 0) {
        return Ok(places);
    }
    let mut crowd = Crowd::new(arena, game, teams);
    for (index, team) in teams.iter().enumerate() {
        let is_ring = team.base.place_on_ring(0, 1).is_some();
        if is_ring && !crowd.scatter(team, Key::new(0)) {
            let cause =
                "is too small for its players, or runs through an obstacle or off the field";
            return Err((index, format!("the ring of team {:?} {cause}", team.name)));
        }
        match if is_ring { team.players } else { crowd.line_up(team) } {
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
