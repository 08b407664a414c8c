//! Optimising a function of one's own by ask and tell:
//!
//!     cargo run --release --example own_function

use dainte::search::{CmaEs, Problem, Score, Search};

/// Searches work in the unit cube. This one stands for -2 to 2 on each side.
fn scaled(point: &[f64]) -> [f64; 2] {
    [4.0 * point[0] - 2.0, 4.0 * point[1] - 2.0]
}

/// Rosenbrock's valley, whose lowest point is at (1, 1).
fn valley([x, y]: [f64; 2]) -> f64 {
    (1.0 - x).powi(2) + 100.0 * (y - x * x).powi(2)
}

fn main() -> Result<(), String> {
    let mut search = CmaEs::new(&Problem::new(2, 12, 1))?;
    for _ in 0..100 {
        let scores: Vec<_> =
            search.ask().iter().map(|point| Score::new(-valley(scaled(point)))).collect();
        search.tell(&scores);
    }
    let [x, y] = scaled(&search.favourite().ok_or("CMA-ES always has a favourite")?);
    println!("The lowest point is at ({x:.3}, {y:.3})");
    Ok(())
}
