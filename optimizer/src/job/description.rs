//! What `check` says of something that is sound.

use crate::genome::Genome;
use crate::report::{Block, Report, Section, Table, Topic};
use crate::store::open_whole;
use crate::words::{count, counted, figure};
use crate::{Error, Experiment};
use dainte_sim::{Scenario, Team};
use serde_json::{Map, Value, json};
use std::path::Path;

/// The map of a town names thousands of objects, which only the JSON lists in full.
const LISTED_PLACES: usize = 12;

/// Facts for people and for programs alike.
#[derive(Default)]
pub struct Description {
    /// What it is of, such as `run` or `replay`.
    pub kind: &'static str,
    /// Notes on what a custom game declares and never uses.
    pub warnings: Vec<String>,
    lines: Table,
    fields: Map<String, Value>,
}

impl Description {
    pub(super) fn new(kind: &'static str) -> Self {
        Self { kind, ..Self::default() }
    }

    /// Describes an experiment, with what was taken from its map.
    pub fn of_experiment(experiment: &Experiment) -> Self {
        let mut found = Self::new("experiment");
        describe_experiment(experiment, &mut found);
        describe_map(&experiment.scenario, &mut found);
        found
    }

    pub(super) fn add(&mut self, key: &str, value: Value, text: impl ToString) {
        self.lines.add([key.into(), text.to_string().into()]);
        self.fields.insert(key.to_owned(), value);
    }

    /// What `check --json` prints.
    pub fn json(&self) -> Value {
        let mut fields = self.fields.clone();
        fields.insert("kind".to_owned(), self.kind.into());
        fields.insert("warnings".to_owned(), self.warnings.clone().into());
        fields.into()
    }

    /// The description in words, of what is at `path`.
    pub fn report(&self, path: &Path) -> Report {
        let mut report = Report::new("", format!("{} is a sound {}", path.display(), self.kind));
        report.add(Section::new(Topic::Figures, "", [Block::Table(self.lines.clone())]));
        report
    }
}

pub(super) fn describe_experiment(experiment: &Experiment, found: &mut Description) {
    let scenario = &experiment.scenario;
    let evolve = &experiment.evolve;
    let size = scenario.arena().size();
    let obstacles = scenario.arena().obstacles().len();
    let game = scenario.game();
    found.add("name", experiment.name.as_str().into(), &experiment.name);
    if let Some(description) = &experiment.definition().description {
        found.add("description", description.as_str().into(), description);
    }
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
    let genes: usize = evolve.genomes.iter().map(Genome::dimensions).sum();
    let names: Vec<_> =
        evolve.genomes.iter().map(|genome| scenario.teams()[genome.team].name.as_str()).collect();
    let algorithm = evolve.algorithm();
    let population = evolve.population;
    let generations =
        evolve.generations.map_or("as many generations as gain".to_owned(), |total| {
            counted(total.into(), "generation", "generations")
        });
    let matches = evolve.matches.map_or("matches as needed".to_owned(), |each| {
        counted(each as u64, "match each", "matches each")
    });
    let generations = match (evolve.generations, evolve.stop.matches) {
        (None, Some(most)) => format!("{} matches in all", count(most)),
        _ => generations,
    };
    let text = format!(
        "{} of {} by {algorithm}: {population} genomes, {matches}, {generations}",
        counted(genes as u64, "gene", "genes"),
        names.join(" and "),
    );
    found.add("evolve", json!({ "teams": names, "algorithm": algorithm, "genes": genes }), text);
    let mut genomes = Map::new();
    let mut lines = Vec::new();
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

pub(super) fn describe_replay(path: &Path) -> Result<Description, Error> {
    let mut found = Description::new("replay");
    let replay = open_whole(path)?;
    let header = replay.header();
    let frames = replay.marks().len();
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
    Ok(found)
}
