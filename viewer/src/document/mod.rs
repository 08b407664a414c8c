//! The one open document: an experiment's text with its undo, what that comes to, and how it plays.
//!
//! Every tab reads it, and changes it only through [`Open::change`].

mod figures;
mod file;
mod mirror;
mod review;
mod things;
mod watcher;

pub use dainte::internal::{Edit, Step};
pub use figures::{Figures, Sample};
pub use file::Document;
pub use mirror::Mirror;
pub use review::{Game, Review};
pub use things::{Figure, Grip, Thing, painting_cells};

use crate::task::Task;
use dainte::{Error, Registry};
use dainte_sim::InputError;
use eframe::egui::{Context, Id};
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};
use watcher::Watcher;

/// Changes of one control with no longer pause than this between them are one step to undo.
const ONE_GESTURE: Duration = Duration::from_millis(1200);

/// What to do where the file and the window have both changed.
#[derive(Clone, Copy)]
pub enum Resolution {
    Both,
    Mine,
    Theirs,
}

pub struct Open {
    document: Document,
    /// What undoing goes back to, and what redoing goes on to. The nearest is last.
    past: Vec<Document>,
    future: Vec<Document>,
    /// The control that made the last change, and when.
    gesture: Option<(Id, Instant)>,
    /// It goes up with every change of the text, or of a file that the text names.
    revision: u64,
    /// The user has opened or changed it, so it does not follow the run that is looked at.
    pub is_chosen: bool,
    /// What the file holds, if that has changed while the window had changes of its own.
    pub clash: Option<String>,
    watcher: Watcher,
    reviewing: Task<Review>,
    /// The revision that was last sent for review, and that of the last review to come back.
    sent: u64,
    reviewed: u64,
    /// Of the last revision that could be played.
    pub game: Option<Arc<Game>>,
    pub mistakes: Vec<InputError>,
    pub figures: Figures,
}

impl Open {
    pub fn new(context: &Context, document: Document) -> Self {
        Self {
            document,
            past: Vec::new(),
            future: Vec::new(),
            gesture: None,
            revision: 1,
            is_chosen: false,
            clash: None,
            watcher: Watcher::new(context),
            reviewing: Task::default(),
            sent: 0,
            reviewed: 0,
            game: None,
            mistakes: Vec::new(),
            figures: Figures::default(),
        }
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The game as the text has it now, once that is known.
    pub fn current(&self) -> Option<&Arc<Game>> {
        self.game.as_ref().filter(|game| game.revision == self.revision)
    }

    pub fn is_reviewed(&self) -> bool {
        self.reviewed == self.revision
    }

    fn set(&mut self, document: Document) -> Document {
        if document.path != self.document.path {
            self.game = None;
            self.mistakes.clear();
            self.clash = None;
            self.figures = Figures::default();
        }
        self.revision += 1;
        std::mem::replace(&mut self.document, document)
    }

    /// Shows another, where the user has chosen none. That leaves nothing to undo.
    pub fn follow(&mut self, document: Document) {
        if !self.is_chosen && document != self.document {
            self.set(document);
        }
    }

    /// Even opening another file can be undone, so no work is lost by it.
    pub fn open(&mut self, document: Document) {
        self.step_to(document, None);
    }

    fn step_to(&mut self, document: Document, control: Option<Id>) {
        let was_chosen = std::mem::replace(&mut self.is_chosen, true);
        if document == self.document {
            return;
        }
        let goes_on = self
            .gesture
            .is_some_and(|(last, when)| Some(last) == control && when.elapsed() < ONE_GESTURE);
        self.gesture = control.map(|control| (control, Instant::now()));
        if !goes_on {
            self.figures.keep_for_comparison();
        }
        let before = self.set(document);
        if !goes_on && (was_chosen || before.path == self.document.path) {
            self.past.push(before);
        }
        self.future.clear();
    }

    /// Gives it a new text. What one `control` does in one go is undone in one go.
    pub fn change(&mut self, text: String, control: Option<Id>) {
        self.step_to(Document { text, ..self.document.clone() }, control);
    }

    /// Makes all of some edits, or none.
    pub fn edit(
        &mut self,
        edits: impl IntoIterator<Item = Edit>,
        control: Option<Id>,
    ) -> Result<(), Error> {
        let edited = edits
            .into_iter()
            .try_fold(self.document.clone(), |document, edit| document.edited(edit))?;
        self.step_to(edited, control);
        Ok(())
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(earlier) = self.past.pop() {
            let later = self.travel_to(earlier);
            self.future.push(later);
        }
    }

    pub fn redo(&mut self) {
        if let Some(later) = self.future.pop() {
            let earlier = self.travel_to(later);
            self.past.push(earlier);
        }
    }

    fn travel_to(&mut self, document: Document) -> Document {
        self.gesture = None;
        self.figures.keep_for_comparison();
        self.set(document)
    }

    /// The latest state of each document that has been open and has changes that no file holds.
    pub fn unsaved(&self) -> Vec<&Document> {
        let mut seen = BTreeSet::new();
        let latest = [&self.document]
            .into_iter()
            .chain(self.past.iter().rev())
            .filter(|document| seen.insert(&document.path));
        latest.filter(|document| document.is_changed()).collect()
    }

    /// Writes it to a file, which is its own from then on.
    pub fn save(&mut self, path: &Path) -> Result<(), Error> {
        self.follow_file();
        if self.clash.is_some() && self.document.is_at(path) {
            return Err(Error::input(
                path,
                "another program has changed it too; first choose which to keep",
            ));
        }
        let saved = self.document.saved(path)?;
        let old_path = self.document.path.clone();
        for document in self
            .past
            .iter_mut()
            .chain(&mut self.future)
            .filter(|document| document.path == old_path)
        {
            *document = document.saved_as(&saved);
        }
        // It is the same game, so its figures stay.
        self.revision += u64::from(saved.text != self.document.text);
        self.document = saved;
        self.clash = None;
        self.is_chosen = true;
        self.watch_files();
        Ok(())
    }

    fn watch_files(&mut self) {
        let inputs = self.game.iter().flat_map(|game| game.inputs.clone());
        self.watcher.watch(inputs.chain([self.document.path.clone()]).collect());
    }

    /// Takes in what another program has written, unless there are changes here too.
    fn follow_file(&mut self) {
        match self.document.news() {
            Some(new) if !self.document.is_changed() || new == self.document.text => {
                self.take_in(new, Resolution::Both)
            }
            news => self.clash = news,
        }
    }

    pub fn resolve(&mut self, resolution: Resolution) {
        if let Some(new) = self.clash.take() {
            self.take_in(new, resolution);
        }
    }

    /// Whichever is not chosen is what Undo brings back. With both, Undo takes out only what was done here.
    fn take_in(&mut self, new: String, resolution: Resolution) {
        let path = self.document.path.clone();
        let theirs =
            Document { text: new.clone(), on_disk: Some(new.clone()), ..self.document.clone() };
        let both = self.document.merged(&new).unwrap_or(theirs.clone());
        for document in
            self.past.iter_mut().chain(&mut self.future).filter(|document| document.path == path)
        {
            if let (Resolution::Both, Some(merged)) = (resolution, document.merged(&new)) {
                *document = merged;
            }
            document.on_disk = Some(new.clone());
        }
        self.document.on_disk = Some(new);
        self.clash = None;
        match resolution {
            Resolution::Both => drop(self.travel_to(both)),
            Resolution::Mine => self.past.push(theirs),
            Resolution::Theirs => self.open(theirs),
        }
    }

    /// Keeps up with the disk and with the work on other threads. It is read only while it `is_shown`, and plays only if it also `has_cores`.
    pub fn update(
        &mut self,
        context: &Context,
        registry: &Registry,
        is_shown: bool,
        has_cores: bool,
    ) {
        let changed = self.watcher.changes();
        if changed.iter().any(|path| *path != self.document.path) {
            self.revision += 1;
        }
        if !changed.is_empty() || is_shown && self.sent != self.revision {
            self.follow_file();
        }
        if let Some(review) = self.reviewing.poll() {
            let Review { game, mistakes, path } =
                review.unwrap_or_else(|error| Review::of_failure(&self.document, &error));
            if path == self.document.path {
                self.reviewed = self.sent;
                self.game = game.map(Arc::new).or(self.game.take());
                self.mistakes = mistakes;
                self.watch_files();
            }
        }
        if is_shown && self.sent != self.revision && !self.reviewing.is_busy() {
            self.sent = self.revision;
            self.watch_files();
            let document = self.document.clone();
            let registry = registry.clone();
            let revision = self.revision;
            self.reviewing =
                Task::start(context, move || Ok(Review::of(&document, revision, &registry)));
        }
        let game = self
            .current()
            .filter(|_game| is_shown && has_cores && self.mistakes.is_empty())
            .cloned();
        self.figures.update(context, game.as_deref());
    }
}
