//! Ordinary tag: tagger and runner swap roles, and the old tagger is safe for a moment.

use super::survival::Survival;
use super::{Referee, Rules, Ruling, Tag};
use crate::math::random::Key;
use crate::scenario::Scenario;
use crate::spec::definition::Role;
use crate::spec::metric;
use crate::spec::outcome::Metrics;
use crate::world::World;
use std::ops::RangeInclusive;

const SAFE_SECONDS: f64 = 2.0;

#[derive(Clone)]
pub(crate) struct PassOn {
    survival: Survival,
    /// For each id, the first frame in which it can be tagged.
    safe_until: Vec<u32>,
    /// For each team, its players' ticks as runners, and in all.
    time: Vec<(u64, u64)>,
    tags: Vec<Tag>,
}

impl Rules for PassOn {
    const TAGS: bool = true;
    const FREEZES: bool = false;
    const FITNESS: RangeInclusive<f64> = 0.0..=1.0;

    fn may_play(scenario: &Scenario, team: usize, role: Role) -> bool {
        let own = scenario.teams()[team].role;
        role == own || role.opposes(own)
    }

    fn new(scenario: &Scenario) -> Result<Self, String> {
        let players = scenario.players() as usize;
        Ok(Self {
            survival: Survival::new(scenario)?,
            safe_until: vec![0; players],
            time: vec![(0, 0); scenario.teams().len()],
            tags: Vec::with_capacity(players),
        })
    }

    fn judge(&mut self, referee: &mut Referee<'_>) {
        let world = referee.world();
        self.safe_until.resize(world.next_id() as usize, 0);
        self.tags.extend(
            referee.tags().filter(|tag| self.safe_until[tag.runner as usize] <= world.tick()),
        );
        // A tagger has one role to pass on, so it goes to the nearest runner in its reach.
        self.tags.sort_unstable_by(|a, b| {
            a.tagger
                .cmp(&b.tagger)
                .then(a.distance.total_cmp(&b.distance))
                .then(a.runner.cmp(&b.runner))
        });
        self.tags.dedup_by_key(|tag| tag.tagger);
        for Tag { runner, tagger, .. } in self.tags.drain(..) {
            referee.rule(Ruling::Tag { runner, tagger });
            referee.rule(Ruling::SetRole(runner, Role::Tagger));
            referee.rule(Ruling::SetRole(tagger, Role::Runner));
            let safe_ticks = libm::round(SAFE_SECONDS / world.scenario().game().tick) as u32;
            self.safe_until[tagger as usize] = world.tick() + 1 + safe_ticks;
        }
    }

    fn observe(&mut self, world: &World) -> bool {
        self.survival.observe(world);
        for ((as_runners, in_all), census) in self.time.iter_mut().zip(world.team_census()) {
            *as_runners += u64::from(census.runners);
            *in_all += u64::from(census.players());
        }
        false
    }

    fn measure(&self, world: &World, metrics: &mut Metrics) {
        metrics.record(&metric::SURVIVAL, self.survival.share(world));
        for (index, team) in world.scenario().teams().iter().enumerate() {
            metrics.record_of(&team.name, &metric::FREE, self.fitness(world, index).unwrap_or(0.0));
        }
    }

    fn fitness(&self, world: &World, team: usize) -> Option<f64> {
        let (as_runners, in_all) = self.time[team];
        (world.scenario().teams()[team].role != Role::Neutral)
            .then(|| as_runners as f64 / in_all.max(1) as f64)
    }

    /// The side that was runners for the greater share of its time wins.
    fn wins(&self, world: &World, side: usize) -> Option<f64> {
        let scenario = world.scenario();
        let mut times = vec![None; scenario.sides().len()];
        for (team, time) in
            scenario.teams().iter().zip(&self.time).filter(|(team, _)| team.role != Role::Neutral)
        {
            let (as_runners, in_all) = times[team.side].unwrap_or((0, 0));
            times[team.side] = Some((as_runners + time.0, in_all + time.1));
        }
        let share = |(as_runners, in_all): (u64, u64)| as_runners as f64 / in_all.max(1) as f64;
        let own = share(times[side]?);
        let all = || times.iter().flatten().copied().map(share);
        let equals = all().filter(|&other| other == own).count();
        Some(if all().any(|other| other > own) { 0.0 } else { 1.0 / equals as f64 })
    }

    fn digest(&self, hash: Key) -> Key {
        // `tags` is empty between ticks.
        let safe_until = self.safe_until.iter().map(|&frame| u64::from(frame));
        let time = self.time.iter().flat_map(|&(as_runners, in_all)| [as_runners, in_all]);
        safe_until.chain(time).fold(self.survival.digest(hash), Key::with)
    }
}
