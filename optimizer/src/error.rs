//! Why something could not be done.

use dainte_sim::definition::DefinitionError;
use dainte_sim::internal::Place;
use dainte_sim::{InputError, ValueError};
use std::path::{Path, PathBuf};

/// Why something could not be done.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An argument or input file cannot be used.
    #[error(transparent)]
    Input(#[from] InputError),
    /// A file could not be written. What stood there before is whole.
    #[error("cannot write {}: {source}", path.display())]
    Write {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        source: std::io::Error,
    },
    /// A file could not be replaced, most likely as another program has it open. What stood there
    /// before is whole.
    #[error("cannot write {}: {source}; close any program that has it open", path.display())]
    InUse {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: std::io::Error,
    },
    /// The folder that was being worked on is not at its path any more, so nothing is written there.
    #[error("{} was moved or deleted while Dainte worked on it; if it was moved, go on at its new place", .0.display())]
    FolderGone(PathBuf),
    /// The work was told to stop.
    #[error("stopped")]
    Stopped,
    /// Anything else.
    #[error("{0}")]
    Failed(String),
}

impl From<DefinitionError> for Error {
    fn from(error: DefinitionError) -> Self {
        Self::Input(error.into())
    }
}

impl Error {
    /// An error in the input file or folder at `path`.
    #[doc(hidden)]
    pub fn input(path: &Path, cause: impl ToString) -> Self {
        Self::Input(Place::new(&path.display().to_string()).error(cause.to_string()))
    }

    /// Any other failure.
    #[doc(hidden)]
    pub fn failed(cause: impl ToString) -> Self {
        Self::Failed(cause.to_string())
    }

    /// The rules would not start with some stats that a search or a probe came up with.
    pub(crate) fn refused(cause: ValueError) -> Self {
        Self::Failed(format!(
            "the game refuses some stats that were tried: {cause}; keep them within what it accepts, by the bounds in evolve.stats"
        ))
    }

    pub(crate) fn writing(path: &Path) -> impl FnOnce(std::io::Error) -> Self {
        move |source| Self::Write { path: path.to_owned(), source }
    }

    /// The exit status of a program that ends with this error.
    #[doc(hidden)]
    pub fn exit_status(&self) -> u8 {
        match self {
            Self::Input(_) => 2,
            Self::Stopped => 130,
            Self::Write { .. } | Self::InUse { .. } | Self::FolderGone(_) | Self::Failed(_) => 1,
        }
    }
}
