//! What a replay holds of a custom game, and the optional sections in which that is stored.
//!
//! bincode writes fields in their order, so no `Stored` type here may change.

use super::Frame;
use crate::math::geometry::Point;
use crate::scenario::Scenario;
use crate::spec::event::{Event, EventKind};
use crate::spec::limits;
use crate::world::Item;
use serde::{Deserialize, Serialize};

/// Enough of a custom game to draw it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BoardInfo {
    /// The names of the sides.
    pub sides: Vec<String>,
    /// For each team, the index of its side.
    pub side_of_team: Vec<usize>,
    /// The names of the scores that each side has.
    pub scores: Vec<String>,
    /// The names of the states that each player has.
    pub states: Vec<String>,
    /// The index of the state that is shown as a bar.
    pub bar: Option<usize>,
    /// Each zone's name, and the rings that outline it.
    pub zones: Vec<(String, Vec<Vec<Point>>)>,
    /// The names of the kinds of item.
    pub items: Vec<String>,
    /// The names of the events.
    pub events: Vec<String>,
    /// The names of the [`figures`](super::Replay::figures): each side's scores, and then each team's mean states.
    pub figures: Vec<String>,
}

impl BoardInfo {
    pub(super) fn of(scenario: &Scenario) -> Option<Self> {
        let game = scenario.script();
        if game.is_empty() {
            return None;
        }
        let names = &game.names;
        Some(Self {
            sides: scenario.sides().to_vec(),
            side_of_team: scenario.teams().iter().map(|team| team.side).collect(),
            scores: names.scores.clone(),
            states: names.states.clone(),
            bar: game.bar,
            zones: names
                .zones
                .iter()
                .cloned()
                .zip(game.zones.iter().map(|zone| zone.shape.outline.clone()))
                .collect(),
            items: names.items.clone(),
            events: names.events.clone(),
            figures: names.figures.iter().map(|name| name.to_string()).collect(),
        })
    }

    /// Whether its indices can be relied on, in a match of this many teams.
    pub(super) fn is_sound(&self, teams: usize) -> bool {
        let mut corners = self.zones.iter().flat_map(|zone| &zone.1).flatten();
        self.side_of_team.len() == teams
            && self.side_of_team.iter().all(|&side| side < self.sides.len())
            && self.bar.is_none_or(|bar| bar < self.states.len())
            && (1..=limits::NAMES).contains(&self.scores.len())
            && self.figures.len()
                == self.sides.len() * self.scores.len() + teams * self.states.len()
            && corners.all(|corner| corner.is_finite())
    }
}

type Xy = [f32; 2];

/// The section after the header.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredInfo {
    sides: Vec<String>,
    side_of_team: Vec<usize>,
    scores: Vec<String>,
    states: Vec<String>,
    bar: Option<usize>,
    zones: Vec<(String, Vec<Vec<Xy>>)>,
    items: Vec<String>,
    events: Vec<String>,
    figures: Vec<String>,
}

fn converted<A, B: From<A>>(zones: Vec<(String, Vec<Vec<A>>)>) -> Vec<(String, Vec<Vec<B>>)> {
    let ring = |ring: Vec<A>| ring.into_iter().map(B::from).collect();
    zones.into_iter().map(|(name, rings)| (name, rings.into_iter().map(ring).collect())).collect()
}

impl From<BoardInfo> for StoredInfo {
    fn from(
        BoardInfo { sides, side_of_team, scores, states, bar, zones, items, events, figures }: BoardInfo,
    ) -> Self {
        Self {
            sides,
            side_of_team,
            scores,
            states,
            bar,
            zones: converted(zones),
            items,
            events,
            figures,
        }
    }
}

impl From<StoredInfo> for BoardInfo {
    fn from(
        StoredInfo { sides, side_of_team, scores, states, bar, zones, items, events, figures }: StoredInfo,
    ) -> Self {
        Self {
            sides,
            side_of_team,
            scores,
            states,
            bar,
            zones: converted(zones),
            items,
            events,
            figures,
        }
    }
}

/// The section after each summary.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct StoredSummary {
    /// For each frame.
    pub figures: Vec<Vec<f32>>,
    events: Vec<StoredEvent>,
}

#[derive(Serialize, Deserialize)]
struct StoredEvent {
    tick: u32,
    name: u32,
    player: u32,
    by: Option<u32>,
    position: Xy,
}

impl StoredSummary {
    /// Keeps an event if a rule announced it, and says whether it did.
    pub fn takes(&mut self, &Event { tick, kind, name, player, by, position, .. }: &Event) -> bool {
        let name = name.filter(|_name| kind == EventKind::Named);
        self.events.extend(name.map(|name| StoredEvent {
            tick,
            name,
            player,
            by,
            position: position.into(),
        }));
        name.is_some()
    }

    pub fn events(&self) -> impl Iterator<Item = Event> {
        self.events.iter().map(|&StoredEvent { tick, name, player, by, position }| Event {
            tick,
            kind: EventKind::Named,
            player,
            by,
            position: position.into(),
            name: Some(name),
            reach: 0.0,
        })
    }

    pub fn fits(&self, info: &BoardInfo, frames: usize) -> bool {
        self.figures.len() == frames
            && self.figures.iter().all(|figures| figures.len() == info.figures.len())
            && self.events.iter().all(|event| (event.name as usize) < info.events.len())
    }
}

/// The section after each chunk's states has one of these for each frame.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredFrame {
    states: Vec<f32>,
    /// Each with its kind, its position and its carrier.
    items: Vec<(usize, Xy, Option<u32>)>,
}

impl StoredFrame {
    pub fn of(frame: &Frame) -> Self {
        let items = frame
            .items
            .iter()
            .map(|item| (item.kind, item.position.into(), item.carrier))
            .collect();
        Self { states: frame.states.clone(), items }
    }

    pub fn fits(&self, info: &BoardInfo, players: usize) -> bool {
        self.states.len() == players * info.states.len()
            && self.items.iter().all(|item| item.0 < info.items.len())
    }

    pub fn fill(&self, frame: &mut Frame) {
        frame.states.clone_from(&self.states);
        frame.items = self
            .items
            .iter()
            .map(|&(kind, position, carrier)| Item {
                carrier,
                ..Item::at_rest(kind, position.into())
            })
            .collect();
    }
}
