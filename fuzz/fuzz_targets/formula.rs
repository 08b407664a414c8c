#![no_main]

use dainte::sim::internal::settings::quoted;
use dainte::sim::{Match, Registry, Scenario};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let formula = quoted(text);
    let uses = [
        format!("on = [{{ near = 'anyone', within = 99, do = {formula} }}]"),
        format!("on = [{{ near = 'coin', within = 99, all = true, do = {formula} }}]"),
        format!("on = [{{ hit = 'bolt', do = {formula} }}]"),
        format!("on = [{{ for = 'coin', do = {formula} }}]"),
        format!("on = [{{ for = 'match', do = {formula} }}]"),
        format!("on = [{{ sees = 'enemy', if = {formula}, do = 'remove' }}]"),
        format!("wants.go = {{ behind = 'coin', towards = 'hill', if = {formula} }}"),
        format!("wants.go = {{ to = 'own.goal', if = {formula} }}"),
        format!("zones.pit = {{ x = 9, y = 9, radius = {formula} }}"),
        format!("ends = {formula}"),
    ];
    for keys in uses {
        let game = format!(
            "numbers.size = 2
            classes.mage.most = 4
            teams = {{ a = {{ class = 'mage', players = 2 }}, b = {{ class = 'mage', players = 1 }} }}
            [game]
            rules = 'custom'
            duration = 0.3
            stats.damage = 5
            state.health = 100
            zones.hill = {{ x = 25, y = 25, radius = 20 }}
            zones.goal = {{ a = 'anywhere', b = 'anywhere' }}
            timers.stunned = 1
            items.coin = {{ bounce = 1 }}
            items.bolt = {{ count = 0, speed = 900 }}
            actions.fire = {{ do = 'launch(bolt, enemy)' }}
            {keys}"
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
