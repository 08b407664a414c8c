#![no_main]

use dainte::sim::internal::settings::quoted;
use dainte::sim::{Match, Registry, Scenario};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let formula = quoted(text);
    for keys in [format!("do = {formula}"), format!("if = {formula}, do = 'remove'")] {
        let game = format!(
            "teams = {{ a.players = 2, b.players = 1 }}
            [game]
            rules = 'custom'
            duration = 0.3
            stats.damage = 5
            state.health = 100
            zones.hill = {{ x = 25, y = 25, radius = 20 }}
            items.coin = {{}}
            on = [{{ near = 'anyone', within = 99, {keys} }}]"
        );
        if let Ok(scenario) = Scenario::from_toml(&game, &Registry::default()) {
            scenario.warnings();
            let outcome = Match::new(&scenario, 1).run();
            assert!(
                outcome.fault.is_some()
                    || outcome.metrics.iter().all(|metric| metric.1.is_finite())
            );
        }
    }
});
