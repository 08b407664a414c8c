//! Ridge regression of some figures on each gene and on its square.
//!
//! Sums are taken in a fixed order, as the course of a search depends on their every bit.

/// A gene that hardly varies counts as varying by this much, so that no slope is read from noise.
const LEAST_SPREAD: f64 = 0.02;
/// In standard deviations. A point that lies farther out counts as this far, so that a few leaps do not bend the fit.
const FARTHEST: f64 = 2.5;
/// The ridges: each slope and each bend is pulled to 0 as if by this many points.
const SLOPE_RIDGE: f64 = 10.0;
const BEND_RIDGE: f64 = 40.0;

/// Each figure as a sum of one parabola for each gene.
pub(super) struct Regression {
    /// The mean and the standard deviation of each gene among the points that it was fitted to.
    centre: Vec<f64>,
    pub spread: Vec<f64>,

    /// For each figure: its level, and then each gene's slope and bend.
    coefficients: Vec<Vec<f64>>,
}

impl Regression {
    /// `figures` has a list for each figure, with a value for each point.
    pub fn fit(points: &[&[f64]], weights: &[f64], figures: &[Vec<f64>]) -> Self {
        let total: f64 = weights.iter().sum();
        let mean_of = |value: &dyn Fn(&[f64]) -> f64| {
            points.iter().zip(weights).map(|(point, weight)| weight * value(point)).sum::<f64>()
                / total
        };
        let genes = 0..points[0].len();
        let centre: Vec<_> = genes.clone().map(|gene| mean_of(&|point| point[gene])).collect();
        let deviation = |gene: usize| {
            let squared =
                |point: &[f64]| (point[gene] - centre[gene]) * (point[gene] - centre[gene]);
            mean_of(&squared).sqrt().max(LEAST_SPREAD)
        };
        let spread = genes.map(deviation).collect();
        let mut fitted = Self { centre, spread, coefficients: Vec::new() };

        let size = 1 + 2 * points[0].len();
        let mut products = vec![vec![0.0; size]; size];
        let mut sums = vec![vec![0.0; size]; figures.len()];
        for (index, (point, weight)) in points.iter().zip(weights).enumerate() {
            let terms: Vec<_> = fitted.terms(point).collect();
            for (row, products) in products.iter_mut().enumerate() {
                add_scaled(&mut products[..=row], &terms, weight * terms[row]);
            }
            for (sums, values) in sums.iter_mut().zip(figures) {
                add_scaled(sums, &terms, weight * values[index]);
            }
        }
        for (row, products) in products.iter_mut().enumerate().skip(1) {
            products[row] += if row % 2 == 1 { SLOPE_RIDGE } else { BEND_RIDGE };
        }
        let factor = cholesky(products);
        fitted.coefficients = sums.into_iter().map(|sums| solve(&factor, sums)).collect();
        fitted
    }

    fn terms(&self, point: &[f64]) -> impl Iterator<Item = f64> {
        let of_gene = |gene: usize| {
            let offset = self.offset(gene, point[gene]);
            [offset, offset * offset - 1.0]
        };
        [1.0].into_iter().chain((0..point.len()).flat_map(of_gene))
    }

    /// In standard deviations from the centre.
    fn offset(&self, gene: usize, value: f64) -> f64 {
        ((value - self.centre[gene]) / self.spread[gene]).clamp(-FARTHEST, FARTHEST)
    }

    pub fn predict(&self, figure: usize, point: &[f64]) -> f64 {
        let (level, parabolas) = self.coefficients[figure].split_at(1);
        let mut value = level[0];
        for (gene, [slope, bend]) in parabolas.as_chunks().0.iter().enumerate() {
            let offset = self.offset(gene, point[gene]);
            value += slope * offset + bend * (offset * offset - 1.0);
        }
        value
    }

    /// How much a figure rises with each gene at a point, for one standard deviation of that gene.
    pub fn slopes(&self, figure: usize, point: &[f64]) -> Vec<f64> {
        let parabolas = self.coefficients[figure][1..].as_chunks().0.iter().enumerate();
        parabolas
            .map(|(gene, [slope, bend])| slope + 2.0 * bend * self.offset(gene, point[gene]))
            .collect()
    }
}

fn add_scaled(sums: &mut [f64], terms: &[f64], factor: f64) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += factor * term;
    }
}

pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The lower factor of a positive definite matrix, of which only the lower half is read.
pub(super) fn cholesky(mut rows: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for row in 0..rows.len() {
        for column in 0..=row {
            let rest = rows[row][column] - dot(&rows[row][..column], &rows[column][..column]);
            rows[row][column] = if column == row {
                rest.max(f64::MIN_POSITIVE).sqrt()
            } else {
                rest / rows[column][column]
            };
        }
    }
    rows
}

/// Solves the equations whose matrix has this lower `factor`, and whose right side is `values`.
pub(super) fn solve(factor: &[Vec<f64>], mut values: Vec<f64>) -> Vec<f64> {
    for (row, entries) in factor.iter().enumerate() {
        values[row] = (values[row] - dot(&entries[..row], &values)) / entries[row];
    }
    for (row, entries) in factor.iter().enumerate().rev() {
        values[row] /= entries[row];
        let solved = values[row];
        add_scaled(&mut values[..row], entries, -solved);
    }
    values
}
