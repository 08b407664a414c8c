//! Whether an evolution is over, and why.

use super::Evolution;
use super::state::{Lineage, Record};
use crate::results::Ending;
use crate::search::Goal;
use crate::statistics::Tally;

/// Each of the two stretches of a run that are compared has at least this many generations.
const LEAST_IN_A_STRETCH: f64 = 6.0;
/// The last few hundredths of a gain come too slowly to show. So a search plays this many matches
/// in any case, or one in `LEAST_ONE_IN` of what it can afford.
const LEAST_MATCHES: u64 = 8000;
const LEAST_ONE_IN: u64 = 20;
/// A further gain is not worth its matches if it is below this share of the standard deviation of
/// one match, or below this share of all that has been gained.
const SHARE_OF_LUCK: f64 = 0.04;
const SHARE_OF_GAIN: f64 = 0.004;
/// A search for targets has at least this many generations, or on a line this many.
const LEAST_TO_AIM: u32 = 48;
const LEAST_ON_A_LINE: u32 = 10;
/// It aims until the later half of its matches tell each metric to within its tolerance over this.
const PRECISION: f64 = 3.5;
/// It gives up on a target after this many times the matches that would have been enough.
const PATIENCE: f64 = 4.0;

impl Evolution {
    /// Why it is over, if it is.
    pub fn ending(&self) -> Option<Ending> {
        let state = &self.state;
        let evolve = &self.experiment.evolve;
        if state.generation == 0 {
            return None;
        }
        let is_reached = |goal: f64| {
            let mut latest = state.lineages.iter().filter_map(|lineage| lineage.records.last());
            latest.all(|record| record.validated >= goal)
        };
        let is_spent = self.next_sizes().is_none();
        let reasons = [
            (Ending::Generations, state.generation >= evolve.most_generations()),
            (Ending::Matches, is_spent && !self.ends_itself()),
            (Ending::Fitness, evolve.stop.fitness.is_some_and(is_reached)),
            (
                Ending::Plateau,
                evolve
                    .stop
                    .plateau
                    .is_some_and(|patience| self.generations_without_gain() >= patience),
            ),
            (Ending::Seconds, evolve.stop.seconds.is_some_and(|most| state.seconds >= most)),
            (
                Ending::Converged,
                self.ends_itself() && !self.is_open_ended() && self.has_converged(),
            ),
            (Ending::Effort, is_spent),
        ];
        reasons.into_iter().find(|(_, holds)| *holds).map(|(ending, _)| ending)
    }

    /// Since any population last had a new champion, or else since any last reached a new height.
    fn generations_without_gain(&self) -> u32 {
        let lineages = &self.state.lineages;
        let highest = |lineage: &Lineage| {
            let records = (1..).zip(&lineage.records);
            let best =
                records.reduce(
                    |best, other| if other.1.validated > best.1.validated { other } else { best },
                );
            best.map(|(generation, _)| generation)
        };
        let crowned =
            lineages.iter().filter_map(|lineage| Some(lineage.champions.last()?.since)).max();
        let risen = lineages.iter().filter_map(highest).max();
        self.state.generation - crowned.min(risen).unwrap_or(0)
    }

    fn has_converged(&self) -> bool {
        if self.populations[0].objective.has_targets() {
            !self.has_rounds_left() && self.has_aimed(PATIENCE)
        } else {
            self.has_stopped_gaining()
        }
    }

    /// It sets the last third of the training matches against the third before. Those are many
    /// more than validation has, so they show a smaller gain.
    fn has_stopped_gaining(&self) -> bool {
        let Lineage { records, standing, .. } = &self.state.lineages[0];
        let third = |which: u64| {
            let is_within =
                |record: &&Record| (3 * record.matches).div_ceil(self.state.matches) == which;
            records.iter().filter(is_within).map(|record| record.mean).collect::<Tally>()
        };
        let [earlier, later] = [2, 3].map(third);
        let least = LEAST_MATCHES.min(self.experiment.evolve.affordable / LEAST_ONE_IN);
        if self.state.matches < least || earlier.count().min(later.count()) < LEAST_IN_A_STRETCH {
            return false;
        }
        let error = libm::hypot(earlier.standard_error(), later.standard_error());
        let of_champion: Tally =
            self.populations[0].objective.samples(standing).into_iter().collect();
        let luck = of_champion.variance().sqrt();
        let negligible =
            (SHARE_OF_LUCK * luck).max(SHARE_OF_GAIN * (later.mean() - records[0].mean));
        later.mean() - earlier.mean() + error <= negligible
    }

    /// Whether it has had matches enough since tactics last adapted, or if it is off a target, `patience` times as many.
    pub(super) fn has_aimed(&self, patience: f64) -> bool {
        let experiment = &self.experiment;
        let standing = &self.state.lineages[0].standing;
        let mut needed = 0.0_f64;
        let mut is_on_target = true;
        for (column, metric) in experiment.metrics().iter().enumerate() {
            let Some([target, tolerance]) = experiment.target_of(metric) else { continue };
            let found: Tally = standing.column(column).collect();
            needed = needed.max(2.0 * found.variance() * (PRECISION / tolerance).powi(2));
            is_on_target &=
                (found.mean() - target).abs() <= tolerance / 2.0 + found.standard_error();
        }
        let is_on_a_line = experiment.evolve.search.goal == Goal::MeetTarget;
        let least = if is_on_a_line { LEAST_ON_A_LINE } else { LEAST_TO_AIM };
        let records = &self.state.lineages[0].records;
        let Some(at_least) = records.get((self.last_adapted() + least) as usize - 1) else {
            return false;
        };
        let earlier = self.state.matches - self.matches_since_adapting();
        let needed = needed * (1 + experiment.line_ups.len()) as f64;
        let enough = needed.max((at_least.matches - earlier) as f64);
        self.matches_since_adapting() as f64
            >= if is_on_target { enough } else { patience * enough }
    }
}
