//! Line-ups: a side made of other classes than the file gives it, such as three mages.
//!
//! An objective names one by its classes, as in `mage.wins` or `mage+mage+tank.wins`. Each seed is
//! then also played with that line-up, and its share of the win becomes one more metric.

use super::definition::GoalDefinition;
use super::{Experiment, Lineup, Matchup};
use crate::played::Played;
use dainte_sim::Scenario;
use dainte_sim::definition::{DefinitionError, Named};

/// The teams of one side, each made of some class that the side has.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Casting {
    pub side: usize,
    /// Each team that has a class, with the team whose class it takes.
    pub models: Vec<(usize, usize)>,
}

impl Casting {
    /// The side as it is written. Nothing unless it has two classes or more.
    pub fn of_side(scenario: &Scenario, side: usize) -> Option<Self> {
        let teams = scenario.teams().iter().enumerate();
        let classed = teams.filter(|(_, team)| team.side == side && team.class().is_some());
        let casting = Self { side, models: classed.map(|(index, _)| (index, index)).collect() };
        (casting.classes(scenario).len() > 1).then_some(casting)
    }

    /// The class of each of its teams.
    pub fn roster<'a>(&self, scenario: &'a Scenario) -> Vec<&'a str> {
        self.models.iter().filter_map(|&(_, model)| scenario.teams()[model].class()).collect()
    }

    /// Its classes, each once, in order of their names.
    pub fn classes<'a>(&self, scenario: &'a Scenario) -> Vec<&'a str> {
        let mut classes = self.roster(scenario);
        classes.sort_unstable();
        classes.dedup();
        classes
    }

    /// Such as `mage`, or `mage+mage+tank`.
    pub fn name(&self, scenario: &Scenario) -> String {
        let mut roster = self.roster(scenario);
        roster.sort_unstable();
        if let [only] = self.classes(scenario)[..] { only.to_owned() } else { roster.join("+") }
    }

    /// Casts the side's teams in `classes`, which names one class for each team, or one for all.
    /// A team keeps its own class where that is among them.
    pub fn with_roster(&self, scenario: &Scenario, classes: &[&str]) -> Option<Self> {
        let mut wanted = match classes {
            [only] => vec![*only; self.models.len()],
            all if all.len() == self.models.len() => all.to_vec(),
            _ => return None,
        };
        let class_of = |team: usize| scenario.teams()[team].class();
        let teams = || self.models.iter().map(|&(team, _)| team);
        let mut changing = Vec::new();
        for (place, team) in teams().enumerate() {
            match wanted.iter().position(|class| Some(*class) == class_of(team)) {
                Some(index) => drop(wanted.remove(index)),
                None => changing.push(place),
            }
        }
        let mut models: Vec<_> = teams().map(|team| (team, team)).collect();
        for (place, class) in changing.into_iter().zip(wanted) {
            models[place].1 = teams().find(|&team| class_of(team) == Some(class))?;
        }
        Some(Self { side: self.side, models })
    }

    /// For every team, the stats that it has in this casting of a scenario.
    pub fn stats_in(&self, fielded: &Scenario) -> Lineup {
        let model_of = |team: usize| {
            self.models.iter().find(|pair| pair.0 == team).map_or(team, |pair| pair.1)
        };
        let teams = fielded.teams();
        (0..teams.len()).map(|team| (team, teams[model_of(team)].stats.clone())).collect()
    }
}

/// A line-up whose share of wins is a metric.
#[derive(Clone)]
pub(crate) struct LineUp {
    pub metric: String,
    pub casting: Casting,
    pub scenario: Scenario,
}

/// Those that an objective names. Any other name that is not among the `metrics` is left to be refused.
pub(super) fn compile(
    objective: &Named<GoalDefinition>,
    scenario: &Scenario,
    metrics: &[String],
) -> Result<Vec<LineUp>, DefinitionError> {
    let mut line_ups = Vec::new();
    for metric in objective.names().filter(|name| !metrics.iter().any(|known| known == name)) {
        let Some(classes) = metric.strip_suffix(".wins") else { continue };
        let classes: Vec<_> = classes.split('+').collect();
        let is_class = |name: &&str| scenario.teams().iter().any(|team| team.class() == Some(name));
        if !classes.iter().all(is_class) {
            continue;
        }
        let refusal =
            |cause: String| DefinitionError::new(cause).at(metric).at("objective").at("evolve");
        let mut sides =
            (0..scenario.sides().len()).filter_map(|side| Casting::of_side(scenario, side));
        let Some(casting) = sides.find_map(|written| written.with_roster(scenario, &classes))
        else {
            return Err(refusal("a line-up needs a side of two classes or more, and names one of those for all its teams, or one for each".into()));
        };
        let side = &scenario.sides()[casting.side];
        if !metrics.contains(&format!("{side}.wins")) {
            return Err(refusal("nobody wins this game, so a line-up has no wins".into()));
        }
        let scenario = scenario.recast(&casting.models, false);
        let scenario =
            scenario.map_err(|error| refusal(format!("this line-up cannot play: {error}")))?;
        line_ups.push(LineUp { metric: metric.to_owned(), casting, scenario });
    }
    line_ups.sort_by(|a, b| a.metric.cmp(&b.metric));
    Ok(line_ups)
}

impl Experiment {
    /// What a matchup's `condition` is for a line-up. Those follow the conditions.
    pub(crate) fn variant_of_line_up(&self, index: usize) -> usize {
        self.conditions.len() + index
    }

    /// All that is played for a matchup: it under each of some `conditions`, and then with each line-up.
    /// Any tactics that have adapted are laid over its stats.
    pub(crate) fn variants_of(
        &self,
        matchup: &Matchup,
        conditions: &[Option<usize>],
    ) -> Vec<Matchup> {
        let variant =
            |lineup, condition| Matchup { lineup, seeds: matchup.seeds.clone(), condition };
        let lineup = self.with_adapted_tactics(&matchup.lineup);
        let mut variants: Vec<_> =
            conditions.iter().map(|&condition| variant(lineup.clone(), condition)).collect();
        for index in 0..self.line_ups.len() {
            variants.push(variant(
                self.stats_of_line_up(index, &lineup),
                Some(self.variant_of_line_up(index)),
            ));
        }
        variants
    }

    /// From the results of [`Self::variants_of`], those of the conditions, with the line-ups' wins filled in.
    pub(crate) fn with_wins_of_line_ups(&self, variants: &[Played]) -> Vec<Played> {
        let (of_conditions, of_line_ups) = variants.split_at(variants.len() - self.line_ups.len());
        let mut results = of_conditions.to_vec();
        for (line_up, played) in self.line_ups.iter().zip(of_line_ups) {
            let from = self.wins_column(line_up.casting.side).expect("a line-up's side has wins");
            let to = self.columns.find(&line_up.metric).expect("a line-up has a column");
            results.iter_mut().for_each(|result| result.set_column(to, played.column(from)));
        }
        results
    }

    /// The column of a side's share of wins, if it has one.
    pub(crate) fn wins_column(&self, side: usize) -> Option<usize> {
        self.columns.find(&format!("{}.wins", self.scenario.sides()[side]))
    }
}
