//! A run's settings, each with what it bears on. Runs are told apart by these.

use crate::files::read_text;
use crate::search::OUTSIDE;
use dainte_sim::DaintePlayerStats;
use dainte_sim::internal::settings::{Setting, key_text};
use dainte_sim::random::Key;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// What a setting bears on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Aspect {
    /// No result, or only by chance, as a name or a seed does.
    Incidental,
    /// The version of the code that played.
    Engine,
    /// The field, the rules, the teams' sizes and the conditions.
    Game,
    /// How the team with this name plays.
    Players(String),
    /// Who evolves, and what counts as fitness.
    Objective,
    /// How genomes are searched for.
    Search,
    /// Whether the stat with this name evolves.
    Gene(String),
    /// The bounds or the cost of the gene with this key.
    GeneLimits(String),
}

impl Aspect {
    fn of(path: &[&str]) -> Self {
        match *path {
            ["name" | "description" | "seed" | "version" | "replay" | "unseen", ..]
            | ["teams" | "classes", _, "colour"]
            | ["evolve", "objective", _, "tolerance"] => Self::Incidental,
            ["teams", team, key, ..] if DaintePlayerStats::KEYS.contains(&key) => {
                Self::Players(team.to_owned())
            }
            ["evolve", "teams" | "main" | "over" | "objective", ..] => Self::Objective,
            ["evolve", "stats", gene] => {
                Self::Gene(gene.rsplit('.').next().unwrap_or(gene).to_owned())
            }
            ["evolve", "stats", gene, ..] => Self::GeneLimits(dotted(&["evolve", "stats", gene])),
            ["evolve", ..] => Self::Search,
            _ => Self::Game,
        }
    }
}

/// Every setting of a run as TOML, by its dotted key.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    entries: BTreeMap<String, (Aspect, String)>,
    /// The names of the stats that any team has.
    stats: BTreeSet<String>,
}

fn dotted(path: &[&str]) -> String {
    path.iter().map(|key| key_text(key)).collect::<Vec<_>>().join(".")
}

impl Settings {
    /// `folder` has the files that the experiment's `file` names.
    pub(super) fn new(file: &Setting, folder: &Path, engines: &[u32]) -> Self {
        let mut settings = Self::default();
        settings.add_table(&[], file, folder);
        // Nothing else tells one search in Python from another.
        if file.at(&["evolve", "algorithm"]).is_some_and(|name| name.text() == Ok(OUTSIDE)) {
            settings
                .entries
                .entry("name".into())
                .and_modify(|(aspect, _)| *aspect = Aspect::Search);
        }
        let engines: Vec<_> = engines.iter().map(u32::to_string).collect();
        settings.entries.insert("engine".into(), (Aspect::Engine, engines.join(" then ")));
        settings
    }

    fn add_table(&mut self, outer: &[&str], table: &Setting, folder: &Path) {
        for entry in table.entries().unwrap_or_default() {
            let path = [outer, &[entry.key()]].concat();
            let value = match path[..] {
                ["evolve", "stats", _] => Some("evolves".to_owned()),
                ["conditions" | "unseen", _] => Some("listed".to_owned()),
                // Two files with one name may differ, so each is known by its content too.
                [.., "arena", "map"] | ["evolve", "start_from"] if let Ok(name) = entry.text() => {
                    let text = read_text(&folder.join(name)).unwrap_or_default();
                    Some(format!("{name} #{:06x}", Key::new(0).purpose(&text).bits() >> 40))
                }
                _ if entry.is_table() => None,
                _ => Some(entry.to_toml()),
            };
            if let Some(value) = value {
                self.entries.insert(dotted(&path), (Aspect::of(&path), value));
            }
            if let ["teams" | "classes", _, "stats", stat] | ["numbers", stat] = path[..] {
                self.stats.insert(stat.to_owned());
            }
            self.add_table(&path, entry, folder);
        }
    }

    /// The value of a key.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.entries.get(key).map(|(_, value)| value.as_str())
    }

    /// Each key with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.entries.iter().map(|(key, (_, value))| (key.as_str(), value.as_str()))
    }

    /// The settings that a run shares with its repeats.
    pub fn identity(&self) -> Vec<(&str, &str)> {
        self.iter().filter(|(key, _)| self.entries[*key].0 != Aspect::Incidental).collect()
    }

    /// The settings that make up its game, which leaves out how its teams play and look.
    pub(crate) fn game(&self) -> BTreeMap<&str, &str> {
        let mut game = BTreeMap::new();
        for (key, value) in self.iter().filter(|(key, _)| self.entries[*key].0 == Aspect::Game) {
            // A map is known by the digest after its name, and version 1 had only one word for all the ground.
            let value = value.rsplit(" #").next().unwrap_or(value);
            game.insert(key, if value == "\"everywhere\"" { "\"anywhere\"" } else { value });
        }
        game
    }

    /// The settings that bear on a result and in which any of some runs differ.
    pub(crate) fn differences<'a>(runs: &[&'a Self]) -> BTreeMap<&'a str, &'a Aspect> {
        let entries = runs.iter().flat_map(|run| &run.entries);
        let mut differences: BTreeMap<_, _> =
            entries.map(|(key, (aspect, _))| (key.as_str(), aspect)).collect();
        differences.retain(|key, aspect| {
            let concerned = runs.iter().filter(|run| run.is_concerned_by(aspect));
            concerned.map(|run| run.get(key)).collect::<BTreeSet<_>>().len() > 1
        });
        differences
    }

    fn is_concerned_by(&self, aspect: &Aspect) -> bool {
        match aspect {
            Aspect::Incidental => false,
            Aspect::Gene(stat) => self.stats.contains(stat),
            Aspect::GeneLimits(gene) => self.entries.contains_key(gene),
            _ => true,
        }
    }
}
