//! A report as one HTML file, which needs no server and no network.

use super::palette::{Palette, Theme, hex, series_colour};
use super::player;
use crate::report::{Bar, Block, Cell, Report, Section, Table, Topic};
use crate::{Error, Registry};
use maud::{DOCTYPE, Markup, PreEscaped, html};

/// The page may load nothing, whatever a name in it says.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";
/// A table with more columns than this scrolls sideways on a phone.
const MOST_FITTING: usize = 4;

impl Report {
    /// The report as a web page. The `registry` plays any example that was not saved.
    pub fn to_html(&self, registry: &Registry) -> Result<String, Error> {
        let sections: Vec<_> =
            self.sections.iter().map(|part| section(part, registry)).collect::<Result<_, _>>()?;
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta name="color-scheme" content="light dark";
                    meta http-equiv="Content-Security-Policy" content=(POLICY);
                    link rel="icon" href="data:,";
                    title { (self.title) " - Dainte" }
                    style { (PreEscaped(colours())) (PreEscaped(include_str!("style.css"))) }
                }
                body {
                    @if !self.headline.is_empty() {
                        header {
                            p.title { (self.title) }
                            h1 { (self.headline) }
                            p { (self.lead.join(" ")) }
                        }
                    }
                    @for section in sections { (section) }
                    script type="module" { (PreEscaped(include_str!("player.js"))) }
                }
            }
        };
        Ok(page.0 + "\n")
    }
}

/// The palette of each theme, for the style sheet.
fn colours() -> String {
    let [light, dark] = [Theme::Light, Theme::Dark].map(|theme| {
        let Palette { paper, ground, grid, wall, ink, .. } = theme.palette(hex);
        let accent = hex(series_colour(0));
        format!(":root {{ --paper: {paper}; --ground: {ground}; --grid: {grid}; --wall: {wall}; --ink: {ink}; --accent: {accent} }}")
    });
    format!("{light}\n@media (prefers-color-scheme: dark) {{ {dark} }}\n")
}

fn section(section: &Section, registry: &Registry) -> Result<Markup, Error> {
    let blocks: Vec<_> =
        section.blocks.iter().map(|part| block(part, registry)).collect::<Result<_, _>>()?;
    Ok(html! {
        @if section.topic == Topic::Detail {
            details { summary { (section.heading) } @for block in blocks { (block) } }
        } @else {
            section {
                @if !section.heading.is_empty() { h2 { (section.heading) } }
                @for block in blocks { (block) }
            }
        }
    })
}

fn block(block: &Block, registry: &Registry) -> Result<Markup, Error> {
    Ok(match block {
        Block::Paragraph(text) => html! { p { (with_commands(text)) } },
        Block::Note(text) => html! { p.note { (with_commands(text)) } },
        Block::Finding { label, text, .. } => {
            html! { p { b { (label) } br; (with_commands(text)) } }
        }
        Block::Table(rows) => table(rows),
        Block::Bars(all) => bars(all),
        Block::Chart(chart) => chart.to_html(),
        Block::Examples(examples) => player::player(examples, registry)?,
        Block::Terms(terms) => {
            html! { dl { @for (word, meaning) in terms { dt { (word) } dd { (meaning) } } } }
        }
    })
}

/// Sentences in which a command stands between backticks.
fn with_commands(text: &str) -> Markup {
    html! { @for (index, part) in text.split('`').enumerate() { @if index % 2 == 1 { code { (part) } } @else { (part) } } }
}

fn table(table: &Table) -> Markup {
    html! {
        div.table.scrolls[table.headings.len() > MOST_FITTING] {
            table {
                @if !table.headings.is_empty() {
                    thead { tr { @for heading in &table.headings { th scope="col" { (breakable(heading)) } } } }
                }
                tbody {
                    @for row in &table.rows {
                        tr {
                            @for (column, own) in row.iter().enumerate() {
                                @if column == 0 { th scope="row" { (cell(own)) } } @else { td { (cell(own)) } }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn cell(cell: &Cell) -> Markup {
    html! {
        span.marked[cell.is_marked] { (breakable(&cell.text)) }
        @for small in [&cell.detail, &cell.hint] { @if !small.is_empty() { small { (small) } } }
    }
}

/// A name such as `runners.running`, which a narrow column may break after its dot.
fn breakable(text: &str) -> Markup {
    let is_name = text.starts_with(char::is_alphabetic);
    html! { @for part in text.split_inclusive(['.', '=']) { (part) @if is_name && part.ends_with(['.', '=']) { wbr; } } }
}

fn bars(bars: &[Bar]) -> Markup {
    let least = bars.iter().map(|bar| bar.size.mean).fold(0.0, f64::min);
    let most = bars.iter().map(|bar| bar.size.mean).fold(f64::MIN_POSITIVE, f64::max);
    let percent = |size: f64| 100.0 * size / (most - least);
    html! {
        @for Bar { label, size, figure } in bars {
            div.effect {
                span { (label) }
                span { b { (figure.text) } " " small { (figure.detail) } }
                div.track {
                    div.bar.harm[size.mean < 0.0]
                        style=(format!("margin-left:{:.1}%;width:{:.1}%", percent(size.mean.min(0.0) - least), percent(size.mean.abs()))) {}
                }
            }
        }
    }
}
