//! Asking for a path. It can always be typed, as not every desktop has a file chooser to call on.

use super::export::Export;
use super::{Request, Writer};
use crate::document::Document;
use crate::task::Task;
use dainte::Error;
use eframe::egui::text::CCursorRange;
use eframe::egui::{Button, Context, Id, Key, Modal, TextEdit};
use std::path::{Path, PathBuf};

type Exporter = Box<dyn FnOnce(&Path, Export) -> Result<(), Error> + Send>;

enum Purpose {
    Open,
    Save(Writer),
    SaveDocument,
    Export(Export, Exporter),
}

pub struct Dialog {
    title: String,
    path: String,
    purpose: Purpose,
    chooser: Task<Option<PathBuf>>,
    /// The chooser gave nothing, which is also all that a missing one does.
    chose_nothing: bool,
}

impl Dialog {
    fn new(title: &str, name: &str, purpose: Purpose) -> Self {
        Self {
            title: title.into(),
            path: name.into(),
            purpose,
            chooser: Task::default(),
            chose_nothing: false,
        }
    }

    pub fn open() -> Self {
        Self::new("Open a replay, an experiment, a run or a study", "", Purpose::Open)
    }

    pub fn save(title: &str, name: &str, write: Writer) -> Self {
        Self::new(title, name, Purpose::Save(write))
    }

    pub fn save_document(document: &Document) -> Self {
        let offered = match document.on_disk {
            Some(_) => document.path.display().to_string(),
            None => format!(
                "{}.toml",
                document
                    .name()
                    .split([' ', ':'])
                    .next()
                    .unwrap_or_default()
                    .trim_end_matches(".toml")
            ),
        };
        Self::new("Save the game as an experiment file", &offered, Purpose::SaveDocument)
    }

    pub fn export(
        title: &str,
        name: &str,
        export: Export,
        write: impl FnOnce(&Path, Export) -> Result<(), Error> + Send + 'static,
    ) -> Self {
        Self::new(title, name, Purpose::Export(export, Box::new(write)))
    }

    /// Gives the dialog back while it is still open.
    pub fn show(mut self, context: &Context, requests: &mut Vec<Request>) -> Option<Self> {
        if let Some(Ok(chosen)) = self.chooser.poll() {
            self.chose_nothing = chosen.is_none();
            self.path = chosen.map_or(self.path, |path| path.display().to_string());
        }
        let mut confirmed = false;
        let mut cancelled = false;
        let modal = Modal::new(Id::unique("dialog")).show(context, |ui| {
            ui.heading(&self.title);
            if let Purpose::Export(export, _) = &mut self.purpose {
                export.show(ui, &mut self.path);
            }
            let label = ui.label("Path");
            let mut field = TextEdit::singleline(&mut self.path).desired_width(460.0).show(ui);
            let response = field.response.response.labelled_by(label.id);
            let has_entered =
                response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if !has_entered && ui.memory(|memory| memory.focused().is_none()) {
                response.request_focus();
                // What is typed then replaces the name that is offered.
                field.state.cursor.set_char_range(Some(CCursorRange::select_all(&field.galley)));
                field.state.store(ui.ctx(), response.id);
            }
            if self.chose_nothing {
                ui.weak("Nothing was chosen. If no chooser appeared, type the path.");
            }
            ui.horizontal(|ui| {
                let saving = !matches!(self.purpose, Purpose::Open);
                let replaces = saving && Path::new(self.path.trim()).exists();
                let verb = match (saving, replaces) {
                    (false, _) => "Open",
                    (true, true) => "Replace",
                    (true, false) => "Save",
                };
                let is_given = !self.path.trim().is_empty();
                let entered = !replaces && has_entered;
                confirmed =
                    ui.add_enabled(is_given, Button::new(verb)).clicked() || entered && is_given;
                cancelled = ui.button("Cancel").clicked();
                let name = self.path.clone();
                if ui.button("Choose a file…").clicked() {
                    let chooser = rfd::FileDialog::new();
                    self.chooser = Task::start(context, move || {
                        Ok(if saving {
                            chooser.set_file_name(name).save_file()
                        } else {
                            chooser.pick_file()
                        })
                    });
                }
                if !saving && ui.button("Choose a folder…").clicked() {
                    self.chooser =
                        Task::start(context, || Ok(rfd::FileDialog::new().pick_folder()));
                }
            });
        });
        if !confirmed {
            return (!cancelled && !modal.should_close()).then_some(self);
        }
        let path = PathBuf::from(self.path.trim());
        requests.push(match self.purpose {
            Purpose::Open => Request::Open(vec![path]),
            Purpose::SaveDocument => Request::Save(path),
            Purpose::Save(write) => Request::Write(path, write),
            Purpose::Export(export, write) => {
                Request::Write(path, Box::new(move |path| write(path, export)))
            }
        });
        None
    }
}
