//! What a line that is left out comes to.

use crate::*;

/// A room of 16 by 8 m, and beyond a wall at x = 18 a smaller one that is sealed.
const ROOMS: &str = "arena.scale = 2\narena.grid = ['################', '#........#.....#', '#........#.....#', '#........#.....#', '#........#.....#', '################']";

#[test]
fn a_team_is_of_navigators_wherever_there_are_walls_routes_or_wants() {
    for (keys, brain) in [
        ("", "classic"),
        ("arena.obstacles = [[[1, 1], [2, 1], [2, 2]]]", "navigator"),
        ("teams.b.route = [{ x = 1, y = 1 }]", "navigator"),
        ("game.wants.go.to = 'friend'", "navigator"),
    ] {
        assert_eq!(
            scenario(&format!("game.rules = 'custom'\nteams.a.players = 2\n{keys}")).teams()[0]
                .stats
                .brain(),
            brain,
            "{keys}"
        );
    }
}

#[test]
fn in_a_custom_game_a_converted_player_takes_its_new_teams_stats() {
    let text = "teams = { a.players = 1, b = { players = 1, stats.bite = 50 } }
        game = { rules = 'custom', stats.bite = 0, on = [{ for = 'a', do = 'convert(b)' }] }";
    let mut game = Match::new(&scenario(text), 1);
    game.step();
    assert!(game.world().stats_of(0).any(|stat| stat == ("bite", 50.0)));
}

#[test]
fn anywhere_is_the_ground_of_the_bases_or_else_the_largest_region() {
    for (base, ground) in [("'anywhere'", 2.0..18.0), ("{ x = 25, y = 6, radius = 1 }", 20.0..30.0)]
    {
        let level = scenario(&format!(
            "{ROOMS}\ngame = {{ rules = 'custom', items.coin.count = 50 }}\nteams = {{ a.players = 50, b = {{ players = 1, base = {base} }} }}"
        ));
        let game = Match::new(&level, 1);
        assert!(game.world().players().all(|player| ground.contains(&player.position.x)), "{base}");
        assert!(game.world().items().all(|item| ground.contains(&item.position.x)), "{base}");
    }
    let whole = Match::new(
        &scenario(&format!(
            "{ROOMS}\ngame.rules = 'none'\nteams.a = {{ players = 50, base = 'everywhere' }}"
        )),
        1,
    );
    assert!(whole.world().players().any(|player| player.position.x > 20.0));
}

#[test]
fn what_cannot_be_meant_is_refused() {
    let sealed = "{ x = 25, y = 6, radius = 1 }";
    let miner = "teams.a = { players = 1, base = { x = 6, y = 6, radius = 1 } }";
    for (keys, cause) in [
        (
            format!("{ROOMS}\n{miner}\ngame.items.gold.at = {sealed}\ngame.wants.dig.to = 'gold'"),
            "cannot reach the item \"gold\"",
        ),
        (
            format!("{ROOMS}\n{miner}\ngame.zones.pit = {sealed}\ngame.wants.dig.to = 'pit'"),
            "cannot reach the zone \"pit\"",
        ),
        (
            "teams = { a.side = 'red', b.side = 'blue', c.players = 1 }".to_owned(),
            "team \"c\" has no side",
        ),
        (
            "teams.a = { brain = 'classic', route = [{ x = 1, y = 1 }] }".to_owned(),
            "does not follow",
        ),
    ] {
        let found = refusal_of(&scenario(&format!("game.rules = 'custom'\n{keys}")));
        assert!(found.contains(cause), "{found}");
    }
}

#[test]
fn a_number_may_have_a_negative_exponent() {
    let level = scenario(
        "teams.a.players = 1\ngame = { rules = 'custom', duration = 0.1, on = [{ do = 'side.score += 2.5e-1 + 1e+1' }] }",
    );
    assert_eq!(mean_of(&level, 1, "a.score"), 10.25);
}
