//! `evolve.stats`, `evolve.fixed` and `evolve.budget`: what evolves of each team, within what, at what price.

use super::definition::{Budget, EvolveDefinition, GeneDefinition, USUAL_BUDGET};
use crate::genome::{Gene, Genome};
use dainte_sim::definition::check::number;
use dainte_sim::definition::{DefinitionError, Named};
use dainte_sim::{Scenario, Stat};
use std::ops::Range;

/// A stat as `evolve.stats` and `evolve.fixed` name it.
#[derive(Clone, Copy)]
struct Naming<'a> {
    /// As it was written.
    key: &'a str,
    /// With none, it is meant for every team.
    team: Option<usize>,
    stat: &'a str,
}

impl<'a> Naming<'a> {
    fn of(key: &'a str, scenario: &Scenario, evolving: &[usize]) -> Result<Self, DefinitionError> {
        let find = |team: usize, stat: &str| scenario.teams()[team].stats.find(stat).map(drop);
        // Teams with different brains share the table, so a stat need only be one of theirs.
        let shared = evolving.iter().map(|&team| find(team, key)).reduce(Result::or);
        match (shared.unwrap_or(Ok(())), key.rsplit_once('.')) {
            (Ok(()), _) => Ok(Self { key, team: None, stat: key }),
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
                let team = scenario.team_index(team).map_err(DefinitionError::new)?;
                find(team, stat).map_err(DefinitionError::new)?;
                Ok(Self { key, team: Some(team), stat })
            }
        }
    }

    fn is_for(&self, team: usize) -> bool {
        self.team.is_none_or(|only| only == team)
    }
}

/// A genome for every team, of which those `evolving` are to evolve.
pub(super) fn compile(
    given: &EvolveDefinition,
    scenario: &Scenario,
    evolving: &[usize],
) -> Result<Vec<Genome>, DefinitionError> {
    let (mut chosen, mut fixed) = (Vec::new(), Vec::new());
    for (key, changes) in given.stats.iter().flat_map(Named::iter) {
        let naming =
            Naming::of(key, scenario, evolving).map_err(|error| error.at(key).at("stats"))?;
        chosen.push((naming, changes));
    }
    // What is said of one team then comes last, and overrules what is said of all.
    chosen.sort_by_key(|(naming, _)| naming.team.is_some());
    for (index, key) in given.fixed.iter().enumerate() {
        fixed.push(
            Naming::of(key, scenario, evolving).map_err(|error| error.at(index).at("fixed"))?,
        );
    }

    let mut genomes = Vec::new();
    for (team, budget) in budgets(&given.budget, scenario)?.into_iter().enumerate() {
        let baseline = scenario.teams()[team].stats.clone();
        let own: Vec<_> =
            chosen.iter().copied().filter(|(naming, _)| naming.is_for(team)).collect();
        let is_unlisted = given.stats.is_none() || own.is_empty() && !chosen.is_empty();
        let mut genes = Vec::new();
        for (stat, span) in baseline.layout() {
            let mut entries: Vec<_> =
                own.iter().copied().filter(|(naming, _)| naming.stat == stat.name).collect();
            let is_fixed =
                fixed.iter().any(|naming| naming.is_for(team) && naming.stat == stat.name);
            let is_chosen =
                !entries.is_empty() || is_unlisted && scenario.evolves_by_default(team, stat);
            if is_chosen && !is_fixed && !baseline.ignores(stat.name) {
                // Bounds that are meant for the evolving teams may not suit another's brain.
                entries.retain(|(naming, _)| naming.team.is_some() || evolving.contains(&team));
                genes.push(gene(stat, span, &entries).map_err(|error| error.at("stats"))?);
            }
        }
        genomes.push(Genome { team, genes, budget, baseline });
    }
    Ok(genomes)
}

/// The teams that do not evolve, although the table says something of them in particular.
pub(super) fn named_in_vain(
    given: &EvolveDefinition,
    scenario: &Scenario,
    evolving: &[usize],
) -> Vec<usize> {
    let keys =
        given.stats.iter().flat_map(Named::names).chain(given.fixed.iter().map(String::as_str));
    let named: Vec<_> =
        keys.filter_map(|key| Naming::of(key, scenario, evolving).ok()?.team).collect();
    let has_budget = |team: usize| matches!(&given.budget, Budget::ByTeam(teams) if teams.get(&scenario.teams()[team].name).is_some());
    (0..scenario.teams().len())
        .filter(|team| !evolving.contains(team) && (named.contains(team) || has_budget(*team)))
        .collect()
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
    entries: &[(Naming<'_>, &GeneDefinition)],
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
            let (name, Gene { min, max, .. }) = (naming.key, gene);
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
    if compile(definition, scenario, &evolving).is_ok_and(is_same) {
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
