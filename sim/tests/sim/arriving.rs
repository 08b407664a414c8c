//! What counts as reaching a waypoint.

use crate::*;
use dainte_sim::Waypoint;

/// A wall with no door at x = 10 to 10.2, and walkers to its left.
fn behind_a_wall(route: &str) -> Scenario {
    scenario(&format!(
        "arena = {{ width = 20, height = 10, obstacles = [[[10, 0], [10.2, 0], [10.2, 10], [10, 10]]] }}
        game = {{ rules = 'arrive', duration = 30 }}
        [teams.walkers]\nplayers = 5\nbrain = 'steering'\nbase = {{ x = 3, y = 5, radius = 2 }}
        route = [{route}]\nstats = {{ sensor_length = 0.5, avoid_obstacle = 1 }}"
    ))
}

#[test]
fn nobody_reaches_a_waypoint_through_a_wall() {
    let beyond = "{ x = 11, y = 5, radius = 2 }";
    for route in [beyond, &format!("{beyond}, {{ x = 3, y = 5, radius = 1 }}")] {
        assert_eq!(mean_of(&behind_a_wall(route), 3, "arrived"), 0.0, "{route}");
    }
}

#[test]
fn a_waypoint_before_a_wall_or_within_it_is_reached() {
    for x in [9.5, 10.1] {
        let route = format!("{{ x = {x}, y = 5, radius = 2 }}");
        assert_eq!(mean_of(&behind_a_wall(&route), 3, "arrived"), 1.0, "{route}");
    }
}

#[test]
fn a_mission_is_a_place_to_stay_and_not_the_end_of_a_route() {
    let text = "game.rules = 'arrive'\n[teams]\nguard = { players = 1, brain = 'steering' }
        walker = { players = 1, brain = 'steering', route = [{ x = 40, y = 25, radius = 1 }] }";
    let mut game = staged(text, &[(10.0, 10.0, 0.0), (10.0, 25.0, 0.0)]);
    for (player, y) in [(0, 10.0), (1, 25.0)] {
        let goal = Some(Waypoint::new(Point::new(14.0, y), 1.0));
        game.command(Command::Mission { player, goal }).unwrap();
    }
    steps(&mut game, 100);
    assert_eq!((game.world().census().players(), game.is_over()), (2, false));
    assert_eq!(game.outcome().metrics.get("arrived"), Some(0.0));
    game.command(Command::Mission { player: 1, goal: None }).unwrap();
    assert_eq!(game.run().metrics.get("arrived"), Some(1.0));
}
