//! An explanation that is made on another thread, and shown as it comes.

use crate::library::Entry;
use crate::panels::Env;
use crate::task::Task;
use dainte::Evaluator;
use dainte::internal::{Explanation, ExplanationPlan, Stop, save_explanation};
use eframe::egui::{Context, Ui};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

/// With more players than this, matches take so long that the user should ask for them.
const MOST_UNASKED: u64 = 200;
const REFRESH: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Explaining {
    task: Task<()>,
    stop: Stop,
    news: Option<Receiver<Explanation>>,
    so_far: Option<Explanation>,
    is_asked_for: bool,
    /// Why there is none, as when this program lacks the run's brain.
    failure: Option<String>,
}

impl Explaining {
    /// Finds what each stat is worth, if that is unknown and quick to find. Nothing is written.
    pub fn begin_unasked(&mut self, context: &Context, env: &Env<'_>, entry: &Entry) {
        let teams = entry.run.definition.teams.iter();
        let players: u64 = teams.filter_map(|(_, team)| team.players).sum();
        if entry.run.explanation.is_none() && entry.run.summary.is_some() && players <= MOST_UNASKED
        {
            self.begin(context, env, entry, false);
        }
    }

    /// One that `is_asked_for` is whole, and is saved in the run's folder.
    pub fn begin(&mut self, context: &Context, env: &Env<'_>, entry: &Entry, is_asked_for: bool) {
        let (sender, news) = channel();
        let stop = Stop::default();
        let window = context.clone();
        let run = entry.run.clone();
        let registry = env.registry.clone();
        let halt = stop.clone();
        let mut plan = ExplanationPlan::default();
        plan.is_quick = !is_asked_for;
        let task = Task::start(context, move || {
            let mut evaluator = Evaluator::default().with_stop(halt);
            let explanation =
                Explanation::measure(&run, &registry, plan, &mut evaluator, |so_far| {
                    let _ = sender.send(so_far.explanation.clone());
                    window.request_repaint_after(REFRESH);
                })?;
            if is_asked_for { save_explanation(&explanation, &run) } else { Ok(()) }
        });
        *self = Self {
            task,
            stop,
            news: Some(news),
            so_far: self.so_far.take(),
            is_asked_for,
            failure: None,
        };
    }

    /// Gives whether there is news.
    pub fn poll(&mut self, env: &mut Env<'_>, entry: &Entry) -> bool {
        let ended = self.task.poll();
        let latest = self.news.iter().flat_map(Receiver::try_iter).last();
        let has_news = ended.is_some() || latest.is_some();
        self.so_far = latest.or(self.so_far.take());
        match ended {
            Some(Ok(())) => env.library.watch(&entry.run.path),
            Some(Err(error)) => self.failure = Some(error.to_string()),
            None => {}
        }
        has_news
    }

    /// Says that it is at work or has failed, or offers to begin.
    pub fn show_state(&mut self, ui: &mut Ui, env: &Env<'_>, entry: &Entry) {
        if let Some(failure) = &self.failure {
            ui.colored_label(ui.visuals().error_fg_color, failure);
        }
        if self.is_busy() {
            ui.weak("Measuring…");
        } else if self.known(entry).is_none() {
            let button = ui.button("Find out what matters");
            if button.on_hover_text("It plays the champion with each stat changed").clicked() {
                self.begin(ui.ctx(), env, entry, true);
            }
        }
    }

    pub fn is_busy(&self) -> bool {
        self.task.is_busy()
    }

    pub fn is_making_curves(&self) -> bool {
        self.is_busy() && self.is_asked_for
    }

    pub fn known<'a>(&'a self, entry: &'a Entry) -> Option<&'a Explanation> {
        self.so_far.as_ref().or(entry.run.explanation.as_ref())
    }
}

impl Drop for Explaining {
    fn drop(&mut self) {
        self.stop.request();
    }
}
