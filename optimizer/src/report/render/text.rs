//! A report as plain text. It leaves out what needs a screen, and what few readers need.

use crate::report::{Block, Cell, Report, Table, Topic};
use crate::store::Pick;

impl Report {
    /// The report for a terminal.
    pub fn to_text(&self) -> String {
        let mut parts = vec![format!("{}\n{}", self.headline, self.lead.join(" "))];
        for section in &self.sections {
            if matches!(section.topic, Topic::Example | Topic::Glossary | Topic::Detail) {
                continue;
            }
            let lines: Vec<_> = section.blocks.iter().filter_map(block).collect();
            if !lines.is_empty() {
                let underline = "-".repeat(section.heading.chars().count());
                parts.push(format!("{}\n{underline}\n{}", section.heading, lines.join("\n")));
            }
        }
        let parts: Vec<_> = parts.iter().map(|part| part.trim_matches('\n').trim_end()).collect();
        parts.join("\n\n")
    }
}

fn block(block: &Block) -> Option<String> {
    match block {
        Block::Paragraph(text) | Block::Note(text) => Some(text.clone()),
        Block::Finding { label, text, watch } => {
            let replay = watch
                .as_ref()
                .and_then(Pick::saved)
                .map(|path| format!("\n   Replay: {}", path.display()));
            Some(format!("{label}\n   {text}{}", replay.unwrap_or_default()))
        }
        Block::Table(table) => Some(table.to_text()),
        Block::Bars(bars) => {
            let rows = bars.iter().map(|bar| vec![bar.label.as_str().into(), bar.figure.clone()]);
            Some(Table { headings: Vec::new(), rows: rows.collect() }.to_text())
        }
        Block::Terms(terms) => Some(
            terms
                .iter()
                .map(|(word, meaning)| format!("{word}: {meaning}"))
                .collect::<Vec<_>>()
                .join("\n"),
        ),
        Block::Chart(_) | Block::Examples(_) => None,
    }
}

impl Table {
    /// Its rows in aligned columns.
    pub(crate) fn to_text(&self) -> String {
        let mut table = comfy_table::Table::new();
        table.load_style(comfy_table::presets::NOTHING);
        if !self.headings.is_empty() {
            table.add_row(&self.headings);
        }
        for row in &self.rows {
            table.add_row(row.iter().map(Cell::in_a_line));
        }
        for column in table.column_iter_mut() {
            column.set_padding((2, 0));
        }
        table.trim_fmt()
    }
}
