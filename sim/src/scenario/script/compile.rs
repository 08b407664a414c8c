//! From what a file writes under `[game]` to a [`Script`].

use super::formulas::{Compiler, Kind, Scope};
use super::names::{self, Names, index_of, is_by_side, of_side};
use super::parts::{Ballistics, Cause, Effect, ItemKind};
use super::program::{Detail, FIRST_STATE, Party, Program, Reading, Step};
use super::{Area, Changeable, Script};
use crate::scenario::doors::{Doors, locks_of};
use crate::scenario::ground::Terrain;
use crate::scenario::places::Places;
use crate::scenario::sides::Sides;
use crate::scenario::team::Team;
use crate::spec::definition::{
    DefinitionError, Formula, GameDefinition, ItemDefinition, Named, StatDefinition, TeamDefinition,
};
use crate::spec::input::unknown_name;
use crate::spec::limits;
use crate::spec::stats::GameStats;
use std::sync::Arc;

/// The radius of an item in metres, unless it is given one.
const USUAL_RADIUS: f64 = 0.2;

/// The first key of a board that is given, if any is.
pub(in crate::scenario) fn first_key_of_board(game: &GameDefinition) -> Option<&'static str> {
    let keys = [
        ("stats", !game.stats.is_empty()),
        ("state", !game.state.is_empty()),
        ("timers", !game.timers.is_empty()),
        ("doors", !game.doors.is_empty()),
        ("zones", !game.zones.is_empty()),
        ("items", !game.items.is_empty()),
        ("wants", !game.wants.is_empty()),
        ("scores", game.scores.is_some()),
        ("bar", game.bar.is_some()),
    ];
    keys.into_iter().find(|key| key.1).map(|key| key.0)
}

/// The first key that writes rules, if any is given.
pub(in crate::scenario) fn first_key_of_rules(game: &GameDefinition) -> Option<&'static str> {
    let keys = [
        ("on", !game.on.is_empty()),
        ("actions", !game.actions.is_empty()),
        ("wins", !game.wins.is_empty()),
        ("ends", game.ends.is_some()),
    ];
    keys.into_iter().find(|key| key.1).map(|key| key.0)
}

/// What has to be known before the teams are compiled: the game's names, and the stats that it gives them.
pub(in crate::scenario) fn declarations(
    game: &GameDefinition,
    numbers: &Named<StatDefinition>,
    teams: &[(&str, &TeamDefinition)],
    classes: &Named<TeamDefinition>,
    sides: &Sides,
) -> Result<(Names, GameStats), DefinitionError> {
    let copies =
        |kind: &ItemDefinition| if is_by_side(&kind.at, game) { sides.names.len() } else { 1 };
    let items: usize = game.items.iter().map(|(_, kind)| kind.count as usize * copies(kind)).sum();
    let sizes = [
        ("on", "rules", game.on.len(), limits::RULES),
        ("items", "items", items, limits::ITEMS as usize),
        ("actions", "actions", game.actions.len(), limits::ACTIONS),
        ("doors", "doors", game.doors.len(), limits::NAMES),
        ("doors", "different conditions on which doors open", locks_of(game).len(), limits::LOCKS),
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
    Ok((Names::of(game, numbers, teams, classes, sides)?, names::game_stats(game)?))
}

/// All that is compiled before a game's script.
pub(in crate::scenario) struct Stage<'a> {
    pub sides: &'a Sides,
    pub teams: &'a [Team],
    pub terrain: &'a Terrain<'a>,
    pub places: &'a Places<'a>,
}

impl Stage<'_> {
    /// The sides that each have a copy of something, or else just none.
    fn owners(&self, is_by_side: bool) -> Vec<Option<usize>> {
        if is_by_side { (0..self.sides.names.len()).map(Some).collect() } else { vec![None] }
    }

    fn zones(&self, given: &GameDefinition) -> Result<Vec<Area>, DefinitionError> {
        let zones = each(given.zones.iter(), "zones", |zone| {
            let area =
                |side| Area::compile(self.places.for_side(zone, side)?, self.terrain, self.teams);
            self.owners(is_by_side(zone, given))
                .into_iter()
                .map(area)
                .collect::<Result<Vec<_>, _>>()
        });
        Ok(zones?.concat())
    }

    fn add_items(
        &self,
        given: &ItemDefinition,
        game: &GameDefinition,
        zones: &[Area],
        compiler: &mut Compiler<'_>,
    ) -> Result<(), DefinitionError> {
        let through = given.through.as_deref().map(|name| compiler.players(name)).transpose();
        let ballistics = Ballistics {
            speed: given.speed.map(|speed| speed as f32),
            range: given.range.map(|range| range as f32),
            friction: given.friction.unwrap_or(0.0) as f32,
            bounce: given.bounce.map(|share| share as f32),
            radius: given.radius.unwrap_or(USUAL_RADIUS) as f32,
            scatter: given.scatter.unwrap_or(0.0) as f32,
            through: through.map_err(|cause| DefinitionError::new(cause).at("through"))?,
        };
        for side in self.owners(is_by_side(&given.at, game)) {
            let zone_name = given.at.place_name().map(|name| {
                side.map_or(name.to_owned(), |side| of_side(&self.sides.names[side], name))
            });
            let home = match zone_name.and_then(|name| index_of(&compiler.names.zones, &name)) {
                Some(zone) => Ok(zones[zone].clone()),
                None => self
                    .places
                    .for_side(&given.at, side)
                    .and_then(|place| Area::compile(place, self.terrain, self.teams)),
            };
            let first = compiler.items.last().map_or(0, |kind| kind.pieces.end);
            compiler.items.push(ItemKind {
                pieces: first..first + given.count as usize,
                home: home.map_err(|error| error.at("at"))?,
                returns: given.returns.map(|seconds| libm::round(seconds / game.tick) as u32),
                ballistics: ballistics.clone(),
            });
        }
        Ok(())
    }
}

impl Compiler<'_> {
    /// When each side has won. Conditions that are the same for all sides tell none from another.
    fn wins(&mut self, given: &GameDefinition) -> Result<Vec<Option<Program>>, DefinitionError> {
        let sides = &self.sides.names;
        let mut wins = vec![None; if given.wins.is_empty() { 0 } else { sides.len() }];
        for (name, condition) in given.wins.iter() {
            let in_wins = |error: DefinitionError| error.at(name).at("wins");
            let side = index_of(sides, name)
                .ok_or_else(|| in_wins(DefinitionError::new(unknown_name("side", name, sides))))?;
            let program = self.formula(&condition.0, Kind::Condition, Scope::SIDE);
            wins[side] = Some(program.map_err(|mistake| in_wins(mistake.into()))?);
        }
        self.names_a_side |=
            sides.iter().any(|side| given.wins.get(side) != given.wins.get(&sides[0]));
        Ok(wins)
    }

    fn locks(&mut self, given: &GameDefinition) -> Result<Vec<Program>, DefinitionError> {
        let compile = |(door, open): (&str, &Formula)| {
            let program = self.formula(&open.0, Kind::Condition, Scope::PLAYER);
            program
                .map_err(|mistake| DefinitionError::from(mistake).at("open").at(door).at("doors"))
        };
        locks_of(given).into_iter().map(compile).collect()
    }
}

impl Script {
    pub(in crate::scenario) fn compile(
        given: &GameDefinition,
        is_whole_game: bool,
        names: Names,
        doors: Doors,
        stage: &Stage<'_>,
    ) -> Result<Self, DefinitionError> {
        let Stage { sides, teams, terrain, .. } = *stage;
        let mut compiler = Compiler {
            names,
            sides,
            tick: given.tick as f32,
            duration: given.duration as f32,
            draws: 0,
            items: Vec::new(),
            most_players: teams.iter().map(Team::most_players).collect(),
            tag_reach: given.tag_reach as f32,
            names_a_side: false,
            speaks_of_kin: false,
        };
        let zones = stage.zones(given)?;
        each(given.items.iter(), "items", |kind| {
            stage.add_items(kind, given, &zones, &mut compiler)
        })?;
        let mut starts =
            each(given.state.iter(), "state", |start| compile_start(&mut compiler, start))?;
        starts.extend(each(given.timers.iter(), "timers", |start| {
            compile_start(&mut compiler, start)
        })?);
        let mut rules = each(given.on.iter().enumerate(), "on", |rule| compiler.rule(rule))?;
        let actions =
            given.actions.iter().enumerate().map(|(index, (name, action))| (name, (index, action)));
        rules.extend(each(actions, "actions", |(index, action)| compiler.action(index, action))?);
        let wants = each(given.wants.iter(), "wants", |want| compiler.want(want))?;
        let ends =
            given.ends.as_ref().map(|ends| compiler.formula(&ends.0, Kind::Condition, Scope::SIDE));
        let ends = ends.transpose().map_err(|mistake| DefinitionError::from(mistake).at("ends"))?;
        let wins = compiler.wins(given)?;
        let locks = compiler.locks(given)?;
        let Compiler { names, items, names_a_side, .. } = compiler;
        let bar = given.bar.as_deref().map(|name| {
            index_of(&names.states, name).ok_or_else(|| {
                DefinitionError::new(unknown_name("state", name, &names.states)).at("bar")
            })
        });
        let base_of =
            |team: &Team| Area::of((*team.base).clone(), terrain.arena, terrain.body_radius);
        let mut script = Self {
            is_whole_game,
            bar: bar.transpose()?,
            bases: teams.iter().map(base_of).collect(),
            side_of_team: sides.of_team.clone(),
            is_impartial: !names_a_side,
            names,
            starts,
            zones,
            items,
            rules,
            doors,
            locks,
            wants,
            ends,
            wins,
            ..Self::default()
        };
        script.take_stock(given, teams);
        Ok(script)
    }

    /// Works out what lets a tick skip the words that the game does not use.
    fn take_stock(&mut self, given: &GameDefinition, teams: &[Team]) {
        let weights: Vec<_> =
            given.wants.iter().map(|(_, want)| want.weight.unwrap_or(1.0)).collect();
        self.wants_by_weight = (0..weights.len()).collect();
        self.wants_by_weight.sort_by(|&a, &b| weights[b].total_cmp(&weights[a]));
        let of_ends = self.ends.iter().flat_map(|ends| &ends.0);
        self.ends_by = of_ends.map(Changeable::of).max().unwrap_or_default();

        for (index, rule) in self.rules.iter().enumerate() {
            match rule.cause {
                Cause::Player => self.rules_of_players.push(index),
                Cause::Hit(_) => self.rules_of_hits.push(index),
                Cause::Overall { .. } => self.overall_rules.push(index),
                Cause::Choice(_) => {}
            }
        }
        self.changes_pace = !self.is_whole_game;
        self.reserves = vec![0; teams.len()];
        for effect in self.rules.iter().flat_map(|rule| &rule.effects) {
            match effect {
                Effect::Pace(_, factor) => {
                    self.changes_pace = true;
                    self.raises_pace |= !matches!(factor.0[..], [Step::Number(..=1.0)]);
                }
                Effect::Spawn(spawn) => {
                    self.spawns = true;
                    for &team in spawn.teams.iter() {
                        self.reserves[team] = teams[team].most_players() - teams[team].players;
                    }
                }
                _ => {}
            }
        }
        let sides = self.sides();
        let is_counted = |&index: &usize| {
            self.readings().any(|reading| matches!(reading, Reading::Occupants { zone, .. } if zone.may_be(index, sides)))
        };
        self.counted_zones = (0..self.zones.len()).filter(is_counted).collect();
        self.tallies = self.names_of_tallies();
    }

    fn names_of_tallies(&self) -> Vec<Option<Arc<str>>> {
        let names = &self.names;
        let mut tallies: Vec<_> =
            names.events.iter().map(|event| Some(of_side("events", event).into())).collect();
        for (team, name) in names.teams.iter().enumerate() {
            for (action, rule) in names.actions.iter().zip(&self.rules[self.actions()]) {
                tallies
                    .push(rule.trigger.teams.contains(&team).then(|| of_side(name, action).into()));
            }
        }
        // A side that is called `events` keeps the names of its scores.
        tallies
            .into_iter()
            .map(|tally| tally.filter(|name| !names.figures.contains(name)))
            .collect()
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

/// Players are added one by one, so a start that read other players would depend on their order.
fn compile_start(compiler: &mut Compiler<'_>, start: &Formula) -> Result<Program, DefinitionError> {
    let program = compiler.formula(&start.0, Kind::Number, Scope::PLAYER)?;
    let states = FIRST_STATE..compiler.names.first_stat();
    let is_known = |step: &Step| match step {
        Step::Read(Reading::Of(Party::Own, Detail::Column(column))) => !states.contains(column),
        Step::Read(Reading::Of(_, detail)) => !matches!(detail, Detail::Carrying(_)),
        Step::Read(other) => matches!(
            other,
            Reading::Random(_) | Reading::Time | Reading::Number(_) | Reading::Score(..)
        ),
        other => !matches!(other, Step::Count(..)),
    };
    if !program.0.iter().all(is_known) {
        let cause = "a state starts from numbers, stats, scores, time and random, and not from other states or counts";
        return Err(DefinitionError::new(cause));
    }
    Ok(program)
}
