//! Pictures with no display.

use crate::*;
use resvg::tiny_skia::Pixmap;
use std::process::{Command, Output};

fn viewer(folder: &Path, arguments: &str) -> Output {
    Command::new(PROGRAM)
        .args(arguments.split(' '))
        .current_dir(folder)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .output()
        .unwrap()
}

fn rendered(folder: &Path, arguments: &str, out: &str) -> Vec<u8> {
    let output = viewer(folder, &format!("render {arguments} --out {out}"));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    std::fs::read(folder.join(out)).unwrap()
}

#[test]
fn an_arena_is_drawn_where_its_parts_are_and_names_stay_text() {
    let folder = tempfile::tempdir().unwrap();
    let text = "game.rules = 'none'\narena.obstacles = [[[0, 0], [25, 0], [25, 5], [5, 5], [5, 25], [0, 25]]]
        [teams.'<b>']\nrole = 'runner'\nplayers = 1\ncolour = '#123456'\nbase = { x = 37.5, y = 37.5, radius = 0 }";
    std::fs::write(folder.path().join("corner.toml"), text).unwrap();
    let picture =
        Pixmap::decode_png(&rendered(folder.path(), "corner.toml --width 528", "corner.png"))
            .unwrap();
    // The field is 500 pixels wide, inside a margin of 14 and under a caption of 46.
    let at = |x: f32, y: f32| {
        picture
            .pixel(14 + (10.0 * x) as u32, 560 - (10.0 * y) as u32)
            .map(|pixel| [pixel.red(), pixel.green(), pixel.blue()])
    };
    assert_eq!(at(37.5, 37.5), Some([0x12, 0x34, 0x56]));
    assert!(
        at(22.0, 2.0) == at(2.0, 22.0)
            && at(22.0, 2.0) != at(12.0, 12.0)
            && at(12.0, 12.0) == at(44.0, 44.0)
    );
    let svg =
        String::from_utf8(rendered(folder.path(), "corner.toml --tilt", "corner.svg")).unwrap();
    assert!(svg.contains("&lt;b&gt;") && !svg.contains("<b>"));
}

#[test]
fn a_replay_becomes_a_film_that_moves_and_a_run_its_curves() {
    let folder = tempfile::tempdir().unwrap();
    evolved(folder.path(), "taggers", &[]);
    let film =
        rendered(folder.path(), "taggers/replays/best.replay --length 1 --width 300", "best.gif");
    let frames: Vec<_> =
        gif::Decoder::new(&film[..]).unwrap().into_iter().map(Result::unwrap).collect();
    assert_eq!(frames.len(), 21);
    assert!(
        frames
            .iter()
            .all(|frame| frame.buffer.iter().any(|&index| Some(index) != frame.transparent))
    );
    assert!(
        String::from_utf8(rendered(folder.path(), "taggers", "curves.svg"))
            .unwrap()
            .contains("matches spent")
    );
    assert_eq!(
        Pixmap::decode_png(&rendered(folder.path(), "taggers", "curves.png")).unwrap().width(),
        1520
    );
    assert_eq!(viewer(folder.path(), "render taggers --out curves.jpg").status.code(), Some(2));
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_message_points_to_render() {
    let output = viewer(tempfile::tempdir().unwrap().path(), "results");
    assert!(
        output.status.code() == Some(1)
            && String::from_utf8_lossy(&output.stderr).contains("dainte-viewer render")
    );
}

#[test]
fn an_option_that_cannot_be_heeded_is_warned_of() {
    let folder = tempfile::tempdir().unwrap();
    evolved(folder.path(), "taggers", &[]);
    let said = |arguments: &str| {
        String::from_utf8(viewer(folder.path(), &format!("render {arguments} --out a.svg")).stderr)
            .unwrap()
    };
    assert!(said("taggers --width 2000").contains("--width"));
    assert!(
        said("taggers/replays/baseline.replay --time 100").contains("the match ends at 20.0 s")
    );
    assert!(!said("taggers/replays/baseline.replay --time 20").contains("warning"));
    assert!(!said("taggers/experiment.toml --time 1.25").contains("warning"));
}

#[test]
fn a_custom_game_is_drawn_from_its_replay_alone() {
    let folder = tempfile::tempdir().unwrap();
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/fixtures/board/mine.replay");
    std::fs::copy(fixture, folder.path().join("old.replay")).unwrap();
    let picture = String::from_utf8(rendered(folder.path(), "old.replay", "start.svg")).unwrap();
    assert!(picture.contains(">mine<") && picture.contains("score: guards 0, miners 0"));
    assert_eq!(picture.matches("#e6b800").count(), 5, "a diamond for each nugget");
}

#[test]
fn a_picture_never_replaces_the_experiments_own_map() {
    let folder = tempfile::tempdir().unwrap();
    let mut plan = Pixmap::new(40, 40).unwrap();
    plan.data_mut()[3] = 255;
    plan.save_png(folder.path().join("plan.png")).unwrap();
    std::fs::write(folder.path().join("plan.toml"), "arena.map = 'plan.png'").unwrap();
    let refused = viewer(folder.path(), "render plan.toml --out plan.png");
    assert!(String::from_utf8_lossy(&refused.stderr).contains("is one of the inputs"));
    assert_eq!(Pixmap::load_png(folder.path().join("plan.png")).unwrap(), plan);
    assert_eq!(
        rendered(folder.path(), "plan.toml", "view.png"),
        rendered(folder.path(), "plan.toml", "view.png")
    );
}

#[test]
fn events_at_one_place_are_named_on_lines_of_their_own() {
    let folder = tempfile::tempdir().unwrap();
    let text = "teams.alone.players = 1
        [game]\nrules = 'custom'\nstate.said = 0
        on = [{ if = 'said == 0', do = ['said = 1', 'event(one)', 'event(two)', 'event(three)'] }]";
    std::fs::write(folder.path().join("three.toml"), text).unwrap();
    let svg =
        String::from_utf8(rendered(folder.path(), "three.toml --time 0.3", "three.svg")).unwrap();
    let height_of = |name: &str| -> f32 {
        let before = svg.split_once(&format!(">{name}<")).unwrap().0;
        before.rsplit_once(" y=\"").unwrap().1.split_once('"').unwrap().0.parse().unwrap()
    };
    let font_size = 12.0;
    assert!(height_of("three") - height_of("two") >= font_size);
    assert!(height_of("two") - height_of("one") >= font_size);
}
