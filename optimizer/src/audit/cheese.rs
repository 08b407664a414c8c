//! Is one tactic a cheese? That is one which wins by leaning on a few wants or actions, and has no answer but to do the same.

use super::Auditor;
use super::gauge::{Gauge, Place};
use super::setup::Setup;
use super::verdicts::{Fault, Verdicts, points, share};
use crate::Error;
use crate::results::{FindingKind, Unit};
use crate::words::{figure, listed, percent};
use indexmap::IndexSet;

/// A cheese wins this share against the best answer that was found.
const UNANSWERED: f64 = 0.8;
/// It loses this much of that without what it leans on.
const LEANS: f64 = 0.25;
/// The tactics as written can do without a want or an action if that costs them less than this.
const DISPENSABLE: f64 = 0.1;
const MOST_LEANINGS: usize = 3;

/// A tactic's name, and the side's stats without it: as written, or with none of it at all.
struct Leaning {
    name: &'static str,
    is_dropped: bool,
    worth: f64,
}

impl Auditor<'_> {
    pub(super) fn cheese(&mut self) -> Result<Verdicts, Error> {
        let mut verdicts = Verdicts::with_threshold(format!(
            "A tactic is a cheese if it wins {} against the best answer that was found, and owes {} of that to at most {MOST_LEANINGS} wants, actions or stats. Where the sides are alike, the answer may not copy those.",
            percent(UNANSWERED),
            points(LEANS)
        ));
        let mut sides = self.players.adapting.clone();
        sides.truncate(if self.players.are_alike() { 1 } else { usize::MAX });
        if sides.is_empty() {
            verdicts.say("No side has tactics that could adapt.");
            return Ok(verdicts);
        }
        for side in sides {
            self.look_for_cheese(side, &mut verdicts)?;
        }
        verdicts.say("A search may miss a cheese.");
        Ok(verdicts)
    }

    /// A setup with some of a side's tactics as they are in another. With no `name`, it takes all.
    fn borrowing(&self, setup: &Setup, from: &Setup, side: usize, name: Option<&str>) -> Setup {
        let tactics = self.experiment.tactics_of_side(&setup.fielded, side).into_iter();
        let taken = tactics.filter(|(_, own)| name.is_none_or(|name| name == *own));
        setup.with_tactics_of(&from.fielded, taken.map(|(team, name)| (team, team, name)))
    }

    fn without(&self, setup: &Setup, side: usize, leanings: &[Leaning]) -> Setup {
        leanings.iter().fold(setup.clone(), |setup, leaning| match leaning.is_dropped {
            true => setup.with_stat(&self.teams_of(side), leaning.name, 0.0),
            false => self.borrowing(&setup, self.players.first(), side, Some(leaning.name)),
        })
    }

    /// What the tactics of a side in one setup owe their edge to, over those as written, against the same opponents.
    fn leanings(&mut self, adapted: &Setup, side: usize) -> Result<Vec<Leaning>, Error> {
        let game = self.scenario().game().definition().clone();
        let mut names: IndexSet<_> = self
            .experiment
            .tactics_of_side(&adapted.fielded, side)
            .into_iter()
            .map(|(_, name)| name)
            .collect();
        // To run in time, or to lead a target, is only to play well. A cheese is made of the game's own parts.
        names.retain(|name| game.wants.is_empty() || game.has_tactic(name));
        let written = names.iter().fold(adapted.clone(), |setup, name| {
            self.borrowing(&setup, self.players.first(), side, Some(name))
        });
        let mut leanings = Vec::new();
        for name in names {
            let is_optional = game.wants.get(name).is_some() || game.actions.get(name).is_some();
            let first = self.players.first().clone();
            let dropped =
                Gauge::loss(&first, &first.with_stat(&self.teams_of(side), name, 0.0), side);
            let is_dropped = is_optional && self.glance(&dropped)?.mean < DISPENSABLE;
            let mut leaning = [Leaning { name, is_dropped, worth: 0.0 }];
            // Two changes may stand in for each other, so each also gets what it brings alone.
            let lost = Gauge::loss(adapted, &self.without(adapted, side, &leaning), side);
            let brought =
                Gauge::loss(&self.borrowing(&written, adapted, side, Some(name)), &written, side);
            leaning[0].worth = self.glance(&lost)?.mean + self.glance(&brought)?.mean;
            leanings.extend(leaning);
        }
        leanings.sort_by(|a, b| b.worth.total_cmp(&a.worth));
        let greatest = leanings.first().map_or(0.0, |leaning| leaning.worth);
        leanings.retain(|leaning| leaning.worth >= greatest / 2.0);
        leanings.truncate(MOST_LEANINGS);
        Ok(leanings)
    }

    fn look_for_cheese(&mut self, side: usize, verdicts: &mut Verdicts) -> Result<(), Error> {
        let are_alike = self.players.are_alike();
        let who = if are_alike { "a side".to_owned() } else { self.side_name(side) };
        let first = self.players.first().clone();
        let against_written = self.borrowing(&first, self.players.adapted(), side, None);
        let usual = self.glance(&Gauge::wins(&first, side))?;
        let found = self.glance(&Gauge::wins(&against_written, side))?;
        verdicts.note(
            format!("Wins of {who} that has adapted, against the tactics as written"),
            Unit::Share,
            found,
        );
        verdicts.say(format!(
            "By adapting, {who} can win {} against the tactics as written.",
            share(&found)
        ));

        let mut answered =
            if are_alike { against_written } else { self.players.answering(side).clone() };
        let so_far = self.glance(&Gauge::wins(&answered, side))?;
        if Place::of(&so_far, UNANSWERED) == Place::Below || so_far.mean - usual.mean < LEANS / 2.0
        {
            return Ok(());
        }
        let leanings = self.leanings(&answered, side)?;
        let names: Vec<_> = leanings.iter().map(|leaning| leaning.name).collect();
        let owed =
            self.glance(&Gauge::loss(&answered, &self.without(&answered, side, &leanings), side))?;
        if owed.mean < LEANS / 2.0 {
            verdicts.say("That leans on no one part of the game.");
            return Ok(());
        }
        if are_alike {
            // The answer starts from the same tactics, less what they lean on.
            let other = self.sides[0] + self.sides[1] - side;
            answered = self.without(self.players.adapted(), other, &leanings);
            for pass in ["answer", "second answer"] {
                answered = self.respond(
                    &answered,
                    other,
                    &names,
                    self.experiment.response_matches(),
                    pass,
                )?;
            }
        }
        let gauge = Gauge::wins(&answered, side);
        let wins = self.measure(&gauge, &[UNANSWERED])?;
        let owed =
            self.glance(&Gauge::loss(&answered, &self.without(&answered, side, &leanings), side))?;
        verdicts.note(
            format!("Wins of {who} that leans on {}, against the best answer", listed(&names)),
            Unit::Share,
            wins,
        );
        match Place::of(&wins, UNANSWERED) {
            Place::Above if owed.mean >= LEANS => {}
            Place::Undecided => {
                verdicts.leave_open(format!(
                    "Whether leaning on {} is a cheese, at {}.",
                    listed(&names),
                    share(&wins)
                ));
                return Ok(());
            }
            _ => {
                verdicts.say(format!(
                    "That leans on {}, and the best answer holds it to {}.",
                    listed(&names),
                    share(&wins)
                ));
                return Ok(());
            }
        }
        let changes: Vec<_> =
            names.iter().map(|name| self.change_of(&answered, side, name)).collect();
        let answer = if are_alike {
            "the best answer that does not do the same"
        } else {
            "the best answer that was found"
        };
        verdicts.faults.push(Fault {
            kind: FindingKind::Dominant,
            subject: names[0].to_owned(),
            figure: wins,
            text: format!(
                "There is a cheese: with {}, {who} can win {} against {answer}.",
                listed(&changes),
                share(&wins)
            ),
            severity: 2.0 * wins.mean - 1.05,
            gauge: Some(gauge),
            is_too_high: true,
        });
        Ok(())
    }

    /// Such as `camp at 2.7 in place of 0.1`, for the team that has changed it most.
    fn change_of(&self, setup: &Setup, side: usize, name: &str) -> String {
        let values = |team: usize| {
            Some(
                [setup, self.players.first()]
                    .map(|setup| setup.fielded.teams()[team].stats.get(name).unwrap_or(0.0)),
            )
        };
        let changes = self.teams_of(side).into_iter().filter_map(values);
        let [new, old] = changes
            .max_by(|a, b| (a[0] - a[1]).abs().total_cmp(&(b[0] - b[1]).abs()))
            .unwrap_or_default();
        if figure(new) == figure(old) {
            format!("the use of {name}")
        } else {
            format!("{name} at {} in place of {old}", figure(new))
        }
    }
}
