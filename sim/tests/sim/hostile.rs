//! Mangled input gives an error or a playable match, and never a panic.

use crate::*;
use dainte_sim::internal::replay::Replay;

const SPLINTERS: &[&str] = &[
    "0",
    "-1",
    "1e308",
    "1e-320",
    "nan",
    "99999999999999999999",
    "[",
    "]",
    "(",
    ")",
    "{",
    "}",
    ",",
    ".",
    "\"",
    "\n",
    "é",
    "=",
    "@",
    " ",
];

fn mangled(dice: &mut Dice, original: &[u8]) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for _ in 0..=dice.below(3) {
        let start = dice.below(bytes.len());
        let end = (start + dice.below(4)).min(bytes.len());
        match dice.below(3) {
            0 => bytes[start] = dice.below(256) as u8,
            _ => drop(bytes.splice(start..end, dice.pick(SPLINTERS).bytes())),
        }
    }
    bytes
}

/// Whether it could be read. What could is played for a moment.
fn survives(text: &[u8], map: &[u8]) -> bool {
    let read = dainte_sim::internal::settings::decode_text("test.toml", text)
        .and_then(|text| with_map(&text, map));
    read.is_ok_and(|scenario| {
        let mut game = Match::new(&scenario, 1);
        steps(&mut game, 2);
        assert!(game.world().players().all(|player| player.position.length().is_finite()));
        true
    })
}

#[test]
fn mangled_scenarios_never_panic() {
    let original = determinism::busy(3, "freeze").to_toml("");
    let read = (0..1500)
        .filter(|&seed| survives(&mangled(&mut Dice::new(seed), original.as_bytes()), b""))
        .count();
    assert!((10..1400).contains(&read), "{read} were read");
}

#[test]
fn mangled_games_never_panic() {
    let mut read = 0;
    for original in replays::GAMES_OF_ACTION {
        let mangles = |seed: u64| mangled(&mut Dice::new(seed), original.as_bytes());
        read += (0..800).filter(|&seed| survives(&mangles(seed), b"")).count();
    }
    assert!((100..1500).contains(&read), "{read} were read");
}

#[test]
fn mangled_maps_never_panic() {
    for map in [maps::WKT, maps::GEOJSON, maps::GRID] {
        let text = b"arena.map = 'm'\nteams.runners.base = 'anywhere'";
        let read = (0..600)
            .filter(|&seed| survives(text, &mangled(&mut Dice::new(seed), map.as_bytes())))
            .count();
        assert!((1..590).contains(&read), "{read} were read");
    }
}

#[test]
fn mangled_replays_are_refused() {
    let siege = replays::GAMES_OF_ACTION[3].replace("duration = 90", "duration = 3");
    for text in ["game.duration = 2", &siege] {
        let original = replays::recorded(&scenario(text), 1);
        for bytes in (0..1000)
            .map(|seed| mangled(&mut Dice::new(seed), &original))
            .filter(|bytes| *bytes != original)
        {
            assert!(Replay::open(std::io::Cursor::new(bytes)).and_then(Replay::verified).is_err());
        }
    }
}
