//! Intervals and tests, against SciPy 1.17 and against chance.

use dainte::analysis::Estimate;
use dainte::internal::{Band, Curve, Welch, holm};
use dainte::sim::random::Key;

#[test]
fn welch_and_student_agree_with_scipy() {
    let (a, b) = ([0.851, 0.848, 0.856, 0.843, 0.853, 0.85], [0.79, 0.83, 0.76, 0.81, 0.845]);
    let (test, mean) = (Welch::test(&a, &b).unwrap(), Estimate::of(a));
    let found = [Some(test.p), test.difference.low, test.difference.high, mean.low, mean.high];
    // From ttest_ind(a, b, equal_var=False) with its confidence_interval(), and t.interval on a.
    let scipy = [
        0.04423961901029886,
        0.0017762797091392321,
        0.08455705362419369,
        0.8455009052381522,
        0.8548324280951808,
    ];
    assert!(
        found.iter().zip(scipy).all(|(found, scipy)| (found.unwrap() - scipy).abs() < 1e-9),
        "{found:?}"
    );
    assert_eq!((Estimate::of([1.0]).low, Welch::test(&a, &[1.0])), (None, None));
}

#[test]
fn holm_multiplies_by_the_tests_left_and_keeps_the_order() {
    assert_eq!(holm(&[0.125, 0.03125, 0.75, 0.140625]), [0.375, 0.125, 0.75, 0.375]);
}

#[test]
fn equal_groups_are_called_different_about_one_time_in_twenty() {
    for groups in [2, 4] {
        let claims = |trial: &u64| {
            let sample = |group: u64| {
                (0..10)
                    .map(|run| Key::new(*trial).with(group).with(run).normal())
                    .collect::<Vec<_>>()
            };
            let pairs = (0..groups).flat_map(|a| (0..a).map(move |b| (a, b)));
            let p_values: Vec<_> =
                pairs.map(|(a, b)| Welch::test(&sample(a), &sample(b)).unwrap().p).collect();
            holm(&p_values).iter().any(|&p| p < 0.05)
        };
        let share = (0..4000).filter(claims).count() as f64 / 4000.0;
        println!("{groups} groups: {share}");
        assert!((0.03..0.06).contains(&share), "{groups} groups: {share}");
    }
}

#[test]
fn smoothing_is_not_pulled_to_zero_or_to_the_first_point() {
    assert_eq!(Curve(vec![[1.0, 3.0], [2.0, 6.0]]).smoothed(0.5).0, [[1.0, 3.0], [2.0, 5.0]]);
}

#[test]
fn a_band_holds_only_the_curves_that_get_so_far() {
    let flat = |length: u32, value: f64| Curve((1..=length).map(|x| [x.into(), value]).collect());
    let Band(points) = Band::of(&[flat(2, 1.0), flat(4, 3.0)]);
    assert_eq!(
        points.iter().map(|(_, at)| (at.mean, at.low.is_some())).collect::<Vec<_>>(),
        [(2.0, true), (2.0, true), (3.0, false), (3.0, false)]
    );
}

/// The chance of each number of wins in some matches, from none up.
fn binomial(matches: usize, share: f64) -> Vec<f64> {
    let mut chances = vec![1.0];
    for _ in 0..matches {
        let lost = chances.iter().map(|chance| chance * (1.0 - share)).chain([0.0]);
        let won = [0.0].into_iter().chain(chances.iter().map(|chance| chance * share));
        chances = lost.zip(won).map(|(lost, won)| lost + won).collect();
    }
    chances
}

fn interval_of(wins: usize, matches: usize) -> [f64; 2] {
    let found =
        Estimate::of_bounded((0..matches).map(|index| f64::from(index < wins)), &(0.0..=1.0));
    [found.low.unwrap(), found.high.unwrap()]
}

#[test]
fn an_interval_covers_a_true_share_also_near_the_bounds() {
    for matches in [8, 50, 500] {
        for share in [0.01, 0.1, 0.5, 0.96] {
            let covers = |&(wins, _): &(usize, f64)| {
                let [low, high] = interval_of(wins, matches);
                (low..=high).contains(&share)
            };
            let outcomes = binomial(matches, share).into_iter().enumerate();
            let coverage: f64 = outcomes.filter(covers).map(|(_, chance)| chance).sum();
            println!("{matches} matches, a share of {share}: {coverage:.3}");
            assert!(coverage >= 0.95, "{matches} matches, a share of {share}: {coverage}");
        }
    }
}

/// At each of their ends, a result as extreme as the one found has a chance of 2.5%.
#[test]
fn an_interval_is_no_wider_than_clopper_and_pearsons() {
    for (matches, step) in [(8, 1), (50, 1), (500, 20)] {
        for wins in (0..=matches).step_by(step) {
            let [low, high] = interval_of(wins, matches);
            let as_many: f64 = binomial(matches, low)[wins..].iter().sum();
            let as_few: f64 = binomial(matches, high)[..=wins].iter().sum();
            assert!(as_many.min(as_few) > 0.025 - 1e-7, "{wins} of {matches}: {as_many}, {as_few}");
        }
    }
}
