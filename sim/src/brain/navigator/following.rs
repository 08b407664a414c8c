//! Following a plan from tick to tick: after its target, and round one corner after another.

use super::stats::Stats;
use crate::brain::target::{self, Target};
use crate::brain::{NOBODY, Squad};
use crate::level::paths::Course;
use crate::math::geometry::Point;
use crate::math::lanes::{Flags, Floats, InstructionSet, Mask, Vectors};
use crate::world::plan::Plan;
use crate::world::{Slot, World};

/// Within this many metres of a corner, it passes that without looking whether the way beyond is clear.
const AT_CORNER: f32 = 1.5;
/// No step takes it more metres beyond a corner than this, so it is still at that after the step.
const PAST_CORNER: f32 = 1.0;
/// Within this many metres, the push straight away from a pursuer outweighs the way to a refuge.
const SHYNESS: f32 = 3.5;
/// A target that is this many of the longest steps from where its velocity took it has been moved, and is lost.
const LEAP: f32 = 4.0;

/// Where each player's plan leads it in this tick.
pub(super) struct Bearing<S: InstructionSet> {
    /// Those who do not stay where they are.
    pub goes: Mask<S>,
    /// Of length 1 for those, and otherwise zero.
    pub way: Vectors<S>,
    /// Metres to where it is to stop, once that is in a straight line, and otherwise infinite.
    pub left: Floats<S>,
    /// A step of more metres would take it past that place, or too far past its corner.
    pub longest_step: Floats<S>,
}

#[inline(always)]
pub(super) fn bearing<S: InstructionSet>(squad: &mut Squad<'_, S>, plan: &mut Plan) -> Bearing<S> {
    let simd = squad.simd();
    let members = squad.members().flags();
    let position = squad.position();
    let mut end = plan.end.load(simd);
    let mut stops_at = end;
    if (plan.has_sighting & members).any() || (plan.pursues & members).any() {
        let drift = track_targets(squad, plan);
        let trace = plan.trace.load(simd);
        stops_at = trace.when(plan.pursues.load(simd), end);
        end = (stops_at + drift).clamp(squad.world().physics.field);
    }

    let going = plan.goes & members;
    let mut rounding = going & plan.rounds_corner;
    let mut offset = end - position;
    if rounding.any() {
        let passed = rounding & have_passed_corner(simd, plan, position);
        for lane in passed {
            pass_corner(squad.world(), Slot { block: squad.block, lane }, plan);
        }
        rounding &= plan.rounds_corner;
        offset = (plan.corner.load(simd) - position).when(rounding.load(simd), offset);
    }
    let distance = offset.length().max(f32::EPSILON);
    let mut way = offset * distance.reciprocal();
    if rounding.any() {
        way = with_berth(simd, plan, way, distance).when(rounding.load(simd), way);
    }

    let is_straight = !rounding.load(simd);
    let has_stopped = is_straight
        & (stops_at - position).length_squared().below(plan.stop_within.load(simd).squared());
    way = way.only(going.load(simd) & !has_stopped & offset.has_length());
    let shunning = plan.shuns & members & !rounding;
    if shunning.any() {
        let away = position - plan.trace.load(simd);
        let gap = away.length().max(f32::EPSILON);
        let push = away * (gap * gap.max(1.0)).reciprocal() * SHYNESS;
        way = (way + push).unit().when(shunning.load(simd), way);
    }
    let slows_down = !(rounding | plan.pursues | plan.shuns);
    let left = distance.when(slows_down.load(simd), f32::INFINITY);
    let longest_step = (distance + PAST_CORNER).when(rounding.load(simd), left);
    Bearing { goes: way.has_length(), way, left, longest_step }
}

/// Moves each trace along with its target, which may be called to the team. It gives how far ahead of that each aims.
#[inline(always)]
fn track_targets<S: InstructionSet>(squad: &mut Squad<'_, S>, plan: &mut Plan) -> Vectors<S> {
    let simd = squad.simd();
    let world = squad.world();
    let stats = Stats::of(squad.stats());
    let ids = plan.target.load(simd);
    let tracking =
        (plan.has_sighting | plan.pursues & plan.goes_by_wants) & squad.members().flags();
    let [x, y, velocity_x, velocity_y] = world.gather(
        ids,
        tracking,
        #[inline(always)]
        |block| {
            let pose = &world.poses[block];
            let x = pose
                .position
                .x
                .load(simd)
                .when(world.rosters[block].present.load(simd), f32::INFINITY);
            [x, pose.position.y.load(simd), pose.velocity.x.load(simd), pose.velocity.y.load(simd)]
        },
    );
    let place = Vectors { x, y };
    let leap = LEAP * world.physics.longest_step;
    let velocity = Vectors { x: velocity_x, y: velocity_y };
    let unexplained = place - velocity * world.physics.tick - plan.trace.load(simd);
    let is_followed = tracking.load(simd) & unexplained.length_squared().below(leap * leap);
    plan.trace.set_each(is_followed.flags(), place);

    let offset = plan.trace.load(simd) - squad.position();
    let id = ids.when(is_followed & plan.has_sighting.load(simd), NOBODY);
    target::call(squad, Target { id, offset }, stats.calling().load(simd));
    if !plan.leads.any() {
        return Vectors::zero(simd);
    }
    let velocity = velocity.only(is_followed & plan.leads.load(simd));
    target::drift(squad, offset, velocity, stats.lead().load(simd))
}

/// The lanes whose way no longer bends round their corner.
#[inline(always)]
fn have_passed_corner<S: InstructionSet>(simd: S, plan: &Plan, position: Vectors<S>) -> Flags {
    let corner = plan.corner.load(simd);
    let to_corner = corner - position;
    let onward = plan.beyond_corner.load(simd) - corner;
    let short_cut = to_corner + onward;
    let juts_into_short_cut =
        (short_cut.cross(to_corner) * short_cut.cross(plan.outwards.load(simd))).above(0.0);
    let bends = juts_into_short_cut & to_corner.dot(onward).above(0.0);
    let is_far = to_corner.length_squared().above(AT_CORNER * AT_CORNER).flags();
    !bends.flags() & !(plan.keeps_corner & is_far)
}

/// [`have_passed_corner`] for one lane that does not keep its corner.
fn has_passed_corner(plan: &Plan, lane: usize, position: Point) -> bool {
    let to_corner = plan.corner.get(lane) - position;
    let onward = plan.beyond_corner.get(lane) - plan.corner.get(lane);
    let short_cut = to_corner + onward;
    let juts_into_short_cut =
        short_cut.cross(to_corner) * short_cut.cross(plan.outwards.get(lane)) > 0.0;
    !(juts_into_short_cut && to_corner.dot(onward) > 0.0)
}

/// Takes a player's course on to the first corner that it still has to go round.
fn pass_corner(world: &World, Slot { block, lane }: Slot, plan: &mut Plan) {
    let paths = world.paths_of(Slot { block, lane });
    let position = world.poses[block].position.get(lane);
    loop {
        let is_at_corner = position.distance(plan.corner.get(lane)) <= AT_CORNER;
        let is_clear = || {
            let beyond = plan.beyond_corner.get(lane);
            paths.spot_near(position).is_some_and(|here| paths.is_straight(here, beyond))
        };
        match paths.after(&plan.course[lane]) {
            Some(next) if is_at_corner || is_clear() => plan.take_course(lane, paths, next),
            _ => return plan.keeps_corner.set(lane, true),
        }
        plan.keeps_corner.set(lane, false);
        if !plan.rounds_corner.has(lane) || !has_passed_corner(plan, lane, position) {
            return;
        }
    }
}

/// The direction that passes a corner at the berth, given the `way` straight to it and the `distance`.
/// Within the berth it leads round the corner.
#[inline(always)]
fn with_berth<S: InstructionSet>(
    simd: S,
    plan: &Plan,
    way: Vectors<S>,
    distance: Floats<S>,
) -> Vectors<S> {
    let berth = plan.berth.load(simd).min(plan.widest_berth.load(simd));
    let sin = (berth / distance).min(1.0);
    let cos = (-sin.squared() + 1.0).sqrt();
    let bends_left = way.cross(plan.beyond_corner.load(simd) - plan.corner.load(simd)).above(0.0);
    way.turned(cos, (-sin).when(bends_left, sin))
}

/// Shows each player's path, and the forces that its way is made of.
#[inline(always)]
pub(super) fn report<S: InstructionSet>(
    squad: &mut Squad<'_, S>,
    plan: &Plan,
    bearing: &Bearing<S>,
) {
    let simd = squad.simd();
    let way = bearing.way;
    let separation = way.left() * plan.separation.load(simd);
    let keep_right = way.left() * plan.keep_right.load(simd);
    let swerve = way.turned(plan.swerve.x.load(simd), plan.swerve.y.load(simd)) - way;
    squad.report("path", way);
    squad.report("passing", swerve - separation - keep_right);
    squad.report("separation", separation);
    squad.report("keep_right", keep_right);
    let world = squad.world();
    for lane in bearing.goes.flags() {
        let slot = Slot { block: squad.block, lane };
        squad.report_path(lane, || path_of(world, slot, plan));
    }
}

/// From where a player stands to where it is going.
fn path_of(world: &World, Slot { block, lane }: Slot, plan: &Plan) -> Vec<Point> {
    let paths = world.paths_of(Slot { block, lane });
    let position = world.poses[block].position.get(lane);
    let end = plan.end.get(lane);
    match plan.course_of(lane) {
        Course::Searched(_) => paths.shortest(position, end).unwrap_or_default(),
        course => [position].into_iter().chain(paths.marks(course, end)).collect(),
    }
}
