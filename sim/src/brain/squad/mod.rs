//! What a brain can sense and remember, for up to sixteen of its players at once.

mod batch;
mod report;
mod walls;

pub use batch::Squads;
pub(crate) use report::{Report, Weighing};

use crate::math::lanes::{Column, Floats, InstructionSet, Ints, Mask, Vectors};
use crate::perception::{Eyes, Hostile, Search, View};
use crate::spec::definition::Role;
use crate::spec::stats::{Body, BodyStats};
use crate::world::work::{Memory, Presses, Sensed};
use crate::world::{Message, NOBODY, Neighbour, Patches, Pose, Roster, World};

/// The players of one block who share a brain, each in its lane, and the frame before this tick.
pub struct Squad<'a, S: InstructionSet> {
    simd: S,
    world: &'a World,
    pub(super) block: usize,
    pub(super) brain_index: u32,
    members: Mask<S>,
    pose: &'a Pose,
    pub(super) roster: &'a Roster,
    body: &'a Body,
    stats: &'a [Column],
    pub(super) sensed: &'a Sensed,
    pub(super) memory: &'a mut Memory,
    pub(super) outbox: &'a mut Vec<Message>,
    pub(super) faulty_want: &'a mut Option<u32>,
    pub(super) presses: Option<&'a mut Presses>,
    report: Option<&'a mut Report>,
}

/// What a squad is made from, apart from its instruction set, which no dynamic call can carry.
pub(super) struct Parts<'a> {
    pub world: &'a World,
    pub block: usize,
    pub brain_index: u32,
    pub pose: &'a Pose,
    pub roster: &'a Roster,
    pub body: &'a Body,
    pub sensed: &'a Sensed,
    pub memory: &'a mut Memory,
    pub outbox: &'a mut Vec<Message>,
    pub faulty_want: &'a mut Option<u32>,
    pub presses: Option<&'a mut Presses>,
    pub report: Option<&'a mut Report>,
}

impl Parts<'_> {
    #[inline(always)]
    pub fn borrowed(&mut self) -> Parts<'_> {
        Parts {
            memory: self.memory,
            outbox: self.outbox,
            faulty_want: self.faulty_want,
            presses: self.presses.as_deref_mut(),
            report: self.report.as_deref_mut(),
            ..*self
        }
    }
}

/// The nearest players that each member has within `long_range` and in sight.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Nearest<S: InstructionSet> {
    /// The nearest enemy, or [`NOBODY`].
    pub enemy: Ints<S>,
    /// From the member to that enemy, or zero.
    pub offset: Vectors<S>,
    /// The squared distance to that enemy, or infinity.
    pub enemy_squared: Floats<S>,
    /// The squared distance to the nearest player of any team, or infinity.
    pub anyone_squared: Floats<S>,
}

/// Where each member is going: its mission, or the next waypoint of its route.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Goal<S: InstructionSet> {
    /// The lanes that have one.
    pub exists: Mask<S>,
    /// From the member to the goal, or zero.
    pub offset: Vectors<S>,
    /// How near it must come.
    pub radius: Floats<S>,
    /// The lanes with nowhere to go after it.
    pub last: Mask<S>,
    /// The lanes that were sent there from outside.
    pub mission: Mask<S>,
}

impl<'a, S: InstructionSet> Squad<'a, S> {
    #[inline(always)]
    pub(super) fn new(members: Mask<S>, simd: S, parts: Parts<'a>) -> Self {
        let Parts {
            world,
            block,
            brain_index,
            pose,
            roster,
            body,
            sensed,
            memory,
            outbox,
            faulty_want,
            presses,
            report,
        } = parts;
        Self {
            simd,
            world,
            block,
            brain_index,
            members,
            pose,
            roster,
            body,
            stats: world.brain_stats.of_block(block),
            sensed,
            memory,
            outbox,
            faulty_want,
            presses,
            report,
        }
    }

    #[inline(always)]
    pub(super) fn parts(&mut self) -> Parts<'_> {
        let Self { world, block, brain_index, pose, roster, body, sensed, .. } = *self;
        Parts {
            world,
            block,
            brain_index,
            pose,
            roster,
            body,
            sensed,
            memory: self.memory,
            outbox: self.outbox,
            faulty_want: self.faulty_want,
            presses: self.presses.as_deref_mut(),
            report: self.report.as_deref_mut(),
        }
    }

    /// The instruction set, for making values.
    #[inline(always)]
    pub fn simd(&self) -> S {
        self.simd
    }

    /// The whole frame. A fair brain uses no more of it than its senses would tell.
    #[inline(always)]
    pub fn world(&self) -> &'a World {
        self.world
    }

    /// The lanes that this brain decides for.
    #[inline(always)]
    pub fn members(&self) -> Mask<S> {
        self.members
    }

    /// Their ids.
    #[inline(always)]
    pub fn ids(&self) -> Ints<S> {
        self.roster.id.load(self.simd)
    }

    /// The indices of their present teams.
    #[inline(always)]
    pub fn teams(&self) -> Ints<S> {
        self.roster.team.load(self.simd)
    }

    /// Whom they flock with.
    #[inline(always)]
    pub fn categories(&self) -> Ints<S> {
        self.roster.category.load(self.simd)
    }

    /// The lanes with this role.
    #[inline(always)]
    pub fn has_role(&self, role: Role) -> Mask<S> {
        self.roster.role.load(self.simd).is(role as u32)
    }

    /// Where they are.
    #[inline(always)]
    pub fn position(&self) -> Vectors<S> {
        self.pose.position.load(self.simd)
    }

    /// The way they face, of length 1.
    #[inline(always)]
    pub fn heading(&self) -> Vectors<S> {
        self.pose.heading.load(self.simd)
    }

    /// How they moved in the last tick, in metres a second.
    #[inline(always)]
    pub fn velocity(&self) -> Vectors<S> {
        self.pose.velocity.load(self.simd)
    }

    /// The share of their stamina that is left.
    #[inline(always)]
    pub fn stamina_share(&self) -> Floats<S> {
        self.pose.stamina.load(self.simd)
            / self.body.full_stamina.load(self.simd).max(f32::MIN_POSITIVE)
    }

    /// Whom they chased or fled in the last tick, or [`NOBODY`].
    #[inline(always)]
    pub fn last_target(&self) -> Ints<S> {
        self.pose.target.load(self.simd)
    }

    /// Their bodies' stats.
    #[inline(always)]
    pub fn body(&self) -> &'a BodyStats {
        &self.body.stats
    }

    #[inline(always)]
    pub(super) fn whole_body(&self) -> &'a Body {
        self.body
    }

    /// A stat of the brain, by its index in [`Brain::stats`](super::Brain::stats).
    #[inline(always)]
    pub fn stat(&self, index: usize) -> Floats<S> {
        self.stats[index].load(self.simd)
    }

    #[inline(always)]
    pub(super) fn stats(&self) -> &'a [Column] {
        self.stats
    }

    /// An array stat of the brain, by the same index. All members share it.
    #[inline(always)]
    pub fn array(&self, index: usize) -> &'a [f32] {
        &self.world.scenario.brains()[self.brain_index as usize].arrays[index]
    }

    /// A number from 0 up to 1 for each, fixed by the seed, the purpose, the tick and the player.
    #[inline(always)]
    pub fn random(&self, purpose: &str) -> Floats<S> {
        self.world.key.purpose(purpose).with(self.world.tick.into()).for_players(self.ids())
    }

    /// What they last remembered in one of the [`MEMORY_SLOTS`](super::MEMORY_SLOTS), or 0.
    #[inline(always)]
    pub fn recall(&self, slot: usize) -> Floats<S> {
        self.memory.slots[slot].load(self.simd)
    }

    /// Keeps a number for each member until a later tick.
    #[inline(always)]
    pub fn remember(&mut self, slot: usize, value: Floats<S>) {
        self.memory.slots[slot].set_each(self.members.flags(), value);
    }

    /// The nearest players in sight. It needs [`Brain::USES_NEAREST`](super::Brain::USES_NEAREST).
    #[inline(always)]
    pub fn nearest(&self) -> Nearest<S> {
        let by_role = self.nearest_by_role();
        if !self.world.physics.has_hostile_sides {
            return by_role;
        }
        let enemy = self.nearest_enemies();
        let is_found = enemy.is_not(NOBODY);
        let offset =
            (self.world.look_up(enemy, |pose| &pose.position) - self.position()).only(is_found);
        let enemy_squared = offset.length_squared().when(is_found, f32::INFINITY);
        Nearest { enemy, offset, enemy_squared, ..by_role }
    }

    /// The nearest enemy in sight within `long_range`, or [`NOBODY`].
    #[inline(always)]
    pub(super) fn nearest_enemies(&self) -> Ints<S> {
        let eyes = self.plain_eyes();
        let mut enemies = Hostile::in_game(self.world, self.block, self.members, self.simd);
        let search = Search { favoured: None, ..eyes.search(self.members) };
        let found = search.nearest(
            &mut enemies,
            #[inline(always)]
            |pair, lanes| {
                eyes.have_in_sight(pair, lanes & pair.squared.at_most(eyes.sight.squared()))
            },
        );
        found.id
    }

    #[inline(always)]
    pub(super) fn plain_eyes(&self) -> Eyes<'a, S> {
        Eyes::plain(self.simd, self.world, self.block, &self.sensed.footing)
    }

    /// The angle of view, for a brain that has that as its first stat.
    #[inline(always)]
    pub(super) fn view(&self) -> View<S> {
        View::new(self.heading(), self.stat(0))
    }

    /// [`Self::nearest`], where only taggers and runners are each other's enemies.
    #[inline(always)]
    pub(super) fn nearest_by_role(&self) -> Nearest<S> {
        let simd = self.simd;
        let sensed = self.sensed;
        let range_squared = self.body.stats.long_range.load(simd).squared();
        let enemy_squared = sensed.enemy_squared.load(simd);
        let anyone_squared = sensed.anyone_squared.load(simd);
        let in_range = enemy_squared.at_most(range_squared);
        Nearest {
            enemy: sensed.enemy.load(simd).when(in_range, NOBODY),
            offset: sensed.enemy_offset.load(simd).only(in_range),
            enemy_squared: enemy_squared.when(in_range, f32::INFINITY),
            anyone_squared: anyone_squared
                .when(anyone_squared.at_most(range_squared), f32::INFINITY),
        }
    }

    /// Where they are going.
    #[inline(always)]
    pub fn goal(&self) -> Goal<S> {
        let simd = self.simd;
        let Some(goals) = self.world.goals.get(self.block) else {
            let never = Mask::splat(simd, false);
            let offset = Vectors::zero(simd);
            return Goal { exists: never, offset, radius: offset.x, last: never, mission: never };
        };
        Goal {
            exists: goals.set.load(simd),
            offset: (goals.point.load(simd) - self.position()).only(goals.set.load(simd)),
            radius: goals.radius.load(simd),
            last: goals.last.load(simd),
            mission: goals.mission.load(simd),
        }
    }

    /// Everyone who may be within `range` of a member, the members included.
    #[inline(always)]
    pub fn near(&self, range: Floats<S>) -> Patches<'a, S> {
        self.world.near(self.block, range, self.members)
    }

    /// From each lane to a neighbour.
    #[inline(always)]
    pub fn offset_to(&self, other: &Neighbour<'_>) -> Vectors<S> {
        Vectors::splat(self.simd, other.position()) - self.position()
    }

    /// The lanes that have this neighbour as an enemy. A frozen player is nobody's.
    #[inline(always)]
    pub fn is_enemy(&self, other: &Neighbour<'_>) -> Mask<S> {
        if !self.world.physics.has_hostile_sides {
            return self.opposes(other);
        }
        self.roster.side.load(self.simd).is_not(other.side())
            & Mask::splat(self.simd, !other.is_frozen())
    }

    /// The lanes that have the opposite role to this neighbour, unless that is frozen.
    #[inline(always)]
    pub(super) fn opposes(&self, other: &Neighbour<'_>) -> Mask<S> {
        (self.roster.role.load(self.simd) ^ Role::OPPOSITE).is(other.shown_role())
    }

    /// The velocity of each of these players, or zero for [`NOBODY`].
    #[inline(always)]
    pub fn velocity_of(&self, ids: Ints<S>) -> Vectors<S> {
        self.world.look_up(ids.when(self.members, NOBODY), |pose| &pose.velocity)
    }

    /// All that was sent in the last tick, to anyone.
    #[inline(always)]
    pub fn messages(&self) -> &'a [Message] {
        self.world.messages()
    }

    /// The lanes that a message is for.
    #[inline(always)]
    pub fn hears(&self, message: &Message) -> Mask<S> {
        self.roster.is_addressed(self.simd, message.to)
    }

    /// Sends a message, which arrives on the next tick.
    #[inline(always)]
    pub fn send(&mut self, message: Message) {
        self.outbox.push(message);
    }
}
