//! The teams' colours.

use super::Team;
use crate::settings::{InputError, Setting};

use super::Role;

/// The Okabe-Ito colours, which people with any common colour blindness can tell apart.
const WARM: [[u8; 3]; 4] = [[213, 94, 0], [230, 159, 0], [204, 121, 167], [240, 228, 66]];

const COOL: [[u8; 3]; 3] = [[86, 180, 233], [0, 158, 115], [0, 114, 178]];

/// Taggers get warm colours and the others cool ones, as far as those go.
pub(super) fn assign_colours(teams: &mut [Team]) {
    let mut warm = WARM.iter().cycle();
    let mut cool = COOL.iter().chain(WARM.iter().rev()).cycle();
    for team in teams.iter_mut().filter(|team| !team.has_own_colour) {
        let colour = if team.role == Role::Tagger { warm.next() } else { cool.next() };
        team.colour = colour.copied().unwrap_or_default();
    }
}

pub(super) fn read_colour(setting: &Setting) -> Result<[u8; 3], InputError> {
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
