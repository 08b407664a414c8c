//! What a game keeps of a frame besides its players' poses: their states, the scores and the items.
//! In a game such as tag, the board is empty.

use super::in_flight::{Flight, Hit};
use super::items::{Item, Piece};
use super::{Blocks, Slot, World};
use crate::math::geometry::Point;
use crate::math::lanes::{Column, dispatch};
use crate::math::random::Key;
use crate::scenario::Scenario;
use crate::scenario::script::program::{CARRIED, FIRST_STATE};
use crate::spec::limits;

/// Which effect of which rule. A later one is greater.
pub(crate) type Origin = (u16, u16);

/// Why a match cannot go on. Mostly it is where a formula gave no number.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Fault {
    /// Each of these has the index of a state, a lock, a want or a rule.
    Start(usize),
    Want(usize),
    Condition(usize),
    Effect(Origin),
    Lock(usize),
    TooManyItems,
}

/// Some players who have been spawned, and wait for a place on their team and for room.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arrivals {
    pub team: usize,
    /// With none, they start in their base.
    pub zone: Option<usize>,
    pub count: u32,
}

/// How many players are in a zone.
#[derive(Clone, Debug, Default)]
pub(crate) struct Occupants {
    /// Each lane is a side.
    pub by_side: Column,
    pub all: f32,
}

#[derive(Clone, Debug)]
pub(crate) struct Board {
    /// Laid out as [`program`](crate::scenario::script::program) says.
    pub columns: Blocks<Column>,
    /// Side by side, each with all its scores.
    pub scores: Vec<f64>,
    /// How often one of them has changed.
    pub rescorings: u32,
    /// Kind by kind, and then those that launches have made.
    pub pieces: Vec<Piece>,
    pub flights: Vec<Flight>,
    /// No item went more metres than this in the last tick.
    pub longest_flight: f32,
    pub hits: Vec<Hit>,
    pub waiting: Vec<Arrivals>,
    /// For each team and state, the sum over those players whose places others have taken since.
    pub retired: Vec<f64>,
    /// How often each event has happened, and then each team has used each action.
    pub tallies: Vec<u32>,
    /// A bit for each event that the last tick announced.
    pub happened: u32,
    /// No piece is carried or due before this frame.
    pub next_survey: u32,
    /// Zone by zone.
    pub occupants: Vec<Occupants>,
    pub fault: Option<Fault>,
}

impl Board {
    pub(super) fn new(scenario: &Scenario) -> Self {
        let script = scenario.script();
        let sides = scenario.sides().len();
        let mut pieces = Vec::new();
        for (index, kind) in script.items.iter().enumerate() {
            let item = Item::at_rest(index, Point::ZERO);
            pieces.resize(kind.pieces.end, Piece { item, is_used_up: true, due: Some(0) });
        }
        Self {
            columns: Blocks::new(if script.is_empty() { 0 } else { script.names.columns() }),
            scores: vec![0.0; sides * script.names.scores.len()],
            pieces,
            rescorings: 0,
            flights: Vec::new(),
            longest_flight: 0.0,
            hits: Vec::new(),
            waiting: Vec::new(),
            retired: vec![
                0.0;
                if script.spawns {
                    scenario.teams().len() * script.names.states.len()
                } else {
                    0
                }
            ],
            tallies: vec![0; script.tallies.len()],
            happened: 0,
            next_survey: 0,
            occupants: vec![Occupants::default(); script.zones.len()],
            fault: None,
        }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.columns.stride == 0
    }

    pub fn get(&self, slot: Slot, column: usize) -> f32 {
        self.columns.of_block(slot.block)[column][slot.lane]
    }

    pub fn set(&mut self, slot: Slot, column: usize, value: f32) {
        self.columns.of_block_mut(slot.block)[column][slot.lane] = value;
    }

    /// The index of the piece that a player carries.
    pub fn carried(&self, slot: Slot) -> Option<usize> {
        if self.is_empty() {
            return None;
        }
        (self.get(slot, CARRIED) as usize).checked_sub(1)
    }
}

impl World {
    /// The names and values of a player's states and timers. One who has left keeps its last.
    pub fn state_of(&self, id: u32) -> impl Iterator<Item = (&str, f32)> {
        self.slots.get(id as usize).into_iter().flat_map(move |&slot| {
            let states = self.scenario.script().names.states.iter().zip(FIRST_STATE..);
            states.map(move |(name, column)| {
                (name.as_str(), self.board.get(Slot::numbered(slot), column))
            })
        })
    }

    /// The value of one of a player's states, if there is such a player and such a state.
    pub fn state(&self, id: u32, name: &str) -> Option<f32> {
        self.state_of(id).find(|state| state.0 == name).map(|state| state.1)
    }

    /// The names and values of a side's scores.
    pub fn scores_of(&self, side: usize) -> impl Iterator<Item = (&str, f64)> {
        let names = &self.scenario.script().names.scores;
        let values = self.board.scores.iter().skip(side * names.len());
        names.iter().map(String::as_str).zip(values.copied())
    }

    /// Each side's scores, and then each state's mean over those who started on each team.
    pub(crate) fn figures(&self) -> Vec<f64> {
        let states = self.scenario.script().names.states.len();
        let mut figures = self.board.scores.clone();
        let first_mean = figures.len();
        figures.resize(first_mean + self.entered.len() * states, 0.0);
        for (index, sum) in self.board.retired.iter().enumerate() {
            figures[first_mean + index] = sum / f64::from(self.entered[index / states].max(1));
        }
        // A place that nobody has had yet has zeros.
        for slot in self.slots.iter().map(|&slot| Slot::numbered(slot)) {
            let team = self.rosters[slot.block].origin[slot.lane] as usize;
            for state in 0..states {
                let value = self.board.get(slot, FIRST_STATE + state);
                figures[first_mean + team * states + state] +=
                    f64::from(value) / f64::from(self.entered[team].max(1));
            }
        }
        figures
    }

    /// The seconds until a player can use the action with this index again, if its team has that.
    pub(crate) fn cooldown(&self, slot: Slot, action: usize) -> Option<f32> {
        let script = self.scenario.script();
        let team = self.rosters[slot.block].team[slot.lane] as usize;
        let has_it = script.rules[script.actions()][action].trigger.teams.contains(&team);
        has_it.then(|| self.board.get(slot, script.names.first_cooldown() + action))
    }

    /// The names of a player's actions, each with the seconds until it can use that again.
    pub fn cooldowns_of(&self, id: u32) -> impl Iterator<Item = (&str, f32)> {
        let actions = self.scenario.script().names.actions.iter().enumerate();
        actions.filter_map(move |(action, name)| {
            Some((name.as_str(), self.cooldown(self.slot(id)?, action)?))
        })
    }

    /// Why the match cannot go on, in the words of the experiment file.
    pub(crate) fn fault(&self) -> Option<String> {
        let names = &self.scenario.script().names;
        let game = self.scenario.game().definition();
        let action = |rule: usize| game.actions.iter().nth(rule - game.on.len());
        let place = match self.board.fault? {
            Fault::TooManyItems => {
                let most = limits::LAUNCHED;
                return Some(format!(
                    "launched items came to more than the limit of {most} on the field; give them a range, or use them up"
                ));
            }
            Fault::Start(state) => format!("the start of the state {:?}", names.states[state]),
            Fault::Want(want) => format!("the want {:?}", names.wants[want]),
            Fault::Lock(lock) => {
                let mut doors = self.scenario.script().doors.all.iter();
                format!("the door {:?}", doors.find(|door| door.lock == Some(lock))?.name)
            }
            Fault::Condition(rule) if let Some(given) = game.on.get(rule) => {
                format!("the if or the within of rule {} ({:?})", rule + 1, given.effects[0])
            }
            Fault::Condition(rule) => format!("the action {:?}", action(rule)?.0),
            Fault::Effect((rule, step)) if let Some(given) = game.on.get(usize::from(rule)) => {
                format!("{:?} in rule {}", given.effects[usize::from(step)], rule + 1)
            }
            Fault::Effect((rule, _)) => match action(rule.into()) {
                Some((name, _)) => format!("the action {name:?}"),
                None => "a change that the rules made to a state or a score".to_owned(),
            },
        };
        Some(no_number_from(&place))
    }

    /// Brings the doors, the items and the counts of the zones up to date with the players.
    #[inline(always)]
    pub(crate) fn survey_board(&mut self) {
        if self.tick >= self.board.next_survey {
            self.move_pieces();
        }
        if !self.scenario.script().counted_zones.is_empty() {
            self.count_occupants();
        }
        if !self.scenario.script().locks.is_empty() {
            self.try_locks();
        }
    }

    fn count_occupants(&mut self) {
        let script = self.scenario.script();
        let mut occupants = std::mem::take(&mut self.board.occupants);
        dispatch!(self.isa, simd => {
            for &zone in &script.counted_zones {
                let counts = &mut occupants[zone];
                *counts = Occupants::default();
                for (block, roster) in self.rosters.iter().enumerate() {
                    let free = roster.present & !roster.frozen;
                    for lane in self.are_in(simd, block, free, &script.zones[zone]) {
                        counts.by_side[roster.side[lane] as usize] += 1.0;
                        counts.all += 1.0;
                    }
                }
            }
        });
        self.board.occupants = occupants;
    }

    /// Mixes in all that the board holds.
    pub(super) fn board_digest(&self, hash: Key) -> Key {
        let board = &self.board;
        if board.is_empty() {
            return hash;
        }
        let first_stat = self.scenario.script().names.first_stat();
        let slots = (0..self.next_id()).filter_map(|id| self.slot(id));
        let of_players = slots.flat_map(|slot| {
            (0..first_stat).map(move |column| board.get(slot, column).to_bits().into())
        });
        let of_pieces = board.pieces.iter().flat_map(|Piece { item, is_used_up, due }| {
            [
                item.position.x.to_bits(),
                item.position.y.to_bits(),
                item.velocity.x.to_bits(),
                item.velocity.y.to_bits(),
                u32::from(*is_used_up),
                due.unwrap_or(u32::MAX),
            ]
            .map(u64::from)
        });
        of_players
            .chain(of_pieces)
            .chain(board.scores.iter().map(|score| score.to_bits()))
            .chain(
                board
                    .waiting
                    .iter()
                    .map(|arrivals| (arrivals.team as u64) << 32 | u64::from(arrivals.count)),
            )
            .fold(board.flights.iter().fold(hash, |hash, flight| flight.digest(hash)), Key::with)
    }
}

/// Says that the formula at some `place` has failed.
pub(crate) fn no_number_from(place: &str) -> String {
    format!("{place} gave no finite number, as after a division by 0")
}
