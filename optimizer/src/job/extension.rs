//! Taking a job farther than it was first told to go.

use crate::experiment::{Experiment, Source};
use crate::layout::Kind;
use crate::{Error, Registry};
use dainte_sim::internal::Place;
use dainte_sim::internal::settings::Setting;
use std::path::Path;

/// How much farther a run or study is to go than it was first told.
#[derive(Clone, Debug, Default)]
pub struct Extension {
    /// The new total of generations.
    pub generations: Option<u32>,
    /// The new total of repeats, for a study.
    pub repeats: Option<u32>,
    /// Rules for stopping, as `evolve.stop.KEY=VALUE`. Nothing else can change in mid-run.
    pub stop_rules: Vec<String>,
    /// Drop the rules for stopping that it has, before any `stop_rules` are added.
    pub lifts_stop_rules: bool,
}

impl Extension {
    /// Says why a job of some kind cannot go farther in this way.
    pub(super) fn check_suits(&self, kind: Kind) -> Result<(), &'static str> {
        match kind {
            Kind::Run if self.repeats.is_some() => Err(
                "this is a single run, and only a study has repeats; start one with `evolve --repeats`",
            ),
            Kind::Tournament | Kind::Exploit | Kind::Audit
                if self.changes_runs() || self.repeats.is_some() =>
            {
                Err(
                    "a tournament, an exploit or an audit can only be finished as it was begun; start a new one",
                )
            }
            _ => Ok(()),
        }
    }

    /// A stored experiment, extended.
    pub(super) fn read(&self, file: &Path, registry: &Registry) -> Result<Experiment, Error> {
        let mut source = Source::stored(file)?;
        if self.lifts_stop_rules {
            source.remove(&["evolve"], "stop");
        }
        for assignment in &self.stop_rules {
            let (mut path, setting) =
                Setting::parse_assignment(Source::place_of_set(assignment), assignment)?;
            path.push(setting.key().to_owned());
            if !matches!(&path[..], [table, key, ..] if table == "evolve" && (key == "stop" || key == "generations"))
            {
                let cause = "only a rule for stopping can change in mid-run, such as evolve.stop.matches; for anything else start a new run";
                return Err(setting.error(cause).into());
            }
            source.set(assignment)?;
        }
        if let Some(total) = self.generations {
            source.set_at(Place::new("--generations"), &format!("evolve.generations={total}"))?;
        }
        Ok(source.read(registry)?)
    }

    pub(super) fn changes_runs(&self) -> bool {
        self.generations.is_some() || !self.stop_rules.is_empty() || self.lifts_stop_rules
    }
}
