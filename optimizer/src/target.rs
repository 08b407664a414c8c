//! Whether a metric is at its target, as far as some matches can tell.

use crate::statistics::{Bounds, Estimate, Tally};
use serde::{Deserialize, Serialize};

/// A target's tolerance is by default this share of it.
const USUAL_TOLERANCE: f64 = 0.05;
/// No test may have more matches than this, so no more are ever advised.
pub(crate) const MOST_MATCHES: usize = 20_000_000;

const FIRST_LOOK: u64 = 256;

/// Where a metric's whole interval lies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// Within the tolerance of the target.
    Met,
    /// Outside it.
    Missed,
    /// Partly within and partly outside.
    #[default]
    Undecided,
}

/// Whether the champions bring a metric to its target.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TargetResult {
    /// The value that was asked for.
    pub target: f64,
    /// How far from the target is near enough.
    #[serde(default)]
    pub tolerance: f64,
    /// Whether the metric is that near.
    #[serde(default)]
    pub verdict: Verdict,
    /// While undecided: about how many matches would settle it, if the mean stayed where it is.
    /// Nothing if one match gave no spread to go by, or if it would take more than a test may have.
    #[serde(default)]
    pub matches_to_settle: Option<usize>,
}

/// 5% of the target. For a target of 0 it is 5% of the metric's range, or of 1 if that has no end.
pub(crate) fn usual_tolerance(target: f64, bounds: &Bounds) -> f64 {
    let range = Some(bounds.end() - bounds.start()).filter(|range| range.is_finite());
    USUAL_TOLERANCE * if target == 0.0 { range.unwrap_or(1.0) } else { target.abs() }
}

/// The totals of matches at which a test that may stop early looks at its figures. The last is `most`.
pub(crate) fn looks(most: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(FIRST_LOOK.min(most)), move |&total| {
        (total < most).then(|| most.min(total + total / 2))
    })
}

/// Whether a test may stop at one of its [`looks`]. Each look is one more chance of a lucky
/// verdict, so that must hold even with the interval of half as many matches. A look then errs
/// about once in 350 times, which leaves all of them together under the 2.5% that the last may add.
pub(crate) fn is_settled(target: f64, tolerance: f64, found: &Tally, bounds: &Bounds) -> bool {
    let cautious = found.scaled_to(found.count() as usize / 2).estimate_within(bounds);
    TargetResult::of_interval(target, tolerance, cautious).verdict != Verdict::Undecided
}

impl TargetResult {
    /// `found` has the metric of each match, which lies within `bounds`.
    pub(crate) fn of(target: f64, tolerance: f64, found: &Tally, bounds: &Bounds) -> Self {
        let mut result = Self::of_interval(target, tolerance, found.estimate_within(bounds));
        if result.verdict == Verdict::Undecided {
            result.matches_to_settle = result.matches_to_settle(found, bounds);
        }
        result
    }

    /// The verdict alone. An interval of no width is from matches that happened to be alike, and meets nothing.
    pub(crate) fn of_interval(target: f64, tolerance: f64, found: Estimate) -> Self {
        let least = target - tolerance;
        let most = target + tolerance;
        let verdict = match found.low.zip(found.high) {
            Some((low, high)) if least <= low && low < high && high <= most => Verdict::Met,
            Some((low, high)) if high < least || most < low => Verdict::Missed,
            _ => Verdict::Undecided,
        };
        Self { target, tolerance, verdict, matches_to_settle: None }
    }

    fn matches_to_settle(&self, found: &Tally, bounds: &Bounds) -> Option<usize> {
        let margin = found.estimate_within(bounds).margin()?;
        let after = |matches: usize| found.scaled_to(matches).estimate_within(bounds);
        let decides = |matches| {
            Self::of_interval(self.target, self.tolerance, after(matches)).verdict
                != Verdict::Undecided
        };
        // A mean on the tolerance's very edge is there by chance, and a much finer test will move it off.
        let finer = margin.min(self.tolerance) / 2.0;
        let is_finer = |matches| after(matches).margin().is_some_and(|margin| margin <= finer);
        let played = found.count() as usize;
        fewest_above(played, decides).or_else(|| fewest_above(played, is_finer))
    }
}

/// The fewest matches that suffice, where more than `too_few` are needed.
fn fewest_above(mut too_few: usize, suffice: impl Fn(usize) -> bool) -> Option<usize> {
    let mut enough = MOST_MATCHES;
    if !suffice(enough) {
        return None;
    }
    while too_few + 1 < enough {
        let middle = too_few.midpoint(enough);
        if suffice(middle) { enough = middle } else { too_few = middle }
    }
    Some(enough)
}
