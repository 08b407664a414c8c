//! The experiments that are built into the program.

/// A commented experiment file with a name.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Preset {
    /// What commands call it.
    pub name: &'static str,
    /// The file.
    pub text: &'static str,
}

macro_rules! presets {
    ($($name:literal),*) => {
        &[$(Preset { name: $name, text: include_str!(concat!("../../presets/", $name, ".toml")) }),*]
    };
}

impl Preset {
    /// All of them. The first is the default.
    pub const ALL: &[Self] = presets![
        "taggers",
        "runners",
        "hide-and-seek",
        "maze",
        "freeze-tag",
        "flock",
        "crossing",
        "bottleneck",
        "evacuate",
        "horde",
        "styles",
        "arms-race",
        "balance",
        "neural",
        "all-rounder",
        "league",
        "trade-off",
        "pack",
        "capture-the-flag",
        "forage",
        "king-of-the-hill",
        "skirmish",
        "outbreak",
        "arena",
        "football",
        "heist",
        "siege",
        "vampire-custom"
    ];

    /// The preset with this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().find(|preset| preset.name.eq_ignore_ascii_case(name)).copied()
    }

    /// What it is for, in a line.
    pub fn purpose(&self) -> &'static str {
        let description = self.text.lines().find_map(|line| line.strip_prefix("description = "));
        description.unwrap_or_default().trim_matches('"')
    }

    pub(crate) fn names() -> Vec<&'static str> {
        Self::ALL.iter().map(|preset| preset.name).collect()
    }
}
