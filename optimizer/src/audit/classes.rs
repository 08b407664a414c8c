//! Is a class too strong, or useless? Other line-ups adapt, meet the side as written, and then each other.

use super::Auditor;
use super::gauge::{Gauge, Place};
use super::setup::Setup;
use super::verdicts::{Fault, Verdicts, points, share};
use crate::Error;
use crate::equilibrium::Equilibrium;
use crate::experiment::Casting;
use crate::results::{FindingKind, LineUpTable, Unit};
use crate::statistics::Estimate;
use crate::words::{line_up_text, listed, percent};

/// A line-up is better than the side as written if it wins this much more.
const EDGE: f64 = 0.15;
/// A class is all that is picked from this share of the places in the equilibrium on, and is not picked up to `UNPICKED`.
const ONLY_PICK: f64 = 0.8;
const UNPICKED: f64 = 0.1;
/// Of a side with more classes, only so many are tried.
const MOST_CLASSES: usize = 6;
/// Of more exchanges of one class for another, only those adapt that do best without.
const MOST_EXCHANGES: usize = 8;
/// A line-up's search gets one in this many of a response's matches, as it starts from tactics that have adapted.
const SEARCH_ONE_IN: u64 = 2;
/// The matches of each pair of line-ups, in each of its two seatings.
const MATCHES_OF_A_PAIR: usize = 48;

struct Entrant {
    casting: Casting,
    name: String,
    /// It against the other side, with its own tactics.
    setup: Setup,
    wins: Estimate,
    /// It is better than the side as written, even once the other side has answered it.
    is_better: bool,
}

/// The line-ups of one side. The first is as written.
struct Field {
    side: usize,
    classes: Vec<String>,
    entrants: Vec<Entrant>,
}

impl Field {
    fn find(&self, casting: Option<Casting>) -> Option<&Entrant> {
        self.entrants.iter().find(|entrant| Some(&entrant.casting) == casting.as_ref())
    }
}

impl Auditor<'_> {
    pub(super) fn classes(&mut self) -> Result<Verdicts, Error> {
        let mut verdicts = Verdicts::with_threshold(format!(
            "A line-up is better if it wins {} more than the side as written, after both have adapted. A class is too strong if one more of it is better whatever it replaces, or if it alone is better and has {} of the places in the equilibrium. It is useless if any other class is better in its place, and it has under {}.",
            points(EDGE),
            percent(ONLY_PICK),
            percent(UNPICKED)
        ));
        let mut sides = self.sides.clone();
        if self.players.are_alike() {
            // On a level that leans, the side that is behind has more room to show a gain.
            let first_leads =
                self.glance(&Gauge::wins(&self.players.adapted().clone(), sides[0]))?.mean > 0.5;
            sides.remove(usize::from(!first_leads));
        }
        for side in sides {
            if let Some(written) = Casting::of_side(self.scenario(), side) {
                let field = self.field(written, &mut verdicts)?;
                self.judge_classes(&field, &mut verdicts)?;
            }
        }
        if verdicts.answer.text.is_empty() {
            verdicts.say("No side has two classes to choose between.");
        }
        Ok(verdicts)
    }

    fn pure(&self, written: &Casting, class: &str) -> Option<Casting> {
        written.with_roster(self.scenario(), &[class])
    }

    /// With one class in place of every team of another.
    fn exchanged(&self, written: &Casting, old: &str, new: &str) -> Option<Casting> {
        let roster: Vec<_> = written
            .roster(self.scenario())
            .into_iter()
            .map(|class| if class == old { new } else { class })
            .collect();
        written.with_roster(self.scenario(), &roster)
    }

    fn field(&mut self, written: Casting, verdicts: &mut Verdicts) -> Result<Field, Error> {
        let side = written.side;
        let mut classes: Vec<_> =
            written.classes(self.scenario()).into_iter().map(str::to_owned).collect();
        if classes.len() > MOST_CLASSES {
            verdicts.leave_open(format!(
                "The classes {}, as only {MOST_CLASSES} are tried.",
                listed(&classes.split_off(MOST_CLASSES))
            ));
        }
        let mut castings = vec![written.clone()];
        castings.extend(classes.iter().filter_map(|class| self.pure(&written, class)));
        let always_adapting = castings.len();
        for old in &classes {
            let exchanges = classes.iter().filter_map(|new| self.exchanged(&written, old, new));
            let fresh: Vec<_> = exchanges.filter(|casting| !castings.contains(casting)).collect();
            castings.extend(fresh);
        }
        let mut entrants = Vec::new();
        for casting in castings {
            let name = casting.name(self.scenario());
            let usual = self.players.adapted().clone();
            let setup = match usual.fielded.recast(&casting.models, false) {
                _ if casting == written => usual,
                Ok(scenario) => self.variant(scenario)?,
                Err(error) => {
                    verdicts.leave_open(format!(
                        "A side of {}, which cannot play: {error}.",
                        line_up_text(&name)
                    ));
                    continue;
                }
            };
            let wins = self.glance(&Gauge::wins(&setup, side))?;
            entrants.push(Entrant { casting, name, setup, wins, is_better: false });
        }
        let mut order: Vec<_> = (1..entrants.len()).collect();
        order.sort_by(|&a, &b| {
            (a >= always_adapting)
                .cmp(&(b >= always_adapting))
                .then(entrants[b].wins.mean.total_cmp(&entrants[a].wins.mean))
        });
        let bar = self.tally(&Gauge::wins(&entrants[0].setup, side), self.most / 4)?.mean() + EDGE;
        for (rank, index) in order.into_iter().enumerate() {
            self.try_line_up(
                &mut entrants[index],
                rank + 1 < always_adapting + MOST_EXCHANGES,
                bar,
                verdicts,
            )?;
        }
        Ok(Field { side, classes, entrants })
    }

    /// `bar` is the share that makes it better than the side as written.
    fn try_line_up(
        &mut self,
        entrant: &mut Entrant,
        adapts: bool,
        bar: f64,
        verdicts: &mut Verdicts,
    ) -> Result<(), Error> {
        let side = entrant.casting.side;
        let matches = (self.experiment.response_matches() / SEARCH_ONE_IN)
            .max(crate::experiment::RESPONSE_MATCHES.0);
        if adapts {
            entrant.setup = self.respond(&entrant.setup, side, &[], matches, &entrant.name)?;
            entrant.wins = self.glance(&Gauge::wins(&entrant.setup, side))?;
        }
        if Place::of(&entrant.wins, bar) == Place::Below {
            return Ok(());
        }
        // Whoever adapted last has an edge, which is not the class's.
        for other in self.sides.clone().into_iter().filter(|&other| other != side) {
            entrant.setup = self.respond(
                &entrant.setup,
                other,
                &[],
                matches,
                &format!("against {}", entrant.name),
            )?;
        }
        entrant.wins = self.measure(&Gauge::wins(&entrant.setup, side), &[bar])?;
        let place = Place::of(&entrant.wins, bar);
        entrant.is_better = place == Place::Above;
        if place == Place::Undecided {
            verdicts.leave_open(format!(
                "Whether a side of {} is better than the one as written, at {}.",
                line_up_text(&entrant.name),
                share(&entrant.wins)
            ));
        }
        Ok(())
    }

    /// Each line-up's wins against each, with the tactics that it has adapted.
    fn pairings(&mut self, field: &Field) -> Result<Vec<Vec<f64>>, Error> {
        let Field { side, entrants, .. } = field;
        let count = entrants.len();
        let mut wins = vec![vec![0.5; count]; count];
        for (row, column) in (0..count)
            .flat_map(|row| (0..count).map(move |column| (row, column)))
            .filter(|(row, column)| row != column)
        {
            let across =
                entrants[column].casting.models.iter().map(|&(team, model)| {
                    (self.players.twin_of(team), self.players.twin_of(model))
                });
            let casting: Vec<_> =
                entrants[row].casting.models.iter().copied().chain(across).collect();
            let Ok(scenario) = self.players.adapted().fielded.recast(&casting, false) else {
                continue;
            };
            let mut setup = self.variant(scenario)?;
            for (entrant, is_across) in [(row, false), (column, true)] {
                let own = &entrants[entrant].setup.fielded;
                let seat = |team: usize| if is_across { self.players.twin_of(team) } else { team };
                let tactics = self.experiment.tactics_of_side(own, *side).into_iter();
                setup = setup
                    .with_tactics_of(own, tactics.map(|(team, name)| (seat(team), team, name)));
            }
            let lead = self.tally(&Gauge::wins(&setup, *side), MATCHES_OF_A_PAIR)?.mean() - 0.5;
            wins[row][column] += lead / 2.0;
            wins[column][row] -= lead / 2.0;
        }
        Ok(wins)
    }

    fn judge_classes(&mut self, field: &Field, verdicts: &mut Verdicts) -> Result<(), Error> {
        let Field { side, classes, entrants } = field;
        let wins = match self.players.are_alike() {
            true => self.pairings(field)?,
            false => entrants.iter().map(|entrant| vec![entrant.wins.mean]).collect(),
        };
        let weights = Equilibrium::cautious(&wins).rows;
        let scenario = self.scenario();
        let picked = |class: &str| -> f64 {
            let places = |entrant: &Entrant| {
                entrant.casting.roster(scenario).iter().filter(|own| **own == class).count() as f64
            };
            entrants
                .iter()
                .zip(&weights)
                .map(|(entrant, weight)| {
                    weight * places(entrant) / entrant.casting.models.len() as f64
                })
                .sum()
        };
        let against = if self.players.are_alike() {
            "the side as written".to_owned()
        } else {
            format!("the opponents of {}", self.side_name(*side))
        };
        for entrant in &entrants[1..] {
            verdicts.note(
                format!("Wins of {} against {against}", line_up_text(&entrant.name)),
                Unit::Share,
                entrant.wins,
            );
        }
        let picks: Vec<_> =
            classes.iter().map(|class| format!("{class} {}", percent(picked(class)))).collect();
        let whose =
            if self.players.are_alike() { "sides".to_owned() } else { self.side_name(*side) };
        verdicts.say(format!(
            "If {whose} could choose among {} line-ups, the places would go to {}.",
            entrants.len(),
            listed(&picks)
        ));

        let best_other = entrants[1..].iter().max_by(|a, b| a.wins.mean.total_cmp(&b.wins.mean));
        if let Some(best) = best_other {
            verdicts.say(format!(
                "The best of the others, a side of {}, wins {} against {against}.",
                line_up_text(&best.name),
                share(&best.wins)
            ));
        }

        let written = &entrants[0];
        for class in classes {
            let others = || classes.iter().filter(|other| *other != class);
            // The worst of some line-ups, if even that is better than the side as written.
            let all_better = |castings: Vec<Option<Casting>>| {
                let all: Option<Vec<_>> = castings
                    .into_iter()
                    .map(|casting| field.find(casting).filter(|entrant| entrant.is_better))
                    .collect();
                all?.into_iter().min_by(|a, b| a.wins.mean.total_cmp(&b.wins.mean))
            };
            let alone = all_better(vec![self.pure(&written.casting, class)]);
            let in_any_place = all_better(
                others().map(|old| self.exchanged(&written.casting, old, class)).collect(),
            );
            let any_in_its_place = all_better(
                others().map(|new| self.exchanged(&written.casting, class, new)).collect(),
            );
            let (kind, entrant, verdict, weight) = match (alone, in_any_place, any_in_its_place) {
                (Some(entrant), ..) if picked(class) >= ONLY_PICK => {
                    (FindingKind::Dominant, entrant, "is too strong", 1.0)
                }
                (_, Some(entrant), _) => (
                    FindingKind::Dominant,
                    entrant,
                    "is too strong, as it is better in the place of any other",
                    1.0,
                ),
                (.., Some(entrant)) if picked(class) < UNPICKED => (
                    FindingKind::Weak,
                    entrant,
                    "is not worth picking, as any other is better in its place",
                    0.8,
                ),
                _ => continue,
            };
            verdicts.faults.push(Fault {
                kind,
                subject: class.clone(),
                figure: entrant.wins,
                text: format!(
                    "The class {class} {verdict}: a side of {} wins {} against {against}. To tune that, give {}.wins a target.",
                    line_up_text(&entrant.name),
                    share(&entrant.wins),
                    entrant.name
                ),
                severity: (2.0 * weight * (entrant.wins.mean - written.wins.mean)).clamp(0.0, weight),
                gauge: Some(Gauge::wins(&entrant.setup, *side)),
                is_too_high: true,
            });
        }
        verdicts.answer.line_ups.push(LineUpTable {
            names: entrants.iter().map(|entrant| entrant.name.clone()).collect(),
            wins,
            weights,
        });
        Ok(())
    }
}
