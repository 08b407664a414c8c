//! Does skill pay, and can one come back?

use super::Auditor;
use super::course::Course;
use super::gauge::{FIRST_MATCHES, Gauge, Place};
use super::verdicts::{Fault, Verdicts, points, share, told};
use crate::Error;
use crate::results::{FindingKind, Unit};
use crate::statistics::Estimate;
use crate::words::{does, percent};

/// A side with no skill must lose at least this much of its share of wins.
const WORTH_OF_SKILL: f64 = 0.15;
/// A side that wins more than this with no skill cannot gain that much by any. Its game is one-sided, and not one of luck.
const SURE_TO_WIN: f64 = 1.0 - WORTH_OF_SKILL;
const SKILLS: [f64; 3] = [0.75, 0.5, 0.0];
/// A side with less than this share has too little to lose.
const LEAST_SHARE: f64 = 0.3;
/// An early lead may hold in up to this share of matches.
const LEAD_HOLDS: f64 = 0.9;
/// It takes early leads in this share of matches for each of two sides. Otherwise the lead may only show who is stronger.
const LEAST_LEADS: f64 = 0.1;

fn lead_holds(course: &Course) -> Option<bool> {
    course.early_leader.map(|leader| course.winner == Some(leader))
}

impl Auditor<'_> {
    pub(super) fn skill(&mut self) -> Result<Verdicts, Error> {
        let mut verdicts = Verdicts::with_threshold(format!(
            "A game is one of luck if no side loses {} of wins when its skill falls to 0. It snowballs if whoever leads early wins {} of matches. An early lead is the first between a quarter and a half of the way through.",
            points(WORTH_OF_SKILL),
            percent(LEAD_HOLDS)
        ));
        self.worth_of_skill(&mut verdicts)?;
        if self.is_won_by_score() {
            self.comebacks(&mut verdicts)?;
        } else {
            verdicts
                .say("The highest score does not decide this game, so nobody has a lead to keep.");
        }
        Ok(verdicts)
    }

    fn worth_of_skill(&mut self, verdicts: &mut Verdicts) -> Result<(), Error> {
        let usual = self.players.adapted().clone();
        let mut sides = Vec::new();
        for side in self.sides.clone() {
            let has_skill = self
                .teams_of(side)
                .iter()
                .any(|&team| usual.fielded.teams()[team].stats.get("skill").is_some());
            let wins = self.glance(&Gauge::wins(&usual, side))?.mean;
            if has_skill && wins >= LEAST_SHARE {
                sides.push((side, wins));
            }
        }
        sides.sort_by(|a, b| b.1.total_cmp(&a.1));
        sides.truncate(if self.players.are_alike() { 1 } else { 2 });
        let mut greatest: Option<(Estimate, Gauge, String)> = None;
        let mut sure_winner = None;
        for (side, _) in sides {
            let teams = self.teams_of(side);
            let who =
                if self.players.are_alike() { "a side".to_owned() } else { self.side_name(side) };
            for skill in SKILLS {
                let wins =
                    self.glance(&Gauge::wins(&usual.with_stat(&teams, "skill", skill), side))?;
                verdicts.note(format!("Wins of {who} at a skill of {skill}"), Unit::Share, wins);
                if skill == 0.0 && wins.mean > SURE_TO_WIN {
                    sure_winner = Some(format!("{} {}", does(&who, "win"), share(&wins)));
                }
            }
            let gauge = Gauge::loss(
                &usual.with_stat(&teams, "skill", 1.0),
                &usual.with_stat(&teams, "skill", 0.0),
                side,
            );
            let loss = self.measure(&gauge, &[WORTH_OF_SKILL])?;
            if greatest.as_ref().is_none_or(|(other, ..)| loss.mean > other.mean) {
                greatest = Some((loss, gauge, who));
            }
        }
        let Some((figure, gauge, who)) = greatest else {
            verdicts.say("No side that wins often has a brain with a skill.");
            return Ok(());
        };
        let loss = told(&figure, Unit::Difference);
        verdicts.say(format!("Skill is worth {loss} of wins to {who}."));
        let draws = self.glance(&Gauge::Watched(usual, |course| Some(course.is_draw)))?;
        match Place::of(&figure, WORTH_OF_SKILL) {
            Place::Above => {}
            Place::Below if let Some(winner) = sure_winner => {
                verdicts.leave_open(format!("Whether skill pays, as {winner} with none."));
            }
            Place::Below if draws.mean < 0.5 => verdicts.faults.push(Fault {
                kind: FindingKind::Luck,
                subject: "skill".to_owned(),
                figure,
                text: format!("Skill hardly pays: to play as clumsily as can be costs {who} only {loss} of wins."),
                severity: 0.7 - figure.mean.max(0.0),
                gauge: Some(gauge),
                is_too_high: false,
            }),
            Place::Below => verdicts.leave_open("Whether skill pays, as most matches are draws.".to_owned()),
            Place::Undecided => verdicts.leave_open(format!("Whether skill is worth enough, at {loss}.")),
        }
        Ok(())
    }

    fn comebacks(&mut self, verdicts: &mut Verdicts) -> Result<(), Error> {
        let mut is_told = false;
        for (setup, when) in self.players.both() {
            let leaders =
                self.watch(&setup, FIRST_MATCHES.min(self.most), |course| course.early_leader)?;
            let leads_often = |side: &&usize| {
                leaders.iter().filter(|&&leader| leader == Some(**side)).count() as f64
                    >= LEAST_LEADS * leaders.len() as f64
            };
            if self.sides.iter().filter(leads_often).count() < 2 {
                continue;
            }
            let gauge = Gauge::Watched(setup, lead_holds);
            let figure = self.measure(&gauge, &[LEAD_HOLDS])?;
            verdicts.note(format!("An early lead holds, {when}"), Unit::Share, figure);
            let text = format!("Whoever leads early wins {} of matches {when}", share(&figure));
            if !std::mem::replace(&mut is_told, true) {
                verdicts.say(format!("{text}."));
            }
            match Place::of(&figure, LEAD_HOLDS) {
                Place::Below => {}
                Place::Undecided => verdicts.leave_open(format!(
                    "Whether an early lead holds too often {when}, at {}.",
                    share(&figure)
                )),
                Place::Above => {
                    verdicts.faults.push(Fault {
                        kind: FindingKind::Snowball,
                        subject: "lead".to_owned(),
                        figure,
                        text: format!("{text}, so there is hardly a way back."),
                        severity: 0.6 * figure.mean,
                        gauge: Some(gauge),
                        is_too_high: true,
                    });
                    break;
                }
            }
        }
        if !is_told {
            verdicts.say("There are too few early leads on both sides to tell whether they hold.");
        }
        Ok(())
    }
}
