//! The experiment that looks for a best response to a champion.

use crate::definition::{
    Budget, EvolveDefinition, ExperimentDefinition, GeneDefinition, GoalDefinition, Mode, Named,
};
use crate::experiment::{Experiment, Lineup, Opponents, Population, Source};
use crate::genome::Genome;
use crate::{Error, Registry};
use dainte_sim::settings::Setting;

/// The other side evolves against one population's champion, with the `champions` of the whole run as the baseline.
/// `changes` are as for `--set`. An error in words is the run's fault.
pub(super) fn experiment(
    original: &Experiment,
    population: &Population,
    champions: &Lineup,
    changes: &[String],
    registry: &Registry,
    blame: impl Fn(String) -> Error,
) -> Result<Experiment, Error> {
    let opponents =
        original.opponents().map_err(|cause| blame(format!("a best response {cause}")))?;
    let side = opponents.side_of(population.genomes[0].team);
    let is_one_side =
        population.genomes.iter().all(|genome| opponents.side_of(genome.team) == side);
    let Some(side) = side.filter(|_| is_one_side && original.targets().next().is_none()) else {
        return Err(blame(
            "this run tunes a game and does not play to win it, so there is no champion to beat"
                .into(),
        ));
    };
    let responders = &opponents.teams[1 - side];
    let fielded = original.fielding(champions);

    let mut definition = ExperimentDefinition {
        name: format!("against-{}", population.name),
        ..original.definition()
    };
    definition.name.truncate(definition.name.floor_char_boundary(200));
    (definition.teams, definition.unseen) = (fielded.definition().teams, Named::default());
    let in_every_condition = [champions.clone(), opponents.lineup(1 - side, &fielded)].concat();
    for (index, condition) in original.training_conditions().iter().enumerate() {
        definition.conditions.insert(
            &condition.name,
            original.fielding_under(Some(index), &in_every_condition).definition(),
        );
    }
    let names: Vec<_> = responders.iter().map(|&team| fielded.teams()[team].name.clone()).collect();
    definition.evolve = search_like(original, &names);
    let is_limited = limit_as_in_run(&mut definition.evolve, original, &opponents, responders);

    let mut response = Experiment::new(&definition, registry)?;
    if !is_limited {
        // Evolution must be able to afford the opponent that the champion has already met.
        let budget = |genome: &Genome| {
            (&fielded.teams()[genome.team].name, genome.budget.max(genome.spent(&genome.baseline)))
        };
        definition.evolve.budget =
            Budget::ByTeam(response.evolve.genomes.iter().map(budget).collect());
    }
    if response
        .evolve
        .genomes
        .iter()
        .flat_map(|genome| &genome.genes)
        .any(|gene| gene.span.len() > 1)
    {
        (definition.evolve.algorithm, definition.evolve.population) =
            ("cma-es".into(), definition.evolve.population.max(4));
    }
    response = Experiment::new(&definition, registry)?;

    let mut source = response.to_source()?;
    source.remove(&["evolve"], "validation");
    if !is_limited {
        source.remove(&["evolve"], "stats");
    }
    for change in changes {
        check_fair(change, &names)?;
        source.set(change)?;
    }
    let response = source.read(registry)?;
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

/// A search of the usual size, but no larger than the run's own, which suits the cost of its matches.
fn search_like(original: &Experiment, teams: &[String]) -> EvolveDefinition {
    let (own, mut evolve) = (original.evolve.definition(), EvolveDefinition::default());
    (evolve.teams, evolve.mode, evolve.test) = (Some(teams.to_vec()), Mode::Joint, own.test);
    let usual_matches = evolve.population * evolve.matches * evolve.generations;
    (evolve.population, evolve.matches) =
        (evolve.population.min(own.population), evolve.matches.min(own.matches));
    evolve.generations = own.generations.min(usual_matches / (evolve.population * evolve.matches));
    let opposite = |goal: &GoalDefinition| GoalDefinition { weight: -goal.weight, ..goal.clone() };
    evolve.objective =
        own.objective.iter().map(|(metric, goal)| (metric, opposite(goal))).collect();
    evolve
}

/// Gives the responders the genes and budgets that they had in the run or, on like sides, those
/// that their counterparts had. It says whether there were any.
fn limit_as_in_run(
    evolve: &mut EvolveDefinition,
    original: &Experiment,
    opponents: &Opponents,
    responders: &[usize],
) -> bool {
    let genome_of = |team: usize| original.evolve.genomes.iter().find(|genome| genome.team == team);
    let (mut teams, mut genes, mut budgets) = (Vec::new(), Named::default(), Named::default());
    for &index in responders {
        let team = &original.scenario.teams()[index];
        let counterpart = || {
            genome_of(opponents.counterpart(index)?).filter(|genome| {
                opponents.are_alike && genome.baseline.brain() == team.stats.brain()
            })
        };
        let Some(genome) =
            genome_of(index).or_else(counterpart).filter(|genome| !genome.genes.is_empty())
        else {
            continue;
        };
        for gene in &genome.genes {
            let stat = if genome.team == index {
                gene.name.to_owned()
            } else {
                opponents.mirrored_stat(&team.stats, gene.name)
            };
            let bounds = GeneDefinition {
                min: Some(gene.min),
                max: Some(gene.max).filter(|max| max.is_finite()),
                cost: Some(gene.cost),
            };
            genes.insert(&format!("{}.{stat}", team.name), bounds);
        }
        budgets.insert(&team.name, genome.budget);
        teams.push(team.name.clone());
    }
    if teams.is_empty() {
        return false;
    }
    (evolve.teams, evolve.stats, evolve.budget) =
        (Some(teams), Some(genes), Budget::ByTeam(budgets));
    true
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
