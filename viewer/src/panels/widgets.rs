//! Small controls that several panels share. Each has a bounded width, so that a row of them can wrap.

use eframe::egui::{
    Align, Button, Color32, ComboBox, Label, Layout, Painter, Pos2, Rect, Response, RichText, Role,
    Sense, Stroke, TextStyle, TextWrapMode, Ui, WidgetInfo, WidgetText, pos2, vec2,
};

pub const ROW: f32 = 22.0;
/// A name in a legend is cut off at this many pixels.
const LONGEST_NAME: f32 = 150.0;

/// Content that takes exactly this width.
pub fn cell<R>(ui: &mut Ui, width: f32, content: impl FnOnce(&mut Ui) -> R) -> R {
    let shown =
        ui.allocate_ui_with_layout(vec2(width, ROW), Layout::left_to_right(Align::Center), |ui| {
            ui.set_width(width);
            ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
            content(ui)
        });
    shown.inner
}

/// One line of text, cut off where it does not fit. Pointing at it then shows it all.
pub fn line(ui: &mut Ui, text: impl Into<WidgetText>) -> Response {
    ui.add(Label::new(text).truncate())
}

/// One of some buttons, of which one is always pressed.
pub fn choice<T: PartialEq>(ui: &mut Ui, current: &mut T, value: T, label: &str) -> Response {
    let response = ui.add(
        Button::selectable(*current == value, label)
            .frame_when_inactive(true)
            .wrap_mode(TextWrapMode::Extend),
    );
    if response.clicked() {
        *current = value;
    }
    response
}

/// The button that does what a panel is for.
pub fn main_button(ui: &Ui, label: &str) -> Button<'static> {
    let selection = ui.visuals().selection;
    Button::new(RichText::new(label).color(selection.stroke.color)).fill(selection.bg_fill)
}

/// A switch with its label.
pub fn toggle(ui: &mut Ui, is_on: &mut bool, label: &str) -> Response {
    toggle_within(ui, is_on, label, f32::INFINITY)
}

/// A switch on a line of its own, whose label is cut off where it does not fit.
pub fn switch(ui: &mut Ui, is_on: &mut bool, label: &str) -> Response {
    toggle_within(ui, is_on, label, ui.available_width() - 44.0)
}

fn toggle_within(ui: &mut Ui, is_on: &mut bool, label: &str, room: f32) -> Response {
    let text = WidgetText::from(label).into_galley(
        ui,
        Some(TextWrapMode::Truncate),
        room,
        TextStyle::Button,
    );
    let (area, mut response) =
        ui.allocate_exact_size(vec2(32.0 + text.size().x, ROW), Sense::click());
    if response.clicked() {
        *is_on = !*is_on;
        response.mark_changed();
    }
    response.widget_info(|| WidgetInfo::selected(Role::CheckBox, ui.is_enabled(), *is_on, label));
    let visuals = ui.style().interact(&response);
    let painter = ui.painter();
    let track = Rect::from_center_size(area.left_center() + vec2(13.0, 0.0), vec2(26.0, 15.0));
    let (fill, knob, side) = match *is_on {
        true => (ui.visuals().selection.bg_fill, ui.visuals().selection.stroke.color, 5.5),
        false => (visuals.bg_fill, ui.visuals().weak_text_color(), -5.5),
    };
    painter.rect_filled(track, 8.0, fill);
    painter.circle_filled(track.center() + vec2(side, 0.0), 5.0, knob);
    painter.galley(
        pos2(area.left() + 32.0, area.center().y - text.size().y / 2.0),
        text,
        visuals.text_color(),
    );
    response
}

/// A number that counts only when it is let go or entered. Meanwhile it lives in egui's memory under a `name`.
pub fn on_release(
    ui: &mut Ui,
    name: &str,
    given: f64,
    control: impl FnOnce(&mut f64, &mut Ui) -> Response,
) -> Option<f64> {
    let memory = ui.scope_id().with(name);
    let mut value = ui.data(|data| data.get_temp(memory)).unwrap_or(given);
    let response = control(&mut value, ui);
    ui.data_mut(|data| {
        if response.dragged() {
            data.insert_temp(memory, value);
        } else {
            data.remove::<f64>(memory);
        }
    });
    (response.drag_stopped() || response.changed() && !response.dragged()).then_some(value)
}

/// A list that drops down, which screen readers call `name`. Gives whether another entry was chosen.
pub fn list(
    ui: &mut Ui,
    name: &str,
    width: f32,
    chosen: &mut usize,
    entries: &[impl AsRef<str>],
) -> bool {
    let before = *chosen;
    cell(ui, width, |ui| {
        let shown = entries.get(*chosen).map_or("", AsRef::as_ref);
        let list =
            ComboBox::from_id_salt(name).width(width).height(420.0).truncate().selected_text(shown);
        let list = list.show_ui(ui, |ui| {
            for (index, entry) in entries.iter().enumerate() {
                ui.selectable_value(chosen, index, entry.as_ref());
            }
        });
        list.response.accessible_name(name);
    });
    *chosen != before
}

/// An entry of a legend: a mark, a name, and a figure that has room for this many digits.
pub fn entry(
    ui: &mut Ui,
    mark: impl FnOnce(&Painter, Pos2),
    name: &str,
    (figure, digits): (&str, usize),
) {
    let figure_width = 8.0 * digits as f32;
    let room = LONGEST_NAME.min(ui.max_rect().width() - figure_width - 26.0);
    let [name_text, figure_text] = [name, figure].map(|text| {
        WidgetText::from(text).into_galley(ui, Some(TextWrapMode::Truncate), room, TextStyle::Body)
    });
    let (area, response) = ui.allocate_exact_size(
        vec2(24.0 + name_text.size().x + figure_width, name_text.size().y),
        Sense::hover(),
    );
    let label = format!("{name} {figure}").trim_end().to_owned();
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &label));
    if name_text.elided {
        response.on_hover_text(label);
    }
    mark(ui.painter(), area.left_center() + vec2(8.0, 0.0));
    ui.painter().galley(
        area.right_top() - vec2(figure_width, 0.0),
        figure_text,
        ui.visuals().text_color(),
    );
    ui.painter().galley(area.min + vec2(20.0, 0.0), name_text, ui.visuals().text_color());
}

/// The entry for a line of a plot.
pub fn key(ui: &mut Ui, colour: Color32, is_dashed: bool, name: &str) {
    let parts: &[(f32, f32)] = if is_dashed { &[(-8.0, -2.0), (2.0, 8.0)] } else { &[(-8.0, 8.0)] };
    let mark = |painter: &Painter, centre: Pos2| {
        for (from, to) in parts {
            painter.hline(centre.x + from..=centre.x + to, centre.y, Stroke::new(3.0, colour));
        }
    };
    entry(ui, mark, name, ("", 0));
}
