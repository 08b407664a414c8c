//! The walls of a Tiled map are those that Tiled draws. Each map is 8 by 8 tiles of 10 pixels.

use crate::*;

const TILESET: &str = r#"tilewidth="10" tileheight="10""#;
const COLLIDES: &str =
    r#"<properties><property name="collides" type="bool" value="true"/></properties>"#;

fn tmx(inner: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="8" height="8" tilewidth="10" tileheight="10">{inner}</map>"#
    )
}

fn tileset(attributes: &str, inner: &str) -> String {
    format!(r#"<tileset firstgid="1" {TILESET} {attributes}>{inner}</tileset>"#)
}

/// A layer whose bottom row starts with these tiles.
fn layer(name: &str, inner: &str, tiles: &[u32]) -> String {
    let mut all = [0; 64];
    all[56..][..tiles.len()].copy_from_slice(tiles);
    let data = all.map(|tile| tile.to_string()).join(",");
    format!(
        r#"<layer name="{name}" width="8" height="8">{inner}<data encoding="csv">{data}</data></layer>"#
    )
}

fn walls(objects: &str) -> String {
    format!(r#"<objectgroup name="Walls">{objects}</objectgroup>"#)
}

fn read(keys: &str, map: &str) -> Result<Scenario, InputError> {
    let load = |name: &str| {
        match name {
        "maps/level" => Ok(map.into()),
        "maps/parts/marked.tsx" => Ok(format!(r#"<tileset {TILESET}><tile id="1">{COLLIDES}</tile></tileset>"#).into_bytes()),
        "maps/parts/crate.tx" => Ok(r#"<template><tileset firstgid="1" source="marked.tsx"/><object gid="2" width="10" height="10"/></template>"#.into()),
        "maps/pillar.tj" => Ok(r#"{"object": {"name": "pillar", "width": 10, "height": 10, "ellipse": true}}"#.into()),
        _ => Err(std::io::ErrorKind::NotFound.into()),
    }
    };
    let text =
        format!("arena.map = 'maps/level'\ngame.rules = 'none'\nteams.a.players = 1\n{keys}");
    Scenario::from_toml_with_map("test.toml", &text, &Registry::default(), load)
}

/// The box round each obstacle as left, bottom, right and top, and the area of them all.
fn found(level: &Scenario) -> (Vec<[f32; 4]>, f64) {
    let rings = || level.arena().obstacles().iter().flatten();
    let grown = |[left, bottom, right, top]: [f32; 4], at: &Point| {
        [left.min(at.x), bottom.min(at.y), right.max(at.x), top.max(at.y)]
    };
    let round = |ring: &Vec<Point>| {
        ring.iter().fold([99.0, 99.0, -99.0, -99.0], grown).map(|at| (at * 100.0).round() / 100.0)
    };
    let mut boxes: Vec<_> = rings().map(round).collect();
    boxes.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let twice = |ring: &Vec<Point>| {
        sides(&Vec::from_iter(ring.iter().copied().map(wide)))
            .map(|[a, b]| turn([0.0; 2], a, b))
            .sum::<f64>()
    };
    (boxes, rings().map(twice).sum::<f64>().abs() / 2.0)
}

/// Also as a run keeps the map, which is without the files that it names.
#[track_caller]
fn assert_walls(inner: &str, boxes: &[[f32; 4]]) {
    let level = read("", &tmx(inner)).unwrap();
    assert_eq!(found(&level).0, boxes, "{inner}");
    let stored =
        with_map(&level.to_toml("level"), level.arena().map().unwrap().1.as_bytes()).unwrap();
    assert_eq!(found(&stored).0, boxes, "{inner}");
}

const FIRST: [f32; 4] = [0.0, 0.0, 1.0, 1.0];
const THIRD: [f32; 4] = [2.0, 0.0, 3.0, 1.0];

#[test]
fn a_layer_is_walls_by_a_whole_word_that_is_not_denied() {
    let beside = |name, inner| layer("Collision", "", &[1]) + &layer(name, inner, &[0, 0, 1]);
    for name in ["Wallpaper", "Decor (no collision)", "NonSolid", "nocollision", "Wall shadows"] {
        assert_walls(&beside(name, ""), &[FIRST]);
    }
    for name in ["InnerWalls", "innerwalls", "tree_collision", "Obstacles 2"] {
        assert_walls(&beside(name, ""), &[FIRST, THIRD]);
    }
    assert_walls(&beside("Walls", &COLLIDES.replace("true", "false")), &[FIRST]);
    assert_walls(&(layer("Layer", COLLIDES, &[1]) + &layer("Layer", "", &[0, 0, 1])), &[FIRST]);
}

#[test]
fn tiles_that_are_marked_block_in_any_layer_and_then_only_they() {
    let marked = tileset("", &format!(r#"<tile id="1">{COLLIDES}</tile>"#));
    for set in [&marked, r#"<tileset firstgid="1" source="parts/marked.tsx"/>"#] {
        for name in ["World", "Walls"] {
            assert_walls(&format!("{set}{}", layer(name, "", &[1, 1, 2])), &[THIRD]);
        }
    }
    let old = r#"{"orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 10, "tileheight": 10, "properties": {"coordinates": 1},
        "tilesets": [{"firstgid": 1, "tileproperties": {"1": {"collides": true}}}], "layers": [{"name": "World", "properties": {}, "width": 2, "height": 1, "data": [2, 1]}]}"#;
    assert_eq!(found(&read("", old).unwrap()).0, [FIRST]);
}

#[test]
fn a_tiles_collision_shape_flips_with_it() {
    let set = tileset(
        "",
        r#"<tile id="0"><objectgroup><object x="0" y="0" width="5" height="2"/></objectgroup></tile>"#,
    );
    for (flags, shape) in [
        (0, [0.0, 0.8, 0.5, 1.0]),
        (4, [0.5, 0.8, 1.0, 1.0]),
        (2, [0.0, 0.0, 0.5, 0.2]),
        (5, [0.8, 0.5, 1.0, 1.0]),
    ] {
        assert_walls(&(set.clone() + &layer("World", "", &[flags << 29 | 1])), &[shape]);
    }
}

#[test]
fn an_object_that_shows_a_tile_is_placed_by_its_tileset() {
    let object = walls(r#"<object gid="1" x="40" y="40" width="20" height="20"/>"#);
    assert_walls(&(tileset(r#"objectalignment="center""#, "") + &object), &[[3.0, 3.0, 5.0, 5.0]]);
    assert_walls(&(tileset(r#"objectalignment="topleft""#, "") + &object), &[[4.0, 2.0, 6.0, 4.0]]);
    let sizeless = walls(r#"<object gid="1" x="40" y="40"/>"#);
    assert_walls(
        &(tileset("", r#"<tileoffset x="10" y="10"/>"#) + &sizeless),
        &[[5.0, 3.0, 6.0, 4.0]],
    );
}

#[test]
fn an_object_has_what_its_template_gives_it() {
    assert_walls(
        r#"<objectgroup><object template="parts/crate.tx" x="40" y="40" width="20" height="20"/></objectgroup>"#,
        &[[4.0, 4.0, 6.0, 6.0]],
    );
    let pillar = read(
        "",
        &tmx(&walls(r#"<object template="pillar.tj" x="20" y="20" width="40" height="40"/>"#)),
    )
    .unwrap();
    assert!((found(&pillar).1 - 12.57).abs() < 0.2 && pillar.arena().place_names() == ["pillar"]);
    assert!(
        read("", &tmx(&walls(r#"<object template="gone.tx"/>"#)))
            .unwrap_err()
            .cause
            .contains("gone.tx")
    );
}

#[test]
fn markers_and_labels_are_no_walls_and_an_object_of_that_class_is_one_anywhere() {
    let object =
        |x: u32, label: &str| format!(r#"<object {label} x="{x}" y="70" width="10" height="10"/>"#);
    assert_walls(
        &walls(&(object(0, r#"name="wall""#) + &object(20, r#"name="zombie""#))),
        &[FIRST],
    );
    assert_walls(
        &walls(&(object(0, r#"name="rock""#) + &object(20, r#"type="PlayerSpawn""#))),
        &[FIRST],
    );
    assert_walls(
        &format!("<objectgroup>{}{}</objectgroup>", object(0, r#"type="wall""#), object(20, "")),
        &[FIRST],
    );
    assert_walls(
        &walls(r#"<object x="10" y="10" width="60" height="20"><text>Gate</text></object>"#),
        &[],
    );
}

#[test]
fn a_capsule_has_round_ends_and_a_flat_rectangle_is_a_line() {
    let capsule = read(
        "",
        &tmx(&walls(r#"<object x="10" y="20" width="60" height="20"><capsule/></object>"#)),
    )
    .unwrap();
    assert!((found(&capsule).1 - 11.14).abs() < 0.05);
    assert_walls(
        &walls(r#"<object x="10" y="40" width="60" height="0"/>"#),
        &[[0.95, 3.95, 7.05, 4.05]],
    );
}

#[test]
fn an_infinite_map_is_as_large_as_what_is_drawn_unless_it_is_read_plainly() {
    let map = tmx(
        r#"<layer name="Walls"><data encoding="csv"><chunk x="-4" y="0" width="4" height="3">0,0,0,0, 0,1,0,0, 0,0,0,1</chunk></data></layer>
        <layer name="Empty" width="8" height="8"><data encoding="csv"/></layer>"#,
    );
    let map = map.replace("<map", r#"<map infinite="1""#);
    assert_eq!(read("", &map).unwrap().arena().size(), Point::new(3.0, 2.0));
    assert_eq!(read("arena.tilesets = false", &map).unwrap().arena().size(), Point::new(4.0, 3.0));
}

#[test]
fn what_cannot_serve_is_refused_in_tileds_terms() {
    for (keys, inner, cause) in [
        ("", r#"<imagelayer name="Collision"/>"#.to_owned(), "is a picture"),
        (
            "",
            walls(r#"<object x="10" y="10"><polygon points="0,0 40,30 40,0 0,20"/></object>"#),
            "from (10, 10)",
        ),
        (
            "teams.a.route = ['patrol']",
            walls(r#"<object name="patrol"><polyline points="0,0 60,9"/></object>"#),
            "is a line",
        ),
    ] {
        let error = read(keys, &tmx(&inner)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
