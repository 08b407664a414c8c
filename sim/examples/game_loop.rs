//! A game's own loop round `dainte-sim`, with evolved stats and one player steered by hand:
//!
//!     cargo run --release -p dainte-sim --example game_loop -- results/taggers

use dainte_sim::{Command, DaintePlayerStats, EventKind, Match, Registry, Scenario};
use std::fs;
use std::path::PathBuf;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let run = PathBuf::from(std::env::args_os().nth(1).ok_or("give the folder of a run")?);
    let registry = Registry::default();

    // The library opens no file, so the game hands it the text, and any map that the text names.
    let experiment = fs::read_to_string(run.join("experiment.toml"))?;
    let load_map = |name: &str| fs::read(run.join(name));
    let baseline =
        Scenario::from_toml_with_map("experiment.toml", &experiment, &registry, load_map)?;
    let best = fs::read_to_string(run.join("best.toml"))?;
    let scenario = baseline.with_stats_from("best.toml", &best, &registry)?;

    let mut game = Match::new(&scenario, 1);
    let hero = 0;
    while !game.is_over() {
        // A real game would read its controls here. This hero makes for the middle of the field.
        if let Some(player) = game.world().player(hero) {
            let direction = scenario.arena().size() * 0.5 - player.position;
            game.command(Command::Steer { player: hero, direction, run: true })?;
        }
        game.step();
        // And here it would draw `game.world().players()`.
        for tag in game.events().iter().filter(|event| event.kind == EventKind::Tag) {
            let [x, y] = scenario.arena().to_map(tag.position);
            println!(
                "{:5.1} s: player {} is tagged at ({x:.1}, {y:.1})",
                game.world().time(),
                tag.player
            );
        }
    }
    let speed = |stats: &DaintePlayerStats| stats.get("run_speed").unwrap_or_default();
    scenario
        .teams()
        .iter()
        .for_each(|team| println!("{} run at {:.2} m/s", team.name, speed(&team.stats)));
    Ok(())
}
