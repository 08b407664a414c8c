//! Reading users' files, and replacing a file so that readers and a crash see all of the old one or
//! all of the new.

use crate::Error;
use dainte_sim::container::Format;
use dainte_sim::settings::{Place, Setting, decode_text};
use dainte_sim::{InputError, limits};
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

pub(crate) const UNFINISHED: &str = ".unfinished";

/// Replaces a file with these bytes, atomically.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    write_with(path, |out| out.write_all(bytes))
}

pub(crate) fn write_with(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    let fill = |path: &Path| {
        let mut out = BufWriter::new(File::create(path)?);
        write(&mut out)?;
        out.into_inner().map_err(io::IntoInnerError::into_error)
    };
    // A device, a pipe or a link such as /dev/stdout is written through, not replaced.
    if fs::symlink_metadata(path).is_ok_and(|found| !found.is_file()) {
        return fill(path).map(drop).map_err(Error::writing(path));
    }
    // The name is always the same, so what a killed process leaves is taken up by the next.
    let temporary = path.with_file_name(format!(
        ".{}{UNFINISHED}",
        path.file_name().unwrap_or_default().to_string_lossy()
    ));
    let replaced = fill(&temporary)
        .and_then(|file| file.sync_data())
        .and_then(|()| fs::rename(&temporary, path));
    if replaced.is_err() {
        let _ = fs::remove_file(&temporary);
    }
    replaced.map_err(Error::writing(path))
}

/// Refuses to replace a file that is not of the kind that is to be written: whoever types
/// `--replay mine.toml` means to read that file, not to lose it.
pub(crate) fn check_replaceable(path: &Path, ending: &str) -> Result<(), Error> {
    let has_content = fs::metadata(path).is_ok_and(|found| found.is_file() && found.len() > 0);
    match has_content && !path.canonicalize().is_ok_and(|real| has_ending(&real, ending)) {
        true => Err(Error::input(
            path,
            format!(
                "this file would be overwritten, and is no .{ending}; give another name, or delete it first"
            ),
        )),
        false => Ok(()),
    }
}

/// Refuses a folder in place of a file, and offers the file `usual` if the folder holds it.
pub(crate) fn check_not_folder(path: &Path, usual: &str) -> Result<(), InputError> {
    let (place, meant) = (Place::new(&path.to_string_lossy()), path.join(usual));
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
pub(crate) fn read_text(path: &Path) -> Result<String, InputError> {
    let name = path.display().to_string();
    let bytes = read_limited(path)
        .map_err(|error| Place::new(&name).error(format!("cannot read it: {error}")))?;
    decode_text(&name, &bytes)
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
    has_format(path, dainte_sim::replay::FORMAT, "replay")
}
