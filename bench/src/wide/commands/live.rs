//! The command on screens that run in real time. These rows are the CPU time that it spends on a frame, with its
//! start-up shared among them.

use std::env;
use std::net::UdpSocket;
use std::process::Command;

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

use super::{Desk, run, succeeds};
use crate::race::{OURS, Outcome, Timing};
use crate::table::Table;

const FRAMES: u32 = 120;

pub fn rows(table: &mut Table, desk: &Desk) {
    let timing = format!("--fps 60 --frames {FRAMES}");
    let listener = UdpSocket::bind("127.0.0.1:0").expect("a port on this machine");
    let send = format!("--send ddp://{}", listener.local_addr().expect("it is bound"));
    let signs = [("96x8", "sign Multiplane"), ("256x64", "sign --playlist zones.toml")];
    for (size, sign) in signs {
        row(table, "panel", size, without_display(desk.ours(&format!("{sign} {timing} {send}"))));
    }

    // util-linux's `script` is the terminal, and its own time counts too.
    let in_terminal = |line: &str| {
        let mut script = without_display(desk.command("script"));
        script.args(["-qec", &format!("stty cols 300 rows 60; {line}"), "/dev/null"]).env("MULTIPLANE", &desk.program);
        script
    };
    if succeeds(&mut in_terminal("true")) {
        for (size, sign) in signs {
            row(table, "terminal", size, in_terminal(&format!("\"$MULTIPLANE\" {sign} {timing}")));
        }
    } else {
        table.skip("command/terminal", "util-linux's script is not installed");
    }

    if env::var_os("DISPLAY").is_none() {
        return table.skip("command/window", "DISPLAY is not set");
    }
    for (size, arguments) in [
        ("sign", "sign Multiplane"),
        ("demo", "demo"),
        ("1920x1080 flight", "render 200.tmx --size 1920x1080 --to-rotate 30"),
    ] {
        row(table, "window", size, desk.ours(&format!("{arguments} {timing}")));
    }
}

fn without_display(mut command: Command) -> Command {
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

fn row(table: &mut Table, screen: &str, size: &str, command: Command) {
    table.row(&format!("command/{screen}"), format!("{size}, a frame"), |_| {
        let before = microseconds_of_children();
        run(command);
        let median_us = (microseconds_of_children() - before) as f64 / f64::from(FRAMES);
        Outcome { timings: vec![Timing { engine: OURS, median_us, differing: None }], peak_bytes: None }
    });
}

fn microseconds_of_children() -> i64 {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN).expect("the children's use can be read");
    (usage.user_time() + usage.system_time()).num_microseconds()
}
