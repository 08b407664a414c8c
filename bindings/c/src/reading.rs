//! Reading the present frame of a match.

use crate::DAINTE_NOBODY;
use crate::foreign::{DaintePoint, fill, needed, text};
use crate::game::DainteMatch;
use crate::status::{DainteStatus, Failure, guarded};
use dainte_sim::internal::settings::unknown_name;
use dainte_sim::{CommandError, Event, EventKind, Item, Player, Role};
use std::ffi::c_char;
use std::mem::MaybeUninit;

/// What a player is in a game of tag.
#[repr(C)]
pub enum DainteRole {
    /// It neither chases nor flees.
    Neutral = 0,
    /// It chases.
    Tagger = 1,
    /// It flees.
    Runner = 2,
}

/// A player on the field.
#[repr(C)]
pub struct DaintePlayer {
    /// It keeps this for the whole match.
    pub id: u32,
    /// The index of its present team.
    pub team: u32,
    /// Its present role.
    pub role: DainteRole,
    /// Where it is.
    pub position: DaintePoint,
    /// The way it faces, of length 1.
    pub heading: DaintePoint,
    /// How it moved in the last tick.
    pub velocity: DaintePoint,
    /// Seconds of running that it has left.
    pub stamina: f32,
    /// Whom it chased or fled, or DAINTE_NOBODY.
    pub target: u32,
    /// 1 if it is frozen, and otherwise 0.
    pub is_frozen: u32,
}

/// What kind of thing happened to a player.
#[repr(C)]
pub enum DainteEventKind {
    /// It was tagged.
    Tag = 0,
    /// It was freed after being frozen.
    Thaw = 1,
    /// It reached the end of its route, and left.
    Arrive = 2,
    /// It was sent back to its base.
    Respawn = 3,
    /// A rule of a custom game announced something.
    Named = 4,
    /// It used an action, or somebody used one on it.
    Act = 5,
    /// An item that somebody had launched ran into it.
    Hit = 6,
}

/// Something that happened in the last tick.
#[repr(C)]
pub struct DainteEvent {
    /// What happened.
    pub kind: DainteEventKind,
    /// Its index among the names of the events, the actions or the items, and otherwise DAINTE_NOBODY.
    pub name: u32,
    /// Whom it happened to, or DAINTE_NOBODY for an event of an item or of the match.
    pub player: u32,
    /// Who did it, or DAINTE_NOBODY.
    pub by: u32,
    /// Where the player was.
    pub position: DaintePoint,
}

/// An item of a custom game.
#[repr(C)]
pub struct DainteItem {
    /// Its index among the items' names.
    pub kind: u32,
    /// Who carries it, or DAINTE_NOBODY.
    pub carrier: u32,
    /// Where it is.
    pub position: DaintePoint,
}

/// Reads every player on the field, in order of their ids.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dainte_match_players(
    game: Option<&DainteMatch>,
    players: *mut DaintePlayer,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> DainteStatus {
    let plain = |player: Player| DaintePlayer {
        id: player.id,
        team: player.team as u32,
        role: match player.role {
            Role::Tagger => DainteRole::Tagger,
            Role::Runner => DainteRole::Runner,
            _ => DainteRole::Neutral,
        },
        position: player.position.into(),
        heading: player.heading.into(),
        velocity: player.velocity.into(),
        stamina: player.stamina,
        target: player.target.unwrap_or(DAINTE_NOBODY),
        is_frozen: player.frozen.into(),
    };
    guarded(|| {
        let world = needed(game, "game")?.game.world();
        // SAFETY: the array comes with its capacity, as the header asks.
        unsafe { fill(players, capacity, count, || world.players().map(plain)) }
    })
}

/// Reads what happened in the last step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dainte_match_events(
    game: Option<&DainteMatch>,
    events: *mut DainteEvent,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> DainteStatus {
    let plain = |event: &Event| DainteEvent {
        kind: match event.kind {
            EventKind::Tag => DainteEventKind::Tag,
            EventKind::Thaw => DainteEventKind::Thaw,
            EventKind::Arrive => DainteEventKind::Arrive,
            EventKind::Respawn => DainteEventKind::Respawn,
            EventKind::Act => DainteEventKind::Act,
            EventKind::Hit => DainteEventKind::Hit,
            _ => DainteEventKind::Named,
        },
        name: event.name.unwrap_or(DAINTE_NOBODY),
        player: event.player,
        by: event.by.unwrap_or(DAINTE_NOBODY),
        position: event.position.into(),
    };
    guarded(|| {
        let game = &needed(game, "game")?.game;
        // SAFETY: the array comes with its capacity, as the header asks.
        unsafe { fill(events, capacity, count, || game.events().iter().map(plain)) }
    })
}

/// Reads the items that lie on the field or are carried.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dainte_match_items(
    game: Option<&DainteMatch>,
    items: *mut DainteItem,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> DainteStatus {
    let plain = |item: Item| DainteItem {
        kind: item.kind as u32,
        carrier: item.carrier.unwrap_or(DAINTE_NOBODY),
        position: item.position.into(),
    };
    guarded(|| {
        let world = needed(game, "game")?.game.world();
        // SAFETY: the array comes with its capacity, as the header asks.
        unsafe { fill(items, capacity, count, || world.items().map(plain)) }
    })
}

/// Reads a custom game's scores: all those of the first side, then those of the second, and so on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dainte_match_scores(
    game: Option<&DainteMatch>,
    scores: *mut f64,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> DainteStatus {
    guarded(|| {
        let world = needed(game, "game")?.game.world();
        let all = || {
            (0..world.scenario().sides().len())
                .flat_map(|side| world.scores_of(side))
                .map(|(_, score)| score)
        };
        // SAFETY: the array comes with its capacity, as the header asks.
        unsafe { fill(scores, capacity, count, all) }
    })
}

/// Reads a player's states in a custom game, in the order of their names. One who has left keeps its last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dainte_match_states(
    game: Option<&DainteMatch>,
    player: u32,
    states: *mut f32,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> DainteStatus {
    guarded(|| {
        let world = needed(game, "game")?.game.world();
        if player >= world.next_id() {
            return Err(CommandError::NoPlayer(player).into());
        }
        // SAFETY: the array comes with its capacity, as the header asks.
        unsafe { fill(states, capacity, count, || world.state_of(player).map(|(_, value)| value)) }
    })
}

/// Reads the seconds until a player on the field can use each action again, in the order of their
/// names. It is -1 for an action that the player does not have.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dainte_match_cooldowns(
    game: Option<&DainteMatch>,
    player: u32,
    seconds: *mut f32,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> DainteStatus {
    guarded(|| {
        let world = needed(game, "game")?.game.world();
        world.player(player).ok_or(CommandError::NoPlayer(player))?;
        let left = |action| {
            world
                .cooldowns_of(player)
                .find(|(own, _)| *own == action)
                .map_or(-1.0, |(_, left)| left)
        };
        let actions = &world.scenario().game().definition().actions;
        // SAFETY: the array comes with its capacity, as the header asks.
        unsafe { fill(seconds, capacity, count, || actions.names().map(left)) }
    })
}

/// Reads for each door, in the order of their names, the share of the players to whom it is open.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dainte_match_doors(
    game: Option<&DainteMatch>,
    shares: *mut f32,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> DainteStatus {
    guarded(|| {
        let open = needed(game, "game")?.game.world().openness_of_doors();
        // SAFETY: the array comes with its capacity, as the header asks.
        unsafe { fill(shares, capacity, count, || open.iter().copied()) }
    })
}

/// Reads the velocity of each item, in the order of `dainte_match_items`. It is zero unless the item has been launched.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dainte_match_item_velocities(
    game: Option<&DainteMatch>,
    velocities: *mut DaintePoint,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> DainteStatus {
    guarded(|| {
        let world = needed(game, "game")?.game.world();
        // SAFETY: the array comes with its capacity, as the header asks.
        unsafe {
            fill(velocities, capacity, count, || world.items().map(|item| item.velocity.into()))
        }
    })
}

/// Reads a metric of the match so far, such as "survivors.wins" or "duration". It is refused if a
/// formula of a custom game gave no number, which also ends the match.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dainte_match_metric(
    game: Option<&DainteMatch>,
    name: *const c_char,
    value: Option<&mut MaybeUninit<f64>>,
) -> DainteStatus {
    guarded(|| {
        // SAFETY: text ends with a zero byte, as the header asks.
        let name = unsafe { text(name, "name") }?;
        let outcome = needed(game, "game")?.game.outcome();
        outcome.fault.map_or(Ok(()), |fault| Err(Failure::refused(fault)))?;
        let names: Vec<_> = outcome.metrics.iter().map(|(name, _)| name).collect();
        let found = outcome
            .metrics
            .get(name)
            .ok_or_else(|| Failure::argument(unknown_name("metric", name, &names)))?;
        needed(value, "value")?.write(found);
        Ok(())
    })
}

/// Reads a digest of all the match's state, which is the same on every processor. `dainte play --hash` prints it too.
#[unsafe(no_mangle)]
pub extern "C" fn dainte_match_hash(
    game: Option<&DainteMatch>,
    hash: Option<&mut MaybeUninit<u64>>,
) -> DainteStatus {
    guarded(|| {
        needed(hash, "hash")?.write(needed(game, "game")?.game.state_hash());
        Ok(())
    })
}
