//! The file that users write: a scenario, and how to evolve its teams.

mod evolve;
mod genes;
mod goals;
mod population;
mod presets;
mod source;

pub use evolve::{Evolve, StopRules};
pub(crate) use population::Population;
pub use presets::Preset;
pub use source::Source;

use crate::files;
use crate::genome::Genome;
use crate::layout;
use crate::registry::{Metric, Registry};
use crate::seeds;
use dainte_sim::settings::{Place, Setting, quoted};
use dainte_sim::{DaintePlayerStats, InputError, Match, Options, Scenario};

/// With this many bytes, a name and a suffix still fit a file system's limit.
const LONGEST_NAME: usize = 200;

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
    /// The name of its file, if that had no setting at all.
    empty_file: Option<String>,
}

/// Stats for some teams, by their indices.
pub(crate) type Lineup = Vec<(usize, DaintePlayerStats)>;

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
            empty_file: source.was_empty.then(|| file.place().source().to_owned()),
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

    /// Those of the warnings that also bear on playing without evolving.
    pub(crate) fn match_warnings(&self) -> Vec<String> {
        let empty = self
            .empty_file
            .iter()
            .map(|name| format!("{name} sets nothing, so the defaults are used"));
        empty.chain(self.scenario.warnings()).collect()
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
        self.match_warnings().into_iter().chain(unevolved).collect()
    }

    /// The scenario with some teams' stats replaced.
    pub(crate) fn fielding(&self, lineup: &Lineup) -> Scenario {
        lineup.iter().fold(self.scenario.clone(), |scenario, (team, stats)| {
            scenario.with_stats(*team, stats.clone())
        })
    }

    /// Every setting as TOML. It names a map and a `start_from` file as [`Self::save`] stores them.
    pub fn to_toml(&self) -> String {
        self.to_toml_naming(&self.map_name(), layout::START)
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
            .then(|| (layout::START.to_owned(), self.lineup_toml(&self.evolve.start)));
        map.into_iter()
            .chain(start)
            .chain([(layout::EXPERIMENT.to_owned(), self.to_toml())])
            .collect()
    }

    /// Writes the experiment file to `path`, with any map and starting stats beside it.
    pub fn save(&self, path: &std::path::Path) -> Result<(), crate::Error> {
        self.files().into_iter().try_for_each(|(name, text)| {
            let file = if name == layout::EXPERIMENT {
                path.to_owned()
            } else {
                path.with_file_name(name)
            };
            files::write_file(&file, text.as_bytes())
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
