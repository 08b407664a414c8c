//! Players whom the rules bring onto the field, or move across it.
//!
//! A team has a place for each player that it may have at once, each with an id. A new player takes
//! one that is free, so a match of many waves is no larger than one of a single wave.

use super::board::Arrivals;
use super::{Slot, World};
use crate::math::geometry::Point;
use crate::math::lanes::Flags;
use crate::scenario::script::program::FIRST_STATE;
use crate::spec::limits;

/// Points that are tried in a zone before it counts as full.
const TRIES: u64 = 50;

impl World {
    /// Has some players come onto the field as soon as there is room for them.
    pub(crate) fn send_for(&mut self, new: Arrivals) {
        let waiting = &mut self.board.waiting;
        match waiting
            .iter_mut()
            .find(|earlier| earlier.team == new.team && earlier.zone == new.zone)
        {
            Some(earlier) => {
                earlier.count = earlier.count.saturating_add(new.count).min(limits::PLAYERS)
            }
            None if new.count > 0 => waiting.push(new),
            None => {}
        }
    }

    /// Lets in all who wait and have room, and tells `welcome` the slot of each.
    pub(crate) fn admit_waiting(&mut self, mut welcome: impl FnMut(Slot)) {
        let mut waiting = std::mem::take(&mut self.board.waiting);
        for arrivals in &mut waiting {
            let Arrivals { team, zone, .. } = *arrivals;
            let most = self.scenario.teams()[team].most_players();
            let mut ids = 0..self.next_id();
            while arrivals.count > 0 && self.team_census[team].players() < most {
                let Some((id, slot)) = ids.find_map(|id| Some((id, self.free_place(id, team)?)))
                else {
                    break;
                };
                let place = match zone {
                    Some(zone) => self.place_in_zone(zone, id),
                    None => self.place_in_base(team, id),
                };
                let Some(place) = place else { break };
                self.retire(slot);
                self.bring_on(slot, team, place);
                self.start_states(slot.block, Flags::of(slot.lane, true));
                welcome(slot);
                arrivals.count -= 1;
            }
        }
        waiting.retain(|arrivals| arrivals.count > 0);
        self.board.waiting = waiting;
    }

    /// The slot of an id that is kept for a team, if nobody has it now.
    fn free_place(&self, id: u32, team: usize) -> Option<Slot> {
        let slot = Slot::numbered(self.slots[id as usize]);
        let roster = &self.rosters[slot.block];
        (roster.origin[slot.lane] as usize == team && !roster.present.has(slot.lane))
            .then_some(slot)
    }

    /// Keeps the last states of whoever had a slot for the metrics, and clears all that it left there.
    fn retire(&mut self, slot @ Slot { block, lane }: Slot) {
        self.let_go(slot, false);
        let states = self.scenario.script().names.states.len();
        let team = self.rosters[block].origin[lane] as usize;
        for state in 0..states {
            self.board.retired[team * states + state] +=
                f64::from(self.board.get(slot, FIRST_STATE + state));
        }
        self.board.columns.of_block_mut(block).iter_mut().for_each(|column| column[lane] = 0.0);
        self.rosters[block].frozen.set(lane, false);
        self.rosters[block].by_hand.set(lane, false);
        if let Some(goals) = self.goals.get_mut(block) {
            goals.mission.set(lane, false);
        }
    }

    /// A free place in the zone with this index, for the player `id`.
    fn place_in_zone(&self, zone: usize, id: u32) -> Option<Point> {
        let area = &self.scenario.script().zones[zone];
        let key = self.key.purpose("teleport").with(self.tick.into()).with(id.into());
        let mut points =
            (0..TRIES).map(|attempt| area.draw(self.scenario.shut_arena(), key.with(attempt)));
        points.find(|&point| self.has_room(point, id))
    }

    /// Moves a player into the zone with this index, with what it carries. It stays if that is full.
    pub(crate) fn teleport(&mut self, slot @ Slot { block, lane }: Slot, zone: usize) {
        if zone < self.scenario.script().zones.len()
            && let Some(place) = self.place_in_zone(zone, self.rosters[block].id[lane])
        {
            self.put(slot, place, self.poses[block].heading.get(lane));
        }
    }
}
