//! The curves of `dainte explain`.

use super::small_multiples;
use crate::library::Entry;
use crate::panels::plot::{self, Trace};
use crate::panels::{Env, style};
use crate::task::Task;
use dainte::Evaluator;
use dainte::analysis::{Band, Explanation};
use eframe::egui::{Button, Ui};
use egui_plot::{LineStyle, VLine};

#[derive(Default)]
pub struct Explain(Task<()>);

impl Explain {
    pub fn show(&mut self, ui: &mut Ui, env: &mut Env<'_>, entry: &Entry) {
        if env.accept(self.0.poll()).is_some() {
            env.library.watch(&entry.run.path);
        }
        let Some(explanation) = &entry.run.explanation else {
            style::advice(
                ui,
                &format!("Which stats matter in {}?", entry.run.name()),
                "Each stat is changed alone, and the champion is tested again.",
            );
            let button =
                Button::new(if self.0.is_busy() { "Explaining…" } else { "Explain this run" });
            if ui.vertical_centered(|ui| ui.add_enabled(!self.0.is_busy(), button)).inner.clicked()
            {
                let (run, registry) = (entry.run.clone(), env.registry.clone());
                self.0 = Task::start(ui.ctx(), move || {
                    Explanation::of(&run, &registry, None, &mut Evaluator::default(), |_, _| {})?
                        .save(&run)
                });
            }
            return;
        };
        let (name, matches) = (entry.run.name(), explanation.matches);
        ui.weak(format!("{name}: one stat changes at a time, whatever the budget. Solid: champion. Dashed: baseline. 95% over {matches} matches."));
        let means = || {
            explanation
                .stats
                .iter()
                .flat_map(|effect| &effect.response)
                .map(|point| point.fitness.mean)
        };
        let range =
            [means().reduce(f64::min), means().reduce(f64::max)].map(Option::unwrap_or_default);
        small_multiples(ui, explanation.stats.len(), |ui, index, height| {
            let (effect, ink) = (&explanation.stats[index], ui.visuals().text_color());
            let name = format!("{} of {}", effect.stat, effect.team);
            ui.label(format!("Resetting loses {}", effect.loss));
            let label = if effect.unit.is_empty() {
                name.clone()
            } else {
                format!("{name} ({})", effect.unit)
            };
            let chart = plot::fixed(&name, &label, "fitness")
                .height(height - 24.0)
                .include_y(range[0])
                .include_y(range[1]);
            plot::show(ui, &format!("Response to {name}"), chart, |plot| {
                Trace::band(
                    &name,
                    entry.colour(),
                    &Band(
                        effect.response.iter().map(|point| (point.value, point.fitness)).collect(),
                    ),
                )
                .draw(plot);
                for (at, style) in [
                    (effect.champion, LineStyle::Solid),
                    (effect.baseline, LineStyle::dashed_dense()),
                ] {
                    at.into_iter().for_each(|at| {
                        plot.vline(
                            VLine::new("", at)
                                .color(ink)
                                .width(1.0)
                                .style(style)
                                .allow_hover(false),
                        )
                    });
                }
            });
        });
    }
}
