//! What the effects, the items, the wants and the endings do.

use super::{standing, state};
use crate::*;
use dainte_sim::EventKind;
use dainte_sim::internal::replay::{Frame, Recorder, Replay, Rerun};
use dainte_sim::internal::{Options, Simd};

#[test]
fn vampire_tag_written_as_rules_gives_the_same_matches() {
    let rules = "rules = 'custom'\nconvert = 'keep'\nends = 'runners.players == 0'\nwins.runners = 'side.players > 0'
        on = [{ for = 'runners', near = 'enemy', do = ['tag', 'convert'] }]";
    let walls = "obstacles = [[[20, 10], [21, 10], [21, 40], [20, 40]]]";
    for (arena, runners, seeds) in [("", 28, 0..20), (walls, 28, 0..5), ("", 300, 0..1)] {
        let text = |game| {
            format!(
                "arena = {{ {arena} }}\nteams = {{ taggers.brain = 'classic', runners = {{ brain = 'classic', players = {runners} }} }}\n[game]\n{game}"
            )
        };
        let (built_in, custom) = (scenario(&text("")), scenario(&text(rules)));
        for seed in seeds {
            let (mut built_in, mut custom) =
                (Match::new(&built_in, seed), Match::new(&custom, seed));
            while !built_in.is_over() {
                built_in.step();
                custom.step();
                assert!(custom.world().players().eq(built_in.world().players()));
            }
            assert!(custom.is_over());
            for metric in ["tags", "duration", "runners.wins", "taggers.wins"] {
                assert_eq!(
                    custom.outcome().metrics.get(metric),
                    Some(built_in.outcome().metrics.get(metric).unwrap())
                );
            }
        }
    }
}

#[test]
fn no_tie_goes_by_id() {
    // Players 0 and 1 are as far from the coin as each other, and from player 2.
    let text = standing(
        "state = { coins = 0, picked = 0 }\nitems.coin.at = { x = 10, y = 10, radius = 0 }
        on = [{ near = 'coin', within = 2, do = ['coins += 1', 'consume'] },
            { for = 'b', near = 'enemy', within = 9, do = 'other.picked = 1' }]",
        [2, 1],
    );
    let (level, mut firsts) = (scenario(&text), [0.0; 2]);
    for seed in 0..1000 {
        let mut game = Match::new(&level, seed);
        for (player, position) in
            (0..).zip([[9.0, 10.0], [11.0, 10.0], [10.0, 15.0]].map(Point::from))
        {
            game.command(Command::Place { player, position, heading: Point::new(1.0, 0.0) })
                .unwrap();
        }
        game.step();
        for (first, name) in firsts.iter_mut().zip(["coins", "picked"]) {
            assert_eq!(state(&game, 0, name) + state(&game, 1, name), 1.0);
            *first += state(&game, 0, name);
        }
    }
    // That is four standard deviations to each side.
    assert!(firsts.iter().all(|count| (437.0..563.0).contains(count)), "{firsts:?}");
}

#[test]
fn an_item_is_carried_dropped_and_comes_back() {
    let text = standing(
        "items.flag = { at = { x = 10, y = 10, radius = 0 }, returns = 1 }
        on = [{ near = 'flag', if = 'time < 0.05', do = 'pick_up' }, { if = 'carrying(flag) and x > 20', do = ['respawn', 'event(lost)'] }]",
        [1, 0],
    );
    let mut game = staged(&text, &[(10.5, 10.0, 0.0)]);
    let flag = |game: &Match| {
        game.world().items().map(|item| (item.position, item.carrier)).next().unwrap()
    };
    game.step();
    assert_eq!(flag(&game), (Point::new(10.5, 10.0), Some(0)));
    let far = Point::new(30.0, 5.0);
    game.command(Command::Place { player: 0, position: far, heading: far }).unwrap();
    game.step();
    assert_eq!(
        game.events().iter().map(|event| event.kind).collect::<Vec<_>>(),
        [EventKind::Named, EventKind::Respawn]
    );
    steps(&mut game, 9);
    assert_eq!(flag(&game), (far, None));
    game.step();
    assert_eq!(flag(&game), (Point::new(10.0, 10.0), None));
}

#[test]
fn paces_multiply_and_last_one_tick() {
    let text = "teams.a = { players = 1 }\n[game]\nrules = 'custom'\non = [{ if = 'time < 0.05', do = ['pace(0.5)', 'pace(3)'] }]";
    let mut game = staged(text, &[(10.0, 10.0, 0.0)]);
    for expected in [2.0, 3.0, 2.0] {
        game.step();
        assert!((player(&game, 0).velocity.x - expected).abs() < 1e-3);
    }
}

#[test]
fn wins_go_by_the_conditions_or_else_by_the_first_score() {
    let cases = [
        ("on = [{ for = 'b', do = 'side.score += 1' }]", [0.0, 1.0]),
        ("on = [{ do = 'side.score += 1' }]", [0.5, 0.5]),
        ("wins.a = 'time > 100'", [0.0, 1.0]),
        ("wins.a = 'side.players == 1'", [1.0, 0.0]),
        ("wins = { a = 'time > 100', b = 'time > 100' }", [0.5, 0.5]),
    ];
    for (game, expected) in cases {
        let metrics = Match::new(&scenario(&standing(game, [1, 1])), 1).run().metrics;
        assert_eq!(["a.wins", "b.wins"].map(|name| metrics.get(name).unwrap()), expected, "{game}");
    }
    let early =
        standing("ends = 'side.score >= 30'\non = [{ for = 'b', do = 'side.score += 1' }]", [1, 2]);
    assert_eq!(Match::new(&scenario(&early), 1).run().metrics.get("duration"), Some(1.5));
}

#[test]
fn in_pass_on_the_side_that_was_runners_for_longer_wins() {
    let level = scenario(
        "game.rules = 'pass-on'\nteams = { taggers.players = 2, runners.players = 2 }\narena = { width = 9, height = 9 }",
    );
    let mut runners_won = 0;
    for seed in 0..40 {
        let metrics = Match::new(&level, seed).run().metrics;
        let [free, wins, other] =
            ["runners.free", "runners.wins", "taggers.wins"].map(|name| metrics.get(name).unwrap());
        assert_eq!((wins > 0.5, wins + other), (free > 0.5, 1.0));
        runners_won += usize::from(wins > 0.5);
    }
    assert!((1..40).contains(&runners_won));
}

#[test]
fn a_result_that_is_no_number_ends_the_match_and_names_its_place() {
    let cases = [
        ("on = [{ do = 'n += 0' }, { do = 'n = 1 / n' }]", Some("\"n = 1 / n\" in rule 2")),
        (
            "on = [{ if = 'min(0 / n, 1) > 0', do = 'n = 1' }]",
            Some("the if or the within of rule 1"),
        ),
        ("on = [{ do = 'n += 3e38' }]", Some("\"n += 3e38\" in rule 1")),
        ("ends = '1 / side.score > 2'", Some("game.ends")),
        ("wants.go = { to = 'base', if = '1 / n > 0' }", Some("the want \"go\"")),
        (
            "on = [{ if = 'n != 0 and 1 / n > 0', do = 'n = 1 / n' }, { if = 'n == 0 or 1 / n > 0', do = 'n += 0' }]",
            None,
        ),
    ];
    for (game, place) in cases {
        let text = format!(
            "teams.a = {{ players = 1, brain = 'navigator' }}\n[game]\nrules = 'custom'\nstate.n = 0\n{game}"
        );
        let outcome = Match::new(&scenario(&text), 1).run();
        assert_eq!(outcome.fault.is_some(), place.is_some(), "{game}");
        assert!(outcome.fault.unwrap_or_default().starts_with(place.unwrap_or_default()), "{game}");
        assert_eq!(outcome.fitness[0].unwrap().is_nan(), place.is_some());
    }
}

/// Navigators who fight, fetch and carry on a field with a wall.
fn melee(players: u32, stats: &str) -> Scenario {
    scenario(&format!(
        "arena = {{ width = 40, height = 40, obstacles = [[[19, 5], [20, 5], [20, 30], [19, 30]]] }}
        teams.a = {{ players = {players}, brain = 'navigator', base = {{ x = 9, y = 20, radius = 8 }}, stats = {{ {stats} }} }}
        teams.b = {{ players = {players}, brain = 'navigator', base = {{ x = 31, y = 20, radius = 8 }}, stats.calling = 0.5 }}
        [game]\nrules = 'custom'\nduration = 30\nbody_radius = 0.2\nbar = 'health'\nstate.health = 30
        items.coin = {{ count = 6, returns = 2 }}
        wants = {{ fetch = {{ to = 'coin', if = 'not carrying' }}, bring = {{ to = 'base', if = 'carrying' }}, fight = {{ to = 'enemy', weight = 0.5 }} }}
        on = [{{ near = 'coin', do = 'pick_up' }}, {{ in = 'base', if = 'carrying', do = ['consume', 'side.score += 1', 'event(brought)'] }},
            {{ near = 'enemy', if = 'chance(0.5)', do = ['other.health -= 5', 'other.pace(0.5)'] }}, {{ if = 'health <= 0', do = ['health = 30', 'respawn'] }}]"
    ))
}

#[test]
fn the_weights_of_the_wants_decide_what_navigators_do() {
    // Those who want no coins still stumble on some.
    let [keen, idle] =
        ["fight = 0", "fetch = 0, bring = 0"].map(|stats| mean_of(&melee(3, stats), 10, "a.score"));
    assert!(keen > 3.0 * idle && keen > 2.0, "{keen} against {idle}");
}

#[test]
fn threads_and_instruction_sets_change_no_bit_of_a_custom_game() {
    let level = melee(270, "");
    let hashes = [(1, Simd::Auto), (3, Simd::Baseline)].map(|(threads, simd)| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let mut game = Match::with_options(&level, 1, Options::default().with_simd(simd));
            steps(&mut game, 40);
            game.state_hash()
        })
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn a_replay_holds_the_states_items_scores_and_events() {
    let level = melee(3, "");
    let bytes = Recorder::record_all(Vec::new(), &mut Match::new(&level, 2), 1).unwrap();
    let mut replay = Replay::open(std::io::Cursor::new(bytes)).unwrap().verified().unwrap();
    let (mut game, mut events) = (Match::new(&level, 2), Vec::new());
    for index in 0..replay.marks().len() {
        let (stored, live) = (replay.frame(index).unwrap(), Frame::of(game.world()));
        assert_eq!(
            (&stored.states, &stored.items, &stored.scores),
            (&live.states, &live.items, &live.scores)
        );
        assert_eq!(stored.states_of(4), [state(&game, 4, "health")]);
        game.step();
        events.extend_from_slice(game.events());
    }
    assert_eq!(replay.events(), events);
    assert!(events.iter().any(|event| event.name == Some(0)));
    assert_eq!(replay.header().board.as_ref().unwrap().events, ["brought"]);
    assert!(Rerun::new(&replay, &Registry::default()).unwrap().at(300).is_ok());
}

#[test]
fn one_thing_pays_once() {
    let here = "at = { x = 5, y = 5, radius = 0 }";
    let pay = |trigger: &str, effects: &str| {
        format!("{{ for = 'a', {trigger}, do = [{effects}, 'side.score += 1'] }}")
    };
    let fetch = "{ for = 'a', near = 'gold', do = 'pick_up' }";
    let deliver = pay("if = 'time >= 0'", "'consume'");
    let cases = [
        (
            [1, 0],
            [pay("near = 'gold'", "'pick_up'"), pay("near = 'gem'", "'pick_up'")].join(","),
            1.0,
        ),
        (
            [3, 0],
            [pay("near = 'gold'", "'consume'"), pay("near = 'gold'", "'consume'")].join(","),
            1.0,
        ),
        ([1, 0], format!("{fetch}, {deliver}, {deliver}"), 1.0),
        ([1, 0], deliver.clone(), 0.0),
        ([3, 1], pay("near = 'b'", "'other.tag', 'other.remove'"), 1.0),
        ([3, 1], pay("near = 'b'", "'other.freeze'"), 1.0),
        ([3, 1], pay("near = 'b'", "'other.convert(a)'"), 1.0),
    ];
    for (players, rules, score) in cases {
        let game = format!("duration = 1\nitems = {{ gold.{here}, gem.{here} }}\non = [{rules}]");
        let places = vec![(5.2, 5.0, 0.0); (players[0] + players[1]) as usize];
        assert_eq!(
            staged(&standing(&game, players), &places).run().metrics.get("a.score"),
            Some(score),
            "{rules}"
        );
    }
}

#[test]
fn no_zone_item_or_player_is_stepped_over() {
    let runner = "teams.a = { players = 1, heading = 0, base = [[2, 24.99], [6, 24.99], [6, 25.01], [2, 25.01]], stats = { walk_speed = 9, turn_rate = 0, close_range = 0 } }
        teams.b = { players = 1, base = { x = 25, y = 25, radius = 0 }, stats = { walk_speed = 0, run_speed = 0 } }";
    for trigger in ["in = 'strip'", "near = 'coin', within = 0.1", "near = 'b', within = 0.1"] {
        let level = scenario(&format!(
            "{runner}\n[game]\nrules = 'custom'\nduration = 4\nstate.met = 0\nitems.coin.at = {{ x = 25, y = 25, radius = 0 }}
            zones.strip = [[20, 0], [20.1, 0], [20.1, 50], [20, 50]]\non = [{{ for = 'a', {trigger}, do = 'met += 1' }}]"
        ));
        assert_eq!(mean_of(&level, 100, "a.met"), 1.0, "{trigger}");
    }
}

#[test]
fn of_two_rules_that_consume_what_is_carried_the_earlier_fires_whatever_lies_between_them() {
    let level = scenario(&standing(
        "scores = ['first', 'second']\nstate.seen = 0\nitems.gold = {}\nitems.stone.count = 50
        on = [{ for = 'a', near = 'gold', within = 99, do = 'pick_up' }, { near = 'enemy', within = 99, do = 'seen = 1' },
            { do = ['consume', 'side.first += 1'] }, { near = 'stone', within = 99, do = 'seen = 2' },
            { do = ['consume', 'side.second += 1'] }]",
        [1, 1],
    ));
    assert_eq!(["a.first", "a.second"].map(|score| mean_of(&level, 10, score)), [1.0, 0.0]);
}
