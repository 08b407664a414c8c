//! A crowd on its way: whoever reaches the last waypoint leaves the field.

use super::order::Order;
use super::{Referee, Rules, Ruling};
use crate::math::random::Key;
use crate::scenario::Scenario;
use crate::spec::definition::Role;
use crate::spec::metric;
use crate::spec::outcome::Metrics;
use crate::world::World;
use std::ops::RangeInclusive;

#[derive(Clone)]
pub(crate) struct Arrive {
    arrived: u32,
    /// The sum of the frames in which they did.
    arrival_ticks: u64,
    order: Order,
}

impl Arrive {
    /// The players who have a route.
    fn travellers(&self, world: &World) -> u32 {
        let teams = world.scenario().teams().iter().zip(world.entered());
        teams.filter(|(team, _)| team.route_length() > 0).map(|(_, entered)| entered).sum()
    }

    /// The mean share of the time limit that a journey took. An unfinished one counts all of it.
    fn time_share(&self, world: &World) -> f64 {
        let travellers = self.travellers(world).max(1);
        let finished = self.arrival_ticks as f64 / f64::from(world.scenario().game().ticks);
        (finished + f64::from(travellers - self.arrived)) / f64::from(travellers)
    }
}

impl Rules for Arrive {
    const TAGS: bool = false;
    const FREEZES: bool = false;
    const FITNESS: RangeInclusive<f64> = 0.0..=1.0;

    fn may_play(scenario: &Scenario, team: usize, role: Role) -> bool {
        scenario.teams()[team].role == role
    }

    fn new(scenario: &Scenario) -> Result<Self, String> {
        match scenario.teams().iter().any(|team| team.route_length() > 0) {
            true => Ok(Self { arrived: 0, arrival_ticks: 0, order: Order::default() }),
            false => {
                Err("needs a team with a route, such as route = [{ x = 40, y = 25, radius = 1 }]"
                    .into())
            }
        }
    }

    fn judge(&mut self, referee: &mut Referee<'_>) {
        for player in referee.finishers() {
            referee.rule(Ruling::Arrive(player));
            self.arrived += 1;
            self.arrival_ticks += u64::from(referee.world().tick());
        }
    }

    fn observe(&mut self, world: &World) -> bool {
        self.order.observe(world);
        self.arrived > 0 && self.arrived == self.travellers(world)
    }

    fn measure(&self, world: &World, metrics: &mut Metrics) {
        metrics.record(
            &metric::ARRIVED,
            f64::from(self.arrived) / f64::from(self.travellers(world).max(1)),
        );
        metrics.record(
            &metric::TRAVEL_TIME,
            self.time_share(world) * world.scenario().game().duration,
        );
        metrics.record(&metric::ORDER, self.order.mean());
    }

    fn fitness(&self, world: &World, _: usize) -> Option<f64> {
        Some(1.0 - self.time_share(world))
    }

    fn digest(&self, hash: Key) -> Key {
        hash.with(self.arrived.into()).with(self.arrival_ticks).with(self.order.mean().to_bits())
    }
}
