//! Reynolds's three rules, on the players in view.

use super::{Carrier, Equipment, Mechanism};
use crate::brain::Squad;
use crate::math::lanes::{Floats, InstructionSet, Mask, Vectors};
use crate::spec::definition::Role;
use crate::spec::stats::{Need, Stat};
use prefetch_index::prefetch_index;

/// The indices of the mechanisms that look beyond close range.
const ALIGNMENT: usize = 1;
const COHESION: usize = 2;
/// A squared distance is never taken as less than this, in square metres, so that nothing divides by 0.
const NEAREST_SQUARED: f32 = 1e-6;

/// Sees as far as `long_range`, but not behind and not through walls.
pub(super) struct ViewRange;

pub(super) struct Company<S: InstructionSet> {
    /// Sums over those of the player's category.
    count: Floats<S>,
    offsets: Vectors<S>,
    headings: Vectors<S>,
    /// A sum over all but enemies within `close_range`: towards each, the more the nearer it is.
    crowding: Vectors<S>,
}

impl Equipment for ViewRange {
    type Signal<S: InstructionSet> = Company<S>;

    #[inline(always)]
    fn query<S: InstructionSet>(&self, carrier: &mut Carrier<'_, '_, S>) -> Company<S> {
        let flockers = carrier.heeds(ALIGNMENT) | carrier.heeds(COHESION);
        // Each case is compiled apart, as even an untaken test in the loop over pairs slows it.
        match (flockers.any(), carrier.squad.world().has_cover()) {
            (false, false) => Self::look::<S, false, false>(carrier.squad, flockers),
            (false, true) => Self::look::<S, false, true>(carrier.squad, flockers),
            (true, false) => Self::look::<S, true, false>(carrier.squad, flockers),
            (true, true) => Self::look::<S, true, true>(carrier.squad, flockers),
        }
    }
}

impl ViewRange {
    /// Only the `flockers` look beyond close range. Without `FLOCKS` there are none.
    #[inline(always)]
    fn look<S: InstructionSet, const FLOCKS: bool, const WALLS: bool>(
        squad: &Squad<'_, S>,
        flockers: Mask<S>,
    ) -> Company<S> {
        let simd = squad.simd();
        let view = squad.view();
        let close = squad.body().close_range.load(simd);
        let range = squad.body().long_range.load(simd).when(flockers, close);
        let range_squared = range.squared().when(squad.members(), -1.0);
        // For those in each role, the squared range of the players who do not have them as enemies.
        let friends_of = [
            (Role::Neutral, range_squared),
            (Role::Tagger, range_squared.when(!squad.has_role(Role::Runner), -1.0)),
            (Role::Runner, range_squared.when(!squad.has_role(Role::Tagger), -1.0)),
        ];
        let one = Floats::splat(simd, 1.0);
        let categories = squad.categories();
        let at_close_range = one / close.squared().max(NEAREST_SQUARED);
        let zero = Vectors::zero(simd);
        let mut sums = Company { count: zero.x, offsets: zero, headings: zero, crowding: zero };
        for patch in squad.near(range) {
            if FLOCKS {
                // In a large flock, the loop over pairs would otherwise wait for these.
                prefetch_index(patch.roster().category.0.as_slice(), 0);
            }
            for (role, friends) in friends_of {
                for other in patch.in_role(role) {
                    let offset = squad.offset_to(&other);
                    let squared = other.unless_itself(offset.length_squared());
                    let in_view = squared.at_most(friends) & view.faces(offset, squared);
                    let seen =
                        if WALLS { squad.in_sight(other.position(), in_view) } else { in_view };
                    if FLOCKS {
                        let mate = seen & categories.is(other.category());
                        let heading = Vectors::splat(simd, other.heading());
                        sums.count = (sums.count + one).when(mate, sums.count);
                        sums.offsets = (sums.offsets + offset).when(mate, sums.offsets);
                        sums.headings = (sums.headings + heading).when(mate, sums.headings);
                    }
                    let nearness = (one / squared.max(NEAREST_SQUARED) - at_close_range).max(0.0);
                    sums.crowding += offset * nearness.only(seen);
                }
            }
        }
        sums
    }
}

pub(super) struct Separation;

impl Mechanism<ViewRange> for Separation {
    fn weight(&self) -> Stat {
        Stat::new("separation", 0.5, 0.0, 3.0)
            .needs(Need::Company)
            .help("The push from all but enemies within close range")
    }

    #[inline(always)]
    fn force<S: InstructionSet>(
        &self,
        company: &Company<S>,
        carrier: &Carrier<'_, '_, S>,
    ) -> Vectors<S> {
        let close = carrier.squad.body().close_range.load(carrier.squad.simd());
        -(company.crowding * (close * 0.5)).at_most_unit()
    }
}

pub(super) struct Alignment;

impl Mechanism<ViewRange> for Alignment {
    fn weight(&self) -> Stat {
        Stat::new("alignment", 0.0, 0.0, 3.0)
            .needs(Need::Company)
            .help("The pull to the mean heading of its category in view")
    }

    #[inline(always)]
    fn force<S: InstructionSet>(&self, company: &Company<S>, _: &Carrier<'_, '_, S>) -> Vectors<S> {
        company.headings * (Floats::splat(company.count.simd(), 1.0) / company.count.max(1.0))
    }
}

pub(super) struct Cohesion;

impl Mechanism<ViewRange> for Cohesion {
    fn weight(&self) -> Stat {
        Stat::new("cohesion", 0.0, 0.0, 3.0)
            .needs(Need::Company)
            .help("The pull to the centre of its category in view")
    }

    #[inline(always)]
    fn force<S: InstructionSet>(
        &self,
        company: &Company<S>,
        carrier: &Carrier<'_, '_, S>,
    ) -> Vectors<S> {
        let simd = carrier.squad.simd();
        let range = carrier.squad.body().long_range.load(simd);
        company.offsets * (Floats::splat(simd, 1.0) / (company.count * range).max(f32::EPSILON))
    }
}
