//! Many matches, stepped with NumPy's arrays. The simulation writes straight into those.

use crate::errors::{Outcome, refusal};
use crate::setup::Setup;
use crate::work::thread_pool;
use dainte::internal::{Episodes, Observed};
use dainte::sim::Scenario;
use numpy::{PyReadonlyArray3, PyReadwriteArray2, PyReadwriteArray3};
use pyo3::prelude::*;

#[pyclass]
pub struct Matches {
    scenario: Scenario,
    episodes: Episodes,
    pool: Pool,
}

/// Threads do not survive a fork, so a child starts its own.
struct Pool {
    threads: rayon::ThreadPool,
    process: u32,
}

impl Pool {
    fn new(threads: Option<usize>) -> Outcome<Self> {
        Ok(Self { threads: thread_pool(threads)?, process: std::process::id() })
    }

    fn of_this_process(&mut self) -> Outcome<&rayon::ThreadPool> {
        if self.process != std::process::id() {
            let own = Self::new(Some(self.threads.current_num_threads()))?;
            // Dropping the parent's would wait on locks that its threads may have held.
            std::mem::forget(std::mem::replace(self, own));
        }
        Ok(&self.threads)
    }
}

/// A match's index, its seed, whether its time ran out, its metrics and its last observations.
type Ended = (usize, u64, bool, Vec<(String, f64)>, Vec<f32>);

#[pymethods]
impl Matches {
    #[new]
    fn new(
        setup: &Setup,
        control: Vec<String>,
        count: usize,
        threads: Option<usize>,
    ) -> Outcome<Self> {
        let experiment = setup.to_play()?;
        let scenario = experiment.scenario().clone();
        let teams: Vec<_> = control
            .iter()
            .map(|team| scenario.team_index(team))
            .collect::<Result<_, _>>()
            .map_err(refusal)?;
        let episodes = Episodes::new(&scenario, &teams, count, experiment.seed())?;
        Ok(Self { scenario, episodes, pool: Pool::new(threads)? })
    }

    /// The names of the inputs and of the outputs.
    fn names(&self) -> (Vec<String>, Vec<String>) {
        let shape = self.episodes.controller().shape();
        (shape.inputs().to_vec(), shape.outputs().to_vec())
    }

    /// Each seat's player, and the team that it is played for.
    fn seats(&self) -> Vec<(u32, String)> {
        let seats = self.episodes.controller().seats().iter();
        seats.map(|&(id, team)| (id, self.scenario.teams()[team].name.clone())).collect()
    }

    fn reset(
        &mut self,
        seed: Option<u64>,
        mut observations: PyReadwriteArray3<'_, f32>,
        mut active: PyReadwriteArray2<'_, bool>,
    ) -> Outcome<()> {
        self.episodes.restart(seed)?;
        let observations = observations.as_slice_mut().map_err(refusal)?;
        let active = active.as_slice_mut().map_err(refusal)?;
        self.pool
            .of_this_process()?
            .install(|| self.episodes.observe(Observed { observations, active }));
        Ok(())
    }

    fn step(
        &mut self,
        python: Python<'_>,
        actions: PyReadonlyArray3<'_, f32>,
        mut observations: PyReadwriteArray3<'_, f32>,
        mut rewards: PyReadwriteArray2<'_, f32>,
        mut active: PyReadwriteArray2<'_, bool>,
    ) -> Outcome<Vec<Ended>> {
        let actions = actions.as_slice().map_err(refusal)?;
        let rewards = rewards.as_slice_mut().map_err(refusal)?;
        let observations = observations.as_slice_mut().map_err(refusal)?;
        let active = active.as_slice_mut().map_err(refusal)?;
        let Self { episodes, pool, .. } = self;
        let pool = pool.of_this_process()?;
        let ended = python.detach(|| {
            pool.install(|| episodes.step(actions, rewards, Observed { observations, active }))
        })?;
        let plain = |ended: dainte::internal::Ended| {
            let metrics =
                ended.metrics.iter().map(|(name, value)| (name.to_owned(), value)).collect();
            (ended.index, ended.seed, ended.is_timed_out, metrics, ended.observations)
        };
        Ok(ended.into_iter().map(plain).collect())
    }
}
