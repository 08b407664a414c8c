//! Means with intervals, and tests of their differences.

mod bounded;
mod repeats;

pub use repeats::Repeats;

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, StudentsT};
use std::ops::RangeInclusive;

const CONFIDENCE: f64 = 0.95;
/// Beyond this many degrees of freedom, t is the normal distribution to every digit shown.
const MOST_FREEDOM: f64 = 1e5;

/// Two results that are each a win, a draw or a loss differ by one of this many values.
const VALUES_OF_A_COUNT: usize = 5;

/// The least and the most that a figure can be. Either may be infinite.
pub(crate) type Bounds = RangeInclusive<f64>;
pub(crate) const UNBOUNDED: Bounds = f64::NEG_INFINITY..=f64::INFINITY;

/// The bounds of the difference between two figures that have these.
pub(crate) fn bounds_of_difference(bounds: &Bounds) -> Bounds {
    let width = bounds.end() - bounds.start();
    -width..=width
}

fn t_distribution(freedom: f64) -> Option<StudentsT> {
    StudentsT::new(0.0, 1.0, freedom.min(MOST_FREEDOM)).ok()
}

/// How many standard errors a 95% interval reaches to each side.
pub(crate) fn reach(freedom: f64) -> Option<f64> {
    t_distribution(freedom).map(|t| t.inverse_cdf(f64::midpoint(1.0, CONFIDENCE)))
}

/// A mean with its 95% interval. One sample has no interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    /// The mean.
    pub mean: f64,
    /// The interval's lower end.
    pub low: Option<f64>,
    /// The interval's upper end.
    pub high: Option<f64>,
}

impl Estimate {
    /// The mean of some samples, with Student's interval.
    pub fn of(samples: impl IntoIterator<Item = f64>) -> Self {
        samples.into_iter().collect::<Tally>().estimate()
    }

    /// The mean of some samples of a figure that has bounds, such as a share. Its interval covers next to those too.
    #[doc(hidden)]
    pub fn of_bounded(
        samples: impl IntoIterator<Item = f64>,
        bounds: &RangeInclusive<f64>,
    ) -> Self {
        samples.into_iter().collect::<Tally>().estimate_within(bounds)
    }

    /// The mean of `a - b`, for pairs of samples that have these bounds.
    ///
    /// Pairing takes out most of the noise, so Student's interval serves, unless the differences
    /// only count wins and losses.
    pub(crate) fn of_bounded_difference(a: &[f64], b: &[f64], bounds: &Bounds) -> Self {
        let mut differences: Vec<_> = a.iter().zip(b).map(|(a, b)| a - b).collect();
        let tally: Tally = differences.iter().copied().collect();
        differences.sort_by(f64::total_cmp);
        differences.dedup();
        let bounds = bounds_of_difference(bounds);
        match differences.len() <= VALUES_OF_A_COUNT {
            true => tally.estimate_within(&bounds),
            false => tally.estimate().within(&bounds),
        }
    }

    /// The mean of `a - b`, for samples that go in pairs.
    #[doc(hidden)]
    pub fn of_difference(a: &[f64], b: &[f64]) -> Self {
        Self::of(a.iter().zip(b).map(|(a, b)| a - b))
    }

    pub(crate) fn around(mean: f64, margin: Option<f64>) -> Self {
        Self {
            mean,
            low: margin.map(|margin| mean - margin),
            high: margin.map(|margin| mean + margin),
        }
    }

    /// Cuts off any part of the interval beyond what the figure can be. Bounds that the mean
    /// itself breaks are not this figure's, and change nothing.
    #[doc(hidden)]
    pub fn within(self, bounds: &RangeInclusive<f64>) -> Self {
        let least = *bounds.start();
        let most = *bounds.end();
        // A mean of values that all lie on a bound can be rounded to just beyond it.
        let rounding = 1e-12 * self.mean.abs().max(1.0);
        if self.mean < least - rounding || self.mean > most + rounding {
            return self;
        }
        let cut = |value: f64| value.max(least).min(most);
        Self { mean: cut(self.mean), low: self.low.map(cut), high: self.high.map(cut) }
    }

    /// How far the interval reaches on its wider side, which bounds have cut the least.
    pub(crate) fn margin(&self) -> Option<f64> {
        Some((self.high? - self.mean).max(self.mean - self.low?))
    }

    /// Its mean or one of its ends as text, with fewer decimals where the mean is larger.
    pub(crate) fn rounded(&self, value: f64) -> String {
        let decimals =
            [10.0, 100.0, 1000.0].into_iter().filter(|&size| self.mean.abs() < size).count();
        crate::words::rounded(value, decimals)
    }

    pub(crate) fn shifted(&self, by: f64) -> Self {
        Self {
            mean: self.mean + by,
            low: self.low.map(|end| end + by),
            high: self.high.map(|end| end + by),
        }
    }

    /// The figure times a factor.
    pub(crate) fn scaled(&self, factor: f64) -> Self {
        let [low, high] = if factor < 0.0 { [self.high, self.low] } else { [self.low, self.high] };
        Self {
            mean: self.mean * factor,
            low: low.map(|end| end * factor),
            high: high.map(|end| end * factor),
        }
    }

    /// Whether the whole interval lies above zero.
    pub(crate) fn is_clearly_positive(&self) -> bool {
        self.low.is_some_and(|low| low > 0.0)
    }

    /// Whether the interval leaves out zero.
    pub fn is_clear_of_zero(&self) -> bool {
        self.low.is_some_and(|low| low > 0.0) || self.high.is_some_and(|high| high < 0.0)
    }
}

impl std::fmt::Display for Estimate {
    /// As `0.852 (0.848 to 0.856)`, with fewer decimals for larger numbers.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let shown = |value| self.rounded(value);
        f.write_str(&shown(self.mean))?;
        self.low
            .zip(self.high)
            .map_or(Ok(()), |(low, high)| write!(f, " ({} to {})", shown(low), shown(high)))
    }
}

/// A running mean and variance, by Welford's method.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    count: f64,
    mean: f64,
    squares: f64,
    /// Of the samples. They mean nothing while there are none.
    least: f64,
    most: f64,
}

impl Tally {
    /// What this many samples would come to, if they were spread as those so far are.
    pub fn scaled_to(&self, count: usize) -> Self {
        let count = count as f64;
        Self { count, squares: self.squares * count / self.count, ..*self }
    }

    pub fn count(&self) -> f64 {
        self.count
    }

    pub fn mean(&self) -> f64 {
        self.mean
    }

    pub fn variance(&self) -> f64 {
        self.squares / (self.count - 1.0).max(1.0)
    }

    pub fn standard_error(&self) -> f64 {
        (self.variance() / self.count).sqrt()
    }

    pub fn estimate(&self) -> Estimate {
        Estimate::around(
            self.mean,
            reach(self.count - 1.0).map(|reach| reach * self.standard_error()),
        )
    }
}

impl Extend<f64> for Tally {
    fn extend<I: IntoIterator<Item = f64>>(&mut self, samples: I) {
        for sample in samples {
            let is_first = self.count == 0.0;
            self.least = if is_first { sample } else { self.least.min(sample) };
            self.most = if is_first { sample } else { self.most.max(sample) };
            let surprise = sample - self.mean;
            self.count += 1.0;
            self.mean += surprise / self.count;
            self.squares += surprise * (sample - self.mean);
        }
    }
}

impl FromIterator<f64> for Tally {
    fn from_iter<I: IntoIterator<Item = f64>>(samples: I) -> Self {
        let mut tally = Self::default();
        tally.extend(samples);
        tally
    }
}

/// Welch's test of whether two groups have the same mean. Their variances may differ.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Welch {
    /// The first group's mean less the second's.
    pub difference: Estimate,
    /// The chance of a difference this large, either way, if there is none.
    pub p: f64,
}

impl Welch {
    /// Nothing unless each group has two samples.
    pub fn test(a: &[f64], b: &[f64]) -> Option<Self> {
        if a.len() < 2 || b.len() < 2 {
            return None;
        }
        let [a, b] = [a, b].map(|samples| samples.iter().copied().collect::<Tally>());
        Self::of(a.mean - b.mean, &[Variance::of_mean(&a), Variance::of_mean(&b)])
    }

    /// The test of a difference whose error is the sum of some independent parts.
    fn of(difference: f64, parts: &[Variance]) -> Option<Self> {
        let Variance { variance, freedom } = Variance::sum(parts);
        if variance == 0.0 {
            let p = f64::from(difference == 0.0);
            return Some(Self { difference: Estimate::around(difference, Some(0.0)), p });
        }
        let error = variance.sqrt();
        let p = 2.0 * t_distribution(freedom)?.sf(difference.abs() / error);
        Some(Self { difference: Estimate::around(difference, Some(reach(freedom)? * error)), p })
    }
}

/// One source of error in a figure.
#[derive(Clone, Copy, Debug)]
struct Variance {
    variance: f64,
    /// The degrees of freedom with which that was measured.
    freedom: f64,
}

impl Variance {
    fn of_mean(samples: &Tally) -> Self {
        Self { variance: samples.variance() / samples.count, freedom: samples.count - 1.0 }
    }

    /// With Satterthwaite's degrees of freedom.
    fn sum(parts: &[Self]) -> Self {
        let variance: f64 = parts.iter().map(|part| part.variance).sum();
        let doubt = |part: &Self| part.variance * part.variance / part.freedom;
        Self { variance, freedom: variance * variance / parts.iter().map(doubt).sum::<f64>() }
    }
}

/// Holm's correction: p-values raised so that the chance of any false claim among them is as stated.
pub fn holm(p_values: &[f64]) -> Vec<f64> {
    let mut order: Vec<_> = (0..p_values.len()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let mut corrected = vec![0.0; p_values.len()];
    let mut highest = 0.0_f64;
    for (rank, index) in order.into_iter().enumerate() {
        highest = highest.max(p_values[index] * (p_values.len() - rank) as f64);
        corrected[index] = highest.min(1.0);
    }
    corrected
}
