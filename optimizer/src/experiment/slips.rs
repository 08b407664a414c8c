//! What is doubtful in how an experiment was written, which its definition does not show.

use dainte_sim::settings::Setting;
use dainte_sim::{Origin, Scenario};

#[derive(Clone, Default)]
pub(super) struct Slips {
    /// Warnings that bear on every match.
    pub in_playing: Vec<String>,
    /// Stats that were typed by themselves, each with its team's index. A file may list every stat
    /// as a matter of course, but these are meant to count.
    pub typed_stats: Vec<(usize, String)>,
    /// The teams whose stats were typed, or laid over the experiment from another file.
    pub given_teams: Vec<usize>,
}

impl Slips {
    /// `is_resized` says that what was laid over the file gives the field another size or map.
    pub fn of(file: &Setting, scenario: &Scenario, is_resized: bool) -> Self {
        let mut slips = Self::default();
        let mut left_behind = Vec::new();
        for (index, team) in scenario.teams().iter().enumerate() {
            let Some(table) = file.get("teams").and_then(|teams| teams.get(&team.name)) else {
                continue;
            };
            let stats =
                table.get("stats").and_then(|stats| stats.entries().ok()).unwrap_or_default();
            let typed = stats.iter().filter(|stat| stat.place().origin() == Origin::Typed);
            slips.typed_stats.extend(typed.map(|stat| (index, stat.key().to_owned())));
            if stats.iter().any(|stat| stat.place().source() != file.place().source()) {
                slips.given_teams.push(index);
            }
            let is_a_place =
                |base: &Setting| base.text().is_err() && base.place().origin() == Origin::File;
            if is_resized && table.get("base").is_some_and(is_a_place) {
                left_behind.push(team.name.as_str());
            }
        }
        if !left_behind.is_empty() {
            slips.in_playing.push(format!(
                "the field is changed, but the bases of {} stay where {} puts them; set teams.NAME.base too, or take it out of the file to have it scale with the field",
                left_behind.join(" and "),
                file.place().source()
            ));
        }
        slips
    }
}
