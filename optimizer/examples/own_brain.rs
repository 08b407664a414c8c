//! A brain of one's own, with every `dainte` command:
//!
//!     cargo run --release --example own_brain -- evolve --set teams.taggers.brain=ambush

use dainte::Registry;
use dainte::sim::brain::{Action, PlayerBrain, Senses};
use dainte::sim::{Point, Role, Stat};

/// Aims ahead of its prey, and saves its breath until that is near enough to pounce on.
struct Ambush;

impl PlayerBrain for Ambush {
    const IGNORES: &[&str] = &["medium_range", "close_range", "sidestep"];

    fn stats(&self) -> Vec<Stat> {
        vec![
            Stat::new("pounce", 6.0, 0.0, 30.0)
                .unit("m")
                .help("It runs when its prey is this near"),
            Stat::new("foresight", 0.5, 0.0, 2.0)
                .unit("s")
                .help("How far ahead of its prey it aims"),
        ]
    }

    fn decide(&self, senses: &mut Senses<'_>) -> Action {
        let Some(enemy) = senses.nearest_enemy() else {
            return Action::walk(Point::ZERO);
        };
        let ahead = enemy.offset + enemy.player.velocity * senses.stat("foresight");
        let aim = if senses.me.role == Role::Tagger { ahead } else { -ahead };
        let action = if enemy.distance < senses.stat("pounce") {
            Action::run(aim)
        } else {
            Action::walk(aim)
        };
        action.with_target(enemy.player.id)
    }
}

fn main() -> std::process::ExitCode {
    dainte::run(&Registry::default().with_brain("ambush", Ambush))
}
