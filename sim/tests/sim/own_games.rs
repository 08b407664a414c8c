//! Games and brains that are written in Rust have all that those in a file have.

use crate::*;
use dainte_sim::brain::{Action, PlayerBrain, Senses};
use dainte_sim::definition::GameDefinition;
use dainte_sim::rules::{Referee, Rules};
use dainte_sim::{Enemies, EventKind, Metrics, World};

/// A hungry player eats a berry, which scores for its side.
#[derive(Clone)]
struct Picking;

impl Rules for Picking {
    const TAGS: bool = false;
    const ENEMIES: Enemies = Enemies::BySide;
    const EVENTS: &[&str] = &["ate"];

    fn declare(game: &mut GameDefinition) {
        game.state.insert("energy", 10.0);
        let berry = game.items.entry("berry");
        berry.count = 6;
        berry.returns = Some(2.0);
        let eat = game.wants.entry("eat");
        eat.to = Some("berry".into());
        eat.condition = Some("energy < 8".into());
    }

    fn new(_: &Scenario) -> Result<Self, String> {
        Ok(Self)
    }

    fn judge(&mut self, referee: &mut Referee<'_>) {
        let world = referee.world();
        for player in world.players() {
            referee.add_to_state(player.id, "energy", -0.125);
            let is_hungry = world.state(player.id, "energy") < Some(8.0);
            if is_hungry && referee.consume_near(player.id, "berry", 1.0) {
                referee.add_to_state(player.id, "energy", 5.0);
                referee.add_to_score(world.scenario().teams()[player.team].side, "score", 1.0);
                referee.announce(player.id, "ate");
            }
        }
    }

    fn observe(&mut self, _: &World) -> bool {
        false
    }

    fn measure(&self, _: &World, _: &mut Metrics) {}

    fn fitness(&self, _: &World, _: usize) -> Option<f64> {
        None
    }
}

#[test]
fn a_game_in_rust_with_states_items_and_wants_plays_as_it_does_from_a_file() {
    let field =
        "arena = { width = 30, height = 20, obstacles = [[[14, 4], [15, 4], [15, 16], [14, 16]]] }
        teams.pickers = { players = 1, base = 'anywhere' }\n[game]\nduration = 40";
    let registry = Registry::default().with_rules::<Picking>("picking");
    let in_rust = Scenario::from_toml(&format!("{field}\nrules = 'picking'"), &registry).unwrap();
    let in_file = scenario(&format!(
        "{field}\nrules = 'custom'\nstate.energy = 10\nitems.berry = {{ count = 6, returns = 2 }}
        wants.eat = {{ to = 'berry', if = 'energy < 8' }}
        on = [{{ do = 'energy -= 0.125' }},
            {{ near = 'berry', within = 1, if = 'energy < 8', do = ['energy += 5', 'side.score += 1', 'consume', 'event(ate)'] }}]"
    ));
    for seed in 0..10 {
        let mut game = Match::new(&in_rust, seed);
        let mut meals = 0.0;
        while !game.is_over() {
            game.step();
            meals +=
                game.events().iter().filter(|event| event.kind == EventKind::Named).count() as f64;
        }
        assert!(meals >= 5.0, "{meals}");
        let expected = Match::new(&in_file, seed).run().metrics;
        for (name, value) in
            [("pickers.score", meals), ("pickers.energy", 10.0 - 50.0 + 5.0 * meals)]
        {
            assert_eq!(game.outcome().metrics.get(name), Some(value), "{name}");
            assert_eq!(expected.get(name), Some(value), "{name} from the file");
        }
    }
}

/// Does one thing to player 0 in each tick.
#[derive(Clone)]
struct Chores;

impl Rules for Chores {
    const TAGS: bool = false;

    fn declare(game: &mut GameDefinition) {
        game.state.insert("done", 0.0);
        game.items.entry("parcel");
    }

    fn new(_: &Scenario) -> Result<Self, String> {
        Ok(Self)
    }

    fn judge(&mut self, referee: &mut Referee<'_>) {
        let has_worked = match referee.world().tick() {
            0 | 1 | 3 => referee.pick_up_near(0, "parcel", 100.0),
            2 => {
                referee.drop_carried(0);
                referee.scale_pace(0, 0.5);
                true
            }
            _ => referee.consume_carried(0),
        };
        referee.set_state(0, "done", has_worked.into());
    }

    fn observe(&mut self, _: &World) -> bool {
        false
    }

    fn measure(&self, _: &World, _: &mut Metrics) {}

    fn fitness(&self, _: &World, _: usize) -> Option<f64> {
        None
    }
}

#[test]
fn a_game_in_rust_has_items_carried_dropped_and_used_up() {
    let text = "game.rules = 'chores'\nteams.porters = { players = 1, brain = 'classic', base = { x = 25, y = 25, radius = 0 } }";
    let registry = Registry::default().with_rules::<Chores>("chores");
    let mut game = Match::new(&Scenario::from_toml(text, &registry).unwrap(), 1);
    let mut frames = Vec::new();
    for _ in 0..6 {
        game.step();
        let carriers: Vec<_> = game.world().items().map(|item| item.carrier).collect();
        let speed = player(&game, 0).velocity.length().round();
        frames.push((game.world().state(0, "done").unwrap(), carriers, speed));
    }
    let expected = [
        (1.0, vec![Some(0)], 2.0),
        (0.0, vec![Some(0)], 2.0),
        (1.0, vec![None], 2.0),
        (1.0, vec![Some(0)], 1.0),
        (1.0, vec![], 2.0),
        (0.0, vec![], 2.0),
    ];
    assert_eq!(frames, expected);
}

struct Watcher;

impl PlayerBrain for Watcher {
    fn decide(&self, senses: &mut Senses<'_>) -> Action {
        match senses.nearest_enemy() {
            Some(enemy) => Action::stand().with_target(enemy.player.id),
            None => Action::stand(),
        }
    }
}

#[test]
fn a_brain_of_ones_own_has_those_of_other_sides_as_its_enemies() {
    let team = |side: &str, x: u32| {
        format!(
            "{{ side = '{side}', brain = 'watcher', players = 1, base = {{ x = {x}, y = 25, radius = 0 }} }}"
        )
    };
    let text = format!(
        "game = {{ rules = 'custom', on = [{{ do = 'side.score += 1' }}] }}\nteams.a = {}\nteams.b = {}\nteams.c = {}\nteams.d = {}",
        team("red", 20),
        team("red", 21),
        team("blue", 25),
        team("green", 27)
    );
    let registry = Registry::default().with_brain("watcher", Watcher);
    let mut game = Match::new(&Scenario::from_toml(&text, &registry).unwrap(), 1);
    game.step();
    let targets: Vec<_> = game.world().players().map(|player| player.target).collect();
    assert_eq!(targets, [Some(2), Some(2), Some(3), Some(2)]);
}
