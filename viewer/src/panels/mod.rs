//! The window's panels. None knows another: each has its own state, and makes requests of the app.

mod canvas;
mod clock;
mod compare;
mod dialog;
pub mod document;
mod editor;
mod export;
mod inspector;
mod launch;
mod notices;
mod plot;
mod report;
pub mod runs;
mod sandbox;
pub mod style;
mod timeline;
mod watch;
mod why;
mod widgets;

pub use {
    compare::Compare, dialog::Dialog, editor::Editor, launch::Launch, notices::Notices,
    sandbox::Sandbox, watch::Watch, why::Why,
};

use crate::document::{Edit, Open};
use crate::library::Library;
use dainte::internal::{Pick, RunData};
use dainte::{Error, Registry};
use eframe::egui::Id;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Work that writes a file, on another thread.
pub type Writer = Box<dyn FnOnce(&Path) -> Result<(), Error> + Send>;

pub enum Request {
    Open(Vec<PathBuf>),
    /// Side by side.
    Watch(Vec<Pick>),
    /// The job with this folder.
    Focus(PathBuf),
    /// The report of the job that has the focus.
    Why,
    /// Goes on with the job in this folder.
    Resume(PathBuf),
    /// Checks the job in this folder.
    Check(PathBuf),
    /// Opens the game behind the job in this folder.
    OpenGame(PathBuf),
    /// Opens a run's game with its champions, and takes over a player in the sandbox.
    PlayAgainst(Arc<RunData>),
    /// Writes a run's numbers into the open document.
    Apply(Arc<RunData>),
    /// Writes the open document to this file.
    Save(PathBuf),
    Ask(Dialog),
    Write(PathBuf, Writer),
    Problem(String),
}

/// What every panel has at hand.
pub struct Env<'a> {
    pub registry: &'a Registry,
    /// Where runs are launched.
    pub results: &'a Path,
    pub library: &'a mut Library,
    pub document: &'a mut Open,
    pub requests: &'a mut Vec<Request>,
}

impl Env<'_> {
    /// The value, if there is one. An error becomes a message.
    fn accept<T>(&mut self, result: Option<Result<T, Error>>) -> Option<T> {
        result?.map_err(|error| self.requests.push(Request::Problem(error.to_string()))).ok()
    }

    /// Edits the open document. What one `control` does in one go is undone in one go.
    fn edit(&mut self, edits: impl IntoIterator<Item = Edit>, control: Option<Id>) {
        let edited = self.document.edit(edits, control);
        self.accept(Some(edited));
    }

    fn save_as(
        &mut self,
        title: &str,
        name: &str,
        write: impl FnOnce(&Path) -> Result<(), Error> + Send + 'static,
    ) {
        self.requests.push(Request::Ask(Dialog::save(title, name, Box::new(write))));
    }
}
