//! Declaring a table of keys, and the values that each key accepts by itself.
//!
//! What depends on several keys is checked where the definition is compiled.

use super::error::DefinitionError;
use super::named::Named;
use crate::spec::input::number_text;
use std::fmt::Display;
use std::ops::RangeInclusive;

/// Declares a table of a definition. Each key is `name: Type = default`, and then any rule for its
/// value, such as `where positive()`. The struct, its defaults, its reading, its writing and its
/// checks all follow from that.
#[macro_export]
macro_rules! definition {
    (
        $(#[$attribute:meta])*
        pub struct $name:ident {
            $($(#[$key_attribute:meta])* $key:ident: $type:ty = $default:expr $(, where $rule:expr)?;)*
        }
        $(and no key { $(#[$extra_attribute:meta])* $extra:ident: $extra_type:ty; })?
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$key_attribute])* pub $key: $type,)*
            $($(#[$extra_attribute])* pub $extra: $extra_type,)?
        }

        impl $name {
            /// The keys of this table.
            #[doc(hidden)]
            pub const KEYS: &[&str] = &[$(stringify!($key)),*];
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($key: $default,)* $($extra: Default::default(),)? }
            }
        }

        impl $crate::definition::check::Check for $name {
            fn check(&self) -> Result<(), $crate::definition::DefinitionError> {
                $(
                    $crate::definition::check::Check::check(&self.$key)
                        $(.and_then(|()| $rule(&self.$key)))?
                        .map_err(|error| error.at(stringify!($key)))?;
                )*
                Ok(())
            }
        }
    };
}

/// The outcome of a check.
pub type Checked = Result<(), DefinitionError>;

/// A part of a definition that can be checked by itself.
pub trait Check {
    /// Finds the first value that no definition may have.
    fn check(&self) -> Checked {
        Ok(())
    }
}

impl Check for bool {}
impl Check for u32 {}
impl Check for u64 {}
impl Check for String {}

impl Check for f64 {
    fn check(&self) -> Checked {
        number(f64::is_finite, "a finite number")(self)
    }
}

impl<T: Check> Check for Option<T> {
    fn check(&self) -> Checked {
        self.iter().try_for_each(T::check)
    }
}

impl<T: Check> Check for Vec<T> {
    fn check(&self) -> Checked {
        self.iter()
            .enumerate()
            .try_for_each(|(index, item)| item.check().map_err(|error| error.at(index)))
    }
}

impl<T: Check> Check for Named<T> {
    fn check(&self) -> Checked {
        each(T::check)(self)
    }
}

/// A value, or one that may be left out. A rule passes what is left out.
pub trait Given<T> {
    /// The value, if there is one.
    fn given(&self) -> Option<T>;
}

impl Given<f64> for f64 {
    fn given(&self) -> Option<f64> {
        Some(*self)
    }
}

impl Given<u64> for u64 {
    fn given(&self) -> Option<u64> {
        Some(*self)
    }
}

impl Given<u64> for u32 {
    fn given(&self) -> Option<u64> {
        Some((*self).into())
    }
}

impl<T, V: Given<T>> Given<T> for Option<V> {
    fn given(&self) -> Option<T> {
        self.as_ref()?.given()
    }
}

/// The rule for a number that `accepts` tests, and `wanted` puts in words.
pub fn number<V: Given<f64>>(
    accepts: impl Fn(f64) -> bool,
    wanted: impl Display,
) -> impl Fn(&V) -> Checked {
    move |value| match value.given() {
        Some(value) if !accepts(value) => {
            Err(DefinitionError::mismatch(&wanted, number_text(value)))
        }
        _ => Ok(()),
    }
}

/// The rule for a number above 0.
pub fn positive<V: Given<f64>>() -> impl Fn(&V) -> Checked {
    number(|value| value > 0.0, "more than 0")
}

/// The rule for a number that is 0 or more.
pub fn not_negative<V: Given<f64>>() -> impl Fn(&V) -> Checked {
    number(|value| value >= 0.0, "0 or more")
}

/// The rule for a whole number within a range.
pub fn whole<V: Given<u64>>(range: RangeInclusive<u64>) -> impl Fn(&V) -> Checked {
    move |value| match value.given() {
        Some(value) if !range.contains(&value) => {
            let wanted = format!("a whole number from {} to {}", range.start(), range.end());
            Err(DefinitionError::mismatch(wanted, value))
        }
        _ => Ok(()),
    }
}

/// Two rules, one after the other.
pub fn both<V>(
    first: impl Fn(&V) -> Checked,
    second: impl Fn(&V) -> Checked,
) -> impl Fn(&V) -> Checked {
    move |value| first(value).and_then(|()| second(value))
}

/// A rule for every entry of a table.
pub fn each<V>(rule: impl Fn(&V) -> Checked) -> impl Fn(&Named<V>) -> Checked {
    move |entries| {
        entries.iter().try_for_each(|(name, value)| rule(value).map_err(|error| error.at(name)))
    }
}
