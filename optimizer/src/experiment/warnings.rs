//! Settings that are valid but will hardly do what was meant.

use super::{Experiment, Source};
use crate::display::figure;
use crate::genome::Genome;
use dainte_sim::settings::Setting;
use dainte_sim::{BodyStats, DaintePlayerStats, Origin, Scenario};

/// What is doubtful in how an experiment was written.
#[derive(Clone, Default)]
pub(super) struct Slips {
    /// Warnings that bear on every match.
    pub in_playing: Vec<String>,
    /// Stats that were typed by themselves, each with its team's index. A file may list every stat
    /// as a matter of course, but these are meant to count.
    typed_stats: Vec<(usize, String)>,
    /// The teams whose stats were typed, or laid over the experiment from another file.
    given_teams: Vec<usize>,
}

impl Slips {
    pub fn of(source: &Source, scenario: &Scenario) -> Self {
        let (file, mut slips) = (&source.file, Self::default());
        if source.was_empty {
            let name = file.place().source();
            slips.in_playing.push(format!("{name} sets nothing, so the defaults are used"));
        }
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
            if source.is_resized() && table.get("base").is_some_and(is_a_place) {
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

impl Experiment {
    /// Settings that are valid but will hardly do what was meant.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = self.match_warnings();
        for genome in &self.evolve.genomes {
            warnings.extend(unevolved_brain(genome));
            warnings.extend(self.typed_baselines(genome));
            warnings.extend(self.idle_genes(genome));
            let start = self.evolve.start.iter().find(|(team, _)| *team == genome.team);
            warnings.extend(start.and_then(|(_, start)| self.moved_start(genome, start)));
        }
        warnings.extend(self.unreachable_targets());
        warnings
    }

    /// Those of the warnings that also bear on playing without evolving.
    pub(crate) fn match_warnings(&self) -> Vec<String> {
        [self.slips.in_playing.clone(), self.scenario.warnings()].concat()
    }

    /// Whether a team's stats were typed, or laid over the experiment from another file.
    pub(crate) fn has_given_stats(&self, team: usize) -> bool {
        self.slips.given_teams.contains(&team)
    }

    fn typed_baselines(&self, genome: &Genome) -> impl Iterator<Item = String> {
        let typed = self.slips.typed_stats.iter();
        typed.filter(|(team, stat)| *team == genome.team && genome.evolves(stat)).map(|(_, stat)| {
            format!("{stat} evolves, so --set changes only its baseline; to hold it there, set evolve.fixed = [{stat:?}]")
        })
    }

    fn idle_genes(&self, genome: &Genome) -> Option<String> {
        let mut idle = self.scenario.idle_stats(genome.team);
        idle.retain(|(stat, _)| genome.evolves(stat));
        idle.sort_by_key(|(_, reason)| *reason);
        let with_reason = |alike: &[(&str, &str)]| {
            let names: Vec<_> = alike.iter().map(|(stat, _)| *stat).collect();
            format!("{} ({})", names.join(", "), alike[0].1)
        };
        let listed: Vec<_> = idle.chunk_by(|a, b| a.1 == b.1).map(with_reason).collect();
        (!listed.is_empty()).then(|| {
            format!(
                "these stats of {} evolve but cannot matter in this game, and only slow the search: {}; list them in evolve.fixed",
                self.scenario.teams()[genome.team].name,
                listed.join("; ")
            )
        })
    }

    fn moved_start(&self, genome: &Genome, start: &DaintePlayerStats) -> Option<String> {
        let begun = genome.stats(&genome.point(start));
        let mut changes = Vec::new();
        for (stat, span) in start.layout().filter(|(stat, _)| genome.evolves(stat.name)) {
            let mut pairs = start.values()[span.clone()].iter().zip(&begun.values()[span]);
            if let Some((&given, &used)) =
                pairs.find(|(a, b)| (*a - *b).abs() > 1e-6 * a.abs().max(1.0))
            {
                changes.push(format!("{} from {} to {}", stat.name, figure(given), figure(used)));
            }
        }
        (!changes.is_empty()).then(|| {
            format!(
                "start_from is moved to fit the bounds and the budget of {}: {}",
                self.scenario.teams()[genome.team].name,
                changes.join(", ")
            )
        })
    }

    fn unreachable_targets(&self) -> impl Iterator<Item = String> {
        self.targets().filter_map(|(metric, target)| {
            let bounds = &self.columns.bounds[self.columns.find(metric)?];
            let range = match (bounds.start(), *bounds.end()) {
                (least, f64::INFINITY) => format!("{least} or more"),
                (least, most) => format!("from {least} to {most}"),
            };
            (!bounds.contains(&target))
                .then(|| format!("{metric} is {range}, so it cannot reach its target of {target}"))
        })
    }
}

/// What is left of a stored experiment's `evolve.stats` when its team is given another brain.
fn unevolved_brain(genome: &Genome) -> Option<String> {
    let mut own = genome.baseline.layout().skip(BodyStats::COUNT).peekable();
    let is_left_out = genome.genes.len() == BodyStats::COUNT
        && own.peek().is_some()
        && own.all(|(stat, _)| !genome.evolves(stat.name));
    is_left_out.then(|| {
        let brain = genome.baseline.brain();
        format!("evolve.stats lists the body's stats but none of the {brain} brain's, so those do not evolve")
    })
}
