//! What a scenario can say but nobody can mean, as when a line is left out of a file.

use super::ground::Terrain;
use super::script::Script;
use super::script::parts::Verb;
use super::script::program::{Kin, Thing, Zone};
use super::{Scenario, Team, personality};
use crate::math::geometry::Bounds;
use crate::spec::definition::check::Checked;
use crate::spec::definition::{DefinitionError, Role};
use crate::spec::stats::StatKind;
use std::collections::BTreeSet;

impl Scenario {
    /// Refuses a scenario that plays, but whose figures would mislead: one in which a team is cut
    /// off from its goal, say, or in which a rule can never fire. The command does this to every
    /// file that a user writes.
    #[doc(hidden)]
    pub fn lint(&self) -> Checked {
        if let Some(doubt) = &self.arena().doubt {
            return Err(doubt.clone().at("arena"));
        }
        self.check_taggers()
            .and_then(|()| self.check_sides())
            .map_err(|error| error.at("teams"))?;
        for team in self.teams() {
            check_team(team).map_err(|error| error.at(team.name.as_str()).at("teams"))?;
        }
        self.script().lint(self.game().definition(), self.teams())?;
        self.check_doors().map_err(|error| error.at("doors").at("game"))?;
        self.check_ends_of_numbers()?;
        if self.is_navigable() {
            Ways::of(self).check()?;
        }
        Ok(())
    }

    /// Whether every match of a custom game must end in a draw.
    #[doc(hidden)]
    pub fn is_always_drawn(&self) -> bool {
        let script = self.script();
        script.is_whole_game && script.wins.is_empty() && !script.is_scored(0)
    }

    /// A number that shapes the level must give a game wherever it may evolve to.
    fn check_ends_of_numbers(&self) -> Checked {
        let stats = &self.teams()[0].stats;
        for (stat, _) in
            stats.layout().filter(|(stat, _)| stat.min < stat.max && self.is_shaped_by(stat.name))
        {
            for (key, end) in [("min", stat.min), ("max", stat.max)] {
                let checked = stats
                    .with(stat.name, end)
                    .and_then(|stats| self.with_stats(0, stats).check_numbers());
                checked.map_err(|cause| {
                    DefinitionError::new(cause).at(key).at(stat.name).at("numbers")
                })?;
            }
        }
        Ok(())
    }

    /// A door that is drawn over a wall would open onto that wall.
    fn check_doors(&self) -> Checked {
        for door in self.script().doors.all.iter().filter(|door| door.lock.is_some()) {
            let Bounds { low, high } = Bounds::of(door.outline.iter().flatten().copied());
            if self.arena().is_touched((low + high) / 2.0, 0.0) {
                let cause = "this door lies on a wall, so it would open no way; leave a gap in the wall for it";
                return Err(DefinitionError::new(cause).at("at").at(door.name.as_str()));
            }
        }
        Ok(())
    }

    fn check_taggers(&self) -> Checked {
        let has_taggers = self.teams().iter().any(|team| team.role == Role::Tagger);
        if self.game().info.tags && !has_taggers {
            return Err(DefinitionError::new(format!(
                "rules = {:?} needs a team with role = \"tagger\"; a file that names any team has no others",
                self.game().rules()
            )));
        }
        Ok(())
    }

    /// Where a file names two sides, a team that names none has most likely lost its line.
    fn check_sides(&self) -> Checked {
        let named: BTreeSet<_> =
            self.teams().iter().filter_map(|team| team.given.side.as_deref()).collect();
        let is_stray = |team: &&Team| !named.contains(self.sides()[team.side].as_str());
        match self.teams().iter().find(is_stray) {
            Some(Team { name, .. }) if named.len() >= 2 => {
                let choices: Vec<_> = named.iter().map(|side| format!("{side:?}")).collect();
                let cause = format!(
                    "team {name:?} has no side; give it side = {}, or side = {name:?} if it is to play alone",
                    choices.join(" or ")
                );
                Err(DefinitionError::new(cause).at(name.as_str()))
            }
            _ => Ok(()),
        }
    }
}

fn check_team(team: &Team) -> Checked {
    if team.route_length() > 0 && !team.stats.brain.follows_goals {
        let cause = format!(
            "team {:?} has a route, which the {} brain does not follow; use brain = \"navigator\" or \"steering\"",
            team.name,
            team.stats.brain()
        );
        return Err(DefinitionError::new(cause).at("brain"));
    }
    if team.stats.entries().any(|(stat, values)| stat.kind == StatKind::Skill && values[0] > 1.0) {
        return Err(DefinitionError::new("skill goes from 0 to 1, which is perfect")
            .at("skill")
            .at("stats"));
    }
    personality::check_ranges(&team.given, &team.stats)
}

/// Who can get where.
struct Ways<'a> {
    scenario: &'a Scenario,
    terrain: Terrain<'a>,
    /// For each team, the regions that it starts in. There are none where all the ground is joined.
    homes: Vec<BTreeSet<u32>>,
}

impl<'a> Ways<'a> {
    fn of(scenario: &'a Scenario) -> Self {
        let terrain = Terrain::new(scenario.arena(), scenario.game().body_radius as f32);
        let home_of = |team: &Team| match team.most_players() {
            0 => BTreeSet::new(),
            _ => terrain.regions_of(&team.base),
        };
        Self { scenario, homes: scenario.teams().iter().map(home_of).collect(), terrain }
    }

    fn check(&self) -> Checked {
        for (index, team) in self.scenario.teams().iter().enumerate() {
            self.check_route(index)
                .and_then(|()| self.check_hunters(index))
                .map_err(|error| error.at(team.name.as_str()).at("teams"))?;
        }
        let script = self.scenario.script();
        if script.is_whole_game && script.ever(|verb| matches!(verb, Verb::Teleport(_))) {
            return Ok(());
        }
        self.check_wants(script)
    }

    fn cut_off(&self, who: &str, goal: &str) -> DefinitionError {
        let reason = match self.scenario.game().body_radius {
            0.0 => "walls lie all the way between".to_owned(),
            radius => format!("no gap is wide enough for a body of radius {radius} m"),
        };
        DefinitionError::new(format!("{who} cannot reach {goal}, as {reason}"))
    }

    fn check_route(&self, index: usize) -> Checked {
        let team = &self.scenario.teams()[index];
        let arena = self.scenario.arena();
        if team.most_players() == 0 || arena.walls.is_none() {
            return Ok(());
        }
        for leg in 0..team.route_length() {
            let mut served = BTreeSet::new();
            let waypoint = format!("waypoint {}", leg + 1);
            for place in team.places(leg) {
                let paths = self.scenario.paths();
                let spot = paths.spot_near(place.position);
                let Some(spot) =
                    spot.filter(|spot| spot.point.distance(place.position) <= place.radius)
                else {
                    let [x, y] = arena.to_map(place.position);
                    let cause = format!("{waypoint}, at ({x:.1}, {y:.1}), has no room to stand in");
                    return Err(DefinitionError::new(cause).at(leg).at("route"));
                };
                served.extend(self.terrain.regions().and_then(|regions| regions.near(spot.point)));
            }
            let home = &self.homes[index];
            if !team.places(leg).is_empty() && !home.is_subset(&served) {
                let part = if home.is_disjoint(&served) { "" } else { "a part of " };
                let who = format!("{part}team {:?}", team.name);
                return Err(self.cut_off(&who, &waypoint).at(leg).at("route"));
            }
        }
        Ok(())
    }

    /// Runners whom no tagger can get to would survive every match.
    fn check_hunters(&self, index: usize) -> Checked {
        let teams = self.scenario.teams();
        if !self.scenario.game().info.tags || teams[index].role != Role::Runner {
            return Ok(());
        }
        let hunted = self.homes_of(|team| teams[team].role == Role::Tagger);
        let home = &self.homes[index];
        if hunted.is_empty() || home.is_subset(&hunted) {
            return Ok(());
        }
        let part = if home.is_disjoint(&hunted) { "" } else { "a part of " };
        let goal = format!("{part}the base of team {:?}", teams[index].name);
        Err(self.cut_off("the taggers", &goal).at("base"))
    }

    fn homes_of(&self, is_meant: impl Fn(usize) -> bool) -> BTreeSet<u32> {
        let meant = self.homes.iter().enumerate().filter(|(team, _)| is_meant(*team));
        meant.flat_map(|(_, home)| home).copied().collect()
    }

    fn check_wants(&self, game: &Script) -> Checked {
        let teams = self.scenario.teams();
        for (name, want) in game.names.wants.iter().zip(&game.wants) {
            // Whoever stops short of a thing may be meant to keep a gap, as across a net or a moat.
            if want.is_aversion() || want.trigger.within.is_some() {
                continue;
            }
            for &team in want.trigger.teams.iter() {
                let side = teams[team].side;
                let (goal, regions) = match &want.trigger.thing {
                    Some(Thing::Zone(Zone::Named(zone))) => (
                        format!("the zone {:?}", game.names.zones[zone.for_side(side)]),
                        self.terrain.regions_of(&game.zones[zone.for_side(side)].shape),
                    ),
                    Some(Thing::Items(kind)) if !game.launches(kind.for_side(side)) => (
                        format!("the item {:?}", game.names.items[kind.for_side(side)]),
                        self.terrain.regions_of(&game.items[kind.for_side(side)].home.shape),
                    ),
                    Some(Thing::Players(whom)) if whom.kin != Kin::Friends => {
                        let is_meant = |other| {
                            whom.teams.contains(&other) && whom.kin.holds(side, teams[other].side)
                        };
                        let goal =
                            if whom.kin == Kin::Enemies { "any enemy" } else { "those players" };
                        (goal.to_owned(), self.homes_of(is_meant))
                    }
                    _ => continue,
                };
                let home = &self.homes[team];
                if !home.is_empty() && !regions.is_empty() && home.is_disjoint(&regions) {
                    let who = format!("team {:?}", teams[team].name);
                    let error = self.cut_off(&who, &format!("{goal}, which it wants"));
                    return Err(error.at(name.as_str()).at("wants").at("game"));
                }
            }
        }
        Ok(())
    }
}
