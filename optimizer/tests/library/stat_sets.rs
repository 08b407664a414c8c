//! A brain gains a stat, and what was stored before it stays the same.

use dainte::sim::brain::{Action, PlayerBrain, Senses};
use dainte::sim::{Point, Stat};
use dainte::{Destination, Evaluator, Extension, Registry, Run, Source};
use std::path::Path;

/// It chases, and a later edition can aim to one side.
struct Chaser {
    has_veer: bool,
}

impl PlayerBrain for Chaser {
    fn stats(&self) -> Vec<Stat> {
        let veer = self.has_veer.then(|| Stat::new("veer", 0.25, -1.0, 1.0).in_set("feints"));
        veer.into_iter().chain([Stat::new("pounce", 6.0, 0.0, 30.0)]).collect()
    }

    fn decide(&self, senses: &mut Senses<'_>) -> Action {
        let Some(enemy) = senses.nearest_enemy() else { return Action::walk(Point::ZERO) };
        let veer = if self.has_veer { senses.stat("veer") } else { 0.25 };
        let aim = enemy.offset + Point::new(-enemy.offset.y, enemy.offset.x) * veer;
        if enemy.distance < senses.stat("pounce") { Action::run(aim) } else { Action::walk(aim) }
    }
}

fn registry(has_veer: bool) -> Registry {
    Registry::default().with_brain("chaser", Chaser { has_veer })
}

fn source(settings: &str) -> Source {
    let text = format!(
        "game = {{ duration = 10, tag_reach = 8 }}
        evolve = {{ population = 8, matches = 2, validation = 4, test = 4 }}
        teams.runners.players = 8
        teams.taggers.brain = 'chaser'
        {settings}"
    );
    Source::from_text("test", &text).unwrap()
}

fn champion(mut run: Run) -> String {
    run.evolve(&mut Evaluator::default(), |_| {}).unwrap();
    std::fs::read_to_string(run.path().join("best.toml")).unwrap()
}

fn evolve(settings: &str, generations: u32, has_veer: bool, path: &Path) -> String {
    let mut source = source(settings);
    source.set(&format!("evolve.generations={generations}")).unwrap();
    champion(
        Run::create(&source.read(&registry(has_veer)).unwrap(), Destination::At(path)).unwrap(),
    )
}

#[test]
fn an_old_experiment_and_a_stopped_run_do_not_notice_a_stat_in_a_set() {
    let desk = tempfile::tempdir().unwrap();
    let before = evolve("", 4, false, &desk.path().join("before"));
    assert_eq!(evolve("", 4, true, &desk.path().join("after")), before);

    let (stopped, mut farther) = (desk.path().join("stopped"), Extension::default());
    assert_ne!(evolve("", 1, false, &stopped), before);
    farther.generations = Some(4);
    assert_eq!(champion(Run::open(&stopped, &registry(true), &farther).unwrap()), before);
}

#[test]
fn a_team_that_asks_for_a_set_plays_evolves_and_saves_its_stats() {
    let (desk, registry) = (tempfile::tempdir().unwrap(), registry(true));
    let asks = "teams.taggers.stat_sets = ['feints']";
    // A baseline that cannot see is sure to be beaten.
    let best = evolve(&format!("{asks}\nteams.taggers.stats.long_range = 0"), 2, true, desk.path());
    assert!(best.contains("stat_sets = [\"feints\"]") && !best.contains("veer = 0.25"), "{best}");
    let mut plain = source("");
    let overlaid =
        plain.overlay_stats(&desk.path().join("best.toml")).unwrap().read(&registry).unwrap();
    assert_eq!(overlaid.scenario().teams()[1].stats.to_toml("taggers"), best);

    let last_place = |settings: &str| {
        let mut game =
            dainte::sim::Match::new(source(settings).read(&registry).unwrap().scenario(), 1);
        (0..20).for_each(|_| game.step());
        game.world().player(8).unwrap().position
    };
    assert_eq!(last_place(asks), last_place(""));
    assert_ne!(last_place(&format!("{asks}\nteams.taggers.stats.veer = -1")), last_place(""));
}

#[test]
fn a_stat_without_its_set_and_an_unknown_set_are_refused_with_the_remedy() {
    let refusal = |settings| source(settings).read(&registry(true)).err().unwrap().to_string();
    assert!(refusal("teams.taggers.stats.veer = 1").contains("give it stat_sets = [\"feints\"]"));
    assert!(refusal("teams.taggers.stat_sets = ['faints']").contains("feints"));
}
