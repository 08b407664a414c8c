//! Planning a course from a site to a place.

use super::atlas::CUT_OFF;
use super::{Course, Effort, Paths, Site};
use crate::math::geometry::Point;

/// How to get to a place.
#[derive(Clone, Copy)]
pub(crate) enum Way {
    /// A course, and the point at which it ends.
    Known(Course, Point),
    /// It ends at the place itself.
    Round(Detour),
}

/// A way round corners that the atlas has, by the anchors at its two ends.
#[derive(Clone, Copy, Default)]
pub(crate) struct Detour {
    start: u16,
    end: u16,
}

impl Paths {
    /// The way from a site to a place, if there is one.
    #[inline(always)]
    pub fn way_to(&self, from: Site, place: Point, effort: Effort) -> Option<Way> {
        let to = self.site(place);
        if self.is_open {
            return Some(Way::Known(Course::Straight, to.point));
        }
        let anchors = if effort == Effort::Shortest { None } else { self.anchors_of(from, to) };
        let Some((atlas, start, end)) = anchors else {
            let (course, end) = self.course_in_mesh(from, place, effort)?;
            return Some(Way::Known(course, end));
        };
        if atlas.is_in_line(self, start, end) {
            return Some(Way::Known(Course::Straight, place));
        }
        let chart = atlas.chart(self, end);
        let is_joined = chart.joins_all || chart.first_corners[start] != CUT_OFF;
        is_joined.then_some(Way::Round(Detour { start: start as u16, end: end as u16 }))
    }

    #[inline(always)]
    pub fn course_of(&self, detour: Detour) -> Course {
        let atlas = self.atlas.as_ref().expect("only an atlas gives detours");
        let end = usize::from(detour.end);
        let corner = atlas.chart(self, end).first_corners[usize::from(detour.start)];
        Course::ByTable { corner: corner.into(), table: self.table_of_anchor(end) }
    }

    #[inline(never)]
    fn course_in_mesh(&self, from: Site, place: Point, effort: Effort) -> Option<(Course, Point)> {
        let from = self.spot(from);
        let to = self.spot_near(place)?;
        let (course, _) = self.plan(from, place, to, effort)?;
        let course =
            if effort == Effort::Quick { self.shortened(course, from, to.point) } else { course };
        Some((course, to.point))
    }

    /// The direction in which to set off for a place, passing corners at a `berth`, and the length of the way.
    pub fn setting_off(&self, from: Site, place: Point, berth: f32) -> Option<(Point, f32)> {
        let start = self.spot(from);
        let to = self.spot_near(place)?;
        let (course, length) = self.plan(start, place, to, Effort::Quick)?;
        let course = self.shortened(course, start, to.point);
        Some((self.direction(&course, start.point, to.point, berth), length))
    }

    /// The course from a site to a place that does not move, where it ends, and its length, if there is a way.
    pub fn measured_course(&self, from: Site, place: Point) -> Option<(Course, Point, f32)> {
        let to = self.site(place);
        if self.is_open || self.anchors_of(from, to).is_some() {
            let (course, end) = match self.way_to(from, place, Effort::Lasting)? {
                Way::Known(course, end) => (course, end),
                Way::Round(detour) => (self.course_of(detour), place),
            };
            return Some((course, end, self.walk(from, to).length));
        }
        let to = self.spot_near(place)?;
        let (course, length) = self.plan(self.spot(from), place, to, Effort::Lasting)?;
        Some((course, to.point, length))
    }
}
