//! The teams' colours.

use crate::spec::definition::Role;

/// The Okabe-Ito colours, which people with any common colour blindness can tell apart.
const WARM: [[u8; 3]; 4] = [[213, 94, 0], [230, 159, 0], [204, 121, 167], [240, 228, 66]];
const COOL: [[u8; 3]; 3] = [[86, 180, 233], [0, 158, 115], [0, 114, 178]];

/// Hands out warm colours to taggers and cool ones to the others, as far as those go.
#[derive(Default)]
pub(super) struct Palette {
    taggers: usize,
    others: usize,
}

impl Palette {
    pub fn next_for(&mut self, role: Role) -> [u8; 3] {
        let (colours, used) = match role {
            Role::Tagger => (WARM.to_vec(), &mut self.taggers),
            _ => (COOL.into_iter().chain(WARM.into_iter().rev()).collect(), &mut self.others),
        };
        *used += 1;
        colours[(*used - 1) % colours.len()]
    }
}

/// The colour that a team is named after, as `red` and `red_archers` are.
pub(super) fn named_in(team: &str) -> Option<[u8; 3]> {
    const NAMED: [(&str, u32); 6] = [
        ("red", 0xd53e1f),
        ("blue", 0x0072b2),
        ("green", 0x009e73),
        ("yellow", 0xe6c200),
        ("orange", 0xe69f00),
        ("purple", 0x9467bd),
    ];
    let is_named = |word: &str| {
        team.split(|sign: char| !sign.is_alphabetic()).any(|own| own.eq_ignore_ascii_case(word))
    };
    let [_, rgb @ ..] = NAMED.into_iter().find(|(word, _)| is_named(word))?.1.to_be_bytes();
    Some(rgb)
}
