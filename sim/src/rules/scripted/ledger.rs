//! What a custom game's rules have decided in a tick. It is all gathered before any of it is done,
//! in such a way that the order of the players cannot show.

use crate::scenario::script::program::{Action, FIRST_STATE, PACE};
use crate::world::{NOBODY, World};

/// Which effect of which rule. A later one is greater.
pub(super) type Origin = (u16, u16);

/// All that is to happen to one number.
#[derive(Clone, Copy, Default)]
pub(super) struct Change {
    set: Option<(Origin, f32)>,
    /// `f64` holds a sum of `f32`s of like size exactly, whatever their order.
    added: f64,
    last_adder: Origin,
}

impl Change {
    /// The later effect wins, and within one effect the greater value.
    pub fn set(&mut self, origin: Origin, value: f32) {
        if self.set.is_none_or(|old| (origin, value) > old) {
            self.set = Some((origin, value));
        }
    }

    pub fn add(&mut self, origin: Origin, value: f32) {
        (self.added, self.last_adder) =
            (self.added + f64::from(value), self.last_adder.max(origin));
    }

    /// The new value, or the effect that made it too large. The change is then spent.
    fn applied_to(&mut self, old: f64) -> Result<f64, Origin> {
        let Self { set, added, last_adder } = std::mem::take(self);
        // Adding 0 makes -0 into 0, or which of the two was set would show in the bits.
        let new = set.map_or(old, |set| set.1.into()) + added + 0.0;
        if (new as f32).is_finite() { Ok(new) } else { Err(last_adder) }
    }
}

/// An action on one player.
#[derive(Clone, Copy)]
pub(super) struct Deed {
    pub origin: Origin,
    pub action: Action,
    pub player: u32,
    /// The other party, or the piece that is near.
    pub other: u32,
    /// Of several who do the same to one player, the nearest does it, and then the lowest lot.
    pub precedence: (f32, u64),
}

#[derive(Clone, Default)]
pub(super) struct Ledger {
    /// Id by id, each with all its states.
    pub states: Vec<Change>,
    /// As on the board.
    pub scores: Vec<Change>,
    /// For each id.
    pub paces: Vec<f64>,
    pub deeds: Vec<Deed>,
}

/// A pace above this would take a player across any field in a tick.
const FASTEST: f64 = 1e6;

impl Ledger {
    pub fn open(&mut self, world: &World) {
        let ((game, board), ids) = (world.board(), world.next_id() as usize);
        self.states.resize(ids * game.starts.len(), Change::default());
        self.scores.resize(board.scores.len(), Change::default());
        self.paces.resize(if game.changes_pace { ids } else { 0 }, 1.0);
        self.deeds.clear();
    }

    /// Puts the deeds in the order of the rules, and keeps one of each for a player.
    pub fn sort_deeds(&mut self) {
        let what = |deed: &Deed| (deed.origin, deed.player);
        self.deeds.sort_unstable_by(|a, b| {
            let ((near, lot), (far, other_lot)) = (a.precedence, b.precedence);
            what(a).cmp(&what(b)).then(near.total_cmp(&far)).then(lot.cmp(&other_lot))
        });
        self.deeds.dedup_by_key(|deed| what(deed));
        debug_assert!(self.deeds.iter().all(|deed| deed.player != NOBODY));
    }

    /// Writes the states, the paces and the scores. An error is an effect that made one too large.
    pub fn write_numbers(&mut self, world: &mut World) -> Result<(), Origin> {
        let states = world.board().0.starts.len();
        for id in 0..if states > 0 || !self.paces.is_empty() { world.next_id() } else { 0 } {
            let Some(slot) = world.slot(id) else { continue };
            let board = world.board_mut().1;
            for (column, change) in
                (FIRST_STATE..).zip(&mut self.states[id as usize * states..][..states])
            {
                board.set(slot, column, change.applied_to(board.get(slot, column).into())? as f32);
            }
            if let Some(pace) = self.paces.get_mut(id as usize) {
                board.set(slot, PACE, std::mem::replace(pace, 1.0).min(FASTEST) as f32);
            }
        }
        for (score, change) in world.board_mut().1.scores.iter_mut().zip(&mut self.scores) {
            *score = change.applied_to(*score)?;
        }
        Ok(())
    }
}
