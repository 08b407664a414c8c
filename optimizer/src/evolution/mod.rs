//! Evolution in memory: it asks for matches, is told what they came to, and touches no file.

mod archive;
mod front;
mod history;
mod league;
mod matrix;
mod outside;
mod rivals;
mod rounds;
mod state;
mod testing;
mod training;
mod validation;

pub(crate) use archive::Archive;
pub(crate) use league::{League, Member};
pub(crate) use state::{Champion, EngineChange, Lineage, Record, State};
pub(crate) use testing::{TestScores, Tested};

use crate::Error;
use crate::experiment::{Experiment, Lineup, Matchup, Population, StopRules};
use crate::played::Played;
use crate::results::HistoryRow;
use crate::search::{AnySearch, Problem, Score};
use crate::seeds;
use crate::statistics::Tally;
use rivals::{Rivals, by_entrant};
use std::time::Instant;
use training::Training;
use validation::{Trial, Validation};

/// An experiment on its way to a champion. A [`Run`](crate::Run) is the same with a folder round it.
///
/// ```
/// use dainte::definition::ExperimentDefinition;
/// use dainte::{Evaluator, Evolution, Experiment, Registry};
///
/// let mut definition = ExperimentDefinition::default();
/// definition.evolve.generations = 2;
/// let experiment = Experiment::new(&definition, &Registry::default())?;
/// let (mut evolution, mut evaluator) = (Evolution::new(&experiment)?, Evaluator::default());
/// while evolution.ending().is_none() {
///     let matchups = evolution.ask()?;
///     evolution.tell(evaluator.play_all(&experiment, &matchups)?)?;
/// }
/// println!("{}", evolution.best_toml());
/// # Ok::<(), dainte::Error>(())
/// ```
pub struct Evolution {
    experiment: Experiment,
    /// These two and the lineages go together, by index.
    populations: Vec<Population>,
    searches: Vec<Box<dyn AnySearch>>,
    state: State,
    underway: Generation,
    last_fitness: Vec<f64>,
}

/// A generation that has not yet changed anything, so that a stop in it loses nothing else.
struct Generation {
    /// Of the populations that have had their turn. The next one is in `stage`.
    trials: Vec<Trial>,
    stage: Stage,
    /// The matches in each matchup that was last asked for, and when.
    asked: Option<(Vec<usize>, Instant)>,
    matches: u64,
    seconds: f64,
}

enum Stage {
    Train(Training),
    Validate(Validation),
    /// At the end of a league's round, after every population's turn: its newcomers meet the members.
    Meet(League),
}

impl Generation {
    fn new(experiment: &Experiment) -> Self {
        let stage = Stage::Train(Training::new(&experiment.evolve));
        Self { trials: Vec::new(), stage, asked: None, matches: 0, seconds: 0.0 }
    }
}

impl Evolution {
    /// The evolution before its first generation.
    pub fn new(experiment: &Experiment) -> Result<Self, Error> {
        experiment.check_evolves()?;
        Self::unchecked(experiment.clone())
    }

    /// The evolution of a stored experiment, which the limits on new runs do not bind.
    pub(crate) fn unchecked(experiment: Experiment) -> Result<Self, Error> {
        let populations = experiment.populations()?;
        let start = |population: &Population| {
            (experiment.evolve.search.start)(&population.problem)
                .map_err(|cause| experiment.search_error(&cause))
        };
        Ok(Self {
            searches: populations.iter().map(start).collect::<Result<_, _>>()?,
            state: State {
                lineages: vec![Lineage::default(); populations.len()],
                ..State::default()
            },
            underway: Generation::new(&experiment),
            last_fitness: Vec::new(),
            populations,
            experiment,
        })
    }

    /// The matches to play next. A generation asks several times, and asking again before
    /// [`Self::tell`] gives the same.
    pub fn ask(&mut self) -> Result<Vec<Matchup>, Error> {
        let started = Instant::now();
        let index = self.underway.trials.len();
        let seed = self.experiment.seed;
        let generation = self.state.generation + 1;
        let matchups = match &self.underway.stage {
            Stage::Train(Training { entrants, round, .. }) => {
                let population = &self.populations[index];
                let points = self.checked_points(index)?;
                let lineups = entrants.iter().map(|&genome| population.lineup(&points[genome]));
                // Shared seeds make a ranking fair, but their luck would shift a measurement against a
                // target. A search that follows one compares only within pairs, so each pair has its own.
                let stride = if population.problem.target.is_some() {
                    self.experiment.evolve.matches
                } else {
                    0
                };
                let seed = |place: usize, at| {
                    seeds::training(seed, generation, entrants[place] / 2 * stride + at)
                };
                self.rivals_of(index).matchups(lineups, round.clone(), seed)
            }
            Stage::Validate(validation) => {
                let lineups =
                    validation.entrants().iter().map(|point| self.populations[index].lineup(point));
                let matches = 0..self.experiment.evolve.validation;
                self.rivals_of(index)
                    .matchups(lineups, matches, |_, at| seeds::validation(seed, at))
            }
            Stage::Meet(league) => self.pairings(league),
        };
        let matchups = self.experiment.under_each_condition(matchups);
        self.underway.asked =
            Some((matchups.iter().map(|matchup| matchup.seeds.len()).collect(), started));
        Ok(matchups)
    }

    /// Takes what each matchup from [`Self::ask`] came to, in the same order. When that ends a
    /// generation, it gives a row of history for each population.
    pub fn tell(&mut self, results: Vec<Played>) -> Result<Option<Vec<HistoryRow>>, Error> {
        self.accept(&results)?;
        let results = self.experiment.joined(results);
        let ends_round = self.experiment.evolve.round.is_some() && self.is_choosing();
        if matches!(self.underway.stage, Stage::Meet(_)) {
            self.settle_table(&results);
        } else {
            self.take_turn(results);
            if self.underway.trials.len() < self.populations.len() {
                return Ok(None);
            } else if ends_round {
                self.underway.stage = Stage::Meet(self.with_newcomers());
                return Ok(None);
            }
        }
        self.learn();
        self.reassess_history();
        if ends_round {
            self.restart_searches()?;
        }
        Ok(Some(self.rows(self.state.generation)))
    }

    /// Takes the results of the population whose turn it is.
    fn take_turn(&mut self, results: Vec<Played>) {
        let is_choosing = self.is_choosing();
        let Generation { trials, stage, .. } = &mut self.underway;
        let index = trials.len();
        let population = &self.populations[index];
        let lineage = &self.state.lineages[index];
        let trial = match stage {
            Stage::Train(training) => {
                let round = by_entrant(results, training.entrants.len());
                let Some(scores) = training.take(round, &population.objective) else { return };
                if is_choosing {
                    // A champion's score stands against fixed opponents, and under the engine that gave it.
                    let score_stands = self.populations.len() == 1
                        && self.state.is_of_this_engine(self.state.generation);
                    let search = &*self.searches[index];
                    *stage = Stage::Validate(Validation::new(
                        scores,
                        population,
                        search,
                        lineage,
                        score_stands,
                    ));
                    return;
                }
                Trial {
                    scores,
                    new_champion: None,
                    validated: lineage.records.last().map_or(0.0, |record| record.validated),
                }
            }
            Stage::Validate(validation) => {
                let played = by_entrant(results, validation.entrants().len());
                validation.decide(&played, population)
            }
            Stage::Meet(_) => return,
        };
        trials.push(trial);
        *stage = Stage::Train(Training::new(&self.experiment.evolve));
    }

    /// Checks that some results are those that were asked for, and counts them.
    fn accept(&mut self, results: &[Played]) -> Result<(), Error> {
        let width = self.experiment.columns.width();
        let are_wanted = |(sizes, _): &mut (Vec<usize>, Instant)| {
            results.iter().map(Played::matches).eq(sizes.iter().copied())
                && results.iter().all(|played| played.width == width)
        };
        let Some((sizes, since)) = self.underway.asked.take_if(are_wanted) else {
            return Err(Error::failed(
                "tell needs every match of each matchup from the last ask, in the same order",
            ));
        };
        self.underway.matches += sizes.iter().sum::<usize>() as u64;
        self.underway.seconds += since.elapsed().as_secs_f64();
        Ok(())
    }

    /// Ends the generation: it goes on record, champions are crowned, and the searches move on.
    fn learn(&mut self) {
        let ended = std::mem::replace(&mut self.underway, Generation::new(&self.experiment));
        let state = &mut self.state;
        state.generation += 1;
        if !state.is_of_this_engine(state.generation) {
            state
                .engines
                .push(EngineChange { since: state.generation, engine: dainte_sim::ENGINE });
        }
        state.matches += ended.matches;
        state.seconds += ended.seconds;
        for (index, Trial { scores, new_champion, validated }) in
            ended.trials.into_iter().enumerate()
        {
            let search = &mut self.searches[index];
            let lineage = &mut state.lineages[index];
            let ranked: Vec<f64> =
                Score::ranking(&scores).into_iter().map(|at| scores[at].fitness).collect();
            lineage.records.push(Record {
                matches: state.matches,
                seconds: state.seconds,
                best: ranked[0],
                mean: ranked.iter().sum::<f64>() / ranked.len() as f64,
                median: f64::midpoint(ranked[ranked.len() / 2], ranked[(ranked.len() - 1) / 2]),
                worst: ranked[ranked.len() - 1],
                validated,
                diversity: diversity(search.ask()),
            });
            lineage
                .champions
                .extend(new_champion.map(|point| Champion { since: state.generation, point }));
            search.tell(&scores);
            self.last_fitness = scores.iter().map(|score| score.fitness).collect();
        }
        debug_assert!(state.is_whole());
    }

    /// A population's points, which a search of one's own may have got wrong.
    fn checked_points(&self, index: usize) -> Result<&[Vec<f64>], Error> {
        let search = &self.searches[index];
        let Problem { population: size, dimensions, .. } = &self.populations[index].problem;
        let is_point = |point: &Vec<f64>| {
            point.len() == *dimensions && point.iter().all(|gene| (0.0..=1.0).contains(gene))
        };
        match search.ask().len() == *size
            && search.ask().iter().chain(&search.favourite()).all(is_point)
        {
            true => Ok(search.ask()),
            false => Err(Error::Failed(format!(
                "the search {:?} must ask for {size} points, each of {dimensions} numbers from 0 to 1",
                self.experiment.evolve.algorithm()
            ))),
        }
    }

    fn rivals_of(&self, index: usize) -> Rivals {
        if let Some(members) = self.league_rivals(index) {
            return members;
        }
        let count = if self.populations.len() > 1 { self.experiment.evolve.rivals } else { 1 };
        Rivals::spread(count, self.state.generation, |generation| {
            self.lineup_without(generation, &[index])
        })
    }

    /// A population's champion after a generation, where 0 is its baseline.
    pub(crate) fn champion(&self, index: usize, generation: u32) -> Lineup {
        let lineage = &self.state.lineages[index];
        let population = &self.populations[index];
        match lineage.reigning(generation) {
            Some(reign) => population.lineup(&lineage.champions[reign].point),
            None => population.baseline(),
        }
    }

    /// The champions after a generation of every population but those `left_out`.
    fn lineup_without(&self, generation: u32, left_out: &[usize]) -> Lineup {
        let others = (0..self.populations.len()).filter(|index| !left_out.contains(index));
        others.flat_map(|index| self.champion(index, generation)).collect()
    }

    /// What it evolves.
    pub fn experiment(&self) -> &Experiment {
        &self.experiment
    }

    pub(crate) fn set_length(&mut self, generations: u32, stop: StopRules) {
        self.experiment.evolve.set_length(generations, stop);
    }

    pub(crate) fn state(&self) -> &State {
        &self.state
    }

    /// Each search in its own encoding.
    pub(crate) fn saved_searches(&self) -> Vec<Vec<u8>> {
        self.searches.iter().map(|search| search.save()).collect()
    }

    /// Goes on from an earlier [`Self::state`] and [`Self::saved_searches`] of the same experiment.
    pub(crate) fn restore(&mut self, state: State, searches: &[Vec<u8>]) -> Result<(), String> {
        debug_assert!(
            state.lineages.len() == self.populations.len()
                && searches.len() == self.populations.len()
        );
        if state.league.is_some() != self.experiment.evolve.round.is_some() {
            return Err("the league's table is missing or out of place".into());
        }
        let restore = |bytes: &Vec<u8>| (self.experiment.evolve.search.restore)(bytes);
        self.searches = searches.iter().map(restore).collect::<Result<_, _>>()?;
        self.state = state;
        self.underway = Generation::new(&self.experiment);
        Ok(())
    }
}

fn diversity(points: &[Vec<f64>]) -> f64 {
    let deviation =
        |gene: usize| points.iter().map(|point| point[gene]).collect::<Tally>().variance().sqrt();
    (0..points[0].len()).map(deviation).sum::<f64>() / points[0].len() as f64
}
