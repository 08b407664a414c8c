//! What each search of an experiment is given: its genomes, its objective and where to start.

use super::columns::CHANGE;
use super::definition::Over;
use super::{Experiment, Lineup};
use crate::genome::{Gene, Genome};
use crate::objective::{Objective, Term, bounds_of_sum};
use crate::search::{Goal, Problem};
use crate::target::MOST_MATCHES;
use dainte_sim::internal::Place;
use dainte_sim::random::Key;
use dainte_sim::{InputError, Scenario, Team};

/// Numbers in all the genomes of a generation.
const MOST_GENES: usize = 200_000_000;
/// How far a search first looks from stats that are known to be good, in the unit cube.
const FOCUSED_STEP: f64 = 0.1;

/// With `keep_close`, moving one stat across a quarter of its bounds costs as much as missing a target by 5%.
const PRICE_OF_CHANGE: f64 = 0.2;

/// Genomes that evolve together: one team's, or those of several teams joined.
#[derive(Clone, Debug)]
pub(crate) struct Population {
    pub name: String,
    pub genomes: Vec<Genome>,
    pub objective: Objective,
    pub problem: Problem,
    /// The genes that teams other than their own genome's play by too.
    shared: Vec<SharedGene>,
}

#[derive(Clone, Debug)]
struct SharedGene {
    name: &'static str,
    /// The indices of the genome that has it, and of one whose team shares the stat.
    holder: usize,
    sharer: usize,
}

fn shared_genes(genomes: &[Genome], scenario: &Scenario) -> Vec<SharedGene> {
    let mut shared = Vec::new();
    for (holder, genome) in genomes.iter().enumerate() {
        for Gene { name, .. } in &genome.genes {
            let sharers = (0..genomes.len()).filter(|&other| {
                other != holder && scenario.share_stat(name, genome.team, genomes[other].team)
            });
            shared.extend(sharers.map(|sharer| SharedGene { name, holder, sharer }));
        }
    }
    shared
}

impl Population {
    pub fn lineup(&self, mut point: &[f64]) -> Lineup {
        let team = |genome: &Genome| {
            let (own, rest) = point.split_at(genome.dimensions().min(point.len()));
            point = rest;
            (genome.team, genome.stats(own))
        };
        self.sharing(self.genomes.iter().map(team).collect())
    }

    /// Takes stats for each genome, and gives the genes that teams share to them all.
    pub fn sharing(&self, mut lineup: Lineup) -> Lineup {
        for &SharedGene { name, holder, sharer } in &self.shared {
            let value = lineup[holder].1.get(name).expect("a stat that teams share is one number");
            lineup[sharer].1 =
                lineup[sharer].1.with(name, value).expect("both teams have the stat");
        }
        lineup
    }

    /// Says what is wrong with some points that a user gave.
    pub fn check_points(&self, points: &[Vec<f64>]) -> Result<(), InputError> {
        let size = self.problem.dimensions;
        for (index, point) in points.iter().enumerate() {
            let cause = match point.iter().find(|gene| !(0.0..=1.0).contains(*gene)) {
                _ if point.len() != size => format!("it needs {size} genes, not {}", point.len()),
                Some(gene) => format!("each gene must be from 0 to 1, not {gene}"),
                None => continue,
            };
            return Err(Place::new(&format!("genome {index}")).error(cause));
        }
        Ok(())
    }

    pub fn baseline(&self) -> Lineup {
        self.genomes.iter().map(|genome| (genome.team, genome.baseline.clone())).collect()
    }
}

impl Experiment {
    /// Says why the experiment cannot evolve, if it can only be played.
    #[doc(hidden)]
    pub fn check_evolves(&self) -> Result<(), InputError> {
        if self.evolve.is_undecided {
            return Err(self.place.error(super::evolve::ask_for_teams(&self.scenario)));
        }
        if self.scenario.is_always_drawn() && self.evolve.objective().is_empty() {
            return Err(self.place.error(
                "no rule changes the first score and there is no game.wins, so every match is a draw; add one of those, or an evolve.objective",
            ));
        }
        let populations = self.populations()?;
        let matches = populations.len()
            * self.evolve.population
            * self.evolve.matches.unwrap_or(1)
            * self.matches_per_seed();
        if self.evolve.search.goal == Goal::Front
            && (populations.len() > 1 || self.evolve.objective().len() < 2)
        {
            return Err(self.search_error("needs one population, and an objective of two or more metrics, such as evolve.objective = { survival = {}, \"runners.running\" = { weight = -1 } }"));
        }
        self.check_adapts(populations.len())?;
        if self.evolve.round.is_some() {
            self.opponents().map_err(|cause| self.place.error(format!("a league {cause}")))?;
        }
        if matches > MOST_MATCHES {
            let whose = if populations.len() > 1 {
                format!(" of all {} rivals", populations.len())
            } else {
                String::new()
            };
            return Err(self.place.error(format!(
                "a generation{whose} has {matches} matches, over the limit of {MOST_MATCHES}; lower population or matches"
            )));
        }
        let least = self.least_generation() * populations.len() as u64;
        if let Some(most) = self.evolve.stop.matches.filter(|&most| most < least) {
            return Err(self.place.error(format!(
                "stop.matches is {most}, but one generation may take {least}; raise it, or lower population, matches or validation"
            )));
        }
        if self.evolve.is_outside() && populations.len() > 1 {
            return Err(self.search_error(
                "drives one population; evolve one team, or set evolve.mode = \"joint\"",
            ));
        }
        let genes: usize = populations.iter().map(|population| population.problem.dimensions).sum();
        if genes.saturating_mul(self.evolve.population) > MOST_GENES {
            return Err(self.place.error(format!(
                "{} genomes of {genes} numbers are over the limit of {MOST_GENES} in all; lower population, or make the network smaller",
                self.evolve.population
            )));
        }
        for population in populations {
            (self.evolve.search.start)(&population.problem)
                .map_err(|cause| self.search_error(&cause))?;
        }
        Ok(())
    }

    /// The matches that one population's generation may take, at the smallest sizes that the keys allow.
    pub(crate) fn least_generation(&self) -> u64 {
        let population = self.evolve.population;
        let sizes = self.evolve.sizes(population, self.evolve.matches.unwrap_or(1));
        sizes.seeds(population) * self.cost_of_seed()
    }

    /// The tactics of a side that keep adapting, which are all but those that are being tuned.
    pub(crate) fn free_tactics(
        &self,
        scenario: &Scenario,
        side: usize,
    ) -> Vec<(usize, &'static str)> {
        let mut tactics = self.tactics_of_side(scenario, side);
        let is_tuned = |&(team, name): &(usize, &str)| {
            self.evolve.genomes.iter().any(|genome| genome.team == team && genome.evolves(name))
        };
        tactics.retain(|tactic| self.evolve.adapting.is_empty() || !is_tuned(tactic));
        tactics
    }

    fn check_adapts(&self, populations: usize) -> Result<(), InputError> {
        for &side in &self.evolve.adapting {
            let name = &self.scenario.sides()[side];
            if self.free_tactics(&self.scenario, side).is_empty() {
                return Err(self.place.error(format!("adapt names {name:?}, which has no tactics left to adapt; leave those out of evolve.stats")));
            }
            if populations > 1 || matches!(self.evolve.search.goal, Goal::Front | Goal::Archive) {
                return Err(self.place.error("adapt needs one design to adapt to; set evolve.mode = \"joint\", and a search with one champion"));
            }
        }
        Ok(())
    }

    pub(crate) fn search_error(&self, cause: &str) -> InputError {
        self.place.error(format!("algorithm = {:?} {cause}", self.evolve.algorithm()))
    }

    pub(crate) fn populations(&self) -> Result<Vec<Population>, InputError> {
        let genomes =
            self.evolve.populations.iter().map(|range| &self.evolve.genomes[range.clone()]);
        genomes.enumerate().map(|(index, genomes)| self.population(index, genomes)).collect()
    }

    pub(super) fn objective_of(&self, terms: Vec<Term>, descriptors: Vec<usize>) -> Objective {
        Objective {
            bounds: bounds_of_sum(
                terms.iter().map(|term| term.bounds(&self.columns.bounds[term.column])),
            ),
            terms,
            descriptors,
            conditions: self.matches_per_seed(),
            is_of_worst: self.evolve.given.over == Some(Over::Worst),
            has_front: self.evolve.search.goal == Goal::Front,
            measurements: Vec::new(),
        }
    }

    fn population(&self, index: usize, genomes: &[Genome]) -> Result<Population, InputError> {
        let evolve = &self.evolve;
        let teams = self.scenario.teams();
        let name = genomes
            .iter()
            .map(|genome| teams[genome.team].name.as_str())
            .collect::<Vec<_>>()
            .join("+");
        let column = |name: &str| self.columns.find(name).expect("metrics were checked");
        let mut terms: Vec<_> = evolve
            .objective()
            .iter()
            .map(|(metric, goal)| Term {
                column: column(metric),
                weight: goal.weight,
                target: goal.target,
            })
            .collect();
        let follows_target = evolve.search.goal == Goal::MeetTarget;
        let has_one_term = terms.len() == 1;
        let mut price_of_change = None;
        if self.columns.has_change {
            let weights: f64 = terms
                .iter()
                .filter(|term| term.target.is_some())
                .map(|term| term.weight.abs())
                .sum();
            price_of_change = Some(PRICE_OF_CHANGE * weights);
            terms.push(Term {
                column: self.columns.names.len() - 1,
                weight: -PRICE_OF_CHANGE * weights,
                target: None,
            });
            debug_assert_eq!(self.columns.names.last().map(String::as_str), Some(CHANGE));
        } else if terms.is_empty() {
            let has_sides = self.scenario.game().enemies() == dainte_sim::Enemies::BySide;
            let opposes = |a: &Team, b: &Team| {
                if has_sides { a.side != b.side } else { a.role.opposes(b.role) }
            };
            let opposed = genomes
                .iter()
                .any(|a| genomes.iter().any(|b| opposes(&teams[a.team], &teams[b.team])));
            if opposed || genomes.iter().any(|genome| !self.columns.has_fitness[genome.team]) {
                let rules = self.scenario.game().rules();
                let example = &self.columns.names[0];
                return Err(self.place.error(format!(
                    "rules = {rules:?} gives {name:?} no fitness, so evolving needs an objective, \
                     such as evolve.objective = {{ {example} = {{ target = 0.5 }} }}"
                )));
            }
            terms = self
                .fitness_of(&genomes.iter().map(|genome| genome.team).collect::<Vec<_>>())
                .terms;
        }
        let start_of = |genome: &Genome| {
            evolve.start.iter().find(|start| start.0 == genome.team).map(|start| &start.1)
        };
        let start: Vec<f64> = genomes
            .iter()
            .flat_map(|genome| genome.point(start_of(genome).unwrap_or(&genome.baseline)))
            .collect();
        if start.is_empty() {
            return Err(self.place.error(format!("no stat of {name:?} is left to evolve")));
        }
        // Random weights make a network useless, so a genome with an array starts from its default too.
        let focused = self.columns.has_change
            || genomes.iter().any(|genome| {
                start_of(genome).is_some() || genome.genes.iter().any(|gene| gene.span.len() > 1)
            });
        let mut problem = Problem::new(
            start.len(),
            evolve.population,
            Key::new(self.seed).purpose("search").with(index as u64).bits(),
        );
        problem.start = Some(start);
        problem.step = focused.then_some(FOCUSED_STEP);
        problem.axes = evolve.descriptors.iter().map(|descriptor| descriptor.1).collect();
        let descriptors =
            evolve.descriptors.iter().map(|descriptor| column(&descriptor.0)).collect();
        let mut objective = self.objective_of(terms, descriptors);
        // The worst of some conditions is no sum of parts.
        let is_sum = !objective.is_of_worst || objective.conditions == 1;
        let is_measured = if follows_target { has_one_term } else { is_sum };
        if is_measured {
            objective = objective.measuring_targets(follows_target);
        }
        problem.aims.targets =
            objective.measurements.iter().map(|measurement| measurement.target).collect();
        let design = genomes.iter().flat_map(|genome| genome.point(&genome.baseline));
        problem.aims.design = price_of_change.map(|price| (design.collect(), price));
        Ok(Population {
            name,
            genomes: genomes.to_vec(),
            shared: shared_genes(genomes, &self.scenario),
            objective,
            problem,
        })
    }
}
