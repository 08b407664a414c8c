//! One contract for every search, and what is special to each.

use dainte::search::{Axis, CmaEs, Es, Ga, MapElites, Nsga2, Problem, RandomSearch, Score, Search};
use dainte::sim::internal::container::{decode, encode};
use dainte::sim::random::Key;

fn problem(dimensions: usize, population: usize, seed: u64) -> Problem {
    let mut problem = Problem::new(dimensions, population, seed);
    problem.axes = vec![Axis { min: 0.0, max: 1.0, cells: 4 }];
    problem
}

fn bowl(point: &[f64]) -> f64 {
    -point.iter().map(|x| (x - 0.3) * (x - 0.3)).sum::<f64>()
}

/// Gives the best fitness that was seen.
fn advance<S: Search>(
    search: &mut S,
    generations: usize,
    mut fitness: impl FnMut(&[f64]) -> f64,
) -> f64 {
    let mut best = f64::NEG_INFINITY;
    for _ in 0..generations {
        let scores: Vec<_> = search
            .ask()
            .iter()
            .map(|point| Score::new(fitness(point)).described(vec![point[0]]))
            .collect();
        best = scores.iter().map(|score| score.fitness).fold(best, f64::max);
        search.tell(&scores);
    }
    best
}

macro_rules! contract {
    ($($name:ident: $search:ty, $least_population:literal, $reaches:literal;)*) => {$(
        mod $name {
            use super::*;

            #[test]
            fn asks_for_a_population_in_the_unit_cube_whatever_it_is_told() {
                let answers: [fn(&[f64]) -> f64; 5] = [bowl, |_| 0.0, |_| f64::NAN, |p| -1e300 * p[0], |p| if p[0] > 0.5 { f64::NAN } else { p[0] }];
                for (dimensions, population) in [(1, $least_population), (2, 7), (9, 48), (70, 13)] {
                    for answer in answers {
                        let mut search = <$search>::new(&problem(dimensions, population, 1)).unwrap();
                        for _ in 0..60 {
                            assert_eq!(search.ask().len(), population);
                            assert!(search.ask().iter().all(|point| point.len() == dimensions && point.iter().all(|x| (0.0..=1.0).contains(x))));
                            advance(&mut search, 1, answer);
                        }
                    }
                }
                assert!(<$search>::new(&problem(3, $least_population - 1, 1)).is_err() && <$search>::new(&problem(0, 48, 1)).is_err());
            }

            #[test]
            fn goes_on_from_its_saved_state_as_if_never_stopped_and_otherwise_with_another_seed() {
                let [mut unbroken, mut broken, other] = [1, 1, 2].map(|seed| <$search>::new(&problem(6, 24, seed)).unwrap());
                assert_ne!(unbroken.ask(), other.ask());
                for _ in 0..20 {
                    broken = decode(&encode(&broken)).unwrap();
                    assert_eq!(advance(&mut unbroken, 1, bowl), advance(&mut broken, 1, bowl));
                    assert_eq!(unbroken.ask(), broken.ask());
                }
            }

            #[test]
            fn gets_near_the_bottom_of_a_bowl() {
                let best = advance(&mut <$search>::new(&problem(6, 24, 1)).unwrap(), 200, bowl);
                assert!(best > $reaches, "{best}");
            }

            #[test]
            fn starts_round_the_point_that_it_is_given() {
                let mut focused = problem(6, 24, 1);
                (focused.start, focused.step) = (Some(vec![0.8; 6]), Some(0.01));
                assert!(<$search>::new(&focused).unwrap().ask().iter().flatten().all(|x| (x - 0.8).abs() < 0.05));
            }
        }
    )*};
}

contract! {
    ga: Ga, 2, -1e-4;
    cma_es: CmaEs, 4, -1e-12;
    es: Es, 2, -5e-3;
    map_elites: MapElites, 6, -0.03;
    nsga_ii: Nsga2, 4, -1e-4;
    random: RandomSearch, 1, -0.08;
}

/// As pycma was measured: 10 dimensions, a start uniform in -4 to 4, sigma 2, the median of 11 seeds.
/// The cube stands for -50 to 50, so that its bounds play no part.
#[test]
fn cma_es_needs_at_most_a_quarter_more_evaluations_than_pycma() {
    type Function = fn(&[f64]) -> f64;
    let functions: [(&str, f64, Function); 3] = [
        ("sphere", 1435.0, |x| x.iter().map(|x| x * x).sum()),
        ("ellipsoid", 3970.0, |x| {
            (0..).zip(x).map(|(i, x)| 1e6_f64.powf(f64::from(i) / 9.0) * x * x).sum()
        }),
        ("rosenbrock", 5137.0, |x| {
            x.windows(2).map(|w| 100.0 * (w[1] - w[0] * w[0]).powi(2) + (1.0 - w[0]).powi(2)).sum()
        }),
    ];
    for (name, pycma, function) in functions {
        let evaluations = |seed: u64| {
            let mut problem = Problem::new(10, 10, seed);
            problem.start = Some(
                (0..10)
                    .map(|i| 0.46 + 0.08 * Key::new(seed).purpose("start").with(i).uniform())
                    .collect(),
            );
            problem.step = Some(0.02);
            let mut search = CmaEs::new(&problem).unwrap();
            let fitness = |point: &[f64]| {
                -function(&point.iter().map(|x| 100.0 * x - 50.0).collect::<Vec<_>>())
            };
            10 * (1..2000).find(|_| advance(&mut search, 1, fitness) > -1e-8).unwrap_or(2000)
        };
        let mut counts: Vec<u32> = (1..=11).map(evaluations).collect();
        counts.sort_unstable();
        println!("{name}: {} evaluations against {pycma}", counts[5]);
        assert!(f64::from(counts[5]) <= 1.25 * pycma, "{name}: {counts:?}");
    }
}

#[test]
fn cma_es_converges_on_a_bound_and_in_its_diagonal_form() {
    for dimensions in [10, 100] {
        let mut search = CmaEs::new(&Problem::new(dimensions, 20, 1)).unwrap();
        let best = |index: usize| [-0.5, 0.3, 1.5_f64][index % 3];
        advance(&mut search, 900, |point| {
            -point.iter().enumerate().map(|(index, x)| (x - best(index)).powi(2)).sum::<f64>()
        });
        assert!(
            search
                .favourite()
                .unwrap()
                .iter()
                .enumerate()
                .all(|(index, x)| (x - best(index).clamp(0.0, 1.0)).abs() < 1e-5)
        );
    }
}

#[test]
fn es_descends_in_thousands_of_dimensions_and_saves_no_more_for_a_larger_population() {
    let mut search = Es::new(&Problem::new(3000, 80, 1)).unwrap();
    let before = bowl(&search.favourite().unwrap());
    advance(&mut search, 150, bowl);
    assert!(
        bowl(&search.favourite().unwrap()) > 0.5 * before,
        "{} from {before}",
        bowl(&search.favourite().unwrap())
    );
    assert!(encode(&search).len() < 3000 * 25);
}

/// Every point is worth 0, with noise of deviation 1. Keeping the luckiest of the 2,400 scores that
/// each cell gets would leave about 3.5 in it.
#[test]
fn no_cell_of_the_archive_is_held_by_a_lucky_score() {
    let (mut search, mut noise) = (MapElites::new(&problem(3, 48, 1)).unwrap(), Key::new(1));
    advance(&mut search, 200, |_| {
        noise = noise.with(0);
        noise.normal()
    });
    let elites = search.elites();
    assert_eq!(elites.len(), 4);
    assert!(
        elites.iter().all(|elite| elite.scorings >= 3)
            && elites.iter().map(|elite| elite.fitness).sum::<f64>() / 4.0 < 1.2,
        "{elites:?}"
    );
}

/// Asks for `POINTS` points whose every gene is `TENTHS` tenths.
#[derive(serde::Serialize, serde::Deserialize)]
struct Stubborn<const POINTS: usize, const TENTHS: u8>(Vec<Vec<f64>>);

impl<const POINTS: usize, const TENTHS: u8> Search for Stubborn<POINTS, TENTHS> {
    fn new(problem: &Problem) -> Result<Self, String> {
        Ok(Self(vec![vec![f64::from(TENTHS) / 10.0; problem.dimensions]; POINTS]))
    }

    fn ask(&self) -> &[Vec<f64>] {
        &self.0
    }

    fn tell(&mut self, _: &[Score]) {}
}

#[test]
fn a_run_refuses_a_search_that_breaks_the_contract() {
    use dainte::{Destination, Evaluator, Registry, Run, Source};
    let evolve = |registry: Registry| {
        let text = "evolve = { population = 4, generations = 1, test = 2 }";
        let experiment = Source::from_text("test", text).unwrap().read(&registry).unwrap();
        let folder = tempfile::tempdir().unwrap();
        let mut run = Run::create(&experiment, Destination::At(folder.path())).unwrap();
        run.evolve(&mut Evaluator::default(), |_| {}).err().map(|error| error.to_string())
    };
    assert_eq!(evolve(Registry::default().with_search::<Stubborn<4, 10>>("ga")), None);
    let refusal = "the search \"ga\" must ask for 4 points, each of 9 numbers from 0 to 1";
    assert_eq!(evolve(Registry::default().with_search::<Stubborn<3, 10>>("ga")).unwrap(), refusal);
    assert_eq!(evolve(Registry::default().with_search::<Stubborn<4, 11>>("ga")).unwrap(), refusal);
}
