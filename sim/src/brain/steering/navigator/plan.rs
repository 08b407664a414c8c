//! What a navigator keeps in mind from tick to tick.

use crate::level::paths::Course;
use crate::math::geometry::Point;
use crate::world::work::Memory;

/// The memory slot that counts how long it has been stuck. The others hold its [`Plan`].
pub(super) const STALL: usize = 7;

pub(super) struct Plan {
    /// Where it is going. That means nothing without a course.
    pub place: Point,
    pub course: Option<Course>,
    /// Where it last knew an enemy to be, and for how many more seconds it heeds that.
    pub trace: Point,
    pub trace_time: f32,
}

impl Plan {
    pub fn recall(memory: &Memory, lane: usize) -> Self {
        let [x, y, first, second, trace_x, trace_y, trace_time] =
            std::array::from_fn(|slot| memory.0[slot].0[lane]);
        let (place, trace) = (Point::new(x, y), Point::new(trace_x, trace_y));
        Self { place, course: Course::from_numbers([first, second]), trace, trace_time }
    }

    pub fn remember(&self, memory: &mut Memory, lane: usize) {
        let (Self { place, trace, trace_time, .. }, [first, second]) =
            (self, Course::to_numbers(self.course));
        let numbers = [place.x, place.y, first, second, trace.x, trace.y, *trace_time];
        memory.0.iter_mut().zip(numbers).for_each(|(slot, number)| slot.0[lane] = number);
    }
}
