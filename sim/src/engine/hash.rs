//! A digest of all the state that a match carries from one tick to the next.
//!
//! Tests pin these digests, so what a later release may add has to leave them alone: a memory slot
//! that holds zero and a stat that has its default are left out, and stats go by their names.

use super::Match;
use super::command::{Command, Hand};
use crate::math::geometry::Point;
use crate::math::random::Key;
use crate::spec::stats::{DaintePlayerStats, narrowed};
use crate::world::Slot;
use crate::world::{Goals, Message, NOBODY, Recipient};

impl Match {
    /// A digest of everything that later ticks and the score depend on, apart from the scenario's
    /// fixed settings. It is the same on every processor and with any [`Options`](super::Options).
    ///
    /// Compare it between copies of a match, as over a network, to find the tick in which they
    /// part. [`World::state_hash`](crate::World::state_hash) is quicker, and replays store it, but
    /// it misses a difference in velocities, brains' memory, goals, stats, messages, hand steering
    /// or the rules' state until that has moved somebody.
    ///
    /// ```
    /// use dainte_sim::{Command, Match, Scenario};
    ///
    /// let here = Match::new(&Scenario::default(), 1);
    /// let mut there = here.clone();
    /// assert_eq!(here.state_hash(), there.state_hash());
    /// there.command(Command::SetCategory { player: 0, category: 7 })?;
    /// assert_ne!(here.state_hash(), there.state_hash());
    /// # Ok::<(), dainte_sim::CommandError>(())
    /// ```
    pub fn state_hash(&self) -> u64 {
        let world = &self.world;
        let mut hash = Key::new(world.state_hash()).with(world.seed).with(self.over.into());
        hash =
            hash.with(self.counts.tags).with(self.counts.edge_tags).with(self.counts.agent_steps);
        for (team, &entered) in world.scenario.teams().iter().zip(world.entered()) {
            hash = hash.with(entered.into()).with(team_stats_digest(&team.stats));
        }
        let players = (0..world.next_id()).filter_map(|id| self.player_digest(id));
        hash = players.fold(hash, Key::with);
        hash = hash.with(in_any_order(world.messages().iter().map(message_key)));
        for command in &self.outside.pending {
            if let Command::Act { player, action, aim } = command {
                hash = hash.purpose(action).with((*player).into()).with(aim.map_or(0, point_bits));
            }
        }
        self.rules.digest(hash.with(self.hands_digest())).bits()
    }

    /// What the world's own digest leaves out of a player, if it is on the field.
    fn player_digest(&self, id: u32) -> Option<u64> {
        let world = &self.world;
        let Slot { block, lane } = world.slot(id)?;
        let pose = &world.poses[block];
        let roster = &world.rosters[block];
        let stats_team = roster.stats_team[lane];
        let parts = [
            roster.origin[lane].into(),
            roster.category[lane].into(),
            stats_team.into(),
            point_bits(pose.velocity.get(lane)),
            // The world's digest has it in seconds, which rounds some differences away.
            bits(pose.stamina[lane]),
            // A match has no goals until somebody gets one, and then the others' are blank.
            goal_digest(world.goals.get(block).unwrap_or(&Goals::default()), lane),
            self.own_stats_digest(id, &world.scenario.teams()[stats_team as usize].stats),
            self.memory_digest(block, lane),
        ];
        let headings = world.headings.of_block(block).iter().map(|past| point_bits(past.get(lane)));
        Some(parts.into_iter().chain(headings).fold(Key::new(id.into()), Key::with).bits())
    }

    /// The stats that a player has from `team`, as its personality varies them.
    fn own_stats_digest(&self, id: u32, team: &DaintePlayerStats) -> u64 {
        let declared = team.layout().map(|(stat, _)| stat).filter(|stat| !stat.is_array());
        let changed = (self.world.stats_of(id).zip(declared))
            .filter(|((_, value), stat)| value.to_bits() != narrowed(stat.default[0]).to_bits());
        in_any_order(changed.map(|((name, value), _)| Key::new(bits(value)).purpose(name)))
    }

    fn memory_digest(&self, block: usize, lane: usize) -> u64 {
        let slots =
            (0..).zip(self.workspace.memory[block].slots.iter().map(|slot| bits(slot[lane])));
        let used = slots.filter(|&(_, value)| value != 0);
        let of_slots = in_any_order(used.map(|(slot, value)| Key::new(slot).with(value)));
        let Some(plan) = &self.workspace.memory[block].plan else { return of_slots };
        plan.digest(lane, Key::new(of_slots)).bits()
    }

    fn hands_digest(&self) -> u64 {
        // A player who is released or removed stays in the list until the next tick.
        let is_held = |id| self.world.player(id).is_some_and(|player| player.by_hand);
        let held = self.outside.hands.iter().filter(|hand| is_held(hand.player));
        in_any_order(held.map(|&Hand { player, direction, run }| {
            Key::new(player.into()).with(point_bits(direction)).with(run.into())
        }))
    }
}

/// A command can change a team's stats, and whoever joins it later gets them. Arrays are only here.
fn team_stats_digest(stats: &DaintePlayerStats) -> u64 {
    let changed = stats.layout().filter_map(|(stat, span)| {
        let values = stats.values()[span].iter().map(|value| value.to_bits());
        let is_default = values.clone().eq(stat.default.iter().map(|value| value.to_bits()));
        (!is_default).then(|| values.fold(Key::new(0).purpose(stat.name), Key::with))
    });
    Key::new(in_any_order(changed)).purpose(stats.brain()).bits()
}

fn goal_digest(goals: &Goals, lane: usize) -> u64 {
    let mut hash = Key::new(goals.leg[lane].into()).with(point_bits(goals.start.get(lane)));
    // A goal that has been taken away leaves its place behind, which means nothing.
    if goals.set.has(lane) {
        hash = hash.with(point_bits(goals.point.get(lane))).with(bits(goals.radius[lane]));
        hash = hash.with(goals.last.has(lane).into()).with(goals.mission.has(lane).into());
    }
    hash.bits()
}

fn message_key(message: &Message) -> Key {
    let to = match message.to {
        Recipient::Team(team) => Key::new(team as u64).purpose("team"),
        Recipient::Player(id) => Key::new(id.into()).purpose("player"),
    };
    let parts = [
        message.from.into(),
        message.kind.into(),
        message.about.unwrap_or(NOBODY).into(),
        point_bits(message.position),
        bits(message.value),
    ];
    parts.into_iter().fold(to, Key::with)
}

fn in_any_order(keys: impl Iterator<Item = Key>) -> u64 {
    keys.map(Key::bits).fold(0, u64::wrapping_add)
}

/// A brain may remember or send NaN, whose bits differ between processors, so all count as one.
fn bits(value: f32) -> u64 {
    if value.is_nan() { u32::MAX } else { value.to_bits() }.into()
}

fn point_bits(point: Point) -> u64 {
    bits(point.x) << 32 | bits(point.y)
}
