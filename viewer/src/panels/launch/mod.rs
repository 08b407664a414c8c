//! Choosing an experiment and changing its settings, to start a run of it or resume one.

mod form;
mod running;

use super::canvas::Canvas;
use super::{Env, Request, style};
use crate::live::{Live, Setup};
use crate::task::Task;
use dainte::definition::ExperimentDefinition;
use dainte::{Destination, Experiment, Extension, Preset, Run, Source, Study};
use dainte_sim::{Origin, Place};
use eframe::egui::{Button, ComboBox, DragValue, Grid, Panel, ScrollArea, TextEdit, Ui};
use form::Changes;
use running::{Job, Running};
use std::path::PathBuf;

pub struct Launch {
    /// A file, or a preset's name.
    chosen: PathBuf,
    changes: Changes,
    /// Any other settings, typed a line each.
    more: String,
    repeats: u32,
    /// The generations that resuming adds to a finished run.
    extra: u32,
    /// Whether `draft` is out of date.
    stale: bool,
    reading: Task<Draft>,
    draft: Option<Draft>,
    problem: Option<String>,
    preview: Canvas,
    running: Running,
}

struct Draft {
    definition: ExperimentDefinition,
    experiment: Experiment,
    spawn: Live,
}

impl Default for Launch {
    fn default() -> Self {
        Self {
            chosen: Preset::ALL[0].name.into(),
            changes: Changes::default(),
            more: String::new(),
            repeats: 1,
            extra: 20,
            stale: true,
            reading: Task::default(),
            draft: None,
            problem: None,
            preview: Canvas::default(),
            running: Running::default(),
        }
    }
}

impl Launch {
    pub fn choose(&mut self, experiment: PathBuf) {
        (self.chosen, self.changes, self.stale, self.draft) =
            (experiment, Changes::default(), true, None);
    }

    /// Keeps up with a run, also while another tab is showing.
    pub fn poll(&mut self, env: &mut Env<'_>) {
        self.running.poll(env);
    }

    pub fn show(&mut self, ui: &mut Ui, env: &mut Env<'_>) {
        match self.reading.poll() {
            Some(Ok(draft)) => {
                (self.problem, self.draft) = (
                    draft.experiment.check_evolves().err().map(|error| error.to_string()),
                    Some(draft),
                )
            }
            Some(Err(error)) => self.problem = Some(error.to_string()),
            None => {}
        }
        Panel::left("form")
            .exact_size(320.0)
            .resizable(false)
            .show(ui, |ui| ScrollArea::vertical().show(ui, |ui| self.form(ui, env)));
        style::gutter(ui);
        if self.stale && !self.reading.is_busy() {
            self.read(ui, env);
        }
        self.running.show(ui, env);
        if let Some(Draft { spawn, .. }) = &self.draft {
            self.preview.show(ui, &spawn.stage, &spawn.moment(), None);
        }
    }

    fn read(&mut self, ui: &Ui, env: &Env<'_>) {
        let (chosen, registry) = (self.chosen.clone(), env.registry.clone());
        let (typed, changes) = (self.more.clone(), self.changes.clone());
        self.stale = false;
        self.reading = Task::start(ui.ctx(), move || {
            let mut source = Source::open(chosen)?;
            for line in typed.lines().map(str::trim).filter(|line| !line.is_empty()) {
                source.set_at(Place::new(line).with_origin(Origin::Typed), line)?;
            }
            // Read as text first, so that an error in that names its line.
            let mut experiment = source.read(&registry)?;
            let mut definition = source.definition()?;
            if changes != Changes::default() {
                changes.apply(&mut definition);
                experiment = Experiment::new(&definition, &registry)?;
            }
            Ok(Draft {
                spawn: Live::new(experiment.scenario(), experiment.seed()),
                definition,
                experiment,
            })
        });
    }

    fn form(&mut self, ui: &mut Ui, env: &mut Env<'_>) {
        ui.heading("Experiment");
        let name = self.chosen.file_name().unwrap_or_default().to_string_lossy().into_owned();
        ui.horizontal(|ui| {
            ComboBox::from_id_salt("preset")
                .width(170.0)
                .height(400.0)
                .truncate()
                .selected_text(&name)
                .show_ui(ui, |ui| {
                    for preset in Preset::ALL {
                        if ui
                            .selectable_label(name == preset.name, preset.name)
                            .on_hover_text(preset.purpose())
                            .clicked()
                        {
                            self.choose(preset.name.into());
                        }
                    }
                })
                .response
                .accessible_name("Preset");
            if ui.button("From a file…").clicked() {
                env.requests.push(Request::Ask(super::Dialog::open()));
            }
        });
        ui.weak(Preset::named(&name).map_or("", |preset| preset.purpose()));
        Grid::new("settings").num_columns(2).show(ui, |ui| self.settings(ui, env));
        let label = ui.label("Any other settings, one on each line");
        let more = TextEdit::multiline(&mut self.more)
            .desired_rows(3)
            .desired_width(f32::INFINITY)
            .code_editor()
            .hint_text("teams.runners.players = 40");
        self.stale |= ui.add(more).labelled_by(label.id).changed();
        self.problem
            .iter()
            .for_each(|problem| drop(ui.colored_label(ui.visuals().error_fg_color, problem)));
        ui.horizontal(|ui| self.actions(ui, env));
        ui.separator();
        self.resuming(ui, env);
    }

    fn settings(&mut self, ui: &mut Ui, env: &Env<'_>) {
        let Some(Draft { definition, .. }) = &mut self.draft else { return };
        self.stale |= self.changes.show(ui, definition, env.registry);
        let label = ui.label("Repeats");
        ui.add(DragValue::new(&mut self.repeats).range(1..=1000).speed(0.1)).labelled_by(label.id);
        ui.end_row();
    }

    fn actions(&mut self, ui: &mut Ui, env: &mut Env<'_>) {
        let Some(Draft { experiment, .. }) = &self.draft else { return };
        let ready = self.problem.is_none()
            && !self.stale
            && !self.reading.is_busy()
            && !self.running.is_busy();
        if ui
            .add_enabled(ready, Button::new("Start").fill(ui.visuals().selection.bg_fill))
            .clicked()
        {
            let (experiment, repeats, registry, results) =
                (experiment.clone(), self.repeats, env.registry.clone(), env.results.to_owned());
            self.running.start(ui.ctx(), move || match repeats {
                1 => Run::create(&experiment, Destination::Under(&results)).map(Job::run),
                _ => {
                    Study::repeating(&experiment, repeats, &registry, Destination::Under(&results))
                        .map(Job::study)
                }
            });
        }
        if ui.button("Try in the sandbox").clicked() {
            let experiment = experiment.clone();
            env.requests.push(Request::Sandbox(Box::new(move || Ok(Setup::of(experiment)))));
        }
    }

    fn resuming(&mut self, ui: &mut Ui, env: &Env<'_>) {
        let Some(entry) = env.library.focused().filter(|entry| !entry.live) else {
            ui.weak("To resume a run, click its name in the list.");
            return;
        };
        let (run, mut extension) = (&entry.run, Extension::default());
        ui.label(format!("{} has had {} generations.", run.name(), run.generations()));
        ui.horizontal(|ui| {
            let resumed = ui.add_enabled(!self.running.is_busy(), Button::new("Resume")).clicked();
            if run.summary.is_some() {
                ui.add(
                    DragValue::new(&mut self.extra)
                        .range(1..=100_000)
                        .prefix("for ")
                        .suffix(" more"),
                )
                .accessible_name("More generations");
                extension.generations = Some(run.generations() + self.extra);
                // A rule that has ended the run would end it again at once.
                extension.lifts_stop_rules = true;
            }
            if resumed {
                // An unfinished run of a study goes on with the rest of its study.
                let study = run
                    .study
                    .as_ref()
                    .filter(|_| run.summary.is_none())
                    .map(|study| study.0.clone());
                let (path, registry) = (run.path.clone(), env.registry.clone());
                self.running.start(ui.ctx(), move || match study {
                    Some(study) => Study::open(&study, &registry, &extension).map(Job::study),
                    None => Run::open(&path, &registry, &extension).map(Job::run),
                });
            }
        });
    }
}
