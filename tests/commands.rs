//! Small promises of single commands.

use crate::*;

#[test]
fn no_run_overwrites_another() {
    let desk = Desk::new();
    for expected in ["results/taggers", "results/taggers-2", "results/taggers-3"] {
        assert_eq!(
            desk.json(&format!("evolve {SMALL} --set evolve.generations=1"))["run"],
            expected
        );
    }
    desk.run("evolve --out results/taggers").fails(2, "not empty");
}

#[test]
fn play_counts_only_the_ticks_that_were_simulated_and_one_match_has_no_interval() {
    let report = Desk::new().json("play --set game.tag_reach=12");
    let duration = &report["metrics"]["duration"];
    assert!(mean(duration) < 60.0 && duration["low"].is_null());
    assert_eq!(report["agent_steps"].as_f64(), Some((32.0 * mean(duration) / 0.1).round()));
}

#[test]
fn export_has_a_row_for_each_stored_frame_and_player_in_the_maps_coordinates() {
    let desk = Desk::new();
    desk.write(
        "maps/a b.wkt",
        "POLYGON ((700000 3000000, 700040 3000000, 700040 3000030, 700000 3000030))",
    );
    desk.write("maps/far.toml", "arena.map = 'a b.wkt'\ngame.duration = 1\nreplay.every = 4\n[teams]\nrunners = { players = 1, heading = 90, base = { x = 700030.25, y = 3000010, radius = 0 } }\ntaggers = { players = 1, base = { x = 700010, y = 3000010, radius = 0 } }");
    desk.json("play maps/far.toml --replay far.replay");
    desk.run("export far.replay --csv far.csv").ok();
    let rows = desk.table("far.csv");
    assert_eq!(rows[1].join(","), "0,0,0,runners,700030.250,3000010.000,90.00,0.00,10.00,");
    assert_eq!(
        rows[1..].iter().map(|row| &row[1]).collect::<Vec<_>>(),
        ["0", "0", "0.4", "0.4", "0.8", "0.8", "1", "1"]
    );
    assert_eq!((&*rows[3][7], &*rows[3][9], &*rows[4][9]), ("2.00", "1", "0"));

    desk.json(&format!("evolve maps/far.toml {SMALL} --set evolve.generations=1 --out run"));
    std::fs::remove_dir_all(desk.path("maps")).unwrap();
    desk.json("resume run --generations 2");
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_is_no_panic_and_loses_no_run() {
    let desk = Desk::new();
    for arguments in [
        "init".to_owned(),
        format!("evolve {SMALL} --out run"),
        "export run/replays/best.replay --csv /dev/stdout".to_owned(),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(
            desk.command(PROGRAM, &arguments)
                .stdout(writer.try_clone().unwrap())
                .stderr(writer)
                .status()
                .unwrap()
                .code(),
            Some(0),
            "{arguments}"
        );
    }
    assert_eq!(desk.json("check run")["state"], "finished");
}

#[test]
fn every_command_has_an_example_and_there_are_completions() {
    let desk = Desk::new();
    for command in
        ["evolve", "resume", "play", "compare", "explain", "export", "init", "check", "completions"]
    {
        assert!(
            desk.run(&format!("{command} --help"))
                .ok()
                .out
                .split("Example")
                .nth(1)
                .is_some_and(|example| example.contains(&format!("dainte {command}")))
        );
    }
    assert!(desk.run("completions bash").ok().out.contains("--sweep"));
    assert_eq!(
        desk.run("--version").ok().out.trim(),
        concat!("dainte ", env!("CARGO_PKG_VERSION"))
    );
}

#[test]
fn what_would_quietly_do_something_else_is_refused() {
    let desk = Desk::new();
    let quick = format!("{SMALL} --set evolve.generations=3");
    desk.json(&format!("evolve {quick} --out run"));
    desk.run("play run").fails(2, "--stats run/best.toml");
    desk.run("play --set teams.tagers={players=8}").fails(2, "did you mean");

    desk.json("check styles --set evolve.descriptors.taggers.running.cells=4");
    desk.write("started.toml", desk.run("init --set evolve.start_from=run/best.toml").ok().out);
    desk.json("check started.toml");

    desk.json(&format!("evolve {quick} --out twin"));
    std::fs::remove_file(desk.path("twin/summary.json")).unwrap();
    assert_eq!(desk.json("compare twin run")["groups"][0]["repeats"], 1);

    desk.write("run/best.toml", "garbage[");
    desk.run("check run").fails(2, "best.toml:1");
    desk.json("resume run");
    assert!(desk.results("run") == desk.results("twin"));
    std::fs::remove_file(desk.path("run/checkpoint.bin")).unwrap();
    desk.run("resume run --generations 1").fails(2, "3 generations already");
}

#[test]
fn a_run_says_which_of_its_targets_it_met() {
    let desk = Desk::new();
    // With no reach nobody is tagged: every runner survives, and every match lasts its 15 s.
    let goals = "--set game.tag_reach=0 --set evolve.objective.survival.target=0.25 --set evolve.objective.duration.target=15";
    let output = desk
        .run(&format!(
            "evolve balance {SMALL} {goals} --set evolve.generations=1 --set evolve.test=100"
        ))
        .ok();
    assert!(output.out.contains("25% for survival is missed by 75.0 points"), "{}", output.out);
    assert!(
        output.out.contains("15 s for duration is met")
            && output.out.matches("Fitness of").count() == 1
    );
    let stored: Value = serde_json::from_str(&desk.read("results/balance/summary.json")).unwrap();
    let targets = serde_json::json!({
        "survival": { "target": 0.25,  "tolerance": 0.0125, "verdict": "missed", "matches_to_settle": null },
        "duration": { "target": 15.0,  "tolerance": 0.75, "verdict": "met", "matches_to_settle": null },
    });
    assert_eq!(stored["targets"], targets);
    desk.run("check balance --set evolve.objective.survival.target=45").fails(2, "cannot reach");
    desk.run("check level.map").fails(2, "--set arena.map=level.map");
}
