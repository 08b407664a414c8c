//! What a document comes to: its mistakes, its game, and who can get where in that.

use super::{Document, Thing};
use crate::live::Live;
use crate::scene::{Heat, Moment, Stage};
use dainte::{Error, Experiment, Registry, Source};
use dainte_sim::internal::Place;
use dainte_sim::{InputError, Point, Scenario};
use serde_json::Value as Json;
use std::path::PathBuf;

/// Cells along the longer side, for each of which it is asked whether a team can get there.
const CELLS: usize = 80;
/// The faint colour of ground that is cut off, as a share of the full one.
const CUT_OFF: f32 = 0.2;

pub struct Review {
    /// That of the document.
    pub path: PathBuf,
    /// A game that would be refused is still drawn if it can be, so that its fault can be seen and mended.
    pub game: Option<Game>,
    pub mistakes: Vec<InputError>,
}

impl Review {
    /// It takes seconds on a large map, so it is for a task.
    pub fn of(document: &Document, revision: u64, registry: &Registry) -> Self {
        let path = document.path.clone();
        let mut source = match document.source() {
            Ok(source) => source,
            Err(mistake) => return Self { path, game: None, mistakes: vec![mistake] },
        };
        let (experiment, mistakes) = match source.read_or_list_mistakes(registry) {
            Ok(experiment) => (Some(experiment), Vec::new()),
            Err(mistakes) => (source.trust().read_to_play(registry).ok(), mistakes),
        };
        let game =
            experiment.map(|experiment| Game::of(experiment, &source, &document.text, revision));
        Self { path, game, mistakes }
    }

    pub fn of_failure(document: &Document, error: &Error) -> Self {
        let mistake = Place::new(&document.name()).error(error.to_string());
        Self { path: document.path.clone(), game: None, mistakes: vec![mistake] }
    }
}

pub struct Game {
    /// That of the document which it was read from.
    pub revision: u64,
    pub experiment: Experiment,
    /// Its definition, without defaults.
    pub written: Json,
    pub things: Vec<Thing>,
    /// The files that it names.
    pub inputs: Vec<PathBuf>,
    pub stage: Stage,
    /// The players at the start of its first match.
    pub spawn: Moment,
    pub warnings: Vec<String>,
    /// Ground that is out of reach for the team that has the most room.
    pub cut_off: Heat,
    /// For each team, the shortest way from its base through its waypoints.
    pub routes: Vec<Vec<Point>>,
}

impl Game {
    fn of(experiment: Experiment, source: &Source, text: &str, revision: u64) -> Self {
        let scenario = experiment.scenario();
        if scenario.needs_paths() {
            scenario.make_paths(|_| {});
        }
        let spawn = Live::new(scenario, experiment.seed());
        let written = serde_json::to_value(source.definition().ok()).unwrap_or_default();
        let compiled = serde_json::to_value(scenario.definition()).unwrap_or_default();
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
            let mut places: Vec<_> = start
                .iter()
                .copied()
                .chain(
                    spawn.stage.header.teams[team].route.iter().map(|waypoint| waypoint.position),
                )
                .collect();
            if scenario.teams()[team].definition().patrol == Some(true) {
                places.extend(places.get(1).copied());
            }
            let legs =
                places.array_windows().map_while(|&[from, to]| scenario.shortest_path(from, to));
            legs.flatten().collect()
        };
        Self {
            revision,
            things: Thing::all(&written, &compiled, text),
            written,
            inputs: source.inputs(),
            cut_off: cut_off(scenario, &starts.iter().flatten().copied().collect::<Vec<_>>()),
            routes: starts.iter().enumerate().map(route).collect(),
            warnings: scenario.warnings(),
            spawn: spawn.moment(),
            stage: spawn.stage,
            experiment,
        }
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
