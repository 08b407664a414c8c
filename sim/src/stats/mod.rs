//! A player's stats, each declared once.

mod body;
mod declaration;

pub use body::BodyStats;
pub(crate) use body::{Body, narrowed};
pub use declaration::{Need, Stat};

use crate::brain::BrainKind;
use crate::registry::Registry;
use crate::settings::{
    InputError, Setting, ValueError, key_text, number_text, quoted, unknown_name,
};
use std::fmt::Write;
use std::ops::Range;
use std::sync::Arc;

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
    #[doc(hidden)]
    pub fn overlaid(&self, team: &Setting, registry: &Registry) -> Result<Self, InputError> {
        team.only_keys(crate::scenario::TEAM_KEYS)?;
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

    /// Whether its brain declares that this stat makes no difference to it.
    pub fn ignores(&self, name: &str) -> bool {
        self.brain.ignores.contains(&name)
    }

    /// Each stat's declaration and where its numbers lie in [`Self::values`]: the body's first.
    pub fn layout(&self) -> impl Iterator<Item = (&Stat, Range<usize>)> {
        self.brain.stats.iter().scan(0, |start, stat| {
            *start += stat.default.len();
            Some((stat, *start - stat.default.len()..*start))
        })
    }

    /// A stat's declaration and place, or an error with the nearest name.
    pub fn find(&self, name: &str) -> Result<(&Stat, Range<usize>), ValueError> {
        self.layout().find(|(stat, _)| stat.name == name).ok_or_else(|| {
            let names: Vec<_> = self.brain.stats.iter().map(|stat| stat.name).collect();
            let cause = unknown_name("stat", name, &names);
            let whose = if cause.ends_with('?') {
                String::new()
            } else {
                format!(" (those of the {} brain)", self.brain())
            };
            ValueError(cause + &whose)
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
    pub fn with(&self, name: &str, value: f64) -> Result<Self, ValueError> {
        let mut values = self.values.clone();
        values[self.find(name)?.1].fill(value);
        self.with_values(values)
    }

    /// The same brain with other numbers, in the order of [`Self::layout`]. Inner ranges shrink to fit.
    pub fn with_values(&self, values: Vec<f64>) -> Result<Self, ValueError> {
        if values.len() != self.values.len() {
            let (brain, wanted, found) = (self.brain(), self.values.len(), values.len());
            return Err(ValueError(format!("the {brain} brain has {wanted} numbers, not {found}")));
        }
        for (stat, span) in self.layout() {
            if let Some(bad) = values[span].iter().find(|v| !v.is_finite() || **v < stat.floor()) {
                return Err(ValueError(format!("{} cannot be {bad}", stat.name)));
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
