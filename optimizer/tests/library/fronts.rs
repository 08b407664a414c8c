//! NSGA-II on the test problems of Zitzler, Deb and Thiele (2000) and on DTLZ2, whose fronts are known.

use dainte::search::{Nsga2, Problem, Score, Search, undominated};
use dainte::sim::random::Key;
use std::f64::consts::{FRAC_PI_2, PI};

/// The costs of the points that the search ends with. It is told them with some noise.
fn front(dimensions: usize, noise: f64, costs: impl Fn(&[f64]) -> Vec<f64>) -> Vec<Vec<f64>> {
    let (mut search, mut key) =
        (Nsga2::new(&Problem::new(dimensions, 100, 1)).unwrap(), Key::new(1));
    for _ in 0..300 {
        let score = |point: &Vec<f64>| {
            let noisy = costs(point).into_iter().map(|cost| {
                key = key.with(0);
                noise * key.normal() - cost
            });
            Score::new(0.0).with_objectives(noisy.collect())
        };
        let scores: Vec<_> = search.ask().iter().map(score).collect();
        search.tell(&scores);
    }
    search.front().iter().map(|point| costs(point)).collect()
}

/// The mean distance from each point of the true front to the nearest that was found.
fn distance(known: &[Vec<f64>], found: &[Vec<f64>]) -> f64 {
    let apart = |a: &Vec<f64>, b: &Vec<f64>| {
        a.iter().zip(b).map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt()
    };
    known
        .iter()
        .map(|point| found.iter().map(|other| apart(point, other)).fold(f64::MAX, f64::min))
        .sum::<f64>()
        / known.len() as f64
}

#[test]
fn convex_concave_and_broken_fronts_are_found_whole_also_under_noise() {
    let shapes: [fn(f64, f64) -> f64; 3] = [
        |x, g| 1.0 - (x / g).sqrt(),
        |x, g| 1.0 - (x / g).powi(2),
        |x, g| 1.0 - (x / g).sqrt() - x / g * (10.0 * PI * x).sin(),
    ];
    for (number, shape) in (1..).zip(shapes) {
        let gains: Vec<_> = (0..=200)
            .map(|step| f64::from(step) / 200.0)
            .map(|x| vec![-x, -shape(x, 1.0)])
            .collect();
        let known: Vec<_> =
            undominated(&gains).into_iter().map(|at| vec![-gains[at][0], -gains[at][1]]).collect();
        let costs = |point: &[f64]| {
            let g = 1.0 + 9.0 * point[1..].iter().sum::<f64>() / 29.0;
            vec![point[0], g * shape(point[0], g)]
        };
        for (noise, most) in [(0.0, 0.01), (0.02, 0.05)] {
            let off = distance(&known, &front(30, noise, costs));
            assert!(off < most, "ZDT{number} with a noise of {noise}: {off}");
        }
    }
}

#[test]
fn three_objectives_end_spread_over_a_sphere() {
    let on_sphere = |a: f64, b: f64, radius: f64| {
        let (a, b) = (a * FRAC_PI_2, b * FRAC_PI_2);
        vec![radius * a.cos() * b.cos(), radius * a.cos() * b.sin(), radius * a.sin()]
    };
    let known: Vec<_> = (0..121)
        .map(|at| on_sphere(f64::from(at / 11) / 10.0, f64::from(at % 11) / 10.0, 1.0))
        .collect();
    let found = front(12, 0.0, |point| {
        on_sphere(
            point[0],
            point[1],
            1.0 + point[2..].iter().map(|x| (x - 0.5).powi(2)).sum::<f64>(),
        )
    });
    assert!(distance(&known, &found) < 0.09);
}

#[test]
fn the_undominated_are_those_that_a_plain_search_finds() {
    for seed in 0..300 {
        let (key, objectives) = (Key::new(seed), 1 + seed % 4);
        let points: Vec<Vec<f64>> = (0..30)
            .map(|point| {
                (0..objectives).map(|axis| key.with(point).with(axis).below(5) as f64).collect()
            })
            .collect();
        let is_beaten = |own: &Vec<f64>| {
            points.iter().any(|other| other != own && other.iter().zip(own).all(|(a, b)| a >= b))
        };
        let mut found = undominated(&points);
        found.sort_unstable();
        assert_eq!(found, (0..30).filter(|&at| !is_beaten(&points[at])).collect::<Vec<_>>());
    }
}
