//! Validation: the contest for the championship, on matches that are new in each generation.
//!
//! A search's favourite rests on all its training matches, so it gets the benefit of the doubt,
//! and a few matches are enough to catch one that has gone wrong. A single genome may only have
//! been lucky in training, so it has to show that it is better.

use super::state::Lineage;
use crate::experiment::Population;
use crate::objective::Objective;
use crate::played::Played;
use crate::search::Score;
use crate::statistics::Tally;

/// In standard errors: how far behind a favourite may be, and how far ahead any other must be.
const FAVOURITES_ALLOWANCE: f64 = 2.0;
const CHALLENGERS_MARGIN: f64 = 1.0;
/// The best of many genomes is often ahead by this many standard errors of its score by luck alone.
const LUCK_OF_THE_BEST: f64 = 2.5;
/// A favourite that is no different from the last takes over this many times its own matches, or
/// `LEAST_INHERITED`, so that its figure is steady.
const INHERITED: usize = 2;
const LEAST_INHERITED: usize = 48;
/// The most seeds that a champion's figure is carried forward on.
const MOST_REMEMBERED: usize = 1024;

pub(super) struct Contest {
    /// The champion, or before there is one the start, and its matches so far.
    holder: Vec<f64>,
    standing: Played,
    /// Whether it plays again.
    is_replayed: bool,
    /// Its opponents have changed since its earlier matches.
    is_stale: bool,
    favourite: Option<Vec<f64>>,
    /// Its favourite is the champion, whatever it scores.
    is_uncontested: bool,
}

/// What one population's matches came to in one generation.
pub(super) struct Trial {
    /// From training.
    pub scores: Vec<Score>,
    pub new_champion: Option<Vec<f64>>,
    pub validated: f64,
    /// The matches behind that.
    pub standing: Played,
}

impl Contest {
    /// The champion plays again if its record `is_stale`, and as long as it holds on, so that its luck wears off.
    pub fn new(
        population: &Population,
        lineage: &Lineage,
        favourite: Option<Vec<f64>>,
        is_uncontested: bool,
        is_stale: bool,
    ) -> Self {
        let champion = lineage.champions.last();
        let start = population.problem.start.as_ref();
        let holder =
            champion.map(|champion| &champion.point).or(start).expect("an experiment has a start");
        let favourite = favourite.filter(|favourite| favourite != holder);
        let is_new =
            champion.is_some_and(|champion| champion.since as usize == lineage.records.len());
        let is_known = is_new && !is_stale && lineage.standing.matches() > 0;
        Self {
            holder: holder.clone(),
            standing: lineage.standing.clone(),
            is_replayed: favourite.is_none() || !is_known && !is_uncontested,
            favourite,
            is_uncontested,
            is_stale,
        }
    }

    /// The points that play while the generation trains.
    pub fn entrants(&self) -> impl Iterator<Item = &Vec<f64>> {
        self.is_replayed.then_some(&self.holder).into_iter().chain(&self.favourite)
    }

    /// Takes the matches of each of its entrants.
    pub fn take(&mut self, mut played: Vec<Played>, population: &Population) {
        let objective = &population.objective;
        let favourite = self.favourite.take().and_then(|point| Some((point, played.pop()?)));
        let replayed = played.pop();
        if let Some(more) = replayed.clone() {
            if self.is_stale {
                self.standing.keep_last(LEAST_INHERITED * objective.conditions);
            }
            self.standing.append(more);
        }
        let Some((point, own)) = favourite else { return };

        let yardstick = match &replayed {
            Some(latest) if self.is_stale => latest,
            _ => &self.standing,
        };
        let (lead, error) = lead(objective, &own, yardstick);
        // What the user gave is not given up for something that seems worse.
        let is_start = population.problem.start.as_ref() == Some(&self.holder);
        let allowance = if is_start { 0.0 } else { FAVOURITES_ALLOWANCE * error };
        if lead >= -allowance || self.is_uncontested {
            let inherited = (INHERITED * own.matches()).max(LEAST_INHERITED * objective.conditions);
            let is_alike = !is_start && lead.abs() < FAVOURITES_ALLOWANCE * error;
            self.standing.keep_last(if is_alike { inherited } else { 0 });
            self.standing.append(own);
            self.holder = point;
        }
    }

    /// Whether the generation's best genome is to challenge the holder. Where a favourite speaks
    /// for the search, that takes a `score` which is too good to be luck.
    pub fn admits(
        &self,
        point: &[f64],
        score: &Score,
        has_favourite: bool,
        objective: &Objective,
    ) -> bool {
        let own: Tally = objective.samples(&self.standing).into_iter().collect();
        let luck = LUCK_OF_THE_BEST * (own.variance() / score.samples.len() as f64).sqrt();
        let is_promising = !has_favourite || score.fitness > own.mean() + luck;
        is_promising && !self.is_uncontested && point != self.holder
    }

    pub fn challenge(&mut self, point: Vec<f64>, played: Played, objective: &Objective) {
        let (lead, error) = lead(objective, &played, &self.standing);
        if lead > CHALLENGERS_MARGIN * error {
            self.holder = point;
            self.standing = played;
        }
    }

    pub fn end(mut self, scores: Vec<Score>, lineage: &Lineage, objective: &Objective) -> Trial {
        let validated = objective.score(&self.standing).fitness;
        self.standing.keep_last(MOST_REMEMBERED * objective.conditions);
        let reigns = lineage.champions.last().is_some_and(|champion| champion.point == self.holder);
        Trial {
            scores,
            new_champion: (!reigns).then_some(self.holder),
            validated,
            standing: self.standing,
        }
    }
}

/// By how much the fitness of some matches is above that of others, and the standard error of that.
fn lead(objective: &Objective, own: &Played, other: &Played) -> (f64, f64) {
    if other.matches() == 0 {
        return (0.0, 0.0);
    }
    let [own, other] =
        [own, other].map(|played| objective.samples(played).into_iter().collect::<Tally>());
    // A few matches may happen to be alike, so both are taken to vary as much as the one that varies more.
    let variance = own.variance().max(other.variance());
    (own.mean() - other.mean(), (variance / own.count() + variance / other.count()).sqrt())
}
