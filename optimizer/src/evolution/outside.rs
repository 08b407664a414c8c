//! A generation whose points come from a search outside.

use super::Evolution;
use crate::Error;
use crate::search::{StandIn, erased};
use crate::target::MOST_MATCHES;

impl Evolution {
    /// Makes these the points of the next generation, which must not have begun.
    pub(crate) fn propose(
        &mut self,
        points: Vec<Vec<f64>>,
        favourite: Option<Vec<f64>>,
    ) -> Result<(), Error> {
        let most = MOST_MATCHES
            / (self.experiment.evolve.matches.unwrap_or(1) * self.experiment.matches_per_seed());
        if !(1..=most).contains(&points.len()) {
            return Err(Error::Failed(format!(
                "ask() must give from 1 to {most} genomes, not {}",
                points.len()
            )));
        }
        self.populations[0].check_points(&points)?;
        self.populations[0].problem.population = points.len();
        self.populations[0].check_points(favourite.as_slice())?;
        self.searches[0] = erased(StandIn { points, favourite });
        Ok(())
    }

    /// The training fitness of each genome of the last generation's last population.
    pub(crate) fn last_fitness(&self) -> &[f64] {
        &self.last_fitness
    }
}
