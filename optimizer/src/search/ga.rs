//! A genetic algorithm on genevo's operators, with a regression that screens its children.
//!
//! genevo's own `Simulator` scores one genome at a time and cannot be saved, so the operators are
//! driven from here, and only in ways that never make them score a genome.

use super::breeding::{Breeding, FOR_A_PEAK, FOR_MANY_GENES, FOR_TARGETS};
use super::surrogate::{Memory, Surrogate};
use super::{Aims, Problem, Score, Search};
use dainte_sim::internal::container;
use genevo::algorithm::EvaluatedPopulation;
use genevo::genetic::FitnessFunction;
use genevo::operator::ReinsertionOp;
use genevo::operator::prelude::ElitistReinserter;
use genevo::population::{GenomeBuilder, ValueEncodedGenomeBuilder};
use genevo::random::{Prng, SeedableRng};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// While the genomes lie far apart, a regression would lead to the broadest hill and not to the
/// highest. So it has little say at first, for one generation for each so many genomes.
const GENOMES_FOR_EACH_UNGUIDED: usize = 7;
/// Until then, it chooses among only this many children for each place, and does not rank the parents.
const UNGUIDED_LITTER: usize = 2;
/// With more genes than this, the recent scores are too few to say what each of them does.
const MOST_MODELLED: usize = 100;

/// Tournament selection, uniform crossover, Gaussian mutation and survivors.
///
/// A regression on all its recent scores helps to rank the parents and chooses among the children.
/// Its favourite is the middle of the better half of those.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ga {
    #[serde(with = "super::v1")]
    problem: Problem,
    generation: u32,
    population: Vec<Vec<f64>>,
    aims: Aims,
    memory: Memory,
    favourite: Option<Vec<f64>>,
}

impl Search for Ga {
    const POOLS_SCORES: bool = true;

    fn new(problem: &Problem) -> Result<Self, String> {
        problem.check(2)?;
        let builder = ValueEncodedGenomeBuilder::new(problem.dimensions, 0.0, 1.0);
        // Each has a generator of its own: genevo's `build_population` reuses random numbers.
        let population = problem
            .blind_points(0, |key| builder.build_genome(0, &mut Prng::seed_from_u64(key.bits())));
        Ok(Self {
            problem: problem.clone(),
            generation: 0,
            population,
            aims: problem.aims.clone(),
            memory: Memory::default(),
            favourite: problem.start.clone(),
        })
    }

    fn from_version_1(bytes: &[u8], problem: &Problem) -> Result<Self, String> {
        let super::v1::Ga { problem: stored, generation, population } = container::decode(bytes)?;
        Ok(Self { problem: stored, generation, population, favourite: None, ..Self::new(problem)? })
    }

    fn ask(&self) -> &[Vec<f64>] {
        &self.population
    }

    fn tell(&mut self, scores: &[Score]) {
        let size = self.population.len();
        assert_eq!(scores.len(), size, "tell needs a score for each point");
        self.generation += 1;
        let random = &mut Prng::seed_from_u64(self.problem.key(self.generation).bits());
        let mut surrogate = None;
        if self.problem.dimensions <= MOST_MODELLED {
            self.memory.add(&self.population, scores, &self.aims, self.generation);
            surrogate = Some(Surrogate::fit(&self.memory, &self.aims));
        }
        let is_guided = self.generation as usize > size.div_ceil(GENOMES_FOR_EACH_UNGUIDED)
            || !self.aims.targets.is_empty();
        let order = match &surrogate {
            Some(surrogate) if is_guided => best_first(&surrogate.merits_of_last(size)),
            _ => Score::ranking(scores),
        };
        // genevo wants a fitness that is `Ord`, so it gets ranks.
        let mut ranks = vec![0; size];
        order.into_iter().rev().enumerate().for_each(|(rank, index)| ranks[index] = rank);
        let parents = Rc::new(std::mem::take(&mut self.population));

        let breeding = self.breeding();
        let places = size - breeding.survivors(size);
        let mut children;
        if let Some(surrogate) = &surrogate {
            let litter = if is_guided { breeding.litter } else { UNGUIDED_LITTER };
            let candidates = breeding.breed(&parents, &ranks, litter * places, random);
            let merits: Vec<_> = candidates.iter().map(|child| surrogate.merit(child)).collect();
            children = best_first(&merits)[..places]
                .iter()
                .map(|&index| candidates[index].clone())
                .collect::<Vec<_>>();
            let better = &children[..places.div_ceil(2)];
            self.favourite = Some(if self.aims.targets.is_empty() {
                middle(better)
            } else {
                surrogate.aimed(mean(better))
            });
        } else {
            children = breeding.breed(&parents, &ranks, places, random);
            self.favourite = Some(mean(&children));
        }
        let scored = EvaluatedPopulation::new(parents, ranks, size - 1, 0, size / 2);
        self.population =
            ElitistReinserter::new(NeverAsked, true, 1.0).combine(&mut children, &scored, random);
    }

    fn favourite(&self) -> Option<Vec<f64>> {
        self.favourite.clone()
    }
}

impl Ga {
    fn breeding(&self) -> Breeding {
        if !self.aims.targets.is_empty() {
            FOR_TARGETS
        } else if self.problem.dimensions <= MOST_MODELLED {
            FOR_A_PEAK
        } else {
            FOR_MANY_GENES
        }
    }
}

fn best_first(merits: &[f64]) -> Vec<usize> {
    let mut order: Vec<_> = (0..merits.len()).collect();
    order.sort_by(|&a, &b| merits[b].total_cmp(&merits[a]));
    order
}

fn mean(points: &[Vec<f64>]) -> Vec<f64> {
    let of_gene =
        |gene: usize| points.iter().map(|point| point[gene]).sum::<f64>() / points.len() as f64;
    (0..points[0].len()).map(of_gene).collect()
}

/// For each gene, the mean of the middle half of its values. A few points on another hill then do
/// not pull it into the valley between.
fn middle(points: &[Vec<f64>]) -> Vec<f64> {
    let of_gene = |gene: usize| {
        let mut values: Vec<_> = points.iter().map(|point| point[gene]).collect();
        values.sort_by(f64::total_cmp);
        let left_out = (values.len() - 1) / 4;
        let kept = &values[left_out..values.len() - left_out];
        kept.iter().sum::<f64>() / kept.len() as f64
    };
    (0..points[0].len()).map(of_gene).collect()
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
