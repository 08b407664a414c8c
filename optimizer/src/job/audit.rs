//! An audit with a folder round it, which is saved after each question.

use super::Progress;
use crate::audit::{Auditor, Shown, Snapshots, contenders};
use crate::evaluate::Evaluator;
use crate::experiment::{Experiment, Source};
use crate::files::read_json;
use crate::results::{Audited, Question};
use crate::store::audit::write_plan;
use crate::store::{AuditData, Destination, Folder, folder_name};
use crate::{Error, Registry, json, layout};
use dainte_sim::internal::Place;
use std::path::Path;

/// The tactics that the sides have adapted, among the folder's hidden work.
const TACTICS: &str = "tactics.json";

/// The folder of an audit, locked for this process.
pub struct Audit {
    folder: Folder,
    experiment: Experiment,
    found: Audited,
    registry: Registry,
}

impl Audit {
    /// Makes a new folder, which can be resumed from here on.
    pub fn create(
        source: &Source,
        registry: &Registry,
        destination: Destination<'_>,
    ) -> Result<Self, Error> {
        let experiment = source.read_to_play(registry)?;
        if contenders(&experiment).is_empty() {
            let cause = "nobody wins this game, so there is nothing to audit; a custom game needs two sides, or game.wins";
            return Err(Place::new(experiment.name()).error(cause).into());
        }
        let folder = Folder::create(destination, &format!("{}-audit", experiment.name()), &[])?;
        folder.write_all(Path::new(layout::WORK), &experiment.files())?;
        // It marks the folder as an audit, so it is last.
        write_plan(&folder)?;
        Self::in_folder(folder, registry)
    }

    pub(super) fn open(path: &Path, registry: &Registry) -> Result<Self, Error> {
        Self::in_folder(Folder::open(path)?, registry)
    }

    fn in_folder(folder: Folder, registry: &Registry) -> Result<Self, Error> {
        let stored = AuditData::read(&folder.path)?;
        // Figures of two engines are not mixed, so an unfinished audit of another starts again.
        let goes_on = stored.found.engine == dainte_sim::ENGINE || stored.is_finished();
        let found = if goes_on { stored.found.clone() } else { Audited::default() };
        Ok(Self {
            experiment: stored.experiment(registry)?,
            folder,
            found,
            registry: registry.clone(),
        })
    }

    pub(super) fn path(&self) -> &Path {
        &self.folder.path
    }

    fn save(&self) -> Result<(), Error> {
        self.folder.write(layout::AUDITED, json::pretty(&self.found))
    }

    /// Answers each question that is still open.
    pub(super) fn work(
        &mut self,
        evaluator: &mut Evaluator,
        mut progress: impl FnMut(Progress<'_>),
    ) -> Result<(), Error> {
        let open: Vec<_> = Question::ALL
            .into_iter()
            .filter(|question| !self.found.answers.contains_key(question))
            .collect();
        if open.is_empty() {
            return Ok(());
        }
        self.experiment.warnings().iter().for_each(|warning| progress(Progress::Warning(warning)));
        let mut auditor = Auditor::new(&self.experiment, &self.registry, evaluator);
        let mut counted = auditor.matches();
        let tactics = Path::new(layout::WORK).join(TACTICS);
        let is_begun = self.found.engine == dainte_sim::ENGINE;
        let earlier: Option<Snapshots> =
            if is_begun { read_json(&self.folder.file(&tactics)?)? } else { None };
        let adapted = auditor.adapt(&earlier.unwrap_or_default())?;
        self.folder.write(&tactics, json::pretty(&adapted))?;
        self.found.engine = dainte_sim::ENGINE;
        self.found.adapted = auditor.adapting_sides();
        for question in open {
            self.found.matches +=
                auditor.matches() - std::mem::replace(&mut counted, auditor.matches());
            self.save()?;
            progress(Progress::Rows(self.found.answers.len()));
            let (answer, shown) = auditor.answer(question)?;
            let mut findings = Vec::new();
            for Shown { mut finding, example } in shown {
                if let Some((scenario, seed)) = example {
                    let name = folder_name(&format!(
                        "{}-{}-{}",
                        self.found.findings.len() + findings.len() + 1,
                        finding.kind.name(),
                        finding.subject
                    ));
                    let file = format!("{}/{name}.replay", layout::REPLAYS);
                    self.folder.subfolder(layout::REPLAYS)?;
                    auditor.evaluator().record(
                        &scenario,
                        seed,
                        self.experiment.replay_every(),
                        &self.folder.file(&file)?,
                    )?;
                    finding.replay = Some(file.into());
                }
                findings.push(finding);
            }
            progress(Progress::Answered {
                question: question.text(),
                answer: &answer.text,
                findings: &findings.iter().map(|finding| finding.text.as_str()).collect::<Vec<_>>(),
            });
            self.found.findings.extend(findings);
            self.found.findings.sort_by(|a, b| b.severity.total_cmp(&a.severity));
            self.found.answers.insert(question, answer);
        }
        self.found.matches += auditor.matches() - counted;
        self.save()
    }
}
