//! What a game declares, checked and compiled: its states, scores, zones, items and wants, and any
//! rules that the experiment file writes. A game such as tag declares nothing.

mod area;
mod clauses;
mod formulas;
mod names;
pub(crate) mod parse;
pub(crate) mod program;
mod review;
mod rules;

pub(crate) use area::Area;
pub(crate) use names::Names;

use super::ground::Terrain;
use super::sides::Sides;
use super::team::Team;
use crate::spec::definition::{DefinitionError, Formula, GameDefinition};
use crate::spec::input::unknown_name;
use crate::spec::limits;
use crate::spec::stats::GameStats;
use formulas::{Compiler, Kind, Scope};
use names::index_of;
use program::{Action, Detail, Effect, FIRST_STATE, Party, Program, Reading, Rule, Want, Zone};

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
    pub rules: Vec<Rule>,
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
    fn of(reading: &Reading) -> Self {
        match reading {
            Reading::Players(_) => Self::Counts,
            Reading::Score(..) => Self::Scores,
            _ => Self::Anything,
        }
    }
}

#[derive(Debug)]
pub(crate) struct ItemKind {
    /// The indices of its items among those of all kinds.
    pub pieces: std::ops::Range<usize>,
    pub home: Area,
    /// In ticks.
    pub returns: Option<u32>,
}

/// The first key of a board that is given, if any is.
pub(super) fn first_key_of_board(game: &GameDefinition) -> Option<&'static str> {
    let keys = [
        ("stats", !game.stats.is_empty()),
        ("state", !game.state.is_empty()),
        ("zones", !game.zones.is_empty()),
        ("items", !game.items.is_empty()),
        ("wants", !game.wants.is_empty()),
        ("scores", game.scores.is_some()),
        ("bar", game.bar.is_some()),
    ];
    keys.into_iter().find(|key| key.1).map(|key| key.0)
}

/// The first key that writes rules, if any is given.
pub(super) fn first_key_of_rules(game: &GameDefinition) -> Option<&'static str> {
    let keys = [
        ("on", !game.on.is_empty()),
        ("wins", !game.wins.is_empty()),
        ("ends", game.ends.is_some()),
    ];
    keys.into_iter().find(|key| key.1).map(|key| key.0)
}

/// What has to be known before the teams are compiled: the game's names, and the stats that it gives them.
pub(super) fn declarations(
    game: &GameDefinition,
    teams: Vec<String>,
    sides: &Sides,
) -> Result<(Names, GameStats), DefinitionError> {
    let items: u64 = game.items.iter().map(|(_, kind)| u64::from(kind.count)).sum();
    let sizes = [
        ("on", "rules", game.on.len(), limits::RULES),
        ("items", "items", items as usize, limits::ITEMS as usize),
        ("rules", "sides", sides.names.len(), limits::SIDES),
    ];
    if let Some((key, what, size, most)) = sizes.into_iter().find(|&(.., size, most)| size > most) {
        return Err(DefinitionError::new(format!(
            "the game has {size} {what}, over the limit of {most}"
        ))
        .at(key));
    } else if game.scores.as_ref().is_some_and(Vec::is_empty) {
        return Err(DefinitionError::new("scores must name at least one").at("scores"));
    }
    Ok((Names::of(game, teams, sides)?, names::game_stats(game)?))
}

impl Script {
    pub(super) fn compile(
        given: &GameDefinition,
        is_whole_game: bool,
        names: Names,
        sides: &Sides,
        teams: &[Team],
        terrain: &Terrain<'_>,
    ) -> Result<Self, DefinitionError> {
        let tick = given.tick as f32;
        let mut compiler =
            Compiler { names, sides, tick, duration: given.duration as f32, draws: 0 };
        let zones = each(given.zones.iter(), "zones", |zone| Area::compile(zone, terrain, teams))?;
        let mut pieces = 0..0;
        let items = each(given.items.iter(), "items", |kind| {
            let zone = kind.at.place_name().and_then(|name| index_of(&compiler.names.zones, name));
            let home = zone.map_or_else(
                || Area::compile(&kind.at, terrain, teams),
                |zone| Ok(zones[zone].clone()),
            );
            let returns = kind.returns.map(|seconds| libm::round(seconds / given.tick) as u32);
            pieces = pieces.end..pieces.end + kind.count as usize;
            Ok(ItemKind {
                pieces: pieces.clone(),
                home: home.map_err(|error| error.at("at"))?,
                returns,
            })
        })?;
        let starts =
            each(given.state.iter(), "state", |start| compile_start(&mut compiler, start))?;
        let rules = each(given.on.iter().enumerate(), "on", |rule| compiler.rule(rule))?;
        let wants = each(given.wants.iter(), "wants", |want| compiler.want(want))?;
        let mut of_side =
            |formula: &Formula| Ok(compiler.formula(&formula.0, Kind::Condition, Scope::Side)?);
        let ends = given
            .ends
            .as_ref()
            .map(&mut of_side)
            .transpose()
            .map_err(|error: DefinitionError| error.at("ends"))?;
        let mut wins = vec![None; if given.wins.is_empty() { 0 } else { sides.names.len() }];
        for (name, condition) in given.wins.names().zip(each(given.wins.iter(), "wins", of_side)?) {
            let unknown = || {
                DefinitionError::new(unknown_name("side", name, &sides.names)).at(name).at("wins")
            };
            wins[index_of(&sides.names, name).ok_or_else(unknown)?] = Some(condition);
        }
        let names = compiler.names;
        let bar = given.bar.as_deref().map(|name| {
            index_of(&names.states, name).ok_or_else(|| {
                DefinitionError::new(unknown_name("state", name, &names.states)).at("bar")
            })
        });
        let weights: Vec<_> =
            given.wants.iter().map(|(_, want)| want.weight.unwrap_or(1.0)).collect();
        let mut wants_by_weight: Vec<_> = (0..wants.len()).collect();
        wants_by_weight.sort_by(|&a, &b| weights[b].total_cmp(&weights[a]));
        let ends_by = ends.iter().flat_map(Program::readings).map(Changeable::of).max();
        let paces = || {
            rules.iter().flat_map(|rule| &rule.effects).filter_map(|effect| match effect {
                Effect::Pace(_, factor) => Some(&factor.0[..]),
                _ => None,
            })
        };
        let changes_pace = !is_whole_game || paces().next().is_some();
        let raises_pace = paces().any(|factor| !matches!(factor, [program::Step::Number(..=1.0)]));
        let mut game = Self {
            is_whole_game,
            wants_by_weight,
            ends_by: ends_by.unwrap_or_default(),
            bar: bar.transpose()?,
            bases: teams
                .iter()
                .map(|team| Area::of((*team.base).clone(), terrain.arena, terrain.body_radius))
                .collect(),
            changes_pace,
            raises_pace,
            counted_zones: Vec::new(),
            names,
            starts,
            zones,
            items,
            rules,
            wants,
            ends,
            wins,
        };
        let is_counted = |&wanted: &usize| {
            game.readings().any(
                |reading| matches!(reading, Reading::Occupants { zone, .. } if *zone == wanted),
            )
        };
        game.counted_zones = (0..game.zones.len()).filter(is_counted).collect();
        Ok(game)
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
    pub fn area(&self, zone: Zone, team: usize) -> Option<&Area> {
        match zone {
            Zone::Base => self.bases[team].as_ref(),
            Zone::Named(zone) => Some(&self.zones[zone]),
        }
    }

    fn effects(&self) -> impl Iterator<Item = &Effect> {
        self.rules.iter().flat_map(|rule| &rule.effects)
    }

    /// Whether a rule may do such a thing.
    pub fn ever(&self, is_wanted: impl Fn(Action) -> bool) -> bool {
        self.has_other_rules()
            || self
                .effects()
                .any(|effect| matches!(effect, Effect::Act(_, action) if is_wanted(*action)))
    }

    /// Whether a rule or a want may read this of a player.
    pub fn reads(&self, wanted: &Detail) -> bool {
        self.has_other_rules()
            || self
                .readings()
                .any(|reading| matches!(reading, Reading::Of(_, detail) if detail == wanted))
    }

    fn triggers(&self) -> impl Iterator<Item = &program::Trigger> {
        self.rules
            .iter()
            .map(|rule| &rule.trigger)
            .chain(self.wants.iter().map(|want| &want.trigger))
    }

    /// All that any formula reads.
    fn readings(&self) -> impl Iterator<Item = &Reading> {
        let of_triggers =
            self.triggers().flat_map(|trigger| trigger.within.iter().chain(&trigger.condition));
        let of_effects = self.effects().filter_map(|effect| match effect {
            Effect::Set(_, value) | Effect::Add(_, value) | Effect::Pace(_, value) => Some(value),
            Effect::Act(..) => None,
        });
        let others = self.starts.iter().chain(&self.ends).chain(self.wins.iter().flatten());
        of_triggers.chain(of_effects).chain(others).flat_map(Program::readings)
    }
}

/// Compiles the entries of the table or the list at `key`.
fn each<At: Into<crate::spec::definition::Step>, Given, Made>(
    entries: impl Iterator<Item = (At, Given)>,
    key: &str,
    mut compile: impl FnMut(Given) -> Result<Made, DefinitionError>,
) -> Result<Vec<Made>, DefinitionError> {
    entries.map(|(at, given)| compile(given).map_err(|error| error.at(at).at(key))).collect()
}

/// Players are added one by one, so a start that read the match would depend on their order.
fn compile_start(compiler: &mut Compiler<'_>, start: &Formula) -> Result<Program, DefinitionError> {
    use Detail::{Carrying, Column};
    let program = compiler.formula(&start.0, Kind::Number, Scope::Player)?;
    let states = FIRST_STATE..compiler.names.first_stat();
    let is_known = |reading: &Reading| match reading {
        Reading::Of(Party::Own, Column(column)) => !states.contains(column),
        Reading::Of(_, detail) => !matches!(detail, Carrying(_)),
        other => matches!(other, Reading::Random(_) | Reading::Time),
    };
    let is_sound = program.readings().all(is_known);
    match is_sound {
        true => Ok(program),
        false => Err(DefinitionError::new(
            "a state starts from numbers, stats and random, and not from other states, scores or counts",
        )),
    }
}
