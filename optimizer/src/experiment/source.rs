//! An experiment as written, with other files and single settings laid over it.

use super::definition::{EvolveDefinition, ExperimentDefinition, ReplayDefinition};
use super::presets::Preset;
use super::slips::Slips;
use super::{Experiment, Files, conditions, overrides, variants};
use crate::Registry;
use crate::files::{parse_file, read_limited};
use crate::layout;
use dainte_sim::definition::Edition;
use dainte_sim::definition::check::Check;
use dainte_sim::settings::{Setting, choose, decode_text, unknown_name};
use dainte_sim::{InputError, Origin, Place, Scenario};
use std::io;
use std::path::{Path, PathBuf};

/// Where the files that an experiment names are looked for.
#[derive(Clone, Debug)]
enum Home {
    Folder(PathBuf),
    Memory(Files),
}

/// An experiment that has been parsed but not yet checked.
#[derive(Clone, Debug)]
pub struct Source {
    file: Setting,
    home: Home,
    /// The text had no setting at all.
    was_empty: bool,
    /// What the text itself said of the field's extent.
    first_extent: Extent,
    edition: Edition,
}

impl Source {
    /// A file, or else the preset with this name.
    pub fn open(name: impl AsRef<Path>) -> Result<Self, InputError> {
        let path = name.as_ref();
        match path.to_str().and_then(Preset::named) {
            Some(preset) if !path.is_file() => Self::from_text(preset.name, preset.text),
            None if !path.exists()
                && path.extension().is_none()
                && path.components().count() == 1 =>
            {
                let (name, with_ending) = (path.to_string_lossy(), path.with_extension("toml"));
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
                let (experiment, best) = (path.join(layout::EXPERIMENT), path.join(layout::BEST));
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
            _ => Self::from_file(path, Edition::Written),
        }
    }

    /// The experiment file of a run, or of a study's group.
    pub(crate) fn stored(path: &Path) -> Result<Self, InputError> {
        Self::from_file(path, Edition::Stored)
    }

    fn from_file(path: &Path, edition: Edition) -> Result<Self, InputError> {
        let home = Home::Folder(path.parent().unwrap_or(path).to_owned());
        Self::new(parse_file(path)?, home, edition)
    }

    /// TOML text, which `name` stands for in errors. Files that it names are in the working folder.
    pub fn from_text(name: &str, text: &str) -> Result<Self, InputError> {
        Self::new(Setting::parse(name, text)?, Home::Folder(PathBuf::new()), Edition::Written)
    }

    /// TOML text that stands for the file at `path`, as an editor holds it. Files that it names are beside that.
    pub fn from_text_at(path: &Path, text: &str) -> Result<Self, InputError> {
        let home = Home::Folder(path.parent().unwrap_or(path).to_owned());
        Self::new(Setting::parse(&path.display().to_string(), text)?, home, Edition::Written)
    }

    pub(crate) fn from_files(files: Files) -> Result<Self, InputError> {
        let text =
            files.iter().find(|file| file.0 == layout::EXPERIMENT).map_or("", |file| &file.1);
        Self::new(Setting::parse(layout::EXPERIMENT, text)?, Home::Memory(files), Edition::Stored)
    }

    fn new(mut file: Setting, home: Home, edition: Edition) -> Result<Self, InputError> {
        let was_empty = file.entries()?.is_empty();
        if file.get("teams").is_none() {
            // Settings can then be laid over the usual two.
            let usual =
                Setting::parse(file.place().source(), "teams = { taggers = {}, runners = {} }")?;
            file.put(&[""; 0], usual.need("teams")?.clone());
        }
        overrides::join_dotted_keys(&mut file)?;
        Ok(Self { first_extent: extent(&file), file, home, was_empty, edition })
    }

    /// Changes one key, given as `KEY=VALUE`. A string needs no quotes.
    pub fn set(&mut self, assignment: &str) -> Result<&mut Self, InputError> {
        self.set_at(Self::place_of_set(assignment), assignment)
    }

    pub(crate) fn place_of_set(assignment: &str) -> Place {
        Place::new(&format!("--set {assignment}")).with_origin(Origin::Typed)
    }

    /// The same, where `place` is what errors call the assignment.
    pub fn set_at(&mut self, place: Place, assignment: &str) -> Result<&mut Self, InputError> {
        let (path, setting) = Setting::parse_assignment(place, assignment)?;
        overrides::assign(&mut self.file, &path, setting)?;
        Ok(self)
    }

    /// Takes a key out of the table at `path`, so that it has its default.
    pub(crate) fn remove(&mut self, path: &[&str], key: &str) {
        self.file.remove(path, key);
    }

    /// Lays a file such as `best.toml`, or a run's champions, over the teams that it names.
    /// `TEAM=PATH` takes only that team.
    pub fn overlay_stats(&mut self, path: &Path) -> Result<&mut Self, InputError> {
        overlay_named(&mut self.file, path, Path::new(""))?;
        Ok(self)
    }

    /// The experiment under one of its conditions, seen or unseen. That has no conditions itself.
    pub fn under(&self, condition: &str) -> Result<Self, InputError> {
        let listed = variants::listed(&self.file)?;
        let names: Vec<_> = listed.iter().map(|(_, found)| found.key()).collect();
        let chosen =
            choose("condition", condition, &names).map_err(|cause| self.file.error(cause))?;
        let condition = listed[chosen].1;
        let mut file = variants::laid_over(&self.file, condition, |file, named| {
            let beside = match &self.home {
                Home::Folder(folder) if named.place().origin() == Origin::File => folder,
                _ => Path::new(""),
            };
            let laid = overlay_named(file, Path::new(named.text()?), beside);
            laid.map_err(|error| named.error(error.to_string()))
        })?;
        file.remove(&["evolve"], "over");
        Ok(Self { file, home: self.home.clone(), first_extent: self.first_extent.clone(), ..*self })
    }

    /// What it says, with the files that it names read in. Each value is checked only by itself.
    pub fn definition(&self) -> Result<ExperimentDefinition, InputError> {
        let mut definition = self.definition_with_map().map_err(|error| self.with_advice(error))?;
        self.load_start(&mut definition.evolve)?;
        self.load_conditions(&mut definition)?;
        Ok(definition)
    }

    /// Checks every setting, and reads the files that they name.
    pub fn read(&self, registry: &Registry) -> Result<Experiment, InputError> {
        let (scenario, definition) = self.read_scenario(registry)?;
        let experiment = self.read_evolve(scenario, definition.clone(), registry)?;
        self.read_conditions(experiment, definition, registry)
    }

    /// The same for an experiment that is only to be played: what does not fit the scenario in
    /// `[evolve]` is left out, with a warning. So are its conditions; see [`Self::under`].
    pub fn read_to_play(&self, registry: &Registry) -> Result<Experiment, InputError> {
        let (scenario, definition) = self.read_scenario(registry)?;
        let read_with = |evolve| {
            self.read_evolve(
                scenario.clone(),
                ExperimentDefinition { evolve, ..definition.clone() },
                registry,
            )
        };
        read_with(definition.evolve.clone()).or_else(|error| {
            let EvolveDefinition { teams, budget, fixed, stats, .. } = definition.evolve.clone();
            let prices = EvolveDefinition { teams, budget, fixed, stats, ..Default::default() };
            let mut experiment = read_with(prices).or_else(|_| read_with(Default::default()))?;
            experiment.slips.in_playing.push(format!("{error} (this matters only for evolving)"));
            Ok(experiment)
        })
    }

    /// The names of its conditions, seen and unseen.
    pub fn condition_names(&self) -> Vec<&str> {
        variants::listed(&self.file)
            .unwrap_or_default()
            .into_iter()
            .map(|(_, condition)| condition.key())
            .collect()
    }

    fn load_conditions(&self, definition: &mut ExperimentDefinition) -> Result<(), InputError> {
        for (table, condition) in variants::listed(&self.file)? {
            let whole = self.under(condition.key())?.definition_with_map()?.scenario();
            let into = if table == conditions::TABLES[0] {
                &mut definition.conditions
            } else {
                &mut definition.unseen
            };
            into.insert(condition.key(), whole);
        }
        Ok(())
    }

    fn read_conditions(
        &self,
        experiment: Experiment,
        mut definition: ExperimentDefinition,
        registry: &Registry,
    ) -> Result<Experiment, InputError> {
        self.load_conditions(&mut definition)?;
        let compiled = conditions::compile(&definition, |_, name, given| {
            let compiled = self.under(name)?.file.compile_scenario(given, registry.sim());
            compiled.map_err(|error| {
                error.place.error(format!("under the condition {name:?}, {}", error.cause))
            })
        })?;
        experiment.with_conditions(compiled, registry).map_err(|error| self.file.locate(error))
    }

    fn definition_with_map(&self) -> Result<ExperimentDefinition, InputError> {
        let mut definition = read_definition(&self.file)?;
        let map = self.file.get("arena").and_then(|arena| arena.get("map"));
        // A map that is laid over a stored experiment is new to it.
        let is_own = map.is_some_and(|map| map.place().origin() == Origin::File);
        let edition = if is_own { self.edition } else { Edition::Written };
        self.file.load_map(&mut definition.arena, edition, |name| self.load(name, map))?;
        Ok(definition)
    }

    fn read_scenario(
        &self,
        registry: &Registry,
    ) -> Result<(Scenario, ExperimentDefinition), InputError> {
        let compiled = self.definition_with_map().and_then(|definition| {
            Ok((self.file.compile_scenario(&definition.scenario(), registry.sim())?, definition))
        });
        compiled.map_err(|error| self.with_advice(error))
    }

    fn read_evolve(
        &self,
        scenario: Scenario,
        mut definition: ExperimentDefinition,
        registry: &Registry,
    ) -> Result<Experiment, InputError> {
        let start = self.load_start(&mut definition.evolve)?;
        let mut experiment =
            Experiment::with_scenario(scenario, &definition, registry).map_err(|error| {
                // With the start's teams in place of its name, an error in them finds its line too.
                let mut whole = self.file.clone();
                start.into_iter().for_each(|teams| whole.put(&["evolve", "start_from"], teams));
                self.with_advice(whole.locate(error))
            })?;
        experiment.place = self.file.get("evolve").unwrap_or(&self.file).place().clone();
        experiment.slips =
            Slips::of(&self.file, &experiment.scenario, extent(&self.file) != self.first_extent);
        if self.was_empty {
            let name = self.file.place().source();
            experiment
                .slips
                .in_playing
                .push(format!("{name} sets nothing, so the defaults are used"));
        }
        Ok(experiment)
    }

    /// Fills in the `start_from` file, and gives its teams as they were written.
    fn load_start(&self, evolve: &mut EvolveDefinition) -> Result<Option<Setting>, InputError> {
        let Some(start) = &mut evolve.start_from else { return Ok(None) };
        let (name, naming) = (&start.name, self.file.need("evolve")?.need("start_from")?);
        let bytes = (self.load(name, Some(naming)))
            .map_err(|error| naming.error(format!("cannot read {name:?}: {error}")))?;
        let teams = Setting::parse(name, &decode_text(name, &bytes)?)?.need("teams")?.clone();
        start.teams = teams.read()?;
        Ok(Some(teams))
    }

    /// Some errors come of a slip that is better named itself.
    fn with_advice(&self, error: InputError) -> InputError {
        let name = self.file.place().source();
        if Path::new(name).ends_with(layout::BEST) {
            Place::new(name).error("a champion's file is no experiment; give it with --stats to `dainte play` or `dainte evolve`")
        } else if lists_choices(&error.place) {
            error.place.error("--set takes one value; to try several, use `dainte evolve --sweep`")
        } else {
            error
        }
    }

    /// The bytes of a file that a setting names. A name that was typed in a file is looked for
    /// beside that file, and then in the working folder.
    fn load(&self, name: &str, named_by: Option<&Setting>) -> io::Result<Vec<u8>> {
        match &self.home {
            Home::Memory(files) => {
                let file = files.iter().find(|file| file.0 == name);
                file.map(|file| file.1.clone().into_bytes()).ok_or(io::ErrorKind::NotFound.into())
            }
            Home::Folder(folder) => {
                let in_file = named_by
                    .is_some_and(|setting| setting.place().source() == self.file.place().source());
                let beside = folder.join(name);
                read_limited(if in_file && beside.exists() { &beside } else { Path::new(name) })
            }
        }
    }
}

/// Lays `PATH` or `TEAM=PATH` over a file. The path is looked for in `beside`, and then in the working folder.
fn overlay_named(file: &mut Setting, named: &Path, beside: &Path) -> Result<(), InputError> {
    let found =
        |path: &Path| [beside.join(path), path.to_owned()].into_iter().find(|path| path.exists());
    let split =
        named.to_str().and_then(|text| text.split_once('=')).filter(|_| found(named).is_none());
    let (team, path) =
        split.map_or((None, named), |(team, path)| (Some(team.trim()), Path::new(path.trim())));
    let path = found(path).unwrap_or_else(|| path.to_owned());
    overrides::overlay_stats(file, &parse_file(&champion_file(&path)?)?, team)
}

/// The file itself, or the `best.toml` of a run's folder.
fn champion_file(path: &Path) -> Result<PathBuf, InputError> {
    let (best, place) = (path.join(layout::BEST), Place::new(&path.to_string_lossy()));
    match (path.is_dir(), best.is_file()) {
        (false, _) => Ok(path.to_owned()),
        (true, true) => Ok(best),
        (true, false) => Err(place.error(format!(
            "this folder has no {}; name a run that has a champion, or such a file",
            layout::BEST
        ))),
    }
}

/// What an experiment file says, without its conditions and the files that it names.
pub(crate) fn read_definition(file: &Setting) -> Result<ExperimentDefinition, InputError> {
    file.no_scenario_key_misplaced()?.none_misplaced(
        ExperimentDefinition::KEYS,
        "evolve",
        EvolveDefinition::KEYS,
    )?;
    // A line that is added at the end of a file from `init` lands in this table.
    if let Some(replay) = file.get("replay") {
        replay.none_misplaced(ReplayDefinition::KEYS, "evolve", EvolveDefinition::KEYS)?;
    }
    file.only_keys(ExperimentDefinition::KEYS)?;
    let definition: ExperimentDefinition = variants::without_conditions(file).read()?;
    definition.check().map_err(|error| file.locate(error))?;
    Ok(definition)
}

/// The field's width, height and map, as TOML.
type Extent = [Option<String>; 3];

fn extent(file: &Setting) -> Extent {
    ["width", "height", "map"].map(|key| Some(file.get("arena")?.get(key)?.to_toml()))
}

/// Whether a place is such as `--set evolve.algorithm=ga,random`.
fn lists_choices(place: &Place) -> bool {
    let is_word =
        |word: &str| !word.is_empty() && word.chars().all(|c| c.is_ascii_alphabetic() || c == '-');
    let value = place.source().split_once('=').filter(|_| place.origin() == Origin::Typed);
    value.is_some_and(|(_, value)| value.contains(',') && value.split(',').all(is_word))
}

pub(super) fn has_map_ending(name: &str) -> bool {
    [".wkt", ".geojson", ".map", ".tmj", ".tmx", ".png"]
        .iter()
        .any(|end| name.to_lowercase().ends_with(end))
}
