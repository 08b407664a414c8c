//! Where things happen in many matches of a run's baseline and of its champion.

use crate::scene::Heat;
use dainte::internal::{Pick, RunData};
use dainte::{Error, Registry};
use dainte_sim::internal::Options;
use dainte_sim::internal::replay::Header;
use dainte_sim::{Event, EventKind, Match, Scenario};
use std::sync::Arc;

/// Each side of the survey gets about this many agent-steps, in at most this many matches.
const WORK: f64 = 3e6;
const MOST_MATCHES: f64 = 300.0;
/// Cells along the field's longer side. Events are rarer than steps, so theirs are larger.
const VISIT_CELLS: usize = 48;
const EVENT_CELLS: usize = 24;

/// One thing that is counted, as a mean over the matches.
pub struct Layer {
    pub name: String,
    /// The baseline's and the champion's, on one scale.
    pub sides: [Heat; 2],
    /// The champion's less the baseline's.
    pub difference: Heat,
}

pub struct Survey {
    pub matches: u64,
    /// For each team, the seconds that its players spend in each cell.
    pub visits: Vec<Layer>,
    /// For each kind of event that happens at all, how many fall in each cell. Tags come first.
    pub events: Vec<Layer>,
}

impl Survey {
    pub fn of(run: &Arc<RunData>, registry: &Registry) -> Result<Self, Error> {
        let (_, scenario) = &Pick::generation(run, 0).scenario(registry)?;
        let (_, with_champions) = Pick::generation(run, run.generations()).scenario(registry)?;
        let matches = (WORK / f64::from(scenario.players()) / f64::from(scenario.game().ticks))
            .clamp(1.0, MOST_MATCHES) as u64;
        let named = Header::new(scenario, 0).board.map(|board| board.events).unwrap_or_default();
        let kinds: Vec<_> = ["tags", "respawns"]
            .map(str::to_owned)
            .into_iter()
            .chain(named)
            .chain(["arrivals".to_owned()])
            .collect();
        let baseline = Tally::of(scenario, kinds.len(), matches)?;
        let champion = Tally::of(&with_champions, kinds.len(), matches)?;
        let teams = scenario.teams().iter().map(|team| team.name.clone());
        let mut events: Vec<_> = kinds
            .into_iter()
            .zip(baseline.events.into_iter().zip(champion.events))
            .map(Layer::new)
            .collect();
        events.retain(|layer| {
            layer.sides.iter().flat_map(|side| &side.values).any(|&count| count > 0.0)
        });
        Ok(Self {
            matches,
            visits: teams
                .zip(baseline.visits.into_iter().zip(champion.visits))
                .map(Layer::new)
                .collect(),
            events,
        })
    }
}

impl Layer {
    fn new((name, (mut baseline, mut champion)): (String, (Heat, Heat))) -> Self {
        let mut difference = champion.clone();
        difference.values.iter_mut().zip(&baseline.values).for_each(|(new, old)| *new -= old);
        let full = baseline.greatest().max(champion.greatest());
        (baseline.full, champion.full, difference.full) = (full, full, difference.greatest());
        Self { name, sides: [baseline, champion], difference }
    }
}

struct Tally {
    visits: Vec<Heat>,
    events: Vec<Heat>,
}

impl Tally {
    fn of(scenario: &Scenario, kinds: usize, matches: u64) -> Result<Self, Error> {
        let size = scenario.arena().size();
        let share = 1.0 / matches as f32;
        let mut visits = vec![Heat::new(size, VISIT_CELLS); scenario.teams().len()];
        let mut events = vec![Heat::new(size, EVENT_CELLS); kinds];
        let kind_of = |event: &Event| match event.kind {
            EventKind::Tag => Some(0),
            EventKind::Respawn => Some(1),
            EventKind::Arrive => Some(kinds - 1),
            EventKind::Named => event.name.map(|name| 2 + name as usize),
            _ => None,
        };
        for seed in 1..=matches {
            let mut game =
                Match::try_new(scenario, seed, Options::default()).map_err(Error::failed)?;
            while !game.is_over() {
                game.step();
                for player in game.world().players() {
                    visits[player.team].add(player.position, share * scenario.game().tick as f32);
                }
                for event in game.events() {
                    kind_of(event)
                        .into_iter()
                        .for_each(|kind| events[kind].add(event.position, share));
                }
            }
        }
        Ok(Self { visits, events })
    }
}
