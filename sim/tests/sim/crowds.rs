//! Navigators among others: doors, corridors, standers and shared goals.

use crate::*;

/// Each of the `teams` is the inside of a table.
fn crowd(arena: &str, game: &str, teams: &[&str]) -> Scenario {
    let team = |(index, keys)| format!("teams.t{index} = {{ brain = 'navigator', {keys} }}\n");
    let teams: String = teams.iter().enumerate().map(team).collect();
    scenario(&format!("arena = {{ {arena} }}\ngame = {{ {game} }}\n{teams}"))
}

const BODIES: &str = "rules = 'arrive', duration = 200, body_radius = 0.2";
const WALKING: &str = "stats.walk_speed = 1.34";

#[test]
fn doors_let_through_as_many_as_real_ones_and_nobody_overlaps() {
    for width in [0.8, 2.5] {
        let (low, high) = (5.0 - width / 2.0, 5.0 + width / 2.0);
        let room = format!(
            "width = 18, height = 10, obstacles = [[[10, 0], [10.3, 0], [10.3, {low}], [10, {low}]], [[10, {high}], [10.3, {high}], [10.3, 10], [10, 10]]]"
        );
        let people = format!(
            "players = 100, base = [[1, 1], [9, 1], [9, 9], [1, 9]], route = [{{ x = 16, y = 5, radius = 2 }}], {WALKING}"
        );
        let (mut game, mut times) = (Match::new(&crowd(&room, BODIES, &[&people]), 1), Vec::new());
        while !game.is_over() {
            game.step();
            let places: Vec<_> = game.world().players().map(|player| player.position).collect();
            for (index, &place) in places.iter().enumerate() {
                assert!(game.world().scenario().arena().has_room(place, 0.197));
                assert!(places[..index].iter().all(|other| other.distance(place) >= 0.4));
            }
            let out = 100 - places.iter().filter(|place| place.x < 10.3).count();
            times.resize(times.len().max(out), game.world().time());
        }
        assert_eq!(times.len(), 100);
        let flow = 80.0 / (times[90] - times[10]) / width;
        assert!((1.2..2.1).contains(&flow), "{flow} through {width} m");
    }
}

#[test]
fn speed_falls_with_density_as_weidmann_measured() {
    for (players, weidmann) in [(90, 1.30), (180, 1.06), (360, 0.61), (540, 0.33)] {
        let people = format!(
            "players = {players}, heading = 0, base = [[0, 0], [60, 0], [60, 3], [0, 3]], route = [{{ x = 499, y = 1.5 }}], {WALKING}"
        );
        let mut game = Match::new(&crowd("width = 500, height = 3", BODIES, &[&people]), 1);
        steps(&mut game, 80);
        let mut speeds = Vec::new();
        for _ in 0..40 {
            game.step();
            let middle = game.world().players().filter(|p| (20.0..40.0).contains(&p.position.x));
            speeds.extend(middle.map(|player| player.velocity.x));
        }
        let speed = speeds.iter().sum::<f32>() / speeds.len() as f32;
        assert!((speed - weidmann).abs() < 0.15, "{speed} against {weidmann}");
    }
}

#[test]
fn two_dense_crowds_pass_each_other_in_a_corridor() {
    let going = |from: u32, to: u32| {
        let far = from + 15;
        format!(
            "players = 120, base = [[{from}, 0], [{far}, 0], [{far}, 4], [{from}, 4]], route = [{{ x = {to}, y = 2, radius = 2 }}], {WALKING}"
        )
    };
    let corridor = crowd("width = 50, height = 4", BODIES, &[&going(3, 49), &going(32, 1)]);
    assert_eq!(mean_of(&corridor, 2, "arrived"), 1.0);
}

#[test]
fn a_walker_goes_round_a_row_of_people_who_stand() {
    let walker =
        "players = 1, base = { x = 5, y = 10, radius = 0.5 }, route = [{ x = 15, y = 10 }]";
    let stander = |index| {
        let y = 8.65 + 0.45 * f64::from(index);
        format!("players = 1, base = {{ x = 10, y = {y}, radius = 0 }}, stats.walk_speed = 0")
    };
    let standers: Vec<_> = (0..7).map(stander).collect();
    let teams: Vec<_> = standers.iter().map(String::as_str).chain([walker]).collect();
    let field = crowd("width = 20, height = 20", BODIES, &teams);
    // With nobody in the way it takes about 5 s.
    let time = mean_of(&field, 20, "travel_time");
    assert!(time < 8.0, "{time}");
}

#[test]
fn a_slow_turner_does_not_circle_its_goal() {
    let walker = "players = 1, base = { x = 25, y = 25, radius = 8 }, route = [{ x = 25, y = 25 }], \
        stats = { walk_speed = 3, turn_rate = 45 }";
    let field = crowd("", "rules = 'arrive', duration = 15", &[walker]);
    assert_eq!(mean_of(&field, 200, "arrived"), 1.0);
}

#[test]
fn a_crowd_comes_to_rest_at_its_goal() {
    for (players, turn_rate) in [(1, 1800), (20, 1800), (20, 270), (120, 270)] {
        let people = format!(
            "players = {players}, base = {{ x = 10, y = 25, radius = 5 }}, route = [{{ x = 25, y = 25, radius = 2 }}], stats.turn_rate = {turn_rate}"
        );
        let mut game = Match::new(
            &crowd("", "rules = 'none', duration = 90, body_radius = 0.2", &[&people]),
            1,
        );
        steps(&mut game, 800);
        let before: Vec<_> = game.world().players().collect();
        steps(&mut game, 50);
        for (before, after) in before.iter().zip(game.world().players()) {
            assert_eq!(
                (before.position, before.heading),
                (after.position, after.heading),
                "{players}"
            );
            assert!(
                after.position.distance(Point::new(25.0, 25.0))
                    < 2.0 + 0.7 * (players as f32).sqrt()
            );
        }
    }
}

#[test]
fn points_that_start_on_one_spot_part() {
    let people = "players = 10, heading = 0, base = { x = 5, y = 25, radius = 0 }, route = [{ x = 45, y = 25 }]";
    let mut game = Match::new(&crowd("", "rules = 'none'", &[people]), 1);
    steps(&mut game, 40);
    let places: Vec<_> = game.world().players().map(|player| player.position).collect();
    for (index, place) in places.iter().enumerate() {
        assert!(places[..index].iter().all(|other| other.distance(*place) > 0.01), "{places:?}");
    }
}

#[test]
fn a_queue_sends_people_to_a_farther_exit_only_if_they_mind_it() {
    let hall = "width = 24, height = 24, obstacles = [[[14, 0], [14.3, 0], [14.3, 4], [14, 4]], \
        [[14, 4.9], [14.3, 4.9], [14.3, 20], [14, 20]], [[14, 22], [14.3, 22], [14.3, 24], [14, 24]]]";
    let by_far_exit = |aversion: f64| {
        let people = format!(
            "players = 100, base = [[5, 1], [13, 1], [13, 9], [5, 9]], stats.queue_aversion = {aversion}, \
            route = [{{ any = [{{ x = 17, y = 4.5 }}, {{ x = 17, y = 21 }}] }}]"
        );
        let (mut game, mut count) = (Match::new(&crowd(hall, BODIES, &[&people]), 1), 0);
        while !game.is_over() {
            game.step();
            count += game.events().iter().filter(|event| event.position.y > 12.0).count();
        }
        assert_eq!(game.outcome().metrics.get("arrived"), Some(1.0));
        (count, game.world().time())
    };
    let (patient, impatient) = (by_far_exit(0.0), by_far_exit(0.7));
    assert!(
        patient.0 == 0 && impatient.0 > 20 && impatient.1 < patient.1,
        "{patient:?} {impatient:?}"
    );
}
