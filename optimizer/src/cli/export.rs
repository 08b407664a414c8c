//! `dainte export`.

use super::Context;
use super::output::{count, note};
use crate::Error;
use crate::files::Output;
use crate::report::text_cell;
use crate::store::open_whole;
use crate::store::tables::write_table;
use clap::Args;
use std::path::PathBuf;

const COLUMNS: [&str; 10] =
    ["tick", "time", "player", "team", "x", "y", "heading", "speed", "stamina", "target"];

/// Write a replay as a table, with a row for each frame and player
#[derive(Args)]
#[command(
    after_help = "Example:\n  dainte export results/taggers/replays/best.replay --csv best.csv"
)]
pub(super) struct Export {
    /// A .replay file
    replay: PathBuf,
    /// The file to write
    #[arg(long, value_name = "FILE")]
    csv: PathBuf,
}

impl Export {
    pub fn run(self, context: &mut Context<'_>) -> Result<(), Error> {
        let mut replay = open_whole(&self.replay)?;
        Output::Table.check(&self.csv, std::slice::from_ref(&self.replay))?;
        let header = replay.header().clone();
        let teams: Vec<_> = header.teams.iter().map(|team| text_cell(&team.name)).collect();
        let mut rows = 0;
        write_table(&self.csv, |table| {
            let of_game = header.board.iter().flat_map(|board| {
                board
                    .states
                    .iter()
                    .map(|state| format!("state.{state}"))
                    .chain(["carrying".to_owned()])
            });
            table.row(COLUMNS.map(str::to_owned).into_iter().chain(of_game))?;
            for index in 0..replay.marks().len() {
                let frame =
                    replay.frame(index).map_err(|error| Error::input(&self.replay, error))?;
                let time = ((f64::from(frame.tick) * header.tick * 1e9).round() / 1e9).to_string();
                for player in &frame.players {
                    let (x, y) = (
                        header.origin[0] + f64::from(player.position.x),
                        header.origin[1] + f64::from(player.position.y),
                    );
                    let who = [
                        frame.tick.to_string(),
                        time.clone(),
                        player.id.to_string(),
                        teams[player.team].clone(),
                    ];
                    let state = [player.heading_degrees, player.speed, player.stamina]
                        .map(|value| format!("{value:.2}"));
                    let target = player.target.map_or(String::new(), |id| id.to_string());
                    let of_game = header.board.iter().flat_map(|board| {
                        let carried =
                            frame.items.iter().find(|item| item.carrier == Some(player.id));
                        let carried = carried
                            .map_or(String::new(), |item| text_cell(&board.items[item.kind]));
                        frame.states_of(player.id).iter().map(f32::to_string).chain([carried])
                    });
                    table.row(
                        who.into_iter()
                            .chain([format!("{x:.3}"), format!("{y:.3}")])
                            .chain(state)
                            .chain([target])
                            .chain(of_game),
                    )?;
                }
                rows += frame.players.len() as u64;
            }
            Ok(())
        })?;
        if context.json {
            return context.report(
                &serde_json::json!({ "csv": self.csv.to_string_lossy(), "rows": rows }),
                String::new,
            );
        } else if !context.quiet {
            note(format!("Wrote {} rows to {}", count(rows), self.csv.display()));
        }
        Ok(())
    }
}
