//! The items on the field: lying, carried, used up, and coming back.

use super::{Slot, World};
use crate::math::geometry::Point;
use crate::math::lanes::{Flags, IntColumn};
use crate::scenario::script::program::{CARRIED, Which};

/// An item that is on the field.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Item {
    /// The index of its kind among the game's `items`, in order of their names. An item that each
    /// side has is a kind for each.
    pub kind: usize,
    /// Where it lies, or where its carrier is.
    pub position: Point,
    /// The id of the player who carries it.
    pub carrier: Option<u32>,
    /// In metres a second. It is zero unless the item has been launched.
    pub velocity: Point,
}

impl Item {
    pub(crate) fn at_rest(kind: usize, position: Point) -> Self {
        Self { kind, position, carrier: None, velocity: Point::ZERO }
    }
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
    /// Whether it is on the field and in nobody's hands. It may be moving.
    #[inline(always)]
    pub fn is_lying(&self) -> bool {
        !self.is_used_up && self.item.carrier.is_none()
    }
}

/// Splits some lanes by the zone or the kind of item that is meant for their `sides`.
pub(crate) struct BySide<'a> {
    pub which: Which,
    pub sides: &'a IntColumn,
    pub lanes: Flags,
}

impl Iterator for BySide<'_> {
    /// The index of a zone or a kind, and the lanes that mean it.
    type Item = (usize, Flags);

    #[inline(always)]
    fn next(&mut self) -> Option<(usize, Flags)> {
        let first = self.lanes.into_iter().next()?;
        if let Which::Fixed(index) = self.which {
            return Some((index, std::mem::take(&mut self.lanes)));
        }
        let side = self.sides[first];
        let mut of_side = 0;
        for (lane, &own) in self.sides.0.iter().enumerate() {
            of_side |= u16::from(own == side) << lane;
        }
        let alike = self.lanes & Flags(of_side);
        self.lanes &= !alike;
        Some((self.which.for_side(side as usize), alike))
    }
}

impl World {
    /// The items that lie on the field, move over it or are carried.
    pub fn items(&self) -> impl Iterator<Item = Item> + '_ {
        self.board.pieces.iter().filter(|piece| !piece.is_used_up).map(|piece| piece.item)
    }

    /// The pieces of a kind that are on the field, each with its index.
    #[inline(always)]
    pub(crate) fn pieces_of(&self, kind: usize) -> impl Iterator<Item = (usize, &Piece)> {
        let mut indices = self.scenario.script().items[kind].pieces.clone();
        if indices.is_empty() {
            indices = self.first_launched()..self.board.pieces.len();
        }
        let pieces = indices.clone().zip(&self.board.pieces[indices]);
        pieces.filter(move |(_, piece)| !piece.is_used_up && piece.item.kind == kind)
    }

    /// The items of a kind that nobody carries, each with the index of its piece.
    #[inline(always)]
    pub(crate) fn lying(&self, kind: usize) -> impl Iterator<Item = (usize, &Item)> {
        self.pieces_of(kind)
            .filter(|(_, piece)| piece.is_lying())
            .map(|(index, piece)| (index, &piece.item))
    }

    /// The index from which on the pieces are those that launches have made.
    pub(super) fn first_launched(&self) -> usize {
        self.scenario.script().items.last().map_or(0, |kind| kind.pieces.end)
    }

    pub(crate) fn pick_up(&mut self, slot: Slot, piece: usize) {
        self.ground(piece);
        self.board.set(slot, CARRIED, (piece + 1) as f32);
        let piece = &mut self.board.pieces[piece];
        piece.item.carrier = Some(self.rosters[slot.block].id[slot.lane]);
        piece.is_used_up = false;
        piece.due = None;
        self.board.next_survey = 0;
    }

    /// The player lets go of what it carries, which is then used up or lies where it was.
    pub(crate) fn let_go(&mut self, slot: Slot, is_used_up: bool) {
        if let Some(piece) = self.board.carried(slot) {
            self.leave(piece, is_used_up);
        }
    }

    /// Takes a piece out of any hand and out of the air. It is then used up, or lies where it was.
    pub(crate) fn leave(&mut self, piece: usize, is_used_up: bool) {
        let item = self.board.pieces[piece].item;
        if let Some(carrier) = item.carrier {
            self.board.set(Slot::numbered(self.slots[carrier as usize]), CARRIED, 0.0);
        }
        self.ground(piece);
        let returns = self.scenario.script().items[item.kind]
            .returns
            .filter(|_ticks| piece < self.first_launched());
        let due = returns.map(|ticks| self.tick.saturating_add(ticks));
        self.board.pieces[piece] =
            Piece { item: Item::at_rest(item.kind, item.position), is_used_up, due };
        self.board.next_survey = 0;
    }

    pub(super) fn move_pieces(&mut self) {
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

    /// Puts a piece at a random point of its kind's home.
    pub(crate) fn bring_home(&mut self, piece: usize) {
        self.leave(piece, false);
        let kind = self.board.pieces[piece].item.kind;
        let key = self.key.purpose("item").with(self.tick.into()).with(piece as u64);
        let position =
            self.scenario.script().items[kind].home.draw(self.scenario.shut_arena(), key);
        self.board.pieces[piece] =
            Piece { item: Item::at_rest(kind, position), is_used_up: false, due: None };
    }
}
