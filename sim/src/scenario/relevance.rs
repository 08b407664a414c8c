//! Which of a team's stats can make no difference in a scenario.

use super::script::parts::{Verb, Want};
use super::script::program::Detail;
use super::{Scenario, Team};
use crate::spec::definition::{Convert, Role};
use crate::spec::stats::{Need, Stat, StatKind};

impl Scenario {
    /// The stats of a team that cannot change a match that gets no commands, each with the reason.
    #[doc(hidden)]
    pub fn idle_stats(&self, team: usize) -> Vec<(&'static str, &'static str)> {
        let stats = self.teams()[team].stats.layout();
        stats.filter_map(|(stat, _)| Some((stat.name, self.why_idle(team, stat)?))).collect()
    }

    /// Whether a stat is one of a custom game's own `stats`.
    #[doc(hidden)]
    pub fn is_stat_of_game(&self, name: &str) -> bool {
        self.game().definition().stats.get(name).is_some()
    }

    fn why_idle(&self, team: usize, stat: &Stat) -> Option<&'static str> {
        let game = self.script();
        if stat.kind == StatKind::Number {
            return (!self.uses_number(stat.name)).then_some("nothing uses it");
        }
        if let Some(action) = game.names.actions.iter().position(|name| name == stat.name) {
            let has_it = game.rules[game.actions()][action].trigger.teams.contains(&team)
                || self.keeps_stats_on_other_teams();
            return match self.teams()[team].stats.network() {
                Some(_) => Some("its network decides"),
                None => (!has_it).then_some("the action is for others"),
            };
        }
        if let Some(index) = game.names.stats.iter().position(|name| name == stat.name) {
            let is_read = game.reads(&Detail::Column(game.names.first_stat() + index));
            return (!is_read).then_some("no rule reads it");
        }
        let want = game.names.wants.iter().position(|name| name == stat.name);
        match want.filter(|_| self.teams()[team].stats.brain.follows_wants) {
            Some(want) => {
                self.wants_of(team).all(|own| own.0 != want).then_some("the want is for others")
            }
            None => self.lack(team, stat.needs?),
        }
    }

    /// The wants that a player with a team's stats may ever have, each with its index.
    fn wants_of(&self, team: usize) -> impl Iterator<Item = (usize, &Want)> {
        let follows_wants = self.teams()[team].stats.brain.follows_wants;
        let changes_team = self.keeps_stats_on_other_teams();
        let wants = self.script().wants.iter().enumerate();
        wants.filter(move |(_, want)| {
            follows_wants && (changes_team || want.trigger.teams.contains(&team))
        })
    }

    /// Whether a custom game may move a player to another team with the stats of its first.
    pub(crate) fn keeps_stats_on_other_teams(&self) -> bool {
        self.game().convert == Convert::Keep && self.has_converting_rule()
    }

    fn has_converting_rule(&self) -> bool {
        self.script().ever(|verb| matches!(verb, Verb::Convert(_)))
    }

    /// Whether players of other teams may come to have a team's brain and stats.
    pub(crate) fn may_be_adopted(&self, team: usize) -> bool {
        let recruits = self.game().info.tags && self.teams()[team].role == Role::Tagger;
        self.game().convert == Convert::Adopt && (recruits || self.has_converting_rule())
    }

    /// Why the team lacks this, if it does.
    fn lack(&self, team: usize, need: Need) -> Option<&'static str> {
        let may_play = |team, role| (self.game().info.may_play)(self, team, role);
        let is_played = |role| {
            (0..self.teams().len())
                .any(|any| self.teams()[any].most_players() > 0 && may_play(any, role))
        };
        let hunts = may_play(team, Role::Tagger) && is_played(Role::Runner)
            || self.wants_of(team).next().is_some()
            || self.script().looks();
        let flees = may_play(team, Role::Runner) && is_played(Role::Tagger)
            || self.wants_of(team).any(|(_, want)| want.is_aversion());
        let (is_met, reason) = match need {
            Need::Enemies => (hunts || flees, "it has no enemies"),
            Need::Prey => (hunts, "it never chases"),
            Need::Cover if flees => (self.arena().walls.is_some(), "there are no obstacles"),
            Need::Pursuers | Need::Cover => (flees, "it never flees"),
            Need::FrozenMates => (
                self.game().info.freezes && flees && may_play(team, Role::Runner),
                "no team-mate is ever frozen",
            ),
            // A player who changes teams follows its new team's route.
            Need::Route => {
                (self.teams().iter().any(|any| any.route_length() > 0), "it has no route")
            }
            Need::Company => (self.seats() > 1, "it is alone"),
            Need::Bodies if self.seats() > 1 => {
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
