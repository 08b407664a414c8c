//! Noticing decisions that `f32` and `f64` may take differently. Those are not compared.

use std::cell::Cell;

/// A value this close to its threshold may fall on either side in `f32`.
const MARGIN: f64 = 2e-4;

/// Takes the decisions of one prediction, and remembers whether any was close.
#[derive(Default)]
pub struct Doubt(Cell<bool>);

impl Doubt {
    pub fn is_raised(&self) -> bool {
        self.0.get()
    }

    pub fn raise_if(&self, close: bool) {
        self.0.set(self.0.get() || close);
    }

    /// Whether `a < b`. An exact tie is no doubt: the rules say how it ends.
    pub fn less(&self, a: f64, b: f64) -> bool {
        self.raise_if(a != b && (a - b).abs() < MARGIN);
        a < b
    }

    pub fn at_most(&self, a: f64, b: f64) -> bool {
        !self.less(b, a)
    }

    /// The item with the least score. The first wins an exact tie.
    pub fn least<T>(&self, items: impl Iterator<Item = T>, score: impl Fn(&T) -> f64) -> Option<T> {
        items.reduce(|best, item| if self.less(score(&item), score(&best)) { item } else { best })
    }
}
