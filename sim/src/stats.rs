//! Stats, each declared once. Files, genomes, sliders and the reference all follow the declaration.

use crate::brain::BrainKind;
use crate::lanes::{Column, columns};
use crate::registry::Registry;
use crate::settings::{InputError, Setting, key_text, number_text, quoted, unknown_name};
use std::fmt::Write;
use std::ops::Range;
use std::sync::Arc;

/// The declaration of a stat: a number, or an array of numbers.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stat {
    /// Its key in files.
    pub name: &'static str,
    /// Its unit, or nothing.
    pub unit: &'static str,
    /// What it does, in a line.
    pub help: &'static str,
    /// Its default: one value, or one for each element of an array.
    pub default: Vec<f64>,
    /// The least that it evolves to. A stat may be set below zero only if this is.
    pub min: f64,
    /// The most that it evolves to.
    pub max: f64,
    /// The points of the budget that it spends at `max`.
    pub cost: f64,
    /// A stat that it may not exceed, and evolves as a fraction of.
    pub inside: Option<&'static str>,
}

impl Stat {
    /// A number that evolves from `min` to `max` and costs nothing.
    pub fn new(name: &'static str, default: f64, min: f64, max: f64) -> Self {
        Self::array(name, vec![default], min, max)
    }

    /// An array, which a whole team shares.
    pub fn array(name: &'static str, default: Vec<f64>, min: f64, max: f64) -> Self {
        Self { name, unit: "", help: "", default, min, max, cost: 0.0, inside: None }
    }

    /// The same with a unit.
    pub fn unit(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    /// The same with a line of help.
    pub fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    /// The same with a price.
    pub fn cost(self, cost: f64) -> Self {
        Self { cost, ..self }
    }

    fn inside(self, outer: &'static str) -> Self {
        Self { inside: Some(outer), ..self }
    }

    /// Whether it is an array.
    pub fn is_array(&self) -> bool {
        self.default.len() != 1
    }

    /// The least that it may be set to.
    pub(crate) fn floor(&self) -> f64 {
        if self.min < 0.0 { f64::MIN } else { 0.0 }
    }

    /// Reads one value of this stat.
    pub fn read(&self, setting: &Setting) -> Result<f64, InputError> {
        setting.number_where(|value| value >= self.floor(), "0 or more")
    }
}

macro_rules! body_stats {
    ($($name:ident: $help:literal, $unit:literal, $default:literal, $min:literal..=$max:literal
       $(, $option:ident($value:literal))?;)*) => {
        columns! {
            /// The stats that every player has, whatever its brain, for the lanes of a squad.
            #[non_exhaustive]
            pub struct BodyStats {
                $(#[doc = $help] pub $name: Column,)*
            }
        }

        impl BodyStats {
            /// How many there are. They come first among a player's stats.
            pub const COUNT: usize = [$($help),*].len();

            pub(crate) fn declared() -> Vec<Stat> {
                vec![$(Stat::new(stringify!($name), $default, $min, $max)
                    .unit($unit).help($help)$(.$option($value))?),*]
            }

            pub(crate) fn set_lane(&mut self, lane: usize, values: &[f64]) {
                for (column, &value) in [$(&mut self.$name),*].into_iter().zip(values) {
                    column.0[lane] = narrowed(value);
                }
            }

            pub(crate) fn lane(&self, lane: usize) -> [f32; Self::COUNT] {
                [$(self.$name.0[lane]),*]
            }
        }
    };
}

body_stats! {
    long_range: "How far it sees", "m", 25.0, 5.0..=50.0, cost(1.0);
    medium_range: "It runs when someone is this near", "m", 10.0, 0.0..=50.0, inside("long_range");
    close_range: "It dodges when someone is this near", "m", 3.0, 0.0..=50.0, inside("medium_range");
    walk_speed: "Its speed when walking", "m/s", 2.0, 0.5..=3.0, cost(1.0);
    run_speed: "Its speed when running", "m/s", 6.0, 3.0..=9.0, cost(1.0);
    turn_rate: "How fast it turns", "deg/s", 270.0, 45.0..=540.0, cost(1.0);
    stamina: "How long it can run", "s", 10.0, 1.0..=20.0, cost(1.0);
    recovery: "Stamina regained in a second of rest", "s/s", 1.0, 0.1..=2.0, cost(1.0);
    sidestep: "The chance of a step to the left at close range", "", 0.5, 0.0..=1.0;
}

/// Beyond this a stat's square would overflow `f32`. Nothing on a field of 8 km tells the difference.
const LARGEST: f64 = 1e9;

pub(crate) fn narrowed(value: f64) -> f32 {
    value.clamp(-LARGEST, LARGEST) as f32
}

/// What makes a player who it is: its brain, its body's stats, and the stats its brain declares.
///
/// ```
/// use dainte_sim::{DaintePlayerStats, Registry};
/// let best = "[teams.taggers.stats]\nrun_speed = 7.5";
/// let stats = DaintePlayerStats::from_toml("best.toml", best, "taggers", &Registry::default())?;
/// assert_eq!(stats.get("run_speed"), Some(7.5));
/// # Ok::<(), dainte_sim::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct DaintePlayerStats {
    pub(crate) brain: Arc<BrainKind>,
    values: Vec<f64>,
}

impl PartialEq for DaintePlayerStats {
    fn eq(&self, other: &Self) -> bool {
        self.brain() == other.brain() && self.values == other.values
    }
}

impl DaintePlayerStats {
    pub(crate) fn defaults(brain: Arc<BrainKind>) -> Self {
        let values = brain.stats.iter().flat_map(|stat| stat.default.iter().copied()).collect();
        Self { brain, values }
    }

    /// Reads one team's brain and stats from a file such as `best.toml`.
    pub fn from_toml(
        source: &str,
        text: &str,
        team: &str,
        registry: &Registry,
    ) -> Result<Self, InputError> {
        let file = Setting::parse(source, text)?;
        let teams = file.need("teams")?;
        let names: Vec<_> = teams.entries()?.iter().map(Setting::key).collect();
        let team =
            teams.get(team).ok_or_else(|| teams.error(unknown_name("team", team, &names)))?;
        Self::read(team.only_keys(crate::scenario::TEAM_KEYS)?, registry)
    }

    /// Reads `brain` and `stats` from a team's table.
    pub(crate) fn read(team: &Setting, registry: &Registry) -> Result<Self, InputError> {
        let mut stats = Self::defaults(registry.read_brain(team.get("brain"))?);
        team.or("stats", (), |table| stats.overlay(table))?;
        Ok(stats)
    }

    /// These stats under those of a team's table. With another brain, only the body's carry over.
    pub(crate) fn overlaid(&self, team: &Setting, registry: &Registry) -> Result<Self, InputError> {
        let brain = team.or("brain", self.brain.clone(), |name| registry.read_brain(Some(name)))?;
        let kept = if brain.name == self.brain.name { self.values.len() } else { BodyStats::COUNT };
        let mut stats = Self::defaults(brain);
        stats.values.iter_mut().zip(&self.values[..kept]).for_each(|(value, kept)| *value = *kept);
        team.or("stats", (), |table| stats.overlay(table))?;
        Ok(stats)
    }

    /// Takes the stats in a table. A range that it leaves out shrinks to fit the one outside it.
    pub(crate) fn overlay(&mut self, table: &Setting) -> Result<(), InputError> {
        for entry in table.entries()? {
            let (stat, span) = self.find(entry.key()).map_err(|cause| entry.error(cause))?;
            let items = if stat.is_array() { entry.list()? } else { std::slice::from_ref(entry) };
            if items.len() != span.len() {
                let (name, wanted, found) = (stat.name, span.len(), items.len());
                return Err(entry.error(format!("{name} needs {wanted} numbers, not {found}")));
            }
            let values: Vec<_> =
                items.iter().map(|item| stat.read(item)).collect::<Result<_, _>>()?;
            self.values[span].copy_from_slice(&values);
        }
        self.nest();
        for entry in table.entries()? {
            if let Ok((Stat { name, inside: Some(outer), .. }, span)) = self.find(entry.key())
                && entry.number()? > self.values[span.start]
            {
                let (value, limit) = (entry.number()?, self.values[span.start]);
                return Err(entry.error(format!(
                    "{name} is {value} but may not exceed {outer}, which is {limit}"
                )));
            }
        }
        Ok(())
    }

    /// Shrinks each inner range to fit the one outside it.
    fn nest(&mut self) {
        for (index, stat) in self.brain.stats[..BodyStats::COUNT].iter().enumerate() {
            if let Some(limit) = stat.inside.and_then(|outer| self.get(outer)) {
                self.values[index] = self.values[index].min(limit);
            }
        }
    }

    /// The name of its brain.
    pub fn brain(&self) -> &str {
        &self.brain.name
    }

    /// Each stat's declaration and where its numbers lie in [`Self::values`]: the body's first.
    pub fn layout(&self) -> impl Iterator<Item = (&Stat, Range<usize>)> {
        self.brain.stats.iter().scan(0, |start, stat| {
            *start += stat.default.len();
            Some((stat, *start - stat.default.len()..*start))
        })
    }

    /// A stat's declaration and place, or a message with the nearest name.
    pub fn find(&self, name: &str) -> Result<(&Stat, Range<usize>), String> {
        self.layout().find(|(stat, _)| stat.name == name).ok_or_else(|| {
            let names: Vec<_> = self.brain.stats.iter().map(|stat| stat.name).collect();
            unknown_name("stat", name, &names)
        })
    }

    /// All the numbers, in the order of [`Self::layout`].
    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// The value of a stat that is one number.
    pub fn get(&self, name: &str) -> Option<f64> {
        let (stat, span) = self.layout().find(|(stat, _)| stat.name == name)?;
        (!stat.is_array()).then(|| self.values[span.start])
    }

    /// The same with one stat changed. Inner ranges shrink to fit.
    pub fn with(&self, name: &str, value: f64) -> Result<Self, String> {
        let mut values = self.values.clone();
        values[self.find(name)?.1].fill(value);
        self.with_values(values)
    }

    /// The same brain with other numbers, in the order of [`Self::layout`]. Inner ranges shrink to fit.
    pub fn with_values(&self, values: Vec<f64>) -> Result<Self, String> {
        if values.len() != self.values.len() {
            let (brain, wanted, found) = (self.brain(), self.values.len(), values.len());
            return Err(format!("the {brain} brain has {wanted} numbers, not {found}"));
        }
        for (stat, span) in self.layout() {
            if let Some(bad) = values[span].iter().find(|v| !v.is_finite() || **v < stat.floor()) {
                return Err(format!("{} cannot be {bad}", stat.name));
            }
        }
        let mut stats = Self { brain: self.brain.clone(), values };
        stats.nest();
        Ok(stats)
    }

    /// The brain and every stat as tables of `team`, exact to the last bit: the form of `best.toml`.
    pub fn to_toml(&self, team: &str) -> String {
        let brain = quoted(self.brain());
        format!("[teams.{}]\nbrain = {brain}\n\n{}", key_text(team), self.stats_table(team))
    }

    pub(crate) fn stats_table(&self, team: &str) -> String {
        let mut text = format!("[teams.{}.stats]\n", key_text(team));
        for (stat, span) in self.layout() {
            let numbers: Vec<_> = self.values[span].iter().map(|&v| number_text(v)).collect();
            let rows: Vec<_> = numbers.chunks(4).map(|row| row.join(", ")).collect();
            let value = match stat.is_array() {
                true => format!("[\n    {}\n]", rows.join(",\n    ")),
                false => rows.concat(),
            };
            let _ = writeln!(text, "{} = {value}", key_text(stat.name));
        }
        text
    }
}
