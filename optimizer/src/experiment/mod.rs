//! The file that users write: a scenario, and how to evolve its teams.

mod columns;
mod corrections;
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

use crate::registry::Registry;
use crate::seeds;
use crate::statistics::Estimate;
use crate::target::{TargetResult, usual_tolerance};
use columns::Columns;
use dainte_sim::settings::{Place, Setting};
use dainte_sim::{DaintePlayerStats, InputError, Scenario};
use goals::Goal;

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
    pub(crate) columns: Columns,
    /// Where to point when it turns out that the experiment cannot evolve.
    place: Place,
    /// What is doubtful in how it was written, rather than in what it says.
    slips: warnings::Slips,
}

#[derive(Default)]
pub(crate) struct Judged {
    pub metrics: Vec<(String, Estimate)>,
    pub targets: Vec<(String, TargetResult)>,
}

/// Stats for some teams, by their indices.
pub(crate) type Lineup = Vec<(usize, DaintePlayerStats)>;

/// What an experiment is read for. Playing needs nothing from `[evolve]`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Playing,
    Anything,
}

impl Experiment {
    fn read(source: &Source, registry: &Registry, purpose: Purpose) -> Result<Self, InputError> {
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
        let load = |name: &str| source.load(name, map);
        let scenario = Scenario::read(file, registry.sim(), &load, source.edition_of(map))?;

        let all = Columns::of(&scenario, &registry.metrics, true);
        let read_evolve =
            |table: &Setting| Evolve::read(table, source, &scenario, &all.names, registry);
        let mut slips = warnings::Slips::of(source, &scenario);
        let evolve = match (read_evolve(&table), purpose) {
            (Err(error), Purpose::Playing) => {
                slips.in_playing.push(format!("{error} (this matters only for evolving)"));
                read_evolve(&Evolve::prices(&table)).or_else(|_| read_evolve(&table.emptied()))?
            }
            (evolve, _) => evolve?,
        };
        let plain = Columns::of(&scenario, &[], false);
        // What a metric of one's own looks at is not known, so it is given everything.
        let needs_all =
            !registry.metrics.is_empty() || evolve.metrics().any(|name| plain.find(name).is_none());
        let columns = if needs_all { all } else { plain };
        let place = table.place().clone();
        Ok(Self { name, seed, scenario, evolve, replay_every, columns, place, slips })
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

    /// The names of what each match measures.
    pub fn metrics(&self) -> &[String] {
        &self.columns.names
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
        if !self.columns.behaviour {
            self.columns = self.columns.with_behaviour(&self.scenario);
        }
        self
    }

    /// The scenario with some teams' stats replaced.
    pub(crate) fn fielding(&self, lineup: &Lineup) -> Scenario {
        lineup.iter().fold(self.scenario.clone(), |scenario, (team, stats)| {
            scenario.with_stats(*team, stats.clone())
        })
    }

    /// Each metric's mean, and each target's verdict, from the metrics' plain estimates over some matches.
    pub(crate) fn judge(&self, found: &[Estimate], matches: usize) -> Judged {
        let mut judged = Judged::default();
        for ((name, bounds), &found) in
            self.columns.names.iter().zip(&self.columns.bounds).zip(found)
        {
            judged.metrics.push((name.clone(), found.within(bounds)));
            let goal = self.evolve.objective.iter().find(|goal| goal.metric == *name);
            if let Some(&Goal { target: Some(target), tolerance, .. }) = goal {
                let tolerance = tolerance.unwrap_or_else(|| usual_tolerance(target, bounds));
                let result = TargetResult::of(target, tolerance, found, matches, bounds);
                judged.targets.push((name.clone(), result));
            }
        }
        judged
    }

    /// The metrics that the objective has a target for, with those targets.
    pub(crate) fn targets(&self) -> impl Iterator<Item = (&str, f64)> {
        self.evolve.objective.iter().filter_map(|goal| Some((goal.metric.as_str(), goal.target?)))
    }
}

fn read_name(setting: &Setting) -> Result<String, InputError> {
    let name = setting.text()?.to_owned();
    match name.trim().is_empty() || name.len() > LONGEST_NAME {
        true => Err(setting.error(format!("name must have from 1 to {LONGEST_NAME} bytes"))),
        false => Ok(name),
    }
}
