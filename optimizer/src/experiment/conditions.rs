//! Conditions: variants of an experiment's scenario, under which the same genomes play.

use super::columns::Columns;
use super::definition::{EvolveDefinition, ExperimentDefinition};
use super::{Experiment, Lineup, Matchup};
use crate::Registry;
use crate::played::Played;
use dainte_sim::definition::{DefinitionError, Named, ScenarioDefinition};
use dainte_sim::internal::settings::unknown_name;
use dainte_sim::{DaintePlayerStats, Scenario};

pub(super) const MOST_CONDITIONS: usize = 100;
const LONGEST_NAME: usize = 100;
/// The tables that list them: those for training, and then the unseen.
pub(super) const TABLES: [&str; 2] = ["conditions", "unseen"];

/// What the experiment's own scenario is called among its conditions.
pub(super) const MAIN: &str = "main";

/// A variant of an experiment's scenario.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Condition {
    /// Its key in the file.
    pub name: String,
    /// It has no part in choosing the champion.
    pub is_unseen: bool,
    /// The match, with the baseline's stats.
    pub scenario: Scenario,
    /// It is the experiment's own scenario, which no table lists.
    pub(super) is_main: bool,
}

impl Condition {
    /// The table that lists it.
    pub(crate) fn table(&self) -> &'static str {
        TABLES[usize::from(self.is_unseen)]
    }
}

/// Compiles those of a definition, by `compile`, which is also given each one's table and name.
pub(super) fn compile<E>(
    definition: &ExperimentDefinition,
    mut compile: impl FnMut(&str, &str, &ScenarioDefinition) -> Result<Scenario, E>,
) -> Result<Vec<Condition>, E> {
    let mut conditions = Vec::new();
    for (table, listed) in TABLES.into_iter().zip([&definition.conditions, &definition.unseen]) {
        for (name, given) in listed.iter() {
            let scenario = compile(table, name, given)?;
            conditions.push(Condition {
                name: name.to_owned(),
                is_unseen: table == TABLES[1],
                scenario,
                is_main: false,
            });
        }
    }
    Ok(conditions)
}

/// The conditions in order, with the experiment's own scenario among them if any are for training.
pub(super) fn with_main(
    mut conditions: Vec<Condition>,
    scenario: &Scenario,
    evolve: &EvolveDefinition,
) -> Result<Vec<Condition>, DefinitionError> {
    if evolve.main != Some(false) && conditions.iter().any(|condition| !condition.is_unseen) {
        if let Some(namesake) =
            conditions.iter().find(|other| other.name.eq_ignore_ascii_case(MAIN))
        {
            let cause = "main is the experiment's own scenario; give this condition another name, or set evolve.main = false";
            return Err(DefinitionError::new(cause)
                .at(namesake.name.as_str())
                .at(namesake.table()));
        }
        conditions.push(Condition {
            name: MAIN.to_owned(),
            is_unseen: false,
            scenario: scenario.clone(),
            is_main: true,
        });
    }
    // The order of a sum shows in its last bits, and the order of a file's tables must not.
    conditions.sort_by(|a, b| (a.is_unseen, &a.name).cmp(&(b.is_unseen, &b.name)));
    Ok(conditions)
}

/// The stats that a team plays with under a condition: the `fielded` ones, but for all in which
/// the condition differs from the experiment's `own`.
fn merged(
    own: &DaintePlayerStats,
    of_condition: &DaintePlayerStats,
    fielded: &DaintePlayerStats,
) -> DaintePlayerStats {
    if of_condition == own {
        return fielded.clone();
    }
    if of_condition.brain() != own.brain() || of_condition.network() != own.network() {
        return of_condition.clone();
    }
    let mut values = fielded.values().to_vec();
    for (stat, span) in own.layout() {
        let set = &of_condition.values()[span.clone()];
        if *set != own.values()[span]
            && let Ok((_, place)) = fielded.find(stat.name)
            && place.len() == set.len()
        {
            values[place].copy_from_slice(set);
        }
    }
    fielded.with_values(values).unwrap_or_else(|_| of_condition.clone())
}

pub(super) fn too_many() -> String {
    format!("an experiment has at most {MOST_CONDITIONS} conditions, the unseen ones included")
}

impl Experiment {
    /// Takes some conditions, if each suits the experiment.
    pub(super) fn with_conditions(
        mut self,
        conditions: Vec<Condition>,
        registry: &Registry,
    ) -> Result<Self, DefinitionError> {
        for condition in conditions {
            let columns = self.columns.under(&condition.scenario, &registry.metrics);
            self.check_name(&condition.name)
                .and_then(|()| self.check_teams(&condition.scenario))
                .and_then(|()| self.check_metrics(&columns))
                .map_err(|error| error.at(condition.name.as_str()).at(condition.table()))?;
            self.columns.widen(&columns);
            self.conditions.push(condition);
        }
        if self.evolve.given.over.is_some() && self.training_conditions().is_empty() {
            let cause = "over says how conditions add up, but there are none; add a table such as [conditions.small]";
            return Err(DefinitionError::new(cause).at("over").at("evolve"));
        }
        Ok(self)
    }

    /// Replays are named after conditions, so a name must suit any file system.
    fn check_name(&self, name: &str) -> Result<(), DefinitionError> {
        let is_plain = name.chars().all(|c| c.is_alphanumeric() || "-_ ".contains(c));
        let is_namesake = |other: &&Condition| other.name.to_lowercase() == name.to_lowercase();
        if name != MAIN && self.listed_conditions().count() == MOST_CONDITIONS {
            Err(DefinitionError::new(too_many()))
        } else if !is_plain || name.trim().is_empty() || name.len() > LONGEST_NAME {
            Err(DefinitionError::new(format!(
                "a condition's name needs 1 to {LONGEST_NAME} bytes of letters, digits, spaces, - and _"
            )))
        } else if let Some(other) = self.conditions.iter().find(is_namesake) {
            Err(DefinitionError::new(format!("there is a condition {:?} already", other.name)))
        } else {
            Ok(())
        }
    }

    fn check_teams(&self, variant: &Scenario) -> Result<(), DefinitionError> {
        let line_up = |scenario: &Scenario| -> Vec<_> {
            scenario.teams().iter().map(|team| (team.name.clone(), team.role, team.side)).collect()
        };
        if line_up(variant) != line_up(&self.scenario) {
            let cause = "a condition needs the experiment's own teams, in the same roles and on the same sides";
            return Err(DefinitionError::new(cause).at("teams"));
        }
        Ok(())
    }

    fn check_metrics(&self, variant: &Columns) -> Result<(), DefinitionError> {
        let own = &self.columns.names;
        let other = &variant.names;
        if own == other {
            return Ok(());
        }
        let odd = own.iter().chain(other).find(|name| !own.contains(name) || !other.contains(name));
        let example =
            odd.map_or(String::new(), |name| format!(", and only one of them has {name}"));
        Err(DefinitionError::new(format!(
            "a condition must measure the same metrics as the experiment{example}"
        ))
        .at("game"))
    }

    /// Those that training meets, and then the unseen ones, each in order of their names.
    #[doc(hidden)]
    pub fn conditions(&self) -> &[Condition] {
        &self.conditions
    }

    /// The index of the condition with this name, or an error with the nearest name.
    #[doc(hidden)]
    pub fn condition_index(&self, name: &str) -> Result<usize, String> {
        let names: Vec<_> = self.conditions.iter().map(|condition| &condition.name).collect();
        names
            .iter()
            .position(|other| *other == name)
            .ok_or_else(|| unknown_name("condition", name, &names))
    }

    /// Those that a file lists, which is all but `main`.
    pub(crate) fn listed_conditions(&self) -> impl Iterator<Item = &Condition> {
        self.conditions.iter().filter(|condition| !condition.is_main)
    }

    pub(crate) fn training_conditions(&self) -> &[Condition] {
        &self.conditions[..self.conditions.partition_point(|condition| !condition.is_unseen)]
    }

    /// How many matches one seed stands for.
    pub(crate) fn matches_per_seed(&self) -> usize {
        self.training_conditions().len().max(1)
    }

    pub(super) fn condition_definitions(&self, are_unseen: bool) -> Named<ScenarioDefinition> {
        let listed = self.listed_conditions().filter(|condition| condition.is_unseen == are_unseen);
        listed.map(|condition| (&condition.name, condition.scenario.definition())).collect()
    }

    /// The matches that are played for one seed, with those of any line-ups.
    pub(crate) fn cost_of_seed(&self) -> u64 {
        (self.matches_per_seed() + self.line_ups.len()) as u64
    }

    /// The conditions of training, or with none the experiment's own scenario.
    pub(crate) fn training_axis(&self) -> Vec<Option<usize>> {
        match self.training_conditions().len() {
            0 => vec![None],
            count => (0..count).map(Some).collect(),
        }
    }

    /// Each matchup once for each condition of training, and for each line-up.
    pub(crate) fn under_each_condition(&self, matchups: Vec<Matchup>) -> Vec<Matchup> {
        if self.cost_of_seed() == 1
            && self.training_conditions().is_empty()
            && self.tactics.is_empty()
        {
            return matchups;
        }
        let axis = self.training_axis();
        matchups.iter().flat_map(|matchup| self.variants_of(matchup, &axis)).collect()
    }

    /// From the results of [`Self::under_each_condition`], one for each matchup that it was given.
    pub(crate) fn joined(&self, results: Vec<Played>) -> Vec<Played> {
        let join = |variants| Played::interleaved(&self.with_wins_of_line_ups(variants));
        match self.cost_of_seed() {
            1 => results,
            count => results.chunks(count as usize).map(join).collect(),
        }
    }

    /// The scenario of a condition or a line-up, or else the experiment's own, with some teams' stats replaced.
    pub(crate) fn fielding_under(&self, condition: Option<usize>, lineup: &Lineup) -> Scenario {
        if let Some(line_up) = condition.and_then(|index| index.checked_sub(self.conditions.len()))
        {
            return self.line_ups[line_up].scenario.with_stats_of(lineup.iter().cloned());
        }
        let scenario = condition.map_or(&self.scenario, |index| &self.conditions[index].scenario);
        if lineup.is_empty() {
            return scenario.clone();
        }
        let under_condition = |(team, fielded): &(usize, DaintePlayerStats)| {
            let own = &self.scenario.teams()[*team].stats;
            (*team, merged(own, &scenario.teams()[*team].stats, fielded))
        };
        match condition {
            Some(_) => scenario.with_stats_of(lineup.iter().map(under_condition)),
            None => scenario.with_stats_of(lineup.iter().cloned()),
        }
    }

    /// Its definition with the teams of one of its matches. Each team takes its other stats along to every condition.
    #[doc(hidden)]
    pub fn definition_fielding(&self, fielded: &Scenario) -> ExperimentDefinition {
        let teams = fielded.teams().iter().zip(self.scenario.teams()).enumerate();
        let changed = teams.filter(|(_, (team, own))| team.stats != own.stats);
        let lineup: Lineup =
            changed.map(|(index, (team, _))| (index, team.stats.clone())).collect();
        let mut definition = self.definition();
        definition.take_stats_of(fielded);
        for (index, condition) in
            self.conditions.iter().enumerate().filter(|(_, condition)| !condition.is_main)
        {
            let table = if condition.is_unseen {
                &mut definition.unseen
            } else {
                &mut definition.conditions
            };
            table.insert(&condition.name, self.fielding_under(Some(index), &lineup).definition());
        }
        definition
    }

    /// Its own scenario, and then each condition's.
    pub(crate) fn scenarios(&self) -> impl Iterator<Item = &Scenario> {
        [&self.scenario]
            .into_iter()
            .chain(self.conditions.iter().map(|condition| &condition.scenario))
    }
}
