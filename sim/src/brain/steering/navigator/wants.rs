//! Which of a custom game's wants each navigator acts on.
//!
//! A want pulls by its weight over 1 + distance / 10 m, and the strongest is followed. Zones, items
//! and friends are known wherever they are. Any other player must be seen, heard or called.

use crate::math::geometry::Point;
use crate::math::lanes::{Column, Flags, LANES};
use crate::scenario::script::program::{SIDE, Thing, Trigger, Want};
use crate::world::Slot;
use crate::world::{Lookout, Message, NOBODY, NoNumber, Recipient, Viewpoint, World};

/// At this many metres, a want pulls half as hard as close by.
const HALF_PULL: f32 = 10.0;
/// No field is this wide.
const EVERYWHERE: f32 = 1e5;

/// What a player has made up its mind to do about something.
#[derive(Clone, Copy)]
pub(super) struct Desire {
    pub urge: Urge,
    pub position: Point,
    /// The player that it is about, or [`NOBODY`].
    pub target: u32,
    /// It sees or hears that player itself, and is not its friend.
    pub is_sighting: bool,
    /// Metres within which it need go no nearer.
    pub within: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Urge {
    Chase,
    Fetch,
    /// In a zone, which holds a circle of this radius.
    Stay(f32),
    Avoid,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Desires {
    /// Those who go by wants, and not by their role.
    pub governed: Flags,
    pub strongest: [Option<Desire>; LANES],
}

/// The players of a block, with their stats of the eyes and ears.
pub(in crate::brain) struct Wanting<'a> {
    pub world: &'a World,
    pub block: usize,
    pub members: Flags,
    /// The cosine of half the angle of view.
    pub view_cos: Column,
    pub hearing: Column,
    pub loyalty: Column,
}

impl Wanting<'_> {
    /// An error is the index of a want whose formula gave no number.
    pub(super) fn desires(&self) -> Result<Desires, u32> {
        let ((game, board), teams) = (self.world.board(), &self.world.rosters[self.block].team);
        let (mut desires, mut pulls) = (Desires::default(), [0.0; LANES]);
        for (index, want) in game.wants.iter().enumerate() {
            let weights = &board.columns.of_block(self.block)[game.names.first_weight() + index];
            let own =
                self.members.only(|lane| want.trigger.teams.contains(&(teams.0[lane] as usize)));
            desires.governed = desires.governed | own;
            let mut offer = |lane: usize, distance: f32, desire| {
                let pull = weights.0[lane] / (1.0 + distance / HALF_PULL);
                if pull > pulls[lane] {
                    (pulls[lane], desires.strongest[lane]) = (pull, Some(desire));
                }
            };
            self.weigh(want, own.only(|lane| weights.0[lane] > 0.0), &mut offer)
                .map_err(|NoNumber| index as u32)?;
        }
        Ok(desires)
    }

    /// Calls `visit` with each member for whom a want is about something now, and with where that is.
    pub fn each_place(
        &self,
        want: &Want,
        visit: &mut dyn FnMut(usize, Point),
    ) -> Result<(), NoNumber> {
        self.weigh(want, self.members, &mut |lane, _, desire| visit(lane, desire.position))
    }

    /// Offers what one want comes to for each of some lanes, with how far off that is.
    fn weigh(
        &self,
        want: &Want,
        lanes: Flags,
        offer: &mut dyn FnMut(usize, f32, Desire),
    ) -> Result<(), NoNumber> {
        let (world, block, trigger) = (self.world, self.block, &want.trigger);
        let view = Viewpoint::new(Some(block), world.concerned(trigger, block, lanes)?);
        let Some(thing) = trigger.thing.as_ref().filter(|_| view.lanes.any()) else {
            return Ok(());
        };
        let within = match (&trigger.within, thing) {
            (Some(within), _) => world.work_out(within, &view)?,
            (None, Thing::Players(_)) if want.is_aversion => world.bodies[block].stats.long_range,
            (None, _) if want.is_aversion => world.bodies[block].stats.medium_range,
            (None, _) => Column::default(),
        };
        let range = if want.is_aversion { within } else { Column([EVERYWHERE; LANES]) };
        let found = match thing {
            Thing::Players(_) => self.nearest_known(trigger, view.lanes, range)?,
            _ => self.nearest_place(trigger, view, &range)?,
        };
        for lane in found.lanes {
            let (other, team) = (found.others.0[lane], world.rosters[block].team.0[lane] as usize);
            let (urge, position, target) = match thing {
                Thing::Players(_) if let Some(player) = world.player(other) => {
                    (Urge::Chase, player.position, other)
                }
                Thing::Items(_) => {
                    (Urge::Fetch, world.board().1.pieces[other as usize].item.position, NOBODY)
                }
                Thing::Zone(zone) if let Some(area) = world.board().0.area(*zone, team) => {
                    (Urge::Stay(area.depth), area.heart, NOBODY)
                }
                _ => continue,
            };
            let is_sighting = target != NOBODY
                && !self.is_friend(lane, target)
                && self.perceives(lane, target, position);
            let urge = if want.is_aversion { Urge::Avoid } else { urge };
            offer(
                lane,
                found.distances.0[lane],
                Desire { urge, position, target, is_sighting, within: within.0[lane] },
            );
        }
        Ok(())
    }

    fn nearest_known(
        &self,
        trigger: &Trigger,
        lanes: Flags,
        range: Column,
    ) -> Result<Viewpoint, NoNumber> {
        let Self { world, block, .. } = *self;
        let is_called = |lane: usize, id| {
            let team = Recipient::Team(world.rosters[block].team.0[lane] as usize);
            world.messages().iter().any(|message| {
                (message.kind, message.about, message.to) == (Message::SIGHTING, Some(id), team)
            })
        };
        let notices = |lane, id, position| {
            self.is_friend(lane, id) || is_called(lane, id) || self.perceives(lane, id, position)
        };
        let favour = Column(
            self.loyalty.0.map(|loyalty| (1.0 - loyalty).max(0.0)).map(|share| share * share),
        );
        let favoured = Some((&world.poses[block].target, favour));
        world.nearest(&Lookout { trigger, block, lanes, range, favoured, notices: &notices })
    }

    fn is_friend(&self, lane: usize, id: u32) -> bool {
        let board = self.world.board().1;
        self.world.slot(id).is_some_and(|other| {
            board.get(other, SIDE) == board.get(Slot { block: self.block, lane }, SIDE)
        })
    }

    /// Its last target is followed into the blind angle, or it would lose that on turning to flee.
    fn perceives(&self, lane: usize, id: u32, position: Point) -> bool {
        let (pose, body) = (&self.world.poses[self.block], &self.world.bodies[self.block].stats);
        let (own, distance) = (pose.position.get(lane), pose.position.get(lane).distance(position));
        let is_faced =
            pose.heading.get(lane).dot(position - own) >= self.view_cos.0[lane] * distance;
        distance <= self.hearing.0[lane]
            || distance <= body.long_range.0[lane]
                && (is_faced || pose.target.0[lane] == id)
                && !self.world.scenario.arena().is_blocked(own, position)
    }

    /// The item or the zone that is the shortest walk away. Going by straight lines, a player could
    /// turn back and forth for ever between two that lie behind walls.
    fn nearest_place(
        &self,
        trigger: &Trigger,
        mut view: Viewpoint,
        range: &Column,
    ) -> Result<Viewpoint, NoNumber> {
        let (world, (game, board), paths) =
            (self.world, self.world.board(), self.world.scenario.paths());
        for lane in std::mem::take(&mut view.lanes) {
            let (position, team) = (
                world.poses[self.block].position.get(lane),
                world.rosters[self.block].team.0[lane],
            );
            let Some(here) = paths.spot_near(position) else { continue };
            let mut least = range.0[lane];
            let mut consider = |index: u32, place: Point, depth: f32| {
                let spot = (position.distance(place) - depth < least)
                    .then(|| paths.spot_near(place))
                    .flatten();
                let Some(spot) = spot.filter(|&spot| paths.region(spot) == paths.region(here))
                else {
                    return;
                };
                let walk = (paths.way(here, spot).0 - depth).max(0.0);
                if walk < least {
                    view.lanes.set(lane, true);
                    (least, view.others.0[lane], view.distances.0[lane]) = (walk, index, walk);
                }
            };
            match trigger.thing {
                Some(Thing::Zone(zone)) => game
                    .area(zone, team as usize)
                    .into_iter()
                    .for_each(|area| consider(0, area.heart, area.depth)),
                _ => {
                    let is_sought = |kind| trigger.thing == Some(Thing::Items(kind));
                    let lying = (0..)
                        .zip(&board.pieces)
                        .filter(|(_, piece)| piece.is_lying() && is_sought(piece.item.kind));
                    lying.for_each(|(index, piece)| consider(index, piece.item.position, 0.0));
                }
            }
        }
        if let Some(condition) = trigger.condition.as_ref().filter(|_| trigger.is_pairwise) {
            view.lanes = world.test(condition, &view)?;
        }
        Ok(view)
    }
}
