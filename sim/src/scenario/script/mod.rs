//! What a game declares, checked and compiled: its states, scores, zones, items and wants, and any
//! rules that the experiment file writes. A game such as tag declares nothing.

mod area;
mod clauses;
mod compile;
mod effects;
mod formulas;
mod lookup;
mod names;
pub(crate) mod parse;
pub(crate) mod parts;
pub(crate) mod program;
mod readings;
mod review;
mod rules;
mod unused;

pub(crate) use area::Area;
pub(super) use compile::{Stage, declarations, first_key_of_board, first_key_of_rules};
pub(crate) use formulas::per_tick;
pub(crate) use names::Names;
pub(super) use names::number_stats;

use super::doors::Doors;
use parts::{Cause, Effect, ItemKind, Rule, Trigger, Verb, Want};
use program::{Detail, Program, Reading, Step, Zone};
use std::ops::Range;
use std::sync::Arc;

#[derive(Debug, Default)]
pub(crate) struct Script {
    /// Its `rules` are all that change the board. Otherwise a game in Rust may change any of it.
    pub is_whole_game: bool,
    /// The indices of the wants, the heaviest by default first.
    pub wants_by_weight: Vec<usize>,
    pub names: Names,
    /// What each state starts at.
    pub starts: Vec<Program>,
    pub zones: Vec<Area>,
    /// Each team's base, unless there is no room to stand in it.
    bases: Vec<Option<Area>>,
    pub items: Vec<ItemKind>,
    /// The entries of `game.on`, and then the actions.
    pub rules: Vec<Rule>,
    /// The indices of those that are tried on each player, on each hit, and on items or the match.
    pub rules_of_players: Vec<usize>,
    pub rules_of_hits: Vec<usize>,
    pub overall_rules: Vec<usize>,
    pub doors: Doors,
    /// To whom the doors of each lock are open.
    pub locks: Vec<Program>,
    /// For each team, the index of its side.
    side_of_team: Vec<usize>,
    /// For each team, the places that are kept for players who are spawned later.
    pub reserves: Vec<u32>,
    /// The metrics that count each event, and then each team's uses of each action, if it has that.
    pub tallies: Vec<Option<Arc<str>>>,
    /// Nothing in it tells one side from another.
    pub is_impartial: bool,
    pub spawns: bool,
    pub wants: Vec<Want>,
    pub ends: Option<Program>,
    /// The most changeable thing that it reads.
    pub ends_by: Changeable,
    /// When each side has won. It is empty if the first score decides.
    pub wins: Vec<Option<Program>>,
    /// The state that is shown as a bar.
    pub bar: Option<usize>,
    /// The zones in which some formula counts players.
    pub counted_zones: Vec<usize>,
    pub changes_pace: bool,
    /// Some effect may multiply a pace by more than 1.
    pub raises_pace: bool,
}

/// What a formula reads, from what changes most seldom to what may change in any tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Changeable {
    #[default]
    Counts,
    Scores,
    Anything,
}

impl Changeable {
    fn of(step: &Step) -> Self {
        match step {
            Step::Read(Reading::Players(_) | Reading::Number(_)) => Self::Counts,
            Step::Read(Reading::Score(..)) => Self::Scores,
            Step::Read(_) | Step::Count(..) => Self::Anything,
            _ => Self::Counts,
        }
    }
}

impl Script {
    fn sides(&self) -> usize {
        self.side_of_team.iter().max().map_or(0, |last| last + 1)
    }

    /// The indices of the actions among the rules.
    #[inline(always)]
    pub fn actions(&self) -> Range<usize> {
        self.rules.len() - self.names.actions.len()..self.rules.len()
    }

    /// Whether the game declares nothing, so that its matches have an empty board.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.names.scores.is_empty()
    }

    /// Whether rules that are not written here may read and change the board.
    fn has_other_rules(&self) -> bool {
        !self.is_whole_game && !self.is_empty()
    }

    /// Where a zone lies for a player of this team.
    #[inline(always)]
    pub fn area(&self, zone: Zone, team: usize) -> Option<&Area> {
        match zone {
            Zone::Base => self.bases[team].as_ref(),
            Zone::Named(zone) => Some(&self.zones[zone.for_side(self.side_of_team[team])]),
        }
    }

    fn effects(&self) -> impl Iterator<Item = &Effect> {
        self.rules.iter().flat_map(|rule| &rule.effects)
    }

    /// Whether a rule may do such a thing.
    pub fn ever(&self, is_wanted: impl Fn(Verb) -> bool) -> bool {
        self.has_other_rules()
            || self
                .effects()
                .any(|effect| matches!(effect, Effect::Act(_, verb) if is_wanted(*verb)))
    }

    /// Whether a rule or a want may read this of a player.
    pub fn reads(&self, wanted: &Detail) -> bool {
        self.has_other_rules()
            || self
                .readings()
                .any(|reading| matches!(reading, Reading::Of(_, detail) if detail == wanted))
    }

    /// Whether a rule may launch the kind of item with this index.
    pub fn launches(&self, kind: usize) -> bool {
        self.rules
            .iter()
            .flat_map(Rule::launches)
            .any(|launch| launch.kind.may_be(kind, self.sides()))
    }

    /// Whether a rule or a formula asks what a player sees.
    pub fn looks(&self) -> bool {
        self.triggers().any(|trigger| trigger.must_be_seen)
            || self
                .readings()
                .any(|reading| matches!(reading, Reading::Spatial(_, program::Spatial::Sees(_))))
    }

    /// Whether a rule or a want may read the number with this index.
    pub fn reads_number(&self, number: usize) -> bool {
        self.readings().any(|reading| *reading == Reading::Number(number))
    }

    fn triggers(&self) -> impl Iterator<Item = &Trigger> {
        let by_tactic = self.rules.iter().filter_map(|rule| match &rule.cause {
            Cause::Choice(trigger) => trigger.as_deref(),
            _ => None,
        });
        let of_rules = self.rules.iter().map(|rule| &rule.trigger).chain(by_tactic);
        of_rules.chain(self.wants.iter().map(|want| &want.trigger))
    }

    fn programs(&self) -> impl Iterator<Item = &Program> {
        let of_triggers =
            self.triggers().flat_map(|trigger| trigger.within.iter().chain(&trigger.condition));
        let of_rules = self
            .effects()
            .filter_map(Effect::amount)
            .chain(self.rules.iter().flat_map(|rule| &rule.every));
        let others = self.starts.iter().chain(&self.ends).chain(self.wins.iter().flatten());
        of_triggers.chain(of_rules).chain(others).chain(&self.locks)
    }

    /// All that any formula reads.
    fn readings(&self) -> impl Iterator<Item = &Reading> {
        self.programs().flat_map(Program::readings)
    }
}
