//! A team's stats in the form that a match plays with.

use crate::brain::BrainKind;
use crate::stats::{Body, BodyStats, DaintePlayerStats, Stat, narrowed};
use std::sync::Arc;

/// A brain with its array stats. Teams with the same mind are decided for together.
#[derive(Debug)]
pub(crate) struct Mind {
    pub brain: Arc<BrainKind>,
    /// For each stat that the brain declares, its numbers if it is an array.
    pub arrays: Vec<Vec<f32>>,
}

impl Mind {
    /// The index of the mind that plays these stats, which is added if it is new.
    pub fn share(minds: &mut Vec<Self>, stats: &DaintePlayerStats) -> u32 {
        let array = |(stat, span): (&Stat, std::ops::Range<usize>)| {
            stats.values()[span]
                .iter()
                .filter(|_| stat.is_array())
                .map(|&value| narrowed(value))
                .collect()
        };
        let arrays: Vec<Vec<f32>> = stats.layout().skip(BodyStats::COUNT).map(array).collect();
        let same = minds
            .iter()
            .position(|mind| Arc::ptr_eq(&mind.brain, &stats.brain) && mind.arrays == arrays);
        same.unwrap_or_else(|| {
            minds.push(Self { brain: stats.brain.clone(), arrays });
            minds.len() - 1
        }) as u32
    }
}

/// Stats ready to be copied to a player.
#[derive(Clone, Debug)]
pub(crate) struct Outfit {
    /// Filled in lane 0.
    pub body: Body,
    /// One for each stat that the brain declares. Arrays are in the mind instead.
    pub brain_stats: Vec<f32>,
    pub mind: u32,
}

impl Outfit {
    pub fn new(stats: &DaintePlayerStats, mind: u32, tick: f64) -> Self {
        let mut body = Body::default();
        body.stats.set_lane(0, stats.values());
        let stat = |name| stats.get(name).unwrap_or_default().min(f64::from(f32::MAX));
        let degrees = stat("turn_rate") * tick;
        let (sin, cos) = libm::sincos((degrees % 360.0).to_radians());
        let chord = 2.0 * libm::sin(degrees.to_radians() / 2.0);
        body.turn_cos.0[0] = cos as f32;
        body.turn_sin.0[0] = sin as f32;
        body.turn_chord.0[0] = if degrees < 180.0 { (chord * chord) as f32 } else { f32::INFINITY };
        body.full_stamina.0[0] = narrowed(stat("stamina") / tick);
        let brain_stats = stats
            .layout()
            .skip(BodyStats::COUNT)
            .map(|(_, span)| narrowed(stats.values()[span.start]));
        Self { body, brain_stats: brain_stats.collect(), mind }
    }
}
