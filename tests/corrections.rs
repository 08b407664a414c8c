//! Runs that the first release made with a fault still open, and are never mixed with sound ones.

use crate::*;

fn fixtures() -> Desk {
    let desk = Desk::new();
    copy(&repository().join("tests/fixtures/v1-corrected"), desk.0.path());
    desk
}

#[test]
fn a_run_whose_players_arrived_through_a_wall_opens_but_does_not_go_on() {
    let desk = fixtures();
    assert!(desk.json("check through-wall")["warnings"].to_string().contains("through a wall"));
    let before = desk.results("through-wall");
    desk.run("resume through-wall --generations 3").fails(2, "through a wall");
    assert!(desk.results("through-wall") == before);

    let anew = desk.json("evolve through-wall/experiment.toml --seed 2 --out anew");
    assert_eq!(mean(&anew["metrics"]["arrived"]), 0.0);
    desk.json("resume anew --generations 2");
    assert!(desk.json("compare anew through-wall")["verdict"].to_string().contains("corrections"));
}

#[test]
fn a_run_on_a_misread_map_goes_on_as_it_was_and_says_so() {
    let desk = fixtures();
    let width =
        |path: &str| desk.json(&format!("check {path}"))["arena"]["width"].as_f64().unwrap();
    assert_eq!(width("in-feet"), 100.0);
    assert!(desk.run("resume in-feet --generations 3").ok().err.contains("EPSG:2222"));
    assert_eq!(width("in-feet"), 100.0);
    desk.json("evolve in-feet/experiment.toml --out again");
    assert!(desk.results("again") == desk.results("in-feet"));

    desk.json(&format!(
        "evolve {SMALL} --generations 1 --set arena.map=in-feet/yard.wkt --out new"
    ));
    assert!((width("new") - 30.48).abs() < 1e-4);
    desk.json("resume new --generations 2");
}

#[test]
fn an_old_summary_gets_a_verdict_and_is_left_as_it_is() {
    let desk = fixtures();
    let stored = desk.read("in-feet/summary.json");
    let target = &desk.json("resume in-feet")["targets"]["survival"];
    assert_eq!((&target["tolerance"], &target["verdict"]), (&0.0125.into(), &"missed".into()));
    assert!(!stored.contains("verdict") && desk.read("in-feet/summary.json") == stored);
}
