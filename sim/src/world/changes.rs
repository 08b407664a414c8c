//! Changes to single players between ticks: joining, leaving, changing teams and being sent places.

use super::Slot;
use super::{Blocks, Board, Census, Chorus, Grid, Mail, NOBODY, Roster, Viewpoint, World};
use crate::level::SKIN;
use crate::math::geometry::Point;
use crate::math::lanes::{CopyLane, Flags, Isa, LANES};
use crate::math::random::Key;
use crate::scenario::script::program::{FIRST_STATE, PACE, SIDE};
use crate::scenario::{PreparedStats, Scenario, Waypoint};
use crate::spec::definition::{Convert, Role};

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
            slots: Vec::with_capacity(scenario.players() as usize),
            grid: None,
            mail: Mail::default(),
            choruses: Chorus::for_sides(scenario),
            board: scenario.custom().map(|game| Board::new(game, scenario.sides().len()).into()),
            census: Census::default(),
            team_census: vec![Census::default(); teams.len()],
            entered: vec![0; teams.len()],
        };
        world.make_room(scenario.players() as usize);
        let members = teams
            .iter()
            .enumerate()
            .flat_map(|(index, team)| (0..team.players).map(move |_| index));
        for (team, place) in members.zip(scenario.places(seed)) {
            world.add(team, place);
        }
        if world.board.is_some() {
            world.survey_board();
        }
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
        self.board.iter_mut().for_each(|board| board.columns.resize(blocks, spare));
    }

    /// Puts a new player on the field and gives its id.
    pub(crate) fn add(&mut self, team: usize, position: Point) -> u32 {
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
        roster.id.0[lane] = id;
        roster.origin.0[lane] = team as u32;
        self.entered[team] += 1;
        self.poses[block].target.0[lane] = NOBODY;
        self.put(slot, position, self.spawn_heading(team, id));
        if let Some(goals) = self.goals.get_mut(block) {
            goals.start.set(lane, position);
        }
        self.enrol(slot, team);
        self.give_stats(slot, team);
        self.poses[block].stamina.0[lane] = self.bodies[block].full_stamina.0[lane];
        self.recount(slot, |roster| roster.present.set(lane, true));
        if self.board.is_some() {
            self.start_states(slot);
        }
        id
    }

    fn start_states(&mut self, slot @ Slot { block, lane }: Slot) {
        let view = Viewpoint::new(Some(block), Flags::of(lane, true));
        for state in 0..self.board().0.starts.len() {
            let start = self.work_out(&self.board().0.starts[state], &view);
            let (game, board) = self.board_mut();
            match start {
                Ok(values) => board.set(slot, FIRST_STATE + state, values.0[lane]),
                Err(_) => {
                    board.fault =
                        Some(format!("the start of the state {:?}", game.names.states[state]))
                }
            }
        }
        self.board_mut().1.set(slot, PACE, 1.0);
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
        self.headings.of_block_mut(block).iter_mut().for_each(|past| past.set(lane, heading));
        self.outdate_grid();
    }

    /// Whether a body at `point` would be clear of the walls and of all bodies but `except`'s.
    pub(crate) fn has_room(&self, point: Point, except: u32) -> bool {
        let radius = self.scenario.game().body_radius as f32;
        let mut clear = self.scenario.arena().has_room(point, radius);
        if clear && radius > 0.0 {
            self.each_within(point, 2.0 * radius + SKIN, |other| clear &= other.id == except);
        }
        clear
    }

    /// A free place in a team's base for the player `id`.
    pub(crate) fn place_in_base(&self, team: usize, id: u32) -> Option<Point> {
        let key = self.key.purpose("respawn").with(self.tick.into()).with(id.into());
        let team = &self.scenario.teams()[team];
        let draw = |attempt| {
            let seats = team.players.max(1);
            let seat = key.with(attempt).below(seats as usize) as u32;
            team.base.place_on_ring(seat, seats).or_else(|| team.base.draw(key.with(attempt)))
        };
        (0..RESPAWN_TRIES).filter_map(draw).find(|&point| self.has_room(point, id))
    }

    /// Sends a player to its present team's base. Gives whether there was room for it.
    pub(crate) fn respawn(&mut self, slot @ Slot { block, lane }: Slot) -> bool {
        let (id, team) =
            (self.rosters[block].id.0[lane], self.rosters[block].team.0[lane] as usize);
        let Some(place) = self.place_in_base(team, id) else { return false };
        self.let_go(slot, false);
        self.put(slot, place, self.spawn_heading(team, id));
        if self.goals.get(block).is_some_and(|goals| !goals.mission.has(lane)) {
            self.follow_route(slot, 0);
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
        let roster = &mut self.rosters[block];
        change(roster);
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
        for census in [&mut self.census, &mut self.team_census[roster.team.0[lane] as usize]] {
            let count =
                census.count_of(Role::from_code(roster.role.0[lane]), roster.frozen.has(lane));
            *count = count.wrapping_add_signed(change);
        }
    }

    /// Moves a player to another team. Gives whether it got another brain by that.
    pub(crate) fn convert(&mut self, slot @ Slot { block, lane }: Slot, team: usize) -> bool {
        let brain = self.rosters[block].brain.0[lane];
        self.enrol(slot, team);
        if self.scenario.game().convert == Convert::Adopt {
            self.give_stats(slot, team);
        }
        self.rosters[block].brain.0[lane] != brain
    }

    fn enrol(&mut self, slot @ Slot { block, lane }: Slot, team: usize) {
        let (role, category) =
            (self.scenario.teams()[team].role, self.scenario.teams()[team].category);
        self.recount(slot, |roster| {
            roster.team.0[lane] = team as u32;
            roster.role.0[lane] = role as u32;
            roster.category.0[lane] = category;
        });
        if let Some(board) = &mut self.board {
            board.set(slot, SIDE, self.scenario.teams()[team].side as f32);
        }
        if self.goals.get(block).is_some_and(|goals| !goals.mission.has(lane)) {
            self.follow_route(slot, 0);
        }
    }

    /// Gives a player a team's brain and stats, as varied by its personality.
    fn give_stats(&mut self, Slot { block, lane }: Slot, team: usize) {
        let (scenario, roster) = (&self.scenario, &mut self.rosters[block]);
        let id = roster.id.0[lane];
        let first: u32 = scenario.teams()[..team].iter().map(|team| team.players).sum();
        let member = id.checked_sub(first).filter(|&index| index < scenario.teams()[team].players);
        let key = self.key.purpose("personality").with(id.into());
        let shared = scenario.prepared_stats(team);
        let own = (scenario.teams()[team].personality(member.map(|index| index as usize), key))
            .map(|stats| PreparedStats::new(&stats, shared.brain, scenario.game().tick));
        let stats = own.as_ref().unwrap_or(shared);
        roster.stats_team.0[lane] = team as u32;
        roster.brain.0[lane] = stats.brain;
        self.bodies[block].copy_lane(lane, &stats.body, 0);
        for (column, &value) in
            self.brain_stats.of_block_mut(block).iter_mut().zip(&stats.brain_stats)
        {
            column.0[lane] = value;
        }
        if let Some((game, board)) = scenario.custom().zip(self.board.as_mut()) {
            let values = stats.game_stats.iter().copied().chain(std::iter::repeat(0.0));
            for (column, value) in (game.names.first_stat()..game.names.columns()).zip(values) {
                board.set(Slot { block, lane }, column, value);
            }
        }
        let stamina = &mut self.poses[block].stamina.0[lane];
        *stamina = stamina.min(stats.body.full_stamina.0[0]);
    }

    /// Goes on with a scenario that differs only in its teams' stats, not their brains.
    pub(crate) fn restat(&mut self, scenario: Scenario) {
        debug_assert_eq!(Self::brain_stat_count(&scenario), self.brain_stats.stride);
        self.physics = super::Physics::of(&scenario);
        self.scenario = scenario;
        for id in 0..self.next_id() {
            if let Some(slot @ Slot { block, lane }) = self.slot(id) {
                self.give_stats(slot, self.rosters[block].stats_team.0[lane] as usize);
            }
        }
    }

    /// Points a player at a waypoint of its team's route, or at nothing if there is no such leg.
    pub(crate) fn follow_route(&mut self, Slot { block, lane }: Slot, leg: usize) {
        let Some(goals) = self.goals.get_mut(block) else { return };
        let team = &self.scenario.teams()[self.rosters[block].team.0[lane] as usize];
        let waypoint =
            team.waypoint(leg, goals.start.get(lane), self.poses[block].position.get(lane));
        goals.one_of_several.set(lane, team.places(leg).len() > 1);
        goals.leg.0[lane] = leg as u32;
        goals.last.set(lane, leg + 1 == team.route_length());
        goals.mission.set(lane, false);
        goals.set.set(lane, waypoint.is_some());
        if let Some(Waypoint { position, radius }) = waypoint {
            goals.point.set(lane, position);
            goals.radius.0[lane] = radius;
        }
    }

    pub(crate) fn give_mission(&mut self, Slot { block, lane }: Slot, mission: Waypoint) {
        if self.goals.stride == 0 {
            self.goals = Blocks::new(1);
            self.goals.resize(self.rosters.len(), self.grid.is_some());
        }
        let goals = &mut self.goals[block];
        goals.point.set(lane, mission.position);
        goals.radius.0[lane] = mission.radius;
        goals.one_of_several.set(lane, false);
        [&mut goals.set, &mut goals.last, &mut goals.mission]
            .into_iter()
            .for_each(|flags| flags.set(lane, true));
    }
}
