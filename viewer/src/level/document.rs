//! The text of an experiment file, with undo. An edit changes only its own value, so comments and layout stay.

use dainte::internal::{Edit, Output, Preset, edited, moved, read_text, write_file};
use dainte::{Error, Source};
use std::path::{Path, PathBuf};

#[derive(Clone, PartialEq)]
pub struct Document {
    /// Its file, beside which its map lies. A preset or a new level has only a name.
    pub path: PathBuf,
    pub text: String,
    /// What its file held when that was last read, if it has one.
    pub on_disk: Option<String>,
}

impl Default for Document {
    fn default() -> Self {
        Self { path: "level.toml".into(), text: include_str!("new.toml").to_owned(), on_disk: None }
    }
}

impl Document {
    /// A file, or else a preset.
    pub fn open(name: &Path) -> Result<Self, Error> {
        match name.to_str().and_then(Preset::named) {
            Some(preset) if !name.is_file() => Ok(Self {
                path: name.with_extension("toml"),
                text: preset.text.to_owned(),
                on_disk: None,
            }),
            _ => {
                let text = read_text(name)?;
                Ok(Self { path: name.to_owned(), on_disk: Some(text.clone()), text })
            }
        }
    }

    /// What its file holds now, if another program, or saving, has changed that.
    pub fn news(&self) -> Option<String> {
        let known = self.on_disk.as_ref()?;
        // An editor that saves in place empties the file for a moment.
        read_text(&self.path).ok().filter(|text| text != known && !text.is_empty())
    }

    /// With both its own changes and those that made its file `new`. Nothing if they clash.
    pub fn merged(&self, new: &str) -> Option<Self> {
        let text = diffy::merge(self.on_disk.as_ref()?, &self.text, new).ok()?;
        Some(Self { path: self.path.clone(), text, on_disk: Some(new.to_owned()) })
    }

    /// With whatever has changed in its file since that was read.
    pub fn up_to_date(&self) -> Result<Self, Error> {
        let Some(new) = self.news() else { return Ok(self.clone()) };
        self.merged(&new).ok_or_else(|| Error::input(&self.path, "another program has changed the same lines as the level editor; look at the level again"))
    }

    pub fn source(&self) -> Result<Source, Error> {
        Ok(Source::from_text_at(&self.path, &self.text)?)
    }

    pub fn edited(&self, edit: Edit) -> Result<Self, Error> {
        let text = edited(&self.text, &edit).map_err(|cause| Error::input(&self.path, cause))?;
        Ok(Self { text, ..self.clone() })
    }

    /// In another folder, the files that it names get their whole paths, so that they are still found.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        let is_own_file =
            self.on_disk.is_some() && path.canonicalize().ok() == self.path.canonicalize().ok();
        // A file that has only teams looks like one of stats, but this one was opened as an experiment.
        if !is_own_file || path.ends_with("experiment.toml") {
            Output::Experiment.check(path, &[])?;
        }
        let text = moved(&self.up_to_date()?.text, &self.path, path);
 write_file(path, text.map_err(|cause| Error::input(&self.path, cause))?.as_bytes())
    }
}

