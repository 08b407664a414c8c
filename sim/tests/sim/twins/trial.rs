//! Seeded random matches for a twin to predict.

use super::walls::{Side, sides_of};
use crate::{Dice, random_obstacles, scenario};
use dainte_sim::internal::{Options, Simd};
use dainte_sim::{Command, Match, Point, Scenario, Waypoint};

const SIMDS: [Simd; 3] = [Simd::Auto, Simd::Avx2, Simd::Baseline];

/// Gives the lines of a team's `stats` table that belong to its brain.
pub type BrainStats = fn(&mut Dice) -> String;

pub struct Trial {
    pub scenario: Scenario,
    pub seed: u64,
    pub sides: Vec<Side>,
    /// For each team.
    pub routes: Vec<Vec<Waypoint>>,
    /// Who is sent where at the spawn.
    pub missions: Vec<(u32, Waypoint)>,
}

/// Many small matches, and for each instruction set one that is large enough for the grid.
pub fn trials(brain: &str, stats: BrainStats) -> impl Iterator<Item = Trial> {
    let sizes = (0..60).map(|index| 8 + index % 45).chain([270, 300, 530]);
    (0..).zip(sizes).map(move |(seed, players)| Trial::random(seed, players, brain, stats))
}

impl Trial {
    fn random(seed: u64, players: usize, brain: &str, brain_stats: BrainStats) -> Self {
        let dice = &mut Dice::new(seed);
        let side = (dice.within(3.0, 6.0) * (players as f64).sqrt()).round();
        let most = if players < 256 { 8 } else { 30 };
        let count = if seed.is_multiple_of(4) { 0 } else { 2 + dice.below(most) };
        // They keep off the edges, where the kernel adds sides that the arena does not list.
        let obstacles = random_obstacles(dice, count, 0.7 * side, 0.15 * side);
        let mut text = format!(
            "arena = {{ width = {side}, height = {}, edge = '{}', obstacles = {obstacles:?} }}
             [game]\nrules = '{}'\nconvert = '{}'\ntick = {}\ntag_reach = {}\nbody_radius = {}\n",
            side + 3.0,
            dice.pick(&["turn-left", "turn-left", "respawn"]),
            dice.pick(&["freeze", "vampire"]),
            dice.pick(&["keep", "adopt"]),
            dice.pick(&[0.05, 0.1, 0.25]),
            dice.within(0.55, 1.0),
            dice.pick(&[0.0, 0.0, 0.1, 0.25]),
        );
        let few = players / 8;
        let teams = [
            ("a", "tagger", few),
            ("b", "runner", players - 5 * few),
            ("c", "tagger", few),
            ("d", "neutral", few),
            ("e", "runner", 2 * few),
        ];
        let mut routes = Vec::new();
        for (name, role, players) in teams {
            let legs = dice.pick(&[0, 0, 1, 3]);
            let route: Vec<_> = (0..legs).map(|_| random_waypoint(dice, side)).collect();
            text += &format!(
                "[teams.{name}]\nrole = '{role}'\nplayers = {players}\nbrain = '{brain}'
                 base = [[0, 0], [{side}, 0], [{side}, {side}], [0, {side}]]
                 category = {}\nroute = [{}]
                 spread = {{ long_range = 1, run_speed = 0.5, turn_rate = 20 }}
                 [teams.{name}.stats]\n{}{}",
                dice.below(3),
                route.iter().map(waypoint_toml).collect::<String>(),
                body_stats(dice),
                brain_stats(dice),
            );
            routes.push(route);
        }
        let sent = (0..players as u32).step_by(7).skip(dice.below(2));
        let missions = sent.map(|player| (player, random_waypoint(dice, side))).collect();
        let scenario = scenario(&text);
        Self { sides: sides_of(scenario.arena()), scenario, seed, routes, missions }
    }

    pub fn start(&self) -> Match {
        let options = Options::default().with_simd(SIMDS[self.seed as usize % SIMDS.len()]);
        let mut game = Match::with_options(&self.scenario, self.seed, options);
        for &(player, goal) in &self.missions {
            game.command(Command::Mission { player, goal: Some(goal) }).unwrap();
        }
        game
    }

    /// Fewer for a large match, as a twin looks at every pair of players.
    pub fn ticks(&self) -> u32 {
        if self.scenario.players() < 256 { 60 } else { 20 }
    }
}

fn body_stats(dice: &mut Dice) -> String {
    let long = dice.within(4.0, 18.0);
    let medium = long * dice.within(0.1, 0.7);
    format!(
        "long_range = {long}\nmedium_range = {medium}\nclose_range = {}\nwalk_speed = {}
         run_speed = {}\nturn_rate = {}\nstamina = {}\nrecovery = {}\n",
        medium * dice.within(0.1, 1.0),
        dice.within(0.5, 3.0),
        dice.within(3.0, 9.0),
        dice.within(7.0, 40.0).powi(2),
        dice.within(0.5, 5.0),
        dice.within(0.1, 2.0),
    )
}

fn random_waypoint(dice: &mut Dice, side: f64) -> Waypoint {
    let position = Point::new(dice.within(0.0, side) as f32, dice.within(0.0, side) as f32);
    Waypoint::new(position, dice.within(0.5, 5.0) as f32)
}

fn waypoint_toml(waypoint: &Waypoint) -> String {
    let [x, y, radius] = [waypoint.position.x, waypoint.position.y, waypoint.radius].map(f64::from);
    format!("{{ x = {x}, y = {y}, radius = {radius} }},")
}
