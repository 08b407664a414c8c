//! An experiment as written, with other files and single settings laid over it.

mod reading;

pub(crate) use reading::read_definition;

use super::home::{Home, has_map_ending};
use super::presets::Preset;
use super::{Files, conditions, overrides, stats_files, variants};
use crate::files::parse_file;
use crate::layout;
use dainte_sim::InputError;
use dainte_sim::definition::ScenarioDefinition;
use dainte_sim::internal::settings::{Setting, choose, unknown_name};
use dainte_sim::internal::{Origin, Place};
use std::path::{Path, PathBuf};

/// An experiment that has been parsed but not yet checked.
#[derive(Clone, Debug)]
pub struct Source {
    file: Setting,
    home: Home,
    /// Dainte wrote its scenario, which is then played as it stands, whatever would be refused of a user's.
    is_stored: bool,
    /// It has a preset's description, which a typed change may make untrue.
    has_preset_description: bool,
}

impl Source {
    /// A file, or else the preset with this name.
    pub fn open(name: impl AsRef<Path>) -> Result<Self, InputError> {
        let path = name.as_ref();
        match path.to_str().and_then(Preset::named) {
            Some(preset) if !path.is_file() => Self::of_preset(preset),
            None if !path.exists()
                && path.extension().is_none()
                && path.components().count() == 1 =>
            {
                let name = path.to_string_lossy();
                let with_ending = path.with_extension("toml");
                let cause = match with_ending.is_file() {
                    true => {
                        format!("no such file or preset; did you mean {}?", with_ending.display())
                    }
                    false => format!(
                        "no such file, and {}",
                        unknown_name("preset", &name, &Preset::names())
                    ),
                };
                Err(Place::new(&name).error(cause))
            }
            None if has_map_ending(&path.to_string_lossy()) => {
                let name = path.display().to_string();
                let cause = format!(
                    "this is a map; give an experiment or a preset, with --set arena.map={name}"
                );
                Err(Place::new(&name).error(cause))
            }
            _ if path.join(layout::EXPERIMENT).is_file() => {
                let experiment = path.join(layout::EXPERIMENT);
                let best = path.join(layout::BEST);
                let cause = format!(
                    "this is a run's folder; give {}, and for its champion add --stats {}",
                    experiment.display(),
                    best.display()
                );
                Err(Place::new(&path.to_string_lossy()).error(cause))
            }
            _ if path.ends_with(layout::EXPERIMENT)
                && path.with_file_name(layout::HISTORY).is_file() =>
            {
                Self::stored(path)
            }
            _ => Self::written(path),
        }
    }

    pub(crate) fn of_preset(preset: Preset) -> Result<Self, InputError> {
        Ok(Self { has_preset_description: true, ..Self::from_text(preset.name, preset.text)? })
    }

    /// The experiment file of a run, or of a study's group.
    pub(crate) fn stored(path: &Path) -> Result<Self, InputError> {
        Self::of_stored(parse_file(path)?, Home::beside(path))
    }

    fn written(path: &Path) -> Result<Self, InputError> {
        let file = parse_file(path)?;
        if file.entries()?.is_empty() {
            return Err(
                file.error("the file is empty; `dainte init` prints an experiment to start from")
            );
        }
        Self::new(file, Home::beside(path))
    }

    /// TOML text, which `name` stands for in errors. Files that it names are in the working folder.
    pub fn from_text(name: &str, text: &str) -> Result<Self, InputError> {
        Self::new(Setting::parse(name, text)?, Home::Folder(PathBuf::new()))
    }

    /// TOML text that stands for the file at `path`, as an editor holds it. Files that it names are beside that.
    #[doc(hidden)]
    pub fn from_text_at(path: &Path, text: &str) -> Result<Self, InputError> {
        Self::new(Setting::parse(&path.display().to_string(), text)?, Home::beside(path))
    }

    /// The experiment that [`Experiment::files`](crate::Experiment::files) gave.
    #[doc(hidden)]
    pub fn from_files(files: Files) -> Result<Self, InputError> {
        let text =
            files.iter().find(|file| file.0 == layout::EXPERIMENT).map_or("", |file| &file.1);
        Self::of_stored(Setting::parse(layout::EXPERIMENT, text)?, Home::Memory(files))
    }

    fn of_stored(mut file: Setting, home: Home) -> Result<Self, InputError> {
        file.migrate(|name| home.load(name, true))?;
        Ok(Self { is_stored: true, ..Self::new(file, home)? })
    }

    fn new(mut file: Setting, home: Home) -> Result<Self, InputError> {
        file.take_version()?;
        if file.get("teams").is_none() {
            // Settings can then be laid over the usual two.
            file.assign(&[], "teams", "{ taggers = {}, runners = {} }")?;
        }
        overrides::join_dotted_keys(&mut file)?;
        Ok(Self { file, home, is_stored: false, has_preset_description: false })
    }

    /// Changes one key, given as `KEY=VALUE`. A string needs no quotes.
    pub fn set(&mut self, assignment: &str) -> Result<&mut Self, InputError> {
        self.set_at(Self::place_of_set(assignment), assignment)
    }

    pub(crate) fn place_of_set(assignment: &str) -> Place {
        Place::new(&format!("--set {assignment}")).with_origin(Origin::Typed)
    }

    /// Changes one key, where `place` is what errors call the assignment.
    #[doc(hidden)]
    pub fn set_at(&mut self, place: Place, assignment: &str) -> Result<&mut Self, InputError> {
        let (path, setting) = Setting::parse_assignment(place, assignment)?;
        let table = path.first().map_or(setting.key(), String::as_str);
        if setting.place().origin() == Origin::Typed && ScenarioDefinition::KEYS.contains(&table) {
            self.is_stored = false;
        }
        let keys: Vec<_> = path.iter().map(String::as_str).chain([setting.key()]).collect();
        match keys[..] {
            ["description"] => self.has_preset_description = false,
            ["arena" | "teams" | "classes"]
            | ["game", "rules"]
            | ["arena", "map" | "grid"]
            | ["teams", _, "brain"]
            | ["evolve", "teams" | "mode" | "objective", ..]
                if self.has_preset_description =>
            {
                self.remove(&[], "description")
            }
            _ => {}
        }
        overrides::assign(&mut self.file, &path, setting)?;
        Ok(self)
    }

    /// Has it read as it stands, even if its figures would mislead. An editor shows a faulty level so.
    #[doc(hidden)]
    pub fn trust(&mut self) -> &mut Self {
        self.is_stored = true;
        self
    }

    /// Takes a key out of the table at `path`, so that it has its default.
    pub(crate) fn remove(&mut self, path: &[&str], key: &str) {
        self.file.remove(path, key);
    }

    /// Lays a file such as `best.toml`, or a run's champions, over the teams that it names.
    /// `TEAM=PATH` takes only that team or side, and `TEAM=PATH:OTHER` gives it the champion of another.
    #[doc(hidden)]
    pub fn overlay_stats(&mut self, path: &Path) -> Result<&mut Self, InputError> {
        stats_files::overlay(&mut self.file, path, Path::new(""))?;
        Ok(self)
    }

    /// The experiment under one of its conditions, seen or unseen. That has no conditions itself.
    #[doc(hidden)]
    pub fn under(&self, condition: &str) -> Result<Self, InputError> {
        let whole = variants::with_shared_brains(&self.file)?;
        let names = self.condition_names();
        let chosen =
            choose("condition", condition, &names).map_err(|cause| self.file.error(cause))?;
        let overlay = |file: &mut Setting, named: &Setting| {
            let beside = match &self.home {
                Home::Folder(folder) if named.place().origin() == Origin::File => folder,
                _ => Path::new(""),
            };
            let laid = stats_files::overlay(file, Path::new(named.text()?), beside);
            laid.map_err(|error| named.error(error.to_string()))
        };
        let mut file = match variants::listed(&self.file)?.get(chosen) {
            Some((_, condition)) => variants::laid_over(&whole, condition, overlay)?,
            None => variants::without_conditions(&whole),
        };
        file.remove(&["evolve"], "over");
        Ok(Self { file, home: self.home.clone(), ..*self })
    }

    /// The names of its conditions, seen and unseen, and last `main` if it has that.
    #[doc(hidden)]
    pub fn condition_names(&self) -> Vec<&str> {
        let listed = variants::listed(&self.file).unwrap_or_default();
        let mut names: Vec<_> = listed.iter().map(|(_, condition)| condition.key()).collect();
        let wants_main =
            self.file.at(&["evolve", "main"]).is_none_or(|main| main.read() == Ok(true));
        if wants_main && listed.iter().any(|(table, _)| *table == conditions::TABLES[0]) {
            names.push(conditions::MAIN);
        }
        names
    }

    /// The files on disk that it is read from: the experiment, its maps and its start.
    #[doc(hidden)]
    pub fn inputs(&self) -> Vec<PathBuf> {
        let Home::Folder(folder) = &self.home else { return Vec::new() };
        let conditions = variants::listed(&self.file).unwrap_or_default();
        let scenarios = conditions.into_iter().map(|(_, condition)| condition).chain([&self.file]);
        let maps = scenarios.filter_map(|scenario| scenario.at(&["arena", "map"]));
        let names =
            maps.chain(self.file.at(&["evolve", "start_from"])).filter_map(|name| name.text().ok());
        let named = names.flat_map(|name| [folder.join(name), PathBuf::from(name)]);
        named
            .chain([PathBuf::from(self.file.place().source())])
            .filter(|path| path.is_file())
            .collect()
    }
}
