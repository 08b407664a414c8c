//! Editing the text of an experiment file. An edit changes only its own value, so comments and layout stay.

use serde_json::Value as Json;
use std::path::Path;
use toml_edit::{Array, DocumentMut, InlineTable, Item, Value};

/// A step on the way to a value.
#[derive(Clone, PartialEq)]
pub enum Step {
    /// Into a table.
    Key(String),
    /// Into a list.
    Index(usize),
}

impl From<&str> for Step {
    fn from(key: &str) -> Self {
        Self::Key(key.to_owned())
    }
}

/// A change to the value at a path.
pub enum Edit {
    /// In place of any value that is there.
    Set(Vec<Step>, Json),
    /// At the end of a list.
    Append(Vec<Step>, Json),
    /// Of the number at some keys, which may be written as a table with a `default`.
    SetNumber(Vec<String>, f64),
    /// Takes a value out.
    Remove(Vec<Step>),
}

fn parse(text: &str) -> Result<DocumentMut, String> {
    text.parse().map_err(|error: toml_edit::TomlError| error.to_string())
}

/// A text after an edit, or why that cannot be made.
pub fn edited(text: &str, edit: &Edit) -> Result<String, String> {
    let mut file = parse(text)?;
    let path = match edit {
        Edit::Set(path, _) | Edit::Append(path, _) | Edit::Remove(path) => path,
        Edit::SetNumber(keys, value) => return with_number(text, &file, keys, *value),
    };
    // A file that names any team has no others, so the usual two are spelt out first.
    if path.first() == Some(&"teams".into()) && !file.contains_key("teams") {
        for team in ["taggers", "runners"] {
            find(&mut file, &["teams".into(), team.into()])
                .into_iter()
                .for_each(|item| *item = toml_edit::table());
        }
    }
    let done = match edit {
        Edit::Set(path, value) => find(&mut file, path).map(|item| set(item, value)),
        Edit::Append(path, value) => find(&mut file, path).and_then(|list| append(list, value)),
        Edit::SetNumber(..) => None,
        Edit::Remove(path) => {
            path.split_last().and_then(|(last, path)| remove(find(&mut file, path)?, last))
        }
    };
    done.ok_or("this is written in a way that cannot be edited here")?;
    let new = file.to_string().replace("\r\n", "\n");
    Ok(if text.contains("\r\n") { new.replace('\n', "\r\n") } else { new })
}

/// A value outside a number's bounds takes the bound along.
fn with_number(
    text: &str,
    file: &DocumentMut,
    keys: &[String],
    value: f64,
) -> Result<String, String> {
    let written = keys.iter().try_fold(file.as_item(), |item, key| item.get(key));
    let path = keys.iter().map(|key| key.as_str().into()).collect();
    let Some(table) = written.filter(|item| item.is_table_like()) else {
        return edited(text, &Edit::Set(path, value.into()));
    };
    let bound = |key: &str| {
        table
            .get(key)
            .and_then(|item| item.as_float().or(item.as_integer().map(|whole| whole as f64)))
    };
    let is_set = [
        ("default", true),
        ("min", bound("min").is_some_and(|min| value < min)),
        ("max", bound("max").is_some_and(|max| value > max)),
    ];
    let entries = is_set
        .into_iter()
        .filter(|(_, is_set)| *is_set)
        .map(|(key, _)| (key.to_owned(), value.into()));
    edited(text, &Edit::Set(path, Json::Object(entries.collect())))
}

/// The text of one file as it must be in another: in another folder, the files that it names get their whole paths.
pub fn moved(text: &str, from: &Path, to: &Path) -> Result<String, String> {
    let file = parse(text)?;
    let mut text = text.to_owned();
    for [table, key] in [["arena", "map"], ["evolve", "start_from"]] {
        let Some(name) = file.get(table).and_then(|table| table.get(key)?.as_str()) else {
            continue;
        };
        let beside = |file: &Path| file.parent().unwrap_or(file).join(name).canonicalize().ok();
        if let Some(whole) = beside(from).filter(|whole| Some(whole) != beside(to).as_ref()) {
            text = edited(
                &text,
                &Edit::Set(vec![table.into(), key.into()], whole.to_string_lossy().into()),
            )?;
        }
    }
    Ok(text)
}

/// The item at a path. Any table on the way that is missing is made.
fn find<'a>(file: &'a mut DocumentMut, path: &[Step]) -> Option<&'a mut Item> {
    let mut item = file.as_item_mut();
    for (depth, step) in path.iter().enumerate() {
        let has_heading = item.is_table();
        item = match step {
            Step::Key(key) => item.get_mut(key)?,
            Step::Index(index) => item.get_mut(*index)?,
        };
        if item.is_none() && has_heading && depth + 1 < path.len() {
            let mut table = toml_edit::Table::new();
            table.set_implicit(true);
            *item = table.into();
        }
    }
    Some(item)
}

fn toml(json: &Json) -> Value {
    match json {
        Json::Array(items) => items.iter().map(toml).collect::<Array>().into(),
        Json::Object(table) => table
            .iter()
            .map(|(key, value)| (key.as_str(), toml(value)))
            .collect::<InlineTable>()
            .into(),
        Json::String(text) => text.into(),
        Json::Bool(holds) => (*holds).into(),
        _ => match json.as_f64().unwrap_or_default() {
            whole if whole.fract() == 0.0 => (whole as i64).into(),
            number => number.into(),
        },
    }
}

/// Tables, and lists of the same length, are set part by part, which keeps their other keys and any comments within.
fn set(item: &mut Item, new: &Json) {
    match new {
        Json::Object(entries)
            if item.is_table_like()
                && !item.as_table_like().is_some_and(|old| old.contains_key("spots")) =>
        {
            entries.iter().for_each(|(key, value)| set(&mut item[key.as_str()], value))
        }
        Json::Array(values) if item.as_array().is_some_and(|old| old.len() == values.len()) => {
            values.iter().enumerate().for_each(|(index, value)| set(&mut item[index], value));
        }
        _ => {
            let mut value = toml(new);
            item.as_value().into_iter().for_each(|old| *value.decor_mut() = old.decor().clone());
            *item = value.into();
        }
    }
}

fn append(item: &mut Item, new: &Json) -> Option<()> {
    if let Some(tables) = item.as_array_of_tables_mut() {
        tables.push(toml(new).as_inline_table()?.clone().into_table());
        return Some(());
    }
    let list = item.or_insert(Array::new().into()).as_array_mut()?;
    // A comment after the last entry stays there, and so comes before the new one.
    let comment = take_last_comment(list);
    list.push_formatted(toml(new).decorated(format!("{}\n    ", comment.trim_end()), ""));
    list.set_trailing_comma(true);
    list.set_trailing("\n");
    Some(())
}

/// It follows the comma, or with none the entry itself.
fn take_last_comment(list: &mut Array) -> String {
    let mut comment = String::new();
    if let Some(last) = list.iter_mut().last() {
        comment += last.decor().suffix().and_then(|suffix| suffix.as_str()).unwrap_or_default();
        last.decor_mut().set_suffix("");
    }
    comment + list.trailing().as_str().unwrap_or_default()
}

fn remove(parent: &mut Item, last: &Step) -> Option<()> {
    match (last, parent) {
        (Step::Key(key), table) => drop(table.as_table_like_mut()?.remove(key)),
        (&Step::Index(index), Item::ArrayOfTables(tables)) if index < tables.len() => {
            drop(tables.remove(index))
        }
        (&Step::Index(index), list) => {
            let list = list.as_array_mut().filter(|list| index < list.len())?;
            let prefix = |value: &Value| {
                value
                    .decor()
                    .prefix()
                    .and_then(|prefix| prefix.as_str())
                    .unwrap_or_default()
                    .to_owned()
            };
            // What stands before an entry may be a comment on the one above, so it is handed on.
            let comment = prefix(&list.remove(index));
            match list.get_mut(index) {
                _ if !comment.contains('#') => {}
                Some(next) => {
                    let joined = comment + prefix(next).trim_start();
                    next.decor_mut().set_prefix(joined);
                }
                None => list.set_trailing(format!(
                    "{}\n{}",
                    comment.trim_end(),
                    list.trailing().as_str().unwrap_or_default().trim_start()
                )),
            }
        }
    }
    Some(())
}
