//! A match's life: starting, stepping, snapshots and its replay.

use crate::foreign::{fill, needed};
use crate::scenario::DainteScenario;
use crate::status::{DainteStatus, Failure, guarded};
use dainte_sim::Match;
use dainte_sim::internal::Options;
use dainte_sim::internal::replay::Recorder;
use std::mem::MaybeUninit;

/// One match. Its scenario, its seed and the commands that it is given fix every bit of it.
pub struct DainteMatch {
    pub(crate) game: Match,
    recorder: Option<Recorder<Vec<u8>>>,
    /// What the last recorder made.
    replay: Option<Vec<u8>>,
}

impl DainteMatch {
    fn boxed(game: Match) -> Box<Self> {
        Box::new(Self { game, recorder: None, replay: None })
    }
}

/// Spawns the players. With a seed of N, it is the match of `dainte play --seed N`.
#[unsafe(no_mangle)]
pub extern "C" fn dainte_match_new(
    scenario: Option<&DainteScenario>,
    seed: u64,
    game: Option<&mut MaybeUninit<Box<DainteMatch>>>,
) -> DainteStatus {
    guarded(|| {
        let scenario = &needed(scenario, "scenario")?.scenario;
        let out = needed(game, "game")?;
        let mut game = Match::try_new(scenario, seed, Options::default().with_one_thread(true))
            .map_err(Failure::refused)?;
        game.keep_wishes();
        out.write(DainteMatch::boxed(game));
        Ok(())
    })
}

/// Frees a match or a snapshot. Null is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn dainte_match_free(game: Option<Box<DainteMatch>>) {
    drop(game);
}

/// Plays one tick, unless the match is over. It writes 1 to `is_over` if it is over now, and otherwise 0.
#[unsafe(no_mangle)]
pub extern "C" fn dainte_match_step(
    game: Option<&mut DainteMatch>,
    is_over: Option<&mut MaybeUninit<u32>>,
) -> DainteStatus {
    guarded(|| {
        let DainteMatch { game, recorder, .. } = needed(game, "game")?;
        let is_over = needed(is_over, "is_over")?;
        game.step();
        is_over.write(game.is_over().into());
        recorder.iter_mut().try_for_each(|recorder| recorder.record(game)).map_err(Failure::refused)
    })
}

/// Makes a snapshot, which is a match that would go on exactly as this one does. It has no replay.
#[unsafe(no_mangle)]
pub extern "C" fn dainte_match_snapshot(
    game: Option<&DainteMatch>,
    snapshot: Option<&mut MaybeUninit<Box<DainteMatch>>>,
) -> DainteStatus {
    guarded(|| {
        needed(snapshot, "snapshot")?.write(DainteMatch::boxed(needed(game, "game")?.game.clone()));
        Ok(())
    })
}

/// Takes a match back to a snapshot, which stays as it is. It is refused while a replay is being recorded,
/// and if the two were not made from the same `DainteScenario`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dainte_match_restore(
    game: *mut DainteMatch,
    snapshot: *const DainteMatch,
) -> DainteStatus {
    guarded(|| {
        // SAFETY: each is null or a live match. The two may be the same, so the first borrow ends before the second begins.
        let earlier = needed(unsafe { snapshot.as_ref() }, "snapshot")?.game.clone();
        // SAFETY: as above, and the caller has this match to itself.
        let present = needed(unsafe { game.as_mut() }, "game")?;
        if !earlier.scenario_at_spawn().is_clone_of(present.game.scenario_at_spawn()) {
            return Err(Failure::argument("the snapshot is of a match of another scenario"));
        }
        if present.recorder.is_some() {
            return Err(Failure::refused(
                "a replay cannot go back in time; take it with dainte_match_replay first",
            ));
        }
        present.game = earlier;
        Ok(())
    })
}

/// Starts to record a replay, with a frame `every` so many ticks. Call it before the first step.
#[unsafe(no_mangle)]
pub extern "C" fn dainte_match_record(game: Option<&mut DainteMatch>, every: u32) -> DainteStatus {
    guarded(|| {
        let DainteMatch { game, recorder, .. } = needed(game, "game")?;
        if every == 0 {
            return Err(Failure::argument("every must be at least 1"));
        }
        *recorder = Some(Recorder::new(Vec::new(), game, every).map_err(Failure::refused)?);
        Ok(())
    })
}

/// Ends the recording, even if the array is too short, and reads the bytes of a .replay file.
/// They can be read again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dainte_match_replay(
    game: Option<&mut DainteMatch>,
    bytes: *mut u8,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> DainteStatus {
    guarded(|| {
        let DainteMatch { game, recorder, replay } = needed(game, "game")?;
        let count = needed(count, "count")?;
        if let Some(recorder) = recorder.take() {
            *replay = Some(recorder.finish(game).map_err(Failure::refused)?);
        }
        let replay = replay.as_ref().ok_or_else(|| {
            Failure::refused("nothing was recorded; call dainte_match_record first")
        })?;
        // SAFETY: the array comes with its capacity, as the header asks.
        unsafe { fill(bytes, capacity, Some(count), || replay.iter().copied()) }
    })
}
