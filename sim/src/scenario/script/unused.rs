//! The names that a custom game declares and never uses.

use super::parts::{Aim, Cause, Effect, Manner, Verb};
use super::program::{Detail, FIRST_STATE, Reading, Spatial, Spot, Step, Thing, Which, Zone};
use super::review::Review;

impl Review<'_> {
    /// Every zone and kind of item that the game speaks of, and some players.
    fn things(&self) -> Vec<Thing> {
        let game = self.game;
        let named = |zone: Which| Thing::Zone(Zone::Named(zone));
        let mut things: Vec<_> =
            game.triggers().filter_map(|trigger| trigger.thing.clone()).collect();
        for want in &game.wants {
            if let Manner::Behind(Some(zone)) = want.manner {
                things.push(Thing::Zone(zone));
            }
        }
        for rule in &game.rules {
            things.extend(rule.zone.map(Thing::Zone));
            if let Cause::Hit(kind) | Cause::Overall { item: Some(kind), .. } = rule.cause {
                things.push(Thing::Items(kind));
            }
        }
        for effect in game.effects() {
            match effect {
                Effect::Act(_, Verb::Teleport(zone)) => things.push(named(*zone)),
                Effect::Spawn(spawn) => things.extend(spawn.zone.map(named)),
                Effect::Launch(launch) => {
                    things.push(Thing::Items(launch.kind));
                    if let Aim::At(thing) = &launch.aim {
                        things.push(thing.clone());
                    }
                }
                _ => {}
            }
        }
        for step in game.programs().flat_map(|program| &program.0) {
            things.push(match step {
                Step::Read(
                    Reading::Of(_, Detail::In(zone)) | Reading::Spatial(_, Spatial::In(zone)),
                ) => Thing::Zone(*zone),
                Step::Read(Reading::Occupants { zone, .. }) => named(*zone),
                Step::Read(Reading::Spatial(
                    _,
                    Spatial::DistanceTo(thing)
                    | Spatial::Sees(thing)
                    | Spatial::FriendsNearer(thing),
                ))
                | Step::Count(_, thing) => thing.clone(),
                Step::Read(Reading::Spatial(Spot::Item(kind), _)) => {
                    Thing::Items(Which::Fixed(*kind))
                }
                _ => continue,
            });
        }
        things
    }

    pub(super) fn unused_names(&self) -> Vec<String> {
        let game = self.game;
        let names = &self.game.names;
        let is_read = |wanted: Detail| game.reads(&wanted);
        let things = self.things();
        let sides = game.sides();
        let is_zone_used = |index: usize| {
            let name = names.zones[index].rsplit('.').next();
            let items = self.given.items.iter().map(|(_, kind)| &kind.at);
            let mut places = items.chain(self.given.doors.iter().map(|(_, door)| &door.at));
            things.iter().any(|thing| matches!(thing, Thing::Zone(Zone::Named(zone)) if zone.may_be(index, sides)))
                || places.any(|place| place.place_name().is_some_and(|own| own.rsplit('.').next() == name))
                || self.places_of_teams.iter().any(|own| own.rsplit('.').next() == name)
        };
        let is_item_used = |index: usize| {
            things
                .iter()
                .any(|thing| matches!(thing, Thing::Items(kind) if kind.may_be(index, sides)))
        };
        let unused = |kind: &str, names: &[String], is_used: &dyn Fn(usize) -> bool| {
            let unused = names.iter().enumerate().filter(|(index, _)| !is_used(*index));
            unused
                .map(|(_, name)| format!("nothing in the game uses the {kind} {name:?}"))
                .collect::<Vec<_>>()
        };
        [
            unused("stat", &names.stats, &|stat| {
                is_read(Detail::Column(names.first_stat() + stat))
            }),
            unused("state", &names.states, &|state| {
                // A state that is only changed is still a metric, while a timer that nothing reads does nothing.
                let column = FIRST_STATE + state;
                is_read(Detail::Column(column))
                    || column < names.first_timer() && self.is_state_changed(state)
            }),
            unused("score", &names.scores, &|score| {
                self.given.scores.is_none() || game.is_scored(score)
            }),
            unused("zone", &names.zones, &is_zone_used),
            unused("item", &names.items, &is_item_used),
        ]
        .concat()
    }
}
