//! What the rules have decided about the board in a tick. It is all gathered before any of it is
//! done, in such a way that the order of the players cannot show.

use crate::math::lanes::{Column, Flags, Floats, InstructionSet, IntColumn, Ints, LANES, dispatch};
use crate::scenario::script::program::{CARRIED, FIRST_STATE, PACE};
use crate::spec::event::Event;
use crate::world::{Fault, Origin, Slot, World};

/// A pace above this would take a player across any field in a tick.
const FASTEST: f32 = 1e6;
const FULL_PACE: Column = Column([1.0; LANES]);

/// The effects in their order, as numbers above 0.
#[inline(always)]
fn precedence((rule, step): Origin) -> u32 {
    (u32::from(rule) << 16 | u32::from(step)) + 1
}

/// All that is to happen to one state of a block's players.
#[derive(Clone, Default)]
pub(super) struct StateChanges {
    /// The [`precedence`] of the effect that sets it, or 0.
    setters: IntColumn,
    values: Column,
    /// `f64` holds a sum of `f32`s of like size exactly, whatever their order.
    added: [f64; LANES],
    /// The last effect that changes it for any of them.
    last: Option<Origin>,
}

impl StateChanges {
    /// The later effect wins, and within one effect the greater value.
    pub fn set(&mut self, lane: usize, origin: Origin, value: f32) {
        if (precedence(origin), value) > (self.setters[lane], self.values[lane]) {
            self.setters[lane] = precedence(origin);
            self.values[lane] = value;
        }
        self.last = self.last.max(Some(origin));
    }

    pub fn add(&mut self, lane: usize, origin: Origin, value: f32) {
        self.added[lane] += f64::from(value);
        self.last = self.last.max(Some(origin));
    }

    /// Sets it for some `lanes`, none of which this effect has set yet.
    #[inline(always)]
    pub fn set_each<S: InstructionSet>(&mut self, lanes: Flags, origin: Origin, values: Floats<S>) {
        let simd = values.simd();
        let wins = lanes & self.setters.load(simd).below(precedence(origin)).flags();
        self.setters.set_each(wins, Ints::splat(simd, precedence(origin)));
        self.values.set_each(wins, values);
        self.last = self.last.max(Some(origin));
    }

    #[inline(always)]
    pub fn add_each<S: InstructionSet>(&mut self, lanes: Flags, origin: Origin, values: Floats<S>) {
        let values = values.only(lanes.load(values.simd())).column();
        for lane in 0..LANES {
            self.added[lane] += f64::from(values[lane]);
        }
        self.last = self.last.max(Some(origin));
    }

    /// Changes the `state`, and is then spent. An error is the effect that made one too large.
    #[inline(always)]
    fn apply<S: InstructionSet>(&mut self, simd: S, state: &mut Column) -> Result<(), Origin> {
        let Some(last) = self.last.take() else { return Ok(()) };
        let is_set = self.setters.load(simd).is_not(0);
        let mut new = self.values.load(simd).when(is_set, state.load(simd)).column();
        for lane in 0..LANES {
            // What is added is never -0, so neither is the sum, whichever zero was set.
            new[lane] = (f64::from(new[lane]) + self.added[lane]) as f32;
        }
        self.setters = IntColumn::default();
        self.added = [0.0; LANES];
        if (!new.load(simd).abs().at_most(f32::MAX)).any() {
            return Err(last);
        }
        *state = new;
        Ok(())
    }
}

/// All that is to happen to one score.
#[derive(Clone, Copy, Default)]
pub(super) struct ScoreChange {
    set: Option<(Origin, f32)>,
    added: f64,
    last: Option<Origin>,
}

impl ScoreChange {
    /// The later effect wins, and within one effect the greater value.
    pub fn set(&mut self, origin: Origin, value: f32) {
        if self.set.is_none_or(|old| (origin, value) > old) {
            self.set = Some((origin, value));
        }
        self.last = self.last.max(Some(origin));
    }

    #[inline(always)]
    pub fn add(&mut self, origin: Origin, value: f64) {
        self.added += value;
        self.last = self.last.max(Some(origin));
    }

    /// Gives whether there was anything to do to the `score`.
    #[inline(always)]
    fn apply(&mut self, score: &mut f64) -> Result<bool, Origin> {
        let Some(last) = self.last else { return Ok(false) };
        let Self { set, added, .. } = std::mem::take(self);
        let new = set.map_or(*score, |set| set.1.into()) + added;
        if !(new as f32).is_finite() {
            return Err(last);
        }
        *score = new;
        Ok(true)
    }
}

/// What a player does with an item.
#[derive(Clone, Copy)]
pub(super) enum Handling {
    /// Each of these has the index of a piece that lies.
    Consume(usize),
    PickUp(usize),
    ConsumeCarried,
    Drop,
}

#[derive(Clone, Default)]
pub(crate) struct Ledger {
    /// Block by block, each with all its states.
    states: Vec<StateChanges>,
    states_per_block: usize,
    /// As on the board.
    pub(super) scores: Vec<ScoreChange>,
    /// For each block, if the game changes paces.
    paces: Vec<Column>,
    /// Each with the id of its player.
    pub(super) handlings: Vec<(u32, Handling)>,
    pub(super) events: Vec<Event>,
    pub(super) fault: Option<Fault>,
}

impl Ledger {
    /// Takes all the memory that it needs for a world of this size.
    pub fn make_room(&mut self, world: &World) {
        let script = world.scenario.script();
        if script.is_empty() {
            return;
        }
        let blocks = world.poses.len();
        self.states_per_block = script.starts.len();
        self.states.resize(blocks * self.states_per_block, StateChanges::default());
        self.scores.resize(world.board.scores.len(), ScoreChange::default());
        self.paces.resize(if script.changes_pace { blocks } else { 0 }, FULL_PACE);
        self.handlings.reserve(blocks * LANES);
        self.events.reserve(blocks * LANES);
    }

    #[inline(always)]
    pub(super) fn state(&mut self, block: usize, state: usize) -> &mut StateChanges {
        &mut self.states[block * self.states_per_block + state]
    }

    /// Multiplies a player's speed in the next tick.
    #[inline(always)]
    pub(super) fn scale_pace(&mut self, slot: Slot, factor: f32) {
        let pace = &mut self.paces[slot.block][slot.lane];
        *pace = if factor > 0.0 && *pace > 0.0 { (*pace * factor).min(FASTEST) } else { 0.0 };
    }

    /// Writes it all to the board of the new frame, and is then empty.
    pub fn settle(&mut self, world: &mut World, events: &mut Vec<Event>) {
        let written = dispatch!(world.isa, simd => self.write_numbers(simd, world));
        if let Err(origin) = written {
            self.fault = Some(Fault::Effect(origin));
        }
        if !self.handlings.is_empty() {
            self.move_items(world);
        }
        if !self.events.is_empty() {
            events.append(&mut self.events);
        }
        world.board.fault = world.board.fault.or(self.fault.take());
    }

    #[inline(always)]
    fn write_numbers<S: InstructionSet>(
        &mut self,
        simd: S,
        world: &mut World,
    ) -> Result<(), Origin> {
        for block in 0..world.poses.len() {
            let columns = world.board.columns.of_block_mut(block);
            for state in 0..self.states_per_block {
                self.state(block, state).apply(simd, &mut columns[FIRST_STATE + state])?;
            }
            if let Some(paces) = self.paces.get_mut(block) {
                columns[PACE] = std::mem::replace(paces, FULL_PACE);
            }
        }
        for (score, change) in world.board.scores.iter_mut().zip(&mut self.scores) {
            if change.apply(score)? {
                world.board.rescorings = world.board.rescorings.wrapping_add(1);
            }
        }
        Ok(())
    }

    fn move_items(&mut self, world: &mut World) {
        // What a rule has been paid for is used up, even if an earlier rule drops it.
        for &(player, handling) in &self.handlings {
            if let (Handling::ConsumeCarried, Some(slot)) = (handling, world.slot(player)) {
                world.let_go(slot, true);
            }
        }
        for (player, handling) in self.handlings.drain(..) {
            let Some(slot) = world.slot(player) else { continue };
            match handling {
                Handling::Consume(piece) => world.leave(piece, true),
                Handling::Drop => world.let_go(slot, false),
                Handling::PickUp(piece) if world.board.carried(slot).is_none() => {
                    world.board.set(slot, CARRIED, (piece + 1) as f32);
                    let piece = &mut world.board.pieces[piece];
                    piece.item.carrier = Some(player);
                    piece.due = None;
                    world.board.next_survey = 0;
                }
                Handling::PickUp(_) | Handling::ConsumeCarried => {}
            }
        }
    }
}
