//! What the board keeps of the items that move, and of whom they have hit.

use crate::math::geometry::Point;
use crate::math::random::Key;
use arrayvec::ArrayVec;

/// After this many bounces in one tick, an item waits where it is for the next.
const MOST_BOUNCES: usize = 30;
/// The most corners of a path in one tick, its ends included.
const CORNERS: usize = MOST_BOUNCES + 2;

#[derive(Clone, Debug)]
pub(crate) struct Flight {
    pub piece: usize,
    pub launcher: u32,
    /// The launcher's side and its [keys](crate::scenario::doors), as they were at the launch.
    pub side: usize,
    pub(super) keys: usize,
    /// Until it has bounced, it passes through its launcher.
    pub(super) has_bounced: bool,
    pub(super) flown: f32,
    /// It stays listed for the tick after it has stopped, in which the rules see its last path.
    pub(super) has_landed: bool,
    /// Where it went in the last tick.
    pub path: ArrayVec<Point, CORNERS>,
}

impl Flight {
    pub(super) fn digest(&self, hash: Key) -> Key {
        let words = [
            self.piece as u64,
            self.launcher.into(),
            self.flown.to_bits().into(),
            self.has_bounced.into(),
        ];
        words.into_iter().fold(hash, Key::with)
    }
}

/// An item has run into a player during the last tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    pub player: u32,
    pub piece: usize,
    pub kind: usize,
    pub launcher: u32,
    /// The metres that it had come.
    pub flown: f32,
}
