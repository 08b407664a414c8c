//! Looking round at the nearest neighbours: how thick the crowd is, and which way leads past them.
//!
//! A player takes the [freest way](super::fan). It also bears away from those who are too close,
//! and keeps to one side of those who come towards it.

use super::crowd::{MARGIN, opposes_in_block};
use super::following::Bearing;
use super::giving_way::MEETING_RANGE;
use super::stats::Stats;
use crate::brain::{NOBODY, Squad};
use crate::math::geometry::Point;
use crate::math::lanes::{
    Flags, Floats, InstructionSet, Ints, Mask, PointColumn, Vectors, dispatch,
};
use crate::perception::Ranking;
use crate::world::plan::Plan;
use crate::world::{Roster, World};
use arrayvec::ArrayVec;

/// It minds so many neighbours among points, and in a crowd of bodies. A few bodies mind their company.
const FEW_NEIGHBOURS: usize = 3;
const MANY_NEIGHBOURS: usize = 8;
/// Metres from another's body within which it wants more room.
const ELBOW_ROOM: f32 = 0.3;
/// Its elbow room in a chase, so that hunters fan out and runners scatter.
const HURRIED_ELBOW_ROOM: f32 = 4.0;
/// Density is felt over a disc of this radius in metres, whose centre lies this far ahead.
const DENSITY_RADIUS: f32 = 1.2;
const DENSITY_AHEAD: f32 = 0.8;
/// It keeps right of those who come towards it within these metres ahead, to its right and to its
/// left. Minding those who will pass on its left would press each stream into single file.
const ONCOMING_AHEAD: f32 = 4.0;
const ONCOMING_RIGHT: f32 = 1.5;
const ONCOMING_LEFT: f32 = 0.5;
/// Metres that it leaves between itself and a corner when it walks freely, and in a crowd, which
/// would otherwise use only the sides of a wide door.
const BERTH: f32 = 0.02;
const BERTH_IN_CROWD: f32 = 1.0;
/// It is in a crowd with this many slow neighbours within this many metres.
const CROWD: (f32, f32) = (2.0, 1.2);
/// One who goes at less than this share of its walking speed is held up.
const HELD_UP: f32 = 0.6;
/// One who has used up this share of its patience is wedged in.
const WEDGED: f32 = 0.3;

/// 1 where players pass on the right, and -1 where all of this is mirrored.
///
/// A mirror turns right into left, so in a mirrored game either habit would favour one side.
/// Each match between sides therefore draws its own.
#[inline(always)]
fn handedness(world: &World) -> f32 {
    let is_mirrored =
        world.physics.has_hostile_sides && world.key.purpose("handedness").below(2) == 1;
    if is_mirrored { -1.0 } else { 1.0 }
}

/// What a player at this squared distance from the centre of the disc adds to the density.
#[inline(always)]
fn density_from<S: InstructionSet>(squared: Floats<S>) -> Floats<S> {
    const AT_CENTRE: f32 = 2.0 / (std::f32::consts::PI * DENSITY_RADIUS * DENSITY_RADIUS);
    (squared * (-AT_CENTRE / (DENSITY_RADIUS * DENSITY_RADIUS)) + AT_CENTRE).max(0.0)
}

/// Notes in the plans of the `thinkers` how to swerve and how much to ease off.
#[inline(never)]
pub(super) fn look_round<S: InstructionSet>(
    squad: &Squad<'_, S>,
    plan: &mut Plan,
    bearing: &Bearing<S>,
    thinkers: Flags,
) {
    let simd = squad.simd();
    dispatch!(@on simd, {
        let mut survey = Survey::new(squad, plan, bearing, thinkers);
        let mut neighbours = ArrayVec::<_, MANY_NEIGHBOURS>::new();
        if squad.world().has_company() {
            survey.take_company(plan, &mut neighbours);
        } else if survey.moving.any() && survey.contact == 0.0 {
            survey.scan::<FEW_NEIGHBOURS>(plan, &mut neighbours);
        } else if survey.moving.any() {
            survey.scan::<MANY_NEIGHBOURS>(plan, &mut neighbours);
        }
        let mut obstacles = ArrayVec::new();
        for &ids in &neighbours {
            survey.mind(ids, &mut obstacles);
        }
        survey.conclude(plan, &obstacles, thinkers);
    })
}

/// What the neighbours so far come to. Directions are ahead along its way, and to the left of that.
pub(super) struct Survey<'s, 'a, S: InstructionSet> {
    pub squad: &'s Squad<'a, S>,
    /// The distance between the centres of two bodies that touch.
    pub contact: f32,
    handedness: f32,
    pub moving: Mask<S>,
    way: Vectors<S>,
    to_end: Vectors<S>,
    speed: Floats<S>,
    pub horizon: Floats<S>,
    elbow_room: Floats<S>,
    /// In players a square metre.
    density: Floats<S>,
    /// Metres to the first player straight along its way.
    pub first_hit: Floats<S>,
    push: Vectors<S>,
    /// How many come towards it, the nearer counting more.
    pub oncoming: Floats<S>,
    /// How many stand right before it, and how many close by go slower than it walks.
    pub standers: Floats<S>,
    pub dawdlers: Floats<S>,
    is_blocked: Mask<S>,
    is_near_goal: Mask<S>,
    /// Somebody before it needs room, without which a knot round a small goal would never loosen.
    retreats: Mask<S>,
    /// The first who comes towards it and is close, or [`NOBODY`].
    met: Ints<S>,
}

/// Where a neighbour will be when the two are level. It is behind for a lane whose way it is not in.
pub(super) type Obstacles = ArrayVec<PointColumn, MANY_NEIGHBOURS>;

impl<'s, 'a, S: InstructionSet> Survey<'s, 'a, S> {
    #[inline(always)]
    fn new(squad: &'s Squad<'a, S>, plan: &Plan, bearing: &Bearing<S>, thinkers: Flags) -> Self {
        let simd = squad.simd();
        let nothing = Floats::splat(simd, 0.0);
        let never = Mask::splat(simd, false);
        let hurries = plan.hurries.load(simd);
        let body = squad.body();
        Self {
            squad,
            contact: 2.0 * squad.world().physics.body_radius,
            handedness: handedness(squad.world()),
            moving: bearing.goes & thinkers.load(simd),
            way: bearing.way,
            to_end: plan.end.load(simd) - squad.position(),
            speed: body
                .run_speed
                .load(simd)
                .when(hurries, body.walk_speed.load(simd))
                .max(f32::EPSILON),
            horizon: Stats::of(squad.stats()).passing_range().load(simd).min(bearing.left),
            elbow_room: Floats::splat(simd, HURRIED_ELBOW_ROOM).when(hurries, ELBOW_ROOM),
            density: nothing,
            first_hit: Floats::splat(simd, f32::INFINITY),
            push: Vectors::zero(simd),
            oncoming: nothing,
            standers: nothing,
            dawdlers: nothing,
            is_blocked: never,
            is_near_goal: plan.may_settle.load(simd),
            retreats: never,
            met: Ints::splat(simd, NOBODY),
        }
    }

    /// Feels the density of its company, and lists those of them whom it minds.
    #[inline(always)]
    fn take_company(&mut self, plan: &Plan, neighbours: &mut ArrayVec<Ints<S>, MANY_NEIGHBOURS>) {
        let simd = self.squad.simd();
        let company = &self.squad.sensed.company;
        let heedless_of = plan.target.load(simd).when(plan.has_target.load(simd), NOBODY);
        let range_squared = self.horizon.max(ONCOMING_AHEAD).squared();
        for (ids, offset) in company.ids.iter().zip(&company.offsets) {
            let ids = ids.load(simd);
            let offset = offset.load(simd);
            let is_near = self.moving & offset.length_squared().below(range_squared);
            let minded = is_near & heedless_of.is_not(ids) & !opposes_in_block(self.squad, ids);
            if minded.any() {
                self.density +=
                    density_from((offset - self.way * DENSITY_AHEAD).length_squared()).only(minded);
                neighbours.push(ids.when(minded, NOBODY));
            }
        }
    }

    /// Feels the density, and lists the `COUNT` who are nearest to a point just ahead.
    #[inline(always)]
    fn scan<const COUNT: usize>(
        &mut self,
        plan: &Plan,
        neighbours: &mut ArrayVec<Ints<S>, MANY_NEIGHBOURS>,
    ) {
        let squad = self.squad;
        let simd = squad.simd();
        let has_bodies = self.contact > 0.0;
        let ahead = if has_bodies { DENSITY_AHEAD } else { 0.0 };
        let range = if has_bodies { self.horizon.max(ONCOMING_AHEAD) } else { self.elbow_room };
        let centre = squad.position() + self.way * ahead;
        let heedless_of = plan.target.load(simd).when(plan.has_target.load(simd), NOBODY);
        let mut ranking =
            Ranking::<S, COUNT>::new(COUNT, (range - ahead).squared().when(self.moving, -1.0));

        let felt =
            Floats::splat(simd, if has_bodies { DENSITY_RADIUS * DENSITY_RADIUS } else { 0.0 })
                .only(self.moving);
        for patch in squad.world().near(squad.block, range, self.moving) {
            for other in patch {
                let squared = other.unless_itself(
                    (Vectors::splat(simd, other.position()) - centre).length_squared(),
                );

                if squared.below(ranking.to_beat().max(felt)).any() {
                    // Its target and those of the other role are chased or fled, and get no manners.
                    let is_minded = !(squad.opposes(&other) | heedless_of.is(other.id()));
                    let squared = squared.when(is_minded, f32::INFINITY);
                    self.density += density_from(squared);
                    ranking.offer(other.id(), squared);
                }
            }
        }
        self.density = self.density.only(Mask::splat(simd, has_bodies));
        for place in 0..COUNT {
            if !ranking.ids(place).is_not(NOBODY).any() {
                break;
            }
            neighbours.push(ranking.ids(place));
        }
    }

    /// Takes in one neighbour for each lane.
    #[inline(always)]
    fn mind(&mut self, ids: Ints<S>, obstacles: &mut Obstacles) {
        let squad = self.squad;
        let simd = squad.simd();
        let world = squad.world();
        let minded = ids.is_not(NOBODY);
        let [x, y, heading_x, heading_y, velocity_x, velocity_y] = world.gather(
            ids,
            minded.flags(),
            #[inline(always)]
            |block| {
                let pose = &world.poses[block];
                let position = pose.position.load(simd);
                let heading = pose.heading.load(simd);
                let velocity = pose.velocity.load(simd);
                [position.x, position.y, heading.x, heading.y, velocity.x, velocity.y]
            },
        );
        let offset = Vectors { x, y } - squad.position();
        let distance = offset.length();
        let local = self.along_way(offset);

        let closeness = ((-distance + self.contact) / self.elbow_room + 1.0).max(0.0).only(minded);
        // Two on the very same point part to the sides, by their ids.
        let side = Floats::splat(simd, 1.0).when(squad.ids().below(ids), -1.0);
        let aside = Vectors { x: Floats::splat(simd, 0.0), y: side };
        let away = (local * -distance.reciprocal()).when(offset.has_length(), aside);
        self.push += away * closeness.squared();
        if self.contact == 0.0 {
            return;
        }

        let agreement = self.way.dot(Vectors { x: heading_x, y: heading_y });
        let velocity = self.along_way(Vectors { x: velocity_x, y: velocity_y });
        let speed_squared = velocity.length_squared();
        let moves = speed_squared.above(0.0);
        let one = Floats::splat(simd, 1.0);
        let is_ahead = minded & local.x.above(0.0);

        let is_slow = speed_squared.below(squad.body().walk_speed.load(simd).squared());
        self.dawdlers += one.only(minded & is_slow & distance.below(CROWD.1));
        let stands_before = is_ahead & !moves & distance.below(self.contact + ELBOW_ROOM);
        self.standers += one.only(stands_before);
        let is_nearer = (self.to_end - offset).length_squared().below(self.to_end.length_squared());
        let is_before = is_ahead & is_nearer & distance.below(self.contact + ELBOW_ROOM);
        self.is_blocked |= self.showing(ids, is_before & !moves, |roster| !roster.strives);
        self.retreats |=
            self.showing(ids, is_before & self.is_near_goal, |roster| roster.needs_room);

        let opposes = is_ahead & agreement.below(-0.5);
        let comes = opposes & moves & local.y.above(-ONCOMING_RIGHT) & local.y.below(ONCOMING_LEFT);
        self.oncoming += (distance * (-1.0 / ONCOMING_AHEAD) + 1.0).max(0.0).only(comes);
        let meets = opposes & distance.below(self.contact + MEETING_RANGE);
        self.met = ids.when(meets & self.met.is(NOBODY), self.met);

        let is_queueing = moves
            & agreement.above(0.3)
            & speed_squared.below((self.speed * 0.5).min(1.0).squared());
        let is_obstacle = minded
            & !is_queueing
            & local.x.above(-self.contact)
            & distance.below(self.horizon + self.contact);
        // It is taken to stand where it will be when the two are level.
        let closing = (self.speed - velocity.x).max(self.speed * 0.2);
        let later = (local + velocity * (local.x.max(0.0) / closing)).only(is_obstacle);
        self.first_hit = self.first_hit.min(self.hit_by(later.x, later.y));
        if is_obstacle.any() {
            obstacles.push(later.column());
        }
    }

    /// Those of the lanes `among` whose neighbour shows some flag.
    #[inline(always)]
    fn showing(&self, ids: Ints<S>, among: Mask<S>, flags: fn(&Roster) -> Flags) -> Mask<S> {
        if !among.any() {
            return among;
        }
        let simd = self.squad.simd();
        let world = self.squad.world();
        let [shows] = world.gather(
            ids,
            among.flags(),
            #[inline(always)]
            |block| [Floats::splat(simd, 1.0).only(flags(&world.rosters[block]).load(simd))],
        );
        among & shows.above(0.0)
    }

    /// A direction as ahead along its way and to the left, or to the right where all is mirrored.
    #[inline(always)]
    pub fn along_way(&self, direction: Vectors<S>) -> Vectors<S> {
        Vectors { x: self.way.dot(direction), y: self.way.cross(direction) * self.handedness }
    }

    /// How far `along` a line a body is that lies so far `across` from it, or infinity if it is not in the way.
    #[inline(always)]
    pub fn hit_by(&self, along: Floats<S>, across: Floats<S>) -> Floats<S> {
        along.when(along.above(0.0) & across.abs().below(self.contact + MARGIN), f32::INFINITY)
    }

    #[inline(always)]
    fn conclude(&self, plan: &mut Plan, obstacles: &Obstacles, thinkers: Flags) {
        let squad = self.squad;
        let simd = squad.simd();
        let stats = Stats::of(squad.stats());
        let turn = self.freest_turn(obstacles);
        // The push is only sideways, as the time gap sees to the rest, and one from ahead would turn it round.
        let separation = turn.cross(self.push).clamp(-1.0, 1.0) * stats.separation().load(simd);
        let keep_right = -self.oncoming / (self.oncoming + 2.0) * stats.keep_right().load(simd);
        let mut swerve = (turn + turn.left() * (separation + keep_right)).unit();
        swerve.y = swerve.y * self.handedness;

        let crowding = self.density / stats.tolerance().load(simd).max(f32::EPSILON);
        let ease = (crowding.squared() * crowding.sqrt() + 1.0)
            .reciprocal()
            .when(!plan.hurries.load(simd), 1.0);
        let speed_share =
            squad.velocity().length() / squad.body().walk_speed.load(simd).max(f32::EPSILON);
        let shortfall = -speed_share + 0.8;
        let wider = ((shortfall * 2.0).clamp(0.0, 1.0) * BERTH_IN_CROWD)
            .only(self.dawdlers.at_least(CROWD.0));

        if plan.may_settle.any() {
            swerve = Vectors::splat(simd, Point::new(-1.0, 0.0)).when(self.retreats, swerve);
        }
        let is_wedged =
            plan.impatience.load(simd).above(WEDGED) | plan.sidestepping.load(simd).above(0.0);
        plan.needs_room =
            (is_wedged & self.is_near_goal | self.retreats).flags().when(thinkers, plan.needs_room);
        plan.way.set_each(thinkers, self.way);
        plan.swerve.set_each(thinkers, swerve);
        plan.ease.set_each(thinkers, ease);
        plan.berth.set_each(thinkers, wider + BERTH);
        plan.passing_cos = turn.x.column();
        plan.separation = (separation * self.handedness).column();
        plan.keep_right = (keep_right * self.handedness).column();
        let is_blocked = self.is_blocked.flags();
        plan.waits = (is_blocked & plan.is_blocked).when(thinkers, plan.waits);
        plan.is_blocked = is_blocked.when(thinkers, plan.is_blocked);
        plan.met.set_each(thinkers, self.met);
        plan.meets_someone = (self.met.is_not(NOBODY) & speed_share.below(HELD_UP))
            .flags()
            .when(thinkers, plan.meets_someone);
    }
}
