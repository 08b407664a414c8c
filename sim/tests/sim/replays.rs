//! Replays hold what happened, and notice what has happened to them.

use crate::*;
use dainte_sim::internal::container::{self, FormatError};
use dainte_sim::internal::replay::{Frame, Recorder, Replay, Rerun, RerunError};
use std::io::Cursor;

pub fn recorded(scenario: &Scenario, every: u32) -> Vec<u8> {
    Recorder::record_all(Vec::new(), &mut Match::new(scenario, 1), every).unwrap()
}

fn open(bytes: &[u8]) -> Result<Replay<Cursor<&[u8]>>, FormatError> {
    Replay::open(Cursor::new(bytes))
}

#[test]
fn every_frame_is_true_to_a_millimetre_in_any_order_of_reading() {
    for (scenario, every) in [
        (Scenario::default(), 1),
        (determinism::busy(2000, "arrive"), 1),
        (determinism::busy(30, "freeze"), 7),
    ] {
        let bytes = recorded(&scenario, every);
        let (mut replay, mut game) =
            (open(&bytes).unwrap().verified().unwrap(), Match::new(&scenario, 1));
        let mut truth = vec![Frame::of(game.world())];
        while !game.is_over() {
            game.step();
            if game.world().tick() % every == 0 || game.is_over() {
                truth.push(Frame::of(game.world()));
            }
        }
        assert_eq!(replay.marks().len(), truth.len());
        for index in (0..truth.len()).map(|index| index * 7919 % truth.len()) {
            let (found, expected) = (replay.frame(index).unwrap(), &truth[index]);
            assert_eq!(
                (found.tick, found.players.len(), &found.messages),
                (expected.tick, expected.players.len(), &expected.messages)
            );
            for (a, b) in found.players.iter().zip(&expected.players) {
                assert_eq!(
                    (a.id, a.team, a.origin, a.role, a.target, a.frozen),
                    (b.id, b.team, b.origin, b.role, b.target, b.frozen)
                );
                assert!(
                    (a.position - b.position).length() < 0.001
                        && (a.stamina - b.stamina).abs() < 0.01
                );
                assert!(
                    ((a.heading_degrees - b.heading_degrees + 180.0).rem_euclid(360.0) - 180.0)
                        .abs()
                        < 0.01
                );
            }
        }
    }
}

#[test]
fn a_default_match_takes_under_150_kb() {
    for seed in 0..20 {
        let bytes =
            Recorder::record_all(Vec::new(), &mut Match::new(&Scenario::default(), seed), 1)
                .unwrap();
        assert!(bytes.len() < 150_000, "{} bytes", bytes.len());
    }
}

#[test]
fn a_match_with_commands_plays_again_from_its_replay() {
    let mut game = Match::new(&determinism::busy(30, "vampire"), 4);
    let mut recorder = Recorder::new(Vec::new(), &game, 1).unwrap();
    let mut hashes = vec![game.world().state_hash()];
    while !game.is_over() {
        match game.world().tick() {
            0 => game
                .command(Command::Steer { player: 3, direction: Point::new(1.0, 1.0), run: true })
                .unwrap(),
            20 => game.command(Command::Add { team: 1, position: None }).unwrap(),
            40 => game
                .command(Command::SetStat { team: 2, stat: "run_speed".into(), value: 3.0 })
                .unwrap(),
            _ => {}
        }
        game.step();
        recorder.record(&game).unwrap();
        hashes.push(game.world().state_hash());
    }
    let bytes = recorder.finish(&game).unwrap();
    let replay = open(&bytes).unwrap();
    let mut rerun = Rerun::new(&replay, &Registry::default()).unwrap();
    for tick in [90, 10, 21, 0, 120] {
        assert_eq!(rerun.at(tick).unwrap().world().state_hash(), hashes[tick as usize]);
    }
    let changed =
        Registry::default().with_brain("classic", dainte_sim::brain::steering::Steering::default());
    assert!(matches!(Rerun::new(&replay, &changed).unwrap().at(5), Err(RerunError::Diverged(_))));
}

#[test]
fn commands_before_the_recorder_starts_or_finishes_play_again_too() {
    let set = |stat: &str, value| Command::SetStat { team: 0, stat: stat.into(), value };
    for (ticks, every) in [(0, 1), (30, 1), (30, 7)] {
        let mut game = Match::new(&Scenario::default(), 4);
        game.command(set("stamina", 20.0)).unwrap();
        game.command(Command::Remove(3)).unwrap();
        let mut recorder = Recorder::new(Vec::new(), &game, every).unwrap();
        for _ in 0..ticks {
            game.step();
            recorder.record(&game).unwrap();
        }
        let hash = game.world().state_hash();
        game.command(Command::Remove(4)).unwrap();
        let bytes = recorder.finish(&game).unwrap();
        let mut rerun = Rerun::new(&open(&bytes).unwrap(), &Registry::default()).unwrap();
        let again = rerun.at(ticks).unwrap().world().state_hash();
        assert!(ticks == 0 || again == hash, "{ticks} ticks, every {every}");
    }
}

#[test]
fn every_flipped_bit_and_every_truncation_is_noticed_in_little_memory() {
    let bytes = recorded(
        &scenario("game.duration = 1\nteams = { taggers.players = 1, runners.players = 2 }"),
        1,
    );
    let is_noticed = |bytes: &[u8]| open(bytes).and_then(Replay::verified).is_err();
    assert!(!is_noticed(&bytes));
    let memory = allocation_counter::measure(|| {
        for bit in 0..bytes.len() * 8 {
            let mut flipped = bytes.clone();
            flipped[bit / 8] ^= 1 << (bit % 8);
            assert!(is_noticed(&flipped), "bit {bit}");
        }
        assert!((0..bytes.len()).all(|length| is_noticed(&bytes[..length])));
        assert!(is_noticed(&[&bytes[..], &[0]].concat()));
    });
    assert!(memory.bytes_max < 1_000_000, "{} bytes", memory.bytes_max);
}

#[test]
fn the_sound_part_of_a_damaged_replay_still_plays() {
    let mut bytes = recorded(&scenario("game.tag_reach = 0"), 1);
    let (length, last) = (bytes.len(), open(&bytes).unwrap().frame(600).unwrap());
    let cut = open(&bytes[..length * 3 / 5]).unwrap();
    assert_eq!(cut.marks().len(), 256);
    assert!(cut.damage().unwrap().to_string().contains("cut short"));
    bytes[length * 3 / 5] ^= 1;
    let mut replay = open(&bytes).unwrap();
    assert!(replay.frame(300).unwrap_err().to_string().contains("ticks 256 to 511"));
    assert_eq!(replay.frame(600).unwrap(), last);
}

#[test]
fn a_replay_from_a_newer_version_says_so() {
    let format = container::Format { name: "replay", magic: *b"DAINTERP", version: 2 };
    let bytes = container::Writer::new(Vec::new(), format).unwrap().finish().unwrap();
    assert!(matches!(open(&bytes), Err(FormatError::Newer { found: 2, known: 1 })));
}

#[test]
fn a_recorder_refuses_to_miss_a_tick() {
    let mut game = Match::new(&Scenario::default(), 1);
    let mut recorder = Recorder::new(Vec::new(), &game, 1).unwrap();
    steps(&mut game, 2);
    assert!(recorder.record(&game).unwrap_err().to_string().contains("after every step"));
    assert!(recorder.finish(&game).is_err() && Recorder::new(Vec::new(), &game, 1).is_err());
}

/// A replay written again, with a section of this kind after each of its own.
fn with_extra_sections(replay: &[u8], kind: u32) -> Vec<u8> {
    let (preamble, mut rest) = replay.split_at(16);
    let (mut bytes, mut number) = (preamble.to_vec(), 0_u32);
    while !rest.is_empty() {
        let word = |index: usize| u32::from_le_bytes(rest[4 * index..][..4].try_into().unwrap());
        let (own_kind, length) = (word(0), word(1) as usize);
        for (kind, payload) in [(own_kind, &rest[16..][..length]), (kind, b"from a later release")]
        {
            let head = [kind, payload.len() as u32, crc32fast::hash(payload)]
                .map(u32::to_le_bytes)
                .concat();
            let checksum = crc32fast::hash(&[&head[..], &number.to_le_bytes()].concat());
            bytes.extend([&head[..], &checksum.to_le_bytes(), payload].concat());
            number += 1;
        }
        rest = &rest[16 + length..];
    }
    bytes
}

#[test]
fn an_unknown_section_is_passed_over_only_if_it_is_optional() {
    let plain = recorded(&Scenario::default(), 1);
    let grown = with_extra_sections(&plain, container::OPTIONAL | 9);
    let (mut before, mut after) =
        (open(&plain).unwrap(), open(&grown).unwrap().verified().unwrap());
    assert_eq!(before.marks().len(), after.marks().len());
    for index in [0, 300, before.marks().len() - 1] {
        assert_eq!(before.frame(index).unwrap().players, after.frame(index).unwrap().players);
    }
    let is_refused = |bytes: &[u8]| open(bytes).and_then(Replay::verified).is_err();
    assert!(is_refused(&with_extra_sections(&plain, 9)));
    let mut damaged = grown.clone();
    *damaged.last_mut().unwrap() ^= 1;
    assert!(is_refused(&damaged));
}

/// The presets that have actions, launched items, doors and waves.
pub const GAMES_OF_ACTION: [&str; 4] = [
    include_str!("../../../optimizer/presets/arena.toml"),
    include_str!("../../../optimizer/presets/football.toml"),
    include_str!("../../../optimizer/presets/heist.toml"),
    include_str!("../../../optimizer/presets/siege.toml"),
];

#[test]
fn a_replay_holds_actions_shots_doors_and_cooldowns_and_plays_again_with_its_presses() {
    use dainte_sim::internal::replay::{Frame, Recorder, Replay, Rerun};
    for text in GAMES_OF_ACTION {
        let mut game = Match::new(&scenario(text), 2);
        let mut recorder = Recorder::new(Vec::new(), &game, 1).unwrap();
        let mut frames = vec![Frame::of(game.world())];
        let mut events = Vec::new();
        while !game.is_over() {
            let action = game.world().cooldowns_of(0).next().map(|(name, _)| name.to_owned());
            if let Some(action) = action {
                game.command(Command::Act { player: 0, action, aim: Some(Point::new(9.0, 9.0)) })
                    .unwrap();
            }
            game.step();
            recorder.record(&game).unwrap();
            frames.push(Frame::of(game.world()));
            events.extend_from_slice(game.events());
        }
        let mut replay = Replay::open(Cursor::new(recorder.finish(&game).unwrap())).unwrap();
        for (index, live) in frames.iter().enumerate() {
            let stored = replay.frame(index).unwrap();
            assert_eq!(
                (&stored.items, &stored.cooldowns, &stored.doors),
                (&live.items, &live.cooldowns, &live.doors)
            );
        }
        assert!(
            events.len() == replay.events().len()
                && events.iter().all(|event| replay.events().contains(event))
        );
        let mut rerun = Rerun::new(&replay, &Registry::default()).unwrap();
        assert_eq!(rerun.at(game.world().tick()).unwrap().state_hash(), game.state_hash());
    }
}
