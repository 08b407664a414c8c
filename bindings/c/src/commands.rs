//! Commands from outside. Each takes effect at once, and a replay stores it.

use crate::DAINTE_NOBODY;
use crate::foreign::{DaintePoint, needed, text};
use crate::game::DainteMatch;
use crate::status::{DainteStatus, Failure, guarded};
use dainte_sim::{Command, Message, Point, Recipient, Waypoint};
use std::ffi::c_char;
use std::mem::MaybeUninit;

fn give(game: Option<&mut DainteMatch>, command: Command) -> DainteStatus {
    guarded(|| Ok(needed(game, "game")?.game.command(command)?))
}

fn finite(position: DaintePoint) -> Result<Point, Failure> {
    match position.x.is_finite() && position.y.is_finite() {
        true => Ok(position.into()),
        false => Err(Failure::argument("the position is not finite")),
    }
}

fn waypoint(goal: Option<&DaintePoint>, radius: f32) -> Option<Waypoint> {
    goal.map(|&goal| Waypoint::new(goal.into(), radius))
}

/// Steers a player by hand until it is released. The direction's length, up to 1, is the share of
/// full speed. Unless `run` is 0, it runs while it has stamina.
#[unsafe(no_mangle)]
pub extern "C" fn dainte_match_steer(
    game: Option<&mut DainteMatch>,
    player: u32,
    direction: DaintePoint,
    run: u32,
) -> DainteStatus {
    give(game, Command::Steer { player, direction: direction.into(), run: run != 0 })
}

/// Has a player use the action with this name in the next tick, if the game allows that then. With an
/// `aim`, whatever it launches goes to that point. With null, it goes where the action says.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dainte_match_act(
    game: Option<&mut DainteMatch>,
    player: u32,
    action: *const c_char,
    aim: Option<&DaintePoint>,
) -> DainteStatus {
    guarded(|| {
        // SAFETY: text ends with a zero byte, as the header asks.
        let action = unsafe { text(action, "action") }?.to_owned();
        let aim = aim.copied().map(finite).transpose()?;
        Ok(needed(game, "game")?.game.command(Command::Act { player, action, aim })?)
    })
}

/// Hands a player back to its brain.
#[unsafe(no_mangle)]
pub extern "C" fn dainte_match_release(
    game: Option<&mut DainteMatch>,
    player: u32,
) -> DainteStatus {
    give(game, Command::Release(player))
}

/// Sends a player to within `radius` of a goal, to stay there. A null goal ends its mission.
#[unsafe(no_mangle)]
pub extern "C" fn dainte_match_send(
    game: Option<&mut DainteMatch>,
    player: u32,
    goal: Option<&DaintePoint>,
    radius: f32,
) -> DainteStatus {
    give(game, Command::Mission { player, goal: waypoint(goal, radius) })
}

/// The same for everyone in a category, which by default is the index of their team.
#[unsafe(no_mangle)]
pub extern "C" fn dainte_match_send_group(
    game: Option<&mut DainteMatch>,
    category: u32,
    goal: Option<&DaintePoint>,
    radius: f32,
) -> DainteStatus {
    give(game, Command::GroupMission { category, goal: waypoint(goal, radius) })
}

/// Changes whom a player flocks with and is sent with.
#[unsafe(no_mangle)]
pub extern "C" fn dainte_match_set_category(
    game: Option<&mut DainteMatch>,
    player: u32,
    category: u32,
) -> DainteStatus {
    give(game, Command::SetCategory { player, category })
}

/// Adds a player to a team, and writes its id. With a null position it starts in the team's base.
#[unsafe(no_mangle)]
pub extern "C" fn dainte_match_add(
    game: Option<&mut DainteMatch>,
    team: u32,
    position: Option<&DaintePoint>,
    player: Option<&mut MaybeUninit<u32>>,
) -> DainteStatus {
    guarded(|| {
        let game = &mut needed(game, "game")?.game;
        let id = needed(player, "player")?;
        id.write(game.add_player(team as usize, position.copied().map(finite).transpose()?)?);
        Ok(())
    })
}

/// Takes a player off the field.
#[unsafe(no_mangle)]
pub extern "C" fn dainte_match_remove(game: Option<&mut DainteMatch>, player: u32) -> DainteStatus {
    give(game, Command::Remove(player))
}

/// Sends a player back to its team's base.
#[unsafe(no_mangle)]
pub extern "C" fn dainte_match_respawn(
    game: Option<&mut DainteMatch>,
    player: u32,
) -> DainteStatus {
    give(game, Command::Respawn(player))
}

/// Moves a player at once, if there is room for it there.
#[unsafe(no_mangle)]
pub extern "C" fn dainte_match_place(
    game: Option<&mut DainteMatch>,
    player: u32,
    position: DaintePoint,
    heading: DaintePoint,
) -> DainteStatus {
    guarded(|| {
        Ok(needed(game, "game")?.game.command(Command::Place {
            player,
            position: finite(position)?,
            heading: heading.into(),
        })?)
    })
}

/// Changes a stat, such as "run_speed", for everyone who has a team's stats.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dainte_match_set_stat(
    game: Option<&mut DainteMatch>,
    team: u32,
    stat: *const c_char,
    value: f64,
) -> DainteStatus {
    guarded(|| {
        // SAFETY: text ends with a zero byte, as the header asks.
        let stat = unsafe { text(stat, "stat") }?.to_owned();
        Ok(needed(game, "game")?.game.command(Command::SetStat {
            team: team as usize,
            stat,
            value,
        })?)
    })
}

/// Tells a team that an enemy has been seen at a position, as a player's call would.
#[unsafe(no_mangle)]
pub extern "C" fn dainte_match_alert(
    game: Option<&mut DainteMatch>,
    team: u32,
    enemy: u32,
    position: DaintePoint,
) -> DainteStatus {
    let message = Message::new(
        DAINTE_NOBODY,
        Recipient::Team(team as usize),
        Message::SIGHTING,
        position.into(),
    );
    give(game, Command::Post(message.about(enemy)))
}
