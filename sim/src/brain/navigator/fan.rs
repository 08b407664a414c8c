//! The way past those who are in a player's way: the one of a fan of directions that is free the
//! farthest, after Moussaid, Helbing and Theraulaz.

use super::passing::{Obstacles, Survey};
use crate::math::geometry::Point;
use crate::math::lanes::{Column, Floats, InstructionSet, Mask, PointColumn, Vectors};
use arrayvec::ArrayVec;

/// Among this many slow neighbours, its own way counts so many times, as weaving only holds them up.
const STREAM: f32 = 4.0;
const CONFORMITY: f32 = 1.8;
/// Metres that it counts on beyond those that are free, as whoever is in the way may move on.
const HOPE: f32 = 0.6;
/// The cosines and sines of the directions that it tries, from its way: 0, 20, 45, 75 and 105
/// degrees, right before left. The last lead along a row that it has come up against.
const FAN: PointColumn = PointColumn {
    x: Column([
        1.0, 0.94, 0.94, 0.707, 0.707, 0.259, 0.259, -0.259, -0.259, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0,
        1.0,
    ]),
    y: Column([
        0.0, -0.342, 0.342, -0.707, 0.707, -0.966, 0.966, -0.966, 0.966, 0.0, 0.0, 0.0, 0.0, 0.0,
        0.0, 0.0,
    ]),
};

impl<S: InstructionSet> Survey<'_, '_, S> {
    /// The cosine and sine of the turn to the best direction of the fan.
    #[inline(always)]
    pub fn freest_turn(&self, obstacles: &Obstacles) -> Vectors<S> {
        let squad = self.squad;
        let simd = squad.simd();
        let straight_on = Vectors::splat(simd, Point::new(1.0, 0.0));
        let hindered = self.moving & (self.first_hit - self.contact).max(0.0).below(self.horizon);
        if !hindered.any() {
            return straight_on;
        }
        // One who stands may only be turning, but several are a row, which is not worth waiting for.
        let hopes = Floats::splat(simd, HOPE).only(self.standers.at_most(1.0)).column();
        let headings = self.along_way(squad.heading()).column();
        let horizons = self.horizon.column();
        let is_in_stream = self.dawdlers.at_least(STREAM) & self.oncoming.below(1.0);
        let conformities = Floats::splat(simd, CONFORMITY).when(is_in_stream, 1.0).column();
        let mut walls = ArrayVec::new();
        self.list_walls(hindered, &mut walls);
        let mut turns = straight_on.column();
        // Few are hindered at once, so here the lanes are the directions of one player's fan.
        let fan = FAN.load(simd);
        for lane in hindered.flags() {
            let mut first_hits = Floats::splat(simd, f32::INFINITY);
            for obstacle in obstacles {
                let obstacle = Vectors::splat(simd, obstacle.get(lane));
                first_hits = first_hits.min(self.hit_by(fan.dot(obstacle), fan.cross(obstacle)));
            }
            let mut closing = Floats::splat(simd, 0.0);
            for wall in &walls {
                closing = closing.max(fan.dot(Vectors::splat(simd, wall.get(lane))));
            }
            // Its own way is known to be clear of walls.
            let before_wall = closing.only(!fan.y.is(0.0)).max(f32::EPSILON).reciprocal();
            let free = (first_hits - self.contact).max(0.0).min(horizons[lane]).min(before_wall);
            // Room counts for more the nearer it leads to its way, and it prefers not to turn.
            let appeal =
                (fan.x + 1.0).squared() + fan.dot(Vectors::splat(simd, headings.get(lane)));
            let worth = (free + hopes[lane]) * appeal;
            let worth = (worth * conformities[lane]).when(fan.y.is(0.0), worth);
            turns.set(lane, FAN.get(worth.is(worth.greatest()).flags().pop().unwrap_or(0)));
        }
        turns.load(simd)
    }

    /// The closest walls and edges, each as the direction to it over the gap that is left.
    #[inline(always)]
    fn list_walls(&self, among: Mask<S>, walls: &mut ArrayVec<PointColumn, 4>) {
        let simd = self.squad.simd();
        let world = self.squad.world();
        let position = self.squad.position();
        let near_wall = among & self.squad.clearance().below(self.horizon + self.contact);
        if let (Some(all), true) = (world.walls(), near_wall.any()) {
            let positions = &world.poses[self.squad.block].position;
            for offset in
                all.closest(simd, positions, &self.squad.sensed.footing, near_wall.flags()).offsets
            {
                let distance = offset.length();
                let gap = (distance - world.physics.body_radius).max(1e-3);
                walls.push(
                    self.along_way(offset * (distance * gap).max(f32::EPSILON).reciprocal())
                        .only(near_wall)
                        .column(),
                );
            }
        }
        let [low, high] = world.physics.field;
        let before = position - Vectors::splat(simd, low);
        let beyond = Vectors::splat(simd, high) - position;
        if (among & before.x.min(before.y).min(beyond.x).min(beyond.y).below(self.horizon)).any() {
            let zero = Floats::splat(simd, 0.0);
            let x =
                beyond.x.max(1e-3).when(beyond.x.below(before.x), -before.x.max(1e-3)).reciprocal();
            let y =
                beyond.y.max(1e-3).when(beyond.y.below(before.y), -before.y.max(1e-3)).reciprocal();
            walls.push(self.along_way(Vectors { x, y: zero }).column());
            walls.push(self.along_way(Vectors { x: zero, y }).column());
        }
    }
}
