//! The settings that have a field of their own in the form.

use dainte::Registry;
use dainte::definition::ExperimentDefinition;
use eframe::egui::{ComboBox, DragValue, Ui};

/// A number's label, and where it lies in a definition.
type Field = (&'static str, fn(&mut ExperimentDefinition) -> &mut u64);

const NUMBERS: [Field; 4] = [
    ("Population", |given| &mut given.evolve.population),
    ("Generations", |given| &mut given.evolve.generations),
    ("Matches for each genome", |given| &mut given.evolve.matches),
    ("Seed", |given| &mut given.seed),
];

/// What the form has changed. The rest stays as the experiment has it.
#[derive(Clone, Default, PartialEq)]
pub struct Changes {
    algorithm: Option<String>,
    numbers: [Option<u64>; NUMBERS.len()],
}

impl Changes {
    pub fn apply(&self, definition: &mut ExperimentDefinition) {
        if let Some(name) = &self.algorithm {
            definition.evolve.algorithm = name.clone();
        }
        for ((_, field), changed) in NUMBERS.iter().zip(self.numbers) {
            *field(definition) = changed.unwrap_or(*field(definition));
        }
    }

    /// Rows of a grid that show `definition` with the changes. Gives whether there is a new one.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        definition: &mut ExperimentDefinition,
        registry: &Registry,
    ) -> bool {
        let before = self.clone();
        self.apply(definition);
        ui.label("Algorithm");
        let chosen = &definition.evolve.algorithm;
        let searches =
            ComboBox::from_id_salt("algorithm").selected_text(chosen).show_ui(ui, |ui| {
                for name in registry.searches() {
                    if ui.selectable_label(name == chosen, name).clicked() {
                        self.algorithm = Some(name.to_owned());
                    }
                }
            });
        searches.response.accessible_name("Search");
        ui.end_row();
        for ((name, field), changed) in NUMBERS.iter().zip(&mut self.numbers) {
            let (label, value) = (ui.label(*name), field(definition));
            if ui.add(DragValue::new(value)).labelled_by(label.id).changed() {
                *changed = Some(*value);
            }
            ui.end_row();
        }
        *self != before
    }
}
