//! Players adapt to a design: each side in turn responds to the others, and then each line-up does.

use super::response::{Brief, Response};
use crate::Error;
use crate::evaluate::Evaluator;
use crate::experiment::{Experiment, Lineup, Matchup};
use crate::played::Played;
use crate::results::Tactic;
use dainte_sim::Scenario;
use dainte_sim::random::Key;
use std::collections::VecDeque;

/// Where nothing has adapted yet, every side gets this many turns.
const PASSES_FROM_SCRATCH: usize = 2;

#[derive(Clone, Copy)]
struct Turn {
    side: usize,
    /// The index of the line-up that the side fields, if any.
    line_up: Option<usize>,
}

pub(crate) struct Adaptation {
    /// With the tactics so far.
    experiment: Experiment,
    design: Lineup,
    /// Sides that are alike share one turn, and both take what it finds.
    mirror: Option<usize>,
    turns: VecDeque<Turn>,
    response: Option<Response>,
    /// For each turn.
    matches: u64,
    key: Key,
}

impl Experiment {
    /// The sides that adapt to a tuned design: those of `evolve.adapt`, or else those with no team
    /// that is tuned, or else all. None of them lacks tactics.
    pub(crate) fn sides_that_adapt(&self) -> Vec<usize> {
        if !self.evolve.adapting.is_empty() {
            return self.evolve.adapting.clone();
        }
        let scenario = &self.scenario;
        let able: Vec<_> = (0..scenario.sides().len())
            .filter(|&side| !self.free_tactics(scenario, side).is_empty())
            .collect();
        let is_tuned = |side: usize| {
            self.evolve.genomes.iter().any(|genome| {
                let is_of_all = genome
                    .genes
                    .iter()
                    .any(|gene| scenario.share_stat(gene.name, genome.team, genome.team));
                is_of_all || scenario.teams()[genome.team].side == side
            })
        };
        let untuned: Vec<_> = able.iter().copied().filter(|&side| !is_tuned(side)).collect();
        if untuned.is_empty() { able } else { untuned }
    }

    /// A copy whose players have adapted to the file's design, if `evolve.adapt` names any.
    pub(crate) fn after_adapting(&self, evaluator: &mut Evaluator) -> Result<Self, Error> {
        if self.evolve.adapting.is_empty() {
            return Ok(self.clone());
        }
        let adaptation = Adaptation::new(self, Lineup::new(), self.response_matches(), 0);
        Ok(self.with_tactics(adaptation.repeated(PASSES_FROM_SCRATCH).finish(evaluator)?))
    }
}

impl Adaptation {
    /// One turn for each, of so many `matches`, from the experiment's tactics. Each `occasion` has its own seeds.
    pub fn new(experiment: &Experiment, design: Lineup, matches: u64, occasion: u32) -> Self {
        let mut sides = experiment.sides_that_adapt();
        let fielded = experiment.fielding(&design);
        let are_alike = sides.len() == 2
            && experiment.opponents().is_ok_and(|opponents| opponents.are_alike(&fielded));
        let of_line_ups = experiment
            .line_ups
            .iter()
            .enumerate()
            .map(|(index, line_up)| Turn { side: line_up.casting.side, line_up: Some(index) });
        let of_line_ups: Vec<_> = of_line_ups.filter(|turn| sides.contains(&turn.side)).collect();
        let mirror = if are_alike { sides.pop() } else { None };
        Self {
            experiment: experiment.clone(),
            design,
            mirror,
            turns: sides
                .into_iter()
                .map(|side| Turn { side, line_up: None })
                .chain(of_line_ups)
                .collect(),
            response: None,
            matches,
            key: Key::new(experiment.seed).purpose("adaptation").with(occasion.into()),
        }
    }

    fn repeated(mut self, passes: usize) -> Self {
        self.turns = self.turns.iter().cycle().take(passes * self.turns.len()).copied().collect();
        self
    }

    /// With fewer matches for each turn, if that is needed to stay within `most` in all.
    pub fn within(mut self, most: u64) -> Self {
        self.matches = self.matches.min(most / self.turns.len().max(1) as u64);
        self
    }

    pub fn matches_of_turn(&self) -> u64 {
        self.matches
    }

    pub fn tactics(&self) -> &[Tactic] {
        &self.experiment.tactics
    }

    pub fn is_over(&self) -> bool {
        self.turns.is_empty()
    }

    /// It must not be over.
    pub fn ask(&mut self) -> Result<Vec<Matchup>, Error> {
        let response = match self.response.take() {
            Some(response) => response,
            None => self.begin(self.turns[0])?,
        };
        self.response.insert(response).ask()
    }

    fn begin(&self, turn: Turn) -> Result<Response, Error> {
        let experiment = &self.experiment;
        let mut lineup = experiment.with_adapted_tactics(&self.design);
        if let Some(index) = turn.line_up {
            lineup = experiment.stats_of_line_up(index, &lineup);
        }
        let variant = turn.line_up.map(|index| experiment.variant_of_line_up(index));
        let fielded = experiment.fielding_under(variant, &lineup);
        let tactics = &experiment.free_tactics(&fielded, turn.side);
        let seed = self.key.with(self.turns.len() as u64).bits() >> 1;
        Response::new(experiment, Brief { fielded, variant, tactics, matches: self.matches, seed })
    }

    pub fn tell(&mut self, results: Vec<Played>) -> Result<(), Error> {
        let Some(response) = &mut self.response else { return Ok(()) };
        if let Some(fielded) = response.tell(results)?
            && let Some(turn) = self.turns.pop_front()
        {
            self.response = None;
            self.keep(turn, &fielded);
        }
        Ok(())
    }

    fn keep(&mut self, turn: Turn, fielded: &Scenario) {
        let line_up = turn.line_up.map(|index| self.experiment.line_ups[index].metric.clone());
        let mirror = if line_up.is_none() { self.mirror } else { None };
        for (team, stat) in self.experiment.free_tactics(fielded, turn.side) {
            let Some(value) = fielded.teams()[team].stats.get(stat) else { continue };
            let twin = mirror.and_then(|side| fielded.counterpart(team, side));
            for team in twin.into_iter().chain([team]) {
                let team = fielded.teams()[team].name.clone();
                let tactics = &mut self.experiment.tactics;
                tactics
                    .retain(|old| old.line_up != line_up || old.team != team || old.stat != stat);
                tactics.push(Tactic {
                    line_up: line_up.clone(),
                    team,
                    stat: stat.to_owned(),
                    value,
                });
            }
        }
    }

    /// Plays it to its end.
    pub fn finish(mut self, evaluator: &mut Evaluator) -> Result<Vec<Tactic>, Error> {
        while !self.is_over() {
            let matchups = self.ask()?;
            let results = evaluator.play_all(&self.experiment, &matchups)?;
            self.tell(results)?;
        }
        Ok(self.experiment.tactics)
    }
}
