//! The score that the games of tag share: how many runners stay free, for how long.

use crate::math::random::Key;
use crate::scenario::Scenario;
use crate::spec::definition::Role;
use crate::world::World;

#[derive(Clone)]
pub(super) struct Survival {
    /// The sum over ticks of the share of runners who were free.
    free: f64,
    /// That share in the last frame, and the free runners and the ids that it was worked out for.
    share: f64,
    counted: (u32, u32),
}

impl Survival {
    pub fn new(scenario: &Scenario) -> Result<Self, String> {
        let teams = || scenario.teams().iter().filter(|team| team.given.side.is_some());
        if let Some(team) = teams().find(|team| {
            scenario
                .teams()
                .iter()
                .any(|other| other.side == team.side && other.role.opposes(team.role))
        }) {
            return Err(format!(
                "cannot have taggers and runners on one side, as {:?} has",
                scenario.sides()[team.side]
            ));
        }
        match scenario.teams().iter().any(|team| team.role == Role::Runner && team.players > 0) {
            true => Ok(Self { free: 0.0, share: 0.0, counted: (0, 0) }),
            false => Err("needs players with role = \"runner\", and a file that names any team has no others; for a crowd, set game.rules to \"none\" or \"arrive\"".into()),
        }
    }

    /// Scores a frame, and says whether no runner is free in it.
    #[inline(always)]
    pub fn observe(&mut self, world: &World) -> bool {
        let free = world.census().runners;
        if self.counted != (free, world.next_id()) {
            self.recount(world);
        }
        self.free += self.share;
        free == 0
    }

    #[cold]
    fn recount(&mut self, world: &World) {
        let teams = world.scenario().teams().iter().zip(world.entered());
        let started: u32 =
            teams.filter(|(team, _)| team.role == Role::Runner).map(|(_, entered)| entered).sum();
        self.counted = (world.census().runners, world.next_id());
        self.share = f64::from(world.census().runners) / f64::from(started);
    }

    /// The mean over the whole time limit, so ticks after the last tag count as 0.
    pub fn share(&self, world: &World) -> f64 {
        self.free / f64::from(world.scenario().game().ticks)
    }

    pub fn fitness(&self, world: &World, team: usize) -> Option<f64> {
        match world.scenario().teams()[team].role {
            Role::Runner => Some(self.share(world)),
            Role::Tagger => Some(1.0 - self.share(world)),
            Role::Neutral => None,
        }
    }

    /// The runners win if one is free at the end.
    pub fn wins(world: &World, side: usize) -> Option<f64> {
        let scenario = world.scenario();
        let runners_win = world.census().runners > 0;
        let mut roles =
            scenario.game().sides.teams_of(side).map(|team| scenario.teams()[team].role);
        roles
            .find(|&role| role != Role::Neutral)
            .map(|role| f64::from((role == Role::Runner) == runners_win))
    }

    pub fn digest(&self, hash: Key) -> Key {
        // The other fields only save working out again what the world tells.
        hash.with(self.free.to_bits())
    }
}
