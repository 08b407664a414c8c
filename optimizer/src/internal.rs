//! What the viewer, the Python package and the tests need of this crate. It is not for users, and may change in any release.
//!
//! The same goes for every method that is hidden from the documentation.

pub use crate::analysis::curves::{Along, Band, Curve, Measure};
pub use crate::analysis::explain::{ExplanationPlan, ExplanationProgress};
pub use crate::analysis::groups::Group;
pub use crate::analysis::metric_curves::MetricCurves;
#[cfg(feature = "cli")]
pub use crate::cli::run_with;
pub use crate::equilibrium::Equilibrium;
pub use crate::evaluate::{
    Ended, Episodes, Observed, PlayLength, PlayReport, PlayedMatch, Sampling, Scoring, Spending,
    Stop, playing_threads,
};
pub use crate::experiment::{Condition, Evolve, Preset, StatPlace};
pub use crate::files::editing::{Edit, Step, edited, moved};
pub use crate::files::{Output, is_replay, read_to_edit, write_file};
pub use crate::genome::{Gene, Genome};
pub use crate::job::{
    Applied, Audit, Description, Exploit, Extension, Job, Size, Study, Sweep, Tournament,
    TournamentPlan, check, save_explanation,
};
pub use crate::layout::Kind;
pub use crate::report::charts::{
    curves as curves_chart, fitness as fitness_chart, responses as responses_chart,
};
pub use crate::report::render::outcome;
pub use crate::report::render::palette::{
    Colour, Palette, hex, item_colour, series_colour, zone_colour,
};
pub use crate::report::render::svg::{Drawing, Font, Paint, outline};
pub use crate::report::{
    Bar, Block, Cell, Chart, Example, Panel, Report, Section, Series, Table, Theme, Topic,
    comparison_json, result_json,
};
pub use crate::results::{
    ArchiveRow, Exploitation, Exploited, MatrixRow, Ranked, Standings, StatChange,
};
pub use crate::search::outside::OutsideSearch;
pub use crate::statistics::{Repeats, Welch, holm};
pub use crate::store::{
    AuditData, Explanation, ExploitData, Pick, Record, Recording, ReplayInput, Response, RunData,
    SenseEffect, Settings, StatEffect, StatName, StudyData, TournamentData, check_checkpoint,
    export_frames, find_jobs, find_runs, is_live,
};
pub use crate::words::{counted, figure, metric_text, to_digits, wins_text};
