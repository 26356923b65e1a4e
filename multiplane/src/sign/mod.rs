//! The sign module.
