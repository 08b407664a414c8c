//! The names that a custom game declares, and the stats that come of them.

use super::parse::is_word;
use super::program::{FIRST_STATE, Group, Teams, Thing, Whom, Zone};
use crate::scenario::sides::Sides;
use crate::spec::definition::{DefinitionError, GameDefinition, StatDefinition};
use crate::spec::input::unknown_name;
use crate::spec::limits;
use crate::spec::metric::Metric;
use crate::spec::stats::{BodyStats, GameSenses, GameStats, Stat};
use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

/// Words that formulas or effects give a meaning of their own.
pub(super) const VOCABULARY: [&str; 31] = [
    "time",
    "tick",
    "duration",
    "distance",
    "x",
    "y",
    "speed",
    "frozen",
    "carrying",
    "in",
    "is",
    "random",
    "chance",
    "min",
    "max",
    "abs",
    "friends_in",
    "enemies_in",
    "players",
    "other",
    "side",
    "enemy",
    "friend",
    "anyone",
    "base",
    "anywhere",
    "and",
    "or",
    "not",
    "pace",
    "event",
];
/// The columns that stand beside the stats in a run's tables.
const TABLE_COLUMNS: [&str; 9] = [
    "generation",
    "team",
    "column",
    "row",
    "fitness",
    "trained",
    "scorings",
    "x_metric",
    "y_metric",
];
/// The most that a want's weight evolves to, unless its default is more than half of that.
const HEAVIEST: f64 = 4.0;

#[derive(Debug, Default)]
pub(crate) struct Names {
    pub states: Vec<String>,
    pub stats: Vec<String>,
    pub wants: Vec<String>,
    pub scores: Vec<String>,
    pub zones: Vec<String>,
    pub items: Vec<String>,
    /// In the order in which the rules first send them.
    pub events: Vec<String>,
    pub teams: Vec<String>,
    /// What a match measures: each side's scores, and then each team's states.
    pub figures: Vec<Arc<str>>,
}

pub(super) fn index_of(names: &[String], name: &str) -> Option<usize> {
    names.iter().position(|other| other == name)
}

impl Names {
    pub(super) fn of(
        game: &GameDefinition,
        teams: Vec<String>,
        sides: &Sides,
    ) -> Result<Self, DefinitionError> {
        let owned = |names: &mut dyn Iterator<Item = &str>| names.map(str::to_owned).collect();
        let mut names = Self {
            figures: Vec::new(),
            states: owned(&mut game.state.names()),
            stats: owned(&mut game.stats.names()),
            wants: owned(&mut game.wants.names()),
            scores: game.scores.clone().unwrap_or_else(|| vec!["score".to_owned()]),
            zones: owned(&mut game.zones.names()),
            items: owned(&mut game.items.names()),
            events: Vec::new(),
            teams,
        };
        let of_teams = Metric::OF_TEAMS.iter().map(|metric| metric.name);
        let taken = BodyStats::NAMES.iter().copied().chain(TABLE_COLUMNS).chain(of_teams);
        let numbers = [
            ("scores", &names.scores),
            ("stats", &names.stats),
            ("state", &names.states),
            ("wants", &names.wants),
        ];
        check_distinct(
            &numbers,
            taken.map(|name| (name, "Dainte's own stats and metrics")).collect(),
        )?;
        let taken = names
            .teams
            .iter()
            .chain(&sides.names)
            .map(|name| (name.as_str(), "the teams and sides"));
        check_distinct(&[("zones", &names.zones), ("items", &names.items)], taken.collect())?;
        names.figures = names.figures_of(&sides.names);
        Ok(names)
    }

    pub fn first_stat(&self) -> usize {
        FIRST_STATE + self.states.len()
    }

    pub fn first_weight(&self) -> usize {
        self.first_stat() + self.stats.len()
    }

    pub fn columns(&self) -> usize {
        self.first_weight() + self.wants.len()
    }

    fn figures_of(&self, sides: &[String]) -> Vec<Arc<str>> {
        let each = |owners: &[String], names: &[String]| {
            let of = |owner| names.iter().map(move |name| format!("{owner}.{name}").into());
            owners.iter().flat_map(of).collect::<Vec<_>>()
        };
        [each(sides, &self.scores), each(&self.teams, &self.states)].concat()
    }

    /// The teams of the side with this name, or else the team.
    pub(super) fn teams_called(&self, name: &str, sides: &Sides) -> Result<Teams, String> {
        match (index_of(&sides.names, name), index_of(&self.teams, name)) {
            (Some(side), _) => Ok(Teams {
                group: Group::Side(side as u32),
                indices: sides.teams_of(side).collect(),
            }),
            (_, Some(team)) => {
                Ok(Teams { group: Group::Team(team as u32), indices: [team].into() })
            }
            _ => {
                let known = BTreeSet::from_iter(self.teams.iter().chain(&sides.names));
                Err(unknown_name("team or side", name, &Vec::from_iter(known)))
            }
        }
    }

    pub(super) fn zone(&self, name: &str) -> Result<Zone, String> {
        match index_of(&self.zones, name) {
            Some(zone) => Ok(Zone::Named(zone)),
            None if name == "base" => Ok(Zone::Base),
            None => {
                Err(unknown_name("zone", name, &[&self.zones[..], &["base".to_owned()]].concat()))
            }
        }
    }

    pub(super) fn thing(&self, name: &str, sides: &Sides) -> Result<Thing, String> {
        let players = match name {
            "enemy" => Ok(Whom::Enemies),
            "friend" => Ok(Whom::Friends),
            "anyone" => Ok(Whom::Teams(Teams::all(self.teams.len()))),
            _ => self.teams_called(name, sides).map(Whom::Teams),
        };
        let items = index_of(&self.items, name).map(Thing::Items);
        items
            .or(self.zone(name).ok().map(Thing::Zone))
            .or(players.ok().map(Thing::Players))
            .ok_or_else(|| {
                let own =
                    [&self.items, &self.zones, &self.teams, &sides.names].into_iter().flatten();
                let known = BTreeSet::from_iter(
                    own.map(String::as_str).chain(["enemy", "friend", "anyone", "base"]),
                );
                unknown_name("item, zone, team or side", name, &Vec::from_iter(known))
            })
    }
}

/// Checks that the names of some tables are words that nothing else has. Each of those `taken` comes with where it is.
fn check_distinct<'a>(
    tables: &[(&'a str, &'a Vec<String>)],
    mut taken: Vec<(&'a str, &'a str)>,
) -> Result<(), DefinitionError> {
    taken.extend(VOCABULARY.map(|word| (word, "the words of formulas")));
    for &(key, names) in tables {
        if names.len() > limits::NAMES {
            return Err(
                DefinitionError::new(format!("{key} may have {} names", limits::NAMES)).at(key)
            );
        }
        for name in names {
            let cause = match taken.iter().find(|other| other.0 == name) {
                Some((_, place)) => {
                    format!("the name {name:?} is taken, among {place}; choose another")
                }
                None if !is_word(name) => format!(
                    "{name:?} cannot be a name; use letters, digits and _, with a letter first"
                ),
                None => {
                    taken.push((name, key));
                    continue;
                }
            };
            return Err(DefinitionError::new(cause).at(name.as_str()).at(key));
        }
    }
    Ok(())
}

/// The game's own stats, and the weights of its wants.
pub(super) fn game_stats(game: &GameDefinition) -> Result<GameStats, DefinitionError> {
    let mut all = GameStats::default();
    for (name, &StatDefinition { default, min, max, cost, ref unit, ref help }) in game.stats.iter()
    {
        let min = min.unwrap_or(default);
        let max = max.unwrap_or(default);
        if !(min..=max).contains(&default) {
            let cause = format!(
                "the default of {name} is {default}, which is not from its min of {min} to its max of {max}"
            );
            return Err(DefinitionError::new(cause).at(name).at("stats"));
        }
        let [unit, help] = [unit, help].map(|text| lasting(text.as_deref().unwrap_or_default()));
        all.stats
            .push(Stat::new(lasting(name), default, min, max).cost(cost).unit(unit).help(help));
    }
    for (name, want) in game.wants.iter() {
        let weight = want.weight.unwrap_or(1.0);
        let help = match (&want.to, &want.from) {
            (Some(thing), _) => format!("How much it wants to go to {thing}"),
            (_, thing) => {
                format!("How much it wants to keep from {}", thing.as_deref().unwrap_or_default())
            }
        };
        all.weights.push(
            Stat::new(lasting(name), weight, 0.0, HEAVIEST.max(2.0 * weight)).help(lasting(&help)),
        );
    }
    all.senses = GameSenses {
        wants: game.wants.names().map(str::to_owned).collect(),
        states: game.state.names().map(str::to_owned).collect(),
        has_items: !game.items.is_empty(),
    };
    Ok(all)
}

/// A stat's texts live as long as the program, so each is kept once however often it is read.
fn lasting(text: &str) -> &'static str {
    static KEPT: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    kept.get(text).copied().unwrap_or_else(|| {
        let new: &str = text.to_owned().leak();
        kept.insert(new);
        new
    })
}
