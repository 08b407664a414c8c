//! Noticing that `mpirun` or `srun` started this process, which needs no MPI library.

use super::Evaluator;
use crate::{Error, Registry};

/// The variables in which launchers give the number of ranks.
const VARIABLES: [&str; 3] = ["OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"];

/// The number of ranks, if this process is one of several that should work as one.
fn several_ranks() -> Option<u32> {
    if std::env::var_os("DAINTE_ALONE").is_some() {
        return None;
    }
    let number = |name| std::env::var(name).ok()?.parse::<u32>().ok();
    VARIABLES.into_iter().find_map(number).filter(|&ranks| ranks > 1)
}

/// The evaluator for this process, or nothing if it is a rank that has done its part.
#[cfg(feature = "mpi")]
pub(crate) fn join(evaluator: Evaluator, registry: &Registry) -> Result<Option<Evaluator>, Error> {
    match several_ranks() {
        Some(_) => super::cluster::join(evaluator, registry),
        None => Ok(Some(evaluator)),
    }
}

/// The evaluator for this process. Among several ranks every one refuses: one that left
/// quietly would keep any that do have MPI waiting for it.
#[cfg(not(feature = "mpi"))]
pub(crate) fn join(evaluator: Evaluator, _: &Registry) -> Result<Option<Evaluator>, Error> {
    match several_ranks() {
        Some(ranks) => Err(Error::Failed(format!(
            "this dainte was built without MPI, so its {ranks} ranks would each do the whole job; \
             build it with `--features mpi`, or set DAINTE_ALONE=1 if each is to work by itself"
        ))),
        None => Ok(Some(evaluator)),
    }
}
