//! A search behind its name, whatever its type.

use super::{Elite, Goal, Problem, Score, Search};
use dainte_sim::internal::container;

/// [`Search`] without the parts that keep it from being a trait object.
pub(crate) trait AnySearch: Send {
    fn ask(&self) -> &[Vec<f64>];
    fn tell(&mut self, scores: &[Score]);
    fn favourite(&self) -> Option<Vec<f64>>;
    fn elites(&self) -> Vec<Elite>;
    fn front(&self) -> Vec<Vec<f64>>;
    fn save(&self) -> Vec<u8>;
}

struct Boxed<S>(S);

impl<S: Search> AnySearch for Boxed<S> {
    fn ask(&self) -> &[Vec<f64>] {
        self.0.ask()
    }

    fn tell(&mut self, scores: &[Score]) {
        self.0.tell(scores);
    }

    fn favourite(&self) -> Option<Vec<f64>> {
        self.0.favourite()
    }

    fn elites(&self) -> Vec<Elite> {
        self.0.elites()
    }

    fn front(&self) -> Vec<Vec<f64>> {
        self.0.front()
    }

    fn save(&self) -> Vec<u8> {
        container::encode(&self.0)
    }
}

pub(crate) fn erased(search: impl Search) -> Box<dyn AnySearch> {
    Box::new(Boxed(search))
}

type Started = Result<Box<dyn AnySearch>, String>;

/// A search behind its name.
#[derive(Clone, Debug)]
pub(crate) struct SearchKind {
    pub name: String,
    pub goal: Goal,
    pub pools_scores: bool,
    pub start: fn(&Problem) -> Started,
    pub from_version_1: fn(&[u8], &Problem) -> Started,
    pub restore: fn(&[u8]) -> Started,
}

impl SearchKind {
    pub fn new<S: Search>(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            goal: S::GOAL,
            pools_scores: S::POOLS_SCORES,
            from_version_1: |bytes, problem| S::from_version_1(bytes, problem).map(erased),
            start: |problem| S::new(problem).map(erased),
            restore: |bytes| Ok(erased(container::decode::<S>(bytes)?)),
        }
    }
}
