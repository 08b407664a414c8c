//! A grid of coloured cells with labelled axes and a colour bar.

use dainte::internal::figure;
use eframe::egui::{
    Align2, Color32, FontId, Mesh, Pos2, Rect, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo,
    epaint::TextShape, pos2, vec2,
};

/// Five stops of the viridis scale, which rises evenly in lightness for any colour vision.
const SCALE: [[u8; 3]; 5] =
    [[68, 1, 84], [59, 82, 139], [33, 145, 140], [94, 201, 98], [253, 231, 37]];
/// Pixels left of, above, right of and below the cells.
const MARGINS: [f32; 4] = [62.0, 8.0, 76.0, 46.0];

pub struct HeatMap {
    pub name: &'static str,
    /// For x and y: the label, the range and the number of cells.
    pub axes: [(String, [f64; 2], usize); 2],
    pub value_label: String,
    /// Column, row from the bottom, and value.
    pub cells: Vec<(usize, usize, f64)>,
}

pub fn colour(share: f64) -> Color32 {
    let along = share.clamp(0.0, 1.0) as f32 * (SCALE.len() - 1) as f32;
    let stop = (along as usize).min(SCALE.len() - 2);
    let [low, high] = [SCALE[stop], SCALE[stop + 1]]
        .map(|[red, green, blue]| Color32::from_rgb(red, green, blue));
    low.lerp_to_gamma(high, along - stop as f32)
}

impl HeatMap {
    /// Gives the column and row of a filled cell that was clicked.
    pub fn show(&self, ui: &mut Ui) -> Option<(usize, usize)> {
        let room = ui.available_rect_before_wrap();
        let height = (room.width() - MARGINS[0] - MARGINS[2])
            .min(room.height() - MARGINS[1] - MARGINS[3])
            .max(10.0);
        let area =
            Rect::from_min_size(room.min + vec2(MARGINS[0], MARGINS[1]), vec2(height, height));
        let response = ui.allocate_rect(area, Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, self.name));
        let size = area.size() / vec2(self.axes[0].2 as f32, self.axes[1].2 as f32);
        let place = |&(column, row, _): &(usize, usize, f64)| {
            Rect::from_min_size(
                area.left_bottom() + size * vec2(column as f32, -1.0 - row as f32),
                size,
            )
        };

        let values = || self.cells.iter().map(|cell| cell.2);
        let [low, high] =
            [values().reduce(f64::min), values().reduce(f64::max)].map(Option::unwrap_or_default);
        let painter = ui.painter();
        let ink = ui.visuals().text_color();
        let bar = Rect::from_min_size(area.right_top() + vec2(10.0, 0.0), vec2(12.0, height));
        let mut mesh = Mesh::default();
        mesh.add_colored_rect(area, ui.visuals().faint_bg_color);
        self.cells.iter().for_each(|cell| {
            mesh.add_colored_rect(
                place(cell),
                colour((cell.2 - low) / (high - low).max(f64::EPSILON)),
            )
        });
        for step in 0..64_u8 {
            let y = |step: u8| bar.bottom() - height * f32::from(step) / 64.0;
            mesh.add_colored_rect(
                Rect::from_x_y_ranges(bar.x_range(), y(step + 1)..=y(step)),
                colour(f64::from(step) / 63.0),
            );
        }
        painter.add(mesh);

        let text = |at: Pos2, anchor, text: String| {
            painter.text(at, anchor, text, FontId::proportional(13.0), ink)
        };
        let upright = |at: Pos2, label: &str| {
            let galley = painter.layout_no_wrap(label.to_owned(), FontId::proportional(13.0), ink);
            painter.add(
                TextShape::new(at + vec2(0.0, galley.size().x / 2.0), galley, ink)
                    .with_angle(-std::f32::consts::FRAC_PI_2),
            );
        };
        for share in [0.0, 0.5, 1.0] {
            let along = |[low, high]: [f64; 2]| {
                figure(low + (high - low) * f64::from(share))
                    .trim_end_matches(".00")
                    .trim_end_matches(".0")
                    .to_owned()
            };
            let y = area.bottom() - share * height;
            text(
                pos2(area.left() + share * area.width(), area.bottom() + 4.0),
                Align2::CENTER_TOP,
                along(self.axes[0].1),
            );
            text(pos2(area.left() - 5.0, y), Align2::RIGHT_CENTER, along(self.axes[1].1));
            text(pos2(bar.right() + 4.0, y), Align2::LEFT_CENTER, along([low, high]));
        }
        text(area.center_bottom() + vec2(0.0, 24.0), Align2::CENTER_TOP, self.axes[0].0.clone());
        upright(pos2(room.left() + 2.0, area.center().y), &self.axes[1].0);

        upright(pos2(bar.right() + 38.0, area.center().y), &self.value_label);

        let pointer = response.hover_pos().or(response.interact_pointer_pos())?;
        let cell = self.cells.iter().find(|cell| place(cell).contains(pointer))?;
        painter.rect_stroke(place(cell), 0.0, Stroke::new(2.0, ink), StrokeKind::Outside);
        response
            .on_hover_text_at_pointer(format!(
                "{}: {}",
                self.value_label,
                (cell.2 * 1e3).round() / 1e3
            ))
            .clicked()
            .then_some((cell.0, cell.1))
    }
}
