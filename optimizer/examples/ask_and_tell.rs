//! An experiment from plain structs, evolved by ask and tell, with no file:
//!
//!     cargo run --release --example ask_and_tell

use dainte::definition::{ExperimentDefinition, PolygonDefinition};
use dainte::{Error, Evolution, Experiment, Matchup, Played, Registry};

fn yard() -> ExperimentDefinition {
    let mut yard = ExperimentDefinition::default();
    yard.arena.obstacles = vec![
        PolygonDefinition::rectangle([17.0, 5.0], [19.0, 20.0]),
        PolygonDefinition::new([[30.0, 40.0], [40.0, 40.0], [35.0, 46.0]]),
    ];
    yard.game.duration = 30.0;
    yard.teams.entry("runners").players = Some(12);
    yard.evolve.population = 16;
    yard.evolve.generations = 5;
    yard
}

/// The matches can be played anywhere and in any order. `Evaluator::play_all` does it on all cores.
fn play(experiment: &Experiment, matchup: &Matchup) -> Result<Played, Error> {
    let mut matches = experiment.start(matchup)?;
    for game in &mut matches {
        while !game.is_over() {
            game.step();
        }
    }
    experiment.measure(&matches)
}

fn main() -> Result<(), Error> {
    let experiment = Experiment::new(&yard(), &Registry::default())?;
    let mut evolution = Evolution::new(&experiment)?;
    while evolution.ending().is_none() {
        let matchups = evolution.ask()?;
        let results = matchups.iter().map(|matchup| play(&experiment, matchup));
        if let Some(rows) = evolution.tell(results.collect::<Result<_, _>>()?)? {
            eprintln!("generation {}: {:.3}", rows[0].generation, rows[0].validated);
        }
    }
    print!("{}", evolution.best_toml());
    Ok(())
}
