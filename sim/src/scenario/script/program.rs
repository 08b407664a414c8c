//! A custom game's formulas, with every name looked up.
//!
//! The enums that a tick matches on are `repr(u8)`, as a tag that is packed into a field is slower to read.

use super::parse::Operator;
use std::sync::Arc;

/// The most values that a program holds at once. Each level of brackets can keep one waiting for
/// each level of operator.
pub(crate) const STACK: usize = 16;

/// A player's columns on the board: its pace, the index of the item that it carries plus 1, and
/// from `FIRST_STATE` on those that [`Names`](super::Names) lays out.
pub(crate) const PACE: usize = 0;
pub(crate) const CARRIED: usize = 1;
pub(crate) const FIRST_STATE: usize = 2;

/// A formula as steps on a stack. A condition gives 1 or 0.
#[derive(Clone, Debug, Default)]
pub(crate) struct Program(pub Vec<Step>);

#[derive(Clone, Debug)]
#[repr(u8)]
pub(crate) enum Step {
    Number(f32),
    Read(Reading),
    Negate,
    Not,
    Abs,
    /// A chance for each second becomes one for each tick.
    PerTick,
    /// A radius becomes the number of such things within it.
    Count(Spot, Thing),
    Apply(Operator),
}

impl Step {
    /// How many more values the stack holds after it.
    pub fn change_in_height(&self) -> i32 {
        match self {
            Self::Number(_) | Self::Read(_) => 1,
            Self::Apply(_) => -1,
            Self::Negate | Self::Not | Self::Abs | Self::PerTick | Self::Count(..) => 0,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
#[repr(u8)]
pub(crate) enum Reading {
    Of(Party, Detail),
    Spatial(Spot, Spatial),
    /// One of the game's `numbers`.
    Number(usize),
    /// Whether the event with this index was announced in the last tick.
    Happened(u32),
    Time,
    /// To the player or the item that is near.
    Distance,
    /// From 0 up to 1. Each use in a game has a number of its own.
    Random(u32),
    Score(Whose, usize),
    /// How many are on the field and not frozen.
    Players(Whom),
    /// How many are within a zone, of the own side or of the others.
    Occupants {
        zone: Which,
        are_friends: bool,
    },
}

/// One of the two players whom a rule is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Party {
    Own,
    Other,
}

/// Whose place a formula asks about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spot {
    Player(Party),
    /// The item that is near, or that the rule is for.
    NearItem,
    /// The only item of the kind with this index.
    Item(usize),
}

/// What can be asked of a player or an item about where it is.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Spatial {
    X,
    Y,
    Speed,
    Heading,
    /// The degrees that it would have to turn to face the other party.
    Angle,
    In(Zone),
    DistanceTo(Thing),
    Sees(Thing),
    /// How many of its friends are nearer than it is to its nearest such thing.
    FriendsNearer(Thing),
}

/// A zone or a kind of item, which may depend on the side that asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Which {
    Fixed(usize),
    /// Each of these has the index of the first side's, which those of the other sides follow.
    Own(usize),
    /// Only in a game of two sides.
    Enemy(usize),
}

impl Which {
    /// Its index for the side with this index.
    #[inline(always)]
    pub fn for_side(self, side: usize) -> usize {
        match self {
            Self::Fixed(index) => index,
            Self::Own(first) => first + side,
            Self::Enemy(first) => first + 1 - side,
        }
    }

    /// Whether it is the one with this index to any of so many `sides`.
    pub fn may_be(self, index: usize, sides: usize) -> bool {
        (0..sides).any(|side| self.for_side(side) == index)
    }
}

/// What can be read of a player.
#[derive(Clone, Debug, PartialEq)]
#[repr(u8)]
pub(crate) enum Detail {
    Column(usize),
    BodyStat(usize),
    X,
    Y,
    Speed,
    Frozen,
    /// A kind of item, or any.
    Carrying(Option<Which>),
    In(Zone),
    On(Teams),
}

/// Some teams. It dereferences to their indices.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Teams {
    pub group: Group,
    pub indices: Arc<[usize]>,
}

/// What some teams have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Group {
    All,
    Side(u32),
    Team(u32),
    Class,
}

impl Teams {
    pub fn all(count: usize) -> Self {
        Self { group: Group::All, indices: (0..count).collect() }
    }
}

impl std::ops::Deref for Teams {
    type Target = [usize];

    fn deref(&self) -> &[usize] {
        &self.indices
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Zone {
    /// That of the player's own team.
    Base,
    Named(Which),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Whose {
    OwnSide,
    /// Of the other sides, the one with the most.
    BestEnemy,
    Side(usize),
}

/// Some players, as one player sees them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Whom {
    pub kin: Kin,
    pub teams: Teams,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kin {
    Friends,
    Enemies,
    Anyone,
}

impl Kin {
    /// Whether a player of the side `other` is such a one to a player of the side `own`.
    #[inline(always)]
    pub fn holds(self, own: usize, other: usize) -> bool {
        self == Self::Anyone || (own == other) == (self == Self::Friends)
    }
}

#[derive(Clone, Debug, PartialEq)]
#[repr(u8)]
pub(crate) enum Thing {
    Players(Whom),
    Items(Which),
    Zone(Zone),
}

impl Program {
    pub fn readings(&self) -> impl Iterator<Item = &Reading> {
        self.0
            .iter()
            .filter_map(|step| if let Step::Read(reading) = step { Some(reading) } else { None })
    }
}
