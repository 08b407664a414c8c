//! What a game keeps of a frame besides its players' poses: their states, the scores and the items.
//! In a game such as tag, the board is empty.

use super::{Blocks, Slot, World};
use crate::math::geometry::Point;
use crate::math::lanes::{Column, dispatch};
use crate::math::random::Key;
use crate::scenario::Scenario;
use crate::scenario::script::program::{CARRIED, FIRST_STATE};

/// An item that is on the field.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Item {
    /// The index of its kind among the game's `items`, in order of their names.
    pub kind: usize,
    /// Where it lies, or where its carrier is.
    pub position: Point,
    /// The id of the player who carries it.
    pub carrier: Option<u32>,
}

/// An item, on the field or not.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub item: Item,
    pub is_used_up: bool,
    /// The frame in which it appears at its home again.
    pub due: Option<u32>,
}

impl Piece {
    #[inline(always)]
    pub fn is_lying(&self) -> bool {
        !self.is_used_up && self.item.carrier.is_none()
    }
}

/// Which effect of which rule. A later one is greater.
pub(crate) type Origin = (u16, u16);

/// Where a formula gave no number, which ends the match.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Fault {
    /// Each of these has the index of a state, a want or a rule.
    Start(usize),
    Want(usize),
    Condition(usize),
    Effect(Origin),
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
    /// Kind by kind.
    pub pieces: Vec<Piece>,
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
            let item = Item { kind: index, position: Point::ZERO, carrier: None };
            pieces.resize(kind.pieces.end, Piece { item, is_used_up: true, due: Some(0) });
        }
        Self {
            columns: Blocks::new(if script.is_empty() { 0 } else { script.names.columns() }),
            scores: vec![0.0; sides * script.names.scores.len()],
            pieces,
            rescorings: 0,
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
    /// The items that lie on the field or are carried.
    pub fn items(&self) -> impl Iterator<Item = Item> + '_ {
        self.board.pieces.iter().filter(|piece| !piece.is_used_up).map(|piece| piece.item)
    }

    /// The names and values of a player's states. One who has left keeps its last.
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
        for slot in self.slots.iter().map(|&slot| Slot::numbered(slot)) {
            let team = self.rosters[slot.block].origin[slot.lane] as usize;
            for state in 0..states {
                let value = self.board.get(slot, FIRST_STATE + state);
                figures[first_mean + team * states + state] +=
                    f64::from(value) / f64::from(self.entered[team]);
            }
        }
        figures
    }

    /// The formula that has given no number, in the words of the experiment file.
    pub(crate) fn fault(&self) -> Option<String> {
        let names = &self.scenario.script().names;
        let rules = &self.scenario.game().definition().on;
        Some(match self.board.fault? {
            Fault::Start(state) => format!("the start of the state {:?}", names.states[state]),
            Fault::Want(want) => format!("the want {:?}", names.wants[want]),
            Fault::Condition(rule) => {
                format!("the if or the within of rule {} ({:?})", rule + 1, rules[rule].effects[0])
            }
            Fault::Effect((rule, step)) => match rules.get(usize::from(rule)) {
                Some(given) => {
                    format!("{:?} in rule {}", given.effects[usize::from(step)], rule + 1)
                }
                None => "a change that the rules made to a state or a score".to_owned(),
            },
        })
    }

    /// The player lets go of what it carries, which is then used up or lies where it was.
    pub(crate) fn let_go(&mut self, slot: Slot, is_used_up: bool) {
        if let Some(piece) = self.board.carried(slot) {
            self.board.set(slot, CARRIED, 0.0);
            self.leave(piece, is_used_up);
        }
    }

    pub(crate) fn leave(&mut self, piece: usize, is_used_up: bool) {
        let item = self.board.pieces[piece].item;
        let returns = self.scenario.script().items[item.kind].returns;
        let due = returns.map(|ticks| self.tick.saturating_add(ticks));
        self.board.pieces[piece] = Piece { item: Item { carrier: None, ..item }, is_used_up, due };
        self.board.next_survey = 0;
    }

    /// Brings the items and the counts of the zones up to date with the players.
    #[inline(always)]
    pub(crate) fn survey_board(&mut self) {
        if self.tick >= self.board.next_survey {
            self.move_pieces();
        }
        if !self.scenario.script().counted_zones.is_empty() {
            self.count_occupants();
        }
    }

    fn move_pieces(&mut self) {
        for index in 0..self.board.pieces.len() {
            let piece = &self.board.pieces[index];
            if let Some(carrier) = piece.item.carrier {
                match self.slot(carrier) {
                    Some(Slot { block, lane }) => {
                        self.board.pieces[index].item.position =
                            self.poses[block].position.get(lane)
                    }
                    None => self.leave(index, false),
                }
            } else if piece.due.is_some_and(|due| due <= self.tick) {
                self.bring_home(index);
            }
        }
        let next_change =
            |piece: &Piece| if piece.item.carrier.is_some() { Some(0) } else { piece.due };
        self.board.next_survey =
            self.board.pieces.iter().filter_map(next_change).min().unwrap_or(u32::MAX);
    }

    fn bring_home(&mut self, piece: usize) {
        let kind = self.board.pieces[piece].item.kind;
        let key = self.key.purpose("item").with(self.tick.into()).with(piece as u64);
        let position = self.scenario.script().items[kind].home.draw(self.scenario.arena(), key);
        let item = Item { kind, position, carrier: None };
        self.board.pieces[piece] = Piece { item, is_used_up: false, due: None };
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
                u32::from(*is_used_up),
                due.unwrap_or(u32::MAX),
            ]
            .map(u64::from)
        });
        of_players
            .chain(of_pieces)
            .chain(board.scores.iter().map(|score| score.to_bits()))
            .fold(hash, Key::with)
    }
}
