//! Doors, patrols, and getting behind a thing.

use super::*;

/// A wall from top to bottom at x = 20, with a door at its foot and, if `has_detour`, a gap at its top.
fn walled(has_detour: bool, door: &str, rest: &str) -> String {
    let top = if has_detour { 27 } else { 30 };
    format!(
        "arena = {{ width = 40, height = 30, obstacles = [[[20, 6], [21, 6], [21, {top}], [20, {top}]]] }}\n{rest}
        [game.doors.gate]\nat = [[20, 0], [21, 0], [21, 6], [20, 6]]\n{door}"
    )
}

const TRIP: &str = "
    teams.a = { base.spots = [[10, 2]] }
    teams.b = { base.spots = [[10, 4]] }
    [game]\nrules = 'custom'\nbody_radius = 0.3\nstate.walked = 0\nzones.far = { x = 30, y = 3, radius = 1 }
    wants.go = { to = 'far' }
    on = [{ do = 'walked += speed * tick' }, { in = 'far', do = ['remove', 'side.score += 1'] }]";

#[test]
fn a_door_is_a_way_to_those_who_may_pass_and_the_others_go_round() {
    let mut game = Match::new(&scenario(&walled(true, "open = 'is(a)'", TRIP)), 1);
    game.run();
    assert_eq!([metric(&game, "a.score"), metric(&game, "b.score")], [1.0, 1.0]);
    let round = 10.0_f64.hypot(23.3) + 1.0 + 9.0_f64.hypot(24.3) - 1.0;
    for (walked, shortest) in
        [(metric(&game, "a.walked"), 19.0), (metric(&game, "b.walked"), round)]
    {
        assert!((0.97..1.1).contains(&(walked / shortest)), "{walked} m for {shortest}");
    }
}

#[test]
fn nobody_passes_a_shut_door_with_any_brain_at_any_speed() {
    for brain in ["classic", "steering", "navigator", "network", "neural"] {
        for (speed, radius) in [(6, 0.3), (300, 0.3), (300, 0.0)] {
            let rest = format!(
                "teams.a = {{ players = 8, brain = '{brain}', base = {{ x = 15, y = 5, radius = 4 }}, stats = {{ walk_speed = {speed}, run_speed = {speed} }} }}
                [game]\nrules = 'custom'\nduration = 10\nbody_radius = {radius}\nstate.lucky = 'random'"
            );
            let mut game = Match::new(&scenario(&walled(false, "open = 'lucky > 0.5'", &rest)), 1);
            for player in 0..3 {
                game.command(Command::Steer {
                    player,
                    direction: Point::new(1.0, -0.2),
                    run: true,
                })
                .unwrap();
            }
            while !game.is_over() {
                game.step();
                let shut_out =
                    game.world().players().filter(|player| state(&game, player.id, "lucky") <= 0.5);
                assert!(
                    shut_out.map(|player| player.position.x).fold(0.0, f32::max)
                        <= 20.0 - radius + 1e-4,
                    "{brain} at {speed}"
                );
            }
        }
    }
}

#[test]
fn a_door_does_not_shut_on_one_who_is_in_it() {
    let rest = "teams.a.base.spots = [[19, 3]]\n[game]\nrules = 'custom'\nbody_radius = 0.3";
    let mut game = staged(&walled(false, "open = 'time < 0.7'", rest), &[(19.0, 3.0, 0.0)]);
    game.command(Command::Steer { player: 0, direction: Point::new(1.0, 0.0), run: false })
        .unwrap();
    steps(&mut game, 20);
    assert!((player(&game, 0).position.x - 23.0).abs() < 1e-3);
    game.command(Command::Steer { player: 0, direction: Point::new(-1.0, 0.0), run: false })
        .unwrap();
    steps(&mut game, 40);
    assert!(player(&game, 0).position.x >= 21.3);
}

#[test]
fn a_shut_door_stops_sight_and_shots_unless_it_is_clear() {
    let rest = "teams.a = { base.spots = [[17, 3]], stats = { walk_speed = 0, run_speed = 0, view_angle = 360 } }
        teams.b = { base.spots = [[24, 3]], stats = { walk_speed = 0, run_speed = 0, view_angle = 360 } }
        [game]\nrules = 'custom'\nduration = 1\nscores = ['seen', 'hit']\nitems.bolt = { count = 0, speed = 20, range = 20 }
        actions.fire = { cooldown = 9, do = 'launch(bolt, enemy)' }
        on = [{ sees = 'enemy', do = 'own.seen = 1' }, { hit = 'bolt', do = 'other.hit = 1' }]";
    for (door, expected) in
        [("open = 'is(a)'", [1.0, 1.0, 0.0, 0.0]), ("clear = true", [1.0; 4]), ("", [0.0; 4])]
    {
        let mut game = Match::new(&scenario(&walled(false, door, rest)), 1);
        game.run();
        assert_eq!(
            ["a.seen", "a.hit", "b.seen", "b.hit"].map(|name| metric(&game, name)),
            expected,
            "{door}"
        );
    }
}

#[test]
fn a_patrol_goes_round_and_round_at_a_walk_from_its_nearest_waypoint() {
    let text = "teams.a = { base.spots = [[39, 12]], route = ['p', 'q', 'r'], patrol = true }
        [game]\nrules = 'custom'\nduration = 120
        zones = { p = { x = 10, y = 10, radius = 1 }, q = { x = 40, y = 10, radius = 1 }, r = { x = 10, y = 30, radius = 1 } }";
    let mut game = Match::new(&scenario(text), 1);
    let mut goals = Vec::new();
    while !game.is_over() {
        goals.push(game.world().goal_of(0).unwrap().position);
        game.step();
        assert!(player(&game, 0).velocity.length() < 2.001);
    }
    goals.dedup();
    let round = [Point::new(40.0, 10.0), Point::new(10.0, 30.0), Point::new(10.0, 10.0)];
    assert!(
        goals.len() >= 9
            && goals.iter().zip(round.iter().cycle()).all(|(found, expected)| found == expected),
        "{goals:?}"
    );
}

#[test]
fn one_who_wants_to_be_behind_a_ball_goes_round_it_and_stands_in_line_with_the_goal() {
    for start in ["30, 25", "25, 32", "12, 20"] {
        let text = format!(
            "teams.a.base.spots = [[{start}]]\n[game]\nrules = 'custom'\nduration = 15\nzones.goal = {{ x = 45, y = 25, radius = 1 }}
            items.ball.at = {{ x = 25, y = 25, radius = 0 }}\nwants.line_up = {{ behind = 'ball', towards = 'goal', within = 2 }}"
        );
        let mut game = Match::new(&scenario(&text), 1);
        while !game.is_over() {
            game.step();
            assert!(player(&game, 0).position.distance(Point::new(25.0, 25.0)) > 1.2);
        }
        let end = player(&game, 0);
        assert!(end.position.distance(Point::new(23.0, 25.0)) < 0.25, "from {start} to {end:?}");
        assert_eq!(end.velocity, Point::ZERO);
    }
}
