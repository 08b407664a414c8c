//! What the names and properties in a Tiled map say of whether something is a wall.

use super::document::Properties;
use serde_json::Value;

const WALL_WORDS: [&str; 11] = [
    "wall",
    "walls",
    "block",
    "blocks",
    "blocked",
    "blocking",
    "blocker",
    "blockers",
    "solid",
    "solids",
    "impassable",
];
/// Any word that has one of these in it means a wall, as "collidable" and "innerwalls" do.
const WALL_STEMS: [&str; 4] = ["collid", "collis", "obstacle", "walls"];
const DENIALS: [&str; 4] = ["no", "non", "not", "without"];
/// What is called "wall shadows" or "wall decor" only goes with the walls.
const ORNAMENTS: [&str; 6] = ["art", "decor", "decoration", "decorations", "shadow", "shadows"];
const MARKER_WORDS: [&str; 10] = [
    "spawn",
    "spawner",
    "spawnpoint",
    "start",
    "player",
    "enemy",
    "exit",
    "goal",
    "waypoint",
    "checkpoint",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Wall,
    Open,
}

/// In lower case. A capital after a small letter starts a word too, as in "InnerWalls".
fn words(name: &str) -> Vec<String> {
    let letters: Vec<char> = name.chars().collect();
    let go_together = |a: &char, b: &char| {
        a.is_alphabetic() && b.is_alphabetic() && !(a.is_lowercase() && b.is_uppercase())
    };
    let words = letters.chunk_by(go_together).filter(|word| word[0].is_alphabetic());
    words.map(|word| String::from_iter(word).to_lowercase()).collect()
}

pub(super) fn of_name(name: &str) -> Option<Mark> {
    let words = words(name);
    let stem_at = |word: &str| WALL_STEMS.iter().find_map(|stem| word.find(stem));
    let wall_word =
        words.iter().find(|word| WALL_WORDS.contains(&word.as_str()) || stem_at(word).is_some())?;
    let prefix = &wall_word[..stem_at(wall_word).unwrap_or(0)];
    let has_any = |list: &[&str]| words.iter().any(|word| list.contains(&word.as_str()));
    if DENIALS.contains(&prefix) || has_any(&DENIALS) {
        Some(Mark::Open)
    } else if has_any(&ORNAMENTS) {
        None
    } else {
        Some(Mark::Wall)
    }
}

/// Whether it is what people call a place where something starts or ends.
pub(super) fn is_of_marker(name: &str) -> bool {
    words(name).iter().any(|word| MARKER_WORDS.contains(&word.as_str()))
}

/// By the first property such as `collides = true` or `walkable = false`.
pub(super) fn of_properties(properties: &Properties) -> Option<Mark> {
    properties.entries().into_iter().find_map(|(name, value)| {
        let is_of_ground = matches!(words(name).last()?.as_str(), "walkable" | "passable");
        let if_true = if is_of_ground { Mark::Open } else { of_name(name)? };
        let is_wall = truth(value)? == (if_true == Mark::Wall);
        Some(if is_wall { Mark::Wall } else { Mark::Open })
    })
}

fn truth(value: &Value) -> Option<bool> {
    match value.to_string().trim_matches('"').to_lowercase().as_str() {
        "true" | "1" => Some(true),
        "false" | "0" => Some(false),
        _ => None,
    }
}

/// A property overrules the names.
pub(super) fn of(properties: &Properties, names: &[&String]) -> Option<Mark> {
    of_properties(properties).or_else(|| names.iter().find_map(|name| of_name(name)))
}
