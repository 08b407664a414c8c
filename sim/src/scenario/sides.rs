//! Which teams play together.

use crate::spec::definition::{DefinitionError, Role, TeamDefinition};

#[derive(Debug, Default)]
pub(crate) struct Sides {
    /// In order.
    pub names: Vec<String>,
    /// For each team, the index of its side.
    pub of_team: Vec<usize>,
}

impl Sides {
    pub fn of(teams: &[(&str, &TeamDefinition)]) -> Result<Self, DefinitionError> {
        let role_of = |&(name, team): &(&str, &TeamDefinition)| {
            team.role.unwrap_or_else(|| Role::of_team(name))
        };
        let shares = |role| {
            teams.iter().filter(|team| team.1.side.is_none() && role_of(team) == role).count() > 1
        };
        let taggers_share = shares(Role::Tagger);
        let runners_share = shares(Role::Runner);
        let mut chosen = Vec::new();
        for entry @ &(name, team) in teams {
            chosen.push(match (team.side.as_deref(), role_of(entry)) {
                (Some(side), _) if side.trim().is_empty() || side.contains(char::is_control) => {
                    return Err(DefinitionError::new("a side needs a name on one line")
                        .at("side")
                        .at(name));
                }
                (Some(side), _) => side,
                (None, Role::Tagger) if taggers_share => "taggers",
                (None, Role::Runner) if runners_share => "runners",
                (None, _) => name,
            });
        }
        let mut names: Vec<_> = chosen.iter().map(|&name| name.to_owned()).collect();
        names.sort_unstable();
        names.dedup();
        let of_team =
            chosen.iter().map(|side| names.partition_point(|name| name.as_str() < *side)).collect();
        Ok(Self { names, of_team })
    }

    pub fn teams_of(&self, side: usize) -> impl Iterator<Item = usize> {
        (0..self.of_team.len()).filter(move |&team| self.of_team[team] == side)
    }
}
