//! From runs to answers: intervals, comparisons, response curves and plots.

mod chart;
mod compare;
mod curves;
mod estimate;
mod explain;
mod groups;
mod plots;

pub use chart::{Theme, escaped, series_colour};
pub use compare::{Comparison, Contrast, GroupResult};
pub use curves::{Along, Band, Curve, Measure};
pub(crate) use estimate::Tally;
pub use estimate::{Estimate, Welch, holm};
pub use explain::{Explanation, Response, StatEffect};
pub use groups::Group;
pub use plots::{curves_plot, explanation_plot, fitness_plot};
