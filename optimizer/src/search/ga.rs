//! A genetic algorithm on genevo's operators, with a regression that screens its children.
//!
//! genevo's own `Simulator` scores one genome at a time and cannot be saved, so the operators are
//! driven from here, and only in ways that never make them score a genome.

use super::surrogate::{Memory, Surrogate};
use super::{Aims, Problem, Score, Search};
use dainte_sim::internal::container;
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
/// A mutation changes at most this share of the genes on average.
const MUTATED_SHARE: f64 = 0.5;
/// While the genomes lie far apart, a regression would lead to the broadest hill and not to the
/// highest. So for this many generations their own scores alone choose among them.
const UNGUIDED: u32 = 5;
/// With more genes than this, the recent scores are too few to say what each of them does.
const MOST_MODELLED: usize = 100;

/// How children are made.
#[derive(Clone, Copy)]
struct Breeding {
    /// The children that are bred for each place, of which the regression keeps the best.
    litter: usize,

    mutator: GaussianMutator,
}

const FOR_A_PEAK: Breeding =
    Breeding { litter: 3, mutator: GaussianMutator { genes: 2.5, sizes: (0.02, 0.3) } };
/// Many genomes meet a target, so there it pays more to be exact than to look far.
const FOR_TARGETS: Breeding =
    Breeding { litter: 6, mutator: GaussianMutator { genes: 1.5, sizes: (0.02, 0.2) } };

/// Tournament selection, uniform crossover, Gaussian mutation and a few survivors.
///
/// A regression on all its recent scores helps to rank the parents and chooses among the children.
/// Its favourite is the mean of the better half of those.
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
        let is_guided = self.generation > UNGUIDED || !self.aims.targets.is_empty();
        let order = match &surrogate {
            Some(surrogate) if is_guided => best_first(&surrogate.merits_of_last(size)),
            _ => Score::ranking(scores),
        };
        // genevo wants a fitness that is `Ord`, so it gets ranks.
        let mut ranks = vec![0; size];
        order.into_iter().rev().enumerate().for_each(|(rank, index)| ranks[index] = rank);
        let parents = Rc::new(std::mem::take(&mut self.population));

        let breeding = if self.aims.targets.is_empty() { FOR_A_PEAK } else { FOR_TARGETS };
        let places = size - size.div_ceil(SURVIVOR_ONE_IN);
        let mut children;
        if let Some(surrogate) = &surrogate {
            let litter = if is_guided { breeding.litter } else { 1 };
            let candidates = breeding.breed(&parents, &ranks, litter * places, random);
            let merits: Vec<_> = candidates.iter().map(|child| surrogate.merit(child)).collect();
            children = best_first(&merits)[..places]
                .iter()
                .map(|&index| candidates[index].clone())
                .collect::<Vec<_>>();
            self.favourite = Some(surrogate.aimed(mean(&children[..places.div_ceil(2)])));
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

impl Breeding {
    fn breed(
        self,
        parents: &[Vec<f64>],
        ranks: &[usize],
        count: usize,
        random: &mut Prng,
    ) -> Vec<Vec<f64>> {
        let mut children = Vec::with_capacity(count + 1);
        while children.len() < count {
            let couple = [(); 2].map(|()| parents[tournament(ranks, random)].clone());
            let twins = UniformCrossBreeder::new().crossover(couple.into(), random);
            children.extend(twins.into_iter().map(|child| self.mutator.mutate(child, random)));
        }
        children.truncate(count);
        children
    }
}

/// The best of a few genomes. genevo's own selector takes time that grows with the square of the population.
fn tournament(ranks: &[usize], random: &mut Prng) -> usize {
    let entrants = (0..TOURNAMENT.min(ranks.len())).map(|_| random_index(random, ranks.len()));
    entrants.max_by_key(|&entrant| ranks[entrant]).expect("a population is never empty")
}

#[derive(Clone, Copy)]
struct GaussianMutator {
    /// How many it changes on average.
    genes: f64,
    /// Its standard deviation lies between these, evenly on a log scale, so that a run has both
    /// leaps and fine steps at any age.
    sizes: (f64, f64),
}

impl GeneticOperator for GaussianMutator {
    fn name() -> String {
        "Gaussian-Mutator".into()
    }
}

impl MutationOp<Vec<f64>> for GaussianMutator {
    fn mutate<R: Rng + Sized>(&self, mut genome: Vec<f64>, random: &mut R) -> Vec<f64> {
        let key = Key::new(random.next_u64());
        let chance = (self.genes / genome.len() as f64).min(MUTATED_SHARE);
        let (least, most) = self.sizes;
        let size = least * libm::pow(most / least, key.uniform());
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
