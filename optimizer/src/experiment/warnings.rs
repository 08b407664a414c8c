//! Settings that are valid but will hardly do what was meant.

use super::{Condition, Experiment};
use crate::display::figure;
use crate::genome::Genome;
use dainte_sim::{BodyStats, DaintePlayerStats};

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
        warnings.extend(self.evolve.named_in_vain.iter().map(|&team| {
            let name = &self.scenario.teams()[team].name;
            format!("team {name:?} does not evolve, so its own budget, bounds and fixed stats change nothing; add it to evolve.teams")
        }));
        warnings.extend(self.unreachable_targets());
        for Condition { name, scenario, .. } in self.conditions() {
            let own: Vec<_> = scenario
                .warnings()
                .into_iter()
                .filter(|warning| !warnings.contains(warning))
                .collect();
            warnings.extend(
                own.iter().map(|warning| format!("under the condition {name:?}, {warning}")),
            );
        }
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
        let elsewhere: Vec<_> = self
            .training_conditions()
            .iter()
            .map(|condition| condition.scenario.idle_stats(genome.team))
            .collect();
        idle.retain(|(stat, _)| {
            genome.evolves(stat)
                && elsewhere.iter().all(|idle| idle.iter().any(|other| other.0 == *stat))
        });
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
    let (body, own): (Vec<_>, Vec<_>) = genome
        .baseline
        .layout()
        .filter(|(stat, _)| stat.min < stat.max)
        .map(|(stat, _)| stat.name)
        .partition(|name| BodyStats::NAMES.contains(name));
    let is_left_out = body.iter().all(|name| genome.evolves(name))
        && !own.is_empty()
        && !own.iter().any(|name| genome.evolves(name));
    is_left_out.then(|| {
        let brain = genome.baseline.brain();
        format!("evolve.stats lists the body's stats but none of the {brain} brain's, so those do not evolve")
    })
}
