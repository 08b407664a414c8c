//! Work on the open document that takes another thread: fetching the game behind a job, and applying a run's numbers.

use crate::document::{Document, Open};
use crate::task::Task;
use dainte::internal::{Applied, Pick, Record, Report, RunData};
use dainte::{Error, Evaluator, Experiment, Registry};
use eframe::egui::Context;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What has come of an errand.
pub enum Done {
    /// A game that the user asked for is open.
    Opened {
        to_play: bool,
    },
    Told(String),
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Follow,
    Open,
    Play,
}

#[derive(Default)]
pub struct Errands {
    fetching: Task<(Purpose, Option<Document>)>,
    /// The job whose game the document last followed.
    followed: Option<PathBuf>,
    /// With the document that it was begun on.
    applying: Task<(Arc<RunData>, Document, Applied)>,
}

/// Nothing for a job that has no one game yet.
fn game_behind(job: &Path, registry: &Registry) -> Result<Option<Document>, Error> {
    let record = Record::read(job)?;
    let title = format!("{}: its game", Report::of(&record).title);
    Ok(match (&record, record.runs().first()) {
        (Record::Audit(audit), _) => {
            Some(Document::behind_job(audit.experiment_file(), &audit.experiment(registry)?, title))
        }
        (_, Some(run)) => Some(Document::behind_job(
            run.path.join("experiment.toml"),
            &run.experiment(registry)?,
            title,
        )),
        (_, None) => None,
    })
}

impl Errands {
    pub fn is_busy(&self) -> bool {
        self.applying.is_busy()
    }

    /// Whether another document is on its way.
    pub fn is_fetching(&self) -> bool {
        self.fetching.is_busy()
    }

    /// Until the user chooses a document, it is the game of the job that they look at.
    pub fn follow(&mut self, context: &Context, registry: &Registry, job: &Path) {
        if self.followed.as_deref() != Some(job) && !self.fetching.is_busy() {
            let job = self.followed.insert(job.to_owned()).clone();
            let registry = registry.clone();
            // Nobody has asked, so a game that this viewer cannot play is no problem to tell of.
            self.fetching = Task::start(context, move || {
                Ok((Purpose::Follow, game_behind(&job, &registry).ok().flatten()))
            });
        }
    }

    pub fn open_game(&mut self, context: &Context, registry: &Registry, job: PathBuf) {
        let registry = registry.clone();
        self.fetching =
            Task::start(context, move || Ok((Purpose::Open, game_behind(&job, &registry)?)));
    }

    pub fn open_champions(&mut self, context: &Context, registry: &Registry, run: Arc<RunData>) {
        let registry = registry.clone();
        self.fetching = Task::start(context, move || {
            let (experiment, fielded) =
                Pick::under(&run, run.generations(), None).scenario(&registry)?;
            let experiment = Experiment::new(&experiment.definition_fielding(&fielded), &registry)?;
            let title = format!("{}: its champion's game", run.name());
            Ok((
                Purpose::Play,
                Some(Document::behind_job(run.path.join("experiment.toml"), &experiment, title)),
            ))
        });
    }

    pub fn apply(
        &mut self,
        context: &Context,
        registry: &Registry,
        run: Arc<RunData>,
        document: Document,
    ) {
        let registry = registry.clone();
        self.applying = Task::start(context, move || {
            let applied = Applied::of(
                &run,
                &document.path,
                &document.text,
                &registry,
                &mut Evaluator::default(),
            )?;
            Ok((run, document, applied))
        });
    }

    pub fn poll(
        &mut self,
        context: &Context,
        registry: &Registry,
        open: &mut Open,
    ) -> Result<Option<Done>, Error> {
        if let Some((purpose, Some(document))) = self.fetching.poll().transpose()? {
            if purpose == Purpose::Follow {
                open.follow(document);
            } else {
                open.open(document);
                return Ok(Some(Done::Opened { to_play: purpose == Purpose::Play }));
            }
        }
        let Some((run, before, applied)) = self.applying.poll().transpose()? else {
            return Ok(None);
        };
        if open.document().path != before.path {
            return Err(Error::input(
                &before.path,
                "another game was opened meanwhile, so no numbers were applied",
            ));
        }
        if open.document().text != before.text {
            // What was edited meanwhile must not be written over.
            self.apply(context, registry, run, open.document().clone());
            return Ok(None);
        }
        open.change(applied.text, None);
        let report = Report::of_application(&applied.result, &before.name());
        Ok(Some(Done::Told(format!("{}. {}", report.headline, report.lead.join(" ")))))
    }
}
