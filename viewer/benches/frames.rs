//! How long the viewer takes to build a frame, tessellation included, and to seek:
//!
//!     cargo bench -p dainte-viewer

use dainte::internal::Study;
use dainte::sim::internal::replay::Replay;
use dainte::{Destination, Evaluator, Registry, Source};
use dainte_viewer::App;
use eframe::egui::{Context, RawInput, Rect, pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use std::path::Path;
use std::time::{Duration, Instant};

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

const FRAME: Duration = Duration::from_millis(16);

fn timings(count: usize, mut work: impl FnMut(usize)) -> String {
    let timed = |index| {
        let started = Instant::now();
        work(index);
        started.elapsed().as_secs_f64() * 1e3
    };
    let mut times: Vec<f64> = (0..count).map(timed).collect();
    times.sort_by(f64::total_cmp);
    format!("median {:.1} ms, worst {:.1} ms", times[count / 2], times[count - 1])
}

/// Opens a path, waits for a text, presses some buttons, and times the frames after that.
fn frames(path: &Path, awaited: &str, buttons: &[&str]) -> String {
    let builder = Harness::builder().with_size([1280.0, 720.0]);
    let mut harness = builder.build_eframe(|setup| {
        App::new(&setup.egui_ctx, &Registry::default(), path, &[path.to_owned()])
    });
    while harness.query_all_by_label_contains(awaited).next().is_none() {
        std::thread::sleep(Duration::from_millis(10));
        harness.step();
    }
    for button in buttons {
        harness.get_by_label(button).click();
        harness.run_steps(3);
    }
    let context = Context::default();
    let mut frame = |_| {
        let input = RawInput {
            screen_rect: Some(Rect::from_min_max(pos2(0.0, 0.0), pos2(1280.0, 720.0))),
            ..RawInput::default()
        };
        let mut output = context.run_ui(input, |ui| harness.state_mut().show(ui));
        output.textures_delta.clear();
        std::hint::black_box(context.tessellate(output.shapes, 1.0));
    };
    (0..3).for_each(&mut frame);
    timings(600, frame)
}

/// The margin of the first share in the strip, in points, once it stands beside an earlier one.
fn margin_after_edit(harness: &Harness<'_, App>) -> Option<u32> {
    let label = harness.query_all_by_label_contains(", was ").next()?.value()?;
    label.split("± ").nth(1)?.split(',').next()?.parse().ok()
}

/// Edits `outbreak` on disk, and times the figures and the frames that follow.
fn live_figures(folder: &Path) -> Fallible<String> {
    let text = dainte::internal::Preset::named("outbreak").ok_or("no such preset")?.text;
    let path = folder.join("outbreak.toml");
    std::fs::write(&path, text)?;
    let mut harness = Harness::builder().with_size([1280.0, 720.0]).build_eframe(|setup| {
        App::new(&setup.egui_ctx, &Registry::default(), folder, std::slice::from_ref(&path))
    });
    while harness.query_all_by_label_contains("10,000 matches").next().is_none() {
        std::thread::sleep(FRAME);
        harness.step();
    }
    std::fs::write(&path, text.replace("bite = 30", "bite = 40"))?;
    let edited = Instant::now();
    let mut first = None;
    let mut frames = Vec::new();
    loop {
        let begun = Instant::now();
        harness.step();
        frames.push(begun.elapsed());
        if let Some(margin) = margin_after_edit(&harness) {
            let first = *first.get_or_insert(edited.elapsed());
            // The strip rounds its margin, so 2 points are surely under 3.
            if margin <= 2 {
                frames.sort();
                let median = frames[frames.len() / 2];
                return Ok(format!(
                    "first figures after {first:.2?}, within 2.5 points after {:.2?}; a frame median {median:.1?}",
                    edited.elapsed()
                ));
            }
        }
        std::thread::sleep(FRAME);
    }
}

fn main() -> Fallible<()> {
    let (folder, registry) = (tempfile::tempdir()?, Registry::default());
    println!("An edit to outbreak: {}", live_figures(folder.path())?);
    for seconds in [90, 360] {
        let mut source = Source::open("horde")?;
        let horde = source.set(&format!("game.duration={seconds}"))?.read(&registry)?;
        let path = folder.path().join("horde.replay");
        Evaluator::default().record(horde.scenario(), 1, horde.replay_every(), &path)?;
        let mut seeks = String::new();
        let mut replay = None;
        let memory = allocation_counter::measure(|| {
            replay = std::fs::File::open(&path)
                .ok()
                .and_then(|file| Replay::open(std::io::BufReader::new(file)).ok());
            let replay = replay.as_mut().expect("it was just written");
            seeks = timings(100, |index| drop(replay.frame(index * 7919 % replay.marks().len())));
        });
        let (size, held) = (path.metadata()?.len() as f64 / 1e6, memory.bytes_max as f64 / 1e6);
        println!(
            "horde, {seconds} s in {size:.0} MB: a frame {}; a seek {seeks}; {held:.1} MB held",
            frames(&path, "Timeline", &[])
        );
    }
    let tiny = "game.duration = 2\nevolve = { population = 4, matches = 1, validation = 1, test = 2, generations = 1000 }";
    let sweep = ["evolve.budget=1,1.5,2,2.5,3,3.5,4,4.5,5,5.5".parse()?];
    let mut study = dainte::internal::Job::from(Study::create(
        &Source::from_text("tiny", tiny)?,
        &sweep,
        10,
        &registry,
        Destination::Under(folder.path()),
    )?);
    study.work(&mut Evaluator::default(), |_| {})?;
    println!(
        "100 runs of 1,000 generations: a frame {}",
        frames(study.path(), "100 runs", &["Compare"])
    );
    println!(
        "The same with each run drawn: a frame {}",
        frames(study.path(), "100 runs", &["Compare", "Each run"])
    );
    Ok(())
}
