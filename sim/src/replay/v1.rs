//! What version 1 of the replay format stores, and how that becomes today's types and back.
//!
//! bincode writes fields in their order and variants by their index, so no type here may change.
//! When one of today's types grows, its conversion says what an old file means by it.

use super::chunk;
use super::frame;
use super::header;
use crate::engine;
use crate::scenario;
use crate::spec::definition;
use crate::spec::event;
use crate::world;
use serde::{Deserialize, Serialize};

type Xy = [f32; 2];

fn all<A, B: From<A>>(items: Vec<A>) -> Vec<B> {
    items.into_iter().map(B::from).collect()
}

fn nested<A, B: From<A>>(nested: Vec<Vec<A>>) -> Vec<Vec<B>> {
    nested.into_iter().map(all).collect()
}

#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    seed: u64,
    rules: String,
    tick: f64,
    ticks: u32,
    size: Xy,
    origin: [f64; 2],
    tag_reach: f32,
    body_radius: f32,
    obstacles: Vec<Vec<Vec<Xy>>>,
    teams: Vec<Team>,
    scenario: String,
    map: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Team {
    name: String,
    role: Role,
    players: u32,
    colour: [u8; 3],
    brain: String,
    stats: Vec<(String, f64)>,
    base: Vec<Vec<Xy>>,
    route: Vec<Waypoint>,
    names: Vec<Option<String>>,
}

#[derive(Serialize, Deserialize)]
enum Role {
    Neutral,
    Tagger,
    Runner,
}

#[derive(Serialize, Deserialize)]
struct Waypoint {
    position: Xy,
    radius: f32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Summary {
    marks: Vec<Mark>,
    events: Vec<Event>,
    commands: Vec<(u32, Command)>,
    hash: u64,
}

#[derive(Serialize, Deserialize)]
struct Mark {
    tick: u32,
    census: Census,
    speed: f32,
}

#[derive(Serialize, Deserialize)]
struct Census {
    taggers: u32,
    runners: u32,
    neutrals: u32,
    frozen: u32,
}

#[derive(Serialize, Deserialize)]
struct Event {
    tick: u32,
    kind: EventKind,
    player: u32,
    by: Option<u32>,
    position: Xy,
}

#[derive(Serialize, Deserialize)]
enum EventKind {
    Tag,
    Thaw,
    Arrive,
    Respawn,
}

#[derive(Serialize, Deserialize)]
enum Command {
    Steer { player: u32, direction: Xy, run: bool },
    Release(u32),
    Mission { player: u32, goal: Option<Waypoint> },
    GroupMission { category: u32, goal: Option<Waypoint> },
    SetCategory { player: u32, category: u32 },
    Add { team: usize, position: Option<Xy> },
    Remove(u32),
    Respawn(u32),
    Place { player: u32, position: Xy, heading: Xy },
    SetStat { team: usize, stat: String, value: f64 },
    Post(Message),
    // A variant at the end leaves the indices of the others as they were.
    Act { player: u32, action: String, aim: Option<Xy> },
}

#[derive(Serialize, Deserialize)]
pub(super) struct States {
    values: Vec<i32>,
    messages: Vec<Vec<Message>>,
}

#[derive(Serialize, Deserialize)]
struct Message {
    from: u32,
    to: Recipient,
    kind: u32,
    about: Option<u32>,
    position: Xy,
    value: f32,
}

#[derive(Serialize, Deserialize)]
enum Recipient {
    Team(usize),
    Player(u32),
}

/// Each metric's name and value.
pub(super) type End = Vec<(String, f64)>;

/// Converts both ways between a stored type and today's, while one expression serves for both. In
/// it, `Source` is the type that is converted. A type that grows gets two plain impls instead.
macro_rules! both_ways {
    ($stored:ty, $today:ty, |$value:ident| $body:expr) => {
        both_ways!(@one $stored, $today, $value, $body);
        both_ways!(@one $today, $stored, $value, $body);
    };
    (@one $source:ty, $target:ty, $value:ident, $body:expr) => {
        impl From<$source> for $target {
            fn from($value: $source) -> Self {
                #[allow(unused)]
                type Source = $source;
                $body
            }
        }
    };
}

/// Converts a header either way. Today's has more fields, which are given after it.
macro_rules! header_from {
    ($header:ident $(, $field:ident: $value:expr)*) => {
        Self {
            seed: $header.seed,
            rules: $header.rules,
            tick: $header.tick,
            ticks: $header.ticks,
            size: $header.size.into(),
            origin: $header.origin,
            tag_reach: $header.tag_reach,
            body_radius: $header.body_radius,
            obstacles: $header.obstacles.into_iter().map(nested).collect(),
            teams: all($header.teams),
            scenario: $header.scenario,
            map: $header.map,
            $($field: $value,)*
        }
    };
}

impl From<Header> for header::Header {
    fn from(header: Header) -> Self {
        header_from!(header, board: None, action: None)
    }
}

impl From<header::Header> for Header {
    fn from(header: header::Header) -> Self {
        header_from!(header)
    }
}

both_ways!(Team, header::TeamInfo, |team| Self {
    name: team.name,
    role: team.role.into(),
    players: team.players,
    colour: team.colour,
    brain: team.brain,
    stats: team.stats,
    base: nested(team.base),
    route: all(team.route),
    names: team.names,
});

both_ways!(Role, definition::Role, |role| match role {
    Source::Neutral => Self::Neutral,
    Source::Tagger => Self::Tagger,
    Source::Runner => Self::Runner,
});

both_ways!(Waypoint, scenario::Waypoint, |goal| Self {
    position: goal.position.into(),
    radius: goal.radius
});

both_ways!(Summary, chunk::Summary, |summary| Self {
    marks: all(summary.marks),
    events: all(summary.events),
    commands: summary.commands.into_iter().map(|(tick, command)| (tick, command.into())).collect(),
    hash: summary.hash,
});

both_ways!(Mark, frame::Mark, |mark| Self {
    tick: mark.tick,
    census: mark.census.into(),
    speed: mark.speed
});

both_ways!(Census, world::Census, |census| {
    let Source { taggers, runners, neutrals, frozen } = census;
    Self { taggers, runners, neutrals, frozen }
});

impl From<Event> for event::Event {
    fn from(Event { tick, kind, player, by, position }: Event) -> Self {
        let kind = match kind {
            EventKind::Tag => event::EventKind::Tag,
            EventKind::Thaw => event::EventKind::Thaw,
            EventKind::Arrive => event::EventKind::Arrive,
            EventKind::Respawn => event::EventKind::Respawn,
        };
        Self { tick, kind, player, by, position: position.into(), name: None, reach: 0.0 }
    }
}

impl From<event::Event> for Event {
    fn from(event::Event { tick, kind, player, by, position, .. }: event::Event) -> Self {
        let kind = match kind {
            event::EventKind::Tag => EventKind::Tag,
            event::EventKind::Thaw => EventKind::Thaw,
            event::EventKind::Arrive => EventKind::Arrive,
            event::EventKind::Respawn => EventKind::Respawn,
            _ => unreachable!("the events of a custom game have sections of their own"),
        };
        Self { tick, kind, player, by, position: position.into() }
    }
}

both_ways!(Command, engine::Command, |command| match command {
    Source::Steer { player, direction, run } =>
        Self::Steer { player, direction: direction.into(), run },
    Source::Release(player) => Self::Release(player),
    Source::Mission { player, goal } => Self::Mission { player, goal: goal.map(Into::into) },
    Source::GroupMission { category, goal } =>
        Self::GroupMission { category, goal: goal.map(Into::into) },
    Source::SetCategory { player, category } => Self::SetCategory { player, category },
    Source::Add { team, position } => Self::Add { team, position: position.map(Into::into) },
    Source::Remove(player) => Self::Remove(player),
    Source::Respawn(player) => Self::Respawn(player),
    Source::Place { player, position, heading } => {
        Self::Place { player, position: position.into(), heading: heading.into() }
    }
    Source::SetStat { team, stat, value } => Self::SetStat { team, stat, value },
    Source::Post(message) => Self::Post(message.into()),
    Source::Act { player, action, aim } => Self::Act { player, action, aim: aim.map(Into::into) },
});

both_ways!(States, chunk::States, |states| Self {
    values: states.values,
    messages: nested(states.messages)
});

both_ways!(Message, world::Message, |message| {
    let Source { from, to, kind, about, position, value } = message;
    Self { from, to: to.into(), kind, about, position: position.into(), value }
});

both_ways!(Recipient, world::Recipient, |recipient| match recipient {
    Source::Team(team) => Self::Team(team),
    Source::Player(id) => Self::Player(id),
});
