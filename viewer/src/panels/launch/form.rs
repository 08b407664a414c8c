//! The settings that have a control of their own. Each change is what `--set` would be given.

use crate::panels::widgets::{self, cell, line};
use dainte::{Experiment, Registry};
use dainte_sim::internal::settings::key_text;
use eframe::egui::{DragValue, RichText, Ui};
use std::collections::BTreeMap;

pub const LABEL_WIDTH: f32 = 160.0;
/// A form lists at most this many teams.
const MOST_TEAMS: usize = 12;

/// What the form has changed, by its key. The rest stays as the experiment has it.
#[derive(Clone, Default, PartialEq)]
pub struct Changes(BTreeMap<String, String>);

impl Changes {
    pub fn assignments(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|(key, value)| format!("{key}={value}"))
    }

    /// Shows the `experiment` with the changes. Gives whether there is a new one.
    pub fn show(&mut self, ui: &mut Ui, experiment: &Experiment, registry: &Registry) -> bool {
        let before = self.clone();
        let evolve = experiment.evolve();
        ui.label(RichText::new("Search").weak());
        self.name(ui, "Algorithm", "evolve.algorithm", evolve.algorithm(), &registry.searches());
        self.number(ui, "Genomes in a generation", "evolve.population", evolve.population as u64);
        self.size(ui, "Generations", "evolve.generations", evolve.generations.map(u64::from));
        self.size(
            ui,
            "Matches per genome",
            "evolve.matches",
            evolve.matches.map(|each| each as u64),
        );
        self.size(ui, "Matches in all", "evolve.stop.matches", evolve.stop.matches);
        self.number(ui, "Seed", "seed", experiment.seed());
        ui.label(RichText::new("Game").weak());
        self.number(
            ui,
            "Seconds in a match",
            "game.duration",
            experiment.scenario().game().duration,
        );
        self.teams(ui, experiment, registry);
        *self != before
    }

    fn teams(&mut self, ui: &mut Ui, experiment: &Experiment, registry: &Registry) {
        let given = experiment.evolve().definition().teams.clone().unwrap_or_default();
        let mut evolving: Vec<String> = self
            .0
            .get("evolve.teams")
            .and_then(|list| serde_json::from_str(list).ok())
            .unwrap_or(given);
        for team in experiment.scenario().teams().iter().take(MOST_TEAMS) {
            let key = format!("teams.{}", key_text(&team.name));
            let mut evolves = evolving.contains(&team.name);
            ui.push_id(&key, |ui| {
                ui.horizontal(|ui| {
                    cell(ui, LABEL_WIDTH, |ui| {
                        line(ui, RichText::new(format!("Team {}", team.name)).weak())
                    });
                    if widgets::toggle(ui, &mut evolves, "Evolves").changed() {
                        evolving.retain(|name| *name != team.name);
                        evolving.extend(evolves.then(|| team.name.clone()));
                        self.0
                            .insert("evolve.teams".into(), serde_json::json!(evolving).to_string());
                    }
                });
                self.number(ui, "Players", &format!("{key}.players"), team.players);
                self.name(
                    ui,
                    "Brain",
                    &format!("{key}.brain"),
                    team.stats.brain(),
                    &registry.sim().brains(),
                );
            });
        }
    }

    /// A size that the search chooses while it is 0, which it can be only if the file leaves it out.
    fn size(&mut self, ui: &mut Ui, label: &str, key: &str, given: Option<u64>) {
        let is_written = given.is_some() && !self.0.contains_key(key);
        let mut value = self.0.get(key).and_then(|value| value.parse().ok()).or(given).unwrap_or(0);
        ui.horizontal(|ui| {
            let label = cell(ui, LABEL_WIDTH, |ui| ui.label(label).on_hover_text(key));
            let control = DragValue::new(&mut value)
                .range(u64::from(is_written)..=u64::MAX)
                .custom_formatter(|value, _| {
                    if value == 0.0 { "as needed".to_owned() } else { value.to_string() }
                });
            if cell(ui, 110.0, |ui| ui.add(control).labelled_by(label.id).changed()) {
                match value {
                    0 => self.0.remove(key),
                    _ => self.0.insert(key.to_owned(), value.to_string()),
                };
            }
        });
    }

    fn number<N: eframe::emath::Numeric + std::str::FromStr + ToString>(
        &mut self,
        ui: &mut Ui,
        label: &str,
        key: &str,
        given: N,
    ) {
        let mut value = self.0.get(key).and_then(|value| value.parse().ok()).unwrap_or(given);
        ui.horizontal(|ui| {
            let label = cell(ui, LABEL_WIDTH, |ui| ui.label(label).on_hover_text(key));
            if cell(ui, 110.0, |ui| {
                ui.add(DragValue::new(&mut value)).labelled_by(label.id).changed()
            }) {
                self.0.insert(key.to_owned(), value.to_string());
            }
        });
    }

    fn name(&mut self, ui: &mut Ui, label: &str, key: &str, given: &str, names: &[&str]) {
        let present = self.0.get(key).map_or(given, String::as_str);
        let mut index = names.iter().position(|&name| name == present).unwrap_or(names.len());
        ui.horizontal(|ui| {
            cell(ui, LABEL_WIDTH, |ui| ui.label(label).on_hover_text(key));
            if widgets::list(
                ui,
                &format!("Choose the {}", label.to_lowercase()),
                110.0,
                &mut index,
                names,
            ) {
                self.0.insert(key.to_owned(), names[index].to_owned());
            }
        });
    }
}
