//! CMA-ES with the active update, after Hansen's tutorial (arXiv:1604.00772), whose symbols the
//! fields name. Long genomes get the diagonal form of Ros and Hansen (2008), which learns faster.
//!
//! One constant is not the tutorial's. The step size learns at the rate that pycma has long used,
//! `c_sigma = (mu_eff + 2) / (n + mu_eff + 3)`, where the tutorial has `+ 5`. Stored runs depend on it.
//!
//! The distribution lives in all of space, and a smooth fold maps its samples into the unit cube.
//! The fold is flat at each bound, so an optimum on a bound becomes an ordinary smooth one.

use super::covariance::Covariance;
use super::{Problem, Score, Search};
use serde::{Deserialize, Serialize};

/// Above this many dimensions, only the diagonal of the covariance is learnt.
const MOST_FULL_DIMENSIONS: usize = 64;
const WIDE_STEP: f64 = 0.25;
/// Within this of a bound the fold is a parabola, and elsewhere it changes nothing.
const BEND: f64 = 0.05;
/// The distribution's widest deviation stays within these. Wider, it would wrap round the fold
/// and see only noise; narrower, its samples would be one point.
const DEVIATIONS: (f64, f64) = (1e-14, 0.5);

/// The covariance matrix adaptation evolution strategy.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CmaEs {
    #[serde(with = "super::v1")]
    problem: Problem,
    generation: u32,
    mean: Vec<f64>,
    sigma: f64,
    covariance: Covariance,
    /// The evolution paths p_sigma and p_c.
    sigma_path: Vec<f64>,
    covariance_path: Vec<f64>,
    points: Vec<Vec<f64>>,
}

/// The constants that follow from the dimensions and the population.
struct Rates {
    /// For each rank: positive for the better half, and negative for the worse.
    weights: Vec<f64>,
    mu_eff: f64,
    c_sigma: f64,
    d_sigma: f64,
    c_c: f64,
    c_1: f64,
    c_mu: f64,
}

impl Rates {
    fn new(problem: &Problem) -> Self {
        let n = problem.dimensions as f64;
        let lambda = problem.population;
        let raw: Vec<f64> =
            (1..=lambda).map(|rank| libm::log((lambda as f64 + 1.0) / 2.0 / rank as f64)).collect();
        let (better, worse) = raw.split_at(lambda / 2);
        let effective =
            |weights: &[f64]| squared_length(&[weights.iter().sum()]) / squared_length(weights);
        let mu_eff = effective(better);
        let speed_up =
            if problem.dimensions > MOST_FULL_DIMENSIONS { (n + 2.0) / 3.0 } else { 1.0 };
        let c_1 = speed_up * 2.0 / ((n + 1.3) * (n + 1.3) + mu_eff);
        let c_mu = (speed_up * 2.0 * (mu_eff - 1.75 + 1.0 / mu_eff)
            / ((n + 2.0) * (n + 2.0) + mu_eff))
            .min(1.0 - c_1);
        let c_sigma = (mu_eff + 2.0) / (n + mu_eff + 3.0);
        // The last of the three keeps the matrix positive definite.
        let negative = (1.0 + c_1 / c_mu)
            .min(1.0 + 2.0 * effective(worse) / (mu_eff + 2.0))
            .min((1.0 - c_1 - c_mu) / (n * c_mu));
        let above = better.iter().sum::<f64>();
        let below = -worse.iter().sum::<f64>();
        Self {
            weights: better
                .iter()
                .map(|w| w / above)
                .chain(worse.iter().map(|w| w * negative / below))
                .collect(),
            mu_eff,
            c_sigma,
            d_sigma: 1.0 + 2.0 * (((mu_eff - 1.0) / (n + 1.0)).sqrt() - 1.0).max(0.0) + c_sigma,
            c_c: (4.0 + mu_eff / n) / (n + 4.0 + 2.0 * mu_eff / n),
            c_1,
            c_mu,
        }
    }
}

impl CmaEs {
    /// The standard normal vector behind a member of this generation.
    fn normal(&self, member: usize) -> Vec<f64> {
        let key = self.problem.key(self.generation).with(member as u64);
        (0..self.problem.dimensions as u64).map(|index| key.with(index).normal()).collect()
    }

    /// Moves the matrix's overall size into sigma, so that neither drifts out of range in a long run.
    fn rescale(&mut self) {
        let scale = self.covariance.largest_scale();
        self.covariance.shrink(scale);
        self.covariance_path.iter_mut().for_each(|part| *part /= scale);
        self.sigma = (self.sigma * scale).clamp(DEVIATIONS.0, DEVIATIONS.1);
    }

    fn sample(&mut self) {
        let point = |member| {
            let step = self.covariance.shaped(&self.normal(member));
            self.mean
                .iter()
                .zip(step)
                .map(|(mean, step)| folded(mean + self.sigma * step))
                .collect()
        };
        self.points = (0..self.problem.population).map(point).collect();
    }
}

impl Search for CmaEs {
    fn new(problem: &Problem) -> Result<Self, String> {
        problem.check(4)?;
        let n = problem.dimensions;
        let mut search = Self {
            problem: problem.clone(),
            generation: 0,
            mean: problem
                .start
                .as_ref()
                .map_or(vec![0.5; n], |start| start.iter().copied().map(unfolded).collect()),
            sigma: problem.step.unwrap_or(WIDE_STEP),
            covariance: Covariance::new(n, n > MOST_FULL_DIMENSIONS),
            sigma_path: vec![0.0; n],
            covariance_path: vec![0.0; n],
            points: Vec::new(),
        };
        search.sample();
        Ok(search)
    }

    fn ask(&self) -> &[Vec<f64>] {
        &self.points
    }

    fn tell(&mut self, scores: &[Score]) {
        assert_eq!(scores.len(), self.points.len(), "tell needs a score for each point");
        let Rates { weights, mu_eff, c_sigma, d_sigma, c_c, c_1, c_mu } = Rates::new(&self.problem);
        let n = self.problem.dimensions as f64;
        let normals: Vec<_> =
            Score::ranking(scores).into_iter().map(|member| self.normal(member)).collect();
        let steps: Vec<_> = normals.iter().map(|normal| self.covariance.shaped(normal)).collect();
        let mut mean_normal = vec![0.0; self.problem.dimensions];
        for (normal, &weight) in normals.iter().zip(&weights).filter(|(_, weight)| **weight > 0.0) {
            blend(&mut mean_normal, 1.0, weight, normal);
        }
        let mean_step = self.covariance.shaped(&mean_normal);
        blend(&mut self.mean, 1.0, self.sigma, &mean_step);
        self.generation += 1;

        let gain = |rate: f64| (rate * (2.0 - rate) * mu_eff).sqrt();
        blend(
            &mut self.sigma_path,
            1.0 - c_sigma,
            gain(c_sigma),
            &self.covariance.rotated(&mean_normal),
        );
        let expected_length = n.sqrt() * (1.0 - 1.0 / (4.0 * n) + 1.0 / (21.0 * n * n));
        let haste = squared_length(&self.sigma_path).sqrt() / expected_length;
        // While sigma is growing fast, the covariance waits for it.
        let warm_up = (1.0 - libm::pow(1.0 - c_sigma, 2.0 * f64::from(self.generation))).sqrt();
        let steady = haste / warm_up < 1.4 + 2.0 / (n + 1.0);
        blend(
            &mut self.covariance_path,
            1.0 - c_c,
            if steady { gain(c_c) } else { 0.0 },
            &mean_step,
        );

        let lost = if steady { 0.0 } else { c_c * (2.0 - c_c) };
        let keep = 1.0 + c_1 * lost - c_1 - c_mu * weights.iter().sum::<f64>();
        let ranked = weights.iter().zip(&normals).zip(&steps).map(|((&weight, normal), step)| {
            (
                c_mu * if weight < 0.0 { weight * n / squared_length(normal) } else { weight },
                step.as_slice(),
            )
        });
        self.covariance
            .update(keep.max(f64::EPSILON), ranked.chain([(c_1, self.covariance_path.as_slice())]));

        self.sigma *= libm::exp((c_sigma / d_sigma * (haste - 1.0)).min(1.0));
        self.rescale();
        self.sample();
    }

    fn favourite(&self) -> Option<Vec<f64>> {
        Some(self.mean.iter().copied().map(folded).collect())
    }
}

fn squared_length(vector: &[f64]) -> f64 {
    vector.iter().map(|x| x * x).sum()
}

fn blend(into: &mut [f64], keep: f64, weight: f64, vector: &[f64]) {
    into.iter_mut().zip(vector).for_each(|(x, y)| *x = keep * *x + weight * y);
}

fn folded(x: f64) -> f64 {
    let width = 1.0 + 2.0 * BEND;
    let x = if (-BEND..=1.0 + BEND).contains(&x) {
        x
    } else {
        super::problem::reflected((x + BEND) / width) * width - BEND
    };
    match x {
        _ if x < BEND => (x + BEND) * (x + BEND) / (4.0 * BEND),
        _ if x > 1.0 - BEND => 1.0 - (1.0 + BEND - x) * (1.0 + BEND - x) / (4.0 * BEND),
        _ => x,
    }
}

fn unfolded(y: f64) -> f64 {
    match y {
        _ if y < BEND => (4.0 * BEND * y).sqrt() - BEND,
        _ if y > 1.0 - BEND => 1.0 + BEND - (4.0 * BEND * (1.0 - y)).sqrt(),
        _ => y,
    }
}
