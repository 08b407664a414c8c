//! A folder that one process has to itself.

use crate::Error;
use crate::{files, layout};
use same_file::Handle;
use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A lock on a file reaches the server of a network file system, where one on a folder may not.
const LOCK: &str = ".lock";
/// A viewer that asks whether a run is live holds its lock for an instant, so a refusal is retried.
const LOCK_TRIES: u32 = 20;
const LOCK_PAUSE: Duration = Duration::from_millis(10);

/// Where a new job goes.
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
    /// The locked file. While it is open no other file can have its identity, so it also tells this
    /// folder from any that takes its path. A folder that cannot be written to has none.
    lock: Option<Handle>,
}

/// Whether some process is working on the job in this folder.
pub fn is_live(folder: &Path) -> bool {
    File::open(folder.join(LOCK))
        .is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

/// Whether an error says that the file system has no locks, as some network ones do. A job must still work there.
fn has_no_locks(error: &std::io::Error) -> bool {
    #[cfg(unix)]
    if error.raw_os_error() == Some(libc::ENOLCK) {
        return true;
    }
    error.kind() == ErrorKind::Unsupported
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
        let unopened = |error| Error::input(path, format!("cannot open the folder: {error}"));
        let file = match File::options().append(true).read(true).create(true).open(path.join(LOCK))
        {
            Err(error)
                if matches!(
                    error.kind(),
                    ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem
                ) && !is_live(path) =>
            {
                return Ok(Self { path: path.to_owned(), lock: None });
            }
            file => file.map_err(unopened)?,
        };
        for _ in 0..LOCK_TRIES {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_PAUSE),
                Err(TryLockError::Error(error)) if !has_no_locks(&error) => {
                    return Err(unopened(error));
                }
                Ok(()) | Err(TryLockError::Error(_)) => {
                    let lock = Some(Handle::from_file(file).map_err(unopened)?);
                    for inner in ["", layout::REPLAYS, layout::WORK, layout::GROUPS] {
                        files::remove_unfinished(&path.join(inner));
                    }
                    return Ok(Self { path: path.to_owned(), lock });
                }
            }
        }
        Err(Error::Failed(format!(
            "{} is in use by another process; wait for it, or stop it first",
            path.display()
        )))
    }

    /// `own` are the first files that are to be written there. A start that was cut short may have
    /// left some of them, and its folder still counts as empty.
    pub fn create(
        destination: Destination<'_>,
        name: &str,
        own: &[(String, String)],
    ) -> Result<Self, Error> {
        match destination {
            Destination::At(path) if path.is_file() => {
                Err(Error::input(path, "this is a file; give a new or empty folder"))
            }
            Destination::At(path) => {
                fs::create_dir_all(path).map_err(Error::writing(path))?;
                // Once so as to leave no lock in a user's folder, and again as another process may have been quicker.
                if !is_live(path) {
                    check_empty(path, own)?;
                }
                let folder = Self::open(path)?;
                check_empty(path, own)?;
                // `rm -r FOLDER/*` leaves the hidden work of whatever was here before.
                for hidden in [layout::WORK, layout::GROUPS].map(|name| path.join(name)) {
                    if hidden.exists() {
                        fs::remove_dir_all(&hidden).map_err(Error::writing(&hidden))?;
                    }
                }
                Ok(folder)
            }
            Destination::Under(parent) => {
                fs::create_dir_all(parent).map_err(Error::writing(parent))?;
                let name = folder_name(name);
                let name = if files::is_device_name(&name) { format!("_{name}") } else { name };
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

    /// The path of one of its files, unless the folder has been moved or deleted.
    pub fn file(&self, name: impl AsRef<Path>) -> Result<PathBuf, Error> {
        let is_at_path = |lock: &Handle| match Handle::from_path(self.path.join(LOCK)) {
            Ok(found) => found == *lock,
            // Any other failure will show, with its own cause, in what is done with the file.
            Err(error) => !matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory),
        };
        match self.lock.as_ref().is_none_or(is_at_path) {
            true => Ok(self.path.join(name)),
            false => Err(Error::FolderGone(self.path.clone())),
        }
    }

    /// Makes a folder within this one, unless it is there, and gives its path.
    pub fn subfolder(&self, name: impl AsRef<Path>) -> Result<PathBuf, Error> {
        let path = self.file(name)?;
        fs::create_dir_all(&path).map_err(Error::writing(&path))?;
        Ok(path)
    }

    pub fn write(&self, name: impl AsRef<Path>, text: impl AsRef<[u8]>) -> Result<(), Error> {
        files::write_file(&self.file(name)?, text.as_ref())
    }

    /// Writes some files, each with its name, into a folder within this one or, with an empty path, into this.
    pub fn write_all(&self, inner: &Path, files: &[(String, String)]) -> Result<(), Error> {
        self.subfolder(inner)?;
        files.iter().try_for_each(|(name, text)| self.write(inner.join(name), text))
    }

    pub fn remove(&self, name: &str) -> Result<(), Error> {
        let path = self.file(name)?;
        match fs::remove_file(&path) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(Error::writing(&path)(error)),
            _ => Ok(()),
        }
    }
}

fn check_empty(path: &Path, own: &[(String, String)]) -> Result<(), Error> {
    let is_own = |name: &str| {
        let is_same =
            |text: &String| fs::read(path.join(name)).is_ok_and(|found| found == text.as_bytes());
        name != layout::EXPERIMENT && own.iter().any(|(own, text)| own == name && is_same(text))
    };
    let is_litter = |name: &str| {
        name == LOCK
            || name == layout::GROUPS
            || name == layout::WORK
            || name.ends_with(files::UNFINISHED)
            || is_own(name)
    };
    let mut entries = fs::read_dir(path).map_err(Error::writing(path))?.flatten();
    match entries.all(|entry| is_litter(&entry.file_name().to_string_lossy())) {
        true => Ok(()),
        false => Err(Error::input(
            path,
            "the folder is not empty; give a new one, or go on with `dainte resume`",
        )),
    }
}
