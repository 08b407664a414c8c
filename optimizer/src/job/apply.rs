//! Writing a run's tuned numbers into the user's own file.

use crate::evaluate::{Evaluator, Under};
use crate::experiment::{Experiment, Judged, Lineup, Source, StatPlace, all_stats};
use crate::files::editing::{Edit, edited, moved};
use crate::files::{Output, check_not_folder, read_to_edit, write_file};
use crate::played::Played;
use crate::results::{Application, Change};
use crate::statistics::Tally;
use crate::store::RunData;
use crate::store::tuned::Tuned;
use crate::target::{Verdict, looks};
use crate::words::to_digits;
use crate::{Error, Registry, layout, seeds};
use std::path::Path;

/// The digits of a number where no target says how many it needs.
const USUAL_DIGITS: usize = 3;
const MOST_DIGITS: usize = 5;
/// A rounding gets this many times the matches of the run's own test, to show that it meets the targets too.
const LONGEST_TEST: u64 = 4;

/// An experiment's text with a run's numbers in it. Nothing has been written to disk.
pub struct Applied {
    /// The new text.
    pub text: String,
    /// What was changed, and what was not.
    pub result: Application,
}

/// To some digits, and within its bounds. A number that was nearer as it stood stays so.
fn rounded(number: &Tuned, digits: usize) -> f64 {
    let bounds = number.min.min(number.value)..=number.max.max(number.value);
    let mut roundings = (digits..=MOST_DIGITS).map(|digits| to_digits(number.value, digits));
    let nearest = roundings.find(|value| bounds.contains(value)).unwrap_or(number.value);
    if (number.baseline - number.value).abs() <= (nearest - number.value).abs() {
        number.baseline
    } else {
        nearest
    }
}

fn fielding(experiment: &Experiment, numbers: &[Tuned], digits: usize) -> Result<Lineup, Error> {
    let mut scenario = experiment.scenario.clone();
    for number in numbers {
        let stats = scenario.teams()[number.place.team]
            .stats
            .with(number.place.stat, rounded(number, digits));
        scenario = scenario.with_stats(number.place.team, stats.map_err(Error::failed)?);
    }
    Ok(all_stats(&scenario))
}

/// Plays until every target is decided, or one is missed, or it has had the `most` matches.
fn judge(
    experiment: &Experiment,
    lineup: Lineup,
    most: u64,
    evaluator: &mut Evaluator,
) -> Result<Judged, Error> {
    let mut played = Played::default();
    let mut judged = Judged::default();
    let mut done = 0;
    for total in looks(most) {
        let seeds = seeds::audit(experiment.seed, done..total as usize);
        played.append(
            evaluator
                .table(experiment, [lineup.clone()], &seeds, Under::Training)?
                .remove(0)
                .training,
        );
        done = total as usize;
        let tally =
            |column| played.by_seed(column, experiment.matches_per_seed()).into_iter().collect();
        let tallies: Vec<Tally> = (0..experiment.metrics().len()).map(tally).collect();
        judged = experiment.judge(&tallies);
        if experiment.are_targets_settled(&tallies)
            || judged.targets.values().any(|target| target.verdict == Verdict::Missed)
        {
            break;
        }
    }
    judged.metrics.retain(|name, _| judged.targets.contains_key(name));
    Ok(judged)
}

/// The fewest digits with which the targets that the run met are still met, and what they then come to.
fn fewest_digits(
    run: &RunData,
    experiment: &Experiment,
    numbers: &[Tuned],
    evaluator: &mut Evaluator,
) -> Result<(usize, Judged), Error> {
    let Some(summary) = run.summary.as_ref().filter(|summary| !summary.targets.is_empty()) else {
        return Ok((USUAL_DIGITS, Judged::default()));
    };
    let are_met = |targets: &indexmap::IndexMap<String, crate::TargetResult>| {
        targets.values().all(|target| target.verdict == Verdict::Met)
    };
    let most = LONGEST_TEST * summary.test_matches as u64;
    let mut digits = if are_met(&summary.targets) { 1 } else { USUAL_DIGITS };
    loop {
        let lineup = fielding(experiment, numbers, digits)?;
        let is_last = digits == MOST_DIGITS || !are_met(&summary.targets);
        if is_last || experiment.fielding(&lineup).check_rules().is_ok() {
            let judged = judge(experiment, lineup, most, evaluator)?;
            if is_last || are_met(&judged.targets) {
                return Ok((digits, judged));
            }
        }
        digits += 1;
    }
}

/// Whether two experiments have the same game, apart from some numbers.
fn are_otherwise_same(run: &Experiment, file: &Experiment, numbers: &[Tuned]) -> bool {
    let plain = |experiment: &Experiment| {
        let mut scenario = experiment.scenario.clone();
        for number in numbers {
            let team = scenario.team_index(&run.scenario.teams()[number.place.team].name).ok()?;
            scenario = scenario.with_stats(
                team,
                scenario.teams()[team].stats.with(number.place.stat, number.baseline).ok()?,
            );
        }
        let mut definition = scenario.definition();
        definition.arena.map.iter_mut().for_each(|map| map.name.clear());
        Some(definition)
    };
    plain(run) == plain(file)
}

impl Applied {
    /// Applies a run to the experiment file at `path`, and writes the result there or to `out`.
    pub fn to_file(
        run: &RunData,
        path: &Path,
        out: Option<&Path>,
        registry: &Registry,
        evaluator: &mut Evaluator,
    ) -> Result<Application, Error> {
        check_not_folder(path, layout::EXPERIMENT)?;
        if !path.exists() {
            Source::open(path)?;
            let name = path.display();
            return Err(Error::input(
                path,
                format!(
                    "this is a preset, and no file; make one with `dainte init {name} > {name}.toml`"
                ),
            ));
        }
        let out = out.unwrap_or(path);
        if out != path || path.ends_with(layout::EXPERIMENT) {
            Output::Experiment.check(out, &[])?;
        }
        let text = read_to_edit(path)?;
        let applied = Self::of(run, path, &text, registry, evaluator)?;
        if read_to_edit(path)? != text {
            return Err(Error::input(
                path,
                "it was edited while the numbers were being rounded, so nothing was written; apply them again",
            ));
        }
        if out != path || applied.text != text {
            write_file(
                out,
                moved(&applied.text, path, out)
                    .map_err(|cause| Error::input(path, cause))?
                    .as_bytes(),
            )?;
        }
        Ok(applied.result)
    }

    /// `text` is that of the experiment at `path`. It plays matches, to see how few digits will do.
    pub fn of(
        run: &RunData,
        path: &Path,
        text: &str,
        registry: &Registry,
        evaluator: &mut Evaluator,
    ) -> Result<Self, Error> {
        let experiment = run.experiment(registry)?;
        let numbers = run.tuned(&experiment)?;
        let file = Source::from_text_at(path, text)?.read_to_play(registry)?;
        let mut present = Vec::new();
        for number in &numbers {
            let team =
                file.scenario.team_index(&experiment.scenario.teams()[number.place.team].name).ok();
            let team = team.filter(|&team| {
                StatPlace::of(&file.scenario, team, number.place.stat).path == number.place.path
            });
            let missing = || {
                Error::input(
                    path,
                    format!(
                        "it has no {}, which the run has tuned; is this the file that the run was made from?",
                        number.place.name
                    ),
                )
            };
            present.push(
                team.and_then(|team| file.scenario.teams()[team].stats.get(number.place.stat))
                    .ok_or_else(missing)?,
            );
        }
        let (digits, Judged { metrics, targets }) =
            fewest_digits(run, &experiment, &numbers, evaluator)?;
        let is_same_game = are_otherwise_same(&experiment, &file, &numbers);
        let mut result = Application {
            engine: dainte_sim::ENGINE,
            digits,
            is_same_game,
            metrics,
            targets,
            ..Application::default()
        };

        let mut new_text = text.to_owned();
        for (number, from) in numbers.iter().zip(present) {
            let change = Change {
                number: number.place.name.clone(),
                baseline: number.baseline,
                from,
                to: rounded(number, digits),
            };
            if from != change.to && from != number.baseline {
                result.kept.push(change);
            } else if from != change.to {
                new_text =
                    edited(&new_text, &Edit::SetNumber(number.place.path.clone(), change.to))
                        .map_err(|cause| Error::input(path, cause))?;
                result.changes.push(change);
            }
        }
        Source::from_text_at(path, &new_text)?.read_to_play(registry)?;
        result.difference = diffy::DiffOptions::new()
            .set_context_len(0)
            .create_patch(text, &new_text)
            .to_string()
            .lines()
            .skip(2)
            .map(|line| format!("{line}\n"))
            .collect();
        Ok(Self { text: new_text, result })
    }
}
