//! Dainte's values as Godot's.

use dainte_sim::brain::NOBODY;
use dainte_sim::internal::replay::Header;
use dainte_sim::{Event, Item, Match, Player, Point};
use godot::prelude::*;

pub fn vector(point: Point) -> Vector2 {
    Vector2::new(point.x, point.y)
}

pub fn point(vector: Vector2) -> Point {
    Point::new(vector.x, vector.y)
}

/// Nobody is -1.
fn id(player: Option<u32>) -> Variant {
    player.filter(|&id| id != NOBODY).map_or(-1, i64::from).to_variant()
}

fn dictionary<'a>(entries: impl IntoIterator<Item = (&'a str, Variant)>) -> VarDictionary {
    let mut all = VarDictionary::new();
    entries.into_iter().for_each(|(key, value)| all.set(key, &value));
    all
}

pub fn named<'a>(numbers: impl Iterator<Item = (&'a str, impl Into<f64>)>) -> VarDictionary {
    dictionary(numbers.map(|(name, number)| (name, number.into().to_variant())))
}

pub fn player(game: &Match, player: &Player) -> VarDictionary {
    let world = game.world();
    let team = &world.scenario().teams()[player.team];
    let [red, green, blue] = team.colour;
    dictionary([
        ("id", id(Some(player.id))),
        ("team", team.name.to_variant()),
        ("side", world.scenario().sides()[team.side].to_variant()),
        ("class", team.class().unwrap_or_default().to_variant()),
        ("colour", Color::from_rgba8(red, green, blue, u8::MAX).to_variant()),
        ("position", vector(player.position).to_variant()),
        ("heading", vector(player.heading).to_variant()),
        ("velocity", vector(player.velocity).to_variant()),
        ("wish", vector(game.wish(player.id).unwrap_or_default().velocity).to_variant()),
        ("target", id(player.target)),
        ("is_frozen", player.frozen.to_variant()),
        ("states", named(world.state_of(player.id)).to_variant()),
        ("cooldowns", named(world.cooldowns_of(player.id)).to_variant()),
    ])
}

pub fn item(header: &Header, item: &Item) -> VarDictionary {
    let kind = header.board.as_ref().map_or("", |board| &board.items[item.kind]);
    dictionary([
        ("kind", kind.to_variant()),
        ("position", vector(item.position).to_variant()),
        ("velocity", vector(item.velocity).to_variant()),
        ("carrier", id(item.carrier)),
    ])
}

pub fn event(header: &Header, event: &Event) -> VarDictionary {
    dictionary([
        ("kind", format!("{:?}", event.kind).to_lowercase().to_variant()),
        ("name", header.name_of(event).unwrap_or_default().to_variant()),
        ("player", id(Some(event.player))),
        ("by", id(event.by)),
        ("position", vector(event.position).to_variant()),
    ])
}
