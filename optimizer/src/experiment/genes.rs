//! `evolve.stats`, `evolve.fixed` and `evolve.budget`: what evolves of each team, within what, at what price.

use super::Condition;
use super::definition::{Budget, EvolveDefinition, GeneDefinition, USUAL_BUDGET};
use crate::genome::{Gene, Genome};
use dainte_sim::definition::check::{Checked, number};
use dainte_sim::definition::{DefinitionError, Named};
use dainte_sim::internal::StatKind;
use dainte_sim::{Scenario, Stat};
use std::cmp::Reverse;
use std::ops::Range;

/// A stat as `evolve.stats` and `evolve.fixed` name it.
struct Naming<'a> {
    /// As it was written.
    key: &'a str,
    /// The team that it names, or those of a side or a class. With none, it is meant for every team.
    teams: Option<Vec<usize>>,
    stat: &'a str,
}

/// The team with this name, or else the teams of the side, or else those of the class.
pub(super) fn teams_called(name: &str, scenario: &Scenario) -> Result<Vec<usize>, DefinitionError> {
    let unknown = match scenario.team_index(name) {
        Ok(team) => return Ok(vec![team]),
        Err(unknown) => DefinitionError::new(unknown),
    };
    let teams = scenario.teams();
    let side = scenario.sides().iter().position(|side| side == name);
    let is_meant = |&team: &usize| {
        side.map_or(teams[team].class() == Some(name), |side| teams[team].side == side)
    };
    let meant: Vec<_> = (0..teams.len()).filter(is_meant).collect();
    if meant.is_empty() { Err(unknown) } else { Ok(meant) }
}

/// Teams that between them have all of `evolve.stats`, if that lists only numbers and the design of classes.
pub(super) fn holders_of_design(
    given: &EvolveDefinition,
    scenario: &Scenario,
) -> Option<Vec<usize>> {
    let mut holders = Vec::new();
    let mut has_numbers = false;
    for key in given.stats.as_ref()?.names() {
        let naming =
            Naming::of(key, scenario, &[0]).ok().filter(|naming| naming.is_shared(scenario))?;
        match naming.teams {
            Some(teams) => holders.push(teams[0]),
            None if scenario.teams()[0]
                .stats
                .find(naming.stat)
                .is_ok_and(|(stat, _)| stat.kind == StatKind::Number) =>
            {
                has_numbers = true
            }
            None => holders.extend(0..scenario.teams().len()),
        }
    }
    holders.extend((has_numbers && holders.is_empty()).then_some(0));
    holders.sort_unstable();
    holders.dedup();
    (!holders.is_empty()).then_some(holders)
}

impl<'a> Naming<'a> {
    fn of(key: &'a str, scenario: &Scenario, evolving: &[usize]) -> Result<Self, DefinitionError> {
        let find = |team: usize, stat: &str| scenario.teams()[team].stats.find(stat).map(drop);
        // Teams with different brains share the table, so a stat need only be one of theirs.
        let shared = evolving.iter().map(|&team| find(team, key)).reduce(Result::or);
        match (shared.unwrap_or(Ok(())), key.rsplit_once('.')) {
            (Ok(()), _) => Ok(Self { key, teams: None, stat: key }),
            (Err(_), None) if scenario.team_index(key).is_ok() => {
                Err(DefinitionError::new(format!(
                    "{key} is a team; name one of its stats, as in {key}.run_speed = {{ max = 7 }}"
                )))
            }
            (Err(_), Some((stat, team))) if scenario.team_index(team).is_ok() => {
                Err(DefinitionError::new(format!("the team comes first: write {team}.{stat}")))
            }
            (Err(unknown), None) => Err(DefinitionError::new(unknown)),
            (Err(_), Some((team, stat))) => {
                let teams = teams_called(team, scenario)?;
                teams
                    .iter()
                    .map(|&team| find(team, stat))
                    .reduce(Result::or)
                    .transpose()
                    .map_err(DefinitionError::new)?;
                Ok(Self { key, teams: Some(teams), stat })
            }
        }
    }

    fn is_for(&self, team: usize) -> bool {
        self.teams.as_ref().is_none_or(|teams| teams.contains(&team))
    }

    /// Whether it is one of the numbers, or part of the design of a class.
    fn is_shared(&self, scenario: &Scenario) -> bool {
        let mut teams = (0..scenario.teams().len()).filter(|&team| self.is_for(team));
        teams.all(|team| scenario.share_stat(self.stat, team, team))
    }
}

/// Whether a stat evolves where `evolve.stats` does not say which do.
fn evolves_unasked(
    given: &EvolveDefinition,
    scenario: &Scenario,
    team: usize,
    stat: &Stat,
) -> bool {
    let has_target = given.objective.iter().any(|(_, goal)| goal.target.is_some());
    let has_room = stat.min < stat.max;
    match stat.kind {
        StatKind::Skill => false,
        StatKind::Tactic if given.adapt.is_some() => false,
        // What others share is no team's to change for its own gain.
        _ if scenario.share_stat(stat.name, team, team) => has_room && has_target,
        // With nothing to pay and no target to keep to, a team would simply raise its own damage.
        StatKind::Design if scenario.is_stat_of_game(stat.name) => {
            has_room && (stat.cost > 0.0 || has_target)
        }
        _ => has_room || !scenario.is_stat_of_game(stat.name),
    }
}

/// The stats of a team that can make no difference under any condition of training.
fn idle_stats(team: usize, scenario: &Scenario, conditions: &[Condition]) -> Vec<&'static str> {
    let names = |scenario: &Scenario| -> Vec<_> {
        scenario.idle_stats(team).into_iter().map(|(name, _)| name).collect()
    };
    let mut idle = names(scenario);
    for condition in conditions.iter().filter(|condition| !condition.is_unseen) {
        // One with other teams is refused later.
        if team < condition.scenario.teams().len() {
            let there = names(&condition.scenario);
            idle.retain(|name| there.contains(name));
        }
    }
    idle
}

/// A genome for every team, of which those `evolving` are to evolve.
pub(super) fn compile(
    given: &EvolveDefinition,
    scenario: &Scenario,
    conditions: &[Condition],
    evolving: &[usize],
) -> Result<Vec<Genome>, DefinitionError> {
    let mut chosen = Vec::new();
    let mut fixed = Vec::new();
    for (key, changes) in given.stats.iter().flat_map(Named::iter) {
        let naming =
            Naming::of(key, scenario, evolving).map_err(|error| error.at(key).at("stats"))?;
        chosen.push((naming, changes));
    }
    // What is said of one team then comes last, and overrules what is said of all.
    chosen.sort_by_key(|(naming, _)| Reverse(naming.teams.as_ref().map_or(usize::MAX, Vec::len)));
    let lists_design = chosen.iter().any(|(naming, _)| naming.is_shared(scenario));
    for (index, key) in given.fixed.iter().enumerate() {
        fixed.push(
            Naming::of(key, scenario, evolving).map_err(|error| error.at(index).at("fixed"))?,
        );
    }

    let teams = 0..scenario.teams().len();
    let idle_by_team: Vec<_> = teams.map(|team| idle_stats(team, scenario, conditions)).collect();
    let mut genomes = Vec::new();
    for (team, budget) in budgets(&given.budget, scenario)?.into_iter().enumerate() {
        let baseline = scenario.teams()[team].stats.clone();
        let own: Vec<_> = chosen.iter().filter(|(naming, _)| naming.is_for(team)).collect();
        let is_unlisted =
            given.stats.is_none() || own.is_empty() && !chosen.is_empty() && !lists_design;
        let idle = &idle_by_team[team];
        let mut genes = Vec::new();
        for (stat, span) in baseline.layout() {
            let mut entries: Vec<_> =
                own.iter().copied().filter(|(naming, _)| naming.stat == stat.name).collect();
            let is_fixed =
                fixed.iter().any(|naming| naming.is_for(team) && naming.stat == stat.name);
            let is_usual =
                !idle.contains(&stat.name) && evolves_unasked(given, scenario, team, stat);
            // A bare name is meant for the teams that have a use for it, if any has.
            let is_bare = entries.iter().all(|(_, changes)| **changes == GeneDefinition::default());
            let serves_others = |naming: &Naming<'_>| {
                let mut meant = evolving.iter().filter(|&&other| naming.is_for(other));
                meant.any(|&other| !idle_by_team[other].contains(&stat.name))
            };
            if is_bare && idle.contains(&stat.name) {
                entries.retain(|(naming, _)| !serves_others(naming));
            }
            let is_chosen = !entries.is_empty() || is_unlisted && is_usual;
            if is_chosen && !is_fixed && !baseline.ignores(stat.name) {
                // Bounds that are meant for the evolving teams may not suit another's brain.
                entries.retain(|(naming, _)| naming.teams.is_some() || evolving.contains(&team));
                genes.push(gene(stat, span, &entries).map_err(|error| error.at("stats"))?);
            }
        }
        genomes.push(Genome { team, genes, budget, baseline });
    }
    // A stat that several share is a gene of the first of them only.
    for (place, &team) in evolving.iter().enumerate() {
        for &earlier in &evolving[..place] {
            let taken: Vec<_> = genomes[earlier].genes.iter().map(|gene| gene.name).collect();
            genomes[team].genes.retain(|gene| {
                !taken.contains(&gene.name) || !scenario.share_stat(gene.name, earlier, team)
            });
        }
    }
    Ok(genomes)
}

/// Refuses a listed stat of a class of which no team evolves, as it would stay as it is.
pub(super) fn check_design_is_held(
    given: &EvolveDefinition,
    scenario: &Scenario,
    evolving: &[usize],
) -> Checked {
    for key in given.stats.iter().flat_map(Named::names) {
        if let Ok(naming) = Naming::of(key, scenario, evolving)
            && naming.is_shared(scenario)
            && !evolving.iter().any(|&team| naming.is_for(team))
        {
            let cause = format!(
                "no team that has {key} evolves; add one to evolve.teams, or leave that key out"
            );
            return Err(DefinitionError::new(cause).at(key).at("stats"));
        }
    }
    Ok(())
}

/// Refuses a gene that two rival `populations` of some `genomes` would both play by.
pub(super) fn check_rivals_share_none(
    genomes: &[Genome],
    populations: &[Range<usize>],
    scenario: &Scenario,
) -> Checked {
    for own in populations {
        for genome in &genomes[own.clone()] {
            let rivals = || genomes[..own.start].iter().chain(&genomes[own.end..]);
            let is_shared = |gene: &&Gene| {
                rivals().any(|rival| scenario.share_stat(gene.name, genome.team, rival.team))
            };
            if let Some(Gene { name, .. }) = genome.genes.iter().find(is_shared) {
                let cause = format!(
                    "{name} is one for teams that evolve as rivals; set evolve.mode = \"joint\", or list it in evolve.fixed"
                );
                return Err(DefinitionError::new(cause).at("mode").or_at("teams"));
            }
        }
    }
    Ok(())
}

/// A team that `evolve.stats` names, if that table says nothing of any team that is `evolving`.
pub(super) fn sole_named_team(
    given: &EvolveDefinition,
    scenario: &Scenario,
    evolving: &[usize],
) -> Option<usize> {
    let keys = given.stats.iter().flat_map(Named::names);
    let namings: Vec<_> = keys.filter_map(|key| Naming::of(key, scenario, evolving).ok()).collect();
    let is_heeded = |naming: &Naming<'_>| evolving.iter().any(|&team| naming.is_for(team));
    if namings.iter().any(is_heeded) {
        None
    } else {
        namings.first()?.teams.as_ref()?.first().copied()
    }
}

/// One for each team.
fn budgets(given: &Budget, scenario: &Scenario) -> Result<Vec<f64>, DefinitionError> {
    let by_team = match given {
        Budget::Each(points) => return Ok(vec![*points; scenario.teams().len()]),
        Budget::ByTeam(by_team) => by_team,
    };
    let mut budgets = vec![USUAL_BUDGET; scenario.teams().len()];
    for (name, &points) in by_team.iter() {
        let unknown = |cause| DefinitionError::new(cause).at(name).at("budget");
        budgets[scenario.team_index(name).map_err(unknown)?] = points;
    }
    Ok(budgets)
}

fn gene(
    stat: &Stat,
    span: Range<usize>,
    entries: &[&(Naming<'_>, &GeneDefinition)],
) -> Result<Gene, DefinitionError> {
    let max = if stat.inside.is_some() { f64::INFINITY } else { stat.max };
    let mut gene =
        Gene { name: stat.name, min: stat.min, max, cost: stat.cost, inside: stat.inside, span };
    for (naming, changes) in entries {
        for (key, bound) in [("min", changes.min), ("max", changes.max)] {
            let is_possible = number(|value| value >= stat.floor(), "0 or more");
            is_possible(&bound).map_err(|error| error.at(key).at(naming.key))?;
        }
        gene.min = changes.min.unwrap_or(gene.min);
        gene.max = changes.max.unwrap_or(gene.max);
        gene.cost = changes.cost.unwrap_or(gene.cost);
    }
    match entries.last() {
        Some((naming, _)) if gene.min > gene.max => {
            let name = naming.key;
            let Gene { min, max, .. } = gene;
            Err(DefinitionError::new(format!("{name} has a min of {min} above its max of {max}"))
                .at("max")
                .or_at("min")
                .at(name))
        }
        _ => Ok(gene),
    }
}

/// Writes every gene and budget of the evolving `genomes` into `definition`, in place of what
/// chose them, so that it means the same whatever stats later releases have.
pub(super) fn spell_out(
    definition: &mut EvolveDefinition,
    genomes: &[Genome],
    scenario: &Scenario,
    conditions: &[Condition],
) {
    let name = |genome: &Genome| &scenario.teams()[genome.team].name;
    definition.budget = match genomes.iter().all(|genome| genome.budget == genomes[0].budget) {
        true => Budget::Each(genomes[0].budget),
        false => {
            Budget::ByTeam(genomes.iter().map(|genome| (name(genome), genome.budget)).collect())
        }
    };
    definition.fixed.clear();
    definition.stats = Some(shared_genes(genomes));
    let evolving: Vec<_> = genomes.iter().map(|genome| genome.team).collect();
    let is_same =
        |all: Vec<Genome>| genomes.iter().all(|genome| all[genome.team].genes == genome.genes);
    if compile(definition, scenario, conditions, &evolving).is_ok_and(is_same) {
        return;
    }
    let stats = definition.stats.insert(Named::default());
    for genome in genomes {
        let of_team = |stat: &str| format!("{}.{stat}", name(genome));
        genome.genes.iter().for_each(|gene| stats.insert(&of_team(gene.name), agreed(&[gene])));
        // A team of which nothing is listed would evolve whole.
        if genome.genes.is_empty() {
            definition.fixed.extend(genome.baseline.layout().map(|(stat, _)| of_team(stat.name)));
        }
    }
}

fn shared_genes(genomes: &[Genome]) -> Named<GeneDefinition> {
    let all = || genomes.iter().flat_map(|genome| &genome.genes);
    let namesakes = |gene: &Gene| all().filter(|other| other.name == gene.name).collect::<Vec<_>>();
    all().map(|gene| (gene.name, agreed(&namesakes(gene)))).collect()
}

/// Where two brains declare one name differently, each must keep its own declaration.
fn agreed(genes: &[&Gene]) -> GeneDefinition {
    let shared = |value: fn(&Gene) -> f64| {
        Some(value(genes[0]))
            .filter(|&first| first.is_finite() && genes.iter().all(|gene| value(gene) == first))
    };
    GeneDefinition {
        min: shared(|gene| gene.min),
        max: shared(|gene| gene.max),
        cost: shared(|gene| gene.cost),
    }
}
