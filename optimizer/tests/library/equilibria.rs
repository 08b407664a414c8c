//! Equilibria, against tables with known answers and against their definition.

use dainte::internal::Equilibrium;
use dainte::sim::random::Key;

#[track_caller]
fn assert_solves(table: &[&[f64]], rows: &[f64], columns: &[f64], value: f64) {
    let found = Equilibrium::of(&table.iter().map(|row| row.to_vec()).collect::<Vec<_>>());
    let pairs = [&found.rows[..], &found.columns, &[found.value]]
        .concat()
        .into_iter()
        .zip([rows, columns, &[value]].concat());
    assert!(pairs.into_iter().all(|(found, known)| (found - known).abs() < 1e-9), "{found:?}");
}

#[test]
fn tables_with_known_answers_are_solved() {
    // A saddle point; matching pennies; odd or even; rock, paper and scissors where rock wins double.
    assert_solves(
        &[&[4.0, 1.0, -3.0], &[3.0, 2.0, 5.0], &[0.0, 1.0, 6.0]],
        &[0.0, 1.0, 0.0],
        &[0.0, 1.0, 0.0],
        2.0,
    );
    assert_solves(&[&[1.0, -1.0], &[-1.0, 1.0]], &[0.5, 0.5], &[0.5, 0.5], 0.0);
    assert_solves(
        &[&[-2.0, 3.0], &[3.0, -4.0]],
        &[7.0 / 12.0, 5.0 / 12.0],
        &[7.0 / 12.0, 5.0 / 12.0],
        1.0 / 12.0,
    );
    assert_solves(
        &[&[0.0, -1.0, 2.0], &[1.0, 0.0, -1.0], &[-2.0, 1.0, 0.0]],
        &[0.25, 0.5, 0.25],
        &[0.25, 0.5, 0.25],
        0.0,
    );
    assert_solves(&[&[3.0, 3.0], &[3.0, 3.0]], &[0.5, 0.5], &[0.5, 0.5], 3.0);
}

#[test]
fn no_side_gains_by_leaving_the_equilibrium_of_a_random_table_and_a_weak_copy_changes_nothing() {
    for seed in 0..600 {
        let key = Key::new(seed);
        let [rows, columns] = [0, 1].map(|side| 1 + key.with(side).below(25) as u64);
        // Few different payoffs make the ties on which a simplex can go wrong.
        let levels = [2, 3, 1_000_000][seed as usize % 3];
        let payoff = |row, column| {
            key.purpose("payoff").with(row).with(column).below(levels) as f64 / levels as f64
        };
        let mut table: Vec<Vec<f64>> =
            (0..rows).map(|row| (0..columns).map(|column| payoff(row, column)).collect()).collect();
        let found = Equilibrium::of(&table);
        for row in &table {
            assert!(
                row.iter().zip(&found.columns).map(|(payoff, weight)| payoff * weight).sum::<f64>()
                    < found.value + 1e-8,
                "{seed}"
            );
        }
        for column in 0..columns as usize {
            assert!(
                table
                    .iter()
                    .zip(&found.rows)
                    .map(|(row, weight)| row[column] * weight)
                    .sum::<f64>()
                    > found.value - 1e-8,
                "{seed}"
            );
        }
        if let Some(weak) = found.rows.iter().position(|&weight| weight == 0.0) {
            table.push(table[weak].clone());
            let again = Equilibrium::of(&table);
            assert_eq!(
                (&again.rows[..rows as usize], again.columns),
                (&found.rows[..], found.columns)
            );
        }
    }
}
