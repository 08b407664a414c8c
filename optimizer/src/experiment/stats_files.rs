//! Finding the file of stats that `--stats` names, and the run that wrote it.

use super::overrides;
use crate::files::{parse_file, read_text};
use crate::layout;
use dainte_sim::InputError;
use dainte_sim::internal::Place;
use dainte_sim::internal::settings::Setting;
use std::path::{Path, PathBuf};

/// Lays `PATH` or `TEAM=PATH` over a file. The path is looked for in `beside`, and then in the working folder.
pub(super) fn overlay(file: &mut Setting, named: &Path, beside: &Path) -> Result<(), InputError> {
    let found =
        |path: &Path| [beside.join(path), path.to_owned()].into_iter().find(|path| path.exists());
    let (team, path) = match named.to_str().and_then(|text| text.split_once('=')) {
        Some((team, path)) if found(named).is_none() => (Some(team.trim()), Path::new(path.trim())),
        _ => (None, named),
    };
    let path = champion_file(&found(path).unwrap_or_else(|| path.to_owned()))?;
    let stats = Setting::parse_stats(&path.display().to_string(), &read_text(&path)?)?;
    let experiment = path.with_file_name(layout::EXPERIMENT);
    let is_of_run = path.ends_with(layout::BEST) && experiment.is_file();
    let run = is_of_run.then(|| parse_file(&experiment)).transpose()?;
    overrides::overlay_stats(file, &stats, run.as_ref(), team)
}

/// The file itself, or the `best.toml` of a run's folder.
fn champion_file(path: &Path) -> Result<PathBuf, InputError> {
    let best = path.join(layout::BEST);
    match (path.is_dir(), best.is_file()) {
        (false, _) => Ok(path.to_owned()),
        (true, true) => Ok(best),
        (true, false) => Err(Place::new(&path.to_string_lossy()).error(format!(
            "this folder has no {}; name a run that has a champion, or such a file",
            layout::BEST
        ))),
    }
}
