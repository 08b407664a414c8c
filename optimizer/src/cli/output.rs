//! Printing that survives a closed pipe, and commands as they would be typed.

use super::Context;
use crate::Error;
use std::ffi::OsString;
use std::fmt::Display;
use std::io::Write;
use std::path::Path;
use std::sync::OnceLock;

/// A result, on standard output.
pub(super) fn print(text: impl Display) -> Result<(), Error> {
    writeln!(std::io::stdout(), "{text}").map_err(Error::writing(Path::new("standard output")))
}

/// Progress or a problem, on standard error. Work goes on even if nobody is listening.
pub(super) fn note(text: impl Display) {
    let _ = writeln!(std::io::stderr(), "{text}");
}

impl Context<'_> {
    /// Prints a result as JSON or as text, whichever was asked for.
    pub(super) fn report(
        &self,
        json: &impl serde::Serialize,
        text: impl FnOnce() -> String,
    ) -> Result<(), Error> {
        print(if self.json { crate::json::pretty(json) } else { text() }.trim_end())
    }
}

/// A path as it would be typed in a shell.
pub(super) fn typed(path: &Path) -> String {
    let text = path.display().to_string();
    let is_plain = text
        .chars()
        .all(|c| c.is_alphanumeric() || "/._-+=:,".contains(c) || c == std::path::MAIN_SEPARATOR);
    if is_plain { text } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

/// The program as it was typed. Within Python, the process's own first argument is another.
static PROGRAM: OnceLock<String> = OnceLock::new();

pub(super) fn name_program(name: &OsString) {
    PROGRAM.get_or_init(|| typed(Path::new(name)));
}

/// How to start this program again. Under `cargo run` it is not on the path.
pub(super) fn this_program() -> String {
    let typed_as = PROGRAM.get().cloned().unwrap_or_else(|| "dainte".into());
    if is_in_checkout() { "cargo run --release --".into() } else { typed_as }
}

pub(super) fn viewer() -> &'static str {
    if is_in_checkout() { "cargo run --release -p dainte-viewer --" } else { "dainte-viewer" }
}

fn is_in_checkout() -> bool {
    let is_stock = std::env::current_exe()
        .is_ok_and(|program| program.file_stem().is_some_and(|name| name == "dainte"));
    is_stock && std::env::var("CARGO_PKG_NAME").is_ok_and(|package| package == "dainte")
}
