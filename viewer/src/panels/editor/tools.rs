//! What a click or a drag on the level does.

use crate::level::{Edit, Figure, Step};
use crate::panels::widgets;
use eframe::egui::Ui;
use serde_json::Value as Json;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Tool {
    Move,
    #[default]
    Wall,
    Base,
    Waypoint,
    Zone,
    Item,
    Erase,
}

/// Each with its name and its help.
const TOOLS: [(Tool, &str, &str); 7] = [
    (
        Tool::Move,
        "Move",
        "Drag a thing to move it, or its corner or rim to change its shape. Drag the ground to pan.",
    ),
    (Tool::Wall, "Wall", "Drag across the field to draw a wall."),
    (
        Tool::Base,
        "Base",
        "Click where the team is to start, or drag from the middle of its base to the rim.",
    ),
    (Tool::Waypoint, "Waypoint", "Click to add a waypoint to the end of the team's route."),
    (Tool::Zone, "Zone", "Drag across the field to lay out the zone."),
    (Tool::Item, "Item", "Click where the item is to appear, or drag out a circle for it."),
    (Tool::Erase, "Erase", "Click a thing, or a cell of a grid. The walls of a map file stay."),
];

#[derive(Default)]
pub struct Toolbox {
    pub tool: Tool,
    /// The index of the team, the zone or the kind of item that the tool is for.
    subject: usize,
}

impl Toolbox {
    pub fn show(&mut self, ui: &mut Ui, written: &Json) {
        let before = self.tool;
        let is_custom = written["game"]["rules"]
            .as_str()
            .is_some_and(|rules| rules.eq_ignore_ascii_case("custom"));
        ui.horizontal_wrapped(|ui| {
            for (tool, name, _) in TOOLS {
                if is_custom || !matches!(tool, Tool::Zone | Tool::Item) {
                    widgets::choice(ui, &mut self.tool, tool, name);
                } else if self.tool == tool {
                    self.tool = Tool::Move;
                }
            }
        });
        let subjects = self.subjects(written);
        if self.tool != before || self.subject >= subjects.len() {
            self.subject = 0;
        }
        if !subjects.is_empty() {
            widgets::list(ui, "For", 200.0, &mut self.subject, &subjects);
        }
        ui.label(TOOLS[self.tool as usize].2);
        if !is_custom {
            ui.weak("A game with rules of its own, such as outbreak, also has zones and items.");
        }
    }

    /// The teams, or the zones or kinds of item with a free name for a new one.
    fn subjects(&self, written: &Json) -> Vec<String> {
        let (table, stem) = match self.tool {
            Tool::Base | Tool::Waypoint => (&written["teams"], None),
            Tool::Zone => (&written["game"]["zones"], Some("zone")),
            Tool::Item => (&written["game"]["items"], Some("item")),
            Tool::Move | Tool::Wall | Tool::Erase => return Vec::new(),
        };
        let new = stem.and_then(|stem| {
            (1..).map(|number| format!("{stem}_{number}")).find(|name| table.get(name).is_none())
        });
        new.into_iter()
            .chain(table.as_object().into_iter().flatten().map(|(name, _)| name.clone()))
            .collect()
    }

    /// What a drag between two places draws, on a grid of this `step`. Only a circle can come of a click.
    pub fn figure(&self, from: [f64; 2], to: [f64; 2], step: f64) -> Option<Figure> {
        match self.tool {
            Tool::Wall | Tool::Zone => (from != to).then(|| Figure::rectangle(from, to, step)),
            Tool::Base => Some(Figure::disc(from, to, 3.0)),
            Tool::Waypoint | Tool::Item => Some(Figure::disc(from, to, 1.0)),
            Tool::Move | Tool::Erase => None,
        }
    }

    /// The edit that puts such a figure into the file.
    pub fn edit(&self, figure: &Figure, written: &Json) -> Option<Edit> {
        let subjects = self.subjects(written);
        let value = figure.to_json();
        let subject = subjects.get(self.subject).map(String::as_str);
        let path = |steps: &[&str]| steps.iter().copied().map(Step::from).collect();
        Some(match self.tool {
            Tool::Wall => Edit::Append(path(&["arena", "obstacles"]), value),
            Tool::Base => Edit::Set(path(&["teams", subject?, "base"]), value),
            Tool::Waypoint => Edit::Append(path(&["teams", subject?, "route"]), value),
            Tool::Zone => Edit::Set(path(&["game", "zones", subject?]), value),
            Tool::Item => Edit::Set(path(&["game", "items", subject?, "at"]), value),
            Tool::Move | Tool::Erase => return None,
        })
    }
}
