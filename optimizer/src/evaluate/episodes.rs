//! Many matches that a policy outside plays tick by tick, as reinforcement learning needs them.

use crate::{Error, seeds};
use dainte_sim::internal::{Controller, Options, Place};
use dainte_sim::{Match, Metrics, Scenario};
use rayon::prelude::*;

/// Matches that one thread steps together.
const TOGETHER: usize = 8;
/// Players in all the matches. With [`LEAST_PLAYERS`], it keeps them within about a gigabyte.
const MOST_PLAYERS: usize = 1_000_000;
/// However few players a match has, it takes the memory of this many.
const LEAST_PLAYERS: u32 = 16;
/// Numbers that all the seats sense in a tick.
const MOST_INPUTS: usize = 100_000_000;

/// Matches that start again when they end. They are shared between the threads of the current rayon pool.
///
/// Match `i` plays the seeds of `dainte play --seed` with the numbers `i`, `i + count` and so on.
pub struct Episodes {
    scenario: Scenario,
    controller: Controller,
    seed: u64,
    games: Vec<Match>,
    accounts: Vec<Account>,
}

/// What has become of one of the matches.
struct Account {
    /// The number of its seed.
    number: u64,
    /// For each team, its fitness before the first tick, and the rewards that it has had since.
    teams: Vec<(f64, f64)>,
}

/// What the players sense. Each array has a part for each match, with a row for each seat.
pub struct Observed<'a> {
    /// The inputs of a network.
    pub observations: &'a mut [f32],
    /// Whether the next action counts.
    pub active: &'a mut [bool],
}

/// A match that has just ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Ended {
    /// Which of the matches it was.
    pub index: usize,
    /// The seed with which it can be played alone.
    pub seed: u64,
    /// Its time ran out before its rules ended it.
    pub is_timed_out: bool,
    /// What it measured.
    pub metrics: Metrics,
    /// What its players sensed in its last frame.
    pub observations: Vec<f32>,
}

fn spawn(scenario: &Scenario, seed: u64, number: u64) -> Result<(Match, Account), Error> {
    let game = Match::try_new(scenario, seeds::play(seed, number), Options::default())
        .map_err(Error::refused)?;
    let teams = (0..scenario.teams().len()).map(|team| (game.fitness(team).unwrap_or(0.0), 0.0));
    let account = Account { number, teams: teams.collect() };
    Ok((game, account))
}

impl Account {
    /// A reward is the change in fitness, and an even share of the fitness that the team began with.
    fn pay(&mut self, game: &Match, seats: &[(u32, usize)], rewards: &mut [f32]) {
        let share_left = match game.is_over() {
            true => 0.0,
            false => {
                1.0 - f64::from(game.world().tick())
                    / f64::from(game.world().scenario().game().ticks)
            }
        };
        for (team, (first, paid)) in self.teams.iter_mut().enumerate() {
            let due = game.fitness(team).unwrap_or(0.0) - *first * share_left;
            let own = rewards.iter_mut().zip(seats).filter(|(_, seat)| seat.1 == team);
            own.for_each(|(reward, _)| *reward = (due - *paid) as f32);
            *paid = due;
        }
    }
}

impl Episodes {
    /// `count` matches, in which the `teams` are played from outside. Those need the `network` brain.
    pub fn new(
        scenario: &Scenario,
        teams: &[usize],
        count: usize,
        seed: u64,
    ) -> Result<Self, Error> {
        let refusal = |place, cause: String| Error::from(Place::new(place).error(cause));
        let controller =
            Controller::new(scenario, teams).map_err(|cause| refusal("control", cause.into()))?;
        let inputs = controller.seats().len() * controller.shape().inputs().len();
        let most = MOST_PLAYERS / scenario.players().max(LEAST_PLAYERS) as usize;
        let most = most.min(MOST_INPUTS / inputs.max(1)).max(1);
        if controller.seats().is_empty() {
            return Err(refusal("control", "these teams have no players".into()));
        } else if !(1..=most).contains(&count) {
            return Err(refusal(
                "count",
                format!("it must be from 1 to {most} for this game, not {count}"),
            ));
        }
        let seed = seeds::checked(seed)?;
        let spawned = (0..count as u64).map(|number| spawn(scenario, seed, number));
        let (games, accounts) = spawned.collect::<Result<_, _>>()?;
        Ok(Self { scenario: scenario.clone(), controller, seed, games, accounts })
    }

    /// The seats, and what each senses and decides.
    pub fn controller(&self) -> &Controller {
        &self.controller
    }

    /// The matches as they stand.
    pub fn matches(&self) -> &[Match] {
        &self.games
    }

    /// Starts each match that has begun again, with its next seed. Given a `seed`, all start as if they had been made with it.
    pub fn restart(&mut self, seed: Option<u64>) -> Result<(), Error> {
        if let Some(seed) = seed {
            self.seed = seeds::checked(seed)?;
            for (number, (game, account)) in
                (0..).zip(self.games.iter_mut().zip(&mut self.accounts))
            {
                (*game, *account) = spawn(&self.scenario, self.seed, number)?;
            }
            return Ok(());
        }
        let count = self.games.len() as u64;
        for (game, account) in self.games.iter_mut().zip(&mut self.accounts) {
            if game.world().tick() > 0 {
                (*game, *account) = spawn(&self.scenario, self.seed, account.number + count)?;
            }
        }
        Ok(())
    }

    /// Writes what the players sense now.
    ///
    /// # Panics
    /// If an array has another length than the matches and the seats give it.
    pub fn observe(&self, Observed { observations, active }: Observed<'_>) {
        let seats = self.controller.seats().len();
        let inputs = self.controller.shape().inputs().len();
        assert!(
            active.len() == self.games.len() * seats && observations.len() == active.len() * inputs
        );
        for (game, (observations, active)) in self
            .games
            .iter()
            .zip(observations.chunks_mut(seats * inputs).zip(active.chunks_mut(seats)))
        {
            self.controller.observe(game, observations, active);
        }
    }

    /// Plays a tick of each match, and writes a reward for each seat. A seat's rewards in a match
    /// add up to its team's fitness. Where a match has ended, the players sense the start of the next.
    ///
    /// # Panics
    /// As [`Self::observe`] does.
    pub fn step(
        &mut self,
        actions: &[f32],
        rewards: &mut [f32],
        observed: Observed<'_>,
    ) -> Result<Vec<Ended>, Error> {
        self.check(actions)?;
        let Self { scenario, controller, seed, games, accounts } = self;
        let seats = controller.seats();
        let shape = controller.shape();
        let count = games.len();
        let [sensed, decided] =
            [shape.inputs(), shape.outputs()].map(|names| seats.len() * names.len());
        assert!(rewards.len() == count * seats.len() && observed.active.len() == rewards.len());
        assert_eq!(observed.observations.len(), count * sensed);
        let parts = (
            games.par_chunks_mut(TOGETHER),
            accounts.par_chunks_mut(TOGETHER),
            actions.par_chunks(TOGETHER * decided),
            rewards.par_chunks_mut(TOGETHER * seats.len()),
            observed.observations.par_chunks_mut(TOGETHER * sensed),
            observed.active.par_chunks_mut(TOGETHER * seats.len()),
        );
        let ended = parts.into_par_iter().map(
            |(games, accounts, actions, rewards, observations, active)| {
                for (game, actions) in games.iter_mut().zip(actions.chunks(decided)) {
                    controller.act(game, actions).map_err(Error::failed)?;
                }
                Match::step_together(games);
                let mut ended = Vec::new();
                for (at, (game, account)) in games.iter_mut().zip(accounts).enumerate() {
                    let own = at * seats.len()..(at + 1) * seats.len();
                    let observations = &mut observations[at * sensed..][..sensed];
                    account.pay(game, seats, &mut rewards[own.clone()]);
                    controller.observe(game, observations, &mut active[own.clone()]);
                    if game.is_over() {
                        ended.push(Ended::of(
                            game,
                            (account.number % count as u64) as usize,
                            observations,
                        )?);
                        (*game, *account) = spawn(scenario, *seed, account.number + count as u64)?;
                        controller.observe(game, observations, &mut active[own]);
                    }
                }
                Ok(ended)
            },
        );
        Ok(ended.collect::<Result<Vec<_>, Error>>()?.concat())
    }

    /// All are checked before any is played, so that a mistake leaves every match as it was.
    fn check(&self, actions: &[f32]) -> Result<(), Error> {
        let seats = self.controller.seats().len();
        let outputs = self.controller.shape().outputs();
        let wanted = self.games.len() * seats * outputs.len();
        let cause = match actions.iter().position(|value| !value.is_finite()) {
            _ if actions.len() != wanted => {
                format!("there must be {wanted} numbers, not {}", actions.len())
            }
            Some(at) => {
                let row = at / outputs.len();
                let name = &outputs[at % outputs.len()];
                format!(
                    "{name} of player {} in match {} is {}",
                    row % seats,
                    row / seats,
                    actions[at]
                )
            }
            None => return Ok(()),
        };
        Err(Place::new("actions").error(cause).into())
    }
}

impl Ended {
    fn of(game: &Match, index: usize, observations: &[f32]) -> Result<Self, Error> {
        let outcome = game.outcome();
        let seed = game.world().seed();
        if let Some(fault) = outcome.fault {
            return Err(Error::Failed(format!("{fault} in the match with seed {seed}")));
        }
        let is_timed_out = game.is_timed_out();
        let observations = observations.to_vec();
        Ok(Self { index, seed, is_timed_out, metrics: outcome.metrics, observations })
    }
}
