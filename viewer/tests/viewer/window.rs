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

/// The screen's pixels as `0xRRGGBB`. Whole dumps cannot be compared, as xwd leaves the padding
/// in its table of colours uninitialised.
fn screen() -> Vec<u32> {
    let dump = tool("xwd -root -silent");
    let header = |field: usize| u32::from_be_bytes(dump.as_chunks().0[field]) as usize;
    let (width, height, is_big_endian, bits) = (header(4), header(5), header(7), header(11));
    assert_eq!((is_big_endian, bits), (0, 32), "the display must have a depth of 24");
    let pixels = dump[dump.len() - 4 * width * height..].as_chunks().0;
    pixels.iter().map(|&pixel| u32::from_le_bytes(pixel) & 0xFF_FFFF).collect()
}

/// The screen once it has come to rest on a picture that `is_awaited`.
#[track_caller]
fn at_rest(what: &str, is_awaited: impl Fn(&[u32]) -> bool) -> Vec<u32> {
    let (started, mut last) = (Instant::now(), Vec::new());
    loop {
        std::thread::sleep(Duration::from_millis(700));
        let now = screen();
        if now == last && is_awaited(&now) {
            return now;
        }
        assert!(started.elapsed() < Duration::from_secs(60), "{what} never came");
        last = now;
    }
}

#[test]
#[ignore = "needs a display; .ci/run gives it one"]
fn keys_change_the_picture_in_the_real_window() {
    const TAGGERS: u32 = 0xD5_5E00;
    let folder = tempfile::tempdir().unwrap();
    let run = evolved(folder.path(), "taggers", &["game.duration=3"]);
    let _viewer =
        Closing(Command::new(PROGRAM).arg(run.join("replays/best.replay")).spawn().unwrap());
    tool("timeout 60 xdotool search --sync --onlyvisible --name Dainte windowfocus --sync");
    let end = at_rest("the match", |screen| screen.contains(&TAGGERS));
    // A step pauses the match, in case it had only stalled on a busy machine.
    tool("xdotool key Left Home");
    let start = at_rest("the first frame", |screen| screen != end);
    tool("xdotool key Right");
    at_rest("the second frame", |screen| screen != start && screen != end);
    tool("xdotool key Left");
    at_rest("the first frame again", |screen| screen == start);
}
