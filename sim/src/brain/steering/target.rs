//! Eyes and ears: the equipment that picks a target, and calls it to the team.

use super::perception::perceive;
use super::{Carrier, Equipment, Target};
use crate::brain::{NOBODY, Squad};
use crate::math::lanes::{Floats, InstructionSet, Ints, Mask, Vectors};
use crate::spec::definition::Role;
use crate::spec::stats::{Need, Stat};
use crate::world::Slot;
use crate::world::{Message, Recipient};

pub(super) const HEARING_RANGE: usize = 0;
pub(super) const LOYALTY: usize = 1;
const LEAD: usize = 2;
const CALLING: usize = 3;
/// The most seconds ahead that anyone predicts a target.
const FORESIGHT: f32 = 2.0;

pub(super) struct EyesAndEars;

/// Where the target is and where it will be, from the player. Both are zero with no target.
pub(super) struct Sighting<S: InstructionSet> {
    pub now: Vectors<S>,
    pub predicted: Vectors<S>,
    /// Taggers, unless they have been sent somewhere else.
    pub hunters: Mask<S>,
    pub prey: Mask<S>,
}

impl Equipment for EyesAndEars {
    type Signal<S: InstructionSet> = Sighting<S>;

    fn stats(&self) -> Vec<Stat> {
        vec![
            Stat::new("hearing_range", 5.0, 0.0, 10.0)
                .needs(Need::Enemies)
                .unit("m")
                .help("How far it hears, all round and through walls"),
            Stat::new("loyalty", 0.25, 0.0, 0.9)
                .needs(Need::Enemies)
                .help("By what share another enemy must be nearer to become the target"),
            Stat::new("lead", 0.5, 0.0, 2.0)
                .needs(Need::Enemies)
                .help("How far ahead of its target it aims, in times to reach it"),
            Stat::new("calling", 0.0, 0.0, 1.0)
                .needs(Need::Enemies)
                .help("The chance in each tick that it calls its target to its team"),
        ]
    }

    #[inline(always)]
    fn query<S: InstructionSet>(&self, carrier: &mut Carrier<'_, '_, S>) -> Sighting<S> {
        let squad = &*carrier.squad;
        let (taggers, prey) = (squad.has_role(Role::Tagger), squad.has_role(Role::Runner));
        let playing = (taggers | prey) & squad.members();
        if !playing.any() {
            return Sighting {
                now: carrier.target.offset,
                predicted: carrier.target.offset,
                hunters: playing,
                prey: playing,
            };
        }
        let perceived =
            perceive(squad, carrier.setting(HEARING_RANGE), carrier.setting(LOYALTY), playing);
        let drift = drift(carrier, perceived);
        let hunters = taggers & !squad.goal().mission;
        carrier.target = listen(squad, perceived, playing & perceived.id.is(NOBODY));
        call(carrier, perceived);
        let now = carrier.target.offset;
        Sighting { now, predicted: now + drift, hunters, prey }
    }
}

/// How far a target will have gone by the time that each aims for.
#[inline(always)]
pub(super) fn drift<S: InstructionSet>(
    carrier: &Carrier<'_, '_, S>,
    target: Target<S>,
) -> Vectors<S> {
    let squad = &*carrier.squad;
    let time_to_reach =
        target.offset.length() / squad.body().run_speed.load(squad.simd()).max(f32::EPSILON);
    squad.velocity_of(target.id) * (time_to_reach * carrier.setting(LEAD)).min(FORESIGHT)
}

/// Gives those `without` a target the nearest enemy that was called to their team or to them.
#[inline(always)]
fn listen<S: InstructionSet>(
    squad: &Squad<'_, S>,
    mut target: Target<S>,
    without: Mask<S>,
) -> Target<S> {
    let (simd, world) = (squad.simd(), squad.world());
    if world.mail.is_mapped() {
        return listen_among_many(squad, target, without);
    }
    let mut best = Floats::splat(simd, f32::INFINITY);
    for message in if without.any() { squad.messages() } else { &[] } {
        let offset = Vectors::splat(simd, message.position) - squad.position();
        let nearer = without & squad.hears(message) & offset.length_squared().below(best);
        if let (true, Message::SIGHTING, Some(about)) = (nearer.any(), message.kind, message.about)
            && let Some(Slot { block, lane }) = world.slot(about)
        {
            // It may have been tagged since it was called.
            let enemy_of = Role::from_code(world.rosters[block].shown_role(lane) ^ Role::OPPOSITE);
            let chosen = nearer & squad.has_role(enemy_of);
            target = Target { id: Ints::splat(simd, about), offset }.when(chosen, target);
            best = offset.length_squared().when(chosen, best);
        }
    }
    target
}

/// The same, where each player looks its own nearest up.
#[inline(always)]
fn listen_among_many<S: InstructionSet>(
    squad: &Squad<'_, S>,
    target: Target<S>,
    without: Mask<S>,
) -> Target<S> {
    let (simd, world) = (squad.simd(), squad.world());
    let (roster, positions) = (&world.rosters[squad.block], squad.position().column());
    let (mut ids, mut offsets) = (target.id.column(), target.offset.column());
    for lane in without.flags() {
        let recipients =
            [Recipient::Team(roster.team.0[lane] as usize), Recipient::Player(roster.id.0[lane])];
        let is_of_enemy = |message: &Message| {
            let slot = message.about.and_then(|about| world.slot(about));
            slot.is_some_and(|Slot { block, lane: other }| {
                world.rosters[block].shown_role(other) ^ Role::OPPOSITE == roster.role.0[lane]
            })
        };
        if let Some(message) =
            world.mail.nearest_sighting(simd, positions.get(lane), recipients, is_of_enemy)
        {
            ids.0[lane] = message.about.unwrap_or(NOBODY);
            offsets.set(lane, message.position - positions.get(lane));
        }
    }
    Target { id: ids.load(simd), offset: offsets.load(simd) }
}

/// Only what a player perceives itself is called, so no rumour keeps itself alive.
#[inline(always)]
pub(super) fn call<S: InstructionSet>(carrier: &mut Carrier<'_, '_, S>, perceived: Target<S>) {
    let calls = perceived.id.is_not(NOBODY)
        & carrier.squad.random("calling").below(carrier.setting(CALLING));
    if calls.any() {
        let squad = &mut *carrier.squad;
        let (ids, teams, targets) =
            (squad.ids().to_array(), squad.teams().to_array(), perceived.id.to_array());
        let places = (squad.position() + perceived.offset).column();
        for lane in calls.flags() {
            let team = Recipient::Team(teams[lane] as usize);
            squad.send(
                Message::new(ids[lane], team, Message::SIGHTING, places.get(lane))
                    .about(targets[lane]),
            );
        }
    }
}
