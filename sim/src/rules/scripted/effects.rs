//! Entering the effects of a rule that fires.

use super::launch::Launcher;
use crate::math::lanes::{Column, Flags, Floats, InstructionSet, dispatch};
use crate::rules::ledger::Handling;
use crate::rules::{Referee, Ruling};
use crate::scenario::script::parts::{Effect, Part, Rule, Spawn, Target, Verb};
use crate::scenario::script::program::{Party, Thing, Which};
use crate::spec::event::{Event, EventKind};
use crate::spec::limits;
use crate::world::{Arrivals, Fault, Nearby, NoNumber, Origin, Slot, Viewpoint, World};

/// A rule that fires for some players of a block.
pub(super) struct Firing<'a> {
    pub rule: usize,
    pub block: usize,
    pub lanes: Flags,
    /// It means nothing if the rule has no `near`.
    pub nearby: &'a Nearby,
    pub part: Part,
    /// The index of the piece that has hit. Otherwise any piece that the rule is about is the one that is near.
    pub piece: Option<u32>,
}

/// The players that a `side` spawns. Their `count` is rounded.
pub(super) fn arrivals(spawn: &Spawn, side: usize, count: f32) -> Arrivals {
    let count = (libm::roundf(count) as u32).min(limits::PLAYERS);
    Arrivals { team: spawn.teams[side], zone: spawn.zone.map(|zone| zone.for_side(side)), count }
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
            for (step, effect) in world.scenario.script().rules[self.rule].effects_of(self.part) {
                let origin = (self.rule as u16, step as u16);
                match effect {
                    Effect::Set(_, amount) | Effect::Add(_, amount) | Effect::Pace(_, amount) => {
                        let values = view.value(simd, amount, self.lanes).map_err(|NoNumber| Fault::Effect(origin))?;
                        self.change_numbers(referee, origin, effect, values);
                    }
                    Effect::Act(party, verb) => self.note_acts(world, origin, *party, *verb, acts),
                    _ => self.enter_action(simd, referee, origin, effect)?,
                }
            }
            Ok(())
        })
    }

    /// What [`Self::enter`] does for a rule that only changes numbers, as most do that fire often.
    #[inline(always)]
    pub fn enter_numbers<S: InstructionSet>(
        &self,
        simd: S,
        view: &Viewpoint<'_>,
        rule: &Rule,
        referee: &mut Referee<'_>,
    ) -> Result<(), Fault> {
        for (step, effect) in rule.effects.iter().enumerate() {
            let origin = (self.rule as u16, step as u16);
            let amount = effect.amount().expect("a change of a number has an amount");
            let values =
                view.value(simd, amount, self.lanes).map_err(|NoNumber| Fault::Effect(origin))?;
            self.change_numbers(referee, origin, effect, values);
        }
        Ok(())
    }

    /// Enters a launch, a spawn, or what shows that an action is used.
    #[inline(never)]
    fn enter_action<S: InstructionSet>(
        &self,
        simd: S,
        referee: &mut Referee<'_>,
        origin: Origin,
        effect: &Effect,
    ) -> Result<(), Fault> {
        let view = Viewpoint::of_block(referee.world, self.block).near(self.nearby);
        let amounts = match effect.amount() {
            Some(amount) => {
                dispatch!(@on simd, view.value(simd, amount, self.lanes).map(Floats::column))
                    .map_err(|NoNumber| Fault::Effect(origin))?
            }
            None => Column::default(),
        };
        match effect {
            Effect::Launch(_) | Effect::Spawn(_) => {
                self.send_off(simd, referee, origin, effect, &amounts)
            }
            _ => self.show(referee, effect, &amounts),
        }
        Ok(())
    }

    /// Launches items, or spawns players.
    #[inline(never)]
    fn send_off<S: InstructionSet>(
        &self,
        simd: S,
        referee: &mut Referee<'_>,
        origin: Origin,
        effect: &Effect,
        amounts: &Column,
    ) {
        let world = referee.world;
        for lane in self.lanes {
            match effect {
                Effect::Launch(launch) => {
                    let other = self.nearby.others[lane];
                    let launcher = Launcher {
                        world,
                        slot: Slot { block: self.block, lane },
                        origin,
                        other,
                        piece: self.piece.unwrap_or(other),
                        presses: referee.work[self.block].presses.as_deref(),
                    };
                    referee.ledger.launches.extend(launcher.launching(simd, launch, amounts[lane]));
                }
                Effect::Spawn(spawn) => {
                    let side = world.rosters[self.block].side[lane] as usize;
                    referee.ledger.arrivals.push(arrivals(spawn, side, amounts[lane]));
                }
                _ => unreachable!("no other effect sends anything off"),
            }
        }
    }

    /// Counts the use of an action, and makes an event of it or of whom it strikes.
    fn show(&self, referee: &mut Referee<'_>, effect: &Effect, reaches: &Column) {
        let world = referee.world;
        let names = &world.scenario.script().names;
        let roster = &world.rosters[self.block];
        for lane in self.lanes {
            let (action, party) = match *effect {
                Effect::Use { action, shown_on, .. } => {
                    let team = roster.team[lane] as usize;
                    referee
                        .ledger
                        .uses
                        .push(names.events.len() + team * names.actions.len() + action as usize);
                    (action, shown_on)
                }
                Effect::Strike(action) => (action, Party::Other),
                _ => unreachable!("no other effect is shown"),
            };
            let slot = self.slot_of(world, party, lane);
            let player = world.rosters[slot.block].id[slot.lane];
            let event = Event::new(
                world.tick + 1,
                EventKind::Act,
                player,
                world.poses[slot.block].position.get(slot.lane),
            );
            let by = (party == Party::Other).then_some(roster.id[lane]);
            referee.ledger.events.push(Event {
                by,
                name: Some(action),
                reach: reaches[lane],
                ..event
            });
        }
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
            _ => unreachable!("no other effect changes a number"),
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
            Target::EnemyScore(score) => {
                let sides = &world.rosters[self.block].side;
                (
                    (1 - sides[lane] as usize) * scores + score,
                    sides.load(simd).is(sides[lane]).flags(),
                )
            }
            Target::State(..) => unreachable!("a state is no score"),
        }
    }

    fn note_acts(&self, world: &World, origin: Origin, party: Party, verb: Verb, acts: &mut Acts) {
        let has_thing = world.scenario.script().rules[self.rule].trigger.thing.is_some();
        for lane in self.lanes {
            let own = world.rosters[self.block].id[lane];
            let near = if has_thing { self.nearby.others[lane] } else { own };
            let (player, other) = if party == Party::Own { (own, near) } else { (near, own) };
            let verb = match verb {
                Verb::Teleport(zone) => Verb::Teleport(Which::Fixed(
                    zone.for_side(world.rosters[self.block].side[lane] as usize),
                )),
                _ => verb,
            };
            let piece = self.piece.unwrap_or(near);
            let distance = if has_thing { self.nearby.distances[lane] } else { 0.0 };
            acts.0.push(Act {
                origin,
                verb,
                player,
                other,
                piece,
                distance,
                lot: world.lot(player, other),
            });
        }
    }
}

/// A verb, done to one player.
#[derive(Clone, Copy)]
struct Act {
    origin: Origin,
    verb: Verb,
    player: u32,
    /// The other party, and the piece that the rule is about.
    other: u32,
    piece: u32,
    /// Of several who do the same to one player, the nearest does it, and then the lowest lot.
    distance: f32,
    lot: u64,
}

/// Those of one tick.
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
        let what = |act: &Act| {
            (act.origin, act.player, if act.verb == Verb::Consume { act.piece } else { 0 })
        };
        self.0.sort_unstable_by(|a, b| {
            what(a).cmp(&what(b)).then(a.distance.total_cmp(&b.distance)).then(a.lot.cmp(&b.lot))
        });
        self.0.dedup_by_key(|act| what(act));
        self.0.drain(..).for_each(|act| act.carry_out(referee));
    }
}

impl Act {
    fn carry_out(self, referee: &mut Referee<'_>) {
        let Self { origin, player, other, piece, .. } = self;
        let world = referee.world;
        let mut handle = |handling| referee.ledger.handlings.push((player, handling));
        match self.verb {
            Verb::Consume => handle(Handling::Consume(piece as usize)),
            Verb::PickUp => handle(Handling::PickUp(piece as usize)),
            Verb::ConsumeCarried => handle(Handling::ConsumeCarried),
            Verb::Drop => handle(Handling::Drop),
            Verb::Tag => referee.rule(Ruling::Tag { runner: player, tagger: other }),
            Verb::Convert(team) => {
                let team_of_other = || world.player(other).map_or(usize::MAX, |other| other.team);
                referee.rule(Ruling::Convert(player, team.unwrap_or_else(team_of_other)));
            }
            Verb::Freeze => referee.rule(Ruling::Freeze(player)),
            Verb::Thaw => {
                if world.player(player).is_some_and(|player| player.frozen) {
                    referee.rule(Ruling::Thaw(player));
                }
            }
            Verb::Respawn => referee.rule(Ruling::Respawn(player)),
            Verb::Teleport(zone) => referee.rule(Ruling::Teleport(player, zone.for_side(0))),
            Verb::Remove => referee.rule(Ruling::Remove(player)),
            Verb::Announce(name) => {
                let near = &world.scenario.script().rules[usize::from(origin.0)].trigger.thing;
                let by = matches!(near, Some(Thing::Players(_))).then_some(other);
                referee.announce_by(player, name, by);
            }
        }
    }
}
