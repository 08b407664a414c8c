//! For a game that owns its physics: it says where the players are, and reads what they want to do.

use super::command::usable;
use super::{CommandError, Match};
use crate::math::geometry::Point;
use crate::world::NOBODY;
use crate::world::Slot;

/// What a player wanted to do in the last tick, before walls, bodies and its turn rate had their say.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Wish {
    /// The way to face, of length 1.
    pub heading: Point,
    /// The velocity to have, in metres a second. It allows for the player's stamina.
    pub velocity: Point,
    /// Whether that is at a run.
    pub runs: bool,
    /// Whom it chased or fled.
    pub target: Option<u32>,
}

impl Match {
    /// Keeps each player's [`Wish`] from the next tick on.
    #[doc(hidden)]
    pub fn keep_wishes(&mut self) {
        self.wishes.get_or_insert_default().resize(self.world.next_id() as usize, Wish::default());
    }

    /// What a player on the field wanted to do in the last tick, after [`Self::keep_wishes`].
    #[doc(hidden)]
    pub fn wish(&self, player: u32) -> Option<Wish> {
        self.world.slot(player).and(self.wishes.as_ref()?.get(player as usize).copied())
    }

    /// Says where a player is and how it moves, in place of what the last tick made of that.
    ///
    /// Unlike [`Command::Place`](super::Command::Place), it minds neither walls nor bodies, and
    /// brings a position off the field to its edge. A replay does not store it as a command.
    #[doc(hidden)]
    pub fn overrule(
        &mut self,
        player: u32,
        position: Point,
        heading: Point,
        velocity: Point,
    ) -> Result<(), CommandError> {
        let Slot { block, lane } = self.world.slot(player).ok_or(CommandError::NoPlayer(player))?;
        let position = usable(position)?;
        let heading = usable(heading)?;
        let velocity = usable(velocity)?;
        if self.over {
            return Err(CommandError::Over);
        }
        if position.distance(self.world.poses[block].position.get(lane))
            > 2.0 * self.world.physics.longest_step
        {
            self.world.rosters[block].disturbed.set(lane, true);
        }
        let [low, high] = self.world.physics.field;
        let pose = &mut self.world.poses[block];
        pose.position.set(
            lane,
            Point::new(position.x.max(low.x).min(high.x), position.y.max(low.y).min(high.y)),
        );
        pose.velocity.set(lane, velocity);
        if heading.length() > f32::EPSILON {
            pose.heading.set(lane, heading.unit());
        }
        self.world.outdate_grid();
        self.outside.was_overruled = true;
        Ok(())
    }

    /// Reads the intents while the players are still in the slots in which they decided.
    pub(super) fn note_wishes(&mut self) {
        let (Some(wishes), world) = (&mut self.wishes, &self.world) else { return };
        for (block, roster) in world.rosters.iter().enumerate() {
            let intent = &self.workspace.work[block].intent;
            let body = &world.bodies[block].stats;
            for lane in roster.present {
                let facing = world.poses[block].heading.get(lane);
                let wish = &mut wishes[roster.id[lane] as usize];
                if roster.frozen.has(lane) {
                    *wish = Wish { heading: facing, ..Wish::default() };
                    continue;
                }
                let aim = intent.aim.get(lane).unit();
                let runs = self.workspace.noted[block].ran.has(lane);
                let heading = if aim == Point::ZERO { facing } else { aim };
                let way = if intent.sidestep.has(lane) { heading.left() } else { heading };
                let top_speed = if runs { &body.run_speed } else { &body.walk_speed };
                let target = Some(intent.target[lane]).filter(|&target| target != NOBODY);
                *wish = Wish {
                    heading,
                    velocity: way * (top_speed[lane] * intent.pace[lane]),
                    runs,
                    target,
                };
            }
        }
    }
}
