//! A custom game's formulas, rules and wants, with every name looked up.

use super::parse::Operator;
use std::sync::Arc;

/// The most values that a program holds at once. Each level of brackets can keep one waiting for
/// each level of operator.
pub(crate) const STACK: usize = 16;

/// A player's columns on the board: its pace, the index of the item that it carries plus 1, and
/// from `FIRST_STATE` on its states, the game's stats and the weights of the wants.
pub(crate) const PACE: usize = 0;
pub(crate) const CARRIED: usize = 1;
pub(crate) const FIRST_STATE: usize = 2;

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

impl Step {
    /// How many more values the stack holds after it.
    pub fn change_in_height(&self) -> i32 {
        match self {
            Self::Number(_) | Self::Read(_) => 1,
            Self::Apply(_) => -1,
            Self::Negate | Self::Not | Self::Abs => 0,
        }
    }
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
    /// How many are within a zone, of the own side or of the others.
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
    /// The condition, and whatever else must hold, in the form in which it is tested.
    pub clauses: Clauses,
    /// The frozen take part in nothing that is near, unless the condition asks whether they are frozen.
    pub admits_frozen_self: bool,
    pub admits_frozen_other: bool,
}

/// The parts of a condition that are joined by `and`, sorted by whom they ask about.
#[derive(Debug, Default)]
pub(crate) struct Clauses {
    pub own: Vec<Clause>,
    /// These read the other as if it were the player itself, so one test serves all who look for it.
    pub other: Vec<Clause>,
    /// These are tested for each pair.
    pub pair: Vec<Clause>,
}

#[derive(Debug)]
pub(crate) enum Clause {
    /// One of a player's columns, less any other, lies within these bounds. Most clauses are of this quick kind.
    Within {
        column: usize,
        less: Option<usize>,
        least: f32,
        most: f32,
    },
    In(Zone),
    On(Teams),
    /// All of the first hold, or else all of the second.
    Either(Box<[Vec<Clause>; 2]>),
    Any(Program),
}

#[derive(Debug)]
pub(crate) struct Rule {
    /// It takes an item, or does to another player what can be done only once in a tick.
    pub is_exclusive: bool,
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

impl Action {
    /// Whether only one rule in a tick can do this to that party.
    pub fn is_exclusive(self, party: Party) -> bool {
        match self {
            Self::Consume | Self::PickUp | Self::ConsumeCarried => true,
            Self::Drop | Self::Announce(_) => false,
            _ => party == Party::Other,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Want {
    /// It always has a thing.
    pub trigger: Trigger,
    pub is_aversion: bool,
    /// It may be about a player of the same side, who is known wherever it is.
    pub may_be_friend: bool,
}
