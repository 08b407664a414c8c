//! What an experiment's game is, how it is won, and who evolves towards what.

use super::{Block, Section, Topic};
use crate::definition::{ExperimentDefinition, GoalDefinition, Mode, Over};
use crate::words::{capitalised, count, does, listed, metric_text};
use dainte_sim::{Convert, Role};
use indexmap::IndexMap;

/// A game with more sides or teams than this is only counted.
const MOST_NAMED: usize = 8;

/// The teams that have a role, by name, or else the word for that role.
pub(super) fn name_of_role(given: &ExperimentDefinition, role: Role) -> String {
    let teams = given.teams.names().filter(|team| given.key_of(team, |own| own.role) == Some(role));
    match teams.collect::<Vec<_>>()[..] {
        [only] => only.to_owned(),
        _ => format!("{}s", role.name()),
    }
}

/// Who plays, and how the game is won.
pub(super) fn description(given: &ExperimentDefinition) -> String {
    format!("{} {}", line_up(given), rules(given))
}

/// The game alone.
pub(super) fn section(given: &ExperimentDefinition) -> Section {
    Section::new(Topic::Game, "The game", [Block::Paragraph(description(given))])
}

/// The game, and what evolution was to do in it.
pub(super) fn section_of_run(given: &ExperimentDefinition) -> Section {
    let mut section = section(given);
    if let Some(description) = &given.description {
        section.blocks.insert(0, Block::Paragraph(description.clone()));
    }
    section.blocks.push(Block::Paragraph(format!("{} {}", who_evolves(given), aim(given))));
    section
}

/// Who plays, where, and for how long.
fn line_up(given: &ExperimentDefinition) -> String {
    let mut sides = IndexMap::<&str, Vec<(&str, u64)>>::new();
    for name in given.teams.names() {
        let players = given.key_of(name, |team| team.players).unwrap_or(0);
        sides.entry(given.side_of(name)).or_default().push((name, players));
    }
    let describe = |(side, teams): (&&str, &Vec<(&str, u64)>)| {
        let players = count(teams.iter().map(|team| team.1).sum());
        match &teams[..] {
            [(only, 0)] if given.key_of(only, |team| team.most).is_some() => {
                format!("{only} (who are spawned)")
            }
            [(only, _)] if only == side => format!("{side} ({players})"),
            _ if teams.len() > MOST_NAMED => {
                format!("{side} ({players}, in {} teams)", teams.len())
            }
            _ => {
                let parts: Vec<_> = teams
                    .iter()
                    .map(|(name, players)| format!("{} {name}", count(*players)))
                    .collect();
                format!("{side} ({})", listed(&parts))
            }
        }
    };
    let described: Vec<_> = sides.iter().map(describe).collect();
    let who = match &described[..] {
        [only] => format!("The players are {only}"),
        _ if described.len() > MOST_NAMED => format!("There are {} sides", described.len()),
        _ => format!("The sides are {}", listed(&described)),
    };
    let arena = &given.arena;
    let place = match arena.width.zip(arena.height) {
        Some((width, height)) if arena.obstacles.is_empty() => {
            format!("an open field of {width} by {height} m")
        }
        Some((width, height)) => format!("a field of {width} by {height} m with walls"),
        None => "a level with walls".to_owned(),
    };
    format!("{who}. They play on {place}, for up to {} s.", given.game.duration)
}

/// What happens in a match, and how it is won.
fn rules(given: &ExperimentDefinition) -> String {
    let taggers = name_of_role(given, Role::Tagger);
    let runners = name_of_role(given, Role::Runner);
    let chase = format!("{} {runners}", capitalised(&does(&taggers, "chase")));
    let last_free = format!(
        "{} if any is still free at the end, and otherwise {}.",
        capitalised(&does(&runners, "win")),
        does(&taggers, "win")
    );
    match given.game.rules.as_str() {
        "vampire" => {
            let stats = if given.game.convert == Some(Convert::Adopt) { "taking their stats" } else { "keeping its own stats" };
            format!("{chase}, and whoever is tagged joins the {taggers}, {stats}. {last_free}")
        }
        "freeze" => format!("{chase}, and whoever is tagged stands frozen until a team-mate frees it. {last_free}"),
        "pass-on" => "Whoever is tagged swaps roles with its tagger. The side that spends more of its time being chased wins.".into(),
        "arrive" => "Each player follows its route, and leaves the field at the end of it. Nobody wins: what counts is how soon they arrive.".into(),
        "none" => "They only move about, and nobody wins.".into(),
        "custom" => custom_rules(given),
        other => format!("The rules, {other:?}, are those of the program that played them."),
    }
}

fn custom_rules(given: &ExperimentDefinition) -> String {
    let game = &given.game;
    let mut sentences = Vec::new();
    for (side, condition) in game.wins.iter().take(MOST_NAMED) {
        sentences.push(format!(
            "{} if, at the end, {}.",
            capitalised(&does(side, "win")),
            in_words(&condition.0)
        ));
    }
    let mut others: Vec<_> = given.teams.names().map(|team| given.side_of(team)).collect();
    others.sort_unstable();
    others.dedup();
    others.retain(|side| game.wins.get(side).is_none());
    if game.wins.is_empty() && others.len() > 1 {
        let score = game.scores.iter().flatten().next().map_or("score", String::as_str);
        sentences.push(format!("The side with the highest {} wins.", score_name(score)));
    } else if !game.wins.is_empty() && !others.is_empty() {
        sentences.push(format!("Otherwise {}.", does(&listed(&others), "win")));
    }
    if let Some(ends) = &game.ends {
        sentences.push(format!(
            "A match ends early once {}.",
            in_words(&ends.0).replace("the side's", "a side's")
        ));
    }
    sentences.join(" ")
}

fn score_name(score: &str) -> String {
    if score == "score" { score.to_owned() } else { format!("\"{score}\" score") }
}

/// A condition on a side, as near to a sentence as its words allow.
fn in_words(formula: &str) -> String {
    let word = |token: &str| {
        let fixed = [
            (">=", "is at least"),
            ("<=", "is at most"),
            (">", "is above"),
            ("<", "is below"),
            ("==", "is"),
            ("!=", "is not"),
        ];
        if let Some((_, words)) = fixed.into_iter().find(|(sign, _)| *sign == token) {
            return words.to_owned();
        }
        let is_name = |text: &str| text.chars().all(|c| c.is_alphabetic() || c == '_');
        match token.split_once('.').filter(|(owner, _)| is_name(owner) && !owner.is_empty()) {
            Some(("side" | "own", "players")) => "the side's number of players".to_owned(),
            Some(("enemy", "players")) => "the number of enemies left".to_owned(),
            Some((side, "players")) => format!("the number of {side} left"),
            Some(("own", score)) if is_name(score) => format!("the side's {}", score_name(score)),
            Some((owner @ ("side" | "enemy"), score)) if is_name(score) => {
                format!("the {owner}'s {}", score_name(score))
            }
            Some((side, score)) if is_name(score) => format!("the {} of {side}", score_name(score)),
            _ => token.to_owned(),
        }
    };
    formula.split_whitespace().map(word).collect::<Vec<_>>().join(" ")
}

/// Whether all that evolves belongs to classes or numbers, and nothing to one team.
pub(super) fn evolves_only_design(given: &ExperimentDefinition) -> bool {
    let first_team = given.evolve.teams.iter().flatten().next().map_or("", String::as_str);
    let genes: Vec<_> = given.evolve.stats.iter().flat_map(|stats| stats.names()).collect();
    let is_of_design = |key: &&str| {
        let (team, stat) = key.rsplit_once('.').unwrap_or((first_team, key));
        given.owner_of(team, stat) != Some(team)
    };
    !genes.is_empty() && genes.iter().all(is_of_design)
}

fn who_evolves(given: &ExperimentDefinition) -> String {
    let evolving = given.evolve.teams.as_deref().unwrap_or_default();
    if evolves_only_design(given) {
        let tactics = if given.evolve.adapt.is_some() {
            ""
        } else {
            ", while their tactics stayed as written"
        };
        return format!("Evolution changed the design, which is the same for all sides{tactics}.");
    }
    let names = listed(evolving);
    let how = match given.evolve.mode {
        _ if evolving.len() == 1 => "",
        Mode::Joint => ", together",
        Mode::Rivals => ", each against the other's latest champions",
        Mode::League => ", each against a league of the other's champions",
    };
    let fixed: Vec<_> =
        given.teams.names().filter(|team| !evolving.iter().any(|other| other == team)).collect();
    match fixed.len() {
        0 => format!("Evolution changed the stats of {names}{how}."),
        1..=MOST_NAMED => format!(
            "Evolution changed the stats of {names}{how}, while {} stayed as written.",
            listed(&fixed)
        ),
        _ => format!(
            "Evolution changed the stats of {names}{how}, while the other teams stayed as written."
        ),
    }
}

/// What evolution was after.
fn aim(given: &ExperimentDefinition) -> String {
    let evolve = &given.evolve;
    let wish = |(metric, goal): (&str, &GoalDefinition)| match goal.target {
        Some(target) => format!("to bring {metric} to {}", metric_text(metric, target)),
        None if goal.weight < 0.0 => format!("to lower {metric}"),
        None => format!("to raise {metric}"),
    };
    let wishes: Vec<_> = evolve.objective.iter().map(wish).collect();
    let first = evolve.teams.iter().flatten().next();
    let chases = first.and_then(|team| given.key_of(team, |own| own.role)) == Some(Role::Tagger);
    let has_rivals =
        evolve.teams.as_ref().is_some_and(|teams| teams.len() > 1) && evolve.mode != Mode::Joint;
    let aim = match given.game.rules.as_str() {
        _ if !wishes.is_empty() => listed(&wishes),
        _ if has_rivals => "for each to do well at the other's cost".to_owned(),
        "vampire" | "freeze" if chases => {
            format!("to catch the {} as early as possible", name_of_role(given, Role::Runner))
        }
        "vampire" | "freeze" | "pass-on" => "to stay free for as long as possible".to_owned(),
        "arrive" => "to arrive as early as possible".to_owned(),
        "custom" => "to win, and to lead in the score".to_owned(),
        _ => "the fitness that the game gives".to_owned(),
    };
    let closeness = if evolve.keep_close { ", changing as little as that takes" } else { "" };
    let over = if evolve.over == Some(Over::Worst) {
        ", under whichever condition goes worst"
    } else {
        ""
    };
    let adapting = evolve
        .adapt
        .as_ref()
        .map(|sides| format!(" Meanwhile the tactics of {} kept adapting.", listed(sides)));
    format!("Its aim was {aim}{closeness}{over}.{}", adapting.unwrap_or_default())
}
