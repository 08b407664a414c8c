//! A job's report. That of a run comes with its evidence: the match, heat maps and curves.

mod explaining;
mod heading;
mod pictures;
mod progress;
mod responses;

use super::{Env, Request, report, style, widgets};
use crate::library::{Entry, Folder};
use crate::task::Task;
use dainte::internal::{Kind, Pick, Record, Report, Topic};
use eframe::egui::{Panel, ScrollArea, Ui};
use explaining::Explaining;
use pictures::Pictures;
use progress::Progress;
use std::path::PathBuf;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Page {
    #[default]
    Match,
    Report,
    Paths,
    Visits,
    Events,
    Progress,
    Responses,
}

#[derive(Default)]
pub struct Why {
    page: Page,
    /// The job, and for a run its generations once it has come to rest.
    subject: Option<(PathBuf, Option<u32>)>,
    /// With whether the job has finished.
    report: Option<(Report, bool)>,
    /// The version of the library that the report was begun for.
    version: u64,
    reading: Task<(Report, bool)>,
    explaining: Explaining,
    pictures: Pictures,
    progress: Progress,
}

impl Why {
    pub fn show(&mut self, ui: &mut Ui, env: &mut Env<'_>) {
        let job = env.library.focused_job().cloned();
        let entry = env.library.focused().filter(|entry| entry.run.generations() > 0).cloned();
        match (job, entry) {
            (Some(job), Some(entry)) => self.show_run(ui, env, &job, &entry),
            (Some(job), None) if job.kind != Kind::Run => self.show_job(ui, env, &job),
            _ if env.library.version == 0 => style::advice(ui, "Loading…", ""),
            _ if env.library.folders.is_empty() => style::advice(
                ui,
                "Nothing to watch yet",
                "Go to Launch and press Start, or draw a level of your own in Level.\nYou can also drop a replay, an experiment or a run folder on this window.",
            ),
            _ => style::advice(
                ui,
                "No champion is chosen",
                "Click a run's name in the list on the left.",
            ),
        }
    }

    /// Forgets all about any other subject, and gives whether there was one.
    fn turn_to(&mut self, job: &Folder, generations: Option<u32>) -> bool {
        let subject = Some((job.path.clone(), generations));
        let is_new = self.subject != subject;
        if is_new {
            *self = Self { page: self.page, subject, ..Self::default() };
        }
        is_new
    }

    fn show_job(&mut self, ui: &mut Ui, env: &mut Env<'_>, job: &Folder) {
        self.turn_to(job, None);
        if let Some(read) = env.accept(self.reading.poll()) {
            self.report = Some(read);
        }
        if self.version != env.library.version && !self.reading.is_busy() {
            self.version = env.library.version;
            let path = job.path.clone();
            self.reading = Task::start(ui.ctx(), move || {
                Record::read(&path).map(|record| (Report::of(&record), record.is_finished()))
            });
        }
        let Some((report, is_finished)) = &self.report else {
            return style::advice(
                ui,
                if self.reading.is_busy() { "Loading…" } else { "This cannot be read" },
                "",
            );
        };
        style::strip(ui, Panel::top("answer"), |ui| {
            heading::show(ui, env, job, report, *is_finished, |_, _| {})
        });
        style::rest(ui, |ui| report::sections(ui, report, env.requests));
    }

    fn show_run(&mut self, ui: &mut Ui, env: &mut Env<'_>, job: &Folder, entry: &Entry) {
        let run = &entry.run;
        if self.turn_to(job, (!entry.live).then(|| run.generations())) {
            self.explaining.begin_unasked(ui.ctx(), env, entry);
        }
        let has_news = self.explaining.poll(env, entry);
        if has_news || self.version != env.library.version {
            self.version = env.library.version;
            let mut report = Report::of_run(run, self.explaining.known(entry));
            if self.explaining.is_busy() {
                // The bars may move while they are measured, but the sentences should not.
                report.lead = Report::of_run(run, None).lead;
            }
            self.report = Some((report, run.summary.is_some()));
        }
        let Self { report: Some((report, is_finished)), explaining, page, .. } = self else {
            return;
        };

        let look_closer = |ui: &mut Ui, env: &mut Env<'_>| {
            if ui
                .button("Look closer")
                .on_hover_text("Watch the match with its plots, and ask any player why")
                .clicked()
            {
                env.requests.push(Request::Watch(vec![Pick::generation(run, run.generations())]));
            }
        };
        style::strip(ui, Panel::top("answer"), |ui| {
            heading::show(ui, env, job, report, *is_finished, look_closer)
        });
        if *page != Page::Report {
            let width = (0.29 * ui.available_width()).clamp(230.0, 340.0);
            style::beside(ui, Panel::right("what matters"), width, |ui| {
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    for section in report.on(Topic::Game).chain(report.on(Topic::Reasons)) {
                        report::section(ui, section, env.requests);
                        ui.add_space(8.0);
                    }
                    explaining.show_state(ui, env, entry);
                });
            });
        }
        style::strip(ui, Panel::top("pages"), |ui| {
            ui.horizontal_wrapped(|ui| choose_page(ui, page))
        });
        match self.page {
            Page::Match => self.pictures.matches(ui, env, entry, report),
            Page::Report => style::rest(ui, |ui| report::sections(ui, report, env.requests)),
            Page::Paths => self.pictures.paths(ui, env, entry),
            Page::Visits | Page::Events => {
                self.pictures.heat(ui, env, entry, self.page == Page::Events)
            }
            Page::Progress => style::rest(ui, |ui| self.progress.show(ui, env, entry)),
            Page::Responses => style::rest(ui, |ui| responses::show(ui, env, entry, explaining)),
        }
    }
}

fn choose_page(ui: &mut Ui, chosen: &mut Page) {
    let pages = [
        (Page::Match, "Match"),
        (Page::Report, "In full"),
        (Page::Paths, "Whole paths"),
        (Page::Visits, "Where they go"),
        (Page::Events, "Where they are caught"),
        (Page::Progress, "Progress"),
        (Page::Responses, "Each stat"),
    ];
    for (page, name) in pages {
        widgets::choice(ui, chosen, page, name);
    }
}
