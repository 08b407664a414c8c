//! A figure that can be measured: again with more matches, or with another value of some number.

use super::Auditor;
use super::course::Course;
use super::setup::Setup;
use crate::Error;
use crate::results::Unit;
use crate::statistics::{Bounds, Estimate, Tally};

/// The matches that a figure gets in any case.
pub(super) const FIRST_MATCHES: usize = 200;

#[derive(Clone)]
pub(super) enum Gauge {
    /// A share, such as `red.wins`, over some setups together.
    Share(Vec<Setup>, String),
    /// By how much a share is higher in the first setup than in the second.
    Loss([Setup; 2], String),
    /// The share of matches in which a count, such as `events.goal`, is above 0.
    Ever(Setup, String),
    /// The share of matches of which something holds, among those of which it can be said.
    Watched(Setup, fn(&Course) -> Option<bool>),
}

/// Where a figure's interval lies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Below,
    Undecided,
    Above,
}

impl Place {
    pub fn of(figure: &Estimate, threshold: f64) -> Self {
        match figure.low.zip(figure.high) {
            Some((low, _)) if low >= threshold => Self::Above,
            Some((_, high)) if high < threshold => Self::Below,
            _ => Self::Undecided,
        }
    }
}

impl Gauge {
    pub fn wins(setup: &Setup, side: usize) -> Self {
        Self::Share(vec![setup.clone()], wins_of(setup, side))
    }

    pub fn loss(before: &Setup, after: &Setup, side: usize) -> Self {
        Self::Loss([before.clone(), after.clone()], wins_of(before, side))
    }

    pub fn unit(&self) -> Unit {
        if let Self::Loss(..) = self { Unit::Difference } else { Unit::Share }
    }

    pub fn bounds(&self) -> Bounds {
        if let Self::Loss(..) = self { -1.0..=1.0 } else { 0.0..=1.0 }
    }

    /// The first is the one that a replay is of.
    pub fn setups(&self) -> &[Setup] {
        match self {
            Self::Share(setups, _) => setups,
            Self::Loss(setups, _) => setups,
            Self::Ever(setup, _) | Self::Watched(setup, _) => std::slice::from_ref(setup),
        }
    }

    /// A gauge of the same figure, whose setups have each been through `change`.
    pub fn map(&self, change: impl Fn(&Setup) -> Setup) -> Self {
        match self {
            Self::Share(setups, metric) => {
                Self::Share(setups.iter().map(change).collect(), metric.clone())
            }
            Self::Loss(setups, metric) => Self::Loss(setups.each_ref().map(change), metric.clone()),
            Self::Ever(setup, metric) => Self::Ever(change(setup), metric.clone()),
            Self::Watched(setup, holds) => Self::Watched(change(setup), *holds),
        }
    }
}

pub(super) fn wins_of(setup: &Setup, side: usize) -> String {
    format!("{}.wins", setup.fielded.sides()[side])
}

impl Auditor<'_> {
    /// What each of the first seeds comes to, where it counts.
    pub(super) fn samples(
        &mut self,
        gauge: &Gauge,
        matches: usize,
    ) -> Result<Vec<Option<f64>>, Error> {
        let values = match gauge {
            Gauge::Share(setups, metric) => {
                let mut means = vec![0.0; matches];
                for setup in setups {
                    let shares = self.metric(setup, metric, matches)?;
                    means
                        .iter_mut()
                        .zip(shares)
                        .for_each(|(mean, share)| *mean += share / setups.len() as f64);
                }
                means
            }
            Gauge::Loss([before, after], metric) => {
                let before = self.metric(before, metric, matches)?;
                before
                    .iter()
                    .zip(self.metric(after, metric, matches)?)
                    .map(|(before, after)| before - after)
                    .collect()
            }
            Gauge::Ever(setup, metric) => self
                .metric(setup, metric, matches)?
                .into_iter()
                .map(|count| f64::from(count > 0.0))
                .collect(),
            Gauge::Watched(setup, holds) => {
                return self.watch(setup, matches, |course| holds(course).map(f64::from));
            }
        };
        Ok(values.into_iter().map(Some).collect())
    }

    pub(super) fn tally(&mut self, gauge: &Gauge, matches: usize) -> Result<Tally, Error> {
        Ok(self.samples(gauge, matches.min(self.most))?.into_iter().flatten().collect())
    }

    /// From the matches that any figure gets.
    pub(super) fn glance(&mut self, gauge: &Gauge) -> Result<Estimate, Error> {
        self.measure(gauge, &[])
    }

    /// It plays on until the figure is clear of some `thresholds`, or has had its matches.
    pub(super) fn measure(&mut self, gauge: &Gauge, thresholds: &[f64]) -> Result<Estimate, Error> {
        let mut matches = FIRST_MATCHES;
        loop {
            let tally = self.tally(gauge, matches)?;
            // Each look is one more chance of a lucky verdict, so it stops only on one that half the matches would give.
            let cautious =
                tally.scaled_to(tally.count() as usize / 2).estimate_within(&gauge.bounds());
            let is_clear = thresholds
                .iter()
                .all(|&threshold| Place::of(&cautious, threshold) != Place::Undecided);
            if is_clear || matches >= self.most {
                return Ok(tally.estimate_within(&gauge.bounds()));
            }
            matches += matches / 2;
        }
    }
}
