//! Going through the players near a squad. All pairs and the grid both come down to this.

use super::{Player, Pose, Roster, Slot, World};
use crate::math::box_tree::Overlapping;
use crate::math::geometry::Point;
use crate::math::lanes::{
    Column, Flags, Floats, InstructionSet, LANES, Lanes, Mask, PointColumn, Vectors, dispatch,
};
use crate::math::octagon::Octagon;
use crate::spec::definition::Role;
use std::ops::Range;

/// A searched area is this much wider than the range, in share and in metres, so that rounding
/// never hides a player whose computed distance is within it.
const MARGIN: (f32, f32) = (1.001, 0.002);

/// For each lane of a patch, the least that its distance from each asker counts as. Taking a
/// maximum with these leaves a player out of its own neighbours for less than comparing ids would.
static OTHER_BLOCK: [Column; LANES] = [Column([0.0; LANES]); LANES];
static OWN_BLOCK: [Column; LANES] = {
    let mut floors = OTHER_BLOCK;
    let mut lane = 0;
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
        self.roster.id[self.lane]
    }

    /// The index of its present team.
    #[inline(always)]
    pub fn team(&self) -> u32 {
        self.roster.team[self.lane]
    }

    /// Whom it flocks with.
    #[inline(always)]
    pub fn category(&self) -> u32 {
        self.roster.category[self.lane]
    }

    /// Its role.
    #[inline(always)]
    pub fn role(&self) -> Role {
        Role::from_code(self.roster.role[self.lane])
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
    pub(crate) fn role_code(&self) -> u32 {
        self.roster.role[self.lane]
    }

    #[inline(always)]
    pub(crate) fn side(&self) -> u32 {
        self.roster.side[self.lane]
    }

    #[inline(always)]
    pub(crate) fn is_frozen(&self) -> bool {
        self.roster.frozen.has(self.lane)
    }

    #[inline(always)]
    pub(crate) fn shown_role(&self) -> u32 {
        self.roster.shown_role(self.lane)
    }

    /// A squared distance to this neighbour, made infinite in its own lane if it is one of the askers.
    #[inline(always)]
    pub fn unless_itself<S: InstructionSet>(&self, squared: Floats<S>) -> Floats<S> {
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

    #[inline(always)]
    pub(crate) fn positions(&self) -> &PointColumn {
        &self.pose.position
    }

    #[inline(always)]
    pub(crate) fn roster(&self) -> &Roster {
        self.roster
    }

    /// The index of their block.
    #[inline(always)]
    pub(crate) fn block(&self) -> usize {
        self.block
    }

    /// Only those in some lanes of their block.
    #[inline(always)]
    pub(crate) fn only(self, lanes: Flags) -> Self {
        Self { lanes: self.lanes.among(lanes), ..self }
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
pub struct Patches<'a, S: InstructionSet> {
    simd: S,
    /// The askers' block.
    askers: usize,
    poses: &'a [Pose],
    rosters: &'a [Roster],
    source: Source<'a, S>,
}

enum Source<'a, S: InstructionSet> {
    All(Range<usize>),
    Grid(Overlapping<'a, S>, Octagon),
}

impl<'a, S: InstructionSet> Iterator for Patches<'a, S> {
    type Item = Patch<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Patch<'a>> {
        let (block, within) = match &mut self.source {
            Source::All(blocks) => (blocks.next()?, !Flags::default()),
            Source::Grid(blocks, area) => {
                let block = blocks.next()?;
                (block, area.holds(self.poses[block].position.load(self.simd)).flags())
            }
        };
        let pose = &self.poses[block];
        let roster = &self.rosters[block];
        let floors = if block == self.askers { &OWN_BLOCK } else { &OTHER_BLOCK };
        Some(Patch { block, pose, roster, floors, lanes: (roster.present & within).into_iter() })
    }
}

impl World {
    /// Everyone who may be within `range` of one of a block's lanes `askers`.
    #[inline(always)]
    pub(crate) fn near<S: InstructionSet>(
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

    /// The player in a slot, as seen by the players of any other block.
    #[inline(always)]
    pub(crate) fn neighbour(&self, Slot { block, lane }: Slot) -> Neighbour<'_> {
        Neighbour {
            pose: &self.poses[block],
            roster: &self.rosters[block],
            floors: &OTHER_BLOCK,
            lane,
        }
    }

    /// Everyone, for the players of a block.
    #[inline(always)]
    pub(crate) fn everyone<S: InstructionSet>(&self, simd: S, askers: usize) -> Patches<'_, S> {
        let source = Source::All(0..self.poses.len());
        Patches { simd, askers, poses: &self.poses, rosters: &self.rosters, source }
    }

    #[inline(always)]
    pub(crate) fn near_points<S: InstructionSet>(
        &self,
        position: Vectors<S>,
        range: Floats<S>,
        askers: Mask<S>,
    ) -> Patches<'_, S> {
        let simd = range.simd();
        let source = match &self.grid {
            Some(grid) if grid.fitted => {
                let reach = (range * MARGIN.0 + MARGIN.1).when(askers, f32::NEG_INFINITY);
                let area = Octagon::round(position, reach);
                Source::Grid(grid.tree.overlapping(simd, area.upright), area)
            }
            _ => Source::All(0..self.poses.len()),
        };
        Patches { simd, askers: usize::MAX, poses: &self.poses, rosters: &self.rosters, source }
    }

    /// Calls `visit` with each player within `range` of `point`, whatever stands between them.
    /// The order is fixed by the scenario and the seed, but is not that of the ids.
    pub fn each_within(&self, point: Point, range: f32, mut visit: impl FnMut(Player)) {
        self.visit_within(point, range, &mut visit);
    }

    /// How many within `range` of `point` move at less than `speed`.
    pub(crate) fn count_slower_within(&self, point: Point, range: f32, speed: f32) -> u32 {
        dispatch!(self.isa, simd => {
            let centre = Vectors::splat(simd, point);
            let mut count = 0;
            for patch in self.near_points(centre, Floats::splat(simd, range), Mask::splat(simd, true)) {
                count += self.slower_in_block(patch.block, centre, range, speed);
            }
            count
        })
    }

    #[inline(always)]
    fn slower_in_block<S: InstructionSet>(
        &self,
        block: usize,
        centre: Vectors<S>,
        range: f32,
        speed: f32,
    ) -> u32 {
        let simd = centre.x.simd();
        let pose = &self.poses[block];
        let within = (pose.position.load(simd) - centre).length_squared().below(range * range);
        let slow = pose.velocity.load(simd).length_squared().below(speed * speed);
        ((within & slow).flags() & self.rosters[block].present).size()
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
}
