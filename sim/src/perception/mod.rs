//! Who is hostile, who is nearest, and who is in view.

mod sense;

pub(crate) use sense::sense;
