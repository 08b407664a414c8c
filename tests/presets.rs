//! The presets, as `init` prints them.

use crate::*;

#[test]
fn every_preset_evolves_leaves_a_replay_and_plays_the_same_on_any_threads_and_instructions() {
    let desk = Desk::new();
    for preset in dainte::internal::Preset::ALL.iter().map(|preset| preset.name) {
        assert!(desk.run("init --list").out.contains(preset));
        desk.write("printed.toml", desk.run(&format!("init {preset}")).ok().out);
        assert_eq!(desk.json("check printed.toml")["warnings"], serde_json::json!([]), "{preset}");
        let brief = "--set game.duration=4 --set evolve.generations=2 --set evolve.population=6 --set evolve.matches=1 --set evolve.validation=1 --set evolve.test=2";
        desk.json(&format!("evolve printed.toml {brief}"));
        desk.json(&format!("check results/{preset}/replays/best.replay"));
        let replays = ["--threads 1", "--threads 3 --simd baseline"].map(|flags| {
            desk.json(&format!(
                "play {preset} --set game.duration=10 --replay played.replay {flags}"
            ));
            std::fs::read(desk.path("played.replay")).unwrap()
        });
        assert!(replays[0] == replays[1], "{preset}");
    }
}

#[test]
fn the_taggers_preset_holds_the_defaults() {
    let desk = Desk::new();
    desk.write(
        "bare.toml",
        format!("description = {:?}", dainte::internal::Preset::ALL[0].purpose()),
    );
    let written = |name| {
        dainte::Source::open(name).unwrap().read(&dainte::Registry::default()).unwrap().to_toml()
    };
    assert_eq!(written(desk.path("bare.toml")), written("taggers".into()));
}

#[test]
fn crowds_get_through_the_door_and_across_the_ring_and_the_flock_heads_one_way() {
    let desk = Desk::new();
    assert!(mean(&desk.json("play bottleneck --matches 2")["metrics"]["arrived"]) >= 0.95);
    assert_eq!(mean(&desk.json("play crossing --matches 6")["metrics"]["arrived"]), 1.0);
    assert!(mean(&desk.json("play flock --matches 60")["metrics"]["order"]) >= 0.9);
}

fn survival(desk: &Desk, arguments: &str) -> f64 {
    mean(&desk.json(&format!("play --matches 100 {arguments}"))["metrics"]["survival"])
}

#[test]
fn in_the_maze_navigators_beat_steering_players_with_the_same_body_in_both_roles() {
    let desk = Desk::new();
    let [taggers, runners] =
        ["taggers", "runners"].map(|team| format!("--set teams.{team}.brain=steering"));
    let even = survival(&desk, &format!("maze {taggers} {runners}"));
    assert!(survival(&desk, &format!("maze {runners}")) < even - 0.05);
    assert!(survival(&desk, &format!("maze {taggers}")) > even + 0.05);
}

#[test]
fn in_hide_and_seek_both_hiding_and_obstacles_help_the_runners() {
    let desk = Desk::new();
    let hiding = survival(&desk, "hide-and-seek");
    for without in ["teams.runners.stats.hide=0", "arena.obstacles=[]"] {
        assert!(survival(&desk, &format!("hide-and-seek --set {without}")) < hiding - 0.05);
    }
}
