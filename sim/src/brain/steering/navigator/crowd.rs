//! The crowd sense: who is in a player's way, which way leads past them, and how fast it can go.
//!
//! Its speed is held back twice. It keeps a time gap to whoever is ahead, as in the collision-free
//! speed model of Tordeux, Chraibi and Seyfried, and it slows with the density before it. Its
//! direction is the one of a fan that is free the farthest, after Moussaid, Helbing and Theraulaz.

use crate::brain::steering::{Carrier, Equipment};
use crate::brain::{NOBODY, Neighbour, Squad};
use crate::math::geometry::Point;
use crate::math::lanes::{Column, Flags, Floats, InstructionSet, Mask, PointColumn, Vectors};
use crate::spec::stats::{Need, Stat};
use crate::world::World;

const TIME_GAP: usize = 0;
const TOLERANCE: usize = 1;
const PASSING_RANGE: usize = 2;

/// Metres that it leaves between its body and the one that it waits behind or passes.
const MARGIN: f32 = 0.06;
/// Metres from another's body within which it wants more room.
const ELBOW_ROOM: f32 = 0.3;
/// The same in a chase, so that hunters fan out and runners scatter.
const HURRIED_ELBOW_ROOM: f32 = 4.0;
/// Density is felt over a disc of this radius in metres, whose centre lies this far ahead.
const DENSITY_RADIUS: f32 = 1.2;
const DENSITY_AHEAD: f32 = 0.8;
/// It keeps right of those who come towards it within these metres ahead, to its right and to its
/// left. Minding those who will pass on its left would press each stream into single file.
const ONCOMING_AHEAD: f32 = 4.0;
const ONCOMING_RIGHT: f32 = 1.5;
const ONCOMING_LEFT: f32 = 0.5;
/// Whoever waits shuffles at this share of its speed, which tells it from one who stands for good.
const SHUFFLE: f32 = 0.003;
/// Metres that it counts on beyond those that are free, as whoever is in the way may move on.
const HOPE: f32 = 0.6;
/// A range is stretched by this, so that rounding leaves out nobody who is within it.
const LEEWAY: f32 = 1.001;
/// The cosines and sines of the directions that it tries, from its way: 0, 20, 45, 75 and 105
/// degrees, right before left. The last lead along a row that it has come up against.
const FAN: [[f32; 2]; 9] = [
    [1.0, 0.0],
    [0.94, -0.342],
    [0.94, 0.342],
    [0.707, -0.707],
    [0.707, 0.707],
    [0.259, -0.966],
    [0.259, 0.966],
    [-0.259, -0.966],
    [-0.259, 0.966],
];

/// Its fields are those of a [`Bearing`](super::pathfinder::Bearing).
#[derive(Default)]
pub(super) struct CrowdSense {
    pub way: PointColumn,
    pub left: Column,
    pub hurried: Flags,
    /// Those who go by wants, whose target gets no manners whatever its role.
    pub governed: Flags,
}

pub(super) struct Crowd<S: InstructionSet> {
    /// The way past those who are in its way.
    pub way: Vectors<S>,
    /// The share of its speed that it has room for.
    pub pace: Floats<S>,
    /// From those who are too close.
    pub push: Vectors<S>,
    /// How many come towards it, the nearer counting more.
    pub oncoming: Floats<S>,
    /// Somebody stands right before it.
    pub is_full: Mask<S>,
    /// As [`handedness`] gives it.
    pub handedness: f32,
}

impl Equipment for CrowdSense {
    type Signal<S: InstructionSet> = Crowd<S>;

    fn stats(&self) -> Vec<Stat> {
        vec![
            Stat::new("time_gap", 0.4, 0.1, 2.0)
                .needs(Need::Bodies)
                .unit("s")
                .help("How long it would take to reach whoever is ahead"),
            Stat::new("tolerance", 1.7, 0.5, 6.0)
                .needs(Need::Bodies)
                .unit("1/m²")
                .help("The density ahead at which it walks at half its speed"),
            Stat::new("passing_range", 3.0, 0.0, 6.0)
                .needs(Need::Bodies)
                .unit("m")
                .help("How far ahead it looks for a way past others"),
        ]
    }

    #[inline(always)]
    fn query<S: InstructionSet>(&self, carrier: &mut Carrier<'_, '_, S>) -> Crowd<S> {
        let (squad, simd) = (&*carrier.squad, carrier.squad.simd());
        let (way, hurried, body) = (self.way.load(simd), self.hurried.load(simd), squad.body());
        let speed =
            body.run_speed.load(simd).when(hurried, body.walk_speed.load(simd)).max(f32::EPSILON);
        let horizon = carrier.setting(PASSING_RANGE).min(self.left.load(simd));
        let mut survey = Survey::new(squad, way, speed, horizon, carrier.setting(TIME_GAP));
        survey.elbow_room = Floats::splat(simd, HURRIED_ELBOW_ROOM).when(hurried, ELBOW_ROOM);
        let (moving, has_bodies) = (way.has_length() & squad.members(), survey.contact > 0.0);
        let range = if has_bodies { horizon.max(ONCOMING_AHEAD) } else { survey.elbow_room };
        let heedless_of = carrier.target.id.when(self.governed.load(simd), NOBODY);
        let range_squared = range.squared().when(moving, -1.0);
        // Most of those in range are too far off for most of the survey.
        let (elbowing, close_by) = (survey.elbowing().squared(), survey.close_by().squared());
        for patch in squad.world().near(squad.block, range, moving) {
            for other in patch {
                let offset = squad.offset_to(&other);
                let squared = other.unless_itself(offset.length_squared());
                // An enemy is chased or fled, and gets no manners.
                let minded = squared.below(range_squared)
                    & !squad.is_enemy(&other)
                    & heedless_of.is_not(other.id());
                if (minded & squared.below(elbowing)).any() {
                    survey.feel(&other, offset, minded);
                }
                if has_bodies && (minded & squared.below(close_by)).any() {
                    survey.follow(&other, offset, minded);
                }
                let not_behind = minded & way.dot(offset).above(-survey.contact);
                if has_bodies && not_behind.any() {
                    survey.look_past(&other, offset, not_behind);
                }
            }
        }
        let safe_speed = speed.min(survey.least_gap / survey.time_gap);
        let crowding = survey.density / carrier.setting(TOLERANCE).max(f32::EPSILON);
        let ease = Floats::splat(simd, 1.0) / (crowding.squared() * crowding.sqrt() + 1.0);
        let pace = (safe_speed / speed).min(ease.when(!hurried, 1.0)).max(SHUFFLE);
        let (push, oncoming, is_full) = (survey.push, survey.oncoming, survey.standers.above(0.0));
        Crowd {
            way: survey.freest_way(moving),
            pace,
            push,
            oncoming,
            is_full,
            handedness: survey.handedness,
        }
    }
}

/// 1 where players pass on the right, and -1 where all of this sense is mirrored.
///
/// A mirror turns right into left, so in a mirrored game either habit would favour one side.
/// Each match of a custom game therefore draws its own.
#[inline(always)]
fn handedness(world: &World) -> f32 {
    let is_mirrored =
        world.scenario.custom().is_some() && world.key.purpose("handedness").below(2) == 1;
    if is_mirrored { -1.0 } else { 1.0 }
}

/// What the neighbours so far come to.
struct Survey<'s, 'a, S: InstructionSet> {
    squad: &'s Squad<'a, S>,
    /// The distance between the centres of two bodies that touch.
    contact: f32,
    handedness: f32,
    way: Vectors<S>,
    speed: Floats<S>,
    horizon: Floats<S>,
    time_gap: Floats<S>,
    elbow_room: Floats<S>,
    /// Metres to the nearest body that it has to stay behind.
    least_gap: Floats<S>,
    /// In players a square metre.
    density: Floats<S>,
    /// Metres to the first player in each direction of the fan.
    first_hits: [Floats<S>; FAN.len()],
    push: Vectors<S>,
    oncoming: Floats<S>,
    /// How many stand right before it.
    standers: Floats<S>,
}

impl<'s, 'a, S: InstructionSet> Survey<'s, 'a, S> {
    #[inline(always)]
    fn new(
        squad: &'s Squad<'a, S>,
        way: Vectors<S>,
        speed: Floats<S>,
        horizon: Floats<S>,
        time_gap: Floats<S>,
    ) -> Self {
        let (simd, nothing) = (squad.simd(), Floats::splat(squad.simd(), 0.0));
        let endless = Floats::splat(simd, f32::INFINITY);
        Self {
            squad,
            contact: 2.0 * squad.world().physics.body_radius,
            handedness: handedness(squad.world()),
            way,
            speed,
            horizon,
            time_gap: time_gap.max(squad.world().physics.tick),
            elbow_room: nothing,
            least_gap: endless,
            density: nothing,
            first_hits: [endless; FAN.len()],
            push: Vectors::zero(simd),
            oncoming: nothing,
            standers: nothing,
        }
    }

    /// Metres beyond which another player does not push it.
    #[inline(always)]
    fn elbowing(&self) -> Floats<S> {
        (self.elbow_room + self.contact) * LEEWAY
    }

    /// Metres beyond which another player neither adds to the density nor holds it back.
    #[inline(always)]
    fn close_by(&self) -> Floats<S> {
        let following = self.speed * self.time_gap + (2.0 * self.contact + MARGIN);
        following.max(DENSITY_AHEAD + DENSITY_RADIUS) * LEEWAY
    }

    #[inline(always)]
    fn feel(&mut self, other: &Neighbour<'_>, offset: Vectors<S>, minded: Mask<S>) {
        let closeness = ((-offset.length() + self.contact) / self.elbow_room + 1.0).only(minded);
        // Two on the very same point part to the sides, by their ids.
        let side = self.way.left().when(self.squad.ids().below(other.id()), -self.way.left());
        self.push +=
            (-offset.unit()).when(offset.has_length(), side) * closeness.max(0.0).squared();
    }

    /// Of two who would meet, the one who is farther behind gives way, so that neither waits for the other.
    #[inline(always)]
    fn follow(&mut self, other: &Neighbour<'_>, offset: Vectors<S>, minded: Mask<S>) {
        let (simd, heading) = (self.squad.simd(), self.squad.heading());
        let from_centre = offset - self.way * DENSITY_AHEAD;
        let share = (from_centre.length_squared() * (-1.0 / (DENSITY_RADIUS * DENSITY_RADIUS))
            + 1.0)
            .max(0.0);
        self.density +=
            share.only(minded) * (2.0 / (std::f32::consts::PI * DENSITY_RADIUS * DENSITY_RADIUS));

        let (ahead, overlap) =
            (heading.dot(offset), -heading.cross(offset).squared() + self.contact * self.contact);
        let is_first = (heading + Vectors::splat(simd, other.heading())).dot(offset).above(0.0);
        let blocks = minded & ahead.above(0.0) & overlap.above(0.0) & is_first;
        let gap = ahead - overlap.max(0.0).sqrt() - MARGIN;
        self.least_gap = self.least_gap.min(gap.when(blocks, f32::INFINITY));
    }

    /// Only those lanes are `minded` that have not left the other behind.
    #[inline(always)]
    fn look_past(&mut self, other: &Neighbour<'_>, offset: Vectors<S>, minded: Mask<S>) {
        let (simd, way, distance) = (self.squad.simd(), self.way, offset.length());
        let (velocity, agreement) = (
            Vectors::splat(simd, other.velocity()),
            way.dot(Vectors::splat(simd, other.heading())),
        );
        let ahead = way.dot(offset);
        let aside = way.cross(offset) * self.handedness;
        let is_queueing = match other.velocity() == Point::ZERO {
            true => {
                let is_close =
                    minded & ahead.above(0.0) & distance.below(self.contact + ELBOW_ROOM);
                self.standers += Floats::splat(simd, 1.0).only(is_close);
                Mask::splat(simd, false)
            }
            false => {
                let opposes = minded & agreement.below(-0.5);
                if opposes.any() {
                    let comes = opposes
                        & ahead.above(0.0)
                        & aside.above(-ONCOMING_RIGHT)
                        & aside.below(ONCOMING_LEFT);
                    self.oncoming +=
                        (distance * (-1.0 / ONCOMING_AHEAD) + 1.0).max(0.0).only(comes);
                }
                agreement.above(0.3) & (self.speed * 0.5).min(1.0).above(other.velocity().length())
            }
        };
        let is_obstacle = minded & !is_queueing & distance.below(self.horizon + self.contact);
        if is_obstacle.any() {
            // It is taken to stand where it will be when the two are level.
            let closing = (self.speed - way.dot(velocity)).max(self.speed * 0.2);
            let later = offset + velocity * (ahead.max(0.0) / closing);
            let ahead = way.dot(later);
            let aside = way.cross(later) * self.handedness;
            let width = Floats::splat(simd, self.contact + MARGIN).only(is_obstacle);
            for (first, [cos, sin]) in self.first_hits.iter_mut().zip(FAN) {
                let (along, across) = (ahead * cos + aside * sin, aside * cos - ahead * sin);
                let is_hit = along.above(0.0) & across.abs().below(width);
                *first = first.min(along.when(is_hit, f32::INFINITY));
            }
        }
    }

    #[inline(always)]
    fn freest_way(&self, moving: Mask<S>) -> Vectors<S> {
        let mut free = [self.horizon; FAN.len()];
        for (free, first_hit) in free.iter_mut().zip(self.first_hits) {
            *free = free.min((first_hit - self.contact).max(0.0));
        }
        let hindered = (free[0].below(self.horizon) & moving).flags();
        if !hindered.any() {
            return self.way;
        }
        let (mut ways, free) = (self.way.column(), free.map(Floats::to_array));
        // One who stands may only be turning, but several are a row, which is not worth waiting for.
        let at_row = self.standers.above(1.0).flags();
        let (positions, headings) = (self.squad.position().column(), self.squad.heading().column());
        for lane in hindered {
            let free = free.each_ref().map(|free| free[lane]);
            ways.set(
                lane,
                freest(
                    self.squad.world(),
                    positions.get(lane),
                    headings.get(lane),
                    ways.get(lane),
                    FAN.map(|[cos, sin]| [cos, sin * self.handedness]).into_iter().zip(free),
                    if at_row.has(lane) { 0.0 } else { HOPE },
                ),
            );
        }
        ways.load(self.squad.simd())
    }
}

/// The best of the `fan`, each with the metres that other players leave free. Walls are asked
/// about only for a direction that would otherwise win.
fn freest(
    world: &World,
    position: Point,
    heading: Point,
    way: Point,
    fan: impl Iterator<Item = ([f32; 2], f32)>,
    hope: f32,
) -> Point {
    let paths = world.scenario.paths();
    let Some(here) = paths.spot_near(position) else { return way };
    let mut best = (way, f32::NEG_INFINITY);
    for ([cos, sin], free) in fan {
        let direction = way * cos + way.left() * sin;
        // Room counts for more the nearer it leads to its way, and it prefers not to turn.
        let worth =
            |free: f32| (free + hope) * ((1.0 + cos) * (1.0 + cos) + direction.dot(heading));
        if worth(free) > best.1 {
            let free = if sin == 0.0 { free } else { paths.reach(here, direction, free) };
            best = if worth(free) > best.1 { (direction, worth(free)) } else { best };
        }
    }
    best.0
}
