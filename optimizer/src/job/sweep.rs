//! One key of an experiment with several values.

use crate::{Error, Source};
use dainte_sim::InputError;
use dainte_sim::internal::settings::{quoted, split_assignment, split_outside_quotes};
use dainte_sim::internal::{Origin, Place};

/// A key of the experiment, and the values to try for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sweep {
    pub(crate) key: String,
    pub(crate) values: Vec<String>,
}

impl Sweep {
    /// A copy of `source` with one value of a swept key.
    pub(crate) fn applied(source: &Source, key: &str, value: &str) -> Result<Source, InputError> {
        let assignment = format!("{key}={value}");
        let place = Place::new(&format!("--sweep {assignment}")).with_origin(Origin::Swept);
        let mut source = source.clone();
        source.set_at(place, &assignment)?;
        Ok(source)
    }

    /// Sets `source` up for the ladder `METRIC=A,B,C`, and gives the sweep of its targets.
    pub fn of_ladder(
        ladder: &str,
        source: &mut Source,
        keeps_algorithm: bool,
    ) -> Result<Self, Error> {
        let place = Place::new(&format!("--ladder {ladder}"));
        let (metric, targets) = split_assignment(ladder)
            .filter(|(_, targets)| {
                targets.split(',').all(|target| target.trim().parse::<f64>().is_ok())
            })
            .ok_or_else(|| {
                place.error("write it as METRIC=A,B,C, such as runners.wins=0.25,0.5,0.75")
            })?;
        let metric = metric.trim_matches(['"', '\'']);
        let is_only_goal =
            source.definition()?.evolve.objective.names().all(|other| other == metric);
        source.set_at(place.clone(), "evolve.keep_close=true")?;
        source.set_at(place.clone(), "evolve.mode=joint")?;
        if is_only_goal && !keeps_algorithm {
            source.set_at(place.clone(), "evolve.algorithm=line")?;
        }
        let sweep = format!("evolve.objective.{}.target={targets}", quoted(metric));
        Ok(sweep.parse().map_err(|error: InputError| place.error(error.cause))?)
    }
}

impl std::str::FromStr for Sweep {
    type Err = InputError;

    /// Reads `KEY=A,B,C`. A comma within brackets or quotes belongs to its value.
    fn from_str(text: &str) -> Result<Self, InputError> {
        let error = |cause: &str| Place::new(&format!("--sweep {text}")).error(cause);
        let (key, list) = split_assignment(text)
            .ok_or_else(|| error("write it as KEY=A,B,C, such as evolve.algorithm=ga,random"))?;
        let values: Vec<String> =
            split_outside_quotes(list, ',').map(|value| value.trim().to_owned()).collect();
        match values
            .iter()
            .enumerate()
            .any(|(index, value)| value.is_empty() || values[..index].contains(value))
        {
            true => Err(error("a value is empty or is listed twice")),
            false => Ok(Self { key: key.to_owned(), values }),
        }
    }
}
