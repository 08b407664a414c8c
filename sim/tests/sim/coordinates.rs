//! Maps as GIS tools write them come in at their true size, or are refused for the true cause.

use crate::*;

const ONE_TEAM: &str = "teams = { taggers.base = 'anywhere', runners.base = 'anywhere' }";

fn load(keys: &str, map: impl AsRef<[u8]>) -> Result<Scenario, InputError> {
    with_map(&format!("arena = {{ map = 'm', {keys} }}\n{ONE_TEAM}"), map.as_ref())
}

/// A triangle across the box from `[x, y]` that has this width and height.
fn triangle(system: &str, [x, y]: Wide, [width, height]: Wide) -> String {
    let corners = [[x, y], [x + width, y], [x, y + height]];
    format!(
        r#"{{"type": "Polygon", "crs": {{"properties": {{"name": "{system}"}}}}, "coordinates": [{corners:?}]}}"#
    )
}

#[track_caller]
fn assert_size(scenario: &Scenario, expected: Wide) {
    let found = wide(scenario.arena().size());
    assert!(distance(found, expected) < 0.05, "{found:?} is not {expected:?}");
}

#[test]
fn a_map_in_any_usual_system_has_its_size_on_the_ground() {
    // At 60 degrees north, a degree is 55,800 m of longitude and 111,412 m of latitude.
    let northing = |latitude: f64| 6_378_137.0 * (45.0 + latitude / 2.0).to_radians().tan().ln();
    let (south, north) = (northing(59.995), northing(60.005));
    let cases = [
        ("urn:ogc:def:crs:EPSG::3857", [1e6, south], [1113.1949, north - south], [558.0, 1114.12]),
        ("EPSG:900913", [1e6, south], [1113.1949, north - south], [558.0, 1114.12]),
        ("urn:ogc:def:crs:EPSG::4674", [-46.6, -60.005], [0.01, 0.01], [558.0, 1114.12]),
        ("urn:ogc:def:crs:EPSG::4979", [13.4, 59.995], [0.01, 0.01], [558.0, 1114.12]),
        ("urn:ogc:def:crs:OGC:1.3:CRS84", [13.4, 59.995], [0.01, 0.01], [558.0, 1114.12]),
        ("urn:ogc:def:crs:EPSG::2263", [989_791.0, 212_522.0], [3937.0, 393.7], [1200.0, 120.0]),
        ("EPSG:2222", [700_000.0, 900_000.0], [1000.0, 100.0], [304.8, 30.48]),
        ("EPSG:25833", [391_410.0, 5_817_854.0], [200.0, 100.0], [200.0, 100.0]),
    ];
    for (system, corner, size, expected) in cases {
        let map = triangle(system, corner, size);
        let read = load("", &map).unwrap();
        assert_size(&read, expected);
        assert_eq!(read.warnings(), [""; 0], "{system}");
        assert_size(&with_map(&read.to_toml("m"), map.as_bytes()).unwrap(), expected);
    }
    assert_size(&load("", "SRID=2222;POLYGON ((0 0, 1000 0, 0 100))").unwrap(), [304.8, 30.48]);
    assert_size(&load("units = 'feet'", "POLYGON ((0 0, 1000 0, 0 100))").unwrap(), [304.8, 30.48]);
}

#[test]
fn a_map_across_the_date_line_is_one_small_field() {
    let map = "POLYGON ((179.995 59.995, 180 59.995, 180 60))\nPOLYGON ((-180 60, -179.995 60, -180 60.005))";
    assert_size(&load("", map).unwrap(), [558.0, 1114.12]);
}

#[test]
fn a_system_that_cannot_be_converted_is_named() {
    let of = |system| triangle(system, [1e6, 6e6], [200.0, 100.0]);
    let refusal = load("", of("urn:ogc:def:crs:EPSG::3395")).unwrap_err().cause;
    assert!(refusal.contains("EPSG:3395") && refusal.contains("ogr2ogr"), "{refusal}");
    assert!(load("", of("ESRI:102718")).unwrap_err().cause.contains("ESRI:102718 is unknown"));
    assert!(load("", of("EPSG:4807")).unwrap_err().cause.contains("EPSG:4807"));
    for compound in ["EPSG:2263+6360", "urn:ogc:def:crs,crs:EPSG::2263,crs:EPSG::6360"] {
        assert_size(&load("", of(compound)).unwrap(), [60.96, 30.48]);
    }
    let overruled = load("units = 'metres'", of("EPSG:3857")).unwrap();
    assert_size(&overruled, [200.0, 100.0]);
}

#[test]
fn heights_measures_and_empty_polygons_change_nothing() {
    let plain = "POLYGON ((0 0, 30 0, 0 20, 0 0))";
    let geojson = |corners: &str| {
        format!(r#"{{"type": "MultiPolygon", "coordinates": [[[]], [{corners}], []]}}"#)
    };
    let maps = [
        "SRID=25833;POLYGON((0 0 1,30 0 1,0 20 1,0 0 1))",
        "POLYGON((0 0 1 2,30 0 1 2,0 20 1 2,0 0 1 2))",
        "POLYGONM((0 0 1,30 0 1,0 20 1,0 0 1))",
        "MULTIPOLYGON ZM (((0 0 1 2, 30 0 1 2, 0 20 1 2, 0 0 1 2)))",
        "GEOMETRYCOLLECTION(POLYGON EMPTY,POLYGON((0 0 1,30 0 1,0 20 1,0 0 1)))",
        &format!("{plain}\nPOLYGON EMPTY\n"),
        &format!("SRID=25833;POLYGON EMPTY\nSRID=25833;{plain}\nSRID=25833;POLYGON Z EMPTY"),
        &geojson("[[0, 0, 1, 2], [30, 0, 1, 2], [0, 20, 1, 2]]"),
    ];
    let expected = load("", plain).unwrap();
    for map in maps {
        let read = load("polygons = 'walkable'", map).unwrap();
        assert_eq!(read.arena().obstacles(), expected.arena().obstacles(), "{map}");
    }
}

#[test]
fn a_file_of_another_kind_is_called_what_it_is() {
    let cases: [(&[u8], &str); 6] = [
        (b"WKT,id\n\"POLYGON ((0 0,30 0,0 20,0 0))\",1\n", "a CSV table"),
        (b"type,id,WKT\nhall,1,\"POLYGON ((0 0,30 0,0 20,0 0))\"\n", "a CSV table"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "PNG picture cannot be read"),
        (b"<?xml version=\"1.0\"?>\n<map tilewidth=\"16\"><data>1,0,1</data></map>", "Tiled map"),
        (br#"{"layers": [{"data": [1,0,1]}], "tilewidth": 16, "type": "map"}"#, "Tiled map"),
        (b"POLYGON ((0 0,30 0,0 twenty,0 0))", "cannot be read"),
    ];
    for (map, expected) in cases {
        let cause = load("", map).unwrap_err().cause;
        assert!(cause.contains(expected) && !cause.contains("UTF-8"), "{cause}");
    }
    assert!(!load("", "POLYGON ((0 0,30 0,0 20 9,0 0))").unwrap_err().cause.contains("ambiguous"));
}
