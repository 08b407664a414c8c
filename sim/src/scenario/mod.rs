//! The validated description of a match: everything but its seed.

mod base;
mod colour;
mod game;
mod outfit;
mod personality;
mod placement;
mod relevance;
mod role;
mod route;
mod team;

pub(crate) use base::Base;
pub use game::{Convert, Game};
pub(crate) use outfit::{Mind, Outfit};
pub use role::Role;
pub use route::Waypoint;
pub(crate) use team::TEAM_KEYS;
pub use team::Team;

use crate::arena::{Arena, Edition, MapLoader};
use crate::geometry::Point;
use crate::limits;
use crate::registry::Registry;
use crate::settings::{InputError, Setting, ValueError, unknown_name};
use crate::stats::DaintePlayerStats;
use std::io;
use std::sync::Arc;

/// The top-level keys of an experiment file. A scenario reads three, and lets the others be.
const FILE_KEYS: &[&str] = &["name", "seed", "arena", "game", "teams", "evolve", "replay"];
const DEFAULT_TEAMS: &str = "teams = { taggers = {}, runners = {} }";

/// An arena, a game and its teams. Cloning it is cheap.
#[derive(Clone, Debug)]
pub struct Scenario(Arc<Parts>);

#[derive(Debug)]
struct Parts {
    arena: Arc<Arena>,
    game: Game,
    teams: Vec<Team>,
    /// A place for every player, for seeds with which scattering them at random gets stuck.
    layout: Arc<Vec<Point>>,
    minds: Vec<Mind>,
    outfits: Vec<Outfit>,
}

impl Default for Scenario {
    /// The default match: 4 taggers against 28 runners.
    fn default() -> Self {
        Self::from_toml("", &Registry::default()).expect("the defaults are valid")
    }
}

impl Scenario {
    /// Reads the `arena`, `game` and `teams` of an experiment file that names no map.
    pub fn from_toml(text: &str, registry: &Registry) -> Result<Self, InputError> {
        let no_files =
            |_: &str| Err(io::Error::other("use Scenario::from_toml_with_map to load one"));
        Self::from_toml_with_map("scenario", text, registry, no_files)
    }

    /// The same for any experiment file, which `source` names in errors. This crate opens no file,
    /// so `load` is asked for the bytes of the map that the text names, if it names one.
    pub fn from_toml_with_map(
        source: &str,
        text: &str,
        registry: &Registry,
        load: impl Fn(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Self, InputError> {
        Self::read(&Setting::parse(source, text)?, registry, &load, Edition::Written)
    }

    /// The same for a file that is parsed already.
    #[doc(hidden)]
    pub fn read(
        file: &Setting,
        registry: &Registry,
        load: MapLoader<'_>,
        edition: Edition,
    ) -> Result<Self, InputError> {
        file.none_misplaced(FILE_KEYS, "game", game::KEYS)?
            .none_misplaced(FILE_KEYS, "arena", crate::arena::KEYS)?
            .only_keys(FILE_KEYS)?;
        let game = Game::read(file, registry)?;
        let defaults = Setting::parse(file.place().source(), DEFAULT_TEAMS)?;
        let table = file.get("teams").unwrap_or(defaults.blame("teams"));
        let mut entries: Vec<_> = table.entries()?.iter().collect();
        entries.sort_by_key(|entry| entry.key());
        if !(1..=limits::TEAMS).contains(&entries.len()) {
            return Err(table.error(format!("there must be from 1 to {} teams", limits::TEAMS)));
        }
        let mut players = 0;
        for entry in &entries {
            players += Team::read_size(entry)?.1;
            if players > limits::PLAYERS {
                let cause =
                    format!("the teams have more players than the limit of {}", limits::PLAYERS);
                return Err(entry.blame("players").error(cause));
            }
        }
        let arena = Arc::new(Arena::read(file, load, edition)?);
        let read_team =
            |(index, entry): (usize, &&Setting)| Team::read(entry, index, &arena, registry);
        let mut teams: Vec<_> =
            entries.iter().enumerate().map(read_team).collect::<Result<_, _>>()?;
        colour::assign_colours(&mut teams);
        let layout = placement::proven_layout(&arena, &game, &teams)
            .map_err(|(team, cause)| entries[team].blame("base").error(cause))?;
        let scenario = Self::assemble(arena, game, teams, Arc::new(layout));
        let rules = file.get("game").and_then(|game| game.get("rules")).unwrap_or(table);
        scenario.check_rules().map_err(|cause| rules.error(cause))?;
        Ok(scenario)
    }

    /// Whether the rules accept it. After [`Self::with_stats`], rules of one's own may not.
    pub fn check_rules(&self) -> Result<(), ValueError> {
        self.start_rules().map(drop)
    }

    pub(crate) fn start_rules(&self) -> Result<Box<dyn crate::rules::Playing>, ValueError> {
        (self.game().kind.start)(self)
            .map_err(|cause| ValueError(format!("rules = {:?} {cause}", self.game().rules())))
    }

    fn assemble(arena: Arc<Arena>, game: Game, teams: Vec<Team>, layout: Arc<Vec<Point>>) -> Self {
        let mut minds = Vec::new();
        let outfit =
            |team: &Team| Outfit::new(&team.stats, Mind::share(&mut minds, &team.stats), game.tick);
        let outfits = teams.iter().map(outfit).collect();
        Self(Arc::new(Parts { arena, game, teams, layout, minds, outfits }))
    }

    /// Gives a file that defines no team the default two, so that settings can be laid over them.
    #[doc(hidden)]
    pub fn add_default_teams(file: &mut Setting) -> Result<(), InputError> {
        if file.get("teams").is_none() {
            let defaults = Setting::parse(file.place().source(), DEFAULT_TEAMS)?;
            file.put(&[""; 0], defaults.blame("teams").clone());
        }
        Ok(())
    }

    /// The same with other stats, and perhaps another brain, for one team.
    ///
    /// # Panics
    /// If there is no team with that index.
    pub fn with_stats(&self, team: usize, stats: DaintePlayerStats) -> Self {
        let mut teams = self.0.teams.clone();
        teams[team].stats = stats;
        Self::assemble(self.0.arena.clone(), self.0.game.clone(), teams, self.0.layout.clone())
    }

    /// The same with the brains and stats in a file such as `best.toml`, laid over the teams that it names.
    pub fn with_stats_from(
        &self,
        source: &str,
        text: &str,
        registry: &Registry,
    ) -> Result<Self, InputError> {
        let file = Setting::parse(source, text)?;
        let mut scenario = self.clone();
        for entry in file.only_keys(&["teams"])?.need("teams")?.entries()? {
            let team = self.team_index(entry.key()).map_err(|cause| entry.error(cause))?;
            let stats = self.teams()[team]
                .stats
                .overlaid(entry.only_keys(&["brain", "stats"])?, registry)?;
            scenario = scenario.with_stats(team, stats);
        }
        scenario.check_rules().map_err(|cause| file.error(cause))?;
        Ok(scenario)
    }

    /// Whether the two are clones of one value, which is quicker to tell than whether they are equal.
    #[doc(hidden)]
    pub fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The field and its obstacles.
    #[inline(always)]
    pub fn arena(&self) -> &Arena {
        &self.0.arena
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

    /// The players at the start.
    pub fn players(&self) -> u32 {
        self.teams().iter().map(|team| team.players).sum()
    }

    #[inline(always)]
    pub(crate) fn minds(&self) -> &[Mind] {
        &self.0.minds
    }

    pub(crate) fn outfit(&self, team: usize) -> &Outfit {
        &self.0.outfits[team]
    }

    /// Where each player starts.
    pub(crate) fn places(&self, seed: u64) -> Vec<Point> {
        placement::scatter(self.arena(), self.game(), self.teams(), seed).unwrap_or_else(
            |crowded| {
                placement::scatter_after(
                    self.arena(),
                    self.game(),
                    self.teams(),
                    seed,
                    &self.0.layout,
                    crowded,
                )
            },
        )
    }

    /// Every setting as TOML that reads back as the same scenario. A map is named as `map_name`.
    pub fn to_toml(&self, map_name: &str) -> String {
        let teams = self.teams().iter().map(Team::to_toml);
        let tables =
            [self.arena().to_toml(map_name), self.game().to_toml()].into_iter().chain(teams);
        tables.collect::<Vec<_>>().join("\n")
    }

    /// Settings that are valid but will hardly do what was meant.
    pub fn warnings(&self) -> Vec<String> {
        let has_tagger =
            self.teams().iter().any(|team| team.role == Role::Tagger && team.players > 0);
        let no_tags = (self.game().kind.tags && !has_tagger)
            .then(|| "nobody has role = \"tagger\", so nobody will be tagged; a file that names any team has no others".to_owned());
        self.teams()
            .iter()
            .flat_map(|team| team.route_warnings(self.arena()))
            .chain(self.teams().iter().flat_map(Team::member_warnings))
            .chain(self.arena().warnings.iter().cloned())
            .chain(no_tags)
            .collect()
    }
}
