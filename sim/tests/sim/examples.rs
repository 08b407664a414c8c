//! The examples, which `cargo test` builds beside the tests.

fn run(name: &str, argument: impl AsRef<std::ffi::OsStr>) -> String {
    let program =
        std::env::current_exe().unwrap().parent().unwrap().with_file_name("examples").join(name);
    let output = std::process::Command::new(program)
        .arg(argument)
        .output()
        .expect("a plain `cargo test` builds the examples");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_game_loop_plays_a_best_toml_on_a_map() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("game-loop");
    std::fs::create_dir_all(&folder).unwrap();
    let files = [
        ("experiment.toml", "arena.map = 'yard.wkt'"),
        ("yard.wkt", crate::maps::WKT),
        ("best.toml", "teams.taggers.stats.run_speed = 8.25"),
    ];
    files.iter().for_each(|(name, text)| std::fs::write(folder.join(name), text).unwrap());
    let printed = run("game_loop", folder);
    assert!(
        printed.contains("is tagged at (1") && printed.contains("taggers run at 8.25 m/s"),
        "{printed}"
    );
}

#[test]
fn the_findings_show_fewer_switches_with_loyalty_and_no_target_beyond_range() {
    let printed = run("findings", "20");
    let row = |start: &str| {
        let cells =
            printed.lines().find(|line| line.starts_with(start)).unwrap().split('|').skip(2);
        cells.filter_map(|cell| cell.split_whitespace().next()?.parse().ok()).collect::<Vec<f64>>()
    };
    assert!(row("| Switches")[2] < row("| Switches")[0]);
    assert_eq!(row("| Share of targets beyond"), [0.0; 3]);
}
