//! A run's settings by their dotted keys, which is how runs are told apart.

use crate::files::read_text;
use dainte_sim::random::Key;
use dainte_sim::settings::{Setting, key_text};
use std::collections::BTreeMap;
use std::path::Path;

pub(super) fn of(file: &Setting, folder: &Path) -> BTreeMap<String, String> {
    let mut settings = BTreeMap::new();
    flatten("", file, &mut settings);
    let genes = file.get("evolve").and_then(|evolve| evolve.get("stats")?.entries().ok());
    for gene in genes.unwrap_or_default() {
        settings.insert(format!("evolve.stats.{}", key_text(gene.key())), "evolves".into());
    }
    // Two files with one name may differ, so each is known by its content too.
    let mut naming_files = vec![vec!["arena", "map"], vec!["evolve", "start_from"]];
    for table in ["conditions", "unseen"] {
        for condition in
            file.get(table).and_then(|listed| listed.entries().ok()).unwrap_or_default()
        {
            settings.insert(format!("{table}.{}", key_text(condition.key())), "listed".into());
            naming_files.push(vec![table, condition.key(), "arena", "map"]);
        }
    }
    for path in naming_files {
        let named = path.iter().try_fold(file, |table, key| table.get(key));
        if let Some(name) = named.and_then(|named| named.text().ok()) {
            let key = path.into_iter().map(key_text).collect::<Vec<_>>().join(".");
            let text = read_text(&folder.join(name)).unwrap_or_default();
            let digest = Key::new(0).purpose(&text).bits() >> 40;
            settings.insert(key, format!("{name} #{digest:06x}"));
        }
    }
    settings
}

fn flatten(prefix: &str, table: &Setting, into: &mut BTreeMap<String, String>) {
    for entry in table.entries().unwrap_or_default() {
        let key = format!("{prefix}{}", key_text(entry.key()));
        match entry.is_table() {
            true => flatten(&format!("{key}."), entry, into),
            false => drop(into.insert(key, entry.to_toml())),
        }
    }
}
