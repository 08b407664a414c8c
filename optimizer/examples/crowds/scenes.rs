//! Doors and corridors, and what is measured in them. Bodies have a radius of 0.2 m and walk at 1.34 m/s.

use dainte::sim::{Match, Registry, Scenario};

/// Names and values, laid over the navigator's defaults.
pub type Stats = [(String, f64)];

fn scenario(setting: &str, teams: &[(&str, String)], stats: &Stats) -> Scenario {
    let stats: String = stats.iter().map(|(name, value)| format!(", {name} = {value}")).collect();
    let team = |(name, keys): &(&str, String)| {
        format!(
            "[teams.{name}]\nbrain = 'navigator'\nstats = {{ walk_speed = 1.34{stats} }}\n{keys}\n"
        )
    };
    let text = format!(
        "game.rules = 'arrive'\ngame.body_radius = 0.2\n{setting}\n{}",
        teams.iter().map(team).collect::<String>()
    );
    Scenario::from_toml(&text, &Registry::default()).expect("the scenes are sound")
}

pub struct Passage {
    /// Persons a metre a second, between the first tenth and the last. It is 0 if they do not get through.
    pub flow: f64,
    /// The longest time in seconds for which nobody got through.
    pub longest_pause: f64,
}

/// A crowd leaves a room by a door in a wall that is `thickness` metres thick.
pub fn door(width: f64, thickness: f64, players: usize, stats: &Stats, seed: u64) -> Passage {
    let (low, high, far) = (6.0 - width / 2.0, 6.0 + width / 2.0, 12.0 + thickness);
    let setting = format!(
        "game.duration = 600\narena = {{ width = 22, height = 12, obstacles = [
            [[12, 0], [{far}, 0], [{far}, {low}], [12, {low}]], [[12, {high}], [{far}, {high}], [{far}, 12], [12, 12]]] }}"
    );
    let crowd = format!(
        "players = {players}\nbase = [[1, 1], [11, 1], [11, 11], [1, 11]]\nroute = [{{ x = 20, y = 6, radius = 2 }}]"
    );
    let (mut game, mut times) =
        (Match::new(&scenario(&setting, &[("crowd", crowd)], stats), seed), Vec::new());
    while !game.is_over() {
        game.step();
        let inside =
            game.world().players().filter(|player| f64::from(player.position.x) < far).count();
        times.resize(times.len().max(players - inside), game.world().time());
    }
    if times.len() < players {
        return Passage { flow: 0.0, longest_pause: f64::INFINITY };
    }
    let (first, last) = (players / 10, players - players / 10);
    let longest_pause = times.windows(2).map(|pair| pair[1] - pair[0]).fold(0.0, f64::max);
    Passage { flow: (last - first) as f64 / (times[last] - times[first]) / width, longest_pause }
}

/// The density and the speed along a corridor, in its middle, from 8 s to 16 s after it was filled.
/// The thinning at the crowd's front has not got there by then.
pub fn corridor(width: f64, density: f64, stats: &Stats, seed: u64) -> (f64, f64) {
    let (length, window) = (70.0, 24.0..44.0);
    let setting = format!("game.duration = 16\narena = {{ width = 1000, height = {width} }}");
    let crowd = format!(
        "players = {:.0}\nheading = 0\nbase = [[0, 0], [{length}, 0], [{length}, {width}], [0, {width}]]\nroute = [{{ x = 999, y = {} }}]",
        density * length * width,
        width / 2.0
    );
    let mut game = Match::new(&scenario(&setting, &[("crowd", crowd)], stats), seed);
    let (mut frames, mut seen, mut speeds) = (0.0, 0.0, 0.0);
    while !game.is_over() {
        game.step();
        if game.world().time() > 8.0 {
            frames += 1.0;
            for player in
                game.world().players().filter(|player| window.contains(&player.position.x))
            {
                (seen, speeds) = (seen + 1.0, speeds + f64::from(player.velocity.x));
            }
        }
    }
    (seen / frames / width / f64::from(window.end - window.start), speeds / seen)
}

/// The seconds until two crowds at 2 persons a square metre have passed each other, up to 400.
pub fn counterflow(width: f64, stats: &Stats, seed: u64) -> f64 {
    let crowd = |from: f64, goal: f64| {
        let (to, half) = (from + 15.0, width / 2.0);
        format!(
            "players = {:.0}\nbase = [[{from}, 0], [{to}, 0], [{to}, {width}], [{from}, {width}]]\nroute = [{{ x = {goal}, y = {half}, radius = {half} }}]",
            30.0 * width
        )
    };
    let setting = format!("game.duration = 400\narena = {{ width = 50, height = {width} }}");
    let mut game = Match::new(
        &scenario(&setting, &[("east", crowd(3.0, 49.0)), ("west", crowd(32.0, 1.0))], stats),
        seed,
    );
    game.run();
    game.world().time()
}

/// Weidmann's speed for a density (Transporttechnik der Fussgaenger, 1993).
pub fn weidmann(density: f64) -> f64 {
    1.34 * (1.0 - libm::exp(-1.913 * (1.0 / density - 1.0 / 5.4)))
}
