//! Ctrl-C, which must leave the terminal as it was and no half-written file behind.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};

static LISTENERS: AtomicUsize = AtomicUsize::new(0);
static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Makes Ctrl-C and a request to terminate end the program tidily. A live [`Playback`](super::Playback)
/// stops and returns. At any other time the process exits with 130, between two files if it is saving.
///
/// It does nothing in a program that already has a handler.
#[cfg(feature = "interrupts")]
pub fn handle_interrupts() {
    // The only failure is that handler.
    let _ = ctrlc::try_set_handler(|| {
        let is_repeated = INTERRUPTED.swap(true, SeqCst);
        if is_repeated || LISTENERS.load(SeqCst) == 0 {
            #[cfg(feature = "images")]
            let _none_named = crate::formats::file::NAMED_DRAFTS.write();
            std::process::exit(130);
        }
    });
}

/// Whether an interrupt has asked the current listeners to stop.
pub(super) fn is_pending() -> bool {
    INTERRUPTED.load(SeqCst)
}

/// A promise to look at [`is_pending`](Self::is_pending) often. While there is one, a first interrupt
/// does not end the process, so that a loop of your own can tidy up.
#[derive(Debug)]
pub struct InterruptListener(());

impl InterruptListener {
    /// Listens until it is dropped. Interrupts reach it only after `handle_interrupts`.
    pub fn start() -> Self {
        LISTENERS.fetch_add(1, SeqCst);
        Self(())
    }

    /// Whether an interrupt has come.
    pub fn is_pending(&self) -> bool {
        is_pending()
    }
}

impl Drop for InterruptListener {
    fn drop(&mut self) {
        if LISTENERS.fetch_sub(1, SeqCst) == 1 {
            INTERRUPTED.store(false, SeqCst);
        }
    }
}
