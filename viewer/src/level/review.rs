//! What a level comes to: whether it can be played, and who can get where.

use super::document::Document;
use crate::live::Live;
use crate::scene::Heat;
use dainte::{Error, Experiment, Registry};
use dainte_sim::{Point, Scenario};
use serde_json::Value as Json;

/// Cells along the longer side, for each of which it is asked whether a team can get there.
const CELLS: usize = 80;
/// The faint colour of ground that is cut off, as a share of the full one.
const CUT_OFF: f32 = 0.2;

pub struct Review {
    pub experiment: Experiment,
    /// Its definition, with the defaults filled in.
    pub compiled: Json,
    pub spawn: Live,
    pub warnings: Vec<String>,
    /// Ground that is out of reach for the team that has the most room.
    pub cut_off: Heat,
    /// For each team, the shortest way from its base through its waypoints.
    pub routes: Vec<Vec<Point>>,
}

impl Review {
    /// It takes seconds on a large map, so it is for a task.
    pub fn of(document: &Document, registry: &Registry) -> Result<Self, Error> {
        // A level that would be refused is still drawn, so that its fault can be seen and mended.
        let mut source = document.source()?;
        let experiment = source.trust().read_to_play(registry)?;
        let scenario = experiment.scenario();
        let spawn = Live::new(scenario, experiment.seed());
        let mut warnings = Vec::from_iter(scenario.lint().err().map(|fault| fault.to_string()));
        warnings.extend(scenario.warnings());
        let start_of = |team: usize| {
            Some(spawn.game.world().players().find(|player| player.team == team)?.position)
        };
        let starts: Vec<_> = (0..scenario.teams().len())
            .map(|team| if scenario.is_navigable() { start_of(team) } else { None })
            .collect();
        let route = |(team, start): (usize, &Option<Point>)| {
            if start.is_none() {
                return Vec::new();
            }
            let places: Vec<_> = start
                .iter()
                .copied()
                .chain(
                    spawn.stage.header.teams[team].route.iter().map(|waypoint| waypoint.position),
                )
                .collect();
            let legs =
                places.array_windows().map_while(|&[from, to]| scenario.shortest_path(from, to));
            legs.flatten().collect()
        };
        Ok(Self {
            compiled: serde_json::to_value(scenario.definition()).map_err(Error::failed)?,
            cut_off: cut_off(scenario, &starts.iter().flatten().copied().collect::<Vec<_>>()),
            routes: starts.iter().enumerate().map(route).collect(),
            warnings,
            spawn,
            experiment,
        })
    }
}

/// Shading all that any team misses would, once two are parted, shade the whole field.
fn cut_off(scenario: &Scenario, starts: &[Point]) -> Heat {
    let arena = scenario.arena();
    let mut heat = Heat::new(scenario.arena().size(), CELLS);
    let radius = scenario.game().body_radius as f32;
    let open: Vec<_> =
        (0..heat.values.len()).filter(|&cell| arena.has_room(heat.centre(cell), radius)).collect();
    let missed_from = |&start: &Point| -> Vec<usize> {
        open.iter()
            .copied()
            .filter(|&cell| !scenario.is_reachable(start, heat.centre(cell)))
            .collect()
    };
    for cell in starts.iter().map(missed_from).min_by_key(Vec::len).unwrap_or_default() {
        heat.values[cell] = CUT_OFF;
    }
    heat
}
