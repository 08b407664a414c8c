//! Obstacles as things to hide behind: a circle round each.

use crate::math::box_tree::{BoxTree, Overlapping};
use crate::math::geometry::{Bounds, Point, cell_key};
use crate::math::lanes::{InstructionSet, Isa, Simd, dispatch};

#[derive(Clone, Debug)]
pub(crate) struct Covers {
    /// Centres and radii.
    pub circles: Vec<(Point, f32)>,
    tree: BoxTree,
}

impl Covers {
    pub fn new<'a>(outlines: impl Iterator<Item = &'a Vec<Point>>, side: f32) -> Self {
        let circle = |outline: &Vec<Point>| {
            let bounds = Bounds::of(outline.iter().copied());
            let centre = (bounds.low + bounds.high) * 0.5;
            (centre, outline.iter().map(|&corner| (corner - centre).length()).fold(0.0, f32::max))
        };
        let mut circles: Vec<_> = outlines.map(circle).collect();
        circles.sort_by_cached_key(|&(centre, _)| cell_key(centre, side));
        let mut tree = BoxTree::new(circles.len());
        for (index, &(centre, _)) in circles.iter().enumerate() {
            tree.set(index, Bounds::around(centre, 0.0));
        }
        dispatch!(Isa::new(Simd::Auto), simd => tree.fit(simd));
        Self { circles, tree }
    }

    /// The circles whose centres are in `area`.
    #[inline(always)]
    pub fn within<S: InstructionSet>(&self, simd: S, area: Bounds) -> Overlapping<'_, S> {
        self.tree.overlapping(simd, area)
    }
}
