//! Vector operations agree with plain scalar code on the values where processors' own rules differ.

use crate::lanes::{Floats, Isa, LANES, Simd, dispatch};
use std::hint::black_box;

type Numbers = [f32; LANES];

const AWKWARD: Numbers = [
    f32::NAN,
    -f32::NAN,
    f32::INFINITY,
    f32::NEG_INFINITY,
    0.0,
    -0.0,
    1.0,
    -1.0,
    0.1,
    -2.5,
    254.9,
    3e9,
    f32::MAX,
    f32::MIN,
    f32::MIN_POSITIVE,
    // Subnormal, which some processors can be set to take for zero.
    -1e-45,
];

fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

fn clamped(value: f32, low: f32, high: f32) -> f32 {
    lesser(greater(value, low), high)
}

/// Sets the first half of the values against the second, until one is left.
fn knockout(values: &[f32], pick: fn(f32, f32) -> f32) -> f32 {
    if let [winner] = values {
        return *winner;
    }
    let (first, second) = values.split_at(values.len() / 2);
    let winners: Vec<_> = first.iter().zip(second).map(|(&a, &b)| pick(a, b)).collect();
    knockout(&winners, pick)
}

/// Checks a vector expression of the awkward values against a scalar one of each, bit for bit, on
/// every instruction set. `black_box` keeps the compiler from answering in the processor's place.
macro_rules! assert_same {
    (|$value:ident| $vector:expr, $scalar:expr, $($context:tt)+) => {
        for choice in [Simd::Auto, Simd::Avx2, Simd::Baseline] {
            let found = dispatch!(Isa::new(choice), simd => {
                let $value = Floats::from_array(simd, black_box(AWKWARD));
                $vector.to_array()
            });
            for ($value, found) in AWKWARD.into_iter().zip(found) {
                let expected: f32 = $scalar;
                assert!(
                    found.to_bits() == expected.to_bits(),
                    "{} of {:?} is {found:?} ({:#x}) on {}, not {expected:?} ({:#x})",
                    format_args!($($context)+), $value,
                    found.to_bits(), choice.in_use(), expected.to_bits(),
                );
            }
        }
    };
}

#[test]
fn min_and_max_give_the_second_value_unless_the_first_beats_it() {
    for b in black_box(AWKWARD) {
        assert_same!(|a| a.min(b), lesser(a, b), "min({b:?})");
        assert_same!(|a| a.max(b), greater(a, b), "max({b:?})");
    }
}

#[test]
fn clamp_takes_nan_to_the_lower_bound() {
    for low in black_box(AWKWARD) {
        for high in black_box(AWKWARD) {
            assert_same!(|a| a.clamp(low, high), clamped(a, low, high), "clamp({low:?}, {high:?})");
        }
    }
}

/// The compiler chooses other instructions when it knows that a bound is no NaN.
#[test]
fn constant_bounds_follow_the_same_rule() {
    // The scalar code must not know, or it would be given the same instructions.
    let (zero, one) = black_box((0.0, 1.0));
    assert_same!(|a| a.min(1.0), lesser(a, one), "min(1)");
    assert_same!(|a| a.min(0.0), lesser(a, zero), "min(0)");
    assert_same!(|a| a.max(0.0), greater(a, zero), "max(0)");
    assert_same!(|a| a.max(-0.0), greater(a, -zero), "max(-0)");
    assert_same!(|a| Floats::splat(a.simd(), -0.0).min(a), lesser(-zero, a), "-0.min");
    assert_same!(|a| Floats::splat(a.simd(), 0.0).max(a), greater(zero, a), "0.max");
    assert_same!(|a| a.clamp(-1.0, 1.0), clamped(a, -one, one), "clamp(-1, 1)");
}

#[test]
fn any_value_becomes_the_same_whole_number_once_clamped() {
    assert_same!(
        |a| a.clamp(0.0, 255.0).to_ints().to_floats(),
        clamped(a, black_box(0.0), 255.0) as u32 as f32,
        "to_ints"
    );
}

#[test]
fn least_and_greatest_compare_the_lanes_in_one_order() {
    let check = |values: Numbers| {
        let expected = [knockout(&values, lesser), knockout(&values, greater)];
        for choice in [Simd::Auto, Simd::Avx2, Simd::Baseline] {
            let found = dispatch!(Isa::new(choice), simd => {
                let values = Floats::from_array(simd, black_box(values));
                [values.least(), values.greatest()]
            });
            assert!(
                found.map(f32::to_bits) == expected.map(f32::to_bits),
                "least and greatest of {values:?} are {found:?} on {}, not {expected:?}",
                choice.in_use()
            );
        }
    };
    for lane in 0..LANES {
        check(std::array::from_fn(|index| AWKWARD[(index + lane) % LANES]));
        for odd_one in AWKWARD {
            for others in AWKWARD {
                check(std::array::from_fn(|index| if index == lane { odd_one } else { others }));
            }
        }
    }
}

#[test]
fn arithmetic_is_exactly_rounded() {
    // Processors agree on when a result is NaN, but not on its sign.
    let plain = |result: f32| if result.is_nan() { 7.0 } else { result };
    macro_rules! assert_same_or_nan {
        (|$value:ident| $expression:expr) => {
            assert_same!(
                |$value| {
                    let result = $expression;
                    result.when(result.is(result), 7.0)
                },
                plain($expression),
                "{}",
                stringify!($expression)
            )
        };
    }
    assert_same_or_nan!(|a| a.sqrt());
    assert_same_or_nan!(|a| -a.abs());
    for b in black_box(AWKWARD) {
        assert_same_or_nan!(|a| a - b);
        assert_same_or_nan!(|a| a / b);
        // A fused multiply-add would round once, not twice.
        assert_same_or_nan!(|a| a * b + -0.01);
    }
}
