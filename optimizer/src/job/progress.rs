//! What a job says while it works.

use crate::results::{HistoryRow, Summary};
use std::path::Path;

/// What a job reports while it works.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress<'a> {
    /// Work on a run begins or goes on.
    Started {
        /// Its folder.
        run: &'a Path,
        /// The generations that it has had.
        done: u32,
        /// The generations that it is to have, or 0 if the search chooses.
        total: u32,
    },
    /// A generation is over. There is a row for each population.
    Generation(&'a [HistoryRow]),
    /// The generations are over, and the champions are about to play their test matches.
    Testing,
    /// One of a job's runs has finished.
    Finished(&'a Summary),
    /// This many rows of a tournament have been played, or questions of an audit answered.
    Rows(usize),
    /// An audit has answered a question.
    Answered {
        /// The question.
        question: &'a str,
        /// The answer.
        answer: &'a str,
        /// What it found wrong.
        findings: &'a [&'a str],
    },
    /// Something was wrong, and has been got round.
    Warning(&'a str),
}
