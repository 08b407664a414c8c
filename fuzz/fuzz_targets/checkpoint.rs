#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = dainte::check_checkpoint(std::io::Cursor::new(bytes));
    let _ = dainte::check_checkpoint(dainte_fuzz::sealed(b"DAINTECP", bytes));
});
