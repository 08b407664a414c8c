//! An experiment as written, with other files and single settings laid over it.

use super::{Experiment, Files, Preset, Purpose};
use crate::Registry;
use crate::files::{check_not_folder, parse_file, read_limited};
use crate::layout;
use dainte_sim::settings::{Place, Setting, unknown_name};
use dainte_sim::{Edition, InputError, Origin, Scenario};
use std::io;
use std::path::{Path, PathBuf};

/// Where the files that an experiment names are looked for.
#[derive(Clone, Debug)]
enum Home {
    Folder(PathBuf),
    Memory(Files),
}

/// An experiment that has been parsed but not yet checked.
#[derive(Clone, Debug)]
pub struct Source {
    pub(super) file: Setting,
    home: Home,
    /// The text had no setting at all.
    pub(super) was_empty: bool,
    /// What the text itself said of the field's extent.
    first_extent: Extent,
    edition: Edition,
}

impl Source {
    /// A file, or else the preset with this name.
    pub fn open(name: impl AsRef<Path>) -> Result<Self, InputError> {
        let path = name.as_ref();
        match path.to_str().and_then(Preset::named) {
            Some(preset) if !path.is_file() => Self::from_text(preset.name, preset.text),
            None if !path.exists()
                && path.extension().is_none()
                && path.components().count() == 1 =>
            {
                let (name, with_ending) = (path.to_string_lossy(), path.with_extension("toml"));
                let cause = match with_ending.is_file() {
                    true => {
                        format!("no such file or preset; did you mean {}?", with_ending.display())
                    }
                    false => format!(
                        "no such file, and {}",
                        unknown_name("preset", &name, &Preset::names())
                    ),
                };
                Err(Place::new(&name).error(cause))
            }
            None if has_map_ending(&path.to_string_lossy()) => {
                let name = path.display().to_string();
                let cause = format!(
                    "this is a map; give an experiment or a preset, with --set arena.map={name}"
                );
                Err(Place::new(&name).error(cause))
            }
            _ if path.join(layout::EXPERIMENT).is_file() => {
                let (experiment, best) = (path.join(layout::EXPERIMENT), path.join(layout::BEST));
                let cause = format!(
                    "this is a run's folder; give {}, and for its champion add --stats {}",
                    experiment.display(),
                    best.display()
                );
                Err(Place::new(&path.to_string_lossy()).error(cause))
            }
            _ if path.ends_with(layout::EXPERIMENT)
                && path.with_file_name(layout::HISTORY).is_file() =>
            {
                Self::stored(path)
            }
            _ => Self::from_file(path, Edition::Written),
        }
    }

    /// The experiment file of a run, or of a study's group.
    pub(crate) fn stored(path: &Path) -> Result<Self, InputError> {
        Self::from_file(path, Edition::Stored)
    }

    fn from_file(path: &Path, edition: Edition) -> Result<Self, InputError> {
        let home = Home::Folder(path.parent().unwrap_or(path).to_owned());
        Self::new(parse_file(path)?, home, edition)
    }

    /// TOML text, which `name` stands for in errors. Files that it names are in the working folder.
    pub fn from_text(name: &str, text: &str) -> Result<Self, InputError> {
        Self::new(Setting::parse(name, text)?, Home::Folder(PathBuf::new()), Edition::Written)
    }

    pub(crate) fn from_files(files: Files) -> Result<Self, InputError> {
        let text =
            files.iter().find(|file| file.0 == layout::EXPERIMENT).map_or("", |file| &file.1);
        Self::new(Setting::parse(layout::EXPERIMENT, text)?, Home::Memory(files), Edition::Stored)
    }

    fn new(mut file: Setting, home: Home, edition: Edition) -> Result<Self, InputError> {
        let was_empty = file.entries()?.is_empty();
        Scenario::add_default_teams(&mut file)?;
        Ok(Self { first_extent: extent(&file), file, home, was_empty, edition })
    }

    /// Changes one key, given as `KEY=VALUE`. A string needs no quotes.
    pub fn set(&mut self, assignment: &str) -> Result<&mut Self, InputError> {
        self.set_at(Self::place_of_set(assignment), assignment)
    }

    pub(crate) fn place_of_set(assignment: &str) -> Place {
        Place::new(&format!("--set {assignment}")).with_origin(Origin::Typed)
    }

    /// The same, where `place` is what errors call the assignment.
    pub fn set_at(&mut self, place: Place, assignment: &str) -> Result<&mut Self, InputError> {
        let (mut path, setting) = Setting::parse_assignment(place, assignment)?;
        // A metric such as `taggers.speed` is one key, also when it is typed without its quotes.
        if let [evolve, table, team, metric] = path.as_slice()
            && evolve == "evolve"
            && (table == "objective" || table == "descriptors")
        {
            path = vec![evolve.clone(), table.clone(), format!("{team}.{metric}")];
        }
        if path == ["teams"] && setting.get("role").is_none() {
            self.check_team(setting.key(), &setting)?;
        }
        if let [teams, team, rest @ ..] = path.as_slice()
            && teams == "teams"
        {
            self.check_team(team, &setting)?;
            if rest.is_empty() && setting.key() == "brain" {
                self.change_brain(team, &setting);
            }
        }
        self.file.put(&path, setting);
        Ok(self)
    }

    /// Lays a file such as `best.toml` over the teams that it names.
    pub fn overlay_stats(&mut self, path: &Path) -> Result<&mut Self, InputError> {
        check_not_folder(path, layout::BEST)?;
        let overlay = parse_file(path)?;
        for team in overlay.only_keys(&["teams"])?.need("teams")?.entries()? {
            self.check_team(team.key(), team)?;
            if let Some(brain) = team.only_keys(&["brain", "stats"])?.get("brain") {
                self.change_brain(team.key(), brain);
                self.file.put(&["teams", team.key()], brain.clone());
            }
            for stat in team.or("stats", &[][..], Setting::entries)? {
                self.file.put(&["teams", team.key(), "stats"], stat.clone());
            }
        }
        Ok(self)
    }

    /// A slip in a team's name must not quietly make a new team.
    fn check_team(&self, name: &str, blamed: &Setting) -> Result<(), InputError> {
        let names: Vec<_> = self.file.need("teams")?.entries()?.iter().map(Setting::key).collect();
        if names.contains(&name) {
            Ok(())
        } else {
            Err(blamed.error(unknown_name("team", name, &names)))
        }
    }

    /// When a team gets another brain, the stats that only its old brain had go with that brain.
    fn change_brain(&mut self, team: &str, brain: &Setting) {
        let Some(table) = self.file.get("teams").and_then(|teams| teams.get(team)) else { return };
        if table
            .get("brain")
            .is_some_and(|old| brain.text().is_ok_and(|new| old.choice(&[new]).is_err()))
        {
            let body = &Scenario::default().teams()[0].stats.clone();
            let stats =
                table.get("stats").and_then(|stats| stats.entries().ok()).unwrap_or_default();
            let stale: Vec<_> = stats
                .iter()
                .filter(|stat| body.find(stat.key()).is_err())
                .map(|stat| stat.key().to_owned())
                .collect();
            stale.iter().for_each(|stat| self.file.remove(&["teams", team, "stats"], stat));
        }
    }

    /// The `start_from` file as it is written, or nothing.
    pub(crate) fn start_from(&self) -> &str {
        self.file
            .get("evolve")
            .and_then(|evolve| evolve.get("start_from")?.text().ok())
            .unwrap_or_default()
    }

    /// Checks every setting, and reads the files that they name.
    pub fn read(&self, registry: &Registry) -> Result<Experiment, InputError> {
        self.read_for(Purpose::Anything, registry)
    }

    /// The same for an experiment that is only to be played: what is wrong in `[evolve]` is left
    /// out, with a warning.
    pub fn read_to_play(&self, registry: &Registry) -> Result<Experiment, InputError> {
        self.read_for(Purpose::Playing, registry)
    }

    fn read_for(&self, purpose: Purpose, registry: &Registry) -> Result<Experiment, InputError> {
        Experiment::read(self, registry, purpose).map_err(|mut error| {
            if Path::new(self.file.place().source()).ends_with(layout::BEST) {
                error = Place::new(self.file.place().source()).error(
                    "a champion's file is no experiment; give it with --stats to `dainte play` or `dainte evolve`",
                );
            } else if lists_choices(&error.place) {
                error.cause = "--set takes one value; to try several, use `dainte evolve --sweep`".into();
            }
            error
        })
    }

    /// Whether what was laid over the text gives the field another size or map.
    pub(super) fn is_resized(&self) -> bool {
        extent(&self.file) != self.first_extent
    }

    /// A map that is laid over a stored experiment is new to it.
    pub(super) fn edition_of(&self, map: Option<&Setting>) -> Edition {
        let is_own = map.is_some_and(|map| map.place().origin() == Origin::File);
        if is_own { self.edition } else { Edition::Written }
    }

    /// The bytes of a file that a setting names. A name that was typed in a file is looked for
    /// beside that file, and then in the working folder.
    pub(super) fn load(&self, name: &str, named_by: Option<&Setting>) -> io::Result<Vec<u8>> {
        match &self.home {
            Home::Memory(files) => {
                let file = files.iter().find(|file| file.0 == name);
                file.map(|file| file.1.clone().into_bytes()).ok_or(io::ErrorKind::NotFound.into())
            }
            Home::Folder(folder) => {
                let in_file = named_by
                    .is_some_and(|setting| setting.place().source() == self.file.place().source());
                let beside = folder.join(name);
                read_limited(if in_file && beside.exists() { &beside } else { Path::new(name) })
            }
        }
    }
}

/// The field's width, height and map, as TOML.
type Extent = [Option<String>; 3];

fn extent(file: &Setting) -> Extent {
    ["width", "height", "map"].map(|key| Some(file.get("arena")?.get(key)?.to_toml()))
}

/// Whether a place is such as `--set evolve.algorithm=ga,random`.
fn lists_choices(place: &Place) -> bool {
    let is_word =
        |word: &str| !word.is_empty() && word.chars().all(|c| c.is_ascii_alphabetic() || c == '-');
    let value = place.source().split_once('=').filter(|_| place.origin() == Origin::Typed);
    value.is_some_and(|(_, value)| value.contains(',') && value.split(',').all(is_word))
}

pub(super) fn has_map_ending(name: &str) -> bool {
    [".wkt", ".geojson", ".map"].iter().any(|end| name.to_lowercase().ends_with(end))
}
