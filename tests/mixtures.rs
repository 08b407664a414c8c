//! A team that fields one of several sets of stats in each match.

use crate::*;

const MIXED: &str = r#"
teams.runners.players = 1
game.duration = 1
[teams.taggers]
players = 1
mixture = [{ weight = 3, stats.walk_speed = 0 }, { weight = 1, stats.walk_speed = 1 }]
stats = { long_range = 0 }
"#;

#[test]
fn each_match_fields_one_member_as_often_as_its_weight_says() {
    let desk = Desk::new();
    desk.write("mixed.toml", MIXED);
    desk.json("play mixed.toml --matches 2000 --behaviour --csv matches.csv --replay first.replay");
    let table = desk.table("matches.csv");
    let column = table[0].iter().position(|name| name == "taggers.speed").unwrap();
    let still = table[1..].iter().filter(|row| row[column].parse::<f64>().unwrap() == 0.0).count();
    assert!((1440..1560).contains(&still), "{still}");
    desk.json("check first.replay");
    desk.run("play mixed.toml --set teams.taggers.stats.walk_speed=2").fails(2, "plays a mixture");
    desk.json(
        "play mixed.toml --set teams.taggers.mixture=[] --set teams.taggers.stats.walk_speed=2",
    );
    desk.write("slip.toml", MIXED.replace("weight = 1, stats.walk", "weight = 1, stats.wlak"));
    desk.run("check slip.toml").fails(2, "slip.toml:6");
}

#[test]
fn a_leagues_mixture_is_its_champion_wherever_that_plays() {
    let desk = Desk::new();
    let summary = desk.json("evolve league --seed 4 --set evolve.stop.matches=12000 --set evolve.round=8 --set evolve.test=400 --out run");
    let claimed = &summary["teams"]["taggers"]["champion"];
    assert!(summary["teams"]["taggers"]["mixture"].as_array().unwrap().len() > 1);
    let cup = desk.json("tournament run --matches 400");
    assert_eq!(mean(&cup["payoffs"][0][0]), mean(claimed));
    let exploit = desk.json("exploit run --set evolve.stop.matches=200");
    assert_eq!(exploit["teams"]["taggers"]["claimed"], *claimed);

    // A host game reads the same two files, and ends on the same state.
    let registry = dainte::sim::Registry::default();
    let scenario =
        dainte::sim::Scenario::from_toml(&desk.read("run/experiment.toml"), &registry).unwrap();
    let scenario =
        scenario.with_stats_from("best", &desk.read("run/best.toml"), &registry).unwrap();
    let mut pure_differs = false;
    for seed in 1..=6 {
        let mut game = dainte::sim::Match::new(&scenario, seed);
        while !game.is_over() {
            game.step();
        }
        let play = format!("play league --stats run --seed {seed} --hash");
        let hash = format!("{:016x}", game.state_hash());
        assert_eq!(desk.json(&play)["state_hash"], hash);
        pure_differs |=
            desk.json(&format!("{play} --set teams.taggers.mixture=[]"))["state_hash"] != hash;
    }
    assert!(pure_differs);
}
