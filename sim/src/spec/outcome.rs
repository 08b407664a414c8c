//! How a match went, in named figures.

use crate::spec::metric::Metric;
use std::borrow::Cow;

/// Named figures of one match, in a fixed order.
#[derive(Clone, Debug, Default)]
pub struct Metrics(Vec<Figure>);

#[derive(Clone, Debug)]
struct Figure {
    name: Cow<'static, str>,
    value: f64,
    declaration: Option<&'static Metric>,
}

impl PartialEq for Metrics {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Metrics {
    /// Adds a figure of which only the name is known.
    pub fn add(&mut self, name: impl Into<Cow<'static, str>>, value: f64) {
        self.0.push(Figure { name: name.into(), value, declaration: None });
    }

    /// Adds the figure of a declared metric.
    pub fn record(&mut self, metric: &'static Metric, value: f64) {
        self.0.push(Figure { name: metric.name.into(), value, declaration: Some(metric) });
    }

    /// The same for one team, under the name `TEAM.NAME`.
    pub fn record_of(&mut self, team: &str, metric: &'static Metric, value: f64) {
        let name = format!("{team}.{}", metric.name).into();
        self.0.push(Figure { name, value, declaration: Some(metric) });
    }

    /// The figure with this name.
    pub fn get(&self, name: &str) -> Option<f64> {
        self.iter().find(|metric| metric.0 == name).map(|metric| metric.1)
    }

    /// The names and figures.
    pub fn iter(&self) -> impl Iterator<Item = (&str, f64)> {
        self.0.iter().map(|figure| (figure.name.as_ref(), figure.value))
    }

    /// The names, each with its declaration if it has one.
    pub fn declarations(&self) -> impl Iterator<Item = (&str, Option<&'static Metric>)> {
        self.0.iter().map(|figure| (figure.name.as_ref(), figure.declaration))
    }
}

/// How a match went.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// What the game measures, then `duration` in seconds, `tags`, any behaviour, and each side's `wins`.
    pub metrics: Metrics,
    /// Each team's default fitness, if the game gives it one.
    pub fitness: Vec<Option<f64>>,
    /// The players on the field, summed over the ticks that were played.
    pub agent_steps: u64,
    /// Why the figures mean nothing: a formula of a custom game gave no number. Each fitness is then NaN.
    pub fault: Option<String>,
}
