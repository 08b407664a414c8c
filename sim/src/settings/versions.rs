//! Stored experiments of older versions, rewritten to say in today's keys what they meant.
//!
//! Version 1 has no `version` key. It lists every brain, base and gene, so most defaults cannot touch it.

use super::Setting;
use super::parse::Parser;
use crate::level::{is_tiled, units_in_version_1};
use crate::spec::definition::{ANYWHERE, EVERYWHERE, Units};
use crate::spec::input::{InputError, decode_text};
use std::io;

const VERSION: u64 = 2;
/// The first line of a stored experiment.
pub const VERSION_LINE: &str = "version = 2\n";

impl Setting {
    /// Takes the `version` out of an experiment file, and gives whether it had one.
    pub fn take_version(&mut self) -> Result<bool, InputError> {
        let Some(version) = self.get("version") else { return Ok(false) };
        let number: u64 = version.read()?;
        if number != VERSION {
            return Err(version.error(format!(
                "this Dainte reads version {VERSION}, and the file is of version {number}; a newer Dainte may have written it"
            )));
        }
        self.remove(&[""; 0], "version");
        Ok(true)
    }

    /// Brings a stored experiment up to date. `load` gives the bytes of a map that it names.
    pub fn migrate(
        &mut self,
        load: impl Fn(&str) -> io::Result<Vec<u8>>,
    ) -> Result<(), InputError> {
        if self.take_version()? {
            return Ok(());
        }
        let old = self.clone();
        self.migrate_scenario(&[], &old, in_arena(&old, "units").is_some(), &load)?;
        for table in ["conditions", "unseen"] {
            for condition in entries_at(&old, &[table]) {
                let is_dropped = |key: &Setting| key.text().is_ok_and(|key| key == "arena.units");
                let dropped = condition.get("without").and_then(|keys| keys.list().ok());
                let inherits_units = in_arena(&old, "units").is_some()
                    && !dropped.unwrap_or_default().iter().any(is_dropped);
                let has_units = inherits_units || in_arena(condition, "units").is_some();
                self.migrate_scenario(&[table, condition.key()], condition, has_units, &load)?;
            }
        }
        if !entries_at(&old, &["conditions"]).is_empty() {
            self.assign(&["evolve"], "main", "false")?;
        }
        Ok(())
    }

    /// `old` is the table at `path`, as it was stored.
    fn migrate_scenario(
        &mut self,
        path: &[&str],
        old: &Self,
        has_units: bool,
        load: impl Fn(&str) -> io::Result<Vec<u8>>,
    ) -> Result<(), InputError> {
        let is_anywhere =
            |place: Option<&Self>| place.is_some_and(|place| place.text() == Ok(ANYWHERE));
        for team in entries_at(old, &["teams"]) {
            let table = [path, &["teams", team.key()]].concat();
            self.remove(&table, "stat_sets");
            if is_anywhere(team.get("base")) {
                self.assign(&table, "base", EVERYWHERE)?;
            }
        }
        for item in entries_at(old, &["game", "items"]) {
            if is_anywhere(item.get("at")) {
                self.assign(&[path, &["game", "items", item.key()]].concat(), "at", EVERYWHERE)?;
            }
        }
        for zone in entries_at(old, &["game", "zones"]) {
            if is_anywhere(Some(zone)) {
                self.assign(&[path, &["game", "zones"]].concat(), zone.key(), EVERYWHERE)?;
            }
        }
        // A map that cannot be read is reported when the scenario is compiled.
        let name = in_arena(old, "map").and_then(|map| map.text().ok());
        let Some(text) = name.and_then(|name| decode_text(name, &load(name).ok()?).ok()) else {
            return Ok(());
        };
        let arena = [path, &["arena"]].concat();
        if is_tiled(&text) {
            self.assign(&arena, "tilesets", "false")?;
        } else if !has_units && let Some(units) = units_in_version_1(&text) {
            self.assign(
                &arena,
                "units",
                if units == Units::Degrees { "degrees" } else { "metres" },
            )?;
        }
        Ok(())
    }

    /// Sets a key as if this file had it.
    pub fn assign(&mut self, path: &[&str], key: &str, value: &str) -> Result<(), InputError> {
        self.put(path, Parser::argument(self.place.clone(), key, value)?);
        Ok(())
    }

    /// Reads a file such as `best.toml`, of any version.
    pub fn parse_stats(source: &str, text: &str) -> Result<Self, InputError> {
        let mut file = Self::parse(source, text)?;
        for team in entries_at(&file.clone(), &["teams"]) {
            file.remove(&["teams", team.key()], "stat_sets");
        }
        Ok(file)
    }
}

fn in_arena<'a>(table: &'a Setting, key: &str) -> Option<&'a Setting> {
    table.get("arena")?.get(key)
}

fn entries_at<'a>(table: &'a Setting, path: &[&str]) -> &'a [Setting] {
    table.at(path).and_then(|inner| inner.entries().ok()).unwrap_or_default()
}
