//! Finding out why a player in a replay acts, by playing its match again on another thread.

use crate::clip::Clip;
use crate::scene::{Insight, Moment};
use crate::task::Task;
use dainte::Registry;
use dainte_sim::internal::replay::Rerun;
use eframe::egui::Context;

/// A player and a tick.
type Question = (u32, u32);

#[derive(Default)]
pub struct Probe {
    /// It travels with the task while one is at work.
    rerun: Option<Rerun>,
    task: Task<(Rerun, Question, Insight)>,
    answer: Option<(Question, Insight)>,
    /// Why the match cannot be played again.
    lack: Option<String>,
}

impl Probe {
    /// The latest that is known of the player, which may be of a moment ago.
    pub fn insight(
        &mut self,
        context: &Context,
        registry: &Registry,
        clip: &Clip,
        moment: &Moment,
        player: u32,
    ) -> Insight {
        match self.task.poll() {
            Some(Ok((rerun, question, insight))) => {
                (self.rerun, self.answer) = (Some(rerun), Some((question, insight)))
            }
            Some(Err(error)) => {
                self.lack = Some(format!(
                    "These are its first team's stats, and forces cannot be shown: {error}."
                ))
            }
            None => {}
        }
        let question @ (_, tick) = (player, clip.replay.marks()[clip.index_at(moment.time)].tick);
        if self.lack.is_none()
            && !self.task.is_busy()
            && self.answer.as_ref().is_none_or(|answer| answer.0 != question)
        {
            let rerun = self.rerun.take();
            let origin = clip.origin.clone();
            let registry = registry.clone();
            self.task = Task::start(context, move || {
                let failed = |error: dainte_sim::internal::replay::RerunError| {
                    dainte::Error::Failed(error.to_string())
                };
                let mut rerun = match rerun {
                    Some(rerun) => rerun,
                    None => Rerun::new(&Clip::open(String::new(), origin)?.replay, registry.sim())
                        .map_err(failed)?,
                };
                let insight = Insight::of(rerun.at(tick).map_err(failed)?, player);
                Ok((rerun, question, insight))
            });
        }
        match &self.answer {
            Some((_, insight)) if insight.player == player && self.lack.is_none() => {
                insight.clone()
            }
            _ => {
                let stored = moment
                    .player(player)
                    .map_or(&[][..], |state| &clip.stage.header.teams[state.origin].stats);
                let stats =
                    stored.iter().map(|(name, value)| (name.clone(), *value as f32)).collect();
                Insight { player, stats, lack: self.lack.clone(), ..Insight::default() }
            }
        }
    }
}
