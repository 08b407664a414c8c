//! A run of frames, quantised and delta-coded. That coding is part of the file format.

use super::{Frame, Mark, PlayerState};
use crate::engine::Command;
use crate::math::geometry::Point;
use crate::spec::definition::Role;
use crate::spec::event::Event;
use crate::world::Message;

/// x, y, heading, speed, stamina, target + 1, team, origin, and flags.
const FIELDS: usize = 9;
/// The first two fields, the position, change smoothly enough to be differenced twice.
const SMOOTH_FIELDS: usize = 2;
const PER_METRE: f64 = 1000.0;
const HUNDREDTHS: f64 = 100.0;
const FULL_TURN: i32 = 36_000;
/// The flags. The role's code lies above them.
const PRESENT: i32 = 1;
const FROZEN: i32 = 2;
const BY_HAND: i32 = 4;
const ROLE_SHIFT: i32 = 3;

/// What a reader keeps of every chunk.
#[derive(Default)]
pub(super) struct Summary {
    /// One for each frame.
    pub marks: Vec<Mark>,
    pub events: Vec<Event>,
    /// Each with the frame at which it was given.
    pub commands: Vec<(u32, Command)>,
    /// [`World::state_hash`](crate::World::state_hash) at the last frame.
    pub hash: u64,
}

/// What a reader loads only when one of a chunk's frames is wanted.
pub(super) struct States {
    /// By field, then by id, then by frame. Like lies with like, which deflates well.
    pub values: Vec<i32>,
    pub messages: Vec<Vec<Message>>,
}

/// A chunk with its differences summed up again.
pub(super) struct Decoded(States);

fn quantised(player: &PlayerState) -> [i32; FIELDS] {
    let scaled = |value: f32, scale: f64| libm::round(f64::from(value) * scale) as i32;
    let flags =
        PRESENT | (i32::from(player.frozen) * FROZEN) | (i32::from(player.by_hand) * BY_HAND);
    [
        scaled(player.position.x, PER_METRE),
        scaled(player.position.y, PER_METRE),
        scaled(player.heading_degrees, HUNDREDTHS) % FULL_TURN,
        scaled(player.speed, HUNDREDTHS),
        scaled(player.stamina, HUNDREDTHS),
        player.target.map_or(0, |id| id.wrapping_add(1) as i32),
        player.team as i32,
        player.origin as i32,
        flags | (player.role as i32) << ROLE_SHIFT,
    ]
}

impl States {
    /// `frames` must not be empty.
    pub fn encode(frames: Vec<Frame>) -> Self {
        let highest = frames
            .iter()
            .filter_map(|frame| frame.players.last())
            .map(|player| player.id as usize + 1);
        let ids = highest.max().unwrap_or(0);
        let count = frames.len();
        let mut values = vec![0; FIELDS * ids * count];
        for (index, frame) in frames.iter().enumerate() {
            for player in &frame.players {
                for (field, value) in quantised(player).into_iter().enumerate() {
                    values[(field * ids + player.id as usize) * count + index] = value;
                }
            }
        }
        let difference = |series: &mut [i32]| {
            (1..series.len())
                .rev()
                .for_each(|at| series[at] = series[at].wrapping_sub(series[at - 1]));
        };
        values.chunks_mut(count).for_each(difference);
        values[..SMOOTH_FIELDS * ids * count]
            .chunks_mut(count)
            .for_each(|series| difference(&mut series[1..]));
        Self { values, messages: frames.into_iter().map(|frame| frame.messages).collect() }
    }

    /// Nothing if the chunk does not fit its summary's `frames`, or names more than `teams` teams.
    pub fn decode(mut self, frames: usize, teams: usize) -> Option<Decoded> {
        if self.messages.len() != frames || !self.values.len().is_multiple_of(FIELDS * frames) {
            return None;
        }
        let field = self.values.len() / FIELDS;
        // Summing undoes the differences in the opposite order.
        let sum = |series: &mut [i32]| {
            (1..series.len()).for_each(|at| series[at] = series[at].wrapping_add(series[at - 1]))
        };
        self.values[..field * SMOOTH_FIELDS]
            .chunks_mut(frames)
            .for_each(|series| sum(&mut series[1..]));
        self.values.chunks_mut(frames).for_each(sum);
        let teams_exist =
            self.values[6 * field..8 * field].iter().all(|&team| (team as usize) < teams);
        teams_exist.then_some(Decoded(self))
    }
}

impl Decoded {
    pub fn frame(&self, index: usize, tick: u32) -> Frame {
        let States { values, messages } = &self.0;
        let ids = values.len() / FIELDS / messages.len();
        let player = |id: usize| {
            let [x, y, heading, speed, stamina, target, team, origin, flags] =
                std::array::from_fn(|field| values[(field * ids + id) * messages.len() + index]);
            let scaled = |value: i32, scale: f64| (f64::from(value) / scale) as f32;
            (flags & PRESENT != 0).then(|| PlayerState {
                id: id as u32,
                team: team as usize,
                origin: origin as usize,
                role: Role::from_code((flags >> ROLE_SHIFT) as u32),
                position: Point::new(scaled(x, PER_METRE), scaled(y, PER_METRE)),
                heading_degrees: scaled(heading, HUNDREDTHS),
                speed: scaled(speed, HUNDREDTHS),
                stamina: scaled(stamina, HUNDREDTHS),
                target: (target as u32).checked_sub(1),
                frozen: flags & FROZEN != 0,
                by_hand: flags & BY_HAND != 0,
            })
        };
        Frame {
            tick,
            players: (0..ids).filter_map(player).collect(),
            messages: messages[index].clone(),
            ..Frame::default()
        }
    }
}
