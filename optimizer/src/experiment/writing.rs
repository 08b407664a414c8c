//! An experiment as files again.

use super::{Experiment, Files, Lineup, Source, source};
use crate::{files, layout};
use dainte_sim::InputError;
use dainte_sim::settings::quoted;

impl Experiment {
    /// Every setting as TOML. It names a map and a `start_from` file as [`Self::save`] stores them.
    pub fn to_toml(&self) -> String {
        self.to_toml_naming(&self.map_name(), layout::START)
    }

    pub(crate) fn to_toml_naming(&self, map_name: &str, start_name: &str) -> String {
        format!(
            "name = {}\nseed = {}\n\n{}\n{}\n[replay]\nevery = {}\n",
            quoted(&self.name),
            self.seed,
            self.scenario.to_toml(map_name),
            self.evolve.to_toml(&self.scenario, start_name),
            self.replay_every
        )
    }

    /// The map's own file name, unless a run folder needs that name for something else.
    fn map_name(&self) -> String {
        let written = self.scenario.arena().map().map_or("", |map| map.0);
        let name = written.rsplit(['/', '\\']).next().unwrap_or_default();
        let is_free = source::has_map_ending(name) || name.to_lowercase().ends_with(".txt");
        if is_free && !name.starts_with('.') { name.to_owned() } else { "map.txt".to_owned() }
    }

    /// All that repeats the experiment on another machine, with the experiment file last.
    pub(crate) fn files(&self) -> Files {
        let map = self.scenario.arena().map().map(|map| (self.map_name(), map.1.to_owned()));
        let start = (!self.evolve.start.is_empty())
            .then(|| (layout::START.to_owned(), self.lineup_toml(&self.evolve.start)));
        map.into_iter()
            .chain(start)
            .chain([(layout::EXPERIMENT.to_owned(), self.to_toml())])
            .collect()
    }

    /// Writes the experiment file to `path`, with any map and starting stats beside it.
    pub fn save(&self, path: &std::path::Path) -> Result<(), crate::Error> {
        self.files().into_iter().try_for_each(|(name, text)| {
            let file = if name == layout::EXPERIMENT {
                path.to_owned()
            } else {
                path.with_file_name(name)
            };
            files::write_file(&file, text.as_bytes())
        })
    }

    /// The experiment as a source again, to lay other settings over.
    pub fn to_source(&self) -> Result<Source, InputError> {
        Source::from_files(self.files())
    }

    /// Stats in the form of `best.toml`.
    pub(crate) fn lineup_toml(&self, lineup: &Lineup) -> String {
        let tables =
            lineup.iter().map(|(team, stats)| stats.to_toml(&self.scenario.teams()[*team].name));
        tables.collect::<Vec<_>>().join("\n")
    }
}
