//! The window with no display, driven by its widgets' labels.

use crate::*;
use dainte_viewer::App;
use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2, Role};
use egui_kittest::Harness;
use egui_kittest::kittest::{By, NodeT, Queryable};
use std::time::{Duration, Instant};

const TEXT: &str = "The experiment's text";

pub struct Window {
    pub ui: Harness<'static, App>,
    pub folder: tempfile::TempDir,
}

impl Window {
    /// `prepare` fills the results folder, and gives the paths to open.
    pub fn new(prepare: impl FnOnce(&Path) -> Vec<PathBuf>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let (results, paths) = (folder.path().to_owned(), prepare(folder.path()));
        let builder = Harness::builder().with_size([1280.0, 720.0]).with_step_dt(0.05);
        Self {
            ui: builder.build_eframe(move |setup| {
                App::new(&setup.egui_ctx, &Registry::default(), &results, &paths)
            }),
            folder,
        }
    }

    pub fn with_run(preset: &str, settings: &[&str]) -> Self {
        let mut window = Self::new(|results| vec![evolved(results, preset, settings)]);
        window.until("Look closer");
        window.settle();
        window.click("Watch");
        window.until(&format!("{preset}: champion"));
        window
    }

    /// Waits until no panel is still working something out.
    pub fn settle(&mut self) {
        self.ui.run_steps(3);
        self.wait("the end of the work", |window| {
            !["Measuring…", "Playing matches…", "Loading…"].iter().any(|text| window.shows(text))
        });
    }

    /// Drags between two places, given as shares of a widget's width and height.
    pub fn drag_in(&mut self, label: &str, from: [f32; 2], to: [f32; 2]) {
        self.until(label);
        let [from, to]: [Pos2; 2] =
            [from, to].map(|share| self.ui.get_by_label(label).rect().lerp_inside(share));
        self.ui.hover_at(from);
        self.ui.step();
        self.ui.drag_at(from);
        self.ui.hover_at(from.lerp(to, 0.5));
        self.ui.hover_at(to);
        self.ui.drop_at(to);
        self.ui.run_steps(4);
    }

    pub fn shows(&self, text: &str) -> bool {
        self.ui.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    pub fn wait(&mut self, what: &str, done: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        while !done(self) {
            assert!(started.elapsed() < Duration::from_secs(60), "{what} never came");
            std::thread::sleep(Duration::from_millis(5));
            self.ui.step();
        }
        self.ui.run_steps(2);
    }

    #[track_caller]
    pub fn until(&mut self, text: &str) {
        self.wait(text, |window| window.shows(text));
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.wait(label, |window| {
            window.ui.query_all_by_label(label).any(|node| !node.accesskit_node().is_disabled())
        });
        self.ui.get_all_by_label(label).next().unwrap().click();
        self.ui.run_steps(3);
    }

    /// Clicks at shares of a widget's width and height.
    pub fn click_in(&mut self, label: &str, x: f32, y: f32) {
        self.until(label);
        let pos = self.ui.get_by_label(label).rect().lerp_inside([x, y]);
        self.ui.hover_at(pos);
        for pressed in [true, false] {
            self.ui.event(Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed,
                modifiers: Modifiers::NONE,
            });
        }
        self.ui.run_steps(4);
    }

    pub fn click_in_first(&mut self, part: &str) {
        self.until(part);
        self.ui.get_all_by_label_contains(part).next().unwrap().click();
        self.ui.run_steps(3);
    }

    pub fn press(&mut self, key: Key) {
        self.ui.key_press(key);
        self.ui.run_steps(2);
    }

    pub fn fill(&mut self, role: Role, label: &str, text: &str) {
        self.ui.get_all(By::new().role(role).label(label)).last().unwrap().focus();
        self.ui.run_steps(2);
        self.ui.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.ui.event(Event::Text(text.into()));
        self.ui.run_steps(2);
    }

    /// The open document, as the box on the tab Level has it.
    pub fn text(&self) -> String {
        self.ui.get_by_label(TEXT).value().unwrap()
    }

    /// Types over a part of the open document.
    #[track_caller]
    pub fn retype(&mut self, old: &str, new: &str) {
        let text = self.text();
        assert!(text.contains(old), "{old} is not in {text}");
        self.fill(Role::MultilineTextInput, TEXT, &text.replacen(old, new, 1));
    }

    pub fn save(&mut self, button: &str, name: &str) -> PathBuf {
        let path = self.folder.path().join(name);
        self.click(button);
        self.fill(Role::TextInput, "Path", path.to_str().unwrap());
        self.click("Save");
        self.until(&format!("Saved {}", path.display()));
        path
    }

    pub fn time(&self) -> f64 {
        self.ui.get_by_label("Timeline").accesskit_node().numeric_value().unwrap()
    }
}
