//! Verdicts on groups of runs that share their test matches, against made-up scores of known truth.

use dainte::analysis::Estimate;
use dainte::internal::{Repeats, Welch};
use dainte::sim::random::Key;

/// The standard deviations of what goes into a score.
#[derive(Clone, Copy)]
struct Noise {
    /// Between the true fitnesses of a group's champions.
    search: f64,
    /// What a match does to all of a group's champions alike, and what to each by itself.
    shared: f64,
    own: f64,
}

/// All repeats find the same champion, so all of a match's luck is shared.
const CONVERGED: Noise = Noise { search: 0.0, shared: 0.17, own: 0.0 };
const SCATTERED: Noise = Noise { search: 0.03, shared: 0.05, own: 0.15 };

fn scores(key: Key, truth: f64, noise: Noise, runs: u64, matches: u64) -> Vec<Vec<f64>> {
    let run = |run: u64| {
        let fitness = truth + noise.search * key.purpose("search").with(run).normal();
        let score = |at: u64| {
            let shared = noise.shared * key.purpose("shared").with(at).normal();
            fitness + shared + noise.own * key.with(run).with(at).normal()
        };
        (0..matches).map(score).collect()
    };
    (0..runs).map(run).collect()
}

fn share_of_studies(studies: u64, holds: impl Fn(Key) -> bool) -> f64 {
    (0..studies).map(Key::new).filter(|&study| holds(study)).count() as f64 / studies as f64
}

fn without_scores(scores: &[Vec<f64>]) -> Repeats {
    let champions: Vec<_> = scores.iter().map(|run| Estimate::of(run.iter().copied())).collect();
    Repeats::of_estimates(&champions, scores[0].len()).unwrap()
}

#[test]
fn equal_groups_are_seldom_called_different_whether_or_not_their_repeats_converge() {
    for (noise, matches) in [(CONVERGED, [50, 50]), (SCATTERED, [50, 50]), (CONVERGED, [20, 80])] {
        let false_share = |summarise: fn(&[Vec<f64>]) -> Repeats| {
            share_of_studies(1000, |study| {
                let [a, b] = [0, 1].map(|group| {
                    summarise(&scores(study.with(group), 0.5, noise, 5, matches[group as usize]))
                });
                a.against(&b).unwrap().p < 0.05
            })
        };
        let with_scores = false_share(|scores| Repeats::of_scores(scores).unwrap());
        assert!((0.02..0.07).contains(&with_scores), "{with_scores}");
        assert!(false_share(without_scores) < with_scores);
    }
}

#[test]
fn a_groups_interval_holds_the_truth_nineteen_times_in_twenty() {
    for noise in [CONVERGED, SCATTERED] {
        let held = share_of_studies(1000, |study| {
            let found = Repeats::of_scores(&scores(study, 0.5, noise, 5, 50)).unwrap().estimate();
            found.low < Some(0.5) && Some(0.5) < found.high
        });
        assert!((0.92..0.98).contains(&held), "{held}");
    }
}

#[test]
fn luck_that_both_groups_share_cancels() {
    let a = scores(Key::new(1), 0.5, CONVERGED, 3, 50);
    let mut b = a.clone();
    b.iter_mut().flatten().for_each(|score| *score -= 0.001);
    let [a, b] = [a, b].map(|scores| Repeats::of_scores(&scores).unwrap());
    assert!(a.against(&b).unwrap().p < 1e-6);
}

#[test]
fn with_no_luck_in_the_test_it_is_welchs() {
    let (a, b) = ([0.851, 0.848, 0.856, 0.843], [0.79, 0.83, 0.76]);
    let repeats = |means: &[f64]| {
        Repeats::of_scores(&means.iter().map(|&mean| vec![mean; 9]).collect::<Vec<_>>()).unwrap()
    };
    let found = repeats(&a).against(&repeats(&b)).unwrap().p;
    assert!((found - Welch::test(&a, &b).unwrap().p).abs() < 1e-9);
}
