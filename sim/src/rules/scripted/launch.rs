//! Which item a player launches, and which way.

use crate::math::geometry::Point;
use crate::math::lanes::{Flags, InstructionSet};
use crate::scenario::script::parts::{Aim, Launch, Source};
use crate::scenario::script::program::{Party, Spot};
use crate::world::work::Presses;
use crate::world::{Launching, Origin, Slot, Viewpoint, WORST_AIM, World};

/// The piece that a player would launch, unless it makes a new one. `near` is that of the rule.
pub(super) fn piece_to_launch(
    world: &World,
    launch: &Launch,
    slot @ Slot { block, lane }: Slot,
    near: u32,
) -> Option<usize> {
    match launch.source {
        Source::New => None,
        Source::Near => Some(near as usize),
        Source::AtHand => {
            let kind = launch.kind.for_side(world.rosters[block].side[lane] as usize);
            let carried = world
                .board
                .carried(slot)
                .filter(|&piece| world.board.pieces[piece].item.kind == kind);
            let position = world.poses[block].position.get(lane);
            let reach = world.scenario.game().tag_reach as f32;
            let in_reach = world.lying(kind).filter(|(_, item)| {
                position.distance(item.position) < reach
                    && !world.is_blocked_for(slot, position, item.position)
            });
            let by_distance =
                in_reach.map(|(piece, item)| (position.distance(item.position), piece));
            carried
                .or_else(|| by_distance.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, piece)| piece))
        }
    }
}

/// A player for whom an effect `launch` fires.
pub(super) struct Launcher<'a> {
    pub world: &'a World,
    pub slot: Slot,
    pub origin: Origin,
    /// The id of the player, and the index of the piece, that the rule is about.
    pub other: u32,
    pub piece: u32,
    pub presses: Option<&'a Presses>,
}

impl Launcher<'_> {
    /// Nothing if the item that it has at hand is gone.
    pub fn launching<S: InstructionSet>(
        &self,
        simd: S,
        launch: &Launch,
        speed: f32,
    ) -> Option<Launching> {
        let Self { world, slot: slot @ Slot { block, lane }, .. } = *self;
        let piece = piece_to_launch(world, launch, slot, self.piece);
        if piece.is_none() && launch.source != Source::New {
            return None;
        }
        let kind = launch.kind.for_side(world.rosters[block].side[lane] as usize);
        let launcher = world.rosters[block].id[lane];
        let from = piece.map_or(world.poses[block].position.get(lane), |piece| {
            world.board.pieces[piece].item.position
        });
        let speed = speed.max(0.0);
        let clumsiness = world.bodies[block].clumsiness[lane];

        let at_target = self.target(simd, &launch.aim).map(|(place, velocity)| {
            let drift = velocity * time_to_meet(place - from, velocity, speed);
            (place + drift * (1.0 - clumsiness) - from).unit()
        });
        let aim = at_target
            .filter(|&aim| aim != Point::ZERO)
            .unwrap_or(world.poses[block].heading.get(lane));
        let most_error =
            world.scenario.script().items[kind].ballistics.scatter + WORST_AIM * clumsiness;
        let (rule, step) = self.origin;
        let key = world
            .key
            .purpose("aim")
            .with(world.tick.into())
            .with(u64::from(rule) << 16 | u64::from(step))
            .with(self.other.into());
        let error =
            Point::at_heading(f64::from(most_error * (2.0 * key.for_player(launcher) - 1.0)));
        let velocity = (aim * error.x + aim.left() * error.y) * speed;
        Some(Launching { kind, piece, launcher, from, velocity })
    }

    /// The place and the velocity of what it aims at, unless it launches straight ahead.
    fn target<S: InstructionSet>(&self, simd: S, aim: &Aim) -> Option<(Point, Point)> {
        let Self { world, slot: Slot { block, lane }, .. } = *self;
        if let Some(presses) = self.presses.filter(|presses| presses.aimers.has(lane)) {
            return Some((presses.aims.get(lane), Point::ZERO));
        }
        match aim {
            Aim::Ahead => None,
            Aim::Other => world.player(self.other).map(|other| (other.position, other.velocity)),
            Aim::At(thing) => {
                let closest = Viewpoint::of_block(world, block).closest(
                    simd,
                    Spot::Player(Party::Own),
                    thing,
                    Flags::of(lane, true),
                );
                closest
                    .found
                    .any()
                    .then(|| (closest.places.get(lane), closest.velocities.get(lane)))
            }
        }
    }
}

/// The seconds after which something that is sent off at a `speed` can meet a target at an `offset`
/// with a `velocity`. It is 0 for a target that is too fast to be met.
fn time_to_meet(offset: Point, velocity: Point, speed: f32) -> f32 {
    let excess = speed * speed - velocity.dot(velocity);
    if excess <= 0.0 {
        return 0.0;
    }
    let receding = offset.dot(velocity);
    (receding + (receding * receding + excess * offset.dot(offset)).sqrt()) / excess
}
