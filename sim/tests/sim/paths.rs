//! Paths are as short as a plain search finds, and leave room for a body.

use crate::*;
use dainte_sim::Waypoint;

fn length(path: &[Point]) -> f64 {
    path.windows(2).map(|ends| distance(wide(ends[0]), wide(ends[1]))).sum()
}

fn one_walker(arena: &str, body_radius: f64) -> Scenario {
    scenario(&format!(
        "arena = {{ {arena} }}\ngame = {{ rules = 'none', duration = 1000, body_radius = {body_radius} }}
        teams.walker = {{ players = 1, brain = 'navigator', stats = {{ walk_speed = 1.34 }} }}"
    ))
}

/// Dijkstra's search over all corners, in which each line is tested against every side.
fn plain_shortest(triangles: &[Vec<Wide>], from: Wide, to: Wide) -> f64 {
    let points: Vec<Wide> = [from, to].into_iter().chain(triangles.concat()).collect();
    let is_open = |line| triangles.iter().flat_map(|t| sides(t)).all(|s| !segments_cross(line, s));
    let (mut lengths, mut waiting) =
        (vec![f64::INFINITY; points.len()], Vec::from_iter(0..points.len()));
    lengths[0] = 0.0;
    loop {
        waiting.sort_by(|&a, &b| lengths[b].total_cmp(&lengths[a]));
        let nearest = waiting.pop().unwrap();
        if nearest == 1 {
            return lengths[1];
        }
        for &other in &waiting {
            let line = [points[nearest], points[other]];
            let length = lengths[nearest] + distance(line[0], line[1]);
            if length < lengths[other] && is_open(line) {
                lengths[other] = length;
            }
        }
    }
}

#[test]
fn a_path_is_as_short_as_a_plain_search_finds() {
    let mut bent = 0;
    for seed in 0..12 {
        let dice = &mut Dice::new(seed);
        // One in each cell of 6 m, so that no gap is too narrow.
        let triangle = |cell: u32| {
            let (centre, first) = ([cell % 5, cell / 5].map(f64::from), dice.within(0.0, 7.0));
            let corner = |index: u32| {
                let (angle, radius) = (first + 2.1 * f64::from(index), dice.within(1.0, 2.8));
                [
                    3.0 + 6.0 * centre[0] + radius * angle.cos(),
                    3.0 + 6.0 * centre[1] + radius * angle.sin(),
                ]
            };
            (0..3).map(corner).collect()
        };
        let triangles: Vec<Vec<Wide>> = (0..25).map(triangle).collect();
        let level = one_walker(&format!("width = 30, height = 30, obstacles = {triangles:?}"), 0.0);
        for _ in 0..5 {
            let mut crossing = || [(); 2].map(|()| 6.0 * (1 + dice.below(4)) as f32).into();
            let (from, to): (Point, Point) = (crossing() + Point::new(0.0, 0.1), crossing());
            let from = if dice.below(2) == 0 { from } else { Point::new(0.1, from.y - 3.0) };
            let path = level.shortest_path(from, to).unwrap();
            let plain = plain_shortest(&triangles, wide(from), wide(to));
            // It keeps 5 cm from each corner, which the plain search does not.
            assert!(
                (plain - 1e-3..plain * 1.005 + 0.1).contains(&length(&path)),
                "{plain}: {path:?}"
            );
            bent += usize::from(path.len() > 2);
        }
    }
    assert!(bent > 30, "{bent}");
}

#[test]
fn a_path_never_leads_through_a_gap_that_the_body_does_not_fit() {
    let (from, to) = (Point::new(2.0, 5.0), Point::new(8.0, 5.0));
    let through = |gap: f64, far_door: f64| {
        let (low, high, top) = (5.0 - gap / 2.0, 5.0 + gap / 2.0, 20.0 - far_door);
        let walls = format!(
            "[[[5, 0], [5.2, 0], [5.2, {low}], [5, {low}]], [[5, {high}], [5.2, {high}], [5.2, {top}], [5, {top}]]]"
        );
        let level = one_walker(&format!("width = 10, height = 20, obstacles = {walls}"), 0.2);
        level.shortest_path(from, to).map(|path| length(&path))
    };
    assert_eq!(through(0.42, 1.0), Some(6.0));
    assert!(through(0.39, 1.0).unwrap() > 2.0 * 14.0);
    assert_eq!(through(0.39, 0.39), None);
}

/// A grid with about a fifth of its cells blocked.
fn scattered_cells(dice: &mut Dice, side: usize) -> String {
    let mut cell = |_| if dice.below(5) == 0 { '#' } else { '.' };
    let rows: Vec<String> = (0..side).map(|_| (0..side).map(&mut cell).collect()).collect();
    format!("grid = {rows:?}")
}

/// The larger grid has too many corners for each to have a table.
#[test]
fn walkers_arrive_by_nearly_the_shortest_path_and_touch_no_wall() {
    let dice = &mut Dice::new(5);
    let mut levels = vec![scattered_cells(dice, 24), scattered_cells(dice, 90)];
    levels.extend((0..10).map(|_| {
        format!("width = 24, height = 24, obstacles = {:?}", random_obstacles(dice, 14, 24.0, 0.0))
    }));
    for arena in levels {
        let (level, mut trips) = (one_walker(&arena, 0.2), 0);
        let side = f64::from(level.arena().size().x);
        while trips < 6 {
            let [position, goal] =
                [(); 2].map(|()| [(); 2].map(|()| dice.within(0.0, side) as f32).into());
            let has_room = [position, goal].iter().all(|&end| level.arena().has_room(end, 0.25));
            let Some(path) = level.shortest_path(position, goal).filter(|_| has_room) else {
                continue;
            };
            let mut game = Match::new(&level, trips);
            game.command(Command::Place { player: 0, position, heading: Point::new(1.0, 0.0) })
                .unwrap();
            game.command(Command::Mission { player: 0, goal: Some(Waypoint::new(goal, 0.3)) })
                .unwrap();
            let mut walked = vec![position];
            while player(&game, 0).position.distance(goal) > 0.3 {
                assert!(game.world().time() < length(&path) + 10.0, "{position:?} to {goal:?}");
                game.step();
                walked.push(player(&game, 0).position);
            }
            assert!(length(&walked) <= 1.1 * length(&path), "{position:?} to {goal:?}");
            assert!(walked.iter().all(|&point| level.arena().has_room(point, 0.197)));
            trips += 1;
        }
    }
}

#[test]
fn waypoints_and_teams_that_are_out_of_reach_are_named() {
    let refusal = |door: f64, goal: &str| {
        let text = format!(
            "arena = {{ width = 20, height = 10, obstacles = [[[9, {door}], [11, {door}], [11, 10], [9, 10]]] }}\ngame.body_radius = 0.3
            teams.taggers = {{ brain = 'navigator', base = {{ x = 4, y = 5, radius = 3 }} }}
            teams.runners = {{ brain = 'navigator', players = 3, base = {{ x = 16, y = 5, radius = 3 }}, route = [{goal}] }}"
        );
        refusal_of(&scenario(&text))
    };
    assert_eq!(refusal(1.0, "{ x = 2, y = 2 }"), "");
    assert!(refusal(1.0, "{ x = 10, y = 6, radius = 0.5 }").contains("(10.0, 6.0), has no room"));
    let cut_off = refusal(0.5, "{ x = 2, y = 2 }");
    assert!(cut_off.contains("team \"runners\" cannot reach waypoint 1"), "{cut_off}");
    let safe = refusal(0.5, "{ x = 18, y = 2 }");
    assert!(
        safe.contains("taggers cannot reach the base of team \"runners\", as no gap"),
        "{safe}"
    );
}

#[test]
fn a_point_on_the_very_rim_of_the_ground_has_a_path() {
    let (level, goal) = (one_walker("width = 50, height = 8", 0.2), Point::new(1.0, 4.0));
    // The ground's corners lie on a lattice of 1,024 steps to the metre.
    for inset in (200..220_u16).map(|steps| f32::from(steps) / 1024.0) {
        for from in [[24.0, inset], [24.0, 8.0 - inset], [inset, 3.0], [50.0 - inset, 3.0]] {
            let path = level.shortest_path(from.into(), goal);
            assert!(path.is_some_and(|path| path[0].distance(from.into()) < 0.02), "{from:?}");
        }
    }
}
