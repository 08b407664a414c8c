//! Means with intervals, and tests of their differences.

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, StudentsT};

const CONFIDENCE: f64 = 0.95;
/// Beyond this many degrees of freedom, t is the normal distribution to every digit shown.
const MOST_FREEDOM: f64 = 1e5;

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

    /// The mean of `a - b`, for samples that go in pairs.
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

    /// Whether the interval leaves out zero.
    pub fn is_clear_of_zero(&self) -> bool {
        self.low.is_some_and(|low| low > 0.0) || self.high.is_some_and(|high| high < 0.0)
    }
}

impl std::fmt::Display for Estimate {
    /// As `0.852 (0.848 to 0.856)`, with fewer decimals for larger numbers.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let decimals =
            [10.0, 100.0, 1000.0].into_iter().filter(|&size| self.mean.abs() < size).count();
        let shown = |value: f64| {
            let text = format!("{value:.decimals$}");
            if text.trim_matches(['-', '0', '.']).is_empty() { text.replace('-', "") } else { text }
        };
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
}

impl Tally {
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
        let [va, vb] = [a, b].map(|tally| tally.variance() / tally.count);
        let (difference, error) = (a.mean - b.mean, (va + vb).sqrt());
        if error == 0.0 {
            return Some(Self {
                difference: Estimate::around(difference, Some(0.0)),
                p: f64::from(difference == 0.0),
            });
        }
        let freedom =
            (va + vb) * (va + vb) / (va * va / (a.count - 1.0) + vb * vb / (b.count - 1.0));
        let p = 2.0 * t_distribution(freedom)?.sf(difference.abs() / error);
        Some(Self { difference: Estimate::around(difference, Some(reach(freedom)? * error)), p })
    }
}

/// Holm's correction: p-values raised so that the chance of any false claim among them is as stated.
pub fn holm(p_values: &[f64]) -> Vec<f64> {
    let mut order: Vec<_> = (0..p_values.len()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let (mut corrected, mut highest) = (vec![0.0; p_values.len()], 0.0_f64);
    for (rank, index) in order.into_iter().enumerate() {
        highest = highest.max(p_values[index] * (p_values.len() - rank) as f64);
        corrected[index] = highest.min(1.0);
    }
    corrected
}
