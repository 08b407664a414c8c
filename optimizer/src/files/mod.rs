//! Reading users' files, and replacing a file so that readers and a crash see all of the old one or
//! all of the new.

pub(crate) mod editing;
mod outputs;
pub(crate) mod table;

pub use outputs::Output;

use crate::Error;
use dainte_sim::InputError;
use dainte_sim::internal::Place;
use dainte_sim::internal::container::Format;
use dainte_sim::internal::limits;
use dainte_sim::internal::settings::{Setting, decode_text};
use serde::de::DeserializeOwned;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;
use std::time::Duration;

pub(crate) const UNFINISHED: &str = ".unfinished";
/// Windows refuses to replace a file that is being read, which mostly takes a moment.
const RENAME_PAUSES_MS: [u64; 6] = [1, 4, 10, 25, 60, 150];
/// `EIO`, for which the standard library has no kind.
const UNIX_IO_ERROR: i32 = 5;

/// Replaces a file with these bytes, atomically.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    write_with(path, |out| out.write_all(bytes))
}

pub(crate) fn write_with(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    try_write_with(path, |out| write(out).map_err(Error::writing(path)))
}

/// Replaces a file with what `write` writes, and gives back what that returns.
pub(crate) fn try_write_with<T>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<T, Error>,
) -> Result<T, Error> {
    let fill = |file: &File| {
        let mut out = BufWriter::new(file);
        let value = write(&mut out)?;
        out.flush().map_err(Error::writing(path))?;
        Ok(value)
    };
    // A device, a pipe or a link such as /dev/stdout is written through, not replaced.
    if fs::symlink_metadata(path).is_ok_and(|found| !found.is_file()) {
        return fill(&File::create(path).map_err(Error::writing(path))?);
    }
    // Made in this way, the file has the usual permissions, and not those of a secret.
    let temporary = tempfile::Builder::new()
        .prefix(".")
        .suffix(UNFINISHED)
        .make_in(folder_of(path), |name| File::create_new(name));
    let (file, temporary) = temporary.map_err(Error::writing(path))?.into_parts();
    let value = fill(&file)?;
    sync(file).map_err(Error::writing(path))?;
    rename(&temporary, path)?;
    Ok(value)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// Clears away what a killed process left half written in a folder.
pub(crate) fn remove_unfinished(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') && name.ends_with(UNFINISHED) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Some file systems refuse to sync, each with an error of its own. Only lost data is a failure.
fn sync(file: File) -> io::Result<()> {
    use io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
    file.sync_data().or_else(|error| {
        let is_lost = matches!(error.kind(), StorageFull | QuotaExceeded | FileTooLarge)
            || cfg!(unix) && error.raw_os_error() == Some(UNIX_IO_ERROR);
        if is_lost { Err(error) } else { Ok(()) }
    })
}

fn rename(from: &Path, to: &Path) -> Result<(), Error> {
    let mut pauses = RENAME_PAUSES_MS.into_iter();
    while let Err(source) = fs::rename(from, to) {
        match (source.kind(), pauses.next()) {
            (io::ErrorKind::NotFound, _) => return Err(Error::writing(to)(source)),
            (_, Some(pause)) => std::thread::sleep(Duration::from_millis(pause)),
            (_, None) => return Err(Error::InUse { path: to.to_owned(), source }),
        }
    }
    // The new name outlasts a power cut only once its folder is synced, where a folder can be.
    let _ = File::open(folder_of(to)).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Whether Windows takes a file of this name for a device, whatever its ending.
pub(crate) fn is_device_name(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    let port = stem.strip_prefix("com").or(stem.strip_prefix("lpt"));
    ["con", "prn", "aux", "nul", "conin$", "conout$"].contains(&stem.as_str())
        || port.is_some_and(|number| {
            number.chars().count() == 1 && number.chars().all(char::is_numeric)
        })
}

/// Refuses a folder in place of a file, and offers the file `usual` if the folder holds it.
pub(crate) fn check_not_folder(path: &Path, usual: &str) -> Result<(), InputError> {
    let place = Place::new(&path.to_string_lossy());
    let meant = path.join(usual);
    match (path.is_dir(), meant.is_file()) {
        (true, true) => {
            Err(place.error(format!("this is a folder; did you mean {}?", meant.display())))
        }
        (true, false) => Err(place.error("this is a folder, not a file")),
        (false, _) => Ok(()),
    }
}

fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case(ending))
}

/// Reads one byte more than the limit at most, which is enough to refuse the file.
pub(crate) fn read_limited(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limits::TEXT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Reads a text file in any encoding that an editor may have saved it in.
pub fn read_text(path: &Path) -> Result<String, InputError> {
    decode_text(&path.display().to_string(), &read_input(path)?)
}

fn read_input(path: &Path) -> Result<Vec<u8>, InputError> {
    let place = Place::new(&path.display().to_string());
    read_limited(path).map_err(|error| place.error(format!("cannot read it: {error}")))
}

/// The text of a user's file that is to be written back, with Windows's line ends if it has those.
pub fn read_to_edit(path: &Path) -> Result<String, InputError> {
    let bytes = read_input(path)?;
    let text = decode_text(&path.display().to_string(), &bytes)?;
    let is_of_windows = bytes.contains(&b'\r');
    Ok(if is_of_windows { text.replace('\n', "\r\n") } else { text })
}

/// Nothing if there is no such file.
pub(crate) fn read_json<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, Error> {
    let parse =
        |text: String| serde_json::from_str(&text).map_err(|error| Error::input(path, error));
    path.exists().then(|| parse(read_text(path)?)).transpose()
}

pub(crate) fn parse_file(path: &Path) -> Result<Setting, InputError> {
    Setting::parse(&path.display().to_string(), &read_text(path)?)
}

/// Whether a file is of a binary format, by its first bytes or, should those be damaged, its ending.
pub(crate) fn has_format(path: &Path, format: Format, ending: &str) -> bool {
    let mut start = [0; 8];
    let read = File::open(path).and_then(|mut file| file.read_exact(&mut start));
    read.is_ok() && start == format.magic || has_ending(path, ending)
}

/// Whether a file is meant as a replay, sound or not.
pub fn is_replay(path: &Path) -> bool {
    has_format(path, dainte_sim::internal::replay::FORMAT, "replay")
}
