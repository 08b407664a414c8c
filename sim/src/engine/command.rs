//! Commands from outside a match: from a game that embeds it, or from someone at the viewer.

use super::Match;
use crate::math::geometry::Point;
use crate::math::lanes::dispatch;
use crate::scenario::Waypoint;
use crate::spec::input::unknown_name;
use crate::spec::limits;
use crate::world::Slot;
use crate::world::{Message, NOBODY, Recipient};
use serde::{Deserialize, Serialize};

/// An order that can be given between any two ticks. A replay stores it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Command {
    /// Switches a player's brain off and steers it by hand, until another command for it. Its turn
    /// rate, its stamina and the rule at the edges still hold.
    Steer {
        /// Its id.
        player: u32,
        /// The way to go. Its length, up to 1, is the share of full speed.
        direction: Point,
        /// Run, while there is stamina.
        run: bool,
    },
    /// Hands the player with this id back to its brain.
    Release(u32),
    /// Gives a player somewhere to go and stay, in place of its route.
    Mission {
        /// Its id.
        player: u32,
        /// Where to, or nothing to end the mission.
        goal: Option<Waypoint>,
    },
    /// Gives the same mission to everyone in a category.
    GroupMission {
        /// The group's number.
        category: u32,
        /// Where to, or nothing to end their missions.
        goal: Option<Waypoint>,
    },
    /// Changes whom a player flocks with.
    SetCategory {
        /// Its id.
        player: u32,
        /// Its new group's number.
        category: u32,
    },
    /// Adds a player. [`Match::add_player`] also gives its id.
    Add {
        /// The index of its team.
        team: usize,
        /// Where, or nothing for a place in the team's base.
        position: Option<Point>,
    },
    /// Takes the player with this id off the field. A runner then counts as not surviving.
    Remove(u32),
    /// Sends the player with this id back to its team's base.
    Respawn(u32),
    /// Moves a player at once.
    Place {
        /// Its id.
        player: u32,
        /// Where to.
        position: Point,
        /// The way to face, of any length.
        heading: Point,
    },
    /// Changes a stat of everyone who has a team's stats.
    SetStat {
        /// The index of the team.
        team: usize,
        /// The name of the stat.
        stat: String,
        /// Its new value.
        value: f64,
    },
    /// Delivers a message, which brains read in the next tick.
    Post(Message),
    /// Has a player use one of the game's actions in the next tick, if its conditions hold then and
    /// its cooldown has run out.
    Act {
        /// Its id.
        player: u32,
        /// The name of the action.
        action: String,
        /// The point at which to launch any item, in place of what the action aims at.
        aim: Option<Point>,
    },
}

/// Why a command was refused. The match is as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum CommandError {
    /// No player on the field has this id.
    #[error("no player on the field has the id {0}")]
    NoPlayer(u32),
    /// No team has this index.
    #[error("no team has the index {0}")]
    NoTeam(usize),
    /// The place is off the field, in an obstacle or in another body, or the match is full.
    #[error("there is no room there")]
    NoRoom,
    /// The brain of the player with this id takes no notice of goals.
    #[error("the brain of player {0} does not follow missions; give its team the navigator brain")]
    NoMissions(u32),
    /// The match is over.
    #[error("the match is over")]
    Over,
    /// A value cannot be used, for this reason.
    #[error("{0}")]
    Invalid(String),
}

/// What has been done to a match from outside.
#[derive(Clone, Default)]
pub(super) struct Outside {
    /// The commands given since the last tick, and those given before that tick.
    pub pending: Vec<Command>,
    pub past: Vec<Command>,
    pub hands: Vec<Hand>,
    /// A host has moved somebody since the last tick.
    pub was_overruled: bool,
}

/// How a player is steered by hand.
#[derive(Clone, Copy)]
pub(super) struct Hand {
    pub player: u32,
    pub direction: Point,
    pub run: bool,
}

impl Match {
    /// Adds a player as [`Command::Add`] does, and gives its id.
    #[doc(hidden)]
    pub fn add_player(
        &mut self,
        team: usize,
        position: Option<Point>,
    ) -> Result<u32, CommandError> {
        let id = self.world.next_id();
        self.command(Command::Add { team, position }).map(|()| id)
    }

    /// Carries out a command at once.
    pub fn command(&mut self, command: Command) -> Result<(), CommandError> {
        if self.over {
            return Err(CommandError::Over);
        }
        match command {
            Command::Steer { player, direction, run } => {
                self.steer(player, usable(direction)?, run)?
            }
            Command::Release(player) => {
                let Slot { block, lane } = self.find(player)?;
                self.world.rosters[block].by_hand.set(lane, false);
                self.world.rosters[block].disturbed.set(lane, true);
            }
            Command::Mission { player, goal } => self.send(&[player], goal)?,
            Command::GroupMission { category, goal } => {
                let group = self.world.players().filter(|player| player.category == category);
                self.send(&group.map(|player| player.id).collect::<Vec<_>>(), goal)?;
            }
            Command::SetCategory { player, category } => {
                let Slot { block, lane } = self.find(player)?;
                self.world.rosters[block].category[lane] = category;
            }
            Command::Add { team, position } => self.add(team, position)?,
            Command::Remove(player) => {
                let slot = self.find(player)?;
                self.world.recount(slot, |roster| roster.present.set(slot.lane, false));
            }
            Command::Respawn(player) => {
                let slot = self.find(player)?;
                self.world.respawn(slot).then_some(()).ok_or(CommandError::NoRoom)?;
            }
            Command::Place { player, position, heading } => {
                let slot = self.find(player)?;
                let heading = usable(heading)?;
                if heading.length() < f32::EPSILON {
                    return Err(CommandError::Invalid("a heading needs a direction".into()));
                } else if !self.world.has_room(position, player) {
                    return Err(CommandError::NoRoom);
                }
                self.world.put(slot, position, heading.unit());
            }
            Command::SetStat { team, ref stat, value } => {
                let old =
                    &self.world.scenario.teams().get(team).ok_or(CommandError::NoTeam(team))?.stats;
                let stats =
                    old.with(stat, value).map_err(|error| CommandError::Invalid(error.into()))?;
                let changed = self.world.scenario.with_stats(team, stats);
                if !changed.has_field_of(&self.world.scenario) {
                    return Err(CommandError::Invalid(format!(
                        "places or sizes follow from {stat}, so it can change only between matches"
                    )));
                }
                self.world.restat(changed);
            }
            Command::Post(message) => self.post(message)?,
            Command::Act { player, ref action, aim } => {
                self.find(player)?;
                aim.map(usable).transpose()?;
                let own: Vec<_> = self.world.cooldowns_of(player).map(|(name, _)| name).collect();
                if !own.contains(&action.as_str()) {
                    return Err(CommandError::Invalid(unknown_name(
                        "action of this player",
                        action,
                        &own,
                    )));
                }
            }
        }
        self.outside.pending.push(command);
        Ok(())
    }

    fn find(&self, player: u32) -> Result<Slot, CommandError> {
        self.world.slot(player).ok_or(CommandError::NoPlayer(player))
    }

    /// Navigators listen only while they think, so those whom it is for do that at once.
    fn post(&mut self, message: Message) -> Result<(), CommandError> {
        usable(message.position)?;
        if let Recipient::Team(team) = message.to
            && team >= self.world.scenario.teams().len()
        {
            return Err(CommandError::NoTeam(team));
        }
        self.world.mail.post(message);
        dispatch!(self.world.isa, simd => for roster in self.world.rosters.iter_mut() {
            roster.disturbed |= roster.is_addressed(simd, message.to).flags();
        });
        Ok(())
    }

    fn steer(&mut self, player: u32, direction: Point, run: bool) -> Result<(), CommandError> {
        let Slot { block, lane } = self.find(player)?;
        self.world.rosters[block].by_hand.set(lane, true);
        self.outside.hands.retain(|hand| hand.player != player);
        self.outside.hands.push(Hand { player, direction, run });
        Ok(())
    }

    /// Writes the intents of the players who are steered by hand. Brains leave those lanes alone.
    pub(super) fn apply_hands(&mut self) {
        let Self { world, workspace, outside, .. } = self;
        outside.hands.retain(|&Hand { player, direction, run }| {
            let held = world
                .slot(player)
                .filter(|&Slot { block, lane }| world.rosters[block].by_hand.has(lane));
            let Some(Slot { block, lane }) = held else { return false };
            let intent = &mut workspace.work[block].intent;
            let run = run && direction != Point::ZERO;
            intent.aim.set(lane, direction);
            intent.pace[lane] = direction.length().min(1.0);
            intent.target[lane] = NOBODY;
            intent.run.set(lane, run);
            intent.rest.set(lane, !run);
            intent.sidestep.set(lane, false);
            intent.turn_at_walls.set(lane, false);
            true
        });
    }

    /// Presses the actions that commands have asked for since the last tick.
    pub(super) fn apply_presses(&mut self) {
        let actions = &self.world.scenario.script().names.actions;
        for command in &self.outside.past {
            if let Command::Act { player, action, aim } = command
                && let Some(Slot { block, lane }) = self.world.slot(*player)
                && let Some(action) = actions.iter().position(|name| name == action)
                && let Some(presses) = &mut self.workspace.work[block].presses
            {
                presses.pressers.set(lane, true);
                presses.urges[action][lane] = f32::MAX;
                presses.aimers.set(lane, aim.is_some());
                presses.aims.set(lane, aim.unwrap_or_default());
            }
        }
    }

    fn send(&mut self, players: &[u32], goal: Option<Waypoint>) -> Result<(), CommandError> {
        for &player in players {
            let Slot { block, lane } = self.find(player)?;
            let brain =
                &self.world.scenario.brains()[self.world.rosters[block].brain[lane] as usize];
            if goal.is_some() && !brain.info.follows_goals {
                return Err(CommandError::NoMissions(player));
            }
        }
        if let Some(Waypoint { position, radius }) = goal {
            usable(position).and(usable(Point::new(radius, radius)))?;
            if radius < 0.0 {
                return Err(CommandError::Invalid(format!(
                    "a radius must be 0 or more, not {radius}"
                )));
            }
        }
        for &player in players {
            let slot @ Slot { block, lane } = self.find(player)?;
            match (goal, self.world.goals.get(block)) {
                (Some(goal), _) => self.world.give_mission(slot, goal),
                (None, Some(goals)) => self.world.follow_route(slot, goals.leg[lane] as usize),
                (None, None) => {}
            }
        }
        Ok(())
    }

    fn add(&mut self, team: usize, position: Option<Point>) -> Result<(), CommandError> {
        self.world.scenario.teams().get(team).ok_or(CommandError::NoTeam(team))?;
        let id = self.world.next_id();
        if id >= limits::PLAYERS {
            return Err(CommandError::NoRoom);
        }
        let position = match position {
            Some(point) if self.world.has_room(point, id) => point,
            Some(_) => return Err(CommandError::NoRoom),
            None => self.world.place_in_base(team, id).ok_or(CommandError::NoRoom)?,
        };
        self.world.add(team, position);

        self.make_room();
        Ok(())
    }
}

/// A point whose squared length is a finite number.
pub(super) fn usable(point: Point) -> Result<Point, CommandError> {
    match point.is_finite() && point.length().is_finite() {
        true => Ok(point),
        false => {
            Err(CommandError::Invalid(format!("({}, {}) is not a usable point", point.x, point.y)))
        }
    }
}
