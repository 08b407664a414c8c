//! The rules of each game, on staged players.

use crate::*;
use dainte_sim::Role;

const STILL: &str = "stats = { walk_speed = 0, run_speed = 0 }";

fn still(rules: &str, runners: u32) -> String {
    format!(
        "game = {{ rules = '{rules}', duration = 10 }}\n[teams]\nrunners = {{ players = {runners}, {STILL} }}\ntaggers = {{ players = 1, {STILL} }}"
    )
}

fn place(game: &mut Match, player: u32, x: f32) {
    game.command(Command::Place {
        player,
        position: Point::new(x, 10.0),
        heading: Point::new(1.0, 0.0),
    })
    .unwrap();
}

#[test]
fn survival_counts_zero_after_the_last_tag() {
    // The tag runs down a row, a tick for each runner.
    let outcome = staged(
        &still("vampire", 3),
        &[(10.9, 10.0, 0.0), (11.8, 10.0, 0.0), (12.7, 10.0, 0.0), (10.0, 10.0, 0.0)],
    )
    .run();
    assert!(
        (outcome.metrics.get("survival").unwrap() - (2.0 / 3.0 + 1.0 / 3.0) / 100.0).abs() < 1e-12
    );
    assert_eq!((outcome.metrics.get("tags"), outcome.agent_steps), (Some(3.0), 12));
    assert_eq!(outcome.fitness, [Some(0.01), Some(0.99)]);
}

#[test]
fn a_tagged_runner_keeps_its_stats_or_adopts_its_new_teams() {
    for (convert, speed) in [("keep", 4.0), ("adopt", 8.0)] {
        let text = format!(
            "game.convert = '{convert}'\n[teams]\nrunners = {{ players = 2, stats = {{ run_speed = 4 }} }}\ntaggers = {{ players = 1, brain = 'steering', stats = {{ run_speed = 8 }} }}"
        );
        let mut game = staged(&text, &[(10.5, 10.0, 0.0), (40.0, 40.0, 0.0), (10.0, 10.0, 0.0)]);
        game.step();
        assert_eq!((player(&game, 0).team, player(&game, 0).origin), (1, 0));
        assert!(game.world().stats_of(0).any(|stat| stat == ("run_speed", speed)));
        assert_eq!(game.forces(0).is_empty(), convert == "keep");
    }
}

#[test]
fn a_frozen_runner_is_no_target_until_a_free_team_mate_reaches_it() {
    let mut game =
        staged(&still("freeze", 2), &[(10.5, 10.0, 0.0), (30.0, 10.0, 0.0), (10.0, 10.0, 0.0)]);
    steps(&mut game, 2);
    assert!(player(&game, 0).frozen);
    assert_eq!(player(&game, 2).target, Some(1));
    place(&mut game, 2, 5.0);
    place(&mut game, 1, 11.6);
    game.step();
    assert!(player(&game, 0).frozen);
    place(&mut game, 1, 11.4);
    game.step();
    assert!(!player(&game, 0).frozen);
    place(&mut game, 2, 11.0);
    game.step();
    assert!(game.is_over());
}

#[test]
fn passing_it_on_goes_to_the_nearest_runner_and_leaves_the_old_tagger_safe_for_two_seconds() {
    let mut game =
        staged(&still("pass-on", 2), &[(9.2, 10.0, 0.0), (10.5, 10.0, 0.0), (10.0, 10.0, 0.0)]);
    let roles = |game: &Match| {
        game.world().players().map(|player| (player.role, player.team)).collect::<Vec<_>>()
    };
    for _ in 1..=21 {
        game.step();
        assert_eq!(roles(&game), [(Role::Runner, 0), (Role::Tagger, 0), (Role::Runner, 1)]);
    }
    game.step();
    assert_eq!(player(&game, 2).role, Role::Tagger);
    let fitness = game.outcome().fitness;
    assert_eq!(fitness, [Some(23.0 / 44.0), Some(21.0 / 22.0)]);
}

#[test]
fn travel_time_counts_the_limit_for_whoever_never_arrives() {
    let text = "game = { rules = 'arrive', duration = 20 }
        [teams.walkers]\nplayers = 2\nbrain = 'steering'\nroute = [{ x = 30, y = 10, radius = 0.1 }, { x = 40, y = 10, radius = 1.1 }]
        members = [{}, { stats = { walk_speed = 0 } }]";
    let mut game = staged(text, &[(20.0, 10.0, 0.0), (5.0, 40.0, 0.0)]);
    let outcome = game.run();
    assert_eq!(game.world().player(0), None);
    assert_eq!(outcome.metrics.get("arrived"), Some(0.5));
    assert!((outcome.metrics.get("travel_time").unwrap() - f64::midpoint(9.5, 20.0)).abs() < 1e-9);
}

#[test]
fn order_is_the_length_of_the_mean_heading() {
    let text =
        format!("game = {{ rules = 'none', duration = 1 }}\n[teams.all]\nplayers = 2\n{STILL}");
    let order =
        staged(&text, &[(5.0, 5.0, 0.0), (30.0, 30.0, 90.0)]).run().metrics.get("order").unwrap();
    assert!((order - 0.5_f64.sqrt()).abs() < 1e-6);
}

#[test]
fn personalities_vary_within_their_spread_and_a_member_has_its_own() {
    let text = "[teams.runners]\nplayers = 200\nspread = { run_speed = 1 }\nmembers = [{ name = 'first', stats = { run_speed = 9 } }]";
    let game = Match::new(&scenario(text), 1);
    let speeds: Vec<_> = (0..200)
        .map(|id| game.world().stats_of(id).find(|stat| stat.0 == "run_speed").unwrap().1)
        .collect();
    assert_eq!(speeds[0], 9.0);
    assert!(speeds[1..].iter().all(|speed| (5.0..=7.0).contains(speed)));
    assert!(
        speeds.iter().any(|&speed| speed < 5.1) && speeds[1..].iter().any(|&speed| speed > 6.9)
    );
}
