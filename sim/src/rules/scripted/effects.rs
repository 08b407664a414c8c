//! Entering the effects of a rule that fires.

use crate::math::lanes::{Flags, Floats, InstructionSet, dispatch};
use crate::rules::ledger::Handling;
use crate::rules::{Referee, Ruling};
use crate::scenario::script::program::{Action, Effect, Party, Target, Thing};
use crate::world::{Fault, Nearby, NoNumber, Origin, Slot, Viewpoint, World};

/// A rule that fires for some players of a block.
pub(super) struct Firing<'a> {
    pub rule: usize,
    pub block: usize,
    pub lanes: Flags,
    /// It means nothing if the rule has no `near`.
    pub nearby: &'a Nearby,
}

impl Firing<'_> {
    #[inline(never)]
    pub fn enter<S: InstructionSet>(
        &self,
        simd: S,
        referee: &mut Referee<'_>,
        acts: &mut Acts,
    ) -> Result<(), Fault> {
        dispatch!(@on simd, {
            let world = referee.world;
            let view = Viewpoint::of_block(world, self.block).near(self.nearby);
            for (step, effect) in world.scenario.script().rules[self.rule].effects.iter().enumerate() {
                let origin = (self.rule as u16, step as u16);
                let program = match effect {
                    Effect::Set(_, program) | Effect::Add(_, program) | Effect::Pace(_, program) => program,
                    Effect::Act(party, action) => {
                        self.note_acts(world, origin, *party, *action, acts);
                        continue;
                    }
                };
                let values = view.value(simd, program, self.lanes).map_err(|NoNumber| Fault::Effect(origin))?;
                self.change_numbers(referee, origin, effect, values);
            }
            Ok(())
        })
    }

    #[inline(always)]
    fn change_numbers<S: InstructionSet>(
        &self,
        referee: &mut Referee<'_>,
        origin: Origin,
        effect: &Effect,
        values: Floats<S>,
    ) {
        let world = referee.world;
        let ledger = &mut *referee.ledger;
        let is_set = matches!(effect, Effect::Set(..));
        let value_of = values.column();
        match *effect {
            Effect::Set(Target::State(Party::Own, state), _) => {
                ledger.state(self.block, state).set_each(self.lanes, origin, values)
            }
            Effect::Add(Target::State(Party::Own, state), _) => {
                ledger.state(self.block, state).add_each(self.lanes, origin, values)
            }
            Effect::Set(Target::State(party, state), _)
            | Effect::Add(Target::State(party, state), _) => {
                for lane in self.lanes {
                    let slot = self.slot_of(world, party, lane);
                    let changes = ledger.state(slot.block, state);
                    if is_set {
                        changes.set(slot.lane, origin, value_of[lane]);
                    } else {
                        changes.add(slot.lane, origin, value_of[lane]);
                    }
                }
            }
            Effect::Set(target, _) | Effect::Add(target, _) => {
                let mut left = self.lanes;
                while let Some(first) = left.into_iter().next() {
                    let (score, alike) = self.score_of(values.simd(), world, target, first);
                    let change = &mut ledger.scores[score];
                    if is_set {
                        (left & alike)
                            .into_iter()
                            .for_each(|lane| change.set(origin, value_of[lane]));
                    } else {
                        change.add(
                            origin,
                            values.only((left & alike).load(values.simd())).sum_in_pairs(),
                        );
                    }
                    left &= !alike;
                }
            }
            Effect::Pace(party, _) => {
                for lane in self.lanes {
                    ledger.scale_pace(self.slot_of(world, party, lane), value_of[lane]);
                }
            }
            Effect::Act(..) => {}
        }
    }

    #[inline(always)]
    fn slot_of(&self, world: &World, party: Party, lane: usize) -> Slot {
        match party {
            Party::Own => Slot { block: self.block, lane },
            Party::Other => Slot::numbered(world.slots[self.nearby.others[lane] as usize]),
        }
    }

    /// The index on the board of the score that a lane changes, and some lanes that change that one too.
    #[inline(always)]
    fn score_of<S: InstructionSet>(
        &self,
        simd: S,
        world: &World,
        target: Target,
        lane: usize,
    ) -> (usize, Flags) {
        let scores = world.scenario.script().names.scores.len();
        match target {
            Target::ScoreOf { side, score } => (side * scores + score, Flags::ALL),
            Target::Score(party, score) => {
                let slot = self.slot_of(world, party, lane);
                let side = world.rosters[slot.block].side[slot.lane];
                let alike = match party {
                    Party::Own => world.rosters[self.block].side.load(simd).is(side).flags(),
                    Party::Other => Flags::of(lane, true),
                };
                (side as usize * scores + score, alike)
            }
            Target::State(..) => unreachable!("a state is no score"),
        }
    }

    fn note_acts(
        &self,
        world: &World,
        origin: Origin,
        party: Party,
        action: Action,
        acts: &mut Acts,
    ) {
        let has_thing = world.scenario.script().rules[self.rule].trigger.thing.is_some();
        for lane in self.lanes {
            let own = world.rosters[self.block].id[lane];
            let near = if has_thing { self.nearby.others[lane] } else { own };
            let (player, other) = if party == Party::Own { (own, near) } else { (near, own) };
            let distance = if has_thing { self.nearby.distances[lane] } else { 0.0 };
            acts.0.push(Act {
                origin,
                action,
                player,
                other,
                distance,
                lot: world.lot(player, other),
            });
        }
    }
}

/// An action on one player.
#[derive(Clone, Copy)]
struct Act {
    origin: Origin,
    action: Action,
    player: u32,
    /// The other party, or the piece that is near.
    other: u32,
    /// Of several who do the same to one player, the nearest does it, and then the lowest lot.
    distance: f32,
    lot: u64,
}

/// The actions of one tick.
#[derive(Clone)]
pub(super) struct Acts(Vec<Act>);

impl Acts {
    pub fn with_room(acts: usize) -> Self {
        Self(Vec::with_capacity(acts))
    }

    /// Hands them to the referee in the order of the rules, one of each for a player.
    #[inline(always)]
    pub fn carry_out(&mut self, referee: &mut Referee<'_>) {
        if self.0.is_empty() {
            return;
        }
        let what = |act: &Act| (act.origin, act.player);
        self.0.sort_unstable_by(|a, b| {
            what(a).cmp(&what(b)).then(a.distance.total_cmp(&b.distance)).then(a.lot.cmp(&b.lot))
        });
        self.0.dedup_by_key(|act| what(act));
        self.0.drain(..).for_each(|act| act.carry_out(referee));
    }
}

impl Act {
    fn carry_out(self, referee: &mut Referee<'_>) {
        let Self { origin, player, other, .. } = self;
        let world = referee.world;
        let mut handle = |handling| referee.ledger.handlings.push((player, handling));
        match self.action {
            Action::Consume => handle(Handling::Consume(other as usize)),
            Action::PickUp => handle(Handling::PickUp(other as usize)),
            Action::ConsumeCarried => handle(Handling::ConsumeCarried),
            Action::Drop => handle(Handling::Drop),
            Action::Tag => referee.rule(Ruling::Tag { runner: player, tagger: other }),
            Action::Convert(team) => {
                let team_of_other = || world.player(other).map_or(usize::MAX, |other| other.team);
                referee.rule(Ruling::Convert(player, team.unwrap_or_else(team_of_other)));
            }
            Action::Freeze => referee.rule(Ruling::Freeze(player)),
            Action::Thaw => {
                if world.player(player).is_some_and(|player| player.frozen) {
                    referee.rule(Ruling::Thaw(player));
                }
            }
            Action::Respawn => referee.rule(Ruling::Respawn(player)),
            Action::Remove => referee.rule(Ruling::Remove(player)),
            Action::Announce(name) => {
                let near = &world.scenario.script().rules[usize::from(origin.0)].trigger.thing;
                let by = matches!(near, Some(Thing::Players(_))).then_some(other);
                referee.announce_by(player, name, by);
            }
        }
    }
}
