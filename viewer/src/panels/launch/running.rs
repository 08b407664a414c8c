//! The run that this window has started, with its curve as it grows.

use crate::panels::plot::{self, Trace};
use crate::panels::{Env, Request, widgets};
use crate::task::Task;
use dainte::analysis::{Along, Curve, Measure};
use dainte::{Error, Evaluator, HistoryRow, Progress, Run, RunData, Stop, Study};
use eframe::egui::{Context, ProgressBar, Ui};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

/// While a run goes on, the window is drawn no more often than this, which leaves the cores to the run.
const REFRESH: Duration = Duration::from_millis(100);

pub enum Job {
    Run(Box<Run>),
    Study(Box<Study>),
}

impl Job {
    pub fn run(run: Run) -> Self {
        Self::Run(Box::new(run))
    }

    pub fn study(study: Study) -> Self {
        Self::Study(Box::new(study))
    }
}

enum News {
    /// The folder, the total of generations, and the history so far.
    Started(PathBuf, u32, Vec<HistoryRow>),
    Rows(Vec<HistoryRow>),
    Warning(String),
}

#[derive(Default)]
pub struct Running {
    task: Task<()>,
    stop: Stop,
    news: Option<Receiver<News>>,
    /// The run's folder and its total of generations.
    run: Option<(PathBuf, u32)>,
    history: Vec<HistoryRow>,
    state: &'static str,
}

impl Running {
    pub fn is_busy(&self) -> bool {
        self.task.is_busy()
    }

    pub fn start(
        &mut self,
        context: &Context,
        open: impl FnOnce() -> Result<Job, Error> + Send + 'static,
    ) {
        let ((sender, news), stop, window) = (channel(), Stop::default(), context.clone());
        (self.news, self.stop, self.state, self.run) = (Some(news), stop.clone(), "Running", None);
        let progress = move |progress: Progress<'_>| {
            let _ = sender.send(match progress {
                Progress::Started { run, total, done } => {
                    let history = RunData::read(run).map(|run| run.history).unwrap_or_default();
                    News::Started(
                        run.to_owned(),
                        total,
                        history.into_iter().filter(|row| row.generation <= done).collect(),
                    )
                }
                Progress::Generation(rows) => News::Rows(rows.to_vec()),
                Progress::Warning(warning) => News::Warning(warning.to_owned()),
                _ => return,
            });
            window.request_repaint_after(REFRESH);
        };
        self.task = Task::start(context, move || {
            let evaluator = &mut Evaluator::default().with_stop(stop);
            match open()? {
                Job::Run(mut run) => run.evolve(evaluator, progress).map(drop),
                Job::Study(mut study) => study.evolve(evaluator, progress).map(drop),
            }
        });
    }

    pub fn poll(&mut self, env: &mut Env<'_>) {
        let ended = self.task.poll();
        for news in self.news.iter().flat_map(Receiver::try_iter) {
            match news {
                News::Started(path, total, history) => {
                    env.library.watch(&path);
                    (env.library.focus, self.run, self.history) =
                        (Some(path.clone()), Some((path, total)), history);
                }
                News::Rows(rows) => self.history.extend(rows),
                News::Warning(warning) => env.requests.push(Request::Problem(warning)),
            }
        }
        if let Some(result) = ended {
            self.run.iter().for_each(|run| env.library.watch(&run.0));
            self.state = match result {
                Err(Error::Stopped) => "Stopped, and saved",
                other => env.accept(Some(other)).map_or("Failed", |()| "Finished"),
            };
        }
    }

    pub fn show(&mut self, ui: &mut Ui, env: &mut Env<'_>) {
        let Some((path, total)) = &self.run else { return };
        let (entry, done) =
            (env.library.entry(path), self.history.last().map_or(0, |row| row.generation));
        let entry_colour = entry.map(crate::library::Entry::colour);
        ui.horizontal(|ui| {
            ui.strong(self.state);
            if self.is_busy() && ui.button("Stop").clicked() {
                self.stop.request();
            }
            if entry.is_some_and(|entry| entry.run.generations() > 0)
                && ui.add(widgets::main_button(ui, "See the champion")).clicked()
            {
                env.requests.extend(entry.map(|entry| Request::Focus(entry.run.clone())));
                env.requests.push(Request::Why);
            }
            ui.add(
                ProgressBar::new(done as f32 / *total as f32)
                    .text(format!("{done} of {total}"))
                    .corner_radius(4),
            );
        });
        let colour = entry_colour.unwrap_or(ui.visuals().text_color());
        let mut traces = Vec::new();
        for (index, first) in self.history.iter().take_while(|row| row.generation == 1).enumerate()
        {
            for (name, measure, strength) in
                [("champion", Measure::Validated, 1.0), ("mean", Measure::Mean, 0.4)]
            {
                let curve = Curve::of(&self.history, &first.team, Along::Generations, measure).0;
                traces.push(
                    Trace::line(
                        format!("{name} of {}", first.team),
                        colour.gamma_multiply(strength),
                        &curve,
                    )
                    .dashed(index > 0),
                );
            }
        }
        plot::legend(ui, &traces);
        let chart = plot::counted("growing", "generation", "fitness")
            .height(ui.available_height() * 0.45)
            .include_x(*total);
        plot::show(ui, "Growing curve", chart, |plot| {
            traces.iter().for_each(|trace| trace.draw(plot))
        });
    }
}

impl Drop for Running {
    /// Closing the window stops a run as Ctrl-C would, with every whole generation saved.
    fn drop(&mut self) {
        self.stop.request();
        self.task.join();
    }
}
