//! Pictures, in which dark is blocked. A picture is kept as a plain grid, so that it is text like any other map.

use crate::spec::input::{InputError, Place};
use crate::spec::limits;
use image::{GrayImage, ImageFormat, ImageReader, Luma, Rgba};
use std::io::Cursor;

const MIDDLE_GREY: f64 = 0.5;
/// Lightness that is neither dark nor light.
const GREY: std::ops::Range<u8> = 64..217;
/// Without a threshold, there may be a grey pixel away from the walls for this many dark ones.
const DARK_FOR_EACH_GREY: usize = 50;

pub(super) fn format_of(bytes: &[u8]) -> Option<ImageFormat> {
    use ImageFormat::{Bmp, Jpeg, Png, Pnm};
    image::guess_format(bytes).ok().filter(|format| matches!(format, Png | Jpeg | Bmp | Pnm))
}

pub(super) fn as_grid(
    place: &Place,
    bytes: &[u8],
    format: ImageFormat,
    threshold: Option<f64>,
) -> Result<String, InputError> {
    let picture = decode(bytes, format).map_err(|cause| place.error(cause))?;
    if threshold.is_none() {
        check_clear(&picture).map_err(|cause| place.error(cause))?;
    }
    let lightest_wall = 255.0 * threshold.unwrap_or(MIDDLE_GREY);
    let mut grid = String::new();
    for row in picture.rows() {
        grid.extend(row.map(
            |&Luma([lightness])| if f64::from(lightness) < lightest_wall { '#' } else { '.' },
        ));
        grid.push('\n');
    }
    if !grid.contains('#') {
        return Err(place.error("no pixel is dark enough to be a wall; draw the walls dark, on white or on nothing, or raise arena.threshold"));
    }
    Ok(grid)
}

/// The lightness of each pixel when the picture is laid on white.
fn decode(bytes: &[u8], format: ImageFormat) -> Result<GrayImage, String> {
    let damaged = |error| {
        format!("this {} picture cannot be read: {error}", format!("{format:?}").to_uppercase())
    };
    let reader = || ImageReader::with_format(Cursor::new(bytes), format);
    let (width, height) = reader().into_dimensions().map_err(damaged)?;
    if u64::from(width) * u64::from(height) > limits::CELLS as u64 {
        let most = limits::CELLS;
        return Err(format!(
            "the picture is {width} by {height} pixels, over the limit of {most}; shrink it"
        ));
    }
    let colours = reader().decode().map_err(damaged)?.into_rgba8();
    Ok(GrayImage::from_fn(width, height, |x, y| {
        let Rgba(channels) = colours[(x, y)];
        let [red, green, blue, opacity] = channels.map(u32::from);
        let lightness = (299 * red + 587 * green + 114 * blue) / 1000;
        Luma([(255 - (255 - lightness) * opacity / 255) as u8])
    }))
}

/// Grey beside a dark pixel is the soft edge of a wall. Any other could be a wall or ground.
fn check_clear(picture: &GrayImage) -> Result<(), String> {
    let is_dark = |pixel: &Luma<u8>| pixel[0] < GREY.start;
    let is_beside_dark = |x: u32, y: u32| {
        let round = |at: u32| at.saturating_sub(1)..=at + 1;
        round(y).any(|y| round(x).any(|x| picture.get_pixel_checked(x, y).is_some_and(is_dark)))
    };
    let mut loose = [0_usize; 256];
    for (x, y, &Luma([lightness])) in picture.enumerate_pixels() {
        if GREY.contains(&lightness) && !is_beside_dark(x, y) {
            loose[usize::from(lightness)] += 1;
        }
    }
    let count: usize = loose.iter().sum();
    if count * DARK_FOR_EACH_GREY <= picture.pixels().filter(|pixel| is_dark(pixel)).count() {
        return Ok(());
    }
    let commonest = (0..loose.len()).max_by_key(|&lightness| loose[lightness]).unwrap_or(0);
    Err(format!(
        "{count} pixels are neither dark nor light, the commonest with a lightness of {:.2}; \
         set arena.threshold = 0.9 if grey is wall or unknown, or 0.2 if it is open ground",
        commonest as f64 / 255.0
    ))
}
