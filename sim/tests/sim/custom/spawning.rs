//! Waves, teleports, and rules about the match.

use super::*;

fn waves(most: u32, rules: &str) -> Match {
    let text = format!(
        "teams.creeps = {{ most = {most}, base = {{ x = 9, y = 9, radius = 8 }}, brain = 'steering' }}
        [game]\nrules = 'custom'\nduration = 20\nbody_radius = 0.1\nstate = {{ born = 'time', strength = '1 + own.score' }}\n{rules}"
    );
    Match::new(&scenario(&text), 1)
}

#[test]
fn waves_come_on_time_and_their_players_start_from_the_time_and_the_score() {
    let mut game = waves(
        40,
        "on = [{ every = 5, do = ['spawn(creeps, 2 + time / 5)', 'creeps.score += 1'] }]",
    );
    let mut counts = Vec::new();
    while !game.is_over() {
        game.step();
        counts.push(game.world().census().players());
    }
    assert_eq!([0, 49, 50, 99, 100, 199].map(|tick| counts[tick]), [2, 2, 5, 5, 9, 14]);
    assert!((state(&game, 13, "born") - 15.1).abs() < 1e-4);
    assert_eq!(state(&game, 13, "strength"), 5.0);
    assert_eq!(metric(&game, "creeps.players"), 14.0);
}

#[test]
fn a_team_never_passes_its_limit_and_those_who_wait_take_the_places_that_come_free() {
    // With 300 places, the grid moves players between slots.
    for most in [3, 300] {
        let rules = format!(
            "on = [{{ every = 99, do = 'spawn(creeps, {})' }}, {{ if = 'time > born + 1', do = ['remove', 'event(gone)'] }}]",
            4 * most
        );
        let mut game = waves(most, &rules);
        let mut births = 0.0;
        while !game.is_over() {
            game.step();
            let players: Vec<_> = game.world().players().collect();
            assert!(players.iter().all(|player| player.id < most));
            let newborn = players
                .iter()
                .map(|player| state(&game, player.id, "born"))
                .filter(|&born| born == game.world().time() as f32);
            births += newborn.map(f64::from).sum::<f64>();
        }
        assert_eq!(metric(&game, "events.gone"), f64::from(4 * most));
        assert!((metric(&game, "creeps.born") - births / f64::from(4 * most)).abs() < 1e-4);
    }
}

#[test]
fn each_side_spawns_its_own_class() {
    let text = "classes.minion.most = 5
        teams = { a = { class = 'minion' }, b = { class = 'minion' } }
        [game]\nrules = 'custom'\nduration = 1\non = [{ every = 9, do = 'spawn(own.minion, 3)' }]";
    let mut game = Match::new(&scenario(text), 1);
    game.run();
    assert_eq!([metric(&game, "a.players"), metric(&game, "b.players")], [3.0, 3.0]);
}

#[test]
fn a_teleport_takes_a_player_and_what_it_carries_into_a_zone() {
    let game = "zones.jail = { a = { x = 5, y = 40, radius = 2 }, b = { x = 45, y = 40, radius = 2 } }
        items.loot.at = { x = 11, y = 10, radius = 0 }
        on = [{ near = 'loot', within = 0.5, do = 'pick_up' }, { near = 'enemy', within = 2, if = 'other.carrying', do = 'other.teleport(own.jail)' }]";
    let mut game = staged(&standing(game, [1, 1]), &[(10.0, 10.0, 0.0), (11.0, 10.0, 0.0)]);
    steps(&mut game, 2);
    let jailed = player(&game, 1).position;
    assert!(jailed.distance(Point::new(5.0, 40.0)) <= 2.0);
    assert_eq!(
        game.world().items().map(|item| (item.position, item.carrier)).collect::<Vec<_>>(),
        [(jailed, Some(1))]
    );
}
