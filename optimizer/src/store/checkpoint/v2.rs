//! What version 2 of the checkpoint format stores besides the sections of version 1.
//!
//! bincode writes fields in their order, so no type here may change.

use crate::evolution::{Mixture, State};
use crate::played::Played;
use crate::results::Tactic;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(super) struct Progress {
    lineages: Vec<Lineage>,
    /// These two are empty unless it is a league.
    pairing_seeds: Vec<Vec<usize>>,
    mixtures: Vec<(u32, [Vec<f64>; 2])>,
}

#[derive(Serialize, Deserialize)]
struct Lineage {
    matches: usize,
    /// The champion's matches, row by row.
    width: usize,
    standing: Vec<f64>,
}

impl Progress {
    pub fn of(state: &State) -> Self {
        let lineage = |own: &crate::evolution::Lineage| Lineage {
            matches: own.matches,
            width: own.standing.width,
            standing: own.standing.values.clone(),
        };
        let mixtures = state.league.iter().flat_map(|league| &league.mixtures);
        Self {
            lineages: state.lineages.iter().map(lineage).collect(),
            pairing_seeds: state
                .league
                .as_ref()
                .map(|league| league.seeds.clone())
                .unwrap_or_default(),
            mixtures: mixtures.map(|mixture| (mixture.since, mixture.weights.clone())).collect(),
        }
    }

    pub fn add_to(self, state: &mut State) {
        for (own, Lineage { matches, width, standing }) in
            state.lineages.iter_mut().zip(self.lineages)
        {
            own.matches = matches;
            own.standing = Played { width, values: standing, agent_steps: 0 };
        }
        if let Some(league) = &mut state.league {
            league.seeds = self.pairing_seeds;
            league.mixtures = self
                .mixtures
                .into_iter()
                .map(|(since, weights)| Mixture { since, weights })
                .collect();
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Adaptations {
    generations: Vec<u32>,
    /// Each with its line-up, its team, its stat and its value.
    tactics: Vec<(Option<String>, String, String, f64)>,
}

impl Adaptations {
    pub fn of(state: &State) -> Self {
        let plain = |Tactic { line_up, team, stat, value }| (line_up, team, stat, value);
        Self {
            generations: state.adaptations.clone(),
            tactics: state.tactics.iter().cloned().map(plain).collect(),
        }
    }

    pub fn add_to(self, state: &mut State) {
        let named = |(line_up, team, stat, value)| Tactic { line_up, team, stat, value };
        state.adaptations = self.generations;
        state.tactics = self.tactics.into_iter().map(named).collect();
    }
}
