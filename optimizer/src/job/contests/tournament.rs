//! A tournament: champions from anywhere meet each other in one game, on the same test seeds.

use super::entrants::{self, Candidate};
use crate::analysis::standings::standings;
use crate::evaluate::{Evaluator, Under};
use crate::experiment::{Experiment, Lineup, Opponents};
use crate::files::table::{Number, Text, write_table};
use crate::job::Progress;
use crate::layout;
use crate::results::Standings;
use crate::store::tournament::{Pairing, Plan, write_row};
use crate::store::{Destination, Folder, TournamentData};
use crate::target::MOST_MATCHES;
use crate::{Error, Registry, json, seeds};
use dainte_sim::internal::Place;
use std::path::{Path, PathBuf};

const MOST_ENTRANTS: usize = 200;
/// By default a pairing has the game's test matches, but no more than this.
const USUAL_MATCHES: usize = 500;

/// What a new tournament is to be.
#[derive(Clone, Default)]

pub struct TournamentPlan {
    /// Runs, folders of runs, and files such as `best.toml`.
    pub entrants: Vec<PathBuf>,
    /// The experiment to play in. By default it is that of the runs, which must all have the same game.
    pub game: Option<Experiment>,
    /// The test seeds of each pairing.
    pub matches: Option<usize>,
    /// Whether champions play only for their own side, even where the sides are alike.
    pub keep_sides: bool,
}

/// A tournament's folder, locked for this process.
pub struct Tournament {
    folder: Folder,
    plan: Plan,
    game: Experiment,
    /// The rows' stats, and the columns'.
    lineups: [Vec<Lineup>; 2],
}

fn refusal(cause: impl Into<String>) -> Error {
    Place::new("tournament").error(cause).into()
}

fn opponents_in(game: &Experiment) -> Result<Opponents, Error> {
    game.opponents().map_err(|cause| refusal(format!("it {cause}")))
}

impl Tournament {
    /// Checks the entrants, and then makes a new folder. It can be resumed from here on.
    pub fn create(
        wanted: &TournamentPlan,
        registry: &Registry,
        destination: Destination<'_>,
    ) -> Result<Self, Error> {
        let sources = entrants::sources(&wanted.entrants)?;
        if !(1..=MOST_ENTRANTS).contains(&sources.len()) {
            return Err(refusal(format!(
                "it takes from 1 to {MOST_ENTRANTS} runs, not {}",
                sources.len()
            )));
        }
        let game = match &wanted.game {
            Some(game) => game.clone(),
            None => entrants::shared_game(&sources, registry)?,
        };
        let opponents = opponents_in(&game)?;
        let mut candidates = entrants::candidates(&sources, &game, &opponents, registry)?;
        let sides = [candidates[0].side, 1 - candidates[0].side];
        for candidate in &mut candidates {
            if let Some(stat) = candidate.other_design(&game).filter(|_stat| wanted.game.is_none())
            {
                let name = &candidate.entrant.name;
                return Err(refusal(format!(
                    "{name} has changed {stat}, which is part of the game for both sides; name the game to play with --in"
                )));
            }
            candidate.take_design_of(&game);
        }
        let like_sides = !wanted.keep_sides && opponents.are_alike(&game.scenario);
        let lacks_opponent = if like_sides {
            candidates.len() == 1
        } else {
            candidates.iter().all(|candidate| candidate.side == sides[0])
        };
        if lacks_opponent {
            candidates.push(Candidate::baseline(sides[1], &game, &opponents));
        }
        if like_sides {
            let for_side = |side: usize| {
                candidates
                    .iter()
                    .map(|candidate| candidate.playing_for(side, &game, &opponents))
                    .collect::<Vec<_>>()
            };
            candidates = sides.into_iter().flat_map(for_side).collect();
        }
        let playing_for =
            |side: usize| candidates.iter().filter(move |candidate| candidate.side == side);
        let lineups =
            sides.map(|side| playing_for(side).map(|candidate| candidate.lineup.clone()).collect());
        let [rows, columns]: [Vec<_>; 2] = sides
            .map(|side| playing_for(side).map(|candidate| candidate.entrant.clone()).collect());
        let matches = wanted.matches.unwrap_or(game.evolve.test.min(USUAL_MATCHES));
        let plan = Plan {
            version: 1,
            matches,
            sides: sides.map(|side| opponents.names[side].clone()),
            like_sides,
            rows,
            columns,
        };
        check_size(&plan, &game)?;
        let folder = Folder::create(destination, "tournament", &[])?;
        plan.write(&folder, &game, &lineups)?;
        Ok(Self { folder, plan, game, lineups })
    }

    /// Opens a tournament's folder.
    pub(in crate::job) fn open(path: &Path, registry: &Registry) -> Result<Self, Error> {
        let folder = Folder::open(path)?;
        let data = TournamentData::read(path)?;
        let game = data.game(registry)?;
        check_size(&data.plan, &game)?;
        let read = |side: usize, count: usize| {
            (0..count)
                .map(|index| data.lineup(&game, side, index, registry))
                .collect::<Result<Vec<_>, _>>()
        };
        let lineups = [read(0, data.plan.rows.len())?, read(1, data.plan.columns.len())?];
        Ok(Self { folder, plan: data.plan, game, lineups })
    }

    /// The folder.
    pub(in crate::job) fn path(&self) -> &Path {
        &self.folder.path
    }

    pub(in crate::job) fn rows(&self) -> usize {
        self.plan.rows.len()
    }

    /// Plays the pairings that are left, and saves the standings.
    pub(in crate::job) fn play(
        &mut self,
        evaluator: &mut Evaluator,
        mut progress: impl FnMut(Progress<'_>),
    ) -> Result<(), Error> {
        let stored = TournamentData::read(self.path())?.standings;
        if stored.is_some_and(|stored| stored.engine != dainte_sim::ENGINE) {
            return Ok(());
        }
        let Self { plan, game, .. } = &*self;
        let opponents = opponents_in(game)?;
        let rows_side = usize::from(opponents.names[1] == plan.sides[0]);
        let [of_row, of_column] =
            [rows_side, 1 - rows_side].map(|side| game.fitness_of(&opponents.teams[side]));
        let mut table = Vec::new();
        for (row, own) in self.lineups[0].iter().enumerate() {
            progress(Progress::Rows(row));
            if let Some(pairings) = plan.played_row(self.path(), row) {
                table.push(pairings);
                continue;
            }
            let lineups = self.lineups[1].iter().map(|other| [&own[..], other].concat());
            let played =
                evaluator.table(game, lineups, &seeds::test(0..plan.matches), Under::Training)?;
            let pairings: Vec<_> = played
                .iter()
                .map(|cell| Pairing {
                    row: of_row.samples(&cell.training),
                    column: of_column.samples(&cell.training),
                })
                .collect();
            write_row(&self.folder, row, &pairings)?;
            table.push(pairings);
        }
        let standings = standings(self.path(), plan, table, &of_row.bounds);
        self.export(&standings)?;
        self.folder.write(layout::STANDINGS, json::pretty(&standings))
    }

    /// Writes `payoffs.csv`.
    fn export(&self, standings: &Standings) -> Result<(), Error> {
        write_table(
            &self.folder.file(layout::PAYOFFS)?,
            ["row", "column", "fitness", "low", "high"],
            |table| {
                for (row, payoffs) in standings.rows.iter().zip(&standings.payoffs) {
                    for (column, payoff) in standings.columns.iter().zip(payoffs) {
                        table.row((
                            Text(row),
                            Text(column),
                            Number(payoff.mean),
                            payoff.low.map(Number),
                            payoff.high.map(Number),
                        ))?;
                    }
                }
                Ok(())
            },
        )
    }
}

fn check_size(plan: &Plan, game: &Experiment) -> Result<(), Error> {
    let pairings = plan.rows.len() * plan.columns.len();
    match (1..=MOST_MATCHES)
        .contains(&plan.matches.saturating_mul(pairings * game.matches_per_seed()))
    {
        true => Ok(()),
        false => Err(refusal(format!(
            "it plays from 1 to {MOST_MATCHES} matches, and here there are {pairings} pairings; change --matches"
        ))),
    }
}
