//! A `[teams.NAME]` table.

use super::Base;
use crate::arena::Arena;
use crate::arena::polygon::MapPoint;
use crate::geometry::Point;
use crate::limits;
use crate::random::Key;
use crate::registry::Registry;
use crate::settings::{InputError, Setting, key_text, number_text, quoted};
use crate::stats::DaintePlayerStats;
use serde::{Deserialize, Serialize};
use std::fmt::Write;

pub(crate) const TEAM_KEYS: &[&str] = &[
    "role", "players", "brain", "base", "heading", "route", "stats", "spread", "members", "colour",
    "category",
];
const ROLES: [Role; 3] = [Role::Neutral, Role::Tagger, Role::Runner];
const LONGEST_NAME: usize = 100;

/// The Okabe-Ito colours, which people with any common colour blindness can tell apart.
const WARM: [[u8; 3]; 4] = [[213, 94, 0], [230, 159, 0], [204, 121, 167], [240, 228, 66]];
const COOL: [[u8; 3]; 3] = [[86, 180, 233], [0, 158, 115], [0, 114, 178]];

/// A player's part in a game of tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Role {
    /// Has no enemies.
    Neutral = 0,
    /// Chases runners.
    Tagger = 1,
    /// Flees taggers.
    Runner = 2,
}

impl Role {
    /// Its name in files.
    pub fn name(self) -> &'static str {
        ["neutral", "tagger", "runner"][self as usize]
    }

    /// Whether the two are a tagger and a runner.
    pub fn opposes(self, other: Self) -> bool {
        self as u32 ^ Self::OPPOSITE == other as u32
    }

    /// Exclusive or with this turns a role's code into its enemy's, and neutral into no role's.
    pub(crate) const OPPOSITE: u32 = 3;

    pub(crate) fn from_code(code: u32) -> Self {
        ROLES.get(code as usize).copied().unwrap_or(Self::Neutral)
    }
}

/// A place to go to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Waypoint {
    /// Its centre.
    pub point: Point,
    /// A player within this many metres of the centre has reached it.
    pub radius: f32,
}

/// A waypoint as written. With no point, it lies opposite the player's start across its base.
#[derive(Clone, Copy, Debug)]
struct Leg {
    point: Option<MapPoint>,
    radius: f64,
}

/// One of the first players of a team, with a name or stats of its own.
#[derive(Clone, Debug)]
struct Member {
    name: Option<String>,
    stats: Vec<(&'static str, f64)>,
}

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
    pub heading: Option<f64>,
    /// Red, green and blue.
    pub colour: [u8; 3],
    /// Players flock with those of their own category.
    pub category: u32,
    has_own_colour: bool,
    pub(crate) base: Base,
    route: Vec<Leg>,
    /// How far each player's stat may lie from the team's, either way.
    spread: Vec<(&'static str, f64)>,
    members: Vec<Member>,
}

impl Team {
    /// The role and the number of players, which are checked before anything large is built.
    pub(super) fn read_size(table: &Setting) -> Result<(Role, u32), InputError> {
        table.only_keys(TEAM_KEYS)?;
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
            heading: table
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

    /// The name of the team's player with this index, if the file gives it one.
    pub fn member_name(&self, index: usize) -> Option<&str> {
        self.members.get(index)?.name.as_deref()
    }

    pub(crate) fn member_count(&self) -> usize {
        self.members.len()
    }

    /// The stats of one player, if they differ from the team's. `member` is its index in the team.
    pub(crate) fn personality(&self, member: Option<usize>, key: Key) -> Option<DaintePlayerStats> {
        let own = member
            .and_then(|index| self.members.get(index))
            .map_or(&[][..], |member| &member.stats);
        if self.spread.is_empty() && own.is_empty() {
            return None;
        }
        let mut values = self.stats.values().to_vec();
        for (stat, span) in self.stats.layout() {
            let listed = |list: &[(&str, f64)]| {
                list.iter().find(|entry| entry.0 == stat.name).map(|entry| entry.1)
            };
            let value = &mut values[span.start];
            if let Some(spread) = listed(&self.spread) {
                *value += spread * (2.0 * key.purpose(stat.name).uniform() - 1.0);
            }
            *value = listed(own).unwrap_or(*value).clamp(stat.floor(), f64::MAX);
        }
        self.stats.with_values(values).ok()
    }

    /// How many waypoints its route has.
    pub fn route_length(&self) -> usize {
        self.route.len()
    }

    /// A waypoint of the route, for a player who started at `start`.
    pub(crate) fn waypoint(&self, leg: usize, start: Point, arena: &Arena) -> Option<Waypoint> {
        let Leg { point, radius } = *self.route.get(leg)?;
        let point = point.map_or(self.base.centre * 2.0 - start, |point| arena.to_field(point));
        Some(Waypoint { point, radius: crate::stats::narrowed(radius) })
    }

    /// The waypoints that are the same for all its players.
    pub(crate) fn fixed_waypoints(&self, arena: &Arena) -> Vec<Waypoint> {
        let fixed = (0..self.route.len()).filter(|&leg| self.route[leg].point.is_some());
        fixed.filter_map(|leg| self.waypoint(leg, Point::ZERO, arena)).collect()
    }

    pub(super) fn route_warnings(&self, arena: &Arena) -> Vec<String> {
        let mut warnings = Vec::new();
        if !self.route.is_empty() && !self.stats.brain.follows_goals {
            let (name, brain) = (&self.name, self.stats.brain());
            warnings.push(format!("team {name:?} has a route, which the {brain} brain does not follow; use brain = \"steering\""));
        }
        let mut from = self.base.centre;
        for (leg, to) in
            self.fixed_waypoints(arena).into_iter().map(|waypoint| waypoint.point).enumerate()
        {
            if arena.is_blocked(from, to) {
                let ([x, y], name, leg) = (arena.to_map(to), &self.name, leg + 1);
                warnings.push(format!(
                    "leg {leg} of the route of team {name:?}, to ({x:.1}, {y:.1}), is blocked by an obstacle; \
                     players find no path, so add a waypoint that leads round it"
                ));
            }
            from = to;
        }
        warnings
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
        line("heading", self.heading.map(number_text));
        line("route", list(self.route.iter().map(leg_toml).collect()));
        line("spread", (!self.spread.is_empty()).then(|| numbers_toml(&self.spread)));
        line("members", list(self.members.iter().map(member_toml).collect()));
        format!("{text}\n{}", self.stats.stats_table(&self.name))
    }
}

/// Taggers get warm colours and the others cool ones, as far as those go.
pub(super) fn assign_colours(teams: &mut [Team]) {
    let mut warm = WARM.iter().cycle();
    let mut cool = COOL.iter().chain(WARM.iter().rev()).cycle();
    for team in teams.iter_mut().filter(|team| !team.has_own_colour) {
        let colour = if team.role == Role::Tagger { warm.next() } else { cool.next() };
        team.colour = colour.copied().unwrap_or_default();
    }
}

fn read_colour(setting: &Setting) -> Result<[u8; 3], InputError> {
    let digits = setting
        .text()?
        .strip_prefix('#')
        .filter(|d| d.len() == 6 && d.bytes().all(|b| b.is_ascii_hexdigit()));
    let value = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
    let [_, rgb @ ..] = value
        .ok_or_else(|| setting.error("colour must be written like \"#56b4e9\""))?
        .to_be_bytes();
    Ok(rgb)
}

fn read_leg(setting: &Setting, arena: &Arena) -> Result<Leg, InputError> {
    setting.only_keys(&["x", "y", "radius", "opposite"])?;
    let radius = setting.or("radius", 1.0, Setting::positive)?;
    if setting.or("opposite", false, Setting::truth)? {
        return match setting.get("x").or(setting.get("y")) {
            Some(extra) => Err(extra.error("a waypoint has either x and y, or opposite = true")),
            None => Ok(Leg { point: None, radius }),
        };
    }
    let point @ [x, y] = [setting.need("x")?.number()?, setting.need("y")?.number()?];
    if f64::from(arena.distance_to_edge(arena.to_field(point))) < -radius.min(limits::SIDE) {
        return Err(setting.error(format!("the waypoint at ({x}, {y}) is off the field")));
    }
    Ok(Leg { point: Some(point), radius })
}

fn leg_toml(leg: &Leg) -> String {
    let place = leg.point.map_or("opposite = true".into(), |[x, y]| {
        format!("x = {}, y = {}", number_text(x), number_text(y))
    });
    format!("{{ {place}, radius = {} }}", number_text(leg.radius))
}

fn read_member(setting: &Setting, team: &DaintePlayerStats) -> Result<Member, InputError> {
    setting.only_keys(&["name", "stats"])?;
    let stats = setting.or("stats", Vec::new(), |table| {
        let numbers = read_numbers(table, team, Setting::number)?;
        team.clone().overlay(table).map(|()| numbers)
    })?;
    Ok(Member {
        name: setting.get("name").map(Setting::text).transpose()?.map(str::to_owned),
        stats,
    })
}

fn member_toml(member: &Member) -> String {
    let name =
        member.name.as_deref().map_or(String::new(), |name| format!("name = {}, ", quoted(name)));
    format!("{{ {name}stats = {} }}", numbers_toml(&member.stats))
}

/// A number for each of some stats, in the order of their declaration.
fn read_numbers(
    table: &Setting,
    stats: &DaintePlayerStats,
    read: fn(&Setting) -> Result<f64, InputError>,
) -> Result<Vec<(&'static str, f64)>, InputError> {
    let mut numbers = Vec::new();
    for entry in table.entries()? {
        let (stat, span) = stats.find(entry.key()).map_err(|cause| entry.error(cause))?;
        if stat.is_array() {
            return Err(
                entry.error(format!("{} is an array, which a whole team shares", stat.name))
            );
        }
        numbers.push((span.start, stat.name, read(entry)?));
    }
    numbers.sort_by_key(|number| number.0);
    Ok(numbers.into_iter().map(|(_, name, value)| (name, value)).collect())
}

fn numbers_toml(numbers: &[(&str, f64)]) -> String {
    let entries: Vec<_> = numbers
        .iter()
        .map(|(name, value)| format!("{} = {}", key_text(name), number_text(*value)))
        .collect();
    format!("{{ {} }}", entries.join(", "))
}
