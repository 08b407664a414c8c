//! A slider for every stat, under whatever has it: the game, a class or a team.

use crate::panels::widgets::{self, cell, line};
use dainte::internal::{StatPlace, figure, to_digits};
use dainte_sim::{BodyStats, Scenario, Stat};
use eframe::egui::collapsing_header::CollapsingState;
use eframe::egui::{DragValue, Id, RichText, ScrollArea, Slider, SliderClamping, Ui};

pub const WIDTH: f32 = 320.0;
/// Of a stat's name, its slider and its figure.
const COLUMNS: [f32; 3] = [108.0, 80.0, 86.0];
const GROUPS: [&str; 4] = ["In this game", "Wants and actions", "Body", "Brain"];
/// A slider leaves no more digits than this in the file.
const DIGITS: usize = 3;
/// Only this many of the owners start unfolded.
const MOST_OPEN: usize = 4;

/// A stat that has been given another value.
pub struct Slid {
    pub place: StatPlace,
    pub value: f64,
    pub changed: Scenario,
    pub control: Id,
}

/// The game, a class or a team, with its stats by their groups.
struct Owner {
    title: String,
    stats: Vec<(usize, StatPlace)>,
}

#[derive(Default)]
pub struct Sliders {
    shows_every_stat: bool,
    /// With the scenario that they are of.
    owners: Option<(Scenario, Vec<Owner>)>,
}

fn group_of(stat: &Stat, scenario: &Scenario) -> usize {
    let game = scenario.game().definition();
    let name = stat.name;
    let belongs = [
        game.stats.get(name).is_some(),
        game.wants.get(name).is_some() || game.actions.get(name).is_some(),
        BodyStats::NAMES.contains(&name),
        true,
    ];
    belongs.iter().position(|&belongs| belongs).unwrap_or_default()
}

fn owners(scenario: &Scenario, has_every_stat: bool) -> Vec<Owner> {
    let mut owners = std::collections::BTreeMap::<(usize, String), Vec<(usize, StatPlace)>>::new();
    for (index, team) in scenario.teams().iter().enumerate() {
        let idle = scenario.idle_stats(index);
        let matters = |stat: &Stat| {
            !team.stats.ignores(stat.name) && idle.iter().all(|(name, _)| *name != stat.name)
        };
        for (stat, _) in team
            .stats
            .layout()
            .filter(|(stat, _)| !stat.is_array() && (has_every_stat || matters(stat)))
        {
            let place = StatPlace::of(scenario, index, stat.name);
            let (owner, group) = match place.path[0].as_str() {
                "numbers" => ((0, "The numbers".to_owned()), 0),
                "classes" => {
                    ((1, format!("The class {}", place.path[1])), group_of(stat, scenario))
                }
                _ => (
                    (2, format!("{} ({} brain)", team.name, team.stats.brain())),
                    group_of(stat, scenario),
                ),
            };
            let stats = owners.entry(owner).or_default();
            if stats.iter().all(|(_, other)| other.stat != stat.name) {
                stats.push((group, place));
            }
        }
    }
    owners.values_mut().for_each(|stats| stats.sort_by_key(|(group, _)| *group));
    owners.into_iter().map(|((_, title), stats)| Owner { title, stats }).collect()
}

impl Sliders {
    pub fn show(&mut self, ui: &mut Ui, scenario: &Scenario) -> Option<Slid> {
        let is_switched =
            widgets::toggle(ui, &mut self.shows_every_stat, "Also stats that cannot matter")
                .changed();
        self.owners.take_if(|(known, _)| is_switched || !known.is_clone_of(scenario));
        let (_, owners) = self
            .owners
            .get_or_insert_with(|| (scenario.clone(), owners(scenario, self.shows_every_stat)));
        let mut slid = None;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (index, Owner { title, stats }) in owners.iter().enumerate() {
                let section = CollapsingState::load_with_default_open(
                    ui.ctx(),
                    ui.scope_id().with(title),
                    index < MOST_OPEN,
                );
                let header = section.show_header(ui, |ui| line(ui, RichText::new(title).strong()));
                let (arrow, ..) = header.body_unindented(|ui| {
                    let groups: Vec<_> = stats.chunk_by(|a, b| a.0 == b.0).collect();
                    for group in &groups {
                        if groups.len() > 1 {
                            ui.label(RichText::new(GROUPS[group[0].0]).small().weak());
                        }
                        for (_, place) in *group {
                            slid = ui
                                .horizontal(|ui| slider(ui, scenario, place))
                                .inner
                                .or(slid.take());
                        }
                    }
                    ui.add_space(8.0);
                });
                arrow.accessible_name(format!("Stats of {title}"));
            }
        });
        slid
    }
}

fn slider(ui: &mut Ui, scenario: &Scenario, place: &StatPlace) -> Option<Slid> {
    let stats = &scenario.teams()[place.team].stats;
    let (stat, _) = stats.find(place.stat).ok()?;
    let mut value = stats.get(stat.name)?;
    let most = stat.inside.and_then(|outer| stats.get(outer)).unwrap_or(stat.max);
    // A stat that does not evolve has no bounds of its own.
    let range = if stat.min < most { stat.min..=most } else { 0.0..=(10.0 * most.abs()).max(1.0) };
    let label = cell(ui, COLUMNS[0], |ui| ui.label(stat.name).on_hover_text(stat.help)).id;
    ui.spacing_mut().slider_width = COLUMNS[1];
    let speed = (range.end() - range.start()) / 200.0;
    let slid = ui
        .add(Slider::new(&mut value, range).clamping(SliderClamping::Never).show_value(false))
        .labelled_by(label);
    let field = DragValue::new(&mut value)
        .speed(speed)
        .custom_formatter(|value, _| figure(value))
        .update_while_editing(false);
    let typed = ui
        .add_sized([COLUMNS[2], 20.0], field.suffix(format!(" {}", stat.unit)))
        .labelled_by(label);
    if slid.changed() || typed.dragged() {
        value = to_digits(value, DIGITS);
    }
    if !slid.changed() && !typed.changed() {
        return None;
    }
    let changed = scenario.with_stats(place.team, stats.with(stat.name, value).ok()?);
    changed.check_rules().ok()?;
    let value = changed.teams()[place.team].stats.get(stat.name)?;
    Some(Slid { place: place.clone(), value, changed, control: slid.id })
}
