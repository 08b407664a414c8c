//! Two ordinary things in a row lose no work, and leave no stale result.

use crate::*;

#[test]
fn no_output_replaces_an_input_or_a_part_of_a_run() {
    let desk = Desk::new();
    desk.json(&format!("evolve {SMALL} --generations 1 --out run"));
    desk.write("level.csv", "-1,-1,-1\n-1,5,-1\n-1,-1,-1");
    for (command, file) in [
        ("play --set arena.map=level.csv --set arena.scale=10 --csv", "level.csv"),
        ("play --csv", "run/history.csv"),
        ("play --replay", "run/replays/best.replay"),
        ("compare run --csv", "run/champions.csv"),
        ("compare run --plot", "run/fitness.svg"),
    ] {
        let before = std::fs::read(desk.path(file)).unwrap();
        desk.run(&format!("{command} {file}")).fails(2, "would be overwritten");
        assert!(std::fs::read(desk.path(file)).unwrap() == before, "{file}");
    }
}

#[test]
fn a_tournament_in_an_emptied_folder_plays_its_own_entrants() {
    let desk = Desk::new();
    desk.write("slow", "teams.taggers.stats.run_speed = 3");
    desk.write("quick", "teams.taggers.stats.run_speed = 9");
    let payoffs = |entrant: &str, out: &str| {
        mean(
            &desk.json(&format!("tournament {entrant} --in taggers --matches 8 --out {out}"))["payoffs"]
                [0][0],
        )
    };
    payoffs("slow", "cup");
    for entry in std::fs::read_dir(desk.path("cup")).unwrap().map(Result::unwrap) {
        if !entry.file_name().to_string_lossy().starts_with('.') {
            std::fs::remove_file(entry.path())
                .or_else(|_| std::fs::remove_dir_all(entry.path()))
                .unwrap();
        }
    }
    assert_eq!(payoffs("quick", "cup"), payoffs("quick", "fresh"));
}

#[test]
fn the_explanation_of_an_earlier_champion_is_not_shown_as_the_last_ones() {
    let desk = Desk::new();
    desk.json(&format!("evolve {SMALL} --generations 2 --out run"));
    desk.json("explain run --matches 8");
    let early = desk.read("run/explain.json");
    desk.json("resume run --generations 5");
    // An `explain` that was started while the run was at work ends after it.
    desk.write("run/explain.json", early);
    assert!(dainte::internal::RunData::read(&desk.path("run")).unwrap().explanation.is_none());
}

#[test]
fn two_writers_of_one_file_both_leave_it_whole() {
    let desk = Desk::new();
    let path = desk.path("shared.csv");
    std::thread::scope(|threads| {
        for byte in [b'a', b'b'] {
            let path = &path;
            threads.spawn(move || {
                for _ in 0..40 {
                    dainte::internal::write_file(path, &[byte; 50_000]).unwrap();
                    let found = std::fs::read(path).unwrap();
                    assert!(found.len() == 50_000 && found.iter().all(|&other| other == found[0]));
                }
            });
        }
    });
}

#[test]
fn a_runs_stats_leave_alone_what_the_file_sets_and_the_run_did_not_evolve() {
    let desk = Desk::new();
    let game = |declared: u32, own: &str| {
        let text = format!(
            "game = {{ rules = 'custom', stats.damage = {declared}, on = [{{ if = 'time == 0', do = 'side.score += damage' }}] }}
            teams.a = {{ players = 1, stats = {{ {own} }} }}\nevolve.stats.run_speed = {{}}"
        );
        desk.write("game.toml", text);
    };
    let damage = || mean(&desk.json("play game.toml --stats run")["metrics"]["a.score"]);
    game(20, "");
    desk.json(&format!("evolve game.toml {SMALL} --generations 1 --out run"));
    assert_eq!(damage(), 20.0);
    game(5, "");
    assert_eq!(damage(), 5.0);
    game(20, "damage = 7");
    assert_eq!(damage(), 7.0);
}

#[test]
fn a_stat_outlives_a_later_change_of_brain_or_is_refused() {
    let desk = Desk::new();
    let (brain, stat) = ("--set teams.taggers.brain=navigator", "--set teams.taggers.stats.lead=2");
    let metrics =
        |arguments: String| desk.json(&format!("play --matches 3 {arguments}"))["metrics"].clone();
    assert_eq!(metrics(format!("{stat} {brain}")), metrics(format!("{brain} {stat}")));
    assert_ne!(metrics(format!("{stat} {brain}")), metrics(brain.to_owned()));
    desk.run(&format!("play --set teams.taggers.stats.nonsense=1 {brain}")).fails(2, "nonsense");
}
