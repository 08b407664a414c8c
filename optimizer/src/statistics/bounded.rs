//! Intervals for the mean of a figure that has bounds, which cover also next to those.
//!
//! Each end is that of Gaffke (2005): the samples are weighed at random together with one more that
//! lies on the bound, as the matches so far may have missed a rare one. A beta distribution with the
//! same two moments stands for that weighted mean. For wins and losses this is exactly the
//! interval of Clopper and Pearson, and with many samples it becomes Student's.

use super::{Bounds, CONFIDENCE, Estimate, Tally};
use statrs::distribution::{Beta, ContinuousCDF};

/// With both shapes above this, a beta distribution is normal but for its skew, and its
/// distribution function grows inexact.
const LARGE_SHAPE: f64 = 2_000.0;
/// The normal distribution's quantile at 0.975.
const NORMAL_REACH: f64 = 1.959_963_984_540_054;
/// A mean of values that lie on a bound can be rounded to just beyond it.
const ROUNDING: f64 = 1e-9;

impl Tally {
    /// The mean with its interval, for a figure that lies within some bounds.
    pub fn estimate_within(&self, bounds: &Bounds) -> Estimate {
        let mut least = *bounds.start();
        let mut most = *bounds.end();
        // Samples that are all alike say nothing of their spread. A count may still be one more or less.
        if self.least == self.most {
            least = if least.is_finite() { least } else { self.least - 1.0 };
            most = if most.is_finite() { most } else { self.most + 1.0 };
        }
        let is_bounded = least.is_finite() && most.is_finite();
        let keeps_bounds = least - ROUNDING <= self.least && self.most <= most + ROUNDING;
        if self.count < 2.0 || !is_bounded || !keeps_bounds {
            return self.estimate().within(bounds);
        }
        let low = self.end_towards(least, self.most);
        let high = self.end_towards(most, self.least);
        Estimate { mean: self.mean, low: Some(low.min(self.mean)), high: Some(high.max(self.mean)) }
            .within(bounds)
    }

    /// The end of the interval that faces a `bound`. `farthest` is the sample that is farthest from that.
    fn end_towards(&self, bound: f64, farthest: f64) -> f64 {
        let span = bound - farthest;
        if span.abs() <= ROUNDING {
            return bound;
        }
        // From here on, `farthest` is 0 and `bound` is 1.
        let count = self.count + 1.0;
        let gap = (bound - self.mean) / span;
        let mean = 1.0 - gap + gap / count;
        let squares = self.squares / (span * span) + gap * gap * self.count / count;
        let variance_of_mean = squares / count / (count + 1.0);
        let weight = mean * (1.0 - mean) / variance_of_mean - 1.0;
        farthest + span * upper_quantile(mean * weight, (1.0 - mean) * weight)
    }
}

/// Of the beta distribution with these two shapes.
fn upper_quantile(a: f64, b: f64) -> f64 {
    if a.min(b) < LARGE_SHAPE {
        return Beta::new(a, b).map_or(1.0, |beta| bisect(&beta));
    }
    let total = a + b;
    let deviation = (a * b / (total + 1.0)).sqrt() / total;
    let skew = 2.0 * (b - a) * (total + 1.0).sqrt() / ((total + 2.0) * (a * b).sqrt());
    a / total + deviation * (NORMAL_REACH + skew * (NORMAL_REACH * NORMAL_REACH - 1.0) / 6.0)
}

/// The library's own quantile function never returns for some lopsided shapes.
fn bisect(beta: &Beta) -> f64 {
    let level = f64::midpoint(1.0, CONFIDENCE);
    let mut below = 0.0;
    let mut above = 1.0;
    for _ in 0..f64::MANTISSA_DIGITS {
        let middle = f64::midpoint(below, above);
        if beta.cdf(middle) < level { below = middle } else { above = middle }
    }
    above
}
