//! Files as people type them, and files that are wrong.

use crate::*;

#[test]
fn an_error_comes_before_any_work_and_names_the_place_the_cause_and_the_nearest_name() {
    let desk = Desk::new();
    let cases = [
        (
            "\n[evolve]\npopulaton = 5",
            "bad.toml:3: unknown key \"populaton\"; did you mean \"population\"?",
        ),
        (
            "[evolve]\nalgorithm = 'cmaes'",
            "bad.toml:2: unknown algorithm \"cmaes\"; did you mean \"cma-es\"?",
        ),
        ("[evolve]\nteams = ['tagers']", "did you mean \"taggers\"?"),
        ("[evolve.stats]\nrunspeed = {}", "bad.toml:2: unknown stat \"runspeed\""),
        ("[evolve.stats]\nrun_speed = { min = 20 }", "min of 20 above its max of 9"),
        ("evolve.objective.survivl.weight = 1", "did you mean \"survival\"?"),
        ("evolve.population = 100001", "from 2 to 100000"),
        ("evolve = { population = 3, algorithm = 'cma-es' }", "needs a population of at least 4"),
        ("evolve.generations = 'many'", "generations must be a whole number"),
        ("evolve.stats = {}", "no stat of \"taggers\" is left"),
        ("game.rules = 'none'", "evolving needs an objective"),
        (
            "evolve = { teams = ['taggers', 'runners'], mode = 'joint' }",
            "evolving needs an objective",
        ),
        ("evolve.start_from = 'nowhere.toml'", "cannot read \"nowhere.toml\""),
        ("arena.map = 'nowhere.wkt'", "bad.toml:1: cannot read the map"),
    ];
    for (text, message) in cases {
        desk.write("bad.toml", text);
        desk.run("evolve bad.toml").fails(2, message);
    }
    desk.write("stats.toml", "[teams.taggers.stats]\nrun_speed = -1");
    desk.run("evolve --stats stats.toml").fails(2, "stats.toml:2: run_speed must be 0 or more");
    desk.run("evolve --set teams.tagers.players=3")
        .fails(2, "--set teams.tagers.players=3: unknown team");
    desk.run("evolve --sweep game.tick=0.1,0")
        .fails(2, "--sweep game.tick=0: tick must be more than 0");
    desk.run("evolve flok").fails(2, "did you mean \"flock\"?");
    desk.run("resume .").fails(2, "no run or study here");
    std::fs::File::create(desk.path("huge.toml")).unwrap().set_len(1 << 34).unwrap();
    desk.run("evolve huge.toml").fails(2, "limit of 64 MB");
    assert!(!desk.path("results").exists());
}

#[test]
fn a_file_plays_the_same_however_it_was_saved() {
    let desk = Desk::new();
    let clean = "# Läufer\n[game]\nconvert = \"adopt\"\nduration = 20\n[teams.taggers]\nplayers = 5\n[teams.runners]\n";
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{}", clean.replace('\n', "\r\n"))
            .encode_utf16()
            .flat_map(unit)
            .collect::<Vec<_>>()
    };
    let typed = [
        clean.to_owned(),
        format!("\u{FEFF}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.replace("= 5", "= 5.0").replace("adopt", "Adopt"),
    ];
    let played = typed
        .map(String::into_bytes)
        .into_iter()
        .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
        .map(|bytes| {
            desk.write("мои опыты/実験 1.toml", bytes);
            desk.json("play мои~опыты/実験~1.toml --matches 3")["metrics"].clone()
        });
    let played: Vec<_> = played.collect();
    assert!(
        played.iter().all(|metrics| *metrics == played[0])
            && played[0] != desk.json("play --matches 3")["metrics"]
    );
}

#[test]
fn names_stay_text_in_paths_tables_and_plots() {
    let desk = Desk::new();
    desk.write("odd.toml", "name = '../../<b>&'\n[teams]\n'=1+1,\"<i>' = { role = 'tagger' }\n'бегуны 1' = { role = 'runner' }");
    let run = desk.json(&format!("evolve odd.toml {SMALL} --set evolve.generations=2"))["run"]
        .as_str()
        .unwrap()
        .to_owned();
    assert_eq!(Path::new(&run).parent(), Some(Path::new("results")));
    desk.json(&format!("explain {run}"));
    desk.json(&format!("compare {run} --csv all.csv --plot all.svg"));
    desk.run(&format!("export {run}/replays/best.replay --csv best.csv")).ok();
    for table in
        [&format!("{run}/history.csv"), &format!("{run}/champions.csv"), "all.csv", "best.csv"]
    {
        let cells = desk.table(table).concat();
        assert!(
            cells.contains(&"'=1+1,\"<i>".to_owned())
                && cells.iter().all(|cell| !cell.starts_with('=')),
            "{table}"
        );
    }
    let plot = desk.read(&format!("{run}/fitness.svg"));
    assert!(plot.contains("&lt;b&gt;&amp;") && !plot.contains("<i>"));
}

#[test]
fn mangled_experiments_never_panic() {
    let original = dainte::Source::open("styles")
        .unwrap()
        .set("evolve.objective.tags.target=3")
        .unwrap()
        .read(&dainte::Registry::default())
        .unwrap()
        .to_toml();
    let original = &original[original.find("[evolve]").unwrap()..];
    let splinters = [
        "0",
        "-1",
        "1e308",
        "1e-320",
        "nan",
        "99999999999999999999",
        "[]",
        "{}",
        "\"\"",
        "true",
        "[[1]]",
        "{ a = {} }",
    ];
    let mut read = 0;
    for (at, _) in original.match_indices("= ") {
        let end = at + original[at..].find([',', '}', '\n']).unwrap();
        for splinter in splinters {
            let text = format!("{}= {splinter}{}", &original[..at], &original[end..]);
            let experiment = dainte::Source::from_text("mangled", &text)
                .and_then(|source| source.read(&dainte::Registry::default()));
            if let Ok(experiment) =
                experiment.and_then(|experiment| experiment.check_evolves().map(|()| experiment))
            {
                let genome = &experiment.evolve().genomes[0];
                assert!(
                    genome.spent(&genome.stats(&vec![1.0; genome.dimensions()]))
                        <= genome.budget + 1e-9,
                    "{text}"
                );
                read += 1;
            }
        }
    }
    assert!(read > 20);
}

#[test]
fn an_empty_experiment_is_refused() {
    let desk = Desk::new();
    for text in ["", "# to do\n"] {
        desk.write("empty.toml", text);
        for command in ["check", "play", "evolve"] {
            desk.run(&format!("{command} empty.toml")).fails(2, "the file is empty");
        }
    }
}

#[test]
fn a_near_miss_is_told_what_was_meant() {
    let desk = Desk::new();
    desk.json(&format!("evolve {SMALL} --generations 2"));
    assert_eq!(desk.history("results/taggers").len(), 3);
    desk.write("mine.toml", "seed = 2");
    for (arguments, advice) in [
        ("play --set teams.taggers.run_speed=8", "did you mean \"stats.run_speed\"?"),
        ("evolve --sweep algorithm=ga,random", "did you mean \"evolve.algorithm\"?"),
        ("play --set duration=5", "did you mean \"game.duration\"?"),
        ("play results/taggers/best.toml", "give it with --stats"),
        ("evolve mine", "did you mean mine.toml?"),
        ("explain taggers", "did you mean results/taggers?"),
        ("resume taggers", "did you mean results/taggers?"),
        ("compare taggers", "did you mean results/taggers?"),
        ("export results/taggers --csv a.csv", "did you mean results/taggers/replays/best.replay?"),
        ("explain results", "did you mean results/taggers?"),
        ("check results", "did you mean results/taggers?"),
        ("evolve --set evolve.algorithm=ga,random", "--sweep"),
        ("evolve --set evolve.population 10", "write it as KEY=VALUE"),
        ("evolve --sweep evolve.algorithm=ga, random", "a value is empty"),
        ("play --set replay.population=10", "did you mean \"evolve.population\"?"),
        ("check balance --set evolve.objective.survival=0.6", "with target or weight"),
        ("init mine.toml", "dainte init > mine.toml"),
        ("watch results/taggers", "dainte-viewer"),
    ] {
        desk.run(arguments).fails(2, advice);
    }
}

#[test]
fn an_output_replaces_a_file_of_its_own_kind_and_no_other() {
    let desk = Desk::new();
    desk.json(&format!("evolve {SMALL} --generations 1 --out run"));
    desk.write("mine.toml", "seed = 2");
    desk.write("notes", "seed = 2");
    for (command, other, own) in [
        ("play --replay", "mine.toml", "a.replay"),
        ("export run/replays/best.replay --csv", "mine.toml", "a.csv"),
        ("compare run --csv", "mine.toml", "b.CSV"),
        ("compare run --plot", "notes", "a.svg"),
    ] {
        desk.run(&format!("{command} {other}")).fails(2, "would be overwritten");
        assert_eq!(desk.read(other), "seed = 2");
        desk.write(own, "old");
        desk.run(&format!("{command} {own}")).ok();
        assert!(std::fs::read(desk.path(own)).unwrap().len() > 100, "{command}");
    }
}

#[test]
fn a_stat_that_is_typed_or_swept_does_not_evolve_and_a_list_needs_no_quotes() {
    let desk = Desk::new();
    let genes = |more: &str| desk.json(&format!("check taggers {more}"))["evolve"]["genes"].clone();
    assert_eq!(genes("--set teams.taggers.stats.run_speed=4"), 9 - 1);
    assert_eq!(
        genes("--set evolve.fixed=[run_speed,~stamina] --set teams.runners.stats.recovery=1"),
        9 - 2
    );
    let study = desk
        .json(&format!("evolve {SMALL} --generations 5 --sweep teams.taggers.stats.stamina=3,9"));
    for (run, stamina) in [3.0, 9.0].into_iter().enumerate() {
        assert_eq!(number(&study["runs"][run]["teams"]["taggers"]["stats"]["stamina"]), stamina);
    }
}
