//! How the genetic algorithm makes children: by tournaments, crossover and mutation.

use crate::statistics::Tally;
use dainte_sim::random::Key;
use genevo::operator::prelude::UniformCrossBreeder;
use genevo::operator::{CrossoverOp, GeneticOperator, MutationOp};
use genevo::random::{Prng, Rng, random_index};

const TOURNAMENT: usize = 3;
/// The leaps of a mutation change at most this share of the genes on average.
const LEAPING_SHARE: f64 = 0.5;

#[derive(Clone, Copy)]
pub(super) struct Breeding {
    /// The children that are bred for each place, of which the regression keeps the best.
    pub litter: usize,
    /// The share of a population that survives into the next, to be scored again.
    surviving: f64,
    leaps: Leaps,
    /// Every gene also moves by this share of its standard deviation among the parents. Otherwise a
    /// gene that matters little would lose its variety before the scores have shown where it is best.
    scatter: f64,
}

/// Changes to a few genes, whose size does not depend on the population.
#[derive(Clone, Copy)]
struct Leaps {
    /// How many genes leap on average.
    genes: f64,
    /// Their standard deviation lies between these, evenly on a log scale, so that a run has both
    /// long and short ones at any age.
    sizes: (f64, f64),
}

/// With many survivors, a genome on a narrow hill has time to show that it was not only lucky.
pub(super) const FOR_A_PEAK: Breeding = Breeding {
    litter: 7,
    surviving: 0.4,
    leaps: Leaps { genes: 2.5, sizes: (0.04, 0.4) },
    scatter: 0.65,
};
/// Many genomes meet a target, so there it pays more to be exact than to look far.
pub(super) const FOR_TARGETS: Breeding = Breeding {
    litter: 6,
    surviving: 1.0 / 12.0,
    leaps: Leaps { genes: 1.5, sizes: (0.02, 0.2) },
    scatter: 0.0,
};
/// With no regression to choose among the children, they have to stay nearer to their parents.
pub(super) const FOR_MANY_GENES: Breeding = Breeding {
    litter: 1,
    surviving: 1.0 / 12.0,
    leaps: Leaps { genes: 2.5, sizes: (0.02, 0.3) },
    scatter: 0.0,
};

impl Breeding {
    /// How many of a population of this `size` survive.
    pub fn survivors(self, size: usize) -> usize {
        (size as f64 * self.surviving).ceil() as usize
    }

    /// A parent with a higher rank is a better one.
    pub fn breed(
        self,
        parents: &[Vec<f64>],
        ranks: &[usize],
        count: usize,
        random: &mut Prng,
    ) -> Vec<Vec<f64>> {
        let scatter_of = |gene: usize| {
            let values: Tally = parents.iter().map(|parent| parent[gene]).collect();
            self.scatter * values.variance().sqrt()
        };
        let scattered_genes = if self.scatter > 0.0 { parents[0].len() } else { 0 };
        let scatters = (0..scattered_genes).map(scatter_of).collect();
        let mutator = GaussianMutator { leaps: self.leaps, scatters };

        let mut children = Vec::with_capacity(count + 1);
        while children.len() < count {
            let couple = [(); 2].map(|()| parents[tournament(ranks, random)].clone());
            let twins = UniformCrossBreeder::new().crossover(couple.into(), random);
            children.extend(twins.into_iter().map(|child| mutator.mutate(child, random)));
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

#[derive(Clone)]
struct GaussianMutator {
    leaps: Leaps,
    /// The standard deviation by which each gene moves in any case. It is empty if none does.
    scatters: Vec<f64>,
}

impl GeneticOperator for GaussianMutator {
    fn name() -> String {
        "Gaussian-Mutator".into()
    }
}

impl MutationOp<Vec<f64>> for GaussianMutator {
    fn mutate<R: Rng + Sized>(&self, mut genome: Vec<f64>, random: &mut R) -> Vec<f64> {
        let key = Key::new(random.next_u64());
        let scatter_key = key.purpose("scatter");
        let chance = (self.leaps.genes / genome.len() as f64).min(LEAPING_SHARE);
        let (least, most) = self.leaps.sizes;
        let size = least * libm::pow(most / least, key.uniform());
        for (index, gene) in genome.iter_mut().enumerate() {
            let leap_key = key.with(index as u64);
            if leap_key.uniform() < chance {
                *gene += size * leap_key.normal();
            }
            if let Some(scatter) = self.scatters.get(index) {
                *gene += scatter * scatter_key.with(index as u64).normal();
            }
            // Clamping, unlike reflecting, lets a gene settle on a bound, where many stats are best.
            *gene = gene.clamp(0.0, 1.0);
        }
        genome
    }
}
