//! Where a player is on its path.

use super::Paths;
use super::mesh::{Spot, turn};
use super::search::STRAIGHT;
use crate::math::geometry::Point;
use crate::math::random::Key;

/// At most this share of the room at a corner is taken up in giving it a berth.
const BERTH_SHARE: f32 = 0.4;
/// A player remembers this many corners of a path that was searched for.
const TRAIL: usize = 14;

/// All that a player has to remember of its path.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Course {
    /// Nothing is in the way.
    #[default]
    Straight,
    /// Round a corner, and then as a table says.
    ByTable { corner: u32, table: u32 },
    /// Round the first corners of a path that was searched for.
    Searched(Trail),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Trail {
    corners: [u32; TRAIL],
    /// Those from `passed` up to `count` still lie ahead.
    passed: u8,
    count: u8,
    /// The path has more corners than are remembered.
    is_cut: bool,
}

impl Trail {
    pub(super) fn push(&mut self, corner: u32) {
        match self.corners.get_mut(usize::from(self.count)) {
            Some(free) => {
                *free = corner;
                self.count += 1;
            }
            None => self.is_cut = true,
        }
    }

    fn ahead(&self) -> &[u32] {
        &self.corners[self.passed.into()..self.count.into()]
    }
}

/// The next corner of a course.
pub(crate) struct Corner {
    pub point: Point,
    /// Away from the wall, of length 1.
    pub outwards: Point,
    /// The metres that a body may keep from it without crowding the other side.
    pub widest_berth: f32,
    /// Where the course leads after it.
    pub beyond: Point,
}

impl Course {
    #[inline]
    fn corner(&self) -> Option<u32> {
        match self {
            Self::Straight => None,
            Self::ByTable { corner, .. } => Some(*corner),
            Self::Searched(trail) => trail.ahead().first().copied(),
        }
    }

    /// Whether it is time to search for the rest of the path.
    pub fn is_running_out(&self) -> bool {
        matches!(self, Self::Searched(trail) if trail.is_cut && trail.ahead().len() <= 4)
    }

    pub fn digest(&self, hash: Key) -> Key {
        match self {
            Self::Straight => hash.with(0),
            Self::ByTable { corner, table } => hash.with((*corner).into()).with((*table).into()),
            Self::Searched(trail) => {
                trail.ahead().iter().fold(hash, |hash, &corner| hash.with(corner.into()))
            }
        }
    }
}

impl Paths {
    /// The course beyond its corner, if it has one and that is known.
    #[inline]
    pub fn after(&self, course: &Course) -> Option<Course> {
        match *course {
            Course::Straight => None,
            Course::Searched(trail) if trail.ahead().len() > 1 => {
                Some(Course::Searched(Trail { passed: trail.passed + 1, ..trail }))
            }
            Course::Searched(Trail { is_cut: true, .. }) => None,
            Course::Searched(_) => Some(Course::Straight),
            Course::ByTable { corner, table } => {
                Some(match self.table(table)[corner as usize].next {
                    STRAIGHT => Course::Straight,
                    corner => Course::ByTable { corner, table },
                })
            }
        }
    }

    /// Where a course to `end` leads first.
    #[inline]
    pub fn mark(&self, course: &Course, end: Point) -> Point {
        course.corner().map_or(end, |corner| self.corners.point(corner))
    }

    /// The points that a course to `end` leads through, as far as they are known.
    pub fn marks(&self, course: Course, end: Point) -> impl Iterator<Item = Point> {
        std::iter::successors(Some(course), |course| self.after(course))
            .map(move |course| self.mark(&course, end))
    }

    #[inline(always)]
    pub fn corner_of(&self, course: &Course, end: Point) -> Option<Corner> {
        let second = match course {
            Course::Straight => return None,
            Course::ByTable { corner, table } => {
                Some(self.table(*table)[*corner as usize].next).filter(|&next| next != STRAIGHT)
            }
            Course::Searched(trail) => trail.ahead().get(1).copied(),
        };
        let vertex = &self.corners.vertices[course.corner()? as usize];
        Some(Corner {
            point: vertex.point,
            outwards: vertex.outwards,
            widest_berth: vertex.room * BERTH_SHARE,
            beyond: second.map_or(end, |second| self.corners.point(second)),
        })
    }

    /// The course without those first corners that need not be gone round from a spot.
    pub(super) fn shortened(&self, mut course: Course, from: Spot, end: Point) -> Course {
        while let Some(next) = self.after(&course)
            && self.is_straight(from, self.mark(&next, end))
        {
            course = next;
        }
        course
    }

    /// The direction from `position` that passes the course's corner at a `berth` in metres, where
    /// there is room for that. Within the berth it leads round the corner.
    pub(super) fn direction(
        &self,
        course: &Course,
        position: Point,
        end: Point,
        berth: f32,
    ) -> Point {
        let Some(corner) = self.corner_of(course, end) else { return (end - position).unit() };
        let offset = corner.point - position;
        let sin = (berth.min(corner.widest_berth) / offset.length().max(f32::EPSILON)).min(1.0);
        let bends_left = turn(position, corner.point, corner.beyond) > 0.0;
        let aside = offset.unit().left() * if bends_left { -sin } else { sin };
        offset.unit() * (1.0 - sin * sin).sqrt() + aside
    }
}
