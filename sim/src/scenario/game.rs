//! The `[game]` table.

use crate::arena::SKIN;
use crate::limits;
use crate::registry::Registry;
use crate::rules::GameKind;
use crate::settings::{InputError, Setting, number_text, quoted};

pub(super) const KEYS: &[&str] =
    &["rules", "convert", "duration", "tick", "tag_reach", "body_radius", "smoothing"];
const CONVERSIONS: [&str; 2] = ["keep", "adopt"];
/// Seconds. Outside this range a step is lost in rounding, or crosses any field.
const TICK_RANGE: std::ops::RangeInclusive<f64> = 1e-6..=3600.0;
/// Each tick of smoothing stores another heading for every player.
const MAX_SMOOTHING: u32 = 32;

/// What a player takes along when it changes teams.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Convert {
    /// Its own stats, stamina and brain.
    Keep,
    /// The new team's stats and brain, and no more stamina than those allow.
    Adopt,
}

/// The rules and the clock.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Game {
    pub(crate) kind: GameKind,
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
}

impl Game {
    /// The name of the rules.
    pub fn rules(&self) -> &str {
        &self.kind.name
    }

    /// The least and the most that the rules give a team as its fitness.
    pub fn fitness_range(&self) -> std::ops::RangeInclusive<f64> {
        self.kind.fitness.clone()
    }

    pub(super) fn read(file: &Setting, registry: &Registry) -> Result<Self, InputError> {
        let table = file.section("game", KEYS)?;
        let duration = table.or("duration", 60.0, Setting::positive)?;
        let tick = table.or("tick", 0.1, |tick| {
            tick.positive()?;
            tick.number_where(|tick| TICK_RANGE.contains(&tick), "from 0.000001 to 3600 s")
        })?;
        let clock = table.get("duration").unwrap_or(table.blame("tick"));
        let ticks = libm::round(duration / tick);
        if ticks > f64::from(limits::TICKS) {
            return Err(clock.error(format!(
                "{} s in ticks of {tick} s is more than the limit of {} ticks",
                number_text(duration),
                limits::TICKS
            )));
        } else if duration < tick {
            return Err(clock
                .error(format!("a duration of {duration} s is less than one tick of {tick} s")));
        }
        let metres = |setting: &Setting| {
            let wanted = format!("from 0 to {} m", 2.0 * limits::SIDE);
            setting.number_where(|metres| (0.0..=2.0 * limits::SIDE).contains(&metres), &wanted)
        };
        let game = Self {
            kind: registry.read_game(table.get("rules"))?,
            convert: [Convert::Keep, Convert::Adopt]
                [table.or("convert", 0, |c| c.choice(&CONVERSIONS))?],
            duration,
            tick,
            ticks: ticks as u32,
            tag_reach: table.or("tag_reach", 1.0, metres)?,
            body_radius: table.or("body_radius", 0.0, metres)?,
            smoothing: table.or("smoothing", 1, |count| count.whole(1..=MAX_SMOOTHING))?,
        };
        let Self { tag_reach, body_radius, .. } = game;
        if game.kind.tags && body_radius > 0.0 && tag_reach <= 2.0 * (body_radius + f64::from(SKIN))
        {
            return Err(table.get("tag_reach").unwrap_or(table.blame("body_radius")).error(format!(
                "bodies of radius {body_radius} m never come within a tag_reach of {tag_reach} m; \
                 make the reach more than twice the radius"
            )));
        }
        Ok(game)
    }

    pub(super) fn to_toml(&self) -> String {
        format!(
            "[game]\nrules = {}\nconvert = \"{}\"\nduration = {}\ntick = {}\ntag_reach = {}\n\
             body_radius = {}\nsmoothing = {}\n",
            quoted(self.rules()),
            CONVERSIONS[self.convert as usize],
            number_text(self.duration),
            number_text(self.tick),
            number_text(self.tag_reach),
            number_text(self.body_radius),
            self.smoothing,
        )
    }
}
