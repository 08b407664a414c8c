//! The stats by which navigators differ in where they go.

use crate::spec::stats::{Need, Stat};

/// A player's stats of the pathfinder.
#[derive(Clone, Copy)]
pub(super) struct Tactics {
    pub memory: f32,
    pub search_range: f32,
    pub foresight: f32,
    pub boldness: f32,
    pub wariness: f32,
    pub hide: f32,
    pub rescue: f32,
    pub queue_aversion: f32,
}

impl Tactics {
    /// In the order of the fields.
    pub fn stats() -> Vec<Stat> {
        vec![
            Stat::new("memory", 6.0, 0.0, 20.0)
                .needs(Need::Enemies)
                .unit("s")
                .help("How long it heeds an enemy that it has lost"),
            Stat::new("search_range", 30.0, 3.0, 80.0)
                .needs(Need::Prey)
                .unit("m")
                .help("How far off a tagger picks the next place to search"),
            Stat::new("foresight", 15.0, 3.0, 40.0)
                .needs(Need::Pursuers)
                .unit("m")
                .help("How far off a runner looks for a refuge"),
            Stat::new("boldness", 0.3, 0.0, 1.0).needs(Need::Pursuers).help(
                "The metres of its lead that it gives up for a refuge 1 m farther from its pursuer",
            ),
            Stat::new("wariness", 0.3, 0.0, 2.0).needs(Need::Pursuers).help(
                "The metres of its lead that it gives up to stay 1 m farther out of a dead end",
            ),
            Stat::new("hide", 3.0, 0.0, 10.0)
                .needs(Need::Cover)
                .unit("m")
                .help("The lead that it gives up for a place out of sight"),
            Stat::new("rescue", 0.7, 0.0, 3.0)
                .needs(Need::FrozenMates)
                .help("It frees a team-mate within this many times the distance to its pursuer"),
            Stat::new("queue_aversion", 0.7, 0.0, 3.0)
                .needs(Need::Choice)
                .unit("m")
                .help("How much farther it walks to have one fewer queueing before it"),
        ]
    }

    pub fn from_settings(settings: [f32; 8]) -> Self {
        let [memory, search_range, foresight, boldness, wariness, hide, rescue, queue_aversion] =
            settings;
        Self { memory, search_range, foresight, boldness, wariness, hide, rescue, queue_aversion }
    }
}
