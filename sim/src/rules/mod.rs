//! The fourth stage of a tick: the rules judge the frame before it, and score the match.

mod any;
mod arrive;
mod board;
mod freeze;
mod ledger;
mod none;
mod order;
mod pass_on;
mod scripted;
mod survival;
mod vampire;

pub(crate) use any::{AnyRules, describe, start};
pub(crate) use ledger::Ledger;
pub(crate) use scripted::Scripted;
pub(crate) use {arrive::Arrive, freeze::Freeze, none::NoRules, pass_on::PassOn, vampire::Vampire};

use crate::math::lanes::Flags;
use crate::math::random::Key;
use crate::scenario::{Enemies, Scenario};
use crate::spec::definition::{GameDefinition, Role};
use crate::spec::outcome::Metrics;
use crate::world::Slot;
use crate::world::work::{Noted, Work};
use crate::world::{Goals, World};
use std::ops::RangeInclusive;

/// A game. Each match has a value of its own, to keep the score in. It is cloned with its match.
pub trait Rules: Clone + Send + Sync + 'static {
    /// Whether it reads [`Referee::tags`]. A game that does not skips looking for them.
    const TAGS: bool;
    /// Whether it may freeze a player. Saying no lets users be told that `rescue` cannot matter.
    const FREEZES: bool = true;
    /// The least and the most that [`Self::fitness`] can give. No interval reaches beyond them.
    const FITNESS: RangeInclusive<f64> = f64::NEG_INFINITY..=f64::INFINITY;

    /// Who is hostile to whom.
    const ENEMIES: Enemies = Enemies::ByRole;
    /// The names of the events that it may [announce](Referee::announce).
    const EVENTS: &[&str] = &[];

    /// Fills in its `stats`, `state`, `scores`, `bar`, `zones`, `items` and `wants`, as a file would.
    /// A file can replace any of those entries, and add more. The scores and states become metrics.
    fn declare(_game: &mut GameDefinition) {}

    /// Whether a player with a team's stats may ever have this role. Saying no lets users be told
    /// of stats that cannot matter.
    fn may_play(_scenario: &Scenario, _team: usize, _role: Role) -> bool {
        true
    }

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

    /// A side's share of the win as the match stands, or nothing if it cannot win. It is the metric
    /// `SIDE.wins`, and `side` is an index into [`Scenario::sides`].
    fn wins(&self, _world: &World, _side: usize) -> Option<f64> {
        None
    }

    /// The name of whatever has given no finite number, so that the match cannot be scored.
    fn fault(&self, _world: &World) -> Option<String> {
        None
    }

    /// Mixes what the game keeps between ticks, such as scores and timers, into `hash` with
    /// [`Key::with`]. [`Match::state_hash`](crate::Match::state_hash) sees no more of it than this.
    fn digest(&self, hash: Key) -> Key {
        hash
    }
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
    /// A player goes to a free place in a zone, by the index of that among the game's, in order of their names.
    Teleport(u32, usize),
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
    pub(crate) ledger: &'a mut Ledger,
}

impl<'a> Referee<'a> {
    /// The frame.
    pub fn world(&self) -> &'a World {
        self.world
    }

    /// The runners who are within a tagger's reach, or came within it between this frame and the last.
    #[inline]
    pub fn tags(&self) -> impl Iterator<Item = Tag> + use<'a> {
        let Self { world, work, noted, .. } = *self;
        let candidates = noted.iter().enumerate().flat_map(|(block, noted)| {
            (noted.caught | noted.nearly_caught).into_iter().map(move |lane| Slot { block, lane })
        });
        candidates.filter_map(move |Slot { block, lane }| {
            if !noted[block].caught.has(lane) {
                return tag_in_passing(world, Slot { block, lane });
            }
            let sensed = &work[block].sensed;
            let tagger = sensed.enemy[lane];
            Some(Tag {
                runner: world.rosters[block].id[lane],
                tagger,
                team: world.player(tagger)?.team,
                distance: sensed.enemy_squared[lane].sqrt(),
            })
        })
    }

    /// Whether any runner has a tagger so close that there may be [`Self::tags`].
    #[inline(always)]
    fn has_close_calls(&self) -> bool {
        self.noted.iter().any(|noted| (noted.caught | noted.nearly_caught).any())
    }

    /// The players who have reached their last waypoint or their mission: they are within its
    /// radius, with no obstacle between.
    pub fn arrivals(&self) -> impl Iterator<Item = u32> + use<'a> {
        self.at_goal(|goals| goals.last)
    }

    /// Those of the [`Self::arrivals`] who are at the end of their route, and not on a mission.
    pub fn finishers(&self) -> impl Iterator<Item = u32> + use<'a> {
        self.at_goal(|goals| goals.last & !goals.mission)
    }

    fn at_goal(&self, among: fn(&Goals) -> Flags) -> impl Iterator<Item = u32> + use<'a> {
        let blocks = self.noted.iter().zip(self.world.goals.iter()).zip(self.world.rosters.iter());
        blocks.flat_map(move |((noted, goals), roster)| {
            (noted.at_goal & among(goals)).into_iter().map(|lane| roster.id[lane])
        })
    }

    /// Gives a ruling. They take effect in the order given.
    pub fn rule(&mut self, ruling: Ruling) {
        self.rulings.push(ruling);
    }
}

/// The tag of the tagger who came nearest to a runner during their last steps, if any came within reach.
#[inline(never)]
fn tag_in_passing(world: &World, slot @ Slot { block, lane }: Slot) -> Option<Tag> {
    let reach = world.physics.reach?;
    let runner = world.rosters[block].id[lane];
    let stride = world.stride(slot);
    let mut nearest: Option<Tag> = None;
    world.each_within(stride.to, reach + 2.0 * world.physics.longest_step, |other| {
        if other.role == Role::Tagger
            && !other.frozen
            && let Some(slot) = world.slot(other.id)
            && let Some(distance) = world.passing_distance(stride, world.stride(slot), reach)
            && nearest.is_none_or(|tag| (distance, other.id) < (tag.distance, tag.tagger))
        {
            nearest = Some(Tag { runner, tagger: other.id, team: other.team, distance });
        }
    });
    nearest
}
