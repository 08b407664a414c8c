//! Going through the players near a squad. All pairs and the grid both come down to this.

use super::{NOBODY, Player, Pose, Roster, World};
use crate::arena::Walls;
use crate::box_tree::{Overlapping, enclosing};
use crate::geometry::{Bounds, Point};
use crate::lanes::{
    Column, Flags, Floats, Ints, LANES, Lanes, Mask, PointColumn, Vectors, Width, dispatch,
};
use crate::scenario::Role;
use std::ops::Range;

/// A searched box is this much wider than the range, in share and in metres, so that rounding
/// never hides a player whose computed distance is within it.
const MARGIN: (f32, f32) = (1.001, 0.002);

/// For each lane of a patch, the least that its distance from each asker counts as. Taking a
/// maximum with these leaves a player out of its own neighbours for less than comparing ids would.
static OTHER_BLOCK: [Column; LANES] = [Column([0.0; LANES]); LANES];
static OWN_BLOCK: [Column; LANES] = {
    let (mut floors, mut lane) = (OTHER_BLOCK, 0);
    while lane < LANES {
        floors[lane].0[lane] = f32::INFINITY;
        lane += 1;
    }
    floors
};

/// Another player, as seen by a whole squad at once.
#[derive(Clone, Copy)]
pub struct Neighbour<'a> {
    pose: &'a Pose,
    roster: &'a Roster,
    floors: &'static [Column; LANES],
    lane: usize,
}

impl Neighbour<'_> {
    /// Its id.
    #[inline(always)]
    pub fn id(&self) -> u32 {
        self.roster.id.0[self.lane]
    }

    /// The index of its present team.
    #[inline(always)]
    pub fn team(&self) -> u32 {
        self.roster.team.0[self.lane]
    }

    /// Whom it flocks with.
    #[inline(always)]
    pub fn category(&self) -> u32 {
        self.roster.category.0[self.lane]
    }

    /// Its role.
    #[inline(always)]
    pub fn role(&self) -> Role {
        Role::from_code(self.roster.role.0[self.lane])
    }

    /// Where it is.
    #[inline(always)]
    pub fn position(&self) -> Point {
        self.pose.position.get(self.lane)
    }

    /// The way it faces, of length 1.
    #[inline(always)]
    pub fn heading(&self) -> Point {
        self.pose.heading.get(self.lane)
    }

    /// How it moved in the last tick, in metres a second.
    #[inline(always)]
    pub fn velocity(&self) -> Point {
        self.pose.velocity.get(self.lane)
    }

    #[inline(always)]
    pub(crate) fn shown_role(&self) -> u32 {
        self.roster.shown_role(self.lane)
    }

    /// A squared distance to this neighbour, made infinite in its own lane if it is one of the askers.
    #[inline(always)]
    pub fn unless_itself<S: Width>(&self, squared: Floats<S>) -> Floats<S> {
        squared.max(self.floors[self.lane].load(squared.simd()))
    }
}

/// Up to sixteen neighbours who lie together in memory.
#[derive(Clone)]
pub struct Patch<'a> {
    block: usize,
    pose: &'a Pose,
    roster: &'a Roster,
    floors: &'static [Column; LANES],
    lanes: Lanes,
}

impl Patch<'_> {
    /// Only those whom enemies see in this role. The frozen count as neutral.
    #[inline(always)]
    pub fn in_role(&self, role: Role) -> Self {
        let Roster { taggers, runners, .. } = *self.roster;
        let lanes = match role {
            Role::Tagger => taggers,
            Role::Runner => runners,
            Role::Neutral => !(taggers | runners),
        };
        Self { lanes: self.lanes.among(lanes), ..*self }
    }

    /// Only those who are frozen.
    #[inline(always)]
    pub fn frozen(self) -> Self {
        Self { lanes: self.lanes.among(self.roster.frozen), ..self }
    }
}

impl<'a> Iterator for Patch<'a> {
    type Item = Neighbour<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Neighbour<'a>> {
        let lane = self.lanes.next()?;
        Some(Neighbour { pose: self.pose, roster: self.roster, floors: self.floors, lane })
    }
}

/// Everyone who may be within some range, in patches. It holds the askers too, and some who are
/// farther away. Two nested `for` loops over it compile to the tightest code.
pub struct Patches<'a, S: Width> {
    simd: S,
    /// The askers' block.
    askers: usize,
    poses: &'a [Pose],
    rosters: &'a [Roster],
    source: Source<'a, S>,
}

enum Source<'a, S: Width> {
    All(Range<usize>),
    Grid(Overlapping<'a, S>, Bounds),
}

impl<'a, S: Width> Iterator for Patches<'a, S> {
    type Item = Patch<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Patch<'a>> {
        let (block, within) = match &mut self.source {
            Source::All(blocks) => (blocks.next()?, !Flags::default()),
            Source::Grid(blocks, Bounds { low, high }) => {
                let block = blocks.next()?;
                let Vectors { x, y } = self.poses[block].position.load(self.simd);
                (
                    block,
                    (x.at_least(low.x) & x.at_most(high.x) & y.at_least(low.y) & y.at_most(high.y))
                        .flags(),
                )
            }
        };
        let (pose, roster) = (&self.poses[block], &self.rosters[block]);
        let floors = if block == self.askers { &OWN_BLOCK } else { &OTHER_BLOCK };
        Some(Patch { block, pose, roster, floors, lanes: (roster.present & within).into_iter() })
    }
}

impl World {
    /// Everyone who may be within `range` of one of a block's lanes `askers`.
    #[inline(always)]
    pub(crate) fn near<S: Width>(
        &self,
        block: usize,
        range: Floats<S>,
        askers: Mask<S>,
    ) -> Patches<'_, S> {
        Patches {
            askers: block,
            ..self.near_points(self.poses[block].position.load(range.simd()), range, askers)
        }
    }

    /// Everyone, for the players of a block.
    #[inline(always)]
    pub(crate) fn everyone<S: Width>(&self, simd: S, askers: usize) -> Patches<'_, S> {
        let source = Source::All(0..self.poses.len());
        Patches { simd, askers, poses: &self.poses, rosters: &self.rosters, source }
    }

    #[inline(always)]
    fn near_points<S: Width>(
        &self,
        position: Vectors<S>,
        range: Floats<S>,
        askers: Mask<S>,
    ) -> Patches<'_, S> {
        let simd = range.simd();
        let source = match &self.grid {
            Some(grid) if grid.fitted => {
                let reach = (range * MARGIN.0 + MARGIN.1).when(askers, f32::NEG_INFINITY);
                let reach = Vectors { x: reach, y: reach };
                let area = enclosing(position - reach, position + reach);
                Source::Grid(grid.tree.overlapping(simd, area), area)
            }
            _ => Source::All(0..self.poses.len()),
        };
        Patches { simd, askers: usize::MAX, poses: &self.poses, rosters: &self.rosters, source }
    }

    /// A point of the pose of each of these players, or zero for one who is not on the field.
    #[inline(always)]
    pub(crate) fn look_up<S: Width>(
        &self,
        ids: Ints<S>,
        point: impl Fn(&Pose) -> &PointColumn,
    ) -> Vectors<S> {
        let simd = ids.simd();
        if self.grid.is_some() {
            let (id_of, mut found) = (ids.to_array(), PointColumn::default());
            for lane in ids.is_not(NOBODY).flags() {
                if let Some((block, other)) = self.slot(id_of[lane]) {
                    found.set(lane, point(&self.poses[block]).get(other));
                }
            }
            return found.load(simd);
        }
        self.look_up_by_id(ids, point)
    }

    /// The same for a match with no grid, in which a player's slot is its id.
    #[inline(always)]
    pub(crate) fn look_up_by_id<S: Width>(
        &self,
        ids: Ints<S>,
        point: impl Fn(&Pose) -> &PointColumn,
    ) -> Vectors<S> {
        let simd = ids.simd();
        let mut found = Vectors::zero(simd);
        for (block, (pose, roster)) in (0..).zip(self.poses.iter().zip(self.rosters.iter())) {
            let Vectors { x, y } = point(pose).load(simd).only(roster.present.load(simd));
            let in_block = Vectors { x: x.of_lanes(ids), y: y.of_lanes(ids) };
            found = in_block.when((ids >> LANES.ilog2()).is(block), found);
        }
        found
    }

    /// Calls `visit` with each player within `range` of `point`, whatever stands between them.
    /// The order is fixed by the scenario and the seed, but is not that of the ids.
    pub fn each_within(&self, point: Point, range: f32, mut visit: impl FnMut(Player)) {
        self.visit_within(point, range, &mut visit);
    }

    fn visit_within(&self, point: Point, range: f32, visit: &mut dyn FnMut(Player)) {
        dispatch!(self.isa, simd => {
            let centre = Vectors::splat(simd, point);
            for patch in self.near_points(centre, Floats::splat(simd, range), Mask::splat(simd, true)) {
                let within = (patch.pose.position.load(simd) - centre).length_squared().at_most(range * range);
                for lane in patch.lanes.among(within.flags()) {
                    visit(self.player_at(patch.block, lane));
                }
            }
        });
    }

    /// Those of the lanes `among` that have no wall between their `position` and `other`.
    /// `clearance` is a distance that each lane has no wall within.
    #[inline(always)]
    pub(crate) fn in_sight<S: Width>(
        &self,
        position: Vectors<S>,
        clearance: Floats<S>,
        other: Point,
        among: Mask<S>,
    ) -> Mask<S> {
        let Some(walls) = self.walls() else { return among };
        // A line that wall-free discs round its ends cover needs no closer look.
        let simd = clearance.simd();
        let squared = (Vectors::splat(simd, other) - position).length_squared();
        if !(among & squared.at_least(clearance.squared())).any() {
            return among;
        }
        let doubtful = among & squared.at_least((clearance + walls.clearance(other)).squared());
        if !doubtful.any() {
            return among;
        }
        among & !hidden(simd, walls, &position.column(), other, doubtful.flags()).load(simd)
    }
}

/// Kept out of line, so that the loops over pairs keep their sums in registers.
#[cold]
#[inline(never)]
fn hidden<S: Width>(
    simd: S,
    walls: &Walls,
    from: &PointColumn,
    to: Point,
    mut lanes: Flags,
) -> Flags {
    dispatch!(@on simd, {
        for lane in lanes {
            lanes.set(lane, walls.between(simd, from.get(lane), to));
        }
        lanes
    })
}
