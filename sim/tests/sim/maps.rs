//! Obstacles from files.

use crate::*;

const ONE_TEAM: &str = "[teams.runners]\nbase = 'anywhere'\nplayers = 5";

pub const WKT: &str = "POLYGON ((100 200, 120 200, 120 210, 100 210, 100 200), (104 204, 108 204, 108 206, 104 206, 104 204))";
pub const GEOJSON: &str = r#"{"type": "FeatureCollection", "crs": {"properties": {"name": "urn:ogc:def:crs:EPSG::32616"}}, "features": [
  {"type": "Feature", "geometry": {"type": "Polygon", "coordinates": [[[733600, 3725000], [733610, 3725000], [733610, 3725010], [733600, 3725000]]]}},
  {"type": "Feature", "geometry": {"type": "MultiPolygon", "coordinates": [[[[733640, 3725020], [733640, 3725030], [733650, 3725030]]]]}}]}"#;
pub const GRID: &str = "type octile\nheight 3\nwidth 4\nmap\n@@..\n@@.T\n....\n";

fn load(keys: &str, map: &str) -> Result<Scenario, InputError> {
    with_map(&format!("[arena]\nmap = 'm'\n{keys}\n{ONE_TEAM}"), map.as_bytes())
}

fn is_open(scenario: &Scenario, x: f64, y: f64) -> bool {
    scenario.arena().has_room(scenario.arena().to_field([x, y]), 0.0)
}

#[test]
fn wkt_is_walkable_unless_told_otherwise() {
    let walkable = load("", WKT).unwrap();
    assert_eq!(walkable.arena().size(), Point::new(20.0, 10.0));
    assert!(is_open(&walkable, 101.0, 201.0) && !is_open(&walkable, 105.0, 205.0));
    let blocked = load("polygons = 'Blocked'", WKT).unwrap();
    assert!(!is_open(&blocked, 101.0, 201.0) && is_open(&blocked, 105.0, 205.0));
}

#[test]
fn an_empty_geometry_hides_no_other() {
    let map = format!("POLYGON EMPTY\n{WKT}\nPOLYGON ((100 200, 101 200, 101 201))");
    assert_eq!(load("", &map).unwrap().arena().size(), Point::new(20.0, 10.0));
}

#[test]
fn geojson_is_blocked_and_keeps_millimetres_far_from_the_origin() {
    let town = load("", GEOJSON).unwrap();
    assert_eq!(town.arena().size(), Point::new(50.0, 30.0));
    assert!(!is_open(&town, 733_609.99, 3_725_005.0) && is_open(&town, 733_610.01, 3_725_005.0));
}

#[test]
fn longitude_and_latitude_become_metres() {
    // At 60 degrees north, a degree is 55,800 m of longitude and 111,412 m of latitude.
    let map =
        r#"{"type": "Polygon", "coordinates": [[[10, 59.995], [10.01, 59.995], [10, 60.005]]]}"#;
    let size = load("", map).unwrap().arena().size();
    assert!((size - Point::new(558.0, 1114.12)).length() < 0.05, "{size:?}");
}

#[test]
fn the_last_row_of_a_grid_map_is_at_the_bottom() {
    let rooms = load("", GRID).unwrap();
    for (y, row) in [2.5, 1.5, 0.5].into_iter().zip(GRID.lines().skip(4)) {
        for (x, cell) in (0..).zip(row.chars()) {
            assert_eq!(is_open(&rooms, f64::from(x) + 0.5, y), cell == '.', "{x}, {y}");
        }
    }
}

#[test]
fn a_map_reads_the_same_however_it_was_saved() {
    for map in [WKT, GEOJSON, GRID] {
        let clean = load("", map).unwrap();
        let utf16: Vec<u8> =
            format!("\u{FEFF}{map}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let variants = [
            format!("\u{FEFF}{map}"),
            map.replace('\n', "\r\n"),
            map.to_lowercase(),
            format!("\n {map}\n\n"),
        ];
        for bytes in variants.map(String::into_bytes).into_iter().chain([utf16]) {
            let saved = with_map(&format!("arena.map = 'm'\n{ONE_TEAM}"), &bytes).unwrap();
            assert_eq!(saved.arena().obstacles(), clean.arena().obstacles());
        }
    }
}

#[test]
fn a_bad_map_names_the_cause() {
    let cases = [
        ("", "POLYGON ((0 0, 10 10, 10 0, 0 10, 0 0))", "m: polygon 1 crosses itself"),
        ("", "POLYGON ((0 0, 10,5 0, 10 10, 0 0))", "comma in a number"),
        ("", "POLYGON ((0 0, 9000 0, 10 10, 0 0))", "limit of 8000 m"),
        ("", "\nPOLYGON ((0 0, 10 0, 10", "m:2: a bracket is never closed"),
        ("", "POLYGON (\n(0 0, 9 0, 9 9),\n(5 1, 8 1 8 4))", "m:3: a comma is missing"),
        ("", "LINESTRING (0 0, 10 10)", "make it a polygon"),
        ("", "", "no polygon"),
        ("polygons = 'blocked'", "POLYGON ((0 0, 10 0, 10 10, 0 10))", "no room to stand"),
        ("", "type octile\nheight 1\nwidth 2\nmap\n@@", "no room to stand"),
        ("", "type octile\nheight 2\nwidth 2\nmap\n..\n.", "m:6: the row has 1 cells"),
        ("", "type octile\nheight 1\nwidth 2\nmap\n.x", "m:5: unknown cell 'x'"),
        ("", "..@\n...", "a grid needs the lines `type octile`"),
        ("", "type octile\nheight 90000\nwidth 2\nmap", "m:2: height must be"),
        (
            "",
            r#"{"type": "Polygon", "coordinates": [[[0, 0], [3, 0], [3, 3]]]}"#,
            "metres or degrees",
        ),
        ("", &format!("POLYGON (({}0 0))", "1 1, ".repeat(1_000_001)), "limit of 1000000"),
        ("", &"GEOMETRYCOLLECTION (".repeat(100_000), "nested deeper"),
        ("", &"[".repeat(100_000), "nested deeper"),
    ];
    for (keys, map, expected) in cases {
        let message = load(keys, map).unwrap_err().to_string();
        assert!(message.contains(expected), "{message:?} lacks {expected:?}");
    }
}

#[test]
fn a_map_that_will_hardly_do_what_was_meant_is_refused() {
    let yard = r#"{"type": "Polygon", "coordinates": [[[0, 0], [60, 0], [60, 40], [0, 40]], [[25, 15], [35, 15], [35, 25]]]}"#;
    let rooms = |second: &str| format!("POLYGON ((0 0, 9 0, 9 9, 0 9))\nPOLYGON (({second}))");
    let cases = [
        ("width = 60", WKT, Some("20.0 by 10.0 m; take width out")),
        ("width = 20", WKT, None),
        ("", &rooms("2 2, 4 2, 4 4"), Some("write a wall as a hole")),
        ("", &rooms("2 2, 14 2, 14 4"), None),
        ("", yard, Some("set arena.polygons")),
        ("polygons = 'blocked'", yard, None),
        ("", GEOJSON, None),
    ];
    for (keys, map, expected) in cases {
        let found = refusal_of(&load(&format!("{keys}\n[game]\nrules = 'none'"), map).unwrap());
        assert_eq!(found.is_empty(), expected.is_none(), "{found}");
        assert!(found.contains(expected.unwrap_or_default()), "{found}");
    }
}
