//! Who enters a tournament: the champions at some paths, sorted onto the sides of a game.

use crate::experiment::{Experiment, Lineup, Opponents};
use crate::files::read_text;
use crate::layout::Kind;
use crate::store::tournament::Entrant;
use crate::store::{RunData, find_runs, last_part, no_job_at};
use crate::{Error, Registry, layout};
use dainte_sim::DaintePlayerStats;
use dainte_sim::internal::Place;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// A champion, on the side that it evolved for.
pub(super) struct Candidate {
    pub entrant: Entrant,
    pub side: usize,
    pub lineup: Lineup,
}

impl Candidate {
    fn new(name: &str, side: usize, lineup: Lineup, game: &Experiment) -> Self {
        let teams: Vec<_> =
            lineup.iter().map(|(team, _)| game.scenario.teams()[*team].name.as_str()).collect();
        Self { entrant: Entrant { name: name.to_owned(), team: teams.join("+") }, side, lineup }
    }

    /// It as it plays for a `side` of a game whose sides are alike.
    pub fn playing_for(&self, side: usize, game: &Experiment, opponents: &Opponents) -> Self {
        let lineup =
            opponents.mirrored(&self.lineup, side, &game.scenario).expect("the sides are alike");
        Self::new(&self.entrant.name, side, lineup, game)
    }

    /// The first of its stats that the other side shares, and that is not as the game has it.
    pub fn other_design(&self, game: &Experiment) -> Option<&'static str> {
        self.lineup.iter().find_map(|(team, stats)| differing_design(*team, stats, game).next())
    }

    /// Gives it the game's own numbers and classes.
    pub fn take_design_of(&mut self, game: &Experiment) {
        for (team, stats) in &mut self.lineup {
            for stat in differing_design(*team, stats, game).collect::<Vec<_>>() {
                let of_game = game.scenario.teams()[*team].stats.get(stat);
                *stats = of_game
                    .and_then(|value| stats.with(stat, value).ok())
                    .expect("the game has that stat too");
            }
        }
    }

    /// One side as the game itself has it.
    pub fn baseline(side: usize, game: &Experiment, opponents: &Opponents) -> Self {
        Self::new("baseline", side, opponents.lineup(side, &game.scenario), game)
    }
}

fn differing_design<'a>(
    team: usize,
    stats: &'a DaintePlayerStats,
    game: &'a Experiment,
) -> impl Iterator<Item = &'static str> + 'a {
    let of_game = &game.scenario.teams()[team].stats;
    let names = stats.layout().map(|(stat, _)| stat.name);
    names.filter(move |name| {
        game.scenario.share_stat(name, team, team) && stats.get(name) != of_game.get(name)
    })
}

/// The run folders and files of stats at some paths, each once.
pub(super) fn sources(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    let mut sources = Vec::new();
    let mut seen = BTreeSet::new();
    for path in paths {
        let found = match path
            .parent()
            .filter(|run| path.ends_with(layout::BEST) && Kind::at(run) == Some(Kind::Run))
        {
            Some(run) => vec![run.to_owned()],
            None if path.is_file() => vec![path.clone()],
            None => find_runs(path),
        };
        if found.is_empty() {
            return Err(no_job_at(path));
        }
        sources.extend(
            found
                .into_iter()
                .filter(|source| seen.insert(source.canonicalize().unwrap_or(source.clone()))),
        );
    }
    Ok(sources)
}

/// The experiment of the first run among some sources, if all their runs are of one game.
pub(super) fn shared_game(sources: &[PathBuf], registry: &Registry) -> Result<Experiment, Error> {
    let refusal = |cause: String| Error::from(Place::new("tournament").error(cause));
    let folders = sources.iter().filter(|source| source.is_dir());
    let runs: Vec<_> = folders.map(|folder| RunData::read(folder)).collect::<Result<_, _>>()?;
    let Some((first, others)) = runs.split_first() else {
        return Err(refusal("files of stats say nothing of the game; name it with --in".into()));
    };
    let game = first.settings.game();
    for other in others {
        let own = other.settings.game();
        if let Some(key) = game.keys().chain(own.keys()).find(|key| game.get(*key) != own.get(*key))
        {
            return Err(refusal(format!(
                "{} and {} were evolved in different games, as they differ in {key}; name the game to play with --in",
                first.path.display(),
                other.path.display()
            )));
        }
    }
    first.experiment(registry)
}

/// For each source, the shortest end of its path that no other has.
fn names(sources: &[PathBuf]) -> Vec<String> {
    let choices = |source: &Path| {
        let own = last_part(source);
        let with_folder =
            source.parent().map_or(own.clone(), |folder| format!("{}/{own}", last_part(folder)));
        [own, with_folder, source.display().to_string()]
    };
    let all: Vec<_> = sources.iter().map(|source| choices(source)).collect();
    let is_own = |name: &&String| {
        *name != "baseline" && all.iter().filter(|other| other.contains(name)).count() == 1
    };
    all.iter().map(|choices| choices.iter().find(is_own).unwrap_or(&choices[2]).clone()).collect()
}

/// One for each source and each side that it has stats for.
pub(super) fn candidates(
    sources: &[PathBuf],
    game: &Experiment,
    opponents: &Opponents,
    registry: &Registry,
) -> Result<Vec<Candidate>, Error> {
    let mut candidates = Vec::new();
    for (source, name) in sources.iter().zip(names(sources)) {
        let file = if source.is_file() { source.clone() } else { source.join(layout::BEST) };
        if !file.exists() {
            return Err(Error::input(
                source,
                "the run has no champion yet; go on with `dainte resume`",
            ));
        }
        let lineup = game.lineup_from(&file.display().to_string(), &read_text(&file)?, registry)?;
        let on_side = |side: usize| -> Lineup {
            lineup
                .iter()
                .filter(|(team, _)| opponents.side_of(*team) == Some(side))
                .cloned()
                .collect()
        };
        let mut sides: Vec<_> =
            [0, 1].into_iter().filter(|&side| !on_side(side).is_empty()).collect();
        if sides.is_empty() {
            return Err(Error::input(
                &file,
                format!("it has no team of the sides {}", opponents.names.join(" and ")),
            ));
        }
        // The side that the game evolves comes first, and so gets the rows.
        sides.sort_by_key(|&side| opponents.side_of(game.evolve.genomes[0].team) != Some(side));
        // Where either can play for both sides, a run's two champions need names of their own.
        let are_rivals = sides.len() > 1 && opponents.are_alike(&game.scenario);
        for &side in &sides {
            let name = if are_rivals {
                format!("{name} ({})", opponents.names[side])
            } else {
                name.clone()
            };
            candidates.push(Candidate::new(&name, side, on_side(side), game));
        }
    }
    Ok(candidates)
}
