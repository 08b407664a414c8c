//! Carrying out, on the new frame, what the rules and the field decided about the one before.

use super::Match;
use super::behaviour::NEAR_EDGE;
use crate::rules::Ruling;
use crate::spec::event::{Event, EventKind};
use crate::world::Slot;

impl Match {
    pub(super) fn enforce(&mut self) {
        self.world.outdate_grid();
        for block in 0..self.world.goals.len() {
            for lane in self.workspace.noted[block].at_goal & !self.world.goals[block].last {
                self.world.follow_route(
                    Slot { block, lane },
                    self.world.goals[block].leg[lane] as usize + 1,
                );
            }
        }
        for index in 0..self.rulings.len() {
            self.carry_out(self.rulings[index]);
        }
        self.rulings.clear();
        for block in 0..self.workspace.noted.len() {
            for lane in self.workspace.noted[block].strayed {
                self.carry_out(Ruling::Respawn(self.world.rosters[block].id[lane]));
            }
        }
    }

    fn carry_out(&mut self, ruling: Ruling) {
        let (Ruling::Tag { runner: player, .. }
        | Ruling::Convert(player, _)
        | Ruling::SetRole(player, _)
        | Ruling::Freeze(player)
        | Ruling::Thaw(player)
        | Ruling::Arrive(player)
        | Ruling::Remove(player)
        | Ruling::Teleport(player, _)
        | Ruling::Respawn(player)) = ruling;
        let Some(slot @ Slot { block, lane }) = self.world.slot(player) else { return };
        let world = &mut self.world;
        let position = self.workspace.next[block].position.get(lane);
        let tick = world.tick;
        let mut note =
            |kind, by| self.events.push(Event { by, ..Event::new(tick, kind, player, position) });
        if matches!(
            ruling,
            Ruling::Convert(..) | Ruling::SetRole(..) | Ruling::Respawn(_) | Ruling::Teleport(..)
        ) {
            // Whom it was after, or fleeing from, is no longer where it was or what it was.
            self.workspace.memory[block].forget_plan(lane);
            world.rosters[block].disturbed.set(lane, true);
        }
        match ruling {
            Ruling::Tag { tagger, .. } => {
                self.counts.tags += 1;
                self.counts.edge_tags +=
                    u64::from(world.scenario.arena().distance_to_edge(position) <= NEAR_EDGE);
                note(EventKind::Tag, Some(tagger));
            }
            Ruling::Convert(_, team) => {
                if team < world.scenario.teams().len() && world.convert(slot, team) {
                    self.workspace.memory[block].forget(lane);
                }
            }
            Ruling::SetRole(_, role) => {
                world.recount(slot, |roster| roster.role[lane] = role as u32)
            }
            Ruling::Freeze(_) => world.recount(slot, |roster| roster.frozen.set(lane, true)),
            Ruling::Thaw(_) => {
                world.recount(slot, |roster| roster.frozen.set(lane, false));
                note(EventKind::Thaw, None);
            }
            Ruling::Arrive(_) => {
                world.recount(slot, |roster| roster.present.set(lane, false));
                note(EventKind::Arrive, None);
            }
            Ruling::Remove(_) => world.recount(slot, |roster| roster.present.set(lane, false)),
            Ruling::Teleport(_, zone) => world.teleport(slot, zone),
            Ruling::Respawn(_) => {
                if world.respawn(slot) {
                    note(EventKind::Respawn, None);
                }
            }
        }
    }
}
