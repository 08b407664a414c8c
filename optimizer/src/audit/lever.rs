//! The number of the design that most affects a figure.

use super::Auditor;
use super::gauge::Gauge;
use super::setup::Setup;
use crate::Error;
use crate::results::Lever;
use crate::words::to_digits;
use dainte_sim::internal::StatKind;
use dainte_sim::{Stat, Team};

/// Each number is tried at this many times its value, and at its value over this.
const STEP: f64 = 1.5;
/// The stats of the body that are tried, besides the game's own.
const OF_THE_BODY: [&str; 2] = ["run_speed", "walk_speed"];
const MOST_NUMBERS: usize = 40;
/// In each round, this many of the best trials go on, to this many matches.
const ROUNDS: [(usize, usize); 3] = [(usize::MAX, 32), (8, 96), (2, 400)];
/// A number counts if it moves the figure by this many standard errors, and by at least `LEAST_EFFECT`.
const CLEARLY: f64 = 3.0;
const LEAST_EFFECT: f64 = 0.03;

/// Whose a number is.
#[derive(Clone, PartialEq)]
enum Owner {
    All,
    Class(String),
    Team(String),
}

impl Owner {
    fn has(&self, team: &Team) -> bool {
        match self {
            Self::All => true,
            Self::Class(class) => team.class() == Some(class),
            Self::Team(name) => team.name == *name,
        }
    }
}

/// One number at another value.
struct Trial {
    owner: Owner,
    stat: &'static str,
    from: f64,
    to: f64,
}

impl Trial {
    fn applied(&self, setup: &Setup) -> Setup {
        let teams = setup.fielded.teams();
        let owners: Vec<_> =
            (0..teams.len()).filter(|&team| self.owner.has(&teams[team])).collect();
        setup.with_stat(&owners, self.stat, self.to)
    }

    fn name(&self) -> String {
        match &self.owner {
            Owner::All => self.stat.to_owned(),
            Owner::Class(owner) | Owner::Team(owner) => format!("{owner}.{}", self.stat),
        }
    }
}

/// One below and one above, within the stat's bounds if the value is.
fn other_values(stat: &Stat, value: f64) -> impl Iterator<Item = f64> {
    let is_bounded = stat.min < stat.max && (stat.min..=stat.max).contains(&value);
    let values =
        if value == 0.0 { [stat.min / 4.0, stat.max / 4.0] } else { [value / STEP, value * STEP] };
    let values = values.map(|other| to_digits(other, 2));
    values
        .map(|other| if is_bounded { other.clamp(stat.min, stat.max) } else { other })
        .into_iter()
        .filter(move |&other| other != value)
}

impl Auditor<'_> {
    /// Sides that are alike stay so, unless one of them `may_differ`.
    fn trials(&self, setup: &Setup, may_differ: bool) -> Vec<Trial> {
        let scenario = &setup.fielded;
        let mut trials: Vec<Trial> = Vec::new();
        for (index, team) in scenario.teams().iter().enumerate() {
            let idle = scenario.idle_stats(index);
            for (stat, span) in team
                .stats
                .layout()
                .filter(|(stat, _)| idle.iter().all(|(name, _)| *name != stat.name))
            {
                let is_design = stat.kind == StatKind::Design
                    && (scenario.is_stat_of_game(stat.name) || OF_THE_BODY.contains(&stat.name));
                let owner = match team.class() {
                    _ if stat.kind == StatKind::Number => Owner::All,
                    _ if !is_design => continue,
                    Some(class) => Owner::Class(class.to_owned()),
                    None if self.players.are_alike() && !may_differ => Owner::All,
                    None => Owner::Team(team.name.clone()),
                };
                if trials.iter().all(|trial| trial.owner != owner || trial.stat != stat.name) {
                    let from = team.stats.values()[span.start];
                    // A whole number is rounded as it is set.
                    let values = other_values(stat, from)
                        .filter_map(|to| team.stats.with(stat.name, to).ok()?.get(stat.name));
                    trials.extend(values.map(|to| Trial {
                        owner: owner.clone(),
                        stat: stat.name,
                        from,
                        to,
                    }));
                }
            }
        }
        trials.sort_by_key(|trial| OF_THE_BODY.contains(&trial.stat));
        trials.truncate(2 * MOST_NUMBERS);
        trials
    }

    /// The one that brings a figure farthest down, or if it is not too high, up.
    pub(super) fn lever(
        &mut self,
        gauge: &Gauge,
        is_too_high: bool,
        may_differ: bool,
    ) -> Result<Option<Lever>, Error> {
        let sign = if is_too_high { -1.0 } else { 1.0 };
        let mut field = Vec::new();
        for trial in self.trials(&gauge.setups()[0], may_differ) {
            let changed = gauge.map(|setup| trial.applied(setup));
            if changed.setups().iter().all(|setup| setup.fielded.check_rules().is_ok()) {
                field.push((0.0, trial, changed));
            }
        }
        for (going_on, matches) in ROUNDS {
            field.truncate(going_on);
            let mut scored = Vec::new();
            for (_, trial, changed) in field {
                match self.tally(&changed, matches) {
                    Ok(tally) if tally.count() > 1.0 => {
                        scored.push((sign * tally.mean(), trial, changed))
                    }
                    // The rules need not make sense at a value that their designer never meant.
                    Ok(_) | Err(Error::Failed(_)) => {}
                    Err(error) => return Err(error),
                }
            }
            scored.sort_by(|a, b| b.0.total_cmp(&a.0));
            field = scored;
        }
        let Some((_, trial, changed)) = field.first() else { return Ok(None) };
        let (_, matches) = ROUNDS[ROUNDS.len() - 1];
        let before = self.tally(gauge, matches)?;
        let after = self.tally(changed, matches)?;
        let error = libm::hypot(before.standard_error(), after.standard_error());
        let is_clear = sign * (after.mean() - before.mean()) > LEAST_EFFECT.max(CLEARLY * error);
        Ok(is_clear.then(|| Lever {
            number: trial.name(),
            from: trial.from,
            to: trial.to,
            figure: after.estimate_within(&gauge.bounds()),
        }))
    }
}
