//! Games that a file writes itself.

mod actions;
mod design;
mod doors;
mod flight;
mod interpreter;
mod mistakes;
mod play;
mod random_games;
mod spawning;

use crate::*;

/// A custom game with these keys, between teams `a` and `b` whose players stand still unless they say otherwise.
fn standing(game: &str, players: [u32; 2]) -> String {
    let team = |name, players| {
        format!(
            "teams.{name} = {{ players = {players}, stats = {{ walk_speed = 0, run_speed = 0 }} }}"
        )
    };
    format!(
        "{}\n{}\n[game]\nrules = 'custom'\n{game}",
        team("a", players[0]),
        team("b", players[1])
    )
}

fn state(game: &Match, id: u32, name: &str) -> f32 {
    game.world().state_of(id).find(|state| state.0 == name).unwrap().1
}

fn metric(game: &Match, name: &str) -> f64 {
    game.outcome().metrics.get(name).unwrap_or_else(|| panic!("there is no metric {name}"))
}

fn act(game: &mut Match, player: u32, action: &str, aim: Option<Point>) {
    game.command(Command::Act { player, action: action.to_owned(), aim }).unwrap();
}
