//! The window's panels. None knows another: each has its own state, and makes requests of the app.

mod canvas;
mod clock;
mod compare;
mod dialog;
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

use crate::level::Document;
use crate::library::Library;
use crate::live::Setup;
use dainte::internal::Pick;
use dainte::{Error, Registry};
use std::path::{Path, PathBuf};

/// Work that writes a file, on another thread.
pub type Writer = Box<dyn FnOnce(&Path) -> Result<(), Error> + Send>;
/// Work that comes up with a match for the sandbox, on another thread.
pub type Maker = Box<dyn FnOnce() -> Result<Setup, Error> + Send>;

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
    Edit(Document),
    Launch(Document),
    Sandbox(Maker),
    /// The sandbox, with a player taken over.
    PlayAgainst(Maker),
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
    pub requests: &'a mut Vec<Request>,
}

impl Env<'_> {
    /// The value, if there is one. An error becomes a message.
    fn accept<T>(&mut self, result: Option<Result<T, Error>>) -> Option<T> {
        result?.map_err(|error| self.requests.push(Request::Problem(error.to_string()))).ok()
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
