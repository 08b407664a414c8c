//! The presets, each as a picture of its match.

use crate::live::Live;
use crate::panels::{canvas, style};
use crate::scene::{Extra, Moment, Scene, Shape, Stage, View};
use crate::task::Wanted;
use dainte::internal::Preset;
use dainte::{Registry, Source};
use eframe::egui::{
    Align2, FontId, Rect, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2,
};

/// The pictures are of this many seconds into the match, when it has begun to look like itself.
const MOMENT: f64 = 3.0;
const LEAST_WIDTH: f32 = 135.0;
const CAPTION: f32 = 22.0;

#[derive(Default)]
pub struct Gallery(Wanted<Vec<(Stage, Moment)>>);

/// A small picture, with no words in it.
pub fn thumbnail(ui: &Ui, area: Rect, stage: &Stage, moment: &Moment) {
    let mut shapes = Scene::build(
        stage,
        moment,
        &View::default(),
        Extra::Nothing,
        area.expand(10.0),
        style::theme(ui),
    );
    shapes.retain(|shape| !matches!(shape, Shape::Text(..)));
    canvas::paint(&ui.painter_at(area), shapes);
}

impl Gallery {
    /// Gives the name of a preset that was clicked.
    pub fn show(&mut self, ui: &mut Ui, registry: &Registry, chosen: &str) -> Option<&'static str> {
        let pictures = self.0.get(ui.ctx(), || {
            let registry = registry.clone();
            let picture = move |preset: &Preset| {
                let mut live = Live::new(
                    Source::from_text(preset.name, preset.text)?.read(&registry)?.scenario(),
                    1,
                );
                live.skip(MOMENT);
                let moment = live.moment().at_rest();
                Ok((live.stage, moment))
            };
            move || Preset::ALL.iter().map(picture).collect()
        });
        let pictures = pictures.and_then(Result::ok);
        let mut clicked = None;
        ScrollArea::vertical().id_salt("gallery").auto_shrink(false).show(ui, |ui| {
            let gap = ui.spacing().item_spacing.x;
            let room = ui.available_width() - 4.0;
            let width = ((room + gap) / ((room + gap) / (LEAST_WIDTH + gap)).floor().max(1.0)
                - gap)
                .floor();
            ui.horizontal_wrapped(|ui| {
                for (index, preset) in Preset::ALL.iter().enumerate() {
                    let (card, response) =
                        ui.allocate_exact_size(vec2(width, 0.72 * width + CAPTION), Sense::click());
                    let is_chosen = preset.name == chosen;
                    response.widget_info(|| {
                        WidgetInfo::selected(
                            Role::Button,
                            true,
                            is_chosen,
                            format!("Preset {}", preset.name),
                        )
                    });
                    if ui.is_rect_visible(card) {
                        let visuals = ui.style().interact_selectable(&response, is_chosen);
                        ui.painter().rect(
                            card,
                            6.0,
                            visuals.weak_bg_fill,
                            Stroke::NONE,
                            StrokeKind::Inside,
                        );
                        let caption = card.center_bottom() - vec2(0.0, CAPTION / 2.0 + 1.0);
                        ui.painter().text(
                            caption,
                            Align2::CENTER_CENTER,
                            preset.name,
                            FontId::proportional(13.5),
                            visuals.text_color(),
                        );
                        if let Some((stage, moment)) =
                            pictures.as_ref().map(|pictures| &pictures[index])
                        {
                            thumbnail(
                                ui,
                                card.with_max_y(card.bottom() - CAPTION + 2.0).shrink(2.0),
                                stage,
                                moment,
                            );
                        }
                    }
                    clicked = clicked.or(response
                        .on_hover_text(preset.purpose())
                        .clicked()
                        .then_some(preset.name));
                }
            });
        });
        clicked
    }
}
