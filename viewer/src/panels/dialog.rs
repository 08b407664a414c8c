//! Asking for a path. It can always be typed, as not every desktop has a file chooser to call on.

use super::{Request, Writer};
use crate::task::Task;
use eframe::egui::text::CCursorRange;
use eframe::egui::{Button, Context, Id, Key, Modal, TextEdit};
use std::path::{Path, PathBuf};

pub struct Dialog {
    title: String,
    path: String,
    /// Nothing when opening.
    write: Option<Writer>,
    chooser: Task<Option<PathBuf>>,
    /// The chooser gave nothing, which is also all that a missing one does.
    chose_nothing: bool,
}

impl Dialog {
    pub fn open() -> Self {
        Self {
            title: "Open a replay, an experiment, a run or a study".into(),
            path: String::new(),
            write: None,
            chooser: Task::default(),
            chose_nothing: false,
        }
    }

    pub fn save(title: &str, name: &str, write: Writer) -> Self {
        Self {
            title: title.into(),
            path: name.into(),
            write: Some(write),
            chooser: Task::default(),
            chose_nothing: false,
        }
    }

    /// Gives the dialog back while it is still open.
    pub fn show(mut self, context: &Context, requests: &mut Vec<Request>) -> Option<Self> {
        if let Some(Ok(chosen)) = self.chooser.poll() {
            self.chose_nothing = chosen.is_none();
            self.path = chosen.map_or(self.path, |path| path.display().to_string());
        }
        let (mut confirmed, mut cancelled) = (false, false);
        let modal = Modal::new(Id::unique("dialog")).show(context, |ui| {
            ui.heading(&self.title);
            let label = ui.label("Path");
            let mut field = TextEdit::singleline(&mut self.path).desired_width(460.0).show(ui);
            let response = field.response.response.labelled_by(label.id);
            if ui.memory(|memory| memory.focused().is_none()) {
                response.request_focus();
                // What is typed then replaces the name that is offered.
                field.state.cursor.set_char_range(Some(CCursorRange::select_all(&field.galley)));
                field.state.store(ui.ctx(), response.id);
            }
            if self.chose_nothing {
                ui.weak("Nothing was chosen. If no chooser appeared, type the path.");
            }
            ui.horizontal(|ui| {
                let replaces = self.write.is_some() && Path::new(self.path.trim()).exists();
                let verb = match &self.write {
                    None => "Open",
                    Some(_) if replaces => "Replace",
                    Some(_) => "Save",
                };
                let is_given = !self.path.trim().is_empty();
                let entered = !replaces && ui.input(|input| input.key_pressed(Key::Enter));
                confirmed =
                    ui.add_enabled(is_given, Button::new(verb)).clicked() || entered && is_given;
                cancelled = ui.button("Cancel").clicked();
                let (name, saving) = (self.path.clone(), self.write.is_some());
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
        requests.push(match self.write {
            Some(write) => Request::Write(path, write),
            None => Request::Open(vec![path]),
        });
        None
    }
}
