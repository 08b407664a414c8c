//! The signals of networks. Each player hears the mean of what the others on its side sent in the last tick.

use super::World;
use crate::math::lanes::{Column, Flags};
use crate::scenario::Scenario;
use crate::spec::limits::NETWORK_MEMORY;

/// A player's memory, as the slots of its block.
type Slots = [Column; NETWORK_MEMORY];

/// A player's signals lie in its last memory slots, so that it need not be known how much it remembers.
pub(crate) fn signal_slot(signal: usize) -> usize {
    NETWORK_MEMORY - 1 - signal
}

/// What one side sends.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Signals {
    sums: [f64; NETWORK_MEMORY],
    senders: [u32; NETWORK_MEMORY],
}

impl Signals {
    /// One for each side, or none if nobody sends signals.
    pub fn for_sides(scenario: &Scenario) -> Vec<Self> {
        let has_senders = (0..scenario.brains().len()).any(|brain| signals_of(scenario, brain) > 0);
        vec![Self::default(); if has_senders { scenario.sides().len() } else { 0 }]
    }
}

fn signals_of(scenario: &Scenario, brain: usize) -> usize {
    scenario.brains()[brain].info.shape.as_ref().map_or(0, |shape| shape.given.signals as usize)
}

impl World {
    /// Sums up the signals in the memory of each block.
    pub(crate) fn gather_signals<'a>(&mut self, memories: impl Iterator<Item = &'a Slots>) {
        self.signals.fill(Signals::default());
        for (roster, slots) in self.rosters.iter().zip(memories) {
            for lane in roster.present & !roster.frozen {
                let signals =
                    &mut self.signals[self.scenario.teams()[roster.team[lane] as usize].side];
                for signal in 0..signals_of(&self.scenario, roster.brain[lane] as usize) {
                    signals.sums[signal] += f64::from(slots[signal_slot(signal)][lane]);
                    signals.senders[signal] += 1;
                }
            }
        }
    }

    /// What some lanes of a block hear of a signal that they send themselves too.
    pub(crate) fn heard(&self, block: usize, lanes: Flags, own: &Slots, signal: usize) -> Column {
        let mut heard = Column::default();
        for lane in lanes {
            let signals =
                &self.signals[self.scenario.teams()[self.rosters[block].team[lane] as usize].side];
            let of_others = signals.sums[signal] - f64::from(own[signal_slot(signal)][lane]);
            heard[lane] = (of_others / f64::from(signals.senders[signal].max(2) - 1)) as f32;
        }
        heard
    }
}
