//! The `[evolve]` table.

use super::goals::{self, Goal};
use super::{Lineup, Source, genes};
use crate::Registry;
use crate::genome::Genome;
use crate::search::{Axis, SearchKind};
use crate::target::MOST_MATCHES;
use dainte_sim::settings::{Setting, decode_text, number_text, quoted, unknown_name};
use dainte_sim::{InputError, Role, Scenario};
use std::borrow::Cow;
use std::fmt::Write;

pub(super) const KEYS: &[&str] = &[
    "teams",
    "algorithm",
    "population",
    "generations",
    "matches",
    "budget",
    "mode",
    "stats",
    "fixed",
    "objective",
    "descriptors",
    "stop",
    "start_from",
    "racing",
    "rivals",
    "validation",
    "test",
];
const MODES: [&str; 2] = ["rivals", "joint"];
const MOST_POPULATION: usize = 100_000;
const MOST_GENERATIONS: u32 = 10_000_000;
/// By default a test gets about this many agent-steps, within `TEST_MATCHES`.
const TEST_WORK: f64 = 4e7;
const TEST_MATCHES: (f64, f64) = (8.0, 2000.0);
/// By default a challenger plays this many times the matches of a genome in training.
const VALIDATION_FACTOR: usize = 8;

/// Reasons to end a run before its last generation. Each is checked between generations.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct StopRules {
    /// This many matches have been spent.
    pub matches: Option<u64>,
    /// This many seconds have been spent.
    pub seconds: Option<f64>,
    /// Every champion's validated fitness is at least this.
    pub fitness: Option<f64>,
    /// There has been no new champion for this many generations.
    pub plateau: Option<u32>,
}

/// How to evolve.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Evolve {
    /// What evolves of each evolving team, in the order that the file lists them.
    pub genomes: Vec<Genome>,
    /// The teams share one genome. Otherwise each has a population, and they are rivals.
    pub joint: bool,
    /// Genomes in a generation.
    pub population: usize,
    /// The most generations.
    pub generations: u32,
    /// Training matches for each genome in each generation.
    pub matches: usize,
    /// Matches that a challenger for the championship plays.
    pub validation: usize,
    /// Matches behind each reported figure.
    pub test: usize,
    /// Spend more matches on genomes that are close, and fewer on those clearly beaten.
    pub racing: bool,
    /// How many champions of each rival population a genome meets.
    pub rivals: usize,
    /// When to stop early.
    pub stop: StopRules,
    /// The metrics along which MAP-Elites lays out its archive.
    pub descriptors: Vec<(String, Axis)>,
    /// For every team, what would evolve of it, by which its stats have a price.
    pub(crate) priced: Vec<Genome>,
    pub(crate) search: SearchKind,
    pub(super) objective: Vec<Goal>,
    pub(crate) start: Lineup,
}

impl Evolve {
    /// The name of the search.
    pub fn algorithm(&self) -> &str {
        &self.search.name
    }

    /// How many populations there are: one for each rival, or one for a joint genome.
    pub(crate) fn populations(&self) -> usize {
        if self.joint { 1 } else { self.genomes.len() }
    }

    /// The table, with what can be refused before the scenario takes any memory.
    pub(super) fn table(file: &Setting) -> Result<Cow<'_, Setting>, InputError> {
        let table = file.none_misplaced(&["teams"], "evolve", KEYS)?.section("evolve", KEYS)?;
        Self::sizes(&table)?;
        Ok(table)
    }

    /// The part of the table that says what stats cost.
    pub(super) fn prices(table: &Setting) -> Setting {
        let mut prices = table.emptied();
        for key in ["teams", "budget", "stats", "fixed"] {
            table.get(key).into_iter().for_each(|setting| prices.put(&[""; 0], setting.clone()));
        }
        prices
    }

    /// The population, and the matches for each genome.
    fn sizes(table: &Setting) -> Result<(usize, usize), InputError> {
        let population = table.or("population", 48, |size| size.whole(2..=MOST_POPULATION))?;
        Ok((
            population,
            table.or("matches", 16, |matches| matches.whole(1..=MOST_MATCHES / population))?,
        ))
    }

    pub(super) fn read(
        table: &Setting,
        source: &Source,
        scenario: &Scenario,
        metrics: &[String],
        registry: &Registry,
    ) -> Result<Self, InputError> {
        let (population, matches) = Self::sizes(table)?;
        let first_tagger = scenario.teams().iter().position(|team| team.role == Role::Tagger);
        let teams = table
            .or("teams", vec![first_tagger.unwrap_or(0)], |list| read_teams(list, scenario))?;
        let priced = genes::read(table, scenario, &teams)?;
        let genomes: Vec<_> = teams.iter().map(|&team| priced[team].clone()).collect();
        let search = registry.searches
            [table.or("algorithm", 0, |name| name.choice(&registry.searches()))?]
        .clone();
        let work = f64::from(scenario.players()) * f64::from(scenario.game().ticks);
        let affordable = (TEST_WORK / work).clamp(TEST_MATCHES.0, TEST_MATCHES.1) as usize;
        let validation = (VALIDATION_FACTOR * matches).min(matches.max(affordable / 2));
        let descriptors = match table.get("descriptors") {
            Some(descriptors) => goals::read_descriptors(descriptors, metrics)?,
            None if search.needs_axes => {
                goals::default_descriptors(&scenario.teams()[teams[0]].name)
            }
            None => Vec::new(),
        };
        Ok(Self {
            joint: table.or("mode", 0, |mode| mode.choice(&MODES))? == 1,
            population,
            generations: table.or("generations", 40, |count| count.whole(1..=MOST_GENERATIONS))?,
            matches,
            validation: table
                .or("validation", validation, |count| count.whole(1..=MOST_MATCHES))?,
            test: table.or("test", affordable, |count| count.whole(1..=MOST_MATCHES))?,
            racing: table.or("racing", false, Setting::truth)?,
            rivals: table.or("rivals", 4, |count| count.whole(1..=1000))?,
            stop: StopRules::read(
                &*table.section("stop", &["matches", "seconds", "fitness", "plateau"])?,
            )?,
            descriptors,
            search,
            objective: table.or("objective", Vec::new(), |objective| {
                goals::read_objective(objective, metrics)
            })?,
            start: table.or("start_from", Vec::new(), |file| {
                read_start(file, source, scenario, &genomes, registry)
            })?,
            genomes,
            priced,
        })
    }

    /// The metrics that the objective and the descriptors name.
    pub(super) fn metrics(&self) -> impl Iterator<Item = &str> {
        self.objective
            .iter()
            .map(|goal| goal.metric.as_str())
            .chain(self.descriptors.iter().map(|descriptor| descriptor.0.as_str()))
    }

    pub(super) fn to_toml(&self, scenario: &Scenario, start_file: &str) -> String {
        let teams: Vec<_> =
            self.genomes.iter().map(|genome| quoted(&scenario.teams()[genome.team].name)).collect();
        let Self { population, generations, matches, validation, test, racing, rivals, .. } = self;
        let mut text = format!(
            "[evolve]\nteams = [{}]\nmode = \"{}\"\nalgorithm = {}\npopulation = {population}\ngenerations = {generations}\n\
             matches = {matches}\nvalidation = {validation}\ntest = {test}\nracing = {racing}\nrivals = {rivals}\nbudget = {}\n",
            teams.join(", "),
            MODES[usize::from(self.joint)],
            quoted(self.algorithm()),
            number_text(self.genomes[0].budget),
        );
        if !self.start.is_empty() {
            let _ = writeln!(text, "start_from = {}", quoted(start_file));
        }
        let tables = [
            ("stop", self.stop.lines()),
            ("objective", goals::objective_lines(&self.objective)),
            ("descriptors", goals::descriptor_lines(&self.descriptors)),
        ];
        for (name, lines) in tables.into_iter().filter(|table| !table.1.is_empty()) {
            let _ = writeln!(text, "\n[evolve.{name}]\n{}", lines.join("\n"));
        }
        let _ = writeln!(text, "\n[evolve.stats]\n{}", genes::lines(&self.genomes).join("\n"));
        text
    }
}

impl StopRules {
    fn read(table: &Setting) -> Result<Self, InputError> {
        Ok(Self {
            matches: table
                .get("matches")
                .map(|count| count.whole(1..=crate::seeds::LARGEST))
                .transpose()?,
            seconds: table.get("seconds").map(Setting::positive).transpose()?,
            fitness: table.get("fitness").map(Setting::number).transpose()?,
            plateau: table.get("plateau").map(|count| count.whole(1..=u32::MAX)).transpose()?,
        })
    }

    fn lines(&self) -> Vec<String> {
        let rules = [
            self.matches.map(|count| format!("matches = {count}")),
            self.seconds.map(|seconds| format!("seconds = {}", number_text(seconds))),
            self.fitness.map(|fitness| format!("fitness = {}", number_text(fitness))),
            self.plateau.map(|count| format!("plateau = {count}")),
        ];
        rules.into_iter().flatten().collect()
    }
}

fn read_teams(list: &Setting, scenario: &Scenario) -> Result<Vec<usize>, InputError> {
    let mut teams = Vec::new();
    for item in if list.is_list() { list.list()? } else { std::slice::from_ref(list) } {
        let name = item.text()?;
        let team = scenario.team_index(name).map_err(|cause| item.error(cause))?;
        if teams.contains(&team) {
            return Err(item.error(format!("team {name:?} is listed twice")));
        }
        teams.push(team);
    }
    if teams.is_empty() { Err(list.error("teams must name at least one team")) } else { Ok(teams) }
}

fn read_start(
    setting: &Setting,
    source: &Source,
    scenario: &Scenario,
    genomes: &[Genome],
    registry: &Registry,
) -> Result<Lineup, InputError> {
    let name = setting.text()?;
    let bytes = source
        .load(name, Some(setting))
        .map_err(|error| setting.error(format!("cannot read {name:?}: {error}")))?;
    let text = decode_text(name, &bytes)?;
    let file = Setting::parse(name, &text)?;
    let (listed, mut start) = (file.need("teams")?, Vec::new());
    let team_name = |genome: &Genome| scenario.teams()[genome.team].name.as_str();
    for genome in genomes.iter().filter(|genome| listed.get(team_name(genome)).is_some()) {
        let table = listed.need(team_name(genome))?;
        let stats = genome.baseline.overlaid(table, registry.sim())?;
        if stats.brain() != genome.baseline.brain() {
            let (team, found, wanted) = (team_name(genome), stats.brain(), genome.baseline.brain());
            return Err(setting.error(format!(
                "{name} gives {team:?} the {found} brain, but here it has the {wanted} brain"
            )));
        }
        start.push((genome.team, stats));
    }
    if start.is_empty() {
        let names: Vec<_> = listed.entries()?.iter().map(Setting::key).collect();
        return Err(setting.error(format!(
            "{name} has no team that evolves here: {}",
            unknown_name("team", team_name(&genomes[0]), &names)
        )));
    }
    Ok(start)
}
