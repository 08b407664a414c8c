//! The colours of charts, pages, pictures and the window.

use dainte_sim::internal::replay::Header;

/// Red, green and blue.
pub type Colour = [u8; 3];

const fn colour(digits: u32) -> Colour {
    let [_, red, green, blue] = digits.to_be_bytes();
    [red, green, blue]
}

/// These show on both white and black. Teams are mostly orange and sky blue, so none of these is.
const SERIES: [u32; 12] = [
    0x8566e0, 0x8fa028, 0xdb448d, 0x209996, 0xa6764c, 0x5a7a9e, 0x8c8c8c, 0xbb5cd6, 0x3e8a38,
    0xbe96c8, 0xa83e50, 0x6ebeaa,
];
/// The index of the colour for what is only there to compare with.
pub(crate) const GREY: usize = 6;
const ZONE: u32 = 0xe69f00;
const ITEMS: [u32; 5] = [0xe6b800, 0xcc79a7, 0x2aa198, 0x8c6bd6, 0x9c7a52];

/// Dark on light, or light on dark.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Theme {
    /// For paper.
    #[default]
    Light,
    /// For dark screens.
    Dark,
}

/// The colours of a theme, in any form.
#[derive(Clone, Copy)]
pub struct Palette<C = Colour> {
    /// The background.
    pub paper: C,
    /// The field.
    pub ground: C,
    /// Faint lines.
    pub grid: C,
    /// The top of an obstacle.
    pub wall: C,
    /// Its sides.
    pub wall_side: C,
    /// Text.
    pub ink: C,
}

impl Theme {
    /// Its colours, each in the form that `convert` gives.
    pub fn palette<C>(self, convert: impl Fn(Colour) -> C) -> Palette<C> {
        let digits = match self {
            Self::Light => [0xffffff, 0xf3f5f7, 0xe2e6ea, 0xa3adb8, 0x7d8894, 0x22262b],
            Self::Dark => [0x16191d, 0x1f242b, 0x2a3038, 0x566170, 0x3b4450, 0xdde1e6],
        };
        let [paper, ground, grid, wall, wall_side, ink] = digits.map(colour).map(convert);
        Palette { paper, ground, grid, wall, wall_side, ink }
    }
}

/// As SVG and CSS write it.
pub fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// The colour of the series with this index in any plot.
pub fn series_colour(index: usize) -> Colour {
    colour(SERIES[index % SERIES.len()])
}

/// Once the colours run out, dashes tell the series apart.
pub(super) fn dash_pattern(colour: usize, dashes: usize) -> &'static str {
    ["none", "7 4", "2 3"][(dashes + colour / SERIES.len()) % 3]
}

/// The colour of the side that a thing is named after, as `red_flag` and `red.flag` are.
fn colour_by_name(header: &Header, name: &str) -> Option<Colour> {
    let board = header.board.as_ref()?;
    let is_named_after =
        |&side: &usize| name.split(['_', '.']).any(|word| word == board.sides[side]);
    Some(header.teams[board.side_of_team.iter().position(is_named_after)?].colour)
}

/// The colour of the zone with this name.
pub fn zone_colour(header: &Header, name: &str) -> Colour {
    colour_by_name(header, name).unwrap_or(colour(ZONE))
}

/// The colour of the kind of item with this index.
pub fn item_colour(header: &Header, kind: usize) -> Colour {
    let name = header.board.as_ref().and_then(|board| board.items.get(kind));
    name.and_then(|name| colour_by_name(header, name)).unwrap_or(colour(ITEMS[kind % ITEMS.len()]))
}
