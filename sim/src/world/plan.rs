//! What navigators keep in mind from tick to tick.

use crate::level::paths::{Corner, Course, Paths};
use crate::math::lanes::{Column, Flags, IntColumn, Lanewise, PointColumn, columns};
use crate::math::random::Key;

/// A navigator thinks about this often. In between, it only carries out its [`Plan`].
pub(super) const THOUGHT_SECONDS: f64 = 0.3;

columns! {
    pub(crate) struct Plan {
        /// It has thought in this tick.
        pub has_just_thought: Flags,
        /// Whom it chases or flees, if it `has_target`.
        pub target: IntColumn,
        pub has_target: Flags,
        /// It sees or hears that player itself, and so may call it to its team.
        pub has_sighting: Flags,
        /// Where it last knew its target to be, and for how many more seconds it heeds that.
        pub trace: PointColumn,
        pub trace_time: Column,
        /// It goes by the game's wants, and not by its role.
        pub goes_by_wants: Flags,
        pub flees: Flags,
        /// Its place is one that it chose to search or to hide in.
        pub roams: Flags,

        /// It knows the way to its `place`, or to the nearest point to that at which a body can stand.
        pub has_course: Flags,
        pub place: PointColumn,
        pub course_end: PointColumn,
        /// A corner lies before that. Otherwise the fields of the course and the corner mean nothing.
        pub rounds_corner: Flags,
        pub course: Lanewise<Course>,
        pub corner: PointColumn,
        /// Away from the wall at that corner.
        pub outwards: PointColumn,
        /// The widest berth that there is room for at it.
        pub widest_berth: Column,
        /// Where the course leads after it.
        pub beyond_corner: PointColumn,
        /// Its way no longer bends round that corner, but another wall bars the short cut.
        pub keeps_corner: Flags,
        /// A wall has cut a step short since it last thought.
        pub has_met_wall: Flags,

        /// It has somewhere to go, which is `end`.
        pub goes: Flags,
        pub end: PointColumn,
        pub hurries: Flags,
        /// It stands while it is within this many metres of the end, or of the target that it pursues.
        pub stop_within: Column,
        /// The end moves with its target.
        pub pursues: Flags,
        /// The end is where its target will be.
        pub leads: Flags,
        /// On its last stretch, it also bears away from its target.
        pub shuns: Flags,
        /// It is near enough to its last goal to stay, if others stand in the way.
        pub may_settle: Flags,

        /// The direction in which its course led when it last thought.
        pub way: PointColumn,
/// The cosine and sine of its turn from its way, on account of others.
        pub swerve: PointColumn,
        /// The cosine of the part of that turn which takes it past those in its way.
        pub passing_cos: Column,
        /// The parts of that turn which its stats `separation` and `keep_right` make, to the left.
        pub separation: Column,
        pub keep_right: Column,
        /// The share of its speed that the density before it allows.
        pub ease: Column,
        /// Metres that it leaves between itself and a corner.
        pub berth: Column,
        /// It tried to go on in the last tick, whether or not it could.
        pub strives: Flags,
        /// Somebody stands right before it, nearer to the end, and means to stay there.
        pub is_blocked: Flags,
        /// That was so at its last two thoughts.
        pub waits: Flags,
        /// It is wedged in near its last goal, or backs away for somebody who is.
        pub needs_room: Flags,
/// It is held up by the player `met`, who comes the other way.
        pub meets_someone: Flags,
        pub met: IntColumn,
        /// It backs out of a narrow place for the player `yields_to`, for at most `yield_time` more seconds.
        pub yields: Flags,
        pub yields_to: IntColumn,
        pub yield_time: Column,

        /// The share of its patience that it has used up in getting nowhere.
        pub impatience: Column,
        /// For how many more seconds it steps aside to get out of a jam.
        pub sidestepping: Column,
    }
}

impl Plan {
    /// Puts a lane on a course to its `course_end`.
    #[inline(always)]
    pub fn take_course(&mut self, lane: usize, paths: &Paths, course: Course) {
        let corner = paths.corner_of(&course, self.course_end.get(lane));
        self.rounds_corner.set(lane, corner.is_some());
        if let Some(Corner { point, outwards, widest_berth, beyond }) = corner {
            self.course[lane] = course;
            self.corner.set(lane, point);
            self.outwards.set(lane, outwards);
            self.widest_berth[lane] = widest_berth;
            self.beyond_corner.set(lane, beyond);
        }
    }

    #[inline(always)]
    pub fn course_of(&self, lane: usize) -> Course {
        if self.rounds_corner.has(lane) { self.course[lane] } else { Course::Straight }
    }

    /// Mixes in one player's plan. What only follows from its course is left out.
    pub fn digest(&self, lane: usize, hash: Key) -> Key {
        let points =
            [&self.place, &self.course_end, &self.trace, &self.end, &self.way, &self.swerve];
        let columns = [
            &self.trace_time,
            &self.stop_within,
            &self.ease,
            &self.berth,
            &self.yield_time,
            &self.impatience,
            &self.sidestepping,
        ];
        let flags = [
            self.has_target,
            self.has_sighting,
            self.goes_by_wants,
            self.flees,
            self.roams,
            self.may_settle,
            self.has_course,
            self.keeps_corner,
            self.has_met_wall,
            self.goes,
            self.hurries,
            self.pursues,
            self.leads,
            self.shuns,
            self.strives,
            self.needs_room,
            self.is_blocked,
            self.waits,
            self.meets_someone,
            self.yields,
        ];
        let columns = points.into_iter().flat_map(|point| [&point.x, &point.y]).chain(columns);
        let words = columns.map(|column| column[lane].to_bits());
        let words = words.chain(flags.map(|flags| flags.has(lane).into()));
        let words = words.chain([self.target[lane], self.met[lane], self.yields_to[lane]]);
        words.map(u64::from).fold(self.course_of(lane).digest(hash), Key::with)
    }
}
