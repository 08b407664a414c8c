//! The senses of a brain that is a neural network, each with the weights that read it.

use super::neural;
use crate::spec::stats::DaintePlayerStats;

/// For each sense, the indices among the stats' values of its weights. With those at 0, it is blind to that.
/// Any other brain has none.
pub fn senses_of(stats: &DaintePlayerStats) -> Vec<(String, Vec<usize>)> {
    let Ok((_, weights)) = stats.find("weights") else { return Vec::new() };
    let readers: Vec<(&str, usize)> = match stats.network() {
        Some(shape) => {
            let inputs = shape.inputs().iter().map(|input| sense_of(input));
            inputs.cycle().zip(0..shape.sizes()[0] * shape.sizes()[1]).collect()
        }
        None if stats.brain() == "neural" && weights.len() == neural::WEIGHTS => {
            neural::readers().collect()
        }
        None => Vec::new(),
    };
    let mut senses: Vec<(String, Vec<usize>)> = Vec::new();
    for (sense, weight) in readers {
        match senses.iter_mut().find(|(name, _)| name == sense) {
            Some((_, own)) => own.push(weights.start + weight),
            None => senses.push((sense.to_owned(), vec![weights.start + weight])),
        }
    }
    senses
}

/// `enemy2.left` is part of the sense `enemy`, and `want.dig.near` of `want.dig`.
fn sense_of(input: &str) -> &str {
    match input.split_once('.') {
        Some(("state" | "ready", _)) => input,
        Some(("want", _)) => input.rsplit_once('.').map_or(input, |(want, _)| want),
        other => other
            .map_or(input, |(kind, _)| kind)
            .trim_end_matches(|letter: char| letter.is_ascii_digit()),
    }
}
