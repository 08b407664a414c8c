//! The parts that a report is made of. All their text is plain, and a renderer escapes it.

use crate::analysis::{Band, Estimate};
use crate::store::Pick;

/// A result in words, tables and pictures.
#[derive(Clone, Default)]
pub struct Report {
    /// The name of what it is about.
    pub title: String,
    /// The result in one sentence.
    pub headline: String,
    /// Sentences on how sure that is, and why it is so.
    pub lead: Vec<String>,
    /// The rest, with what matters most first.
    pub sections: Vec<Section>,
}

impl Report {
    pub(crate) fn new(title: &str, headline: impl Into<String>) -> Self {
        Self { title: title.to_owned(), headline: headline.into(), ..Self::default() }
    }

    /// A section with nothing in it is left out.
    pub(crate) fn add(&mut self, section: Section) {
        if !section.blocks.is_empty() {
            self.sections.push(section);
        }
    }

    /// Its sections on a topic.
    pub fn on(&self, topic: Topic) -> impl Iterator<Item = &Section> {
        self.sections.iter().filter(move |section| section.topic == topic)
    }
}

/// What a section is about, by which a renderer chooses and places it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// What the game is, and who evolved.
    Game,
    /// Matches to watch.
    Example,
    /// What each stat is worth.
    Reasons,
    /// What was measured.
    Figures,
    /// Which of several is better.
    Verdict,
    /// How the search went.
    Progress,
    /// What the words mean.
    Glossary,
    /// What few readers need, which starts folded away.
    Detail,
}

/// Some blocks under a heading.
#[derive(Clone)]
pub struct Section {
    /// What it is about.
    pub topic: Topic,
    /// It may be empty.
    pub heading: String,
    /// In order.
    pub blocks: Vec<Block>,
}

impl Section {
    pub(crate) fn new(
        topic: Topic,
        heading: impl Into<String>,
        blocks: impl IntoIterator<Item = Block>,
    ) -> Self {
        Self { topic, heading: heading.into(), blocks: blocks.into_iter().collect() }
    }
}

/// One part of a section.
#[derive(Clone)]
pub enum Block {
    /// Some sentences.
    Paragraph(String),
    /// Some sentences on how to read what is beside them.
    Note(String),
    /// Something that is wrong.
    Finding {
        /// In a few words.
        label: String,
        /// In full.
        text: String,
        /// A match that shows it.
        watch: Option<Pick>,
    },
    /// Rows of cells.
    Table(Table),
    /// Figures on one scale.
    Bars(Vec<Bar>),
    /// Curves.
    Chart(Chart),
    /// Matches to watch, of which the reader chooses one example at a time.
    Examples(Vec<Example>),
    /// Words, each with its meaning.
    Terms(Vec<(String, String)>),
}

/// Rows of cells. The first cell of a row names it.
#[derive(Clone, Default)]
pub struct Table {
    /// One for each column, or none.
    pub headings: Vec<String>,
    /// Each has a cell for each column.
    pub rows: Vec<Vec<Cell>>,
}

impl Table {
    pub(crate) fn new(headings: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { headings: headings.into_iter().map(Into::into).collect(), rows: Vec::new() }
    }

    pub(crate) fn add(&mut self, row: impl IntoIterator<Item = Cell>) {
        self.rows.push(row.into_iter().collect());
    }

    /// The table after a note on how to read it, or nothing if it has no rows.
    pub(crate) fn with_note(self, note: impl Into<String>) -> Vec<Block> {
        if self.rows.is_empty() {
            Vec::new()
        } else {
            vec![Block::Note(note.into()), Block::Table(self)]
        }
    }
}

/// One cell of a table.
#[derive(Clone, Default)]
pub struct Cell {
    /// A name or a figure.
    pub text: String,
    /// What goes with it wherever it is shown, such as an interval.
    pub detail: String,
    /// What it means, for where there is room.
    pub hint: String,
    /// It stands out from the others.
    pub is_marked: bool,
    /// The match behind it, which a window can play.
    pub watch: Option<Pick>,
}

impl Cell {
    pub(crate) fn with_detail(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    pub(crate) fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: hint.into(), ..self }
    }

    pub(crate) fn marked(self, is_marked: bool) -> Self {
        Self { is_marked, ..self }
    }

    pub(crate) fn watching(self, pick: Pick) -> Self {
        Self { watch: Some(pick), ..self }
    }

    /// A mean with its interval, each end of which `number` words.
    pub(crate) fn of_estimate(
        mean: String,
        estimate: &Estimate,
        number: impl Fn(f64) -> String,
    ) -> Self {
        let interval = estimate
            .low
            .zip(estimate.high)
            .map(|(low, high)| format!("{} to {}", number(low), number(high)));
        Self::from(mean).with_detail(interval.unwrap_or_default())
    }

    /// Its text, with any detail in brackets.
    pub fn in_a_line(&self) -> String {
        if self.detail.is_empty() {
            self.text.clone()
        } else {
            format!("{} ({})", self.text, self.detail)
        }
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Estimate> for Cell {
    fn from(estimate: Estimate) -> Self {
        Self::of_estimate(estimate.rounded(estimate.mean), &estimate, |end| estimate.rounded(end))
    }
}

/// A figure that is drawn to scale beside others.
#[derive(Clone)]
pub struct Bar {
    /// What it is of.
    pub label: String,
    /// Its length, with its interval.
    pub size: Estimate,
    /// The figure in words.
    pub figure: Cell,
}

/// Some matches from one start, to be played side by side.
#[derive(Clone)]
pub struct Example {
    /// What it is chosen by, such as its condition.
    pub name: String,
    /// Each with its title.
    pub matches: Vec<(String, Pick)>,
}

/// Some plots on one upright scale.
#[derive(Clone)]
pub struct Chart {
    /// All have the same series, so the first gives the legend.
    pub panels: Vec<Panel>,
    /// They are small, and stand three to a row.
    pub is_grid: bool,
    /// Sentences on how to read it.
    pub notes: Vec<String>,
}

/// One plot.
#[derive(Clone, Default)]
pub struct Panel {
    /// It may be empty.
    pub title: String,
    /// What runs across.
    pub x_label: String,
    /// What runs up.
    pub y_label: String,
    /// The curves.
    pub series: Vec<Series>,
    /// Upright lines: where, and whether solid.
    pub rules: Vec<(f64, bool)>,
    /// Points that have names.
    pub marks: Vec<(String, [f64; 2])>,
}

/// A curve with its band.
#[derive(Clone)]
pub struct Series {
    /// With none it is not in the legend.
    pub label: String,
    /// Its points.
    pub band: Band,
    /// The index of its colour.
    pub colour: usize,
    /// The index of its dashes, where 0 is solid.
    pub dashes: usize,
}
