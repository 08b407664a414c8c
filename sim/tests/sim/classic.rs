//! Classic vampire tag against known figures and closed forms.

use crate::*;
use dainte_sim::brain::{Action, MEMORY_SLOTS, PlayerBrain, Seen, Senses};

#[test]
fn the_default_match_has_the_known_survival_and_its_tags_fall_at_the_edges() {
    let outcomes: Vec<_> =
        (0..4000).map(|seed| Match::new(&Scenario::default(), seed).run()).collect();
    let mean = |name| {
        outcomes.iter().map(|outcome| outcome.metrics.get(name).unwrap()).sum::<f64>() / 4000.0
    };
    assert!((mean("survival") - 0.495).abs() < 0.015, "{}", mean("survival"));
    assert!((mean("duration") - 56.1).abs() < 0.6, "{}", mean("duration"));
    assert!(mean("edge_tags") / mean("tags") > 0.8);
}

#[test]
fn capture_times_follow_the_closed_form_of_pure_pursuit() {
    for (v, u, angle) in [
        (6.0, 2.0, 0.0),
        (6.0, 4.0, 90.0),
        (5.0, 3.0, 135.0),
        (9.0, 1.0, 180.0),
        (4.0, 3.0, 60.0_f64),
    ] {
        let text = format!(
            "arena = {{ width = 200, height = 200 }}\ngame = {{ tick = 0.001, tag_reach = 0.02 }}
            [teams]
            runners = {{ players = 1, stats = {{ long_range = 0, walk_speed = {u} }} }}
            taggers = {{ players = 1, stats = {{ long_range = 500, medium_range = 0, walk_speed = {v}, turn_rate = 1e6 }} }}"
        );
        let time = staged(&text, &[(60.0, 50.0, angle), (40.0, 50.0, 200.0)])
            .run()
            .metrics
            .get("duration")
            .unwrap();
        let expected = 20.0 * (v + u * angle.to_radians().cos()) / (v * v - u * u);
        assert!((time / expected - 1.0).abs() < 0.01, "{time} s against {expected} s");
    }
}

#[test]
fn ten_seconds_of_stamina_are_exactly_a_hundred_ticks_of_running() {
    let text = "arena = { width = 500 }\n[teams.runners]\nplayers = 2\nstats = { close_range = 0 }";
    let mut game = staged(text, &[(1.0, 20.0, 0.0), (1.0, 25.0, 0.0)]);
    steps(&mut game, 110);
    assert!((player(&game, 0).position.x - (1.0 + 100.0 * 0.6 + 10.0 * 0.2)).abs() < 1e-3);
}

#[test]
fn a_respawned_player_is_in_its_own_base() {
    let text = "arena = { edge = 'respawn' }\n[teams.runners]\nplayers = 1\nbase = { x = 20, y = 30, radius = 2 }";
    let mut game = staged(text, &[(49.9, 10.0, 0.0)]);
    game.step();
    assert!((player(&game, 0).position - Point::new(20.0, 30.0)).length() <= 2.0);
}

#[test]
fn spawns_are_uniform_by_area_and_in_heading() {
    let game = Match::new(&scenario("[teams.runners]\nplayers = 20000"), 3);
    let inner = game
        .world()
        .players()
        .filter(|p| (p.position - Point::new(32.5, 25.0)).length() < 6.25)
        .count();
    assert!((4800..5200).contains(&inner), "{inner} within half the radius");
    assert!(game.world().players().fold(Point::ZERO, |sum, p| sum + p.heading).length() < 400.0);
}

#[test]
fn huge_and_zero_stats_give_no_nan() {
    for brain in ["classic", "steering", "neural"] {
        for value in ["0", "1e-40", "1e300"] {
            let defaults = Registry::default().default_stats(brain).unwrap();
            let stats: Vec<_> = defaults
                .layout()
                .filter(|(stat, _)| !stat.is_array())
                .map(|(stat, _)| format!("{} = {value}", stat.name))
                .collect();
            let team = format!("{{ brain = '{brain}', stats = {{ {} }} }}", stats.join(", "));
            let text = format!(
                "game = {{ body_radius = 0.1, duration = 2 }}\narena.obstacles = [[[1, 1], [9, 1], [5, 5]]]\nteams = {{ taggers = {team}, runners = {team} }}"
            );
            let mut game = Match::new(&scenario(&text), 1);
            game.run();
            assert!(
                game.world()
                    .players()
                    .all(|p| (p.position.length() + p.heading.length() + p.stamina).is_finite()),
                "{brain} {value}"
            );
        }
    }
}

/// The classic brain again, for one player at a time. It also counts its ticks in its memory.
struct Twin;

impl PlayerBrain for Twin {
    fn decide(&self, senses: &mut Senses<'_>) -> Action {
        let ticks = senses.recall(MEMORY_SLOTS - 1);
        // A frozen player does not think.
        assert!(
            ticks == senses.world().tick() as f32
                || senses.world().scenario().game().rules() == "freeze"
        );
        senses.remember(MEMORY_SLOTS - 1, ticks + 1.0);
        assert!(senses.long().is_sorted_by_key(|seen| seen.distance));
        let squared = |seen: &Seen| seen.offset.dot(seen.offset);
        let within =
            |name| senses.long().iter().any(|seen| squared(seen) < senses.stat(name).powi(2));
        let enemies = senses.long().iter().filter(|seen| seen.is_enemy);
        let id = |seen: &Seen| seen.player.id;
        assert_eq!(senses.nearest_enemy().map(id), enemies.clone().next().map(id));
        let enemy = enemies.min_by_key(|seen| (squared(seen).to_bits(), seen.player.id));
        let towards = enemy.map_or(Point::ZERO, |enemy| enemy.offset);
        let aim = if senses.me.role == dainte_sim::Role::Tagger { towards } else { -towards };
        let mut action = if within("medium_range") { Action::run(aim) } else { Action::walk(aim) };
        action.sidestep =
            within("close_range") && senses.random("sidestep") < senses.stat("sidestep");
        (action.turn_at_walls, action.target) = (true, enemy.map(|enemy| enemy.player.id));
        action
    }
}

#[test]
fn the_classic_brain_written_a_player_at_a_time_plays_the_same_match() {
    let twins = Registry::default().with_brain("classic", Twin);
    for text in [
        "",
        "arena.obstacles = [[[20, 15], [24, 15], [22, 35]]]\ngame = { rules = 'freeze', duration = 20 }",
        "arena = { width = 150, height = 150 }\ngame.duration = 10\nteams = { taggers.players = 40, runners.players = 300 }",
    ] {
        let [own, twin] = [&Registry::default(), &twins].map(|registry| {
            let mut game = Match::new(&Scenario::from_toml(text, registry).unwrap(), 3);
            (game.run(), game.world().state_hash())
        });
        assert_eq!(own, twin, "{text}");
    }
}
