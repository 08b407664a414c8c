//! What a brain shows of its thinking, when someone is looking.

use super::Squad;
use crate::math::geometry::Point;
use crate::math::lanes::{Column, Flags, InstructionSet, LANES, PointColumn, Vectors};

/// What a brain tells of a block, when someone is looking.
#[derive(Default)]
pub(crate) struct Report {
    pub forces: Vec<(&'static str, PointColumn)>,
    pub paths: [Vec<Point>; LANES],
    /// A network's inputs, and then its outputs.
    pub values: Vec<Column>,
    pub wants: Vec<Weighing>,
}

/// How one want of the game stands for some players who have it.
pub(crate) struct Weighing {
    pub want: usize,
    pub lanes: Flags,
    /// Those for whom its `if` holds, as far as that is about themselves.
    pub holds: Flags,
    /// It is 0 where there is nothing that the want is about.
    pub pulls: Column,
}

impl<S: InstructionSet> Squad<'_, S> {
    /// Whether somebody is looking at what the brain reports.
    #[inline(always)]
    pub(in crate::brain) fn is_watched(&self) -> bool {
        self.report.is_some()
    }

    /// Shows a force in the viewer and in [`Match::forces`](crate::Match::forces).
    #[inline(always)]
    pub fn report(&mut self, name: &'static str, force: Vectors<S>) {
        if let Some(report) = &mut self.report {
            report.forces.push((name, force.column()));
        }
    }

    pub(crate) fn report_wants(&mut self, wants: Vec<Weighing>) {
        if let Some(report) = &mut self.report {
            report.wants.extend(wants);
        }
    }

    /// Shows some of a network's values, after any that it has shown already.
    #[inline(always)]
    pub(in crate::brain) fn report_values(&mut self, values: &[Column]) {
        if let Some(report) = &mut self.report {
            report.values.extend_from_slice(values);
        }
    }

    /// Shows a member's path in the viewer and in [`Match::path`](crate::Match::path). It is worked
    /// out only when someone is looking.
    #[inline(always)]
    pub fn report_path(&mut self, lane: usize, path: impl FnOnce() -> Vec<Point>) {
        if let Some(report) = &mut self.report {
            report.paths[lane] = path();
        }
    }
}
