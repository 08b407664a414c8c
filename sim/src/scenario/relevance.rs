//! Which of a team's stats can make no difference in a scenario.

use super::{Scenario, Team};
use crate::definition::Role;
use crate::stats::{Need, Stat};

impl Scenario {
    /// The stats of a team that cannot change a match that gets no commands, each with the reason.
    pub fn idle_stats(&self, team: usize) -> Vec<(&'static str, &'static str)> {
        let stats = self.teams()[team].stats.layout();
        stats.filter_map(|(stat, _)| Some((stat.name, self.lack(team, stat.needs?)?))).collect()
    }

    /// Whether a stat of a team evolves in an experiment that does not list those that do.
    pub fn evolves_by_default(&self, team: usize, stat: &Stat) -> bool {
        self.teams()[team].stats.brain.evolves_in_vain
            || stat.needs.is_none_or(|need| self.lack(team, need).is_none())
    }

    /// Why the team lacks this, if it does.
    fn lack(&self, team: usize, need: Need) -> Option<&'static str> {
        let may_play = |team, role| (self.game().info.may_play)(self, team, role);
        let is_played = |role| {
            (0..self.teams().len()).any(|any| self.teams()[any].players > 0 && may_play(any, role))
        };
        let hunts = may_play(team, Role::Tagger) && is_played(Role::Runner);
        let flees = may_play(team, Role::Runner) && is_played(Role::Tagger);
        let (is_met, reason) = match need {
            Need::Enemies => (hunts || flees, "it has no enemies"),
            Need::Prey => (hunts, "it never chases"),
            Need::Cover if flees => (self.arena().walls.is_some(), "there are no obstacles"),
            Need::Pursuers | Need::Cover => (flees, "it never flees"),
            Need::FrozenMates => (self.game().info.freezes && flees, "no team-mate is ever frozen"),
            // A player who changes teams follows its new team's route.
            Need::Route => {
                (self.teams().iter().any(|any| any.route_length() > 0), "it has no route")
            }
            Need::Company => (self.players() > 1, "it is alone"),
            Need::Bodies if self.players() > 1 => {
                (self.game().body_radius > 0.0, "players are points")
            }
            Need::Bodies => (false, "it is alone"),
            Need::Choice => {
                (self.teams().iter().any(Team::has_choices), "no waypoint is any of several")
            }
            Need::AnotherBrain => (false, "its brain has no use for it"),
        };
        (!is_met).then_some(reason)
    }
}
