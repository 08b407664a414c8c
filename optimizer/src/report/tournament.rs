//! The report of a tournament.

use super::{Block, Cell, Example, Report, Section, Table, Topic, game, glossary};
use crate::layout::PAYOFFS;
use crate::results::{Ranked, Standings};
use crate::store::{Pick, TournamentData};
use crate::words::{counted, listed};
use std::sync::Arc;

/// A wider table than this is left to `payoffs.csv`.
const MOST_COLUMNS: usize = 40;

pub(super) fn report(title: &str, tournament: &Arc<TournamentData>) -> Report {
    let mut report = Report::new(title, "The tournament has not finished");
    let mut given = tournament.definition.clone();
    // A tournament is played for the game's own fitness.
    given.evolve.objective = Default::default();
    if let Some(standings) = &tournament.standings {
        report.headline = winners(standings).join(", and ");
        let matches = counted(standings.matches as u64, "test match", "test matches");
        report.lead.push(format!("Every entrant played every opponent in {matches}."));
        report.lead.extend(
            standings
                .cycles
                .iter()
                .map(|cycle| format!("Some beat each other in a circle: {cycle}")),
        );
        if standings.cycles.is_empty() {
            report.lead.push("No entrants clearly beat each other in a circle.".to_owned());
        }
        report.add(ranking(standings));
        report.add(payoffs(tournament, standings));
    }
    report.add(game::section(&given));
    if let Some(standings) = &tournament.standings {
        report.add(example(tournament, standings));
    }
    report.add(glossary::section(&given, &[("Entrant", "The champion of a run, named after that run. A side with no champion enters its baseline.")]));
    report
}

/// A clause for each side on who comes first, unless it has only one entrant.
fn winners(standings: &Standings) -> Vec<String> {
    let clause = |(ranking, side): (&[Ranked], &String)| {
        let firsts: Vec<_> =
            ranking.iter().filter(|place| place.rank == 1).map(|place| &place.name).collect();
        match firsts[..] {
            _ if ranking.len() == 1 && standings.ranking.len() > 2 => None,
            [only] => Some(format!("{only} ranks first for {}", ranking[0].team)),
            _ => Some(format!("{} tie for {side}", listed(&firsts))),
        }
    };
    standings.rankings().zip(&standings.sides).filter_map(clause).collect()
}

fn ranking(standings: &Standings) -> Section {
    let mut table = Table::new(["Entrant", "Rank", "Rating", "Weight"]);
    for place in &standings.ranking {
        let name = Cell::from(place.name.as_str()).with_detail(&place.team);
        let rating = Cell::from(place.rating).marked(place.rank == 1);
        table.add([
            name,
            place.rank.to_string().into(),
            rating,
            format!("{:.2}", place.weight).into(),
        ]);
    }
    let note = "The weights are the mixture that is safest to play. A rating is the fitness against the opponents' mixture, with its 95% interval.";
    Section::new(Topic::Verdict, "Ranking", table.with_note(note))
}

fn payoffs(tournament: &Arc<TournamentData>, standings: &Standings) -> Section {
    let Standings { sides: [own, other], rows, columns, payoffs, .. } = standings;
    let who = match standings.like_sides {
        true => format!("each row against each column, as {own} and as {other}"),
        false => format!("{own} (rows) against {other} (columns)"),
    };
    if columns.len() > MOST_COLUMNS {
        return Section::new(
            Topic::Figures,
            "Each pairing",
            [Block::Note(format!("The fitness of {who} is in {PAYOFFS}."))],
        );
    }
    let mut table = Table::new([""].into_iter().chain(columns.iter().map(String::as_str)));
    for (row, (name, payoffs)) in rows.iter().zip(payoffs).enumerate() {
        let cells = payoffs.iter().enumerate().map(|(column, &payoff)| {
            Cell::from(payoff).watching(Pick::Pairing(tournament.clone(), row, column))
        });
        table.add([name.as_str().into()].into_iter().chain(cells));
    }
    Section::new(
        Topic::Figures,
        "Each pairing",
        table.with_note(format!("The fitness of {who}, with 95% intervals.")),
    )
}

/// A match between the best of each side.
fn example(tournament: &Arc<TournamentData>, standings: &Standings) -> Section {
    let best = |names: &[String], skipped: usize| {
        let mut places = standings.ranking.iter().skip(skipped);
        places.find_map(|place| names.iter().position(|name| *name == place.name)).unwrap_or(0)
    };
    let row = best(&standings.rows, 0);
    let column =
        best(&standings.columns, if standings.like_sides { 1 } else { standings.rows.len() });
    let pick = Pick::Pairing(tournament.clone(), row, column);
    let mut note = "The best of each side, in one match.".to_owned();
    if standings.engine != dainte_sim::ENGINE {
        note += &format!(
            " Engine {} played the tournament, and engine {} this match.",
            standings.engine,
            dainte_sim::ENGINE
        );
    }
    let example = Example { name: String::new(), matches: vec![(pick.title(), pick)] };
    Section::new(Topic::Example, "One example", [Block::Note(note), Block::Examples(vec![example])])
}
