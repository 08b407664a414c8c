//! A match that is played as it is watched, and that takes commands.

use crate::scene::{Moment, Stage, TRAIL_FRAMES};
use dainte_sim::internal::replay::{Frame, Header, Recorder};
use dainte_sim::{Command, CommandError, Event, Match, Scenario};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// A match that cannot keep up slows down, so that a frame of the window never takes longer than this.
const FRAME_BUDGET: Duration = Duration::from_millis(12);

pub struct Live {
    pub game: Match,
    pub stage: Stage,
    /// With the commands and the seed, it repeats the match.
    start: Scenario,
    commands: Vec<(u32, Command)>,
    /// The newest is last. What is shown lies between the last two.
    frames: Vec<Arc<Frame>>,
    events: Vec<Event>,
    /// Seconds since the last tick.
    owed: f64,
}

impl Live {
    pub fn new(scenario: &Scenario, seed: u64) -> Self {
        let game = Match::new(scenario, seed);
        let frames = vec![Arc::new(Frame::of(game.world()))];
        let stage = Stage::new(Header::new(scenario, seed)).starting_with(&frames[0]);
        Self {
            game,
            stage,
            start: scenario.clone(),
            commands: Vec::new(),
            frames,
            events: Vec::new(),
            owed: 0.0,
        }
    }

    pub fn command(&mut self, command: Command) -> Result<(), CommandError> {
        // Sliders can still be moved once the match is over, for the next one.
        if self.game.is_over() {
            return Ok(());
        }
        self.game.command(command.clone())?;
        // A paused match shows at once who has been taken over.
        if let Some(newest) = self.frames.last_mut() {
            *newest = Arc::new(Frame::of(self.game.world()));
        }
        self.commands.push((self.game.world().tick(), command));
        Ok(())
    }

    pub fn advance(&mut self, seconds: f64) {
        let tick = self.stage.header.tick;
        let started = Instant::now();
        self.owed += seconds;
        while self.owed >= tick && !self.game.is_over() && started.elapsed() < FRAME_BUDGET {
            self.step();
            self.owed -= tick;
        }
        self.owed = self.owed.min(tick);
    }

    /// Plays some seconds at once, however long that takes.
    pub fn skip(&mut self, seconds: f64) {
        while self.game.world().time() < seconds && !self.game.is_over() {
            self.step();
        }
    }

    fn step(&mut self) {
        self.game.step();
        self.events.extend_from_slice(self.game.events());
        self.frames.push(Arc::new(Frame::of(self.game.world())));
        self.frames.drain(..self.frames.len().saturating_sub(TRAIL_FRAMES));
    }

    /// All that has happened so far.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn moment(&self) -> Moment {
        let tick = self.stage.header.tick;
        match self.frames.split_last() {
            Some((newest, past @ [_, ..])) if !self.game.is_over() => {
                let time = self.game.world().time() - tick + self.owed;
                Moment::new(
                    time,
                    past.to_vec(),
                    Some((newest, (self.owed / tick) as f32)),
                    &self.events,
                    tick,
                )
            }
            _ => {
                Moment::new(self.game.world().time(), self.frames.clone(), None, &self.events, tick)
            }
        }
    }

    /// Work that plays the match again up to now, and gives its replay.
    pub fn recording(&self) -> impl FnOnce() -> std::io::Result<Vec<u8>> + Send + use<> {
        let start = self.start.clone();
        let commands = self.commands.clone();
        let seed = self.game.world().seed();
        let end = self.game.world().tick();
        move || {
            let mut game = Match::new(&start, seed);
            let mut recorder = Recorder::new(Vec::new(), &game, 1)?;
            let mut commands = commands.into_iter().peekable();
            for tick in 0..end {
                while let Some((_, command)) = commands.next_if(|command| command.0 == tick) {
                    game.command(command).map_err(std::io::Error::other)?;
                }
                game.step();
                recorder.record(&game)?;
            }
            recorder.finish(&game)
        }
    }
}
