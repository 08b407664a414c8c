//! The navigator's crowds against published figures, and the search that set its defaults:
//!
//!     cargo run --release --example crowds -- time_gap=0.5    # measures, with any stats changed
//!     cargo run --release --example crowds -- plot > speed.svg
//!     cargo run --release --example crowds -- calibrate

mod plot;
mod scenes;

use dainte::search::{CmaEs, Problem, Score, Search};
use rayon::prelude::*;
use scenes::{Stats, corridor, counterflow, door, weidmann};

const DENSITIES: [f64; 4] = [0.5, 1.0, 2.0, 3.0];
/// The stats that are searched, each with its range. With a shorter gap or more separation, a door may clog.
const SEARCHED: [(&str, f64, f64); 5] = [
    ("time_gap", 0.3, 1.0),
    ("tolerance", 1.0, 2.6),
    ("passing_range", 1.0, 4.0),
    ("separation", 0.0, 1.0),
    ("keep_right", 0.2, 2.0),
];
/// The middle of the flows that are measured in people, in persons a metre a second.
const FLOW: f64 = 1.6;

/// The search sees only one corridor, two doors in a thin wall, and one counterflow.
fn misfit(stats: &Stats, seed: u64) -> f64 {
    let off_speed = |density| {
        let (density, speed) = corridor(4.0, density, stats, seed);
        ((speed - weidmann(density)) / 0.05).powi(2)
    };
    let off_flow = |width| ((door(width, 0.3, 100, stats, seed).flow - FLOW) / 0.15).powi(2);
    DENSITIES.map(off_speed).iter().sum::<f64>()
        + off_flow(0.8)
        + off_flow(2.0)
        + (counterflow(4.0, stats, seed) / 100.0).powi(2)
}

fn stats_at(point: &[f64]) -> Vec<(String, f64)> {
    SEARCHED
        .iter()
        .zip(point)
        .map(|(&(name, least, most), share)| (name.to_owned(), least + share * (most - least)))
        .collect()
}

fn calibrate() -> Result<(), String> {
    let mut search = CmaEs::new(&Problem::new(SEARCHED.len(), 10, 1))?;
    for generation in 1..=16 {
        let scores: Vec<_> = search
            .ask()
            .par_iter()
            .map(|point| Score::new(-misfit(&stats_at(point), generation)))
            .collect();
        search.tell(&scores);
        let best = scores.iter().map(|score| -score.fitness).fold(f64::INFINITY, f64::min);
        eprintln!("generation {generation}: the least misfit is {best:.2}");
    }
    let favourite = search.favourite().ok_or("CMA-ES always has a favourite")?;
    stats_at(&favourite).iter().for_each(|(name, value)| println!("{name} = {value:.2}"));
    Ok(())
}

/// The mean, the least and the most over four seeds that the search did not have.
fn over_seeds(measure: impl Fn(u64) -> f64 + Sync + Send) -> String {
    let values: Vec<f64> = (101..105_u64).into_par_iter().map(measure).collect();
    let (least, most) = values
        .iter()
        .fold((f64::INFINITY, 0.0), |(least, most), &value| (value.min(least), value.max(most)));
    format!("{:.2} ({least:.2} to {most:.2})", values.iter().sum::<f64>() / 4.0)
}

fn measure(stats: &Stats) {
    for (width, thickness) in
        [(0.8, 0.3), (1.0, 0.3), (1.2, 0.1), (1.5, 2.0), (2.0, 0.3), (2.5, 0.3), (0.8, 2.0)]
    {
        let flow = over_seeds(|seed| door(width, thickness, 150, stats, seed).flow);
        let pause = over_seeds(|seed| door(width, thickness, 150, stats, seed).longest_pause);
        println!(
            "door of {width} m, {thickness} m deep: {flow} a metre a second, longest pause {pause} s"
        );
    }
    for width in [2.0, 4.0, 10.0] {
        for density in DENSITIES {
            let speed = over_seeds(|seed| corridor(width, density, stats, seed).1);
            println!(
                "corridor of {width} m at {density}: {speed} m/s, against {:.2}",
                weidmann(density)
            );
        }
    }
    for width in [2.5, 4.0, 8.0] {
        println!(
            "counterflow in {width} m: over after {} s",
            over_seeds(|seed| counterflow(width, stats, seed))
        );
    }
}

fn main() -> Result<(), String> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let stat = |argument: &String| {
        let parsed = argument
            .split_once('=')
            .and_then(|(name, value)| Some((name.to_owned(), value.parse().ok()?)));
        parsed.ok_or(format!("{argument} is not plot, calibrate or STAT=VALUE"))
    };
    match arguments.first().map(String::as_str) {
        Some("calibrate") => calibrate()?,
        Some("plot") => print!("{}", plot::speed_against_density()),
        _ => measure(&arguments.iter().map(stat).collect::<Result<Vec<_>, _>>()?),
    }
    Ok(())
}
