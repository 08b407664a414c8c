//! The state of a match in one frame: players as columns, in blocks of sixteen.
//!
//! A player's *slot* is its block and lane. In a small match the slot is the id. In a large one
//! the grid moves players between slots to keep neighbours together.

mod blocks;
mod board;
mod changes;
mod doorways;
mod flight;
mod formulas;
mod grid;
mod in_flight;
mod invariants;
mod items;
mod look_up;
mod mail;
mod neighbours;
pub(crate) mod plan;
mod signals;
mod skill;
mod space;
mod spawning;

mod sight;
mod sweep;
pub(crate) mod work;

pub use blocks::NOBODY;
pub(crate) use blocks::{Blocks, Goals, Pose, Roster, Slot};
pub(crate) use board::{Arrivals, Board, Fault, Origin, no_number_from};
pub(crate) use flight::Launching;
pub(crate) use grid::Grid;
pub(crate) use in_flight::Hit;
pub use invariants::check_every_frame;
pub(crate) use items::BySide;
pub use items::Item;
pub(crate) use mail::Mail;
pub use mail::{Message, Recipient};
pub(crate) use signals::{Signals, signal_slot};
pub(crate) use skill::{Slip, WORST_AIM};

pub(crate) use formulas::{Nearby, NoNumber, Viewpoint};
pub use neighbours::{Neighbour, Patch, Patches};
pub(crate) use sweep::{Stride, steppable_radius};

use crate::level::Walls;
use crate::math::geometry::Point;
use crate::math::lanes::{Column, Isa, PointColumn};
use crate::math::random::Key;
use crate::scenario::{Enemies, Scenario, Waypoint};
use crate::spec::definition::{Edge, Role};
use crate::spec::stats::{Body, BodyStats, BrainInfo, DaintePlayerStats, StatKind};

/// One player in one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Player {
    /// It keeps this while it is on the field. A player whom the rules spawn may get that of one who has left.
    pub id: u32,
    /// The index of its present team.
    pub team: usize,
    /// The index of the team that it started on.
    pub origin: usize,
    /// Its present role.
    pub role: Role,
    /// Whom it flocks with.
    pub category: u32,
    /// Where it is.
    pub position: Point,
    /// The way it faces, of length 1.
    pub heading: Point,
    /// The mean of its last `smoothing` headings, of length 1.
    pub shown_heading: Point,
    /// How it moved in the last tick, in metres a second.
    pub velocity: Point,
    /// Seconds of running that it has left.
    pub stamina: f32,
    /// Whom it chased or fled in the last tick.
    pub target: Option<u32>,
    /// It stands, and is no target.
    pub frozen: bool,
    /// It is steered from outside, and its brain is off.
    pub by_hand: bool,
}

/// How many players of each kind are on the field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Census {
    /// Taggers who are not frozen.
    pub taggers: u32,
    /// Runners who are not frozen.
    pub runners: u32,
    /// Neutral players who are not frozen.
    pub neutrals: u32,
    /// Frozen players of any role.
    pub frozen: u32,
}

impl Census {
    /// All of them.
    pub fn players(&self) -> u32 {
        self.taggers + self.runners + self.neutrals + self.frozen
    }

    #[inline(always)]
    fn unfrozen(&self) -> u32 {
        self.taggers + self.runners + self.neutrals
    }

    /// The count that a player is part of.
    fn count_of(&mut self, role: Role, is_frozen: bool) -> &mut u32 {
        match role {
            _ if is_frozen => &mut self.frozen,
            Role::Tagger => &mut self.taggers,
            Role::Runner => &mut self.runners,
            Role::Neutral => &mut self.neutrals,
        }
    }
}

/// The numbers of the scenario that every tick needs, at hand and as `f32`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Physics {
    pub tick: f32,
    pub ticks_per_second: f32,
    pub body_radius: f32,
    /// The corners of where a body's centre can be.
    pub field: [Point; 2],
    pub respawns: bool,
    /// There are obstacles, or bodies.
    pub solid: bool,
    /// Some brain wants the nearest players within `long_range`.
    pub sight: bool,
    /// The tag reach, if the rules have tags.
    pub reach: Option<f32>,
    /// Nobody goes farther than this in a tick, unless a custom game raises its pace.
    pub longest_step: f32,
    /// Navigators think once in so many ticks.
    pub ticks_per_thought: u32,
    /// Enemies are those of other sides, and not those of the other role.
    pub has_hostile_sides: bool,
    pub has_doors: bool,
    /// There are walls or doors.
    pub has_cover: bool,
    /// Some player may have a `skill` below 1.
    pub has_clumsy: bool,
}

impl Physics {
    fn of(scenario: &Scenario) -> Self {
        let game = scenario.game();
        let arena = scenario.arena();
        let margin = Point::new(game.body_radius as f32, game.body_radius as f32);
        let has_doors = !scenario.script().doors.is_empty();
        Self {
            has_doors,
            has_cover: arena.walls.is_some() || has_doors,
            has_clumsy: scenario.has_clumsy(),
            tick: game.tick as f32,
            ticks_per_second: (1.0 / game.tick) as f32,
            body_radius: margin.x,
            field: [margin, arena.size() - margin],
            respawns: arena.edge() == Edge::Respawn,
            solid: arena.walls.is_some() || game.body_radius > 0.0 || has_doors,
            sight: scenario.brains().iter().any(|brain| brain.info.uses_nearest),
            reach: game.info.tags.then_some(game.tag_reach as f32),
            longest_step: (scenario.top_speed() * game.tick) as f32,
            ticks_per_thought: ((plan::THOUGHT_SECONDS / game.tick + 0.01) as u32).max(1),
            has_hostile_sides: game.enemies() == Enemies::BySide,
        }
    }
}

/// Everything that can be seen of a match in one frame.
#[derive(Clone, Debug)]
pub struct World {
    pub(crate) scenario: Scenario,
    pub(crate) seed: u64,
    pub(crate) key: Key,
    pub(crate) tick: u32,
    pub(crate) isa: Isa,
    pub(crate) physics: Physics,
    pub(crate) poses: Blocks<Pose>,
    pub(crate) rosters: Blocks<Roster>,
    pub(crate) bodies: Blocks<Body>,
    /// Empty until some player has a goal.
    pub(crate) goals: Blocks<Goals>,
    pub(crate) brain_stats: Blocks<Column>,
    /// The last few headings, as a ring indexed by tick. Empty without smoothing.
    pub(crate) headings: Blocks<PointColumn>,
    pub(crate) slots: Vec<u32>,
    /// Only large matches have one.
    pub(crate) grid: Option<Grid>,
    pub(crate) mail: Mail,
    /// One for each side, if any network sends signals.
    pub(crate) signals: Vec<Signals>,
    pub(crate) board: Board,
    census: Census,
    team_census: Vec<Census>,
    /// How many have ever joined each team from outside, the spawn included.
    entered: Vec<u32>,
    /// How often the counts of players have changed.
    pub(crate) recounts: u32,
}

impl World {
    /// The scenario that is being played.
    #[inline(always)]
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// The match's seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The ticks played so far. Frame 0 is the spawn.
    #[inline(always)]
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// The seconds played so far.
    pub fn time(&self) -> f64 {
        f64::from(self.tick) * self.scenario.game().tick
    }

    /// Who is on the field.
    #[inline(always)]
    pub fn census(&self) -> Census {
        self.census
    }

    /// Who is on the field, for each team.
    pub fn team_census(&self) -> &[Census] {
        &self.team_census
    }

    /// For each team, how many players started on it, those added later included.
    #[doc(hidden)]
    pub fn entered(&self) -> &[u32] {
        &self.entered
    }

    /// The id that the next player to be added gets.
    #[doc(hidden)]
    pub fn next_id(&self) -> u32 {
        self.slots.len() as u32
    }

    /// The player with this id, if it is on the field.
    #[inline(always)]
    pub fn player(&self, id: u32) -> Option<Player> {
        self.slot(id).map(|Slot { block, lane }| self.player_at(block, lane))
    }

    /// The players on the field, in order of their ids.
    pub fn players(&self) -> impl Iterator<Item = Player> + '_ {
        (0..self.next_id()).filter_map(|id| self.player(id))
    }

    /// The stats that a player is playing with, its personality included. Arrays are left out.
    pub fn stats_of(&self, id: u32) -> impl Iterator<Item = (&'static str, f32)> + '_ {
        self.slot(id).into_iter().flat_map(move |slot @ Slot { block, lane }| {
            let own = self.team_stats_at(slot).brain.own_stats - BodyStats::COUNT;
            let first_stat = self.scenario.script().names.first_stat();
            let of_game = self.board.columns.of_block(block).iter().skip(first_stat);
            let columns = self.brain_stats.of_block(block)[..own].iter().chain(of_game);
            let values = self.bodies[block]
                .stats
                .lane(lane)
                .into_iter()
                .chain(columns.map(move |column| column[lane]));
            let stats = self.team_stats_at(slot).brain.stats.iter().zip(values);
            stats
                .filter(|(stat, _)| !stat.is_array() && stat.kind != StatKind::Number)
                .map(|(stat, value)| (stat.name, value))
        })
    }

    fn team_stats_at(&self, Slot { block, lane }: Slot) -> &DaintePlayerStats {
        &self.scenario.teams()[self.rosters[block].stats_team[lane] as usize].stats
    }

    /// One of those by its name, for a player who has this `brain`.
    #[inline(always)]
    pub(crate) fn played_stat(
        &self,
        Slot { block, lane }: Slot,
        brain: &BrainInfo,
        name: &str,
    ) -> Option<f32> {
        // A brain mostly asks for its own, which come after the body's.
        let index = brain.stats.iter().rposition(|stat| stat.name == name && !stat.is_array())?;
        Some(if index < BodyStats::COUNT {
            self.bodies[block].stats.lane(lane)[index]
        } else if index < brain.own_stats {
            self.brain_stats.of_block(block)[index - BodyStats::COUNT][lane]
        } else if brain.stats[index].kind == StatKind::Number {
            self.scenario.teams()[0].stats.get(name)? as f32
        } else {
            let first_stat = self.scenario.script().names.first_stat();
            self.board.columns.of_block(block)[first_stat + index - brain.own_stats][lane]
        })
    }

    /// Where a player is going: its mission, or the next waypoint of its route. Of `any` of several
    /// places, it is the one that was nearest when the player set out.
    pub fn goal_of(&self, id: u32) -> Option<Waypoint> {
        let Slot { block, lane } = self.slot(id)?;
        let goals = self.goals.get(block).filter(|goals| goals.set.has(lane))?;
        Some(Waypoint::new(goals.point.get(lane), goals.radius[lane]))
    }

    /// The places that a player may choose among, or none if it has only one goal.
    pub(crate) fn choices(&self, Slot { block, lane }: Slot) -> &[Waypoint] {
        let Some(goals) = self.goals.get(block).filter(|goals| goals.one_of_several.has(lane))
        else {
            return &[];
        };
        self.scenario.teams()[self.rosters[block].team[lane] as usize]
            .places(goals.leg[lane] as usize)
    }

    /// The messages that were sent in the last tick, and that brains read in the next.
    pub fn messages(&self) -> &[Message] {
        self.mail.all()
    }

    /// A digest of every player's state. Equal digests mean equal bits, short of a rare accident.
    pub fn state_hash(&self) -> u64 {
        let bits = |point: Point| u64::from(point.x.to_bits()) << 32 | u64::from(point.y.to_bits());
        let mix = |hash: Key, player: Player| {
            let who =
                u64::from(player.id) << 32 | (player.team as u64) << 3 | (player.role as u64) << 1;
            let state = u64::from(player.stamina.to_bits()) << 32
                | u64::from(player.target.unwrap_or(NOBODY));
            let parts = [
                who | u64::from(player.frozen),
                bits(player.position),
                bits(player.heading),
                state,
            ];
            parts.into_iter().fold(hash, Key::with)
        };
        self.board_digest(self.players().fold(Key::new(self.tick.into()), mix)).bits()
    }

    /// Whether each tick finds every player's [`Company`](work::Company).
    #[inline(always)]
    pub(crate) fn has_company(&self) -> bool {
        self.poses.len() == 1 && self.physics.body_radius > 0.0
    }

    /// What settles a tie between pairs in this frame. The lower wins, and no id is more likely to.
    pub(crate) fn lot(&self, player: u32, other: u32) -> u64 {
        self.key.purpose("lot").with(self.tick.into()).with(player.into()).with(other.into()).bits()
    }

    /// Whether `other` is an enemy of `own`. A frozen player is nobody's.
    pub fn is_enemy(&self, own: &Player, other: &Player) -> bool {
        let side_of = &self.scenario.game().sides.of_team;
        let is_hostile = match self.scenario.game().enemies() {
            Enemies::ByRole => own.role.opposes(other.role),
            Enemies::BySide => side_of[own.team] != side_of[other.team],
        };
        is_hostile && !other.frozen
    }

    #[inline(always)]
    pub(crate) fn walls(&self) -> Option<&Walls> {
        self.scenario.arena().walls.as_ref()
    }

    /// The block and lane of a player who is on the field.
    #[inline(always)]
    pub(crate) fn slot(&self, id: u32) -> Option<Slot> {
        let slot = Slot::numbered(*self.slots.get(id as usize)?);
        self.rosters[slot.block].present.has(slot.lane).then_some(slot)
    }

    #[inline(always)]
    pub(crate) fn player_at(&self, block: usize, lane: usize) -> Player {
        let pose = &self.poses[block];
        let roster = &self.rosters[block];
        let heading = pose.heading.get(lane);
        let mean = self
            .headings
            .of_block(block)
            .iter()
            .fold(Point::ZERO, |sum, past| sum + past.get(lane));
        Player {
            id: roster.id[lane],
            team: roster.team[lane] as usize,
            origin: roster.origin[lane] as usize,
            role: Role::from_code(roster.role[lane]),
            category: roster.category[lane],
            position: pose.position.get(lane),
            heading,
            shown_heading: if mean == Point::ZERO { heading } else { mean.unit() },
            velocity: pose.velocity.get(lane),
            stamina: pose.stamina[lane] * self.scenario.game().tick as f32,
            target: Some(pose.target[lane]).filter(|&target| target != NOBODY),
            frozen: roster.frozen.has(lane),
            by_hand: roster.by_hand.has(lane),
        }
    }

    /// Adds this frame's headings to those that the shown ones are the mean of.
    #[inline(always)]
    pub(crate) fn remember_headings(&mut self) {
        let count = self.headings.stride;
        if count > 0 {
            let turn = (self.tick % count as u32) as usize;
            for (block, pose) in self.poses.iter().enumerate() {
                self.headings[block * count + turn] = pose.heading;
            }
        }
    }

    fn brain_stat_count(scenario: &Scenario) -> usize {
        let counts =
            scenario.teams().iter().map(|team| team.stats.brain.own_stats - BodyStats::COUNT);
        counts.max().unwrap_or(0)
    }
}
