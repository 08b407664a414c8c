//! Scenarios and stats, from TOML and to it.

use super::write::to_toml;
use super::{Setting, VERSION_LINE};
use crate::registry::Registry;
use crate::scenario::Scenario;
use crate::spec::definition::{
    ArenaDefinition, GameDefinition, MapFile, Named, ScenarioDefinition, TeamDefinition,
};
use crate::spec::input::{InputError, Origin, unknown_name};
use crate::spec::stats::{BodyStats, DaintePlayerStats};
use std::io;

/// The keys of an experiment file that are no part of its scenario.
const OTHER_KEYS: &[&str] =
    &["name", "description", "seed", "evolve", "replay", "conditions", "unseen"];

impl Setting {
    /// Checks that no key of a scenario stands one table too far out in this file, such as
    /// `duration` for `game.duration`.
    pub fn no_scenario_key_misplaced(&self) -> Result<&Self, InputError> {
        let top = [ScenarioDefinition::KEYS, OTHER_KEYS].concat();
        self.none_misplaced(&top, "game", GameDefinition::KEYS)?;
        self.none_misplaced(&top, "arena", ArenaDefinition::KEYS)?;
        if let Some(game) = self.get("game") {
            game.none_misplaced(GameDefinition::KEYS, "arena", ArenaDefinition::KEYS)?;
        }
        for table in ["teams", "classes"] {
            for team in self.get(table).map_or(Ok(&[][..]), Self::entries)? {
                team.none_misplaced(
                    TeamDefinition::KEYS,
                    "stats",
                    &[BodyStats::NAMES, &["skill"]].concat(),
                )?;
            }
        }
        Ok(self)
    }

    /// Fills in the map that this file's arena names, from the bytes that `load` gives for its name.
    pub fn load_map(
        &self,
        arena: &mut ArenaDefinition,
        load: impl Fn(&str) -> io::Result<Vec<u8>>,
    ) -> Result<(), InputError> {
        let Some(MapFile { name, .. }) = &arena.map else { return Ok(()) };
        let (naming, _) = self.follow(&["arena".into(), "map".into()]);
        let bytes = load(name)
            .map_err(|error| naming.error(format!("cannot read the map {name:?}: {error}")))?;
        arena.map = Some(MapFile::from_bytes(name, &bytes, arena, load)?);
        Ok(())
    }

    /// Reads the scenario of an experiment file, and lets its other keys be.
    pub(crate) fn read_scenario(
        mut self,
        registry: &Registry,
        load: impl Fn(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Scenario, InputError> {
        self.take_version()?;
        self.no_scenario_key_misplaced()?
            .only_keys(&[ScenarioDefinition::KEYS, OTHER_KEYS].concat())?;
        OTHER_KEYS.iter().for_each(|key| self.remove(&[""; 0], key));
        let bindings = self.take_formulas()?;
        let mut definition = ScenarioDefinition { bindings, ..self.read()? };
        self.load_map(&mut definition.arena, load)?;
        self.compile_scenario(&definition, registry)
    }

    /// Compiles the scenario that was read from this file. An error names its line.
    pub fn compile_scenario(
        &self,
        definition: &ScenarioDefinition,
        registry: &Registry,
    ) -> Result<Scenario, InputError> {
        // A preset's own size gives way to a typed map without a word, as nobody wrote the two together.
        let mut definition = definition.clone();
        let place_of = |key| Some(self.get("arena")?.get(key)?.place());
        for (key, side) in
            [("width", &mut definition.arena.width), ("height", &mut definition.arena.height)]
        {
            if let (Some(given), Some(map)) = (place_of(key), place_of("map"))
                && given.origin() == Origin::File
                && given.source() != map.source()
            {
                *side = None;
            }
        }
        Scenario::new(&definition, registry).map_err(|error| self.locate(error))
    }
}

impl Scenario {
    /// Reads the `arena`, `game` and `teams` of an experiment file that names no map.
    pub fn from_toml(text: &str, registry: &Registry) -> Result<Self, InputError> {
        let no_files =
            |_: &str| Err(io::Error::other("use Scenario::from_toml_with_map to load one"));
        Self::from_toml_with_map("scenario", text, registry, no_files)
    }

    /// Reads any experiment file, which `source` names in errors. This crate opens no file,
    /// so `load` is asked for the bytes of the map that the text names, if it names one.
    pub fn from_toml_with_map(
        source: &str,
        text: &str,
        registry: &Registry,
        load: impl Fn(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Self, InputError> {
        Setting::parse(source, text)?.read_scenario(registry, load)
    }

    /// A copy with the brains and stats in a file such as `best.toml`, laid over the teams that it names.
    pub fn with_stats_from(
        &self,
        source: &str,
        text: &str,
        registry: &Registry,
    ) -> Result<Self, InputError> {
        let file = Setting::parse_stats(source, text)?;
        let mut lineup = Vec::new();
        for entry in file.only_keys(&["teams"])?.need("teams")?.entries()? {
            let team = self.team_index(entry.key()).map_err(|cause| entry.error(cause))?;
            let given = entry.only_keys(DaintePlayerStats::KEYS)?.read()?;
            let stats = registry.overlay(&self.teams()[team].stats, &given);
            lineup.push((team, stats.map_err(|error| entry.locate(error))?));
        }
        let scenario = self.with_stats_of(lineup);
        scenario.check_rules().map_err(|cause| file.error(cause))?;
        Ok(scenario)
    }

    /// Every setting as TOML that reads back as the same scenario. A map is named as `map_name`.
    #[doc(hidden)]
    pub fn to_toml(&self, map_name: &str) -> String {
        let mut definition = self.definition();
        definition.arena.map.iter_mut().for_each(|map| map.name = map_name.to_owned());
        format!("{VERSION_LINE}\n{}", to_toml(&definition))
    }
}

impl DaintePlayerStats {
    /// Reads one team's brain and stats from a file such as `best.toml`.
    pub fn from_toml(
        source: &str,
        text: &str,
        team: &str,
        registry: &Registry,
    ) -> Result<Self, InputError> {
        let file = Setting::parse_stats(source, text)?;
        let teams = file.need("teams")?;
        let names: Vec<_> = teams.entries()?.iter().map(Setting::key).collect();
        let table =
            teams.get(team).ok_or_else(|| teams.error(unknown_name("team", team, &names)))?;
        registry.stats_of(&table.read()?).map_err(|error| table.locate(error))
    }

    /// The brain and every stat as tables of `team`, exact to the last bit: the form of `best.toml`.
    pub fn to_toml(&self, team: &str) -> String {
        to_toml(&Named::from([("teams", Named::from([(team, self.definition())]))]))
    }
}
