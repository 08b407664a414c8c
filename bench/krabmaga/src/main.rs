//! A flock on krABMaga, as near to Dainte's as its field allows: 0.1 birds a square metre, who
//! align with and close on those within 10 m, and keep away from those within 3 m.
//!
//! Usage: `krabmaga-flock BIRDS TICKS CELL`. It prints agent-steps a second; spawning is not timed.

use krabmaga::engine::agent::Agent;
use krabmaga::engine::fields::field::Field;
use krabmaga::engine::fields::field_2d::{Field2D, Location2D};
use krabmaga::engine::location::Real2D;
use krabmaga::engine::schedule::Schedule;
use krabmaga::engine::state::State;
use std::any::Any;
use std::hash::{Hash, Hasher};

const RANGE: f32 = 10.0;
const CLOSE: f32 = 3.0;
const STRIDE: f32 = 0.2;

#[derive(Clone, Copy)]
struct Bird {
    id: u32,
    at: Real2D,
    heading: [f32; 2],
}

struct Sky {
    field: Field2D<Bird>,
    side: f32,
    birds: u32,
}

impl Agent for Bird {
    fn step(&mut self, state: &mut dyn State) {
        let sky = state.as_any().downcast_ref::<Sky>().expect("birds fly in a sky");
        let (mut count, mut pull, mut push) = (0.0_f32, [0.0; 2], [0.0; 2]);
        // The relaxed query is krABMaga's fastest. It gives whole cells, so the range is checked here.
        for other in sky.field.get_neighbors_within_relax_distance(self.at, RANGE) {
            let offset = [other.at.x - self.at.x, other.at.y - self.at.y];
            let squared = offset[0] * offset[0] + offset[1] * offset[1];
            if other.id != self.id && squared <= RANGE * RANGE {
                let nearness = (1.0 / squared.max(1e-6) - 1.0 / (CLOSE * CLOSE)).max(0.0);
                count += 1.0;
                for axis in 0..2 {
                    pull[axis] += other.heading[axis] + 0.6 * offset[axis] / RANGE;
                    push[axis] += offset[axis] * nearness;
                }
            }
        }
        let force =
            [0, 1].map(|axis| self.heading[axis] + pull[axis] / count.max(1.0) - push[axis]);
        let length = (force[0] * force[0] + force[1] * force[1]).sqrt().max(1e-6);
        self.heading = force.map(|part| part / length);
        let step = |at: f32, heading: f32| (at + heading * STRIDE).clamp(0.0, sky.side - 0.01);
        self.at =
            Real2D { x: step(self.at.x, self.heading[0]), y: step(self.at.y, self.heading[1]) };
        sky.field.set_object_location(*self, self.at);
    }
}

impl State for Sky {
    fn init(&mut self, schedule: &mut Schedule) {
        let mut bits = 1_u64;
        let mut random = || {
            bits = bits.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (bits >> 40) as f32 / (1 << 24) as f32
        };
        for id in 0..self.birds {
            let (at, angle) = (
                Real2D { x: random() * self.side, y: random() * self.side },
                random() * std::f32::consts::TAU,
            );
            let bird = Bird { id, at, heading: [angle.cos(), angle.sin()] };
            self.field.set_object_location(bird, at);
            schedule.schedule_repeating(Box::new(bird), 0.0, 0);
        }
    }

    fn update(&mut self, _: u64) {
        self.field.lazy_update();
    }

    fn reset(&mut self) {}

    fn as_any(&self) -> &dyn Any {
        self
    }

    fn as_any_mut(&mut self) -> &mut dyn Any {
        self
    }

    fn as_state(&self) -> &dyn State {
        self
    }

    fn as_state_mut(&mut self) -> &mut dyn State {
        self
    }
}

impl Location2D<Real2D> for Bird {
    fn get_location(self) -> Real2D {
        self.at
    }

    fn set_location(&mut self, at: Real2D) {
        self.at = at;
    }
}

impl PartialEq for Bird {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Bird {}

impl Hash for Bird {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

impl std::fmt::Display for Bird {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.id.fmt(f)
    }
}

fn main() {
    let numbers: Vec<f32> = std::env::args().skip(1).filter_map(|text| text.parse().ok()).collect();
    let [birds, ticks, cell] = numbers[..] else {
        panic!("usage: krabmaga-flock BIRDS TICKS CELL")
    };
    let side = (birds / 0.1).sqrt();
    let (mut sky, mut schedule) = (
        Sky { field: Field2D::new(side, side, cell, false), side, birds: birds as u32 },
        Schedule::new(),
    );
    sky.init(&mut schedule);
    let started = std::time::Instant::now();
    (0..ticks as u32).for_each(|_| schedule.step(&mut sky));
    println!("{}", f64::from(birds * ticks) / started.elapsed().as_secs_f64());
}
