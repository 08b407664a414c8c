//! What the rules have decided about the board in a tick. It is all gathered before any of it is
//! done, in such a way that the order of the players cannot show.

use crate::math::lanes::{Column, Flags, Floats, InstructionSet, IntColumn, Ints, LANES, dispatch};
use crate::scenario::script::program::{FIRST_STATE, PACE};
use crate::spec::event::{Event, EventKind};
use crate::world::{Arrivals, Fault, Launching, Origin, Slot, World};
use std::ops::Range;

/// A pace above this would take a player across any field in a tick.
const FASTEST: f32 = 1e6;
/// A timer with less than this share of a tick left has run out, as the rest is only rounding.
const SPENT: f32 = 1e-3;
const FULL_PACE: Column = Column([1.0; LANES]);

/// The effects in their order, as numbers above 0.
#[inline(always)]
fn precedence((rule, step): Origin) -> u32 {
    (u32::from(rule) << 16 | u32::from(step)) + 1
}

fn origin_of(precedence: u32) -> Origin {
    (((precedence - 1) >> 16) as u16, (precedence - 1) as u16)
}

/// All that is to happen to one state of a block's players.
#[derive(Clone, Default)]
pub(super) struct StateChanges {
    /// The [`precedence`] of the effect that sets it, or 0.
    setters: IntColumn,
    values: Column,
    /// `f64` holds a sum of `f32`s of like size exactly, whatever their order.
    added: [f64; LANES],
    /// The [`precedence`] of the last effect that sets it for any of them, and of the last that adds to it, or 0.
    last_setter: u32,
    last_adder: u32,
}

impl StateChanges {
    /// The later effect wins, and within one effect the greater value.
    pub fn set(&mut self, lane: usize, origin: Origin, value: f32) {
        if (precedence(origin), value) > (self.setters[lane], self.values[lane]) {
            self.setters[lane] = precedence(origin);
            self.values[lane] = value;
        }
        self.last_setter = self.last_setter.max(precedence(origin));
    }

    pub fn add(&mut self, lane: usize, origin: Origin, value: f32) {
        self.added[lane] += f64::from(value);
        self.last_adder = self.last_adder.max(precedence(origin));
    }

    /// Does what [`Self::set`] does for each of some `lanes`.
    #[inline(always)]
    pub fn set_each<S: InstructionSet>(&mut self, lanes: Flags, origin: Origin, values: Floats<S>) {
        let simd = values.simd();
        let mut wins = lanes;
        if precedence(origin) <= self.last_setter {
            let setters = self.setters.load(simd);
            let is_greater = setters.is(precedence(origin)) & values.above(self.values.load(simd));
            wins &= (setters.below(precedence(origin)) | is_greater).flags();
        }
        self.setters.set_each(wins, Ints::splat(simd, precedence(origin)));
        self.values.set_each(wins, values);
        self.last_setter = self.last_setter.max(precedence(origin));
    }

    #[inline(always)]
    pub fn add_each<S: InstructionSet>(&mut self, lanes: Flags, origin: Origin, values: Floats<S>) {
        let values = values.only(lanes.load(values.simd())).column();
        for lane in 0..LANES {
            self.added[lane] += f64::from(values[lane]);
        }
        self.last_adder = self.last_adder.max(precedence(origin));
    }

    /// Changes the `state`, and is then spent. An error is the effect that made one too large.
    #[inline(always)]
    fn apply<S: InstructionSet>(&mut self, simd: S, state: &mut Column) -> Result<(), Origin> {
        let last = self.last_setter.max(self.last_adder);
        if last == 0 {
            return Ok(());
        }
        let mut new = state.load(simd);
        if std::mem::take(&mut self.last_setter) > 0 {
            new = self.values.load(simd).when(self.setters.load(simd).is_not(0), new);
            self.setters = IntColumn::default();
        }
        if std::mem::take(&mut self.last_adder) > 0 {
            let mut sums = new.column();
            for lane in 0..LANES {
                sums[lane] = (f64::from(sums[lane]) + self.added[lane]) as f32;
            }
            new = sums.load(simd);
            self.added = [0.0; LANES];
        }
        if (!new.abs().at_most(f32::MAX)).any() {
            return Err(origin_of(last));
        }
        // Adding 0 turns -0 into 0, so that it does not matter which zero was set.
        *state = (new + 0.0).column();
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

#[derive(Clone, Copy)]
pub(super) enum Recall {
    Home,
    UsedUp,
}

#[derive(Clone, Default)]
pub(crate) struct Ledger {
    /// Block by block, each with all its states, timers and cooldowns.
    states: Vec<StateChanges>,
    states_per_block: usize,
    /// The columns of the timers and the cooldowns.
    timers: Range<usize>,
    /// As on the board.
    pub(super) scores: Vec<ScoreChange>,
    /// For each block, if the game changes paces.
    paces: Vec<Column>,
    /// Each with the id of its player.
    pub(super) handlings: Vec<(u32, Handling)>,
    pub(super) launches: Vec<Launching>,
    /// The pieces that rules for items send home, or else use up.
    pub(super) recalls: Vec<(usize, Recall)>,
    pub(super) arrivals: Vec<Arrivals>,
    /// For each use of an action, the index of its tally on the board.
    pub(super) uses: Vec<usize>,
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
        self.states_per_block = script.names.first_overshoot() - FIRST_STATE;
        self.timers = script.names.first_timer()..script.names.first_overshoot();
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
        if !(self.launches.is_empty() && self.recalls.is_empty() && self.arrivals.is_empty()) {
            self.send_off(world);
        }
        world.board.happened = 0;
        if !self.events.is_empty() {
            self.tally(world);
            events.append(&mut self.events);
        }
        if self.fault.is_some() {
            world.board.fault = world.board.fault.or(self.fault.take());
        }
    }

    /// Launches and recalls items, and sends for new players.
    #[inline(never)]
    fn send_off(&mut self, world: &mut World) {
        // A new item takes a piece that is spent, so those that are launched again go first.
        let again = self.launches.iter().filter(|launching| launching.piece.is_some());
        let new = self.launches.iter().filter(|launching| launching.piece.is_none());
        for launching in again.chain(new) {
            world.launch(*launching);
        }
        self.launches.clear();
        for (piece, recall) in self.recalls.drain(..) {
            match recall {
                Recall::Home => world.bring_home(piece),
                Recall::UsedUp => world.leave(piece, true),
            }
        }
        self.arrivals.drain(..).for_each(|arrivals| world.send_for(arrivals));
    }

    fn tally(&mut self, world: &mut World) {
        let named = self.events.iter().filter(|event| event.kind == EventKind::Named);
        for name in named.filter_map(|event| event.name) {
            world.board.tallies[name as usize] += 1;
            world.board.happened |= 1 << name;
        }
        self.uses.drain(..).for_each(|tally| world.board.tallies[tally] += 1);
    }

    #[inline(always)]
    fn write_numbers<S: InstructionSet>(
        &mut self,
        simd: S,
        world: &mut World,
    ) -> Result<(), Origin> {
        for block in 0..world.poses.len() {
            let columns = world.board.columns.of_block_mut(block);
            let changes =
                &mut self.states[block * self.states_per_block..][..self.states_per_block];
            for (changes, state) in changes.iter_mut().zip(&mut columns[FIRST_STATE..]) {
                changes.apply(simd, state)?;
            }
            for timer in self.timers.clone() {
                let [timer, overshoot] = columns
                    .get_disjoint_mut([timer, timer + self.timers.len()])
                    .expect("each timer has an overshoot");
                run_down(simd, timer, overshoot, world.physics.tick);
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
                    world.pick_up(slot, piece);
                }
                Handling::PickUp(_) | Handling::ConsumeCarried => {}
            }
        }
    }
}

/// Takes a `tick` off a `timer`. One that is set again at once starts short by as much as it
/// `overshot` 0, so that its beat does not depend on the tick.
#[inline(always)]
fn run_down<S: InstructionSet>(simd: S, timer: &mut Column, overshoot: &mut Column, tick: f32) {
    let was_running = timer.load(simd).above(0.0);
    let left = timer.load(simd) - overshoot.load(simd) - tick;
    let runs_on = was_running & left.at_least(SPENT * tick);
    *timer = left.only(runs_on).column();
    *overshoot = (-left).min(tick).only(was_running & !runs_on).column();
}
