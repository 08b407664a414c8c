//! Whether a metric is at its target, as far as some matches can tell.

use crate::statistics::{Bounds, Estimate, reach};
use serde::{Deserialize, Serialize};

/// A target's tolerance is by default this share of it.
const USUAL_TOLERANCE: f64 = 0.05;
/// Fewer matches than this can all give one value by chance, and their interval then has no width.
const LEAST_ALIKE: usize = 8;
/// No test may have more matches than this, so no more are ever advised.
pub(crate) const MOST_MATCHES: usize = 20_000_000;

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
    /// Whether that lies within the metric's interval. A wide interval holds any target, so go by
    /// [`Self::verdict`].
    pub met: bool,
    /// How far from the target is near enough.
    #[serde(default)]
    pub tolerance: f64,
    /// Whether the metric is that near.
    #[serde(default)]
    pub verdict: Verdict,
    /// While undecided: about how many matches would settle it, if the mean stayed where it is.
    /// Nothing if one match gave no spread to go by, or if the mean is at the tolerance's very edge.
    #[serde(default)]
    pub matches_to_settle: Option<usize>,
}

/// 5% of the target. For a target of 0 it is 5% of the metric's range, or of 1 if that has no end.
pub(crate) fn usual_tolerance(target: f64, bounds: &Bounds) -> f64 {
    let range = Some(bounds.end() - bounds.start()).filter(|range| range.is_finite());
    USUAL_TOLERANCE * if target == 0.0 { range.unwrap_or(1.0) } else { target.abs() }
}

impl TargetResult {
    /// `found` is the mean of this many `matches`, with its interval not yet cut to `bounds`.
    pub(crate) fn of(
        target: f64,
        tolerance: f64,
        found: Estimate,
        matches: usize,
        bounds: &Bounds,
    ) -> Self {
        let met =
            (found.low.unwrap_or(found.mean)..=found.high.unwrap_or(found.mean)).contains(&target);
        let (least, most) = (target - tolerance, target + tolerance);
        let Estimate { low, high, .. } = found.within(bounds);
        let verdict = match low.zip(high) {
            Some((low, high)) if low == high && matches < LEAST_ALIKE => Verdict::Undecided,
            Some((low, high)) if least <= low && high <= most => Verdict::Met,
            Some((low, high)) if high < least || most < low => Verdict::Missed,
            _ => Verdict::Undecided,
        };
        let room = (tolerance - (found.mean - target).abs()).abs();
        let matches_to_settle =
            matches_for_margin(found, matches, room).filter(|_| verdict == Verdict::Undecided);
        Self { target, met, tolerance, verdict, matches_to_settle }
    }
}

/// The fewest matches, each as noisy as those behind `found`, whose interval reaches no farther than `margin`.
fn matches_for_margin(found: Estimate, matches: usize, margin: f64) -> Option<usize> {
    let reach_of = |count: usize| Some(reach(count as f64 - 1.0)? / (count as f64).sqrt());
    let deviation = found.margin()? / reach_of(matches)?;
    let suffices = |count| reach_of(count).is_some_and(|reach| reach * deviation <= margin);
    let (mut too_few, mut enough) = (matches.max(LEAST_ALIKE - 1), MOST_MATCHES);
    if !suffices(enough) {
        return None;
    }
    while too_few + 1 < enough {
        let middle = too_few.midpoint(enough);
        if suffices(middle) { enough = middle } else { too_few = middle }
    }
    Some(enough)
}
