//! One open document, which a text editor changes too, at every step of making a game.

use crate::driver::Window;
use crate::*;
use eframe::egui::Key;

/// Each side throws from 0 to 1 and adds its edge, so with an edge of 0.5 red wins seven in eight.
const GAME: &str = r#"name = "dice"
arena = { width = 40, height = 40 }

# The rules.
[game]
rules = "custom"
duration = 1
state = { throw = "random" }
stats = { edge = { default = 0, min = 0, max = 1 } }
on = [{ do = "own.score = throw + edge" }]

# The teams.
[teams]
red = { players = 1, brain = "navigator", base = { x = 5, y = 5, radius = 1 }, stats = { edge = 0.5 } }
blue = { players = 1, brain = "navigator", base = { x = 35, y = 5, radius = 1 } }

[evolve]
teams = ["red"]
stats = { edge = {} }
objective = { "red.wins" = { target = 0.68, tolerance = 0.04 } }

# Notes:
"#;

struct Designer {
    window: Window,
    path: PathBuf,
    notes: Vec<String>,
}

impl Designer {
    fn new() -> Self {
        let mut window = Window::new(|results| {
            std::fs::write(results.join("dice.toml"), GAME).unwrap();
            vec![results.join("dice.toml")]
        });
        window.until("Every team can get everywhere");
        Self { path: window.folder.path().join("dice.toml"), window, notes: Vec::new() }
    }

    fn on_disk(&self) -> String {
        std::fs::read_to_string(&self.path).unwrap()
    }

    fn edit_outside(&self, old: &str, new: &str) {
        std::fs::write(&self.path, self.on_disk().replacen(old, new, 1)).unwrap();
    }

    fn add_note_outside(&mut self) {
        self.notes.push(format!("# Note {}.\n", self.notes.len()));
        std::fs::write(&self.path, self.on_disk() + self.notes.last().unwrap()).unwrap();
    }

    fn add_note_and_keep_both(&mut self) {
        self.add_note_outside();
        self.window.click("Keep both");
    }

    fn save(&mut self) {
        self.window.click("Save the game");
        self.window.wait("saving", |window| !window.shows("not saved"));
    }
}

#[test]
fn figures_follow_an_edit_and_stand_beside_those_before_it() {
    let Designer { mut window, .. } = Designer::new();
    window.until("10,000 matches");
    assert!(window.shows("ed wins 87% ± 1") || window.shows("ed wins 88% ± 1"));
    window.retype("edge = 0.5", "edge = 1");
    window.until("ed wins 100% ± 1, was 8");
    window.retype("throw + edge", "throw + egde");
    window.until("dice.toml:10");
    window.click("Undo");
    window.until("ed wins");
    assert!(!window.text().contains("egde"));
}

#[test]
fn nothing_is_lost_when_the_file_is_edited_from_outside_at_every_step() {
    let mut designer = Designer::new();
    designer.add_note_outside();
    designer.window.wait("the note", |window| window.text().contains("Note 0"));

    designer.window.retype("duration = 1", "duration = 2");
    designer.add_note_and_keep_both();
    designer.window.click("Wall");
    designer.window.drag_in("Field", [0.5, 0.4], [0.53, 0.5]);
    designer.add_note_and_keep_both();

    for step in ["Launch", "Audit", "Start"] {
        designer.window.click(step);
    }
    designer.add_note_and_keep_both();
    designer.window.click("See the report");
    designer.window.until("Skill hardly pays");
    designer.window.click_in_first("Watch 1. ");
    designer.window.until("Timeline");

    for step in ["Launch", "Tune", "Start"] {
        designer.window.click(step);
    }
    designer.add_note_and_keep_both();
    designer.window.click("Apply");
    designer.window.until("ed wins 6");
    designer.add_note_and_keep_both();

    // A change just before saving is asked about, and not written over.
    designer.add_note_outside();
    designer.window.click("Save the game");
    designer.window.click("Keep both");
    designer.save();

    designer.window.click("Sandbox");
    for step in ["Take over", "The opponents' skill", "Opponents of skill 0.25"] {
        designer.window.click(step);
    }
    designer.window.press(Key::Space);
    designer.add_note_outside();
    designer.window.click("Level");
    designer.window.wait("the note", |window| window.text().contains("Note 7"));

    let saved = designer.on_disk();
    assert_eq!(designer.window.text(), saved);
    assert!(saved.ends_with(&designer.notes.concat()), "{saved}");
    // An edge of 0.2 wins 68%.
    for kept in ["duration = 2", "obstacles", "edge = 0.2 }", "# The rules.", "# The teams."] {
        assert!(saved.contains(kept), "{kept} is not in {saved}");
    }
    assert!(!saved.contains("skill"));
}

#[test]
fn where_both_changed_one_line_the_user_chooses_and_undo_has_the_other() {
    for (choice, chosen, other) in [("Keep mine", "= 2", "= 3"), ("Take the file's", "= 3", "= 2")]
    {
        let mut designer = Designer::new();
        let with = |duration: &str| GAME.replace("duration = 1", &format!("duration {duration}"));
        designer.window.retype("duration = 1", "duration = 2");
        designer.edit_outside("duration = 1", "duration = 3");
        designer.window.click(choice);
        assert_eq!((designer.window.text(), designer.on_disk()), (with(chosen), with("= 3")));
        designer.window.click("Undo");
        assert_eq!(designer.window.text(), with(other));
        designer.save();
        assert_eq!(designer.on_disk(), with(other));
    }
}
