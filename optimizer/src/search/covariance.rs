//! The shape of CMA-ES's distribution: a whole covariance matrix, or only its diagonal.
//!
//! It uses nothing but arithmetic and square roots, so every processor gives the same bits.

use serde::{Deserialize, Serialize};

/// No variance gets smaller than this share of the largest, which keeps the matrix invertible.
const LEAST_SHARE: f64 = 1e-14;
/// Jacobi's method needs about ten sweeps. This many means that the matrix holds no numbers.
const MOST_SWEEPS: usize = 50;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Covariance {
    /// Row by row, or only the diagonal.
    entries: Vec<f64>,
    /// The principal axes, one after another. Empty for a diagonal matrix.
    axes: Vec<f64>,
    /// The standard deviation along each principal axis.
    scales: Vec<f64>,
}

fn identity(n: usize) -> Vec<f64> {
    (0..n * n).map(|index| f64::from(index % (n + 1) == 0)).collect()
}

impl Covariance {
    pub fn new(n: usize, diagonal: bool) -> Self {
        let (entries, axes) =
            if diagonal { (vec![1.0; n], Vec::new()) } else { (identity(n), identity(n)) };
        Self { entries, axes, scales: vec![1.0; n] }
    }

    pub fn largest_scale(&self) -> f64 {
        self.scales.iter().copied().fold(0.0, f64::max)
    }

    /// Divides every standard deviation by `factor`.
    pub fn shrink(&mut self, factor: f64) {
        self.entries.iter_mut().for_each(|entry| *entry /= factor * factor);
        self.scales.iter_mut().for_each(|scale| *scale /= factor);
    }

    /// A vector given along the principal axes, in plain coordinates.
    pub fn rotated(&self, vector: &[f64]) -> Vec<f64> {
        if self.axes.is_empty() {
            return vector.to_vec();
        }
        let mut sum = vec![0.0; vector.len()];
        for (axis, length) in self.axes.chunks(vector.len()).zip(vector) {
            sum.iter_mut().zip(axis).for_each(|(sum, part)| *sum += part * length);
        }
        sum
    }

    /// A standard normal vector becomes one with this covariance.
    pub fn shaped(&self, normal: &[f64]) -> Vec<f64> {
        self.rotated(
            &normal.iter().zip(&self.scales).map(|(z, scale)| z * scale).collect::<Vec<_>>(),
        )
    }

    /// Scales the matrix by `keep`, adds each vector's outer product by its weight, and finds the axes.
    pub fn update<'a>(&mut self, keep: f64, vectors: impl Iterator<Item = (f64, &'a [f64])>) {
        let n = self.scales.len();
        self.entries.iter_mut().for_each(|entry| *entry *= keep);
        for (weight, vector) in vectors {
            for (index, entry) in self.entries.iter_mut().enumerate() {
                let (row, column) =
                    if self.axes.is_empty() { (index, index) } else { (index / n, index % n) };
                *entry += weight * (vector[row] * vector[column]);
            }
        }
        let variances =
            if self.axes.is_empty() { self.entries.clone() } else { self.diagonalise() };
        let floor = variances.iter().copied().fold(f64::MIN_POSITIVE, f64::max) * LEAST_SHARE;
        self.scales = variances.iter().map(|variance| variance.max(floor).sqrt()).collect();
    }

    /// Jacobi's method: rotates away one off-diagonal entry at a time. Gives the eigenvalues.
    fn diagonalise(&mut self) -> Vec<f64> {
        let n = self.scales.len();
        let mut a = self.entries.clone();
        self.axes = identity(n);
        for _ in 0..MOST_SWEEPS {
            let mut turned = false;
            for (p, q) in (0..n).flat_map(|p| (p + 1..n).map(move |q| (p, q))) {
                if a[p * n + q].abs() <= f64::EPSILON * (a[p * n + p] * a[q * n + q]).abs().sqrt() {
                    continue;
                }
                turned = true;
                let theta = (a[q * n + q] - a[p * n + p]) / (2.0 * a[p * n + q]);
                let tan = theta.signum() / (theta.abs() + (theta * theta + 1.0).sqrt());
                let cos = 1.0 / (tan * tan + 1.0).sqrt();
                let rotate = |m: &mut [f64], i: usize, j: usize| {
                    (m[i], m[j]) = (cos * (m[i] - tan * m[j]), cos * (tan * m[i] + m[j]))
                };
                (0..n).for_each(|k| rotate(&mut a, k * n + p, k * n + q));
                (0..n).for_each(|k| rotate(&mut a, p * n + k, q * n + k));
                (0..n).for_each(|k| rotate(&mut self.axes, p * n + k, q * n + k));
                a[p * n + q] = 0.0;
                a[q * n + p] = 0.0;
            }
            if !turned {
                break;
            }
        }
        (0..n).map(|index| a[index * (n + 1)]).collect()
    }
}
