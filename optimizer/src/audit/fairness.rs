//! Is it fair? Sides under the same rules are held to even shares, and any others to the file's target.

use super::Auditor;
use super::gauge::{Gauge, Place, wins_of};
use super::setup::Setup;
use super::verdicts::{Fault, Verdicts, points, share};
use crate::Error;
use crate::results::{FindingKind, Unit};
use crate::statistics::Estimate;
use crate::words::{does, listed, percent, wins_text};

/// A lean of this much is one that players notice.
const LEAN: f64 = 0.05;
/// Where each side searches for tactics of its own, one may have more luck in that, so it takes this much.
const LEAN_OF_SEARCHES: f64 = 0.10;
/// The matches that tell the level's part in a lean from the teams'.
const MATCHES_OF_A_CAUSE: usize = 800;

/// What a side's share of wins is held to.
struct Standard {
    share: f64,
    tolerance: f64,
    is_target: bool,
}

impl Auditor<'_> {
    fn standard(&self, side: usize) -> Option<Standard> {
        let target_of = |side| self.experiment.target_of(&wins_of(&self.players.written, side));
        let of_other = match self.sides[..] {
            [first, second] => target_of(first + second - side)
                .map(|[target, tolerance]| [1.0 - target, tolerance]),
            _ => None,
        };
        match target_of(side).or(of_other) {
            Some([share, tolerance]) => {
                Some(Standard { share, tolerance: tolerance.max(LEAN), is_target: true })
            }
            None if self.sides.len() > 1 && self.scenario().is_impartial() => Some(Standard {
                share: 1.0 / self.sides.len() as f64,
                tolerance: LEAN,
                is_target: false,
            }),
            None => None,
        }
    }

    /// Whoever responds last has an edge, so each side has had the last word in one of its setups.
    fn adapted_wins(&self, side: usize) -> Gauge {
        let players = &self.players;
        let mut setups = vec![players.adapted().clone()];
        if !players.are_alike() {
            setups.extend(
                players.adapting.iter().skip(1).map(|&other| players.answering(other).clone()),
            );
        }
        Gauge::Share(setups, wins_of(players.adapted(), side))
    }

    pub(super) fn fairness(&mut self) -> Result<Verdicts, Error> {
        let mut verdicts = Verdicts::with_threshold(format!(
            "A side is unfair if it wins {} more than an even share, or than its target allows. Where sides adapt apart, that is {}, unless the tactics as written lean the same way.",
            points(LEAN),
            points(LEAN_OF_SEARCHES)
        ));
        let mut shares = Vec::new();
        for side in self.sides.clone() {
            let name = self.side_name(side);
            let adapted = self.judge_side(side, &mut verdicts)?;
            shares.push(format!("{} {}", does(&name, "win"), share(&adapted)));
        }
        verdicts.say(format!("Once tactics adapt, {}.", listed(&shares)));
        if self.sides.iter().all(|&side| self.standard(side).is_none()) {
            let metric = wins_of(&self.players.written, self.sides[0]);
            verdicts.say(format!(
                "The sides are unlike, so only a target for {metric} can say what is fair."
            ));
        }
        Ok(verdicts)
    }

    /// It gives the side's share once tactics adapt.
    fn judge_side(&mut self, side: usize, verdicts: &mut Verdicts) -> Result<Estimate, Error> {
        let name = self.side_name(side);
        let gauges = [self.adapted_wins(side), Gauge::wins(self.players.first(), side)];
        let standard = self.standard(side);
        // With two sides or more, what one lacks another has too much of.
        let signs: &[f64] = if self.sides.len() == 1 { &[1.0, -1.0] } else { &[1.0] };
        let mut thresholds = Vec::new();
        for Standard { share, tolerance, .. } in standard.iter() {
            thresholds.extend([share - tolerance, share + tolerance]);
        }
        let adapted = self.measure(&gauges[0], &thresholds)?;
        let written = self.measure(&gauges[1], &thresholds)?;
        verdicts.note(format!("Wins of {name}, once tactics adapt"), Unit::Share, adapted);
        verdicts.note(format!("Wins of {name}, with the tactics as written"), Unit::Share, written);
        let Some(standard) = standard else { return Ok(adapted) };
        for &sign in signs {
            let lean = |found: &Estimate| found.shifted(-standard.share).scaled(sign);
            let [of_adapted, of_written] =
                [adapted, written].map(|found| Place::of(&lean(&found), standard.tolerance));
            let is_beyond_luck =
                Place::of(&lean(&adapted), standard.tolerance.max(LEAN_OF_SEARCHES))
                    == Place::Above;
            let are_alike = self.players.are_alike();
            let (shown, when) = match (of_adapted, of_written) {
                (Place::Above, _) if are_alike || is_beyond_luck || of_written == Place::Above => {
                    (0, "once tactics adapt")
                }
                (_, Place::Above) if are_alike => (1, "with the tactics as written"),
                (Place::Below, _) => continue,
                _ => {
                    verdicts.leave_open(format!(
                        "Whether it matters that {} {}.",
                        does(&name, "win"),
                        share(&adapted)
                    ));
                    continue;
                }
            };
            let figure = [adapted, written][shown];
            let because = match standard.is_target {
                true => format!(", and the target is {}.", percent(standard.share)),
                false => self.cause_of_lean(&gauges[shown].setups()[0], side)?,
            };
            verdicts.faults.push(Fault {
                kind: FindingKind::Unfair,
                subject: name.clone(),
                figure,
                text: format!("{} {} of matches {when}{because}", wins_text(&name), share(&figure)),
                severity: (2.0 * lean(&figure).mean).min(1.0),
                gauge: Some(gauges[shown].clone()),
                is_too_high: sign > 0.0,
            });
        }
        Ok(adapted)
    }

    /// The end of a sentence on a lean. The teams change places, and whatever lean stays with the place is the level's.
    fn cause_of_lean(&mut self, setup: &Setup, side: usize) -> Result<String, Error> {
        let [first, second] = self.sides[..] else { return Ok(".".to_owned()) };
        let own = self.teams_of(side);
        let others: Vec<_> = match self.players.are_alike() {
            true => own.iter().map(|&team| self.players.twin_of(team)).collect(),
            false => self.teams_of(first + second - side),
        };
        let casting: Vec<_> = own
            .iter()
            .zip(&others)
            .flat_map(|(&own, &other)| [(own, other), (other, own)])
            .collect();
        let exchanged = setup.fielded.recast(&casting, true).ok();
        let (Some(exchanged), true) = (exchanged, own.len() == others.len()) else {
            return Ok(". The sides' teams differ, and cannot change places to tell whether the level leans too.".to_owned());
        };
        let exchanged = Gauge::wins(&self.variant(exchanged)?, side);
        let after = self.tally(&exchanged, MATCHES_OF_A_CAUSE)?.mean();
        let before = self.tally(&Gauge::wins(setup, side), MATCHES_OF_A_CAUSE)?.mean();
        let of_level = f64::midpoint(before, after) - 0.5;
        let of_teams = (before - after) / 2.0;
        let cause = if of_level > 2.0 * of_teams {
            "The level causes it"
        } else if of_teams > 2.0 * of_level {
            "The teams cause it"
        } else {
            "The level and the teams both cause it"
        };
        Ok(format!(
            ". {cause}: if the sides change places, the one in its place wins {}.",
            percent(after)
        ))
    }
}
