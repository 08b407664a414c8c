//! Genes in the unit cube become a team's stats, within its budget.

use dainte_sim::DaintePlayerStats;
use std::ops::Range;

/// A genome over budget is scaled to just this share of it, so that rounding never leaves it over.
const JUST_UNDER: f64 = 1.0 - 1e-12;

/// A stat that evolves, with the bounds and price that the experiment gives it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gene {
    /// The stat's name.
    pub name: &'static str,
    /// The least that it evolves to.
    pub min: f64,
    /// The most. It is infinite for a range that only the range outside it limits.
    pub max: f64,
    /// The points that it spends at `max`.
    pub cost: f64,
    pub(crate) inside: Option<&'static str>,
    /// Where its numbers lie among the stats' values.
    pub(crate) span: Range<usize>,
}

/// What evolves of one team.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Genome {
    /// The team's index.
    pub team: usize,
    /// The stats that evolve, in the order of their declaration.
    pub genes: Vec<Gene>,
    /// The points that they may spend together. Stats that do not evolve spend none.
    pub budget: f64,
    /// The team's stats as written: the values of those that do not evolve.
    pub baseline: DaintePlayerStats,
}

impl Genome {
    /// How many numbers evolve.
    pub fn dimensions(&self) -> usize {
        self.numbers().count()
    }

    /// Whether a stat is among its genes.
    pub fn evolves(&self, stat: &str) -> bool {
        self.genes.iter().any(|gene| gene.name == stat)
    }

    /// Each evolving number's gene, and its index among the stats' values.
    fn numbers(&self) -> impl Iterator<Item = (&Gene, usize)> {
        self.genes.iter().flat_map(|gene| gene.span.clone().map(move |index| (gene, index)))
    }

    /// The values that a gene spans, given the values of the stats before it.
    pub(crate) fn bounds(&self, gene: &Gene, values: &[f64]) -> (f64, f64) {
        let outer = gene.inside.and_then(|name| self.baseline.find(name).ok());
        // A range between the two that does not evolve has shrunk to fit, or will.
        let limit = outer.map_or(f64::INFINITY, |(stat, span)| {
            let outermost = stat.inside.and_then(|name| self.baseline.find(name).ok());
            outermost.map_or(f64::INFINITY, |(_, span)| values[span.start]).min(values[span.start])
        });
        (gene.min.min(limit), gene.max.min(limit))
    }

    fn cost_of(&self, shares: &[f64]) -> f64 {
        self.numbers()
            .zip(shares)
            .map(|((gene, _), share)| gene.cost * share / gene.span.len() as f64)
            .sum()
    }

    /// The stats of a point in the unit cube. Over budget, the shares that cost are scaled down together.
    pub fn stats(&self, point: &[f64]) -> DaintePlayerStats {
        let shares: Vec<f64> =
            point.iter().map(|&share| if share > 0.0 { share.min(1.0) } else { 0.0 }).collect();
        let spent = self.cost_of(&shares);
        let scale = if spent > self.budget { self.budget / spent * JUST_UNDER } else { 1.0 };
        let mut values = self.baseline.values().to_vec();
        for ((gene, index), share) in self.numbers().zip(shares) {
            let (low, high) = self.bounds(gene, &values);
            values[index] =
                (low + (high - low) * share * if gene.cost > 0.0 { scale } else { 1.0 }).min(high);
        }
        self.baseline.with_values(values).expect("values within checked bounds are valid")
    }

    /// The point in the unit cube nearest to these stats, which must have the baseline's brain.
    pub fn point(&self, stats: &DaintePlayerStats) -> Vec<f64> {
        self.shares(stats).map(|share| share.clamp(0.0, 1.0)).collect()
    }

    /// How far each evolving number lies from its lower bound to its upper.
    fn shares(&self, stats: &DaintePlayerStats) -> impl Iterator<Item = f64> {
        self.numbers().map(|(gene, index)| {
            let (low, high) = self.bounds(gene, stats.values());
            if high > low { (stats.values()[index] - low) / (high - low) } else { 0.0 }
        })
    }

    /// The squared distance of some stats from the baseline, in the unit cube.
    pub(crate) fn squared_change(&self, stats: &DaintePlayerStats) -> f64 {
        self.shares(stats)
            .zip(self.shares(&self.baseline))
            .map(|(new, old)| (new - old) * (new - old))
            .sum()
    }

    /// The points that these stats would spend, where one above its upper bound costs more than at it.
    pub(crate) fn price(&self, stats: &DaintePlayerStats) -> f64 {
        self.cost_of(&self.shares(stats).map(|share| share.max(0.0)).collect::<Vec<_>>())
    }

    /// The points of the budget that these stats spend.
    pub fn spent(&self, stats: &DaintePlayerStats) -> f64 {
        self.cost_of(&self.point(stats))
    }
}
