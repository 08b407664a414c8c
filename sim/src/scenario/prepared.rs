//! A team's stats in the form that a match plays with.

use crate::spec::stats::{Body, BodyStats, BrainInfo, DaintePlayerStats, Stat, StatKind, narrowed};
use std::sync::Arc;

/// A brain with its array stats. The players of all teams that share one are decided for together.
#[derive(Debug)]
pub(crate) struct SharedBrain {
    pub info: Arc<BrainInfo>,
    /// For each stat that the brain declares, its numbers if it is an array.
    pub arrays: Vec<Vec<f32>>,
}

impl SharedBrain {
    /// The index among `brains` of the one that plays these stats, which is added if it is new.
    pub fn index_for(brains: &mut Vec<Self>, stats: &DaintePlayerStats) -> u32 {
        let array = |(stat, values): (&Stat, &[f64])| {
            values.iter().filter(|_| stat.is_array()).map(|&value| narrowed(value)).collect()
        };
        let arrays: Vec<Vec<f32>> =
            stats.entries().take(stats.brain.own_stats).skip(BodyStats::COUNT).map(array).collect();
        let is_same = |other: &Self| {
            Arc::ptr_eq(&other.info.code, &stats.brain.code)
                && other.info.shape == stats.brain.shape
                && other.arrays == arrays
        };
        brains.iter().position(is_same).unwrap_or_else(|| {
            brains.push(Self { info: stats.brain.clone(), arrays });
            brains.len() - 1
        }) as u32
    }
}

/// Stats ready to be copied to a player.
#[derive(Clone, Debug)]
pub(crate) struct PreparedStats {
    /// Filled in lane 0.
    pub body: Body,
    /// One for each stat that the brain declares. Arrays are in its [`SharedBrain`] instead.
    pub brain_stats: Vec<f32>,
    /// The index of that.
    pub brain: u32,
    /// Those of a custom game, and then the weights of its wants.
    pub game_stats: Vec<f32>,
    /// The game's `numbers`.
    pub numbers: Vec<f32>,
}

impl PreparedStats {
    pub fn new(stats: &DaintePlayerStats, brain: u32, tick: f64) -> Self {
        let mut numbers = stats.entries().map(|(_, values)| values[0]);
        let mut body = Body::default();
        body.stats.set_lane(0, numbers.by_ref().take(BodyStats::COUNT));
        let stat = |name| stats.get(name).unwrap_or_default().min(f64::from(f32::MAX));
        let degrees = stat("turn_rate") * tick;
        let (sin, cos) = libm::sincos((degrees % 360.0).to_radians());
        let chord = 2.0 * libm::sin(degrees.to_radians() / 2.0);
        body.turn_cos.0[0] = cos as f32;
        body.turn_sin.0[0] = sin as f32;
        body.turn_chord.0[0] = if degrees < 180.0 { (chord * chord) as f32 } else { f32::INFINITY };
        body.full_stamina.0[0] = narrowed(stat("stamina") / tick);
        let half_view = stats.get("view_angle").unwrap_or(360.0) / 2.0;
        body.view_cos.0[0] =
            if half_view < 180.0 { libm::cos(half_view.to_radians()) as f32 } else { -2.0 };
        let skill = stats.entries().find(|(stat, _)| stat.kind == StatKind::Skill);
        body.clumsiness.0[0] = skill.map_or(0.0, |(_, skill)| (1.0 - skill[0]).max(0.0) as f32);

        let mut rest = numbers.map(narrowed);
        let brain_stats = rest.by_ref().take(stats.brain.own_stats - BodyStats::COUNT).collect();
        let mut game_stats: Vec<_> = rest.collect();
        let numbers = game_stats.split_off(game_stats.len() - stats.brain.game.numbers.len());
        Self { body, brain_stats, brain, game_stats, numbers }
    }
}
