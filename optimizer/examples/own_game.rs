//! A game of one's own, in which a tagged runner is out:
//!
//!     cargo run --release --example own_game -- evolve --set game.rules=knockout

use dainte::Registry;
use dainte::sim::rules::{Referee, Rules, Ruling, Tag};
use dainte::sim::{Metrics, Role, Scenario, World};

#[derive(Clone)]
struct Knockout {
    runners: u32,
}

impl Knockout {
    fn share_left(&self, world: &World) -> f64 {
        f64::from(world.census().runners) / f64::from(self.runners)
    }
}

impl Rules for Knockout {
    const TAGS: bool = true;

    fn new(scenario: &Scenario) -> Result<Self, String> {
        let teams = scenario.teams().iter().filter(|team| team.role == Role::Runner);
        match teams.map(|team| team.players).sum() {
            0 => Err("needs some runners".into()),
            runners => Ok(Self { runners }),
        }
    }

    fn judge(&mut self, referee: &mut Referee<'_>) {
        for Tag { runner, tagger, .. } in referee.tags() {
            referee.rule(Ruling::Tag { runner, tagger });
            referee.rule(Ruling::Remove(runner));
        }
    }

    fn observe(&mut self, world: &World) -> bool {
        world.census().runners == 0
    }

    fn measure(&self, world: &World, metrics: &mut Metrics) {
        metrics.add("left", self.share_left(world));
    }

    fn fitness(&self, world: &World, team: usize) -> Option<f64> {
        match world.scenario().teams()[team].role {
            Role::Runner => Some(self.share_left(world)),
            Role::Tagger => Some(1.0 - self.share_left(world)),
            _ => None,
        }
    }
}

fn main() -> std::process::ExitCode {
    dainte::run(&Registry::default().with_rules::<Knockout>("knockout"))
}
