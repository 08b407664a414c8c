//! What there is to say about a metric, for intervals, plots and the reference alike.

use std::ops::RangeInclusive;

/// The declaration of a metric. A game records a value for it with
/// [`Metrics::record`](crate::Metrics::record).
///
/// ```
/// use dainte_sim::Metric;
/// const LEFT: Metric = Metric::new("left", "The share of runners left at the end").within(0.0, 1.0);
/// assert_eq!(LEFT.range(60.0), 0.0..=1.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Metric {
    /// Its name. One that each team has is called `TEAM.NAME`.
    pub name: &'static str,
    /// Its unit, or nothing.
    pub unit: &'static str,
    /// What it means, in a line.
    pub help: &'static str,
    least: f64,
    /// Nothing stands for the time limit of the match.
    most: Option<f64>,
}

impl Metric {
    /// A metric with no unit that may have any value.
    pub const fn new(name: &'static str, help: &'static str) -> Self {
        Self { name, unit: "", help, least: f64::NEG_INFINITY, most: Some(f64::INFINITY) }
    }

    /// Gives it a unit.
    pub const fn unit(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    /// Gives it bounds, either of which may be infinite.
    pub const fn within(self, least: f64, most: f64) -> Self {
        Self { least, most: Some(most), ..self }
    }

    const fn share(self) -> Self {
        self.within(0.0, 1.0)
    }

    const fn not_negative(self) -> Self {
        self.within(0.0, f64::INFINITY)
    }

    const fn time_in_match(self) -> Self {
        Self { unit: "s", least: 0.0, most: None, ..self }
    }

    /// The values that it can have in a match with a time limit of this many seconds.
    #[doc(hidden)]
    pub fn range(&self, time_limit: f64) -> RangeInclusive<f64> {
        self.least..=self.most.unwrap_or(time_limit)
    }

    /// The built-in metric with this name, such as `survival` or `taggers.speed`.
    #[doc(hidden)]
    pub fn built_in(name: &str) -> Option<&'static Self> {
        match name.rsplit_once('.') {
            Some((_, own)) => Self::OF_TEAMS.iter().find(|metric| metric.name == own),
            None => Self::OF_MATCHES.iter().find(|metric| metric.name == name),
        }
    }
}

/// A game's own counts, which are named after its events and its actions.
pub(crate) const TIMES: Metric = Metric::new("times", "How often it happened").not_negative();

/// Declares a constant for each metric, and a list of them all.
macro_rules! declare {
    ($(#[$doc:meta])* $list:ident: $($constant:ident = $metric:expr;)*) => {
        $(pub(crate) const $constant: Metric = $metric;)*

        impl Metric {
            $(#[$doc])*
            pub const $list: &[Self] = &[$($constant),*];
        }
    };
}

declare! {
    /// The built-in metrics of a whole match.
    OF_MATCHES:
    DURATION = Metric::new("duration", "How long the match lasted").time_in_match();
    TAGS = Metric::new("tags", "The tags that were made").not_negative();
    EDGE_TAGS = Metric::new("edge_tags", "The tags within 2.5 m of an edge").not_negative();
    SURVIVAL = Metric::new("survival", "The share of runners who are free, averaged over the whole time limit").share();
    RESCUES = Metric::new("rescues", "The frozen runners who were freed").not_negative();
    ARRIVED = Metric::new("arrived", "The share of those with a route who reached its end").share();
    TRAVEL_TIME = Metric::new("travel_time", "Their mean time, counting the limit for whoever never arrived").time_in_match();
    ORDER = Metric::new("order", "The length of the mean heading, averaged over the match").share();
}

declare! {
    /// The built-in metrics that each team has.
    OF_TEAMS:
    WINS = Metric::new("wins", "Its side's share of the win, of which a draw between two is half").share();
    PLAYERS = Metric::new("players", "In a game of your own, how many it has on the field at the end").not_negative();
    FREE = Metric::new("free", "The share of its time that it spent as runners").share();
    SPEED = Metric::new("speed", "Its mean speed").unit("m/s").not_negative();
    RUNNING = Metric::new("running", "The share of its time spent running").share();
    NEAR_EDGE = Metric::new("near_edge", "The share of its time within 2.5 m of an edge").share();
    PAIRED = Metric::new("paired", "The share of its time within 3 m of a team-mate").share();
    SWITCHES = Metric::new("switches", "How often a player changes its target").unit("1/min").not_negative();
    DISTANCE = Metric::new("distance", "How far a player goes").unit("m").not_negative();
    STUCK = Metric::new("stuck", "How long a player spends below 0.1 m/s while it is outside its goal, or chases").time_in_match();
}
