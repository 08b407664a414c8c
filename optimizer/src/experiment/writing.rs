//! An experiment as files again.

use super::{Experiment, Files, Lineup, Source, home};
use crate::{Registry, files, layout};
use dainte_sim::InputError;
use dainte_sim::definition::{ArenaDefinition, MapFile};
use dainte_sim::internal::settings::{Setting, VERSION_LINE};

impl Experiment {
    /// Every setting as TOML. It names maps and a `start_from` file as [`Self::save`] stores them.
    pub fn to_toml(&self) -> String {
        self.files().pop().map(|(_, text)| text).unwrap_or_default()
    }

    /// All that repeats the experiment on another machine, with the experiment file last.
    #[doc(hidden)]
    pub fn files(&self) -> Files {
        self.files_named(|_, _| true)
    }

    /// Its files, where `is_usable` says whether a file with some text may have some name.
    fn files_named(&self, is_usable: impl Fn(&str, &str) -> bool) -> Files {
        let mut definition = self.definition();
        let mut files = Files::new();
        let mut attach = |usual: &str, text: &str| {
            let (stem, ending) = usual.rsplit_once('.').unwrap_or((usual, ""));
            let mut names = [usual.to_owned()]
                .into_iter()
                .chain((2..).map(|number| format!("{stem}-{number}.{ending}")));
            let is_taken = |name: &str| {
                files.iter().any(|(other, held)| {
                    other.to_lowercase() == name.to_lowercase() && (other != name || held != text)
                })
            };
            let name =
                names.find(|name| !is_taken(name) && is_usable(name, text)).unwrap_or_default();
            if files.iter().all(|(other, _)| *other != name) {
                files.push((name.clone(), text.to_owned()));
            }
            name
        };
        let mut attach_map = |arena: &mut ArenaDefinition| {
            arena.map.iter_mut().for_each(|map| map.name = attach(&stored_name(map), &map.text));
        };
        attach_map(&mut definition.arena);
        for condition in self.listed_conditions() {
            let table = if condition.is_unseen {
                &mut definition.unseen
            } else {
                &mut definition.conditions
            };
            attach_map(&mut table.entry(&condition.name).arena);
        }
        if let Some(start) = &mut definition.evolve.start_from {
            start.name = attach(layout::START, &self.lineup_toml(&self.evolve.start));
        }
        files.push((
            layout::EXPERIMENT.to_owned(),
            format!("{VERSION_LINE}{}", definition.to_toml()),
        ));
        files
    }

    /// Writes the experiment file to `path`, with any map and starting stats beside it. Where
    /// another file has the name of one of those, it is left alone, and they get a numbered name.
    #[doc(hidden)]
    pub fn save(&self, path: &std::path::Path) -> Result<(), crate::Error> {
        let holds = |name: &str, text: &str| {
            files::read_text(&path.with_file_name(name)).is_ok_and(|found| found == text)
        };
        let is_usable = |name: &str, text: &str| {
            let file = path.with_file_name(name);
            file != path && (file.symlink_metadata().is_err() || holds(name, text))
        };
        for (name, text) in self.files_named(is_usable) {
            if name == layout::EXPERIMENT {
                files::write_file(path, text.as_bytes())?;
            } else if !holds(&name, &text) {
                files::write_file(&path.with_file_name(name), text.as_bytes())?;
            }
        }
        Ok(())
    }

    /// The experiment as a source again, to lay other settings over.
    #[doc(hidden)]
    pub fn to_source(&self) -> Result<Source, InputError> {
        Source::from_files(self.files())
    }

    /// The stats of the teams that a file such as `best.toml` names. `source` is what errors call it.
    pub(crate) fn lineup_from(
        &self,
        source: &str,
        text: &str,
        registry: &Registry,
    ) -> Result<Lineup, crate::Error> {
        let fielded = self.scenario.with_stats_from(source, text, registry.sim())?;
        let file = Setting::parse(source, text)?;
        let listed = file.need("teams")?;
        let named =
            fielded.teams().iter().enumerate().filter(|(_, team)| listed.get(&team.name).is_some());
        Ok(named.map(|(index, team)| (index, team.stats.clone())).collect())
    }

    /// Stats in the form of `best.toml`.
    pub(crate) fn lineup_toml(&self, lineup: &Lineup) -> String {
        let tables =
            lineup.iter().map(|(team, stats)| stats.to_toml(&self.scenario.teams()[*team].name));
        tables.collect::<Vec<_>>().join("\n")
    }
}

/// A map's own file name, unless a run folder needs that name for something else.
fn stored_name(map: &MapFile) -> String {
    let name = map.name.rsplit(['/', '\\']).next().unwrap_or_default();
    let is_free = home::has_map_ending(name) || name.to_lowercase().ends_with(".txt");
    if !is_free || name.starts_with('.') || files::is_device_name(name) {
        "map.txt".to_owned()
    } else if home::has_ending(name, &home::PICTURE_ENDINGS) {
        // A picture is kept as the grid that it was read as.
        format!("{name}.txt")
    } else if home::has_ending(name, &[".tmx"]) && map.text.starts_with('{') {
        // Its tilesets and templates were copied into it, which made it JSON.
        format!("{name}.tmj")
    } else {
        name.to_owned()
    }
}
