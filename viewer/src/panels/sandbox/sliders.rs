//! A slider for every stat of every team, in groups.

use crate::live::Setup;
use crate::panels::widgets::{self, cell, line};
use dainte_sim::internal::StatKind;
use dainte_sim::{BodyStats, Command, Scenario, Stat};
use eframe::egui::collapsing_header::CollapsingState;
use eframe::egui::{DragValue, RichText, ScrollArea, Slider, SliderClamping, Ui};

pub const WIDTH: f32 = 320.0;
/// Of a stat's name, its slider and its figure.
const COLUMNS: [f32; 3] = [108.0, 80.0, 86.0];
const GROUPS: [&str; 4] = ["In this game", "Wants and actions", "Body", "Brain"];

fn group_of(stat: &Stat, scenario: &Scenario) -> usize {
    let game = scenario.game().definition();
    let name = stat.name;
    let belongs = [
        game.stats.get(name).is_some() || stat.kind == StatKind::Number,
        game.wants.get(name).is_some() || game.actions.get(name).is_some(),
        BodyStats::NAMES.contains(&name),
        true,
    ];
    belongs.iter().position(|&belongs| belongs).unwrap_or_default()
}

pub fn show(
    ui: &mut Ui,
    setup: &mut Setup,
    shows_every_stat: &mut bool,
    commands: &mut Vec<Command>,
) {
    line(ui, RichText::new(setup.experiment.name()).heading());
    widgets::toggle(ui, shows_every_stat, "Also stats that cannot matter");
    let scenario = setup.scenario.clone();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for (index, team) in scenario.teams().iter().enumerate() {
            let section = CollapsingState::load_with_default_open(
                ui.ctx(),
                ui.scope_id().with(&team.name),
                true,
            );
            let header = section.show_header(ui, |ui| {
                line(
                    ui,
                    RichText::new(format!("{} ({} brain)", team.name, team.stats.brain())).strong(),
                )
            });
            header
                .body_unindented(|ui| {
                    let idle = scenario.idle_stats(index);
                    let matters = |stat: &Stat| {
                        !team.stats.ignores(stat.name)
                            && idle.iter().all(|(name, _)| *name != stat.name)
                    };
                    let stats: Vec<_> = team
                        .stats
                        .layout()
                        .map(|(stat, _)| stat)
                        .filter(|stat| !stat.is_array() && (*shows_every_stat || matters(stat)))
                        .collect();
                    for (group, title) in GROUPS.into_iter().enumerate() {
                        for (place, stat) in stats
                            .iter()
                            .filter(|stat| group_of(stat, &scenario) == group)
                            .enumerate()
                        {
                            if place == 0 {
                                ui.label(RichText::new(title).small().weak());
                            }
                            commands
                                .extend(ui.horizontal(|ui| slider(ui, setup, index, stat)).inner);
                        }
                    }
                    ui.add_space(8.0);
                })
                .0
                .accessible_name(format!("Stats of {}", team.name));
        }
    });
}

/// Gives the command for the match, if the stat was changed.
fn slider(ui: &mut Ui, setup: &mut Setup, team: usize, stat: &Stat) -> Option<Command> {
    let stats = &setup.scenario.teams()[team].stats;
    let mut value = stats.get(stat.name)?;
    let most = stat.inside.and_then(|outer| stats.get(outer)).unwrap_or(stat.max);
    let label = cell(ui, COLUMNS[0], |ui| ui.label(stat.name).on_hover_text(stat.help)).id;
    ui.spacing_mut().slider_width = COLUMNS[1];
    let slid = ui
        .add(
            Slider::new(&mut value, stat.min..=most)
                .clamping(SliderClamping::Never)
                .show_value(false),
        )
        .labelled_by(label);
    let field = DragValue::new(&mut value)
        .speed((most - stat.min) / 200.0)
        .custom_formatter(|value, _| dainte::internal::figure(value));
    let typed = ui
        .add_sized([COLUMNS[2], 20.0], field.suffix(format!(" {}", stat.unit)))
        .labelled_by(label);
    let changed = setup.scenario.with_stats(
        team,
        (slid.changed() || typed.changed()).then(|| stats.with(stat.name, value).ok())??,
    );
    changed.check_rules().ok()?;
    setup.scenario = changed;
    Some(Command::SetStat { team, stat: stat.name.to_owned(), value })
}
