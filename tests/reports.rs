//! `dainte report`. Its player is tested in a browser, by `tests/page`.

use crate::*;

#[test]
fn a_report_answers_with_the_runs_own_figures_and_keeps_names_as_text() {
    let desk = Desk::new();
    desk.write("odd.toml", "teams = { '</script><i>' = { role = 'tagger' }, runners = {} }\nevolve.stats.run_speed.min = 8.5");
    let summary = desk
        .json(&format!("evolve odd.toml {SMALL} --set evolve.test=64 --generations 4 --out run"));
    let explained = desk.json("explain run");
    desk.json("report run --out run.html");
    let page = desk.read("run.html");
    let survival = 100.0 * mean(&summary["metrics"]["survival"]);
    assert!(page.contains(&format!("runners stay free for {survival:.0}% of the match")));
    assert!(
        page.contains(&format!("owes most to {}", explained["stats"][0]["stat"].as_str().unwrap()))
    );
    assert!(page.matches("</script>").count() == 2 && !page.contains("<i>"));
    desk.run("report run --out odd.toml").fails(2, "is no .html");
    desk.run("report nowhere --out run.html").fails(2, "no such folder");
    assert_eq!(desk.read("run.html"), page);
}

#[test]
fn a_study_and_a_tournament_have_reports_and_a_large_match_says_that_it_is_thinned() {
    let desk = Desk::new();
    desk.json(&format!(
        "evolve {SMALL} --generations 2 --repeats 3 --sweep evolve.algorithm=ga,random --out study"
    ));
    desk.json("tournament study --out contest");
    desk.json("play --set teams.runners.players=3000 --set game.tag_reach=0.05 --set game.duration=20 --replay crowd.replay");
    for (path, text) in [
        ("study", "ga (3 runs)"),
        ("contest", "ranks first for taggers"),
        ("crowd.replay", "is thinned"),
    ] {
        assert!(number(&desk.json(&format!("report {path} --out page.html"))["bytes"]) < 2e6);
        assert!(desk.read("page.html").contains(text), "{path}");
    }
}

#[test]
fn explain_spends_least_on_a_stat_that_is_clear_at_once_unless_it_is_told_how_many_matches() {
    let desk = Desk::new();
    desk.json("evolve --set game.duration=15 --generations 6 --set evolve.population=16 --set evolve.matches=4 --set evolve.test=400 --out run --seed 3");
    let matches = |explained: Value| {
        explained["stats"]
            .as_array()
            .unwrap()
            .iter()
            .map(|effect| effect["matches"].as_u64().unwrap())
            .collect::<Vec<_>>()
    };
    let spent = matches(desk.json("explain run"));
    assert!(
        spent[0] == 32
            && spent.iter().any(|&count| count > 32)
            && spent.iter().all(|&count| count <= 200),
        "{spent:?}"
    );
    assert_eq!(matches(desk.json("explain run --matches 40")), [40; 9]);
    assert_eq!(desk.run("explain run").ok().err.matches("Measured ").count(), 9);
}

#[test]
fn a_stats_worth_is_told_in_the_games_metric_and_an_unchanged_stat_is_left_out() {
    let desk = Desk::new();
    let genes = "--set evolve.stats={run_speed={min=8.5},stamina={min=10,max=10.0001}}";
    desk.json(&format!("evolve {SMALL} {genes} --set evolve.test=200 --generations 3 --out run"));
    let explained = desk.json("explain run --matches 200");
    // The taggers' fitness is 1 less the survival.
    let speed = &explained["stats"][0];
    assert_eq!((&explained["metric"], &speed["stat"]), (&"survival".into(), &"run_speed".into()));
    assert!((mean(&speed["effect"]) + mean(&speed["loss"])).abs() < 1e-9);
    let text = desk.run("report run").ok().out;
    let told =
        format!("lowers the survival of runners by {:.1} points", 100.0 * mean(&speed["loss"]));
    assert!(text.contains(&told) && !text.contains("stamina"), "{text}");
}

#[test]
fn the_saved_match_shows_the_change_whatever_the_seed() {
    let desk = Desk::new();
    for seed in 1..=3 {
        let run = format!("run-{seed}");
        let summary = desk.json(&format!("evolve outbreak --seed {seed} --set evolve.matches=30 --set evolve.test=300 --out {run}"));
        assert!(
            mean(&summary["metrics"]["survivors.wins"])
                > mean(&summary["baseline_metrics"]["survivors.wins"])
        );
        let wins = ["baseline", "best"].map(|who| number(&desk.json(&format!("check {run}/replays/{who}.replay"))["metrics"]["survivors.wins"]));
        assert_eq!(wins, [0.0, 1.0]);
    }
}

#[test]
fn rivals_say_whom_each_baseline_played() {
    let text = Desk::new().run(&format!("evolve arms-race {SMALL} --generations 2")).ok().out;
    for words in ["taggers (against the champion runners)", "All baselines"] {
        assert!(text.contains(words), "{text}");
    }
}

#[test]
fn play_says_who_wins_first_and_lists_states_only_when_asked() {
    let desk = Desk::new();
    let red = mean(&desk.json("play skirmish --matches 40")["metrics"]["red.wins"]);
    let text = desk.run("play skirmish --matches 40").ok().out;
    let headline = text.lines().next().unwrap();
    assert!(
        headline.contains("of matches") && headline.contains(&format!("{:.0}%", 100.0 * red)),
        "{text}"
    );
    assert!(text.find("red.wins") < text.find("duration") && !text.contains(".health"), "{text}");
    assert!(desk.run("play skirmish --behaviour").ok().out.contains(".health"));
}

#[test]
fn a_description_is_reported_unless_it_is_a_presets_and_the_game_was_changed() {
    let desk = Desk::new();
    let evolve = |more: &str| desk.run(&format!("evolve {SMALL} --generations 1 {more}")).ok().out;
    let of_preset = "Evolve taggers to catch the runners in vampire tag.";
    assert!(evolve("").contains(of_preset));
    assert!(!evolve("--set game.rules=freeze").contains(of_preset));
    assert!(evolve("--set description=Cold~feet --set game.rules=freeze").contains("Cold feet"));
    // It has no bearing on a result, so it can be changed in a stored run.
    let file = "results/taggers/experiment.toml";
    desk.write(file, desk.read(file).replace(of_preset, "Mine"));
    assert!(desk.run("resume results/taggers --generations 2").ok().out.contains("Mine"));
}

#[test]
fn a_study_that_sweeps_its_game_is_one_table() {
    let desk = Desk::new();
    let text =
        desk.run(&format!("evolve {SMALL} --generations 1 --sweep arena.width=20,200")).ok().out;
    assert!(
        text.starts_with("Across 2 groups, runners stay free for")
            && text.contains("do not mean the same thing"),
        "{text}"
    );
}

#[test]
fn a_headline_spells_a_metric_as_it_is_typed() {
    let desk = Desk::new();
    desk.write(
        "solo.toml",
        "teams.miners = {}\n[game]\nrules = 'custom'\nscores = ['gold']\non = [{ do = 'side.gold = 2' }]",
    );
    let said = desk.run("play solo.toml --matches 2").ok().out;
    assert!(said.starts_with("miners.gold is 2"), "{said}");
}
