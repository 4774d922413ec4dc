//! Ctrl-C in the tests.

use std::sync::Arc;

/// A shell's background job ignores Ctrl-C, and its children would too. They do not inherit a handler, so with this one,
/// which only ends the tests, they start as they would at a terminal.
pub(crate) fn heed_ctrl_c() {
    signal_hook::flag::register_conditional_shutdown(signal_hook::consts::SIGINT, 130, Arc::new(true.into()))
        .unwrap();
}
