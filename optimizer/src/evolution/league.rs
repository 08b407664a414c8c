//! A league, after policy-space response oracles (Lanctot and others, 2017).
//!
//! Each side keeps every best response that it has found as a member. A round of generations looks
//! for the next one, against the other side's members as the equilibrium of their table weighs them.
//! The champion is the member whose worst pairing is the best.

use crate::equilibrium::Equilibrium;

#[derive(Clone, Debug, Default)]
pub(crate) struct League {
    /// Each side's, the oldest first.
    pub members: [Vec<Member>; 2],
    /// For each member of the first side and each of the second, both their fitnesses on validation seeds.
    pub payoffs: Vec<Vec<[f64; 2]>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Member {
    /// The generation after which it joined.
    pub since: u32,
    pub point: Vec<f64>,
}

/// Whether a round ends with this generation. The first rounds are shorter than `round`: 1, 2, 3
/// and so on, as a best response to the baseline is easily found and soon out of date.
pub(super) fn ends_round(generation: u32, round: u32) -> bool {
    let mut end = 0;
    let mut length = 0;
    while end < generation {
        length = round.min(length + 1);
        end += length;
    }
    end == generation
}

impl League {
    /// Whether there is a payoff for each pair of members, and nothing else.
    pub fn is_whole(&self) -> bool {
        let [rows, columns] = self.members.each_ref().map(Vec::len);
        rows > 0
            && columns > 0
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
    }

    /// The pairs of members who have not met, in the order in which [`Self::enter`] takes their payoffs.
    pub fn open_pairings(&self) -> Vec<[usize; 2]> {
        let met = |row: usize| self.payoffs.get(row).map_or(0, Vec::len);
        (0..self.members[0].len())
            .flat_map(|row| (met(row)..self.members[1].len()).map(move |column| [row, column]))
            .collect()
    }

    pub fn enter(&mut self, payoffs: impl Iterator<Item = [f64; 2]>) {
        let pairings = self.open_pairings();
        self.payoffs.resize(self.members[0].len(), Vec::new());
        pairings
            .into_iter()
            .zip(payoffs)
            .for_each(|([row, _], payoff)| self.payoffs[row].push(payoff));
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

    /// A member's least fitness against any of the other side.
    pub fn worst(&self, side: usize, member: usize) -> f64 {
        let against = |other: usize| {
            if side == 0 { self.payoffs[member][other][0] } else { self.payoffs[other][member][1] }
        };
        (0..self.members[1 - side].len()).map(against).fold(f64::INFINITY, f64::min)
    }

    /// The member whose [worst](Self::worst) is the best.
    pub fn safest(&self, side: usize) -> usize {
        let members = 0..self.members[side].len();
        members.max_by(|&a, &b| self.worst(side, a).total_cmp(&self.worst(side, b))).unwrap_or(0)
    }
}
