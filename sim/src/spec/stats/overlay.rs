//! Stats from a team's definition, and back.

use super::DaintePlayerStats;
use super::body::BodyStats;
use super::brain_info::BrainInfo;
use super::declaration::Stat;
use super::shape::NetworkShape;
use crate::spec::definition::check::{Check, Checked, number};
use crate::spec::definition::{
    AlternativeDefinition, DefinitionError, Named, StatValue, TeamDefinition,
};
use crate::spec::input::{choose, number_text};
use std::sync::Arc;

impl DaintePlayerStats {
    /// The keys of a team that make up its stats, and that a file such as `best.toml` has.
    #[doc(hidden)]
    pub const KEYS: &[&str] = &["brain", "network", "stats", "mixture"];

    /// These stats under those of a team. With another of the `brains`, only the body's and the game's carry over.
    pub(crate) fn overlaid(
        &self,
        team: &TeamDefinition,
        brains: &[Arc<BrainInfo>],
    ) -> Result<Self, DefinitionError> {
        let names: Vec<_> = brains.iter().map(|brain| &brain.name).collect();
        let at_brain = |cause| DefinitionError::new(cause).at("brain");
        let chosen = team.brain.as_deref().map(|name| choose("brain", name, &names));
        let brain = match chosen.transpose().map_err(at_brain)? {
            Some(chosen) => brains[chosen].in_game(&self.brain.game).map_err(at_brain)?,
            None => self.brain.clone(),
        };
        let is_same_brain = brain.name == self.brain.name;
        let brain = &self.with_shape_for(brain, team)?;
        let mut stats = Self::defaults(brain.clone());
        let is_carried = |stat: &Stat| {
            is_same_brain && brain.shape == self.brain.shape
                || BodyStats::NAMES.contains(&stat.name)
                || brain.game.stats.contains(stat)
                || brain.game.numbers.contains(stat)
        };
        for (stat, old) in self.layout().filter(|(stat, _)| is_carried(stat)) {
            if let Ok((_, new)) = stats.find(stat.name)
                && new.len() == old.len()
            {
                stats.values[new].copy_from_slice(&self.values[old]);
            }
        }
        stats.take_those_of(team)?;
        Ok(stats)
    }

    /// Takes a team's `stats`, and lays each member of its `mixture` over those.
    pub(crate) fn take_those_of(&mut self, team: &TeamDefinition) -> Checked {
        self.take(&team.stats).map_err(|error| error.at("stats"))?;
        let mut mixture = Vec::new();
        for (index, given) in team.mixture.iter().enumerate() {
            let mut member = self.clone();
            let taken = given
                .check()
                .and_then(|()| member.take(&given.stats).map_err(|error| error.at("stats")));
            taken.map_err(|error| error.at(index).at("mixture"))?;
            mixture.push((given.weight, member));
        }
        self.mixture = mixture;
        Ok(())
    }

    /// A network gets the shape that the team gives it, or else keeps the one that it has.
    fn with_shape_for(
        &self,
        brain: Arc<BrainInfo>,
        team: &TeamDefinition,
    ) -> Result<Arc<BrainInfo>, DefinitionError> {
        match (&brain.shape, team.network.as_ref().or(self.network().map(NetworkShape::definition)))
        {
            (Some(shape), Some(given)) if shape.given != *given => {
                Ok(Arc::new(BrainInfo::clone(&brain).shaped(given)))
            }
            (None, _) if team.network.is_some() => {
                let cause = format!(
                    "the {} brain has no shape to choose; set brain = \"network\"",
                    brain.name
                );
                Err(DefinitionError::new(cause).at("network"))
            }
            _ => Ok(brain),
        }
    }

    /// Takes some values. A range that they leave out shrinks to fit the one outside it.
    pub(crate) fn take(&mut self, given: &Named<StatValue>) -> Checked {
        for (name, value) in given.iter() {
            self.take_one(name, value).map_err(|error| error.at(name))?;
        }
        self.nest();
        for (stat, span) in self.layout() {
            let name = stat.name;
            let limit = self.values[span.start];
            if let (Some(outer), Some(&StatValue::Number(value))) = (stat.inside, given.get(name))
                && value > limit
            {
                let cause =
                    format!("{name} is {value} but may not exceed {outer}, which is {limit}");
                return Err(DefinitionError::new(cause).at(name));
            }
        }
        Ok(())
    }

    fn take_one(&mut self, name: &str, value: &StatValue) -> Checked {
        let (stat, span) = self.find(name).map_err(DefinitionError::new)?;
        let numbers = match (value, stat.is_array()) {
            (StatValue::Number(number), false) => std::slice::from_ref(number),
            (StatValue::Array(numbers), true) => numbers,
            (StatValue::Number(number), true) => {
                return Err(DefinitionError::mismatch(
                    "a list in [brackets]",
                    number_text(*number),
                ));
            }
            (StatValue::Array(_), false) => {
                return Err(DefinitionError::mismatch("a number", "a list"));
            }
        };
        if numbers.len() != span.len() {
            let wanted = span.len();
            let found = numbers.len();
            let layers = self.network().map_or(String::new(), |shape| {
                format!(", as this network has layers of {:?}", shape.sizes())
            });
            return Err(DefinitionError::new(format!(
                "{name} needs {wanted} numbers, not {found}{layers}"
            )));
        }
        numbers.iter().try_for_each(number(|value| value >= stat.floor(), "0 or more"))?;
        if stat.is_whole {
            number(|value| value.fract() == 0.0, "a whole number")(&numbers[0])?;
        }
        self.values[span].copy_from_slice(numbers);
        Ok(())
    }

    /// A team that says nothing but its brain, every stat and any mixture.
    #[doc(hidden)]
    pub fn definition(&self) -> TeamDefinition {
        let value = |(stat, span): (&Stat, std::ops::Range<usize>)| match stat.is_array() {
            true => (stat.name, StatValue::Array(self.values[span].to_vec())),
            false => (stat.name, StatValue::Number(self.values[span.start])),
        };
        let stats: Named<StatValue> = self.layout().map(value).collect();
        let alternative = |(weight, member): &(f64, Self)| {
            let all = member.definition().stats;
            let own = all.iter().filter(|(name, value)| stats.get(name) != Some(value));
            AlternativeDefinition {
                weight: *weight,
                stats: own.map(|(name, value)| (name, value.clone())).collect(),
            }
        };
        TeamDefinition {
            brain: Some(self.brain.name.clone()),
            network: self.network().map(|shape| shape.given.clone()),
            mixture: self.mixture.iter().map(alternative).collect(),
            stats,
            ..TeamDefinition::default()
        }
    }
}
