//! Reynolds's three rules, on the players in view.

use super::{Other, Situation, Vector, in_view};

/// Nobody counts as nearer than this many metres.
const NEAREST: f64 = 1e-3;

/// Each pushes by a strength that falls with distance, to nothing at `close_range`.
pub fn separation(now: &Situation) -> Option<Vector> {
    let close = now.stat("close_range");
    let push = |other: Other| {
        let share = other.distance.max(NEAREST) / close;
        -other.offset / close * (1.0 / share.powi(2) - 1.0) / 2.0
    };
    Some(company(now, close).map(push).sum::<Vector>().at_most_unit())
}

pub fn alignment(now: &Situation) -> Option<Vector> {
    flock_mean(now, |mate| mate.player.heading.into())
}

pub fn cohesion(now: &Situation) -> Option<Vector> {
    Some(flock_mean(now, |mate| mate.offset)? / now.stat("long_range"))
}

/// All but enemies who are in view within `range`.
pub fn company<'a>(now: &Situation<'a>, range: f64) -> impl Iterator<Item = Other<'a>> {
    now.others_within(range).filter(|other| !now.is_enemy(other.player) && in_view(now, other))
}

fn flock_mean(now: &Situation, value: fn(Other) -> Vector) -> Option<Vector> {
    let company = company(now, now.stat("long_range"));
    let mates = company.filter(|other| other.player.category == now.me.category);
    let values: Vec<_> = mates.map(value).collect();
    (!values.is_empty()).then(|| values.iter().copied().sum::<Vector>() / values.len() as f64)
}
