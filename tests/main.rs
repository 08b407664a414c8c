//! The built `dainte` program, used as its users do.

/// Makes a module with a test for each search and each mode, which gives `$check` the arguments for it.
macro_rules! for_each_way {
    ($name:ident, $check:ident) => {
        mod $name {
            for_each_way! { @ $check,
                ga: "--set evolve.algorithm=ga",
                cma_es: "--set evolve.algorithm=cma-es",
                map_elites: "--set evolve.algorithm=map-elites",
                racing: "--set evolve.algorithm=random --set evolve.racing=true",
                rivals: "arms-race",
                joint: "balance",
                neural: "neural",
                league: "league --set evolve.round=7",
                front: "trade-off",
                network: "pack",
                conditions: "--set conditions.a.arena.width=30 --set conditions.b.game.tag_reach=2 --set evolve.over=worst"
            }
        }
    };
    (@ $check:ident, $($way:ident: $arguments:literal),*) => {$(
        #[test]
        fn $way() {
            super::$check($arguments);
        }
    )*};
}

mod analysis;
mod audits;
mod checks;
mod cluster;
mod commands;
mod conditions;
mod contests;
mod defaults;
mod designs;
mod docs;
mod evolution;
mod examples;
mod folders;
mod formats;
mod games;
mod honesty;
mod inputs;
mod jobs;
mod layers;
mod losses;
mod manual;
mod mixtures;
mod networks;
mod presets;
mod reports;
mod shares;
mod sizes;
mod survival;
mod typing;
mod upgrades;
mod verdicts;

use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
#[cfg(unix)]
use std::time::{Duration, Instant};

const PROGRAM: &str = env!("CARGO_BIN_EXE_dainte");
/// Settings for a run of a moment.
const SMALL: &str = "--set evolve.population=8 --set evolve.matches=4 --set evolve.validation=4 --set evolve.test=8 --set game.duration=15";

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn copy(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
        let target = to.join(entry.file_name());
        match entry.path().is_dir() {
            true => copy(&entry.path(), &target),
            false => std::fs::write(target, std::fs::read(entry.path()).unwrap()).unwrap(),
        }
    }
}

/// An example, which `cargo test` builds beside the program.
fn example(name: &str) -> PathBuf {
    Path::new(PROGRAM).with_file_name("examples").join(name)
}

/// A run's history, and the bytes of those of its other files that exist.
type Results = (Vec<Vec<String>>, Vec<Option<Vec<u8>>>);

/// An empty folder to work in.
struct Desk(tempfile::TempDir);

struct Output {
    status: Option<i32>,
    out: String,
    err: String,
}

fn finish(child: Child) -> Output {
    let output = child.wait_with_output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Output { status: output.status.code(), out: text(&output.stdout), err: text(&output.stderr) }
}

impl Output {
    #[track_caller]
    fn ok(self) -> Self {
        assert_eq!(self.status, Some(0), "{}", self.err);
        self
    }

    #[track_caller]
    fn fails(self, status: i32, message: &str) {
        assert!(
            self.status == Some(status) && self.err.contains(message),
            "{:?} and {:?} lack {status} and {message:?}",
            self.status,
            self.err
        );
    }

    #[track_caller]
    fn json(self) -> Value {
        serde_json::from_str(&self.ok().out).unwrap()
    }
}

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Arguments are separated by spaces, and `~` stands for a space within one.
    fn command(&self, program: impl AsRef<Path>, arguments: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(arguments.split_whitespace().map(|argument| argument.replace('~', " ")));
        command
            .current_dir(self.0.path())
            .env_remove("CARGO_PKG_NAME")
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    fn start(&self, arguments: &str) -> Child {
        self.command(PROGRAM, arguments).spawn().unwrap()
    }

    fn run(&self, arguments: &str) -> Output {
        finish(self.start(arguments))
    }

    fn json(&self, arguments: &str) -> Value {
        self.run(&format!("{arguments} --json --quiet")).json()
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    #[track_caller]
    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// A CSV file's rows, the header first.
    fn table(&self, name: &str) -> Vec<Vec<String>> {
        let mut reader =
            csv::ReaderBuilder::new().has_headers(false).from_path(self.path(name)).unwrap();
        reader.records().map(|row| row.unwrap().iter().map(str::to_owned).collect()).collect()
    }

    /// A run's history without its timings.
    fn history(&self, run: &str) -> Vec<Vec<String>> {
        self.table(&format!("{run}/history.csv"))
            .into_iter()
            .map(|row| [&row[..3], &row[4..]].concat())
            .collect()
    }

    /// All that a seed must fix of a run, or of each run of a study.
    fn results(&self, folder: &str) -> Vec<Results> {
        let files = [
            "best.toml",
            "champions.csv",
            "replays/best.replay",
            "matrix.csv",
            "archive.csv",
            "league.csv",
            "front.csv",
        ];
        let runs = dainte::internal::find_runs(&self.path(folder));
        assert!(!runs.is_empty());
        runs.iter()
            .map(|run| {
                (
                    self.history(run.to_str().unwrap()),
                    files.map(|file| std::fs::read(run.join(file)).ok()).into(),
                )
            })
            .collect()
    }

    #[cfg(unix)]
    fn wait_for(&self, name: &str) {
        let started = Instant::now();
        while !self.path(name).exists() {
            assert!(started.elapsed() < Duration::from_secs(120), "{name} never came");
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

#[cfg(unix)]
fn signal(id: u32, name: &str) {
    assert!(
        Command::new("sh").args(["-c", &format!("kill -{name} {id}")]).status().unwrap().success()
    );
}

#[track_caller]
fn mean(estimate: &Value) -> f64 {
    estimate["mean"].as_f64().unwrap()
}

#[track_caller]
fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}
