//! `dainte init`.

use super::Context;
use super::output::print;
use crate::experiment::Preset;
use crate::report::{Cell, Table};
use crate::{Error, Registry, Source};
use clap::Args;
use dainte_sim::internal::Place;
use dainte_sim::internal::settings::{quoted, unknown_name};

/// Print a commented experiment file to start from
#[derive(Args)]
#[command(after_help = "Example:\n  dainte init hide-and-seek > mine.toml")]
pub(super) struct Init {
    /// The preset to print
    #[arg(default_value = "taggers")]
    preset: String,
    /// Name the presets instead
    #[arg(long)]
    list: bool,
    /// Change one key; the file then lists every setting, without comments
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

impl Init {
    pub fn run(self, context: &mut Context<'_>) -> Result<(), Error> {
        if self.list {
            let json: Vec<_> = Preset::ALL.iter().map(|preset| serde_json::json!({ "name": preset.name, "purpose": preset.purpose() })).collect();
            let rows =
                Preset::ALL.iter().map(|preset| vec![preset.name.into(), preset.purpose().into()]);
            return context
                .report(&json, || Table { headings: Vec::new(), rows: rows.collect() }.to_text());
        }
        let unknown = || {
            Place::new("init").error(match self.preset.ends_with(".toml") {
                true => {
                    format!("it prints the file; save that with `dainte init > {}`", self.preset)
                }
                false => unknown_name("preset", &self.preset, &Preset::names()),
            })
        };
        let preset = Preset::named(&self.preset).ok_or_else(unknown)?;
        let mut source = Source::of_preset(preset)?;
        self.set.iter().try_for_each(|assignment| source.set(assignment).map(drop))?;
        let experiment = source.read(context.registry)?;
        let mut text = if self.set.is_empty() {
            preset.text.to_owned()
        } else {
            experiment.definition().to_toml()
        };

        let mut rows = indexmap::IndexSet::new();
        for (stat, _) in experiment.scenario.teams().iter().flat_map(|team| team.stats.layout()) {
            let default = if stat.is_array() {
                format!("{} numbers", stat.default.len())
            } else {
                stat.default[0].to_string()
            };
            let bounds = format!(
                "{} to {}",
                stat.min,
                stat.inside.map_or(stat.max.to_string(), str::to_owned)
            );
            rows.insert(
                [stat.name, &default, &bounds, &stat.cost.to_string(), stat.unit, stat.help]
                    .map(str::to_owned),
            );
        }
        let mut table = Table::new(["stat", "default", "evolves", "cost", "unit", ""]);
        for row in rows {
            table.add(row.map(Cell::from));
        }
        text += "\n# The stats of these teams' brains:\n";
        text.extend(table.to_text().lines().map(|line| format!("#{line}\n")));
        text += &additions(context.registry);
        print(text.trim_end())
    }
}

/// A comment on the names that this program has and the stock one lacks, which no preset mentions.
fn additions(registry: &Registry) -> String {
    let stock = Registry::default();
    let choices = [
        ("[teams.NAME] brain", registry.sim().brains(), stock.sim().brains()),
        ("[game] rules", registry.sim().rules(), stock.sim().rules()),
        ("[evolve] algorithm", registry.searches(), stock.searches()),
    ];
    let mut text = String::new();
    for (key, names, stock_names) in choices {
        for name in names.iter().filter(|name| !stock_names.contains(name)) {
            text += &format!("#  {key} = {}\n", quoted(name));
        }
    }
    if text.is_empty() { text } else { format!("\n# This program also has:\n{text}") }
}
