//! LED panels.
