//! The numbers of an experiment by their places in its file, for whatever edits or tunes those.

use super::{Casting, Experiment};
use dainte_sim::Scenario;
use dainte_sim::internal::StatKind;

/// The stats of the body that count among a game's design, besides its own stats and numbers.
const OF_THE_BODY: [&str; 3] = ["walk_speed", "run_speed", "stamina"];

/// Where a file has a stat.
#[derive(Clone, Debug, PartialEq)]
pub struct StatPlace {
    /// As `evolve.stats` names it.
    pub name: String,
    /// The keys that lead to it.
    pub path: Vec<String>,
    /// The index of a team that has it.
    pub team: usize,
    /// The stat's own name.
    pub stat: &'static str,
}

impl StatPlace {
    /// That of a team's stat, which may be its class's or one of the numbers.
    pub fn of(scenario: &Scenario, team: usize, stat: &'static str) -> Self {
        let own = &scenario.teams()[team];
        let (table, owner) = match own.class() {
            _ if own.stats.find(stat).is_ok_and(|(stat, _)| stat.kind == StatKind::Number) => {
                return Self {
                    name: stat.to_owned(),
                    path: vec!["numbers".to_owned(), stat.to_owned()],
                    team,
                    stat,
                };
            }
            Some(class) if scenario.share_stat(stat, team, team) => ("classes", class),
            _ => ("teams", own.name.as_str()),
        };
        Self {
            name: format!("{owner}.{stat}"),
            path: [table, owner, "stats", stat].map(str::to_owned).into(),
            team,
            stat,
        }
    }
}

impl Experiment {
    /// The numbers of the design that can be tuned, each once.
    #[doc(hidden)]
    pub fn design(&self) -> Vec<StatPlace> {
        let scenario = &self.scenario;
        let mut places: Vec<StatPlace> = Vec::new();
        for (index, team) in scenario.teams().iter().enumerate() {
            let idle = scenario.idle_stats(index);
            for (stat, _) in team.stats.layout() {
                let is_design = stat.kind == StatKind::Number
                    || stat.kind == StatKind::Design
                        && (scenario.is_stat_of_game(stat.name)
                            || OF_THE_BODY.contains(&stat.name));
                let place = StatPlace::of(scenario, index, stat.name);
                if is_design
                    && stat.min < stat.max
                    && idle.iter().all(|(name, _)| *name != stat.name)
                    && places.iter().all(|other| other.name != place.name)
                {
                    places.push(place);
                }
            }
        }
        places.sort_by_key(|place| place.path.len());
        places
    }

    /// The metrics that a target can be for: who wins, each class alone, the length, and then the rest.
    #[doc(hidden)]
    pub fn aims(&self) -> Vec<String> {
        let scenario = &self.scenario;
        let sides = 0..scenario.sides().len();
        let mut aims: indexmap::IndexSet<_> = sides
            .clone()
            .filter_map(|side| self.wins_column(side))
            .map(|column| self.metrics()[column].clone())
            .collect();
        if !aims.is_empty() {
            let classes = sides
                .filter_map(|side| Casting::of_side(scenario, side))
                .flat_map(|casting| casting.classes(scenario));
            aims.extend(classes.map(|class| format!("{class}.wins")));
        }
        aims.insert("duration".to_owned());
        aims.extend(
            self.metrics().iter().filter(|metric| *metric != super::columns::CHANGE).cloned(),
        );
        aims.into_iter().collect()
    }
}
