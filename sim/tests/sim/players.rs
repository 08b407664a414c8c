//! Navigators at their defaults do what a person would, in places where that is not the direct way.

use crate::*;

#[test]
fn those_who_meet_in_a_corridor_that_fits_one_all_arrive() {
    let two_ways = "['####################', '#..................#', '#....##########....#', \
        '#..................#', '#....##########....#', '####################']";
    let one_way = "['####################', '#....##########....#', '#....##########....#', \
        '#..................#', '#....##########....#', '####################']";
    for (grid, players) in [(two_ways, 1), (two_ways, 3), (one_way, 1), (one_way, 3)] {
        let team = |from: f64, to: f64| {
            format!(
                "{{ players = {players}, base = {{ x = {from}, y = 2.2, radius = 0.7 }}, route = [{{ x = {to}, y = 2.2, radius = 1 }}] }}"
            )
        };
        let level = scenario(&format!(
            "arena.grid = {grid}\ngame = {{ rules = 'arrive', body_radius = 0.3, duration = 180 }}\nteams.a = {}\nteams.b = {}",
            team(2.5, 17.5),
            team(17.5, 2.5)
        ));
        assert_eq!(mean_of(&level, 60, "arrived"), 1.0, "{players} a side in {grid}");
    }
}

#[test]
fn one_who_is_twice_as_fast_as_its_chaser_is_not_caught_on_an_empty_field() {
    for side in [30, 50] {
        let level = scenario(&format!(
            "arena = {{ width = {side}, height = {side} }}
            teams.brute = {{ players = 1, base = {{ x = 14, y = 14, radius = 2 }}, stats = {{ run_speed = 3, stamina = 100, view_angle = 360 }} }}
            teams.archer = {{ players = 1, base = {{ x = 6, y = 6, radius = 2 }}, stats = {{ stamina = 100, view_angle = 360 }} }}
            [game]\nrules = 'custom'\nbody_radius = 0.3
            wants.hunt = {{ for = 'brute', to = 'enemy' }}\nwants.flee = {{ for = 'archer', from = 'enemy', within = 6 }}
            on = [{{ for = 'brute', near = 'enemy', do = ['side.score += 1'] }}]"
        ));
        assert_eq!(mean_of(&level, 100, "brute.score"), 0.0, "on {side} m");
    }
}

#[test]
fn a_hunter_leaves_prey_that_it_hears_but_cannot_reach() {
    let arena = "arena = { width = 40, height = 20, obstacles = [[[[10, 7], [15, 7], [15, 13], [10, 13]], \
        [[10.3, 7.3], [14.7, 7.3], [14.7, 12.7], [10.3, 12.7]]]] }";
    let by_want = "rules = 'custom', wants.hunt = { for = 'wolf', to = 'enemy' }, \
        on = [{ for = 'wolf', near = 'enemy', do = ['other.tag', 'other.remove'] }]";
    for (game, wolf, sheep) in [
        (by_want, "side = 'pack'", "side = 'sheep'"),
        ("rules = 'vampire'", "role = 'tagger'", "role = 'runner'"),
    ] {
        let still = "players = 1, brain = 'navigator', stats = { walk_speed = 0, run_speed = 0 }";
        let level = scenario(&format!(
            "{arena}\ngame = {{ duration = 120, {game} }}
            teams.wolf = {{ {wolf}, players = 1, brain = 'navigator', base = {{ x = 8.5, y = 10, radius = 0.5 }} }}
            teams.caged = {{ {sheep}, {still}, base = {{ x = 12, y = 10, radius = 0 }} }}
            teams.free = {{ {sheep}, {still}, base = {{ x = 25, y = 17, radius = 1 }} }}"
        ));
        assert_eq!(mean_of(&level, 30, "tags"), 1.0, "{game}");
    }
}

#[test]
fn a_crowd_gets_through_a_small_goal_beside_a_wall() {
    for players in [5, 20] {
        let level = scenario(&format!(
            "arena = {{ width = 30, height = 20, obstacles = [[[20, 5], [21, 5], [21, 15], [20, 15]]] }}
            game = {{ rules = 'arrive', body_radius = 0.4 }}
            teams.a = {{ players = {players}, base = {{ x = 5, y = 10, radius = 3 }}, route = [{{ x = 21.1, y = 10, radius = 0.5 }}] }}"
        ));
        assert_eq!(mean_of(&level, 60, "arrived"), 1.0, "{players}");
    }
}

#[test]
fn the_front_rank_moves_up_until_those_behind_are_in_range() {
    let level = scenario(
        "arena = { width = 40, height = 3 }
        teams.archers = { players = 12, heading = 0, base = [[15, 0.5], [24, 0.5], [24, 2.5], [15, 2.5]] }
        teams.post = { players = 1, base = { x = 37, y = 1.5, radius = 0 }, stats = { walk_speed = 0, run_speed = 0 } }
        [game]\nrules = 'custom'\nbody_radius = 0.35\nstate.fired = 0
        wants.aim = { for = 'archers', to = 'enemy', within = 7.5 }
        on = [{ for = 'archers', near = 'enemy', within = 8, do = ['fired = 1'] }]",
    );
    let fired = mean_of(&level, 40, "archers.fired");
    assert!(fired > 0.98, "{fired}");
}

/// A custom game of one team, whose players start near (10, 25).
fn alone(game: &str) -> Scenario {
    scenario(&format!(
        "teams.a = {{ players = 1, base = {{ x = 10, y = 25, radius = 1 }}, stats.medium_range = 25 }}
        [game]\nrules = 'custom'\nduration = 25\nstate.there = 0\nzones.spot = {{ x = 40, y = 25, radius = 0.5 }}\n{game}"
    ))
}

#[test]
fn one_whom_the_rules_speed_up_stops_at_its_goal() {
    for pace in [1, 3, 10] {
        let level = alone(&format!(
            "wants.go.to = 'spot'\non = [{{ do = 'pace({pace})' }}, {{ in = 'spot', if = 'time >= 15', do = 'there += tick' }}]"
        ));
        let seconds = mean_of(&level, 10, "a.there");
        assert!((seconds - 10.0).abs() < 0.15, "{seconds} s at a pace of {pace}");
    }
}

#[test]
fn nobody_walks_on_to_what_it_no_longer_wants() {
    let level = alone(
        "wants.go = { to = 'spot', if = 'time < 0.2' }\non = [{ in = 'spot', do = 'there = 1' }]",
    );
    // A stroll can cross the spot by chance.
    assert!(mean_of(&level, 40, "a.there") < 0.2);
}

#[test]
fn a_want_is_for_the_nearest_item_that_meets_its_condition() {
    let level = alone(
        "items.gold.count = 30\nwants.go = { to = 'gold', if = 'distance > 15' }
        on = [{ if = 'speed > 3', do = 'there = 1' }]",
    );
    assert_eq!(mean_of(&level, 10, "a.there"), 1.0, "it runs only for a want");
}

#[test]
fn a_call_from_beyond_a_sealed_wall_draws_nobody_to_that_wall() {
    let level = scenario(
        "arena.obstacles = [[[24, 0], [26, 0], [26, 50], [24, 50]]]
        teams.left = { side = 'pack', players = 8, base = [[2, 20], [48, 20], [48, 30], [2, 30]], stats.calling = 1 }
        teams.prey = { side = 'prey', players = 1, base = { x = 40, y = 25, radius = 1 }, stats.walk_speed = 0 }
        [game]\nrules = 'custom'\nduration = 20\nzones.home = { x = 5, y = 25, radius = 2 }
        wants.chase = { for = 'pack', to = 'prey', weight = 3 }\nwants.stay = { for = 'pack', to = 'home', weight = 0.2 }
        on = [{ in = 'home', do = 'side.score += 1' }]",
    );
    for seed in 0..10 {
        let mut game = Match::new(&level, seed);
        game.run();
        assert!(game.world().players().all(|player| !(8.0..25.0).contains(&player.position.x)));
    }
}

#[test]
fn long_ticks_take_walkers_round_thin_walls() {
    let level = scenario(
        "arena.obstacles = [[[15, 0], [15.2, 0], [15.2, 40], [15, 40]], [[17, 50], [17, 10], [17.2, 10], [17.2, 50]]]
        game = { rules = 'arrive', duration = 300, tick = 1 }
        teams.a = { players = 4, base = { x = 6, y = 10, radius = 4 }, route = [{ x = 45, y = 45, radius = 0.5 }] }",
    );
    assert_eq!(mean_of(&level, 40, "arrived"), 1.0);
}
