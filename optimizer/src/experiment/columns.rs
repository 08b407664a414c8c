//! What is measured of each match of an experiment: its metrics, then each team's default fitness.

use crate::registry::OwnMetric;
use crate::statistics::{Bounds, UNBOUNDED};
use dainte_sim::internal::Options;
use dainte_sim::{Match, Outcome, Scenario};

/// With `keep_close`: how far the stats are from the baseline's, where each one's bounds are 1 apart.
pub(super) const CHANGE: &str = "change";

#[derive(Clone)]
pub(crate) struct Columns {
    /// The metrics' names.
    pub names: Vec<String>,
    /// One for each metric, and then one for each team.
    pub bounds: Vec<Bounds>,
    /// Whether matches measure how each team plays.
    pub behaviour: bool,
    /// For each team, whether the game gives it a fitness.
    pub has_fitness: Vec<bool>,
    /// Whether the last metric is [`CHANGE`].
    pub has_change: bool,
    /// The metrics of line-ups, which are filled in from matches of their own.
    of_line_ups: Vec<String>,
    /// How many metrics a match itself gives.
    from_match: usize,
    /// The program's own metrics, each with its column. One with a built-in's name has its place.
    own: Vec<(usize, OwnMetric)>,
}

impl Columns {
    pub fn of(scenario: &Scenario, own_metrics: &[OwnMetric], behaviour: bool) -> Self {
        let game = scenario.game();
        let sample = Match::with_options(scenario, 0, Options::default().with_behaviour(behaviour))
            .outcome();
        // The time limit is rounded to whole ticks, which can lengthen it.
        let time_limit = game.duration.max(f64::from(game.ticks) * game.tick);
        let mut names = Vec::new();
        let mut bounds = Vec::new();
        for (name, declaration) in sample.metrics.declarations() {
            names.push(name.to_owned());
            let declared = declaration.map(|metric| metric.range(time_limit));
            bounds.push(scenario.range_of(name).or(declared).unwrap_or(UNBOUNDED));
        }
        let from_match = names.len();
        let mut own = Vec::new();
        for metric in own_metrics {
            let column = names.iter().position(|name| *name == metric.name).unwrap_or(names.len());
            if column == names.len() {
                names.push(metric.name.clone());
            }
            bounds.resize(names.len(), UNBOUNDED);
            bounds[column] = UNBOUNDED;
            own.push((column, metric.clone()));
        }
        bounds.extend(scenario.teams().iter().map(|_| game.fitness_range()));
        let has_fitness = sample.fitness.iter().map(Option::is_some).collect();
        Self {
            names,
            bounds,
            behaviour,
            has_fitness,
            has_change: false,
            of_line_ups: Vec::new(),
            from_match,
            own,
        }
    }

    /// These columns, and those on how each team plays.
    pub fn with_behaviour(&self, scenario: &Scenario) -> Self {
        let own: Vec<_> = self.own.iter().map(|(_, metric)| metric.clone()).collect();
        let columns = Self::of(scenario, &own, true).with_line_ups(&self.of_line_ups);
        if self.has_change { columns.with_change() } else { columns }
    }

    /// What the same columns would be in another scenario.
    pub fn under(&self, scenario: &Scenario, own_metrics: &[OwnMetric]) -> Self {
        let columns =
            Self::of(scenario, own_metrics, self.behaviour).with_line_ups(&self.of_line_ups);
        if self.has_change { columns.with_change() } else { columns }
    }

    /// Makes room in its bounds for those of other columns with the same names.
    pub fn widen(&mut self, other: &Self) {
        for (own, other) in self.bounds.iter_mut().zip(&other.bounds) {
            *own = own.start().min(*other.start())..=own.end().max(*other.end());
        }
    }

    pub fn with_line_ups(mut self, metrics: &[String]) -> Self {
        for metric in metrics {
            self.bounds.insert(self.names.len(), 0.0..=1.0);
            self.names.push(metric.clone());
        }
        Self { of_line_ups: metrics.to_vec(), ..self }
    }

    pub fn with_change(mut self) -> Self {
        self.bounds.insert(self.names.len(), 0.0..=f64::INFINITY);
        self.names.push(CHANGE.to_owned());
        Self { has_change: true, ..self }
    }

    pub fn width(&self) -> usize {
        self.bounds.len()
    }

    pub fn find(&self, metric: &str) -> Option<usize> {
        self.names.iter().position(|name| name == metric)
    }

    pub fn fitness_of(&self, team: usize) -> usize {
        self.names.len() + team
    }

    /// A finite number for each column. An error says what is wrong with the match.
    /// If it `is_recast`, its teams have other actions than usual, and so other metrics.
    pub fn row(&self, outcome: &Outcome, change: f64, is_recast: bool) -> Result<Vec<f64>, String> {
        outcome.fault.clone().map_or(Ok(()), Err)?;
        let mut row: Vec<f64> = if is_recast {
            self.names[..self.from_match]
                .iter()
                .map(|name| outcome.metrics.get(name).unwrap_or(0.0))
                .collect()
        } else {
            outcome.metrics.iter().map(|(_, value)| value).collect()
        };
        if row.len() != self.from_match {
            return Err("the game measures other metrics at the end than at the start".into());
        }
        row.resize(self.names.len(), change);
        for (column, metric) in &self.own {
            row[*column] = (metric.measure)(outcome);
        }
        row.extend(outcome.fitness.iter().map(|fitness| fitness.unwrap_or(0.0)));
        match row.iter().position(|value| !value.is_finite()) {
            Some(column) => {
                let name = self.names.get(column).map_or("a fitness", String::as_str);
                Err(format!("{name} is {}", row[column]))
            }
            None => Ok(row),
        }
    }
}
