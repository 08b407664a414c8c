//! A tree of settings becomes any type that serde can read.
//!
//! What a value is meant as decides what it may look like: `50.0` is as good as `50` for a count,
//! and a choice may be in any letter case.

use super::{Setting, Value};
use crate::spec::input::{InputError, choose, unknown_name};
use serde::de::value::StrDeserializer;
use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Deserializer, Expected, Unexpected, Visitor,
};
use std::fmt;

impl Setting {
    /// Reads it as a definition, or as a part of one.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, InputError> {
        T::deserialize(Reader(self)).map_err(|fault| fault.at(self))
    }
}

/// serde makes errors where no place is known, so they get one from the nearest setting on the way out.
#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error(transparent)]
    Placed(#[from] InputError),
    #[error("{0}")]
    Cause(String),
    #[error("must be {0}")]
    Wanted(String),
    #[error("needs a value for {0}")]
    Missing(&'static str),
}

impl Fault {
    fn at(self, setting: &Setting) -> InputError {
        match self {
            Self::Placed(error) => error,
            Self::Cause(cause) => setting.error(cause),
            Self::Wanted(wanted) => setting.mismatch(&wanted),
            Self::Missing(_) => setting.error(format!("{} {self}", setting.key)),
        }
    }
}

impl de::Error for Fault {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self::Cause(cause.to_string())
    }

    fn invalid_type(_: Unexpected<'_>, wanted: &dyn Expected) -> Self {
        Self::Wanted(wanted.to_string())
    }

    fn invalid_value(found: Unexpected<'_>, wanted: &dyn Expected) -> Self {
        Self::invalid_type(found, wanted)
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        Self::Cause(unknown_name("key", key, known))
    }

    fn missing_field(key: &'static str) -> Self {
        Self::Missing(key)
    }
}

#[derive(Clone, Copy)]
struct Reader<'a>(&'a Setting);

impl Reader<'_> {
    fn give<'de, S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Fault> {
        seed.deserialize(self).map_err(|fault| fault.at(self.0).into())
    }

    fn number(self) -> Result<f64, InputError> {
        match self.0.value {
            Value::Whole(number) => Ok(number as f64),
            Value::Real(number) if number.is_finite() => Ok(number),
            Value::Real(_) => Err(self.0.mismatch("a finite number")),
            _ => Err(self.0.mismatch("a number")),
        }
    }

    fn whole(self, most: u64) -> Result<u64, InputError> {
        let number = match self.0.value {
            Value::Whole(number) => number,
            Value::Real(number) if number.fract() == 0.0 => number as i128,
            _ => return Err(self.0.mismatch("a whole number")),
        };
        match u64::try_from(number) {
            Ok(number) if number <= most => Ok(number),
            _ if number < 0 => Err(self.0.mismatch("a whole number with no minus sign")),
            _ => Err(self.0.mismatch("a far smaller number")),
        }
    }
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match &self.0.value {
            Value::Truth(truth) => visitor.visit_bool(*truth),
            Value::Whole(_) | Value::Real(_) => self.deserialize_f64(visitor),
            Value::Text(text) => visitor.visit_str(text),
            Value::List(_) => self.deserialize_seq(visitor),
            Value::Table(_) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.0.value {
            Value::Truth(truth) => visitor.visit_bool(truth),
            _ => Err(self.0.mismatch("true or false").into()),
        }
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_f64(self.number()?)
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_u64(self.whole(u32::MAX.into())?)
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_u64(self.whole(u64::MAX)?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_str(self.0.text()?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_some(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_seq(Contents(self.0.list()?))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_map(Contents(self.0.entries()?))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        // With so few keys, naming them is the shortest way to say what is wanted.
        if !self.0.is_table() && keys.len() <= 4 {
            let wanted = format!("a table in {{ braces }}, with {}", keys.join(" or "));
            return Err(self.0.mismatch(&wanted).into());
        }
        self.deserialize_map(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        let chosen = choose(&self.0.key, self.0.text()?, names).map_err(Fault::Cause)?;
        visitor.visit_enum(StrDeserializer::new(names[chosen]))
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 i128 u8 u16 u128 f32 char str bytes byte_buf unit unit_struct newtype_struct
        tuple tuple_struct identifier ignored_any
    }
}

/// The items of a list, or the entries of a table, that are still to be read.
struct Contents<'a>(&'a [Setting]);

impl<'de> de::SeqAccess<'de> for Contents<'_> {
    type Error = Fault;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Fault> {
        self.0.split_off_first().map(|item| Reader(item).give(seed)).transpose()
    }
}

impl<'de> de::MapAccess<'de> for Contents<'_> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Fault> {
        let Some(entry) = self.0.first() else { return Ok(None) };
        let key = seed.deserialize(StrDeserializer::<Fault>::new(&entry.key));
        key.map(Some).map_err(|fault| fault.at(entry).into())
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Fault> {
        Reader(self.0.split_off_first().expect("serde asks for a key before its value")).give(seed)
    }
}
