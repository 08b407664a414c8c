//! How far navigators walk between random places, against the shortest path:
//!
//!     cargo run --release -p dainte-sim --example trips -- level.map building.wkt picture.png=0.05
//!
//! Each map gets 100 trips, and a number after `=` is its scale. With no map, there is one trip on
//! each of 1,000 random levels.

use dainte_sim::definition::{
    BaseDefinition, MapFile, PolygonDefinition, ScenarioDefinition, TeamDefinition,
};
use dainte_sim::random::Key;
use dainte_sim::{Command, Match, Point, Registry, Scenario, Waypoint};
use std::error::Error;
use std::time::Instant;

const BODY_RADIUS: f32 = 0.2;
/// It has arrived within this many metres.
const NEAR: f32 = 0.3;

fn one_walker() -> ScenarioDefinition {
    let (mut definition, mut walker) = (ScenarioDefinition::default(), TeamDefinition::default());
    (definition.game.rules, definition.game.duration) = ("none".into(), 100_000.0);
    definition.game.body_radius = BODY_RADIUS.into();
    (walker.players, walker.brain) = (Some(1), Some("navigator".into()));
    walker.base = Some(BaseDefinition::Anywhere);
    walker.stats.insert("walk_speed", 1.34);
    definition.teams = [("walker", walker)].into();
    definition
}

/// Blocks and thin walls at any angle, which overlap each other and leave gaps of every width.
fn random_level(key: Key) -> ScenarioDefinition {
    let mut level = one_walker();
    (level.arena.width, level.arena.height) = (Some(30.0), Some(30.0));
    for index in 0..10 + key.below(40) as u64 {
        let number = |purpose| key.with(index).purpose(purpose).uniform() as f32;
        let centre = Point::new(number("x"), number("y")) * 30.0;
        let direction = Point::at_heading(f64::from(number("angle")) * 180.0);
        let along = direction * (0.5 + 5.0 * number("length"));
        let aside = direction.left()
            * (0.05 + 2.0 * number("width") * number("thinness") * number("thinner"));
        let corners = [
            centre - along - aside,
            centre + along - aside,
            centre + along + aside,
            centre - along + aside,
        ];
        level
            .arena
            .obstacles
            .push(PolygonDefinition::new(corners.map(|corner| [corner.x.into(), corner.y.into()])));
    }
    level
}

/// What it walked over the shortest path's length, which is infinite if it did not arrive.
fn trip(scenario: &Scenario, key: Key) -> Result<f32, Box<dyn Error>> {
    let (arena, size) = (scenario.arena(), scenario.arena().size());
    let random = (0..).map(|index| {
        Point::new(key.with(index).for_player(0) * size.x, key.with(index).for_player(1) * size.y)
    });
    let mut places = random.filter(|&place| arena.has_room(place, BODY_RADIUS + 0.03));
    let pairs = std::iter::from_fn(|| places.next().zip(places.next()))
        .filter(|(from, to)| from.distance(*to) > 3.0);
    let mut joined =
        pairs.filter_map(|(from, to)| Some((from, to, scenario.shortest_path(from, to)?)));
    let (position, goal, path) = joined.next().ok_or("the places never end")?;
    let shortest: f32 = path.windows(2).map(|ends| ends[0].distance(ends[1])).sum();

    let mut game = Match::new(scenario, key.bits());
    game.command(Command::Place {
        player: 0,
        position,
        heading: Point::at_heading(key.uniform() * 360.0),
    })?;
    game.command(Command::Mission { player: 0, goal: Some(Waypoint::new(goal, NEAR)) })?;
    let (mut here, mut walked) = (position, 0.0);
    while here.distance(goal) > NEAR {
        if game.world().time() > f64::from(shortest) + 20.0 {
            eprintln!("a walker from {position:?} to {goal:?} got only to {here:?}");
            return Ok(f32::INFINITY);
        }
        game.step();
        let next = game.world().player(0).ok_or("the walker is gone")?.position;
        (walked, here) = (walked + here.distance(next), next);
    }
    Ok((walked + here.distance(goal)) / shortest)
}

fn report(name: &str, mut ratios: Vec<f32>) {
    ratios.sort_by(f32::total_cmp);
    let (trips, arrived) = (ratios.len(), ratios.iter().filter(|ratio| ratio.is_finite()).count());
    println!(
        "{name}: {arrived} of {trips} arrive; median {:.3}, worst {:.3}",
        ratios[trips / 2],
        ratios[trips - 1]
    );
}

fn main() -> Result<(), Box<dyn Error>> {
    let registry = Registry::default();
    for argument in std::env::args().skip(1) {
        let (path, scale) = argument
            .split_once('=')
            .map_or((&*argument, None), |(path, scale)| (path, Some(scale)));
        let mut level = one_walker();
        level.arena.map =
            Some(MapFile::from_bytes(path, &std::fs::read(path)?, &level.arena, |name| {
                std::fs::read(name)
            })?);
        level.arena.scale = scale.map(str::parse).transpose()?;
        let (scenario, started) = (Scenario::new(&level, &registry)?, Instant::now());
        scenario.make_paths(|_| {});
        let name = format!(
            "{path} ({} corners, paths in {:.2?})",
            scenario.arena().corners(),
            started.elapsed()
        );
        report(
            &name,
            (0..100).map(|seed| trip(&scenario, Key::new(seed))).collect::<Result<_, _>>()?,
        );
    }
    if std::env::args().len() == 1 {
        let on_level = |seed| {
            trip(
                &Scenario::new(&random_level(Key::new(seed)), &registry)?,
                Key::new(seed).purpose("trip"),
            )
        };
        report("random levels", (0..1000).map(on_level).collect::<Result<_, _>>()?);
    }
    Ok(())
}
