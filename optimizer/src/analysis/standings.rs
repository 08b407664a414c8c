//! From a tournament's matches to its payoffs and its ranking.

use super::cycles;
use crate::equilibrium::{Equilibrium, means_against_all, transposed};
use crate::results::{Ranked, Standings};
use crate::statistics::{Bounds, Estimate};
use crate::store::tournament::{Entrant, Pairing, Plan};
use std::path::Path;

/// Ratings and mean payoffs that are this close differ only by rounding.
const TIE: f64 = 1e-5;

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
    let [row_weights, column_weights] = weights(plan, &leads);
    let rating = |samples: Vec<&[f64]>, weights: &[f64]| {
        let mixed = |seed: usize| {
            samples.iter().zip(weights).map(|(samples, weight)| weight * samples[seed]).sum()
        };
        Estimate::of_bounded((0..plan.matches).map(mixed), bounds)
    };
    let of_row = |row: usize| {
        rating(table[row].iter().map(|pairing| &pairing.row[..]).collect(), &column_weights)
    };
    let of_column = |column: usize| {
        rating(table.iter().map(|row| &row[column].column[..]).collect(), &row_weights)
    };
    let mut ranking = ranked(&plan.rows, &row_weights, &leads, of_row);
    if !plan.like_sides {
        ranking.extend(ranked(&plan.columns, &column_weights, &reversed(&leads), of_column));
    }
    let [rows, columns]: [Vec<_>; 2] = [&plan.rows, &plan.columns]
        .map(|side| side.iter().map(|entrant| entrant.name.clone()).collect());
    Standings {
        tournament: folder.to_string_lossy().into_owned().into(),
        engine: dainte_sim::ENGINE,
        matches: plan.matches,
        sides: plan.sides.clone(),
        like_sides: plan.like_sides,
        payoffs: table
            .iter()
            .map(|row| {
                row.iter()
                    .map(|pairing| Estimate::of_bounded(pairing.row.iter().copied(), bounds))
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
        let out = &played[row][column];
        let back = &played[column][row];
        Pairing { row: mean(&out.row, &back.column), column: mean(&out.column, &back.row) }
    };
    (0..played.len())
        .map(|row| (0..played.len()).map(|column| pairing(row, column)).collect())
        .collect()
}

/// The columns' leads over the rows.
fn reversed(leads: &[Vec<f64>]) -> Vec<Vec<f64>> {
    transposed(leads).into_iter().map(|line| line.iter().map(|lead| -lead).collect()).collect()
}

/// The rows' weights and the columns'. The table is solved in the order of the names, so that the
/// order in which the entrants were given cannot show.
fn weights(plan: &Plan, leads: &[Vec<f64>]) -> [Vec<f64>; 2] {
    if plan.sides[0] <= plan.sides[1] {
        return weights_by_name([&plan.rows, &plan.columns], leads);
    }
    let [columns, rows] = weights_by_name([&plan.columns, &plan.rows], &reversed(leads));
    [rows, columns]
}

fn weights_by_name(sides: [&[Entrant]; 2], leads: &[Vec<f64>]) -> [Vec<f64>; 2] {
    let [rows, columns] = sides.map(|entrants| {
        let mut order: Vec<_> = (0..entrants.len()).collect();
        order.sort_by_key(|&index| &entrants[index].name);
        order
    });
    let sorted_row = |&row: &usize| columns.iter().map(|&column| leads[row][column]).collect();
    let solved = Equilibrium::cautious(&rows.iter().map(sorted_row).collect::<Vec<_>>());
    [(rows, solved.rows), (columns, solved.columns)].map(|(order, sorted)| {
        let mut weights = vec![0.0; order.len()];
        order.into_iter().zip(sorted).for_each(|(index, weight)| weights[index] = weight);
        weights
    })
}

/// By rating, and then by the mean of their `leads` over all opponents. Those who are level in both share a rank.
fn ranked(
    entrants: &[Entrant],
    weights: &[f64],
    leads: &[Vec<f64>],
    rating: impl Fn(usize) -> Estimate,
) -> Vec<Ranked> {
    let ratings: Vec<_> = (0..entrants.len()).map(rating).collect();
    let mean_leads = means_against_all(leads);
    let is_ahead = |one: usize, other: usize| {
        let gap = ratings[one].mean - ratings[other].mean;
        gap > TIE || gap >= -TIE && mean_leads[one] - mean_leads[other] > TIE
    };
    let place = |(index, entrant): (usize, &Entrant)| Ranked {
        rank: 1 + (0..entrants.len()).filter(|&other| is_ahead(other, index)).count(),
        name: entrant.name.clone(),
        team: entrant.team.clone(),
        rating: ratings[index],
        weight: weights[index],
    };
    let mut ranking: Vec<_> = entrants.iter().enumerate().map(place).collect();
    ranking.sort_by(|a, b| (a.rank, &a.name).cmp(&(b.rank, &b.name)));
    ranking
}
