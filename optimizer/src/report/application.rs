//! The report of a run's numbers going into a file.

use super::metrics::verdicts;
use super::{Block, Cell, Report, Section, Table, Topic};
use crate::results::{Application, Change};
use crate::words::counted;

impl Report {
    /// `file` is what the file is called.
    pub fn of_application(applied: &Application, file: &str) -> Self {
        let headline = match applied.changes.len() {
            0 => format!("Nothing was changed in {file}"),
            count => {
                format!("{} changed in {file}", counted(count as u64, "number was", "numbers were"))
            }
        };
        let mut report = Self::new(file, headline);
        let digits = counted(applied.digits as u64, "significant digit", "significant digits");
        report.lead.push(format!("The run's numbers are rounded to {digits}."));
        report.lead.extend(verdicts(&applied.targets, &applied.metrics));
        for Change { number, baseline, from, to } in &applied.kept {
            report.lead.push(format!("{number} stays at {from}, as it was {baseline} when the run began. The run would make it {to}."));
        }
        if !applied.targets.is_empty() && (!applied.is_same_game || !applied.kept.is_empty()) {
            report.lead.push("Those figures are of the run's game, from which this file now differs. `dainte play --check` tests the file itself.".to_owned());
        }
        let mut table = Table::new(["Number", "From", "To"]);
        for Change { number, from, to, .. } in &applied.changes {
            table.add([number.clone(), from.to_string(), to.to_string()].map(Cell::from));
        }
        report.add(Section::new(
            Topic::Figures,
            "",
            (!table.rows.is_empty()).then_some(Block::Table(table)),
        ));
        report
    }
}
