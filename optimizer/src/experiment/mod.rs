//! The file that users write: a scenario, and how to evolve its teams.

mod evolve;
mod genes;
mod goals;
mod presets;
mod source;

pub use evolve::{Evolve, StopRules};
pub use presets::Preset;
pub use source::Source;
pub(crate) use source::{parse_file, read_text};

use crate::genome::Genome;
use crate::objective::{Objective, Term};
use crate::registry::{Metric, Registry};
use crate::search::Problem;
use crate::seeds;
use dainte_sim::random::Key;
use dainte_sim::settings::{Place, Setting, quoted};
use dainte_sim::{DaintePlayerStats, InputError, Match, Options, Scenario};

pub(crate) const EXPERIMENT_FILE: &str = "experiment.toml";
const START_FILE: &str = "start.toml";
/// With this many bytes, a name and a suffix still fit a file system's limit.
const LONGEST_NAME: usize = 200;
/// How far a search first looks from stats that are known to be good, in the unit cube.
const FOCUSED_STEP: f64 = 0.1;

/// Names and texts of files.
pub(crate) type Files = Vec<(String, String)>;

/// A checked experiment.
#[derive(Clone)]
#[non_exhaustive]
pub struct Experiment {
    /// What its run folder is named after.
    pub name: String,
    /// It fixes every bit of a run.
    pub seed: u64,
    /// The match, with the baseline's stats.
    pub scenario: Scenario,
    /// How to evolve.
    pub evolve: Evolve,
    /// Ticks between the stored frames of a replay.
    pub replay_every: u32,
    /// The names of what each match measures.
    pub(crate) metrics: Vec<String>,
    pub(crate) behaviour: bool,
    pub(crate) own_metrics: Vec<Metric>,
    /// For each team, whether the game gives it a fitness.
    scored: Vec<bool>,
    /// Where to point when it turns out that the experiment cannot evolve.
    place: Place,
}

/// Genomes that evolve together: one team's, or those of several teams joined.
#[derive(Clone, Debug)]
pub(crate) struct Population {
    pub name: String,
    pub genomes: Vec<Genome>,
    pub objective: Objective,
    pub problem: Problem,
}

/// Stats for some teams, by their indices.
pub(crate) type Lineup = Vec<(usize, DaintePlayerStats)>;

impl Population {
    pub fn lineup(&self, mut point: &[f64]) -> Lineup {
        let team = |genome: &Genome| {
            let (own, rest) = point.split_at(genome.dimensions().min(point.len()));
            point = rest;
            (genome.team, genome.stats(own))
        };
        self.genomes.iter().map(team).collect()
    }

    pub fn baseline(&self) -> Lineup {
        self.genomes.iter().map(|genome| (genome.team, genome.baseline.clone())).collect()
    }
}

impl Experiment {
    fn read(source: &Source, registry: &Registry) -> Result<Self, InputError> {
        let file = &source.file;
        let name = file.or("name", "taggers".to_owned(), read_name)?;
        let seed = file.or("seed", 1, |seed| seed.whole(0..=seeds::LARGEST))?;
        let replay_every = file
            .section("replay", &["every"])?
            .or("every", 1, |every| every.whole(1..=u32::MAX))?;
        let table = Evolve::table(file)?;
        let map = file.get("arena").and_then(|arena| arena.get("map"));
        let scenario = Scenario::read(file, registry.sim(), &|name| source.load(name, map))?;

        let sample =
            Match::with_options(&scenario, 0, Options::default().with_behaviour(true)).outcome();
        let all: Vec<&str> = sample.metrics.iter().map(|metric| metric.0).collect();
        let (plain, behaviours) =
            all.split_at(all.len() - scenario.teams().len() * Options::BEHAVIOURS);
        let own: Vec<&str> = registry.metrics.iter().map(|metric| metric.name.as_str()).collect();
        let evolve =
            Evolve::read(&table, source, &scenario, &[plain, behaviours, &own].concat(), registry)?;
        // What a metric of one's own looks at is not known, so it is given everything.
        let behaviour = !own.is_empty() || evolve.metrics().any(|name| behaviours.contains(&name));
        let metrics = [plain, if behaviour { behaviours } else { &[] }, &own].concat();
        Ok(Self {
            name,
            seed,
            replay_every,
            metrics: metrics.into_iter().map(str::to_owned).collect(),
            behaviour,
            own_metrics: registry.metrics.clone(),
            scored: sample.fitness.iter().map(Option::is_some).collect(),
            place: table.place().clone(),
            scenario,
            evolve,
        })
    }

    /// The same, also measuring how each team plays.
    pub fn with_behaviour(mut self) -> Self {
        if !self.behaviour {
            let sample =
                Match::with_options(&self.scenario, 0, Options::default().with_behaviour(true))
                    .outcome();
            self.metrics = sample.metrics.iter().map(|metric| metric.0.to_owned()).collect();
            self.behaviour = true;
        }
        self
    }

    /// Settings that are valid but will hardly do what was meant.
    pub fn warnings(&self) -> Vec<String> {
        let only_body = |genome: &&Genome| {
            let mut own = genome.baseline.layout().skip(dainte_sim::BodyStats::COUNT).peekable();
            let has_whole_body = genome.genes.len() == dainte_sim::BodyStats::COUNT;
            has_whole_body
                && own.peek().is_some()
                && own.all(|(stat, _)| genome.genes.iter().all(|gene| gene.name != stat.name))
        };
        let unevolved = self.evolve.genomes.iter().filter(only_body).map(|genome| {
            format!("evolve.stats lists the body's stats but none of the {} brain's, so those do not evolve", genome.baseline.brain())
        });
        self.scenario.warnings().into_iter().chain(unevolved).collect()
    }

    /// Says why the experiment cannot evolve, if it can only be played.
    pub fn check_evolves(&self) -> Result<(), InputError> {
        for population in self.populations()? {
            (self.evolve.search.start)(&population.problem)
                .map_err(|cause| self.search_error(&cause))?;
        }
        Ok(())
    }

    pub(crate) fn search_error(&self, cause: &str) -> InputError {
        self.place.error(format!("algorithm = {:?} {cause}", self.evolve.algorithm()))
    }

    pub(crate) fn populations(&self) -> Result<Vec<Population>, InputError> {
        let together = if self.evolve.joint { self.evolve.genomes.len() } else { 1 };
        self.evolve
            .genomes
            .chunks(together)
            .enumerate()
            .map(|(index, genomes)| self.population(index, genomes))
            .collect()
    }

    fn population(&self, index: usize, genomes: &[Genome]) -> Result<Population, InputError> {
        let (evolve, teams) = (&self.evolve, self.scenario.teams());
        let name = genomes
            .iter()
            .map(|genome| teams[genome.team].name.as_str())
            .collect::<Vec<_>>()
            .join("+");
        let column = |name: &str| {
            self.metrics.iter().position(|metric| metric == name).expect("metrics were checked")
        };
        let mut terms: Vec<_> = evolve
            .objective
            .iter()
            .map(|goal| Term {
                column: column(&goal.metric),
                weight: goal.weight,
                target: goal.target,
            })
            .collect();
        if terms.is_empty() {
            let opposed = genomes
                .iter()
                .any(|a| genomes.iter().any(|b| teams[a.team].role.opposes(teams[b.team].role)));
            if opposed || genomes.iter().any(|genome| !self.scored[genome.team]) {
                let (rules, example) = (self.scenario.game().rules(), &self.metrics[0]);
                return Err(self.place.error(format!(
                    "rules = {rules:?} gives {name:?} no fitness, so evolving needs an objective, \
                     such as evolve.objective = {{ {example} = {{ target = 0.5 }} }}"
                )));
            }
            let weight = 1.0 / genomes.len() as f64;
            terms = genomes
                .iter()
                .map(|genome| Term {
                    column: self.metrics.len() + genome.team,
                    weight,
                    target: None,
                })
                .collect();
        }
        let start_of = |genome: &Genome| {
            evolve.start.iter().find(|start| start.0 == genome.team).map(|start| &start.1)
        };
        let start: Vec<f64> = genomes
            .iter()
            .flat_map(|genome| genome.point(start_of(genome).unwrap_or(&genome.baseline)))
            .collect();
        if start.is_empty() {
            return Err(self.place.error(format!("no stat of {name:?} is left to evolve")));
        }
        // Random weights make a network useless, so a genome with an array starts from its default too.
        let focused = genomes.iter().any(|genome| {
            start_of(genome).is_some() || genome.genes.iter().any(|gene| gene.span.len() > 1)
        });
        let mut problem = Problem::new(
            start.len(),
            evolve.population,
            Key::new(self.seed).purpose("search").with(index as u64).bits(),
        );
        problem.start = Some(start);
        problem.step = focused.then_some(FOCUSED_STEP);
        problem.axes = evolve.descriptors.iter().map(|descriptor| descriptor.1).collect();
        let descriptors =
            evolve.descriptors.iter().map(|descriptor| column(&descriptor.0)).collect();
        Ok(Population {
            name,
            genomes: genomes.to_vec(),
            objective: Objective { terms, descriptors },
            problem,
        })
    }

    /// The scenario with some teams' stats replaced.
    pub(crate) fn fielding(&self, lineup: &Lineup) -> Scenario {
        lineup.iter().fold(self.scenario.clone(), |scenario, (team, stats)| {
            scenario.with_stats(*team, stats.clone())
        })
    }

    /// Every setting as TOML. It names a map and a `start_from` file as [`Self::save`] stores them.
    pub fn to_toml(&self) -> String {
        self.to_toml_naming(&self.map_name(), START_FILE)
    }

    pub(crate) fn to_toml_naming(&self, map_name: &str, start_name: &str) -> String {
        format!(
            "name = {}\nseed = {}\n\n{}\n{}\n[replay]\nevery = {}\n",
            quoted(&self.name),
            self.seed,
            self.scenario.to_toml(map_name),
            self.evolve.to_toml(&self.scenario, start_name),
            self.replay_every
        )
    }

    /// The map's own file name, unless a run folder needs that name for something else.
    fn map_name(&self) -> String {
        let written = self.scenario.arena().map().map_or("", |map| map.0);
        let name = written.rsplit(['/', '\\']).next().unwrap_or_default();
        let is_free = [".wkt", ".geojson", ".map", ".txt"]
            .iter()
            .any(|end| name.to_lowercase().ends_with(end));
        if is_free && !name.starts_with('.') { name.to_owned() } else { "map.txt".to_owned() }
    }

    /// All that repeats the experiment on another machine, with the experiment file last.
    pub(crate) fn files(&self) -> Files {
        let map = self.scenario.arena().map().map(|map| (self.map_name(), map.1.to_owned()));
        let start = (!self.evolve.start.is_empty())
            .then(|| (START_FILE.to_owned(), self.lineup_toml(&self.evolve.start)));
        map.into_iter().chain(start).chain([(EXPERIMENT_FILE.to_owned(), self.to_toml())]).collect()
    }

    /// Writes the experiment file to `path`, with any map and starting stats beside it.
    pub fn save(&self, path: &std::path::Path) -> Result<(), crate::Error> {
        self.files().into_iter().try_for_each(|(name, text)| {
            let file =
                if name == EXPERIMENT_FILE { path.to_owned() } else { path.with_file_name(name) };
            crate::store::write_file(&file, text.as_bytes())
        })
    }

    /// The experiment as a source again, to lay other settings over.
    pub fn to_source(&self) -> Result<Source, InputError> {
        Source::from_files(self.files())
    }

    /// Stats in the form of `best.toml`.
    pub(crate) fn lineup_toml(&self, lineup: &Lineup) -> String {
        let tables =
            lineup.iter().map(|(team, stats)| stats.to_toml(&self.scenario.teams()[*team].name));
        tables.collect::<Vec<_>>().join("\n")
    }
}

fn read_name(setting: &Setting) -> Result<String, InputError> {
    // `--set name=2026` gives a number, which was meant as a name all the same.
    let name = setting
        .text()
        .map(str::to_owned)
        .or_else(|error| setting.number().map(|_| setting.to_toml()).or(Err(error)))?;
    match name.trim().is_empty() || name.len() > LONGEST_NAME {
        true => Err(setting.error(format!("name must have from 1 to {LONGEST_NAME} bytes"))),
        false => Ok(name),
    }
}
