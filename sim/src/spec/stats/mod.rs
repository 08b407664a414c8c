//! A player's stats, each declared once.

mod body;
mod brain_info;
mod declaration;
mod overlay;
mod shape;

pub use body::BodyStats;
pub(crate) use body::{Body, narrowed};
pub(crate) use brain_info::{BrainInfo, GameStats};
pub use declaration::{Need, Stat, StatKind};
pub(crate) use shape::GameSenses;
pub use shape::NetworkShape;

use crate::spec::input::{ValueError, unknown_name};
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
    pub(crate) brain: Arc<BrainInfo>,
    values: Vec<f64>,
    /// If there are any, each match fields one of these in its place, as often as its weight says.
    mixture: Vec<(f64, Self)>,
}

impl PartialEq for DaintePlayerStats {
    fn eq(&self, other: &Self) -> bool {
        self.brain() == other.brain()
            && self.network() == other.network()
            && self.values == other.values
            && self.mixture == other.mixture
    }
}

impl DaintePlayerStats {
    pub(crate) fn defaults(brain: Arc<BrainInfo>) -> Self {
        let values = brain.stats.iter().flat_map(|stat| stat.default.iter().copied()).collect();
        Self { brain, values, mixture: Vec::new() }
    }

    /// A copy that plays as one of some `members` in each match, by their weights. They have its brain.
    #[doc(hidden)]
    pub fn mixing(&self, members: Vec<(f64, Self)>) -> Self {
        Self { mixture: members, ..self.clone() }
    }

    /// The member of its mixture that a number from 0 up to 1 falls to, if it has one.
    pub(crate) fn drawn(&self, lot: f64) -> Option<&Self> {
        let mut left = lot * self.mixture.iter().map(|(weight, _)| weight).sum::<f64>();
        let drawn = self.mixture.iter().find(|(weight, _)| {
            left -= weight;
            left < 0.0
        });
        drawn.or(self.mixture.last()).map(|(_, stats)| stats)
    }

    /// Each stat with its numbers.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (&Stat, &[f64])> {
        self.layout().map(|(stat, span)| (stat, &self.values[span]))
    }

    /// Rounds the whole numbers, and shrinks each inner range to fit the one outside it.
    fn nest(&mut self) {
        let brain = self.brain.clone();
        let mut start = 0;
        for stat in &brain.stats {
            if stat.is_whole {
                self.values[start] = libm::round(self.values[start]);
            }
            start += stat.default.len();
        }
        for stat in &brain.stats[..BodyStats::COUNT] {
            if let Some(limit) = stat.inside.and_then(|outer| self.get(outer))
                && let Ok((_, span)) = self.find(stat.name)
            {
                self.values[span.start] = self.values[span.start].min(limit);
            }
        }
    }

    /// The name of its brain.
    pub fn brain(&self) -> &str {
        &self.brain.name
    }

    /// The shape of its brain, if that is a `network`.
    #[doc(hidden)]
    pub fn network(&self) -> Option<&NetworkShape> {
        self.brain.shape.as_deref()
    }

    /// Whether its brain declares that this stat makes no difference to it.
    #[doc(hidden)]
    pub fn ignores(&self, name: &str) -> bool {
        self.brain.ignores.contains(&name)
    }

    /// Each stat's declaration and where its numbers lie in [`Self::values`]: the body's first.
    #[doc(hidden)]
    pub fn layout(&self) -> impl Iterator<Item = (&Stat, Range<usize>)> {
        self.brain.stats.iter().scan(0, |start, stat| {
            *start += stat.default.len();
            Some((stat, *start - stat.default.len()..*start))
        })
    }

    /// A stat's declaration and place, or an error with the nearest name.
    #[doc(hidden)]
    pub fn find(&self, name: &str) -> Result<(&Stat, Range<usize>), ValueError> {
        self.layout().find(|(stat, _)| stat.name == name).ok_or_else(|| {
            let names: Vec<_> = self.layout().map(|(stat, _)| stat.name).collect();
            let cause = unknown_name("stat", name, &names);
            let whose = if cause.contains('?') {
                String::new()
            } else {
                format!(" (those of the {} brain)", self.brain())
            };
            ValueError(cause + &whose)
        })
    }

    /// All the numbers, in the order of [`Self::layout`].
    #[doc(hidden)]
    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// The value of a stat that is one number.
    pub fn get(&self, name: &str) -> Option<f64> {
        let (stat, span) = self.layout().find(|(stat, _)| stat.name == name)?;
        (!stat.is_array()).then(|| self.values[span.start])
    }

    /// A copy with one stat changed, also in each member of its mixture. Inner ranges shrink to fit.
    pub fn with(&self, name: &str, value: f64) -> Result<Self, ValueError> {
        let mut values = self.values.clone();
        values[self.find(name)?.1].fill(value);
        let changed = |(weight, member): &(f64, Self)| Ok((*weight, member.with(name, value)?));
        let mixture = self.mixture.iter().map(changed).collect::<Result<_, ValueError>>()?;
        Ok(Self { mixture, ..self.with_values(values)? })
    }

    /// Its brain with other numbers, in the order of [`Self::layout`], and with no mixture. Inner ranges shrink to fit.
    #[doc(hidden)]
    pub fn with_values(&self, values: Vec<f64>) -> Result<Self, ValueError> {
        if values.len() != self.values.len() {
            let brain = self.brain();
            let wanted = self.values.len();
            let found = values.len();
            return Err(ValueError(format!("the {brain} brain has {wanted} numbers, not {found}")));
        }
        for (stat, span) in self.layout() {
            if let Some(bad) = values[span].iter().find(|v| !v.is_finite() || **v < stat.floor()) {
                return Err(ValueError(format!("{} cannot be {bad}", stat.name)));
            }
        }
        let mut stats = Self { brain: self.brain.clone(), values, mixture: Vec::new() };
        stats.nest();
        Ok(stats)
    }
}
