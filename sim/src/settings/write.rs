//! A definition as TOML, laid out as a person would write it.

use crate::spec::definition::write_formulas;
use crate::spec::input::{key_text, number_text, quoted};
use serde::Serialize;
use serde_json::{Map, Value};

const NUMBERS_IN_A_ROW: usize = 4;

/// A definition as text that reads back as exactly the same. What is `None` is left out.
///
/// # Panics
/// If it does not serialise as a table.
pub fn to_toml(definition: &impl Serialize) -> String {
    let mut tree = serde_json::to_value(definition).expect("a definition is plain data");
    write_formulas(&mut tree);
    let mut sections = Vec::new();
    add_sections(&[], tree.as_object().expect("a definition is a table"), &mut sections);
    sections.join("\n")
}

/// Whether the table at a path gets a `[heading]`, and is not written in braces.
fn has_heading(path: &[&str]) -> bool {
    let in_condition = matches!(path, ["conditions" | "unseen", _, rest @ ..] if has_heading(rest));
    in_condition
        || matches!(path, [_] | [_, _] | ["teams" | "classes", _, "stats"] | ["game", "actions", _])
}

fn add_sections(path: &[&str], table: &Map<String, Value>, sections: &mut Vec<String>) {
    let mut lines = String::new();
    let mut inner = Vec::new();
    for (key, value) in given(table) {
        let inner_path = [path, &[key]].concat();
        match value {
            Value::Object(table) if has_heading(&inner_path) => inner.push((inner_path, table)),
            _ => lines += &format!("{} = {}\n", key_text(key), spread_out(key, value)),
        }
    }
    let keys: Vec<_> = path.iter().map(|key| key_text(key)).collect();
    let heading = if path.is_empty() { String::new() } else { format!("[{}]\n", keys.join(".")) };
    // A table that holds only other tables is implied by their headings.
    if !lines.is_empty() || inner.is_empty() {
        sections.push(heading + &lines);
    }
    inner.into_iter().for_each(|(path, table)| add_sections(&path, table, sections));
}

fn given(table: &Map<String, Value>) -> impl Iterator<Item = (&str, &Value)> {
    table.iter().filter(|(_, value)| !value.is_null()).map(|(key, value)| (key.as_str(), value))
}

/// A value that has its line to itself. A long list goes on over more lines.
fn spread_out(key: &str, value: &Value) -> String {
    let items = value.as_array().map_or(&[][..], Vec::as_slice);
    match items.first() {
        Some(Value::Number(_)) => {
            let rows: Vec<_> = items.chunks(NUMBERS_IN_A_ROW).map(joined).collect();
            format!("[\n    {}\n]", rows.join(",\n    "))
        }
        Some(Value::String(_)) if key == "grid" => one_on_each_line(items),
        // A base is one polygon, and not a list of things.
        Some(Value::Array(_) | Value::Object(_)) if key != "base" => one_on_each_line(items),
        _ => inline(value),
    }
}

fn one_on_each_line(items: &[Value]) -> String {
    let lines: String = items.iter().map(|item| format!("    {},\n", inline(item))).collect();
    format!("[\n{lines}]")
}

fn inline(value: &Value) -> String {
    match value {
        Value::Number(number) if let Some(real) = number.as_f64().filter(|_| number.is_f64()) => {
            number_text(real)
        }
        Value::String(text) => quoted(text),
        Value::Array(items) => format!("[{}]", joined(items)),
        Value::Object(table) => {
            let entry = |(key, value)| format!("{} = {}", key_text(key), inline(value));
            format!("{{ {} }}", given(table).map(entry).collect::<Vec<_>>().join(", "))
        }
        Value::Number(_) | Value::Bool(_) | Value::Null => value.to_string(),
    }
}

fn joined(items: &[Value]) -> String {
    items.iter().map(inline).collect::<Vec<_>>().join(", ")
}
