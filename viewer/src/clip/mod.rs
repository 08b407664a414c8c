//! A replay that is ready to be shown at any moment, from a file or played for the purpose.

mod ahead;

use crate::scene::{Moment, Paths, Stage, TRAIL_FRAMES};
use ahead::Ahead;
use dainte::internal::{Pick, Recording, ReplayInput, outcome};
use dainte::{Error, Registry};
use dainte_sim::internal::replay::{Frame, Replay};
use std::collections::BTreeMap;
use std::sync::Arc;

/// With more players than this, trails hide the field and cost too much to fetch.
const MOST_TRAILED: u32 = 1_200;
const FRAMES_AHEAD: usize = 4;
/// A whole path has at most about this many points.
const PATH_FRAMES: usize = 1_000;

pub struct Clip {
    pub title: String,
    pub origin: Recording,
    pub stage: Stage,
    pub replay: Replay<Box<dyn ReplayInput>>,
    /// The frames round the last moment shown.
    frames: BTreeMap<usize, Arc<Frame>>,
    /// Only for a crowd.
    ahead: Option<Ahead>,
    /// Why the last moment could not be read.
    unreadable: Option<String>,
}

impl Clip {
    /// It may play a whole match, so the window calls it on another thread.
    pub fn load(pick: Pick, registry: &Registry) -> Result<Self, Error> {
        Self::open(pick.title(), pick.recording(registry)?)
    }

    pub fn open(title: String, origin: Recording) -> Result<Self, Error> {
        let mut replay = origin.open(&title)?;
        let first = replay
            .header()
            .board
            .is_some()
            .then(|| replay.frame(0).ok())
            .flatten()
            .unwrap_or_default();
        let is_crowd = replay.marks()[0].census.players() > MOST_TRAILED;
        Ok(Self {
            ahead: is_crowd.then(|| origin.open(&title).map(Ahead::start)).transpose()?,
            stage: Stage::new(replay.header().clone()).starting_with(&first),
            title,
            origin,
            replay,
            frames: BTreeMap::new(),
            unreadable: None,
        })
    }

    pub fn duration(&self) -> f64 {
        self.time_of(usize::MAX)
    }

    /// Its title, and once the match is over by this time, who won and when.
    pub fn caption(&self, title: &str, time: f64) -> String {
        if time < self.duration() || self.replay.metrics().is_empty() {
            return title.to_owned();
        }
        format!("{title}. {}", outcome(&self.replay))
    }

    /// The time of a stored frame, or of the last.
    pub fn time_of(&self, index: usize) -> f64 {
        let marks = self.replay.marks();
        f64::from(marks[index.min(marks.len() - 1)].tick) * self.stage.header.tick
    }

    /// The last stored frame by a time.
    pub fn index_at(&self, time: f64) -> usize {
        let tick = time / self.stage.header.tick + 1e-6;
        self.replay.marks().partition_point(|mark| f64::from(mark.tick) <= tick).saturating_sub(1)
    }

    pub fn damage(&self) -> Option<String> {
        self.unreadable.clone().or(self.replay.damage().map(ToString::to_string))
    }

    /// Where everyone went, as far as the replay is sound. It reads all of it.
    pub fn whole_paths(&mut self) -> Paths {
        let mut paths = Paths::default();
        let frames = self.replay.marks().len();
        let indices = (0..frames).step_by(frames.div_ceil(PATH_FRAMES)).chain([frames - 1]);
        indices
            .map_while(|index| self.replay.frame(index).ok())
            .for_each(|frame| paths.extend(&frame));
        paths
    }

    /// In a damaged stretch the field is empty, and [`Self::damage`] says why.
    pub fn moment(&mut self, time: f64) -> Moment {
        let index = self.index_at(time);
        let marks = self.replay.marks();
        let trail = if self.ahead.is_none() { TRAIL_FRAMES } else { 0 };
        let wanted = index.saturating_sub(trail)..marks.len().min(index + 2);
        let coming = wanted.end..marks.len().min(wanted.end + FRAMES_AHEAD);
        if let Some(ahead) = &mut self.ahead {
            self.frames.extend(ahead.exchange(coming.clone()));
        }
        self.frames.retain(|index, _| (wanted.start..coming.end).contains(index));
        for index in wanted {
            if !self.frames.contains_key(&index) {
                let frame = self
                    .replay
                    .frame(index)
                    .map_err(|error| self.unreadable = Some(error.to_string()));
                self.frames.insert(index, Arc::new(frame.unwrap_or_default()));
            }
        }
        let start = self.time_of(index);
        let end = self.time_of(index + 1);
        let share =
            if end > start { ((time - start) / (end - start)).clamp(0.0, 1.0) } else { 0.0 };
        let past = self.frames.range(..=index).map(|(_, frame)| frame.clone()).collect();
        Moment::new(
            time,
            past,
            self.frames.get(&(index + 1)).map(|next| (&**next, share as f32)),
            self.replay.events(),
            self.stage.header.tick,
        )
    }
}
