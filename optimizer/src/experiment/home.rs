//! The files that an experiment names: where they are looked for, and which of them are maps.

use super::Files;
use crate::files::read_limited;
use std::io;
use std::path::{Path, PathBuf};

/// Where the files that an experiment names are looked for.
#[derive(Clone, Debug)]
pub(super) enum Home {
    Folder(PathBuf),
    Memory(Files),
}

impl Home {
    pub fn beside(path: &Path) -> Self {
        Self::Folder(path.parent().unwrap_or(path).to_owned())
    }

    /// The bytes of a file that a setting names. A name that stands in the experiment's file is
    /// looked for beside that, and then in the working folder.
    pub fn load(&self, name: &str, is_in_file: bool) -> io::Result<Vec<u8>> {
        match self {
            Self::Memory(files) => match files.iter().find(|file| file.0 == name) {
                Some((_, text)) => Ok(text.clone().into_bytes()),
                None => Err(io::ErrorKind::NotFound.into()),
            },
            Self::Folder(folder) => {
                let beside = folder.join(name);
                read_limited(if is_in_file && beside.exists() { &beside } else { Path::new(name) })
            }
        }
    }
}

pub(super) const PICTURE_ENDINGS: [&str; 6] = [".png", ".jpg", ".jpeg", ".bmp", ".pgm", ".pbm"];

pub(super) fn has_map_ending(name: &str) -> bool {
    has_ending(name, &[".wkt", ".geojson", ".map", ".tmj", ".tmx"])
        || has_ending(name, &PICTURE_ENDINGS)
}

pub(super) fn has_ending(name: &str, endings: &[&str]) -> bool {
    endings.iter().any(|ending| name.to_lowercase().ends_with(ending))
}
