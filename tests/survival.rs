//! No run is lost: not to a kill, a signal, a full disk or a damaged file.

use crate::*;
use dainte::sim::random::Key;

#[cfg(unix)]
for_each_way!(a_run_killed_at_any_moment_resumes_to_the_bytes_of_an_unbroken_one, kill_and_resume);

#[cfg(unix)]
#[test]
fn a_study_killed_at_any_moment_resumes_to_the_bytes_of_an_unbroken_one() {
    kill_and_resume("--repeats 2 --sweep evolve.algorithm=ga,cma-es");
}

/// `DAINTE_KILLS` says how often, which is by default twice.
#[cfg(unix)]
fn kill_and_resume(way: &str) {
    let kills: usize = std::env::var("DAINTE_KILLS").map_or(2, |count| count.parse().unwrap());
    let mark = if way.contains("--repeats") { "study.toml" } else { "experiment.toml" };
    let desk = Desk::new();
    // Each must last through several saves, and a generation of the later ways is far slower.
    let generations = if way.starts_with("--set evolve.algorithm") { 500 } else { 120 };
    let evolve = |out: &str| {
        format!(
            "evolve {way} {SMALL} --set evolve.generations={generations} --set evolve.test=2 --threads 1 -q --out {out}"
        )
    };
    let started = Instant::now();
    desk.run(&evolve("whole")).ok();
    let length = started.elapsed();
    let mut landed = 0;
    for attempt in 0.. {
        if landed == kills {
            break;
        }
        let out = format!("killed-{attempt}");
        let mut child = desk.start(&evolve(&out));
        desk.wait_for(&format!("{out}/{mark}"));
        std::thread::sleep(length.mul_f64(Key::new(attempt).purpose(way).uniform()));
        child.kill().unwrap();
        landed += usize::from(finish(child).status.is_none());
        desk.json(&format!("resume {out}"));
        assert!(desk.results(&out) == desk.results("whole"), "attempt {attempt}");
    }
}

#[cfg(unix)]
#[test]
fn a_live_run_refuses_a_second_process_and_a_signal_stops_it_cleanly() {
    for name in ["INT", "TERM"] {
        let desk = Desk::new();
        let child =
            desk.start(&format!("evolve {SMALL} --set evolve.generations=1000000 -q --out my~run"));
        desk.wait_for("my run/history.csv");
        desk.run("resume my~run").fails(1, "in use by another process");
        assert_eq!(desk.json("check my~run")["state"], "running");
        signal(child.id(), name);
        finish(child).fails(130, "resume 'my run'");
        let done = desk.json("check my~run")["generations"].as_u64().unwrap();
        assert_eq!(desk.history("my run").len() as u64, done + 1);
        assert_eq!(
            desk.json(&format!("resume my~run --generations {}", done + 1))["generations"],
            done + 1
        );
    }
}

fn finished_run() -> Desk {
    let desk = Desk::new();
    desk.json(&format!("evolve {SMALL} --set evolve.generations=2 --out run"));
    desk.json("resume run --generations 3");
    desk
}

#[test]
fn resume_makes_again_whatever_is_missing_and_leaves_a_finished_run_alone() {
    let desk = finished_run();
    let (expected, summary) = (desk.results("run"), desk.read("run/summary.json"));
    assert_eq!(desk.run("resume run --json").ok().out, summary);
    for missing in
        ["summary.json", "best.toml", "history.csv", "replays/best.replay", "checkpoint.bin"]
    {
        std::fs::remove_file(desk.path(&format!("run/{missing}"))).unwrap();
        desk.json("resume run");
        assert!(desk.results("run") == expected, "{missing}");
    }
    desk.write("bare/experiment.toml", desk.read("run/experiment.toml"));
    desk.json("resume bare");
    assert!(desk.results("bare") == expected);
    desk.write(
        "run/experiment.toml",
        desk.read("run/experiment.toml").replace("tag_reach = 1", "tag_reach = 2"),
    );
    desk.run("resume run").fails(2, "`tag_reach = 2` in place of `tag_reach = 1`");
}

#[test]
fn damage_is_named_by_check_and_a_run_recovers_from_it() {
    let desk = finished_run();
    let expected = desk.results("run");
    let damage = |name: &str| {
        let mut bytes = std::fs::read(desk.path(name)).unwrap();
        let at = bytes.len() * 2 / 3;
        bytes[at] ^= 4;
        std::fs::remove_file(desk.path(name)).unwrap();
        desk.write(name, bytes);
    };
    for both in [false, true] {
        damage("run/checkpoint.bin");
        if both {
            damage("run/checkpoint.old.bin");
        }
        desk.run("check run").fails(2, "checkpoint.bin: damaged");
        let output = desk.run("resume run").ok();
        assert!(
            output.err.contains("checkpoint.bin: damaged")
                && output.err.contains(if both {
                    "from generation 0"
                } else {
                    "from generation 2"
                }),
            "{}",
            output.err
        );
        assert!(desk.results("run") == expected);
    }
    damage("run/replays/best.replay");
    desk.run("check run").fails(2, "best.replay: damaged at byte");
}

#[test]
fn every_flipped_bit_and_every_truncation_of_a_checkpoint_is_noticed_in_little_memory() {
    let bytes = std::fs::read(finished_run().path("run/checkpoint.bin")).unwrap();
    let is_noticed =
        |bytes: &[u8]| dainte::internal::check_checkpoint(std::io::Cursor::new(bytes)).is_err();
    assert!(!is_noticed(&bytes));
    let memory = allocation_counter::measure(|| {
        for bit in 0..8 * bytes.len() {
            let mut flipped = bytes.clone();
            flipped[bit / 8] ^= 1 << (bit % 8);
            assert!(is_noticed(&flipped), "bit {bit}");
        }
        assert!((0..bytes.len()).all(|length| is_noticed(&bytes[..length])));
    });
    assert!(memory.bytes_max < 1_000_000);
}

/// A checkpoint whose content is mangled under sound checksums is refused or read, without a panic.
#[test]
fn mangled_checkpoints_never_panic() {
    use dainte::sim::internal::container::{Format, Writer};
    for seed in 0..3000 {
        let format = Format { name: "checkpoint", magic: *b"DAINTECP", version: 1 };
        let mut writer = Writer::new(Vec::new(), format).unwrap();
        let noise: [u8; 30] = std::array::from_fn(|at| {
            [0, 0, 1, 2, 251, 253, 255][Key::new(seed).with(at as u64).below(7)]
        });
        writer.section(1, &noise).unwrap();
        let read =
            dainte::internal::check_checkpoint(std::io::Cursor::new(writer.finish().unwrap()));
        assert!(
            read.is_ok()
                || read.is_err_and(|error| error.to_string().starts_with("damaged at byte 16"))
        );
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_gives_a_clear_error_and_leaves_the_run_resumable() {
    let desk = Desk::new();
    let settings = format!("{SMALL} --set evolve.generations=3");
    desk.json(&format!("evolve {settings} --out whole"));
    // Files may have 4 kB at most, which the experiment fits into and a replay does not.
    let limited =
        format!("trap '' XFSZ; ulimit -f 8; exec '{PROGRAM}' evolve {settings} --out cut");
    finish(desk.command("sh", "-c").arg(limited).spawn().unwrap())
        .fails(1, "cannot write cut/replays/");
    desk.json("resume cut");
    assert!(desk.results("cut") == desk.results("whole"));
    desk.run("evolve --out whole/best.toml/run").fails(1, "cannot write whole/best.toml/run");
}

#[test]
fn a_checkpoint_from_a_newer_version_is_refused_and_kept() {
    use dainte::sim::internal::container::{Format, Writer};
    let desk = finished_run();
    let newer =
        Writer::new(Vec::new(), Format { name: "checkpoint", magic: *b"DAINTECP", version: 3 })
            .unwrap()
            .finish()
            .unwrap();
    desk.write("run/checkpoint.bin", &newer);
    desk.run("resume run").fails(2, "from a newer Dainte");
    assert_eq!(std::fs::read(desk.path("run/checkpoint.bin")).unwrap(), newer);
}
