//! Control from outside a match, and messages within it.

use crate::*;
use dainte_sim::brain::{Action, PlayerBrain, Senses};
use dainte_sim::{CommandError, Message, Recipient, Waypoint};

const CROWD: &str = "game = { rules = 'none', body_radius = 0.2 }\n[teams]\na = { players = 6, brain = 'steering' }\nb = { players = 6, brain = 'steering' }";

#[test]
fn a_player_steered_by_hand_obeys_until_it_is_released() {
    // With this many the grid moves players between slots, and the hand must follow.
    let mut game = staged(
        "arena = { width = 200, height = 200 }\ngame.tag_reach = 0\nteams = { runners = { players = 400 }, taggers = { base = 'anywhere', players = 90 } }",
        &[(100.0, 100.0, 90.0)],
    );
    game.command(Command::Steer { player: 0, direction: Point::new(0.0, 0.5), run: true }).unwrap();
    steps(&mut game, 50);
    assert!((player(&game, 0).position - Point::new(100.0, 115.0)).length() < 1e-3);
    assert_eq!(player(&game, 0).target, None);
    game.command(Command::Release(0)).unwrap();
    game.step();
    assert!(player(&game, 0).target.is_some() && !player(&game, 0).by_hand);
}

#[test]
fn a_group_goes_where_it_is_sent_and_one_player_on_a_mission_of_its_own() {
    let mut game = Match::new(&scenario(CROWD), 2);
    let (square, corner) = (Point::new(35.0, 35.0), Point::new(6.0, 6.0));
    game.command(Command::GroupMission { category: 0, goal: Some(Waypoint::new(square, 4.0)) })
        .unwrap();
    game.command(Command::Mission { player: 0, goal: Some(Waypoint::new(corner, 1.0)) }).unwrap();
    steps(&mut game, 400);
    assert!((player(&game, 0).position - corner).length() < 1.0);
    assert!((1..6).all(|id| (player(&game, id).position - square).length() < 4.0));
    assert!((6..12).all(|id| game.world().goal_of(id).is_none()));
}

#[test]
fn players_come_and_go_while_a_match_grows_into_the_grid() {
    let mut game = Match::new(&scenario(CROWD), 2);
    for round in 0..400 {
        game.command(Command::Add { team: 1, position: None }).unwrap();
        if round % 4 == 0 {
            game.command(Command::Remove(round)).unwrap();
        }
        game.step();
    }
    let expected: Vec<_> = (0..412).filter(|id| id % 4 != 0 || *id >= 400).collect();
    assert_eq!(game.world().players().map(|player| player.id).collect::<Vec<_>>(), expected);
    assert_eq!(game.world().census().players(), 312);
}

#[test]
fn impossible_commands_are_refused() {
    let mut game = Match::new(&scenario("game.body_radius = 0.2"), 1);
    let (taken, hash) = (player(&game, 3).position, game.world().state_hash());
    let goal = Some(Waypoint::new(taken, 1.0));
    assert_eq!(game.command(Command::Remove(32)), Err(CommandError::NoPlayer(32)));
    assert_eq!(
        game.command(Command::Add { team: 2, position: None }),
        Err(CommandError::NoTeam(2))
    );
    assert_eq!(
        game.command(Command::Add { team: 0, position: Some(taken) }),
        Err(CommandError::NoRoom)
    );
    assert_eq!(
        game.command(Command::Mission { player: 0, goal }),
        Err(CommandError::NoMissions(0))
    );
    assert!(
        game.command(Command::Steer {
            player: 0,
            direction: Point::new(f32::NAN, 0.0),
            run: false
        })
        .is_err()
    );
    assert!(
        game.command(Command::SetStat { team: 0, stat: "run_speed".into(), value: -1.0 }).is_err()
    );
    assert_eq!(game.world().state_hash(), hash);
}

/// Player 0 writes to team 1 in the first tick and to player 1 in the third. Whoever has mail walks.
struct Courier;

impl PlayerBrain for Courier {
    fn decide(&self, senses: &mut Senses<'_>) -> Action {
        match (senses.me.id, senses.world().tick()) {
            (0, 0) => senses.send(Message::new(0, Recipient::Team(1), 5, Point::ZERO)),
            (0, 2) => senses.send(Message::new(0, Recipient::Player(1), 5, Point::ZERO)),
            _ => {}
        }
        senses.messages().next().map_or(Action::stand(), |_| Action::walk(Point::ZERO))
    }
}

#[test]
fn a_message_reaches_only_its_recipients_on_the_next_tick() {
    let text = "game.rules = 'none'\nteams = { a = { players = 2, brain = 'courier' }, b = { players = 2, brain = 'courier' } }";
    let mut game = Match::new(
        &Scenario::from_toml(text, &Registry::default().with_brain("courier", Courier)).unwrap(),
        1,
    );
    for expected in [&[][..], &[2, 3], &[], &[1], &[]] {
        game.step();
        let walkers: Vec<_> =
            game.world().players().filter(|p| p.velocity != Point::ZERO).map(|p| p.id).collect();
        assert_eq!(walkers, expected);
    }
}

#[test]
fn a_clone_is_a_snapshot_and_a_finished_match_takes_no_command_and_has_no_news() {
    let mut game = Match::new(&determinism::busy(300, "pass-on"), 1);
    assert_eq!(game.add_player(1, None), Ok(343));
    steps(&mut game, 50);
    let mut snapshot = game.clone();
    // An engine may keep a match where any thread can see it.
    let outcome = std::thread::scope(|scope| scope.spawn(|| game.clone().run()).join().unwrap());
    assert_eq!(snapshot.run(), outcome);

    let mut game = staged(
        "teams = { runners.players = 1, taggers.players = 1 }",
        &[(9.0, 9.0, 0.0), (9.5, 9.0, 0.0)],
    );
    game.step();
    assert!(game.is_over() && game.events().len() == 1);
    game.step();
    assert!(game.events().is_empty());
    assert_eq!(game.add_player(0, None), Err(CommandError::Over));
}
