//! What a click or a drag on the level does.

use crate::document::{Edit, Figure, Game, Mirror, Step};
use crate::panels::widgets::{self, line};
use eframe::egui::{RichText, Ui};
use serde_json::{Value as Json, json};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tool {
    Move,
    #[default]
    Wall,
    Door,
    Base,
    Waypoint,
    Patrol,
    Zone,
    Item,
    Erase,
}

/// Each with its name and its help.
const TOOLS: [(Tool, &str, &str); 9] = [
    (Tool::Move, "Move", "Drag a thing, or its corner or rim. Drag the ground to pan."),
    (Tool::Wall, "Wall", "Drag across the field to draw a wall."),
    (Tool::Door, "Door", "Drag across a gap. Then say in the text to whom it is open."),
    (Tool::Base, "Base", "Click where the team is to start, or drag out a circle."),
    (Tool::Waypoint, "Waypoint", "Click to add a waypoint to the end of the team's route."),
    (Tool::Patrol, "Patrol", "Click each place that the team is to walk round and round."),
    (Tool::Zone, "Zone", "Drag across the field to lay out the zone."),
    (Tool::Item, "Item", "Click where the item is to appear, or drag out a circle."),
    (Tool::Erase, "Erase", "Click a thing. The walls of a map file stay."),
];
const MIRRORS: [(Option<Mirror>, &str); 3] = [
    (None, "No mirror"),
    (Some(Mirror::Across), "Mirror left and right"),
    (Some(Mirror::Turned), "Mirror by a half turn"),
];
/// What a new door is open to, until its designer says otherwise.
const NEW_DOOR_OPENS: &str = "time > 10";

#[derive(Default)]
pub struct Toolbox {
    pub tool: Tool,
    /// The index of the team, the zone, the door or the kind of item that the tool is for.
    subject: usize,
    /// The index among `MIRRORS`.
    mirror: usize,
}

impl Toolbox {
    /// Gives the edits of any button that was pressed.
    pub fn show(&mut self, ui: &mut Ui, game: &Game) -> Vec<Edit> {
        let before = self.tool;
        let is_custom = game.experiment.scenario().game().rules() == "custom";
        let mut edits = Vec::new();
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for (tool, name, _) in TOOLS {
                if is_custom || !matches!(tool, Tool::Zone | Tool::Item | Tool::Door) {
                    widgets::choice(ui, &mut self.tool, tool, name);
                } else if self.tool == tool {
                    self.tool = Tool::Move;
                }
            }
        });
        let subjects = self.subjects(&game.written);
        if self.tool != before || self.subject >= subjects.len() {
            self.subject = 0;
        }
        ui.horizontal(|ui| {
            if subjects.is_empty() {
                widgets::list(
                    ui,
                    "Mirror",
                    170.0,
                    &mut self.mirror,
                    &MIRRORS.map(|(_, name)| name),
                );
            } else {
                widgets::list(ui, "For", 170.0, &mut self.subject, &subjects);
            }
            let copying = "Make the walls, bases and zones on the right the image of the left's";
            if subjects.is_empty()
                && let Some(mirror) = self.mirror()
                && ui.button("Copy the left half").on_hover_text(copying).clicked()
            {
                edits = mirror.left_half(game);
            }
            let help = match self.tool {
                Tool::Wall if self.paints_cells(game) => {
                    "Drag over the cells that are to be walls."
                }
                Tool::Erase if self.paints_cells(game) => {
                    "Click a thing, or drag over the cells that are to be open."
                }
                tool => TOOLS[tool as usize].2,
            };
            line(ui, RichText::new(help).weak());
        });
        edits
    }

    pub fn mirror(&self) -> Option<Mirror> {
        MIRRORS[self.mirror].0
    }

    pub fn paints_cells(&self, game: &Game) -> bool {
        matches!(self.tool, Tool::Wall | Tool::Erase) && game.written["arena"]["grid"].is_array()
    }

    /// The teams, or the zones, doors or kinds of item with a free name for a new one.
    fn subjects(&self, written: &Json) -> Vec<String> {
        let (table, stem) = match self.tool {
            Tool::Base | Tool::Waypoint | Tool::Patrol => (&written["teams"], None),
            Tool::Door => (&written["game"]["doors"], Some("door")),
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
            Tool::Wall | Tool::Door | Tool::Zone => {
                (from != to).then(|| Figure::rectangle(from, to, step))
            }
            Tool::Base => Some(Figure::disc(from, to, 3.0)),
            Tool::Waypoint | Tool::Patrol | Tool::Item => Some(Figure::disc(from, to, 1.0)),
            Tool::Move | Tool::Erase => None,
        }
    }

    /// What the mirror adds to a figure that is drawn.
    pub fn twin(&self, game: &Game, figure: &Figure) -> Option<Figure> {
        self.mirror().filter(|_mirror| self.tool == Tool::Wall)?.twin(game, figure)
    }

    /// The edits that put such a figure into the file.
    pub fn edits(&self, figure: &Figure, game: &Game) -> Vec<Edit> {
        let written = &game.written;
        let subjects = self.subjects(written);
        let subject = subjects.get(self.subject).map_or("", String::as_str);
        let value = figure.to_json();
        let path = |steps: &[&str]| steps.iter().copied().map(Step::from).collect::<Vec<_>>();
        match self.tool {
            Tool::Wall => {
                let walls =
                    [value].into_iter().chain(self.twin(game, figure).map(|twin| twin.to_json()));
                walls.map(|wall| Edit::Append(path(&["arena", "obstacles"]), wall)).collect()
            }
            Tool::Door if written["game"]["doors"][subject].is_null() => {
                vec![Edit::Set(
                    path(&["game", "doors", subject]),
                    json!({ "at": value, "open": NEW_DOOR_OPENS }),
                )]
            }
            Tool::Door => vec![Edit::Set(path(&["game", "doors", subject, "at"]), value)],
            Tool::Base => vec![Edit::Set(path(&["teams", subject, "base"]), value)],
            Tool::Waypoint | Tool::Patrol => {
                let mut edits = vec![Edit::Append(path(&["teams", subject, "route"]), value)];
                // A patrol needs two waypoints, so it begins with the second.
                if self.tool == Tool::Patrol && written["teams"][subject]["route"].is_array() {
                    edits.push(Edit::Set(path(&["teams", subject, "patrol"]), true.into()));
                }
                edits
            }
            Tool::Zone => vec![Edit::Set(path(&["game", "zones", subject]), value)],
            Tool::Item => vec![Edit::Set(path(&["game", "items", subject, "at"]), value)],
            Tool::Move | Tool::Erase => Vec::new(),
        }
    }
}
