//! Launched items, against closed forms.

use super::*;
use dainte_sim::{EventKind, Item};

/// A player at a point who has just been told to launch a new `item` at another.
fn launched(keys: &str, item: &str, from: (f32, f32), aim: (f32, f32)) -> Match {
    let game = format!(
        "{keys}\nitems.ball = {{ count = 0, {item} }}\nactions.kick = {{ weight = 0, do = 'launch(ball)' }}"
    );
    let mut game = staged(&standing(&game, [1, 0]), &[(from.0, from.1, 0.0)]);
    act(&mut game, 0, "kick", Some(Point::new(aim.0, aim.1)));
    game
}

fn ball(game: &Match) -> Option<Item> {
    game.world().items().next()
}

#[test]
fn a_shot_flies_straight_at_its_speed_and_is_gone_at_its_range() {
    let mut game = launched("", "speed = 10, range = 14.5", (5.0, 5.0), (8.0, 9.0));
    for tick in 1..=14 {
        game.step();
        let expected = Point::new(5.0, 5.0) + Point::new(0.6, 0.8) * tick as f32;
        assert!(ball(&game).unwrap().position.distance(expected) < 1e-4);
    }
    game.step();
    assert_eq!(ball(&game), None);
}

#[test]
fn a_ball_slows_and_bounces_as_the_closed_form_says_whatever_the_tick() {
    // It meets the edge after 10 m at the root of 144 - 2 * 2 * 10, and comes back with half of that.
    let arriving = 104.0_f64.sqrt();
    let meeting = (12.0 - arriving) / 2.0;
    let x_at = |time: f64| {
        let since = (time - meeting).min(arriving / 4.0);
        if time < meeting {
            40.0 + 12.0 * time - time * time
        } else {
            50.0 - arriving / 2.0 * since + since * since
        }
    };
    for tick in [0.5, 0.1, 0.01] {
        let mut game = launched(
            &format!("tick = {tick}\nduration = 5"),
            "speed = 12, friction = 2, bounce = 0.5",
            (40.0, 25.0),
            (45.0, 25.0),
        );
        while !game.is_over() {
            game.step();
            let found = ball(&game).unwrap().position;
            assert!(
                distance(wide(found), [x_at(game.world().time()), 25.0]) < 0.01,
                "{found:?} at a tick of {tick}"
            );
        }
        assert_eq!(ball(&game).unwrap().velocity, Point::ZERO);
    }
}

#[test]
fn a_ball_leaves_a_slanted_wall_at_the_angle_that_it_came_at() {
    let mut game = launched("", "speed = 10, bounce = 1", (10.0, 20.0), (20.0, 20.0));
    let mut definition = game.world().scenario().definition();
    definition.arena.obstacles.push(dainte_sim::definition::PolygonDefinition::new([
        [15.0, 15.0],
        [25.0, 15.0],
        [25.0, 25.0],
    ]));
    game = staged(
        &Scenario::new(&definition, &Registry::default()).unwrap().to_toml(""),
        &[(10.0, 20.0, 0.0)],
    );
    act(&mut game, 0, "kick", None);
    steps(&mut game, 15);
    assert!(ball(&game).unwrap().position.distance(Point::new(20.0, 25.0)) < 0.01);
}

#[test]
fn nothing_that_is_launched_passes_a_wall_at_any_speed() {
    let mut bounced = 0;
    for seed in 0..40 {
        let dice = &mut Dice::new(seed);
        let obstacles = random_obstacles(dice, 6, 30.0, 0.0);
        let speed = 10.0_f64.powf(dice.within(0.5, 5.0));
        // A thin wall also cuts the field in two, and all are launched on its left.
        let text = format!(
            "arena = {{ width = 30, height = 30, obstacles = {:?} }}\nteams.a = {{ players = 3, brain = 'classic', base = [[0, 0], [14, 0], [14, 30], [0, 30]] }}
            [game]\nrules = 'custom'\nduration = 6\nitems.ball = {{ count = 0, speed = {speed}, bounce = {}, scatter = 180 }}
            actions.kick = {{ cooldown = 0.5, do = 'launch(ball)' }}",
            [obstacles, vec![vec![[15.0, -1.0], [15.001, -1.0], [16.001, 31.0], [16.0, 31.0]]]].concat(),
            dice.pick(&[0.0, 0.5, 1.0])
        );
        let mut game = Match::new(&scenario(&text), seed);
        while !game.is_over() {
            game.step();
            for Item { position, .. } in game.world().items() {
                assert!(position.x < 15.0 + (position.y + 1.0) / 32.0, "{position:?} in\n{text}");
                let is_inside = |polygon: &Vec<Vec<Point>>| {
                    let rings = polygon
                        .iter()
                        .map(|ring| ring.iter().copied().map(wide).collect::<Vec<_>>());
                    rings
                        .map(|ring| {
                            sides(&ring)
                                .filter(|&side| {
                                    segments_cross(side, [wide(position), [-7.0, -3.1]])
                                })
                                .count()
                        })
                        .sum::<usize>()
                        % 2
                        == 1
                };
                assert!(
                    !game.world().scenario().arena().obstacles().iter().any(is_inside),
                    "{position:?} in\n{text}"
                );
                bounced += 1;
            }
        }
    }
    assert!(bounced > 20_000, "{bounced}");
}

const RANGE: &str = "
    body_radius = 0.3
    state.health = 100
    stats.damage = 7
    actions.fire = { for = 'a', weight = 0, do = 'launch(bolt)' }
    on = [{ hit = 'bolt', do = 'health -= other.damage' }]";

#[test]
fn a_shot_hits_the_first_body_in_its_way_at_any_speed_unless_it_passes_through_friends() {
    for speed in [3.0, 40.0, 1e3, 1e6] {
        for (through, struck) in [("", 1), (", through = 'friend'", 2)] {
            let game = format!(
                "{RANGE}\nitems.bolt = {{ count = 0, speed = {speed}, range = 40{through} }}"
            );
            let places = [
                (5.0, 9.0, 0.0),
                (12.0, 9.45, 0.0),
                (20.0, 8.55, 0.0),
                (21.0, 9.0, 0.0),
                (8.0, 9.55, 0.0),
            ];
            let mut game = staged(&standing(&game, [2, 3]), &places);
            act(&mut game, 0, "fire", Some(Point::new(30.0, 9.0)));
            let mut hits = Vec::new();
            for _ in 0..140 {
                game.step();
                hits.extend(
                    game.events()
                        .iter()
                        .filter(|event| event.kind == EventKind::Hit)
                        .map(|event| (event.player, event.by)),
                );
            }
            assert_eq!(hits, [(struck, Some(0))], "at {speed}");
            assert_eq!(state(&game, struck, "health"), 93.0);
            assert_eq!(ball(&game), None);
        }
    }
}

#[test]
fn a_shot_is_led_to_meet_one_who_runs_across() {
    let text = "teams.a = { base.spots = [[25, 5]], stats = { walk_speed = 0, run_speed = 0 } }
        teams.b = { base.spots = [[5, 20]], heading = 0 }
        [game]\nrules = 'custom'\nduration = 5\nitems.bolt = { count = 0, speed = 12, range = 40, radius = 0.05 }
        actions.fire = { for = 'a', near = 'b', within = 50, cooldown = 9, use = 'time >= 1', do = 'launch(bolt)' }
        on = [{ hit = 'bolt', do = 'event(hit)' }]";
    let mut game = Match::new(&scenario(text), 1);
    game.command(Command::Steer { player: 1, direction: Point::new(1.0, 0.0), run: true }).unwrap();
    game.run();
    assert_eq!(metric(&game, "events.hit"), 1.0);
}

#[test]
fn a_ball_scores_once_even_if_it_is_in_the_goal_only_between_two_frames() {
    let game = "duration = 3
        zones.goal = { a = [[0, 20], [0.5, 20], [0.5, 30], [0, 30]], b = [[49.5, 20], [50, 20], [50, 30], [49.5, 30]] }
        items.ball = { at = { x = 25, y = 25, radius = 0 }, bounce = 1 }
        actions.shoot = { cooldown = 9, do = 'launch(ball, enemy.goal, 90)' }
        on = [{ for = 'ball', in = 'own.goal', do = ['enemy.score += 1', 'respawn'] }]";
    let mut game = staged(&standing(game, [1, 1]), &[(24.5, 25.0, 0.0), (5.0, 5.0, 0.0)]);
    game.run();
    assert_eq!([metric(&game, "a.score"), metric(&game, "b.score")], [1.0, 0.0]);
    assert_eq!(ball(&game).unwrap().position, Point::new(25.0, 25.0));
}

#[test]
fn of_two_who_kick_one_ball_only_the_nearer_does() {
    let game = "items.ball = { at = { x = 25, y = 25, radius = 0 }, speed = 5 }\nactions.kick = { cooldown = 9, do = 'launch(ball)' }";
    let mut game = staged(&standing(game, [1, 1]), &[(24.2, 25.0, 90.0), (25.6, 25.0, 270.0)]);
    game.step();
    assert_eq!([metric(&game, "a.kick"), metric(&game, "b.kick")], [0.0, 1.0]);
    assert!(ball(&game).unwrap().velocity.y < -4.9);
}

#[test]
fn too_many_items_stop_the_match_with_their_cause() {
    let game = "items.litter = { count = 0, speed = 0 }\non = [{ do = 'launch(litter)' }]";
    let fault = Match::new(&scenario(&standing(game, [100, 0])), 1).run().fault.unwrap();
    assert!(fault.contains("limit of 10000"), "{fault}");
}
