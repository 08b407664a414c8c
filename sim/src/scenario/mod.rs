//! The checked description of a match: everything but its seed.

mod alike;
mod base;
mod classes;
mod colour;
mod compile;
pub(crate) mod doors;
mod game;
mod ground;
mod lint;
pub(crate) mod numbers;
mod personality;
mod placement;
mod places;
mod prepared;
mod reach;
mod relevance;
mod route;
pub(crate) mod script;
mod sides;
mod team;
mod variants;

pub(crate) use game::RulesInfo;
pub use game::{Enemies, Game};
pub(crate) use prepared::{PreparedStats, SharedBrain};
pub use route::Waypoint;
pub use team::Team;

use crate::level::Arena;
use crate::level::paths::Paths;
use crate::math::geometry::Point;
use crate::math::random::Key;
use crate::spec::definition::{Named, ScenarioDefinition, StatValue};
use crate::spec::input::{ValueError, number_text, unknown_name};
use crate::spec::stats::{DaintePlayerStats, StatKind};
use compile::Recipe;
use script::Script;
use script::parts::Verb;
use std::sync::{Arc, OnceLock};

/// An arena, a game and its teams. Cloning it is cheap.
#[derive(Clone, Debug)]
pub struct Scenario(Arc<Parts>);

#[derive(Debug)]
struct Parts {
    field: Arc<Field>,
    game: Game,
    teams: Vec<Team>,
    brains: Vec<SharedBrain>,
    /// One for each team.
    prepared: Vec<PreparedStats>,
    top_speed: f64,
    has_clumsy: bool,
    /// Why it cannot be played with the numbers that it has been given.
    flaw: Option<ValueError>,
}

/// What scenarios share that differ only in stats.
#[derive(Debug)]
struct Field {
    recipe: Arc<Recipe>,
    /// What each of the recipe's bindings came to.
    bound_values: Vec<f64>,
    arena: Arc<Arena>,
    /// A place for every player, for seeds that find no room for them all.
    layout: Vec<Point>,
    /// Made when they are first needed.
    paths: Arc<OnceLock<Paths>>,
}

impl Scenario {
    fn assemble(field: Arc<Field>, game: Game, teams: Vec<Team>, flaw: Option<ValueError>) -> Self {
        let mut brains = Vec::new();
        let prepare = |team: &Team| {
            PreparedStats::new(
                &team.stats,
                SharedBrain::index_for(&mut brains, &team.stats),
                game.tick,
            )
        };
        let prepared = teams.iter().map(prepare).collect();
        let top_speed = teams.iter().map(Team::top_speed).fold(0.0, f64::max);
        let has_clumsy = teams.iter().any(Team::may_be_clumsy);
        Self(Arc::new(Parts { field, game, teams, brains, prepared, top_speed, has_clumsy, flaw }))
    }

    /// Every setting, with the defaults filled in. It compiles to the same scenario.
    pub fn definition(&self) -> ScenarioDefinition {
        let written = &self.0.field.recipe.written;
        let mut whole = ScenarioDefinition {
            numbers: written.numbers.clone(),
            arena: self.arena().definition.clone(),
            game: self.game().definition().clone(),
            classes: written.classes.clone(),
            teams: Named::default(),
            bindings: written.bindings.clone(),
        };
        for (name, &value) in numbers_of(&self.teams()[0]).iter() {
            let number = whole.numbers.entry(name);
            number.min = number.min.map(|min| min.min(value));
            number.max = number.max.map(|max| max.max(value));
            number.default = value;
        }
        for team in self.teams() {
            let mut own = team.definition();
            for (stat, values) in
                team.stats.entries().filter(|(stat, _)| classes::share(stat, team, team))
            {
                own.stats.remove(stat.name);
                if let (StatKind::Design, Some(class)) = (stat.kind, team.class()) {
                    whole
                        .classes
                        .entry(class)
                        .stats
                        .insert(stat.name, StatValue::Number(values[0]));
                }
            }
            whole.teams.insert(&team.name, own);
        }
        for (name, given) in written.teams.iter() {
            if let Some(class) = given.class.as_deref().and_then(|class| written.classes.get(class))
            {
                classes::leave_out_inherited(whole.teams.entry(name), given, class);
            }
        }
        // A formula stands at a corner by its index, which tidying a polygon may have changed.
        for binding in &written.bindings {
            match &binding.path[..] {
                [table, ..] if table == "arena" => {
                    whole.arena.obstacles = written.arena.obstacles.clone()
                }
                [table, team, key, ..] if table == "teams" && key == "base" => {
                    whole.teams.entry(team).base =
                        written.teams.get(team).and_then(|team| team.base.clone());
                }
                _ => {}
            }
        }
        whole
    }

    /// Whether the rules accept it. After [`Self::with_stats`], rules of one's own may not.
    #[doc(hidden)]
    pub fn check_rules(&self) -> Result<(), ValueError> {
        self.check_numbers()?;
        (self.game().info.accepts)(self).map_err(|cause| self.refusal(&cause))
    }

    /// Whether the numbers that [`Self::with_stats`] has brought in make a game.
    pub(crate) fn check_numbers(&self) -> Result<(), ValueError> {
        self.0.flaw.clone().map_or(Ok(()), Err)
    }

    /// The error for a `cause` that the rules gave.
    pub(crate) fn refusal(&self, cause: &str) -> ValueError {
        ValueError(format!("rules = {:?} {cause}", self.game().rules()))
    }

    /// A copy with other stats, and perhaps another brain, for one team. The game's `numbers` among
    /// them go to all teams, and the stats of the design to all the teams of its class.
    ///
    /// # Panics
    /// If there is no team with that index.
    pub fn with_stats(&self, team: usize, stats: DaintePlayerStats) -> Self {
        self.with_stats_of([(team, stats)])
    }

    /// What the match with this seed fields of any mixtures. The teams of a side share one draw, so
    /// that stats which evolved together play together.
    pub(crate) fn drawn(&self, seed: u64) -> Self {
        let draw = |(index, team): (usize, &Team)| {
            let lot = Key::new(seed).purpose("mixture").with(team.side as u64).uniform();
            Some((index, team.stats.drawn(lot)?.clone()))
        };
        let drawn: Vec<_> = self.teams().iter().enumerate().filter_map(draw).collect();
        if drawn.is_empty() { self.clone() } else { self.with_stats_of(drawn) }
    }

    /// A copy with other stats for several teams, at the cost of one.
    ///
    /// # Panics
    /// If there is no team with one of the indices.
    #[doc(hidden)]
    pub fn with_stats_of(
        &self,
        stats: impl IntoIterator<Item = (usize, DaintePlayerStats)>,
    ) -> Self {
        let mut teams = self.0.teams.clone();
        for (team, stats) in stats {
            classes::give_stats(&mut teams, team, stats);
        }
        let Field { recipe, bound_values, .. } = &*self.0.field;
        let numbers =
            if bound_values.is_empty() { Named::default() } else { numbers_of(&teams[0]) };
        if numbers::bound_values(&recipe.written, &numbers)
            .is_ok_and(|values| values == *bound_values)
        {
            return Self::assemble(self.0.field.clone(), self.0.game.clone(), teams, None);
        }
        match Self::from_recipe(recipe, &numbers, Some(self)) {
            Ok(reshaped) => {
                let with_stats =
                    |(new, old): (&Team, Team)| Team { stats: old.stats, ..new.clone() };
                let teams = reshaped.teams().iter().zip(teams).map(with_stats).collect();
                Self::assemble(reshaped.0.field.clone(), reshaped.0.game.clone(), teams, None)
            }
            Err(error) => {
                let values: Vec<_> = numbers
                    .iter()
                    .map(|(name, &value)| format!("{name} = {}", number_text(value)))
                    .collect();
                let flaw =
                    ValueError(format!("there is no game with {}: {error}", values.join(", ")));
                Self::assemble(self.0.field.clone(), self.0.game.clone(), teams, Some(flaw))
            }
        }
    }

    /// Whether its places and sizes are those of another that it was made from by [`Self::with_stats`].
    #[doc(hidden)]
    pub fn has_field_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0.field, &other.0.field) && self.0.flaw.is_none()
    }

    /// Whether two teams always have the same value of a stat, as it is one of the `numbers` or
    /// part of their class's design.
    #[doc(hidden)]
    pub fn share_stat(&self, stat: &str, first: usize, second: usize) -> bool {
        let teams = self.teams();
        let has_it = |team: usize| {
            teams[team].stats.layout().map(|(own, _)| own).find(|own| own.name == stat)
        };
        has_it(first)
            .zip(has_it(second))
            .is_some_and(|(stat, _)| classes::share(stat, &teams[first], &teams[second]))
    }

    /// Whether the two are clones of one value, which is quicker to tell than whether they are equal.
    #[doc(hidden)]
    pub fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The field and its obstacles.
    #[inline(always)]
    pub fn arena(&self) -> &Arena {
        &self.0.field.arena
    }

    /// The arena with every door shut, in which players and items are given their places.
    pub(crate) fn shut_arena(&self) -> &Arena {
        self.script().doors.shut.as_ref().unwrap_or(self.arena())
    }

    /// The value of the number with this index.
    pub(crate) fn number(&self, index: usize) -> f32 {
        self.0.prepared[0].numbers[index]
    }

    /// The rules and the clock.
    #[inline(always)]
    pub fn game(&self) -> &Game {
        &self.0.game
    }

    /// The teams in order of their names. Player ids count up through them.
    #[inline(always)]
    pub fn teams(&self) -> &[Team] {
        &self.0.teams
    }

    /// The index of the team with this name, or an error with the nearest name.
    pub fn team_index(&self, name: &str) -> Result<usize, ValueError> {
        self.teams().iter().position(|team| team.name == name).ok_or_else(|| {
            let names: Vec<_> = self.teams().iter().map(|team| &team.name).collect();
            ValueError(unknown_name("team", name, &names))
        })
    }

    /// The names of the sides, in order. Teams on one side are friends, and win together.
    pub fn sides(&self) -> &[String] {
        &self.game().sides.names
    }

    #[inline(always)]
    pub(crate) fn script(&self) -> &Script {
        &self.game().script
    }

    /// The players at the start.
    pub fn players(&self) -> u32 {
        self.teams().iter().map(|team| team.players).sum()
    }

    #[inline(always)]
    /// The players at the start, and the places that are kept for those who are spawned later.
    #[doc(hidden)]
    pub fn seats(&self) -> u32 {
        self.players() + self.script().reserves.iter().sum::<u32>()
    }

    /// The team of each of those, in order of their ids.
    pub(crate) fn teams_by_id(&self) -> impl Iterator<Item = usize> {
        let at_start = self.teams().iter().map(|team| team.players).enumerate();
        let later = self.script().reserves.iter().copied().enumerate();
        at_start.chain(later).flat_map(|(team, count)| std::iter::repeat_n(team, count as usize))
    }

    pub(crate) fn brains(&self) -> &[SharedBrain] {
        &self.0.brains
    }

    pub(crate) fn prepared_stats(&self, team: usize) -> &PreparedStats {
        &self.0.prepared[team]
    }

    /// Where each player starts.
    pub(crate) fn places(&self, seed: u64) -> Vec<Point> {
        let places = placement::places(self.shut_arena(), self.game(), self.teams(), seed);
        places.unwrap_or_else(|| self.0.field.layout.clone())
    }

    /// The highest speed that a player has, or that evolves by default. Evolution within the usual
    /// bounds then never changes how finely steps are followed.
    pub(crate) fn top_speed(&self) -> f64 {
        self.0.top_speed
    }

    /// Whether some player may have a `skill` below 1.
    pub(crate) fn has_clumsy(&self) -> bool {
        self.0.has_clumsy
    }

    /// Notes on what a custom game declares and never uses. None of it changes a result.
    #[doc(hidden)]
    pub fn warnings(&self) -> Vec<String> {
        let mut notes = self.script().unused_names(self.game().definition(), self.teams());
        let numbers = self.0.field.recipe.written.numbers.names();
        let unused = numbers.filter(|name| !self.uses_number(name));
        notes.extend(unused.map(|name| format!("nothing in the game uses the number {name:?}")));
        notes
    }

    /// What a custom game's rules and sizes let one of its own metrics come to, where they tell.
    #[doc(hidden)]
    pub fn range_of(&self, metric: &str) -> Option<std::ops::RangeInclusive<f64>> {
        let script = self.script();
        let names = &script.names;
        let is_it = |name: &Arc<str>| **name == *metric;
        if let Some(team) = names.head_counts.iter().position(is_it) {
            let is_fixed = self.0.field.recipe.written.bindings.is_empty();
            let most = match script.ever(|verb| matches!(verb, Verb::Convert(_))) {
                true => self.seats(),
                false => self.teams()[team].most_players(),
            };
            return is_fixed.then_some(0.0..=f64::from(most));
        }
        let of_scores = &names.figures[..self.sides().len() * names.scores.len()];
        let score = of_scores.iter().position(is_it)? % names.scores.len();
        let may_be_negative = script.may_be_negative(score, self.game().definition(), self.teams());
        (!may_be_negative).then_some(0.0..=f64::INFINITY)
    }

    fn uses_number(&self, name: &str) -> bool {
        let index = self.script().names.numbers.iter().position(|other| other == name);
        index.is_some_and(|index| self.script().reads_number(index)) || self.is_shaped_by(name)
    }

    /// Whether a place or a size follows from the number with this name.
    #[doc(hidden)]
    pub fn is_shaped_by(&self, number: &str) -> bool {
        numbers::is_bound(&self.0.field.recipe.written, number)
    }
}

/// The game's `numbers`, which every team has among its stats.
fn numbers_of(team: &Team) -> Named<f64> {
    let numbers = team.stats.entries().filter(|(stat, _)| stat.kind == StatKind::Number);
    numbers.map(|(stat, values)| (stat.name, values[0])).collect()
}
