//! A scenario's paths.

use super::script::Script;
use super::{Scenario, Team};
use crate::level::Arena;
use crate::level::paths::Paths;
use crate::math::geometry::Point;
use crate::spec::definition::DefinitionError;
use crate::spec::limits;

impl Scenario {
    /// Whether some team has a brain that finds paths.
    #[doc(hidden)]
    pub fn needs_paths(&self) -> bool {
        self.teams().iter().any(|team| team.stats.brain.finds_paths)
    }

    /// Works out where a body can go, which otherwise the first tick that needs it does. That takes
    /// seconds on a large map, so `progress` hears the share that is done. Clones of the scenario
    /// share the result, also with other stats.
    pub fn make_paths(&self, progress: impl FnMut(f64)) {
        match self.script().doors.paths.first() {
            Some(with_no_key) => {
                with_no_key.get_or_init(|| self.paths_in(self.shut_arena(), progress))
            }
            None => self.paths_with(progress),
        };
    }

    /// Makes the paths and all their tables, which ticks otherwise fill as they need them. No tick
    /// then waits for one. On a level of 5,000 corners it takes seconds, and 200 MB.
    #[doc(hidden)]
    pub fn warm_up(&self) {
        if self.needs_paths() {
            for keys in 0..self.script().doors.paths.len().max(1) {
                self.paths_for(keys).fill_tables();
            }
        }
        if let Some(walls) = &self.arena().walls {
            walls.fill_tables();
        }
    }

    #[inline]
    /// The paths as if there were no doors.
    pub(crate) fn paths(&self) -> &Paths {
        self.paths_with(|_| {})
    }

    /// The paths of one who has these [keys](super::doors).
    #[inline(always)]
    pub(crate) fn paths_for(&self, keys: usize) -> &Paths {
        let doors = &self.script().doors;
        match doors.paths.get(keys) {
            Some(paths) => {
                paths.get_or_init(|| self.paths_in(&doors.arena_for(keys, self.arena()), |_| {}))
            }
            None => self.paths(),
        }
    }

    #[inline]
    fn paths_with(&self, progress: impl FnMut(f64)) -> &Paths {
        self.0.field.paths.get_or_init(|| self.paths_in(self.arena(), progress))
    }

    fn paths_in(&self, arena: &Arena, progress: impl FnMut(f64)) -> Paths {
        Paths::new(arena, self.game().body_radius as f32, self.goals(), progress)
    }

    /// The places that get tables of their own.
    pub(super) fn goals(&self) -> Vec<Point> {
        Self::goals_of(self.teams(), self.script())
    }

    pub(super) fn goals_of(teams: &[Team], script: &Script) -> Vec<Point> {
        let waypoints = teams.iter().flat_map(Team::fixed_waypoints).map(|goal| goal.position);
        waypoints.chain(script.zones.iter().map(|zone| zone.heart)).collect()
    }

    /// The points of the shortest path that a body can take between two points, if there is one.
    /// Doors count as open. An end at which no body can stand is moved to the nearest point where one can.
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
    #[doc(hidden)]
    pub fn is_navigable(&self) -> bool {
        self.arena().corners() <= limits::NAVIGABLE_CORNERS
    }

    pub(super) fn check_navigable(&self) -> Result<(), DefinitionError> {
        let finder = self.teams().iter().find(|team| team.stats.brain.finds_paths);
        let Some(team) = finder.filter(|_| !self.is_navigable()) else { return Ok(()) };
        let brain = team.stats.brain();
        let corners = self.arena().corners();
        let most = limits::NAVIGABLE_CORNERS;
        let cause = format!(
            "the obstacles have {corners} corners, over the limit of {most} for the {brain} brain; simplify the map, use a part of it, or set brain = \"classic\", which finds no paths"
        );
        Err(DefinitionError::new(cause).at("brain").at(team.name.as_str()).at("teams"))
    }
}
