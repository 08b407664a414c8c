//! The command line: arguments and printing only.

mod apply;
mod audit;
mod check;
mod compare;
mod evolve;
mod explain;
mod exploit;
mod export;
mod init;
mod output;
mod play;
mod progress;
mod report;
mod resume;
mod signals;
mod tournament;
mod work;

use crate::evaluate::Stop;
use crate::evaluate::launcher;
use crate::{Error, Evaluator, Registry, Source};
use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum};
use dainte_sim::internal::Place;
use dainte_sim::internal::Simd;
use dainte_sim::internal::settings::Setting;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

/// The exit status of `--check` where a target is missed, or an audit has a finding.
const FAILED_CHECK: u8 = 3;

/// Evolves game-playing agents and shows why they win.
#[derive(Parser)]
#[command(name = "dainte", version, after_help = "Example:\n  dainte evolve\n  dainte-viewer")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

#[derive(Subcommand)]
enum Command {
    Evolve(evolve::Evolve),
    Resume(resume::Resume),
    Play(play::Play),
    Audit(audit::Audit),
    Apply(apply::Apply),
    Compare(compare::Compare),
    Explain(explain::Explain),
    Tournament(tournament::Tournament),
    Exploit(exploit::Exploit),
    Report(report::Report),
    Export(export::Export),
    Init(init::Init),
    Check(check::Check),
    /// Print completions for a shell
    #[command(after_help = "Example:\n  source <(dainte completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },
    #[command(hide = true, aliases = ["view", "viewer", "render"])]
    Watch {
        #[arg(allow_hyphen_values = true)]
        _rest: Vec<String>,
    },
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum SimdChoice {
    Auto,
    Avx2,
    Baseline,
}

#[derive(Args)]
#[command(next_help_heading = "Common options")]
struct Common {
    /// Threads to play on [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    threads: Option<u16>,
    /// Vector instructions to play with; results do not depend on them
    #[arg(long, global = true, value_enum, ignore_case = true, default_value = "auto")]
    simd: SimdChoice,
    /// Print the result as JSON
    #[arg(long, global = true)]
    json: bool,
    /// Print no progress
    #[arg(long, short, global = true)]
    quiet: bool,
}

/// An experiment, and what to lay over it.
#[derive(Args)]
struct Chosen {
    /// A TOML file, or a preset from `dainte init --list`
    #[arg(default_value = "taggers")]
    experiment: PathBuf,
    /// Lay a run's champions, or a file such as best.toml, over their teams; with TEAM=, only that one
    #[arg(long, value_name = "[TEAM=]PATH")]
    stats: Vec<PathBuf>,
    /// Take the experiment under one of its conditions, seen or unseen
    #[arg(long, value_name = "NAME")]
    condition: Option<String>,
    /// The seed that fixes every result
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Change one key of the experiment; a string needs no quotes
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

impl Chosen {
    fn source(&self) -> Result<Source, Error> {
        // With a space for its `=`, a value lands in `experiment`, which must not get the blame.
        for assignment in &self.set {
            Setting::parse_assignment(Source::place_of_set(assignment), assignment)?;
        }
        let mut source = Source::open(&self.experiment)?;
        // What is typed overrules the condition, unless it is about the conditions themselves.
        let is_of_conditions = |assignment: &&String| {
            self.condition.is_some()
                && ["conditions.", "unseen."]
                    .iter()
                    .any(|table| assignment.trim_start().starts_with(table))
        };
        let (before, after): (Vec<_>, Vec<_>) = self.set.iter().partition(is_of_conditions);
        before.into_iter().try_for_each(|assignment| source.set(assignment).map(drop))?;
        if let Some(name) = &self.condition {
            source = source.under(name)?;
        }
        self.stats.iter().try_for_each(|file| source.overlay_stats(file).map(drop))?;
        after.into_iter().try_for_each(|assignment| source.set(assignment).map(drop))?;
        if let Some(seed) = self.seed {
            source.set_at(Place::new("--seed"), &format!("seed={seed}"))?;
        }
        Ok(source)
    }
}

/// What every command has at hand.
struct Context<'a> {
    registry: &'a Registry,
    evaluator: Evaluator,
    json: bool,
    quiet: bool,
    /// The exit status, if there is no error.
    status: u8,
}

/// Runs the `dainte` command line with the process's arguments and these brains, games and searches.
///
/// It sets up rayon's global pool and the handler for Ctrl-C, so call it once, from `main`.
pub fn run(registry: &Registry) -> ExitCode {
    ExitCode::from(run_with(std::env::args_os().collect(), registry))
}

/// Runs the command line with these arguments, of which the first names the program. It gives the exit status.
pub fn run_with(arguments: Vec<OsString>, registry: &Registry) -> u8 {
    let _floats = dainte_sim::internal::StandardFloats::set();
    arguments.first().into_iter().for_each(output::name_program);
    match execute(Arguments::parse_from(arguments), registry) {
        Ok(status) => status,
        Err(Error::Write { source, .. }) if source.kind() == std::io::ErrorKind::BrokenPipe => 0,
        Err(error) => {
            if !matches!(error, Error::Stopped) {
                output::note(format!("error: {error}"));
            }
            error.exit_status()
        }
    }
}

fn execute(Arguments { command, common }: Arguments, registry: &Registry) -> Result<u8, Error> {
    let simd = [Simd::Auto, Simd::Avx2, Simd::Baseline][common.simd as usize];
    if simd == Simd::Avx2 && simd.in_use() != "avx2" {
        return Err(Place::new("--simd avx2").error("this processor has no AVX2").into());
    }
    let pool = crate::evaluate::playing_threads(common.threads.map_or(0, usize::from));
    pool.build_global()
        .map_err(|error| Error::Failed(format!("cannot start the threads: {error}")))?;
    let stop = Stop::default();
    // A command that plays no matches has nothing to save, and is simply ended.
    if matches!(
        command,
        Command::Evolve(_)
            | Command::Resume(_)
            | Command::Play(_)
            | Command::Audit(_)
            | Command::Apply(_)
            | Command::Explain(_)
            | Command::Tournament(_)
            | Command::Exploit(_)
    ) {
        signals::heed(&stop);
    }
    let evaluator = Evaluator::default().with_simd(simd).with_stop(stop);
    let Some(evaluator) = launcher::join(evaluator, registry)? else { return Ok(0) };
    let context =
        &mut Context { registry, evaluator, json: common.json, quiet: common.quiet, status: 0 };
    match command {
        Command::Evolve(command) => command.run(context),
        Command::Resume(command) => command.run(context),
        Command::Play(command) => command.run(context),
        Command::Audit(command) => command.run(context),
        Command::Apply(command) => command.run(context),
        Command::Compare(command) => command.run(context),
        Command::Explain(command) => command.run(context),
        Command::Tournament(command) => command.run(context),
        Command::Exploit(command) => command.run(context),
        Command::Report(command) => command.run(context),
        Command::Export(command) => command.run(context),
        Command::Init(command) => command.run(context),
        Command::Check(command) => command.run(context),
        Command::Watch { .. } => {
            let cause =
                format!("watching and drawing are another program's work: {}", output::viewer());
            Err(Place::new("dainte").error(cause).into())
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "dainte", &mut script);
            output::print(String::from_utf8_lossy(&script).trim_end())
        }
    }?;
    Ok(context.status)
}
