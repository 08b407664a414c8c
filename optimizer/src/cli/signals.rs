//! Stopping cleanly when the system asks.

use crate::evaluate::Stop;
use signal_hook::consts::{SIGINT, SIGTERM};

/// Makes Ctrl-C, SIGTERM and a hang-up request the stop.
pub(super) fn heed(stop: &Stop) {
    for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up()) {
        // Without a handler the process dies at once, which a run also survives.
        let _ = signal_hook::flag::register(signal, stop.flag());
    }
}

/// SIGHUP, unless the process was started to ignore it, as by `nohup`.
#[cfg(unix)]
#[allow(unsafe_code)]
fn hang_up() -> Option<i32> {
    // SAFETY: with a null new action, `sigaction` only writes the present one into `action`, a
    // plain C struct for which all zeroes are valid.
    let action = unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut action);
        action
    };
    (action.sa_sigaction != libc::SIG_IGN).then_some(libc::SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<i32> {
    None
}
