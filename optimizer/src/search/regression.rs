//! Ridge regression of some figures on the first few powers of each gene.
//!
//! Sums are taken in a fixed order, as the course of a search depends on their every bit.

/// A gene that hardly varies counts as varying by this much, so that no slope is read from noise.
const LEAST_SPREAD: f64 = 0.02;
/// In standard deviations. A point that lies farther out counts as this far, so that a few leaps do not bend the fit.
const FARTHEST: f64 = 2.5;
/// A gene has at most these terms: its slope, its bend and its skew.
const MOST_TERMS: usize = 3;

/// Each figure as a sum of one polynomial for each gene.
pub(super) struct Regression {
    /// The mean and the standard deviation of each gene among the points that it was fitted to.
    centre: Vec<f64>,
    pub spread: Vec<f64>,

    terms_per_gene: usize,
    /// For each figure: its level, and then each gene's terms.
    coefficients: Vec<Vec<f64>>,
}

impl Regression {
    /// `figures` has a list for each figure, with a value for each point. Each gene gets one term for each of the
    /// `ridges`, and that is pulled to 0 as if by so many points.
    pub fn fit(points: &[&[f64]], weights: &[f64], figures: &[Vec<f64>], ridges: &[f64]) -> Self {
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
        let mut fitted =
            Self { centre, spread, terms_per_gene: ridges.len(), coefficients: Vec::new() };

        let size = 1 + ridges.len() * points[0].len();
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
            products[row] += ridges[(row - 1) % ridges.len()];
        }
        let factor = cholesky(products);
        fitted.coefficients = sums.into_iter().map(|sums| solve(&factor, sums)).collect();
        fitted
    }

    fn terms(&self, point: &[f64]) -> impl Iterator<Item = f64> {
        let of_gene = |gene: usize| {
            terms_of(self.offset(gene, point[gene])).into_iter().take(self.terms_per_gene)
        };
        [1.0].into_iter().chain((0..point.len()).flat_map(of_gene))
    }

    /// In standard deviations from the centre.
    fn offset(&self, gene: usize, value: f64) -> f64 {
        ((value - self.centre[gene]) / self.spread[gene]).clamp(-FARTHEST, FARTHEST)
    }

    pub fn predict(&self, figure: usize, point: &[f64]) -> f64 {
        self.terms(point).zip(&self.coefficients[figure]).map(|(term, factor)| term * factor).sum()
    }

    /// How much a figure rises with each gene at a point, for one standard deviation of that gene.
    pub fn slopes(&self, figure: usize, point: &[f64]) -> Vec<f64> {
        let of_genes = self.coefficients[figure][1..].chunks(self.terms_per_gene).enumerate();
        of_genes
            .map(|(gene, factors)| dot(factors, &slopes_of_terms(self.offset(gene, point[gene]))))
            .collect()
    }
}

/// Hermite's polynomials, which are unrelated to each other over normally spread offsets.
fn terms_of(offset: f64) -> [f64; MOST_TERMS] {
    let square = offset * offset;
    [offset, square - 1.0, 0.5 * offset * (square - 3.0)]
}

fn slopes_of_terms(offset: f64) -> [f64; MOST_TERMS] {
    [1.0, 2.0 * offset, 1.5 * (offset * offset - 1.0)]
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
