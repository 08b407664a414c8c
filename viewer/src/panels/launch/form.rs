//! The controls of a plan. Those of the game itself edit the open document.

use super::plan::{Plan, Target, Work, evolving};
use crate::document::{Edit, Game, Step};
use crate::panels::Env;
use crate::panels::widgets::{self, cell, line};
use dainte::Experiment;
use eframe::egui::{CollapsingHeader, DragValue, Label, Response, RichText, Ui};

const LABEL_WIDTH: f32 = 160.0;
const CONTROL_WIDTH: f32 = 110.0;
/// A form lists at most this many teams, and has at most this many targets or rungs.
const MOST_TEAMS: usize = 12;
const MOST_TARGETS: usize = 6;

const WORKS: [(Work, &str, &str); 5] = [
    (Work::Evolve, "Evolve", "Find better stats for some teams."),
    (
        Work::Audit,
        "Audit",
        "Let tactics adapt, and hear what is wrong with the game: unfair sides, a class that is too strong, a cheese, and more.",
    ),
    (
        Work::Tune,
        "Tune",
        "Move some numbers of the design, as little as it takes to meet your targets.",
    ),
    (Work::Ladder, "Ladder", "Tune one set of numbers for each of several difficulties."),
    (
        Work::League,
        "League",
        "Evolve both sides, each against all that the other has come up with.",
    ),
];

fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    line(ui, RichText::new(text).weak());
}

fn labelled<R>(
    ui: &mut Ui,
    label: &str,
    help: &str,
    control: impl FnOnce(&mut Ui, Response) -> R,
) -> R {
    let row = ui.horizontal(|ui| {
        let label = cell(ui, LABEL_WIDTH, |ui| ui.label(label).on_hover_text(help));
        cell(ui, CONTROL_WIDTH, |ui| control(ui, label))
    });
    row.inner
}

impl Plan {
    /// `prepared` is the experiment that the plan last came to.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        env: &mut Env<'_>,
        game: &Game,
        prepared: Option<&Experiment>,
    ) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.spacing_mut().button_padding.x = 6.0;
            for (work, name, _) in WORKS {
                widgets::choice(ui, &mut self.work, work, name);
            }
        });
        ui.add(Label::new(WORKS[self.work as usize].2).wrap());
        ui.spacing_mut().item_spacing.y = 2.0;
        let experiment = &game.experiment;
        match self.work {
            Work::Evolve => self.teams(ui, experiment),
            Work::Tune | Work::Ladder => self.tuning_controls(ui, experiment),
            Work::Audit | Work::League => {}
        }
        heading(ui, "Search");
        let shown = prepared.unwrap_or(experiment);
        if self.work != Work::Audit {
            self.search_controls(ui, env, shown);
        }
        self.number(ui, "Seed", "seed", Some(shown.seed()), true);
        CollapsingHeader::new("The game")
            .default_open(false)
            .show_unindented(ui, |ui| game_controls(ui, env, game));
    }

    fn teams(&mut self, ui: &mut Ui, experiment: &Experiment) {
        heading(ui, "Who evolves");
        let mut chosen = self
            .teams
            .clone()
            .or(experiment.evolve().definition().teams.clone())
            .unwrap_or_default();
        for team in experiment.scenario().teams().iter().take(MOST_TEAMS) {
            let mut evolves = chosen.contains(&team.name);
            if widgets::switch(ui, &mut evolves, &team.name).changed() {
                chosen.retain(|name| *name != team.name);
                chosen.extend(evolves.then(|| team.name.clone()));
                self.teams = Some(chosen.clone());
            }
        }
    }

    fn tuning_controls(&mut self, ui: &mut Ui, experiment: &Experiment) {
        if self.work == Work::Ladder {
            self.rung_controls(ui, experiment);
        } else {
            self.target_controls(ui, experiment);
        }
        heading(ui, "Who keeps adapting meanwhile");
        for side in experiment.scenario().sides().iter().take(MOST_TEAMS) {
            let mut adapts = self.adapting.contains(side);
            if widgets::switch(ui, &mut adapts, &format!("{side} adapts")).changed()
                && !self.adapting.remove(side)
            {
                self.adapting.insert(side.clone());
            }
        }
        heading(ui, "Numbers that may move");
        let mut chosen = self.numbers.clone().unwrap_or_else(|| evolving(experiment));
        for place in experiment.design() {
            let mut moves = chosen.contains(&place.name);
            if widgets::switch(ui, &mut moves, &place.name).changed() {
                if !chosen.remove(&place.name) {
                    chosen.insert(place.name);
                }
                self.numbers = Some(chosen.clone());
            }
        }
    }

    fn choose_metric(&mut self, ui: &mut Ui, index: usize, experiment: &Experiment) -> bool {
        let target = &mut self.targets[index];
        let mut aims = experiment.aims();
        aims.retain(|aim| *aim != target.metric);
        aims.insert(0, target.metric.clone());
        let mut chosen = 0;
        let has_changed =
            widgets::list(ui, &format!("Metric {}", index + 1), 122.0, &mut chosen, &aims);
        if has_changed {
            *target = Target::usual(&aims[chosen], experiment);
        }
        has_changed
    }

    fn target_controls(&mut self, ui: &mut Ui, experiment: &Experiment) {
        heading(ui, "Targets");
        let mut dropped = None;
        for index in 0..self.targets.len() {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                self.choose_metric(ui, index, experiment);
                let Target { value, tolerance, .. } = &mut self.targets[index];
                let speed = *tolerance / 10.0;
                ui.add_sized([52.0, 20.0], DragValue::new(value).speed(speed).max_decimals(3))
                    .accessible_name(format!("Target {}", index + 1));
                let within = DragValue::new(tolerance)
                    .range(1e-3..=1e9)
                    .speed(speed / 4.0)
                    .max_decimals(3)
                    .prefix("± ");
                ui.add_sized([66.0, 20.0], within)
                    .accessible_name(format!("Tolerance {}", index + 1));
                if self.targets.len() > 1
                    && ui
                        .small_button("×")
                        .accessible_name(format!("Drop target {}", index + 1))
                        .clicked()
                {
                    dropped = Some(index);
                }
            });
        }
        if let Some(index) = dropped {
            self.targets.remove(index);
        }
        if self.targets.len() < MOST_TARGETS && ui.small_button("Add a target").clicked() {
            let free = experiment
                .aims()
                .into_iter()
                .find(|aim| self.targets.iter().all(|target| target.metric != *aim));
            self.targets.extend(free.map(|metric| Target::usual(&metric, experiment)));
        }
    }

    fn rung_controls(&mut self, ui: &mut Ui, experiment: &Experiment) {
        heading(ui, "Rungs");
        let has_new_metric = self.choose_metric(ui, 0, experiment);
        let Target { value, tolerance, .. } = self.targets[0];
        if has_new_metric || value > 1.0 && self.rungs.iter().all(|rung| *rung < 1.0) {
            self.rungs = [0.5, 1.0, 1.5].map(|share| share * value).into();
        }
        ui.horizontal_wrapped(|ui| {
            for (index, rung) in self.rungs.iter_mut().enumerate() {
                ui.add(DragValue::new(rung).speed(tolerance / 10.0).max_decimals(3))
                    .accessible_name(format!("Rung {}", index + 1));
            }
            if self.rungs.len() < MOST_TARGETS && ui.small_button("Add a rung").clicked() {
                self.rungs.push(dainte::internal::to_digits(
                    self.rungs[self.rungs.len() - 1] + 2.0 * tolerance,
                    3,
                ));
            }
            if self.rungs.len() > 2 && ui.small_button("Drop one").clicked() {
                self.rungs.pop();
            }
        });
    }

    fn search_controls(&mut self, ui: &mut Ui, env: &Env<'_>, shown: &Experiment) {
        let evolve = shown.evolve();
        let searches = env.registry.searches();
        let mut chosen =
            searches.iter().position(|name| *name == evolve.algorithm()).unwrap_or(searches.len());
        if labelled(ui, "Algorithm", "evolve.algorithm", |ui, _| {
            widgets::list(ui, "Choose the algorithm", CONTROL_WIDTH, &mut chosen, &searches)
        }) {
            self.search.insert("evolve.algorithm", searches[chosen].to_owned());
        }
        self.number(ui, "Matches in all", "evolve.stop.matches", evolve.stop.matches, false);
        self.number(
            ui,
            "Generations",
            "evolve.generations",
            evolve.generations.map(u64::from),
            false,
        );
        self.number(
            ui,
            "Genomes in a generation",
            "evolve.population",
            Some(evolve.population as u64),
            false,
        );
        self.number(
            ui,
            "Matches per genome",
            "evolve.matches",
            evolve.matches.map(|each| each as u64),
            false,
        );
        if self.work != Work::Ladder {
            labelled(ui, "Repeats", "Three or more give a verdict in Compare", |ui, label| {
                ui.add(DragValue::new(&mut self.repeats).range(1..=1000).speed(0.1))
                    .labelled_by(label.id)
            });
        }
    }

    /// Unless it `may_be_zero`, the search chooses it while it is 0, which it can be only if the document leaves it out.
    fn number(
        &mut self,
        ui: &mut Ui,
        label: &str,
        key: &'static str,
        given: Option<u64>,
        may_be_zero: bool,
    ) {
        let typed = self.search.get(key).and_then(|value| value.parse().ok());
        let least = u64::from(given.is_some() && typed.is_none() && !may_be_zero);
        let mut value = typed.or(given).unwrap_or(0);
        let told = |value: f64, _| {
            if value == 0.0 && !may_be_zero { "as needed".to_owned() } else { value.to_string() }
        };
        let control =
            DragValue::new(&mut value).range(least..=i64::MAX as u64).custom_formatter(told);
        if labelled(ui, label, key, |ui, label| ui.add(control).labelled_by(label.id).changed()) {
            match value {
                0 if !may_be_zero => self.search.remove(key),
                _ => self.search.insert(key, value.to_string()),
            };
        }
    }
}

fn game_controls(ui: &mut Ui, env: &mut Env<'_>, game: &Game) {
    let scenario = game.experiment.scenario();
    let whole_number = |ui: &mut Ui, env: &mut Env<'_>, label: &str, keys: &[&str], given: f64| {
        let released = labelled(ui, label, &keys.join("."), |ui, label| {
            let field = |value: &mut f64, ui: &mut Ui| {
                ui.add(
                    DragValue::new(value)
                        .range(0..=1_000_000)
                        .max_decimals(0)
                        .update_while_editing(false),
                )
                .labelled_by(label.id)
            };
            widgets::on_release(ui, &keys.join("."), given, field)
        });
        if let Some(value) = released {
            env.edit(
                [Edit::Set(keys.iter().copied().map(Step::from).collect(), value.round().into())],
                None,
            );
        }
    };
    whole_number(ui, env, "Seconds in a match", &["game", "duration"], scenario.game().duration);
    for team in scenario.teams().iter().take(MOST_TEAMS) {
        ui.push_id(&team.name, |ui| {
            heading(ui, &format!("Team {}", team.name));
            whole_number(
                ui,
                env,
                "Players",
                &["teams", &team.name, "players"],
                team.players.into(),
            );
            let brains = env.registry.sim().brains();
            let mut chosen =
                brains.iter().position(|name| *name == team.stats.brain()).unwrap_or(brains.len());
            if labelled(ui, "Brain", "brain", |ui, _| {
                widgets::list(ui, "Choose the brain", CONTROL_WIDTH, &mut chosen, &brains)
            }) {
                let edits = other_brain(env, game, &team.name, brains[chosen]);
                env.edit(edits, None);
            }
        });
    }
}

/// The stats that only the old brain had go with it.
fn other_brain(env: &Env<'_>, game: &Game, team: &str, brain: &str) -> Vec<Edit> {
    let path = |keys: &[&str]| {
        ["teams", team].iter().chain(keys).copied().map(Step::from).collect::<Vec<_>>()
    };
    let rules = game.experiment.scenario().game().definition();
    let new = env.registry.sim().default_stats(brain);
    let stays = |stat: &str| {
        rules.stats.get(stat).is_some()
            || rules.actions.get(stat).is_some()
            || new.as_ref().is_some_and(|new| new.get(stat).is_some())
    };
    let written = &game.written["teams"][team];
    let stats = written["stats"].as_object().into_iter().flatten().map(|(stat, _)| stat.as_str());
    let mut edits: Vec<_> = stats
        .filter(|stat| !stays(stat))
        .map(|stat| Edit::Remove(path(&["stats", stat])))
        .collect();
    edits.extend(written["network"].is_object().then(|| Edit::Remove(path(&["network"]))));
    edits.push(Edit::Set(path(&["brain"]), brain.into()));
    edits
}
