//! What evolves, and under which conditions, when a file does not say.

use crate::*;
use serde_json::json;

const BRAWL: &str = "
[game]
rules = 'custom'
stats.damage = { default = 20, min = 10, max = 40 }
wants.fight.to = 'enemy'
on = [{ near = 'enemy', do = 'side.score += damage' }]
[teams]
archers = { side = 'red', players = 1 }
knights = { side = 'red', players = 1 }
orcs = { players = 2 }
";

fn genes(desk: &Desk, arguments: &str, team: &str) -> Vec<String> {
    serde_json::from_value(
        desk.json(&format!("check {arguments}"))["genomes"][team]["stats"].clone(),
    )
    .unwrap()
}

#[test]
fn with_several_teams_and_no_taggers_evolve_asks_who_and_check_lists_the_sides() {
    let desk = Desk::new();
    desk.write("brawl.toml", BRAWL);
    desk.run("evolve brawl.toml")
        .fails(2, "a team (archers, knights, orcs), or a whole side (red)");
    let checked = desk.json("check brawl.toml --set evolve.teams=red");
    assert_eq!(checked["evolve"]["teams"], json!(["archers", "knights"]));
    assert_eq!(
        checked["sides"][1],
        json!({ "name": "red", "players": 2, "teams": [
            { "name": "archers", "players": 1, "brain": "navigator" },
            { "name": "knights", "players": 1, "brain": "navigator" },
        ] })
    );
}

#[test]
fn a_games_free_stat_evolves_only_if_it_is_named_or_there_is_a_target() {
    let desk = Desk::new();
    desk.write("brawl.toml", BRAWL);
    for (more, evolves) in [
        ("", false),
        ("--set evolve.stats={damage={}}", true),
        ("--set evolve.objective.orcs.wins.target=0.5", true),
    ] {
        let genes = genes(&desk, &format!("brawl.toml --set evolve.teams=orcs {more}"), "orcs");
        assert_eq!(genes.contains(&"damage".to_owned()), evolves, "{more}");
    }
}

#[test]
fn a_stat_that_cannot_matter_does_not_evolve() {
    let desk = Desk::new();
    for brain in ["steering", "navigator"] {
        let rescues = |rules: &str| {
            let arguments =
                format!("runners --set teams.runners.brain={brain} --set game.rules={rules}");
            genes(&desk, &arguments, "runners").contains(&"rescue".to_owned())
        };
        assert!(rescues("freeze") && !rescues("vampire"), "{brain}");
    }
}

#[test]
fn a_files_own_field_is_the_condition_main() {
    let desk = Desk::new();
    desk.write("fields.toml", "arena = { width = 100, height = 100 }\nconditions.small.arena = { width = 20, height = 20 }");
    let run = desk.json(&format!("evolve fields.toml {SMALL} --generations 2 --out run"));
    let alone =
        desk.json("evolve run/experiment.toml --condition main --stats run --generations 1");
    assert_eq!(
        mean(&alone["teams"]["taggers"]["baseline"]),
        mean(&run["teams"]["taggers"]["conditions"]["main"])
    );
    assert_eq!(
        desk.json("check fields.toml --set evolve.main=false")["conditions"],
        json!(["small"])
    );
}

#[test]
fn a_map_gives_the_default_experiment_navigators_on_both_sides() {
    let desk = Desk::new();
    desk.write("yard.txt", ".....\n..#..\n.....");
    let teams =
        desk.json("check taggers --set arena.map=yard.txt --set arena.scale=10")["teams"].clone();
    assert!([0, 1].iter().all(|&team| teams[team]["brain"] == "navigator"), "{teams}");
}
