//! Brings one noisy measurement to a target by the shortest move from the start.
//!
//! First it nudges all genes at once, in patterns from which each one's own effect can be told. The
//! effects give a line from the start, and then it looks for the target along that line. The line
//! does not depend on the target, so the points for several targets have each gene in order.

use super::{Goal, Problem, Score, Search};
use serde::{Deserialize, Serialize};

/// How far each gene is nudged, either way.
const NUDGE: f64 = 0.15;
const LEAST_PATTERNS: usize = 16;
/// Patterns have at least this many columns that belong to no gene, whose effects show the noise.
const SPARE_COLUMNS: usize = 4;
/// A gene stays where it is unless its effect is this many times the noise.
const CLEAR: f64 = 1.5;
/// How far to each side of its estimate it looks at first, and in the end.
const WIDEST: f64 = 0.5;
const NARROWEST: f64 = 0.03;
/// The slope is never judged over a shorter stretch than this, as noise would swamp it.
const LEAST_SLOPE_WIDTH: f64 = 0.12;

/// A search along the line on which a measurement changes the fastest.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Line {
    start: Vec<f64>,
    population: usize,
    target: f64,
    /// For each pattern so far, the measurement with it less that with its opposite.
    differences: Vec<f64>,
    /// Of length 1, and towards a greater measurement. It is empty until all patterns are tried.
    direction: Vec<f64>,
    /// Distances along the line, each with what was measured there.
    trials: Vec<(f64, f64)>,
    estimate: f64,
    width: f64,
    points: Vec<Vec<f64>>,
}

/// A straight line, which has the value `mean` at the distance `middle`.
struct Fit {
    middle: f64,
    mean: f64,
    slope: f64,
}

/// An entry of a Hadamard matrix, whose columns are at right angles to each other.
fn sign(pattern: usize, column: usize) -> f64 {
    if (pattern & column).count_ones().is_multiple_of(2) { 1.0 } else { -1.0 }
}

impl Line {
    fn patterns(&self) -> usize {
        (self.start.len() + SPARE_COLUMNS).next_power_of_two().max(LEAST_PATTERNS)
    }

    fn moved(&self, shift: impl Fn(usize) -> f64) -> Vec<f64> {
        self.start
            .iter()
            .enumerate()
            .map(|(gene, start)| (start + shift(gene)).clamp(0.0, 1.0))
            .collect()
    }

    fn at(&self, distance: f64) -> Vec<f64> {
        self.moved(|gene| self.direction.get(gene).map_or(0.0, |share| share * distance))
    }

    fn distance_of(&self, member: usize) -> f64 {
        self.estimate + self.width * (2.0 * member as f64 / (self.population - 1) as f64 - 1.0)
    }

    fn next_points(&self) -> Vec<Vec<f64>> {
        let nudged = |member: usize| {
            let pattern = self.differences.len() + member / 2;
            let way = sign(member, 1);
            self.moved(|gene| way * NUDGE * sign(pattern, gene))
        };
        let point = |member| {
            if self.direction.is_empty() {
                nudged(member)
            } else {
                self.at(self.distance_of(member))
            }
        };
        (0..self.population).map(point).collect()
    }

    fn steepest_direction(&self) -> Vec<f64> {
        let patterns = self.patterns();
        let genes = self.start.len();
        let effect = |column| {
            (0..patterns).map(|row| sign(row, column) * self.differences[row]).sum::<f64>()
        };
        let noise = ((genes..patterns).map(|spare| effect(spare) * effect(spare)).sum::<f64>()
            / (patterns - genes) as f64)
            .sqrt();
        let greatest = (0..genes).map(|gene| effect(gene).abs()).fold(0.0, f64::max);
        let slope = |(gene, start): (usize, &f64)| {
            let span = (start + NUDGE).min(1.0) - (start - NUDGE).max(0.0);
            if effect(gene).abs() >= (CLEAR * noise).min(greatest) {
                effect(gene) / span
            } else {
                0.0
            }
        };
        let slopes: Vec<_> = self.start.iter().enumerate().map(slope).collect();
        let length =
            slopes.iter().map(|slope| slope * slope).sum::<f64>().sqrt().max(f64::MIN_POSITIVE);
        slopes.iter().map(|slope| slope / length).collect()
    }

    /// A straight line through the trials, in which those within `width` of the estimate count the most.
    fn fit(&self, width: f64) -> Fit {
        let weight = |distance: f64| {
            let off = (distance - self.estimate) / (1.5 * width);
            1.0 / (1.0 + off * off * off * off)
        };
        let sum = |term: &dyn Fn(f64, f64) -> f64| {
            self.trials.iter().map(|&(at, value)| weight(at) * term(at, value)).sum::<f64>()
        };
        let total = sum(&|_, _| 1.0);
        let middle = sum(&|at, _| at) / total;
        let mean = sum(&|_, value| value) / total;
        let slope = sum(&|at, value| (at - middle) * (value - mean))
            / sum(&|at, _| (at - middle) * (at - middle));
        Fit { middle, mean, slope }
    }

    /// Moves to where the trials meet the target. Their level is read close by, as the true curve bends.
    fn close_in(&mut self) {
        let Fit { middle, mean, .. } = self.fit(self.width);
        let slope = self.fit(self.width.max(LEAST_SLOPE_WIDTH)).slope;
        let wanted = if slope > 0.0 {
            middle + (self.target - mean) / slope
        } else {
            self.estimate + self.width * (self.target - mean).signum()
        };
        let step = (wanted - self.estimate).clamp(-self.width, self.width);
        // Beyond its bounds no gene moves, so the estimate must not run on there.
        if self.at(self.estimate + step) != self.at(self.estimate) {
            self.estimate += step;
        }
        if step.abs() < self.width {
            self.width = (self.width / 2.0).max(NARROWEST);
        }
    }
}

impl Search for Line {
    const GOAL: Goal = Goal::MeetTarget;

    fn new(problem: &Problem) -> Result<Self, String> {
        problem.check(4)?;
        let [target] = problem.aims.targets[..] else {
            return Err("needs an objective of one metric, with a target".into());
        };
        let mut line = Self {
            start: problem.start.clone().unwrap_or_else(|| vec![0.5; problem.dimensions]),
            population: problem.population,
            target: target.value,
            differences: Vec::new(),
            direction: Vec::new(),
            trials: Vec::new(),
            estimate: 0.0,
            width: WIDEST,
            points: Vec::new(),
        };
        line.points = line.next_points();
        Ok(line)
    }

    fn ask(&self) -> &[Vec<f64>] {
        &self.points
    }

    fn tell(&mut self, scores: &[Score]) {
        let measured: Vec<f64> = scores
            .iter()
            .map(|score| score.measurements.first().copied().unwrap_or(self.target))
            .collect();
        if self.direction.is_empty() {
            self.differences.extend(measured.chunks_exact(2).map(|pair| pair[0] - pair[1]));
            if self.differences.len() >= self.patterns() {
                self.direction = self.steepest_direction();
            }
        } else {
            let trials: Vec<_> = (0..)
                .zip(measured)
                .map(|(member, value)| (self.distance_of(member), value))
                .collect();
            self.trials.extend(trials);
            self.close_in();
        }
        self.points = self.next_points();
    }

    fn favourite(&self) -> Option<Vec<f64>> {
        Some(self.at(self.estimate))
    }
}
