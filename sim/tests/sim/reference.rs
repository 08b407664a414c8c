//! Classic vampire tag written straight from the rules, with angles and `f64`, one player at a
//! time. From each frame of the kernel it predicts the next.

use crate::twins::doubt::Doubt;
use crate::twins::locomotion::{self, Intent};
use crate::twins::passing::passing;
use crate::twins::vector::Vector;
use crate::*;
use dainte_sim::internal::{Options, Simd};
use dainte_sim::{Convert, Edge, Role};

struct Prediction {
    position: Wide,
    heading: f64,
    stamina: f64,
    target: Option<u32>,
    team: usize,
    left_field: bool,
    doubtful: bool,
}

fn predict(
    scenario: &Scenario,
    seed: u64,
    tick: u32,
    frame: &[Player],
    me: &Player,
    walls: &[Vec<Wide>],
) -> Prediction {
    let game = scenario.game();
    let stats =
        &scenario.teams()[if game.convert == Convert::Adopt { me.team } else { me.origin }].stats;
    let stat = |name| stats.get(name).unwrap();
    let here = wide(me.position);
    let doubt = Doubt::default();
    let less = |a, b| doubt.less(a, b);

    // Sense.
    let visible = |other: &&Player| {
        let line = [here, wide(other.position)];
        other.id != me.id
            && !walls.iter().flat_map(|wall| sides(wall)).any(|side| segments_cross(line, side))
    };
    let (mut enemy, mut to_enemy, mut d) = (None::<&Player>, f64::INFINITY, f64::INFINITY);
    for other in frame.iter().filter(visible) {
        let apart = distance(here, wide(other.position));
        d = d.min(apart);
        let opposite = matches!(
            (me.role, other.role),
            (Role::Tagger, Role::Runner) | (Role::Runner, Role::Tagger)
        );
        if opposite && less(apart, to_enemy) {
            (enemy, to_enemy) = (Some(other), apart);
        }
    }
    let target = enemy.filter(|_| !less(stat("long_range"), to_enemy));

    // Decide and move.
    let towards = target.map_or(Vector::ZERO, |t| Vector::from(t.position) - me.position.into());
    let chance = Key::new(seed).purpose("sidestep").with(tick.into()).for_player(me.id);
    let pressed = less(d, stat("medium_range"));
    let intent = Intent {
        aim: if me.role == Role::Runner { -towards } else { towards },
        pace: 1.0,
        run: pressed,
        sidestep: less(d, stat("close_range")) && less(chance.into(), stat("sidestep")),
        rest: !pressed,
    };
    let step = locomotion::step(scenario, me, stat, &intent, &doubt);

    // Tags.
    // No team here runs faster than 9 m/s.
    let closing = 18.0 * game.tick;
    let is_hunted = me.role == Role::Runner;
    let mut tagger = enemy.filter(|_| is_hunted && less(to_enemy, game.tag_reach));
    if is_hunted
        && tagger.is_none()
        && closing > 0.91 * 2.0 * game.tag_reach
        && to_enemy < game.tag_reach + closing
    {
        let taggers = frame.iter().filter(|other| other.role == Role::Tagger);
        let met = taggers.filter_map(|other| {
            let (least, places) = passing(me, other, game.tick, game.tag_reach)?;
            let mut wall_sides = walls.iter().flat_map(|wall| sides(wall));
            (!wall_sides.any(|side| segments_cross(places.map(wide), side)))
                .then_some((least, other))
        });
        tagger = met.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, other)| other);
    }
    let team = tagger.map_or(me.team, |tagger| tagger.team);
    let mut stamina = step.stamina;
    if game.convert == Convert::Adopt {
        stamina = stamina.min(scenario.teams()[team].stats.get("stamina").unwrap());
    }
    Prediction {
        position: [step.position.x, step.position.y],
        heading: step.heading,
        stamina,
        target: target.map(|t| t.id),
        team,
        left_field: step.left_field,
        doubtful: doubt.is_raised(),
    }
}

fn random_scenario(
    dice: &mut Dice,
    players: usize,
    side: f64,
    shift: f64,
    walls: &[Vec<Wide>],
) -> Scenario {
    let (edge, convert) =
        (dice.pick(&["turn-left", "turn-left", "respawn"]), dice.pick(&["keep", "adopt"]));
    let (far, tick, reach) = (shift + side, dice.pick(&[0.05, 0.1, 0.25]), dice.within(0.3, 1.5));
    let mut text = format!(
        "arena = {{ width = {far}, height = {far}, edge = '{edge}', obstacles = {walls:?} }}
         game = {{ convert = '{convert}', tick = {tick}, tag_reach = {reach}, duration = 15 }}\n"
    );
    let (taggers, neutrals) = (1 + dice.below(players / 4), dice.below(players / 8));
    let second = dice.below(taggers);
    let teams = [
        ("a", "tagger", second),
        ("b", "runner", players - taggers - neutrals),
        ("c", "tagger", taggers - second),
        ("d", "neutral", neutrals),
    ];
    for (name, role, players) in teams {
        let long = dice.within(2.0, 30.0);
        let medium = dice.within(0.0, long);
        text += &format!(
            "[teams.{name}]\nbrain = 'classic'\nrole = '{role}'\nplayers = {players}
             base = [[{shift}, {shift}], [{far}, {shift}], [{far}, {far}], [{shift}, {far}]]
             [teams.{name}.stats]\nlong_range = {long}\nmedium_range = {medium}\nclose_range = {}
             walk_speed = {}\nrun_speed = {}\nturn_rate = {}\nstamina = {}\nrecovery = {}\nsidestep = {}\n",
            dice.within(0.0, medium), dice.within(0.0, 4.0), dice.within(1.0, 9.0), dice.within(4.0, 50.0).powi(2),
            dice.within(0.0, 5.0), dice.within(0.0, 2.0), dice.within(0.0, 1.0),
        );
    }
    scenario(&text)
}

/// Compares up to `ticks` ticks, and gives how many predictions were sure and how many doubtful.
fn compare(
    scenario: &Scenario,
    seed: u64,
    simd: Simd,
    ticks: u32,
    walls: &[Vec<Wide>],
) -> [usize; 2] {
    let mut game = Match::with_options(scenario, seed, Options::default().with_simd(simd));
    let tolerance = 2e-5 + 3e-7 * f64::from(scenario.arena().size().x);
    let mut counts = [0; 2];
    while !game.is_over() && game.world().tick() < ticks {
        let (tick, frame) = (game.world().tick(), game.world().players().collect::<Vec<_>>());
        game.step();
        for me in &frame {
            let (expected, found) =
                (predict(scenario, seed, tick, &frame, me, walls), player(&game, me.id));
            counts[usize::from(expected.doubtful)] += 1;
            if expected.doubtful {
                continue;
            }
            let context = format!("seed {seed}, tick {tick}, from {me:?} to {found:?}");
            assert_eq!((found.target, found.team), (expected.target, expected.team), "{context}");
            assert!((f64::from(found.stamina) - expected.stamina).abs() < 1e-5, "{context}");
            if !walls.is_empty() {
                continue;
            } else if expected.left_field && scenario.arena().edge() == Edge::Respawn {
                assert!(
                    game.events()
                        .iter()
                        .any(|e| e.player == me.id && e.kind == dainte_sim::EventKind::Respawn),
                    "{context}"
                );
            } else {
                assert!(distance(wide(found.position), expected.position) < tolerance, "{context}");
                assert!(
                    (found.heading - Point::at_heading(expected.heading)).length() < 1e-5,
                    "{context}"
                );
            }
        }
    }
    counts
}

fn assert_mostly_sure(counts: impl Iterator<Item = [usize; 2]>) {
    let [sure, doubtful] = counts.fold([0; 2], |sum, count| [sum[0] + count[0], sum[1] + count[1]]);
    assert!(sure > 10_000 && doubtful * 20 < sure, "{sure} compared, {doubtful} in doubt");
}

#[test]
fn the_kernel_agrees_with_the_rules_for_2_to_100_players() {
    assert_mostly_sure((2..=100).map(|players| {
        let dice = &mut Dice::new(players);
        let side = dice.within(10.0, 60.0);
        let simd = dice.pick(&[Simd::Auto, Simd::Avx2, Simd::Baseline]);
        compare(&random_scenario(dice, players as usize, side, 0.0, &[]), players, simd, 150, &[])
    }));
}

#[test]
fn the_grid_agrees_with_the_rules_near_the_origin_and_far_from_it() {
    assert_mostly_sure([(300, 0.0), (701, 0.0), (1100, 7000.0)].into_iter().map(
        |(players, shift)| {
            compare(
                &random_scenario(&mut Dice::new(players), players as usize, 200.0, shift, &[]),
                1,
                Simd::Auto,
                30,
                &[],
            )
        },
    ));
}

#[test]
fn obstacles_hide_targets_and_stop_tags_as_plain_geometry_says() {
    assert_mostly_sure([20, 33, 47, 64, 270].into_iter().map(|players| {
        let dice = &mut Dice::new(players);
        let walls = random_obstacles(dice, 10, 30.0, 0.0);
        let scenario = random_scenario(dice, players as usize, 30.0, 0.0, &walls);
        compare(&scenario, 1, Simd::Auto, 4000 / players as u32, &walls)
    }));
}

/// Players stand on a lattice, so that many are exactly at the range, equally near, and on the
/// borders of the grid's cells, whose sides are the field's halved again and again.
#[test]
fn the_grid_finds_exactly_the_neighbours_of_all_pairs_on_cell_borders_and_when_shifted() {
    for shift in [0.0, 0.5, 1024.0, 3968.0] {
        let text = "arena = { width = 4096, height = 4096 }\ngame = { tag_reach = 0 }
            [teams]
            runners = { players = 500, stats = { long_range = 4, walk_speed = 0, run_speed = 0 } }
            taggers = { players = 524, stats = { long_range = 8, walk_speed = 0, run_speed = 0 } }";
        let lattice = |id: u32| (id * 421 % 1024, shift);
        let places: Vec<_> = (0..1024)
            .map(lattice)
            .map(|(at, s)| (s + 4.0 * (at % 32) as f32, s + 4.0 * (at / 32) as f32, 0.0))
            .collect();
        let mut game = staged(text, &places);
        game.step();
        let all: Vec<_> = game.world().players().collect();
        for me in &all {
            let apart = |other: &Player| distance(wide(me.position), wide(other.position));
            let mut found = Vec::new();
            game.world().each_within(me.position, 8.0, |other| found.push(other.id));
            found.sort_unstable();
            assert_eq!(
                found,
                all.iter()
                    .filter(|other| apart(other) <= 8.0)
                    .map(|other| other.id)
                    .collect::<Vec<_>>()
            );
            let range = if me.role == Role::Runner { 4.0 } else { 8.0 };
            let enemies = all.iter().filter(|other| other.role != me.role && apart(other) <= range);
            assert_eq!(
                me.target,
                enemies.min_by(|a, b| apart(a).total_cmp(&apart(b))).map(|enemy| enemy.id)
            );
        }
    }
}

/// Sums of coordinates are rounded most coarsely there, and a search cuts off its corners by them.
#[test]
fn the_grid_finds_neighbours_at_the_very_range_on_a_diagonal_in_the_farthest_corner() {
    let text = "arena = { width = 8000, height = 8000 }\ngame.rules = 'none'
        teams.still = { players = 400, stats = { walk_speed = 0, run_speed = 0 } }";
    let along = |step: u32| 7990.0 + 0.0371 * step as f32;
    let places: Vec<_> = (0..400).map(|id| (along(id % 20), along(id / 20), 0.0)).collect();
    let mut game = staged(text, &places);
    game.step();
    let all: Vec<_> = game.world().players().collect();
    for me in &all {
        for other in &all {
            let is_on_diagonal =
                (me.id % 20).abs_diff(other.id % 20) == (me.id / 20).abs_diff(other.id / 20);
            if is_on_diagonal {
                let range = distance(wide(me.position), wide(other.position)) as f32 * 1.000_001;
                let mut is_found = false;
                let note = |near: Player| is_found |= near.id == other.id;
                game.world().each_within(me.position, range, note);
                assert!(is_found, "{} misses {}", me.id, other.id);
            }
        }
    }
}
