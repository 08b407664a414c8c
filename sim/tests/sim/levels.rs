//! One level in every format that people draw them in, and its named objects.

use crate::*;

/// It has no symmetry, so a mirrored axis shows.
const ROWS: [&str; 3] = ["##..", "#...", "...."];
const TILES: &str = "1,1,0,0, 2147483650,0,0,0, 0,0,0,0";
const WALKER: &str = "game.rules = 'none'\nteams.a = { players = 1, brain = 'navigator' }";

fn read(keys: &str, map: impl AsRef<[u8]>) -> Result<Scenario, InputError> {
    with_map(&format!("arena.map = 'level'\n{keys}"), map.as_ref())
}

/// The level as rows of cells, each `cell` metres wide, with the top one first.
fn drawn(level: &Scenario, cell: f32) -> Vec<String> {
    let size = level.arena().size() / cell;
    let sign = |x: u32, y: u32| {
        let centre = Point::new(x as f32 + 0.5, y as f32 + 0.5) * cell;
        if level.arena().has_room(centre, 0.0) { '.' } else { '#' }
    };
    (0..size.y as u32).rev().map(|y| (0..size.x as u32).map(|x| sign(x, y)).collect()).collect()
}

fn tmj(layers: &str) -> String {
    format!(
        r#"{{"orientation":"orthogonal","width":4,"height":3,"tilewidth":16,"tileheight":16,"layers":[{layers}]}}"#
    )
}

fn tmx(layers: &str) -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16" infinite="0">{layers}</map>"#
    )
}

fn png(colour: png::ColorType, wall: &[u8], ground: &[u8]) -> Vec<u8> {
    let (mut bytes, cells) = (Vec::new(), ROWS.concat());
    let mut encoder = png::Encoder::new(&mut bytes, 4, 3);
    encoder.set_color(colour);
    let pixels: Vec<_> =
        cells.bytes().map(|cell| if cell == b'#' { wall } else { ground }).collect();
    encoder.write_header().unwrap().write_image_data(&pixels.concat()).unwrap();
    bytes
}

#[test]
fn every_format_gives_the_same_level_the_right_way_up() {
    let floor = r#"{"name":"Floor","width":4,"height":3,"data":[5,5,5,5,5,5,5,5,5,5,5,5]}"#;
    let layer =
        |data: &str| format!(r#"<layer name="Collision" width="4" height="3">{data}</layer>"#);
    let texts = [
        ROWS.join("\n"),
        format!("\u{feff}\r\n{}  \r\n\r\n", ROWS.join("\r\n")),
        tmj(&format!(r#"{floor},{{"name":"Walls","width":4,"height":3,"data":[{TILES}]}}"#)),
        tmj(
            r#"{"name":"a","class":"Obstacles","objects":[{"x":0,"y":0,"width":32,"height":16},{"gid":3,"x":0,"y":32,"width":16,"height":16}]}"#,
        ),
        tmj(
            r#"{"name":"solid","offsetx":16,"layers":[{"name":"b","objects":[{"x":-16,"y":0,"polygon":[{"x":0,"y":0},{"x":32,"y":0},{"x":32,"y":16},{"x":16,"y":16},{"x":16,"y":32},{"x":0,"y":32}]}]}]}"#,
        ),
        tmx(&layer(&format!(r#"<data encoding="csv">{TILES}</data>"#))),
        tmx(&layer(
            r#"<data encoding="base64" compression="zlib">eJxjZGBgYGRAAGQ2NgAAAKwABA==</data>"#,
        )),
        tmx(
            r#"<objectgroup name="walls"><object id="1" x="0" y="0" width="32" height="16"/><object id="2" x="16" y="0" width="32" height="16" rotation="90"/></objectgroup>"#,
        ),
    ];
    let pictures = [
        png(png::ColorType::Grayscale, &[20], &[240]),
        png(png::ColorType::Rgb, &[0, 0, 200], &[255, 255, 0]),
        png(png::ColorType::Rgba, &[0, 0, 0, 255], &[0, 0, 0, 0]),
    ];
    for (index, map) in texts.map(String::into_bytes).iter().chain(&pictures).enumerate() {
        let level = read(&format!("arena.scale = 2.5\n{WALKER}"), map).unwrap();
        assert_eq!(drawn(&level, 2.5), ROWS, "format {index}");
        let stored = level.arena().map().unwrap().1.as_bytes();
        assert_eq!(drawn(&with_map(&level.to_toml("level"), stored).unwrap(), 2.5), ROWS);
    }
    assert_eq!(drawn(&scenario(&format!("arena.grid = {ROWS:?}\n{WALKER}")), 1.0), ROWS);
}

#[test]
fn named_objects_serve_as_bases_and_waypoints_and_are_no_walls() {
    let tiled = tmj(r#"{"name":"walls","objects":[{"x":0,"y":0,"width":16,"height":16},
        {"name":"hall","x":0,"y":32,"width":16,"height":16},{"name":"exit","x":56,"y":8,"point":true}]}"#);
    let feature = |name: &str, kind: &str, coordinates: &str| {
        format!(
            r#"{{"type":"Feature","properties":{{"name":"{name}"}},"geometry":{{"type":"{kind}","coordinates":{coordinates}}}}}"#
        )
    };
    let features = [
        feature("shed", "Polygon", "[[[0,2],[1,2],[1,3],[0,3],[0,2]]]"),
        feature("hut", "Polygon", "[[[3.9,0],[4,0],[4,0.1],[3.9,0]]]"),
        feature("hall", "Polygon", "[[[0,0],[1,0],[1,1],[0,1],[0,0]]]"),
        feature("exit", "Point", "[3.5,2.5]"),
    ];
    let geojson = format!(r#"{{"type":"FeatureCollection","features":[{}]}}"#, features.join(","));
    let keys = |base: &str| {
        format!(
            "arena.scale = 10\narena.units = 'metres'\ngame.rules = 'arrive'
            teams.a = {{ players = 5, brain = 'navigator', base = '{base}', route = ['exit'] }}"
        )
    };
    for map in [tiled, geojson] {
        let level = read(&keys("hall"), &map).unwrap();
        assert_eq!(drawn(&level, 10.0), ["#...", "....", "...."]);
        let mut game = Match::new(&level, 1);
        assert!(
            game.world().players().all(|player| player.position.x.max(player.position.y) <= 10.0)
        );
        assert_eq!(game.world().goal_of(0).unwrap().position, Point::new(35.0, 25.0));
        assert_eq!(game.run().metrics.get("arrived"), Some(1.0));
        let error = read(&keys("hal"), &map).unwrap_err().to_string();
        assert!(
            error.starts_with("test.toml:5: ") && error.contains("did you mean \"hall\""),
            "{error}"
        );
    }
}

#[test]
fn a_level_that_cannot_be_read_gets_its_cause() {
    let walls = |more: &str| tmj(&format!(r#"{{"name":"walls","width":4,"height":3,{more}}}"#));
    let cases = [
        ("##..\n#..\n....".to_owned(), "level:2: the row has 3 cells, but the first has 4"),
        ("##..\n#.x.".to_owned(), "level:2: unknown cell 'x'"),
        (
            tmj(r#"{"name":"Ground"}"#),
            "say which are walls in arena.layers; the map has [\"Ground\"]",
        ),
        (walls(r#""data":[1,0]"#), "the layer \"walls\" has 2 tiles, but is 4 by 3"),
        (walls(r#""data":"AAAA","compression":"zstd""#), "choose CSV or zlib"),
        (walls(r#""data":[]"#).replace("orthogonal", "isometric"), "only an orthogonal one"),
        (tmx("\n<layer>"), "level:3: this Tiled map cannot be read"),
    ];
    for (map, cause) in cases {
        let error = read(WALKER, map).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let picture = png(png::ColorType::Grayscale, &[0], &[255]);
    assert!(read(WALKER, &picture[..40]).unwrap_err().cause.contains("PNG picture cannot be read"));
}
