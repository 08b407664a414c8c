//! A custom game's formulas, rules and wants, with every name looked up.

use super::parse::Operator;
use std::sync::Arc;

/// The most values that a program holds at once. Each level of brackets can keep one waiting for
/// each level of operator.
pub(crate) const STACK: usize = 16;

/// A player's columns on the board: its side, its pace, the index of the item that it carries plus 1,
/// and from `FIRST_STATE` on its states, the game's stats and the weights of the wants.
pub(crate) const SIDE: usize = 0;
pub(crate) const PACE: usize = 1;
pub(crate) const CARRIED: usize = 2;
pub(crate) const FIRST_STATE: usize = 3;

/// A formula as steps on a stack. A condition gives 1 or 0.
#[derive(Clone, Debug, Default)]
pub(crate) struct Program(pub Vec<Step>);

#[derive(Clone, Debug)]
pub(crate) enum Step {
    Number(f32),
    Read(Reading),
    Negate,
    Not,
    Abs,
    Apply(Operator),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Reading {
    Of(Party, Detail),
    Time,
    /// To the player or the item that is near.
    Distance,
    /// From 0 up to 1. Each use in a game has a number of its own.
    Random(u32),
    Score(Whose, usize),
    /// How many are on the field and not frozen.
    Players(Whom),
    /// The same within a zone, for the own side or for the others.
    Occupants {
        zone: usize,
        are_friends: bool,
    },
}

/// One of the two players whom a rule is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Party {
    Own,
    Other,
}

/// What can be read of a player.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Detail {
    Column(usize),
    BodyStat(usize),
    X,
    Y,
    Speed,
    Frozen,
    /// A kind of item, or any.
    Carrying(Option<usize>),
    In(Zone),
    On(Teams),
}

/// The indices of some teams.
pub(crate) type Teams = Arc<[usize]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Zone {
    /// That of the player's own team.
    Base,
    Named(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Whose {
    OwnSide,
    /// Of the other sides, the one with the most.
    BestEnemy,
    Side(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Whom {
    Friends,
    Enemies,
    Teams(Teams),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Thing {
    Players(Whom),
    Items(usize),
    Zone(Zone),
}

impl Program {
    pub fn readings(&self) -> impl Iterator<Item = &Reading> {
        self.0
            .iter()
            .filter_map(|step| if let Step::Read(reading) = step { Some(reading) } else { None })
    }
}

/// Which players a rule or a want is about, and what it looks for round them.
#[derive(Debug)]
pub(crate) struct Trigger {
    pub teams: Teams,
    pub thing: Option<Thing>,
    pub within: Option<Program>,
    pub condition: Option<Program>,
    /// The condition reads the other or the distance, so it is asked of each that is near.
    pub is_pairwise: bool,
    /// The frozen take part in nothing that is near, unless the condition asks whether they are frozen.
    pub admits_frozen_self: bool,
    pub admits_frozen_other: bool,
}

#[derive(Debug)]
pub(crate) struct Rule {
    pub trigger: Trigger,
    pub zone: Option<Zone>,
    pub effects: Vec<Effect>,
}

impl Rule {
    pub fn has(&self, wanted: Action) -> bool {
        self.effects
            .iter()
            .any(|effect| matches!(effect, Effect::Act(_, action) if *action == wanted))
    }

    /// Whether it does this to that party.
    pub fn does(&self, whom: Party, wanted: Action) -> bool {
        self.effects.iter().any(|effect| {
            matches!(*effect, Effect::Act(party, action) if party == whom && action == wanted)
        })
    }
}

#[derive(Debug)]
pub(crate) enum Effect {
    Set(Target, Program),
    Add(Target, Program),
    /// Multiplies a player's speed in the next tick.
    Pace(Party, Program),
    Act(Party, Action),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    State(Party, usize),
    /// That of a party's side.
    Score(Party, usize),
    ScoreOf {
        side: usize,
        score: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Tag,
    /// To a team, or else to that of the other party.
    Convert(Option<usize>),
    Freeze,
    Thaw,
    Respawn,
    Remove,
    /// The item that is near.
    Consume,
    PickUp,
    /// The item that it carries.
    ConsumeCarried,
    Drop,
    Announce(u32),
}

#[derive(Debug)]
pub(crate) struct Want {
    /// It always has a thing.
    pub trigger: Trigger,
    pub is_aversion: bool,
}
