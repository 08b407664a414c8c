//! Whom each rule is for, which changes only when players come, go, freeze or change teams.

use crate::math::lanes::{Flags, LANES, dispatch};
use crate::perception::subjects_of;
use crate::scenario::Scenario;
use crate::world::World;

#[derive(Clone)]
pub(super) struct Subjects {
    /// Block by block, each with all the rules that are tried on players.
    lanes: Vec<Flags>,
    rules: usize,
    /// The world's count of such changes when they were found.
    recounts: Option<u32>,
}

impl Subjects {
    pub fn new(scenario: &Scenario) -> Self {
        let rules = scenario.script().rules_of_players.len();
        let blocks = (scenario.seats() as usize).div_ceil(LANES);
        Self { lanes: Vec::with_capacity(blocks * rules), rules, recounts: None }
    }

    #[inline(always)]
    pub fn update(&mut self, world: &World) {
        // A grid may move players to other lanes in any tick.
        if self.recounts != Some(world.recounts) || world.grid.is_some() {
            self.find(world);
        }
    }

    #[inline(never)]
    fn find(&mut self, world: &World) {
        let script = world.scenario.script();
        self.recounts = Some(world.recounts);
        self.lanes.clear();
        dispatch!(world.isa, simd => {
            for roster in world.rosters.iter() {
                for &rule in &script.rules_of_players {
                    self.lanes.push(subjects_of(simd, roster, &script.rules[rule].trigger));
                }
            }
        });
    }

    #[inline(always)]
    pub fn of_block(&self, block: usize) -> &[Flags] {
        &self.lanes[block * self.rules..]
    }
}
