//! Frames that change with time.
