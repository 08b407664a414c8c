//! Replacing a file so that readers, and a crash, see all of the old one or all of the new.

use crate::Error;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

pub(super) const UNFINISHED: &str = ".unfinished";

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
