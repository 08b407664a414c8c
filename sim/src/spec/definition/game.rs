//! The `[game]` table.

use super::check::{Check, Checked, both, number, positive, whole};
use super::custom::{
    self, ActionDefinition, Formula, RuleDefinition, StatDefinition, WantDefinition,
};
use super::named::Named;
use super::shapes::BaseDefinition;
use super::things::{DoorDefinition, ItemDefinition};
use crate::spec::limits;
use serde::{Deserialize, Serialize};

crate::definition! {
    /// The rules and the clock.
    pub struct GameDefinition {
        /// The name of a game in the registry.
        rules: String = "vampire".into();
        /// What a player takes along when it changes teams. By default it keeps its stats in tag, and
        /// adopts its new team's in a custom game.
        convert: Option<Convert> = None;
        /// The time limit in seconds.
        duration: f64 = 60.0, where positive();
        /// Seconds in a tick. Much shorter, a step is lost in rounding; much longer, it crosses any field.
        tick: f64 = 0.1,
            where both(positive(), number(|tick| (1e-6..=3600.0).contains(&tick), "from 0.000001 to 3600 s"));
        /// A tagger nearer than this many metres tags.
        tag_reach: f64 = 1.0, where distance();
        /// In metres. At 0, players are points that pass through each other.
        body_radius: f64 = 0.0, where distance();
        /// The shown heading is the mean of this many, each of which is stored for every player.
        smoothing: u64 = 1, where whole(1..=32);
        /// This key and those after it are for `rules = "custom"`. The match ends early when this holds for any side.
        ends: Option<Formula> = None;
        /// The names of the scores that each side has. By default there is one, `score`.
        scores: Option<Vec<String>> = None;
        /// The state that the viewer shows as a bar over each player.
        bar: Option<String> = None;
        /// The rules, each tried on every player in every tick.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        on: Vec<RuleDefinition> = Vec::new();
        /// When each side has won. By default the highest first score wins.
        #[serde(skip_serializing_if = "Named::is_empty")]
        wins: Named<Formula> = Named::default();
        /// Stats that every player has besides those of its body and brain.
        #[serde(skip_serializing_if = "Named::is_empty", deserialize_with = "custom::stats")]
        stats: Named<StatDefinition> = Named::default();
        /// Numbers that each player carries through a match, with what they start at.
        #[serde(skip_serializing_if = "Named::is_empty")]
        state: Named<Formula> = Named::default();
        /// States that run down to 0 by themselves, with the seconds that they start at.
        #[serde(skip_serializing_if = "Named::is_empty")]
        timers: Named<Formula> = Named::default();
/// Parts of the field, each written as a base is.
        #[serde(skip_serializing_if = "Named::is_empty")]
        zones: Named<BaseDefinition> = Named::default();
        /// Things on the field.
        #[serde(skip_serializing_if = "Named::is_empty")]
        items: Named<ItemDefinition> = Named::default();
        /// Walls that are open to some.
        #[serde(skip_serializing_if = "Named::is_empty")]
        doors: Named<DoorDefinition> = Named::default();
        /// Rules that players choose to fire.
        #[serde(skip_serializing_if = "Named::is_empty")]
        actions: Named<ActionDefinition> = Named::default();
/// What navigators may make for or keep from.
        #[serde(skip_serializing_if = "Named::is_empty")]
        wants: Named<WantDefinition> = Named::default();
    }
}

impl GameDefinition {
    /// Whether a name is one of its wants or actions, or a stat of its own that is a tactic.
    #[doc(hidden)]
    pub fn has_tactic(&self, name: &str) -> bool {
        self.wants.get(name).is_some()
            || self.actions.get(name).is_some()
            || self.stats.get(name).is_some_and(|stat| stat.tactic)
    }

    /// The objects of the map that its zones, items and doors name.
    pub(crate) fn named_places(&self) -> Vec<&str> {
        let of_zones = self.zones.iter().flat_map(|(_, zone)| zone.place_names());
        let of_items = self.items.iter().flat_map(|(_, item)| item.at.place_names());
        let of_doors = self.doors.iter().flat_map(|(_, door)| door.at.place_names());
        let of_things = of_items.chain(of_doors).filter(|name| self.zones.get(name).is_none());
        of_zones.chain(of_things).collect()
    }
}

fn distance() -> impl Fn(&f64) -> Checked {
    let most = 2.0 * limits::SIDE;
    number(move |metres| (0.0..=most).contains(&metres), format!("from 0 to {most} m"))
}

/// What a player takes along when it changes teams.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Convert {
    /// Its own stats, stamina and brain.
    Keep,
    /// The new team's stats and brain, and no more stamina than those allow.
    Adopt,
}

impl Check for Convert {}
