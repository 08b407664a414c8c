//! From a [`Source`] to a checked experiment, with each mistake at its place.

use super::Source;
use crate::Registry;
use crate::experiment::definition::{EvolveDefinition, ExperimentDefinition, ReplayDefinition};
use crate::experiment::{Condition, Experiment, conditions, variants};
use crate::layout;
use dainte_sim::definition::ScenarioDefinition;
use dainte_sim::definition::check::Check;
use dainte_sim::internal::settings::{Setting, decode_text};
use dainte_sim::internal::{Origin, Place};
use dainte_sim::{InputError, Scenario};
use std::path::Path;

impl Source {
    /// What it says, with the files that it names read in. Each value is checked only by itself.
    #[doc(hidden)]
    pub fn definition(&self) -> Result<ExperimentDefinition, InputError> {
        let mut definition = self.definition_with_map().map_err(|error| self.with_advice(error))?;
        self.load_start(&mut definition.evolve)?;
        self.load_conditions(&mut definition)?;
        Ok(definition)
    }

    /// Checks every setting, and reads the files that they name.
    pub fn read(&self, registry: &Registry) -> Result<Experiment, InputError> {
        let (scenario, mut definition) = self.read_scenario(registry)?;
        self.load_conditions(&mut definition)?;
        let conditions = conditions::compile(&definition, |_, name, given| {
            self.under(name)?.compile(given, registry).map_err(|error| {
                error.place.error(format!("under the condition {name:?}, {}", error.cause))
            })
        })?;
        self.hold_typed_stats(&mut definition.evolve);
        self.read_evolve(scenario, conditions, definition, registry)
    }

    /// Does what [`Self::read`] does, but an error has a line for each of the file's mistakes.
    #[doc(hidden)]
    pub fn check(&self, registry: &Registry) -> Result<Experiment, InputError> {
        self.read_or_list_mistakes(registry).map_err(|mistakes| {
            let mut mistakes = mistakes.into_iter();
            let first = mistakes.next().expect("the first mistake is among them");
            let others: String = mistakes.map(|mistake| format!("\n{mistake}")).collect();
            first.place.error(first.cause + &others)
        })
    }

    /// The experiment, or each of the file's mistakes at its place.
    #[doc(hidden)]
    pub fn read_or_list_mistakes(
        &self,
        registry: &Registry,
    ) -> Result<Experiment, Vec<InputError>> {
        let first = match self.read(registry) {
            Ok(experiment) => return Ok(experiment),
            Err(first) => first,
        };
        // Whether the game makes sense can be told only once all of it can be read.
        let is_readable = self.clone().trust().read(registry).is_ok();
        let read = |file: &Setting| {
            let source = Self {
                file: file.clone(),
                is_stored: self.is_stored || !is_readable,
                ..self.clone()
            };
            source.read(registry).map(drop)
        };
        Err(self.file.mistakes(first, read))
    }

    /// Reads an experiment that is only to be played. What the file's `[evolve]` says of another
    /// scenario than this is left out, and so are its conditions; see [`Self::under`].
    #[doc(hidden)]
    pub fn read_to_play(&self, registry: &Registry) -> Result<Experiment, InputError> {
        let (scenario, definition) = self.read_scenario(registry)?;
        let read_with = |evolve| {
            let definition = ExperimentDefinition { evolve, ..definition.clone() };
            self.read_evolve(scenario.clone(), Vec::new(), definition, registry)
        };
        match read_with(EvolveDefinition { over: None, ..definition.evolve.clone() }) {
            Err(error) if error.place.origin() != Origin::Typed => {
                let EvolveDefinition { teams, budget, fixed, stats, .. } =
                    definition.evolve.clone();
                let prices = EvolveDefinition { teams, budget, fixed, stats, ..Default::default() };
                read_with(prices).or_else(|_| read_with(Default::default()))
            }
            read => read,
        }
    }

    /// A stat that is typed by itself, or swept, is meant to count, so it does not evolve unless it is asked to.
    fn hold_typed_stats(&self, evolve: &mut EvolveDefinition) {
        // With `keep_close` the baseline is what the search keeps to, so it counts as it is.
        if evolve.keep_close {
            return;
        }
        let entries_of =
            |table| self.file.get(table).and_then(|table| table.entries().ok()).unwrap_or_default();
        for number in entries_of("numbers") {
            let is_typed = number.get("default").unwrap_or(number).place().origin() != Origin::File;
            if is_typed && self.file.at(&["evolve", "stats", number.key()]).is_none() {
                evolve.fixed.push(number.key().to_owned());
            }
        }
        for team in entries_of("teams").iter().chain(entries_of("classes")) {
            for stat in stats_in(team).iter().filter(|stat| stat.place().origin() != Origin::File) {
                let of_team = format!("{}.{}", team.key(), stat.key());
                let is_listed = |key: &str| self.file.at(&["evolve", "stats", key]).is_some();
                if !is_listed(stat.key()) && !is_listed(&of_team) {
                    evolve.fixed.push(of_team);
                }
            }
        }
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

    fn definition_with_map(&self) -> Result<ExperimentDefinition, InputError> {
        let mut definition = read_definition(&variants::with_shared_brains(&self.file)?)?;
        let map = self.file.at(&["arena", "map"]);
        let is_in_file = self.is_in_file(map);
        self.file.load_map(&mut definition.arena, |name| self.home.load(name, is_in_file))?;
        Ok(definition)
    }

    fn compile(
        &self,
        given: &ScenarioDefinition,
        registry: &Registry,
    ) -> Result<Scenario, InputError> {
        let scenario = self.file.compile_scenario(given, registry.sim())?;
        if !self.is_stored {
            scenario.lint().map_err(|error| self.file.locate(error))?;
        }
        Ok(scenario)
    }

    fn read_scenario(
        &self,
        registry: &Registry,
    ) -> Result<(Scenario, ExperimentDefinition), InputError> {
        let compiled = self.definition_with_map().and_then(|definition| {
            Ok((self.compile(&definition.scenario(), registry)?, definition))
        });
        compiled.map_err(|error| self.with_advice(error))
    }

    fn read_evolve(
        &self,
        scenario: Scenario,
        conditions: Vec<Condition>,
        mut definition: ExperimentDefinition,
        registry: &Registry,
    ) -> Result<Experiment, InputError> {
        let start = self.load_start(&mut definition.evolve)?;
        let mut experiment = Experiment::of_scenarios(scenario, conditions, &definition, registry)
            .map_err(|error| {
                // With the start's teams in place of its name, an error in them finds its line too.
                let mut whole = self.file.clone();
                start.into_iter().for_each(|teams| whole.put(&["evolve", "start_from"], teams));
                self.with_advice(whole.locate(error))
            })?;
        // A table that only a typed key has made is not to blame for what the file lacks.
        let written =
            self.file.get("evolve").filter(|table| table.place().origin() == Origin::File);
        experiment.place = written.unwrap_or(&self.file).place().clone();
        if !self.is_stored {
            experiment
                .lint(&definition.evolve, &self.file)
                .map_err(|error| self.file.locate(error))?;
        }
        for (index, team) in experiment.scenario.teams().iter().enumerate() {
            let stats = self.file.at(&["teams", &team.name]).map_or(&[][..], stats_in);
            if stats.iter().any(|stat| !self.is_in_file(Some(stat))) {
                experiment.given_teams.push(index);
            }
        }
        Ok(experiment)
    }

    /// Fills in the `start_from` file, and gives its teams as they were written.
    fn load_start(&self, evolve: &mut EvolveDefinition) -> Result<Option<Setting>, InputError> {
        let Some(start) = &mut evolve.start_from else { return Ok(None) };
        let name = &start.name;
        let naming = self.file.need("evolve")?.need("start_from")?;
        let bytes = (self.home.load(name, self.is_in_file(Some(naming))))
            .map_err(|error| naming.error(format!("cannot read {name:?}: {error}")))?;
        let teams = Setting::parse_stats(name, &decode_text(name, &bytes)?)?.need("teams")?.clone();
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

    /// Whether a setting was written in the experiment's own text, and not laid over it.
    fn is_in_file(&self, setting: Option<&Setting>) -> bool {
        setting.is_some_and(|setting| setting.place().source() == self.file.place().source())
    }
}

fn stats_in(team: &Setting) -> &[Setting] {
    team.get("stats").and_then(|stats| stats.entries().ok()).unwrap_or_default()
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
    let mut plain = variants::without_conditions(file);
    let bindings = plain.take_formulas()?;
    let definition = ExperimentDefinition { bindings, ..plain.read()? };
    definition.check().map_err(|error| file.locate(error))?;
    Ok(definition)
}

/// Whether a place is such as `--set evolve.algorithm=ga,random`.
fn lists_choices(place: &Place) -> bool {
    let is_word =
        |word: &str| !word.is_empty() && word.chars().all(|c| c.is_ascii_alphabetic() || c == '-');
    let is_list = |(_, value): (&str, &str)| value.contains(',') && value.split(',').all(is_word);
    place.origin() == Origin::Typed && place.source().split_once('=').is_some_and(is_list)
}
