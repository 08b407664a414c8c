//! One generation: train, validate, and only then change anything, so that a stop loses nothing.

use super::Run;
use super::race::race;
use crate::evaluate::Evaluator;
use crate::search::{Problem, Score};
use crate::statistics::Tally;
use crate::store::HistoryRow;
use crate::store::checkpoint::Record;
use crate::{Error, seeds};
use std::time::Instant;

/// The best this many of a generation challenge the champion, besides the search's own favourite.
const CHALLENGERS: usize = 2;

/// What one population's matches came to.
struct Trial {
    scores: Vec<Score>,
    new_champion: Option<Vec<f64>>,
    validated: f64,
    spent: u64,
}

impl Run {
    pub(super) fn generation(&mut self, evaluator: &mut Evaluator) -> Result<(), Error> {
        let started = Instant::now();
        let trials: Vec<_> = (0..self.populations.len())
            .map(|index| self.trial(index, evaluator))
            .collect::<Result<_, _>>()?;
        let state = &mut self.state;
        state.generation += 1;
        state.matches += trials.iter().map(|trial| trial.spent).sum::<u64>();
        state.seconds += started.elapsed().as_secs_f64();
        for ((trial, search), lineage) in
            trials.into_iter().zip(&mut self.searches).zip(&mut state.lineages)
        {
            let ranked: Vec<f64> = Score::ranking(&trial.scores)
                .into_iter()
                .map(|index| trial.scores[index].fitness)
                .collect();
            lineage.records.push(Record {
                matches: state.matches,
                seconds: state.seconds,
                best: ranked[0],
                mean: ranked.iter().sum::<f64>() / ranked.len() as f64,
                median: f64::midpoint(ranked[ranked.len() / 2], ranked[(ranked.len() - 1) / 2]),
                worst: ranked[ranked.len() - 1],
                validated: trial.validated,
                diversity: diversity(search.points()),
            });
            lineage.champions.extend(trial.new_champion.map(|point| (state.generation, point)));
            search.learn(&trial.scores);
        }
        Ok(())
    }

    fn trial(&self, index: usize, evaluator: &mut Evaluator) -> Result<Trial, Error> {
        let (evolve, seed, generation) =
            (&self.experiment.evolve, self.experiment.seed, self.state.generation + 1);
        let (search, lineage, mut contest) =
            (&self.searches[index], &self.state.lineages[index], self.contest(index));
        let population = contest.population;
        let points: Vec<&[f64]> = search.points().iter().map(Vec::as_slice).collect();
        let Problem { population: size, dimensions, .. } = population.problem;
        let is_point = |point: &[f64]| {
            point.len() == dimensions && point.iter().all(|gene| (0.0..=1.0).contains(gene))
        };
        let favourite = search.belief();
        if points.len() != size || !points.iter().copied().chain(favourite.as_deref()).all(is_point)
        {
            return Err(Error::Failed(format!(
                "the search {:?} must ask for {size} points, each of {dimensions} numbers from 0 to 1",
                evolve.algorithm()
            )));
        }
        let training = |at| seeds::training(seed, generation, at);
        let scores = match evolve.racing {
            true => race(&mut contest, evaluator, &points, evolve.matches, training)?,
            false => contest
                .play(evaluator, &points, 0..evolve.matches, training)?
                .iter()
                .map(|played| population.objective.score(played))
                .collect(),
        };

        // Against fixed opponents the champion's score stands. Against evolving ones it is earned anew.
        let champion = lineage.champions.last().map(|champion| champion.1.as_slice());
        let standing = lineage
            .records
            .last()
            .map(|record| record.validated)
            .filter(|_| self.populations.len() == 1);
        let best = Score::ranking(&scores).into_iter().take(CHALLENGERS).map(|at| points[at]);
        let mut field: Vec<&[f64]> = Vec::new();
        for point in champion
            .or(population.problem.start.as_deref())
            .into_iter()
            .chain(best)
            .chain(favourite.as_deref())
        {
            if !field.contains(&point) {
                field.push(point);
            }
        }
        let unscored = &field[usize::from(standing.is_some())..];
        let played = contest
            .play(evaluator, unscored, 0..evolve.validation, |at| seeds::validation(seed, at))?;
        let validated: Vec<_> = standing
            .map(Score::new)
            .into_iter()
            .chain(played.iter().map(|played| population.objective.score(played)))
            .collect();
        let winner = Score::ranking(&validated)[0];
        let new_champion = (champion != Some(field[winner])).then(|| field[winner].to_vec());
        Ok(Trial {
            scores,
            new_champion,
            validated: validated[winner].fitness,
            spent: contest.spent,
        })
    }

    /// The rows of `history.csv` for a generation.
    pub(super) fn rows(&self, generation: u32) -> Vec<HistoryRow> {
        let row = |(population, lineage): (
            &crate::experiment::Population,
            &crate::store::checkpoint::Lineage,
        )| {
            let Record { matches, seconds, best, mean, median, worst, validated, diversity } =
                lineage.records[generation as usize - 1];
            HistoryRow {
                generation,
                team: population.name.clone(),
                matches,
                seconds,
                best,
                mean,
                median,
                worst,
                validated,
                diversity,
            }
        };
        self.populations.iter().zip(&self.state.lineages).map(row).collect()
    }
}

fn diversity(points: &[Vec<f64>]) -> f64 {
    let deviation =
        |gene: usize| points.iter().map(|point| point[gene]).collect::<Tally>().variance().sqrt();
    (0..points[0].len()).map(deviation).sum::<f64>() / points[0].len() as f64
}
