//! Plots with labelled axes, and lines with bands.

use super::{style, widgets};
use dainte::internal::Band;
use eframe::egui::{Color32, Role, ScrollArea, Ui, WidgetInfo, vec2};
use egui_plot::{
    AxisHints, FilledArea, GridInput, GridMark, HoverPosition, Line, LineStyle, Plot, PlotPoint,
    PlotUi,
};

/// A line keeps at most about this many points, which is as many as can be told apart.
const MOST_POINTS: usize = 400;
/// A legend names at most this many lines, which is as many as there are colours.
const MOST_NAMED: usize = 12;

/// The fewest pixels between two lines of the grid.
const GRID_SPACING: f32 = 22.0;
/// Half the height of an axis's label, in pixels.
const HALF_LABEL: f32 = 6.0;

/// Lines at steps of 1, 2 or 5 times a power of ten, and of `least` or more.
/// egui_plot's own come only at powers of ten, which can leave an axis with one label.
fn round_marks(input: &GridInput, least: f64) -> Vec<GridMark> {
    let unit = 10.0_f64.powf(least.log10().floor());
    let step_size = [1.0, 2.0, 5.0]
        .into_iter()
        .map(|factor| factor * unit)
        .find(|&step| step >= least)
        .unwrap_or(10.0 * unit);
    let indices =
        (input.bounds.0 / step_size).ceil() as i64..=(input.bounds.1 / step_size).floor() as i64;
    indices.take(200).map(|index| GridMark { value: index as f64 * step_size, step_size }).collect()
}

/// With as many decimals as the step has. egui_plot's own would label steps of 0.05 with only one.
fn tick_label(mark: GridMark, _: &std::ops::RangeInclusive<f64>) -> String {
    let decimals = (-(mark.step_size * 1.001).log10().floor()).max(0.0) as usize;
    format!("{:.decimals$}", mark.value)
}

/// Every so many, and always the last.
fn thinned<T: Clone>(points: &[T]) -> Vec<T> {
    let step = points.len().div_ceil(MOST_POINTS).max(1);
    points
        .iter()
        .enumerate()
        .filter(|(index, _)| index % step == 0 || index + 1 == points.len())
        .map(|(_, point)| point.clone())
        .collect()
}

/// A line that is ready to draw.
#[derive(Clone)]
pub struct Trace {
    pub label: String,
    pub colour: Color32,
    pub dashed: bool,
    /// A faint line is a backdrop: it is not in the legend, and cannot be pointed at.
    pub faint: bool,
    pub points: Vec<[f64; 2]>,
    /// x, low and high.
    band: [Vec<f64>; 3],
}

impl Trace {
    pub fn line(label: impl Into<String>, colour: Color32, points: &[[f64; 2]]) -> Self {
        Self {
            label: label.into(),
            colour,
            dashed: false,
            faint: false,
            points: thinned(points),
            band: Default::default(),
        }
    }

    pub fn band(label: impl Into<String>, colour: Color32, band: &Band) -> Self {
        let kept = thinned(&band.0);
        let edges: Vec<_> =
            kept.iter().filter_map(|(x, at)| Some([*x, at.low?, at.high?])).collect();
        let band = [0, 1, 2].map(|part| edges.iter().map(|edge| edge[part]).collect());
        Self {
            band,
            ..Self::line(
                label,
                colour,
                &kept.iter().map(|(x, at)| [*x, at.mean]).collect::<Vec<_>>(),
            )
        }
    }

    pub fn dashed(self, dashed: bool) -> Self {
        Self { dashed, ..self }
    }

    pub fn faint(self) -> Self {
        Self { faint: true, label: String::new(), colour: self.colour.gamma_multiply(0.22), ..self }
    }

    pub fn draw(&self, plot: &mut PlotUi<'_>) {
        if let [x @ [_, _, ..], low, high] = self.band.each_ref().map(Vec::as_slice) {
            plot.add(
                FilledArea::new(&self.label, x, low, high)
                    .fill_color(self.colour.gamma_multiply(0.2))
                    .allow_hover(false),
            );
        }
        let style = if self.dashed { LineStyle::dashed_dense() } else { LineStyle::Solid };
        plot.line(
            Line::new(&self.label, self.points.clone())
                .color(self.colour)
                .width(if self.faint { 1.0 } else { 2.0 })
                .style(style)
                .allow_hover(!self.faint),
        );
    }
}

/// A plot that stays fitted to its data.
pub fn fixed<'a>(name: &str, x_label: &str, y_label: &str) -> Plot<'a> {
    let hover = |position: &HoverPosition<'_>| match position {
        HoverPosition::NearDataPoint { plot_name, position, .. } => Some(format!(
            "{plot_name}\n{:.3} at {}",
            position.y,
            dainte::internal::figure(position.x)
        )),
        HoverPosition::Elsewhere { .. } => None,
    };
    Plot::new(name)
        .min_size(vec2(40.0, 40.0))
        .custom_x_axes(vec![
            AxisHints::new_x().label(x_label).formatter(tick_label).label_spacing(36.0..=44.0),
        ])
        .custom_y_axes(vec![
            AxisHints::new_y()
                .label(y_label)
                .formatter(tick_label)
                .label_spacing(10.0..=14.0)
                .min_thickness(34.0),
        ])
        .grid_spacing(GRID_SPACING..=GRID_SPACING + 1.0)
        .grid_color(Color32::from_gray(128).gamma_multiply(0.25))
        .x_grid_spacer(|input| round_marks(&input, 2.0 * input.base_step_size))
        .y_grid_spacer(|input| {
            // The label of a line at the very top would be cut in half.
            let top = input.bounds.1 - input.base_step_size * f64::from(HALF_LABEL / GRID_SPACING);
            let mut marks = round_marks(&input, 1.01 * input.base_step_size);
            marks.retain(|mark| mark.value <= top);
            marks
        })
        .label_formatter(hover)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
}

/// A plot whose x counts, and so has no marks between whole numbers.
pub fn counted<'a>(name: &str, x_label: &str, y_label: &str) -> Plot<'a> {
    fixed(name, x_label, y_label)
        .x_grid_spacer(|input| round_marks(&input, (2.0 * input.base_step_size).max(1.0)))
}

/// Names some lines above their plot, where it covers none of them.
pub fn legend(ui: &mut Ui, traces: &[Trace]) {
    ui.horizontal_wrapped(|ui| {
        for trace in traces.iter().filter(|trace| !trace.faint).take(MOST_NAMED) {
            widgets::key(ui, trace.colour, trace.dashed, &trace.label);
        }
    });
}

/// Small plots in rows, scrolling if need be. `draw` gets a plot's index and its height.
pub fn small_multiples(ui: &mut Ui, count: usize, mut draw: impl FnMut(&mut Ui, usize, f32)) {
    let across = ((ui.available_width() / 240.0) as usize).clamp(1, 4);
    let height =
        (ui.available_height() / count.div_ceil(across).max(1) as f32 - 8.0).clamp(170.0, 260.0);
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for first in (0..count).step_by(across) {
            ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
                style::columns(ui, across, |ui, column| {
                    if first + column < count {
                        draw(ui, first + column, height);
                    }
                });
            });
        }
    });
}

/// Shows a plot under a name for screen readers. Gives the point that was clicked, and the plot's
/// size in its own units for one pixel.
pub fn show<'a>(
    ui: &mut Ui,
    name: &str,
    plot: Plot<'a>,
    draw: impl FnOnce(&mut PlotUi<'a>) + 'a,
) -> Option<(PlotPoint, [f64; 2])> {
    let shown = plot.show(ui, draw);
    shown.response.widget_info(|| WidgetInfo::labeled(Role::Image, true, name));
    if !shown.response.clicked() {
        return None;
    }
    let pointer = shown.response.interact_pointer_pos()?;
    Some((shown.transform.value_from_position(pointer), shown.transform.dvalue_dpos()))
}
