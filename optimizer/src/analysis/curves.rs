//! Fitness curves, and bands over their repeats.

use super::{Estimate, Group};
use crate::results::HistoryRow;
use crate::statistics::{Tally, reach};
use crate::store::RunData;
use std::ops::RangeInclusive;

/// What a curve is drawn against.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Along {
    /// Generations.
    #[default]
    Generations,
    /// Matches spent, which is fair to searches whose generations differ in size.
    Matches,
    /// Seconds spent.
    Seconds,
}

impl Along {
    /// All of them.
    pub const ALL: &[Self] = &[Self::Generations, Self::Matches, Self::Seconds];

    /// The axis's label.
    pub fn label(self) -> &'static str {
        ["generation", "matches spent", "time (s)"][self as usize]
    }

    /// Where a row lies along it.
    pub fn of(self, row: &HistoryRow) -> f64 {
        [row.generation.into(), row.matches as f64, row.seconds][self as usize]
    }
}

/// What a curve shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Measure {
    /// The champion's fitness on validation seeds.
    #[default]
    Validated,
    /// The generation's best training fitness.
    Best,
    /// Its mean.
    Mean,
    /// Its median.
    Median,
    /// Its worst.
    Worst,
    /// How much its genes vary.
    Diversity,
}

impl Measure {
    /// All of them.
    pub const ALL: &[Self] =
        &[Self::Validated, Self::Best, Self::Mean, Self::Median, Self::Worst, Self::Diversity];

    /// The axis's label.
    pub fn label(self) -> &'static str {
        [
            "champion's fitness (validated)",
            "best fitness",
            "mean fitness",
            "median fitness",
            "worst fitness",
            "diversity of genes",
        ][self as usize]
    }

    /// The least and the most that it can be in a run.
    pub fn bounds(self, run: &RunData) -> RangeInclusive<f64> {
        if self == Self::Diversity { 0.0..=1.0 } else { run.fitness_bounds() }
    }

    /// Its value in a row.
    pub fn of(self, row: &HistoryRow) -> f64 {
        [row.validated, row.best, row.mean, row.median, row.worst, row.diversity][self as usize]
    }
}

/// Points in order of x.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Curve(pub Vec<[f64; 2]>);

impl Curve {
    /// One population's curve.
    pub fn of(history: &[HistoryRow], population: &str, along: Along, measure: Measure) -> Self {
        Self(
            history
                .iter()
                .filter(|row| row.team == population)
                .map(|row| [along.of(row), measure.of(row)])
                .collect(),
        )
    }

    /// An exponential moving average that keeps this share at each step. It is divided by the
    /// weight gathered so far, so its start is pulled neither to zero nor to the first point.
    pub fn smoothed(&self, keep: f64) -> Self {
        let average = |(sum, weight): &mut (f64, f64), &[x, y]: &[f64; 2]| {
            *sum = *sum * keep + y;
            *weight = *weight * keep + 1.0;
            Some([x, *sum / *weight])
        };
        Self(self.0.iter().scan((0.0, 0.0), average).collect())
    }

    /// The last value reached by `x`.
    fn at(&self, x: f64) -> f64 {
        self.0[self.0.partition_point(|point| point[0] <= x).saturating_sub(1)][1]
    }
}

/// The mean of some curves with its 95% interval.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Band(pub Vec<(f64, Estimate)>);

impl Band {
    /// At each point of the longest curve, over the curves that get so far. A curve that has ended
    /// is not carried on, so a band can step where one drops out.
    pub fn of(curves: &[Curve]) -> Self {
        let ends = |curve: &Curve| curve.0.last().map_or(f64::NEG_INFINITY, |point| point[0]);
        let Some(longest) = curves.iter().max_by(|a, b| ends(a).total_cmp(&ends(b))) else {
            return Self::default();
        };
        // Repeats end a little apart in matches and seconds, and that alone should not thin the band.
        let last_step = |curve: &Curve| ends(curve) / curve.0.len() as f64;
        let reaches: Vec<_> = (0..=curves.len()).map(|count| reach(count as f64 - 1.0)).collect();
        let point = |&[x, _]: &[f64; 2]| {
            let present = || {
                curves.iter().filter(|curve| x < ends(curve) + last_step(curve) || x == ends(curve))
            };
            let tally: Tally = present().map(|curve| curve.at(x)).collect();
            (
                x,
                Estimate::around(
                    tally.mean(),
                    reaches[present().count()].map(|reach| reach * tally.standard_error()),
                ),
            )
        };
        Self(longest.0.iter().map(point).collect())
    }

    /// Cuts off any part beyond what the figure can be, as in [`Estimate::within`].
    pub fn within(self, bounds: &RangeInclusive<f64>) -> Self {
        Self(self.0.into_iter().map(|(x, estimate)| (x, estimate.within(bounds))).collect())
    }
}

impl Group<'_> {
    /// The band of some of its [`Self::curves`], smoothed as in [`Curve::smoothed`].
    pub fn band(&self, curves: &[Curve], measure: Measure, smoothing: f64) -> Band {
        let smooth: Vec<_> = curves.iter().map(|curve| curve.smoothed(smoothing)).collect();
        Band::of(&smooth).within(&measure.bounds(self.runs[0]))
    }

    /// For each population, a label and a curve for each run.
    pub fn curves(&self, along: Along, measure: Measure) -> Vec<(String, Vec<Curve>)> {
        let populations =
            self.runs.iter().map(|run| run.populations()).max_by_key(Vec::len).unwrap_or_default();
        let of = |population: &&str| {
            let label = if populations.len() > 1 {
                format!("{}: {population}", self.label)
            } else {
                self.label.clone()
            };
            (
                label,
                self.runs
                    .iter()
                    .map(|run| Curve::of(&run.history, population, along, measure))
                    .collect(),
            )
        };
        populations.iter().map(of).collect()
    }
}
