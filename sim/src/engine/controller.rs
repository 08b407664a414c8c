//! Deciding from outside for the players of a `network` brain, as a policy in training does.

use super::Match;
use crate::brain::network::outside::Controlled;
use crate::math::lanes::{Column, Flags};
use crate::scenario::Scenario;
use crate::spec::input::ValueError;
use crate::spec::limits::{ACTIONS, NETWORK_MEMORY};
use crate::spec::stats::NetworkShape;
use crate::world::World;
use std::sync::Arc;

/// Takes the place of some teams' layers: it reads their networks' inputs, and writes their outputs.
///
/// Each player that may come to have one of those brains has a *seat*, which is its row in the arrays.
///
/// ```
/// use dainte_sim::internal::{Controller};
/// use dainte_sim::{Match, Registry, Scenario};
///
/// let text = "teams = { taggers = { brain = 'network' }, runners = {} }";
/// let scenario = Scenario::from_toml(text, &Registry::default())?;
/// let controller = Controller::new(&scenario, &[scenario.team_index("taggers")?])?;
/// let mut game = Match::new(&scenario, 1);
/// let (mut inputs, mut active) = (vec![0.0; 4 * controller.shape().inputs().len()], [false; 4]);
/// controller.observe(&game, &mut inputs, &mut active);
/// controller.act(&mut game, &[1.0, 0.0, 1.0].repeat(4))?; // all run straight ahead
/// game.step();
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Controller {
    teams: Vec<usize>,
    shape: Arc<NetworkShape>,
    seats: Vec<(u32, usize)>,
    /// By a player's id.
    seat_of: Vec<Option<usize>>,
}

impl Controller {
    /// For the teams with these indices, which must be networks with the same senses.
    pub fn new(scenario: &Scenario, teams: &[usize]) -> Result<Self, ValueError> {
        let shape_of = |&team: &usize| scenario.teams().get(team)?.stats.brain.shape.clone();
        let is_shared =
            |shape: &Arc<_>| teams.iter().all(|team| shape_of(team).as_ref() == Some(shape));
        let shape = teams.first().and_then(shape_of).filter(is_shared).ok_or_else(|| {
            ValueError(
                "the teams to control need the network brain, and all the same `network`".into(),
            )
        })?;
        let origins = scenario.teams_by_id();
        let (mut seats, others): (Vec<_>, Vec<_>) =
            (0..).zip(origins).partition(|(_, team)| teams.contains(team));
        if let Some(&adopted) = teams.iter().find(|&&team| scenario.may_be_adopted(team)) {
            seats.extend(others.into_iter().map(|(id, _)| (id, adopted)));
        }
        let mut seat_of = vec![None; scenario.seats() as usize];
        seats.iter().enumerate().for_each(|(seat, &(id, _))| seat_of[id as usize] = Some(seat));
        Ok(Self { teams: teams.to_vec(), shape, seats, seat_of })
    }

    /// What each player senses and decides.
    pub fn shape(&self) -> &NetworkShape {
        &self.shape
    }

    /// For each seat, the id of its player and the index of the team that it is played for. The
    /// teams' own players come first, those who may be spawned included, and then any who may join them under `convert = "adopt"`.
    pub fn seats(&self) -> &[(u32, usize)] {
        &self.seats
    }

    fn seat(&self, world: &World, block: usize, lane: usize) -> Option<usize> {
        *self.seat_of.get(world.rosters[block].id[lane] as usize)?
    }

    /// The lanes that have a seat, and those of them that it decides for now.
    fn lanes(&self, world: &World, block: usize) -> (Flags, Flags) {
        let roster = &world.rosters[block];
        let seated = roster.present.only(|lane| self.seat(world, block, lane).is_some());
        let is_ours = |lane: usize| self.teams.contains(&(roster.stats_team[lane] as usize));
        (seated, (seated & !roster.frozen).only(is_ours))
    }

    /// Writes a row of inputs for each seat, and whether its next action counts. A player who is
    /// frozen, is off the field or has another brain is not active, and senses zeros.
    ///
    /// # Panics
    /// If either array has another length than that.
    pub fn observe(&self, game: &Match, observations: &mut [f32], active: &mut [bool]) {
        let world = &game.world;
        let width = self.shape.inputs().len();
        assert!(active.len() == self.seats.len() && observations.len() == active.len() * width);
        active.fill(false);
        for block in 0..world.rosters.len() {
            let (_, lanes) = self.lanes(world, block);
            Controlled { world, block, lanes }.sense(&game.workspace.memory[block], |inputs| {
                for (lane, seat) in lanes
                    .into_iter()
                    .filter_map(|lane| Some((lane, self.seat(world, block, lane)?)))
                {
                    let row = &mut observations[seat * width..][..width];
                    row.iter_mut().zip(inputs).for_each(|(value, input)| *value = input[lane]);
                    active[seat] = true;
                }
            });
        }
        for (row, _) in
            observations.chunks_mut(width).zip(active).filter(|(_, is_active)| !**is_active)
        {
            row.fill(0.0);
        }
    }

    /// Takes a row of outputs for each seat, for the next tick. Call it before every step.
    /// A replay shows what came of them, but does not store them.
    pub fn act(&self, game: &mut Match, actions: &[f32]) -> Result<(), ValueError> {
        let seats = self.seats.len();
        let width = self.shape.outputs().len();
        if actions.len() != seats * width || !actions.iter().all(|value| value.is_finite()) {
            return Err(ValueError(format!(
                "the actions must be {width} finite numbers for each of {seats} players"
            )));
        }
        let Match { world, workspace, .. } = game;
        let mut outputs = [Column::default(); 3 + NETWORK_MEMORY + ACTIONS];
        for block in 0..world.rosters.len() {
            let (seated, lanes) = self.lanes(world, block);
            world.rosters[block].by_hand = world.rosters[block].by_hand & !seated | lanes;
            for (lane, seat) in
                lanes.into_iter().filter_map(|lane| Some((lane, self.seat(world, block, lane)?)))
            {
                let row = &actions[seat * width..][..width];
                outputs.iter_mut().zip(row).for_each(|(output, &value)| output[lane] = value);
            }
            let memory = &mut workspace.memory[block];

            Controlled { world, block, lanes }.act(
                &outputs[..width],
                memory,
                &mut workspace.work[block],
            );
        }
        Ok(())
    }
}
