//! An experiment as plain data, before it is checked.
//!
//! Start from the defaults, assign to what is to differ, and compile the result with
//! [`Experiment::new`](crate::Experiment::new). Each field is a key of the experiment file.
//!
//! ```
//! use dainte::definition::ExperimentDefinition;
//! use dainte::{Experiment, Registry};
//!
//! let mut definition = ExperimentDefinition::default();
//! definition.game.duration = 20.0;
//! definition.evolve.objective.entry("survival").target = Some(0.4);
//! let experiment = Experiment::new(&definition, &Registry::default())?;
//! assert!(experiment.to_toml().contains("survival = { target = 0.4, weight = 1 }"));
//! # Ok::<(), dainte::definition::DefinitionError>(())
//! ```

pub use dainte_sim::definition::{
    ArenaDefinition, BaseDefinition, DefinitionError, GameDefinition, MapFile, Named,
    PolygonDefinition, ScenarioDefinition, TeamDefinition, WaypointDefinition,
};

pub use super::budget::Budget;
use crate::seeds;
use crate::target::MOST_MATCHES;
use dainte_sim::definition;
use dainte_sim::definition::check::{
    Check, Checked, Given, both, not_negative, number, positive, whole,
};
use dainte_sim::definition::{Binding, StatDefinition, StatValue, stats_or_numbers};
use dainte_sim::internal::StatKind;
use serde::de::value::SeqAccessDeserializer;
use serde::de::{Error, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use std::fmt;

/// With this many bytes, a name and a suffix still fit a file system's limit.
const LONGEST_NAME: usize = 200;
const LONGEST_DESCRIPTION: usize = 500;
pub(super) const MOST_GENERATIONS: u64 = 10_000_000;
/// The points that a team has for its stats, unless it is given others.
pub(super) const USUAL_BUDGET: f64 = 3.0;

definition! {
    /// A scenario, and how to evolve its teams.
    pub struct ExperimentDefinition {
        /// What its run folder is named after.
        name: String = "taggers".into(), where |name: &String| check_name(name);
        /// What it is about, in a line, for its report.
        description: Option<String> = None, where check_description;
        /// It fixes every bit of a run.
        seed: u64 = 1, where whole(0..=seeds::LARGEST);
        /// The numbers of the design, which formulas, places and sizes can name.
        #[serde(skip_serializing_if = "Named::is_empty", deserialize_with = "stats_or_numbers")]
        numbers: Named<StatDefinition> = Named::default();
/// The field and its obstacles.
        arena: ArenaDefinition = ArenaDefinition::default();
        /// The rules and the clock.
        game: GameDefinition = GameDefinition::default();
        /// Keys that several teams share.
        #[serde(skip_serializing_if = "Named::is_empty")]
        classes: Named<TeamDefinition> = Named::default();
/// The teams, which play in order of their names.
        teams: Named<TeamDefinition> = ScenarioDefinition::default().teams;
        /// What evolves, and how.
        evolve: EvolveDefinition = EvolveDefinition::default(), where check_generation;
        /// How replays are stored.
        replay: ReplayDefinition = ReplayDefinition::default();
        /// The variants that training meets, besides the scenario above. Each is whole here,
        /// while a file has only the keys in which it differs.
        #[serde(skip_serializing_if = "Named::is_empty")]
        conditions: Named<ScenarioDefinition> = Named::default();
        /// Variants that choose nothing, and are only reported.
        #[serde(skip_serializing_if = "Named::is_empty")]
        unseen: Named<ScenarioDefinition> = Named::default();
    }
    and no key {
        /// Where the file has a formula of the `numbers` in place of a value.
        #[doc(hidden)]
        #[serde(skip_deserializing, skip_serializing_if = "Vec::is_empty")]
        bindings: Vec<Binding>;
    }
}

impl ExperimentDefinition {
    /// Which of some metrics says most about a run of it: what its objective is about, or else what
    /// the game's own fitness is made of.
    pub(crate) fn leading_metric<'a>(
        &self,
        metrics: impl IntoIterator<Item = &'a String>,
    ) -> Option<&'a str> {
        let objective = &self.evolve.objective;
        let with_targets =
            objective.iter().filter(|(_, goal)| goal.target.is_some()).map(|(name, _)| name);
        let rewarded = objective.iter().filter(|(_, goal)| goal.weight > 0.0).map(|(name, _)| name);
        let team = self.evolve.teams.iter().flatten().next().map_or("", String::as_str);
        let free = format!("{team}.free");
        let wins = format!("{}.wins", self.side_of(team));
        let of_game = ["survival", &free, &wins, "travel_time", "order"];
        let wanted: Vec<&str> =
            with_targets.chain(rewarded).chain(objective.names()).chain(of_game).collect();
        let place =
            |name: &&str| wanted.iter().position(|wanted| wanted == name).unwrap_or(usize::MAX);
        metrics.into_iter().map(String::as_str).min_by_key(place)
    }

    /// The side that a team names, or else the team itself.
    pub(crate) fn side_of<'a>(&'a self, team: &'a str) -> &'a str {
        self.key_of(team, |given| given.side.as_deref()).unwrap_or(team)
    }

    /// One of a team's keys, which it may have from its class.
    pub(crate) fn key_of<'a, T>(
        &'a self,
        team: &str,
        key: impl Fn(&'a TeamDefinition) -> Option<T>,
    ) -> Option<T> {
        let given = self.teams.get(team)?;
        key(given).or_else(|| key(self.classes.get(given.class.as_deref()?)?))
    }

    /// A team's stat, which may be its class's or one of the numbers.
    pub(crate) fn stat_of(&self, team: &str, stat: &str) -> Option<StatValue> {
        let number = self.numbers.get(stat).map(|number| number.default.into());
        number.or_else(|| self.key_of(team, |given| given.stats.get(stat).cloned()))
    }

    /// Whose a team's stat is: the team's own, its class's, or nobody's if it is one of the numbers.
    pub(crate) fn owner_of<'a>(&'a self, team: &'a str, stat: &str) -> Option<&'a str> {
        let class = self.teams.get(team).and_then(|given| given.class.as_deref());
        let is_tactic = self.game.stats.get(stat).map(|declared| declared.tactic);
        match class {
            _ if self.numbers.get(stat).is_some() => None,
            Some(class) if is_design(stat, is_tactic) => Some(class),
            _ => Some(team),
        }
    }

    /// Takes the brains, the stats and the numbers of a scenario that differs from its own only in those.
    pub(crate) fn take_stats_of(&mut self, scenario: &dainte_sim::Scenario) {
        let ScenarioDefinition { numbers, classes, teams, .. } = scenario.definition();
        self.numbers = numbers;
        self.classes = classes;
        self.teams = teams;
    }

    /// The part of it that a match needs.
    pub fn scenario(&self) -> ScenarioDefinition {
        let mut scenario = ScenarioDefinition::default();
        scenario.arena = self.arena.clone();
        scenario.game = self.game.clone();
        scenario.teams = self.teams.clone();
        scenario.numbers = self.numbers.clone();
        scenario.classes = self.classes.clone();
        scenario.bindings = self.bindings.clone();
        scenario
    }
}

/// Whether a stat is one for all the teams of a class. For a stat of the game, `is_tactic` is what that says of it.
pub(super) fn is_design(stat: &str, is_tactic: Option<bool>) -> bool {
    let of_navigator = || {
        let stats = dainte_sim::Registry::default().default_stats("navigator");
        stats.is_some_and(|stats| {
            stats.find(stat).is_ok_and(|(stat, _)| stat.kind == StatKind::Design)
        })
    };
    is_tactic.map_or_else(of_navigator, |is_tactic| !is_tactic)
}

fn check_name(name: &str) -> Checked {
    match name.trim().is_empty() || name.len() > LONGEST_NAME {
        true => Err(DefinitionError::new(format!("name must have from 1 to {LONGEST_NAME} bytes"))),
        false => Ok(()),
    }
}

fn check_description(description: &Option<String>) -> Checked {
    let text = description.as_deref().unwrap_or_default();
    if text.chars().count() > LONGEST_DESCRIPTION || text.trim().contains('\n') {
        let cause =
            format!("description must be one line, of at most {LONGEST_DESCRIPTION} characters");
        return Err(DefinitionError::new(cause));
    }
    Ok(())
}

fn check_generation(evolve: &EvolveDefinition) -> Checked {
    let most = MOST_MATCHES as u64 / evolve.population.max(2);
    size(1..=most)(&evolve.matches).map_err(|error| error.at("matches"))
}

/// The rule for a size that the search chooses if it is 0.
fn size(range: std::ops::RangeInclusive<u64>) -> impl Fn(&u64) -> Checked {
    move |given| if is_open(given) { Ok(()) } else { whole(range.clone())(given) }
}

fn is_open(size: &u64) -> bool {
    *size == 0
}

/// In a file, a size is left open by leaving it out.
fn written_size<'de, D: Deserializer<'de>>(input: D) -> Result<u64, D::Error> {
    match u64::deserialize(input)? {
        0 => Err(Error::invalid_value(
            Unexpected::Unsigned(0),
            &"more than 0, or left out for the search to choose",
        )),
        size => Ok(size),
    }
}

definition! {
    /// What evolves, and how.
    pub struct EvolveDefinition {
        /// The teams that evolve, or a side or a class for all its teams. By default it is the first taggers, or the only team.
        #[serde(deserialize_with = "one_or_several")]
        teams: Option<Vec<String>> = None;
        /// How several teams evolve.
        mode: Mode = Mode::Rivals;
        /// The name of a search in the registry.
        algorithm: String = "ga".into();
        /// Genomes in a generation. With 0, the search chooses.
        #[serde(skip_serializing_if = "is_open", deserialize_with = "written_size")]
        population: u64 = 0, where size(2..=100_000);
        /// The most generations. With 0, the search stops when it has stopped gaining.
        #[serde(skip_serializing_if = "is_open", deserialize_with = "written_size")]
        generations: u64 = 0, where size(1..=MOST_GENERATIONS);
        /// Training matches for each genome in each generation. With 0, they grow as the differences shrink.
        #[serde(skip_serializing_if = "is_open", deserialize_with = "written_size")]
        matches: u64 = 0;
        /// Matches that a contender for the championship plays. By default it goes by the size of the generation.
        validation: Option<u64> = None, where whole(1..=MOST_MATCHES as u64);
        /// Matches behind each reported figure. By default it goes by the size of a match, or until any targets are decided.
        test: Option<u64> = None, where whole(1..=MOST_MATCHES as u64);
        /// Spend more matches on genomes that are close, and fewer on those clearly beaten.
        racing: bool = false;
        /// Of the genomes that meet the objective's targets, prefer the nearest to the baseline.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        keep_close: bool = false;
        /// The sides whose tactics keep adapting to the design while that is tuned to its targets.
        #[serde(deserialize_with = "one_or_several")]
        adapt: Option<Vec<String>> = None;
        /// How many champions of each rival population a genome meets.
        rivals: u64 = 4, where whole(1..=1000);
        /// In a league, the generations that go into each new member. By default it is 5.
        round: Option<u32> = None, where whole(1..=1_000_000);
        /// Whether the experiment's own scenario is among the conditions of training, as `main`. By default it is.
        main: Option<bool> = None;
        /// How the conditions add up to one fitness. By default it is their mean.
        over: Option<Over> = None;
        /// The points that a team may spend on its stats.
        budget: Budget = Budget::Each(USUAL_BUDGET);
        /// Stats to search near.
        start_from: Option<StartFile> = None;
        /// Stats that do not evolve: each `STAT` for every team, or `TEAM.STAT` for one.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        fixed: Vec<String> = Vec::new();
        /// When to stop early.
        #[serde(skip_serializing_if = "StopRules::is_empty")]
        stop: StopRules = StopRules::default();
        /// The metrics that make up the fitness. With none, the game gives it.
        #[serde(skip_serializing_if = "Named::is_empty")]
        objective: Named<GoalDefinition> = Named::default();
        /// The two metrics along which MAP-Elites lays out its archive.
        descriptors: Option<Named<DescriptorDefinition>> = None;
        /// The only stats that evolve, named as in `fixed`. By default all do that can matter,
        /// apart from a custom game's stats that cost nothing, which need a target to hold them back.
        stats: Option<Named<GeneDefinition>> = None;
    }
}

definition! {
    /// Reasons to end a run before its last generation. Each is checked between generations.
    #[derive(Copy)]
    pub struct StopRules {
        /// The search plans for this many matches, training and validation together, and never passes it.
        matches: Option<u64> = None, where whole(1..=seeds::LARGEST);
        /// This many seconds have been spent.
        seconds: Option<f64> = None, where positive();
        /// Every champion's validated fitness is at least this.
        fitness: Option<f64> = None;
        /// No champion's validated fitness has reached a new height for this many generations.
        plateau: Option<u32> = None, where whole(1..=u32::MAX.into());
    }
}

impl StopRules {
    fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

definition! {
    /// One metric's part in the fitness.
    pub struct GoalDefinition {
        /// With one, the term is minus the mean's distance from it, as a share of it.
        target: Option<f64> = None, where moderate();
        /// What its term is multiplied by.
        weight: f64 = 1.0, where moderate();
        /// How far from the target is near enough for a verdict. It has no part in the search.
        tolerance: Option<f64> = None, where positive();
    }
}

definition! {
    /// One side of the archive of MAP-Elites.
    pub struct DescriptorDefinition {
        /// Where the first cell starts.
        min: f64 = 0.0, where moderate();
        /// Where the last cell ends.
        max: f64 = 1.0, where moderate();
        /// How many cells.
        cells: u64 = 8, where whole(1..=100);
    }
}

definition! {
    /// What an evolving stat has in place of its own bounds and price.
    pub struct GeneDefinition {
        /// The least that it evolves to.
        min: Option<f64> = None, where summable();
        /// The most that it evolves to.
        max: Option<f64> = None, where summable();
        /// The points that it spends at `max`.
        cost: Option<f64> = None, where both(not_negative(), summable());
    }
}

definition! {
    /// How replays are stored.
    pub struct ReplayDefinition {
        /// Ticks between stored frames.
        every: u32 = 1, where whole(1..=u32::MAX.into());
    }
}

/// A weight, or one over a target, stays within this so that a fitness cannot overflow.
fn moderate<V: Given<f64>>() -> impl Fn(&V) -> Checked {
    let is_moderate = |value: f64| value == 0.0 || (1e-12..=1e12).contains(&value.abs());
    number(is_moderate, "0, or between 1e-12 and 1e12 in size")
}

/// Bounds and costs stay below this so that no sum or difference of them overflows.
fn summable<V: Given<f64>>() -> impl Fn(&V) -> Checked {
    number(|value| value.abs() <= 1e9, "no larger than 1e9")
}

/// How several teams evolve.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Mode {
    /// Each has a population, and they play against each other.
    Rivals,
    /// They share one genome.
    Joint,
    /// Two sides each keep a league of best responses to the other's.
    League,
}

impl Check for Mode {}

/// How the conditions add up to one fitness.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Over {
    /// Each counts the same.
    #[default]
    Mean,
    /// Only the one in which a genome does worst counts.
    Worst,
}

impl Check for Over {}

/// A file such as `best.toml`. An experiment file holds only its name, and whoever reads that fills in the rest.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
#[non_exhaustive]
pub struct StartFile {
    /// What errors call it.
    pub name: String,
    /// Each team's brain and stats. What is left out is the team's own.
    #[serde(skip)]
    pub teams: Named<TeamDefinition>,
}

impl Check for StartFile {}

/// A single name needs no brackets round it.
fn one_or_several<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Vec<String>>, D::Error> {
    input.deserialize_any(Names)
}

struct Names;

impl<'de> Visitor<'de> for Names {
    type Value = Option<Vec<String>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name in quotes, or a list of them")
    }

    fn visit_unit<E: Error>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Self::Value, E> {
        Ok(Some(vec![name.to_owned()]))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, names: A) -> Result<Self::Value, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(names)).map(Some)
    }
}
