//! All the mistakes in a file, where reading it stops at the first.
//!
//! What a mistake is in is taken out, and the rest is read again. A later mistake that comes only
//! of that gap is passed over in silence.

use super::{Setting, Value};
use crate::spec::input::{InputError, Place};

/// No more are listed than this, as a file with so many is most likely something else.
const MOST_MISTAKES: usize = 20;
/// The keys of a rule, an action or a want without which its other keys still mean what they did.
const DISPENSABLE: [&str; 8] = ["if", "use", "do", "within", "cooldown", "weight", "in", "every"];

impl Setting {
    /// The mistakes that `read` finds in this file, in the order of their lines. It starts from the `first`.
    pub fn mistakes(
        &self,
        first: InputError,
        read: impl Fn(&Self) -> Result<(), InputError>,
    ) -> Vec<InputError> {
        let mut rest = self.clone();
        let mut mistakes = Vec::new();
        let mut gaps: Vec<Vec<String>> = Vec::new();
        let mut next = Some(first);
        while let Some(error) =
            next.filter(|_error| gaps.len() < 3 * MOST_MISTAKES && mistakes.len() < MOST_MISTAKES)
        {
            let path = rest.path_to(&error.place);
            if !gaps.iter().any(|gap| comes_of(gap, path.as_deref(), &error)) {
                mistakes.push(error);
            }
            let Some(gap) = path.and_then(|path| rest.take_out(path)) else { break };
            gaps.push(gap);
            next = read(&rest).err();
        }
        mistakes.sort_by_key(|error| (error.place.line(), error.place.column()));
        mistakes
    }

    /// The keys that lead to the innermost setting at a place. An item of a list goes by where it was written.
    fn path_to(&self, place: &Place) -> Option<Vec<String>> {
        let (Value::List(inner) | Value::Table(inner)) = &self.value else { return None };
        inner.iter().find_map(|setting| {
            let rest =
                setting.path_to(place).or(setting.place.is_in_setting_of(place).then(Vec::new))?;
            Some([vec![self.step_to(setting)], rest].concat())
        })
    }

    fn step_to(&self, inner: &Self) -> String {
        if self.is_table() { inner.key.clone() } else { format!("{:?}", inner.place) }
    }

    /// Takes out what a mistake at the end of a `path` is in, and gives the path of that.
    fn take_out(&mut self, mut path: Vec<String>) -> Option<Vec<String>> {
        match &path.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["game", "on" | "actions" | "wants", _, key, ..] if !DISPENSABLE.contains(key) => {
                path.truncate(3)
            }
            ["game", "on" | "actions" | "wants", ..] => {}
            // A corner cannot go without its polygon, nor a radius without its circle.
            ["arena", "obstacles", ..] | ["game", "zones", ..] => path.truncate(3),
            ["arena", ..] => path.truncate(2),
            ["teams" | "classes", _, "stats" | "spread", ..] | ["game", "items" | "doors", ..] => {
                path.truncate(4)
            }
            ["teams" | "classes", ..] => path.truncate(3),
            _ => {}
        }
        self.remove_at(&path).then_some(path)
    }

    fn remove_at(&mut self, path: &[String]) -> bool {
        let [first, rest @ ..] = path else { return false };
        let (Value::List(inner) | Value::Table(inner)) = &self.value else { return false };
        let Some(index) = inner.iter().position(|setting| self.step_to(setting) == *first) else {
            return false;
        };
        let (Value::List(inner) | Value::Table(inner)) = &mut self.value else { return false };
        if rest.is_empty() {
            inner.remove(index);
            return true;
        }
        inner[index].remove_at(rest)
    }
}

/// Whether an error at a `path` may come only of a `gap` that was made in the file.
fn comes_of(gap: &[String], path: Option<&[String]>, error: &InputError) -> bool {
    let is_in_holder = path.is_none_or(|path| gap.starts_with(path));
    let is_about_what_is_gone =
        gap.len() <= 3 && gap.last().is_some_and(|name| error.cause.contains(&format!("{name:?}")));
    // What a misspelt table would have declared is missing everywhere.
    let is_table_gone = gap.len() <= 2
        && !["evolve", "replay", "arena"].contains(&gap[0].as_str())
        && gap
            .last()
            .is_some_and(|key| !["ends", "bar", "duration", "tick"].contains(&key.as_str()));
    is_in_holder
        || is_about_what_is_gone
        || is_table_gone
            && path.is_some_and(|path| path[0] != "evolve")
            && !error.cause.starts_with("unknown key")
}
