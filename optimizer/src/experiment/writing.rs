//! An experiment as files again.

use super::{Experiment, Files, Lineup, Source, source};
use crate::{files, layout};
use dainte_sim::InputError;
use dainte_sim::settings::to_toml;

impl Experiment {
    /// Every setting as TOML. It names a map and a `start_from` file as [`Self::save`] stores them.
    pub fn to_toml(&self) -> String {
        self.to_toml_naming(&self.map_name(), layout::START)
    }

    fn to_toml_naming(&self, map_name: &str, start_name: &str) -> String {
        let mut definition = self.definition();
        definition.arena.map.iter_mut().for_each(|map| map.name = map_name.to_owned());
        definition
            .evolve
            .start_from
            .iter_mut()
            .for_each(|start| start.name = start_name.to_owned());
        to_toml(&definition)
    }

    /// The map's own file name, unless a run folder needs that name for something else.
    fn map_name(&self) -> String {
        let written = self.scenario.arena().map().map_or("", |map| map.0);
        let name = written.rsplit(['/', '\\']).next().unwrap_or_default();
        let is_free = source::has_map_ending(name) || name.to_lowercase().ends_with(".txt");
        if !is_free || name.starts_with('.') || files::is_device_name(name) {
            "map.txt".to_owned()
        } else if name.to_lowercase().ends_with(".png") {
            // A picture is kept as the grid that it was read as.
            format!("{name}.txt")
        } else {
            name.to_owned()
        }
    }

    /// All that repeats the experiment on another machine, with the experiment file last.
    pub(crate) fn files(&self) -> Files {
        self.files_named(|name, _| name.to_owned())
    }

    /// The same, where `choose` names each file beside the experiment, given its usual name and its text.
    fn files_named(&self, choose: impl Fn(&str, &str) -> String) -> Files {
        let named = |usual: &str, text: String| (choose(usual, &text), text);
        let map = self.scenario.arena().map().map(|map| named(&self.map_name(), map.1.to_owned()));
        let start = (!self.evolve.start.is_empty())
            .then(|| named(layout::START, self.lineup_toml(&self.evolve.start)));
        let [map_name, start_name] =
            [&map, &start].map(|file| file.as_ref().map_or("", |file| &file.0));
        let experiment = (layout::EXPERIMENT.to_owned(), self.to_toml_naming(map_name, start_name));
        [map, start, Some(experiment)].into_iter().flatten().collect()
    }

    /// Writes the experiment file to `path`, with any map and starting stats beside it. Where
    /// another file has the name of one of those, it is left alone, and they get a numbered name.
    pub fn save(&self, path: &std::path::Path) -> Result<(), crate::Error> {
        let holds = |name: &str, text: &str| {
            files::read_text(&path.with_file_name(name)).is_ok_and(|found| found == text)
        };
        let is_usable = |name: &str, text: &str| {
            let file = path.with_file_name(name);
            file != path && (file.symlink_metadata().is_err() || holds(name, text))
        };
        let choose = |usual: &str, text: &str| {
            let (stem, ending) = usual.rsplit_once('.').unwrap_or((usual, ""));
            let mut names = [usual.to_owned()]
                .into_iter()
                .chain((2..).map(|number| format!("{stem}-{number}.{ending}")));
            names.find(|name| is_usable(name, text)).unwrap_or_default()
        };
        for (name, text) in self.files_named(choose) {
            if name == layout::EXPERIMENT {
                files::write_file(path, text.as_bytes())?;
            } else if !holds(&name, &text) {
                files::write_file(&path.with_file_name(name), text.as_bytes())?;
            }
        }
        Ok(())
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
