//! A tick: sense, decide, move, judge, observe.

use super::Match;
use super::batch::{Batch, Workspace};
use super::behaviour::Behaviour;
use super::motion;
use crate::math::environment::StandardFloats;
use crate::math::lanes::Flags;
use crate::rules::Referee;
use crate::world::work::Noted;
use crate::world::{Fault, Slot};
use crate::{brain, perception};

impl Match {
    /// Plays one tick, unless the match is over.
    pub fn step(&mut self) {
        let _floats = StandardFloats::set();
        Self::step_alike(std::slice::from_mut(self));
    }

    /// Plays one tick of each of some matches that have one scenario.
    fn step_alike(matches: &mut [Self]) {
        let mut batch = Batch::new(|world, blocks| {
            perception::sense(world, blocks);
            brain::decide(world, blocks);
            motion::advance(world, blocks);
        });
        for game in matches.iter_mut() {
            game.events.clear();
            if !game.over {
                game.begin_tick();
                batch.add(&game.world, &mut game.workspace);
            }
        }
        batch.play();
        drop(batch);
        for game in matches.iter_mut().filter(|game| !game.over) {
            if game.wishes.is_some() {
                game.note_wishes();
            }
            game.judge();
            game.observe();
        }
    }

    /// Plays one tick of each match that is not over, with the same results as [`Self::step`].
    ///
    /// It is quicker for small matches of one scenario, about eight at a time.
    #[doc(hidden)]
    pub fn step_together(matches: &mut [Self]) {
        let is_alike = |a: &Self, b: &Self| a.world.scenario.is_clone_of(&b.world.scenario);
        matches.chunk_by_mut(is_alike).for_each(Self::step_alike);
    }

    /// Catches up with what commands have done since the last tick.
    #[inline(always)]
    fn begin_tick(&mut self) {
        let outside = &mut self.outside;
        if !outside.pending.is_empty() || !outside.past.is_empty() || outside.was_overruled {
            std::mem::swap(&mut outside.past, &mut outside.pending);
            outside.pending.clear();
            outside.was_overruled = false;
            // A controller has written its actions by slot, so nobody may change slots now.
            self.world.fit_grid();
            self.catch_up();
            self.apply_presses();
        }
        if !self.outside.hands.is_empty() {
            self.apply_hands();
        }
        self.counts.agent_steps += u64::from(self.world.census().players());
    }

    /// The rules judge the frame before, the new frame takes its place, and their rulings show in it.
    #[inline(always)]
    fn judge(&mut self) {
        if self.workspace.has_plans {
            self.close_plans();
        }
        let Self { world, workspace, rulings, ledger, events, .. } = self;
        let Workspace { work, noted, next, memory, .. } = workspace;
        self.rules.judge(&mut Referee { world, work, noted, rulings, ledger });
        world.poses.swap(next);
        world.outdate_grid();
        world.tick += 1;
        world.remember_headings();
        world.mail.clear();
        if !world.board.is_empty() {
            ledger.settle(world, events);
            work.iter_mut()
                .filter_map(|work| work.presses.as_mut())
                .for_each(|presses| presses.clear());
            if !world.board.waiting.is_empty() {
                world.admit_waiting(|Slot { block, lane }| memory[block].forget(lane));
            }
            if let Some(want) = noted.iter().filter_map(|noted| noted.faulty_want).min() {
                world.board.fault.get_or_insert(Fault::Want(want as usize));
            }
        }
        if !rulings.is_empty() || noted.iter().any(Noted::has_news) {
            world.mail.deliver(noted.iter_mut().map(|noted| &mut noted.outbox));
            self.enforce();
        }
    }

    /// Tells navigators how their steps went, and lets others see what they show.
    #[inline(always)]
    fn close_plans(&mut self) {
        let Workspace { memory, noted, .. } = &mut self.workspace;
        for ((roster, memory), noted) in
            self.world.rosters.iter_mut().zip(memory.iter_mut()).zip(noted)
        {
            if let Some(plan) = memory.plan.as_deref_mut() {
                plan.has_met_wall |= noted.walled;
                roster.disturbed = Flags::NONE;
                let follows_plan = !roster.frozen & !roster.by_hand;
                roster.strives = plan.strives & follows_plan;
                roster.needs_room = plan.needs_room & roster.strives;
                roster.waits = plan.waits & follows_plan;
                roster.gives_way = plan.yields & follows_plan;
                if std::mem::take(&mut plan.has_just_thought).any() {
                    roster.way = plan.way;
                }
            }
        }
    }

    /// Brings the signals and the board up to date with the players.
    #[inline(always)]
    fn catch_up(&mut self) {
        if !self.world.signals.is_empty() {
            self.world.gather_signals(self.workspace.memory.iter().map(|memory| &memory.slots));
        }
        if !self.world.board.is_empty() {
            self.world.survey_board();
        }
    }

    /// Scores the new frame, and sees whether it is the last.
    #[inline(always)]
    fn observe(&mut self) {
        if !self.counts.behaviour.is_empty() {
            self.world.fit_grid();
            let Workspace { next: before, noted, .. } = &self.workspace;
            Behaviour::observe(&mut self.counts.behaviour, &self.world, before, noted);
        }
        self.update_grid();
        if !self.world.board.flights.is_empty() || self.world.board.longest_flight > 0.0 {
            self.world.fly(&mut self.events);
        }
        self.catch_up();
        self.is_decided = self.rules.observe(&self.world) || self.world.board.fault.is_some();
        self.over = self.is_decided || self.world.tick >= self.world.scenario.game().ticks;
        self.world.check();
    }
}
