//! Eyes and ears, as the steering brain and the navigator both have them: picking a target,
//! predicting it, and calling it to the team.

use super::{NOBODY, Squad};
use crate::math::lanes::{Floats, InstructionSet, Ints, Mask, Vectors};
use crate::perception::{Eyes, Filter, nearest_called};
use crate::spec::stats::{Need, Stat, StatKind};
use crate::world::{Message, Recipient};

/// The most seconds ahead that anyone predicts a target.
const FORESIGHT: f32 = 2.0;

/// It is the first stat of both brains.
pub(super) fn view_angle() -> Stat {
    Stat::new("view_angle", 270.0, 60.0, 360.0)
        .needs(Need::Company)
        .unit("deg")
        .kind(StatKind::Design)
        .help("How wide it sees; the rest is blind")
}

pub(super) fn hearing_range() -> Stat {
    Stat::new("hearing_range", 5.0, 0.0, 10.0)
        .needs(Need::Enemies)
        .unit("m")
        .kind(StatKind::Design)
        .help("How far it hears, all round and through walls")
}

pub(super) fn loyalty() -> Stat {
    Stat::new("loyalty", 0.25, 0.0, 0.9)
        .needs(Need::Enemies)
        .help("By what share another enemy must be nearer to become the target")
}

pub(super) fn lead() -> Stat {
    Stat::new("lead", 0.5, 0.0, 2.0)
        .needs(Need::Enemies)
        .help("How far ahead of its target it aims, in times to reach it")
}

pub(super) fn calling() -> Stat {
    Stat::new("calling", 0.0, 0.0, 1.0)
        .needs(Need::Enemies)
        .help("The chance in each tick that it calls its target to its team")
}

/// The enemy that each player is chasing or fleeing.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Target<S: InstructionSet> {
    /// Its id, or [`NOBODY`].
    pub id: Ints<S>,
    /// From the player to it, or zero.
    pub offset: Vectors<S>,
}

impl<S: InstructionSet> Target<S> {
    /// The players with these ids, where they are now.
    #[inline(always)]
    pub(super) fn of(squad: &Squad<'_, S>, id: Ints<S>) -> Self {
        let place = squad.world().look_up(id, |pose| &pose.position);
        Self { id, offset: (place - squad.position()).only(id.is_not(NOBODY)) }
    }

    /// This target, and for those of the lanes `among` who have none, the nearest that was called to them.
    #[inline(always)]
    pub(super) fn or_called(
        self,
        squad: &Squad<'_, S>,
        among: Mask<S>,
        filter: &mut impl Filter<S>,
    ) -> Self {
        let simd = squad.simd();
        if squad.messages().is_empty() {
            return self;
        }
        let listeners = (among & self.id.is(NOBODY)).flags();
        if !listeners.any() {
            return self;
        }
        let (ids, places) = nearest_called(simd, squad.world(), squad.block, listeners, filter);
        let is_called = ids.load(simd).is_not(NOBODY);
        Self {
            id: ids.load(simd).when(is_called, self.id),
            offset: (places.load(simd) - squad.position()).when(is_called, self.offset),
        }
    }
}

/// The eyes and ears of a squad whose first stat is its [`view_angle`].
#[inline(always)]
pub(super) fn eyes_of<'a, S: InstructionSet>(
    squad: &Squad<'a, S>,
    hearing: Floats<S>,
    loyalty: Floats<S>,
) -> Eyes<'a, S> {
    let eyes = Eyes { view: squad.view(), hearing, ..squad.plain_eyes() };
    eyes.loyal_to(squad.last_target(), loyalty)
}

/// How far a target at an `offset` with a `velocity` will have gone by the time that each aims for.
#[inline(always)]
pub(super) fn drift<S: InstructionSet>(
    squad: &Squad<'_, S>,
    offset: Vectors<S>,
    velocity: Vectors<S>,
    lead: Floats<S>,
) -> Vectors<S> {
    let time_to_reach =
        offset.length() / squad.body().run_speed.load(squad.simd()).max(f32::EPSILON);
    velocity * (time_to_reach * lead).min(FORESIGHT)
}

/// Each calls its target to its team with some `chance`. Only what a player perceives itself may be
/// called, so that no rumour keeps itself alive.
#[inline(always)]
pub(super) fn call<S: InstructionSet>(
    squad: &mut Squad<'_, S>,
    perceived: Target<S>,
    chance: Floats<S>,
) {
    if !chance.above(0.0).any() {
        return;
    }
    let may_call = perceived.id.is_not(NOBODY) & squad.members();
    let calls = may_call & squad.random("calling").below(chance);
    let ids = squad.ids().column();
    let teams = squad.teams().column();
    let targets = perceived.id.column();
    let places = (squad.position() + perceived.offset).column();
    for lane in calls.flags() {
        let team = Recipient::Team(teams[lane] as usize);
        squad.send(
            Message::new(ids[lane], team, Message::SIGHTING, places.get(lane)).about(targets[lane]),
        );
    }
}

/// From each member to the nearest frozen team-mate in sight within `long_range`, or zero. That
/// one calls for help, so it is noticed in the blind angle too.
#[inline(always)]
pub(super) fn nearest_frozen_mate<S: InstructionSet>(squad: &Squad<'_, S>) -> Vectors<S> {
    let mut nearest = Vectors::zero(squad.simd());
    if squad.world().census().frozen == 0 {
        return nearest;
    }
    let range = squad.body().long_range.load(squad.simd());
    let mut least = range.squared();
    for patch in squad.near(range) {
        for other in patch.frozen() {
            let offset = squad.offset_to(&other);
            let is_mate = squad.members() & squad.teams().is(other.team());
            let seen =
                squad.in_sight(other.position(), is_mate & offset.length_squared().below(least));
            nearest = offset.when(seen, nearest);
            least = offset.length_squared().when(seen, least);
        }
    }
    nearest
}
