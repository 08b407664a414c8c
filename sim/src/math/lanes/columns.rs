//! How lanes lie in memory: a column is one cache line with one value of sixteen players.

use super::{Floats, InstructionSet, Ints, LANES, Mask, Vectors};
use crate::math::geometry::Point;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Index, IndexMut, Not};

/// A stored number for each lane.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub struct Column(pub(crate) [f32; LANES]);

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(crate) struct IntColumn(pub [u32; LANES]);

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PointColumn {
    pub x: Column,
    pub y: Column,
}

/// A value for each lane that is only ever used one lane at a time.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Lanewise<T>([T; LANES]);

macro_rules! index_by_lane {
    ($([$($generic:ident)?] $column:ty => $value:ty),*) => {$(
        impl$(<$generic>)? Index<usize> for $column {
            type Output = $value;

            #[cfg_attr(optimised, inline(always))]
            fn index(&self, lane: usize) -> &$value {
                &self.0[lane]
            }
        }

        impl$(<$generic>)? IndexMut<usize> for $column {
            #[cfg_attr(optimised, inline(always))]
            fn index_mut(&mut self, lane: usize) -> &mut $value {
                &mut self.0[lane]
            }
        }
    )*};
}

index_by_lane!([] Column => f32, [] IntColumn => u32, [T] Lanewise<T> => T);

/// A set of lanes. Iterating gives their numbers in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flags(pub(crate) u16);

impl Column {
    /// The numbers, ready to compute with.
    #[cfg_attr(optimised, inline(always))]
    pub fn load<S: InstructionSet>(&self, simd: S) -> Floats<S> {
        Floats::from_array(simd, self.0)
    }

    /// Sets some `lanes`, and leaves the others.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn set_each<S: InstructionSet>(&mut self, lanes: Flags, values: Floats<S>) {
        let simd = values.simd();
        let old = self.load(simd).to_bits();
        *self = values.to_bits().over(lanes.load(simd), old).as_floats().column();
    }
}

impl IntColumn {
    #[cfg_attr(optimised, inline(always))]
    pub fn load<S: InstructionSet>(&self, simd: S) -> Ints<S> {
        Ints::from_array(simd, self.0)
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn set_each<S: InstructionSet>(&mut self, lanes: Flags, values: Ints<S>) {
        let simd = values.simd();
        *self = values.over(lanes.load(simd), self.load(simd)).column();
    }
}

impl PointColumn {
    #[cfg_attr(optimised, inline(always))]
    pub fn load<S: InstructionSet>(&self, simd: S) -> Vectors<S> {
        Vectors { x: self.x.load(simd), y: self.y.load(simd) }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn get(&self, lane: usize) -> Point {
        Point::new(self.x[lane], self.y[lane])
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn set(&mut self, lane: usize, point: Point) {
        self.x[lane] = point.x;
        self.y[lane] = point.y;
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn set_each<S: InstructionSet>(&mut self, lanes: Flags, points: Vectors<S>) {
        self.x.set_each(lanes, points.x);
        self.y.set_each(lanes, points.y);
    }
}

impl<S: InstructionSet> Floats<S> {
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn column(self) -> Column {
        Column(self.to_array())
    }
}

impl<S: InstructionSet> Ints<S> {
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn column(self) -> IntColumn {
        IntColumn(self.to_array())
    }
}

impl<S: InstructionSet> Vectors<S> {
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn column(self) -> PointColumn {
        PointColumn { x: self.x.column(), y: self.y.column() }
    }
}

impl<S: InstructionSet> Mask<S> {
    /// The lanes in which it holds, which can be iterated over.
    #[cfg_attr(optimised, inline(always))]
    pub fn flags(self) -> Flags {
        Flags(self.to_bits())
    }
}

impl Flags {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self(u16::MAX);

    /// The lanes below `count`.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn first(count: usize) -> Self {
        Self(((1_u32 << count) - 1) as u16)
    }

    /// `self` in the lanes `among`, and `otherwise` in the rest.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn when(self, among: Self, otherwise: Self) -> Self {
        self & among | otherwise & !among
    }

    /// These lanes as a mask.
    #[cfg_attr(optimised, inline(always))]
    pub fn load<S: InstructionSet>(self, simd: S) -> Mask<S> {
        Mask::from_bits(simd, self.0)
    }

    /// Whether there is a lane in the set.
    #[cfg_attr(optimised, inline(always))]
    pub fn any(self) -> bool {
        self.0 != 0
    }

    /// Whether `lane` is in the set.
    #[cfg_attr(optimised, inline(always))]
    pub fn has(self, lane: usize) -> bool {
        self.0 >> lane & 1 == 1
    }

    /// Puts `lane` in the set or takes it out.
    #[cfg_attr(optimised, inline(always))]
    pub fn set(&mut self, lane: usize, value: bool) {
        self.0 = self.0 & !(1 << lane) | u16::from(value) << lane;
    }

    /// Those of its lanes that pass a test.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn only(self, mut passes: impl FnMut(usize) -> bool) -> Self {
        let mut kept = Self::NONE;
        for lane in self {
            kept |= Self::of(lane, passes(lane));
        }
        kept
    }

    /// Only `lane` if `value` is true, and otherwise none.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn of(lane: usize, value: bool) -> Self {
        Self(u16::from(value) << lane)
    }

    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn size(self) -> u32 {
        self.0.count_ones()
    }

    /// Its lowest lanes, up to `most` of them.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn lowest(self, most: usize) -> Self {
        let mut rest = u32::from(self.0);
        for _ in 0..most {
            rest &= rest.wrapping_sub(1);
        }
        self & !Self(rest as u16)
    }

    /// Takes the lowest lane out of the set.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn pop(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let lane = self.0.trailing_zeros() as usize;
        self.0 &= self.0 - 1;
        Some(lane)
    }
}

/// The lanes of a [`Flags`], lowest first.
#[derive(Clone, Debug)]
pub struct Lanes(u32);

impl Iterator for Lanes {
    type Item = usize;

    // The bits are kept as 32, as the instructions that step through them do not come for 16.
    #[cfg_attr(optimised, inline(always))]
    fn next(&mut self) -> Option<usize> {
        let bits = std::num::NonZero::new(self.0)?;
        self.0 &= self.0 - 1;
        Some(bits.trailing_zeros() as usize % LANES)
    }
}

impl Lanes {
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn among(&self, flags: Flags) -> Self {
        Self(self.0 & u32::from(flags.0))
    }
}

impl IntoIterator for Flags {
    type Item = usize;
    type IntoIter = Lanes;
    #[cfg_attr(optimised, inline(always))]
    fn into_iter(self) -> Lanes {
        Lanes(self.0.into())
    }
}

impl BitAnd for Flags {
    type Output = Self;
    #[cfg_attr(optimised, inline(always))]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Flags {
    type Output = Self;
    #[cfg_attr(optimised, inline(always))]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAndAssign for Flags {
    #[cfg_attr(optimised, inline(always))]
    fn bitand_assign(&mut self, other: Self) {
        self.0 &= other.0;
    }
}

impl BitOrAssign for Flags {
    #[cfg_attr(optimised, inline(always))]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl Not for Flags {
    type Output = Self;
    #[cfg_attr(optimised, inline(always))]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// Columns whose players can be moved to other lanes, which the grid does to keep neighbours close.
pub(crate) trait CopyLane: Clone + Default + Send + Sync {
    fn copy_lane(&mut self, lane: usize, from: &Self, from_lane: usize);
}

impl CopyLane for Column {
    #[cfg_attr(optimised, inline(always))]
    fn copy_lane(&mut self, lane: usize, from: &Self, from_lane: usize) {
        self[lane] = from.0[from_lane];
    }
}

impl CopyLane for IntColumn {
    #[cfg_attr(optimised, inline(always))]
    fn copy_lane(&mut self, lane: usize, from: &Self, from_lane: usize) {
        self[lane] = from.0[from_lane];
    }
}

impl CopyLane for PointColumn {
    #[cfg_attr(optimised, inline(always))]
    fn copy_lane(&mut self, lane: usize, from: &Self, from_lane: usize) {
        self.set(lane, from.get(from_lane));
    }
}

impl<T: Copy + Default + Send + Sync> CopyLane for Lanewise<T> {
    #[cfg_attr(optimised, inline(always))]
    fn copy_lane(&mut self, lane: usize, from: &Self, from_lane: usize) {
        self[lane] = from[from_lane];
    }
}

impl CopyLane for Flags {
    #[cfg_attr(optimised, inline(always))]
    fn copy_lane(&mut self, lane: usize, from: &Self, from_lane: usize) {
        self.set(lane, from.has(from_lane));
    }
}

/// Declares a struct of columns, so that no field can be forgotten when players change lanes.
macro_rules! columns {
    ($(#[$doc:meta])* $visibility:vis struct $name:ident {
        $($(#[$field_doc:meta])* $field_visibility:vis $field:ident: $type:ty,)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default)]
        $visibility struct $name {
            $($(#[$field_doc])* $field_visibility $field: $type,)*
        }

        impl $crate::math::lanes::CopyLane for $name {
            #[cfg_attr(optimised, inline(always))]
            fn copy_lane(&mut self, lane: usize, from: &Self, from_lane: usize) {
                $(self.$field.copy_lane(lane, &from.$field, from_lane);)*
            }
        }
    };
}
pub(crate) use columns;
