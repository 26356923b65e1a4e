//! The command, run as a user runs it.

mod font;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(unix)]
mod output;
mod render;
mod sign;
mod text;

const MULTIPLANE: &str = env!("CARGO_BIN_EXE_multiplane");
