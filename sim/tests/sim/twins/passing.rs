//! How near two players came during their last steps.

use crate::{Wide, distance, wide};
use dainte_sim::{Player, Point};

/// Their least distance and where they then were, if they came into `reach` and went on past each other.
pub fn passing(
    first: &Player,
    second: &Player,
    tick: f64,
    reach: f64,
) -> Option<(f64, [Point; 2])> {
    let place = |player: &Player, seconds_ago: f64| -> Wide {
        [0, 1].map(|axis| wide(player.position)[axis] - wide(player.velocity)[axis] * seconds_ago)
    };
    let apart = |seconds_ago: f64| distance(place(first, seconds_ago), place(second, seconds_ago));
    // The square of the distance is a parabola in time, which three points fix.
    let [now, halfway, before] = [0.0, tick / 2.0, tick].map(|ago| apart(ago).powi(2));
    let ago = tick / 2.0 * (1.0 + (now - before) / (2.0 * (now - 2.0 * halfway + before)));
    let places = [first, second].map(|player| Point::from(place(player, ago).map(|at| at as f32)));
    ((0.0..=tick).contains(&ago) && apart(tick) >= reach && apart(ago) < reach)
        .then(|| (apart(ago), places))
}
