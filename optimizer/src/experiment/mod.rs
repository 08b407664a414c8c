//! The file that users write: a scenario, and how to evolve its teams.

mod evolve;
mod genes;
mod goals;
mod population;
mod presets;
mod source;
mod warnings;
mod writing;

pub use evolve::{Evolve, StopRules};
pub(crate) use population::Population;
pub use presets::Preset;
pub use source::Source;

use crate::registry::{Metric, Registry};
use crate::seeds;
use dainte_sim::settings::{Place, Setting};
use dainte_sim::{DaintePlayerStats, InputError, Match, Options, Scenario};

/// With this many bytes, a name and a suffix still fit a file system's limit.
const LONGEST_NAME: usize = 200;

/// Names and texts of files.
pub(crate) type Files = Vec<(String, String)>;

/// A checked experiment. To change one, lay settings over its [`Source`] and read that again.
#[derive(Clone)]
pub struct Experiment {
    pub(crate) name: String,
    pub(crate) seed: u64,
    pub(crate) scenario: Scenario,
    pub(crate) evolve: Evolve,
    pub(crate) replay_every: u32,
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
    /// The teams, by index, and their stats that `--set` gave a value.
    typed_stats: Vec<(usize, String)>,
}

/// Stats for some teams, by their indices.
pub(crate) type Lineup = Vec<(usize, DaintePlayerStats)>;

impl Experiment {
    fn read(source: &Source, registry: &Registry) -> Result<Self, InputError> {
        let file = &source.file;
        let name = file.or("name", "taggers".to_owned(), read_name)?;
        let seed = file.or("seed", 1, |seed| seed.whole(0..=seeds::LARGEST))?;
        // A line that is added at the end of a file from `init` lands in this table.
        file.or("replay", file, |replay| {
            replay.none_misplaced(&["every"], "evolve", evolve::KEYS)
        })?;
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
            typed_stats: warnings::typed_stats(file, &scenario),
            scenario,
            evolve,
        })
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
    pub fn evolve(&self) -> &Evolve {
        &self.evolve
    }

    /// Ticks between the stored frames of a replay.
    pub fn replay_every(&self) -> u32 {
        self.replay_every
    }

    /// For the viewer's sandbox, which plays and saves the result but does not evolve it.
    #[doc(hidden)]
    pub fn set_match(&mut self, scenario: Scenario, seed: u64) {
        (self.scenario, self.seed) = (scenario, seed & seeds::LARGEST);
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

    /// The scenario with some teams' stats replaced.
    pub(crate) fn fielding(&self, lineup: &Lineup) -> Scenario {
        lineup.iter().fold(self.scenario.clone(), |scenario, (team, stats)| {
            scenario.with_stats(*team, stats.clone())
        })
    }

    /// The metrics that the objective has a target for, with those targets.
    pub(crate) fn targets(&self) -> impl Iterator<Item = (&str, f64)> {
        self.evolve.objective.iter().filter_map(|goal| Some((goal.metric.as_str(), goal.target?)))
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
