#![no_main]

use dainte::sim::{Match, Registry, Scenario};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = "arena.map = 'fuzz'\nteams.runners = { players = 3, base = 'anywhere' }";
    if let Ok(scenario) =
        Scenario::from_toml_with_map("fuzz", text, &Registry::default(), |_| Ok(bytes.to_vec()))
    {
        Match::new(&scenario, 1).step();
    }
});
