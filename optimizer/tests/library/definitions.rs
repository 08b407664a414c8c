//! An experiment as plain data.

use dainte::definition::{
    ExperimentDefinition, GeneDefinition, PolygonDefinition, WaypointDefinition,
};
use dainte::internal::Preset;
use dainte::{Experiment, Registry, Source};

#[test]
fn every_preset_is_the_same_from_text_from_structs_and_through_json() {
    let registry = Registry::default();
    for preset in Preset::ALL {
        let source = Source::open(preset.name).unwrap();
        let read = source.read(&registry).unwrap();
        let through_json = serde_json::to_string(&read.definition()).unwrap();
        for definition in [
            source.definition().unwrap(),
            read.definition(),
            serde_json::from_str(&through_json).unwrap(),
        ] {
            assert_eq!(
                Experiment::new(&definition, &registry).unwrap().definition(),
                read.definition()
            );
        }
        let reread = Source::from_text("stored", &read.to_toml()).unwrap().read(&registry).unwrap();
        assert_eq!(reread.definition(), read.definition());
    }
}

#[test]
fn a_fault_in_structs_is_named_by_its_path() {
    type Change = fn(&mut ExperimentDefinition);
    let faults: [(Change, &str); 8] = [
        (|given| given.game.duration = f64::NAN, "game.duration: duration must be a finite number"),
        (
            |given| given.evolve.population = 1,
            "evolve.population: population must be a whole number",
        ),
        (|given| given.teams = Default::default(), "teams: there must be from 1"),
        (
            |given| given.teams.entry("red team").stats.insert("stamna", 1.0),
            "teams.\"red team\".stats.stamna: unknown",
        ),
        (
            |given| given.arena.obstacles.push(PolygonDefinition::default()),
            "arena.obstacles[0]: a polygon",
        ),
        (
            |given| {
                given
                    .arena
                    .obstacles
                    .push(PolygonDefinition::rectangle([1.0, 1.0], [f64::NAN, 2.0]))
            },
            "arena.obstacles[0]: a polygon",
        ),
        (
            |given| {
                given.teams.entry("runners").route = vec![WaypointDefinition::new([90.0, 1.0], 1.0)]
            },
            "teams.runners.route[0]: the waypoint at (90, 1) is off the field",
        ),
        (
            |given| {
                given.evolve.stats = Some([("thieves.stamina", GeneDefinition::default())].into())
            },
            "evolve.stats.\"thieves.stamina\": unknown team",
        ),
    ];
    for (change, message) in faults {
        let mut definition = ExperimentDefinition::default();
        change(&mut definition);
        let error = Experiment::new(&definition, &Registry::default()).err().expect(message);
        assert!(error.to_string().starts_with(message), "{error}");
    }
}
