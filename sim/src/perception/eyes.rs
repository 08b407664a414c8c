//! Seeing and hearing. A player sees a disc with a blind angle behind, and hears through walls.

use super::nearest::{Pair, Search};
use crate::level::Footing;
use crate::math::lanes::{Floats, InstructionSet, Ints, Mask, PointColumn, Vectors};
use crate::world::{NOBODY, World};

/// A range is stretched by this share and these metres, so that its very rim is within it.
const LEEWAY: (f32, f32) = (1.000_01, 1e-6);

/// The angle of view.
#[derive(Clone, Copy)]
pub(crate) struct View<S: InstructionSet> {
    heading: Vectors<S>,
    /// The cosine of half the angle, squared but with its sign, which spares a root for each pair.
    signed_cos_squared: Floats<S>,
}

impl<S: InstructionSet> View<S> {
    #[inline(always)]
    pub fn new(heading: Vectors<S>, degrees: Floats<S>) -> Self {
        let cos = cos_degrees(degrees.min(360.0) * 0.5);
        Self { heading, signed_cos_squared: (cos * cos.abs()).when(degrees.below(360.0), -2.0) }
    }

    #[inline(always)]
    pub fn all_round(heading: Vectors<S>) -> Self {
        Self { heading, signed_cos_squared: Floats::splat(heading.x.simd(), -2.0) }
    }

    /// The lanes that have a point at `offset` within their angle.
    #[inline(always)]
    pub fn faces(&self, offset: Vectors<S>, distance_squared: Floats<S>) -> Mask<S> {
        let ahead = self.heading.dot(offset);
        (ahead * ahead.abs()).at_least(self.signed_cos_squared * distance_squared)
    }
}

/// The eyes and ears of a block's players.
#[derive(Clone, Copy)]
pub(crate) struct Eyes<'a, S: InstructionSet> {
    pub world: &'a World,
    pub block: usize,
    pub view: View<S>,
    /// Metres within which they see, and within which they hear. Below 0, they are deaf.
    pub sight: Floats<S>,
    pub hearing: Floats<S>,
    pub positions: &'a PointColumn,
    pub footing: &'a Footing,
    /// The last target, if it is favoured. It is followed into the blind angle, or else a runner would
    /// lose it on turning to flee.
    pub kept: Ints<S>,
    /// What the squared distance to that one is multiplied by.
    pub favour: Floats<S>,
}

impl<'a, S: InstructionSet> Eyes<'a, S> {
    /// They see all round as far as their `long_range`, hear nothing, and favour nobody.
    #[inline(always)]
    pub fn plain(simd: S, world: &'a World, block: usize, footing: &'a Footing) -> Self {
        Self {
            world,
            block,
            view: View::all_round(world.poses[block].heading.load(simd)),
            sight: world.bodies[block].stats.long_range.load(simd),
            hearing: Floats::splat(simd, -1.0),
            positions: &world.poses[block].position,
            footing,
            kept: Ints::splat(simd, NOBODY),
            favour: Floats::splat(simd, 1.0),
        }
    }

    /// These eyes, for which another must be nearer than the last `target` by a share, the `loyalty`.
    #[inline(always)]
    pub fn loyal_to(self, target: Ints<S>, loyalty: Floats<S>) -> Self {
        let favour = (-loyalty + 1.0).max(0.0).squared();
        Self { kept: target.when(favour.below(1.0), NOBODY), favour, ..self }
    }

    /// A search of all that some lanes could see or hear.
    #[inline(always)]
    pub fn search(&self, askers: Mask<S>) -> Search<'a, S> {
        Search {
            world: self.world,
            block: self.block,
            askers,
            range: self.sight.max(self.hearing) * LEEWAY.0 + LEEWAY.1,
            favoured: Some((self.kept, self.favour)),
            is_sparse: false,
        }
    }

    /// Those of some `lanes` that see or hear another player.
    #[inline(always)]
    pub fn notice(&self, pair: &Pair<'_, S>, lanes: Mask<S>) -> Mask<S> {
        let [heard, looked_at] = self.heard_or_looked_at(pair, lanes);
        heard | self.have_in_sight(pair, looked_at)
    }

    /// [`Self::notice`] on a field without walls or doors.
    #[inline(always)]
    pub fn notice_in_the_open(&self, pair: &Pair<'_, S>, lanes: Mask<S>) -> Mask<S> {
        let [heard, looked_at] = self.heard_or_looked_at(pair, lanes);
        heard | looked_at
    }

    /// Those of some `lanes` that hear another player, and those others that would see it if nothing stood between.
    #[inline(always)]
    fn heard_or_looked_at(&self, pair: &Pair<'_, S>, lanes: Mask<S>) -> [Mask<S>; 2] {
        let heard = pair.squared.at_most(self.hearing * self.hearing.abs());
        let is_faced = self.view.faces(pair.offset, pair.squared) | self.kept.is(pair.other.id());
        [lanes & heard, lanes & !heard & is_faced & pair.squared.at_most(self.sight.squared())]
    }

    /// Those of some `lanes` that have no wall between them and another player.
    #[inline(always)]
    pub fn have_in_sight(&self, pair: &Pair<'_, S>, lanes: Mask<S>) -> Mask<S> {
        self.world.in_sight(
            self.sight.simd(),
            self.block,
            self.positions,
            self.footing,
            pair.other.position(),
            lanes,
        )
    }
}

/// The cosine of 0 to 180 degrees, as the Taylor series of a sine, true to the last bits of `f32`.
#[inline(always)]
pub(crate) fn cos_degrees<S: InstructionSet>(degrees: Floats<S>) -> Floats<S> {
    let x = (-degrees + 90.0) * 1.0_f32.to_radians();
    let mut sum = Floats::splat(x.simd(), 1.0);
    for n in [10.0_f32, 8.0, 6.0, 4.0, 2.0] {
        sum = x.squared() * (-1.0 / (n * (n + 1.0))) * sum + 1.0;
    }
    x * sum
}
