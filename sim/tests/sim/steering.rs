//! The steering library: each sense and mechanism on staged players, and whole crowds.

use crate::*;

fn force(game: &Match, id: u32, name: &str) -> Point {
    game.forces(id).into_iter().find(|force| force.0 == name).map_or(Point::ZERO, |force| force.1)
}

fn assert_near(found: Point, x: f32, y: f32) {
    assert!((found - Point::new(x, y)).length() < 1e-3, "{found:?} is not ({x}, {y})");
}

fn duel(arena: &str, runners: u32, runner: &str, taggers: u32, tagger: &str) -> String {
    format!(
        "{arena}\n[teams]\nrunners = {{ players = {runners}, brain = 'steering', stats = {{ {runner} }} }}
         taggers = {{ players = {taggers}, brain = 'steering', stats = {{ {tagger} }} }}"
    )
}

const WALL: &str = "arena.obstacles = [[[24, 20], [26, 20], [26, 30], [24, 30]]]";

#[test]
fn sight_has_a_blind_angle_and_stops_at_walls_while_hearing_does_neither() {
    let cases = [
        ("", 0.0, 0, true),
        ("", 134.0, 0, true),
        ("", 136.0, 0, false),
        ("", 180.0, 9, true),
        (WALL, 0.0, 7, false),
        (WALL, 0.0, 9, true),
    ];
    for (arena, heading, hearing, found) in cases {
        let mut game = staged(
            &duel(arena, 1, "", 1, &format!("hearing_range = {hearing}")),
            &[(29.0, 25.0, 0.0), (21.0, 25.0, heading)],
        );
        game.step();
        assert_eq!(player(&game, 1).target.is_some(), found, "{arena} {heading} {hearing}");
    }
}

#[test]
fn a_called_target_reaches_a_team_mate_who_cannot_see_it() {
    for (calling, target) in [(0, None), (1, Some(0))] {
        let text = duel("", 1, "", 2, &format!("long_range = 10, calling = {calling}"));
        let mut game = staged(&text, &[(45.0, 25.0, 0.0), (40.0, 25.0, 0.0), (5.0, 25.0, 0.0)]);
        game.step();
        assert_eq!(player(&game, 2).target, None);
        game.step();
        assert_eq!(player(&game, 2).target, target);
    }
}

#[test]
fn among_hundreds_of_calls_each_follows_the_nearest_of_its_team() {
    let team = "brain = 'steering', base = 'anywhere', stats = { calling = 1, long_range = 6, view_angle = 360, hearing_range = 0 }";
    let text = format!(
        "arena = {{ width = 200, height = 200 }}\ngame.tag_reach = 0
         teams = {{ taggers = {{ players = 600, {team} }}, runners = {{ players = 400, {team} }} }}"
    );
    let mut game = Match::new(&scenario(&text), 1);
    steps(&mut game, 3);
    let (calls, before) =
        (game.world().messages().to_vec(), game.world().players().collect::<Vec<_>>());
    game.step();
    let sees_nobody = |me: &&Player| {
        before
            .iter()
            .all(|other| other.team == me.team || other.position.distance(me.position) > 6.01)
    };
    let listeners: Vec<_> = before.iter().filter(sees_nobody).collect();
    assert!(calls.len() > 400 && listeners.len() > 100);
    for me in listeners {
        let own = calls.iter().filter(|call| before[call.from as usize].team == me.team);
        let nearest = own.min_by_key(|call| call.position.distance(me.position).to_bits());
        assert_eq!(player(&game, me.id).target, nearest.unwrap().about);
    }
}

#[test]
fn loyalty_keeps_a_target_until_another_is_clearly_nearer() {
    let still = "walk_speed = 0, run_speed = 0";
    let mut game = staged(
        &duel("", 2, still, 1, still),
        &[(30.0, 25.0, 0.0), (40.0, 25.0, 0.0), (20.0, 25.0, 0.0)],
    );
    for (x, target) in [(40.0, 0), (28.0, 0), (27.0, 1)] {
        game.command(Command::Place {
            player: 1,
            position: Point::new(x, 25.0),
            heading: Point::new(1.0, 0.0),
        })
        .unwrap();
        game.step();
        assert_eq!(player(&game, 2).target, Some(target));
    }
}

#[test]
fn pursuit_leads_the_target_while_seeking_does_not() {
    let text = duel("", 1, "", 1, "seek = 1, pursue = 1, lead = 1, walk_speed = 0");
    let mut game = staged(&text, &[(32.0, 24.8, 90.0), (20.0, 25.0, 0.0)]);
    game.command(Command::Steer { player: 0, direction: Point::new(0.0, 1.0), run: false })
        .unwrap();
    game.step();
    assert_near(force(&game, 1, "seek"), 1.0, 0.0);
    // 12 m at 6 m/s takes 2 s, in which the target walks 4 m.
    assert_near(force(&game, 1, "pursue"), 12.0 / 160.0_f32.sqrt(), 4.0 / 160.0_f32.sqrt());
}

#[test]
fn a_runner_flees_and_hides_on_the_far_side_of_an_obstacle() {
    let text = duel(WALL, 1, "flee = 2, hide = 1, view_angle = 360", 1, "");
    let game = staged(&text, &[(25.0 + 26.0_f32.sqrt() + 1.0, 7.0, 0.0), (15.0, 25.0, 0.0)]);
    assert_near(force(&game, 0, "hide"), 0.0, 1.0);
    let away = (player(&game, 0).position - player(&game, 1).position).unit() * 2.0;
    assert_near(force(&game, 0, "flee"), away.x, away.y);
}

#[test]
fn a_wall_ahead_pushes_at_the_set_angle_to_its_normal() {
    let text = duel(WALL, 1, "sensor_length = 4, avoid_angle = 30, avoid_obstacle = 1", 0, "");
    for x in [23.0, 49.0] {
        assert_near(
            force(&staged(&text, &[(x, 25.0, 0.001)]), 0, "avoid_obstacle"),
            -0.75 * 0.75_f32.sqrt(),
            0.75 * 0.5,
        );
    }
}

#[test]
fn flocking_forces_are_means_over_the_category_in_view() {
    let text = duel("", 4, "long_range = 10, alignment = 1, cohesion = 1, separation = 1", 0, "");
    let mut game = staged(
        &text,
        &[(20.0, 20.0, 0.0), (26.0, 20.0, 90.0), (20.0, 22.0, 180.0), (15.0, 20.0, 0.0)],
    );
    assert_near(force(&game, 0, "alignment"), -0.5, 0.5);
    assert_near(force(&game, 0, "cohesion"), 0.3, 0.1);
    game.command(Command::SetCategory { player: 2, category: 9 }).unwrap();
    assert_near(force(&game, 0, "alignment"), 0.0, 1.0);
    assert_near(force(&game, 0, "separation"), 0.0, -1.5 * 2.0 * (1.0 / 4.0 - 1.0 / 9.0));
}

#[test]
fn two_who_meet_head_on_both_step_to_their_right() {
    let mut game = staged(
        &duel("", 2, "avoid_individual = 1", 0, ""),
        &[(20.0, 25.0, 0.0), (26.0, 25.0, 180.0)],
    );
    game.step();
    assert!(
        force(&game, 0, "avoid_individual").y < -0.3 && force(&game, 1, "avoid_individual").y > 0.3
    );
}

#[test]
fn the_shown_heading_is_the_mean_of_the_last_few_and_leaves_the_velocity_alone() {
    let mut game = staged(
        "game.smoothing = 4\n[teams.runners]\nplayers = 1\nstats.turn_rate = 9000",
        &[(20.0, 20.0, 0.0)],
    );
    game.command(Command::Steer { player: 0, direction: Point::new(0.0, 1.0), run: false })
        .unwrap();
    game.step();
    assert_near(player(&game, 0).shown_heading, 3.0 / 10.0_f32.sqrt(), 1.0 / 10.0_f32.sqrt());
    assert_near(player(&game, 0).velocity, 0.0, 2.0);
}

#[test]
fn a_walker_takes_26_to_34_seconds_for_the_corridor_of_rimea_test_1() {
    let text = "arena = { width = 42, height = 2 }\ngame = { rules = 'arrive', body_radius = 0.25 }
        [teams.walker]\nplayers = 1\nbrain = 'steering'\nbase = { x = 0.5, y = 1, radius = 0 }
        route = [{ x = 41, y = 1, radius = 0.5 }]\nstats = { walk_speed = 1.33 }";
    for seed in 0..20 {
        let time = Match::new(&scenario(text), seed).run().metrics.get("travel_time").unwrap();
        assert!((26.0..=34.0).contains(&time), "seed {seed}: {time} s");
    }
}

#[test]
fn steering_has_fewer_tags_at_the_edges_than_the_classic_brain() {
    let share =
        |scenario: &Scenario| mean_of(scenario, 100, "edge_tags") / mean_of(scenario, 100, "tags");
    assert!(share(&scenario(&duel("", 28, "", 4, ""))) < share(&Scenario::default()) - 0.2);
}

#[test]
fn two_categories_form_two_flocks_and_merge_when_their_numbers_are_made_equal() {
    // They start mixed in one base, with random headings.
    let team = "{ players = 40, brain = 'steering', base = { x = 40, y = 40, radius = 12 },
        stats = { long_range = 115, close_range = 1.5, view_angle = 360, wander = 3, alignment = 3, cohesion = 3 } }";
    let text = format!(
        "arena = {{ width = 80, height = 80 }}\ngame = {{ rules = 'none', duration = 400 }}\nteams = {{ a = {team}, b = {team} }}"
    );
    let mut game = Match::new(&scenario(&text), 1);
    // The mean distance from the centre of some players, averaged over 100 s after 100 s to settle.
    let spreads = |game: &mut Match| {
        steps(game, 1000);
        let mut sums = [0.0; 3];
        for _ in 0..1000 {
            game.step();
            for (sum, ids) in sums.iter_mut().zip([0..40, 40..80, 0..80]) {
                let share = 1.0 / ids.len() as f32;
                let centre = ids
                    .clone()
                    .fold(Point::ZERO, |sum, id| sum + player(game, id).position * share);
                *sum += ids
                    .map(|id| (player(game, id).position - centre).length() * share)
                    .sum::<f32>()
                    / 1000.0;
            }
        }
        sums
    };
    let [a, b, both] = spreads(&mut game);
    assert!(a < 6.0 && b < 6.0 && both > 10.0, "{a} {b} {both}");
    (40..80).for_each(|player| game.command(Command::SetCategory { player, category: 0 }).unwrap());
    let [.., both] = spreads(&mut game);
    assert!(both < 6.0, "{both}");
}

#[test]
fn no_corner_of_a_room_holds_a_wanderer() {
    let rooms = ["2 2, 17 2, 17 17, 2 17", "2 2, 19 4, 3 12", "6 2, 14 2, 18 9, 14 16, 6 16, 2 9"];
    for (room, radius) in rooms.into_iter().flat_map(|room| [(room, 0.0), (room, 0.3)]) {
        let text = format!(
            "arena = {{ map = 'room', polygons = 'blocked' }}
            game = {{ rules = 'none', body_radius = {radius} }}
            teams.a = {{ players = 1, brain = 'steering' }}"
        );
        let map = format!("POLYGON ((0 0, 20 0, 20 20, 0 20), ({room}))");
        let scenario = with_map(&text, map.as_bytes()).unwrap();
        for seed in 0..20 {
            let options = dainte_sim::internal::Options::default().with_behaviour(true);
            let speed = Match::with_options(&scenario, seed, options).run().metrics.get("a.speed");
            assert!(
                speed > Some(1.5),
                "{speed:?} of 2 m/s in {room}, radius {radius}, seed {seed}"
            );
        }
    }
}
