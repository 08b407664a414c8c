//! Racing: a generation's matches go to the genomes that might be among its best.
//!
//! All start with a few matches. After each round, those who are clearly behind the last of the
//! leading quarter drop out, and the others double their matches. All play the same seeds, so
//! they are compared match by match, which takes the luck of the seed out.

use super::contest::Contest;
use crate::Error;
use crate::evaluate::Evaluator;
use crate::played::Played;
use crate::search::Score;
use crate::statistics::Tally;

/// The first round has one in this many of the usual matches, and at least `LEAST_MATCHES`.
const FIRST_ONE_IN: usize = 4;
const LEAST_MATCHES: usize = 3;
const LEADERS_ONE_IN: usize = 4;
/// Behind by this many standard errors is clearly behind. Dropping a good genome now and then
/// costs less than playing on with many bad ones.
const CLEARLY: f64 = 1.0;

/// No genome plays more than `matches`.
pub(super) fn race(
    contest: &mut Contest<'_>,
    evaluator: &mut Evaluator,
    points: &[&[f64]],
    matches: usize,
    seed: impl Fn(usize) -> u64,
) -> Result<Vec<Score>, Error> {
    let objective = &contest.population.objective;
    let mut results = vec![Played::default(); points.len()];
    let mut runners: Vec<usize> = (0..points.len()).collect();
    let mut round = 0..(matches / FIRST_ONE_IN).max(LEAST_MATCHES).min(matches);
    loop {
        let entrants: Vec<_> = runners.iter().map(|&index| points[index]).collect();
        for (&index, played) in
            runners.iter().zip(contest.play(evaluator, &entrants, round.clone(), &seed)?)
        {
            results[index].append(played);
        }
        if round.end == matches {
            break;
        }
        let scores: Vec<_> =
            runners.iter().map(|&index| objective.score(&results[index])).collect();
        let pace =
            &scores[Score::ranking(&scores)[points.len().div_ceil(LEADERS_ONE_IN) - 1]].samples;
        let keeps_up = |score: &Score| {
            let lead: Tally =
                score.samples.iter().zip(pace).map(|(own, pace)| own - pace).collect();
            lead.mean() + CLEARLY * lead.standard_error() >= 0.0
        };
        let is_leader = |place: usize| place < points.len().div_ceil(LEADERS_ONE_IN);
        let mut kept: Vec<_> = Score::ranking(&scores)
            .into_iter()
            .enumerate()
            .filter(|&(place, at)| is_leader(place) || keeps_up(&scores[at]))
            .map(|(_, at)| runners[at])
            .collect();
        kept.sort_unstable();
        (runners, round) = (kept, round.end..matches.min(2 * round.end));
    }

    // One who dropped out played only some seeds, so how easy those were for the finishers is taken off.
    let mut scores: Vec<_> = results.iter().map(|played| objective.score(played)).collect();
    let par: Vec<f64> = (0..matches)
        .map(|at| {
            runners.iter().map(|&index| scores[index].samples[at]).sum::<f64>()
                / runners.len() as f64
        })
        .collect();
    let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
    scores
        .iter_mut()
        .for_each(|score| score.fitness += mean(&par) - mean(&par[..score.samples.len()]));
    Ok(scores)
}
