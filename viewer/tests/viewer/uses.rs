//! Watching, comparing, launching and sharing, with no display.

use crate::driver::Window;
use crate::*;
use dainte::internal::{RunData, Study};
use dainte::sim::internal::replay::{Replay, Rerun};
use eframe::egui::{Event, Key, Role};
use egui_kittest::kittest::{NodeT, Queryable};
#[cfg(unix)]
use std::time::{Duration, SystemTime};

#[test]
fn a_replay_plays_pauses_steps_seeks_and_then_asks_for_no_frames() {
    let mut window = Window::with_run("taggers", &["game.tag_reach=0"]);
    window.click("Pause");
    window.press(Key::Home);
    window.click("Step forward");
    window.press(Key::ArrowRight);
    assert!((window.time() - 0.2).abs() < 1e-9);
    window.click_in("Timeline", 0.5, 0.5);
    assert!((window.time() - 10.0).abs() < 0.1);
    window.click_in("Plot of runners left", 0.8, 0.5);
    let sought = window.time();
    assert!((15.0..18.0).contains(&sought), "{sought}");
    window.click("Reverse");
    window.press(Key::Space);
    window.press(Key::Space);
    assert!(window.time() < sought);
    window.ui.remove_cursor();
    window.ui.run_steps(40);
    assert!(!window.ui.ctx.has_requested_repaint());
}

#[test]
fn a_player_shows_its_forces_and_two_generations_play_side_by_side() {
    let mut window = Window::with_run("freeze-tag", &[]);
    window.click("Inspect a player");
    window.until("Forces");
    assert!(window.shows("runners 1") && window.shows("view_angle") && window.shows("Stamina: "));
    window.click("Side by side");
    window.until("freeze-tag: baseline");
    window.click_in("Plot of fitness", 0.32, 0.5);
    window.until("freeze-tag: generation 3");
    assert_eq!(window.ui.query_all_by_label("Field").count(), 2);
}

#[test]
fn a_custom_game_shows_its_states_and_can_be_played_against() {
    let mut window = Window::with_run("king-of-the-hill", &["evolve.generations=1"]);
    window.click("Inspect a player");
    window.until("health: ");
    assert!(window.shows("Plot of red.score"));
    window.click("Play against the champion");
    window.until("Space starts");
    assert!(window.shows("toughness") && window.shows("hold"));
}

#[test]
fn a_study_shows_its_verdict_and_a_click_on_a_curve_plays_that_generation() {
    let mut window = Window::new(|results| {
        let sweep = ["evolve.budget=0.5,6".parse().unwrap()];
        let study = Study::create(
            &source("taggers", &[]),
            &sweep,
            4,
            &Registry::default(),
            Destination::Under(results),
        )
        .unwrap();
        finished(study);
        Vec::new()
    });
    window.until("Look closer");
    window.click("Compare");
    window.until("budget=6 is better than budget=0.5");
    assert!(window.shows("evolve.budget") && !window.shows("evolve.population"));
    assert!(
        std::fs::read_to_string(window.save("Export…", "curves.svg"))
            .unwrap()
            .contains("budget=6 (4 runs)")
    );
    window.click("Stats");
    window.until("History of run_speed (m/s)");

    window.click("Curves");
    window.click_in("Fitness curves", 0.45, 0.0625);
    window.until(": generation ");
    assert!(window.shows("2-6-repeat-"));
}

#[test]
fn a_cell_of_the_matrix_and_of_the_archive_plays() {
    let mut window = Window::with_run("arms-race", &[]);
    window.click("Compare");
    window.click("Styles and rivals");
    window.click_in("Map of rivals", 0.25, 0.35);
    window.until("taggers of generation 7 v runners of generation 3");

    let mut window = Window::with_run("styles", &[]);
    let run = RunData::read(&window.folder.path().join("styles")).unwrap();
    let elite = run.archive().next().unwrap();
    window.click("Compare");
    window.click("Styles and rivals");
    window.click_in(
        "Map of the archive",
        (elite.column as f32 + 0.5) / 8.0,
        1.0 - (elite.row as f32 + 0.5) / 8.0,
    );
    window.until(&format!("styles: cell {}, {}", elite.column, elite.row));
}

#[test]
fn a_run_is_started_stopped_and_resumed_and_one_from_elsewhere_appears() {
    let mut window = Window::new(|_| Vec::new());
    window.until("Make and balance a game");
    window.click("Preset taggers");
    window.click("Level");
    window.retype("name = \"taggers\"", "name = \"mine\"");
    window.retype("tick =", "tik =");
    window.until("did you mean \"tick\"?");
    window.retype("tik =", "tick =");
    window.click("Launch");
    window.settle();
    window.fill(Role::SpinButton, "Generations", "100000");
    window.press(Key::Enter);
    window.click("Start");
    window.until("See the champion");
    window.click("Stop");
    window.until("Stopped, and saved");
    let generations =
        |window: &Window| RunData::read(&window.folder.path().join("mine")).unwrap().generations();
    let stopped_at = generations(&window);
    window.click("Resume");
    window.wait("more generations", |window| generations(window) > stopped_at);
    window.click("Stop");
    evolved(window.folder.path(), "runners", &[]);
    window.until("Compare runners");
}

#[test]
fn in_the_sandbox_stats_and_a_hand_steered_match_are_saved() {
    let mut window = Window::with_run("taggers", &["game.tag_reach=0"]);
    window.click("Play against the champion");
    window.until("Space starts");
    window.click("Hand back");
    window.click("Take over");
    window.press(Key::Space);
    window.ui.key_down(Key::W);
    window.ui.run_steps(30);
    window.ui.key_up(Key::W);
    window.click("Hand back");
    window.fill(Role::SpinButton, "run_speed", "4.5");
    window.press(Key::Enter);

    let mut replay =
        Replay::open(std::fs::File::open(window.save("Save replay…", "mine.replay")).unwrap())
            .unwrap();
    let hero: Vec<_> =
        (0..replay.marks().len()).map(|index| replay.frame(index).unwrap().players[0]).collect();
    assert!(
        hero.iter()
            .rfind(|state| state.by_hand && state.speed > 0.0)
            .is_some_and(|state| state.heading_degrees == 90.0)
            && !hero[hero.len() - 1].by_hand
    );
    assert!(
        Rerun::new(&replay, Registry::default().sim()).unwrap().at(hero.len() as u32 - 1).is_ok()
    );
    let saved = Source::open(window.save("Save as…", "mine.toml"))
        .unwrap()
        .read(&Registry::default())
        .unwrap();
    assert_eq!(saved.scenario().teams()[1].stats.get("run_speed"), Some(4.5));
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl eframe::egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[test]
fn a_bad_file_gives_a_message_and_a_damaged_replay_plays_its_sound_part() {
    let mut window = Window::with_run("taggers", &["game.tag_reach=0", "game.duration=60"]);
    let bytes = std::fs::read(window.folder.path().join("taggers/replays/best.replay")).unwrap();
    let [bad, cut] = [
        ("bad.replay", &b"nothing of the kind"[..]),
        ("cut.replay", &bytes[..bytes.len() * 3 / 5]),
    ]
    .map(|(name, bytes)| {
        std::fs::write(window.folder.path().join(name), bytes).unwrap();
        window.folder.path().join(name)
    });
    window.click("Open…");
    window.fill(Role::TextInput, "Path", bad.to_str().unwrap());
    window.click("Open");
    window.until("bad.replay: this is not a Dainte replay");
    assert!(window.shows("taggers: champion"));
    window.ui.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(cut)));
    window.until("Only the sound part plays");
    assert!(window.shows("of 25.5 s"));
    assert!(std::fs::read(window.save("Export…", "match.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn the_camera_pans_zooms_follows_and_fits_again() {
    let mut window = Window::with_run("taggers", &[]);
    window.click("Pause");
    let mut exports = 0;
    // The left and right edges of the ground, which an export draws first, in its 720 pixels.
    let mut edges = |window: &mut Window| {
        exports += 1;
        let svg =
            std::fs::read_to_string(window.save("Export…", &format!("{exports}.svg"))).unwrap();
        let mut corners = svg.split("<path d=\"M").nth(1).unwrap().split('L');
        [(); 2].map(|()| corners.next().unwrap().split(' ').next().unwrap().parse::<f32>().unwrap())
    };
    let [left, right] = edges(&mut window);

    let from = window.ui.get_by_label("Field").rect().center();
    let to = from + eframe::egui::vec2(60.0, 0.0);
    window.ui.hover_at(from);
    window.ui.drag_at(from);
    window.ui.hover_at(to);
    window.ui.drop_at(to);
    window.ui.run_steps(2);
    let panned = edges(&mut window);
    assert!(
        panned[0] > left + 30.0 && (panned[1] - panned[0] - (right - left)).abs() < 0.5,
        "{panned:?}"
    );

    window.ui.hover_at(from);
    window.ui.event(Event::Zoom(3.0));
    window.ui.run_steps(2);
    let zoomed = edges(&mut window);
    assert!((zoomed[1] - zoomed[0] - 3.0 * (right - left)).abs() < 1.0, "{zoomed:?}");

    window.press(Key::Home);
    window.click("Inspect a player");
    window.click("Follow");
    let [followed_left, followed_right] = edges(&mut window);
    let file =
        std::fs::File::open(window.folder.path().join("taggers/replays/best.replay")).unwrap();
    // The first of the evolved taggers comes after the 28 runners.
    let x = Replay::open(file).unwrap().frame(0).unwrap().players[28].position.x;
    assert!((followed_left + (followed_right - followed_left) * x / 50.0 - 360.0).abs() < 1.0);

    window.click("Fit");
    assert_eq!(edges(&mut window), [left, right]);
}

#[test]
fn a_crowd_shows_the_stored_frame_however_far_it_was_read_ahead() {
    let mut path = PathBuf::new();
    let mut window = Window::new(|results| {
        let crowd = source("taggers", &["teams.runners.players=1500", "teams.taggers.players=40"]);
        let crowd = crowd.read(&Registry::default()).unwrap();
        path = results.join("crowd.replay");
        Evaluator::default().record(crowd.scenario(), 1, 1, &path).unwrap();
        vec![path.clone()]
    });
    let replay = Replay::open(std::fs::File::open(&path).unwrap()).unwrap();
    window.click("Pause");
    window.press(Key::Home);
    for (keys, key) in [(60, Key::ArrowRight), (20, Key::ArrowLeft)] {
        for _ in 0..keys {
            window.press(key);
            let free = replay.marks()[(window.time() * 10.0).round() as usize].census.runners;
            assert!(window.ui.query_by_label(&format!("runners {free}")).is_some());
        }
    }
    assert!(replay.marks()[40].census.runners < 1500);
}

#[test]
fn runs_with_one_name_are_told_apart_and_typing_replaces_an_offered_file_name() {
    let mut window = Window::new(|results| {
        ["old", "new"].map(|folder| evolved(&results.join(folder), "taggers", &[])).into()
    });
    window.until("old/taggers");
    window.until("new/taggers");
    window.click("Watch");
    let path = window.folder.path().join("typed.svg");
    window.click("Export…");
    window.ui.event(Event::Text(path.to_str().unwrap().into()));
    window.click("Save");
    window.until(&format!("Saved {}", path.display()));
}

#[test]
fn a_run_that_is_chosen_on_another_tab_is_the_one_that_plays() {
    let mut window = Window::new(|results| {
        ["taggers", "runners"].map(|preset| evolved(results, preset, &[])).into()
    });
    window.click("taggers");
    window.click("Watch");
    window.until("taggers: champion");
    window.click("Compare");
    window.click("runners");
    window.click("Watch");
    window.until("runners: champion");
    assert!(!window.shows("taggers: champion"));
}

#[cfg(unix)]
#[test]
fn the_newest_study_and_later_runs_are_ticked_at_first() {
    let mut window = Window::new(|results| {
        let (source, registry) = (source("taggers", &[]), Registry::default());
        let place = Destination::At(&results.join("study"));
        let study = Study::create(&source, &[], 2, &registry, place).unwrap();
        finished(study);
        let (now, hour) = (SystemTime::now(), Duration::from_secs(3600));
        for (name, changed) in [("name=earlier", now - hour), ("name=later", now + hour)] {
            let folder = std::fs::File::open(evolved(results, "taggers", &[name])).unwrap();
            folder.set_modified(changed).unwrap();
        }
        Vec::new()
    });
    window.until("Compare later");
    let is_ticked = |name: &str| {
        let label = format!("Compare {name}");
        window.ui.get_by_label_contains(&label).accesskit_node().toggled() == Some(true.into())
    };
    assert_eq!(["earlier", "study", "later"].map(is_ticked), [false, true, true]);
}

#[test]
fn a_pairing_of_a_tournament_a_point_of_a_front_and_a_condition_each_play() {
    let mut window = Window::new(|results| {
        let entrants = ["taggers", "runners"].map(|preset| evolved(results, preset, &[])).into();
        let plan = dainte::internal::TournamentPlan { entrants, ..Default::default() };
        let tournament = dainte::internal::Tournament::create(
            &plan,
            &Registry::default(),
            Destination::Under(results),
        )
        .unwrap();
        vec![finished(tournament)]
    });
    window.click_in_first("taggers v runners: 0.");
    window.until("Timeline");
    assert!(window.ui.query_by_label("taggers v runners").is_some());

    let mut window = Window::with_run("trade-off", &[]);
    window.click("Compare");
    window.click("Front");
    window.click_in(
        "survival (%): more is better against runners.running (%): less is better",
        0.05,
        0.95,
    );
    window.until("of the front");

    let mut window = Window::with_run("all-rounder", &["evolve.generations=1"]);
    assert!(window.shows("champion, athletes") && window.shows("runners 28"));
    window.click("Condition");
    window.click("moor (unseen)");
    window.until("all-rounder: champion, moor");
    assert!(!window.shows("runners 28"));
}

#[test]
fn a_job_of_any_kind_is_opened_checked_resumed_and_reported() {
    use dainte::internal::{Exploit, Job, Tournament, TournamentPlan};
    let registry = Registry::default();
    for (kind, unfinished, headline) in [
        ("study", "No run has begun", "Over 2 repeats of evolving taggers"),
        ("tournament", "has not finished", "ranks first"),
        ("exploit", "have not finished", "The fall"),
    ] {
        let mut window = Window::new(|results| {
            let run = evolved(results, "taggers", &[]);
            let place = Destination::At(&results.join("job"));
            let plan = TournamentPlan { entrants: vec![run.clone()], ..Default::default() };
            let job: Job = match kind {
                "study" => {
                    Study::create(&source("taggers", &[]), &[], 2, &registry, place).unwrap().into()
                }
                "tournament" => Tournament::create(&plan, &registry, place).unwrap().into(),
                _ => Exploit::create(&RunData::read(&run).unwrap(), &[], &registry, place)
                    .unwrap()
                    .into(),
            };
            vec![job.path().to_owned()]
        });
        window.until(unfinished);
        window.click("Check");
        window.until(&format!("is a sound {kind}"));
        window.click("Go on with it");
        window.click("See the report");
        window.until(headline);
        assert!(
            std::fs::read_to_string(window.save("Report…", "job.html")).unwrap().contains(headline)
        );
    }
}
