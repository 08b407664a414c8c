//! A scenario's paths.

use super::{Scenario, Team};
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
        self.paths_with(progress);
    }

    /// Makes the paths and all their tables, which ticks otherwise fill as they need them. No tick
    /// then waits for one. On a level of 5,000 corners it takes seconds, and 200 MB.
    #[doc(hidden)]
    pub fn warm_up(&self) {
        if self.needs_paths() {
            self.paths().fill_tables();
        }
        if let Some(walls) = &self.arena().walls {
            walls.fill_tables();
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
            let zones = self.script().zones.iter().map(|zone| zone.heart);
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
