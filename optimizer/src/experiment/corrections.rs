//! Faults of earlier releases whose correction changes the results of some experiments.
//!
//! A run records the corrections that bear on it, so that it is never carried on, or counted as a
//! repeat, across one of them.

use super::Experiment;

pub(crate) struct Correction {
    /// Stored in summaries, and mixed into checkpoints' digests.
    pub name: &'static str,
    /// What an earlier release did.
    pub fault: &'static str,
    bears_on: fn(&Experiment) -> bool,
}

const CORRECTIONS: &[Correction] = &[
    Correction {
        name: "arrival-through-walls",
        fault: "let players reach a waypoint through a wall",
        bears_on: |experiment| {
            let scenario = &experiment.scenario;
            scenario.teams().iter().any(|team| team.has_wall_in_waypoint(scenario.arena()))
        },
    },
    Correction {
        name: "own-metric-ignored",
        fault: "ignored a program's own metric that has the name of a built-in one",
        bears_on: |experiment| {
            experiment.evolve.metrics().any(|name| experiment.columns.is_replaced(name))
        },
    },
];

impl Experiment {
    pub(crate) fn corrections(&self) -> impl Iterator<Item = &'static Correction> {
        CORRECTIONS.iter().filter(|correction| (correction.bears_on)(self))
    }
}
