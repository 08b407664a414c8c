//! PNG pictures, in which dark is blocked. A picture is kept as a plain grid, so that it is text like any other map.

use crate::input::{InputError, Place};
use crate::limits;
use png::{Decoder, DecodingError, Transformations};

pub(super) const SIGNATURE: &[u8] = b"\x89PNG";

pub(super) fn as_grid(place: &Place, bytes: &[u8]) -> Result<String, InputError> {
    let damaged =
        |error: DecodingError| place.error(format!("this PNG picture cannot be read: {error}"));
    let mut decoder = Decoder::new(std::io::Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(damaged)?;
    let (width, height) = reader.info().size();
    if u64::from(width) * u64::from(height) > limits::CELLS as u64 {
        let most = limits::CELLS;
        return Err(place.error(format!(
            "the picture is {width} by {height} pixels, over the limit of {most}; shrink it"
        )));
    }
    let mut pixels = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut pixels).map_err(damaged)?;
    let mut grid = String::new();
    for row in pixels[..frame.buffer_size()].chunks(frame.line_size) {
        grid.extend(
            row.chunks(frame.color_type.samples())
                .map(|pixel| if is_dark(pixel) { '#' } else { '.' }),
        );
        grid.push('\n');
    }
    Ok(grid)
}

/// Whether a pixel is darker than middle grey when it is laid on white.
fn is_dark(pixel: &[u8]) -> bool {
    let value = |index: usize| u32::from(pixel[index]);
    let lightness = if pixel.len() < 3 {
        value(0)
    } else {
        (299 * value(0) + 587 * value(1) + 114 * value(2)) / 1000
    };
    let opacity = if pixel.len().is_multiple_of(2) { value(pixel.len() - 1) } else { 255 };
    (255 - lightness) * opacity > 127 * 255
}
