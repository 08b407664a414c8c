//! A league, after policy-space response oracles (Lanctot and others, 2017).
//!
//! Each side keeps every best response that it has found as a member. A round of generations looks
//! for the next one, against the other side's members as the equilibrium of their table weighs them.
//! The champion is that mixture. The table is played most where it decides the weights.

use crate::equilibrium::Equilibrium;

#[derive(Clone, Debug, Default)]
pub(crate) struct League {
    /// Each side's, the oldest first.
    pub members: [Vec<Member>; 2],
    /// For each member of the first side and each of the second, both their fitnesses on validation seeds.
    pub payoffs: Vec<Vec<[f64; 2]>>,
    /// The seeds behind each of those.
    pub seeds: Vec<Vec<usize>>,
    /// One for the end of each round.
    pub mixtures: Vec<Mixture>,
}

#[derive(Clone, Debug)]
pub(crate) struct Mixture {
    /// The generation after which it was the champion.
    pub since: u32,
    /// For each side, the weight of each member that it then had.
    pub weights: [Vec<f64>; 2],
}

/// How many seeds a pairing is to have.
#[derive(Clone, Copy)]
pub(crate) struct Precision {
    /// Any pairing.
    pub first: usize,
    /// That of a newcomer with a member of the other side's mixture.
    pub trial: usize,
    /// That of two members of the mixtures.
    pub full: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Member {
    /// The generation after which it joined.
    pub since: u32,
    pub point: Vec<f64>,
}

/// Whether a round ends with this generation. The first rounds are shorter than `round`: 1, 4, 16
/// and so on, as a best response to the baseline is easily found and soon out of date.
pub(super) fn ends_round(generation: u32, round: u32) -> bool {
    let mut end = 1;
    let mut length = 1;
    while end < generation {
        length = round.min(4 * length);
        end += length;
    }
    end == generation
}

impl League {
    /// Whether there is a payoff for each pair of members, and nothing else.
    pub fn is_whole(&self) -> bool {
        let [rows, columns] = self.members.each_ref().map(Vec::len);
        let is_of_members = |mixture: &Mixture| {
            mixture.weights[0].len() <= rows && mixture.weights[1].len() <= columns
        };
        rows > 0
            && columns > 0
            && self.mixtures.iter().all(is_of_members)
            && self.seeds.iter().map(Vec::len).eq(self.payoffs.iter().map(Vec::len))
            && self.payoffs.len() == rows
            && self.payoffs.iter().all(|row| {
                row.len() == columns && row.as_flattened().iter().all(|payoff| payoff.is_finite())
            })
    }

    /// Takes a member, unless it has that one already.
    pub fn admit(&mut self, side: usize, member: Member) {
        if self.members[side].iter().all(|other| other.point != member.point) {
            self.members[side].push(member);
        }
        let [rows, columns] = self.members.each_ref().map(Vec::len);
        self.payoffs.resize(rows, Vec::new());
        self.payoffs.iter_mut().for_each(|row| row.resize(columns, [0.0; 2]));
        self.seeds.resize(rows, Vec::new());
        self.seeds.iter_mut().for_each(|row| row.resize(columns, 0));
    }

    /// The pairs of members who are to meet next, each with how many more seeds. Those who have
    /// not met come first. Then the weights that the table gives say which pairings matter.
    pub fn open_pairings(&self, precision: Precision, generation: u32) -> Vec<([usize; 2], usize)> {
        let [rows, columns] = self.members.each_ref().map(Vec::len);
        let pairs = (0..rows).flat_map(|row| (0..columns).map(move |column| [row, column]));
        let unmet: Vec<_> =
            pairs.clone().filter(|&[row, column]| self.seeds[row][column] == 0).collect();
        if !unmet.is_empty() {
            return unmet.into_iter().map(|pair| (pair, precision.first)).collect();
        }
        let weights = self.weights();
        let more = |pair: [usize; 2]| {
            let is_mixed = [0, 1].map(|side| weights[side][pair[side]] > 0.0);
            let is_new = [0, 1].map(|side| self.members[side][pair[side]].since == generation);
            let wanted = match (is_mixed, is_new) {
                ([true, true], _) => precision.full,
                ([true, _], [_, true]) | ([_, true], [true, _]) => precision.trial,
                _ => 0,
            };
            let played = self.seeds[pair[0]][pair[1]];
            (played < wanted).then(|| (pair, (wanted - played).min(3 * played)))
        };
        pairs.filter_map(more).collect()
    }

    /// Adds both fitnesses of a pair over some more `seeds`.
    pub fn enter(&mut self, [row, column]: [usize; 2], fitnesses: [f64; 2], seeds: usize) {
        self.seeds[row][column] += seeds;
        let share = seeds as f64 / self.seeds[row][column] as f64;
        for (payoff, fitness) in self.payoffs[row][column].iter_mut().zip(fitnesses) {
            *payoff += share * (fitness - *payoff);
        }
    }

    /// For each side, the weight of each member.
    pub fn weights(&self) -> [Vec<f64>; 2] {
        let leads: Vec<Vec<f64>> = self
            .payoffs
            .iter()
            .map(|row| row.iter().map(|[own, other]| own - other).collect())
            .collect();
        let Equilibrium { rows, columns, .. } = Equilibrium::of(&leads);
        [rows, columns]
    }

    fn payoff(&self, side: usize, member: usize, other: usize) -> f64 {
        if side == 0 { self.payoffs[member][other][0] } else { self.payoffs[other][member][1] }
    }

    fn least(&self, side: usize, against: impl Fn(usize) -> f64) -> f64 {
        (0..self.members[1 - side].len()).map(against).fold(f64::INFINITY, f64::min)
    }

    /// A member's least fitness against any of the other side.
    pub fn worst(&self, side: usize, member: usize) -> f64 {
        self.least(side, |other| self.payoff(side, member, other))
    }

    /// A mixture's least fitness against any member of the other side.
    pub fn worst_of_mixture(&self, side: usize, mixture: &Mixture) -> f64 {
        let weights = || mixture.weights[side].iter().enumerate();
        self.least(side, |other| {
            weights().map(|(member, weight)| weight * self.payoff(side, member, other)).sum()
        })
    }

    /// The member whose [worst](Self::worst) is the best.
    pub fn safest(&self, side: usize) -> usize {
        let members = 0..self.members[side].len();
        members.max_by(|&a, &b| self.worst(side, a).total_cmp(&self.worst(side, b))).unwrap_or(0)
    }
}
