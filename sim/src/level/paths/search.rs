//! Shortest ways along the links: from everywhere to one place, and between two.

use super::corners::Corners;
use crate::math::geometry::Point;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

/// In place of a next vertex: the destination is in a straight line.
pub(super) const STRAIGHT: u32 = u32::MAX;

/// How to get from one vertex to a destination.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub next: u32,
    /// In metres. It is infinite where there is no way.
    pub length: f32,
}

/// A step for every vertex, all to one destination.
pub(super) type Table = Box<[Step]>;

/// The nearest first. The bits of lengths sort as the lengths do, and a tie goes to the lower vertex.
#[derive(Default)]
struct Queue(BinaryHeap<Reverse<u64>>);

impl Queue {
    fn push(&mut self, length: f32, vertex: u32) {
        self.0.push(Reverse(u64::from(length.to_bits()) << 32 | u64::from(vertex)));
    }

    fn pop(&mut self) -> Option<(f32, u32)> {
        self.0.pop().map(|Reverse(entry)| (f32::from_bits((entry >> 32) as u32), entry as u32))
    }
}

/// Dijkstra's search, outwards from the `ends`: the vertices that see the destination, with their distances.
pub(super) fn table(corners: &Corners, ends: &[(u32, f32)]) -> Table {
    let mut steps = vec![Step { next: STRAIGHT, length: f32::INFINITY }; corners.vertices.len()];
    let mut queue = Queue::default();
    for &(vertex, length) in ends {
        steps[vertex as usize].length = length;
        queue.push(length, vertex);
    }
    while let Some((so_far, next)) = queue.pop() {
        if so_far == steps[next as usize].length {
            for &(vertex, link) in corners.links(next) {
                let length = so_far + link;
                if length < steps[vertex as usize].length {
                    steps[vertex as usize] = Step { next, length };
                    queue.push(length, vertex);
                }
            }
        }
    }
    steps.into()
}

/// The vertices and the length of the shortest way from `from`, which sees the `starts`, to what the
/// `ends` see. It is A*, from the end backwards, and gives up after `patience` vertices.
pub(super) fn between(
    corners: &Corners,
    from: Point,
    starts: &[(u32, f32)],
    ends: &[(u32, f32)],
    patience: usize,
) -> Option<(Vec<u32>, f32)> {
    // Only looked up, never iterated over.
    let (mut steps, mut queue) = (HashMap::new(), Queue::default());
    let at_least = |vertex: u32, length: f32| length + corners.point(vertex).distance(from);
    for &(vertex, length) in ends {
        steps.insert(vertex, Step { next: STRAIGHT, length });
        queue.push(at_least(vertex, length), vertex);
    }
    for _ in 0..patience {
        let (estimate, next) = queue.pop()?;
        let so_far = steps[&next].length;
        if estimate > at_least(next, so_far) {
            continue;
        } else if starts.iter().any(|start| start.0 == next) {
            let onward = |vertex: &u32| Some(steps[vertex].next).filter(|&next| next != STRAIGHT);
            return Some((std::iter::successors(Some(next), onward).collect(), estimate));
        }
        for &(vertex, link) in corners.links(next) {
            let length = so_far + link;
            if steps.get(&vertex).is_none_or(|known| length < known.length) {
                steps.insert(vertex, Step { next, length });
                queue.push(at_least(vertex, length), vertex);
            }
        }
    }
    None
}
