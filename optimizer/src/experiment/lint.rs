//! What an experiment can say but nobody can mean. It is asked only of files that users write, so
//! that whatever was stored always opens.

use super::Experiment;
use super::definition::EvolveDefinition;
use super::genes;
use dainte_sim::Metric;
use dainte_sim::definition::DefinitionError;
use dainte_sim::definition::check::Checked;
use dainte_sim::internal::settings::Setting;

impl Experiment {
    /// `written` is its `[evolve]` table before the defaults were filled in, and `file` its text.
    pub(super) fn lint(&self, written: &EvolveDefinition, file: &Setting) -> Checked {
        self.check_targets()
            .and_then(|()| self.check_bounded_teams(written))
            .and_then(|()| self.check_descriptors(file))
            .map_err(|error| error.at("evolve"))?;
        self.check_genes_under_conditions()
    }

    /// A condition's own stats always hold, so one that evolved would not count there.
    fn check_genes_under_conditions(&self) -> Checked {
        for condition in self.conditions() {
            for genome in &self.evolve.genomes {
                let team = &condition.scenario.teams()[genome.team];
                if team.stats != genome.baseline {
                    let name = team.name.as_str();
                    let cause = format!(
                        "team {name:?} evolves, so it has the same brain and stats under every condition"
                    );
                    let error = DefinitionError::new(cause).at(name).at("teams");
                    return Err(error.at(condition.name.as_str()).at(condition.table()));
                }
            }
        }
        Ok(())
    }

    /// The usual range, from 0 to 1, suits only a share. Any other figure would crowd into one cell.
    fn check_descriptors(&self, file: &Setting) -> Checked {
        for (metric, _) in &self.evolve.descriptors {
            let is_share = self
                .columns
                .find(metric)
                .is_some_and(|column| self.columns.bounds[column] == (0.0..=1.0));
            if !is_share && file.at(&["evolve", "descriptors", metric, "max"]).is_none() {
                let cause = format!(
                    "{metric} is no share, so it needs a range, such as {{ min = 0, max = 10 }}"
                );
                return Err(DefinitionError::new(cause).at(metric.as_str()).at("descriptors"));
            }
        }
        Ok(())
    }

    /// A time beyond the time limit is left to the verdict, so that a shorter trial run still starts.
    fn check_targets(&self) -> Checked {
        for (metric, target) in self.targets() {
            let Some(declared) = Metric::built_in(metric) else { continue };
            let bounds = declared.range(f64::INFINITY);
            if !bounds.contains(&target) {
                let range = match (bounds.start(), *bounds.end()) {
                    (least, f64::INFINITY) => format!("{least} or more"),
                    (least, most) => format!("from {least} to {most}"),
                };
                let cause = format!("{metric} is {range}, so it cannot reach a target of {target}");
                return Err(DefinitionError::new(cause).at("target").at(metric).at("objective"));
            }
        }
        Ok(())
    }

    /// A list of stats that names none of an evolving team would have that team evolve whole.
    fn check_bounded_teams(&self, written: &EvolveDefinition) -> Checked {
        let evolving: Vec<_> = self.evolve.genomes.iter().map(|genome| genome.team).collect();
        if !self.evolve.is_undecided {
            genes::check_design_is_held(written, &self.scenario, &evolving)?;
        }
        match genes::sole_named_team(written, &self.scenario, &evolving) {
            Some(team) if !self.evolve.is_undecided => {
                let name = &self.scenario.teams()[team].name;
                let cause = format!(
                    "this lists stats of team {name:?}, which does not evolve, and none of a team that does; add it to evolve.teams"
                );
                Err(DefinitionError::new(cause).at("stats"))
            }
            _ => Ok(()),
        }
    }
}
