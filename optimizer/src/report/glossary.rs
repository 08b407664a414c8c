//! What the words of a report mean.

use super::game::name_of_role;
use super::{Block, Section, Topic};
use crate::definition::ExperimentDefinition;
use dainte_sim::Role;

const INTERVAL: (&str, &str) = (
    "Interval",
    "Matches vary by chance. The range beside a figure holds its true value 95 times in 100.",
);
const OF_AN_AUDIT: [(&str, &str); 6] = [
    (
        "Tactics",
        "What players can change for themselves, such as whom they attack first. The design, such as their damage, is yours.",
    ),
    (
        "To adapt",
        "To evolve better tactics against the other side, as players do when they learn a game.",
    ),
    ("Line-up", "The classes that a side is made of."),
    (
        "Equilibrium",
        "How often each line-up would be picked by players who all pick as well as they can.",
    ),
    POINT,
    INTERVAL,
];
const OF_EVERY_REPORT: [(&str, &str); 5] = [
    ("Stats", "The numbers that say how a team's players move and decide, such as their speed."),
    ("Baseline", "The stats as the experiment wrote them, before any evolution."),
    ("Champion", "The best stats that evolution found."),
    (
        "Test matches",
        "Matches that had no part in choosing a champion, so its figures in them are not flattered.",
    ),
    INTERVAL,
];
pub(super) const GENERATION: (&str, &str) = (
    "Generation",
    "One round of evolution. Many sets of stats play training matches, and the best of them play validation matches to choose the champion.",
);
pub(super) const POINT: (&str, &str) =
    ("Point", "One percentage point: from 27% to 49% is 22 points.");
pub(super) const CONDITION: (&str, &str) = (
    "Condition",
    "A variant of the game. Evolution met each of them, apart from those marked unseen, which show whether the champion carries over.",
);
pub(super) const REPEAT: (&str, &str) = (
    "Repeat",
    "The same evolution with another seed for its chance. Only repeats show whether one setting is really better than another.",
);

/// The words that every report has, and some `more`.
pub(super) fn section(given: &ExperimentDefinition, more: &[(&str, &str)]) -> Section {
    with_fitness(&fitness(given), more)
}

/// The words of a report that is of several games.
pub(super) fn section_for_any_game(more: &[(&str, &str)]) -> Section {
    with_fitness("Each game has its own.", more)
}

/// An audit has no champion and no fitness.
pub(super) fn section_of_audit() -> Section {
    section_of(OF_AN_AUDIT.map(|(word, meaning)| (word.to_owned(), meaning.to_owned())).into())
}

fn section_of(terms: Vec<(String, String)>) -> Section {
    Section::new(Topic::Glossary, "What the words mean", [Block::Terms(terms)])
}

fn with_fitness(fitness: &str, more: &[(&str, &str)]) -> Section {
    let fixed = OF_EVERY_REPORT
        .iter()
        .chain(more)
        .map(|&(word, meaning)| (word.to_owned(), meaning.to_owned()));
    let mut terms: Vec<_> = fixed.collect();
    terms.insert(3, ("Fitness".to_owned(), format!("The score that evolution raises. {fitness}")));
    section_of(terms)
}

fn fitness(given: &ExperimentDefinition) -> String {
    let objective = &given.evolve.objective;
    let targets = objective.iter().filter(|(_, goal)| goal.target.is_some()).count();
    let runners = name_of_role(given, Role::Runner);
    match given.game.rules.as_str() {
        _ if targets > 0 && targets == objective.len() => {
            let price = if given.evolve.keep_close {
                ", and a little for each change of a stat"
            } else {
                ""
            };
            format!(
                "Here it is 0 at best, less the distance from each target as a share of that target{price}."
            )
        }
        _ if !objective.is_empty() => {
            "Here it is the sum of the aims, each times its weight.".to_owned()
        }
        "vampire" | "freeze" => format!(
            "For {runners} it is the share of the match for which they stay free, and for {} the rest of it.",
            name_of_role(given, Role::Tagger)
        ),
        "pass-on" => {
            "Here it is the share of the time that a team is not the one chasing.".to_owned()
        }
        "arrive" => {
            "Here it is the share of the time limit that is left when a player arrives.".to_owned()
        }
        "custom" => {
            "Here half of it is a side's share of wins, and half its lead in the score.".to_owned()
        }
        _ => "Here the game's own rules give it.".to_owned(),
    }
}
