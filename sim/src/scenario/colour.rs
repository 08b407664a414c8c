//! The teams' colours.

use super::sides::Sides;
use super::{Enemies, Team};
use crate::spec::definition::{Colour, Role, TeamDefinition};

/// The Okabe-Ito colours, which people with any common colour blindness can tell apart.
const WARM: [[u8; 3]; 4] = [[213, 94, 0], [230, 159, 0], [204, 121, 167], [240, 228, 66]];
const COOL: [[u8; 3]; 3] = [[86, 180, 233], [0, 158, 115], [0, 114, 178]];
/// The same colours for sides, in an order that keeps the first few far apart.
const OF_SIDES: [[u8; 3]; 7] = [COOL[2], WARM[0], COOL[1], WARM[2], WARM[1], COOL[0], WARM[3]];
/// The teams of a side go from this share of the way to black, to this share of the way to white.
const SHADES: (f32, f32) = (0.2, 0.5);

/// The colour that each team has unless it names one. In tag it shows the role, and otherwise the side.
pub(super) fn of_teams(
    teams: &[(&str, &TeamDefinition)],
    sides: &Sides,
    enemies: Enemies,
) -> Vec<Colour> {
    match enemies {
        Enemies::ByRole => by_role(teams),
        Enemies::BySide => by_side(teams, sides),
    }
}

/// Warm colours for taggers and cool ones for the others, as far as those go.
fn by_role(teams: &[(&str, &TeamDefinition)]) -> Vec<Colour> {
    let mut for_taggers = WARM.into_iter().cycle();
    let mut for_others = COOL.into_iter().chain(WARM.into_iter().rev()).cycle();
    let pick = |&(name, team): &(&str, &TeamDefinition)| {
        let next = match (team.colour, Team::size_of(name, team).0) {
            (Some(own), _) => Some(own.0),
            (None, Role::Tagger) => for_taggers.next(),
            (None, _) => for_others.next(),
        };
        Colour(next.expect("the colours go round for ever"))
    };
    teams.iter().map(pick).collect()
}

/// A hue for each side, and a shade of it for each of its teams.
fn by_side(teams: &[(&str, &TeamDefinition)], sides: &Sides) -> Vec<Colour> {
    let chosen = teams
        .iter()
        .filter_map(|(name, team)| team.colour.map(|colour| colour.0).or(named_in(name)));
    let mut taken: Vec<_> =
        chosen.chain(sides.names.iter().filter_map(|side| named_in(side))).collect();
    let mut hue_of = |(index, side): (usize, &String)| {
        let is_free = |hue: &[u8; 3]| taken.iter().all(|other| !are_alike(*hue, *other));
        let hue = named_in(side)
            .or(OF_SIDES.into_iter().find(is_free))
            .unwrap_or(OF_SIDES[index % OF_SIDES.len()]);
        taken.push(hue);
        hue
    };
    let of_sides: Vec<_> = sides.names.iter().enumerate().map(&mut hue_of).collect();
    let hues: Vec<_> = teams
        .iter()
        .zip(&sides.of_team)
        .map(|((name, _), &side)| named_in(name).unwrap_or(of_sides[side]))
        .collect();
    let shaded = |(index, hue): (usize, &[u8; 3])| {
        let alike = |hues: &[[u8; 3]]| hues.iter().filter(|other| *other == hue).count();
        Colour(shade(*hue, alike(&hues[..index]), alike(&hues)))
    };
    hues.iter().enumerate().map(shaded).collect()
}

fn are_alike(first: [u8; 3], second: [u8; 3]) -> bool {
    first.into_iter().zip(second).map(|(a, b)| u32::from(a.abs_diff(b))).sum::<u32>() < 80
}

/// The shade with this index among `count`, from dark to light.
fn shade(hue: [u8; 3], index: usize, count: usize) -> [u8; 3] {
    if count == 1 {
        return hue;
    }
    let lightness = index as f32 / (count - 1) as f32 * (SHADES.0 + SHADES.1) - SHADES.0;
    let towards = if lightness < 0.0 { 0.0 } else { 255.0 };
    hue.map(|channel| (f32::from(channel) + (towards - f32::from(channel)) * lightness.abs()) as u8)
}

/// The colour that a team or a side is named after, as `red` and `red_archers` are.
fn named_in(name: &str) -> Option<[u8; 3]> {
    const NAMED: [(&str, u32); 6] = [
        ("red", 0xd53e1f),
        ("blue", 0x0072b2),
        ("green", 0x009e73),
        ("yellow", 0xe6c200),
        ("orange", 0xe69f00),
        ("purple", 0x9467bd),
    ];
    let is_named = |word: &str| {
        name.split(|sign: char| !sign.is_alphabetic()).any(|own| own.eq_ignore_ascii_case(word))
    };
    let [_, rgb @ ..] = NAMED.into_iter().find(|(word, _)| is_named(word))?.1.to_be_bytes();
    Some(rgb)
}
