//! Reading a replay: its summaries at once, and its states a chunk at a time.

use super::action;
use super::board::{StoredFrame, StoredInfo, StoredSummary};
use super::chunk::{Decoded, States, Summary};
use super::{ACTION_HEADER, ACTION_STATES, ACTION_SUMMARY};
use super::{
    BOARD_HEADER, BOARD_STATES, BOARD_SUMMARY, END, FORMAT, Frame, HEADER, Header, Mark, STATES,
    SUMMARY, v1,
};
use crate::container::{FormatError, Reader, Section};
use crate::engine::Command;
use crate::spec::event::Event;
use std::io::{Read, Seek};
use std::ops::Range;

/// Decoded chunks that are kept: the one being played and a neighbour.
const CACHED_CHUNKS: usize = 2;

struct Chunk {
    frames: Range<usize>,
    states: Section,
    /// Only in a custom game.
    boards: Option<Section>,
    actions: Option<Section>,
    hash: u64,
}

struct OpenChunk {
    players: Decoded,
    /// Each of these is empty, or has one for each frame.
    boards: Vec<StoredFrame>,
    actions: Vec<action::StoredFrame>,
}

/// An open replay.
pub struct Replay<R> {
    reader: Reader<R>,
    header: Header,
    chunks: Vec<Chunk>,
    marks: Vec<Mark>,
    figures: Vec<Vec<f32>>,
    events: Vec<Event>,
    commands: Vec<(u32, Command)>,
    metrics: Vec<(String, f64)>,
    damage: Option<FormatError>,
    /// The most recently used is last.
    cache: Vec<(usize, OpenChunk)>,
}

impl<R: Read + Seek> Replay<R> {
    /// Opens as much of a replay as is sound, which must be at least one chunk. See [`Self::damage`].
    pub fn open(input: R) -> Result<Self, FormatError> {
        let mut reader = Reader::new(input, FORMAT)?;
        let section = reader.next_section()?;
        let mut header: Header = match reader.version() {
            1 => reader.read::<v1::Header>(section, HEADER)?.into(),
            _ => return Err(reader.unknown_version()),
        };
        if let Some(section) = reader.next_if(BOARD_HEADER) {
            header.board = Some(reader.read::<StoredInfo>(section, BOARD_HEADER)?.into());
        }
        if let Some(section) = reader.next_if(ACTION_HEADER) {
            header.action = Some(reader.read::<action::StoredInfo>(section, ACTION_HEADER)?.into());
        }
        if !header.is_sound() {
            return Err(section.damaged("the header describes no possible match"));
        }
        let mut replay = Self {
            reader,
            header,
            chunks: Vec::new(),
            marks: Vec::new(),
            figures: Vec::new(),
            events: Vec::new(),
            commands: Vec::new(),
            metrics: Vec::new(),
            damage: None,
            cache: Vec::new(),
        };
        match replay.read_summaries() {
            Err(error) if replay.chunks.is_empty() => Err(error),
            Ok(()) if replay.chunks.is_empty() => Err(section.damaged("there are no frames")),
            result => Ok(Self { damage: result.err(), ..replay }),
        }
    }

    fn read_summaries(&mut self) -> Result<(), FormatError> {
        loop {
            let section = self.reader.next_section()?;
            if section.kind() == END {
                self.metrics = self.reader.read::<v1::End>(section, END)?;
                return self.reader.expect_end();
            }
            let mut summary: Summary = self.reader.read::<v1::Summary>(section, SUMMARY)?.into();
            let ticks = self.marks.last().into_iter().chain(&summary.marks).map(|mark| mark.tick);
            let is_counted = |mark: &Mark| {
                let census = mark.census;
                [census.taggers, census.runners, census.neutrals, census.frozen]
                    .iter()
                    .all(|&count| count <= crate::spec::limits::PLAYERS)
            };
            if summary.marks.is_empty()
                || !ticks.is_sorted_by(|a, b| a < b)
                || !summary.marks.iter().all(is_counted)
            {
                return Err(section.damaged("the frames are out of order or miscounted"));
            }
            let frames = self.marks.len()..self.marks.len() + summary.marks.len();
            let board = self.read_board_summary(frames.len())?;
            let acts = self.read_acts()?;
            let states = self.reader.next_section()?;
            let boards = board.as_ref().map(|_| self.reader.next_of_any_kind()).transpose()?;
            let actions =
                self.header.action.as_ref().map(|_| self.reader.next_of_any_kind()).transpose()?;
            self.chunks.push(Chunk { frames, states, boards, actions, hash: summary.hash });
            if let Some(board) = board {
                // Within a tick, actions and hits come first, and then the named events.
                summary.events.splice(..0, acts.into_iter().chain(board.events()));
                summary.events.sort_by_key(|event| event.tick);
                self.figures.extend(board.figures);
            }
            self.marks.extend(summary.marks);
            self.events.extend(summary.events);
            self.commands.extend(summary.commands);
        }
    }

    fn read_acts(&mut self) -> Result<Vec<Event>, FormatError> {
        let Some(info) = &self.header.action else { return Ok(Vec::new()) };
        let section = self.reader.next_of_any_kind()?;
        let acts: Vec<action::StoredEvent> = self.reader.read(section, ACTION_SUMMARY)?;
        if !acts.iter().all(|act| act.fits(info)) {
            return Err(section.damaged("the actions do not fit the header"));
        }
        Ok(acts.iter().map(action::StoredEvent::event).collect())
    }

    fn read_board_summary(&mut self, frames: usize) -> Result<Option<StoredSummary>, FormatError> {
        let Some(info) = &self.header.board else { return Ok(None) };
        let section = self.reader.next_of_any_kind()?;
        match self.reader.read::<StoredSummary>(section, BOARD_SUMMARY)? {
            summary if summary.fits(info, frames) => Ok(Some(summary)),
            _ => Err(section.damaged("the scores do not fit the header")),
        }
    }

    /// The frame with this index among the [`Self::marks`], or the last if there are fewer.
    pub fn frame(&mut self, index: usize) -> Result<Frame, FormatError> {
        let index = index.min(self.marks.len() - 1);
        let number = self.chunks.partition_point(|chunk| chunk.frames.end <= index);
        let decoded = match self.cache.iter().position(|cached| cached.0 == number) {
            Some(place) => self.cache.remove(place).1,
            None => self.decode(number)?,
        };
        let within = index - self.chunks[number].frames.start;
        let mut frame = decoded.players.frame(within, self.marks[index].tick);
        if let Some((info, board)) = self.header.board.as_ref().zip(decoded.boards.get(within)) {
            board.fill(&mut frame);
            frame.scores = self.figures[index][..info.sides.len() * info.scores.len()].to_vec();
        }
        if let Some(action) = decoded.actions.get(within) {
            action.fill(&mut frame);
        }
        if self.cache.len() == CACHED_CHUNKS {
            self.cache.remove(0);
        }
        self.cache.push((number, decoded));
        Ok(frame)
    }

    fn decode(&mut self, number: usize) -> Result<OpenChunk, FormatError> {
        let players = self.decode_players(number)?;
        let Chunk { frames, boards, actions, .. } = &self.chunks[number];
        let mut open = OpenChunk { players, boards: Vec::new(), actions: Vec::new() };
        let Some((info, section)) = self.header.board.as_ref().zip(*boards) else {
            return Ok(open);
        };
        let counts: Vec<_> =
            (0..frames.len()).map(|index| open.players.frame(index, 0).players.len()).collect();
        open.boards = self.reader.read(section, BOARD_STATES)?;
        if open.boards.len() != counts.len()
            || !open.boards.iter().zip(&counts).all(|(board, &players)| board.fits(info, players))
        {
            return Err(section.damaged("the states and items do not fit the header"));
        }
        let Some((info, section)) = self.header.action.as_ref().zip(*actions) else {
            return Ok(open);
        };
        open.actions = self.reader.read(section, ACTION_STATES)?;
        if open.actions.len() != counts.len()
            || !open
                .actions
                .iter()
                .zip(&counts)
                .all(|(action, &players)| action.fits(info, players))
        {
            return Err(section.damaged("the cooldowns and doors do not fit the header"));
        }
        Ok(open)
    }

    fn decode_players(&mut self, number: usize) -> Result<Decoded, FormatError> {
        let Chunk { frames, states, .. } = &self.chunks[number];
        let first = self.marks[frames.start].tick;
        let last = self.marks[frames.end - 1].tick;
        let decoded = self.reader.read::<v1::States>(*states, STATES).and_then(|stored| {
            States::from(stored)
                .decode(frames.len(), self.header.teams.len())
                .ok_or_else(|| states.damaged("the states do not fit the header"))
        });
        decoded.map_err(|error| match error {
            FormatError::Damaged { cause, .. } => {
                states.damaged(format!("in ticks {first} to {last}, {cause}"))
            }
            other => other,
        })
    }

    /// Reads every byte, and gives the replay back only if all are sound.
    pub fn verified(mut self) -> Result<Self, FormatError> {
        (0..self.chunks.len()).try_for_each(|number| self.decode(number).map(drop))?;
        self.damage.take().map_or(Ok(self), Err)
    }
}

impl<R> Replay<R> {
    /// What stays the same throughout.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// One for each stored frame, in order. There is at least one.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// In a custom game, for each stored frame, the values of [`BoardInfo::figures`](super::BoardInfo::figures).
    pub fn figures(&self) -> &[Vec<f32>] {
        &self.figures
    }

    /// Everything that happened, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The commands from outside, each with the frame at which it was given.
    pub fn commands(&self) -> &[(u32, Command)] {
        &self.commands
    }

    /// What the match measured. A replay that lacks its end has none.
    pub fn metrics(&self) -> &[(String, f64)] {
        &self.metrics
    }

    /// Why the replay stops early, if it does. Damage to states shows only when they are read.
    pub fn damage(&self) -> Option<&FormatError> {
        self.damage.as_ref()
    }

    /// The tick and state hash at the end of each chunk.
    pub(super) fn hashes(&self) -> Vec<(u32, u64)> {
        self.chunks
            .iter()
            .map(|chunk| (self.marks[chunk.frames.end - 1].tick, chunk.hash))
            .collect()
    }
}
