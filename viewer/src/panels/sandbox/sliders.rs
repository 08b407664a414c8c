//! A slider for every stat of every team.

use crate::live::Setup;
use dainte_sim::Command;
use eframe::egui::{CollapsingHeader, ScrollArea, Slider, SliderClamping, Ui};

pub fn show(ui: &mut Ui, setup: &mut Setup, commands: &mut Vec<Command>) {
    ui.heading(setup.experiment.name());
    let scenario = setup.scenario.clone();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (index, team) in scenario.teams().iter().enumerate() {
            CollapsingHeader::new(format!("{} ({} brain)", team.name, team.stats.brain()))
                .default_open(true)
                .show(ui, |ui| {
                    for (stat, mut value) in team
                        .stats
                        .layout()
                        .filter_map(|(stat, _)| Some((stat, team.stats.get(stat.name)?)))
                    {
                        let most =
                            stat.inside.and_then(|outer| team.stats.get(outer)).unwrap_or(stat.max);
                        let slider = Slider::new(&mut value, stat.min..=most)
                            .clamping(SliderClamping::Never)
                            .custom_formatter(|value, _| dainte::display::figure(value));
                        if ui
                            .add(slider.text(stat.name).suffix(format!(" {}", stat.unit)))
                            .on_hover_text(stat.help)
                            .changed()
                            && let Ok(stats) = team.stats.with(stat.name, value)
                            && let changed = setup.scenario.with_stats(index, stats)
                            && changed.check_rules().is_ok()
                        {
                            setup.scenario = changed;
                            commands.push(Command::SetStat {
                                team: index,
                                stat: stat.name.to_owned(),
                                value,
                            });
                        }
                    }
                });
        }
    });
}
