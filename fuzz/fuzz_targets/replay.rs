#![no_main]

use dainte::sim::internal::replay::Replay;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = Replay::open(std::io::Cursor::new(bytes));
    if let Ok(mut replay) = Replay::open(dainte_fuzz::sealed(b"DAINTERP", bytes)) {
        let _ = (replay.frame(0), replay.frame(usize::MAX), replay.header().player_name(3));
        let _ = replay.verified();
    }
});
