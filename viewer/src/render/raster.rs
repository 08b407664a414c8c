//! SVG becomes PNG and GIF, in the window's own font. The system's fonts fill in the letters that it lacks.

use dainte::Error;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;
use std::collections::HashMap;

/// The palette entry that leaves a pixel as the frame before had it.
const UNCHANGED: u8 = 255;
/// The palette is chosen from this many frames, spread through the film.
const SAMPLED_FRAMES: usize = 8;

fn failed(error: impl ToString) -> Error {
    Error::Failed(format!("cannot draw the picture: {}", error.to_string()))
}

fn fonts() -> usvg::FontdbResolver {
    usvg::FontdbResolver::new(|| {
        let mut fonts = usvg::fontdb::Database::new();
        fonts.load_font_data(epaint_default_fonts::UBUNTU_LIGHT.to_vec());
        let family =
            fonts.faces().flat_map(|face| &face.families).map(|family| family.0.clone()).next();
        // Loading the system's fonts also takes its choice of a family, so ours is chosen afterwards.
        fonts.load_system_fonts();
        fonts.set_sans_serif_family(family.unwrap_or_default());
        fonts
    })
}

/// With no `width`, it has the size that the SVG says.
fn pixels(svg: &str, width: Option<f32>, font: &usvg::FontdbResolver) -> Result<Pixmap, Error> {
    let resolvers = usvg::Resolvers { font, ..usvg::Resolvers::default() };
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers).map_err(failed)?;
    let scale = width.map_or(1.0, |width| width / tree.size().width());
    let size =
        [tree.size().width(), tree.size().height()].map(|side| (side * scale).round() as u32);
    let mut pixmap = Pixmap::new(size[0], size[1]).ok_or_else(|| failed("it has no size"))?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    Ok(pixmap)
}

pub fn png(svg: &str, width: Option<f32>) -> Result<Vec<u8>, Error> {
    pixels(svg, width, &fonts())?.encode_png().map_err(failed)
}

fn colours(pixmap: &Pixmap) -> impl Iterator<Item = [u8; 3]> {
    pixmap.pixels().iter().map(|pixel| [pixel.red(), pixel.green(), pixel.blue()])
}

fn distance(a: [u8; 3], b: [u8; 3]) -> i32 {
    (0..3).map(|channel| (i32::from(a[channel]) - i32::from(b[channel])).pow(2)).sum()
}

/// The commonest colours, leaving out those that are nearly one already taken. The scenes are flat
/// colours and their blends, so this keeps every flat colour exact, where a quantiser would not.
fn palette(samples: &[Pixmap]) -> Vec<[u8; 3]> {
    let mut counts = std::collections::BTreeMap::new();
    samples.iter().flat_map(colours).for_each(|colour| *counts.entry(colour).or_insert(0_u32) += 1);
    let mut by_count: Vec<_> = counts.into_iter().collect();
    by_count.sort_by_key(|entry| std::cmp::Reverse(entry.1));
    let mut chosen: Vec<[u8; 3]> = Vec::new();
    for apart in [400, 60] {
        for &(colour, _) in &by_count {
            if chosen.len() < usize::from(UNCHANGED)
                && chosen.iter().all(|&other| distance(colour, other) > apart)
            {
                chosen.push(colour);
            }
        }
    }
    chosen
}

/// A looping film. Each frame holds only the pixels that changed, and the last is held for a while.
pub fn gif(frames: Vec<String>, delay: u16) -> Result<Vec<u8>, Error> {
    let fonts = fonts();
    let sampled = frames.iter().rev().step_by(frames.len().div_ceil(SAMPLED_FRAMES));
    let samples: Vec<_> = sampled.map(|svg| pixels(svg, None, &fonts)).collect::<Result<_, _>>()?;
    let palette = palette(&samples);
    let width = samples[0].width() as u16;
    let height = samples[0].height() as u16;
    let table: Vec<u8> =
        palette.iter().flatten().copied().chain(std::iter::repeat(0)).take(3 * 256).collect();
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &table).map_err(failed)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
    let mut nearest = HashMap::new();
    let mut shown = vec![(None, UNCHANGED); usize::from(width) * usize::from(height)];
    for (number, svg) in frames.iter().enumerate() {
        let change = |(colour, shown): ([u8; 3], &mut (Option<[u8; 3]>, u8))| {
            if shown.0.replace(colour) == Some(colour) {
                return UNCHANGED;
            }
            let index = *nearest.entry(colour).or_insert_with(|| {
                (0..palette.len()).min_by_key(|&at| distance(colour, palette[at])).unwrap_or(0)
                    as u8
            });
            if std::mem::replace(&mut shown.1, index) == index { UNCHANGED } else { index }
        };
        let indices: Vec<u8> =
            colours(&pixels(svg, None, &fonts)?).zip(&mut shown).map(change).collect();
        let mut frame = gif::Frame::from_indexed_pixels(width, height, indices, Some(UNCHANGED));
        frame.delay = if number + 1 == frames.len() { 20 * delay } else { delay };
        frame.dispose = gif::DisposalMethod::Keep;
        encoder.write_frame(&frame).map_err(failed)?;
    }
    encoder.into_inner().map_err(failed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_leaves_ink() {
        let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" width="60" height="20" font-family="sans-serif"><text y="15">Dainte</text></svg>"#;
        let picture = pixels(svg, None, &fonts()).unwrap();
        assert!(picture.pixels().iter().filter(|pixel| pixel.alpha() > 0).count() > 50);
    }
}
