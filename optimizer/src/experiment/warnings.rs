//! Settings that are valid but will hardly do what was meant.

use super::Experiment;
use crate::genome::Genome;
use dainte_sim::Scenario;
use dainte_sim::settings::Setting;

/// A file may list every stat as a matter of course, but one that is typed by itself is meant to count.
pub(super) fn typed_stats(file: &Setting, scenario: &Scenario) -> Vec<(usize, String)> {
    let mut typed = Vec::new();
    for (index, team) in scenario.teams().iter().enumerate() {
        let stats = file.get("teams").and_then(|teams| teams.get(&team.name)?.get("stats"));
        let stats = stats.and_then(|stats| stats.entries().ok()).unwrap_or_default().iter();
        let stats = stats.filter(|stat| stat.place().source().starts_with("--set "));
        typed.extend(stats.map(|stat| (index, stat.key().to_owned())));
    }
    typed
}

impl Experiment {
    /// Settings that are valid but will hardly do what was meant.
    pub fn warnings(&self) -> Vec<String> {
        let only_body = |genome: &&Genome| {
            let mut own = genome.baseline.layout().skip(dainte_sim::BodyStats::COUNT).peekable();
            let has_whole_body = genome.genes.len() == dainte_sim::BodyStats::COUNT;
            has_whole_body
                && own.peek().is_some()
                && own.all(|(stat, _)| genome.genes.iter().all(|gene| gene.name != stat.name))
        };
        let unevolved = self.evolve.genomes.iter().filter(only_body).map(|genome| {
            format!("evolve.stats lists the body's stats but none of the {} brain's, so those do not evolve", genome.baseline.brain())
        });
        let others = unevolved.chain(self.baseline_warnings()).chain(self.target_warnings());
        self.match_warnings().into_iter().chain(others).collect()
    }

    fn baseline_warnings(&self) -> impl Iterator<Item = String> {
        self.typed_stats.iter().filter_map(|(team, stat)| {
            let genome = self.evolve.genomes.iter().find(|genome| genome.team == *team)?;
            genome.genes.iter().any(|gene| gene.name == stat).then(|| {
                format!("{stat} evolves, so --set changes only its baseline; to hold it there, set evolve.fixed = [{stat:?}]")
            })
        })
    }

    /// Those of the warnings that also bear on playing without evolving.
    pub(crate) fn match_warnings(&self) -> Vec<String> {
        let empty = self
            .empty_file
            .iter()
            .map(|name| format!("{name} sets nothing, so the defaults are used"));
        empty.chain(self.scenario.warnings()).collect()
    }

    fn target_warnings(&self) -> impl Iterator<Item = String> {
        self.targets().filter_map(|(metric, target)| {
            let most = match metric {
                "survival" | "arrived" | "order" => 1.0,
                "duration" | "travel_time" => self.scenario.game().duration,
                _ => return None,
            };
            let warning =
                format!("{metric} is from 0 to {most}, so it cannot reach its target of {target}");
            (!(0.0..=most).contains(&target)).then_some(warning)
        })
    }
}
