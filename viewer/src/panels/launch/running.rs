//! The run that this window has started, with its curve as it grows.

use crate::panels::plot::{self, Trace};
use crate::panels::{Env, Request, widgets};
use crate::task::Task;
use dainte::internal::{Along, Curve, Job, Measure, Report, RunData, Stop};
use dainte::{Error, Evaluator, HistoryRow, Progress};
use eframe::egui::{Context, Label, ProgressBar, Ui};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

/// While a run goes on, the window is drawn no more often than this, which leaves the cores to the run.
const REFRESH: Duration = Duration::from_millis(100);
/// The report has any more.
const MOST_FINDINGS: usize = 3;

enum News {
    /// The job's folder, and its steps.
    Opened(PathBuf, u64),
    /// The rows of a tournament that have been played.
    Played(usize),
    /// The folder, the total of generations, and the history so far.
    Started(PathBuf, u32, Vec<HistoryRow>),
    Rows(Vec<HistoryRow>),
    Warning(String),
    /// Of an audit.
    Findings(Vec<String>),
}

#[derive(Default)]
pub struct Running {
    task: Task<()>,
    stop: Stop,
    news: Option<Receiver<News>>,
    job: Option<PathBuf>,
    /// The rows of a tournament that have been played, and all that it has.
    rows: [u64; 2],
    /// The run's folder and its total of generations.
    run: Option<(PathBuf, u32)>,
    history: Vec<HistoryRow>,
    findings: Vec<String>,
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
        let (sender, news) = channel();
        let stop = Stop::default();
        let window = context.clone();
        self.news = Some(news);
        self.stop = stop.clone();
        self.state = "Running";
        self.run = None;
        self.job = None;
        self.history.clear();
        self.findings.clear();
        let opened = sender.clone();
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
                Progress::Rows(done) => News::Played(done),
                Progress::Answered { findings, .. } => {
                    News::Findings(findings.iter().map(|text| (*text).to_owned()).collect())
                }
                _ => return,
            });
            window.request_repaint_after(REFRESH);
        };
        self.task = Task::start(context, move || {
            let mut job = open()?;
            let _ = opened.send(News::Opened(job.path().to_owned(), job.size().steps.unwrap_or(0)));
            job.work(&mut Evaluator::default().with_stop(stop), progress).map(drop)
        });
    }

    pub fn poll(&mut self, env: &mut Env<'_>) {
        let ended = self.task.poll();
        for news in self.news.iter().flat_map(Receiver::try_iter) {
            match news {
                News::Started(path, total, history) => {
                    env.library.watch(&path);
                    self.run = Some((path, total));
                    self.history = history;
                }
                News::Opened(path, steps) => {
                    env.library.watch(&path);
                    env.library.focus = Some(path.clone());
                    self.job = Some(path);
                    self.rows = [0, steps];
                }
                News::Findings(findings) => self.findings.extend(findings),
                News::Played(done) => self.rows[0] = done as u64,
                News::Rows(rows) => self.history.extend(rows),
                News::Warning(warning) => env.requests.push(Request::Problem(warning)),
            }
        }
        if let Some(result) = ended {
            if let Some(job) = &self.job {
                env.library.watch(job);
            }
            self.state = match result {
                Err(Error::Stopped) => "Stopped, and saved",
                other => env.accept(Some(other)).map_or("Failed", |()| "Finished"),
            };
        }
    }

    pub fn show(&mut self, ui: &mut Ui, env: &mut Env<'_>) {
        let Some(job) = &self.job else { return };
        let entry = self.run.as_ref().and_then(|(path, _)| env.library.entry(path));
        let [done, total] = match &self.run {
            Some((_, total)) => {
                [self.history.last().map_or(0, |row| row.generation), *total].map(u64::from)
            }
            None if self.state == "Finished" => [self.rows[1]; 2],
            None => self.rows,
        };
        ui.horizontal(|ui| {
            ui.strong(self.state);
            if self.is_busy() && ui.button("Stop").clicked() {
                self.stop.request();
            }
            let offer = match entry {
                Some(entry)
                    if (self.is_busy() || entry.run.path == *job)
                        && entry.run.generations() > 0 =>
                {
                    Some(("See the champion", &entry.run.path))
                }
                _ => (!self.is_busy()).then_some(("See the report", job)),
            };
            if let Some((label, path)) = offer
                && ui.add(widgets::main_button(ui, label)).clicked()
            {
                env.requests.extend([Request::Focus(path.clone()), Request::Why]);
            }
            if let Some(entry) =
                entry.filter(|entry| entry.run.path == *job && entry.run.summary.is_some())
                && ui
                    .button("Apply")
                    .on_hover_text("Write its numbers into the open game")
                    .clicked()
            {
                env.requests.push(Request::Apply(entry.run.clone()));
            }
            match self.history.last() {
                // A search that chooses its own length has no total to show.
                Some(row) if total == 0 => {
                    ui.label(format!("{done} generations, {} matches", row.matches))
                }
                _ => ui.add(
                    ProgressBar::new(done as f32 / total.max(1) as f32)
                        .text(format!("{done} of {total}"))
                        .corner_radius(4),
                ),
            };
        });
        for finding in self.findings.iter().take(MOST_FINDINGS) {
            ui.add(Label::new(finding).wrap());
        }
        if let Some(entry) = entry.filter(|entry| entry.run.summary.is_some()) {
            widgets::line(
                ui,
                eframe::egui::RichText::new(Report::headline_of(&entry.run)).strong(),
            );
        }
        if self.run.is_none() {
            return;
        }
        let colour = entry.map(crate::library::Entry::colour).unwrap_or(ui.visuals().text_color());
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
            .include_x(total as f64);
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
