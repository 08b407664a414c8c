//! The real window. It needs a display, xdotool and xwd, so it runs only when asked for:
//! `xvfb-run -s "-screen 0 1280x720x24" cargo test --workspace -- --ignored`.

use crate::*;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

struct Closing(Child);

impl Drop for Closing {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn tool(line: &str) -> Vec<u8> {
    let mut words = line.split(' ');
    let output = Command::new(words.next().unwrap()).args(words).output().unwrap();
    assert!(output.status.success(), "{line}");
    output.stdout
}

/// The screen once it has come to rest on something other than `before`.
fn settled(before: &[u8]) -> Vec<u8> {
    let (started, mut last) = (Instant::now(), Vec::new());
    loop {
        std::thread::sleep(Duration::from_millis(700));
        let now = tool("xwd -root -silent");
        if now == last && now != before {
            return now;
        }
        assert!(
            started.elapsed() < Duration::from_secs(60),
            "the picture did not change and come to rest"
        );
        last = now;
    }
}

#[test]
#[ignore = "needs a display; .ci/run gives it one"]
fn keys_change_the_picture_in_the_real_window() {
    let folder = tempfile::tempdir().unwrap();
    let (run, empty) =
        (evolved(folder.path(), "taggers", &["game.duration=3"]), tool("xwd -root -silent"));
    let _viewer = Closing(Command::new(PROGRAM).arg(run).spawn().unwrap());
    tool("timeout 60 xdotool search --sync --onlyvisible --name Dainte windowfocus --sync");
    let end = settled(&empty);
    tool("xdotool key Home");
    let start = settled(&end);
    tool("xdotool key Right");
    settled(&start);
    tool("xdotool key Left");
    assert!(settled(&end) == start, "a step forward and one back show the first frame again");
}
