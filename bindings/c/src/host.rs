//! For a game that owns its physics: set the poses, step, and read the wishes.

use crate::DAINTE_NOBODY;
use crate::foreign::{DaintePoint, array, fill, needed};
use crate::game::DainteMatch;
use crate::status::{DainteStatus, Failure, guarded};
use dainte_sim::{CommandError, Point};
use std::mem::MaybeUninit;

/// Where your physics has put a player.
#[repr(C)]
pub struct DaintePose {
    /// The player's id.
    pub id: u32,
    /// Where it is. A position off the field is brought to its edge.
    pub position: DaintePoint,
    /// The way it faces, of any length. Zero keeps the heading that it has.
    pub heading: DaintePoint,
    /// How it moves, which others use to predict it.
    pub velocity: DaintePoint,
}

/// What a player wanted to do in the last step, before walls, bodies and its turn rate had their say.
#[repr(C)]
pub struct DainteWish {
    /// The player's id.
    pub id: u32,
    /// The way to face, of length 1.
    pub heading: DaintePoint,
    /// The velocity to have. It allows for the player's stamina.
    pub velocity: DaintePoint,
    /// 1 if that is at a run, and otherwise 0.
    pub runs: u32,
    /// Whom it chased or fled, or DAINTE_NOBODY.
    pub target: u32,
}

/// Puts players where your physics has them, whatever walls and bodies are there. If any pose is
/// refused, none is taken.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dainte_match_set_poses(
    game: Option<&mut DainteMatch>,
    poses: *const DaintePose,
    count: usize,
) -> DainteStatus {
    guarded(|| {
        // SAFETY: the array comes with its length, as the header asks.
        let game = &mut needed(game, "game")?.game;
        let poses = unsafe { array(poses, count, "poses") }?;
        for &DaintePose { id, position, heading, velocity } in poses {
            game.world().player(id).ok_or(CommandError::NoPlayer(id))?;
            if ![position, heading, velocity]
                .iter()
                .all(|&point| Point::from(point).length().is_finite())
            {
                return Err(Failure::argument(format!("the pose of player {id} is not finite")));
            }
        }
        for pose in poses {
            game.overrule(
                pose.id,
                pose.position.into(),
                pose.heading.into(),
                pose.velocity.into(),
            )?;
        }
        Ok(())
    })
}

/// Reads the wish of every player on the field, in order of their ids. Before a player's first step it is all zeros.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dainte_match_wishes(
    game: Option<&DainteMatch>,
    wishes: *mut DainteWish,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> DainteStatus {
    guarded(|| {
        let game = &needed(game, "game")?.game;
        let plain = |id| {
            let wish = game.wish(id)?;
            let heading = wish.heading.into();
            let velocity = wish.velocity.into();
            let target = wish.target.unwrap_or(DAINTE_NOBODY);
            Some(DainteWish { id, heading, velocity, runs: wish.runs.into(), target })
        };
        // SAFETY: the array comes with its capacity, as the header asks.
        unsafe { fill(wishes, capacity, count, || (0..game.world().next_id()).filter_map(plain)) }
    })
}
