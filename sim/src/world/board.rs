//! What a custom game keeps of a frame: each player's states, the scores and the items.

use super::Slot;
use super::{Blocks, World};
use crate::math::geometry::Point;
use crate::math::lanes::{Column, LANES};
use crate::math::random::Key;
use crate::scenario::script::CustomGame;
use crate::scenario::script::program::{CARRIED, FIRST_STATE};

/// An item of a custom game that is on the field.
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

#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub item: Item,
    pub is_used_up: bool,
    /// The frame in which it appears at its home again.
    pub due: Option<u32>,
}

impl Piece {
    pub fn is_lying(&self) -> bool {
        !self.is_used_up && self.item.carrier.is_none()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Board {
    /// Laid out as [`program`](crate::scenario::script::program) says.
    pub columns: Blocks<Column>,
    /// Side by side, each with all its scores.
    pub scores: Vec<f64>,
    /// Kind by kind.
    pub pieces: Vec<Piece>,
    /// Zone by zone, how many of each side are in it.
    pub occupants: Vec<u32>,
    /// The formula that has given no number, which ends the match.
    pub fault: Option<String>,
}

impl Board {
    pub(super) fn new(game: &CustomGame, sides: usize) -> Self {
        let of_kind = |(kind, count): (usize, u32)| {
            let item = Item { kind, position: Point::ZERO, carrier: None };
            std::iter::repeat_n(Piece { item, is_used_up: true, due: Some(0) }, count as usize)
        };
        Self {
            columns: Blocks::new(game.names.columns()),
            scores: vec![0.0; sides * game.names.scores.len()],
            pieces: game
                .items
                .iter()
                .map(|kind| kind.count)
                .enumerate()
                .flat_map(of_kind)
                .collect(),
            occupants: vec![0; sides * game.zones.len()],
            fault: None,
        }
    }

    pub fn get(&self, Slot { block, lane }: Slot, column: usize) -> f32 {
        self.columns.of_block(block)[column].0[lane]
    }

    pub fn set(&mut self, Slot { block, lane }: Slot, column: usize, value: f32) {
        self.columns.of_block_mut(block)[column].0[lane] = value;
    }

    /// The index of the piece that a player carries.
    pub fn carried(&self, slot: Slot) -> Option<usize> {
        (self.get(slot, CARRIED) as usize).checked_sub(1)
    }
}

impl World {
    /// Only for a custom game.
    pub(crate) fn board(&self) -> (&CustomGame, &Board) {
        self.scenario.custom().zip(self.board.as_deref()).expect("a custom game has a board")
    }

    pub(crate) fn board_mut(&mut self) -> (&CustomGame, &mut Board) {
        self.scenario.custom().zip(self.board.as_deref_mut()).expect("a custom game has a board")
    }

    /// The items of a custom game that lie on the field or are carried.
    pub fn items(&self) -> impl Iterator<Item = Item> + '_ {
        let pieces = self.board.iter().flat_map(|board| &board.pieces);
        pieces.filter(|piece| !piece.is_used_up).map(|piece| piece.item)
    }

    /// The names and values of a player's states in a custom game. One who has left keeps its last.
    pub fn state_of(&self, id: u32) -> impl Iterator<Item = (&str, f32)> {
        let slot = self.slots.get(id as usize).filter(|_| self.board.is_some());
        slot.into_iter().flat_map(|&slot| {
            let ((game, board), slot) = (self.board(), Slot::numbered(slot));
            (game.names.states.iter().zip(FIRST_STATE..))
                .map(move |(name, column)| (name.as_str(), board.get(slot, column)))
        })
    }

    /// The names and values of a side's scores in a custom game.
    pub fn scores_of(&self, side: usize) -> impl Iterator<Item = (&str, f64)> {
        self.scenario.custom().zip(self.board.as_deref()).into_iter().flat_map(
            move |(game, board)| {
                let values =
                    board.scores.chunks(game.names.scores.len()).nth(side).unwrap_or_default();
                game.names.scores.iter().map(String::as_str).zip(values.iter().copied())
            },
        )
    }

    /// Each side's scores, and then each state's mean over those who started on each team.
    pub(crate) fn figures(&self) -> Vec<f64> {
        let (game, board) = self.board();
        let states = game.names.states.len();
        let mut means = vec![0.0; self.entered.len() * states];
        for (id, &slot) in (0..).zip(&self.slots) {
            let team = self.rosters[slot as usize / LANES].origin.0[slot as usize % LANES] as usize;
            for (mean, (_, value)) in means[team * states..].iter_mut().zip(self.state_of(id)) {
                *mean += f64::from(value) / f64::from(self.entered[team]);
            }
        }
        [&board.scores[..], &means].concat()
    }

    /// The player lets go of what it carries, which is then used up or lies where it was.
    pub(crate) fn let_go(&mut self, slot: Slot, is_used_up: bool) {
        if let Some(piece) = self.board.as_ref().and_then(|board| board.carried(slot)) {
            self.board_mut().1.set(slot, CARRIED, 0.0);
            self.leave(piece, is_used_up);
        }
    }

    pub(crate) fn leave(&mut self, piece: usize, is_used_up: bool) {
        let (tick, (game, board)) = (self.tick, self.board_mut());
        let Piece { item, .. } = board.pieces[piece];
        let due = game.items[item.kind].returns.map(|ticks| tick.saturating_add(ticks));
        board.pieces[piece] = Piece { item: Item { carrier: None, ..item }, is_used_up, due };
    }

    /// Brings the items and the counts of the zones up to date with the players.
    pub(crate) fn survey_board(&mut self) {
        for index in 0..self.board().1.pieces.len() {
            let Piece { item, due, .. } = self.board().1.pieces[index];
            if let Some(carrier) = item.carrier {
                match self.slot(carrier) {
                    Some(Slot { block, lane }) => {
                        self.board_mut().1.pieces[index].item.position =
                            self.poses[block].position.get(lane)
                    }
                    None => self.leave(index, false),
                }
            } else if due.is_some_and(|due| due <= self.tick) {
                let key = self.key.purpose("item").with(self.tick.into()).with(index as u64);
                let position =
                    self.board().0.items[item.kind].home.draw(self.scenario.arena(), key);
                self.board_mut().1.pieces[index] =
                    Piece { item: Item { position, ..item }, is_used_up: false, due: None };
            }
        }
        self.count_occupants();
    }

    fn count_occupants(&mut self) {
        let mut occupants = std::mem::take(&mut self.board_mut().1.occupants);
        let game = self.board().0;
        let sides = self.scenario.sides().len();
        for &zone in &game.counted_zones {
            let counts = &mut occupants[zone * sides..][..sides];
            counts.fill(0);
            for (block, roster) in self.rosters.iter().enumerate() {
                for lane in roster.present & !roster.frozen {
                    let side = self.scenario.teams()[roster.team.0[lane] as usize].side;
                    counts[side] += u32::from(self.is_in(Slot { block, lane }, &game.zones[zone]));
                }
            }
        }
        self.board_mut().1.occupants = occupants;
    }

    /// Mixes in all that the board holds.
    pub(super) fn board_digest(&self, hash: Key) -> Key {
        let Some(board) = &self.board else { return hash };
        let first_stat = self.board().0.names.first_stat();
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
