//! What all that reads users' input shares: errors that point into it, and text in and out.

mod error;
mod text;

pub(crate) use error::excerpt;
pub use error::{InputError, Origin, Place, ValueError, choose, unknown_name};
pub(crate) use text::{DECIMAL_COMMA, check_size, has_decimal_comma, too_deep, too_many_vertices};
pub use text::{decode_text, key_text, number_text, quoted};
