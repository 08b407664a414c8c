//! No body overlaps another or enters a wall, checked against the polygons as they were written.

use crate::*;

fn distance_to_side(point: Wide, [a, b]: [Wide; 2]) -> f64 {
    let along = [b[0] - a[0], b[1] - a[1]];
    let share =
        ((point[0] - a[0]) * along[0] + (point[1] - a[1]) * along[1]) / distance(a, b).powi(2);
    distance(point, [0, 1].map(|axis| a[axis] + along[axis] * share.clamp(0.0, 1.0)))
}

fn is_inside(point: Wide, polygon: &[Wide]) -> bool {
    sides(polygon).filter(|&side| segments_cross([point, [-1e4, -777.0]], side)).count() % 2 == 1
}

#[test]
fn nobody_overlaps_or_crosses_a_wall_with_any_brain_speed_or_crowding() {
    for seed in 0..72 {
        let dice = &mut Dice::new(seed);
        let (side, shift) = (dice.within(12.0, 30.0), dice.pick(&[0.0, 0.0, 7900.0]));
        let count = 1 + dice.below(8);
        let walls = random_obstacles(dice, count, side, shift);
        let (radius, brain) = (
            dice.pick(&[0.0, 0.1, 0.25, 0.4]),
            ["classic", "steering", "neural"][seed as usize % 3],
        );
        let players =
            ((dice.within(0.05, 0.3) * side * side / f64::max(radius * radius * 3.2, 0.3)) as u32)
                .clamp(4, 330);
        let (far, speed, edge) =
            (shift + side, dice.pick(&[1.5, 6.0, 40.0]), dice.pick(&["turn-left", "respawn"]));
        let team = |players: u32| {
            format!(
            "{{ players = {players}, brain = '{brain}', base = [[{shift}, {shift}], [{far}, {shift}], [{far}, {far}], [{shift}, {far}]],
               route = [{{ x = {}, y = {far} }}], stats = {{ walk_speed = {}, run_speed = {speed} }} }}", shift + side / 2.0, speed / 2.0)
        };
        let text =
            format!(
            "arena = {{ width = {far}, height = {far}, edge = '{edge}', obstacles = {walls:?} }}
             game = {{ rules = 'pass-on', body_radius = {radius}, duration = 8 }}
             teams = {{ taggers = {}, runners = {} }}", team(2), team(players));
        let mut game = Match::new(&scenario(&text), seed);
        let mut before: Vec<_> =
            game.world().players().map(|player| wide(player.position)).collect();
        let mut travelled = 0.0;
        while !game.is_over() {
            let now: Vec<_> = game.world().players().map(|player| wide(player.position)).collect();
            for (id, &at) in now.iter().enumerate() {
                let context = || format!("seed {seed}, tick {}, player {id}", game.world().tick());
                assert!(
                    at.iter().all(|&along| along >= radius - 1e-3 && along <= far - radius + 1e-3),
                    "{}",
                    context()
                );
                assert!(
                    now[..id].iter().all(|&other| distance(at, other) >= 2.0 * radius - 1e-3),
                    "{}",
                    context()
                );
                let respawned = game
                    .events()
                    .iter()
                    .any(|e| e.player == id as u32 && e.kind == dainte_sim::EventKind::Respawn);
                for wall in &walls {
                    assert!(!is_inside(at, wall), "{}", context());
                    assert!(
                        sides(wall).all(|side| distance_to_side(at, side) >= radius - 1e-3
                            || leaves_field(side, far)),
                        "{}",
                        context()
                    );
                    assert!(
                        respawned
                            || !sides(wall).any(|side| segments_cross([before[id], at], side)),
                        "{}",
                        context()
                    );
                }
                travelled += distance(before[id], at);
            }
            before = now;
            game.step();
        }
        assert!(
            travelled > f64::from(players),
            "seed {seed}: standing still would pass, and they went {travelled} m"
        );
    }
}

/// What lies off the field is cut away, and a body at the edge may be nearer to that than its radius.
fn leaves_field(side: [Wide; 2], far: f64) -> bool {
    side.iter().all(|end| end.iter().any(|&along| along < 0.0 || along > far))
}

#[test]
fn players_on_the_very_same_point_give_no_nan() {
    for brain in ["classic", "steering", "neural"] {
        let stats = if brain == "steering" {
            "alignment = 1, cohesion = 1, avoid_individual = 1, seek = 1, flee = 1, hide = 1"
        } else {
            ""
        };
        let team = format!(
            "{{ players = 300, brain = '{brain}', heading = 0, base = {{ x = 5, y = 5, radius = 0 }}, stats = {{ {stats} }} }}"
        );
        let mut game = Match::new(
            &scenario(&format!(
                "game = {{ tag_reach = 0, duration = 1 }}\nteams = {{ taggers = {team}, runners = {team} }}"
            )),
            1,
        );
        game.run();
        assert!(game.world().players().all(|p| p.position.length().is_finite() && (p.heading.length() - 1.0).abs() < 1e-5));
    }
}

#[test]
fn a_player_slides_along_a_wall_at_the_part_of_its_speed_that_is_along_it() {
    let text = "arena.obstacles = [[[0, 10], [50, 10], [50, 11], [0, 11]]]\ngame.body_radius = 0.25\nteams.runners.players = 1";
    let mut game = staged(text, &[(5.0, 9.7, 45.0)]);
    game.command(Command::Steer { player: 0, direction: Point::new(1.0, 1.0), run: false })
        .unwrap();
    steps(&mut game, 100);
    assert!(
        (player(&game, 0).position - Point::new(5.0 + 20.0 * 0.5_f32.sqrt(), 9.75)).length() < 0.01
    );
}

#[test]
fn a_base_that_chance_cannot_fill_is_filled_in_rows() {
    let text = "game.body_radius = 0.25\n[teams.runners]\nplayers = 320\nbase = [[0, 0], [10, 0], [10, 10], [0, 10]]";
    let all: Vec<_> =
        Match::new(&scenario(text), 5).world().players().map(|p| wide(p.position)).collect();
    assert!(all.iter().enumerate().all(
        |(id, &at)| at[0] <= 10.0 && all[..id].iter().all(|&other| distance(at, other) >= 0.5)
    ));
}

#[test]
fn one_crowded_base_leaves_the_other_teams_random() {
    let text = "game.body_radius = 0.25\n[teams]\na = {}\nrunners = { players = 320, base = [[0, 0], [10, 0], [10, 10], [0, 10]] }\ntaggers = {}";
    let [one, two] = [1, 2].map(|seed| Match::new(&scenario(text), seed));
    assert!([0, 350].iter().all(|&id| player(&one, id).position != player(&two, id).position));
    assert!(
        (28..348)
            .all(|id| player(&one, id).position.x <= 10.0 && player(&one, id).position.y <= 10.0)
    );
}

#[test]
fn nobody_respawns_by_way_of_a_wall() {
    let text = "arena = { edge = 'respawn', obstacles = [[[49, 0], [49.2, 0], [49.2, 50], [49, 50]]] }\ngame.tick = 1\nteams.runners = { players = 1, brain = 'classic', stats.walk_speed = 5 }";
    let mut game = staged(text, &[(46.0, 25.0, 0.0)]);
    game.step();
    assert!((player(&game, 0).position.x - 49.0).abs() < 0.01 && game.events().is_empty());
}
