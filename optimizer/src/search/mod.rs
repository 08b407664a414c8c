//! Searches for the best point in the unit cube. They know nothing of tag, and serve any function.
//!
//! ```
//! use dainte::search::{CmaEs, Problem, Score, Search};
//!
//! let closeness = |point: &Vec<f64>| -point.iter().map(|x| (x - 0.3).powi(2)).sum::<f64>();
//! let mut search = CmaEs::new(&Problem::new(5, 10, 1))?;
//! for _ in 0..100 {
//!     let scores: Vec<_> = search.ask().iter().map(|point| Score::new(closeness(point))).collect();
//!     search.tell(&scores);
//! }
//! assert!(closeness(&search.ask()[0]) > -1e-6);
//! # Ok::<(), String>(())
//! ```

mod any;
mod breeding;
mod cma_es;
mod covariance;
mod es;
mod ga;
mod line;
mod map_elites;
mod nsga;
pub(crate) mod outside;
mod pareto;
mod problem;
mod random;
mod regression;
mod score;
mod surrogate;
mod v1;

pub(crate) use any::{AnySearch, SearchKind, erased};
pub use cma_es::CmaEs;
pub use es::Es;
pub use ga::Ga;
pub use line::Line;
pub use map_elites::MapElites;
pub use nsga::Nsga2;
pub(crate) use outside::OUTSIDE;
pub(crate) use outside::OutsideSearch;
pub(crate) use outside::StandIn;
pub use pareto::undominated;
pub use problem::{Aims, Axis, Problem, Target};
pub use random::RandomSearch;
pub use score::Score;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// What a search is after, which decides what it is given and what a run reports of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// The highest fitness.
    Maximise,
    /// To bring one measurement to the only target among [`Problem::aims`].
    /// Its [favourite](Search::favourite) rests on all its matches, and is the champion with no contest on fewer.
    MeetTarget,
    /// The [front](Search::front) between the [`Score::objectives`].
    Front,
    /// The [best point](Search::elites) in each cell of the [`Problem::axes`]. Its scores have descriptors.
    Archive,
}

/// A search, driven by asking it for points and telling it their scores.
///
/// Its state is all that it serialises, and a seed fixes every point that it will ever ask for.
pub trait Search: Serialize + DeserializeOwned + Send + 'static {
    /// What it is after.
    const GOAL: Goal = Goal::Maximise;

    /// Whether it sets the scores of different generations against each other, and reads
    /// [`Score::measurements`]. Each point then plays matches of its own, as luck that a whole
    /// generation shared would not average out.
    const POOLS_SCORES: bool = false;

    /// The search before its first generation. An error says why the problem does not suit it,
    /// and follows the search's name in a sentence: "needs a population of at least 4".
    fn new(problem: &Problem) -> Result<Self, String>;

    /// The search as version 1 of checkpoints holds it.
    #[doc(hidden)]
    fn from_version_1(bytes: &[u8], _problem: &Problem) -> Result<Self, String> {
        dainte_sim::internal::container::decode(bytes)
    }

    /// The points to score next, one for each member of the population, each coordinate from 0 to 1.
    /// A point may come up again, to be scored afresh.
    fn ask(&self) -> &[Vec<f64>];

    /// Takes a score for each point that [`Self::ask`] gave, in the same order.
    fn tell(&mut self, scores: &[Score]);

    /// A point that it believes in apart from those it asks for, such as the mean of a distribution.
    /// It becomes the champion, unless its matches show that it is clearly worse.
    fn favourite(&self) -> Option<Vec<f64>> {
        None
    }

    /// The best point found for each kind of behaviour, if it keeps such an archive.
    fn elites(&self) -> Vec<Elite> {
        Vec::new()
    }

    /// The points that may be on the front between the objectives. A run scores them afresh to see which are.
    fn front(&self) -> Vec<Vec<f64>> {
        Vec::new()
    }
}

/// The best point found for one kind of behaviour.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Elite {
    /// The point.
    pub point: Vec<f64>,
    /// Its cell along each axis.
    pub cell: Vec<usize>,
    /// Its mean fitness over `scorings`.
    pub fitness: f64,
    /// Its mean descriptors over `scorings`.
    pub descriptors: Vec<f64>,
    /// How many times it has been scored, not counting the score that brought it to notice.
    pub scorings: u32,
}
