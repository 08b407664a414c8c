//! The presets, by what a user may want to do with them.

use crate::live::Live;
use crate::panels::{canvas, style};
use crate::scene::{Extra, Moment, Scene, Shape, Stage, View};
use crate::task::Wanted;
use dainte::internal::Preset;
use dainte::{Registry, Source};
use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{FontId, Rect, RichText, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};
use std::collections::BTreeMap;

/// The pictures are of this many seconds into the match, when it has begun to look like itself.
const MOMENT: f64 = 3.0;
const LEAST_WIDTH: f32 = 290.0;
const PICTURE: [f32; 2] = [124.0, 84.0];
/// The height of a card with no picture.
const PLAIN: f32 = 58.0;

struct Shelf {
    title: &'static str,
    /// They differ in what is seen, and not only in how they search.
    has_pictures: bool,
    presets: &'static [&'static str],
}

const SHELVES: [Shelf; 4] = [
    Shelf {
        title: "Make and balance a game",
        has_pictures: true,
        presets: &[
            "arena",
            "skirmish",
            "football",
            "capture-the-flag",
            "king-of-the-hill",
            "heist",
            "siege",
            "outbreak",
            "forage",
        ],
    },
    Shelf {
        title: "Evolve a hunt or an escape",
        has_pictures: true,
        presets: &["taggers", "hide-and-seek", "maze", "freeze-tag", "pack", "horde"],
    },
    Shelf {
        title: "Move a crowd",
        has_pictures: true,
        presets: &["flock", "crossing", "bottleneck", "evacuate"],
    },
    Shelf {
        title: "Try another way to evolve, on tag",
        has_pictures: false,
        presets: &[
            "runners",
            "balance",
            "arms-race",
            "league",
            "neural",
            "styles",
            "trade-off",
            "all-rounder",
            "vampire-custom",
        ],
    },
];

type Pictures = BTreeMap<&'static str, (Stage, Moment)>;

/// Each shelf's pictures are made apart, so that the first do not wait for the crowds'.
#[derive(Default)]
pub struct Gallery([Wanted<Pictures>; SHELVES.len()]);

/// A small picture, with no words in it.
pub fn thumbnail(ui: &Ui, area: Rect, stage: &Stage, moment: &Moment) {
    let mut shapes = Scene::build(
        stage,
        moment,
        &View::default(),
        Extra::Nothing,
        area.expand(12.0),
        style::theme(ui),
    );
    shapes.retain(|shape| !matches!(shape, Shape::Text(..)));
    canvas::paint(&ui.painter_at(area), shapes);
}

fn picture(
    name: &'static str,
    registry: &Registry,
) -> Result<(&'static str, (Stage, Moment)), dainte::Error> {
    let text = Preset::named(name).map_or("", |preset| preset.text);
    let mut live = Live::new(Source::from_text(name, text)?.read(registry)?.scenario(), 1);
    live.skip(MOMENT);
    let moment = live.moment().at_rest();
    Ok((name, (live.stage, moment)))
}

impl Gallery {
    /// Gives a preset that was clicked.
    pub fn show(&mut self, ui: &mut Ui, registry: &Registry, chosen: &str) -> Option<Preset> {
        let mut clicked = None;
        ScrollArea::vertical().id_salt("gallery").auto_shrink(false).show(ui, |ui| {
            let gap = ui.spacing().item_spacing.x;
            let room = ui.available_width() - 10.0 + gap;
            let width = (room / (room / (LEAST_WIDTH + gap)).floor().max(1.0) - gap).floor();
            for (shelf, wanted) in SHELVES.iter().zip(&mut self.0) {
                let pictures = wanted.get(ui.ctx(), || {
                    let registry = registry.clone();
                    let names = if shelf.has_pictures { shelf.presets } else { &[] };
                    move || names.iter().map(|name| picture(name, &registry)).collect()
                });
                let pictures = pictures.and_then(Result::ok);
                ui.label(RichText::new(shelf.title).heading());
                ui.horizontal_wrapped(|ui| {
                    for preset in shelf.presets.iter().filter_map(|name| Preset::named(name)) {
                        let picture =
                            pictures.as_ref().and_then(|pictures| pictures.get(preset.name));
                        if card(
                            ui,
                            preset,
                            width,
                            shelf.has_pictures,
                            picture,
                            preset.name == chosen,
                        ) {
                            clicked = Some(preset);
                        }
                    }
                });
                ui.add_space(10.0);
            }
        });
        clicked
    }
}

/// Gives whether it was clicked.
fn card(
    ui: &mut Ui,
    preset: Preset,
    width: f32,
    has_picture: bool,
    picture: Option<&(Stage, Moment)>,
    is_chosen: bool,
) -> bool {
    let (card, response) = ui.allocate_exact_size(
        vec2(width, if has_picture { PICTURE[1] + 8.0 } else { PLAIN }),
        Sense::click(),
    );
    response.widget_info(|| {
        WidgetInfo::selected(Role::Button, true, is_chosen, format!("Preset {}", preset.name))
    });
    if ui.is_rect_visible(card) {
        let visuals = ui.style().interact_selectable(&response, is_chosen);
        let fill = if is_chosen || response.hovered() {
            visuals.weak_bg_fill
        } else {
            visuals.weak_bg_fill.gamma_multiply(0.5)
        };
        ui.painter().rect_filled(card, 6.0, fill);
        if let Some((stage, moment)) = picture {
            thumbnail(
                ui,
                Rect::from_min_size(card.min + vec2(4.0, 4.0), PICTURE.into()),
                stage,
                moment,
            );
        }
        let corner = card.min + vec2(if has_picture { PICTURE[0] + 12.0 } else { 8.0 }, 4.0);
        let name = ui.painter().layout_no_wrap(
            preset.name.to_owned(),
            FontId::proportional(14.5),
            ui.visuals().strong_text_color(),
        );
        ui.painter().galley(corner, name, visuals.text_color());
        let mut purpose = LayoutJob::simple(
            preset.purpose().to_owned(),
            FontId::proportional(12.0),
            ui.visuals().text_color(),
            0.0,
        );
        purpose.wrap = TextWrapping {
            max_width: card.right() - corner.x - 6.0,
            max_rows: if has_picture { 4 } else { 2 },
            ..TextWrapping::default()
        };
        ui.painter().galley(
            corner + vec2(0.0, 20.0),
            ui.painter().layout_job(purpose),
            visuals.text_color(),
        );
    }
    response.on_hover_text(preset.purpose()).clicked()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_preset_is_on_one_shelf() {
        let mut shelved: Vec<_> = SHELVES.iter().flat_map(|shelf| shelf.presets).copied().collect();
        let mut all: Vec<_> = Preset::ALL.iter().map(|preset| preset.name).collect();
        shelved.sort_unstable();
        all.sort_unstable();
        assert_eq!(shelved, all);
    }
}
