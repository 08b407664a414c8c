//! A replay as a table, with a row for each frame and player.

use super::open_whole;
use crate::Error;
use crate::files::Output;
use crate::files::table::{Table, Text, write_table};
use dainte_sim::internal::replay::{Frame, Header};
use std::path::Path;

const COLUMNS: [&str; 10] =
    ["tick", "time", "player", "team", "x", "y", "heading", "speed", "stamina", "target"];

/// Writes the replay in a `file` as CSV, and gives the number of rows.
pub fn export_frames(file: &Path, csv: &Path) -> Result<u64, Error> {
    let mut replay = open_whole(file)?;
    Output::Table.check(csv, &[file.to_owned()])?;
    let header = replay.header().clone();
    let mut columns = COLUMNS.map(str::to_owned).to_vec();
    if let Some(board) = &header.board {
        columns.extend(board.states.iter().map(|state| format!("state.{state}")));
        columns.push("carrying".to_owned());
    }
    let mut rows = 0;
    write_table(csv, columns, |table| {
        for index in 0..replay.marks().len() {
            let frame = replay.frame(index).map_err(|error| Error::input(file, error))?;
            write_frame(table, &frame, &header)?;
            rows += frame.players.len() as u64;
        }
        Ok(())
    })?;
    Ok(rows)
}

fn write_frame(table: &mut Table<'_>, frame: &Frame, header: &Header) -> Result<(), Error> {
    let time = ((f64::from(frame.tick) * header.tick * 1e9).round() / 1e9).to_string();
    for player in &frame.players {
        let who = (frame.tick, &time, player.id, Text(&header.teams[player.team].name));
        let [x, y] = header.origin;
        let place = [x + f64::from(player.position.x), y + f64::from(player.position.y)]
            .map(|metres| format!("{metres:.3}"));
        let motion = [player.heading_degrees, player.speed, player.stamina]
            .map(|value| format!("{value:.2}"));
        let of_any_game = (who, place, motion, player.target);
        match &header.board {
            None => table.row(of_any_game)?,
            Some(board) => {
                let states: Vec<_> =
                    frame.states_of(player.id).iter().map(f32::to_string).collect();
                let carried = frame.items.iter().find(|item| item.carrier == Some(player.id));
                table.row((
                    of_any_game,
                    states,
                    carried.map(|item| Text(&board.items[item.kind])),
                ))?;
            }
        }
    }
    Ok(())
}
