//! Noticing that `mpirun` or `srun` started this process, which needs no MPI library.

use super::Evaluator;
use crate::{Error, Registry};

/// The variables in which launchers give the number of ranks, and this process's rank.
const VARIABLES: [(&str, &str); 3] = [
    ("OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_RANK"),
    ("PMI_SIZE", "PMI_RANK"),
    ("SLURM_STEP_NUM_TASKS", "SLURM_PROCID"),
];

/// This process's rank and the number of ranks, if it is one of several that should work as one.
fn rank_among_several() -> Option<(u32, u32)> {
    if std::env::var_os("DAINTE_ALONE").is_some() {
        return None;
    }
    let number = |name| std::env::var(name).ok()?.parse::<u32>().ok();
    let found = VARIABLES.into_iter().find_map(|(size, rank)| Some((number(rank)?, number(size)?)));
    found.filter(|&(_, size)| size > 1)
}

/// The evaluator for this process, or nothing if it is a rank that has done its part.
#[cfg(feature = "mpi")]
pub(crate) fn join(evaluator: Evaluator, registry: &Registry) -> Result<Option<Evaluator>, Error> {
    match rank_among_several() {
        Some(_) => super::cluster::join(evaluator, registry),
        None => Ok(Some(evaluator)),
    }
}

/// The evaluator for this process. Among several ranks, the first refuses and the others leave.
#[cfg(not(feature = "mpi"))]
pub(crate) fn join(evaluator: Evaluator, _: &Registry) -> Result<Option<Evaluator>, Error> {
    match rank_among_several() {
        Some((0, ranks)) => Err(Error::Failed(format!(
            "this dainte was built without MPI, so its {ranks} ranks would each do the whole job; \
             build it with `--features mpi`, or set DAINTE_ALONE=1 if each is to work by itself"
        ))),
        Some(_) => Ok(None),
        None => Ok(Some(evaluator)),
    }
}
