//! A scenario's rules and clock.

use super::Scenario;
use super::script::{self, Script};
use super::sides::Sides;
use crate::level::SKIN;
use crate::spec::definition::{Convert, DefinitionError, GameDefinition, Named, Role};
use crate::spec::input::{choose, number_text};
use crate::spec::limits;
use std::any::Any;
use std::ops::RangeInclusive;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

/// Who is hostile to whom in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Enemies {
    /// Taggers and runners are each other's enemies, and neutral players have none.
    ByRole,
    /// All the players of other sides are enemies.
    BySide,
}

impl RulesInfo {
    /// Whether their matches have states, scores or items.
    pub(super) fn has_board(&self) -> bool {
        self.is_scripted
            || !self.events.is_empty()
            || script::first_key_of_board(&self.declared).is_some()
    }

    /// The file's keys, and under them whatever the rules declare.
    fn complete(&self, given: &GameDefinition) -> GameDefinition {
        fn add_missing<T: Clone>(given: &mut Named<T>, declared: &Named<T>) {
            for (name, value) in declared.iter() {
                if given.get(name).is_none() {
                    given.insert(name, value.clone());
                }
            }
        }
        let mut whole = given.clone();
        let declared = &self.declared;
        add_missing(&mut whole.stats, &declared.stats);
        add_missing(&mut whole.state, &declared.state);
        add_missing(&mut whole.timers, &declared.timers);
        add_missing(&mut whole.doors, &declared.doors);
        add_missing(&mut whole.zones, &declared.zones);
        add_missing(&mut whole.items, &declared.items);
        add_missing(&mut whole.wants, &declared.wants);
        whole.scores = whole.scores.or_else(|| declared.scores.clone());
        whole.bar = whole.bar.or_else(|| declared.bar.clone());
        whole
    }
}

/// What a scenario knows of its rules, which is nothing of how they judge.
#[derive(Debug)]
pub(crate) struct RulesInfo {
    pub name: String,
    /// The experiment file writes them.
    pub is_scripted: bool,
    pub enemies: Enemies,
    /// The board that they declare, in the keys of `[game]`.
    pub declared: GameDefinition,
    pub events: &'static [&'static str],
    pub tags: bool,
    pub freezes: bool,
    pub fitness: RangeInclusive<f64>,
    pub may_play: fn(&Scenario, usize, Role) -> bool,
    /// An error says why a scenario does not suit them.
    pub accepts: fn(&Scenario) -> Result<(), String>,
    /// What starts them. Only the `rules` module, which lies above the world that they read, knows its type.
    /// It is a plain function, so a [`Game`] can be used across a caught panic.
    pub code: AssertUnwindSafe<Box<dyn Any + Send + Sync>>,
}

/// The rules and the clock.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Game {
    /// What a player takes along when it changes teams.
    pub convert: Convert,
    /// The time limit in seconds.
    pub duration: f64,
    /// Seconds in a tick.
    pub tick: f64,
    /// The time limit in ticks.
    pub ticks: u32,
    /// A tagger nearer than this many metres tags.
    pub tag_reach: f64,
    /// In metres. At 0, players are points that pass through each other.
    pub body_radius: f64,
    /// The shown heading is the mean of this many.
    pub smoothing: u32,
    pub(crate) info: Arc<RulesInfo>,
    /// These two are filled in once the teams are known.
    pub(crate) sides: Arc<Sides>,
    pub(crate) script: Arc<Script>,
    definition: Arc<GameDefinition>,
}

impl Game {
    /// The name of the rules.
    pub fn rules(&self) -> &str {
        &self.info.name
    }

    /// Who is hostile to whom.
    #[doc(hidden)]
    pub fn enemies(&self) -> Enemies {
        self.info.enemies
    }

    /// Every key of `[game]`.
    pub fn definition(&self) -> &GameDefinition {
        &self.definition
    }

    /// The least and the most that the rules give a team as its fitness.
    #[doc(hidden)]
    pub fn fitness_range(&self) -> RangeInclusive<f64> {
        self.info.fitness.clone()
    }

    pub(super) fn compile(
        given: &GameDefinition,
        games: &[Arc<RulesInfo>],
    ) -> Result<Self, DefinitionError> {
        let GameDefinition { duration, tick, tag_reach, body_radius, smoothing, .. } = *given;
        let ticks = ticks_in(duration, tick).map_err(|error| error.at("duration").or_at("tick"))?;
        let names: Vec<_> = games.iter().map(|game| &game.name).collect();
        let chosen = choose("rules", &given.rules, &names);
        let info = games[chosen.map_err(|cause| DefinitionError::new(cause).at("rules"))?].clone();
        if info.tags && body_radius > 0.0 && tag_reach <= 2.0 * (body_radius + f64::from(SKIN)) {
            let cause = format!(
                "bodies of radius {body_radius} m never come within a tag_reach of {tag_reach} m; \
                 make the reach more than twice the radius"
            );
            return Err(DefinitionError::new(cause).at("tag_reach").or_at("body_radius"));
        }
        let stray_rule = if info.is_scripted { None } else { script::first_key_of_rules(given) };
        let stray_board = if info.has_board() { None } else { script::first_key_of_board(given) };
        if let Some(key) = stray_rule.or(stray_board) {
            let cause = format!("{key} belongs to a game of your own; set game.rules = \"custom\"");
            return Err(DefinitionError::new(cause).at(key));
        }
        let usual_convert = if info.has_board() { Convert::Adopt } else { Convert::Keep };
        let convert = given.convert.unwrap_or(usual_convert);
        let mut definition = GameDefinition {
            rules: info.name.clone(),
            convert: Some(convert),
            ..info.complete(given)
        };
        // These orders are those of genes and of random draws, and the order of a file's keys must not matter.
        definition.stats.sort();
        definition.state.sort();
        definition.timers.sort();
        definition.doors.sort();
        definition.actions.sort();
        definition.zones.sort();
        definition.items.sort();
        definition.wants.sort();
        definition.wins.sort();
        let smoothing = smoothing as u32;
        Ok(Self {
            convert,
            duration,
            tick,
            ticks,
            tag_reach,
            body_radius,
            smoothing,
            info,
            sides: Arc::default(),
            script: Arc::default(),
            definition: Arc::new(definition),
        })
    }
}

fn ticks_in(duration: f64, tick: f64) -> Result<u32, DefinitionError> {
    let ticks = libm::round(duration / tick);
    let most = limits::TICKS;
    if ticks > f64::from(most) {
        let duration = number_text(duration);
        Err(DefinitionError::new(format!(
            "{duration} s in ticks of {tick} s is more than the limit of {most} ticks"
        )))
    } else if duration < tick {
        Err(DefinitionError::new(format!(
            "a duration of {duration} s is less than one tick of {tick} s"
        )))
    } else {
        Ok(ticks as u32)
    }
}
