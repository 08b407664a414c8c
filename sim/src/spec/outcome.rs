//! How a match went, in named figures.

use crate::spec::metric::Metric;
use std::borrow::Cow;
use std::sync::Arc;

/// Named figures of one match, in a fixed order.
#[derive(Clone, Debug, Default)]
pub struct Metrics(Vec<Figure>);

#[derive(Clone, Debug)]
struct Figure {
    name: Name,
    value: f64,
    declaration: Option<&'static Metric>,
}

#[derive(Clone, Debug)]
enum Name {
    Own(Cow<'static, str>),
    /// All the matches of a scenario share it, as spelling it anew would take as long as many ticks.
    Shared(Arc<str>),
}

impl Name {
    fn as_str(&self) -> &str {
        match self {
            Self::Own(name) => name,
            Self::Shared(name) => name,
        }
    }
}

impl PartialEq for Metrics {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Metrics {
    /// Adds a figure of which only the name is known.
    pub fn add(&mut self, name: impl Into<Cow<'static, str>>, value: f64) {
        self.0.push(Figure { name: Name::Own(name.into()), value, declaration: None });
    }

    pub(crate) fn add_shared(
        &mut self,
        name: &Arc<str>,
        declaration: Option<&'static Metric>,
        value: f64,
    ) {
        self.0.push(Figure { name: Name::Shared(name.clone()), value, declaration });
    }

    /// Adds the figure of a declared metric.
    pub fn record(&mut self, metric: &'static Metric, value: f64) {
        self.0.push(Figure {
            name: Name::Own(metric.name.into()),
            value,
            declaration: Some(metric),
        });
    }

    /// Adds the figure of one team, under the name `TEAM.NAME`.
    pub fn record_of(&mut self, team: &str, metric: &'static Metric, value: f64) {
        let name = Name::Own([team, ".", metric.name].concat().into());
        self.0.push(Figure { name, value, declaration: Some(metric) });
    }

    /// The figure with this name.
    pub fn get(&self, name: &str) -> Option<f64> {
        self.iter().find(|metric| metric.0 == name).map(|metric| metric.1)
    }

    /// The names and figures.
    pub fn iter(&self) -> impl Iterator<Item = (&str, f64)> {
        self.0.iter().map(|figure| (figure.name.as_str(), figure.value))
    }

    /// The names, each with its declaration if it has one.
    #[doc(hidden)]
    pub fn declarations(&self) -> impl Iterator<Item = (&str, Option<&'static Metric>)> {
        self.0.iter().map(|figure| (figure.name.as_str(), figure.declaration))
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
