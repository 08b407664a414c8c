//! The `[game]` table.

use super::check::{Check, Checked, both, number, positive, whole};
use crate::limits;
use serde::{Deserialize, Serialize};

crate::definition! {
    /// The rules and the clock.
    pub struct GameDefinition {
        /// The name of a game in the registry.
        rules: String = "vampire".into();
        /// What a player takes along when it changes teams.
        convert: Convert = Convert::Keep;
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
