//! The text of an experiment, and its file if it has one.

use dainte::internal::{Edit, Output, Preset, edited, moved, read_to_edit, write_file};
use dainte::{Error, Experiment, Source};
use dainte_sim::InputError;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone, PartialEq)]
pub struct Document {
    /// Its file, beside which its map lies. A preset or a new level has only a name.
    pub path: PathBuf,
    pub text: String,
    /// What its file held when that was last read, if it has one of its own.
    pub on_disk: Option<String>,
    /// The text that it was opened with.
    pub(super) first_text: Arc<str>,
    /// What it is called, if that is not its file's name.
    pub(super) title: Option<String>,
}

impl Document {
    fn unsaved(path: PathBuf, text: &str) -> Self {
        Self { path, text: text.to_owned(), on_disk: None, first_text: text.into(), title: None }
    }

    pub fn new_level() -> Self {
        Self::unsaved("level.toml".into(), include_str!("new.toml"))
    }

    pub fn of_preset(preset: Preset) -> Self {
        Self {
            title: Some(preset.name.to_owned()),
            ..Self::unsaved(Path::new(preset.name).with_extension("toml"), preset.text)
        }
    }

    /// The experiment that a job keeps in a `file`, which must stay as it is.
    pub fn behind_job(file: PathBuf, experiment: &Experiment, title: String) -> Self {
        Self { title: Some(title), ..Self::unsaved(file, &experiment.to_toml()) }
    }

    /// A file, or else a preset.
    pub fn open(name: &Path) -> Result<Self, Error> {
        match name.to_str().and_then(Preset::named) {
            Some(preset) if !name.is_file() => Ok(Self::of_preset(preset)),
            _ => {
                let text = read_to_edit(name)?;
                Ok(Self { on_disk: Some(text.clone()), ..Self::unsaved(name.to_owned(), &text) })
            }
        }
    }

    pub fn name(&self) -> String {
        self.title.clone().unwrap_or_else(|| {
            self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
        })
    }

    pub fn is_changed(&self) -> bool {
        self.text != self.on_disk.as_deref().unwrap_or(&self.first_text)
    }

    pub fn is_at(&self, path: &Path) -> bool {
        self.on_disk.is_some() && path.canonicalize().ok() == self.path.canonicalize().ok()
    }

    /// What its file holds now, if another program has changed that.
    pub(super) fn news(&self) -> Option<String> {
        let known = self.on_disk.as_ref()?;
        // An editor that saves in place empties the file for a moment.
        read_to_edit(&self.path).ok().filter(|text| text != known && !text.is_empty())
    }

    /// With both its own changes and those that made its file `new`. Nothing if they clash.
    pub fn merged(&self, new: &str) -> Option<Self> {
        let text = diffy::merge(self.on_disk.as_ref()?, &self.text, new).ok()?;
        Some(Self { text, on_disk: Some(new.to_owned()), ..self.clone() })
    }

    pub fn source(&self) -> Result<Source, InputError> {
        Source::from_text_at(&self.path, &self.text)
    }

    pub(super) fn edited(&self, edit: Edit) -> Result<Self, Error> {
        let text = edited(&self.text, &edit).map_err(|cause| Error::input(&self.path, cause))?;
        Ok(Self { text, ..self.clone() })
    }

    /// Writes it to a file, and gives it as it is there.
    pub(super) fn saved(&self, path: &Path) -> Result<Self, Error> {
        // A file that has only teams looks like one of stats, but this one was opened as an experiment.
        if !self.is_at(path) || path.ends_with("experiment.toml") {
            Output::Experiment.check(path, &[])?;
        }
        let text = self.text_at(path);
        write_file(path, text.as_bytes())?;
        Ok(Self { on_disk: Some(text.clone()), ..Self::unsaved(path.to_owned(), &text) })
    }

    /// An earlier state of a document that has since been `saved`.
    pub(super) fn saved_as(&self, saved: &Self) -> Self {
        Self { text: self.text_at(&saved.path), ..saved.clone() }
    }

    /// Work in progress is saved even if it is no TOML yet.
    fn text_at(&self, path: &Path) -> String {
        moved(&self.text, &self.path, path).unwrap_or_else(|_| self.text.clone())
    }
}
