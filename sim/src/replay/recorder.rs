//! Writing a replay while its match is played.

use super::action;
use super::board::{StoredFrame, StoredInfo, StoredSummary};
use super::chunk::{States, Summary};
use super::{ACTION_HEADER, ACTION_STATES, ACTION_SUMMARY};
use super::{
    BOARD_HEADER, BOARD_STATES, BOARD_SUMMARY, END, FORMAT, Frame, HEADER, Header, Mark, STATES,
    SUMMARY, v1,
};
use crate::container::Writer;
use crate::engine::{Command, Match};
use std::io::{self, Write};

/// A chunk ends at this many player states or this many frames. A seek decodes one chunk.
const CHUNK_STATES: usize = 1 << 17;
const CHUNK_FRAMES: usize = 256;

/// Writes a replay, holding no more than one chunk in memory. Without [`Self::finish`], the last
/// chunk, of up to 256 frames, is lost.
pub struct Recorder<W> {
    writer: Writer<W>,
    every: u32,
    /// The last tick seen, and the last whose frame was stored.
    seen: u32,
    stored: u32,
    /// How many of the commands given at the tick `seen` are stored already.
    commands_stored: usize,
    frames: Vec<Frame>,
    summary: Summary,
    /// Only for a custom game.
    board: Option<StoredSummary>,
    /// Only for one with actions, launched items or doors.
    acts: Option<Vec<action::StoredEvent>>,
}

impl<W: Write> Recorder<W> {
    /// Starts on a match that has had no tick yet, and stores a frame `every` so many ticks.
    pub fn new(out: W, game: &Match, every: u32) -> io::Result<Self> {
        if game.world().tick() > 0 {
            return Err(misuse("a replay must start before the match's first tick".into()));
        }
        let mut writer = Writer::new(out, FORMAT)?;
        let mut header = Header::new(game.scenario_at_spawn(), game.world().seed());
        let board = header.board.take().map(StoredInfo::from);
        let action = header.action.take().map(action::StoredInfo::from);
        writer.section(HEADER, &v1::Header::from(header))?;
        board.iter().try_for_each(|board| writer.section(BOARD_HEADER, board))?;
        action.iter().try_for_each(|action| writer.section(ACTION_HEADER, action))?;
        let every = every.max(1);
        let tick = game.world().tick();
        let mut recorder = Self {
            writer,
            every,
            seen: tick,
            stored: tick,
            commands_stored: 0,
            frames: Vec::new(),
            summary: Summary::default(),
            board: board.map(|_| StoredSummary::default()),
            acts: action.map(|_| Vec::new()),
        };
        recorder.store(game)?;
        Ok(recorder)
    }

    /// Plays a whole match into `out`, and gives `out` back.
    pub fn record_all(out: W, game: &mut Match, every: u32) -> io::Result<W> {
        let mut recorder = Self::new(out, game, every)?;
        while !game.is_over() {
            game.step();
            recorder.record(game)?;
        }
        recorder.finish(game)
    }

    /// Takes in the last tick. Call it right after every [`Match::step`]: a tick that was left out
    /// is an error, as its events and commands are gone.
    pub fn record(&mut self, game: &Match) -> io::Result<()> {
        let tick = game.world().tick();
        if tick == self.seen {
            return Ok(());
        } else if tick != self.seen + 1 {
            let seen = self.seen;
            return Err(misuse(format!(
                "the replay is at tick {seen} and the match at {tick}; record after every step"
            )));
        }
        self.seen = tick;
        for event in game.events() {
            if let Some((acts, act)) = self.acts.as_mut().zip(action::StoredEvent::of(event)) {
                acts.push(act);
            } else if !self.board.as_mut().is_some_and(|board| board.takes(event)) {
                self.summary.events.push(*event);
            }
        }
        self.store_commands(tick - 1, game.past_commands());
        self.commands_stored = 0;
        if tick.is_multiple_of(self.every) || game.is_over() { self.store(game) } else { Ok(()) }
    }

    fn store_commands(&mut self, tick: u32, commands: &[Command]) {
        let new = commands.iter().skip(self.commands_stored);
        self.summary.commands.extend(new.map(|command| (tick, command.clone())));
        self.commands_stored = commands.len();
    }

    fn store(&mut self, game: &Match) -> io::Result<()> {
        let world = game.world();
        // The frame and its hash show what these have done.
        self.store_commands(world.tick(), game.pending_commands());
        self.stored = world.tick();
        self.frames.push(Frame::of(world));
        self.summary.marks.push(Mark::of(world));
        if let Some(board) = &mut self.board {
            board.figures.push(world.figures().into_iter().map(|figure| figure as f32).collect());
        }
        self.summary.hash = world.state_hash();
        let is_full = self.frames.len() == CHUNK_FRAMES
            || (self.frames.len() + 1) * world.next_id() as usize > CHUNK_STATES;
        if is_full { self.write_chunk() } else { Ok(()) }
    }

    fn write_chunk(&mut self) -> io::Result<()> {
        self.writer.section(SUMMARY, &v1::Summary::from(std::mem::take(&mut self.summary)))?;
        let mut boards = None;
        if let Some(board) = &mut self.board {
            self.writer.section(BOARD_SUMMARY, &std::mem::take(board))?;
            boards = Some(self.frames.iter().map(StoredFrame::of).collect::<Vec<_>>());
        }
        let mut actions = None;
        if let Some(acts) = &mut self.acts {
            self.writer.section(ACTION_SUMMARY, &std::mem::take(acts))?;
            actions = Some(self.frames.iter().map(action::StoredFrame::of).collect::<Vec<_>>());
        }
        self.writer
            .section(STATES, &v1::States::from(States::encode(std::mem::take(&mut self.frames))))?;
        boards.iter().try_for_each(|boards| self.writer.section(BOARD_STATES, boards))?;
        actions.iter().try_for_each(|actions| self.writer.section(ACTION_STATES, actions))
    }

    /// Ends the replay at the match's present frame, over or not, and gives the output back.
    pub fn finish(mut self, game: &Match) -> io::Result<W> {
        self.record(game)?;
        if self.stored != game.world().tick() {
            self.store(game)?;
        }
        if !self.frames.is_empty() {
            self.write_chunk()?;
        }
        let end: v1::End =
            game.outcome().metrics.iter().map(|(name, value)| (name.to_owned(), value)).collect();
        self.writer.section(END, &end)?;
        self.writer.finish()
    }
}

fn misuse(cause: String) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, cause)
}
