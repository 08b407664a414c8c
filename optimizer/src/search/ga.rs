//! A genetic algorithm on genevo's operators.
//!
//! genevo's own `Simulator` scores one genome at a time and cannot be saved, so the operators are
//! driven from here, and only in ways that never make them score a genome.

use super::{Problem, Score, Search};
use dainte_sim::random::Key;
use genevo::algorithm::EvaluatedPopulation;
use genevo::genetic::FitnessFunction;
use genevo::operator::prelude::{ElitistReinserter, UniformCrossBreeder};
use genevo::operator::{CrossoverOp, GeneticOperator, MutationOp, ReinsertionOp};
use genevo::population::{GenomeBuilder, ValueEncodedGenomeBuilder};
use genevo::random::{Prng, Rng, SeedableRng, random_index};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

const TOURNAMENT: usize = 3;
/// One in this many of a population survives into the next, to be scored again.
const SURVIVOR_ONE_IN: usize = 12;
/// Genes that a mutation changes on average, and at most this share of them.
const MUTATED_GENES: f64 = 2.5;
const MUTATED_SHARE: f64 = 0.5;
/// A mutation's standard deviation lies between these, evenly on a log scale, so that a run has
/// both leaps and fine steps at any age.
const MUTATION_SIZES: (f64, f64) = (0.02, 0.3);

/// Tournament selection, uniform crossover, Gaussian mutation and a few survivors.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ga {
    #[serde(with = "super::v1")]
    problem: Problem,
    generation: u32,
    population: Vec<Vec<f64>>,
}

impl Search for Ga {
    fn new(problem: &Problem) -> Result<Self, String> {
        problem.check(2)?;
        let builder = ValueEncodedGenomeBuilder::new(problem.dimensions, 0.0, 1.0);
        // Each has a generator of its own: genevo's `build_population` reuses random numbers.
        let population = problem
            .blind_points(0, |key| builder.build_genome(0, &mut Prng::seed_from_u64(key.bits())));
        Ok(Self { problem: problem.clone(), generation: 0, population })
    }

    fn ask(&self) -> &[Vec<f64>] {
        &self.population
    }

    fn tell(&mut self, scores: &[Score]) {
        let size = self.population.len();
        assert_eq!(scores.len(), size, "tell needs a score for each point");
        self.generation += 1;
        let random = &mut Prng::seed_from_u64(self.problem.key(self.generation).bits());
        // genevo wants a fitness that is `Ord`, so it gets ranks.
        let mut ranks = vec![0; size];
        Score::ranking(scores)
            .into_iter()
            .rev()
            .enumerate()
            .for_each(|(rank, index)| ranks[index] = rank);
        let places = size - size.div_ceil(SURVIVOR_ONE_IN);
        let winners: Vec<_> =
            (0..places.next_multiple_of(2)).map(|_| tournament(&ranks, random)).collect();
        let scored = EvaluatedPopulation::new(
            Rc::new(std::mem::take(&mut self.population)),
            ranks,
            size - 1,
            0,
            size / 2,
        );

        let parents = scored.individuals();
        let mut children = Vec::with_capacity(places + 1);
        for couple in winners.chunks(2) {
            let couple = couple.iter().map(|&winner| parents[winner].clone()).collect();
            let twins = UniformCrossBreeder::new().crossover(couple, random);
            children.extend(twins.into_iter().map(|child| GaussianMutator.mutate(child, random)));
        }
        children.truncate(places);
        self.population =
            ElitistReinserter::new(NeverAsked, true, 1.0).combine(&mut children, &scored, random);
    }
}

/// The best of a few genomes. genevo's own selector takes time that grows with the square of the population.
fn tournament(ranks: &[usize], random: &mut Prng) -> usize {
    let entrants = (0..TOURNAMENT.min(ranks.len())).map(|_| random_index(random, ranks.len()));
    entrants.max_by_key(|&entrant| ranks[entrant]).expect("a population is never empty")
}

#[derive(Clone)]
struct GaussianMutator;

impl GeneticOperator for GaussianMutator {
    fn name() -> String {
        "Gaussian-Mutator".into()
    }
}

impl MutationOp<Vec<f64>> for GaussianMutator {
    fn mutate<R: Rng + Sized>(&self, mut genome: Vec<f64>, random: &mut R) -> Vec<f64> {
        let key = Key::new(random.next_u64());
        let chance = (MUTATED_GENES / genome.len() as f64).min(MUTATED_SHARE);
        let size = MUTATION_SIZES.0 * libm::pow(MUTATION_SIZES.1 / MUTATION_SIZES.0, key.uniform());
        for (index, gene) in
            (0..).zip(&mut genome).filter(|(index, _)| key.with(*index).uniform() < chance)
        {
            // Clamping, unlike reflecting, lets a gene settle on a bound, where many stats are best.
            *gene = (*gene + size * key.with(index).normal()).clamp(0.0, 1.0);
        }
        genome
    }
}

/// The reinserter scores children only when there are more than places for them, which is never.
#[derive(Clone)]
struct NeverAsked;

impl FitnessFunction<Vec<f64>, usize> for NeverAsked {
    fn fitness_of(&self, _: &Vec<f64>) -> usize {
        unreachable!("the children are cut to the places left")
    }

    fn average(&self, ranks: &[usize]) -> usize {
        ranks.len() / 2
    }

    fn highest_possible_fitness(&self) -> usize {
        usize::MAX
    }

    fn lowest_possible_fitness(&self) -> usize {
        0
    }
}
