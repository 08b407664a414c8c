//! The `dainte-viewer` command.

fn main() -> std::process::ExitCode {
    dainte_viewer::run(&dainte::Registry::default())
}
