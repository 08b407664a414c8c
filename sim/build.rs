//! Tells the lanes whether they are being optimised.
//!
//! They are then always inlined. Without optimisation, each inlined operation would keep stack of
//! its own, and a navigator's kernels would need more than a thread has.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(optimised)");
    if std::env::var("OPT_LEVEL").as_deref() != Ok("0") {
        println!("cargo::rustc-cfg=optimised");
    }
}
