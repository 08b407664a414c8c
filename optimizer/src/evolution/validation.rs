//! Validation: the best of a generation challenge the champion, on matches that stay the same all run.

use super::state::Lineage;
use crate::experiment::Population;
use crate::played::Played;
use crate::search::{AnySearch, Score};

/// The best this many of a generation challenge the champion, besides the search's own favourite.
const CHALLENGERS: usize = 2;

pub(super) struct Validation {
    /// From training.
    scores: Vec<Score>,
    /// The champion, or before there is one the start, and then its challengers.
    field: Vec<Vec<f64>>,
    /// The champion's score, if that still holds.
    standing: Option<f64>,
    has_champion: bool,
}

/// What one population's matches came to in one generation.
pub(super) struct Trial {
    /// From training.
    pub scores: Vec<Score>,
    pub new_champion: Option<Vec<f64>>,
    pub validated: f64,
}

impl Validation {
    pub fn new(
        scores: Vec<Score>,
        population: &Population,
        search: &dyn AnySearch,
        lineage: &Lineage,
        score_stands: bool,
    ) -> Self {
        let champion = lineage.champions.last().map(|champion| champion.point.clone());
        if population.problem.target.is_some()
            && let Some(favourite) = search.favourite()
        {
            let has_champion = champion.as_ref() == Some(&favourite);
            return Self { scores, field: vec![favourite], standing: None, has_champion };
        }
        let has_champion = champion.is_some();
        let best = Score::ranking(&scores)
            .into_iter()
            .take(CHALLENGERS)
            .map(|at| search.ask()[at].clone());
        let holder = champion.or_else(|| population.problem.start.clone());
        let mut field = Vec::new();
        for point in holder.into_iter().chain(best).chain(search.favourite()) {
            if !field.contains(&point) {
                field.push(point);
            }
        }
        let last_score = lineage.records.last().map(|record| record.validated);
        let standing = if score_stands { last_score } else { None };
        Self { scores, field, standing, has_champion }
    }

    /// The points that have to play.
    pub fn entrants(&self) -> &[Vec<f64>] {
        &self.field[usize::from(self.standing.is_some())..]
    }

    /// Takes each entrant's matches.
    pub fn decide(&mut self, played: &[Played], population: &Population) -> Trial {
        let earned = played.iter().map(|played| population.objective.score(played));
        let validated: Vec<_> = self.standing.map(Score::new).into_iter().chain(earned).collect();
        let winner = Score::ranking(&validated)[0];
        Trial {
            scores: std::mem::take(&mut self.scores),
            new_champion: (winner > 0 || !self.has_champion).then(|| self.field[winner].clone()),
            validated: validated[winner].fitness,
        }
    }
}
