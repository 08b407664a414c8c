//! The top of a job's report: its headline, and what can be done with the job.

use crate::library::Folder;
use crate::panels::widgets::line;
use crate::panels::{Dialog, Env, Request};
use dainte::internal::{Kind, Output, Report, write_file};
use eframe::egui::{Align, Label, Layout, RichText, Ui};
use std::path::Path;

/// `more` adds buttons.
pub fn show(
    ui: &mut Ui,
    env: &mut Env<'_>,
    job: &Folder,
    report: &Report,
    is_finished: bool,
    more: impl FnOnce(&mut Ui, &mut Env<'_>),
) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.button("Report…").on_hover_text("One HTML file that anyone can open").clicked()
            {
                let report = report.clone();
                let registry = env.registry.clone();
                let write = move |path: &Path| {
                    Output::Page.check(path, &[])?;
                    write_file(path, report.to_html(&registry)?.as_bytes())
                };
                env.requests.push(Request::Ask(Dialog::save(
                    "Save this report as a web page",
                    "report.html",
                    Box::new(write),
                )));
            }
            if ui.button("Check").on_hover_text("See that all its files are sound").clicked() {
                env.requests.push(Request::Check(job.path.clone()));
            }
            if !is_finished && !job.live && ui.button("Go on with it").clicked() {
                env.requests.push(Request::Resume(job.path.clone()));
            }
            if job.kind != Kind::Tournament
                && ui
                    .button("Open its game")
                    .on_hover_text("Edit the game that it was made from")
                    .clicked()
            {
                env.requests.push(Request::OpenGame(job.path.clone()));
            }
            if let Some(entry) = env.library.entry(&job.path).filter(|_entry| is_finished) {
                let help = format!("Write its numbers into {}", env.document.document().name());
                if ui.button("Apply").on_hover_text(help).clicked() {
                    env.requests.push(Request::Apply(entry.run.clone()));
                }
            }
            more(ui, env);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let state = if job.live { ", still at work" } else { "" };
                line(
                    ui,
                    RichText::new(format!("The {} {}{state}", job.kind.name(), report.title))
                        .weak(),
                );
            });
        });
    });
    ui.add(Label::new(RichText::new(&report.headline).size(21.0).strong()).wrap());
    ui.add(Label::new(report.lead.join(" ")).wrap());
    let rungs =
        env.library.entries.iter().filter(|entry| is_finished && entry.study() == Some(&job.path));
    let rungs: Vec<_> = rungs.filter_map(|entry| Some((entry.run.rung()?, &entry.run))).collect();
    if !rungs.is_empty() {
        ui.horizontal_wrapped(|ui| {
            for (target, run) in rungs {
                if ui.button(format!("Apply the rung for {target}")).clicked() {
                    env.requests.push(Request::Apply(run.clone()));
                }
            }
        });
    }
    ui.add_space(4.0);
}
