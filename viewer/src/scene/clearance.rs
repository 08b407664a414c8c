//! A player is drawn larger than its body, so it is also drawn a little away from any wall that it would cover.

use super::{Moment, Stage};
use dainte_sim::Point;

/// With more pairs of a player and a corner than this, players are specks, and are drawn where they are.
const MOST_PAIRS: usize = 100_000;
/// A player's shape reaches this many of its radii from its middle.
const REACH: f32 = 1.4;

fn nearest_on(side: [Point; 2], point: Point) -> Point {
    let along = side[1] - side[0];
    side[0]
        + along
            * ((point - side[0]).dot(along) / along.dot(along).max(f32::MIN_POSITIVE))
                .clamp(0.0, 1.0)
}

impl Stage {
    /// A moment with its players clear of the walls, when drawn with a `radius`. Nothing if they are to stay as they are.
    pub(super) fn clear_of_walls(&self, moment: &Moment, radius: f32) -> Option<Moment> {
        let rings = || self.header.obstacles.iter().flatten();
        let corners: usize = rings().map(Vec::len).sum();
        if corners == 0 || corners * moment.players.len() > MOST_PAIRS {
            return None;
        }
        let reach = REACH * radius;
        let mut shifted = moment.clone();
        for player in &mut shifted.players {
            let truly = player.position;
            // The walls on both sides of a narrow way cancel out, and those of a corner add up.
            let mut pushes = [Point::ZERO; 2];
            for side in rings().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1))) {
                let away = truly - nearest_on([*side.0, *side.1], truly);
                if away.dot(away) < reach * reach {
                    let push = away.unit() * (reach - away.length());
                    pushes = [
                        Point::new(pushes[0].x.min(push.x), pushes[0].y.min(push.y)),
                        Point::new(pushes[1].x.max(push.x), pushes[1].y.max(push.y)),
                    ];
                }
            }
            player.position = truly + pushes[0] + pushes[1];
        }
        Some(shifted)
    }
}
