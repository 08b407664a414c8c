//! Choosing an experiment and changing its settings, to start a run of it or resume one.

mod running;

use super::canvas::Canvas;
use super::{Env, Request, style};
use crate::live::Live;
use crate::task::Task;
use dainte::{Destination, Error, Experiment, Extension, Preset, Run, Source, Study};
use eframe::egui::{Button, ComboBox, DragValue, Grid, Panel, ScrollArea, TextEdit, Ui};
use running::{Job, Running};
use std::collections::BTreeMap;
use std::path::PathBuf;

pub struct Launch {
    /// A file, or a preset's name.
    chosen: PathBuf,
    /// What the form has changed, by key.
    changes: BTreeMap<&'static str, String>,
    /// More of the same, typed a line each.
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
    source: Source,
    experiment: Experiment,
    spawn: Live,
}

impl Default for Launch {
    fn default() -> Self {
        Self {
            chosen: Preset::ALL[0].name.into(),
            changes: BTreeMap::new(),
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
            (experiment, BTreeMap::new(), true, None);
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
            // The form's settings are read as the command's `--set` is, which nobody has typed here.
            Some(Err(error)) => {
                self.problem = Some(error.to_string().trim_start_matches("--set ").into())
            }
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
        let typed =
            self.more.lines().map(str::trim).filter(|line| !line.is_empty()).map(str::to_owned);
        let assignments: Vec<_> =
            self.changes.iter().map(|(key, value)| format!("{key}={value}")).chain(typed).collect();
        let (chosen, registry) = (self.chosen.clone(), env.registry.clone());
        self.stale = false;
        self.reading = Task::start(ui.ctx(), move || {
            let mut source = Source::open(chosen)?;
            assignments.iter().try_for_each(|assignment| source.set(assignment).map(drop))?;
            let experiment = source.read(&registry)?;
            Ok(Draft {
                spawn: Live::new(experiment.scenario(), experiment.seed()),
                source,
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
        let Some(Draft { experiment, .. }) = &self.draft else { return };
        let evolve = experiment.evolve();
        ui.label("Algorithm");
        ComboBox::from_id_salt("algorithm")
            .selected_text(evolve.algorithm())
            .show_ui(ui, |ui| {
                for name in env.registry.searches() {
                    if ui.selectable_label(name == evolve.algorithm(), name).clicked() {
                        self.changes.insert("evolve.algorithm", name.to_owned());
                        self.stale = true;
                    }
                }
            })
            .response
            .accessible_name("Search");
        ui.end_row();
        let numbers = [
            ("Population", "evolve.population", evolve.population as u64),
            ("Generations", "evolve.generations", evolve.generations.into()),
            ("Matches for each genome", "evolve.matches", evolve.matches as u64),
            ("Seed", "seed", experiment.seed()),
        ];
        for (name, key, value) in numbers {
            let (label, mut value) = (
                ui.label(name),
                self.changes.get(key).and_then(|text| text.parse().ok()).unwrap_or(value),
            );
            if ui.add(DragValue::new(&mut value)).labelled_by(label.id).changed() {
                self.changes.insert(key, value.to_string());
                self.stale = true;
            }
            ui.end_row();
        }
        let label = ui.label("Repeats");
        ui.add(DragValue::new(&mut self.repeats).range(1..=1000).speed(0.1)).labelled_by(label.id);
        ui.end_row();
    }

    fn actions(&mut self, ui: &mut Ui, env: &mut Env<'_>) {
        let Some(Draft { source, experiment, .. }) = &self.draft else { return };
        let ready = self.problem.is_none()
            && !self.stale
            && !self.reading.is_busy()
            && !self.running.is_busy();
        if ui
            .add_enabled(ready, Button::new("Start").fill(ui.visuals().selection.bg_fill))
            .clicked()
        {
            let (source, experiment, repeats, registry, results) = (
                source.clone(),
                experiment.clone(),
                self.repeats,
                env.registry.clone(),
                env.results.to_owned(),
            );
            self.running.start(ui.ctx(), move || match repeats {
                1 => Run::create(&experiment, Destination::Under(&results)).map(Job::run),
                _ => Study::create(&source, &[], repeats, &registry, Destination::Under(&results))
                    .map(Job::study),
            });
        }
        if ui.button("Try in the sandbox").clicked() {
            let experiment = experiment.clone();
            env.requests.push(Request::Sandbox(Box::new(|| Ok::<_, Error>(experiment))));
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
                extension.stop_rules.push("evolve.stop={}".into());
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
