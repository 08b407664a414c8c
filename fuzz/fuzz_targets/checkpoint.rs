#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = dainte::internal::check_checkpoint(std::io::Cursor::new(bytes));
    let _ = dainte::internal::check_checkpoint(dainte_fuzz::sealed(b"DAINTECP", bytes));
});
