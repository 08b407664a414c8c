//! A run's folder holds one run, whatever happens to it or around it.

use crate::*;

#[test]
fn check_names_each_file_that_is_another_runs_and_resume_mends_it() {
    let desk = Desk::new();
    for seed in [1, 2] {
        desk.json(&format!("evolve {SMALL} --generations 6 --seed {seed} --out {seed}"));
    }
    let expected = desk.results("1");
    for file in [
        "history.csv",
        "champions.csv",
        "best.toml",
        "summary.json",
        "scores.csv",
        "replays/best.replay",
    ] {
        std::fs::copy(desk.path(&format!("2/{file}")), desk.path(&format!("1/{file}"))).unwrap();
        desk.run("check 1")
            .fails(2, &format!("{}: it does not belong", file.trim_start_matches("replays/")));
        desk.json("resume 1");
        desk.json("check 1");
        assert!(desk.results("1") == expected, "{file}");
    }
    std::fs::copy(desk.path("2/checkpoint.bin"), desk.path("1/checkpoint.bin")).unwrap();
    desk.run("check 1").fails(2, "`seed = 1` in place of `seed = 2`");
}

#[test]
fn a_study_takes_no_other_run_for_one_of_its_own() {
    let desk = Desk::new();
    desk.json(&format!("evolve {SMALL} --generations 1 --repeats 2 --out study"));
    desk.json(&format!("evolve {SMALL} --generations 1 --seed 9 --out stranger"));
    copy(&desk.path("stranger"), &desk.path("study/repeat-2"));
    for command in ["check", "resume"] {
        desk.run(&format!("{command} study")).fails(2, "repeat-2: this run has other settings");
    }
}

#[test]
fn a_start_that_was_cut_short_can_be_made_again_in_its_folder() {
    let desk = Desk::new();
    let yard = "POLYGON ((0 0, 40 0, 40 30, 0 30))";
    desk.write("yard.wkt", yard);
    let evolve = format!("evolve {SMALL} --generations 1 --set arena.map=yard.wkt");
    desk.write("study/.groups/1/experiment.toml", "");
    desk.run("resume study").fails(2, "stopped before it began");
    desk.json(&format!("{evolve} --repeats 2 --out study"));
    desk.write("run/yard.wkt", yard);
    desk.json(&format!("{evolve} --out run"));
    desk.write("mine/yard.wkt", "another map");
    desk.run(&format!("{evolve} --out mine")).fails(2, "not empty");
    assert_eq!(std::fs::read_dir(desk.path("mine")).unwrap().count(), 1);
}

#[test]
fn whatever_a_run_writes_is_read_again() {
    let desk = Desk::new();
    let members = "--set teams.taggers.members=[{stats={medium_range=24}},{stats={close_range=9}}]";
    for (run, more) in [
        "evolve.stats={long_range={max=15}}",
        "evolve.stats={medium_range={max=2}}",
        "teams.taggers.spread={long_range=30}",
    ]
    .iter()
    .enumerate()
    {
        desk.json(&format!("evolve {SMALL} --generations 2 {members} --set {more} --out {run}"));
        desk.json(&format!("check {run}"));
        desk.json(&format!("play {run}/experiment.toml --stats {run}/best.toml"));
        desk.json(&format!("evolve {run}/experiment.toml --set evolve.start_from={run}/best.toml"));
        let file = std::fs::File::open(desk.path(&format!("{run}/replays/best.replay"))).unwrap();
        let replay = dainte::sim::internal::replay::Replay::open(file).unwrap();
        dainte::sim::internal::replay::Rerun::new(&replay, &Default::default())
            .unwrap()
            .at(1)
            .unwrap();
    }
}

/// These need signals, or a folder that can be moved while it is in use.
#[cfg(unix)]
mod at_work {
    use super::*;

    const ENDLESS: &str = "--set evolve.generations=1000000 -q --out run";

    #[test]
    fn a_run_whose_folder_is_moved_or_deleted_stops_and_leaves_the_next_one_there_alone() {
        for (way, first, is_moved) in
            [("", "", true), ("", "", false), ("--repeats 2", "repeat-1/", true)]
        {
            let desk = Desk::new();
            let child = desk.start(&format!("evolve {SMALL} {ENDLESS} {way}"));
            desk.wait_for(&format!("run/{first}history.csv"));
            signal(child.id(), "STOP");
            std::fs::rename(desk.path("run"), desk.path("moved")).unwrap();
            if !is_moved {
                std::fs::remove_dir_all(desk.path("moved")).unwrap();
            }
            desk.json(&format!("evolve {SMALL} --seed 2 --generations 2 --out run {way}"));
            let expected = desk.results("run");
            signal(child.id(), "CONT");
            let output = finish(child);
            assert_eq!(output.status, Some(1), "{}", output.err);
            assert!(desk.results("run") == expected);
            desk.json("check run");
            if is_moved {
                desk.json("check moved");
            }
        }
    }

    #[test]
    fn a_run_that_was_started_to_ignore_a_hang_up_does() {
        let desk = Desk::new();
        let mut child =
            desk.command("nohup", &format!("{PROGRAM} evolve {SMALL} {ENDLESS}")).spawn().unwrap();
        desk.wait_for("run/history.csv");
        signal(child.id(), "HUP");
        // A run that stops saves once more, so a second save shows that this one has not.
        for _ in 0..2 {
            std::fs::remove_file(desk.path("run/history.csv")).unwrap();
            desk.wait_for("run/history.csv");
        }
        assert!(child.try_wait().unwrap().is_none());
        signal(child.id(), "TERM");
        finish(child).fails(130, "Stopped, and saved");
    }
}

/// These load a library into the program that makes the file system refuse things.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod refusals {
    use super::*;

    fn start_with(desk: &Desk, variable: &str, value: &str, arguments: &str) -> Child {
        let source = repository().join("tests/faults/refusing.rs");
        let build =
            format!("--edition 2024 --crate-type cdylib -o refusing.so {}", source.display());
        if !desk.path("refusing.so").exists() {
            finish(desk.command("rustc", &build).spawn().unwrap()).ok();
        }
        let mut command = desk.command(PROGRAM, arguments);
        command.env("LD_PRELOAD", desk.path("refusing.so")).env(variable, value).spawn().unwrap()
    }

    #[test]
    fn a_refused_sync_or_a_briefly_refused_rename_ends_no_run_but_lost_data_does() {
        let desk = Desk::new();
        let evolve = |out: &str| format!("evolve {SMALL} --generations 3 --out {out}");
        desk.json(&evolve("plain"));
        // 25 is what a share on macOS answers, and 5 is an error of the disk.
        for (variable, value) in [("SYNC_ERROR", "25"), ("RENAME_ONE_IN", "3")] {
            finish(start_with(&desk, variable, value, &evolve(variable))).ok();
            assert!(desk.results(variable) == desk.results("plain"));
        }
        finish(start_with(&desk, "SYNC_ERROR", "5", &evolve("lost"))).fails(1, "cannot write");
    }

    #[test]
    fn a_run_goes_on_while_its_history_is_held_open() {
        let desk = Desk::new();
        desk.write("held", "");
        let evolve = format!("evolve {SMALL} --generations 1000000 -q --out run");
        let child = start_with(&desk, "HISTORY_HELD_WHILE", "held", &evolve);
        // The spare checkpoint comes with the second save.
        desk.wait_for("run/checkpoint.old.bin");
        assert!(!desk.path("run/history.csv").exists());
        std::fs::remove_file(desk.path("held")).unwrap();
        desk.wait_for("run/history.csv");
        signal(child.id(), "TERM");
        finish(child).fails(130, "the run goes on");
    }
}

#[test]
fn a_command_that_takes_one_run_names_one_of_a_study() {
    let desk = Desk::new();
    let study = desk.json(&format!("evolve {SMALL} --generations 1 --repeats 2 --out study"));
    let hint = format!("did you mean {}?", study["runs"][0]["run"].as_str().unwrap());
    for command in ["explain", "exploit"] {
        desk.run(&format!("{command} study")).fails(2, &hint);
    }
}

#[test]
fn a_run_says_when_it_goes_from_evolving_to_testing() {
    let said = Desk::new().run(&format!("evolve {SMALL} --generations 2")).ok().err;
    let place = |words| said.find(words).unwrap_or_else(|| panic!("no {words:?} in {said}"));
    assert!(place("generation 2/2") < place("Testing the champion"));
}
