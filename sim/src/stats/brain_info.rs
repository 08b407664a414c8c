//! What stats and scenarios know of a brain, which is nothing of how it decides.

use super::declaration::Stat;
use std::any::Any;

pub(crate) struct BrainInfo {
    pub name: String,
    /// The body's stats, then the brain's own, those of every set included.
    pub stats: Vec<Stat>,
    pub uses_nearest: bool,
    pub follows_goals: bool,
    pub sends_messages: bool,
    pub finds_paths: bool,
    pub evolves_in_vain: bool,
    pub ignores: &'static [&'static str],
    /// The brain itself. Only the `brain` module, which lies above the world that it reads, knows its type.
    pub code: Box<dyn Any + Send + Sync>,
}

impl std::fmt::Debug for BrainInfo {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.name)
    }
}
