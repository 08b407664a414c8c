//! What is to be launched on the open document, as the settings that the command line would be given.

use dainte::internal::{Audit, Job, StatPlace, Study, Sweep};
use dainte::{Destination, Error, Experiment, Registry, Run, Source};
use dainte_sim::internal::settings::quoted;
use dainte_sim::internal::{Origin, Place};
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// With these points, no design is held back by its price.
const AMPLE_BUDGET: u32 = 1000;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Work {
    #[default]
    Evolve,
    Audit,
    Tune,
    Ladder,
    League,
}

#[derive(Clone, PartialEq)]
pub struct Target {
    pub metric: String,
    pub value: f64,
    pub tolerance: f64,
}

#[derive(Clone, Default, PartialEq)]
pub struct Plan {
    pub work: Work,
    /// What the form has changed of the search, by its key. The rest stays as the document has it.
    pub search: BTreeMap<&'static str, String>,
    /// The teams that evolve, if they are others than the document's.
    pub teams: Option<Vec<String>>,
    pub repeats: u32,
    pub targets: Vec<Target>,
    /// The values that a ladder brings its first target's metric to.
    pub rungs: Vec<f64>,
    /// The names of the numbers that may move. With none, those do that the document says.
    pub numbers: Option<BTreeSet<String>>,
    /// The sides that keep adapting.
    pub adapting: BTreeSet<String>,
}

/// The names of the stats that an experiment evolves.
pub fn evolving(experiment: &Experiment) -> BTreeSet<String> {
    let genomes = experiment.evolve().genomes.iter();
    genomes
        .flat_map(|genome| {
            genome
                .genes
                .iter()
                .map(|gene| StatPlace::of(experiment.scenario(), genome.team, gene.name).name)
        })
        .collect()
}

impl Plan {
    /// What a document itself asks for, and where it has no target, one to start from.
    pub fn of(experiment: &Experiment) -> Self {
        let given = experiment.evolve().definition();
        let target = |(metric, goal): (&str, &dainte::definition::GoalDefinition)| {
            let value = goal.target?;
            Some(Target {
                metric: metric.to_owned(),
                value,
                tolerance: goal.tolerance.unwrap_or(0.05 * value.abs()).max(1e-3),
            })
        };
        let mut plan = Self {
            repeats: 1,
            targets: given.objective.iter().filter_map(target).collect(),
            rungs: vec![0.25, 0.5, 0.75],
            adapting: given.adapt.iter().flatten().cloned().collect(),
            ..Self::default()
        };
        if plan.targets.is_empty() {
            plan.suggest_target(experiment);
        } else {
            plan.work = Work::Tune;
        }
        plan
    }

    /// Sides that are alike are even anyway, so what is left to tune is how long they play.
    fn suggest_target(&mut self, experiment: &Experiment) {
        let scenario = experiment.scenario();
        let are_alike = scenario.sides().len() == 2
            && scenario.counterpart(0, 1 - scenario.teams()[0].side).is_some();
        let first = experiment.aims().remove(0);
        self.targets.push(Target::usual(if are_alike { "duration" } else { &first }, experiment));
        let design = experiment.design();
        let is_of_game =
            |place: &&StatPlace| place.path.len() == 2 || scenario.is_stat_of_game(place.stat);
        let of_game: BTreeSet<_> =
            design.iter().filter(is_of_game).map(|place| place.name.clone()).collect();
        self.numbers = Some(if of_game.is_empty() {
            design.into_iter().map(|place| place.name).collect()
        } else {
            of_game
        });
    }

    fn tuning(&self, experiment: &Experiment) -> Result<Vec<String>, Error> {
        let is_ladder = self.work == Work::Ladder;
        let targets = self.targets.iter().take(if is_ladder { 1 } else { usize::MAX });
        let goals: Vec<_> = targets
            .map(|Target { metric, value, tolerance }| {
                format!("{} = {{ target = {value}, tolerance = {tolerance} }}", quoted(metric))
            })
            .collect();
        let mut settings = vec![
            format!("evolve.objective={{ {} }}", goals.join(", ")),
            "evolve.keep_close=true".to_owned(),
            "evolve.mode=joint".to_owned(),
        ];
        if goals.len() > 1 && experiment.evolve().algorithm() == "line" {
            settings.push("evolve.algorithm=ga".to_owned());
        }
        settings.push(format!("evolve.adapt={}", json!(self.adapting)));
        let Some(numbers) = &self.numbers else { return Ok(settings) };
        let mut places = experiment.design();
        places.retain(|place| numbers.contains(&place.name));
        if places.is_empty() {
            return Err(Error::failed("Choose at least one number that may move."));
        }
        let teams: BTreeSet<_> =
            places.iter().map(|place| &experiment.scenario().teams()[place.team].name).collect();
        let gene = |place: &StatPlace| {
            let mut own = experiment
                .evolve()
                .genomes
                .iter()
                .filter(|genome| genome.team == place.team)
                .flat_map(|genome| &genome.genes);
            let bounds = own
                .find(|gene| gene.name == place.stat)
                .map(|gene| format!("min = {}, max = {}", gene.min, gene.max));
            format!("{} = {{ {} }}", quoted(&place.name), bounds.unwrap_or_default())
        };
        let genes: Vec<_> = places.iter().map(gene).collect();
        settings.extend([
            format!("evolve.teams={}", json!(teams)),
            format!("evolve.stats={{ {} }}", genes.join(", ")),
            "evolve.fixed=[]".to_owned(),
            format!("evolve.budget={AMPLE_BUDGET}"),
        ]);
        Ok(settings)
    }

    /// The document's `source`, which has been read as an `experiment`, with all that this changes.
    pub fn prepare(
        &self,
        mut source: Source,
        experiment: &Experiment,
        registry: &Registry,
    ) -> Result<Prepared, Error> {
        let mut settings = match self.work {
            Work::Evolve => {
                self.teams.iter().map(|teams| format!("evolve.teams={}", json!(teams))).collect()
            }
            Work::Audit => Vec::new(),
            Work::Tune | Work::Ladder => self.tuning(experiment)?,
            Work::League => {
                let teams: Vec<_> =
                    experiment.scenario().teams().iter().map(|team| &team.name).collect();
                let plain =
                    ["mode=league", "objective={}", "keep_close=false", "algorithm=ga", "adapt=[]"];
                plain
                    .map(|key| format!("evolve.{key}"))
                    .into_iter()
                    .chain([format!("evolve.teams={}", json!(teams))])
                    .collect()
            }
        };
        let searched =
            self.search.iter().filter(|(key, _)| self.work != Work::Audit || **key == "seed");
        settings.extend(searched.map(|(key, value)| format!("{key}={value}")));
        for setting in &settings {
            let key = setting.split('=').next().unwrap_or_default();
            source.set_at(Place::new(key).with_origin(Origin::Typed), setting)?;
        }
        let mut sweeps = Vec::new();
        if self.work == Work::Ladder {
            let rungs: Vec<_> = self.rungs.iter().map(f64::to_string).collect();
            let ladder = format!("{}={}", quoted(&self.targets[0].metric), rungs.join(","));
            sweeps.push(Sweep::of_ladder(
                &ladder,
                &mut source,
                self.search.contains_key("evolve.algorithm"),
            )?);
        }
        let experiment = source.read(registry)?;
        if self.work != Work::Audit {
            experiment.check_evolves()?;
        }
        let repeats = if self.work == Work::Ladder { 1 } else { self.repeats };
        Ok(Prepared { source, experiment, sweeps, repeats, is_audit: self.work == Work::Audit })
    }
}

impl Target {
    pub fn usual(metric: &str, experiment: &Experiment) -> Self {
        let value = match metric {
            "duration" | "travel_time" => (experiment.scenario().game().duration / 2.0).round(),
            _ if dainte::internal::metric_text(metric, 0.5) == "50%" => 0.5,
            _ => 1.0,
        };
        Self { metric: metric.to_owned(), value, tolerance: value / 10.0 }
    }
}

/// A plan that has been checked.
#[derive(Clone)]
pub struct Prepared {
    source: Source,
    pub experiment: Experiment,
    sweeps: Vec<Sweep>,
    repeats: u32,
    is_audit: bool,
}

impl Prepared {
    /// Makes its folder under `results`.
    pub fn create(&self, registry: &Registry, results: &Path) -> Result<Job, Error> {
        let destination = Destination::Under(results);
        if self.is_audit {
            Audit::create(&self.source, registry, destination).map(Job::from)
        } else if self.repeats == 1 && self.sweeps.is_empty() {
            Run::create(&self.experiment, destination).map(Job::from)
        } else {
            Study::create(&self.source, &self.sweeps, self.repeats, registry, destination)
                .map(Job::from)
        }
    }
}
