//! Plays 4 v 12 with one brain written in two ways, and prints the agent-steps a second of one of them:
//!
//!     cargo run --release -p dainte-sim --example brain_cost -- player
//!     cargo run --release -p dainte-sim --example brain_cost -- vector

use dainte_sim::brain::{Action, Brain, Intent, NOBODY, PlayerBrain, Senses, Squad};
use dainte_sim::lanes::InstructionSet;
use dainte_sim::{Match, Point, Registry, Role, Scenario, Stat};
use std::error::Error;
use std::time::Instant;

const MATCHES: u64 = 4000;
const TOGETHER: u64 = 8;
const POUNCE: usize = 0;
const FORESIGHT: usize = 1;

fn stats() -> Vec<Stat> {
    vec![Stat::new("pounce", 6.0, 0.0, 30.0), Stat::new("foresight", 0.5, 0.0, 2.0)]
}

/// Makes for where its nearest enemy will be, or away from there, and runs when that one is near.
struct ByPlayer;

impl PlayerBrain for ByPlayer {
    fn stats(&self) -> Vec<Stat> {
        stats()
    }

    fn decide(&self, senses: &mut Senses<'_>) -> Action {
        let Some(enemy) = senses.nearest_enemy() else {
            return Action::walk(Point::ZERO);
        };
        let ahead = enemy.offset + enemy.player.velocity * senses.stat("foresight");
        let aim = if senses.me.role == Role::Tagger { ahead } else { -ahead };
        let is_near = enemy.distance < senses.stat("pounce");
        let action = if is_near { Action::run(aim) } else { Action::walk(aim) };
        action.with_target(enemy.player.id)
    }
}

/// The same for sixteen players at a time.
struct ByVector;

impl Brain for ByVector {
    fn stats(&self) -> Vec<Stat> {
        stats()
    }

    #[inline(always)]
    fn decide<S: InstructionSet>(&self, squad: &mut Squad<'_, S>) -> Intent<S> {
        let nearest = squad.nearest();
        let ahead = nearest.offset + squad.velocity_of(nearest.enemy) * squad.stat(FORESIGHT);
        let aim = ahead.when(squad.has_role(Role::Tagger), -ahead);
        let is_near =
            nearest.enemy.is_not(NOBODY) & nearest.offset.length().below(squad.stat(POUNCE));
        Intent::towards(aim, is_near).with_target(nearest.enemy)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let brain = std::env::args().nth(1).ok_or("say \"player\" or \"vector\"")?;
    let registry =
        Registry::default().with_brain("player", ByPlayer).with_brain("vector", ByVector);
    let scenario = |brain: &str| {
        let text = format!(
            "teams.taggers = {{ players = 4, brain = {brain:?} }}
            teams.runners = {{ players = 12, brain = {brain:?} }}"
        );
        Scenario::from_toml(&text, &registry)
    };

    let end_of = |scenario: Scenario| {
        let mut game = Match::new(&scenario, 1);
        game.run();
        game.world().players().map(|player| player.position).collect::<Vec<_>>()
    };
    if end_of(scenario("player")?) != end_of(scenario("vector")?) {
        return Err("the two brains do not play the same match".into());
    }

    let (scenario, started, mut agent_steps) = (scenario(&brain)?, Instant::now(), 0);
    for first in (0..MATCHES).step_by(TOGETHER as usize) {
        let mut games: Vec<_> =
            (first..first + TOGETHER).map(|seed| Match::new(&scenario, seed)).collect();
        while !games.iter().all(Match::is_over) {
            Match::step_together(&mut games);
        }
        agent_steps += games.iter().map(|game| game.outcome().agent_steps).sum::<u64>();
    }
    println!("{:.0}", agent_steps as f64 / started.elapsed().as_secs_f64());
    Ok(())
}
