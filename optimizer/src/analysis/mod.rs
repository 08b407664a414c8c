//! From runs to numbers: intervals, comparisons, curves, and what each stat is worth.

pub(crate) mod compare;
pub(crate) mod curves;
mod cycles;
#[cfg(feature = "cli")]
pub(crate) mod equal_effort;
pub(crate) mod explain;
pub(crate) mod groups;
pub(crate) mod metric_curves;
mod probe;
mod shapley;
mod shares;
pub(crate) mod standings;

pub use crate::statistics::Estimate;
pub(crate) use compare::{Comparison, Contrast, GroupResult};
pub(crate) use curves::{Along, Band, Curve, Measure};
pub(crate) use groups::Group;
