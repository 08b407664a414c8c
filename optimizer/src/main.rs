//! The `dainte` command.

fn main() -> std::process::ExitCode {
    dainte::run(&dainte::Registry::default())
}
