//! How an experiment evolves: its `[evolve]` table, checked against its scenario.

use super::definition::{
    EvolveDefinition, GoalDefinition, MOST_GENERATIONS, Mode, StartFile, StopRules,
};
use super::matchup::Lineup;
use super::{Condition, genes, goals, sizes};
use crate::Registry;
use crate::genome::Genome;
use crate::search::{Axis, Goal, OUTSIDE, SearchKind, StandIn};
use dainte_sim::definition::{DefinitionError, Named};
use dainte_sim::internal::settings::{choose, unknown_name};
use dainte_sim::{Role, Scenario};
use std::ops::Range;

/// The generations of a league's round: many where the search chooses its few matches for each, and otherwise few.
const LONG_ROUND: u32 = 30;
const SHORT_ROUND: u32 = 5;
/// Each member of a league meets each of the other side's, so their number must not run away.
const MOST_ROUNDS: u64 = 200;

/// How to evolve.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Evolve {
    /// What evolves of each evolving team, in the order that the file lists them.
    pub genomes: Vec<Genome>,
    /// The teams share one genome. Otherwise there are several populations, and they are rivals.
    pub joint: bool,
    /// Genomes in a generation.
    pub population: usize,
    /// The most generations, unless the search chooses.
    pub generations: Option<u32>,
    /// Training matches for each genome in each generation, unless the search chooses.
    pub matches: Option<usize>,
    /// Matches that a contender for the championship plays, unless the search chooses.
    pub validation: Option<usize>,
    /// Matches behind each reported figure. A test of targets goes on until those are decided, unless this was given.
    pub test: usize,
    /// The most matches that the search spends if nothing says when to stop.
    pub(crate) affordable: u64,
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
    /// For each population, which of the genomes it has.
    pub(crate) populations: Vec<Range<usize>>,
    /// In a league, the generations that go into each new member.
    pub(crate) round: Option<u32>,
    /// The sides whose tactics keep adapting.
    pub(crate) adapting: Vec<usize>,

    pub(crate) search: SearchKind,
    pub(crate) start: Lineup,
    /// The file does not say which of several teams evolves, so it can only be played.
    pub(crate) is_undecided: bool,
    /// What it was made from, with every default filled in.
    pub(super) given: EvolveDefinition,
}

impl Evolve {
    /// The name of the search.
    pub fn algorithm(&self) -> &str {
        &self.search.name
    }

    /// Whether its search is no part of this program.
    pub(crate) fn is_outside(&self) -> bool {
        self.algorithm() == OUTSIDE
    }

    pub(super) fn compile(
        given: &EvolveDefinition,
        scenario: &Scenario,
        conditions: &[Condition],
        metrics: &[String],
        registry: &Registry,
    ) -> Result<Self, DefinitionError> {
        let mut given = given.clone();
        given.adapt.take_if(|sides| sides.is_empty());
        let chosen = evolving_teams(&mut given, scenario).map_err(|error| error.at("teams"))?;
        let is_undecided = chosen.is_none();
        let mut teams = chosen.unwrap_or_else(|| vec![0]);
        let populations = populations(given.mode, &mut teams, scenario)
            .map_err(|error| error.at("teams").or_at("mode"))?;
        let round = league_round(&mut given)?;
        let names: Vec<_> = teams.iter().map(|&team| scenario.teams()[team].name.clone()).collect();
        let adapting = adapting_sides(&given, scenario).map_err(|error| error.at("adapt"))?;

        let priced = genes::compile(&given, scenario, conditions, &teams)?;
        let genomes: Vec<_> = teams.iter().map(|&team| priced[team].clone()).collect();
        genes::check_rivals_share_none(&genomes, &populations, scenario)?;
        let search = search_named(&given.algorithm, registry)
            .map_err(|cause| DefinitionError::new(cause).at("algorithm"))?;
        given.descriptors = match &given.descriptors {
            Some(sides) => {
                Some(goals::descriptors(sides, metrics).map_err(|error| error.at("descriptors"))?)
            }
            None => (search.goal == Goal::Archive).then(|| goals::usual_descriptors(&names[0])),
        };
        given.objective =
            goals::objective(&given.objective, metrics).map_err(|error| error.at("objective"))?;
        if given.keep_close && given.objective.iter().all(|(_, goal)| goal.target.is_none()) {
            let cause = format!(
                "keep_close needs a target, such as objective = {{ {:?} = {{ target = 0.5 }} }}",
                metrics[0]
            );
            return Err(DefinitionError::new(cause).at("keep_close"));
        }
        if !adapting.is_empty() && given.objective.iter().all(|(_, goal)| goal.target.is_none()) {
            let cause = "adapt needs a target to tune the design to; to have sides evolve against each other, list them in evolve.teams";
            return Err(DefinitionError::new(cause).at("adapt"));
        }
        let start = match &given.start_from {
            Some(file) => start_of(file, scenario, &genomes, registry)
                .map_err(|error| error.at("start_from"))?,
            None => Lineup::new(),
        };
        let affordable = sizes::affordable_search(scenario);
        if given.population == 0 {
            let in_training = conditions.iter().filter(|condition| !condition.is_unseen).count();
            let shares = (populations.len() * in_training.max(1)) as u64;
            let seeds = given.stop.matches.unwrap_or(affordable) / shares;
            given.population = sizes::population(&given, &search, populations.len(), seeds) as u64;
        }
        let test = given.test.unwrap_or(sizes::usual_test(scenario));
        if given.objective.iter().all(|(_, goal)| goal.target.is_none()) {
            given.test = Some(test);
        }
        given.algorithm = search.name.clone();
        if !is_undecided {
            given.teams = Some(names);
            genes::spell_out(&mut given, &genomes, scenario, conditions);
        }
        Ok(Self {
            genomes,
            joint: given.mode == Mode::Joint,
            population: given.population as usize,
            generations: (given.generations > 0).then_some(given.generations as u32),
            matches: (given.matches > 0).then_some(given.matches as usize),
            validation: given.validation.map(|matches| matches as usize),
            test: test as usize,
            affordable,
            racing: given.racing,
            rivals: given.rivals as usize,
            stop: given.stop,
            descriptors: given.axes(),
            priced,
            populations,
            round,
            adapting,
            search,
            start,
            is_undecided,
            given,
        })
    }

    /// Every key of `[evolve]`.
    pub fn definition(&self) -> &EvolveDefinition {
        &self.given
    }

    /// Changes how far it goes, which is all that may change in mid-run.
    pub(crate) fn set_length(&mut self, generations: Option<u32>, stop: StopRules) {
        self.generations = generations;
        self.stop = stop;
        self.given.generations = generations.map_or(0, u64::from);
        self.given.stop = stop;
    }

    /// The sizes of a generation in which each of a `population` plays so many `matches`.
    pub(crate) fn sizes(&self, population: usize, matches: usize) -> sizes::Sizes {
        let validation =
            self.validation.unwrap_or(sizes::validation(population * matches, self.search.goal));
        // A league has a table in place of a contest.
        sizes::Sizes { matches, validation: if self.round.is_some() { 0 } else { validation } }
    }

    /// The matches that it plans for.
    pub(crate) fn planned(&self) -> u64 {
        self.stop.matches.unwrap_or(self.affordable)
    }

    /// The generations that it has at most, whether or not the file says.
    pub(crate) fn most_generations(&self) -> u32 {
        let limit = self.round.map_or(MOST_GENERATIONS, |round| MOST_ROUNDS * u64::from(round));
        self.generations.unwrap_or(limit as u32)
    }

    pub(super) fn objective(&self) -> &Named<GoalDefinition> {
        &self.given.objective
    }

    /// The metrics that the objective and the descriptors name.
    pub(super) fn metrics(&self) -> impl Iterator<Item = &str> {
        self.objective().names().chain(self.descriptors.iter().map(|(metric, _)| metric.as_str()))
    }
}

impl EvolveDefinition {
    /// Its descriptors, each with its metric.
    #[doc(hidden)]
    pub fn axes(&self) -> Vec<(String, Axis)> {
        let sides = self.descriptors.iter().flat_map(Named::iter);
        sides
            .map(|(metric, side)| {
                (
                    metric.to_owned(),
                    Axis { min: side.min, max: side.max, cells: side.cells as usize },
                )
            })
            .collect()
    }
}

fn search_named(name: &str, registry: &Registry) -> Result<SearchKind, String> {
    match choose("algorithm", name, &registry.searches()) {
        Err(_) if name == OUTSIDE => Ok(SearchKind::new::<StandIn>(OUTSIDE)),
        chosen => Ok(registry.searches[chosen?].clone()),
    }
}

/// Which of the evolving teams each population has. For a league it first brings each side's teams together.
fn populations(
    mode: Mode,
    teams: &mut [usize],
    scenario: &Scenario,
) -> Result<Vec<Range<usize>>, DefinitionError> {
    let side_of = |team: &usize| scenario.teams()[*team].side;
    let count = teams.len();
    match mode {
        Mode::Rivals => Ok((0..count).map(|index| index..index + 1).collect()),
        Mode::Joint => Ok(std::iter::once(0..count).collect()),
        Mode::League => {
            let first = side_of(&teams[0]);
            teams.sort_by_key(|team| (side_of(team) != first, side_of(team)));
            match teams.chunk_by(|a, b| side_of(a) == side_of(b)).collect::<Vec<_>>()[..] {
                [own, _] => Ok(vec![0..own.len(), own.len()..count]),
                _ => Err(DefinitionError::new(
                    "a league evolves two sides, such as teams = [\"taggers\", \"runners\"]",
                )),
            }
        }
    }
}

/// Nothing unless it is a league. It fills in the definition.
fn league_round(given: &mut EvolveDefinition) -> Result<Option<u32>, DefinitionError> {
    if given.mode != Mode::League {
        // It is dropped, not refused, so that the mode can be swept.
        given.round = None;
        return Ok(None);
    }
    let is_self_sized = given.matches == 0 && given.generations == 0;
    let round = *given.round.get_or_insert(if is_self_sized { LONG_ROUND } else { SHORT_ROUND });
    if !given.objective.is_empty() {
        Err(DefinitionError::new(
            "in a league each side plays for the game's own fitness, so it takes no objective",
        )
        .at("objective"))
    } else if given.generations > MOST_ROUNDS * u64::from(round) {
        let cause = format!(
            "a league has at most {MOST_ROUNDS} rounds, which is {} generations; raise evolve.round",
            MOST_ROUNDS * u64::from(round)
        );
        Err(DefinitionError::new(cause).at("generations").or_at("round"))
    } else {
        Ok(Some(round))
    }
}

/// Nothing if the definition leaves that open. The teams of a side or a class that is named alone share a genome.
fn evolving_teams(
    given: &mut EvolveDefinition,
    scenario: &Scenario,
) -> Result<Option<Vec<usize>>, DefinitionError> {
    let all = scenario.teams();
    let Some(names) = &given.teams else {
        let taggers = all.iter().position(|team| team.role == Role::Tagger);
        let only_team = (all.len() == 1).then_some(0);
        if let Some(holders) = genes::holders_of_design(given, scenario) {
            given.mode = if holders.len() > 1 { Mode::Joint } else { given.mode };
            return Ok(Some(holders));
        }
        return Ok(taggers.or(only_team).map(|team| vec![team]));
    };
    let mut teams = Vec::new();
    for (index, name) in names.iter().enumerate() {
        let named = genes::teams_called(name, scenario).map_err(|error| error.at(index))?;
        if let Some(&team) = named.iter().find(|team| teams.contains(*team)) {
            let cause = format!("team {:?} is listed twice", all[team].name);
            return Err(DefinitionError::new(cause).at(index));
        }
        teams.extend(named);
    }
    if teams.is_empty() {
        return Err(DefinitionError::new("teams must name at least one team"));
    }
    if names.len() == 1 && teams.len() > 1 && given.mode == Mode::Rivals {
        given.mode = Mode::Joint;
    }
    Ok(Some(teams))
}

/// What to say of an experiment that does not choose among its teams.
pub(super) fn ask_for_teams(scenario: &Scenario) -> String {
    let teams: Vec<_> = scenario.teams().iter().map(|team| team.name.as_str()).collect();
    let sides = scenario.sides().iter().map(String::as_str);
    let sides: Vec<_> = sides.filter(|side| !teams.contains(side)).collect();
    let or_side = match sides[..] {
        [] => String::new(),
        _ => format!(", or a whole side ({})", sides.join(", ")),
    };
    format!(
        "say who evolves: a team ({}){or_side}, as in --set evolve.teams={}",
        teams.join(", "),
        sides.first().unwrap_or(&teams[0])
    )
}

fn start_of(
    StartFile { name: file, teams }: &StartFile,
    scenario: &Scenario,
    genomes: &[Genome],
    registry: &Registry,
) -> Result<Lineup, DefinitionError> {
    let mut start = Lineup::new();
    for genome in genomes {
        let name = scenario.teams()[genome.team].name.as_str();
        let Some(given) = teams.get(name) else { continue };
        let stats = registry
            .sim()
            .overlay(&genome.baseline, given)
            .map_err(|error| error.at(name).at("teams"))?;
        let found = stats.brain();
        let wanted = genome.baseline.brain();
        if found != wanted {
            let cause = format!(
                "{file} gives {name:?} the {found} brain, but here it has the {wanted} brain"
            );
            return Err(DefinitionError::new(cause));
        }
        start.push((genome.team, stats));
    }
    if start.is_empty() {
        let first = &scenario.teams()[genomes[0].team].name;
        let listed = Vec::from_iter(teams.names());
        let cause = format!(
            "{file} has no team that evolves here: {}",
            unknown_name("team", first, &listed)
        );
        return Err(DefinitionError::new(cause));
    }
    Ok(start)
}

/// The sides that `evolve.adapt` names, by themselves or by a team of theirs.
fn adapting_sides(
    given: &EvolveDefinition,
    scenario: &Scenario,
) -> Result<Vec<usize>, DefinitionError> {
    let mut sides = Vec::new();
    for (index, name) in given.adapt.iter().flatten().enumerate() {
        let of_team = scenario.team_index(name).map(|team| scenario.teams()[team].side);
        let side = choose("side", name, scenario.sides()).or_else(|cause| of_team.or(Err(cause)));
        sides.push(side.map_err(|cause| DefinitionError::new(cause).at(index))?);
    }
    sides.sort_unstable();
    sides.dedup();
    Ok(sides)
}
