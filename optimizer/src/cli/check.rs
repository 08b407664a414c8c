//! `dainte check`.

use super::Context;
use super::output::{count, counted, figure, note, table};
use super::progress::make_paths;
use crate::run::{audit, check_membership};
use crate::store::checkpoint::{self, Checkpoint};
use crate::store::open_whole;
use crate::store::study::Design;
use crate::{
    Error, Experiment, Exploit, RunData, Source, Study, TournamentData, find_runs, is_live,
};
use crate::{layout, seeds};
use clap::Args;
use dainte_sim::{Scenario, Team};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

/// The map of a town names thousands of objects, which only the JSON lists in full.
const LISTED_PLACES: usize = 12;

/// Validate and describe an experiment, a replay, a run or a study
#[derive(Args)]
#[command(after_help = "Examples:\n  dainte check mine.toml\n  dainte check results/taggers")]
pub(super) struct Check {
    /// A file, a folder or a preset
    path: PathBuf,
    /// Change one key of an experiment first
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

/// Facts for people and for programs alike.
#[derive(Default)]
struct Description {
    lines: Vec<Vec<String>>,
    json: serde_json::Map<String, Value>,
    warnings: Vec<String>,
}

impl Description {
    fn add(&mut self, key: &str, value: Value, text: impl ToString) {
        self.lines.push(vec![key.to_owned(), text.to_string()]);
        self.json.insert(key.to_owned(), value);
    }
}

impl Check {
    pub fn run(self, context: &mut Context<'_>) -> Result<(), Error> {
        let (path, mut found) = (self.path.as_path(), Description::default());
        let kind = if TournamentData::is_at(path) {
            describe_tournament(path, context, &mut found).map(|()| "tournament")
        } else if Exploit::is_at(path) {
            let runs = find_runs(path);
            found.add("runs", runs.len().into(), runs.len());
            runs.iter()
                .try_for_each(|run| describe_run(run, context, &mut Description::default()))
                .map(|()| "exploit")
        } else if Study::is_at(path) {
            describe_study(path, context, &mut found).map(|()| "study")
        } else if path.is_dir()
            && (path.join(layout::EXPERIMENT).exists()
                || path.to_str().and_then(crate::Preset::named).is_none())
        {
            describe_run(path, context, &mut found).map(|()| "run")
        } else if crate::files::is_replay(path) {
            describe_replay(path, &mut found).map(|()| "replay")
        } else if crate::files::has_format(path, checkpoint::FORMAT, "bin") {
            let generation = open_checkpoint(path)?
                .map(|checkpoint| checkpoint.state.generation)
                .ok_or_else(|| Error::input(path, "there is no such file"))?;
            found.add("generations", generation.into(), generation);
            Ok("checkpoint")
        } else {
            let mut source = Source::open(path)?;
            self.set.iter().try_for_each(|assignment| source.set(assignment).map(drop))?;
            let experiment = source.read(context.registry)?;
            make_paths(&experiment.scenario, context.quiet);
            describe_experiment(&experiment, &mut found);
            describe_map(&experiment.scenario, &mut found);
            Ok("experiment")
        }?;
        if kind != "experiment" && !self.set.is_empty() {
            return Err(Error::input(
                path,
                format!("--set changes an experiment, and this is a {kind}"),
            ));
        }
        found.warnings.iter().for_each(|warning| note(format!("warning: {warning}")));
        found.json.extend([
            ("kind".to_owned(), kind.into()),
            ("warnings".to_owned(), found.warnings.into()),
        ]);
        context.report(&found.json, || {
            format!("{} is a sound {kind}\n{}", path.display(), table(&found.lines))
        })
    }
}

fn describe_experiment(experiment: &Experiment, found: &mut Description) {
    let (scenario, evolve) = (&experiment.scenario, &experiment.evolve);
    let (size, obstacles, game) =
        (scenario.arena().size(), scenario.arena().obstacles().len(), scenario.game());
    found.add("name", experiment.name.as_str().into(), &experiment.name);
    found.add("seed", experiment.seed.into(), experiment.seed);
    let [x, y] = scenario.arena().to_map(dainte_sim::Point::ZERO);
    let arena = format!(
        "{} by {} m from ({x}, {y}), {}",
        figure(size.x.into()),
        figure(size.y.into()),
        counted(obstacles as u64, "obstacle", "obstacles")
    );
    found.add(
        "arena",
        json!({ "width": size.x, "height": size.y, "x": x, "y": y, "obstacles": obstacles }),
        arena,
    );
    found.add(
        "game",
        json!({ "rules": game.rules(), "ticks": game.ticks }),
        format!("{}, {} ticks of {} s", game.rules(), count(game.ticks.into()), game.tick),
    );
    describe_teams(scenario, found);
    if evolve.is_undecided {
        let question = experiment.check_evolves().err().map_or(String::new(), |error| error.cause);
        found.add("evolve", Value::Null, format!("to evolve, {question}"));
    } else {
        describe_search(experiment, found);
    }
    describe_measures(experiment, found);
    found.warnings.extend(experiment.warnings());
}

fn describe_teams(scenario: &Scenario, found: &mut Description) {
    let mut lines = Vec::new();
    let mut teams = Vec::new();
    for team in scenario.teams() {
        let Team { name, players, .. } = team;
        let role = team.role.name();
        let brain = team.stats.brain();
        let side = &scenario.sides()[team.side];
        lines.push(format!("{name}: {players} ({role}, {brain} brain)"));
        teams.push(
            json!({ "name": name, "players": players, "role": role, "brain": brain, "side": side }),
        );
    }
    found.add("teams", teams.into(), lines.join("; "));

    let mut lines = Vec::new();
    let mut sides = Vec::new();
    for (index, name) in scenario.sides().iter().enumerate() {
        let own = || scenario.teams().iter().filter(|team| team.side == index);
        let teams: Vec<_> = own().map(|team| team.name.as_str()).collect();
        let described: Vec<_> = own()
            .map(|team| {
                json!({ "name": team.name, "players": team.players, "brain": team.stats.brain() })
            })
            .collect();
        let players: u32 = own().map(|team| team.players).sum();
        let made_of =
            if teams == [name] { String::new() } else { format!(" ({})", teams.join(", ")) };
        lines.push(format!("{name}: {players}{made_of}"));
        sides.push(json!({ "name": name, "players": players, "teams": described }));
    }
    found.add("sides", sides.into(), lines.join("; "));
}

fn describe_search(experiment: &Experiment, found: &mut Description) {
    let Experiment { scenario, evolve, .. } = experiment;
    let genes: usize = evolve.genomes.iter().map(crate::Genome::dimensions).sum();
    let names: Vec<_> =
        evolve.genomes.iter().map(|genome| scenario.teams()[genome.team].name.as_str()).collect();
    let (algorithm, population, generations) =
        (evolve.algorithm(), evolve.population, evolve.generations);
    let text = format!(
        "{} of {} by {algorithm}: {population} genomes, {generations} generations, {} matches each",
        counted(genes as u64, "gene", "genes"),
        names.join(" and "),
        evolve.matches
    );
    found.add("evolve", json!({ "teams": names, "algorithm": algorithm, "genes": genes }), text);
    let (mut genomes, mut lines) = (serde_json::Map::new(), Vec::new());
    for (genome, name) in evolve.genomes.iter().zip(&names) {
        let stats: Vec<_> = genome.genes.iter().map(|gene| gene.name).collect();
        lines.push(format!("{name}, with a budget of {}: {}", genome.budget, stats.join(", ")));
        genomes.insert((*name).to_owned(), json!({ "budget": genome.budget, "stats": stats }));
    }
    found.add("genomes", genomes.into(), lines.join("; "));
    if let Err(error) = experiment.check_evolves() {
        found.add(
            "evolves",
            false.into(),
            format!("no: it plays, but cannot evolve: {}", error.cause),
        );
    }
}

fn describe_measures(experiment: &Experiment, found: &mut Description) {
    for (key, are_unseen) in [("conditions", false), ("unseen", true)] {
        let listed =
            experiment.conditions().iter().filter(|condition| condition.is_unseen == are_unseen);
        let names: Vec<_> = listed.map(|condition| condition.name.as_str()).collect();
        if !names.is_empty() {
            found.add(key, names.clone().into(), names.join(", "));
        }
    }
    let targets: Vec<_> = experiment.targets().collect();
    if !targets.is_empty() {
        let text: Vec<_> =
            targets.iter().map(|(metric, target)| format!("{metric} {target}")).collect();
        let json =
            targets.iter().map(|&(metric, target)| (metric.to_owned(), target.into())).collect();
        found.add("targets", Value::Object(json), text.join(", "));
    }
    found.add("metrics", experiment.metrics().into(), experiment.metrics().join(", "));
}

/// What was taken from the map: its walls, and the places that it names.
fn describe_map(scenario: &Scenario, found: &mut Description) {
    let sources = scenario.arena().walls_from();
    if !sources.is_empty() {
        found.add("walls_from", sources.into(), sources.join("; "));
    }
    let names = scenario.arena().place_names();
    if !names.is_empty() {
        let more = if names.len() > LISTED_PLACES {
            format!(" and {} more", names.len() - LISTED_PLACES)
        } else {
            String::new()
        };
        found.add(
            "places",
            names.into(),
            names[..names.len().min(LISTED_PLACES)].join(", ") + &more,
        );
    }
}

fn describe_replay(path: &Path, found: &mut Description) -> Result<(), Error> {
    let replay = open_whole(path)?;
    let (header, frames) = (replay.header(), replay.marks().len());
    found.add("rules", header.rules.as_str().into(), &header.rules);
    found.add("seed", header.seed.into(), header.seed);
    found.add("frames", frames.into(), count(frames as u64));
    let teams: Vec<_> =
        header.teams.iter().map(|team| format!("{}: {}", team.name, team.players)).collect();
    found.add(
        "teams",
        header
            .teams
            .iter()
            .map(|team| json!({ "name": team.name, "players": team.players }))
            .collect(),
        teams.join("; "),
    );
    let metrics: Vec<_> =
        replay.metrics().iter().map(|(name, value)| format!("{name} {}", figure(*value))).collect();
    found.add(
        "metrics",
        Value::Object(
            replay.metrics().iter().map(|(name, value)| (name.clone(), json!(value))).collect(),
        ),
        metrics.join(", "),
    );
    Ok(())
}

/// Nothing if there is no such file.
fn open_checkpoint(path: &Path) -> Result<Option<Checkpoint>, Error> {
    let advice = |error: &_| {
        if matches!(error, dainte_sim::container::FormatError::Damaged { .. }) {
            "; `dainte resume` recovers from that"
        } else {
            ""
        }
    };
    Checkpoint::open(path).map_err(|error| Error::input(path, format!("{error}{}", advice(&error))))
}

fn describe_run(path: &Path, context: &Context<'_>, found: &mut Description) -> Result<(), Error> {
    // Read in the reverse of the order of saving, so that in a live run none is newer than the checkpoint.
    let run = RunData::read(path)?;
    let (experiment, best) = (run.experiment(context.registry)?, path.join(layout::BEST));
    describe_experiment(&experiment, found);
    let with_best = || {
        let (name, text) = (best.display().to_string(), crate::files::read_text(&best)?);
        experiment.scenario.with_stats_from(&name, &text, context.registry.sim())
    };
    let best = best.exists().then(with_best).transpose()?;
    let checkpoint = open_checkpoint(&path.join(checkpoint::NEWEST))?;
    if let Some(checkpoint) = &checkpoint {
        audit::check_checkpoint(path, &experiment, checkpoint, context.registry)?;
    }
    let state = checkpoint.map(|checkpoint| checkpoint.state);
    audit::check_results(&run, &experiment, state.as_ref())?;
    if let Some(best) = &best {
        audit::check_best(&run, &experiment, state.as_ref(), best)?;
    }
    let saved = state.map_or(0, |state| state.generation);
    let replays = run.replays();
    replays.iter().try_for_each(|replay| open_whole(replay).map(drop))?;
    let state = state_of(path, run.summary.is_some());
    found.add("state", state.into(), state);
    found.add("engines", run.engines().into(), &run.settings["engine"]);
    found.add("generations", saved.into(), saved);
    found.add("replays", replays.len().into(), replays.len());
    Ok(())
}

fn describe_tournament(
    path: &Path,
    context: &Context<'_>,
    found: &mut Description,
) -> Result<(), Error> {
    let data = TournamentData::read(path)?;
    let game = data.game(context.registry)?;
    for (side, (key, entrants)) in
        [("rows", &data.plan.rows), ("columns", &data.plan.columns)].into_iter().enumerate()
    {
        (0..entrants.len())
            .try_for_each(|index| data.lineup(&game, side, index, context.registry).map(drop))?;
        let names: Vec<_> = entrants.iter().map(|entrant| entrant.name.as_str()).collect();
        found.add(key, names.clone().into(), names.join(", "));
    }
    let state = state_of(path, data.standings.is_some());
    found.add("state", state.into(), state);
    Ok(())
}

fn state_of(folder: &Path, is_finished: bool) -> &'static str {
    if is_finished {
        "finished"
    } else if is_live(folder) {
        "running"
    } else {
        "stopped"
    }
}

fn describe_study(
    path: &Path,
    context: &Context<'_>,
    found: &mut Description,
) -> Result<(), Error> {
    let design = Design::read(path)?;
    for run in find_runs(path) {
        let mut of_run = Description::default();
        describe_run(&run, context, &mut of_run)?;
        of_run.warnings.retain(|warning| !found.warnings.contains(warning));
        found.warnings.extend(of_run.warnings);
    }
    for group in 0..design.groups.len() {
        let mut planned =
            Source::stored(&Design::experiment_file(path, group))?.read(context.registry)?;
        let first_seed = planned.seed;
        for repeat in 1..=design.repeats {
            let run = path.join(design.run_name(group, repeat));
            if run.join(layout::EXPERIMENT).is_file() {
                planned.seed = seeds::repeat(first_seed, repeat);
                let own = Source::stored(&run.join(layout::EXPERIMENT))?.read(context.registry)?;
                check_membership(&run, &own, &planned)?;
            }
        }
    }
    let labels: Vec<_> = (0..design.groups.len()).map(|group| design.label(group)).collect();
    found.add(
        "groups",
        labels.clone().into(),
        if design.keys.is_empty() { "one".to_owned() } else { labels.join("; ") },
    );
    found.add("repeats", design.repeats.into(), design.repeats);
    let finished = design.summaries(path).iter().flatten().count();
    found.add("finished", finished.into(), format!("{finished} of {} runs", design.runs().count()));
    Ok(())
}
