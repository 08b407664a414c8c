//! Pictures and typed grids as levels, and formats that are not read.

use crate::*;
use image::{GrayImage, ImageFormat, Luma};

fn read(keys: &str, map: impl AsRef<[u8]>) -> Result<Scenario, InputError> {
    with_map(
        &format!("arena.map = 'level'\n{keys}\ngame.rules = 'none'\nteams.a.players = 1"),
        map.as_ref(),
    )
}

/// 32 by 16 pixels, each column with its own lightness.
fn picture(format: ImageFormat, lightness: impl Fn(u32) -> u8) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    GrayImage::from_fn(32, 16, |x, _| Luma([lightness(x)])).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn blocked_columns(level: &Scenario) -> Vec<u32> {
    (0..32).filter(|&x| !level.arena().has_room(Point::new(x as f32 + 0.5, 8.0), 0.0)).collect()
}

#[test]
fn every_format_of_picture_gives_the_same_walls() {
    for format in [ImageFormat::Png, ImageFormat::Pnm, ImageFormat::Jpeg, ImageFormat::Bmp] {
        let level = read("", picture(format, |x| if x < 8 { 0 } else { 255 })).unwrap();
        assert_eq!(blocked_columns(&level), Vec::from_iter(0..8), "{format:?}");
    }
}

#[test]
fn grey_needs_a_threshold_unless_it_is_the_soft_edge_of_a_wall() {
    let with_grey_at = |column: u32, grey: u8| {
        picture(ImageFormat::Png, |x| {
            if x < 2 {
                0
            } else if x == column {
                grey
            } else {
                255
            }
        })
    };
    assert_eq!(blocked_columns(&read("", with_grey_at(2, 150)).unwrap()), [0, 1]);
    for grey in [128, 205] {
        assert!(read("", with_grey_at(20, grey)).unwrap_err().cause.contains("arena.threshold"));
        assert_eq!(
            blocked_columns(&read("arena.threshold = 0.9", with_grey_at(20, grey)).unwrap()),
            [0, 1, 20]
        );
        assert_eq!(
            blocked_columns(&read("arena.threshold = 0.2", with_grey_at(20, grey)).unwrap()),
            [0, 1]
        );
    }
    assert!(
        read("", picture(ImageFormat::Png, |_| 255))
            .unwrap_err()
            .cause
            .contains("no pixel is dark")
    );
}

#[test]
fn a_grid_reads_the_same_with_any_signs_that_have_one_meaning() {
    let plain = read("", "####\n#..#\n##.#").unwrap();
    for typed in [
        "████\n█..█\n██.█",
        "XXXX\nX..X\nXX.X",
        "WWWW\nW..W\nWW.W",
        "####\n#  #\n## #",
        "+--+\n|  |\n+- +",
        "# # # #\n# . . #\n# # . #",
        "# my level\n####\n#..#\n##.#",
        "  ####\n  #..#\n  ##.#",
        "5,5,5,5\n5,-1,-1,5\n0,5,-1,5",
    ] {
        assert_eq!(
            read("", typed).unwrap().arena().obstacles(),
            plain.arena().obstacles(),
            "{typed}"
        );
    }
    for unclear in ["####\n#S.#", "1111\n1001", "####\n\n#..#", "####\n#. #"] {
        assert!(read("", unclear).unwrap_err().cause.contains("write # for a wall"), "{unclear}");
    }
    assert!(refusal_of(&read("", "####\n #..#").unwrap()).contains("line them up"));
}

#[test]
fn a_refusal_names_the_real_format() {
    let files: [(&[u8], &str); 4] = [
        (b"RIFF\x96\0\0\0WEBPVP8L", "WebP"),
        (b"GIF89a\x01\0", "GIF"),
        (b"0\nSECTION\n2\nENTITIES\n0\nEOF\n", "DXF"),
        (br#"{"__header__": {"app": "LDtk"}, "levels": []}"#, "LDtk"),
    ];
    for (bytes, format) in files {
        assert!(read("", bytes).unwrap_err().cause.contains(format), "{format}");
    }
}
