//! Tactics: what players change for themselves, while the design stays as it is.

use super::definition::{Budget, EvolveDefinition, GeneDefinition, Mode, Named};
use super::{Evolve, Experiment, Lineup};
use crate::Registry;
use crate::results::Tactic;
use dainte_sim::definition::DefinitionError;
use dainte_sim::internal::StatKind;
use dainte_sim::{Scenario, Stat};

/// A search for tactics gets one in this many of the matches that a whole run could afford, within `RESPONSE_MATCHES`.
const RESPONSE_ONE_IN: u64 = 50;
pub(crate) const RESPONSE_MATCHES: (u64, u64) = (64, 2500);

/// Every team of a scenario with its stats.
pub(crate) fn all_stats(scenario: &Scenario) -> Lineup {
    scenario.teams().iter().map(|team| team.stats.clone()).enumerate().collect()
}

impl Experiment {
    /// The tactics that a team of some scenario adapts. In a game with wants or actions, those are
    /// the game's own, when it runs, and any that the file has evolve. Otherwise they are its brain's.
    pub(crate) fn tactics_of(&self, scenario: &Scenario, team: usize) -> Vec<&'static str> {
        let game = scenario.game().definition();
        let stats = &scenario.teams()[team].stats;
        let idle = scenario.idle_stats(team);

        let is_chosen = |name: &str| {
            game.wants.is_empty()
                || game.has_tactic(name)
                || name == "medium_range"
                || !self.evolve.is_undecided
                    && self.evolve.genomes.iter().any(|genome| genome.evolves(name))
        };
        let can_adapt = |stat: &&Stat| {
            stat.kind == StatKind::Tactic
                && !stat.is_array()
                && stat.min < stat.max
                && !stats.ignores(stat.name)
                && idle.iter().all(|(name, _)| *name != stat.name)
        };
        let tactics = stats.layout().map(|(stat, _)| stat).filter(can_adapt);
        tactics.map(|stat| stat.name).filter(|name| is_chosen(name)).collect()
    }

    /// The tactics of each of a side's teams that has a fitness to adapt them to.
    pub(crate) fn tactics_of_side(
        &self,
        scenario: &Scenario,
        side: usize,
    ) -> Vec<(usize, &'static str)> {
        let teams = (0..scenario.teams().len())
            .filter(|&team| scenario.teams()[team].side == side && self.columns.has_fitness[team]);
        teams
            .flat_map(|team| {
                self.tactics_of(scenario, team).into_iter().map(move |name| (team, name))
            })
            .collect()
    }

    /// The matches that one search for tactics is worth in this game.
    pub(crate) fn response_matches(&self) -> u64 {
        (self.evolve.affordable / RESPONSE_ONE_IN).clamp(RESPONSE_MATCHES.0, RESPONSE_MATCHES.1)
    }

    /// The experiment in which some `tactics` of one side evolve for the game's own fitness, from
    /// what is `fielded`. It measures what this one does, so that this one can play its matches.
    pub(crate) fn responding(
        &self,
        fielded: Scenario,
        tactics: &[(usize, &'static str)],
        has_conditions: bool,
        matches: u64,
        seed: u64,
    ) -> Result<Self, DefinitionError> {
        let mut stats = Named::default();
        let mut budgets = Named::default();
        for &(team, name) in tactics {
            let priced = &self.evolve.priced[team];
            let bounds =
                priced.genes.iter().find(|gene| gene.name == name).map(|gene| GeneDefinition {
                    min: Some(gene.min),
                    max: gene.max.is_finite().then_some(gene.max),
                    cost: Some(gene.cost),
                });
            let team = &fielded.teams()[team].name;
            stats.insert(&format!("{team}.{name}"), bounds.unwrap_or_default());
            budgets.insert(team, priced.budget);
        }
        let mut given = EvolveDefinition {
            teams: Some(budgets.names().map(str::to_owned).collect()),
            mode: Mode::Joint,
            stats: Some(stats),
            budget: Budget::ByTeam(budgets),
            ..EvolveDefinition::default()
        };
        given.stop.matches = Some(matches);
        let conditions =
            if has_conditions { self.training_conditions().to_vec() } else { Vec::new() };
        let evolve = Evolve::compile(
            &given,
            &fielded,
            &conditions,
            &self.columns.names,
            &Registry::default(),
        )?;
        let mut response = Self {
            scenario: fielded,
            evolve,
            conditions,
            seed,
            line_ups: Vec::new(),
            tactics: Vec::new(),
            ..self.clone()
        };
        response.columns.has_change = false;
        Ok(response)
    }

    /// A copy whose matches are all played with some adapted tactics.
    pub(crate) fn with_tactics(&self, tactics: Vec<Tactic>) -> Self {
        Self { tactics, ..self.clone() }
    }

    /// Some stats as they are played: with any adapted tactics laid over them.
    pub(crate) fn with_adapted_tactics(&self, lineup: &Lineup) -> Lineup {
        if self.tactics.is_empty() {
            return lineup.clone();
        }
        self.overlaid(all_stats(&self.fielding(lineup)), None)
    }

    /// Every team's stats in a line-up, where the sides as written have these.
    pub(crate) fn stats_of_line_up(&self, index: usize, lineup: &Lineup) -> Lineup {
        let line_up = &self.line_ups[index];
        self.overlaid(line_up.casting.stats_in(&self.fielding(lineup)), Some(&line_up.metric))
    }

    fn overlaid(&self, mut all: Lineup, line_up: Option<&str>) -> Lineup {
        for tactic in self.tactics.iter().filter(|tactic| tactic.line_up.as_deref() == line_up) {
            if let Ok(team) = self.scenario.team_index(&tactic.team)
                && let Ok(stats) = all[team].1.with(&tactic.stat, tactic.value)
            {
                all[team].1 = stats;
            }
        }
        all
    }
}
