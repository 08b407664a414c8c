#![no_main]

use dainte::sim::settings::Setting;
use dainte::sim::{Match, Registry, Scenario};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = "arena.map = 'fuzz'\nteams.runners = { players = 3, base = 'anywhere' }";
    let file = Setting::parse("fuzz", text).expect("it is TOML");
    if let Ok(scenario) = Scenario::read(&file, &Registry::default(), &|_| Ok(bytes.to_vec())) {
        Match::new(&scenario, 1).step();
    }
});
