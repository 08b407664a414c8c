//! Replays: what a match looked like, written as it goes and read back from any point.
//!
//! A replay holds states, so it opens whatever has become of the rules and brains. It also holds
//! what is needed to play the match again, which [`Rerun`] checks against stored hashes.
//!
//! ```
//! use dainte_sim::internal::replay::{Recorder, Replay};
//! use dainte_sim::{Match, Scenario};
//!
//! let mut game = Match::new(&Scenario::default(), 1);
//! let bytes = Recorder::record_all(Vec::new(), &mut game, 1)?;
//! let mut replay = Replay::open(std::io::Cursor::new(bytes))?;
//! assert_eq!(replay.frame(0)?.players.len(), 32);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
mod board;
mod chunk;
mod frame;
mod header;
mod reader;
mod recorder;
mod rerun;
mod v1;

#[doc(inline)]
pub use crate::container::FormatError;
pub use action::{ActionInfo, DoorInfo};
pub use board::BoardInfo;
pub use frame::{Frame, Mark, PlayerState};
pub use header::{Header, TeamInfo};
pub use reader::Replay;
pub use recorder::Recorder;
pub use rerun::{Rerun, RerunError};

use crate::container::{Format, OPTIONAL};

/// The kind of file that a replay is, and the version that is written.
pub const FORMAT: Format = Format { name: "replay", magic: *b"DAINTERP", version: 1 };

/// The kinds of section. A file is a header, a summary and its states for each chunk, and an end.
const HEADER: u32 = 1;
const SUMMARY: u32 = 2;
const STATES: u32 = 3;
const END: u32 = 4;
/// In a custom game, each of the first three is followed by a section of the board.
const BOARD_HEADER: u32 = OPTIONAL | HEADER;
const BOARD_SUMMARY: u32 = OPTIONAL | SUMMARY;
const BOARD_STATES: u32 = OPTIONAL | STATES;
/// With actions, launched items, doors or classes, each of those is followed by one more.
const ACTION_HEADER: u32 = OPTIONAL | 16 | HEADER;
const ACTION_SUMMARY: u32 = OPTIONAL | 16 | SUMMARY;
const ACTION_STATES: u32 = OPTIONAL | 16 | STATES;
