//! What a replay holds of actions, launched items and doors, and the optional sections in which that
//! is stored. A game that has none of those has no such sections.
//!
//! bincode writes fields in their order, so no `Stored` type here may change.

use super::Frame;
use crate::math::geometry::Point;
use crate::scenario::Scenario;
use crate::spec::event::{Event, EventKind};
use serde::{Deserialize, Serialize};

/// Enough of a game's actions, launched items and doors to draw them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ActionInfo {
    /// The names of the actions.
    pub actions: Vec<String>,
    /// For each kind of item, its radius in metres if it is ever launched.
    pub launched: Vec<Option<f32>>,
    /// The doors, in order of their names.
    pub doors: Vec<DoorInfo>,
    /// For each team, the name of its class.
    pub classes: Vec<Option<String>>,
}

/// A door.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DoorInfo {
    /// Its name.
    pub name: String,
    /// Sight and launched items pass it.
    pub is_clear: bool,
    /// The rings that outline it.
    pub outline: Vec<Vec<Point>>,
}

impl ActionInfo {
    pub(super) fn of(scenario: &Scenario) -> Option<Self> {
        let script = scenario.script();
        let radius =
            |kind: usize| script.launches(kind).then_some(script.items[kind].ballistics.radius);
        let doors = script.doors.all.iter().map(|door| DoorInfo {
            name: door.name.clone(),
            is_clear: door.is_clear,
            outline: door.outline.clone(),
        });
        let info = Self {
            actions: script.names.actions.clone(),
            launched: (0..script.items.len()).map(radius).collect(),
            doors: doors.collect(),
            classes: scenario.teams().iter().map(|team| team.class().map(str::to_owned)).collect(),
        };
        let has_any = !info.actions.is_empty()
            || !info.doors.is_empty()
            || info.launched.iter().any(Option::is_some);
        (has_any || !script.is_empty() && info.classes.iter().any(Option::is_some)).then_some(info)
    }

    /// Whether it can be relied on, in a match of so many `teams` and `kinds` of item.
    pub(super) fn is_sound(&self, teams: usize, kinds: usize) -> bool {
        let mut corners = self.doors.iter().flat_map(|door| &door.outline).flatten();
        self.classes.len() == teams
            && self.launched.len() == kinds
            && self.launched.iter().flatten().all(|radius| radius.is_finite())
            && corners.all(|corner| corner.is_finite())
    }
}

type Xy = [f32; 2];

/// The section after the board's header.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredInfo {
    actions: Vec<String>,
    launched: Vec<Option<f32>>,
    doors: Vec<(String, bool, Vec<Vec<Xy>>)>,
    classes: Vec<Option<String>>,
}

fn converted<A, B: From<A>>(rings: Vec<Vec<A>>) -> Vec<Vec<B>> {
    rings.into_iter().map(|ring| ring.into_iter().map(B::from).collect()).collect()
}

impl From<ActionInfo> for StoredInfo {
    fn from(ActionInfo { actions, launched, doors, classes }: ActionInfo) -> Self {
        let doors =
            doors.into_iter().map(|door| (door.name, door.is_clear, converted(door.outline)));
        Self { actions, launched, doors: doors.collect(), classes }
    }
}

impl From<StoredInfo> for ActionInfo {
    fn from(StoredInfo { actions, launched, doors, classes }: StoredInfo) -> Self {
        let doors = doors.into_iter().map(|(name, is_clear, outline)| DoorInfo {
            name,
            is_clear,
            outline: converted(outline),
        });
        Self { actions, launched, doors: doors.collect(), classes }
    }
}

/// The section after each summary of the board is a list of these.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredEvent {
    tick: u32,
    is_hit: bool,
    name: u32,
    player: u32,
    by: Option<u32>,
    position: Xy,
    reach: f32,
}

impl StoredEvent {
    /// Nothing unless it is an action or a hit.
    pub fn of(&Event { tick, kind, name, player, by, position, reach }: &Event) -> Option<Self> {
        let name = name.filter(|_name| matches!(kind, EventKind::Act | EventKind::Hit))?;
        Some(Self {
            tick,
            is_hit: kind == EventKind::Hit,
            name,
            player,
            by,
            position: position.into(),
            reach,
        })
    }

    pub fn event(&self) -> Event {
        let Self { tick, is_hit, name, player, by, position, reach } = *self;
        let kind = if is_hit { EventKind::Hit } else { EventKind::Act };
        Event { tick, kind, player, by, position: position.into(), name: Some(name), reach }
    }

    pub fn fits(&self, info: &ActionInfo) -> bool {
        let names = if self.is_hit { info.launched.len() } else { info.actions.len() };
        (self.name as usize) < names && self.reach.is_finite()
    }
}

/// The section after each chunk's boards has one of these for each frame.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredFrame {
    cooldowns: Vec<Option<f32>>,
    /// One for each item.
    velocities: Vec<Xy>,
    doors: Vec<f32>,
}

impl StoredFrame {
    pub fn of(frame: &Frame) -> Self {
        let velocities = frame.items.iter().map(|item| item.velocity.into()).collect();
        Self { cooldowns: frame.cooldowns.clone(), velocities, doors: frame.doors.clone() }
    }

    pub fn fits(&self, info: &ActionInfo, players: usize) -> bool {
        self.cooldowns.len() == players * info.actions.len() && self.doors.len() == info.doors.len()
    }

    pub fn fill(&self, frame: &mut Frame) {
        frame.cooldowns.clone_from(&self.cooldowns);
        frame.doors.clone_from(&self.doors);
        frame
            .items
            .iter_mut()
            .zip(&self.velocities)
            .for_each(|(item, &velocity)| item.velocity = velocity.into());
    }
}
