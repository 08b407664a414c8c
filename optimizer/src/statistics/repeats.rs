//! The mean of several runs' champions, with the luck of both their searches and their test.
//!
//! Every run is tested on the same matches. If those happen to flatter one kind of champion, they
//! flatter it in every repeat, and the spread between repeats does not show that. So the scores are
//! read as a table of runs by matches, in which both the rows and the columns are random samples.

use super::{Estimate, Tally, Variance, Welch, reach};

/// How the champions of a group of repeats did on their test matches.
#[derive(Clone, Debug)]
pub struct Repeats {
    /// Of each run's mean.
    runs: Tally,
    matches: usize,
    test: Test,
}

#[derive(Clone, Debug)]
enum Test {
    Scored {
        /// For each match, the mean over the runs.
        means: Vec<f64>,
        /// The variance of a score that neither its run nor its match accounts for.
        residual: f64,
    },
    /// A standard error that the luck of the test cannot exceed.
    AtMost(f64),
}

impl Repeats {
    /// From each run's score in each test match. Nothing unless there are two runs, all with two
    /// or more matches. If some have played more, only the matches that all have played show their shared luck.
    pub fn of_scores(scores: &[Vec<f64>]) -> Option<Self> {
        let runs = scores.len();
        let matches = scores.iter().map(Vec::len).min()?;
        if runs < 2 || matches < 2 {
            return None;
        }
        let means: Vec<f64> =
            (0..matches).map(|at| mean(scores.iter().map(|run| run[at]))).collect();
        let beyond_match = |run: &Vec<f64>| {
            run.iter().zip(&means).map(|(score, mean)| score - mean).collect::<Tally>().variance()
        };
        let residual = scores.iter().map(beyond_match).sum::<f64>() / (runs - 1) as f64;
        Some(Self {
            runs: scores.iter().map(|run| mean(run.iter().copied())).collect(),
            matches,
            test: Test::Scored { means, residual },
        })
    }

    /// From each run's figure over this many matches, assuming the worst of the scores behind
    /// them: that all runs had the same luck. Nothing unless there are two runs, with intervals.
    pub fn of_estimates(champions: &[Estimate], matches: usize) -> Option<Self> {
        let margins: Vec<f64> = champions.iter().map(Estimate::margin).collect::<Option<_>>()?;
        let error = mean(margins.into_iter()) / reach(matches as f64 - 1.0)?;
        let runs = champions.iter().map(|champion| champion.mean).collect();
        (champions.len() > 1).then_some(Self { runs, matches, test: Test::AtMost(error) })
    }

    /// What the champion of another repeat would score on fresh matches, on average.
    pub fn estimate(&self) -> Estimate {
        let test = Variance {
            variance: self.test_variance().max(0.0),
            freedom: self.matches as f64 - 1.0,
        };
        let alone = Welch::of(self.runs.mean(), &[Variance::of_mean(&self.runs), test]);
        alone.map_or(Estimate::around(self.runs.mean(), None), |alone| alone.difference)
    }

    /// Tests whether this group and another have the same mean.
    pub fn against(&self, other: &Self) -> Option<Welch> {
        let own = self.test_variance();
        let others = other.test_variance();
        let variance = match (&self.test, &other.test) {
            // Both played the first matches, so what those did for both alike cancels.
            (Test::Scored { means: a, .. }, Test::Scored { means: b, .. }) => {
                own + others - 2.0 * covariance(a, b) / a.len().max(b.len()) as f64
            }
            // At worst, what flatters the one harms the other.
            _ => (own.max(0.0).sqrt() + others.max(0.0).sqrt()).powi(2),
        };
        let freedom = self.matches.min(other.matches) as f64 - 1.0;
        let test = Variance { variance: variance.max(0.0), freedom };
        let parts = [Variance::of_mean(&self.runs), Variance::of_mean(&other.runs), test];
        Welch::of(self.runs.mean() - other.runs.mean(), &parts)
    }

    /// The variance of the error that all runs share. Being an estimate, it can fall below zero.
    fn test_variance(&self) -> f64 {
        match &self.test {
            // The residual's part is in the spread between the runs already.
            Test::Scored { means, residual } => {
                (covariance(means, means) - residual / self.runs.count()) / self.matches as f64
            }
            Test::AtMost(error) => error * error,
        }
    }
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    values.collect::<Tally>().mean()
}

/// Over as many pairs as both have.
fn covariance(a: &[f64], b: &[f64]) -> f64 {
    let count = a.len().min(b.len());
    let [mean_a, mean_b] = [a, b].map(|values| mean(values[..count].iter().copied()));
    a.iter().zip(b).map(|(a, b)| (a - mean_a) * (b - mean_b)).sum::<f64>() / (count - 1) as f64
}
