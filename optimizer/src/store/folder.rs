//! A folder that one process has to itself.

use crate::Error;
use crate::files;
use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A viewer that asks whether a run is live holds its lock for an instant, so a refusal is retried.
const LOCK_TRIES: u32 = 20;
const LOCK_PAUSE: Duration = Duration::from_millis(10);

/// Where a new run or study goes.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Destination<'a> {
    /// This folder, which must be new or empty.
    At(&'a Path),
    /// A new folder in this one, named after the experiment: `NAME`, or `NAME-2` and so on.
    Under(&'a Path),
}

/// The system drops the lock when the process ends, however it ends.
pub(crate) struct Folder {
    pub path: PathBuf,
    _lock: File,
}

/// The folder itself where that can be locked, so that no file is left behind.
fn lockable(folder: &Path) -> std::io::Result<File> {
    if cfg!(unix) {
        File::open(folder)
    } else {
        File::options().append(true).read(true).create(true).open(folder.join(".lock"))
    }
}

/// Whether some process is working on this run or study.
pub fn is_live(folder: &Path) -> bool {
    lockable(folder)
        .is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

/// A name as one harmless part of a path.
pub(crate) fn folder_name(name: &str) -> String {
    let safe: String = name
        .chars()
        .map(|c| if c.is_control() || r#"/\:*?"<>|"#.contains(c) { '_' } else { c })
        .collect();
    match safe[..safe.floor_char_boundary(200)]
        .trim_start_matches(['.', ' ', '-'])
        .trim_end_matches(['.', ' '])
    {
        "" => "run".to_owned(),
        trimmed => trimmed.to_owned(),
    }
}

impl Folder {
    pub fn open(path: &Path) -> Result<Self, Error> {
        let file = lockable(path)
            .map_err(|error| Error::input(path, format!("cannot open the folder: {error}")))?;
        for _ in 0..LOCK_TRIES {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_PAUSE),
                // Some network file systems have no locks, and a run must still work there.
                Ok(()) | Err(TryLockError::Error(_)) => {
                    return Ok(Self { path: path.to_owned(), _lock: file });
                }
            }
        }
        Err(Error::Failed(format!(
            "{} is in use by another process; wait for it, or stop it first",
            path.display()
        )))
    }

    pub fn create(destination: Destination<'_>, name: &str) -> Result<Self, Error> {
        match destination {
            Destination::At(path) if path.is_file() => {
                Err(Error::input(path, "this is a file; give a new or empty folder"))
            }
            Destination::At(path) => {
                fs::create_dir_all(path).map_err(Error::writing(path))?;
                let folder = Self::open(path)?;
                let is_litter = |name: &str| name == ".lock" || name.ends_with(files::UNFINISHED);
                let mut entries = fs::read_dir(path).map_err(Error::writing(path))?.flatten();
                match entries.all(|entry| is_litter(&entry.file_name().to_string_lossy())) {
                    true => Ok(folder),
                    false => Err(Error::input(
                        path,
                        "the folder is not empty; give a new one, or go on with `dainte resume`",
                    )),
                }
            }
            Destination::Under(parent) => {
                fs::create_dir_all(parent).map_err(Error::writing(parent))?;
                let name = folder_name(name);
                let mut path = parent.join(&name);
                for number in 2.. {
                    match fs::create_dir(&path) {
                        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                            path = parent.join(format!("{name}-{number}"))
                        }
                        Err(error) => return Err(Error::writing(&path)(error)),
                        Ok(()) => break,
                    }
                }
                Self::open(&path)
            }
        }
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) -> Result<(), Error> {
        files::write_file(&self.path.join(name), text.as_ref())
    }

    pub fn remove(&self, name: &str) -> Result<(), Error> {
        let path = self.path.join(name);
        match fs::remove_file(&path) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(Error::writing(&path)(error)),
            _ => Ok(()),
        }
    }
}
