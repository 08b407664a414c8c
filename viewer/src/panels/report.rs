//! A report's blocks as widgets. All their words come from the report.

use super::Request;
use super::plot::{self, Trace};
use crate::scene::{BASELINE, colour};
use dainte::internal::{Bar, Block, Cell, Chart, Example, Panel, Report, Section, Table, Topic};
use eframe::egui::{
    Align2, CollapsingHeader, Grid, Label, Rect, RichText, Role, ScrollArea, Sense, Stroke, Ui,
    WidgetInfo, pos2, vec2,
};
use egui_plot::{LineStyle, PlotPoint, Points, Text, VLine};

/// In pixels. Longer lines are hard to read.
const LONGEST_LINE: f32 = 780.0;
const WIDEST_COLUMN: f32 = 320.0;
const CHART_HEIGHT: f32 = 300.0;

/// Every section of a report, in a page that scrolls.
pub fn sections(ui: &mut Ui, report: &Report, requests: &mut Vec<Request>) {
    ScrollArea::vertical().id_salt(&report.title).auto_shrink(false).show(ui, |ui| {
        // A finding has its own button for its example.
        let mut all_blocks = report.sections.iter().flat_map(|part| &part.blocks);
        let has_findings = all_blocks.any(|block| matches!(block, Block::Finding { .. }));
        let shown =
            report.sections.iter().filter(|part| !has_findings || part.topic != Topic::Example);
        for (index, part) in shown.enumerate() {
            ui.push_id(index, |ui| section(ui, part, requests));
            ui.add_space(12.0);
        }
    });
}

pub fn section(ui: &mut Ui, section: &Section, requests: &mut Vec<Request>) {
    if section.topic == Topic::Detail {
        CollapsingHeader::new(&section.heading)
            .show(ui, |ui| blocks(ui, &section.blocks, requests));
    } else {
        ui.add(Label::new(RichText::new(&section.heading).heading()).wrap());
        blocks(ui, &section.blocks, requests);
    }
}

pub fn blocks(ui: &mut Ui, blocks: &[Block], requests: &mut Vec<Request>) {
    for (index, block) in blocks.iter().enumerate() {
        ui.push_id(index, |ui| {
            if !matches!(block, Block::Table(_)) {
                ui.set_max_width(ui.available_width().min(LONGEST_LINE));
            }
            one_block(ui, block, requests);
        });
    }
}

fn one_block(ui: &mut Ui, block: &Block, requests: &mut Vec<Request>) {
    match block {
        Block::Paragraph(text) => drop(ui.add(Label::new(text).wrap())),
        Block::Note(text) => note(ui, text),
        Block::Finding { label, text, watch } => {
            ui.horizontal_wrapped(|ui| {
                ui.strong(label);
                if let Some(pick) = watch
                    && ui.small_button("Watch").accessible_name(format!("Watch {label}")).clicked()
                {
                    requests.push(Request::Watch(vec![pick.clone()]));
                }
            });
            ui.add(Label::new(text).wrap());
            ui.add_space(4.0);
        }
        Block::Table(rows) => table(ui, rows, requests),
        Block::Bars(all) => bars(ui, all),
        Block::Chart(plots) => chart(ui, plots),
        Block::Examples(all) => examples(ui, all, requests),
        Block::Terms(terms) => {
            for (word, meaning) in terms {
                ui.add(Label::new(format!("{word}: {meaning}")).wrap());
            }
        }
    }
}

fn note(ui: &mut Ui, text: &str) {
    ui.add(Label::new(RichText::new(text).size(12.5).weak()).wrap());
}

fn table(ui: &mut Ui, table: &Table, requests: &mut Vec<Request>) {
    ScrollArea::horizontal().show(ui, |ui| {
        Grid::new("table").striped(true).spacing([24.0, 4.0]).max_col_width(WIDEST_COLUMN).show(
            ui,
            |ui| {
                if !table.headings.is_empty() {
                    for heading in &table.headings {
                        ui.add(Label::new(RichText::new(heading).weak()).extend());
                    }
                    ui.end_row();
                }
                for row in &table.rows {
                    for own in row {
                        cell(ui, own, requests);
                    }
                    ui.end_row();
                }
            },
        );
    });
}

fn cell(ui: &mut Ui, cell: &Cell, requests: &mut Vec<Request>) {
    let text = RichText::new(cell.in_a_line());
    let text = if cell.is_marked { text.strong() } else { text };
    let is_long = text.text().len() > 60;
    let response = match &cell.watch {
        Some(pick) => {
            let link = ui.add(
                eframe::egui::Button::new(text)
                    .small()
                    .wrap_mode(eframe::egui::TextWrapMode::Extend),
            );
            let link =
                link.accessible_name(format!("Watch {}: {}", pick.title(), cell.in_a_line()));
            if link.clicked() {
                requests.push(Request::Watch(vec![pick.clone()]));
            }
            link.on_hover_text("Click to watch it")
        }
        None if is_long => ui.add(Label::new(text).wrap()),
        None => ui.add(Label::new(text).extend()),
    };
    if !cell.hint.is_empty() {
        response.on_hover_text(&cell.hint);
    }
}

fn bars(ui: &mut Ui, bars: &[Bar]) {
    let ends =
        || bars.iter().flat_map(|bar| [bar.size.low, Some(bar.size.mean), bar.size.high]).flatten();
    let least = ends().fold(0.0, f64::min);
    let most = ends().fold(f64::MIN_POSITIVE, f64::max);
    ui.spacing_mut().item_spacing.y = 1.0;
    for Bar { label, size, figure } in bars {
        ui.add(Label::new(RichText::new(label).size(13.0)).wrap());
        let (area, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), 14.0), Sense::hover());
        let told = format!("{label}: {}", figure.in_a_line());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &told));
        response.on_hover_text(told);

        let x_of = |value: f64| {
            area.left() + ((value - least) / (most - least)) as f32 * (area.width() - 76.0)
        };
        let bar =
            Rect::from_two_pos(pos2(x_of(0.0), area.top()), pos2(x_of(size.mean), area.bottom()));
        ui.painter().rect_filled(bar, 2.0, if size.mean > 0.0 { colour(0) } else { BASELINE });
        let [low, high] = [size.low, size.high].map(|end| x_of(end.unwrap_or(size.mean)));
        let ink = ui.visuals().text_color();
        ui.painter().hline(low..=high, area.center().y, Stroke::new(1.5, ink));
        let font = eframe::egui::TextStyle::Small.resolve(ui.style());
        ui.painter().text(
            pos2(high.max(x_of(0.0)) + 5.0, area.center().y),
            Align2::LEFT_CENTER,
            &figure.text,
            font,
            ink,
        );
        ui.add_space(6.0);
    }
}

fn traces(panel: &Panel) -> Vec<Trace> {
    panel
        .series
        .iter()
        .map(|series| {
            Trace::band(&series.label, colour(series.colour), &series.band)
                .dashed(series.dashes > 0)
        })
        .collect()
}

fn chart(ui: &mut Ui, chart: &Chart) {
    for index in 0..chart.panels.len() {
        ui.push_id(index, |ui| panel(ui, chart, index, CHART_HEIGHT));
    }
    if let Some(first) = chart
        .panels
        .first()
        .filter(|first| first.series.iter().all(|series| !series.label.is_empty()))
    {
        plot::legend(ui, &traces(first));
    }
    note(ui, &chart.notes.join(" "));
}

/// One panel of a chart. Gives the point that was clicked, and the plot's size in its own units for one pixel.
pub fn panel(
    ui: &mut Ui,
    chart: &Chart,
    index: usize,
    height: f32,
) -> Option<(PlotPoint, [f64; 2])> {
    let panel = &chart.panels[index];
    if !panel.title.is_empty() {
        super::widgets::line(ui, &panel.title);
    }
    let name = format!(
        "{} against {}",
        panel.y_label,
        if panel.title.is_empty() { &panel.x_label } else { &panel.title }
    );
    let means = || {
        chart
            .panels
            .iter()
            .flat_map(|panel| &panel.series)
            .flat_map(|series| &series.band.0)
            .map(|point| point.1.mean)
    };
    let [least, most] =
        [means().reduce(f64::min), means().reduce(f64::max)].map(Option::unwrap_or_default);
    let axes = plot::fixed(&name, &panel.x_label, &panel.y_label)
        .height(height)
        .include_y(least)
        .include_y(most);
    let ink = ui.visuals().text_color();
    plot::show(ui, &name, axes, |plot| {
        for trace in traces(panel) {
            trace.draw(plot);
            if !panel.marks.is_empty() {
                plot.points(Points::new("", trace.points).color(trace.colour).radius(3.5));
            }
        }
        for &(at, is_solid) in &panel.rules {
            let style = if is_solid { LineStyle::Solid } else { LineStyle::dashed_dense() };
            plot.vline(VLine::new("", at).color(ink).width(1.0).style(style).allow_hover(false));
        }
        for (name, place) in &panel.marks {
            plot.points(Points::new(name, *place).color(ink).radius(7.0).filled(false));
            let label = RichText::new(format!("   {name}")).size(13.0);
            plot.text(
                Text::new("", (*place).into(), label)
                    .anchor(Align2::LEFT_TOP)
                    .color(ink)
                    .allow_hover(false),
            );
        }
    })
}

fn examples(ui: &mut Ui, examples: &[Example], requests: &mut Vec<Request>) {
    ui.horizontal_wrapped(|ui| {
        for Example { name, matches } in examples {
            let label =
                if name.is_empty() { "Watch it".to_owned() } else { format!("Watch {name}") };
            if ui.button(label).clicked() {
                requests
                    .push(Request::Watch(matches.iter().map(|(_, pick)| pick.clone()).collect()));
            }
        }
    });
}
