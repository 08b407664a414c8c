//! The command line: a window, or `render` without one.

use crate::app::App;
use crate::clip::Clip;
use crate::render::{self, Look, Picture};
use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum};
use dainte::internal::{Along, Measure, Output, Pick, RunData, Theme};
use dainte::{Error, Registry, Source};
use eframe::egui::ViewportBuilder;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Watch, compare, launch and share Dainte's runs and replays.
#[derive(Parser)]
#[command(
    name = "dainte-viewer",
    version,
    args_conflicts_with_subcommands = true,
    after_help = "Examples:\n  dainte-viewer results/taggers\n  dainte-viewer render results/taggers --out match.gif"
)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Replays, experiments, runs and studies [default: results]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[arg(long, hide = true)]
    out: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    Render(Render),
    /// Print completions for a shell
    #[command(after_help = "Example:\n  source <(dainte-viewer completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },
}

#[derive(Clone, Copy, ValueEnum)]
enum Axis {
    Generations,
    Matches,
    Seconds,
}

/// Draw a replay, the curves of a run or study, or an experiment's arena, with no display
#[derive(Args)]
#[command(
    after_help = "Examples:\n  dainte-viewer render results/taggers/replays/best.replay --out best.gif\n  dainte-viewer render results/taggers --out curves.png"
)]
struct Render {
    /// A replay, a run, a study, an experiment or a preset. A GIF of a run shows its baseline beside its champion
    path: PathBuf,
    /// A .gif, .png or .svg file
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The moment of a still, or the start of a GIF [default: a replay's middle; a GIF's start]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<f64>,
    /// Seconds of the match that a GIF shows [default: all]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    length: Option<f64>,
    /// The width of a match's picture [default: 720]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u16).range(200..=4096))]
    width: Option<u16>,
    /// What curves are drawn against
    #[arg(long, value_enum, default_value = "matches")]
    along: Axis,
    /// Show the field in three dimensions
    #[arg(long)]
    tilt: bool,
    /// Draw where everyone went in the whole match, in one still. A run shows its baseline beside its champion
    #[arg(long, conflicts_with_all = ["time", "length"])]
    whole_paths: bool,
    /// Light on dark
    #[arg(long)]
    dark: bool,
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|seconds: &f64| seconds.is_finite() && *seconds >= 0.0)
        .ok_or("give a number of seconds, 0 or more")
}

/// Runs the `dainte-viewer` command line with the process's arguments and these brains and games.
pub fn run(registry: &Registry) -> ExitCode {
    ExitCode::from(run_with(std::env::args_os().collect(), registry))
}

/// Runs it with these arguments, of which the first names the program. It gives the exit status.
pub fn run_with(arguments: Vec<std::ffi::OsString>, registry: &Registry) -> u8 {
    let _floats = dainte_sim::internal::StandardFloats::set();
    let Arguments { command, paths, out } = Arguments::parse_from(arguments);
    let result = match command {
        None => match out {
            Some(out) => Err(Error::input(
                &out,
                "to draw a file, use `dainte-viewer render PATH --out FILE`",
            )),
            None => open_window(registry, &paths),
        },
        Some(Command::Render(command)) => {
            command.run(registry).map(|()| note(format!("Wrote {}", command.out.display())))
        }
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "dainte-viewer", &mut script);
            let _ = std::io::stdout().write_all(&script);
            Ok(())
        }
    };
    result.map_or_else(
        |error| {
            note(format!("error: {error}"));
            error.exit_status()
        },
        |()| 0,
    )
}

/// Work goes on even if nobody is listening.
fn note(text: impl std::fmt::Display) {
    let _ = writeln!(std::io::stderr(), "{text}");
}

fn open_window(registry: &Registry, paths: &[PathBuf]) -> Result<(), Error> {
    let is_preset = |path: &Path| path.to_str().and_then(dainte::internal::Preset::named).is_some();
    for path in paths.iter().filter(|path| !path.exists() && !is_preset(path)) {
        note(format!("warning: {}: there is no such file or folder", path.display()));
    }
    let viewport = ViewportBuilder::default()
        .with_inner_size([1280.0, 720.0])
        .with_min_inner_size([960.0, 600.0])
        .with_drag_and_drop(true);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    // The window's libraries panic when one that they load at run time is missing.
    let opened = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        eframe::run_native(
            "Dainte",
            options,
            Box::new(|setup| {
                Ok(Box::new(App::new(&setup.egui_ctx, registry, Path::new("results"), paths)))
            }),
        )
    }));
    let cause = match opened {
        Ok(Ok(())) => return Ok(()),
        Ok(Err(_))
            if cfg!(target_os = "linux")
                && ["DISPLAY", "WAYLAND_DISPLAY"]
                    .iter()
                    .all(|name| std::env::var_os(name).is_none()) =>
        {
            "there is no display".to_owned()
        }
        Ok(Err(error)) => error.to_string(),
        Err(_) => "see the message above".to_owned(),
    };
    Err(Error::Failed(format!(
        "cannot show a window: {cause}\nWithout one, draw to a file: dainte-viewer render results/taggers --out match.gif"
    )))
}

impl Render {
    fn run(&self, registry: &Registry) -> Result<(), Error> {
        let is_gif = render::format_of(&self.out)? == render::Format::Gif;
        let mut inputs = Source::open(&self.path).map_or(Vec::new(), |source| source.inputs());
        inputs.push(self.path.clone());
        Output::Picture.check(&self.out, &inputs)?;
        if is_gif && self.whole_paths {
            return Err(Error::input(
                &self.out,
                "whole paths stand still; write them as .png or .svg",
            ));
        }
        let mut look = Look {
            width: self.width.unwrap_or(720).into(),
            theme: if self.dark { Theme::Dark } else { Theme::Light },
            length: self.length,
            whole_paths: self.whole_paths,
            ..Look::default()
        };
        look.view.camera.tilted = self.tilt;
        let path = self.path.as_path();
        let (picks, still_share) = if path.is_dir() {
            let runs: Vec<_> = RunData::read_all(std::slice::from_ref(&self.path))?
                .into_iter()
                .map(|run| (run, None))
                .collect();
            if !is_gif && !self.whole_paths {
                if self.time.is_some() || self.length.is_some() || self.width.is_some() || self.tilt
                {
                    note(
                        "warning: a run's still picture is its curves; for --time, --length, --width or --tilt, give one of its replays",
                    );
                }
                let along = Along::ALL[self.along as usize];
                return render::write(
                    Picture::Curves {
                        runs,
                        along,
                        measure: Measure::Validated,
                        smoothing: 0.0,
                        pixels: None,
                    },
                    &look,
                    &self.out,
                );
            }
            let run = &runs[0].0;
            (vec![Pick::generation(run, 0), Pick::generation(run, run.generations())], 0.0)
        } else if dainte::internal::is_replay(path) {
            (vec![Pick::File(path.to_owned())], 0.5)
        } else {
            let experiment = Source::open(path)?.read(registry)?;
            let until =
                if is_gif || self.whole_paths { f64::INFINITY } else { self.time.unwrap_or(0.0) };
            (vec![Pick::Experiment(Box::new(experiment), until)], 0.0)
        };
        let clips: Vec<_> =
            picks.into_iter().map(|pick| Clip::load(pick, registry)).collect::<Result<_, _>>()?;
        if let Some(damage) = clips[0].damage() {
            note(format!("warning: {}: {damage}; only the sound part is drawn", path.display()));
        }
        let end = clips.iter().map(Clip::duration).fold(0.0, f64::max);
        if self.time.is_some_and(|time| time > end + clips[0].stage.header.tick) {
            note(format!("warning: the match ends at {end:.1} s, so that moment is drawn"));
        }
        look.time =
            self.time.unwrap_or(if is_gif { 0.0 } else { clips[0].duration() * still_share });
        render::write(Picture::Matches(clips), &look, &self.out)
    }
}
