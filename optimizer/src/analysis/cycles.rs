//! Entrants of a tournament who beat each other in a circle, so that none of them is the best.
//!
//! Each step of a circle must be clear of chance.

use crate::statistics::Estimate;
use crate::store::tournament::Pairing;
use std::collections::{BTreeSet, VecDeque};

const MOST_TOLD: usize = 5;

fn is_clear_gain(gain: Estimate) -> bool {
    gain.low.is_some_and(|low| low > 0.0)
}

/// The shortest circles of a graph, one for each node that is on any. Each starts at its lowest node.
fn circles(next: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut found = BTreeSet::new();
    for start in 0..next.len() {
        let mut paths = VecDeque::from([vec![start]]);
        let mut seen = BTreeSet::new();
        while let Some(mut path) = paths.pop_front() {
            let onward = &next[path[path.len() - 1]];
            if onward.contains(&start) {
                let lowest = (0..path.len()).min_by_key(|&at| path[at]).unwrap_or(0);
                path.rotate_left(lowest);
                found.insert((path.len(), path));
                break;
            }
            paths.extend(
                onward
                    .iter()
                    .filter(|&&node| seen.insert(node))
                    .map(|&node| [&path[..], &[node]].concat()),
            );
        }
    }
    found.into_iter().take(MOST_TOLD).map(|(_, circle)| circle).collect()
}

/// Such as "a beats b, b beats c, and c beats a."
fn sentence(circle: &[usize], step: impl Fn(usize, usize) -> String) -> String {
    let steps: Vec<_> =
        (0..circle.len()).map(|at| step(circle[at], circle[(at + 1) % circle.len()])).collect();
    format!("{}, and {}.", steps[..steps.len() - 1].join(", "), steps[steps.len() - 1])
}

/// Among like sides: who beats whom.
pub(super) fn of_wins(table: &[Vec<Pairing>], names: &[String]) -> Vec<String> {
    let beaten = |row: &Vec<Pairing>| {
        (0..row.len()).filter(|&column| is_clear_gain(row[column].lead())).collect()
    };
    let step = |from: usize, to: usize| format!("{} beats {}", names[from], names[to]);
    circles(&table.iter().map(beaten).collect::<Vec<_>>())
        .iter()
        .map(|circle| sentence(circle, step))
        .collect()
}

/// Between two roles: who is the best answer to whom.
pub(super) fn of_answers(
    table: &[Vec<Pairing>],
    names: [&[String]; 2],
    sides: &[String; 2],
) -> Vec<String> {
    // The nodes are the rows, and then the columns.
    let rows = table.len();
    let of_rows = 0..rows;
    let of_columns = rows..rows + table[0].len();
    let samples = |node: usize, against: usize| {
        if node < rows {
            &table[node][against - rows].row
        } else {
            &table[against][node - rows].column
        }
    };
    let answer = |to: usize| {
        let others = if to < rows { of_columns.clone() } else { of_rows.clone() };
        others.max_by(|&a, &b| {
            samples(a, to).iter().sum::<f64>().total_cmp(&samples(b, to).iter().sum())
        })
    };
    let next: Vec<Vec<usize>> =
        (0..of_columns.end).map(|node| answer(node).into_iter().collect()).collect();
    let is_clear = |circle: &Vec<usize>| {
        let node = |at: usize| circle[at % circle.len()];
        (0..circle.len()).all(|at| {
            is_clear_gain(Estimate::of_difference(
                samples(node(at + 2), node(at + 1)),
                samples(node(at), node(at + 1)),
            ))
        })
    };
    let name = |node: usize| {
        if node < rows {
            format!("{} ({})", names[0][node], sides[0])
        } else {
            format!("{} ({})", names[1][node - rows], sides[1])
        }
    };
    let step = |from: usize, to: usize| format!("{} is best answered by {}", name(from), name(to));
    circles(&next)
        .iter()
        .filter(|circle| is_clear(circle))
        .map(|circle| sentence(circle, step))
        .collect()
}
