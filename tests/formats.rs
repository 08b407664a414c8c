//! Stored replays keep opening, and the output that scripts read keeps its fields.

use crate::*;

fn fixtures() -> Desk {
    upgrades::fixtures_in("v1")
}

#[test]
fn a_stored_replay_holds_the_match_that_its_experiment_still_plays() {
    let desk = fixtures();
    desk.json("play experiment.toml --replay now.replay");
    for name in ["match", "now"] {
        desk.run(&format!("export {name}.replay --csv {name}-export.csv")).ok();
        assert_eq!(desk.read(&format!("{name}-export.csv")), desk.read("match.csv"));
    }
}

/// `commands.replay` is the default match with the steering brain, given one of these in each tick.
#[test]
fn a_stored_replay_keeps_every_kind_of_command() {
    use dainte::sim::internal::replay::{Replay, Rerun};
    use dainte::sim::{Command, Message, Point, Recipient, Waypoint};
    let point = Point::new(20.0, 30.0);
    let goal = Some(Waypoint::new(point, 2.0));
    let given = [
        Command::Steer { player: 1, direction: point, run: true },
        Command::Release(1),
        Command::Mission { player: 2, goal },
        Command::GroupMission { category: 1, goal },
        Command::SetCategory { player: 3, category: 7 },
        Command::Add { team: 1, position: Some(point) },
        Command::Remove(4),
        Command::Respawn(5),
        Command::Place { player: 6, position: point, heading: point },
        Command::SetStat { team: 0, stat: "run_speed".into(), value: 7.5 },
        Command::Post(Message::new(8, Recipient::Player(9), 3, point).about(10).with_value(0.5)),
    ];
    let file = std::fs::File::open(repository().join("tests/fixtures/v1/commands.replay")).unwrap();
    let replay = Replay::open(file).and_then(Replay::verified).unwrap();
    assert_eq!(replay.commands(), (0..).zip(given).collect::<Vec<_>>());
    let mut rerun = Rerun::new(&replay, &Default::default()).unwrap();
    assert_eq!(rerun.at(11).unwrap().world().next_id(), 33);
}

#[test]
fn a_stat_that_is_newer_than_a_run_is_at_its_default_there() {
    let desk = fixtures();
    let whole = desk.json("explain started --matches 8");
    // `sidestep` is this run's last column and does not evolve, so it can stand for a later stat.
    let table = desk.table("started/champions.csv");
    let without = |cut: usize| {
        let rows = table.iter().map(|row| row[..row.len() - cut].join(",") + "\n");
        desk.write("started/champions.csv", rows.collect::<String>());
    };
    without(1);
    assert_eq!(desk.json("explain started --matches 8"), whole);
    without(2);
    desk.run("explain started").fails(2, "its stored stats do not fit");

    let older = "stopped-study/repeat-1/experiment.toml";
    desk.write(older, desk.read(older).replace("sidestep = 0.5\n", ""));
    assert_eq!(desk.json("resume stopped-study")["runs"].as_array().unwrap().len(), 3);
}

#[test]
fn json_fields_and_csv_columns_are_pinned() {
    let desk = fixtures();
    let has = |value: &Value, fields: &str| {
        fields
            .split(' ')
            .for_each(|field| assert!(value.get(field).is_some(), "{field} is not in {value}"))
    };
    let played = desk.json("play");
    has(&played, "matches agent_steps seconds metrics");
    has(&played["metrics"], "survival duration tags edge_tags");
    has(&played["metrics"]["tags"], "mean low high");
    let study = desk.json(&format!(
        "evolve {SMALL} --generations 2 --repeats 3 --sweep evolve.algorithm=ga,random --out new"
    ));
    has(&study, "study runs comparison");
    has(
        &study["runs"][0],
        "run generations matches seconds ended_by test_matches replay_seed teams metrics baseline_metrics targets",
    );
    has(&study["runs"][0]["teams"]["taggers"], "champion baseline gain brain spent stats");
    let compared = desk.json("compare new --csv compared.csv");
    has(&compared, "groups contrasts verdict");
    has(&compared["groups"][0], "group team repeats champion baseline matches settings");
    has(&compared["contrasts"][0], "ahead behind difference p corrected_p significant");
    let explained = desk.json("explain ga");
    has(&explained, "generation matches stats");
    has(&explained["stats"][0], "team stat unit champion baseline loss response");
    has(&explained["stats"][0]["response"][0], "value fitness spent");
    has(
        &desk.json("check ga"),
        "kind warnings name seed arena game teams evolve metrics state generations replays",
    );
    has(&desk.json("check match.replay"), "kind rules seed frames teams metrics");
    has(&desk.json("check study"), "kind groups repeats finished");
    has(&desk.json("check ga/checkpoint.bin"), "kind generations");
    has(&desk.json("export match.replay --csv again.csv"), "csv rows");
    has(&desk.json("init --list")[0], "name purpose");

    desk.json("resume rivals --generations 30");
    desk.json("resume map-elites --generations 30");
    let history = "generation,team,matches,seconds,best,mean,median,worst,validated,diversity";
    let tables = [
        ("rivals/history.csv", history),
        (
            "rivals/champions.csv",
            "generation,team,long_range,medium_range,close_range,walk_speed,run_speed,turn_rate,stamina,recovery,sidestep",
        ),
        ("rivals/matrix.csv", "team,generation,rival,rival_generation,fitness,rival_fitness"),
        ("map-elites/archive.csv", "column,row,fitness,trained,scorings,x,y,team,long_range"),
        (
            "new/runs.csv",
            "run,group,repeat,seed,team,generations,matches,champion,low,high,baseline,evolve.algorithm",
        ),
        ("compared.csv", &format!("group,run,seed,{history},engine,tested,evolve.algorithm")),
        ("match.csv", "tick,time,player,team,x,y,heading,speed,stamina,target"),
    ];
    tables
        .into_iter()
        .for_each(|(file, columns)| assert!(desk.read(file).starts_with(columns), "{file}"));
}
