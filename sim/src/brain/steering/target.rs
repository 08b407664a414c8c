//! Eyes and ears: the equipment that picks a target, and calls it to the team.

use super::view::View;
use super::{Carrier, Equipment, Target};
use crate::brain::{NOBODY, Squad};
use crate::lanes::{Flags, Floats, Ints, Mask, Vectors, Width};
use crate::scenario::Role;
use crate::stats::Stat;
use crate::world::{Message, Recipient};

const HEARING_RANGE: usize = 0;
const LOYALTY: usize = 1;
const LEAD: usize = 2;
const CALLING: usize = 3;
/// The most seconds ahead that anyone predicts a target.
const FORESIGHT: f32 = 2.0;

pub(super) struct EyesAndEars;

/// Where the target is and where it will be, from the player. Both are zero with no target.
pub(super) struct Sighting<S: Width> {
    pub now: Vectors<S>,
    pub predicted: Vectors<S>,
    /// Taggers, unless they have been sent somewhere else.
    pub hunters: Mask<S>,
    pub prey: Mask<S>,
}

impl Equipment for EyesAndEars {
    type Signal<S: Width> = Sighting<S>;

    fn stats(&self) -> Vec<Stat> {
        vec![
            Stat::new("hearing_range", 5.0, 0.0, 10.0)
                .unit("m")
                .help("How far it hears, all round and through walls"),
            Stat::new("loyalty", 0.25, 0.0, 0.9)
                .help("By what share another enemy must be nearer to become the target"),
            Stat::new("lead", 0.5, 0.0, 2.0)
                .help("How far ahead of its target it aims, in times to reach it"),
            Stat::new("calling", 0.0, 0.0, 1.0)
                .help("The chance in each tick that it calls its target to its team"),
        ]
    }

    #[inline(always)]
    fn query<S: Width>(&self, carrier: &mut Carrier<'_, '_, S>) -> Sighting<S> {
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
        let perceived = perceive(carrier, playing);
        let time_to_reach =
            perceived.offset.length() / squad.body().run_speed.load(squad.simd()).max(f32::EPSILON);
        let drift = squad.velocity_of(perceived.id)
            * (time_to_reach * carrier.setting(LEAD)).min(FORESIGHT);
        let hunters = taggers & !squad.goal().mission;
        carrier.target = listen(squad, perceived, playing & perceived.id.is(NOBODY));
        call(carrier, perceived);
        let now = carrier.target.offset;
        Sighting { now, predicted: now + drift, hunters, prey }
    }
}

/// The nearest enemy that is seen or heard.
#[inline(always)]
fn perceive<S: Width>(carrier: &Carrier<'_, '_, S>, playing: Mask<S>) -> Target<S> {
    // Walls cost far more than the rest, so they are asked about only for the one who is picked,
    // and about the others only where that one turns out to be hidden.
    let (squad, picked) = (&*carrier.squad, pick::<S, false>(carrier, playing));
    let Some(walls) = squad.world().walls() else { return picked };
    let unheard = picked.offset.length_squared().above(carrier.setting(HEARING_RANGE).squared());
    let (from, ids, mut hidden) =
        (squad.position().column(), picked.id.to_array(), Flags::default());
    for lane in unheard.flags() {
        if let Some((block, other)) = squad.world().slot(ids[lane]) {
            hidden.set(
                lane,
                walls.between(
                    squad.simd(),
                    from.get(lane),
                    squad.world().poses[block].position.get(other),
                ),
            );
        }
    }
    let hidden = hidden.load(squad.simd());
    if hidden.any() { pick::<S, true>(carrier, hidden).when(hidden, picked) } else { picked }
}

/// With any loyalty, the last tick's target counts as nearer than it is, and is followed into the
/// blind angle: else a runner would lose it on turning to flee.
#[inline(always)]
fn pick<S: Width, const WALLS: bool>(carrier: &Carrier<'_, '_, S>, playing: Mask<S>) -> Target<S> {
    let squad = &*carrier.squad;
    let (simd, view) = (squad.simd(), View::of(squad));
    let (sight, hearing) = (squad.body().long_range.load(simd), carrier.setting(HEARING_RANGE));
    let favour = (-carrier.setting(LOYALTY) + 1.0).max(0.0).squared();
    let kept = squad.last_target().when(favour.below(1.0), NOBODY);
    let mut target = Target { id: Ints::splat(simd, NOBODY), offset: Vectors::zero(simd) };
    let mut best = Floats::splat(simd, f32::MAX);
    for (role, enemy_role) in [(Role::Tagger, Role::Runner), (Role::Runner, Role::Tagger)] {
        let seekers = playing & squad.has_role(role);
        if !seekers.any() {
            continue;
        }
        let heard_within = hearing.squared().when(seekers, -1.0);
        let seen_within = sight.squared().when(seekers, -1.0).max(heard_within);
        for patch in squad.near(sight.max(hearing)) {
            for other in patch.in_role(enemy_role) {
                let offset = squad.offset_to(&other);
                let (squared, is_kept) = (offset.length_squared(), kept.is(other.id()));
                let range = seen_within.when(view.faces(offset, squared) | is_kept, heard_within);
                let mut score = (squared * favour)
                    .when(is_kept, squared)
                    .when(squared.at_most(range), f32::INFINITY);
                if WALLS {
                    let by_sight = score.at_most(best) & squared.above(heard_within);
                    score = score.when(
                        !by_sight | squad.in_sight(other.position(), by_sight),
                        f32::INFINITY,
                    );
                }
                let nearer = score.below(best) | score.is(best) & target.id.above(other.id());
                target = Target { id: Ints::splat(simd, other.id()), offset }.when(nearer, target);
                best = best.min(score);
            }
        }
    }
    target
}

/// Gives those `without` a target the nearest enemy that was called to their team or to them.
#[inline(always)]
fn listen<S: Width>(squad: &Squad<'_, S>, mut target: Target<S>, without: Mask<S>) -> Target<S> {
    let (simd, world) = (squad.simd(), squad.world());
    let mut best = Floats::splat(simd, f32::INFINITY);
    for message in if without.any() { world.messages() } else { &[] } {
        let listeners = match message.to {
            Recipient::Team(team) => squad.teams().is(team as u32),
            Recipient::Player(id) => squad.ids().is(id),
        };
        let offset = Vectors::splat(simd, message.place) - squad.position();
        let nearer = without & listeners & offset.length_squared().below(best);
        if let (true, Message::SIGHTING, Some(about)) = (nearer.any(), message.kind, message.about)
            && let Some((block, lane)) = world.slot(about)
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

/// Only what a player perceives itself is called, so no rumour keeps itself alive.
#[inline(always)]
fn call<S: Width>(carrier: &mut Carrier<'_, '_, S>, perceived: Target<S>) {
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
