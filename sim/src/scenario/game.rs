//! A scenario's rules and clock.

use super::Scenario;
use super::script::{self, CustomGame};
use super::sides::Sides;
use crate::level::SKIN;
use crate::spec::definition::{Convert, DefinitionError, GameDefinition, Role};
use crate::spec::input::{choose, number_text};
use crate::spec::limits;
use std::any::Any;
use std::ops::RangeInclusive;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

/// What a scenario knows of its rules, which is nothing of how they judge.
#[derive(Debug)]
pub(crate) struct RulesInfo {
    pub name: String,
    /// The experiment file writes them.
    pub is_custom: bool,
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
    pub(crate) custom: Option<Arc<CustomGame>>,
    definition: Arc<GameDefinition>,
}

impl Game {
    /// The name of the rules.
    pub fn rules(&self) -> &str {
        &self.info.name
    }

    /// Every key of `[game]`.
    pub fn definition(&self) -> &GameDefinition {
        &self.definition
    }

    /// The least and the most that the rules give a team as its fitness.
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
        if let Some(key) = script::first_key(given).filter(|_| !info.is_custom) {
            let cause = format!("{key} belongs to a game of your own; set game.rules = \"custom\"");
            return Err(DefinitionError::new(cause).at(key));
        }
        let usual_convert = if info.is_custom { Convert::Adopt } else { Convert::Keep };
        let convert = given.convert.unwrap_or(usual_convert);
        let mut definition =
            GameDefinition { rules: info.name.clone(), convert: Some(convert), ..given.clone() };
        // These orders are those of genes and of random draws, and the order of a file's keys must not matter.
        definition.stats.sort();
        definition.state.sort();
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
            custom: None,
            definition: Arc::new(definition),
        })
    }
}

fn ticks_in(duration: f64, tick: f64) -> Result<u32, DefinitionError> {
    let (ticks, most) = (libm::round(duration / tick), limits::TICKS);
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
