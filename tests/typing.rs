//! Keys and values as they are typed on a command line.

use crate::*;

#[test]
fn a_name_stays_as_it_was_typed() {
    let desk = Desk::new();
    for name in ["1.10", "1e3", "0x10", "1_000", "true", "2026-01-02t10:00:00z", "bob's"] {
        assert_eq!(desk.json(&format!("check taggers --set name={name}"))["name"], name);
    }
    desk.write("dotted.toml", "name = 1.10");
    assert_eq!(desk.json("check dotted.toml")["name"], "1.10");
}

#[test]
fn single_quotes_are_as_good_as_double_ones() {
    let desk = Desk::new();
    desk.write("odd.toml", "teams = { taggers = {}, 'a.b=c' = { role = 'runner' } }");
    for assignment in
        ["teams.'a.b=c'.players=3", "teams.\"a.b=c\".players=3", "'teams.\"a.b=c\".players=3'"]
    {
        assert_eq!(
            desk.json(&format!("check odd.toml --set {assignment}"))["teams"][0]["players"],
            3
        );
    }
    desk.json(&format!("evolve {SMALL} --generations 1 --sweep name='a,b',bob's,al's --out study"));
    let names = dainte::internal::find_runs(&desk.path("study"));
    let names =
        names.iter().map(|run| desk.json(&format!("check {}", run.display()))["name"].clone());
    assert_eq!(names.collect::<Vec<_>>(), ["a,b", "bob's", "al's"]);
}

#[test]
fn a_sweep_of_seeds_has_one_seed_column() {
    let desk = Desk::new();
    desk.json(&format!("evolve {SMALL} --generations 1 --sweep seed=1,5 --out study"));
    assert_eq!(
        desk.table("study/runs.csv")[0].iter().filter(|column| *column == "seed").count(),
        1
    );
}

#[test]
fn no_run_is_named_as_a_device_of_windows() {
    let desk = Desk::new();
    for (name, folder) in [("con", "_con"), ("LPT1.old", "_LPT1.old"), ("console", "console")] {
        desk.json(&format!("evolve {SMALL} --generations 1 --set name={name}"));
        assert!(desk.path(&format!("results/{folder}/best.toml")).is_file());
    }
}
