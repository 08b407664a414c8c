//! Shortest ways along the links: from everywhere to one place, and between two.

use super::corners::Corners;
use crate::math::geometry::Point;
use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// In place of a next vertex: the destination is in a straight line.
pub(super) const STRAIGHT: u32 = u32::MAX;

/// How to get from one vertex to a destination.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub next: u32,
    /// In metres. It is infinite where there is no way.
    pub length: f32,
}

pub(super) const NO_WAY: Step = Step { next: STRAIGHT, length: f32::INFINITY };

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
    let mut steps = vec![NO_WAY; corners.vertices.len()];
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

/// What a search has found so far. One serves search after search, so that it soon stops growing.
#[derive(Default)]
struct Scratch {
    /// For each vertex. Only those that are `reached` have a way.
    steps: Vec<Step>,
    reached: Vec<u32>,
    queue: Queue,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

impl Scratch {
    fn reset(&mut self, vertices: usize) {
        for vertex in self.reached.drain(..) {
            self.steps[vertex as usize] = NO_WAY;
        }
        self.steps.resize(self.steps.len().max(vertices), NO_WAY);
        self.queue.0.clear();
    }

    /// Takes a way from a vertex if it is the shortest yet. `from` is where the search is heading.
    fn offer(&mut self, corners: &Corners, from: Point, vertex: u32, step: Step) {
        if step.length < self.steps[vertex as usize].length {
            self.steps[vertex as usize] = step;
            self.reached.push(vertex);
            self.queue.push(step.length + corners.point(vertex).distance(from), vertex);
        }
    }
}

/// The length of the shortest way from `from`, which sees the `starts`, to what the `ends` see.
/// `visit` hears its vertices in order. It is A*, from the end backwards, and gives up after `patience` vertices.
pub(super) fn between(
    corners: &Corners,
    from: Point,
    starts: &[(u32, f32)],
    ends: &[(u32, f32)],
    patience: usize,
    visit: impl FnMut(u32),
) -> Option<f32> {
    SCRATCH.with_borrow_mut(|scratch| {
        scratch.reset(corners.vertices.len());
        for &(vertex, length) in ends {
            scratch.offer(corners, from, vertex, Step { next: STRAIGHT, length });
        }
        for _ in 0..patience {
            let (estimate, next) = scratch.queue.pop()?;
            let so_far = scratch.steps[next as usize].length;
            if estimate > so_far + corners.point(next).distance(from) {
                continue;
            } else if starts.iter().any(|start| start.0 == next) {
                let onward = |&vertex: &u32| {
                    Some(scratch.steps[vertex as usize].next).filter(|&next| next != STRAIGHT)
                };
                std::iter::successors(Some(next), onward).for_each(visit);
                return Some(estimate);
            }
            for &(vertex, link) in corners.links(next) {
                scratch.offer(corners, from, vertex, Step { next, length: so_far + link });
            }
        }
        None
    })
}
