//! The experiment that looks for a best response to a champion.

use crate::definition::{
    Budget, EvolveDefinition, ExperimentDefinition, GeneDefinition, GoalDefinition, Mode, Named,
};
use crate::experiment::{Experiment, Lineup, Population, Source};
use crate::genome::{Gene, Genome};
use crate::{Error, Registry};
use dainte_sim::internal::StatKind;
use dainte_sim::internal::settings::Setting;
use dainte_sim::{BodyStats, Scenario, Stat};

/// A best response gets as many matches as the run has spent, within these.
const RESPONSE_MATCHES: (u64, u64) = (2_000, 30_000);

/// The other side evolves against one population's champion, with the `champions` of the whole run as the baseline.
/// `changes` are as for `--set`. An error in words is the run's fault.
pub(super) fn experiment(
    original: &Experiment,
    population: &Population,
    champions: &Lineup,
    spent: u64,
    changes: &[String],
    registry: &Registry,
    blame: impl Fn(String) -> Error,
) -> Result<Experiment, Error> {
    let opponents =
        original.opponents().map_err(|cause| blame(format!("a best response {cause}")))?;
    let side = opponents.side_of(population.genomes[0].team);
    let is_one_side =
        population.genomes.iter().all(|genome| opponents.side_of(genome.team) == side);
    let plays_to_win = is_one_side && original.targets().next().is_none();
    let (Some(side), true) = (side, plays_to_win) else {
        return Err(blame(
            "this run tunes a game and does not play to win it, so there is no champion to beat"
                .into(),
        ));
    };
    let responders = &opponents.teams[1 - side];
    let fielded = original.fielding(champions);

    let mut definition = ExperimentDefinition {
        name: format!("against-{}", population.name),
        description: None,
        ..original.definition()
    };
    definition.name.truncate(definition.name.floor_char_boundary(200));
    definition.take_stats_of(&fielded);
    definition.unseen = Named::default();
    for condition in original.listed_conditions().filter(|condition| !condition.is_unseen) {
        let index = original.condition_index(&condition.name).map_err(&blame)?;
        let scenario = original.fielding_under(Some(index), champions);
        definition.conditions.insert(&condition.name, scenario.definition());
    }
    let names: Vec<_> = responders.iter().map(|&team| fielded.teams()[team].name.clone()).collect();
    definition.evolve = search_like(original, &names, spent);

    // What the responders may change depends on their brains, so those are settled first.
    let (of_teams, of_search): (Vec<_>, Vec<_>) =
        changes.iter().partition(|change| change.trim_start().starts_with("teams"));
    changes.iter().try_for_each(|change| check_fair(change, &names))?;
    let unlimited =
        changed(&Experiment::new(&definition, registry)?, &of_teams, &["stats"], registry)?;
    let mut definition = unlimited.definition();
    limit_to_fair_means(&mut definition.evolve, &unlimited, original, population);
    let limited = Experiment::new(&definition, registry)?;
    let mut genes = limited.evolve.genomes.iter().flat_map(|genome| &genome.genes);
    if genes.any(|gene| gene.span.len() > 1) {
        definition.evolve.algorithm = "cma-es".into();
    }
    // Whoever gives a size of the search has its matches follow from that.
    let is_size = |change: &&String| {
        ["generations", "population", "matches"]
            .iter()
            .any(|key| change.trim_start().starts_with(&format!("evolve.{key}")))
    };
    let reset: &[&str] =
        if of_search.iter().any(is_size) { &["population", "stop"] } else { &["population"] };
    let response = changed(&Experiment::new(&definition, registry)?, &of_search, reset, registry)?;
    response.check_evolves()?;
    if response.evolve.genomes.iter().any(|genome| !responders.contains(&genome.team)) {
        return Err(blame(format!(
            "only {} can evolve against {}",
            names.join(" and "),
            population.name
        )));
    }
    Ok(response)
}

/// An experiment with some `changes`, and with some keys of `[evolve]` back at their defaults.
fn changed(
    experiment: &Experiment,
    changes: &[&String],
    reset: &[&str],
    registry: &Registry,
) -> Result<Experiment, Error> {
    let mut source = experiment.to_source()?;
    reset.iter().for_each(|key| source.remove(&["evolve"], key));
    for change in changes {
        source.set(change)?;
    }
    source.trust();
    Ok(source.read(registry)?)
}

/// A search about as long as the run's own, which has `spent` some matches, as that suits their cost.
fn search_like(original: &Experiment, teams: &[String], spent: u64) -> EvolveDefinition {
    let own = original.evolve.definition();
    let mut evolve = EvolveDefinition {
        teams: Some(teams.to_vec()),
        mode: Mode::Joint,
        test: own.test,
        main: own.main,
        ..EvolveDefinition::default()
    };
    let (least, most) = RESPONSE_MATCHES;
    evolve.stop.matches = Some(spent.max(least.min(original.evolve.affordable)).min(most));
    let opposite = |goal: &GoalDefinition| GoalDefinition { weight: -goal.weight, ..goal.clone() };
    evolve.objective =
        own.objective.iter().map(|(metric, goal)| (metric, opposite(goal))).collect();
    evolve
}

/// Lists what each responder evolves, and its budget. One that evolved in the run has what it had
/// there. Any other has its tactics, and those stats of the body and the game that the `champion` had.
/// In `unlimited`, the responders evolve all that they can.
fn limit_to_fair_means(
    evolve: &mut EvolveDefinition,
    unlimited: &Experiment,
    original: &Experiment,
    champion: &Population,
) {
    let scenario = &unlimited.scenario;
    let mut teams = Vec::new();
    let mut stats = Named::default();
    let mut budgets = Named::default();
    for whole in &unlimited.evolve.genomes {
        let is_own = |genome: &&Genome| genome.team == whole.team;
        let own = original.evolve.genomes.iter().find(is_own);
        let means = own.map_or(&champion.genomes[..], std::slice::from_ref);
        let mut genome = match own {
            Some(own) if own.baseline.brain() == whole.baseline.brain() => own.clone(),
            _ => fair_genome(whole, means, scenario),
        };
        // The champion plays by the design too.
        genome.genes.retain(|gene| !scenario.share_stat(gene.name, whole.team, whole.team));
        if genome.genes.is_empty() {
            continue;
        }
        let name = &scenario.teams()[whole.team].name;
        for gene in &genome.genes {
            let max = gene.max.is_finite().then_some(gene.max);
            let bounds = GeneDefinition { min: Some(gene.min), max, cost: Some(gene.cost) };
            stats.insert(&format!("{name}.{}", gene.name), bounds);
        }
        budgets.insert(name, genome.budget);
        teams.push(name.clone());
    }
    evolve.fixed.clear();
    evolve.stats = Some(stats);
    evolve.budget = Budget::ByTeam(budgets);
    if !teams.is_empty() {
        evolve.teams = Some(teams);
    }
}

/// A responder's tactics, and the stats of the body and the game that any of `means` has, within the same bounds.
fn fair_genome(whole: &Genome, means: &[Genome], scenario: &Scenario) -> Genome {
    let is_of_brain =
        |name: &str| !scenario.is_stat_of_game(name) && !BodyStats::NAMES.contains(&name);
    let is_tactic = |stat: &Stat| stat.kind == StatKind::Tactic || is_of_brain(stat.name);
    let mut genes = Vec::new();
    for (stat, span) in
        whole.baseline.layout().filter(|(stat, _)| !whole.baseline.ignores(stat.name))
    {
        let choices = if is_tactic(stat) { std::slice::from_ref(whole) } else { means };
        let gene =
            choices.iter().flat_map(|genome| &genome.genes).find(|gene| gene.name == stat.name);
        genes.extend(gene.map(|gene| Gene { span, ..gene.clone() }));
    }
    let genome = Genome { genes, ..whole.clone() };
    // Evolution must be able to afford the opponent that the champion has already met.
    let budget =
        means.iter().map(|other| other.budget).fold(genome.spent(&genome.baseline), f64::max);
    Genome { budget, ..genome }
}

/// A change to the game or to the champion would make the two figures mean different things.
fn check_fair(change: &str, responders: &[String]) -> Result<(), Error> {
    let (mut path, setting) = Setting::parse_assignment(Source::place_of_set(change), change)?;
    path.push(setting.key().to_owned());
    let is_fair = match &path[..] {
        [table, team, key, ..] if table == "teams" => {
            responders.contains(team) && dainte_sim::DaintePlayerStats::KEYS.contains(&key.as_str())
        }
        [first, ..] => ["evolve", "seed", "name", "replay"].contains(&first.as_str()),
        [] => false,
    };
    match is_fair {
        true => Ok(()),
        false => Err(setting.error(format!("the game and the champion must stay as they are; change only seed, evolve, or the brain and stats of {}", responders.join(" and "))).into()),
    }
}
