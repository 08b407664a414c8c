//! The equilibrium of a table of payoffs, in which what the row wins the column loses.
//!
//! It is solved here, by the simplex method, because a league's course depends on its every bit.

/// A pivot or a gain below this is taken for rounding. Payoffs are scaled to lie from 1 to 2.
const TINY: f64 = 1e-11;

/// How often an opponent strays from its mixture, where that settles a tie.
const TREMBLE: f64 = 1e-7;
/// A weight below this is only a trace of that straying.
const LEAST_WEIGHT: f64 = 1e-5;

/// How each side should mix its entrants, so that the other gains nothing by knowing the mixture.
///
/// ```
/// let rock_paper_scissors = [vec![0.0, -1.0, 1.0], vec![1.0, 0.0, -1.0], vec![-1.0, 1.0, 0.0]];
/// let solved = dainte::internal::Equilibrium::of(&rock_paper_scissors);
/// assert!(solved.rows.iter().all(|weight| (weight - 1.0 / 3.0).abs() < 1e-9));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Equilibrium {
    /// The weight of each row. They add up to 1.
    pub rows: Vec<f64>,
    /// The weight of each column. They add up to 1 too.
    pub columns: Vec<f64>,
    /// What the rows' mixture gets against the columns'.
    pub value: f64,
}

impl Equilibrium {
    /// Solves a table of the rows' payoffs. Entrants with the same payoffs share a weight equally.
    ///
    /// # Panics
    /// If the table is empty, or its rows differ in length.
    pub fn of(payoffs: &[Vec<f64>]) -> Self {
        let width = payoffs[0].len();
        assert!(
            width > 0 && payoffs.iter().all(|row| row.len() == width),
            "a table needs a payoff for each pair"
        );
        let rows = Copies::among(payoffs);
        let columns = Copies::among(&transposed(payoffs));
        let least = payoffs.iter().flatten().copied().fold(f64::INFINITY, f64::min);
        let span =
            payoffs.iter().flatten().map(|payoff| payoff - least).fold(f64::MIN_POSITIVE, f64::max);
        let scaled = |row: &usize| {
            columns
                .originals
                .iter()
                .map(|&column| 1.0 + (payoffs[*row][column] - least) / span)
                .collect()
        };
        let [row_weights, column_weights] = simplex(rows.originals.iter().map(scaled).collect());
        let rows = rows.share_out(&row_weights);
        let columns = columns.share_out(&column_weights);
        let value = payoffs
            .iter()
            .zip(&rows)
            .map(|(row, weight)| {
                weight
                    * row.iter().zip(&columns).map(|(payoff, weight)| payoff * weight).sum::<f64>()
            })
            .sum();
        Self { rows, columns, value }
    }

    /// Of the equilibria of a table, the one that does best if the other side now and then fields
    /// any of its entrants. One who is never better than another, and sometimes worse, has no weight in it.
    pub(crate) fn cautious(payoffs: &[Vec<f64>]) -> Self {
        let of_rows = means_against_all(payoffs);
        let of_columns = means_against_all(&transposed(payoffs));
        let tremble = |(row, of_row): (&Vec<f64>, &f64)| {
            let cells = row.iter().zip(&of_columns);
            cells.map(|(payoff, of_column)| payoff + TREMBLE * (of_row + of_column)).collect()
        };
        let solved = Self::of(&payoffs.iter().zip(&of_rows).map(tremble).collect::<Vec<_>>());
        let cleaned = |weights: Vec<f64>| {
            as_shares(
                weights.into_iter().map(|weight| if weight < LEAST_WEIGHT { 0.0 } else { weight }),
            )
        };
        Self { rows: cleaned(solved.rows), columns: cleaned(solved.columns), value: solved.value }
    }
}

pub(crate) fn transposed(table: &[Vec<f64>]) -> Vec<Vec<f64>> {
    (0..table[0].len()).map(|column| table.iter().map(|row| row[column]).collect()).collect()
}

/// Each row's mean over the columns, of which copies count once.
pub(crate) fn means_against_all(table: &[Vec<f64>]) -> Vec<f64> {
    let columns = Copies::among(&transposed(table)).originals;
    let mean = |row: &Vec<f64>| {
        columns.iter().map(|&column| row[column]).sum::<f64>() / columns.len() as f64
    };
    table.iter().map(mean).collect()
}

/// Which lines of a table are the same as an earlier one.
struct Copies {
    /// The first line of each kind.
    originals: Vec<usize>,
    /// For every line, its index among those.
    kinds: Vec<usize>,
}

impl Copies {
    fn among(lines: &[Vec<f64>]) -> Self {
        let mut originals = Vec::new();
        let mut kinds = Vec::new();
        for (index, line) in lines.iter().enumerate() {
            let kind = originals
                .iter()
                .position(|&first: &usize| lines[first] == *line)
                .unwrap_or(originals.len());
            if kind == originals.len() {
                originals.push(index);
            }
            kinds.push(kind);
        }
        Self { originals, kinds }
    }

    fn share_out(&self, weights: &[f64]) -> Vec<f64> {
        let share = |&kind: &usize| {
            weights[kind] / self.kinds.iter().filter(|&&other| other == kind).count() as f64
        };
        self.kinds.iter().map(share).collect()
    }
}

/// The rows' and the columns' weights, for a table of positive payoffs.
///
/// The columns' weights, divided by the game's value, are the `y` that has the greatest sum while
/// no row of `table * y` passes 1. The rows' weights are the prices of those limits.
fn simplex(mut table: Vec<Vec<f64>>) -> [Vec<f64>; 2] {
    let rows = table.len();
    let columns = table[0].len();
    table.iter_mut().for_each(|row| row.push(1.0));
    table.push([vec![-1.0; columns], vec![0.0]].concat());
    // The variables are numbered with the columns' first, and then a slack for each row.
    let mut on_top: Vec<usize> = (0..columns).collect();
    let mut at_side: Vec<usize> = (columns..columns + rows).collect();
    // Always choosing the lowest number is Bland's rule, which cannot go round in a circle.
    while let Some(column) = (0..columns)
        .filter(|&column| table[rows][column] < -TINY)
        .min_by_key(|&column| on_top[column])
    {
        let room = |row: usize| table[row][columns].max(0.0) / table[row][column];
        let limiting = || (0..rows).filter(|&row| table[row][column] > TINY);
        let least = limiting().map(room).fold(f64::INFINITY, f64::min);
        let Some(row) =
            limiting().filter(|&row| room(row) <= least + TINY).min_by_key(|&row| at_side[row])
        else {
            break;
        };
        pivot(&mut table, row, column);
        std::mem::swap(&mut on_top[column], &mut at_side[row]);
    }
    let row_weight = |row: usize| {
        on_top
            .iter()
            .position(|&variable| variable == columns + row)
            .map_or(0.0, |at| table[rows][at])
    };
    let column_weight = |column: usize| {
        at_side.iter().position(|&variable| variable == column).map_or(0.0, |at| table[at][columns])
    };
    [as_shares((0..rows).map(row_weight)), as_shares((0..columns).map(column_weight))]
}

/// Exchanges the variables of a row and a column.
fn pivot(table: &mut [Vec<f64>], row: usize, column: usize) {
    let pivot = std::mem::replace(&mut table[row][column], 1.0);
    table[row].iter_mut().for_each(|entry| *entry /= pivot);
    let leading = table[row].clone();
    for (_, other) in table.iter_mut().enumerate().filter(|(index, _)| *index != row) {
        let factor = std::mem::take(&mut other[column]);
        other.iter_mut().zip(&leading).for_each(|(entry, lead)| *entry -= factor * lead);
    }
}

fn as_shares(weights: impl Iterator<Item = f64>) -> Vec<f64> {
    let weights: Vec<_> = weights.map(|weight| if weight > TINY { weight } else { 0.0 }).collect();
    let total: f64 = weights.iter().sum();
    weights.iter().map(|weight| weight / total).collect()
}
