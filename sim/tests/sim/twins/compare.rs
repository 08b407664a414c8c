//! Plays a trial with the kernel, and holds each player's tick against what a twin predicts.

use super::locomotion::{self, Intent, Step};
use super::situation::Situation;
use super::trial::Trial;
use super::vector::Vector;
use dainte_sim::{Edge, EventKind, Match, Recipient};
use std::collections::BTreeMap;

/// Metres from a wall or a body at which contact surely leaves a step alone.
const ELBOW_ROOM: f64 = 0.01;

/// What a twin expects of a player's brain in one tick.
#[derive(Default)]
pub struct Decision {
    pub intent: Intent,
    pub target: Option<u32>,
    /// Named and weighted, as [`Match::forces`] gives them.
    pub forces: Vec<(&'static str, Vector)>,
    /// How far rounding may move a force, or the aim.
    pub tolerance: f64,
    /// The enemy that it calls to its team, and where that enemy is.
    pub call: Option<(u32, Vector)>,
}

/// What has been compared, so that no test passes by comparing nothing.
#[derive(Debug, Default)]
pub struct Tally {
    sure: usize,
    doubtful: usize,
    /// Among the sure: how often each case came up, and each force was well clear of zero.
    cases: BTreeMap<&'static str, usize>,
}

impl Tally {
    /// `twin` is asked once in each tick about each player who is not frozen.
    pub fn compare(&mut self, trial: &Trial, mut twin: impl FnMut(&Situation) -> Decision) {
        let mut game = trial.start();
        while !game.is_over() && game.world().tick() < trial.ticks() {
            let before = game.clone();
            let players: Vec<_> = before.world().players().collect();
            game.step();
            for me in &players {
                let now = Situation::new(trial, before.world(), &players, me);
                let decision = if me.frozen { stand_and_rest() } else { twin(&now) };
                let stat = |name| now.stat(name);
                let step =
                    locomotion::step(&trial.scenario, me, stat, &decision.intent, &now.doubt);
                if now.doubt.is_raised() {
                    self.doubtful += 1;
                    continue;
                }
                assert_forces(&now, &decision, &before);
                assert_target_and_call(&now, &decision, &game);
                assert_step(&now, &decision, &step, &game);
                self.sure += 1;
                for case in now.cases.take() {
                    *self.cases.entry(case).or_default() += 1;
                }
            }
        }
    }

    pub fn assert_covers(&self, cases: &[&str]) {
        println!("{self:#?}");
        assert!(self.sure > 50_000 && self.doubtful * 20 < self.sure, "too few were sure");
        for case in cases.iter().chain(&["free step", "step off the field", "respawn"]) {
            let count = self.cases.get(case).copied().unwrap_or(0);
            assert!(count >= 100, "{case:?} was compared only {count} times");
        }
    }
}

fn stand_and_rest() -> Decision {
    Decision { intent: Intent { rest: true, ..Intent::default() }, ..Decision::default() }
}

fn context(now: &Situation) -> String {
    let (seed, tick, cases) = (now.trial.seed, now.world.tick(), now.cases.borrow());
    format!("seed {seed}, tick {tick}, {cases:?}, from {:?}", now.me)
}

fn assert_forces(now: &Situation, decision: &Decision, before: &Match) {
    let reported = before.forces(now.me.id);
    for (name, _) in &reported {
        assert!(decision.forces.iter().any(|force| force.0 == *name), "{name} has no twin");
    }
    for &(name, expected) in &decision.forces {
        // A force that weighs nothing may be left out.
        let found = reported.iter().find(|force| force.0 == name);
        let found = found.map_or(Vector::ZERO, |force| force.1.into());
        let agrees = (found - expected).length() <= decision.tolerance;
        assert!(agrees, "{name} is {found:?}, not {expected:?}: {}", context(now));
        now.note_if(expected.length() > 100.0 * decision.tolerance, name);
    }
}

fn assert_target_and_call(now: &Situation, decision: &Decision, after: &Match) {
    assert_eq!(crate::player(after, now.me.id).target, decision.target, "{}", context(now));
    let sent = after.world().messages().iter().find(|message| message.from == now.me.id);
    assert_eq!(sent.is_some(), decision.call.is_some(), "{}", context(now));
    if let (Some(sent), Some((enemy, place))) = (sent, decision.call) {
        let team = Recipient::Team(now.me.team);
        assert_eq!((sent.to, sent.about), (team, Some(enemy)), "{}", context(now));
        assert!((Vector::from(sent.position) - place).length() < 1e-4, "{}", context(now));
    }
}

fn assert_step(now: &Situation, decision: &Decision, step: &Step, after: &Match) {
    let found = crate::player(after, now.me.id);
    let context = || format!("{} to {found:?}, not {step:?}", context(now));

    // A tagged runner who adopts other stats keeps only as much stamina as those allow.
    let (_, full) = after.world().stats_of(found.id).find(|stat| stat.0 == "stamina").unwrap();
    let stamina = step.stamina.min(full.into());
    assert!((f64::from(found.stamina) - stamina).abs() < 1e-5, "{}", context());

    let is_free = is_free_to_go(now, step.full_stride);
    if step.left_field && now.trial.scenario.arena().edge() == Edge::Respawn {
        let mut events = after.events().iter();
        let respawned = events.any(|e| e.player == found.id && e.kind == EventKind::Respawn);
        assert!(respawned || !is_free, "{}", context());
        now.note_if(is_free, "respawn");
        return;
    }

    // The shorter the aim, the more its rounding turns it.
    let aim = decision.intent.aim.length();
    let radians = 1e-5 + if aim > 0.0 { decision.tolerance / aim } else { 0.0 };
    let heading_error = Vector::from(found.heading) - Vector::at_heading(step.heading);
    assert!(heading_error.length() < radians, "{}", context());
    if is_free {
        let metres = 3e-5 + step.full_stride * (radians + decision.tolerance);
        assert!((Vector::from(found.position) - step.position).length() < metres, "{}", context());
        now.note_if(
            !now.me.frozen,
            if step.left_field { "step off the field" } else { "free step" },
        );
    }
}

/// Whether no wall or body can cut a stride short. What happens if one does is for `contact.rs`.
fn is_free_to_go(now: &Situation, stride: f64) -> bool {
    let radius = now.trial.scenario.game().body_radius;
    let reach = stride + radius + ELBOW_ROOM;
    let clear_of_walls =
        now.trial.sides.iter().all(|side| side.offset_from(now.position).length() > reach);
    // Another body leaves it only half of the gap.
    clear_of_walls && (radius == 0.0 || now.others_within(2.0 * reach).next().is_none())
}
