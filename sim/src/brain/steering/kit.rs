//! Joins a piece of equipment to its mechanisms, compiled together, behind one dynamic call.

use super::{Carrier, Equipment, Mechanism, Target};
use crate::brain::squad::Parts;
use crate::brain::{NOBODY, Squad};
use crate::math::lanes::{
    Flags, InstructionSet, IntColumn, LANES, Mask, PointColumn, Vectors, dispatch,
};
use crate::spec::stats::Stat;

/// A piece of equipment with the mechanisms that its signal sets off.
pub struct Kit<E, M> {
    equipment: E,
    mechanisms: M,
}

impl<E: Equipment> Kit<E, ()> {
    /// The equipment, so far with no mechanism.
    pub fn new(equipment: E) -> Self {
        Self { equipment, mechanisms: () }
    }
}

impl<E: Equipment, M> Kit<E, M> {
    /// Adds a mechanism.
    pub fn sets_off<N: Mechanism<E>>(self, mechanism: N) -> Kit<E, (M, N, &'static str)> {
        let name = mechanism.weight().name;
        Kit { equipment: self.equipment, mechanisms: (self.mechanisms, mechanism, name) }
    }
}

/// A list of mechanisms: empty, or a shorter list, a last mechanism and its name.
pub trait Mechanisms<E: Equipment>: Send + Sync + 'static {
    const COUNT: usize;

    fn weights(&self) -> Vec<Stat>;

    fn total_force<S: InstructionSet>(
        &self,
        signal: &E::Signal<S>,
        carrier: &mut Carrier<'_, '_, S>,
    ) -> Vectors<S>;
}

impl<E: Equipment> Mechanisms<E> for () {
    const COUNT: usize = 0;

    fn weights(&self) -> Vec<Stat> {
        Vec::new()
    }

    #[inline(always)]
    fn total_force<S: InstructionSet>(
        &self,
        _: &E::Signal<S>,
        carrier: &mut Carrier<'_, '_, S>,
    ) -> Vectors<S> {
        Vectors::zero(carrier.squad.simd())
    }
}

impl<E: Equipment, M: Mechanisms<E>, N: Mechanism<E>> Mechanisms<E> for (M, N, &'static str) {
    const COUNT: usize = M::COUNT + 1;

    fn weights(&self) -> Vec<Stat> {
        [self.0.weights(), vec![self.1.weight()]].concat()
    }

    #[inline(always)]
    fn total_force<S: InstructionSet>(
        &self,
        signal: &E::Signal<S>,
        carrier: &mut Carrier<'_, '_, S>,
    ) -> Vectors<S> {
        let (earlier, mechanism, name) = self;
        let mut total = earlier.total_force(signal, carrier);
        if carrier.heeds(M::COUNT).any() {
            let force = mechanism.force(signal, carrier)
                * carrier.squad.stat(carrier.first_weight + M::COUNT);
            carrier.squad.report(name, force);
            total += force;
        }
        total
    }
}

/// What the kits have come to so far.
pub(super) struct Tally {
    pub force: PointColumn,
    target: IntColumn,
    target_offset: PointColumn,
}

impl Default for Tally {
    #[inline(always)]
    fn default() -> Self {
        let zero = PointColumn::default();
        Self { force: zero, target: IntColumn([NOBODY; LANES]), target_offset: zero }
    }
}

impl Tally {
    #[inline(always)]
    pub fn target<S: InstructionSet>(&self, simd: S) -> Target<S> {
        Target { id: self.target.load(simd), offset: self.target_offset.load(simd) }
    }
}

type Apply = dyn Fn(&mut Parts<'_>, Flags, &mut Tally) + Send + Sync;

/// A kit on a brain.
pub(super) struct Carried {
    /// The indices of its mechanisms' weights among the brain's stats.
    weights: std::ops::Range<usize>,
    always: bool,
    apply: Box<Apply>,
}

impl Carried {
    /// Adds the kit's stats to `stats`. Unless `always`, it is used only when a weight is not 0.
    pub fn new<E: Equipment, M: Mechanisms<E>>(
        kit: Kit<E, M>,
        always: bool,
        stats: &mut Vec<Stat>,
    ) -> Self {
        let first_setting = stats.len();
        stats.extend(kit.equipment.stats());
        let first_weight = stats.len();
        stats.extend(kit.mechanisms.weights());
        let apply = move |parts: &mut Parts<'_>, members: Flags, tally: &mut Tally| {
            dispatch!(parts.world.isa, simd => {
                let squad = &mut Squad::new(members.load(simd), simd, parts.borrowed());
                let mut carrier = Carrier { squad, target: tally.target(simd), first_setting, first_weight };
                let signal = kit.equipment.query(&mut carrier);
                let force = kit.mechanisms.total_force(&signal, &mut carrier);
                tally.force = (tally.force.load(simd) + force).column();
                tally.target = carrier.target.id.column();
                tally.target_offset = carrier.target.offset.column();
            });
        };
        Self { weights: first_weight..stats.len(), always, apply: Box::new(apply) }
    }

    #[inline(always)]
    pub fn apply<S: InstructionSet>(&self, squad: &mut Squad<'_, S>, tally: &mut Tally) {
        let simd = squad.simd();
        let mut unheeded = Mask::splat(squad.simd(), !self.always);
        for weight in &squad.stats()[self.weights.clone()] {
            unheeded &= weight.load(simd).is(0.0);
        }
        let members = (squad.members() & !unheeded).flags();
        if members.any() {
            (self.apply)(&mut squad.parts(), members, tally);
        }
    }
}
