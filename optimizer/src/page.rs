//! Pages.
/// A page.
pub fn of_replays(_: &[std::path::PathBuf]) -> Result<String, crate::Error> {
    Ok(String::new())
}
