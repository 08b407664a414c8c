//! A scenario's paths, and who cannot get where.

use super::{Scenario, Team};
use crate::definition::{DefinitionError, Role};
use crate::geometry::Point;
use crate::limits;
use crate::paths::Paths;
use crate::random::Key;
use std::collections::BTreeSet;

/// Random points that stand for a base, besides the places of its players.
const BASE_SAMPLES: u64 = 200;

impl Scenario {
    /// Whether some team has a brain that finds paths.
    pub fn needs_paths(&self) -> bool {
        self.teams().iter().any(|team| team.stats.brain.finds_paths)
    }

    /// Works out where a body can go, which otherwise the first tick that needs it does. That takes
    /// seconds on a large map, so `progress` hears the share that is done. Clones of the scenario
    /// share the result, also with other stats.
    pub fn make_paths(&self, progress: impl FnMut(f64)) {
        self.paths_with(progress);
    }

    /// Makes the paths and all their tables, which ticks otherwise fill as they need them. No tick
    /// then waits for one. On a level of 5,000 corners it takes seconds, and 200 MB.
    pub fn warm_up(&self) {
        if self.needs_paths() {
            self.paths().fill_tables();
        }
        if let Some(walls) = &self.arena().walls {
            walls.make_vicinities();
        }
    }

    #[inline]
    pub(crate) fn paths(&self) -> &Paths {
        self.paths_with(|_| {})
    }

    #[inline]
    fn paths_with(&self, progress: impl FnMut(f64)) -> &Paths {
        self.0.paths.get_or_init(|| {
            let goals =
                self.teams().iter().flat_map(Team::fixed_waypoints).map(|goal| goal.position);
            let zones =
                self.custom().into_iter().flat_map(|game| &game.zones).map(|zone| zone.heart);
            Paths::new(
                self.arena(),
                self.game().body_radius as f32,
                goals.chain(zones).collect(),
                progress,
            )
        })
    }

    /// The points of the shortest path that a body can take between two points, if there is one.
    /// An end at which no body can stand is moved to the nearest point where one can.
    pub fn shortest_path(&self, from: Point, to: Point) -> Option<Vec<Point>> {
        (from.is_finite() && to.is_finite()).then(|| self.paths().shortest(from, to))?
    }

    /// Whether a body can get from one point to another. It is far quicker than finding the path.
    pub fn is_reachable(&self, from: Point, to: Point) -> bool {
        let region = |point: Point| {
            let spot = self.paths().spot_near(Some(point).filter(|point| point.is_finite())?)?;
            Some(self.paths().region(spot))
        };
        region(from).is_some_and(|start| Some(start) == region(to))
    }

    /// Whether the arena is within the limit for paths.
    pub fn is_navigable(&self) -> bool {
        self.arena().corners() <= limits::NAVIGABLE_CORNERS
    }

    pub(super) fn check_navigable(&self) -> Result<(), DefinitionError> {
        let finder = self.teams().iter().find(|team| team.stats.brain.finds_paths);
        let Some(team) = finder.filter(|_| !self.is_navigable()) else { return Ok(()) };
        let (brain, corners, most) =
            (team.stats.brain(), self.arena().corners(), limits::NAVIGABLE_CORNERS);
        let cause = format!(
            "the obstacles have {corners} corners, over the limit of {most} for the {brain} brain; simplify the map, or use a part of it"
        );
        Err(DefinitionError::new(cause).at("brain").at(team.name.as_str()).at("teams"))
    }

    /// A sentence for each waypoint that a team cannot get to, and for taggers and runners who cannot meet.
    pub fn out_of_reach(&self) -> Vec<String> {
        if self.arena().walls.is_none() || !self.is_navigable() {
            return Vec::new();
        }
        let (mut found, mut layout, mut homes) = (Vec::new(), &self.0.layout[..], Vec::new());
        for team in self.teams() {
            let places = layout.split_off(..team.players as usize).unwrap_or_default();
            let regions = self.regions_of(team, places);
            found.extend(self.unreachable_waypoints(team, &regions));
            homes.extend((!places.is_empty()).then_some((team, regions)));
        }
        for (name, zone) in
            self.custom().iter().flat_map(|game| game.names.zones.iter().zip(&game.zones))
        {
            let region = self.paths().spot_near(zone.heart).map(|spot| self.paths().region(spot));
            if !homes.iter().any(|(_, home)| region.is_some_and(|region| home.contains(&region))) {
                found.push(format!("no team can reach the zone {name:?}{}", self.no_gap()));
            }
        }
        let in_role =
            |role| homes.iter().filter(move |home| home.0.role == role && self.game().info.tags);
        for (runners, own) in in_role(Role::Runner) {
            for (taggers, theirs) in
                in_role(Role::Tagger).filter(|(_, theirs)| !own.is_subset(theirs))
            {
                let (taggers, runners) = (&taggers.name, &runners.name);
                let part = if own.is_disjoint(theirs) { "" } else { "a part of " };
                found.push(format!(
                    "team {taggers:?} cannot reach {part}the base of team {runners:?}{}",
                    self.no_gap()
                ));
            }
        }
        found
    }

    fn regions_of(&self, team: &Team, places: &[Point]) -> BTreeSet<u32> {
        let (paths, is_ring) = (self.paths(), team.base.place_on_ring(0, 1).is_some());
        let drawn = (0..BASE_SAMPLES)
            .filter(|_| !is_ring)
            .filter_map(|index| paths.spot_at(team.base.draw(Key::new(index))?));
        let spots = places.iter().filter_map(|&place| paths.spot_near(place)).chain(drawn);
        spots.map(|spot| paths.region(spot)).collect()
    }

    fn unreachable_waypoints(&self, team: &Team, home: &BTreeSet<u32>) -> Vec<String> {
        let (paths, name, mut found) = (self.paths(), &team.name, Vec::new());
        for leg in (0..team.route_length()).filter(|_| team.players > 0) {
            let mut served = BTreeSet::new();
            for place in team.places(leg) {
                let spot = paths
                    .spot_near(place.position)
                    .filter(|spot| spot.point.distance(place.position) <= place.radius);
                let ([x, y], number) = (self.arena().to_map(place.position), leg + 1);
                let waypoint = format!("waypoint {number} of team {name:?}, at ({x:.1}, {y:.1})");
                match spot.map(|spot| paths.region(spot)) {
                    None => found.push(format!("{waypoint}, has no room to stand in")),
                    Some(region) if home.contains(&region) => drop(served.insert(region)),
                    Some(_) => found.push(format!(
                        "{waypoint}, cannot be reached from its base{}",
                        self.no_gap()
                    )),
                }
            }
            if !served.is_empty() && served != *home {
                found.push(format!(
                    "waypoint {} of team {name:?} cannot be reached from a part of its base{}",
                    leg + 1,
                    self.no_gap()
                ));
            }
        }
        found
    }

    fn no_gap(&self) -> String {
        match self.game().body_radius {
            0.0 => ", as walls lie all the way between".to_owned(),
            radius => format!(", as no gap is wide enough for a body of radius {radius} m"),
        }
    }

    /// Advice for taggers who cannot find their way, if a wall stands between them and some runners.
    pub fn walled_off_hunters(&self) -> Option<String> {
        let in_role =
            |role| self.teams().iter().filter(move |team| team.role == role && team.players > 0);
        let is_walled_off = |taggers: &&Team| {
            in_role(Role::Runner)
                .any(|runners| self.arena().is_blocked(taggers.base.centre, runners.base.centre))
        };
        let team = in_role(Role::Tagger)
            .filter(|team| !team.stats.brain.finds_paths)
            .find(is_walled_off)?;
        let (name, brain) = (&team.name, team.stats.brain());
        self.game().info.tags.then(|| {
            format!("a wall stands between team {name:?} and its prey, and the {brain} brain finds no way round walls; brain = \"navigator\" does")
        })
    }
}
