//! Loading an experiment, and what stays the same through its matches.

use crate::foreign::{DaintePoint, array, fill, needed};
use crate::status::{DainteStatus, Failure, guarded};
use dainte_sim::internal::replay::{BoardInfo, Header};
use dainte_sim::internal::settings::decode_text;
use dainte_sim::{Registry, Scenario};
use std::mem::MaybeUninit;

/// A field, a game and its teams, ready to be played any number of times.
pub struct DainteScenario {
    pub(crate) scenario: Scenario,
    board: Option<BoardInfo>,
}

/// What stays the same through a scenario's matches.
#[repr(C)]
pub struct DainteScenarioInfo {
    /// The field's lower left corner, in the coordinates of its map.
    pub origin_x: f64,
    /// The same upwards.
    pub origin_y: f64,
    /// Seconds in a tick.
    pub tick: f64,
    /// The field's width and height.
    pub size: DaintePoint,
    /// At 0, players are points.
    pub body_radius: f32,
    /// The time limit in ticks.
    pub ticks: u32,
    /// Players at the start. Their ids count up from 0 through the teams.
    pub players: u32,
    /// Teams, which are in order of their names.
    pub teams: u32,
}

/// The teams' names, for `dainte_scenario_names`.
pub const DAINTE_NAMES_TEAMS: u32 = 0;
/// The sides' names.
pub const DAINTE_NAMES_SIDES: u32 = 1;
/// The names of the scores that each side has in a custom game.
pub const DAINTE_NAMES_SCORES: u32 = 2;
/// The names of the states that each player has in a custom game.
pub const DAINTE_NAMES_STATES: u32 = 3;
/// The names of a custom game's kinds of item.
pub const DAINTE_NAMES_ITEMS: u32 = 4;
/// The names of the events that a custom game announces.
pub const DAINTE_NAMES_EVENTS: u32 = 5;
/// The names of a custom game's actions.
pub const DAINTE_NAMES_ACTIONS: u32 = 6;
/// The names of a custom game's doors.
pub const DAINTE_NAMES_DOORS: u32 = 7;
/// For each team, the name of its class, which is empty if it has none.
pub const DAINTE_NAMES_CLASSES: u32 = 8;

/// Loads the bytes of an `experiment.toml`, of the map that it names, and of a `best.toml`.
/// The map and the champion may be null with a length of 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dainte_scenario_load(
    experiment: *const u8,
    experiment_length: usize,
    map: *const u8,
    map_length: usize,
    champion: *const u8,
    champion_length: usize,
    scenario: Option<&mut MaybeUninit<Box<DainteScenario>>>,
) -> DainteStatus {
    guarded(|| {
        let out = needed(scenario, "scenario")?;
        let registry = Registry::default();
        // SAFETY: each pointer comes with its length, as the header asks.
        let (experiment, map, champion) = unsafe {
            (
                array(experiment, experiment_length, "experiment")?,
                array(map, map_length, "map")?,
                array(champion, champion_length, "champion")?,
            )
        };
        if experiment.is_empty() {
            return Err(Failure::argument("the experiment has no bytes"));
        }
        let load_map = |_: &str| match map {
            [] => Err(std::io::Error::other("its bytes were not given")),
            _ => Ok(map.to_vec()),
        };
        let mut scenario = Scenario::from_toml_with_map(
            "experiment",
            &decode_text("experiment", experiment)?,
            &registry,
            load_map,
        )?;
        if !champion.is_empty() {
            scenario = scenario.with_stats_from(
                "champion",
                &decode_text("champion", champion)?,
                &registry,
            )?;
        }
        out.write(Box::new(DainteScenario { board: Header::new(&scenario, 0).board, scenario }));
        Ok(())
    })
}

/// Works out all the paths of a level now, so that no tick has to wait for one. On the largest
/// levels that takes seconds and 200 MB.
#[unsafe(no_mangle)]
pub extern "C" fn dainte_scenario_warm_up(scenario: Option<&DainteScenario>) -> DainteStatus {
    guarded(|| needed(scenario, "scenario").map(|loaded| loaded.scenario.warm_up()))
}

/// Frees a scenario. Null is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn dainte_scenario_free(scenario: Option<Box<DainteScenario>>) {
    drop(scenario);
}

/// Reads the field, the clock and the counts.
#[unsafe(no_mangle)]
pub extern "C" fn dainte_scenario_info(
    scenario: Option<&DainteScenario>,
    info: Option<&mut MaybeUninit<DainteScenarioInfo>>,
) -> DainteStatus {
    guarded(|| {
        let scenario = &needed(scenario, "scenario")?.scenario;
        let game = scenario.game();
        let [origin_x, origin_y] = scenario.arena().to_map(Default::default());
        needed(info, "info")?.write(DainteScenarioInfo {
            origin_x,
            origin_y,
            tick: game.tick,
            size: scenario.arena().size().into(),
            body_radius: game.body_radius as f32,
            ticks: game.ticks,
            players: scenario.players(),
            teams: scenario.teams().len() as u32,
        });
        Ok(())
    })
}

/// Reads the names of one `DAINTE_NAMES_` kind, in the order of their indices. Each ends with a
/// zero byte, and the count is of bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dainte_scenario_names(
    scenario: Option<&DainteScenario>,
    kind: u32,
    bytes: *mut u8,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> DainteStatus {
    guarded(|| {
        let DainteScenario { scenario, board } = needed(scenario, "scenario")?;
        let of_board = |names: fn(&BoardInfo) -> &Vec<String>| {
            board.iter().flat_map(names).map(String::as_str).collect()
        };
        let names: Vec<&str> = match kind {
            DAINTE_NAMES_TEAMS => scenario.teams().iter().map(|team| team.name.as_str()).collect(),
            DAINTE_NAMES_SIDES => scenario.sides().iter().map(String::as_str).collect(),
            DAINTE_NAMES_SCORES => of_board(|board| &board.scores),
            DAINTE_NAMES_STATES => of_board(|board| &board.states),
            DAINTE_NAMES_ITEMS => of_board(|board| &board.items),
            DAINTE_NAMES_EVENTS => of_board(|board| &board.events),
            DAINTE_NAMES_ACTIONS => scenario.game().definition().actions.names().collect(),
            DAINTE_NAMES_DOORS => scenario.game().definition().doors.names().collect(),
            DAINTE_NAMES_CLASSES => {
                scenario.teams().iter().map(|team| team.class().unwrap_or_default()).collect()
            }
            _ => return Err(Failure::argument(format!("there is no kind of name {kind}"))),
        };
        // SAFETY: the array comes with its capacity, as the header asks.
        unsafe {
            fill(bytes, capacity, count, || names.iter().flat_map(|name| name.bytes().chain([0])))
        }
    })
}
