//! A custom game's rules, actions, wants and items, compiled.
//!
//! The enums that a tick matches on are `repr(u8)`, as a tag that is packed into a field is slower to read.

use super::Area;
use super::program::{Party, Program, Teams, Thing, Which, Whom, Zone};
use std::mem::discriminant;
use std::ops::Range;
use std::sync::Arc;

/// Which players a rule or a want is about, and what it looks for round them.
#[derive(Debug)]
pub(crate) struct Trigger {
    pub teams: Teams,
    pub thing: Option<Thing>,
    /// The thing must also be within the player's sight and its angle of view.
    pub must_be_seen: bool,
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
#[repr(u8)]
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

/// An entry of `game.on`, or an action.
#[derive(Debug)]
pub(crate) struct Rule {
    pub cause: Cause,
    /// It takes an item, or does to another player what can be done only once in a tick.
    pub is_exclusive: bool,
    /// Each of its effects changes a state, a score or a pace, and happens once.
    pub only_changes_numbers: bool,
    pub trigger: Trigger,
    pub zone: Option<Zone>,
    /// The seconds between the ticks in which it is tried.
    pub every: Option<Program>,
    pub effects: Vec<Effect>,
    /// With `all`, for each effect whether it happens once for each thing in reach. Otherwise it is empty.
    pub repeats: Vec<bool>,
}

/// What a rule is tried on.
#[derive(Debug)]
#[repr(u8)]
pub(crate) enum Cause {
    Player,
    /// Each player that an item of this kind has run into.
    Hit(Which),
    /// A player who chooses to. If the action has a `use`, this is its trigger with that as well.
    Choice(Option<Box<Trigger>>),
    /// The match, or each item of a kind. A rule that speaks of `own` or `enemy` is tried for each side.
    Overall {
        item: Option<Which>,
        is_for_each_side: bool,
    },
}

/// Some of a rule's effects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    /// All of them or, with `all`, those that happen once.
    Once,
    Repeated,
}

impl Rule {
    pub fn is_for_all(&self) -> bool {
        !self.repeats.is_empty()
    }

    /// Each effect of a part, with its index among all.
    #[inline(always)]
    pub fn effects_of(&self, part: Part) -> impl Iterator<Item = (usize, &Effect)> {
        let effects = self.effects.iter().enumerate();
        effects.filter(move |(step, _)| {
            !self.is_for_all() || self.repeats[*step] == (part == Part::Repeated)
        })
    }

    pub fn has(&self, wanted: Verb) -> bool {
        self.does(Party::Own, wanted) || self.does(Party::Other, wanted)
    }

    /// Whether it does this kind of thing to that party.
    pub fn does(&self, whom: Party, wanted: Verb) -> bool {
        // They are gathered first, as otherwise the compiler may test the padding of other effects, which valgrind reports.
        let act = |effect: &Effect| match effect {
            Effect::Act(party, verb) => Some((*party, discriminant(verb))),
            _ => None,
        };
        let acts: Vec<_> = self.effects.iter().filter_map(act).collect();
        acts.contains(&(whom, discriminant(&wanted)))
    }

    pub fn launches(&self) -> impl Iterator<Item = &Launch> {
        self.effects.iter().filter_map(|effect| match effect {
            Effect::Launch(launch) => Some(launch),
            _ => None,
        })
    }
}

#[derive(Debug)]
#[repr(u8)]
pub(crate) enum Effect {
    Set(Target, Program),
    Add(Target, Program),
    /// Multiplies a player's speed in the next tick.
    Pace(Party, Program),
    Act(Party, Verb),
    Launch(Launch),
    Spawn(Spawn),
    /// Counts a use of the action with this index. It is shown on one party, with the `reach` of an area.
    Use {
        action: u32,
        shown_on: Party,
        reach: Program,
    },
    /// Shows that the action with this index has reached the other.
    Strike(u32),
}

impl Effect {
    /// The number that it needs, if it needs any.
    #[inline(always)]
    pub fn amount(&self) -> Option<&Program> {
        match self {
            Self::Set(_, amount) | Self::Add(_, amount) | Self::Pace(_, amount) => Some(amount),
            Self::Launch(launch) => Some(&launch.speed),
            Self::Spawn(spawn) => Some(&spawn.count),
            Self::Use { reach, .. } => Some(reach),
            Self::Act(..) | Self::Strike(_) => None,
        }
    }

    /// Whether only one rule in a tick can do it to the same player or item.
    pub fn is_exclusive(&self) -> bool {
        match *self {
            Self::Act(_, Verb::Consume | Verb::PickUp | Verb::ConsumeCarried) => true,
            Self::Act(_, Verb::Drop | Verb::Announce(_)) => false,
            Self::Act(party, _) => party == Party::Other,
            Self::Launch(ref launch) => launch.source != Source::New,
            _ => false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Target {
    /// A state, a timer or a cooldown, by its index among them all.
    State(Party, usize),
    /// That of a party's side.
    Score(Party, usize),
    /// That of a side's only enemy.
    EnemyScore(usize),
    ScoreOf {
        side: usize,
        score: usize,
    },
}

impl Target {
    /// The index of the score, if it is one.
    pub fn score(self) -> Option<usize> {
        match self {
            Self::State(..) => None,
            Self::Score(_, score) | Self::EnemyScore(score) | Self::ScoreOf { score, .. } => {
                Some(score)
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Verb {
    Tag,
    /// To a team, or else to that of the other party.
    Convert(Option<usize>),
    Freeze,
    Thaw,
    Respawn,
    Teleport(Which),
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
pub(crate) struct Launch {
    pub kind: Which,
    pub source: Source,
    pub aim: Aim,
    pub speed: Program,
}

/// Which item is launched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    /// The one that the rule is about.
    Near,
    /// The one that the player carries, or else the nearest within its reach.
    AtHand,
    New,
}

#[derive(Debug)]
pub(crate) enum Aim {
    Ahead,
    Other,
    /// The nearest such thing.
    At(Thing),
}

#[derive(Debug)]
pub(crate) struct Spawn {
    /// For each side that may ask, the team that gets the players.
    pub teams: Arc<[usize]>,
    pub count: Program,
    /// Otherwise they start in their base.
    pub zone: Option<Which>,
}

#[derive(Debug)]
pub(crate) struct Want {
    /// It always has a thing.
    pub trigger: Trigger,
    pub manner: Manner,
    /// It may be about a player of the same side, who is known wherever it is.
    pub may_be_friend: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Manner {
    To,
    From,
    /// As seen from a zone, or else at a player's back.
    Behind(Option<Zone>),
}

impl Want {
    #[inline(always)]
    pub fn is_aversion(&self) -> bool {
        self.manner == Manner::From
    }
}

#[derive(Debug)]
pub(crate) struct ItemKind {
    /// The indices of its items among those of all kinds. A kind that has none makes them as they are launched.
    pub pieces: Range<usize>,
    pub home: Area,
    /// In ticks.
    pub returns: Option<u32>,
    pub ballistics: Ballistics,
}

/// How the items of a kind fly. Each is as in its definition.
#[derive(Clone, Debug)]
pub(crate) struct Ballistics {
    pub speed: Option<f32>,
    pub range: Option<f32>,
    pub friction: f32,
    pub bounce: Option<f32>,
    pub radius: f32,
    pub scatter: f32,
    pub through: Option<Whom>,
}
