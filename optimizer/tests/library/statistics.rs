//! Intervals and tests, against SciPy 1.17 and against chance.

use dainte::analysis::{Band, Curve, Estimate, Welch, holm};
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
