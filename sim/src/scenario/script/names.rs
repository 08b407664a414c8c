//! The names that a custom game declares, and the stats that come of them.

use super::parse::is_word;
use super::program::FIRST_STATE;
use crate::scenario::doors::locks_of;
use crate::scenario::sides::Sides;
use crate::spec::definition::{
    BaseDefinition, DefinitionError, GameDefinition, Named, StatDefinition, TeamDefinition,
};
use crate::spec::limits;
use crate::spec::metric::{Metric, PLAYERS};
use crate::spec::stats::{BodyStats, GameSenses, GameStats, Stat, StatKind};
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
/// More words of formulas. A game may use one as a name of its own, which then comes first.
pub(super) const NEWER_WORDS: [&str; 9] = [
    "count",
    "sees",
    "heading",
    "angle",
    "friends_nearer",
    "ready",
    "happened",
    "chance_per_second",
    "own",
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

/// The names of a game. They also lay out a player's columns on the board: its states, its timers,
/// the cooldowns of the actions, by how much each of those two last overshot 0, whether each lock
/// is open to it, the game's stats, the weights of the actions, and those of the wants.
#[derive(Debug, Default)]
pub(crate) struct Names {
    /// The timers come last among them.
    pub states: Vec<String>,
    pub timers: usize,
    /// The different conditions on which doors open.
    pub locks: usize,
    pub stats: Vec<String>,
    pub actions: Vec<String>,
    pub wants: Vec<String>,
    pub numbers: Vec<String>,
    pub scores: Vec<String>,
    /// Of a zone or an item that each side has, there is one such as `red.goal` for each, in the order of the sides.
    pub zones: Vec<String>,
    pub items: Vec<String>,
    /// In the order in which the rules first speak of them.
    pub events: Vec<String>,
    pub teams: Vec<String>,
    /// Each class with the indices of its teams.
    pub classes: Vec<(String, Arc<[usize]>)>,
    /// What a match measures: each side's scores, and then each team's states.
    pub figures: Vec<Arc<str>>,
    /// The metric for each team's number of players.
    pub head_counts: Vec<Arc<str>>,
}

pub(super) fn index_of(names: &[String], name: &str) -> Option<usize> {
    names.iter().position(|other| other == name)
}

/// Whether each side has its own place, or names a zone that each side has.
pub(super) fn is_by_side(place: &BaseDefinition, game: &GameDefinition) -> bool {
    let zone = place.place_name().and_then(|name| game.zones.get(name));
    matches!(zone.unwrap_or(place), BaseDefinition::BySide(_))
}

fn owned<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    names.map(str::to_owned).collect()
}

impl Names {
    pub(super) fn of(
        game: &GameDefinition,
        numbers: &Named<StatDefinition>,
        teams: &[(&str, &TeamDefinition)],
        classes: &Named<TeamDefinition>,
        sides: &Sides,
    ) -> Result<Self, DefinitionError> {
        let for_each_side = |name: &str, place: &BaseDefinition| match is_by_side(place, game) {
            true => sides.names.iter().map(|side| of_side(side, name)).collect(),
            false => vec![name.to_owned()],
        };
        let teams_of = |class: &str| {
            (0..teams.len()).filter(|&team| teams[team].1.class.as_deref() == Some(class)).collect()
        };
        let mut names = Self {
            states: owned(game.state.names().chain(game.timers.names())),
            timers: game.timers.len(),
            locks: locks_of(game).len(),
            stats: owned(game.stats.names()),
            actions: owned(game.actions.names()),
            wants: owned(game.wants.names()),
            numbers: owned(numbers.names()),
            scores: game.scores.clone().unwrap_or_else(|| vec!["score".to_owned()]),
            zones: game.zones.iter().flat_map(|(name, zone)| for_each_side(name, zone)).collect(),
            items: game
                .items
                .iter()
                .flat_map(|(name, kind)| for_each_side(name, &kind.at))
                .collect(),
            events: Vec::new(),
            teams: owned(teams.iter().map(|team| team.0)),
            classes: classes.names().map(|class| (class.to_owned(), teams_of(class))).collect(),
            figures: Vec::new(),
            head_counts: teams
                .iter()
                .map(|(team, _)| format!("{team}.{}", PLAYERS.name).into())
                .collect(),
        };
        names.check(game, sides)?;
        names.figures = names.figures_of(&sides.names);
        Ok(names)
    }

    fn check(&self, game: &GameDefinition, sides: &Sides) -> Result<(), DefinitionError> {
        if self.states.len() > limits::NAMES && self.timers > 0 {
            let cause = format!("state and timers may have {} names together", limits::NAMES);
            return Err(DefinitionError::new(cause).at("timers"));
        }
        let (states, timers) = self.states.split_at(self.states.len() - self.timers);
        let tables = [
            ("scores", &self.scores[..]),
            ("stats", &self.stats),
            ("state", states),
            ("timers", timers),
            ("wants", &self.wants),
            ("actions", &self.actions),
        ];
        let numbers = self.numbers.iter().map(|name| (name.as_str(), "the numbers"));
        check_distinct(&tables, reserved_names().chain(numbers).collect())?;

        let classes = self.classes.iter().map(|(class, _)| (class.as_str(), "the classes"));
        let taken = self
            .teams
            .iter()
            .chain(&sides.names)
            .map(|name| (name.as_str(), "the teams and sides"));
        let zones = owned(game.zones.names());
        let items = owned(game.items.names());
        check_distinct(&[("zones", &zones), ("items", &items)], taken.chain(classes).collect())
    }

    pub fn first_timer(&self) -> usize {
        self.first_cooldown() - self.timers
    }

    pub fn first_cooldown(&self) -> usize {
        FIRST_STATE + self.states.len()
    }

    pub fn first_overshoot(&self) -> usize {
        self.first_cooldown() + self.actions.len()
    }

    pub fn first_lock(&self) -> usize {
        self.first_overshoot() + self.timers + self.actions.len()
    }

    pub fn first_stat(&self) -> usize {
        self.first_lock() + self.locks
    }

    pub fn first_action_weight(&self) -> usize {
        self.first_stat() + self.stats.len()
    }

    pub fn first_weight(&self) -> usize {
        self.first_action_weight() + self.actions.len()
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
}

fn reserved_names<'a>() -> impl Iterator<Item = (&'a str, &'a str)> {
    let of_teams = Metric::OF_TEAMS.iter().map(|metric| metric.name);
    let names = BodyStats::NAMES.iter().copied().chain(TABLE_COLUMNS).chain(of_teams);
    names.map(|name| (name, "Dainte's own stats and metrics"))
}

/// Checks that the names of some tables are words that nothing else has. Each of those `taken` comes with where it is.
fn check_distinct<'a>(
    tables: &[(&'a str, &'a [String])],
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

/// The entries of the table at `key`, as stats of this `kind` unless they say that they are tactics.
fn declared(
    table: &Named<StatDefinition>,
    key: &str,
    kind: StatKind,
) -> Result<Vec<Stat>, DefinitionError> {
    let declare = |(name, given): (&str, &StatDefinition)| {
        let StatDefinition { default, cost, whole, tactic, .. } = *given;
        let min = given.min.unwrap_or(default);
        let max = given.max.unwrap_or(default);
        let cause = if !(min..=max).contains(&default) {
            format!(
                "the default of {name} is {default}, which is not from its min of {min} to its max of {max}"
            )
        } else if whole && [default, min, max].iter().any(|value| value.fract() != 0.0) {
            format!("{name} is whole, so its default, min and max must be whole numbers")
        } else if tactic && kind == StatKind::Number {
            format!("{name} is one for all teams, so it is no tactic; move it to game.stats")
        } else {
            let [unit, help] =
                [&given.unit, &given.help].map(|text| lasting(text.as_deref().unwrap_or_default()));
            let mut stat =
                Stat::new(lasting(name), default, min, max).cost(cost).unit(unit).help(help);
            stat.is_whole = whole;
            return Ok(stat.kind(if tactic { StatKind::Tactic } else { kind }));
        };
        Err(DefinitionError::new(cause).at(name).at(key))
    };
    table.iter().map(declare).collect()
}

/// The `numbers`, as stats that every team has.
pub(in crate::scenario) fn number_stats(
    numbers: &Named<StatDefinition>,
) -> Result<Vec<Stat>, DefinitionError> {
    check_distinct(&[("numbers", &owned(numbers.names()))], reserved_names().collect())?;
    declared(numbers, "numbers", StatKind::Number)
}

/// The game's own stats, and the weights of its actions and its wants.
pub(super) fn game_stats(game: &GameDefinition) -> Result<GameStats, DefinitionError> {
    let mut all = GameStats {
        stats: declared(&game.stats, "stats", StatKind::Design)?,
        ..GameStats::default()
    };
    for (name, action) in game.actions.iter() {
        let weight = Stat::new(lasting(name), action.weight.unwrap_or(1.0), 0.0, 1.0);
        all.stats.push(weight.help("How readily it uses this action"));
    }
    for (name, want) in game.wants.iter() {
        let weight = want.weight.unwrap_or(1.0);
        let help = match (&want.to, &want.behind) {
            (Some(thing), _) => format!("How much it wants to go to {thing}"),
            (_, Some(thing)) => format!("How much it wants to get behind {thing}"),
            _ => format!(
                "How much it wants to keep from {}",
                want.from.as_deref().unwrap_or_default()
            ),
        };
        all.weights.push(
            Stat::new(lasting(name), weight, 0.0, HEAVIEST.max(2.0 * weight)).help(lasting(&help)),
        );
    }
    all.senses = GameSenses {
        wants: game.wants.names().map(str::to_owned).collect(),
        states: owned(game.state.names().chain(game.timers.names())),
        actions: owned(game.actions.names()),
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

/// A zone or an item that each side has is called `SIDE.NAME`.
pub(super) fn of_side(side: &str, name: &str) -> String {
    format!("{side}.{name}")
}
