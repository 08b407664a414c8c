//! `Match::state_hash` notices what has not moved anybody yet, and nothing that never will.

use crate::scenario;
use dainte_sim::brain::{Action, MEMORY_SLOTS, PlayerBrain, Senses};
use dainte_sim::internal::{Options, Simd};
use dainte_sim::random::Key;
use dainte_sim::rules::{Referee, Rules, Ruling};
use dainte_sim::{
    Command, Match, Message, Metrics, Point, Recipient, Registry, Scenario, Stat, Waypoint, World,
};

/// The two teams have the same stats, so that a player can change sides and nothing else.
const TWO_TEAMS: &str = "[teams]
    reds = { players = 3, brain = 'steering', category = 0 }
    blues = { players = 3, brain = 'steering', category = 0 }";
const STATUES: &str = "teams.crowd = { players = 3, brain = 'statue' }";
const SPOT: Point = Point::new(20.0, 20.0);
const EAST: Point = Point::new(1.0, 0.0);
const NORTH: Point = Point::new(0.0, 1.0);

/// Stands, and remembers `thought` of its id in one slot.
struct Statue {
    stats: Vec<Stat>,
    slot: usize,
    thought: fn(u32) -> f32,
}

impl Default for Statue {
    fn default() -> Self {
        Self { stats: Vec::new(), slot: 0, thought: |id| id as f32 }
    }
}

impl PlayerBrain for Statue {
    fn stats(&self) -> Vec<Stat> {
        self.stats.clone()
    }

    fn decide(&self, senses: &mut Senses<'_>) -> Action {
        senses.remember(self.slot, (self.thought)(senses.me.id));
        Action::stand()
    }
}

/// A game that keeps the score `SCORE`, may end at once, and may put player 0 in the second team.
#[derive(Clone)]
struct Toy<const SCORE: u64, const ENDS: bool, const CONVERTS: bool>;

impl<const SCORE: u64, const ENDS: bool, const CONVERTS: bool> Rules
    for Toy<SCORE, ENDS, CONVERTS>
{
    const TAGS: bool = false;

    fn new(_: &Scenario) -> Result<Self, String> {
        Ok(Self)
    }

    fn judge(&mut self, referee: &mut Referee<'_>) {
        if CONVERTS {
            referee.rule(Ruling::Convert(0, 1));
        }
    }

    fn observe(&mut self, _: &World) -> bool {
        ENDS
    }

    fn measure(&self, _: &World, _: &mut Metrics) {}

    fn fitness(&self, _: &World, _: usize) -> Option<f64> {
        None
    }

    fn digest(&self, hash: Key) -> Key {
        hash.with(SCORE)
    }
}

fn start(teams: &str, game: &str, registry: &Registry) -> Match {
    Match::new(&scenario(&format!("game = {{ {game} }}\n{teams}"), registry), 1)
}

fn crowd(teams: &str) -> Match {
    start(teams, "rules = 'none'", &Registry::default())
}

fn statues(teams: &str, brain: Statue) -> Match {
    start(teams, "rules = 'none'", &Registry::default().with_brain("statue", brain))
}

fn toy<R: Rules>(game: &str) -> Match {
    let registry = Registry::default().with_rules::<R>("toy");
    stepped(start(TWO_TEAMS, &format!("rules = 'toy', {game}"), &registry))
}

fn stepped(mut game: Match) -> Match {
    game.step();
    game
}

fn after(game: &Match, commands: impl IntoIterator<Item = Command>) -> Match {
    let mut game = game.clone();
    commands.into_iter().for_each(|command| game.command(command).unwrap());
    game
}

fn place(player: u32, position: Point, heading: Point) -> Command {
    Command::Place { player, position, heading }
}

fn steer(player: u32, direction: Point, run: bool) -> Command {
    Command::Steer { player, direction, run }
}

fn mission(position: Point, radius: f32) -> Command {
    Command::Mission { player: 0, goal: Some(Waypoint::new(position, radius)) }
}

#[track_caller]
fn assert_only_the_match_tells_apart(games: &[Match]) {
    for (i, a) in games.iter().enumerate() {
        for (j, b) in games[..i].iter().enumerate() {
            assert_eq!(a.world().state_hash(), b.world().state_hash(), "worlds {j} and {i}");
            assert_ne!(a.state_hash(), b.state_hash(), "matches {j} and {i}");
        }
    }
}

#[test]
fn it_notices_what_the_worlds_hash_does() {
    let game = crowd(TWO_TEAMS);
    assert_ne!(game.state_hash(), after(&game, [place(0, SPOT, EAST)]).state_hash());
}

#[test]
fn it_notices_commands_that_have_moved_nobody_yet() {
    let game = crowd(TWO_TEAMS);
    let message = |to| Message::new(0, to, 1, SPOT);
    let commands = [
        Command::SetCategory { player: 0, category: 7 },
        Command::SetStat { team: 0, stat: "walk_speed".into(), value: 1.0 },
        Command::SetStat { team: 1, stat: "walk_speed".into(), value: 1.0 },
        Command::SetStat { team: 1, stat: "cohesion".into(), value: 1.0 },
        mission(SPOT, 1.0),
        mission(SPOT, 2.0),
        mission(SPOT + EAST, 1.0),
        steer(0, EAST, false),
        steer(0, EAST, true),
        steer(0, NORTH, true),
        steer(1, NORTH, true),
        Command::Post(message(Recipient::Team(1))),
        Command::Post(message(Recipient::Player(1))),
        Command::Post(message(Recipient::Player(1)).about(2)),
        Command::Post(message(Recipient::Player(1)).with_value(2.0)),
    ];
    let mut games: Vec<_> = commands.into_iter().map(|command| after(&game, [command])).collect();
    games.push(game);
    assert_only_the_match_tells_apart(&games);
}

#[test]
fn it_notices_velocities_and_smoothed_headings() {
    // Placing a player where it is stops it, and makes it forget its past headings.
    let with_and_without_a_stop = |game: Match| {
        let player = game.world().player(0).unwrap();
        [after(&game, [place(0, player.position, player.heading)]), game]
    };
    let walking = after(&crowd(TWO_TEAMS), [place(0, SPOT, EAST), steer(0, EAST, false)]);
    assert_only_the_match_tells_apart(&with_and_without_a_stop(stepped(walking)));

    let turns_on_the_spot = "teams.crowd = { stats = { walk_speed = 0, turn_rate = 1800 } }";
    let game = start(turns_on_the_spot, "rules = 'none', smoothing = 3", &Registry::default());
    let turning = after(&game, [place(0, SPOT, EAST), steer(0, NORTH, false)]);
    assert_only_the_match_tells_apart(&with_and_without_a_stop(stepped(turning)));
}

#[test]
fn it_notices_the_leg_of_a_route_and_a_mission_to_the_same_place() {
    let lap = "{ x = 20, y = 20, radius = 1 }";
    let teams = format!("teams.crowd = {{ brain = 'statue', route = [{lap}, {lap}, {lap}] }}");
    let game = statues(&teams, Statue::default());
    let wait_at = |position| {
        let waited = stepped(after(&game, [place(0, position, EAST)]));
        after(&waited, [place(0, SPOT, EAST)])
    };
    let (on_first_leg, on_second_leg) = (wait_at(SPOT * 2.0), wait_at(SPOT));
    let sent = after(&on_first_leg, [mission(SPOT, 1.0)]);
    assert_only_the_match_tells_apart(&[on_first_leg, on_second_leg, sent]);
}

#[test]
fn it_notices_a_personality_and_an_array_stat() {
    let with = |extra: &str| {
        let stats = vec![Stat::array("pair", vec![0.0; 2], 0.0, 1.0)];
        let teams = format!("[teams.crowd]\nbrain = 'statue'\n{extra}");
        statues(&teams, Statue { stats, ..Statue::default() })
    };
    let extras =
        ["", "spread.walk_speed = 1", "stats.pair = [0, 1]", "stats.pair = [1, 0]"].map(with);
    assert_only_the_match_tells_apart(&extras);
}

#[test]
fn it_notices_what_a_brain_remembers() {
    let brains = [
        Statue::default(),
        Statue { slot: MEMORY_SLOTS - 1, ..Statue::default() },
        Statue { thought: |id| 2.0 - id as f32, ..Statue::default() },
    ];
    assert_only_the_match_tells_apart(&brains.map(|brain| stepped(statues(STATUES, brain))));
}

#[test]
fn it_notices_the_rules_own_state_and_the_end() {
    assert_only_the_match_tells_apart(&[
        toy::<Toy<0, false, false>>(""),
        toy::<Toy<1, false, false>>(""),
        toy::<Toy<0, true, false>>(""),
    ]);
}

#[test]
fn it_notices_whose_stats_a_player_has() {
    let games = ["convert = 'keep'", "convert = 'adopt'"].map(toy::<Toy<0, false, true>>);
    assert_only_the_match_tells_apart(&games);
}

#[test]
fn it_notices_the_score_of_every_built_in_game() {
    let teams = "teams.runners = { players = 2, brain = 'statue', route = [{ x = 1, y = 1 }] }";
    let registry = Registry::default().with_brain("statue", Statue::default());
    for rules in ["vampire", "freeze", "pass-on", "arrive", "none"] {
        let game = start(teams, &format!("rules = '{rules}'"), &registry);
        // Both end with player 0 alone. Only the first tick's share of free runners and its mean
        // heading differ.
        let [add, remove_added] = [Command::Add { team: 0, position: None }, Command::Remove(2)];
        let game = after(&game, [place(0, SPOT, EAST), place(1, SPOT, NORTH)]);
        let early =
            stepped(after(&game, [add.clone(), remove_added.clone(), place(1, SPOT, EAST)]));
        let late = after(&stepped(game), [add, remove_added]);
        let alone = |game: Match| stepped(after(&game, [Command::Remove(1)]));
        assert_only_the_match_tells_apart(&[alone(early), alone(late)]);
    }
}

#[test]
fn commands_that_are_undone_or_given_in_another_order_leave_no_trace() {
    let game = crowd(TWO_TEAMS);
    let no_mission = Command::Mission { player: 0, goal: None };
    let undone = [steer(0, EAST, true), Command::Release(0), mission(SPOT, 1.0), no_mission];
    assert_eq!(after(&game, undone).state_hash(), game.state_hash());
    let in_order = |players: [u32; 2]| after(&game, players.map(|id| steer(id, EAST, true)));
    assert_eq!(in_order([0, 1]).state_hash(), in_order([1, 0]).state_hash());
}

#[test]
fn a_new_stat_at_its_default_leaves_no_trace() {
    let with = |names: &[&'static str]| {
        let stats = names.iter().map(|name| Stat::new(name, 0.3, 0.0, 1.0)).collect();
        let teams = "teams.crowd = { brain = 'statue', stats.old = 0.5, spread.old = 0.1 }";
        stepped(statues(teams, Statue { stats, ..Statue::default() })).state_hash()
    };
    assert_eq!(with(&["old"]), with(&["new", "old", "newer"]));
}

#[test]
fn every_nan_counts_the_same() {
    let with = |thought| stepped(statues(STATUES, Statue { thought, ..Statue::default() }));
    assert_eq!(with(|_| f32::NAN).state_hash(), with(|_| -f32::NAN).state_hash());
}

#[test]
fn options_leave_no_trace() {
    let options = Options::default().with_behaviour(true).with_simd(Simd::Baseline);
    let measured = Match::with_options(&Scenario::default(), 1, options);
    let plain = Match::new(&Scenario::default(), 1);
    assert_eq!(stepped(measured).state_hash(), stepped(plain).state_hash());
}

#[test]
fn the_order_in_which_the_grid_keeps_players_leaves_no_trace() {
    const PLAYERS: u32 = 300;
    let teams = format!(
        "teams.crowd = {{ players = {PLAYERS}, brain = 'statue', heading = 0, spread.stamina = 1 }}"
    );
    let game = statues(&teams, Statue::default());
    // Sending them to the two ends of a long line sorts them anew. Gathering them does not.
    let parted_and_gathered = |end: Point| {
        let parted = (0..PLAYERS).map(|id| place(id, if id % 2 == 0 { end } else { SPOT }, EAST));
        let gathered = (0..PLAYERS).map(|id| place(id, SPOT, EAST));
        stepped(after(&stepped(after(&game, parted)), gathered))
    };
    let games = [Point::ZERO, Point::new(50.0, 50.0)].map(parted_and_gathered);
    let stored_order = |game: &Match| {
        let mut ids = Vec::new();
        game.world().each_within(SPOT, 1.0, |player| ids.push(player.id));
        ids
    };
    assert_ne!(stored_order(&games[0]), stored_order(&games[1]));
    assert_eq!(games[0].state_hash(), games[1].state_hash());
}
