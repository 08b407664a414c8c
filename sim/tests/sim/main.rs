//! The simulation, tested through its public interface. One program, as each costs a link.

mod allocation;
mod arriving;
mod classic;
mod commands;
mod contact;
mod coordinates;
mod crowds;
mod custom;
mod defaults;
mod determinism;
mod examples;
mod fairness;
mod games;
mod host;
mod hostile;
mod levels;
mod maps;
mod navigator;
mod network;
mod own_games;
mod paths;
mod pictures;
mod players;
mod reference;
mod relevance;
mod replays;
mod settings;
mod steering;
mod tiled;
mod twins;

use dainte_sim::random::Key;
use dainte_sim::{Command, InputError, Match, Player, Point, Registry, Scenario};

fn scenario(text: &str) -> Scenario {
    dainte_sim::internal::check_every_frame();
    Scenario::from_toml(text, &Registry::default())
        .unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn with_map(text: &str, map: &[u8]) -> Result<Scenario, InputError> {
    dainte_sim::internal::check_every_frame();
    Scenario::from_toml_with_map("test.toml", text, &Registry::default(), |_| Ok(map.to_vec()))
}

/// Why a user's file with this scenario would be refused, or else an empty text.
fn refusal_of(scenario: &Scenario) -> String {
    scenario.lint().err().map_or(String::new(), |fault| fault.to_string())
}

/// A match with its first players put at `(x, y, heading)`.
fn staged(text: &str, places: &[(f32, f32, f64)]) -> Match {
    let mut game = Match::new(&scenario(text), 1);
    for (player, &(x, y, heading)) in (0..).zip(places) {
        let (position, heading) = (Point::new(x, y), Point::at_heading(heading));
        game.command(Command::Place { player, position, heading }).unwrap();
    }
    game
}

fn player(game: &Match, id: u32) -> Player {
    game.world().player(id).unwrap()
}

fn steps(game: &mut Match, count: u32) {
    (0..count).for_each(|_| game.step());
}

fn mean_of(scenario: &Scenario, matches: u64, metric: &str) -> f64 {
    let each =
        (0..matches).map(|seed| Match::new(scenario, seed).run().metrics.get(metric).unwrap());
    each.sum::<f64>() / matches as f64
}

/// Seeded random numbers for making test cases.
struct Dice(Key);

impl Dice {
    fn new(seed: u64) -> Self {
        Self(Key::new(seed))
    }

    fn within(&mut self, low: f64, high: f64) -> f64 {
        self.0 = self.0.with(0);
        low + (high - low) * self.0.uniform()
    }

    fn below(&mut self, count: usize) -> usize {
        self.within(0.0, count as f64) as usize
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

type Wide = [f64; 2];

fn wide(point: Point) -> Wide {
    [point.x.into(), point.y.into()]
}

fn distance(a: Wide, b: Wide) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

fn turn(a: Wide, b: Wide, c: Wide) -> f64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

fn segments_cross([a, b]: [Wide; 2], [c, d]: [Wide; 2]) -> bool {
    turn(a, b, c) * turn(a, b, d) < 0.0 && turn(c, d, a) * turn(c, d, b) < 0.0
}

fn sides(polygon: &[Wide]) -> impl Iterator<Item = [Wide; 2]> {
    (0..polygon.len()).map(|index| [polygon[index], polygon[(index + 1) % polygon.len()]])
}

/// Stars and thin walls in either winding, in the square of this `side` whose corner is at `shift`.
fn random_obstacles(dice: &mut Dice, count: usize, side: f64, shift: f64) -> Vec<Vec<Wide>> {
    let obstacle = |_| {
        let centre = [shift + dice.within(0.0, side), shift + dice.within(0.0, side)];
        let angle = dice.within(0.0, 7.0);
        let at = |angle: f64, radius: f64| {
            [centre[0] + radius * angle.cos(), centre[1] + radius * angle.sin()]
        };
        let mut corners: Vec<Wide> = if dice.below(2) == 0 {
            let (length, sliver) = (side / 5.0, dice.within(0.002, 0.02) / side);
            [0.0, sliver, std::f64::consts::PI, std::f64::consts::PI + sliver]
                .map(|a| at(angle + a, length))
                .into()
        } else {
            let corners = 4 + dice.below(6);
            let step = std::f64::consts::TAU / corners as f64;
            (0..corners)
                .map(|i| at(angle + step * i as f64, dice.within(0.02, 0.12) * side))
                .collect()
        };
        if dice.below(2) == 0 {
            corners.reverse();
        }
        corners
    };
    (0..count).map(obstacle).collect()
}
