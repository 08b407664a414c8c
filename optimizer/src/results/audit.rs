//! `audit.json`: what an audit has found.

use crate::statistics::Estimate;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// What an audit has found so far. `dainte audit --json` prints it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Audited {
    /// Its folder.
    pub audit: PathBuf,
    /// The version of the engine that played.
    pub engine: u32,
    /// All that were played.
    pub matches: u64,
    /// The sides whose tactics adapted.
    pub adapted: Vec<String>,
    /// The worst first.
    pub findings: Vec<Finding>,
    /// Also where nothing is wrong.
    pub answers: IndexMap<Question, Answer>,
}

/// What an audit asks of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "each is worded in `text`")]
pub enum Question {
    Fairness,
    Endings,
    Skill,
    Classes,
    Cheese,
    Relevance,
}

impl Question {
    /// In the order in which they are answered, which has the quick ones first.
    pub const ALL: [Self; 6] =
        [Self::Fairness, Self::Endings, Self::Skill, Self::Classes, Self::Cheese, Self::Relevance];

    /// As a designer would ask it.
    pub fn text(self) -> &'static str {
        match self {
            Self::Fairness => "Is it fair?",
            Self::Endings => "Do matches end?",
            Self::Skill => "Does skill pay, and can one come back?",
            Self::Classes => "Is a class too strong, or useless?",
            Self::Cheese => "Is one tactic a cheese?",
            Self::Relevance => "Does everything matter?",
        }
    }
}

/// The answer to one question.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    /// In a sentence or two.
    pub text: String,
    /// What it takes for there to be a finding.
    pub threshold: String,
    /// A sentence for each thing that the matches could not tell.
    pub undecided: Vec<String>,
    /// What was measured.
    pub figures: Vec<Figure>,
    /// For each side that has several classes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub line_ups: Vec<LineUpTable>,
}

/// One thing that was measured.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    /// What it is of.
    pub name: String,
    /// What it is in.
    pub unit: Unit,
    /// Its mean and interval.
    #[serde(flatten)]
    pub estimate: Estimate,
}

/// What a figure is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Unit {
    /// From 0 to 1.
    Share,
    /// The difference of two shares.
    Difference,
    /// Of a match's length.
    Seconds,
}

/// The line-ups of one side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LineUpTable {
    /// Their names. The first is the side as written.
    pub names: Vec<String>,
    /// Each one's share of wins against each, or if the sides are unlike against the other side.
    pub wins: Vec<Vec<f64>>,
    /// How often each is picked in the equilibrium of that table.
    pub weights: Vec<f64>,
}

/// Something about a game that a player would mind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    /// What is wrong.
    pub kind: FindingKind,
    /// The side, class, tactic, action, item or rule that it is about.
    pub subject: String,
    /// The figure that shows it.
    pub figure: Estimate,
    /// In plain sentences.
    pub text: String,
    /// From 0 to 1, by which findings are put in order.
    pub severity: f64,
    /// The number that most affects it, if any clearly does.
    pub lever: Option<Lever>,
    /// A match that shows it.
    pub replay: Option<PathBuf>,
}

/// What can be wrong with a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FindingKind {
    /// One side wins too often.
    Unfair,
    /// A class or a tactic leaves no other choice.
    Dominant,
    /// A class is never worth picking.
    Weak,
    /// A part of the game makes no difference.
    Unused,
    /// Matches peter out.
    Stall,
    /// Skill does not pay.
    Luck,
    /// An early lead decides the match.
    Snowball,
}

impl FindingKind {
    /// As JSON has it.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

/// A number of the design, and what another value of it does to a finding's figure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lever {
    /// As `evolve.stats` names it.
    pub number: String,
    /// Its value now.
    pub from: f64,
    /// The value that was tried.
    pub to: f64,
    /// The figure then, with the same tactics.
    pub figure: Estimate,
}
