//! Do matches end? Their lengths, draws and timeouts, and whether stalling pays.

use super::Auditor;
use super::course::Course;
use super::gauge::{FIRST_MATCHES, Gauge, Place};
use super::setup::Setup;
use super::verdicts::{Fault, Verdicts, share, told};
use crate::Error;
use crate::results::{FindingKind, Unit};
use crate::statistics::Estimate;
use crate::words::{capitalised, percent};

/// A side that holds back must win this share, with most of its matches running out of time.
const STALLING_PAYS: f64 = 0.6;

/// One way in which a match can fail to end well.
struct Symptom {
    name: &'static str,
    /// It follows "of matches".
    text: &'static str,
    holds: fn(&Course) -> Option<bool>,
    threshold: f64,
}

const DRAWS: Symptom = Symptom {
    name: "Draws",
    text: "are draws",
    holds: |course| Some(course.is_draw),
    threshold: 0.35,
};
const STALEMATES: Symptom = Symptom {
    name: "Stalemates",
    text: "run out of time, with no change of score or of players in their later half",
    holds: |course| Some(course.is_timed_out && course.has_petered_out),
    threshold: 0.5,
};
const TIMEOUTS: Symptom = Symptom {
    name: "Timeouts",
    text: "run out of time before game.ends holds",
    holds: |course| Some(course.is_timed_out),
    threshold: 0.9,
};

impl Auditor<'_> {
    /// Whether the highest score wins. In any other game, lasting out the clock is a way to win.
    pub(super) fn is_won_by_score(&self) -> bool {
        let game = self.scenario().game().definition();
        game.rules == "custom" && game.wins.is_empty() && self.sides.len() > 1
    }

    pub(super) fn endings(&mut self) -> Result<Verdicts, Error> {
        let mut verdicts = Verdicts::with_threshold(format!(
            "A game stalls if {} of its matches are draws. Where the highest score wins, it also does if {} are stalemates, if {} run out of time although it has a game.ends, or if a side that holds back wins {}.",
            percent(DRAWS.threshold),
            percent(STALEMATES.threshold),
            percent(TIMEOUTS.threshold),
            percent(STALLING_PAYS)
        ));
        let has_end = self.scenario().game().definition().ends.is_some();
        let symptoms = [
            (DRAWS, true),
            (STALEMATES, self.is_won_by_score()),
            (TIMEOUTS, self.is_won_by_score() && has_end),
        ];
        for (setup, when) in self.players.both() {
            let lengths = self.metric(&setup, "duration", FIRST_MATCHES.min(self.most))?;
            let length = Estimate::of(lengths);
            verdicts.note(format!("Length, {when}"), Unit::Seconds, length);
            let mut shares = Vec::new();
            for (symptom, is_fault) in &symptoms {
                shares.push(self.look_for(symptom, *is_fault, &setup, when, &mut verdicts)?);
            }
            if verdicts.answer.text.is_empty() {
                verdicts.say(format!(
                    "{}, a match lasts {}. {} of matches are draws, and {} run out of time.",
                    capitalised(when),
                    told(&length, Unit::Seconds),
                    percent(shares[0].mean),
                    percent(shares[2].mean)
                ));
            }
        }
        if self.is_won_by_score() {
            let sides = if self.players.are_alike() {
                self.sides[..1].to_vec()
            } else {
                self.sides.clone()
            };
            sides.into_iter().try_for_each(|side| self.try_holding_back(side, &mut verdicts))?;
        }
        // They are all signs of one trouble.
        verdicts.faults.truncate(1);
        Ok(verdicts)
    }

    fn look_for(
        &mut self,
        symptom: &Symptom,
        is_fault: bool,
        setup: &Setup,
        when: &str,
        verdicts: &mut Verdicts,
    ) -> Result<Estimate, Error> {
        let gauge = Gauge::Watched(setup.clone(), symptom.holds);
        let is_open = is_fault && verdicts.faults.is_empty();
        let figure = self.measure(&gauge, is_open.then_some(symptom.threshold).as_slice())?;
        verdicts.note(format!("{}, {when}", symptom.name), Unit::Share, figure);
        let text = format!("{} of matches {}", share(&figure), symptom.text);
        match Place::of(&figure, symptom.threshold) {
            Place::Above if is_open => verdicts.faults.push(Fault {
                kind: FindingKind::Stall,
                subject: "matches".to_owned(),
                figure,
                text: format!("{}, {text}.", capitalised(when)),
                severity: 0.8 * figure.mean,
                gauge: Some(gauge),
                is_too_high: true,
            }),
            Place::Undecided if is_open => {
                verdicts.leave_open(format!("Whether it matters that {text} {when}."))
            }
            _ => {}
        }
        Ok(figure)
    }

    /// A side holds back by going for nothing, and still keeping away from what it minds.
    fn try_holding_back(&mut self, side: usize, verdicts: &mut Verdicts) -> Result<(), Error> {
        let teams = self.teams_of(side);
        let wants = self.scenario().game().definition().wants.iter();
        let pulls: Vec<_> =
            wants.filter(|(_, want)| want.from.is_none()).map(|(name, _)| name).collect();
        if pulls.is_empty() {
            return Ok(());
        }
        let usual = self.players.adapted().clone();
        let passive =
            pulls.iter().fold(usual.clone(), |setup, want| setup.with_stat(&teams, want, 0.0));
        let gauge = Gauge::wins(&passive, side);
        let figure = self.glance(&gauge)?;
        let who = if self.players.are_alike() { "a side".to_owned() } else { self.side_name(side) };
        verdicts.note(format!("Wins of {who} that holds back"), Unit::Share, figure);
        let is_gain = figure.mean > self.glance(&Gauge::wins(&usual, side))?.mean;
        if Place::of(&figure, STALLING_PAYS) == Place::Above && is_gain {
            let timeouts = self.glance(&Gauge::Watched(passive, TIMEOUTS.holds))?;
            if Place::of(&timeouts, 0.5) == Place::Above {
                verdicts.faults.push(Fault {
                    kind: FindingKind::Stall,
                    subject: "matches".to_owned(),
                    figure,
                    text: format!("Stalling pays: {who} that goes for nothing wins {} of matches, and {} of those run out of time.", share(&figure), percent(timeouts.mean)),
                    severity: 0.8 * figure.mean,
                    gauge: Some(gauge),
                    is_too_high: true,
                });
            }
        }
        Ok(())
    }
}
