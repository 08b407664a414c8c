//! The fourth stage of a tick: the rules judge the frame before it, and score the match.

mod arrive;
mod freeze;
mod kind;
mod none;
mod pass_on;
mod survival;
mod vampire;

pub(crate) use kind::{GameKind, Playing};
pub(crate) use {arrive::Arrive, freeze::Freeze, none::NoRules, pass_on::PassOn, vampire::Vampire};

use crate::metrics::Metrics;
use crate::scenario::{Role, Scenario};
use crate::work::{Noted, Work};
use crate::world::World;

/// A game. Each match has a value of its own, to keep the score in. It is cloned with its match.
pub trait Rules: Clone + Send + Sync + 'static {
    /// Whether it reads [`Referee::tags`]. A game that does not skips looking for them.
    const TAGS: bool;

    /// The game before its first tick. An error says why the scenario does not suit it, and
    /// follows the name of the rules in a sentence: "needs a team of runners".
    fn new(scenario: &Scenario) -> Result<Self, String>;

    /// Rules on the frame before this tick. The rulings show in the next frame.
    fn judge(&mut self, referee: &mut Referee<'_>);

    /// Scores the new frame, and says whether the match is over before its time is up.
    fn observe(&mut self, world: &World) -> bool;

    /// Adds what the game measures. The names may depend on the scenario, but not on the match.
    fn measure(&self, world: &World, metrics: &mut Metrics);

    /// How well a team did, where higher is better, or nothing if the game does not say.
    fn fitness(&self, world: &World, team: usize) -> Option<f64>;
}

/// What the rules can decide. A ruling about a player who is off the field, or about a team that
/// does not exist, has no effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ruling {
    /// Counts and shows a tag. What follows from it takes rulings of its own.
    Tag {
        /// Who was tagged.
        runner: u32,
        /// Who tagged it.
        tagger: u32,
    },
    /// A player joins the team with this index, and takes its role and category.
    Convert(u32, usize),
    /// A player takes another role, and stays on its team.
    SetRole(u32, Role),
    /// A player stands, and is no target.
    Freeze(u32),
    /// A frozen player goes on.
    Thaw(u32),
    /// A player has arrived, and leaves the field.
    Arrive(u32),
    /// A player leaves the field.
    Remove(u32),
    /// A player goes back to its team's base.
    Respawn(u32),
}

/// A free runner with a tagger within reach and no obstacle between them.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Tag {
    /// The runner's id.
    pub runner: u32,
    /// The nearest such tagger's id.
    pub tagger: u32,
    /// The tagger's team.
    pub team: usize,
    /// The distance between them.
    pub distance: f32,
}

/// What the rules see of the frame before a tick, and where they give their rulings.
pub struct Referee<'a> {
    pub(crate) world: &'a World,
    pub(crate) work: &'a [Work],
    pub(crate) noted: &'a [Noted],
    pub(crate) rulings: &'a mut Vec<Ruling>,
}

impl<'a> Referee<'a> {
    /// The frame.
    pub fn world(&self) -> &'a World {
        self.world
    }

    /// The runners who are within a tagger's reach.
    #[inline]
    pub fn tags(&self) -> impl Iterator<Item = Tag> + use<'a> {
        let Self { world, work, noted, .. } = *self;
        let caught = noted
            .iter()
            .enumerate()
            .flat_map(|(block, noted)| noted.caught.into_iter().map(move |lane| (block, lane)));
        caught.filter_map(move |(block, lane)| {
            let sensed = &work[block].sensed;
            let (runner, tagger) = (world.rosters[block].id.0[lane], sensed.enemy.0[lane]);
            Some(Tag {
                runner,
                tagger,
                team: world.player(tagger)?.team,
                distance: sensed.enemy_squared.0[lane].sqrt(),
            })
        })
    }

    /// The players who are within the radius of their last waypoint or their mission.
    pub fn arrivals(&self) -> impl Iterator<Item = u32> + use<'a> {
        let blocks = self.noted.iter().zip(self.world.goals.iter()).zip(self.world.rosters.iter());
        blocks.flat_map(|((noted, goals), roster)| {
            (noted.at_goal & goals.last).into_iter().map(|lane| roster.id.0[lane])
        })
    }

    /// Gives a ruling. They take effect in the order given.
    pub fn rule(&mut self, ruling: Ruling) {
        self.rulings.push(ruling);
    }
}
