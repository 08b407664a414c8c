//! Where a player is on its path, and which way that leads.

use super::Paths;
use super::mesh::{Spot, turn};
use super::search::STRAIGHT;
use crate::math::geometry::Point;

/// At most this share of the room at a corner is taken up in giving it a berth.
const BERTH_SHARE: f32 = 0.4;

/// All that a player has to remember of its path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Course {
    /// Nothing is in the way.
    Straight,
    /// Round a corner, and then as a table says.
    ByTable { corner: u32, table: u32 },
    /// Round a corner, and then round one more if that is known.
    Searched { corner: u32, then: Option<u32> },
}

impl Course {
    /// Two numbers for a brain's memory, where zeros stand for no course.
    pub fn to_numbers(course: Option<Self>) -> [f32; 2] {
        match course {
            None => [0.0, 0.0],
            Some(Self::Straight) => [0.0, 1.0],
            Some(Self::ByTable { corner, table }) => [(corner + 1) as f32, table as f32],
            Some(Self::Searched { corner, then }) => {
                [-((corner + 1) as f32), then.map_or(-1.0, |then| then as f32)]
            }
        }
    }

    pub fn from_numbers([first, second]: [f32; 2]) -> Option<Self> {
        match (first.abs() as u32).checked_sub(1) {
            None => (second > 0.0).then_some(Self::Straight),
            Some(corner) if first > 0.0 => Some(Self::ByTable { corner, table: second as u32 }),
            Some(corner) => {
                Some(Self::Searched { corner, then: (second >= 0.0).then_some(second as u32) })
            }
        }
    }

    fn corner(self) -> Option<u32> {
        match self {
            Self::Straight => None,
            Self::ByTable { corner, .. } | Self::Searched { corner, .. } => Some(corner),
        }
    }
}

impl Paths {
    /// The course beyond its corner, if that is known.
    fn after(&self, course: Course) -> Option<Course> {
        match course {
            Course::Straight | Course::Searched { then: None, .. } => None,
            Course::Searched { corner, then: Some(then) } if then == corner => {
                Some(Course::Straight)
            }
            Course::Searched { then: Some(corner), .. } => {
                Some(Course::Searched { corner, then: None })
            }
            Course::ByTable { corner, table } => {
                Some(match self.table(table)[corner as usize].next {
                    STRAIGHT => Course::Straight,
                    corner => Course::ByTable { corner, table },
                })
            }
        }
    }

    /// Where a course to `end` leads first.
    pub fn mark(&self, course: Course, end: Point) -> Point {
        course.corner().map_or(end, |corner| self.corners.point(corner))
    }

    /// The points that a course to `end` leads through, as far as they are known.
    pub fn marks(&self, course: Course, end: Point) -> impl Iterator<Item = Point> {
        std::iter::successors(Some(course), |&course| self.after(course))
            .map(move |course| self.mark(course, end))
    }

    /// The course without the corners that need not be gone round any more. Nothing if it has to
    /// be planned anew, as its corner is out of sight or is the last that is known.
    pub fn advanced(&self, mut course: Course, from: Spot, end: Point) -> Option<Course> {
        let (first, is_open) = (course, |course| self.is_straight(from, self.mark(course, end)));
        while let Some(next) = self.after(course).filter(|&next| is_open(next)) {
            course = next;
        }
        let is_used_up = matches!(course, Course::Searched { then: None, .. });
        (!is_used_up && (course != first || is_open(course))).then_some(course)
    }

    /// The direction from `position` that passes the course's corner at a `berth` in metres, where
    /// there is room for that. Within the berth it leads round the corner.
    pub fn direction(&self, course: Course, position: Point, end: Point, berth: f32) -> Point {
        let offset = self.mark(course, end) - position;
        let (Some(corner), Some(next)) = (course.corner(), self.after(course)) else {
            return offset.unit();
        };
        let vertex = &self.corners.vertices[corner as usize];
        let sin =
            (berth.min(vertex.room * BERTH_SHARE) / offset.length().max(f32::EPSILON)).min(1.0);
        let bends_left = turn(position, vertex.point, self.mark(next, end)) > 0.0;
        let aside = offset.unit().left() * if bends_left { -sin } else { sin };
        offset.unit() * (1.0 - sin * sin).sqrt() + aside
    }
}
