//! The window: it lays out the panels, and carries out what they ask for.

use crate::document::{Document, Open};
use crate::errands::{Done, Errands};
use crate::library::{Entry, Library};
use crate::panels::{
    Compare, Dialog, Editor, Env, Launch, Notices, Request, Sandbox, Watch, Why, document, runs,
    style,
};
use crate::task::Task;
use dainte::Registry;
use dainte::internal::{Extension, Kind, Pick, Preset, check, find_jobs, is_replay};
use eframe::egui::{
    self, Align, CentralPanel, Context, Frame, Layout, Margin, Panel, RichText, Ui,
};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Why,
    Watch,
    Compare,
    Launch,
    Level,
    Sandbox,
}

impl Tab {
    /// Whether it shows the open document, and not what jobs have found.
    fn is_of_document(self) -> bool {
        matches!(self, Self::Launch | Self::Level | Self::Sandbox)
    }
}

/// The viewer as an eframe application.
pub struct App {
    registry: Registry,
    results: PathBuf,
    library: Library,
    document: Open,
    errands: Errands,
    closing: document::Closing,
    tab: Tab,
    why: Why,
    watch: Watch,
    editor: Editor,
    compare: Compare,
    launch: Launch,
    sandbox: Sandbox,
    dialog: Option<Dialog>,
    /// Files that are being written or checked. Each gives a message.
    writing: Vec<Task<String>>,
    notices: Notices,
    /// A folder whose newest run is to be shown as soon as the library has one.
    awaited: Option<PathBuf>,
    requests: Vec<Request>,
}

impl App {
    /// A viewer that opens `paths`, or with none the folder `results`, which is also where it launches runs.
    pub fn new(context: &Context, registry: &Registry, results: &Path, paths: &[PathBuf]) -> Self {
        style::apply(context);
        Self {
            registry: registry.clone(),
            results: results.to_owned(),
            library: Library::new(
                context,
                if paths.is_empty() { vec![results.to_owned()] } else { Vec::new() },
            ),
            document: Open::new(context, Document::of_preset(Preset::ALL[0])),
            errands: Errands::default(),
            closing: document::Closing::default(),
            // With nothing to look at yet, the presets are the place to start.
            tab: if paths.is_empty() && find_jobs(results).is_empty() {
                Tab::Launch
            } else {
                Tab::Why
            },
            why: Why::default(),
            editor: Editor::default(),
            watch: Watch::default(),
            compare: Compare::default(),
            launch: Launch::default(),
            sandbox: Sandbox::default(),
            dialog: None,
            writing: Vec::new(),
            notices: Notices::default(),
            awaited: paths.is_empty().then(|| results.to_owned()),
            requests: vec![Request::Open(paths.to_vec())],
        }
    }

    /// Draws one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        self.take_news(ui.ctx());
        Panel::top("tabs").show(ui, |ui| self.top_bar(ui));
        self.notices.show(ui);
        if self.tab == Tab::Watch {
            self.watch_focused_run();
        }
        let env = &mut Env {
            registry: &self.registry,
            results: &self.results,
            library: &mut self.library,
            document: &mut self.document,
            requests: &mut self.requests,
        };
        self.launch.poll(env);
        self.closing.show(ui, env);
        document::clash(ui, env.document);
        if self.tab.is_of_document() {
            document::show(ui, env);
        }
        let has_list = match self.tab {
            Tab::Sandbox | Tab::Level => false,
            Tab::Launch => !env.library.folders.is_empty(),
            Tab::Why | Tab::Watch | Tab::Compare => true,
        };
        if has_list {
            Panel::left("runs")
                .default_size(200.0)
                .size_range(170.0..=(ui.available_width() - 740.0).clamp(200.0, 400.0))
                .show(ui, |ui| runs::show(ui, env));
        }
        let frame = Frame::central_panel(ui.style()).inner_margin(Margin::symmetric(0, 6));
        CentralPanel::default().frame(frame).show(ui, |ui| match self.tab {
            Tab::Why => self.why.show(ui, env),
            Tab::Level => self.editor.show(ui, env),
            Tab::Watch => self.watch.show(ui, env),
            Tab::Compare => style::rest(ui, |ui| self.compare.show(ui, env)),
            Tab::Launch => self.launch.show(ui, env),
            Tab::Sandbox => self.sandbox.show(ui, env),
        });
        if let Some(dialog) = self.dialog.take() {
            self.dialog = dialog.show(ui.ctx(), &mut self.requests);
        }
        for request in std::mem::take(&mut self.requests) {
            self.carry_out(ui.ctx(), request);
            ui.ctx().request_repaint();
        }
        // An edit of this frame is sent for review at once, and not only in the next.
        self.update_document(ui.ctx());
    }

    fn update_document(&mut self, context: &Context) {
        let is_shown = self.tab.is_of_document() && !self.errands.is_fetching();
        self.document.update(context, &self.registry, is_shown, !self.launch.is_busy());
    }

    fn keep_up_with_document(&mut self, context: &Context) {
        let is_readable = |job: &&crate::library::Folder| {
            job.kind != Kind::Run || self.library.entry(&job.path).is_some()
        };
        if let Some(job) = self.library.focused_job().filter(is_readable)
            && !self.document.is_chosen
        {
            self.errands.follow(context, &self.registry, &job.path);
        }
        match self.errands.poll(context, &self.registry, &mut self.document) {
            Ok(Some(Done::Opened { to_play: true })) => {
                self.tab = Tab::Sandbox;
                self.sandbox.start_by_hand();
            }
            Ok(Some(Done::Opened { to_play: false })) => self.tab = Tab::Level,
            Ok(Some(Done::Told(text))) => {
                self.tab = Tab::Level;
                self.notices.tell_for_good(text);
            }
            Ok(None) => {}
            Err(error) => self.notices.tell(error.to_string(), true),
        }
        self.update_document(context);
    }

    fn take_news(&mut self, context: &Context) {
        self.keep_up_with_document(context);
        self.requests.extend(self.library.update().into_iter().map(Request::Problem));
        let dropped: Vec<_> = context.input(|input| {
            input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect()
        });
        if !dropped.is_empty() {
            self.requests.push(Request::Open(dropped));
        }
        for result in self.writing.iter_mut().filter_map(Task::poll) {
            let is_problem = result.is_err();
            self.notices.tell(result.unwrap_or_else(|error| error.to_string()), is_problem);
        }
        self.writing.retain(Task::is_busy);
        if let Some(folder) = &self.awaited {
            let folder = folder.canonicalize().unwrap_or_default();
            let is_awaited = |path: &Path| path.canonicalize().is_ok_and(|path| path == folder);
            if let Some(job) = self
                .library
                .folders
                .iter()
                .find(|job| job.kind != Kind::Run && is_awaited(&job.path))
            {
                self.library.focus = Some(job.path.clone());
                self.awaited = None;
                return;
            }
            let inside = self.library.entries.iter().filter(|entry| {
                entry.run.generations() > 0
                    && entry.run.path.canonicalize().is_ok_and(|path| path.starts_with(&folder))
            });
            // A run on its own was made to be watched, more than one of a study's many.
            if let Some(newest) =
                inside.max_by_key(|entry| (entry.run.study.is_none(), entry.changed))
            {
                let ladder = newest.study().filter(|_study| newest.run.rung().is_some());
                self.library.focus = Some(ladder.unwrap_or(&newest.run.path).to_owned());
                self.awaited = None;
            }
        }
    }

    /// The run that is marked in the list is the one that plays, on whichever tab it was chosen.
    fn watch_focused_run(&mut self) {
        if let Some(Entry { run, .. }) = self.library.focused()
            && self.watch.run().is_none_or(|playing| playing.path != run.path)
        {
            self.requests.push(Request::Watch(vec![Pick::generation(run, run.generations())]));
        }
    }

    fn top_bar(&mut self, ui: &mut Ui) {
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            ui.label(RichText::new("Dainte").size(19.0).strong());
            ui.add_space(16.0);
            for (tab, name) in [
                (Tab::Why, "Why it wins"),
                (Tab::Watch, "Watch"),
                (Tab::Compare, "Compare"),
                (Tab::Launch, "Launch"),
                (Tab::Level, "Level"),
                (Tab::Sandbox, "Sandbox"),
            ] {
                ui.selectable_value(&mut self.tab, tab, RichText::new(name).size(15.0));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let (other, name) = if ui.visuals().dark_mode {
                    (egui::Theme::Light, "Light")
                } else {
                    (egui::Theme::Dark, "Dark")
                };
                if ui.button(name).on_hover_text("Change the theme").clicked() {
                    ui.ctx().set_theme(other);
                }
                if ui.button("Open…").clicked() {
                    self.dialog = Some(Dialog::open());
                }
                if !self.writing.is_empty() || self.errands.is_busy() {
                    ui.weak("Working…");
                }
            });
        });
        ui.add_space(2.0);
    }

    fn carry_out(&mut self, context: &Context, request: Request) {
        match request {
            Request::Open(paths) => self.open(context, paths),
            Request::Watch(picks) => {
                self.tab = Tab::Watch;
                self.awaited = None;
                self.library.focus = picks.first().and_then(Pick::run).map(|run| run.path.clone());
                self.watch.load(context, &self.registry, picks);
            }
            Request::Focus(path) => self.library.focus = Some(path),
            Request::Resume(path) => {
                self.tab = Tab::Launch;
                self.launch.resume(context, &self.registry, path, Extension::default());
            }
            Request::Check(path) => {
                let registry = self.registry.clone();
                self.writing.push(Task::start(context, move || {
                    Ok(check(&path, &registry)?
                        .map_or(String::new(), |found| found.report(&path).headline))
                }));
            }
            Request::Why => self.tab = Tab::Why,
            Request::OpenGame(job) => self.errands.open_game(context, &self.registry, job),
            Request::PlayAgainst(run) => self.errands.open_champions(context, &self.registry, run),
            Request::Apply(run) => {
                self.errands.apply(context, &self.registry, run, self.document.document().clone())
            }
            Request::Save(path) => match self.document.save(&path) {
                Ok(()) => self.notices.tell(format!("Saved {}", path.display()), false),
                Err(error) => self.notices.tell(error.to_string(), true),
            },
            Request::Ask(dialog) => self.dialog = Some(dialog),
            Request::Write(path, write) => self.writing.push(Task::start(context, move || {
                write(&path).map(|()| format!("Saved {}", path.display()))
            })),
            Request::Problem(text) => self.notices.tell(text, true),
        }
    }

    fn open(&mut self, context: &Context, paths: Vec<PathBuf>) {
        let (replays, others): (Vec<_>, Vec<_>) =
            paths.into_iter().partition(|path| is_replay(path));
        for path in others {
            if path.is_dir() {
                if find_jobs(&path).is_empty() {
                    self.notices
                        .tell(format!("{}: there is no run here yet", path.display()), true);
                }
                self.library.watch(&path);
                self.tab = Tab::Why;
                self.awaited = Some(path);
            } else if path.is_file() || path.to_str().and_then(Preset::named).is_some() {
                match Document::open(&path) {
                    Ok(document) => {
                        self.document.open(document);
                        if !self.tab.is_of_document() {
                            self.tab = Tab::Level;
                        }
                    }
                    Err(error) => self.notices.tell(error.to_string(), true),
                }
            } else {
                self.notices
                    .tell(format!("{}: there is no such file or folder", path.display()), true);
            }
        }
        if !replays.is_empty() {
            self.carry_out(context, Request::Watch(replays.into_iter().map(Pick::File).collect()));
        }
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
