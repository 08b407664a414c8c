//! Classes: keys that several teams share, and stats of the design that are one for them all.

use super::team::{Team, check_own};
use crate::spec::definition::check::Checked;
use crate::spec::definition::{DefinitionError, Named, ScenarioDefinition, Step, TeamDefinition};
use crate::spec::input::unknown_name;
use crate::spec::stats::{DaintePlayerStats, Stat, StatKind};

/// Calls a macro with the keys of a team that are left out when they are `None`, and with those
/// that are left out when they are empty. The stats are merged one by one.
macro_rules! with_keys {
    ($call:ident) => {
        $call!(
            [role, side, players, most, brain, network, base, colour, category, heading, patrol],
            [route, spread, members]
        )
    };
}

/// Each team with the keys of its class, other than its stats.
pub(super) fn inherit(
    definition: &ScenarioDefinition,
) -> Result<Named<TeamDefinition>, DefinitionError> {
    if let Some((name, _)) = definition.classes.iter().find(|(_, class)| class.class.is_some()) {
        return Err(DefinitionError::new("a class cannot have a class")
            .at("class")
            .at(name)
            .at("classes"));
    }
    if let Some((name, _)) = definition.classes.iter().find(|(_, class)| !class.mixture.is_empty())
    {
        let error =
            DefinitionError::new("a mixture is a team's own choice, so a class cannot have one");
        return Err(error.at("mixture").at(name).at("classes"));
    }
    let mut teams = definition.teams.clone();
    for (name, given) in definition.teams.iter() {
        let Some(class) = given.class.as_deref() else { continue };
        let Some(class) = definition.classes.get(class) else {
            let cause = unknown_name("class", class, &Vec::from_iter(definition.classes.names()));
            return Err(DefinitionError::new(cause).at("class").at(name).at("teams"));
        };
        let team = teams.entry(name);
        macro_rules! fill_in {
            ([$($key:ident),*], [$($list:ident),*]) => {
                $(team.$key = team.$key.take().or_else(|| class.$key.clone());)*
                $(if team.$list.is_empty() { team.$list = class.$list.clone(); })*
            };
        }
        with_keys!(fill_in);
    }
    Ok(teams)
}

/// Takes out of a team's `whole` definition the keys that it has from its `class`, and not as it was `written`.
pub(super) fn leave_out_inherited(
    whole: &mut TeamDefinition,
    written: &TeamDefinition,
    class: &TeamDefinition,
) {
    macro_rules! leave_out {
        ([$($key:ident),*], [$($list:ident),*]) => {
            $(if written.$key.is_none() && class.$key.is_some() { whole.$key = None; })*
            $(if written.$list.is_empty() { whole.$list = Default::default(); })*
        };
    }
    let brain = whole.brain.clone();
    let network = whole.network.clone();
    with_keys!(leave_out);
    // Stats from elsewhere may have brought another brain.
    if brain != class.brain {
        whole.brain = brain;
    }
    if network != class.network {
        whole.network = network;
    }
    for (name, value) in class.stats.iter() {
        if whole.stats.get(name) == Some(value) {
            whole.stats.remove(name);
        }
    }
}

/// Refuses a stat of a class that none of its teams has, nor the `usual` brain, and one that is a number.
pub(super) fn check_stats(
    classes: &Named<TeamDefinition>,
    teams: &[Team],
    usual: &DaintePlayerStats,
) -> Checked {
    for (name, class) in classes.iter() {
        let of_teams =
            teams.iter().filter(|team| team.class() == Some(name)).map(|team| &team.stats);
        let holders: Vec<_> = of_teams.chain([usual]).collect();
        for stat in class.stats.names() {
            let found = holders
                .iter()
                .map(|stats| stats.find(stat))
                .reduce(|first, other| first.or_else(|error| other.or(Err(error))));
            let checked =
                found.transpose().map_err(DefinitionError::new).and_then(|found| match found {
                    Some((stat, _)) => check_own(stat, None),
                    None => Ok(()),
                });
            checked.map_err(|error| error.at(stat).at("stats").at(name).at("classes"))?;
        }
    }
    Ok(())
}

/// An error in a team's key that its class gave it becomes one in the class.
pub(super) fn blame_class(
    error: DefinitionError,
    definition: &ScenarioDefinition,
) -> DefinitionError {
    let [Step::Key(table), Step::Key(team), rest @ ..] = error.path() else { return error };
    let Some(team) = definition.teams.get(team).filter(|_team| table == "teams") else {
        return error;
    };
    let Some((name, class)) =
        team.class.as_deref().and_then(|name| Some((name, definition.classes.get(name)?)))
    else {
        return error;
    };
    let gives = |giver: &TeamDefinition| {
        macro_rules! is_given {
            ([$($key:ident),*], [$($list:ident),*]) => {
                match rest {
                    [Step::Key(key), Step::Key(stat), ..] if key == "stats" => giver.stats.get(stat).is_some(),
                    $([Step::Key(key), ..] if key == stringify!($key) => giver.$key.is_some(),)*
                    $([Step::Key(key), ..] if key == stringify!($list) => !giver.$list.is_empty(),)*
                    _ => false,
                }
            };
        }
        with_keys!(is_given)
    };
    if gives(team) || !gives(class) {
        return error;
    }
    error.moved_to(["classes".into(), name.into()])
}

/// Whether two teams must have the same value of a stat.
pub(super) fn share(stat: &Stat, first: &Team, second: &Team) -> bool {
    match stat.kind {
        StatKind::Number => true,
        StatKind::Design => first.class().is_some() && first.class() == second.class(),
        StatKind::Tactic | StatKind::Skill => false,
    }
}

/// Gives a team some stats, and all who share any of those their new values.
pub(super) fn give_stats(teams: &mut [Team], team: usize, stats: DaintePlayerStats) {
    if teams[team].class().is_some() || !stats.brain.game.numbers.is_empty() {
        for other in (0..teams.len()).filter(|&other| other != team) {
            let theirs = &teams[other].stats;
            let mut changed = theirs.clone();
            for (stat, span) in
                theirs.layout().filter(|(stat, _)| share(stat, &teams[team], &teams[other]))
            {
                if let Some(value) =
                    stats.get(stat.name).filter(|&value| value != theirs.values()[span.start])
                {
                    changed = changed.with(stat.name, value).unwrap_or(changed);
                }
            }
            teams[other].stats = changed;
        }
    }
    teams[team].stats = stats;
}
