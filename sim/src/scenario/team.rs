//! A `[teams.NAME]` table.

use super::colour::read_colour;
use super::personality::{Member, member_toml, numbers_toml, read_member, read_numbers};
use super::role::ROLES;
use super::route::{Leg, leg_toml, read_leg};
use super::{Base, Role};
use crate::arena::Arena;
use crate::limits;
use crate::registry::Registry;
use crate::settings::{InputError, Setting, key_text, number_text, quoted};
use crate::stats::{BodyStats, DaintePlayerStats};
use std::fmt::Write;

pub(crate) const TEAM_KEYS: &[&str] = &[
    "role", "players", "brain", "base", "heading", "route", "stats", "spread", "members", "colour",
    "category",
];
const LONGEST_NAME: usize = 100;

/// Players who start together.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Team {
    /// Its key in files.
    pub name: String,
    /// The role that its players start with.
    pub role: Role,
    /// How many it starts with.
    pub players: u32,
    /// Its brain and stats.
    pub stats: DaintePlayerStats,
    /// The heading at the spawn in degrees, or nothing for a random one.
    pub heading_degrees: Option<f64>,
    /// Red, green and blue.
    pub colour: [u8; 3],
    /// Players flock with those of their own category.
    pub category: u32,
    pub(super) has_own_colour: bool,
    pub(crate) base: Base,
    pub(super) route: Vec<Leg>,
    /// How far each player's stat may lie from the team's, either way.
    pub(super) spread: Vec<(&'static str, f64)>,
    pub(super) members: Vec<Member>,
}

impl Team {
    /// The role and the number of players, which are checked before anything large is built.
    pub(super) fn read_size(table: &Setting) -> Result<(Role, u32), InputError> {
        let stats: Vec<_> = BodyStats::declared().iter().map(|stat| stat.name).collect();
        table.none_misplaced(TEAM_KEYS, "stats", &stats)?.only_keys(TEAM_KEYS)?;
        let by_name =
            ROLES.iter().position(|role| table.key().to_lowercase().starts_with(role.name()));
        let role = ROLES
            [table.or("role", by_name.unwrap_or(0), |role| role.choice(&ROLES.map(Role::name)))?];
        let usual = if role == Role::Tagger { 4 } else { 28 };
        Ok((role, table.or("players", usual, |players| players.whole(0..=limits::PLAYERS))?))
    }

    pub(super) fn read(
        table: &Setting,
        index: usize,
        arena: &Arena,
        registry: &Registry,
    ) -> Result<Self, InputError> {
        let name = table.key();
        if name.trim().is_empty()
            || name.chars().count() > LONGEST_NAME
            || name.contains(char::is_control)
        {
            return Err(table
                .error(format!("a team's name needs 1 to {LONGEST_NAME} characters on one line")));
        }
        let (role, players) = Self::read_size(table)?;
        let stats = DaintePlayerStats::read(table, registry)?;
        let members: Vec<_> = table.or("members", Vec::new(), |list| {
            list.list()?.iter().map(|member| read_member(member, &stats)).collect()
        })?;
        if members.len() > players as usize {
            return Err(table
                .blame("members")
                .error(format!("there are more members than the {players} players")));
        }
        Ok(Self {
            name: name.to_owned(),
            role,
            players,
            heading_degrees: table
                .get("heading")
                .map(Setting::number)
                .transpose()?
                .map(|degrees| degrees % 360.0),
            colour: table.or("colour", [0; 3], read_colour)?,
            has_own_colour: table.get("colour").is_some(),
            category: table
                .or("category", index as u32, |category| category.whole(0..=u32::MAX))?,
            base: Base::read(table.get("base"), role, arena)?,
            route: table.or("route", Vec::new(), |route| {
                route.list()?.iter().map(|leg| read_leg(leg, arena)).collect()
            })?,
            spread: table.or("spread", Vec::new(), |spread| {
                read_numbers(spread, &stats, Setting::not_negative)
            })?,
            members,
            stats,
        })
    }

    pub(super) fn to_toml(&self) -> String {
        let [red, green, blue] = self.colour;
        let mut text = format!(
            "[teams.{}]\nrole = \"{}\"\nplayers = {}\nbrain = {}\nbase = {}\n\
             colour = \"#{red:02x}{green:02x}{blue:02x}\"\ncategory = {}\n",
            key_text(&self.name),
            self.role.name(),
            self.players,
            quoted(self.stats.brain()),
            self.base.to_toml(),
            self.category,
        );
        let mut line =
            |key: &str, value: Option<String>| value.map(|value| writeln!(text, "{key} = {value}"));
        let list = |items: Vec<String>| {
            (!items.is_empty()).then(|| format!("[\n    {},\n]", items.join(",\n    ")))
        };
        line("heading", self.heading_degrees.map(number_text));
        line("route", list(self.route.iter().map(leg_toml).collect()));
        line("spread", (!self.spread.is_empty()).then(|| numbers_toml(&self.spread)));
        line("members", list(self.members.iter().map(member_toml).collect()));
        format!("{text}\n{}", self.stats.stats_table(&self.name))
    }
}
