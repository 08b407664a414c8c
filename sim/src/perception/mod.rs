//! Who is hostile, who is nearest, and who is in view.
//!
//! Brains, wants and rules all find "the nearest" with one [`Search`], and differ only in its
//! [`Filter`] and in how they notice. The games of tag also have a quicker loop of their own, in `sense`.

mod calls;
mod company;
mod eyes;
mod nearest;
mod ranking;
mod sense;
mod triggers;

pub(crate) use calls::nearest_called;
pub(crate) use eyes::{Eyes, View, cos_degrees};
pub(crate) use nearest::{Filter, Found, Hostile, Pair, Search};
pub(crate) use ranking::Ranking;
pub(crate) use sense::sense;
pub(crate) use triggers::{Sought, concerned, subjects_of};
