//! The network brain against a plain version of its senses and its layers.

use crate::*;
use dainte_sim::Role;
use dainte_sim::internal::Controller;
use std::collections::BTreeMap;

const SHAPE: &str =
    "{ hidden = [7, 5], enemies = 3, mates = 2, rays = 6, signals = 2, memory = 1 }";
const RANGE: f64 = 12.0;

/// Both teams are networks with random weights, among some walls.
fn random_networks(seed: u64, runners: u32) -> (Scenario, Vec<Vec<Wide>>) {
    let dice = &mut Dice::new(seed);
    let obstacles = random_obstacles(dice, 5, 30.0, 10.0);
    let team = format!(
        "brain = 'network', network = {SHAPE}, base = 'anywhere', stats.long_range = {RANGE}"
    );
    let mut stirred = scenario(&format!(
        "arena.obstacles = {obstacles:?}
        game = {{ duration = 3, convert = 'adopt' }}
        teams = {{ taggers = {{ players = 6, {team} }}, runners = {{ players = {runners}, {team} }} }}"
    ));
    for index in 0..2 {
        let stats = &stirred.teams()[index].stats;
        let mut values = stats.values().to_vec();
        values[stats.find("weights").unwrap().1]
            .iter_mut()
            .for_each(|weight| *weight += dice.within(-0.3, 0.3));
        stirred = stirred.with_stats(index, stats.with_values(values).unwrap());
    }
    (stirred, obstacles)
}

/// Dense layers as PyTorch lays them out, summed in the brain's own order.
fn plain_layers(scenario: &Scenario, team: usize, inputs: &[f32]) -> Vec<f32> {
    let stats = &scenario.teams()[team].stats;
    let (sizes, mut weights) =
        (stats.network().unwrap().sizes(), &stats.values()[stats.find("weights").unwrap().1]);
    let mut values = inputs.to_vec();
    for (layer, &units) in sizes[1..].iter().enumerate() {
        let rows = weights.split_off(..units * values.len()).unwrap().chunks(values.len());
        let sum = |(row, &bias): (&[f64], &f64)| {
            row.iter()
                .zip(&values)
                .fold(bias as f32, |sum, (&weight, value)| sum + value * weight as f32)
        };
        let sums = rows.zip(weights.split_off(..units).unwrap()).map(sum);
        values = sums.map(|sum| if layer + 2 < sizes.len() { sum.max(0.0) } else { sum }).collect();
    }
    values
}

/// What a player should sense of others and of walls, by the inputs' names.
fn plain_senses(game: &Match, me: &Player, obstacles: &[Vec<Wide>]) -> BTreeMap<String, f64> {
    let walls = || obstacles.iter().flat_map(|polygon| sides(polygon));
    let (here, mut senses) = (wide(me.position), BTreeMap::new());
    for (kind, count, is_enemy) in [("enemy", 3, true), ("mate", 2, false)] {
        let mut seen: Vec<_> = game
            .world()
            .players()
            .filter(|other| other.id != me.id && me.role.opposes(other.role) == is_enemy)
            .collect();
        seen.retain(|other| {
            distance(here, wide(other.position)) < RANGE
                && !walls().any(|wall| segments_cross(wall, [here, wide(other.position)]))
        });
        seen.sort_by(|a, b| {
            distance(here, wide(a.position)).total_cmp(&distance(here, wide(b.position)))
        });
        for place in 0..count {
            let values = seen.get(place).map_or([0.0; 5], |other| {
                let (way, speed) = (other.position - me.position, other.velocity / 6.0);
                let near = 1.0 - way.length() / RANGE as f32;
                [
                    me.heading.dot(way.unit()),
                    me.heading.cross(way.unit()),
                    near,
                    me.heading.dot(speed),
                    me.heading.cross(speed),
                ]
            });
            for (part, value) in ["forward", "left", "near", "velocity.forward", "velocity.left"]
                .into_iter()
                .zip(values)
            {
                senses.insert(format!("{kind}{}.{part}", place + 1), value.into());
            }
        }
    }
    let edges = [[0.0, 0.0], [50.0, 0.0], [50.0, 50.0], [0.0, 50.0]]
        .map(|corner: Wide| corner.map(|at| at + (at - 25.0) * 1e-7));
    for ray in 0..6 {
        let angle = (me.heading.heading() + 60.0 * f64::from(ray)).to_radians();
        let end = [here[0] + RANGE * angle.cos(), here[1] + RANGE * angle.sin()];
        let crossed =
            walls().chain(sides(&edges)).filter(|&wall| segments_cross(wall, [here, end]));
        let shares = crossed.map(|[a, b]| turn(a, b, here) / (turn(a, b, here) - turn(a, b, end)));
        senses.insert(format!("ray{}", ray + 1), 1.0 - shares.fold(1.0, f64::min));
    }
    senses.insert("role".into(), if me.role == Role::Tagger { 1.0 } else { -1.0 });
    senses.insert("time".into(), game.world().time() / 3.0);
    senses.insert("speed".into(), f64::from(me.velocity.length()) / 6.0);
    senses
}

#[test]
fn a_network_senses_the_nearest_in_sight_and_its_layers_are_those_of_pytorch() {
    let (mut checked, mut wrong) = (0, Vec::new());
    for (seed, runners) in [(1, 14), (2, 30), (3, 300)] {
        let (scenario, obstacles) = random_networks(seed, runners);
        let mut game = Match::new(&scenario, seed);
        for _ in 0..4 {
            steps(&mut game, 3);
            for me in game.world().players() {
                let values = game.network_values(me.id);
                let (inputs, outputs) = values.split_at(values.len() - 6);
                let numbers =
                    |values: &[(&str, f32)]| values.iter().map(|value| value.1).collect::<Vec<_>>();
                assert_eq!(numbers(outputs), plain_layers(&scenario, me.team, &numbers(inputs)));
                for (name, expected) in plain_senses(&game, &me, &obstacles) {
                    let found = inputs.iter().find(|input| input.0 == name).unwrap().1;
                    wrong.extend(
                        ((f64::from(found) - expected).abs() > 2e-3)
                            .then(|| format!("{name} of {}: {found}, not {expected}", me.id)),
                    );
                    checked += 1;
                }
            }
        }
    }
    assert!(
        checked > 10_000 && wrong.is_empty(),
        "{} of {checked}: {:#?}",
        wrong.len(),
        &wrong[..wrong.len().min(9)]
    );
}

#[test]
fn team_mates_hear_the_mean_of_each_others_signals_a_tick_later_and_memory_is_ones_own() {
    let mut game = Match::new(&random_networks(4, 9).0, 1);
    let value = |game: &Match, id, name: &str, is_output: bool| {
        let values = game.network_values(id);
        let mut named = values.iter().filter(|value| value.0 == name);
        (if is_output { named.next_back() } else { named.next() }).unwrap().1.clamp(-1.0, 1.0)
    };
    assert_eq!(value(&game, 0, "heard2", false), 0.0);
    let sent: Vec<_> = (0..15)
        .map(|id| (value(&game, id, "signal2", true), value(&game, id, "memory1", true)))
        .collect();
    game.step();
    assert!(game.events().is_empty() && sent[0] != sent[1]);
    for me in game.world().players() {
        let others: Vec<_> = game
            .world()
            .players()
            .filter(|other| other.team == me.team && other.id != me.id)
            .collect();
        let mean =
            others.iter().map(|other| sent[other.id as usize].0).sum::<f32>() / others.len() as f32;
        assert!((value(&game, me.id, "heard2", false) - mean).abs() < 1e-6);
        assert_eq!(value(&game, me.id, "memory1", false), sent[me.id as usize].1);
    }
}

#[test]
fn the_same_layers_outside_play_the_same_match_even_for_those_who_change_teams() {
    for (seed, runners) in [(5, 40), (6, 300)] {
        let scenario = random_networks(seed, runners).0;
        let controller = Controller::new(&scenario, &[1]).unwrap();
        let (mut inside, mut outside) = (Match::new(&scenario, seed), Match::new(&scenario, seed));
        let (seats, width) = (controller.seats().len(), controller.shape().inputs().len());
        let (mut inputs, mut active) = (vec![0.0; seats * width], vec![false; seats]);
        while !inside.is_over() {
            controller.observe(&outside, &mut inputs, &mut active);
            let actions: Vec<_> = inputs
                .chunks(width)
                .flat_map(|inputs| plain_layers(&scenario, 1, inputs))
                .collect();
            controller.act(&mut outside, &actions).unwrap();
            [&mut inside, &mut outside].into_iter().for_each(Match::step);
            assert!(
                inside
                    .world()
                    .players()
                    .map(|player| player.position)
                    .eq(outside.world().players().map(|player| player.position))
            );
        }
        assert!(active.iter().filter(|&&is_active| is_active).count() > 6, "nobody was converted");
        assert_eq!(inside.outcome(), outside.outcome());
    }
}

#[test]
fn the_first_weights_of_any_shape_follow_the_way_round_a_wall() {
    let arrived = |network: &str| {
        let level = scenario(&format!(
            "arena.obstacles = [[[20, 10], [30, 10], [30, 40], [20, 40], [20, 38], [28, 38], [28, 12], [20, 12]]]
            game = {{ rules = 'arrive', body_radius = 0.3 }}
            teams.walker = {{ players = 1, brain = 'network', network = {network}, base = {{ x = 24, y = 25, radius = 1 }}, route = [{{ x = 40, y = 25 }}] }}"
        ));
        mean_of(&level, 3, "arrived")
    };
    assert_eq!(
        [
            "{}",
            "{ hidden = [] }",
            "{ hidden = [2, 40, 3], rays = 0, memory = 8 }",
            "{ way = false }"
        ]
        .map(arrived),
        [1.0, 1.0, 1.0, 0.0]
    );
}

#[test]
fn in_a_custom_game_a_network_senses_its_states_and_only_the_wants_that_it_could_know() {
    let game = staged(
        "arena.obstacles = [[[14, 5], [15, 5], [15, 15], [14, 15]]]
        teams.blue = { players = 1, brain = 'network', network = { rays = 0, enemies = 0, mates = 0 } }
        teams.red = { players = 1 }
        [game]
        rules = 'custom'
        state.health = 80
        zones.home = { x = 10, y = 40, radius = 0.001 }
        wants = { fight = { to = 'red' }, rest = { to = 'home' } }",
        &[(10.0, 10.0, 0.0), (20.0, 10.0, 0.0)],
    );
    let senses: BTreeMap<_, _> = game.network_values(0).into_iter().collect();
    let found = [
        "state.health",
        "want.fight.near",
        "want.rest.forward",
        "want.rest.left",
        "want.rest.near",
    ]
    .map(|name| senses[name]);
    assert!(
        found
            .iter()
            .zip([0.5, 0.0, 0.0, 1.0, 0.25])
            .all(|(found, expected)| (found - expected).abs() < 1e-3),
        "{found:?}"
    );
}

#[test]
fn a_shape_that_cannot_be_is_refused_with_its_cause() {
    for (team, cause) in [
        ("network = {}", "the classic brain has no shape to choose"),
        (
            "brain = 'network', network = { memory = 5, signals = 4 }",
            "come to 9, over the limit of 8",
        ),
        ("brain = 'network', network.hidden = [16, 0]", "from 1 to 256"),
        ("brain = 'network', network.hidden = [1, 1, 1, 1, 1]", "at most 4 hidden layers"),
        ("brain = 'network', network.ray = 4", "did you mean \"rays\"?"),
        (
            "brain = 'network', stats.weights = [1, 2]",
            "needs 739 numbers, not 2, as this network has layers of [42, 16, 3]",
        ),
    ] {
        let error =
            Scenario::from_toml(&format!("teams.runners = {{ {team} }}"), &Registry::default())
                .unwrap_err()
                .to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_largest_network_plays_in_the_largest_game_and_no_tick_allocates() {
    let named = |line: &str| {
        (0..32).map(|index| line.replace('#', &index.to_string()) + "\n").collect::<String>()
    };
    let largest = scenario(&format!(
        "teams.red = {{ players = 3, brain = 'network', network = {{ hidden = [256, 256, 256, 256], enemies = 8, mates = 8, rays = 32, signals = 4, memory = 4 }} }}
        [game]\nrules = 'custom'\nitems.coin = {{}}\n{}{}",
        named("state.s# = 1"),
        named("wants.w# = { to = 'coin' }")
    ));
    let mut game = Match::new(&largest, 1);
    game.step();
    assert_eq!(allocation_counter::measure(|| steps(&mut game, 5)).count_total, 0);
}

#[test]
fn in_a_large_match_actions_reach_their_players_after_a_command() {
    let level = scenario(
        "arena = { width = 200, height = 200 }\ngame.rules = 'none'
        teams.a = { players = 300, brain = 'network', stats.turn_rate = 3600 }",
    );
    let controller = Controller::new(&level, &[0]).unwrap();
    let outputs = controller.shape().outputs().len();
    let mut game = Match::new(&level, 1);
    let is_to_move = |id: u32| id.is_multiple_of(7);
    let action_of = |&(id, _): &(u32, usize)| {
        (0..outputs).map(move |output| f32::from(output == 0 && is_to_move(id)))
    };
    let actions: Vec<_> = controller.seats().iter().flat_map(action_of).collect();
    for tick in 0..40 {
        // So many change places that the grid has to sort the players anew.
        for player in 0..300 {
            let key = Key::new(tick).with(player.into());
            let position =
                Point::new(key.for_player(0), key.for_player(1)) * 180.0 + Point::new(10.0, 10.0);
            game.command(Command::Place { player, position, heading: Point::new(1.0, 0.0) })
                .unwrap();
        }
        controller.act(&mut game, &actions).unwrap();
        game.step();
        assert!(
            game.world()
                .players()
                .all(|player| (player.velocity.length() > 0.0) == is_to_move(player.id))
        );
    }
}
