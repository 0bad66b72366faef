//! Ctrl-C, as a flag that work in progress looks at.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

pub const EXIT_STATUS: u8 = 130;

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// The error that unwinds work which is no longer wanted.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

/// To be called before making anything that must be cleaned up. A second Ctrl-C exits at once.
pub fn catch() {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        // Without a handler Ctrl-C just ends `judge`, and the launchers still clean up.
        let _ = ctrlc::set_handler(|| {
            if REQUESTED.swap(true, Ordering::Relaxed) {
                std::process::exit(EXIT_STATUS.into());
            }
        });
    });
}

pub fn is_requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}

pub fn check() -> Result<(), Interrupted> {
    if is_requested() { Err(Interrupted) } else { Ok(()) }
}
