//! `dainte audit`.

use super::work::destination;
use super::{Chosen, Context, FAILED_CHECK};
use crate::store::Record;
use crate::{Error, job};
use clap::Args;
use std::path::PathBuf;

/// Let the players' tactics adapt, and say what is wrong with the game
#[derive(Args)]
#[command(after_help = "Example:\n  dainte audit arena")]
pub(super) struct Audit {
    #[command(flatten)]
    chosen: Chosen,
    /// A new or empty folder to save in [default: results/NAME-audit]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// End with the status 3 if there is a finding
    #[arg(long)]
    check: bool,
}

impl Audit {
    pub fn run(self, context: &mut Context<'_>) -> Result<(), Error> {
        let audit = job::Audit::create(
            &self.chosen.source()?,
            context.registry,
            destination(self.out.as_deref()),
        )?;
        if let Record::Audit(audit) = context.finish(audit)?
            && self.check
            && !audit.found.findings.is_empty()
        {
            context.status = FAILED_CHECK;
        }
        Ok(())
    }
}
