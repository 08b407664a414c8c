//! Scenarios as people type them.

use crate::*;

#[test]
fn an_error_names_the_line_the_cause_and_the_nearest_name() {
    let cases = [
        (
            "[teams.runners]\nstats = { runspeed = 3 }",
            "2: unknown stat \"runspeed\"; did you mean \"run_speed\"?",
        ),
        ("\n[arena]\nwidht = 3", "3: unknown key \"widht\"; did you mean \"width\"?"),
        ("[game]\nrules = 'vampyre'", "2: unknown rules \"vampyre\"; did you mean \"vampire\"?"),
        ("[game]\ntick = 0", "2: tick must be more than 0, not 0"),
        ("[game]\ntick = nan", "2: tick must be a finite number"),
        ("[game]\ntick = 0,1", "comma in a number is ambiguous"),
        ("[game]\ntick = '0.1'", "with no quotes"),
        ("[game]\nrules = “freeze”", "straight quotes"),
        ("[game]\nduration = 1e7", "limit of 10000000 ticks"),
        ("[game]\nbody_radius = 0.5", "never come within a tag_reach"),
        ("[arena]\nwidth = 8001", "limit of 8000 m"),
        (
            "[arena]\nobstacles = [\n[[0, 0], [5, 5], [5, 0], [0, 5]]]",
            "3: a polygon in obstacles crosses itself",
        ),
        ("[teams.runners]\nplayers = 2.5", "2: players must be a whole number"),
        ("teams = { a.players = 1500000, runners.players = 600000 }", "limit of 2000000"),
        (
            "[teams.runners]\nstats = { medium_range = 30 }",
            "may not exceed long_range, which is 25",
        ),
        ("[teams.runners]\nstats = { stamina = -1 }", "stamina must be 0 or more"),
        (
            "game.body_radius = 0.25\n[teams.runners]\nbase = { x = 9, y = 9, radius = 1 }",
            "3: the base of team \"runners\" is too small",
        ),
        (
            "[teams.runners]\nbase = { x = 90, y = 9, radius = 1 }",
            "2: the base of team \"runners\" has no room to stand",
        ),
        ("[teams.taggers]", "needs players with role = \"runner\""),
        (&format!("a = {}", "[".repeat(100_000)), "nested deeper"),
    ];
    for (text, expected) in cases {
        let message = with_map(text, b"").unwrap_err().to_string();
        assert!(
            message.starts_with("test.toml:") && message.contains(expected),
            "{message:?} lacks {expected:?}"
        );
    }
}

#[test]
fn spelling_and_the_order_of_tables_change_nothing() {
    let clean = scenario(
        "arena.edge = 'turn-left'\n[teams.runners]\nplayers = 50\n[teams.taggers]\nbrain = 'steering'",
    );
    let typed = scenario(
        "[teams.taggers]\nbrain = ' STEERING'\n[teams.runners]\nplayers = 50.0\n[arena]\nedge = 'Turn Left'",
    );
    assert_eq!(typed.to_toml(""), clean.to_toml(""));
}

#[test]
fn a_range_left_out_shrinks_to_fit() {
    let stats = scenario("teams.runners.stats.long_range = 2").teams()[0].stats.clone();
    assert_eq!((stats.get("medium_range"), stats.get("close_range")), (Some(2.0), Some(2.0)));
}

#[test]
fn a_members_range_shrinks_to_fit_its_teams_but_must_fit_its_own() {
    let member = |stats: &str| {
        let team = format!("stats.long_range = 15\nmembers = [{{ stats = {{ {stats} }} }}]");
        with_map(&format!("[teams.taggers]\n[teams.runners]\n{team}"), b"")
    };
    let shrunk = member("medium_range = 24").unwrap();
    assert!(Match::new(&shrunk, 1).world().stats_of(0).any(|stat| stat == ("medium_range", 15.0)));
    assert!(refusal_of(&shrunk).contains("medium_range is 24 but may not exceed"));
    assert!(member("long_range = 20, medium_range = 24").is_err());
}

#[test]
fn text_follows_its_byte_order_mark_and_other_bytes_are_refused_at_their_line() {
    use dainte_sim::internal::settings::decode_text;
    let utf16 =
        |unit: fn(u16) -> [u8; 2]| "\u{FEFF}é\r\n😀".encode_utf16().flat_map(unit).collect();
    for bytes in [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), Vec::from("\u{FEFF}é\r😀")] {
        assert_eq!(decode_text("f", &bytes).unwrap(), "é\n😀");
    }
    for bytes in [&b"a\nL\xE4ufer"[..], b"a\nb\0c\0"] {
        assert_eq!(decode_text("f", bytes).unwrap_err().place.line(), Some(2));
    }
}

#[test]
fn a_written_scenario_plays_the_same_matches() {
    let odd = scenario(
        "arena = { width = 33.3, obstacles = [[[[1, 1], [9, 1], [9, 9], [1, 9]], [[3, 3], [6, 3], [6, 6]]]] }
        [teams.'läufer \"1\".x']\nrole = 'runner'\nheading = -400.1\ncolour = '#A0b1C2'\nmembers = [{ name = 'a\\b', stats.sidestep = 1e-9 }]
        base = { x = 20, y = 30, radius = 7.1, ring = true }\nroute = [{ opposite = true }]\nbrain = 'steering'\n[teams.taggers]",
    );
    for original in [odd, determinism::busy(20, "freeze")] {
        let copy = scenario(&original.to_toml(""));
        assert_eq!(copy.to_toml(""), original.to_toml(""));
        assert_eq!(Match::new(&copy, 1).run(), Match::new(&original, 1).run());
    }
}

#[test]
fn a_stats_file_is_laid_over_a_team_and_does_not_replace_it() {
    let before =
        scenario("teams.runners = { brain = 'steering', stats = { hide = 2, stamina = 3 } }");
    let after = before
        .with_stats_from("best.toml", "teams.runners.stats.walk_speed = 1", &Registry::default())
        .unwrap();
    assert_eq!(after.teams()[0].stats, before.teams()[0].stats.with("walk_speed", 1.0).unwrap());
}
