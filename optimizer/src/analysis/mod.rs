//! From runs to answers: intervals, comparisons, response curves and plots.

mod answer;
mod chart;
mod compare;
mod curves;
mod cycles;
mod explain;
mod groups;
mod metric_curves;
mod plots;
mod probe;
mod scale;
pub(crate) mod standings;

pub use crate::equilibrium::Equilibrium;
pub use crate::statistics::{Estimate, Repeats, Welch, holm};
pub use crate::store::{Explanation, Response, StatEffect};
pub use answer::{Answer, metric_text};
pub use chart::{Theme, escaped, series_colour};
pub use compare::{Comparison, Contrast, GroupResult};
pub use curves::{Along, Band, Curve, Measure};
pub use explain::{ExplanationPlan, Unfolding};
pub use groups::Group;
pub use metric_curves::MetricCurves;
pub use plots::{curves_plot, explanation_plot, fitness_plot, front_plot};
