//! A run's answer: what came of it, which stats that is owed to, and what it looks like.

mod bars;
mod explaining;
mod pictures;
mod progress;
mod responses;

use super::widgets::{self, line};
use super::{Dialog, Env, Request, style};
use crate::clip::Pick;
use crate::library::Entry;
use dainte::analysis::Answer;
use dainte::files::{Output, write_file};
use eframe::egui::{Align, Layout, Panel, RichText, Ui};
use explaining::Explaining;
use pictures::Pictures;
use progress::Progress;
use std::path::PathBuf;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Page {
    #[default]
    Match,
    Paths,
    Visits,
    Events,
    Progress,
    Responses,
}

#[derive(Default)]
pub struct Why {
    page: Page,
    /// The run, and its generations once it has come to rest.
    subject: Option<(PathBuf, Option<u32>)>,
    explaining: Explaining,
    pictures: Pictures,
    progress: Progress,
}

impl Why {
    pub fn show(&mut self, ui: &mut Ui, env: &mut Env<'_>) {
        let Some(entry) =
            env.library.focused().filter(|entry| entry.run.generations() > 0).cloned()
        else {
            return match (env.library.version, env.library.entries.is_empty()) {
                (0, _) => style::advice(ui, "Loading…", ""),
                (_, true) => style::advice(
                    ui,
                    "Nothing to watch yet",
                    "Go to Launch and press Start, or draw a level of your own in Level.\nYou can also drop a replay, an experiment or a run folder on this window.",
                ),
                (_, false) => style::advice(
                    ui,
                    "No champion is chosen",
                    "Click a run's name in the list on the left.",
                ),
            };
        };
        let subject =
            Some((entry.run.path.clone(), (!entry.live).then(|| entry.run.generations())));
        if self.subject != subject {
            *self = Self { page: self.page, subject, ..Self::default() };
            self.explaining.begin_unasked(ui.ctx(), env, &entry);
        }
        self.explaining.poll(env, &entry);
        let answer = Answer::of(&entry.run, self.explaining.settled(&entry));
        style::strip(ui, Panel::top("answer"), |ui| heading(ui, env, &entry, answer.as_ref()));
        let width = (0.27 * ui.available_width()).clamp(230.0, 320.0);
        style::beside(ui, Panel::right("what matters"), width, |ui| {
            bars::show(ui, env, &entry, &mut self.explaining)
        });
        style::strip(ui, Panel::top("pages"), |ui| ui.horizontal_wrapped(|ui| self.pages(ui)));
        match self.page {
            Page::Match => self.pictures.matches(ui, env, &entry),
            Page::Paths => self.pictures.paths(ui, env, &entry),
            Page::Visits | Page::Events => {
                self.pictures.heat(ui, env, &entry, self.page == Page::Events)
            }
            Page::Progress => {
                style::rest(ui, |ui| self.progress.show(ui, env, &entry, answer.as_ref()))
            }
            Page::Responses => {
                style::rest(ui, |ui| responses::show(ui, env, &entry, &mut self.explaining))
            }
        }
    }

    fn pages(&mut self, ui: &mut Ui) {
        let pages = [
            (Page::Match, "Match"),
            (Page::Paths, "Whole paths"),
            (Page::Visits, "Where they go"),
            (Page::Events, "Where they are caught"),
            (Page::Progress, "Progress"),
            (Page::Responses, "Each stat"),
        ];
        for (page, name) in pages {
            widgets::choice(ui, &mut self.page, page, name);
        }
    }
}

fn heading(ui: &mut Ui, env: &mut Env<'_>, entry: &Entry, answer: Option<&Answer>) {
    let run = &entry.run;
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.button("Report…").on_hover_text("One HTML file that anyone can open").clicked()
            {
                let (paths, registry) = ([run.path.clone()], env.registry.clone());
                let write = move |path: &std::path::Path| {
                    Output::Page.check(path, &[])?;
                    write_file(path, dainte::page::report(&paths, &registry)?.as_bytes())
                };
                env.requests.push(Request::Ask(Dialog::save(
                    "Save this run as a web page",
                    "report.html",
                    Box::new(write),
                )));
            }
            if ui
                .button("Look closer")
                .on_hover_text("Watch the match with its plots, and ask any player why")
                .clicked()
            {
                env.requests.push(Request::Watch(vec![Pick::generation(run, run.generations())]));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                style::swatch(ui, entry.colour());
                line(
                    ui,
                    RichText::new(format!(
                        "{}: a run that evolves the {}",
                        run.name(),
                        run.teams.join(" and ")
                    ))
                    .weak(),
                );
            });
        });
    });
    let state = if entry.live { "Still evolving" } else { "Stopped" };
    let unfinished = format!("{state}, after {} generations", run.generations());
    line(
        ui,
        RichText::new(answer.map_or(&unfinished, |answer| &answer.headline)).size(24.0).strong(),
    );
    ui.label(
        answer.map_or(
            "The champion is tested when the run ends. Until then, this shows the best so far."
                .to_owned(),
            |answer| answer.sentences.join(" "),
        ),
    );
    ui.add_space(4.0);
}
