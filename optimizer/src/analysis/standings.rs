//! From a tournament's matches to its payoffs and its ranking.

use super::cycles;
use crate::equilibrium::Equilibrium;
use crate::report::{Ranked, Standings};
use crate::statistics::{Bounds, Estimate};
use crate::store::tournament::{Entrant, Pairing, Plan};
use std::path::Path;

/// Entrants in the equilibrium have one rating but for rounding, and then go by their weights.
const RATING_STEP: f64 = 1e-9;

/// `played` has a pairing for each row and each column, with the row on the rows' side.
pub(crate) fn standings(
    folder: &Path,
    plan: &Plan,
    played: Vec<Vec<Pairing>>,
    bounds: &Bounds,
) -> Standings {
    let table = if plan.like_sides { both_ways_round(&played) } else { played };
    let leads: Vec<Vec<f64>> =
        table.iter().map(|row| row.iter().map(|pairing| pairing.lead().mean).collect()).collect();
    let Equilibrium { rows: row_weights, columns: column_weights, .. } = Equilibrium::of(&leads);
    let rating = |samples: Vec<&[f64]>, weights: &[f64]| {
        let mixed = |seed: usize| {
            samples.iter().zip(weights).map(|(samples, weight)| weight * samples[seed]).sum()
        };
        Estimate::of((0..plan.matches).map(mixed)).within(bounds)
    };
    let of_row = |row: usize| {
        rating(table[row].iter().map(|pairing| &pairing.row[..]).collect(), &column_weights)
    };
    let of_column = |column: usize| {
        rating(table.iter().map(|row| &row[column].column[..]).collect(), &row_weights)
    };
    let mut ranking = ranked(&plan.rows, &row_weights, of_row);
    if !plan.like_sides {
        ranking.extend(ranked(&plan.columns, &column_weights, of_column));
    }
    let [rows, columns]: [Vec<_>; 2] = [&plan.rows, &plan.columns]
        .map(|side| side.iter().map(|entrant| entrant.name.clone()).collect());
    Standings {
        tournament: folder.to_string_lossy().into_owned().into(),
        matches: plan.matches,
        sides: plan.sides.clone(),
        like_sides: plan.like_sides,
        payoffs: table
            .iter()
            .map(|row| {
                row.iter()
                    .map(|pairing| Estimate::of(pairing.row.iter().copied()).within(bounds))
                    .collect()
            })
            .collect(),
        cycles: if plan.like_sides {
            cycles::of_wins(&table, &rows)
        } else {
            cycles::of_answers(&table, [&rows, &columns], &plan.sides)
        },
        ranking,
        rows,
        columns,
    }
}

/// Each pairing as the mean of itself and its return match, so that neither has the better end of the field.
fn both_ways_round(played: &[Vec<Pairing>]) -> Vec<Vec<Pairing>> {
    let mean = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(&a, &b)| f64::midpoint(a, b)).collect();
    let pairing = |row: usize, column: usize| {
        let (out, back) = (&played[row][column], &played[column][row]);
        Pairing { row: mean(&out.row, &back.column), column: mean(&out.column, &back.row) }
    };
    (0..played.len())
        .map(|row| (0..played.len()).map(|column| pairing(row, column)).collect())
        .collect()
}

fn ranked(
    entrants: &[Entrant],
    weights: &[f64],
    rating: impl Fn(usize) -> Estimate,
) -> Vec<Ranked> {
    let place = |(index, entrant): (usize, &Entrant)| Ranked {
        name: entrant.name.clone(),
        team: entrant.team.clone(),
        rating: rating(index),
        weight: weights[index],
    };
    let mut ranking: Vec<_> = entrants.iter().enumerate().map(place).collect();
    let level = |entrant: &Ranked| (entrant.rating.mean / RATING_STEP).round();
    ranking.sort_by(|a, b| level(b).total_cmp(&level(a)).then(b.weight.total_cmp(&a.weight)));
    ranking
}
