//! Actions, timers, chances and skill.

use super::*;
use dainte_sim::internal::Controller;
use dainte_sim::{CommandError, EventKind};

#[test]
fn a_cooldown_and_a_timer_keep_their_beat_whatever_the_tick() {
    for tick in [0.1, 0.05, 0.25, 1.0 / 60.0] {
        for pause in [0.65, 0.3, 1.0, 0.6, 0.7] {
            let text = format!(
                "tick = {tick}\nduration = {}\ntimers.wait = 0\nactions.fire = {{ cooldown = {pause}, do = 'event(shot)' }}
                on = [{{ if = 'wait == 0', do = ['wait = {pause}', 'event(beat)'] }}, {{ every = {pause}, do = 'event(wave)' }}]",
                100.0 * pause
            );
            let mut game = Match::new(&scenario(&standing(&text, [1, 0])), 1);
            game.run();
            let counts = ["a.fire", "events.shot", "events.beat", "events.wave"]
                .map(|name| metric(&game, name));
            assert_eq!(counts, [100.0; 4], "tick {tick}, pause {pause}");
        }
    }
}

#[test]
fn a_chance_for_each_second_does_not_depend_on_the_tick() {
    for (tick, chance) in [(0.1, "0.3"), (0.02, "0.3"), (0.05, "p")] {
        let text = format!(
            "tick = {tick}\nduration = 2\nstats.p = 0.3\non = [{{ if = 'chance_per_second({chance})', do = 'remove' }}]"
        );
        let left = mean_of(&scenario(&standing(&text, [200, 1])), 50, "a.players") / 200.0;
        assert!((left - 0.7 * 0.7).abs() < 0.015, "{left} at a tick of {tick}");
    }
}

const DUEL: &str = "
    state.health = 100
    actions.jab = { near = 'enemy', within = 3, cooldown = 1, use = 'health < 0', do = 'other.health -= 1' }
    actions.quake = { for = 'a', near = 'enemy', within = 5, all = true, weight = 0, do = ['other.health -= 10', 'health -= 1'] }";

fn duel() -> Match {
    staged(
        &standing(DUEL, [1, 3]),
        &[(10.0, 10.0, 0.0), (12.0, 10.0, 0.0), (10.0, 14.0, 0.0), (10.0, 16.0, 0.0)],
    )
}

#[test]
fn a_command_presses_an_action_once_and_only_when_it_is_ready() {
    let mut game = duel();
    for _ in 0..10 {
        act(&mut game, 0, "jab", None);
        game.step();
    }
    steps(&mut game, 20);
    assert_eq!([1, 2].map(|id| state(&game, id, "health")), [99.0, 100.0]);
    let refusal = game.command(Command::Act { player: 1, action: "quake".into(), aim: None });
    assert!(matches!(refusal, Err(CommandError::Invalid(cause)) if cause.contains("jab")));
}

#[test]
fn an_area_reaches_everyone_within_it_and_costs_its_user_once() {
    let mut game = duel();
    act(&mut game, 0, "quake", None);
    game.step();
    assert_eq!([0, 1, 2, 3].map(|id| state(&game, id, "health")), [99.0, 90.0, 90.0, 100.0]);
    let mut told: Vec<_> = game
        .events()
        .iter()
        .map(|event| (event.kind == EventKind::Act, event.player, event.by, event.reach))
        .collect();
    told.sort_by_key(|event| event.1);
    assert_eq!(told, [(true, 0, None, 5.0), (true, 1, Some(0), 0.0), (true, 2, Some(0), 0.0)]);
    assert_eq!(metric(&game, "a.quake"), 1.0);
}

#[test]
fn a_weight_is_the_share_of_the_time_that_a_player_is_willing() {
    for tick in [0.1, 0.05] {
        let text =
            format!("tick = {tick}\nactions.hum = {{ weight = 0.25, do = 'side.score += tick' }}");
        let seconds = mean_of(&scenario(&standing(&text, [10, 0])), 10, "a.score") / 10.0;
        assert!((seconds - 15.0).abs() < 0.6, "{seconds}");
    }
}

#[test]
fn a_policy_has_an_output_for_each_action_and_senses_which_are_ready() {
    let text = standing(DUEL, [1, 1]).replace("teams.a = {", "teams.a = { brain = 'network',");
    let mut game = staged(&text, &[(10.0, 10.0, 0.0), (12.0, 10.0, 0.0)]);
    let controller = Controller::new(game.world().scenario(), &[0]).unwrap();
    assert_eq!(controller.shape().outputs()[3..], ["act.jab", "act.quake"]);
    // Of two that it presses, the stronger fires.
    for (outputs, health) in
        [([-1.0, -1.0], 100.0), ([0.2, 0.9], 90.0), ([0.9, 0.2], 89.0), ([0.9, -1.0], 89.0)]
    {
        controller.act(&mut game, &[[0.0; 3].as_slice(), &outputs].concat()).unwrap();
        game.step();
        assert_eq!(state(&game, 1, "health"), health);
    }
    let names = controller.shape().inputs();
    let mut inputs = vec![0.0; names.len()];
    controller.observe(&game, &mut inputs, &mut [false]);
    let input = |name: &str| inputs[names.iter().position(|other| other == name).unwrap()];
    assert_eq!([input("ready.jab"), input("ready.quake")], [0.0, 1.0]);
}

#[test]
fn headings_and_angles_are_in_degrees() {
    let game = "state = { h = 0, own_angle = 0, its_angle = 0 }
        on = [{ near = 'enemy', within = 9, do = ['h = heading', 'own_angle = angle', 'its_angle = other.angle'] }]";
    let mut game = staged(&standing(game, [1, 1]), &[(10.0, 10.0, 120.0), (14.0, 10.0, 10.0)]);
    game.step();
    for (name, expected) in [("h", 120.0), ("own_angle", 120.0), ("its_angle", 170.0)] {
        assert!((state(&game, 0, name) - expected).abs() < 1e-3, "{name}");
    }
}

#[test]
fn the_less_skill_the_more_shots_miss() {
    let hits = [1.0, 0.7, 0.3].map(|skill| {
        let text = format!(
            "teams.a = {{ brain = 'navigator', base.spots = [[5, 25]], stats = {{ walk_speed = 0, run_speed = 0, skill = {skill} }} }}
            teams.b = {{ base.spots = [[15, 25]], stats = {{ walk_speed = 0, run_speed = 0 }} }}
            [game]\nrules = 'custom'\nitems.dart = {{ count = 0, speed = 50, range = 20, radius = 0.5 }}
            actions.throw = {{ for = 'a', near = 'b', within = 20, cooldown = 0.2, do = 'launch(dart)' }}
            on = [{{ hit = 'dart', do = 'event(hit)' }}]"
        );
        let scenario = scenario(&text);
        mean_of(&scenario, 20, "events.hit") / mean_of(&scenario, 20, "a.throw")
    });
    // The target is 2.9 degrees wide either way, and the error is even within 30 degrees times the lack of skill.
    let half_width = (0.5_f64 / 10.0).asin().to_degrees();
    for (found, expected) in hits.into_iter().zip([1.0, half_width / 9.0, half_width / 21.0]) {
        assert!((found - expected).abs() < 0.025, "{found}, and not {expected}");
    }
}

#[test]
fn a_game_may_keep_names_that_later_became_words() {
    let game =
        "stats.skill = 3\nstate = { count = 2, heading = 4, own = 0 }\nwants.go = { to = 'enemy' }
        on = [{ do = 'own = count * heading + skill + count(enemy, 99)' }]";
    let mut game = Match::new(&scenario(&standing(game, [1, 1])), 1);
    game.step();
    assert_eq!(state(&game, 0, "own"), 12.0);
}
