//! What a run has found, as the CSV files of its folder. A table that would have no rows is not written.

use crate::evolution::{Archive, Evolution, TestScores};
use crate::experiment::{Experiment, Lineup};
use crate::files::table::{Number, Text, write_table};
use crate::results::{FrontPoint, HistoryRow, MatrixRow};
use crate::store::Folder;
use crate::{Error, layout};
use dainte_sim::DaintePlayerStats;
use dainte_sim::internal::settings::number_text;
use indexmap::{IndexMap, IndexSet};

/// The column of a network's weights. They share one cell, as a spreadsheet has too few columns for them.
const NETWORK_WEIGHTS: &str = "weights";

/// The cells of some stats, by their columns. An array other than a network's has `name_0`, `name_1` and so on.
fn stat_cells(stats: &DaintePlayerStats) -> IndexMap<String, String> {
    let mut cells = IndexMap::new();
    for (stat, span) in stats.layout() {
        let numbers = stats.values()[span].iter().map(|&value| number_text(value));
        if !stat.is_array() {
            cells.insert(stat.name.to_owned(), numbers.collect());
        } else if stats.network().is_some() {
            cells.insert(
                stat.name.to_owned(),
                format!("[{}]", numbers.collect::<Vec<_>>().join(" ")),
            );
        } else {
            cells.extend(
                numbers
                    .enumerate()
                    .map(|(index, number)| (format!("{}_{index}", stat.name), number)),
            );
        }
    }
    cells
}

/// The stat columns of a table whose teams may have different brains.
struct StatColumns(IndexSet<String>);

impl StatColumns {
    fn of(experiment: &Experiment) -> Self {
        let genomes = experiment.evolve.genomes.iter();
        Self(genomes.flat_map(|genome| stat_cells(&genome.baseline).into_keys()).collect())
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    fn cells(&self, stats: &DaintePlayerStats) -> Vec<Option<String>> {
        let mut own = stat_cells(stats);
        self.names().map(|name| own.swap_remove(name)).collect()
    }
}

fn team_cell(experiment: &Experiment, team: usize) -> Text<'_> {
    Text(&experiment.scenario.teams()[team].name)
}

pub(super) fn history(folder: &Folder, rows: &[HistoryRow]) -> Result<(), Error> {
    write_table(&folder.file(layout::HISTORY)?, HistoryRow::COLUMNS, |table| {
        rows.iter().try_for_each(|row| table.row(row.cells()))
    })
}

pub(super) fn champions(folder: &Folder, evolution: &Evolution) -> Result<(), Error> {
    let experiment = evolution.experiment();
    let state = evolution.state();
    let stats = StatColumns::of(experiment);
    let weights = stats.0.get_index_of(NETWORK_WEIGHTS);
    let columns = layout::CHAMPION_COLUMNS.into_iter().chain(stats.names());
    write_table(&folder.file(layout::CHAMPIONS)?, columns, |table| {
        // For each population, the teams of its reigning champion with their cells.
        let mut reigning = vec![Vec::new(); state.lineages.len()];
        for generation in 1..=state.generation {
            for (index, (lineage, teams)) in state.lineages.iter().zip(&mut reigning).enumerate() {
                if lineage.reigning(generation) != lineage.reigning(generation - 1) {
                    let lineup = evolution.champion(index, generation);
                    *teams = lineup.iter().map(|(team, own)| (*team, stats.cells(own))).collect();
                }
                for (team, cells) in teams.iter_mut() {
                    table.row((generation, team_cell(experiment, *team), &cells))?;
                    // A network's weights stand only in the first row of their reign.
                    if let Some(weights) = weights {
                        cells[weights].take_if(|cell| cell.starts_with('['));
                    }
                }
            }
        }
        Ok(())
    })
}

pub(super) fn league(folder: &Folder, evolution: &Evolution) -> Result<(), Error> {
    if evolution.state().league.is_none() {
        return Ok(());
    }
    let experiment = evolution.experiment();
    let stats = StatColumns::of(experiment);
    let columns =
        layout::CHAMPION_COLUMNS.into_iter().chain(layout::LEAGUE_COLUMNS).chain(stats.names());
    write_table(&folder.file(layout::LEAGUE)?, columns, |table| {
        for (member, lineup) in [0, 1].into_iter().flat_map(|side| evolution.league_members(side)) {
            for (team, own) in lineup {
                let figures = [member.weight, member.worst].map(Number);
                table.row((
                    member.generation,
                    team_cell(experiment, team),
                    figures,
                    stats.cells(&own),
                ))?;
            }
        }
        Ok(())
    })
}

pub(super) fn scores(folder: &Folder, populations: &[TestScores]) -> Result<(), Error> {
    write_table(&folder.file(layout::SCORES)?, ["match", "team", "champion", "baseline"], |table| {
        for TestScores { population, champion, baseline } in populations {
            for (index, &champion) in champion.iter().enumerate() {
                table.row((
                    index + 1,
                    Text(population),
                    Number(champion),
                    baseline.get(index).copied().map(Number),
                ))?;
            }
        }
        Ok(())
    })
}

pub(super) fn matrix(folder: &Folder, rows: &[MatrixRow]) -> Result<(), Error> {
    if rows.is_empty() {
        return Ok(());
    }
    let columns = ["team", "generation", "rival", "rival_generation", "fitness", "rival_fitness"];
    write_table(&folder.file(layout::MATRIX)?, columns, |table| {
        for row in rows {
            let fitnesses = [row.fitness, row.rival_fitness].map(Number);
            table.row((
                Text(&row.team),
                row.generation,
                Text(&row.rival),
                row.rival_generation,
                fitnesses,
            ))?;
        }
        Ok(())
    })
}

pub(super) fn archive(
    folder: &Folder,
    archive: &Archive,
    experiment: &Experiment,
) -> Result<(), Error> {
    if archive.elites.is_empty() {
        return Ok(());
    }
    let stats = StatColumns::of(experiment);
    let columns = layout::ARCHIVE_COLUMNS
        .into_iter()
        .chain(stats.names())
        .chain(layout::ARCHIVE_METRIC_COLUMNS);
    let metrics: Vec<_> =
        experiment.evolve.descriptors.iter().map(|(metric, _)| Text(metric)).collect();
    write_table(&folder.file(layout::ARCHIVE)?, columns, |table| {
        for tested in &archive.elites {
            let row = tested.row();
            let figures =
                [row.fitness, row.trained, tested.elite.scorings.into(), row.x, row.y].map(Number);
            for (team, own) in &tested.lineup {
                table.row((
                    row.column,
                    row.row,
                    figures,
                    team_cell(experiment, *team),
                    stats.cells(own),
                    &metrics,
                ))?;
            }
        }
        Ok(())
    })
}

/// There is a lineup for each point. One row holds all its teams.
pub(super) fn front(
    folder: &Folder,
    points: &[FrontPoint],
    lineups: &[Lineup],
    experiment: &Experiment,
) -> Result<(), Error> {
    let Some((first, lineup)) = points.first().zip(lineups.first()) else { return Ok(()) };
    let metrics = || first.metrics.iter().map(|(name, _)| name);
    let mut columns: Vec<_> = metrics().cloned().collect();
    for (team, own) in lineup {
        let prefix = if lineup.len() > 1 {
            format!("{}.", team_cell(experiment, *team).0)
        } else {
            String::new()
        };
        columns.extend(stat_cells(own).into_keys().map(|stat| format!("{prefix}{stat}")));
    }
    columns.extend(metrics().flat_map(|name| [format!("{name}_low"), format!("{name}_high")]));
    write_table(&folder.file(layout::FRONT)?, columns, |table| {
        for (FrontPoint { metrics }, lineup) in points.iter().zip(lineups) {
            let means: Vec<_> = metrics.iter().map(|(_, found)| Number(found.mean)).collect();
            let stats: Vec<_> =
                lineup.iter().flat_map(|(_, own)| stat_cells(own).into_values()).collect();
            let ends: Vec<_> = metrics
                .iter()
                .map(|(_, found)| [found.low, found.high].map(|end| end.map(Number)))
                .collect();
            table.row((means, stats, ends))?;
        }
        Ok(())
    })
}
