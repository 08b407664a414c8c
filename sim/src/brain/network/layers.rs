//! Dense layers, for sixteen players at a time.

use super::Values;
use crate::math::lanes::{Column, Floats, InstructionSet, Isa, dispatch};

/// Units that are summed side by side, as one sum alone would keep the processor waiting.
const ABREAST: usize = 4;

/// Gives the outputs for the inputs in `values`. Both lists are worked in.
pub(super) fn run<'a>(
    isa: Isa,
    sizes: &[usize],
    mut weights: &[f32],
    mut values: &'a mut Values,
    mut spare: &'a mut Values,
) -> &'a [Column] {
    for (layer, &[inputs, units]) in sizes.array_windows().enumerate() {
        let (rows, rest) = weights.split_at(inputs * units);
        let (biases, rest) = rest.split_at(units);
        // ReLU is a floor of zero, which the outputs do not have.
        let floor = if layer + 2 < sizes.len() { 0.0 } else { f32::MIN };
        spare.clear();
        dispatch!(isa, simd => {
            let (groups, singles) = biases.as_chunks::<ABREAST>();
            for (group, biases) in groups.iter().enumerate() {
                add_units(simd, values, &rows[group * ABREAST * inputs..], biases, floor, spare);
            }
            for &bias in singles {
                add_units(simd, values, &rows[spare.len() * inputs..], &[bias], floor, spare);
            }
        });
        weights = rest;
        std::mem::swap(&mut values, &mut spare);
    }
    values
}

#[inline(always)]
fn add_units<S: InstructionSet, const UNITS: usize>(
    simd: S,
    inputs: &[Column],
    rows: &[f32],
    biases: &[f32; UNITS],
    floor: f32,
    units: &mut Values,
) {
    let mut sums = [Floats::splat(simd, 0.0); UNITS];
    let mut own_rows = [rows; UNITS];
    for unit in 0..UNITS {
        sums[unit] = Floats::splat(simd, biases[unit]);
        own_rows[unit] = &rows[unit * inputs.len()..][..inputs.len()];
    }
    for (index, input) in inputs.iter().enumerate() {
        for unit in 0..UNITS {
            sums[unit] += input.load(simd) * own_rows[unit][index];
        }
    }
    for sum in sums {
        units.push(sum.max(floor).column());
    }
}
