//! `dainte report`. Its player is tested in a browser, by `tests/page`.

use crate::*;

#[test]
fn a_report_answers_with_the_runs_own_figures_and_keeps_names_as_text() {
    let desk = Desk::new();
    desk.write("odd.toml", "teams = { '</script><b>' = { role = 'tagger' }, runners = {} }\nevolve.stats.run_speed.min = 8.5");
    let summary = desk
        .json(&format!("evolve odd.toml {SMALL} --set evolve.test=64 --generations 4 --out run"));
    let explained = desk.json("explain run");
    desk.json("report run --out run.html");
    let page = desk.read("run.html");
    let survival = 100.0 * mean(&summary["metrics"]["survival"]);
    assert!(page.contains(&format!("Runners stay free for {survival:.0}% of the match")));
    assert!(
        page.contains(&format!(
            "It owes most to {}",
            explained["stats"][0]["stat"].as_str().unwrap()
        ))
    );
    assert!(page.matches("</script>").count() == 2 && !page.contains("<b>"));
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
    desk.json("evolve --set game.duration=15 --generations 6 --set evolve.population=16 --set evolve.matches=4 --set evolve.test=400 --out run --seed 2");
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
    assert_eq!(desk.run("explain run").ok().err.matches("Resetting ").count(), 9);
}
