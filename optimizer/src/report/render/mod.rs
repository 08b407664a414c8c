//! Drawing a report: as text for a terminal, and as a page with its charts and its player.

mod chart;
mod html;
pub(crate) mod palette;
mod player;
mod scale;
pub(crate) mod svg;
#[cfg(feature = "cli")]
mod text;

pub(super) use palette::GREY;
pub use palette::Theme;
pub use player::outcome;
