//! Keeping an explanation with its run.

use crate::report::{Theme, charts};
use crate::store::{Explanation, RunData};
use crate::{Error, files, json, layout};

/// Writes `explain.json` and `explain.svg` into the run's folder.
/// It is an error if another run has taken that folder's place since `run` was read.
pub fn save_explanation(explanation: &Explanation, run: &RunData) -> Result<(), Error> {
    // A league scores its earlier champions again, so only what training found says which run it is.
    let training = |run: &RunData| -> Vec<_> {
        run.history.iter().map(|row| (row.matches, row.mean)).collect()
    };
    if !RunData::read(&run.path).is_ok_and(|now| training(&now).starts_with(&training(run))) {
        return Err(Error::FolderGone(run.path.clone()));
    }
    files::write_file(&run.path.join(layout::EXPLANATION), json::pretty(explanation).as_bytes())?;
    let plot = charts::responses(explanation).to_svg(Theme::Light);
    files::write_file(&run.path.join(layout::EXPLANATION_PLOT), plot.as_bytes())
}
