//! The seeds of matches. Their top three bits say which set they belong to, so no two sets overlap.

use dainte_sim::InputError;
use dainte_sim::internal::Place;
use dainte_sim::random::Key;

const TRAINING: u64 = 0b100 << 61;
const VALIDATION: u64 = 0b101 << 61;
const TEST: u64 = 0b110 << 61;
const AUDIT: u64 = 0b111 << 61;

/// The largest seed that a user can give. It leaves the top bit clear, and fits a TOML integer.
pub(crate) const LARGEST: u64 = i64::MAX as u64;

/// A seed that a user gave outside an experiment.
pub(crate) fn checked(seed: u64) -> Result<u64, InputError> {
    match seed {
        ..=LARGEST => Ok(seed),
        _ => Err(Place::new("seed").error(format!("it must be from 0 to {LARGEST}, not {seed}"))),
    }
}

/// The seed of a study's repeat, counted from 1, given that of its first.
pub(crate) fn repeat(first: u64, repeat: u32) -> u64 {
    (first + u64::from(repeat) - 1) & LARGEST
}

/// New in each generation.
pub(crate) fn training(seed: u64, generation: u32, index: usize) -> u64 {
    TRAINING
        | Key::new(seed).purpose("training").with(generation.into()).with(index as u64).bits() >> 3
}

/// They choose a run's champion. They are new in each generation, so that no luck of theirs lasts.
pub(crate) fn validation(seed: u64, generation: u32, index: usize) -> u64 {
    let key = Key::new(seed).purpose("validation").with(generation.into());
    VALIDATION | key.with(index as u64).bits() >> 3
}

/// Every run has these test seeds, which choose nothing.
pub(crate) fn test(indices: std::ops::Range<usize>) -> Vec<u64> {
    indices.map(|index| TEST | index as u64).collect()
}

/// They measure what an audit or a rounding has come to.
pub(crate) fn audit(seed: u64, indices: std::ops::Range<usize>) -> Vec<u64> {
    let key = Key::new(seed).purpose("audit");
    indices.map(|index| AUDIT | key.with(index as u64).bits() >> 3).collect()
}

/// For `play`. Its first match has the user's own seed, as `Match::new` would.
pub(crate) fn play(seed: u64, index: u64) -> u64 {
    if index == 0 { seed } else { Key::new(seed).purpose("play").with(index).bits() >> 1 }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    #[test]
    fn no_seed_is_in_two_sets_or_two_generations() {
        let of = |index: usize| {
            let training =
                [1, 2].map(|generation| super::training(super::LARGEST, generation, index));
            [
                training[0],
                training[1],
                super::validation(1, 1, index),
                super::test(index..index + 1)[0],
                super::play(super::LARGEST, index as u64),
            ]
        };
        assert_eq!((0..2000).flat_map(of).collect::<BTreeSet<_>>().len(), 10_000);
    }
}
