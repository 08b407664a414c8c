//! A search behind its name, whatever its type.

use super::{Elite, Problem, Score, Search};
use dainte_sim::container;

/// [`Search`] without the parts that keep it from being a trait object.
pub(crate) trait Searching: Send {
    fn points(&self) -> &[Vec<f64>];
    fn learn(&mut self, scores: &[Score]);
    fn belief(&self) -> Option<Vec<f64>>;
    fn archive(&self) -> Vec<Elite>;
    fn save(&self) -> Vec<u8>;
}

impl<S: Search> Searching for S {
    fn points(&self) -> &[Vec<f64>] {
        self.ask()
    }

    fn learn(&mut self, scores: &[Score]) {
        self.tell(scores);
    }

    fn belief(&self) -> Option<Vec<f64>> {
        self.favourite()
    }

    fn archive(&self) -> Vec<Elite> {
        self.elites()
    }

    fn save(&self) -> Vec<u8> {
        container::encode(self)
    }
}

type Started = Result<Box<dyn Searching>, String>;

/// A search behind its name.
#[derive(Clone, Debug)]
pub(crate) struct SearchKind {
    pub name: String,
    pub needs_axes: bool,
    pub start: fn(&Problem) -> Started,
    pub restore: fn(&[u8]) -> Started,
}

impl SearchKind {
    pub fn new<S: Search>(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            needs_axes: S::NEEDS_AXES,
            start: |problem| Ok(Box::new(S::new(problem)?)),
            restore: |bytes| Ok(Box::new(container::decode::<S>(bytes)?)),
        }
    }
}
