//! Matches of the open document that play in the background, and what they have come to so far.

use super::Game;
use dainte::analysis::Estimate;
use dainte::internal::{Sampling, Stop};
use dainte::{Error, Evaluator};
use eframe::egui::Context;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

/// Figures come about this often, once the first have.
const REFRESH: Duration = Duration::from_millis(120);
const FIRST_MATCHES: u64 = 16;
/// A game of more players than this begins with one match.
const SMALL: u32 = 256;
/// That many tell a share to within a point. A slow game gets only so long.
const MOST_MATCHES: u64 = 10_000;
const LONGEST: Duration = Duration::from_secs(20);

/// Some metrics after some matches.
#[derive(Clone)]
pub struct Sample {
    pub matches: u64,
    pub metrics: Vec<(String, Estimate)>,
    pub is_final: bool,
}

/// The matches stop when this is dropped.
struct Playing {
    stop: Stop,
    samples: Receiver<Result<Sample, String>>,
}

impl Drop for Playing {
    fn drop(&mut self) {
        self.stop.request();
    }
}

#[derive(Default)]
pub struct Figures {
    /// The revision of the document that the rest is of.
    revision: u64,
    playing: Option<Playing>,
    /// Or why a match could not be played.
    latest: Option<Result<Sample, String>>,
    /// As they stood before the last step of editing.
    pub before: Option<Sample>,
}

impl Figures {
    pub fn of(&self, revision: u64) -> Option<&Result<Sample, String>> {
        self.latest.as_ref().filter(|_sample| self.revision == revision)
    }

    pub(super) fn keep_for_comparison(&mut self) {
        if let Some(Ok(sample)) = &self.latest {
            self.before = Some(sample.clone());
        }
    }

    /// With no `game`, nothing plays.
    pub(super) fn update(&mut self, context: &Context, game: Option<&Game>) {
        if let Some(sample) =
            self.playing.as_ref().and_then(|playing| playing.samples.try_iter().last())
        {
            self.latest = Some(sample);
        }
        let Some(game) = game else {
            self.playing = None;
            return;
        };
        let is_unfinished = self.playing.is_none()
            && self
                .latest
                .as_ref()
                .is_none_or(|latest| latest.as_ref().is_ok_and(|sample| !sample.is_final));
        if game.revision != self.revision || is_unfinished {
            self.revision = game.revision;
            self.latest = None;
            self.playing = Some(play(context, game));
        }
    }
}

fn play(context: &Context, game: &Game) -> Playing {
    let (sender, samples) = channel();
    let stop = Stop::default();
    let heeded = stop.clone();
    let mut sampling = Sampling::new(&game.experiment);
    let mut batch = if game.experiment.scenario().players() <= SMALL { FIRST_MATCHES } else { 1 };
    let window = context.clone();
    std::thread::spawn(move || {
        let mut evaluator = Evaluator::default().with_stop(heeded);
        let started = Instant::now();
        loop {
            let begun = Instant::now();
            let sample = match sampling.play(batch, &mut evaluator) {
                Err(Error::Stopped) => return,
                Err(error) => Err(error.to_string()),
                Ok(()) => {
                    let is_final =
                        sampling.matches() >= MOST_MATCHES || started.elapsed() >= LONGEST;
                    Ok(Sample {
                        matches: sampling.matches(),
                        metrics: sampling.figures(),
                        is_final,
                    })
                }
            };
            let is_over = !sample.as_ref().is_ok_and(|sample| !sample.is_final);
            let is_heard = sender.send(sample).is_ok();
            window.request_repaint();
            if is_over || !is_heard {
                return;
            }
            let fitting = (batch as f64 * REFRESH.div_duration_f64(begun.elapsed())) as u64;
            batch = fitting.clamp(1, 4 * batch).min(MOST_MATCHES - sampling.matches());
        }
    });
    Playing { stop, samples }
}
