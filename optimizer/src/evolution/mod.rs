//! Evolution in memory: it asks for matches, is told what they came to, and touches no file.

mod adaptation;
mod adapting;
mod archive;
mod ending;
mod front;
mod history;
mod league;
mod matrix;
mod outside;
mod pace;
mod response;
mod rivals;
mod rounds;
mod state;
mod testing;
mod training;
mod turn;
mod validation;

pub(crate) use archive::Archive;
pub(crate) use league::{League, Member, Mixture};
pub(crate) use response::{Brief, Response};
pub(crate) use state::{Champion, EngineChange, Lineage, Record, State};
pub(crate) use testing::{TestScores, Tested};

use crate::Error;
use crate::experiment::{Experiment, Lineup, Matchup, Population, StopRules};
use crate::played::Played;
use crate::results::HistoryRow;
use crate::search::{AnySearch, Score};
use crate::statistics::Tally;
use adaptation::Adaptation;
use rivals::Rivals;
use std::time::Instant;
use turn::Turn;
use validation::Trial;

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
#[derive(Default)]
struct Generation {
    /// Of the populations that have had their turn.
    trials: Vec<Trial>,
    /// Nothing between two turns.
    stage: Option<Stage>,
    asked: Option<Asked>,
    matches: u64,
    seconds: f64,
}

enum Stage {
    Turn(Box<Turn>),
    /// At the end of a league's round, after every population's turn: its members meet.
    Meet(League),
    /// With `evolve.adapt`, at the end of a round: tactics adapt to the champion.
    Adapt(Box<Adaptation>),
}

/// The matchups that were last asked for.
struct Asked {
    /// The matches in each.
    sizes: Vec<usize>,
    /// How many of them are for training, before they are put under any conditions. Those come first.
    in_training: usize,
    since: Instant,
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
            underway: Generation::default(),
            last_fitness: Vec::new(),
            populations,
            experiment,
        })
    }

    /// The matches to play next. A generation asks several times, and asking again before
    /// [`Self::tell`] gives the same.
    pub fn ask(&mut self) -> Result<Vec<Matchup>, Error> {
        let since = Instant::now();
        let mut stage = match self.underway.stage.take() {
            Some(stage) => stage,
            None => Stage::Turn(Box::new(self.begin_turn(self.underway.trials.len())?)),
        };
        let (matchups, in_training) = match &mut stage {
            Stage::Turn(turn) => {
                let [training, others] = self.matchups_of(turn);
                let in_training = training.len();
                (
                    self.experiment
                        .under_each_condition(training.into_iter().chain(others).collect()),
                    in_training,
                )
            }
            Stage::Meet(league) => (self.experiment.under_each_condition(self.pairings(league)), 0),
            Stage::Adapt(adaptation) => (adaptation.ask()?, 0),
        };
        self.underway.stage = Some(stage);
        let sizes = matchups.iter().map(|matchup| matchup.seeds.len()).collect();
        self.underway.asked = Some(Asked { sizes, in_training, since });
        Ok(matchups)
    }

    /// Takes what each matchup from [`Self::ask`] came to, in the same order. When that ends a
    /// generation, it gives a row of history for each population.
    pub fn tell(&mut self, results: Vec<Played>) -> Result<Option<Vec<HistoryRow>>, Error> {
        let spent = self.state.matches + self.underway.matches;
        let in_training = self.accept(&results)?;
        let ends_round = self.ends_round();
        let mut adapted = None;
        self.underway.stage = match self.underway.stage.take() {
            Some(Stage::Turn(mut turn)) => {
                let mut trained = self.experiment.joined(results);
                let others = trained.split_off(in_training);
                match self.take_turn(&mut turn, [trained, others]) {
                    Some(trial) => {
                        self.underway.trials.push(trial);
                        self.stage_after_turn()
                    }
                    None => Some(Stage::Turn(turn)),
                }
            }
            Some(Stage::Meet(mut league)) => {
                self.enter_pairings(&mut league, &self.experiment.joined(results), spent);
                Some(Stage::Meet(league))
            }
            Some(Stage::Adapt(mut adaptation)) => {
                adaptation.tell(results)?;
                if adaptation.is_over() {
                    adapted = Some(adaptation);
                    None
                } else {
                    Some(Stage::Adapt(adaptation))
                }
            }
            None => None,
        };
        self.settle_table();
        if self.underway.stage.is_some() || self.underway.trials.len() < self.populations.len() {
            return Ok(None);
        }
        self.learn();
        if ends_round {
            self.reassess_history();
            self.restart_searches()?;
        }
        if let Some(adaptation) = adapted {
            self.adopt(&adaptation);
            self.restart_searches()?;
        }
        Ok(Some(self.rows(self.state.generation)))
    }

    /// What else a generation has to do, once the last population has had its turn.
    fn stage_after_turn(&self) -> Option<Stage> {
        if self.underway.trials.len() < self.populations.len() {
            None
        } else if self.ends_round() {
            Some(Stage::Meet(self.with_newcomers()))
        } else {
            self.adaptation_due().map(Box::new).map(Stage::Adapt)
        }
    }

    /// Checks that some results are those that were asked for, and counts them. It gives how many are of training.
    fn accept(&mut self, results: &[Played]) -> Result<usize, Error> {
        let width = self.experiment.columns.width();
        let are_wanted = |Asked { sizes, .. }: &mut Asked| {
            results.iter().map(Played::matches).eq(sizes.iter().copied())
                && results.iter().all(|played| played.width == width)
        };
        let Some(Asked { sizes, in_training, since }) = self.underway.asked.take_if(are_wanted)
        else {
            return Err(Error::failed(
                "tell needs every match of each matchup from the last ask, in the same order",
            ));
        };
        self.underway.matches += sizes.iter().sum::<usize>() as u64;
        self.underway.seconds += since.elapsed().as_secs_f64();
        Ok(in_training)
    }

    /// Ends the generation: it goes on record, champions are crowned, and the searches move on.
    fn learn(&mut self) {
        let ended = std::mem::take(&mut self.underway);
        let state = &mut self.state;
        state.generation += 1;
        if !state.is_of_this_engine(state.generation) {
            state
                .engines
                .push(EngineChange { since: state.generation, engine: dainte_sim::ENGINE });
        }
        state.matches += ended.matches;
        state.seconds += ended.seconds;
        for (index, trial) in ended.trials.into_iter().enumerate() {
            let grown = self.grown_matches(index, &trial);
            let Trial { scores, new_champion, validated, standing } = trial;
            let state = &mut self.state;
            let search = &mut self.searches[index];
            let lineage = &mut state.lineages[index];
            lineage.matches = grown;
            lineage.standing = standing;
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
        debug_assert!(self.state.is_whole());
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

    /// A population's champion after a generation, where 0 is its baseline. A league's latest is its mixture.
    pub(crate) fn champion(&self, index: usize, generation: u32) -> Lineup {
        let lineage = &self.state.lineages[index];
        let population = &self.populations[index];
        let Some(reign) = lineage.reigning(generation) else { return population.baseline() };
        let alone = population.lineup(&lineage.champions[reign].point);
        if generation == self.state.generation { self.mixed(index, alone) } else { alone }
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

    pub(crate) fn set_length(&mut self, generations: Option<u32>, stop: StopRules) {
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
    pub(crate) fn restore(
        &mut self,
        state: State,
        searches: &[Vec<u8>],
        version: u32,
    ) -> Result<(), String> {
        debug_assert!(
            state.lineages.len() == self.populations.len()
                && searches.len() == self.populations.len()
        );
        if state.league.is_some() != self.experiment.evolve.round.is_some() {
            return Err("the league's table is missing or out of place".into());
        }
        let width = self.experiment.columns.width();
        let conditions = self.experiment.matches_per_seed();
        let fits = |Lineage { standing, .. }: &Lineage| {
            standing.values.is_empty()
                || standing.width == width
                    && standing.values.len().is_multiple_of(width * conditions)
        };
        if !state.lineages.iter().all(fits) {
            return Err("the champion's matches are not of this game".into());
        }
        let kind = &self.experiment.evolve.search;
        let restore = |(bytes, population): (&Vec<u8>, &Population)| match version {
            1 => (kind.from_version_1)(bytes, &population.problem),
            _ => (kind.restore)(bytes),
        };
        self.searches =
            searches.iter().zip(&self.populations).map(restore).collect::<Result<_, _>>()?;
        self.experiment.tactics = state.tactics.clone();
        self.state = state;
        self.underway = Generation::default();
        Ok(())
    }
}

fn diversity(points: &[Vec<f64>]) -> f64 {
    let deviation =
        |gene: usize| points.iter().map(|point| point[gene]).collect::<Tally>().variance().sqrt();
    (0..points[0].len()).map(deviation).sum::<f64>() / points[0].len() as f64
}
