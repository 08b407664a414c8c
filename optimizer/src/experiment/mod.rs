//! A checked experiment: a scenario, and how to evolve its teams.

mod budget;
mod columns;
mod conditions;
pub mod definition;
mod design;
mod evolve;
mod genes;
mod goals;
mod home;
mod line_ups;
mod lint;
mod matchup;
mod overrides;
mod population;
mod presets;
mod sides;
mod sizes;
mod source;
mod stats_files;
mod tactics;
mod variants;
mod writing;

pub use conditions::Condition;
pub use definition::StopRules;
pub use design::StatPlace;
pub use evolve::Evolve;
pub(crate) use line_ups::Casting;
pub(crate) use matchup::Lineup;
pub use matchup::Matchup;
pub(crate) use population::Population;
pub use presets::Preset;
pub(crate) use sides::Opponents;
pub(crate) use sizes::{Sizes, USUAL_POPULATION};
pub use source::Source;
pub(crate) use source::read_definition;
pub(crate) use tactics::{RESPONSE_MATCHES, all_stats};

use crate::registry::Registry;
use crate::results::Tactic;
use crate::statistics::{Estimate, Tally};
use crate::target::{TargetResult, is_settled, usual_tolerance};
use columns::Columns;
use dainte_sim::Scenario;
use dainte_sim::definition::DefinitionError;
use dainte_sim::definition::check::Check;
use dainte_sim::internal::Place;
use definition::{ExperimentDefinition, GoalDefinition, ReplayDefinition};
use indexmap::IndexMap;

/// Names and texts of files.
pub(crate) type Files = Vec<(String, String)>;

/// A checked experiment. To change one, edit its [`Self::definition`] and compile that.
#[derive(Clone)]
pub struct Experiment {
    pub(crate) name: String,
    description: Option<String>,
    pub(crate) seed: u64,
    pub(crate) scenario: Scenario,
    pub(crate) evolve: Evolve,
    pub(crate) columns: Columns,
    conditions: Vec<Condition>,
    pub(crate) line_ups: Vec<line_ups::LineUp>,
    /// What players have adapted to. No file holds it.
    pub(crate) tactics: Vec<Tactic>,
    replay: ReplayDefinition,
    /// Where to point when it turns out that the experiment cannot evolve.
    place: Place,
    /// The teams whose stats were typed, or laid over the experiment from another file.
    given_teams: Vec<usize>,
}

#[derive(Default)]
pub(crate) struct Judged {
    pub metrics: IndexMap<String, Estimate>,
    pub targets: IndexMap<String, TargetResult>,
}

impl Experiment {
    /// Checks a definition. A [`Source`] does the same for text, with errors that name its lines.
    pub fn new(
        definition: &ExperimentDefinition,
        registry: &Registry,
    ) -> Result<Self, DefinitionError> {
        definition.check()?;
        let scenario = Scenario::new(&definition.scenario(), registry.sim())?;
        let conditions = conditions::compile(definition, |table, name, given| {
            Scenario::new(given, registry.sim()).map_err(|error| error.at(name).at(table))
        })?;
        Self::of_scenarios(scenario, conditions, definition, registry)
    }

    /// Takes a definition that has been checked by itself, and whose scenarios are compiled.
    fn of_scenarios(
        scenario: Scenario,
        conditions: Vec<Condition>,
        definition: &ExperimentDefinition,
        registry: &Registry,
    ) -> Result<Self, DefinitionError> {
        let all = Columns::of(&scenario, &registry.metrics, true);
        let line_ups = line_ups::compile(&definition.evolve.objective, &scenario, &all.names)?;
        let of_line_ups: Vec<_> = line_ups.iter().map(|line_up| line_up.metric.clone()).collect();
        let all = all.with_line_ups(&of_line_ups);
        let conditions = conditions::with_main(conditions, &scenario, &definition.evolve)?;
        let evolve =
            Evolve::compile(&definition.evolve, &scenario, &conditions, &all.names, registry)
                .map_err(|error| error.at("evolve"))?;
        let plain = Columns::of(&scenario, &[], false).with_line_ups(&of_line_ups);
        // What a metric of one's own looks at is not known, so it is given everything.
        let needs_all =
            !registry.metrics.is_empty() || evolve.metrics().any(|name| plain.find(name).is_none());
        let columns = if needs_all { all } else { plain };
        let experiment = Self {
            name: definition.name.clone(),
            description: definition.description.clone(),
            seed: definition.seed,
            scenario,
            evolve,
            columns: if definition.evolve.keep_close { columns.with_change() } else { columns },
            conditions: Vec::new(),
            line_ups,
            tactics: Vec::new(),
            replay: definition.replay.clone(),
            place: Place::new("evolve"),
            given_teams: Vec::new(),
        };
        experiment.with_conditions(conditions, registry)
    }

    /// An experiment that only plays a scenario.
    pub(crate) fn playing(
        scenario: Scenario,
        registry: &Registry,
    ) -> Result<Self, DefinitionError> {
        Self::of_scenarios(scenario, Vec::new(), &ExperimentDefinition::default(), registry)
    }

    /// Every setting, with the defaults filled in. It compiles to the same experiment.
    pub fn definition(&self) -> ExperimentDefinition {
        let scenario = self.scenario.definition();
        ExperimentDefinition {
            name: self.name.clone(),
            description: self.description.clone(),
            seed: self.seed,
            numbers: scenario.numbers,
            classes: scenario.classes,
            bindings: scenario.bindings,
            arena: scenario.arena,
            game: scenario.game,
            teams: scenario.teams,
            evolve: self.evolve.given.clone(),
            replay: self.replay.clone(),
            conditions: self.condition_definitions(false),
            unseen: self.condition_definitions(true),
        }
    }

    /// What its run folder is named after.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// It fixes every bit of a run.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The match, with the baseline's stats.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// How to evolve.
    #[doc(hidden)]
    pub fn evolve(&self) -> &Evolve {
        &self.evolve
    }

    /// The names of what each match measures.
    pub fn metrics(&self) -> &[String] {
        &self.columns.names
    }

    /// Ticks between the stored frames of a replay.
    #[doc(hidden)]
    pub fn replay_every(&self) -> u32 {
        self.replay.every
    }

    /// Has its matches also measure how each team plays.
    #[doc(hidden)]
    pub fn with_behaviour(mut self) -> Self {
        if !self.columns.behaviour {
            let mut columns = self.columns.with_behaviour(&self.scenario);
            for condition in &self.conditions {
                columns.widen(&self.columns.with_behaviour(&condition.scenario));
            }
            self.columns = columns;
        }
        self
    }

    /// Notes on what a custom game declares and never uses. None of it changes a result.
    #[doc(hidden)]
    pub fn warnings(&self) -> Vec<String> {
        self.scenario.warnings()
    }

    /// Whether a team's stats were typed, or laid over the experiment from another file.
    pub(crate) fn has_given_stats(&self, team: usize) -> bool {
        self.given_teams.contains(&team)
    }

    /// Each metric's mean, and each target's verdict, from a tally of each metric.
    pub(crate) fn judge(&self, found: &[Tally]) -> Judged {
        let mut judged = Judged::default();
        for ((name, bounds), found) in
            self.columns.names.iter().zip(&self.columns.bounds).zip(found)
        {
            judged.metrics.insert(name.clone(), found.estimate_within(bounds));
            if let Some([target, tolerance]) = self.target_of(name) {
                let result = TargetResult::of(target, tolerance, found, bounds);
                judged.targets.insert(name.clone(), result);
            }
        }
        judged
    }

    /// A metric's target and its tolerance, if it has one.
    pub(crate) fn target_of(&self, metric: &str) -> Option<[f64; 2]> {
        let &GoalDefinition { target, tolerance, .. } = self.evolve.objective().get(metric)?;
        let bounds = &self.columns.bounds[self.columns.find(metric)?];
        Some([target?, tolerance.unwrap_or(usual_tolerance(target?, bounds))])
    }

    /// Whether a test may stop here, given a tally of each metric.
    pub(crate) fn are_targets_settled(&self, found: &[Tally]) -> bool {
        let mut columns = self.columns.names.iter().zip(&self.columns.bounds).zip(found);
        columns.all(|((name, bounds), found)| {
            self.target_of(name)
                .is_none_or(|[target, tolerance]| is_settled(target, tolerance, found, bounds))
        })
    }

    /// The column of the metric that says most about a run of it.
    pub(crate) fn leading_column(&self) -> usize {
        let metric = self.definition().leading_metric(self.metrics());
        metric.and_then(|name| self.columns.find(name)).unwrap_or(0)
    }

    /// The metrics that the objective has a target for, with those targets.
    pub(crate) fn targets(&self) -> impl Iterator<Item = (&str, f64)> {
        self.evolve.objective().iter().filter_map(|(metric, goal)| Some((metric, goal.target?)))
    }
}
