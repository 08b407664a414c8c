//! What an evolution or a tournament has found, as the CSV files of its folder.

use crate::evolution::{Archive, Evolution, TestScores};
use crate::experiment::{Experiment, Lineup};
use crate::layout;
use crate::report::{FrontPoint, HistoryRow, MatrixRow, Standings, text_cell};
use crate::statistics::Estimate;
use crate::store::tables::{StatColumns, Table, front_prefix};
use dainte_sim::settings::number_text;

pub(super) fn history(rows: &[HistoryRow]) -> Vec<u8> {
    let mut table = Table::new(HistoryRow::COLUMNS);
    rows.iter().for_each(|row| table.row(row.cells()));
    table.bytes()
}

fn stat_columns(experiment: &Experiment) -> StatColumns {
    StatColumns::new(experiment.evolve.genomes.iter().map(|genome| &genome.baseline))
}

fn team_cell(experiment: &Experiment, team: usize) -> String {
    text_cell(&experiment.scenario.teams()[team].name)
}

pub(super) fn champions(evolution: &Evolution) -> Vec<u8> {
    let (experiment, state) = (evolution.experiment(), evolution.state());
    let stats = stat_columns(experiment);
    let mut table = Table::new(layout::CHAMPION_COLUMNS.into_iter().chain(stats.names()));
    // For each population, the cells of its reigning champion's teams.
    let mut reigning = vec![Vec::new(); state.lineages.len()];
    for generation in 1..=state.generation {
        for (index, (lineage, rows)) in state.lineages.iter().zip(&mut reigning).enumerate() {
            if lineage.reigning(generation) != lineage.reigning(generation - 1) {
                let lineup = evolution.champion(index, generation).into_iter();
                *rows = lineup
                    .map(|(team, own)| {
                        [vec![team_cell(experiment, team)], stats.cells(&own)].concat()
                    })
                    .collect();
            }
            for cells in rows.iter_mut() {
                table.row([generation.to_string()].into_iter().chain(cells.iter().cloned()));
                stats.omit_weights(&mut cells[1..]);
            }
        }
    }
    table.bytes()
}

pub(super) fn scores(populations: &[TestScores]) -> Vec<u8> {
    let mut table = Table::new(["match", "team", "champion", "baseline"]);
    for TestScores { population, champion, baseline } in populations {
        for (number, (&champion, &baseline)) in (1_u64..).zip(champion.iter().zip(baseline)) {
            table.row([
                number.to_string(),
                text_cell(population),
                number_text(champion),
                number_text(baseline),
            ]);
        }
    }
    table.bytes()
}

pub(super) fn matrix(rows: &[MatrixRow]) -> Vec<u8> {
    let mut table =
        Table::new(["team", "generation", "rival", "rival_generation", "fitness", "rival_fitness"]);
    for row in rows {
        table.row([
            text_cell(&row.team),
            row.generation.to_string(),
            text_cell(&row.rival),
            row.rival_generation.to_string(),
            number_text(row.fitness),
            number_text(row.rival_fitness),
        ]);
    }
    table.bytes()
}

pub(super) fn archive(archive: &Archive, experiment: &Experiment) -> Vec<u8> {
    let stats = stat_columns(experiment);
    let columns = layout::ARCHIVE_COLUMNS.into_iter().chain(stats.names());
    let mut table = Table::new(columns.chain(layout::ARCHIVE_METRIC_COLUMNS));
    let metrics: Vec<_> =
        experiment.evolve.descriptors.iter().map(|(metric, _)| text_cell(metric)).collect();
    for tested in &archive.elites {
        let (elite, score) = (&tested.elite, &tested.score);
        let [column, row] =
            [0, 1].map(|axis| elite.cell.get(axis).map_or(0.0, |&cell| cell as f64));
        let (x, y) = (score.descriptors[0], score.descriptors[1]);
        let figures = [column, row, score.fitness, elite.fitness, elite.scorings.into(), x, y]
            .map(number_text);
        for (team, own) in &tested.lineup {
            table.row(
                [&figures[..], &[team_cell(experiment, *team)], &stats.cells(own), &metrics]
                    .concat(),
            );
        }
    }
    table.bytes()
}

fn interval_cells(estimate: &Estimate) -> [String; 2] {
    [estimate.low, estimate.high].map(|end| end.map_or(String::new(), number_text))
}

pub(super) fn league(evolution: &Evolution) -> Vec<u8> {
    let (experiment, stats) = (evolution.experiment(), stat_columns(evolution.experiment()));
    let mut table = Table::new(
        layout::CHAMPION_COLUMNS
            .into_iter()
            .chain(["league_weight", "league_worst"])
            .chain(stats.names()),
    );
    for (member, lineup) in [0, 1].into_iter().flat_map(|side| evolution.league_members(side)) {
        for (team, own) in lineup {
            let who = [
                member.generation.to_string(),
                team_cell(experiment, team),
                number_text(member.weight),
                number_text(member.worst),
            ];
            table.row(who.into_iter().chain(stats.cells(&own)));
        }
    }
    table.bytes()
}

/// There is at least one point, and a lineup for each.
pub(super) fn front(points: &[FrontPoint], lineups: &[Lineup], experiment: &Experiment) -> Vec<u8> {
    let metrics = || points[0].metrics.iter().map(|(name, _)| name.clone());
    let stats: Vec<_> =
        lineups[0].iter().map(|(_, own)| StatColumns::new([own].into_iter())).collect();
    let stat_names = lineups[0].iter().zip(&stats).flat_map(|((team, _), columns)| {
        columns.names().map(|name| front_prefix(experiment, *team) + name)
    });
    let ends = metrics().flat_map(|name| [format!("{name}_low"), format!("{name}_high")]);
    let mut table = Table::new(metrics().chain(stat_names).chain(ends));
    for (FrontPoint { metrics }, lineup) in points.iter().zip(lineups) {
        let means = metrics.iter().map(|(_, found)| number_text(found.mean));
        let own = lineup.iter().zip(&stats).flat_map(|((_, own), columns)| columns.cells(own));
        table.row(
            means.chain(own).chain(metrics.iter().flat_map(|(_, found)| interval_cells(found))),
        );
    }
    table.bytes()
}

pub(super) fn payoffs(standings: &Standings) -> Vec<u8> {
    let mut table = Table::new(["row", "column", "fitness", "low", "high"]);
    for (row, payoffs) in standings.rows.iter().zip(&standings.payoffs) {
        for (column, payoff) in standings.columns.iter().zip(payoffs) {
            table.row(
                [text_cell(row), text_cell(column), number_text(payoff.mean)]
                    .into_iter()
                    .chain(interval_cells(payoff)),
            );
        }
    }
    table.bytes()
}
