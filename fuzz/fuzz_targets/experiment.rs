#![no_main]

use dainte::sim::internal::settings::decode_text;
use dainte::{Registry, Source};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let read = |text: &str| Source::from_text("fuzz", text)?.read(&Registry::default());
    // These keys would have the fuzzer read whatever files it thinks of.
    let names_no_file =
        |text: &String| !["map =", "map=", "start_from"].iter().any(|key| text.contains(key));
    if let Some(experiment) =
        decode_text("fuzz", bytes).ok().filter(names_no_file).and_then(|text| read(&text).ok())
    {
        let _ = experiment.check_evolves();
        let written = experiment.to_toml();
        assert_eq!(read(&written).expect("what is written can be read").to_toml(), written);
    }
});
