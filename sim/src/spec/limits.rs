//! The largest inputs that are accepted. Anything past them is refused before memory is taken.
//!
//! A later release may raise them.

/// Players in a match, over all its teams.
pub const PLAYERS: u32 = 2_000_000;
/// Teams in a match.
pub const TEAMS: usize = 1_000;
/// Ticks in a match.
pub const TICKS: u32 = 10_000_000;
/// An arena's side in metres. Up to here `f32` resolves a millimetre.
pub const SIDE: f64 = 8_000.0;
/// Vertices of a map or of the inline obstacles.
pub const VERTICES: usize = 1_000_000;
/// Corners of the obstacles, where a team's brain finds paths.
pub const NAVIGABLE_CORNERS: usize = 300_000;
/// Places that one waypoint can be `any` of.
pub const CHOICES: usize = 100;
/// Pixels of a picture, or tiles of a Tiled map.
pub const CELLS: usize = 50_000_000;
/// Rules of a custom game, and effects of one rule.
pub const RULES: usize = 200;
/// Of each kind that a custom game names: numbers, stats, states and timers together, scores, zones, kinds of item, doors, wants and events.
pub const NAMES: usize = 32;
/// Items of a custom game, over all their kinds.
pub const ITEMS: u32 = 1_000;
/// Items that have been launched and are still on the field.
pub const LAUNCHED: usize = 10_000;
/// Actions of a custom game.
pub const ACTIONS: usize = 16;
/// Different conditions on which doors open. Each one doubles the tables of paths.
pub const LOCKS: usize = 4;
/// Sides of a custom game.
pub const SIDES: usize = 16;
/// Characters in a formula.
pub const FORMULA_LENGTH: usize = 500;
/// Levels of brackets, `not` and minus signs in a formula.
pub const FORMULA_DEPTH: usize = 10;
/// Hidden layers of a network.
pub const NETWORK_LAYERS: usize = 4;
/// Units in one of them.
pub const NETWORK_UNITS: u64 = 256;
/// Enemies that a network senses, and team-mates.
pub const NETWORK_OTHERS: usize = 8;
/// Rays with which it feels for walls.
pub const NETWORK_RAYS: u64 = 32;
/// The numbers that it remembers and the signals that it sends, together.
pub const NETWORK_MEMORY: usize = 8;
/// Bytes in a text file.
pub const TEXT_BYTES: usize = 64_000_000;
/// Levels of brackets in a text file.
pub const NESTING: usize = 32;

/// A field narrower than a centimetre is lost in the gap that players keep from walls.
const LEAST_SIDE: f64 = 0.01;

pub(crate) fn is_side(metres: f64) -> bool {
    (LEAST_SIDE..=SIDE).contains(&metres)
}

pub(crate) fn sides_in_words() -> String {
    format!("from {LEAST_SIDE} to the limit of {SIDE} m")
}
