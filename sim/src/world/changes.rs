//! Changes to single players between ticks: joining, leaving, changing teams and being sent places.

use super::Slot;
use super::{Blocks, Board, Census, Fault, Grid, Mail, NOBODY, Roster, Signals, Viewpoint, World};
use crate::level::SKIN;
use crate::math::geometry::Point;
use crate::math::lanes::{CopyLane, Flags, Isa, LANES, dispatch};
use crate::math::random::Key;
use crate::scenario::script::program::{FIRST_STATE, PACE};
use crate::scenario::{PreparedStats, Scenario, Team, Waypoint};
use crate::spec::definition::{BaseDefinition, Convert, Role};

/// Places tried in a base before a player who is sent there stays where it is.
const RESPAWN_TRIES: u64 = 200;

impl World {
    /// Frame 0.
    pub(crate) fn spawn(scenario: &Scenario, seed: u64, isa: Isa) -> Self {
        let teams = scenario.teams();
        let smoothing = scenario.game().smoothing as usize;
        let mut world = Self {
            scenario: scenario.clone(),
            seed,
            key: Key::new(seed),
            tick: 0,
            isa,
            physics: super::Physics::of(scenario),
            poses: Blocks::new(1),
            rosters: Blocks::new(1),
            bodies: Blocks::new(1),
            goals: Blocks::new(usize::from(teams.iter().any(|team| team.route_length() > 0))),
            brain_stats: Blocks::new(Self::brain_stat_count(scenario)),
            headings: Blocks::new(if smoothing > 1 { smoothing } else { 0 }),
            slots: Vec::with_capacity(scenario.seats() as usize),
            grid: None,
            mail: Mail::default(),
            signals: Signals::for_sides(scenario),
            board: Board::new(scenario),
            census: Census::default(),
            team_census: vec![Census::default(); teams.len()],
            entered: vec![0; teams.len()],
            recounts: 0,
        };
        world.make_room(scenario.seats() as usize);
        let mut places = scenario.places(seed).into_iter();
        for team in scenario.teams_by_id() {
            let slot = world.new_slot(team);
            if let Some(place) = places.next() {
                world.bring_on(slot, team, place);
            }
        }
        for block in 0..world.rosters.len() {
            world.start_states(block, world.rosters[block].present);
            world.rosters[block].disturbed = Flags::NONE;
        }
        world.survey_board();
        world
    }

    fn make_room(&mut self, players: usize) {
        let blocks = players.div_ceil(LANES);
        self.grid = Grid::for_blocks(blocks);
        let spare = self.grid.is_some();
        self.poses.resize(blocks, spare);
        self.rosters.resize(blocks, spare);
        self.bodies.resize(blocks, spare);
        self.goals.resize(blocks, spare);
        self.brain_stats.resize(blocks, spare);
        self.headings.resize(blocks, spare);
        self.board.columns.resize(blocks, spare);
    }

    /// Puts a new player on the field.
    pub(crate) fn add(&mut self, team: usize, position: Point) {
        let slot @ Slot { block, lane } = self.new_slot(team);
        self.bring_on(slot, team, position);
        self.start_states(block, Flags::of(lane, true));
    }

    /// The slot of the next id, which is kept for a team.
    fn new_slot(&mut self, team: usize) -> Slot {
        let id = self.next_id();
        if id as usize == self.rosters.len() * LANES {
            self.make_room(id as usize + 1);
        }
        self.slots.push(id);
        let slot @ Slot { block, lane } = Slot::numbered(id);
        let roster = &mut self.rosters[block];
        debug_assert!(
            !roster.present.has(lane),
            "the grid keeps the slots that were never used last"
        );
        roster.id[lane] = id;
        roster.origin[lane] = team as u32;
        self.poses[block].target[lane] = NOBODY;
        slot
    }

    /// Puts a player of a team on the field, in a slot that is free.
    pub(super) fn bring_on(
        &mut self,
        slot @ Slot { block, lane }: Slot,
        team: usize,
        position: Point,
    ) {
        let id = self.rosters[block].id[lane];
        self.entered[team] += 1;
        self.put(slot, position, self.spawn_heading(team, id));
        if let Some(goals) = self.goals.get_mut(block) {
            goals.start.set(lane, position);
        }
        self.enrol(slot, team);
        self.give_stats(slot, team);
        self.poses[block].stamina[lane] = self.bodies[block].full_stamina[lane];
        self.recount(slot, |roster| roster.present.set(lane, true));
    }

    pub(super) fn start_states(&mut self, block: usize, lanes: Flags) {
        if self.board.is_empty() {
            return;
        }
        for (state, start) in self.scenario.script().starts.iter().enumerate() {
            let view = Viewpoint::of_block(self, block);
            let values = dispatch!(self.isa, simd => {
                match view.value(simd, start, lanes) {
                    Ok(values) => Some(values.column()),
                    Err(_) => None,
                }
            });
            let Some(values) = values else {
                self.board.fault = Some(Fault::Start(state));
                continue;
            };
            let column = &mut self.board.columns.of_block_mut(block)[FIRST_STATE + state];
            lanes.into_iter().for_each(|lane| column[lane] = values[lane]);
        }
        lanes.into_iter().for_each(|lane| self.board.set(Slot { block, lane }, PACE, 1.0));
    }

    fn spawn_heading(&self, team: usize, id: u32) -> Point {
        let random =
            || self.key.purpose("heading").with(self.tick.into()).with(id.into()).uniform() * 360.0;
        Point::at_heading(self.scenario.teams()[team].heading_degrees.unwrap_or_else(random))
    }

    pub(crate) fn put(&mut self, Slot { block, lane }: Slot, position: Point, heading: Point) {
        let pose = &mut self.poses[block];
        pose.position.set(lane, position);
        pose.heading.set(lane, heading);
        pose.velocity.set(lane, Point::ZERO);
        self.rosters[block].disturbed.set(lane, true);
        self.headings.of_block_mut(block).iter_mut().for_each(|past| past.set(lane, heading));
        self.outdate_grid();
    }

    /// Whether a body at `point` would be clear of the walls and of all bodies but `except`'s.
    pub(crate) fn has_room(&self, point: Point, except: u32) -> bool {
        let radius = self.scenario.game().body_radius as f32;
        let mut clear = self.scenario.shut_arena().has_room(point, radius);
        if clear && radius > 0.0 {
            self.each_within(point, 2.0 * radius + SKIN, |other| clear &= other.id == except);
        }
        clear
    }

    /// A free place in a team's base for the player `id`.
    pub(crate) fn place_in_base(&self, team: usize, id: u32) -> Option<Point> {
        let key = self.key.purpose("respawn").with(self.tick.into()).with(id.into());
        let first_id: u32 = self.scenario.teams()[..team].iter().map(|team| team.players).sum();
        let team = &self.scenario.teams()[team];
        let seats = team.base.seats(team.players);
        let has_spots = matches!(team.base.shape, BaseDefinition::Spots(_));
        let own_spot = id.checked_sub(first_id).filter(|&index| has_spots && index < team.players);
        let draw = |attempt| {
            let seat = match own_spot {
                Some(own) if attempt == 0 => own,
                _ => key.with(attempt).below(seats as usize) as u32,
            };
            team.base.seat(seat, seats).or_else(|| team.base.draw(key.with(attempt)))
        };
        (0..RESPAWN_TRIES).filter_map(draw).find(|&point| self.has_room(point, id))
    }

    /// Sends a player to its present team's base. Gives whether there was room for it.
    pub(crate) fn respawn(&mut self, slot @ Slot { block, lane }: Slot) -> bool {
        let id = self.rosters[block].id[lane];
        let team = self.rosters[block].team[lane] as usize;
        let Some(place) = self.place_in_base(team, id) else { return false };
        self.let_go(slot, false);
        self.put(slot, place, self.spawn_heading(team, id));
        if self.goals.get(block).is_some_and(|goals| !goals.mission.has(lane)) {
            self.start_route(slot);
        }
        true
    }

    /// Changes a player's entry in the roster, keeping the census and what enemies see true.
    pub(crate) fn recount(
        &mut self,
        slot @ Slot { block, lane }: Slot,
        change: impl FnOnce(&mut Roster),
    ) {
        self.count(slot, -1);
        self.recounts = self.recounts.wrapping_add(1);
        let roster = &mut self.rosters[block];
        change(roster);
        roster.disturbed.set(lane, true);
        let shown = Role::from_code(roster.shown_role(lane));
        roster.taggers.set(lane, shown == Role::Tagger);
        roster.runners.set(lane, shown == Role::Runner);
        self.count(slot, 1);
    }

    fn count(&mut self, Slot { block, lane }: Slot, change: i32) {
        let roster = &self.rosters[block];
        if !roster.present.has(lane) {
            return;
        }
        for census in [&mut self.census, &mut self.team_census[roster.team[lane] as usize]] {
            let count =
                census.count_of(Role::from_code(roster.role[lane]), roster.frozen.has(lane));
            *count = count.wrapping_add_signed(change);
        }
    }

    /// Moves a player to another team. Gives whether it got another brain by that.
    pub(crate) fn convert(&mut self, slot @ Slot { block, lane }: Slot, team: usize) -> bool {
        let brain = self.rosters[block].brain[lane];
        self.enrol(slot, team);
        if self.scenario.game().convert == Convert::Adopt {
            self.give_stats(slot, team);
        }
        self.rosters[block].brain[lane] != brain
    }

    fn enrol(&mut self, slot @ Slot { block, lane }: Slot, team: usize) {
        let Team { role, category, side, .. } = self.scenario.teams()[team];
        self.recount(slot, |roster| {
            roster.team[lane] = team as u32;
            roster.side[lane] = side as u32;
            roster.role[lane] = role as u32;
            roster.category[lane] = category;
        });
        if self.goals.get(block).is_some_and(|goals| !goals.mission.has(lane)) {
            self.start_route(slot);
        }
    }

    /// Gives a player a team's brain and stats, as varied by its personality.
    fn give_stats(&mut self, Slot { block, lane }: Slot, team: usize) {
        let scenario = &self.scenario;
        let roster = &mut self.rosters[block];
        let id = roster.id[lane];
        let first: u32 = scenario.teams()[..team].iter().map(|team| team.players).sum();
        let member = id.checked_sub(first).filter(|&index| index < scenario.teams()[team].players);
        let key = self.key.purpose("personality").with(id.into());
        let shared = scenario.prepared_stats(team);
        let own = (scenario.teams()[team].personality(member.map(|index| index as usize), key))
            .map(|stats| PreparedStats::new(&stats, shared.brain, scenario.game().tick));
        let stats = own.as_ref().unwrap_or(shared);
        roster.stats_team[lane] = team as u32;
        roster.brain[lane] = stats.brain;
        self.bodies[block].copy_lane(lane, &stats.body, 0);
        for (column, &value) in
            self.brain_stats.of_block_mut(block).iter_mut().zip(&stats.brain_stats)
        {
            column[lane] = value;
        }
        let first_stat = scenario.script().names.first_stat();
        let values = stats.game_stats.iter().copied().chain(std::iter::repeat(0.0));
        let columns = self.board.columns.of_block_mut(block).iter_mut().skip(first_stat);
        for (column, value) in columns.zip(values) {
            column[lane] = value;
        }
        let stamina = &mut self.poses[block].stamina[lane];
        *stamina = stamina.min(stats.body.full_stamina.0[0]);
    }

    /// Goes on with a scenario that differs only in its teams' stats, not their brains.
    pub(crate) fn restat(&mut self, scenario: Scenario) {
        debug_assert_eq!(Self::brain_stat_count(&scenario), self.brain_stats.stride);
        self.physics = super::Physics::of(&scenario);
        self.scenario = scenario;
        for id in 0..self.next_id() {
            if let Some(slot @ Slot { block, lane }) = self.slot(id) {
                self.give_stats(slot, self.rosters[block].stats_team[lane] as usize);
            }
        }
    }

    fn start_route(&mut self, slot @ Slot { block, lane }: Slot) {
        let team = &self.scenario.teams()[self.rosters[block].team[lane] as usize];
        self.follow_route(slot, team.first_leg(self.poses[block].position.get(lane)));
    }

    /// Points a player at a waypoint of its team's route, or at nothing if there is no such leg.
    pub(crate) fn follow_route(&mut self, Slot { block, lane }: Slot, leg: usize) {
        let Some(goals) = self.goals.get_mut(block) else { return };
        let team = &self.scenario.teams()[self.rosters[block].team[lane] as usize];
        let leg = if team.patrols() { leg % team.route_length() } else { leg };
        let waypoint =
            team.waypoint(leg, goals.start.get(lane), self.poses[block].position.get(lane));
        goals.one_of_several.set(lane, team.places(leg).len() > 1);
        goals.leg[lane] = leg as u32;
        self.rosters[block].disturbed.set(lane, true);
        goals.last.set(lane, leg + 1 == team.route_length() && !team.patrols());
        goals.mission.set(lane, false);
        goals.set.set(lane, waypoint.is_some());
        if let Some(Waypoint { position, radius }) = waypoint {
            goals.point.set(lane, position);
            goals.radius[lane] = radius;
        }
    }

    pub(crate) fn give_mission(&mut self, Slot { block, lane }: Slot, mission: Waypoint) {
        if self.goals.stride == 0 {
            self.goals = Blocks::new(1);
            self.goals.resize(self.rosters.len(), self.grid.is_some());
        }
        self.rosters[block].disturbed.set(lane, true);
        let goals = &mut self.goals[block];
        goals.point.set(lane, mission.position);
        goals.radius[lane] = mission.radius;
        goals.one_of_several.set(lane, false);
        [&mut goals.set, &mut goals.last, &mut goals.mission]
            .into_iter()
            .for_each(|flags| flags.set(lane, true));
    }
}
