//! The stats that a navigator has besides its body's.

use crate::brain::target;
use crate::math::lanes::Column;
use crate::spec::stats::{Need, Stat, StatKind};

macro_rules! navigator_stats {
    ($($name:ident: $stat:expr;)*) => {
        #[allow(non_camel_case_types)]
        enum Index {
            $($name,)*
            Count,
        }

        /// The stats of a block's navigators.
        #[derive(Clone, Copy)]
        pub(super) struct Stats<'a>(&'a [Column; Index::Count as usize]);

        #[allow(dead_code, reason = "the skill is read from the body, which the rules see too")]
impl<'a> Stats<'a> {
            pub fn declared() -> Vec<Stat> {
                vec![$($stat),*]
            }

            #[inline(always)]
            pub fn of(columns: &'a [Column]) -> Self {
                Self(columns.first_chunk().expect("a block has a column for each stat of its brains"))
            }

            $(
                #[inline(always)]
                pub fn $name(self) -> &'a Column {
                    &self.0[Index::$name as usize]
                }
            )*
        }
    };
}

navigator_stats! {
    view_angle: target::view_angle().needs(Need::Enemies);
    hearing_range: target::hearing_range();
    loyalty: target::loyalty();
    lead: target::lead();
    calling: target::calling();
    memory: Stat::new("memory", 6.0, 0.0, 20.0)
        .needs(Need::Enemies)
        .unit("s")
        .help("How long it heeds an enemy that it has lost");
    search_range: Stat::new("search_range", 30.0, 3.0, 80.0)
        .needs(Need::Prey)
        .unit("m")
        .help("How far off a tagger picks the next place to search");
    foresight: Stat::new("foresight", 15.0, 3.0, 40.0)
        .needs(Need::Pursuers)
        .unit("m")
        .help("How far off a runner looks for a refuge");
    boldness: Stat::new("boldness", 0.3, 0.0, 1.0)
        .needs(Need::Pursuers)
        .help("The metres of its lead that it gives up for a refuge 1 m farther from its pursuer");
    wariness: Stat::new("wariness", 0.3, 0.0, 2.0)
        .needs(Need::Pursuers)
        .help("The metres of its lead that it gives up to stay 1 m farther out of a dead end");
    hide: Stat::new("hide", 3.0, 0.0, 10.0)
        .needs(Need::Cover)
        .unit("m")
        .help("The lead that it gives up for a place out of sight");
    rescue: Stat::new("rescue", 0.7, 0.0, 3.0)
        .needs(Need::FrozenMates)
        .help("It frees a team-mate within this many times the distance to its pursuer");
    queue_aversion: Stat::new("queue_aversion", 0.7, 0.0, 3.0)
        .needs(Need::Choice)
        .unit("m")
        .help("How much farther it walks to have one fewer queueing before it");
    time_gap: Stat::new("time_gap", 0.4, 0.1, 2.0)
        .needs(Need::Bodies)
        .unit("s")
        .help("How long it would take to reach whoever is ahead");
    tolerance: Stat::new("tolerance", 1.7, 0.5, 6.0)
        .needs(Need::Bodies)
        .unit("1/m²")
        .help("The density ahead at which it walks at half its speed");
    passing_range: Stat::new("passing_range", 3.0, 0.0, 6.0)
        .needs(Need::Bodies)
        .unit("m")
        .help("How far ahead it looks for a way past others");
    separation: Stat::new("separation", 0.95, 0.0, 3.0)
        .needs(Need::Company)
        .help("The push aside from those who are too close");
    keep_right: Stat::new("keep_right", 1.8, -2.0, 2.0)
        .needs(Need::Bodies)
        .help("The pull to the right of those who come towards it, which makes lanes");
    skill: Stat::new("skill", 1.0, 0.0, 1.0)
        .kind(StatKind::Skill)
        .help("Below 1, it reacts later, aims worse and makes wrong choices");
}
