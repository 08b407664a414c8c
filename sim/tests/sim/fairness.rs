//! Mirrored games are even, and no tag is stepped over.

use crate::*;

fn race(players: u32, body_radius: f64, [left, right]: [&str; 2]) -> Scenario {
    scenario(&format!(
        "arena = {{ width = 40, height = 20 }}
        teams.left = {{ players = {players}, heading = 0, base = {left} }}
        teams.right = {{ players = {players}, heading = 180, base = {right} }}
        [game]\nrules = 'custom'\nduration = 15\nbody_radius = {body_radius}\nends = 'side.score >= 1'
        items.gold.at = {{ x = 20, y = 10, radius = 0 }}\nwants.go.to = 'gold'
        on = [{{ near = 'gold', do = ['consume', 'side.score += 1'] }}]"
    ))
}

/// Four standard deviations to each side.
#[track_caller]
fn assert_even(level: &Scenario) {
    let share = mean_of(level, 2500, "left.wins");
    assert!((0.46..0.54).contains(&share), "{share}\n{}", level.to_toml(""));
}

#[test]
fn a_race_between_crowded_bases_is_even() {
    let bases =
        ["[[7, 9], [9, 9], [9, 11.5], [7, 11.5]]", "[[31, 9], [33, 9], [33, 11.5], [31, 11.5]]"];
    assert_even(&race(14, 0.3, bases));
}

#[test]
fn a_race_between_fixed_points_is_even() {
    for (from_edge, y) in [(8.0, 10.0), (5.0, 10.0), (3.4, 10.0), (12.0, 4.0), (15.0, 10.0)] {
        let [left, right] =
            [from_edge, 40.0 - from_edge].map(|x| format!("{{ x = {x}, y = {y}, radius = 0 }}"));
        assert_even(&race(1, 0.0, [&left, &right]));
    }
}

#[test]
fn two_who_run_head_on_always_meet() {
    let team = |x: u32, heading: u32| {
        format!(
            "{{ players = 1, heading = {heading}, base = [[{x}, 4.99], [{0}, 4.99], [{0}, 5.01], [{x}, 5.01]], \
            stats = {{ turn_rate = 0, run_speed = 9, long_range = 60, medium_range = 60, close_range = 0 }} }}",
            x + 4
        )
    };
    for game in ["tag_reach = 0.5", "tag_reach = 0.1", "tick = 0.25"] {
        let level = scenario(&format!(
            "arena = {{ width = 60, height = 10 }}\ngame = {{ duration = 3.5, {game} }}\nteams.taggers = {}\nteams.runners = {}",
            team(5, 0),
            team(35, 180)
        ));
        assert_eq!(mean_of(&level, 100, "tags"), 1.0, "{game}");
    }
}

#[test]
fn of_two_enemies_who_are_equally_near_each_is_picked_as_often() {
    for brain in ["steering", "navigator"] {
        let team = |role: &str, x: u32| {
            format!(
                "{{ role = '{role}', brain = '{brain}', players = 1, heading = 90, base = {{ x = {x}, y = 25, radius = 0 }} }}"
            )
        };
        let level = scenario(&format!(
            "teams.a = {}\nteams.b = {}\nteams.c = {}",
            team("runner", 21),
            team("tagger", 25),
            team("runner", 29)
        ));
        let mut picks = [0; 3];
        for seed in 0..400 {
            let mut game = Match::new(&level, seed);
            game.step();
            picks[player(&game, 1).target.unwrap() as usize] += 1;
        }
        assert!((160..240).contains(&picks[0]) && picks[1] == 0, "{brain}: {picks:?}");
    }
}
