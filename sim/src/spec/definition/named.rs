//! A table whose keys are the user's own.

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::marker::PhantomData;

/// Values under names, such as teams or stats, in the order in which they were added.
#[derive(Clone, Debug, PartialEq)]
pub struct Named<T>(Vec<(String, T)>);

impl<T> Named<T> {
    /// The value under a name.
    pub fn get(&self, name: &str) -> Option<&T> {
        self.iter().find(|entry| entry.0 == name).map(|entry| entry.1)
    }

    /// Puts a value under a name, in place of any that is there.
    pub fn insert(&mut self, name: &str, value: impl Into<T>) {
        match self.0.iter_mut().find(|entry| entry.0 == name) {
            Some(entry) => entry.1 = value.into(),
            None => self.0.push((name.to_owned(), value.into())),
        }
    }

    /// The value under a name, which is added with its default if it is not there.
    pub fn entry(&mut self, name: &str) -> &mut T
    where
        T: Default,
    {
        let index = self.names().position(|other| other == name).unwrap_or(self.len());
        if index == self.len() {
            self.0.push((name.to_owned(), T::default()));
        }
        &mut self.0[index].1
    }

    /// Takes out the value under a name.
    pub fn remove(&mut self, name: &str) -> Option<T> {
        let index = self.names().position(|other| other == name)?;
        Some(self.0.remove(index).1)
    }

    /// The names and their values.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// The values, to change them.
    #[doc(hidden)]
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut().map(|(_, value)| value)
    }

    /// The names.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.iter().map(|entry| entry.0)
    }

    pub(super) fn map<U>(self, change: impl Fn(T) -> U) -> Named<U> {
        Named(self.0.into_iter().map(|(name, value)| (name, change(value))).collect())
    }

    /// Puts the entries in order of their names.
    pub(crate) fn sort(&mut self) {
        self.0.sort_by(|a, b| a.0.cmp(&b.0));
    }

    /// How many entries there are.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T, N: AsRef<str>> FromIterator<(N, T)> for Named<T> {
    fn from_iter<I: IntoIterator<Item = (N, T)>>(entries: I) -> Self {
        let mut named = Self::default();
        entries.into_iter().for_each(|(name, value)| named.insert(name.as_ref(), value));
        named
    }
}

impl<T, const COUNT: usize> From<[(&str, T); COUNT]> for Named<T> {
    fn from(entries: [(&str, T); COUNT]) -> Self {
        entries.into_iter().collect()
    }
}

impl<T: Serialize> Serialize for Named<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Entries(PhantomData))
    }
}

struct Entries<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Entries<T> {
    type Value = Named<T>;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a table")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Named<T>, A::Error> {
        let mut entries = Vec::new();
        let mut names = std::collections::BTreeSet::new();
        while let Some((name, value)) = map.next_entry::<String, T>()? {
            if !names.insert(name.clone()) {
                return Err(serde::de::Error::custom(format!("{name:?} is listed twice")));
            }
            entries.push((name, value));
        }
        Ok(Named(entries))
    }
}
