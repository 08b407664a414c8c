//! What a question has come to, and how that becomes an answer with findings.

use super::Auditor;
use super::gauge::{FIRST_MATCHES, Gauge};
use crate::results::{Answer, Figure, Finding, FindingKind, Unit};
use crate::statistics::Estimate;
use crate::words::{figure, percent, rounded};
use crate::{Error, seeds};
use dainte_sim::Scenario;

/// Looking for a lever takes many matches, so of one question only the worst findings get one.
const MOST_WITH_LEVERS: usize = 4;

/// A finding, before its lever and its replay are found.
pub(super) struct Fault {
    pub kind: FindingKind,
    pub subject: String,
    pub figure: Estimate,
    pub text: String,
    pub severity: f64,
    /// What measures the figure, if it is a mean over matches.
    pub gauge: Option<Gauge>,
    /// Whether the figure is too high, and not too low.
    pub is_too_high: bool,
}

/// A finding, with the scenario and the seed of a match that shows it.
pub(crate) struct Shown {
    pub finding: Finding,
    pub example: Option<(Scenario, u64)>,
}

#[derive(Default)]
pub(super) struct Verdicts {
    pub answer: Answer,
    pub faults: Vec<Fault>,
}

impl Verdicts {
    pub fn with_threshold(threshold: String) -> Self {
        Self { answer: Answer { threshold, ..Answer::default() }, faults: Vec::new() }
    }

    /// Adds a sentence to the answer.
    pub fn say(&mut self, sentence: impl AsRef<str>) {
        self.answer.text =
            [self.answer.text.as_str(), sentence.as_ref()].join(" ").trim().to_owned();
    }

    pub fn note(&mut self, name: impl Into<String>, unit: Unit, estimate: Estimate) {
        self.answer.figures.push(Figure { name: name.into(), unit, estimate });
    }

    pub fn leave_open(&mut self, sentence: String) {
        self.answer.undecided.push(sentence);
    }
}

/// A figure with its interval, such as `64% (61 to 67)` or `3 points (1 to 5)`.
pub(super) fn told(estimate: &Estimate, unit: Unit) -> String {
    let number =
        |value: f64| if unit == Unit::Seconds { figure(value) } else { rounded(100.0 * value, 0) };
    let mean = match unit {
        Unit::Share => percent(estimate.mean),
        Unit::Difference => points(estimate.mean),
        Unit::Seconds => format!("{} s", number(estimate.mean)),
    };
    match estimate.low.zip(estimate.high) {
        Some((low, high)) => format!("{mean} ({} to {})", number(low), number(high)),
        None => mean,
    }
}

pub(super) fn share(estimate: &Estimate) -> String {
    told(estimate, Unit::Share)
}

/// The difference of two shares, such as `5 points`.
pub(super) fn points(difference: f64) -> String {
    let number = rounded(100.0 * difference, 0);
    format!("{number} point{}", if number.trim_start_matches('-') == "1" { "" } else { "s" })
}

impl Auditor<'_> {
    pub(super) fn conclude(
        &mut self,
        mut verdicts: Verdicts,
    ) -> Result<(Answer, Vec<Shown>), Error> {
        verdicts.faults.sort_by(|a, b| b.severity.total_cmp(&a.severity));
        let mut shown = Vec::new();
        for Fault { kind, subject, figure: found, mut text, severity, gauge, is_too_high } in
            verdicts.faults
        {
            let mut lever = None;
            let mut example = None;
            if let Some(gauge) = &gauge {
                example = self.example(gauge, is_too_high)?;
                if shown.len() < MOST_WITH_LEVERS {
                    lever = self.lever(gauge, is_too_high, kind == FindingKind::Unfair)?;
                    text += &match &lever {
                        Some(lever) => format!(
                            " The number that most affects this is {}: at {} in place of {}, the figure is {}.",
                            lever.number,
                            lever.to,
                            lever.from,
                            told(&lever.figure, gauge.unit())
                        ),
                        None => " No single number changes this clearly.".to_owned(),
                    };
                }
            }
            shown.push(Shown {
                finding: Finding {
                    kind,
                    subject,
                    figure: found,
                    text,
                    severity,
                    lever,
                    replay: None,
                },
                example,
            });
        }
        Ok((verdicts.answer, shown))
    }

    /// The first match that goes as the finding says.
    fn example(
        &mut self,
        gauge: &Gauge,
        is_too_high: bool,
    ) -> Result<Option<(Scenario, u64)>, Error> {
        let telling = Some(f64::from(is_too_high));
        let first = self
            .samples(gauge, FIRST_MATCHES.min(self.most))?
            .iter()
            .position(|&sample| sample == telling);
        Ok(first.map(|index| {
            (
                gauge.setups()[0].fielded.clone(),
                seeds::audit(self.experiment.seed, index..index + 1)[0],
            )
        }))
    }
}
