//! Why a champion wins, what happened in a match, and how a game by hand ends.

use crate::driver::Window;
use crate::*;
use dainte::internal::RunData;
use dainte::sim::internal::replay::Replay;
use eframe::egui::{Key, Role};

#[test]
fn a_run_opens_on_its_answer_and_writes_nothing_until_it_is_asked_to() {
    let settings = ["evolve.test=64", "evolve.stats={ run_speed = { min = 8.5 }, stamina = {} }"];
    let mut window = Window::new(|results| vec![evolved(results, "taggers", &settings)]);
    let path = window.folder.path().join("taggers");
    let survival = RunData::read(&path).unwrap().summary.unwrap().metrics["survival"].mean;
    window.until(&format!(
        "With evolved taggers, runners stay free for {:.0}% of the match",
        100.0 * survival
    ));
    window.until("owes most to run_speed");
    assert!(
        window.shows(" points (")
            && window.shows("whoever is tagged joins the taggers")
            && !path.join("explain.json").exists()
    );
    for (page, sign) in [
        ("In full", "What the words mean"),
        ("Whole paths", "where every player went"),
        ("Where they go", "player-seconds in a cell"),
        ("Where they are caught", "tags in a cell"),
        ("Progress", "Progress of survival"),
    ] {
        window.click(page);
        window.until(sign);
    }
    window.click("Each stat");
    window.click("Explain this run");
    window.until("fitness against stamina");
    window.wait("the file", |_| path.join("explain.json").exists());
    assert!(
        std::fs::read_to_string(window.save("Report…", "run.html"))
            .unwrap()
            .contains("runners stay free")
    );
    window.wait("the notice's fading", |window| !window.shows("Saved "));
}

#[test]
fn events_are_stepped_through_by_name_and_an_export_has_the_chosen_size() {
    let mut window = Window::with_run("taggers", &[]);
    let file =
        std::fs::File::open(window.folder.path().join("taggers/replays/best.replay")).unwrap();
    let first = Replay::open(file).unwrap().events()[0];
    window.click("Pause");
    window.press(Key::Home);
    window.click("Next event");
    assert!(
        (window.time() - f64::from(first.tick) * 0.1).abs() < 1e-9
            && window.shows(" tags runners ")
    );
    window.press(Key::N);
    window.click("Last event");
    assert!((window.time() - f64::from(first.tick) * 0.1).abs() < 1e-9);

    let path = window.folder.path().join("small.png");
    window.click("Export…");
    window.fill(Role::TextInput, "Path", path.with_extension("svg").to_str().unwrap());
    window.click("PNG picture");
    window.fill(Role::SpinButton, "Width", "300");
    window.press(Key::Enter);
    window.click("Save");
    window.until("Saved ");
    assert_eq!(std::fs::read(path).unwrap()[16..20], 300_u32.to_be_bytes());
}

#[test]
fn a_networks_inputs_and_signals_are_shown() {
    let mut window = Window::with_run("pack", &["evolve.generations=1"]);
    window.click("Inspect a player");
    window.until("enemy1.near");
    assert!(window.shows("signal2") && window.shows("heard1") && !window.shows("sidestep"));
}

#[test]
fn someone_who_plays_is_told_that_they_were_caught_and_who_won_and_gets_another_go() {
    let mut window = Window::with_run(
        "taggers",
        &[
            "teams.runners.players=2",
            "arena.width=12",
            "arena.height=12",
            "teams.runners.stats.run_speed=3",
        ],
    );
    window.click("Play against the champion");
    window.until("Space starts");
    window.press(Key::Space);
    window.until("You were caught");
    window.until("Taggers win. Your side lost.");
    window.click("Another go");
    window.until("Space starts");
}
