//! What a squad senses of walls and doors.

use super::Squad;
use crate::level::Hits;
use crate::math::geometry::Point;
use crate::math::lanes::{Floats, InstructionSet, Mask, Vectors, dispatch};

impl<S: InstructionSet> Squad<'_, S> {
    /// Those of the lanes `among` that have no obstacle between them and a point.
    #[inline(always)]
    pub fn in_sight(&self, point: Point, among: Mask<S>) -> Mask<S> {
        self.world.in_sight(
            self.simd,
            self.block,
            &self.pose.position,
            &self.sensed.footing,
            point,
            among,
        )
    }

    /// The first wall or shut door that each member's [rays](crate::level::Walls::first_hits) run
    /// into, unless the field has neither.
    #[inline(always)]
    pub(in crate::brain) fn first_walls(
        &self,
        along: Vectors<S>,
        length: Floats<S>,
        half_width: f32,
    ) -> Option<Hits<S>> {
        let mut first = None;
        if let Some(walls) = self.world.walls() {
            let may_hit = self.members & self.clearance().below(length + half_width);
            first = Some(walls.first_hits(self.position(), along, length, half_width, may_hit));
        }
        if self.world.physics.has_doors {
            first = self.or_first_doors(first, along, length, half_width);
        }
        first
    }

    #[inline(never)]
    fn or_first_doors(
        &self,
        mut first: Option<Hits<S>>,
        along: Vectors<S>,
        length: Floats<S>,
        half_width: f32,
    ) -> Option<Hits<S>> {
        let simd = self.simd;
        dispatch!(@on simd, {
            for (walls, shut) in self.world.shut_doors(self.simd, self.block) {
                let mut hits = walls.first_hits(self.position(), along, length, half_width, self.members & shut);
                if let Some(earlier) = first {
                    hits.normal = hits.normal.when(hits.distance.below(earlier.distance), earlier.normal);
                    hits.distance = hits.distance.min(earlier.distance);
                }
                first = Some(hits);
            }
            first
        })
    }

    /// A distance that each has no obstacle within. It means nothing on a field without any.
    #[inline(always)]
    pub(in crate::brain) fn clearance(&self) -> Floats<S> {
        self.sensed.footing.clearance.load(self.simd)
    }
}
