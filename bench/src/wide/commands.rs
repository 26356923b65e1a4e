//! The command, from its start to its end. It is taken from beside this program.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, fs};

use multiplane::Size;
use tempfile::TempDir;

use super::{fonts, maps, signs};
use crate::race::Outcome;
use crate::table::Table;

#[cfg(target_os = "linux")]
mod live;

const MAP_SIDES: [u32; 2] = [20, 200];
const PARAGRAPH: &str = "Pack my box with [color=gold]five dozen[/] liquor jugs. ";

pub fn rows(table: &mut Table) {
    if !table.options.may_want("command/") {
        return;
    }
    let program = env::current_exe().expect("this program has a path").with_file_name("multiplane");
    let program = program.with_extension(env::consts::EXE_EXTENSION);
    if !program.exists() {
        return table.skip("command/", &format!("{} has not been built", program.display()));
    }
    let desk = Desk::new(program, table.options.threads);
    let jobs = [
        ("start", "", "--version"),
        ("render-view", "1920x1080", "render 200.tmx --size 1920x1080 --rotate 17 --zoom 1.4 -o out.png"),
        ("render-raw", "60 of 1920x1080", "render 200.tmx --size 1920x1080 --to-rotate 30 --frames 60 -o -"),
        ("render-gif", "50 of 320x180", "render 200.tmx --size 320x180 --to-center 1700,1600 --frames 50 -o out.gif"),
        ("text", "a word", "text Multiplane -o out.png"),
        ("text", "56 kB", "text - --markup --wrap 1900 --outline black -o out.png"),
        ("sign-gif", "96x8, a loop", "sign Multiplane -o out.gif"),
        ("sign-gif", "256x64, 50 frames", "sign --playlist zones.toml --pitch 4 --frames 50 -o out.gif"),
        ("sign-apng", "256x64, 50 frames", "sign --playlist zones.toml --pitch 4 --frames 50 -o out.apng"),
        ("font-info", "50,000 glyphs", "font info noise.hex"),
        ("font-convert", "built-in", "font convert 8x8 out.bdf"),
        ("font-convert", "50,000 glyphs", "font convert noise.hex out.bdf"),
        ("font-bake", "built-in", "font bake 8x8 out.fnt --gradient gold,red --outline black"),
        ("demo-raw", "60 frames", "demo --frames 60 -o -"),
    ];
    for (name, size, arguments) in jobs {
        table.row(&format!("command/{name}"), size, |race| elsewhere(race.ours(|| run(desk.ours(arguments))).run()));
    }
    for side in MAP_SIDES {
        table.row("command/render", format!("{side}x{side} tiles"), |race| {
            let mut race = race.ours(|| run(desk.ours(&format!("render {side}.tmx -o out.png"))));
            let rival = || {
                let mut command = desk.command("tmxrasterizer");
                command.args([&format!("{side}.tmx"), "out.png"]).env("QT_QPA_PLATFORM", "offscreen");
                command
            };
            if succeeds(&mut rival()) {
                race = race.rival("tmxrasterizer", move || run(rival()));
            }
            elsewhere(race.run())
        });
    }
    #[cfg(target_os = "linux")]
    live::rows(table, &desk);
}

/// The command, and a folder of inputs to run it in.
struct Desk {
    program: PathBuf,
    folder: TempDir,
    threads: u16,
}

impl Desk {
    fn new(program: PathBuf, threads: u16) -> Self {
        let folder = tempfile::tempdir().expect("a temporary folder");
        let write = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).expect("room for the inputs");
        for side in MAP_SIDES {
            write(&format!("{side}.tmx"), maps::csv_tmx(Size::new(side, side)).as_bytes());
        }
        write("tiles.png", &maps::tiles_png());
        write("zones.toml", signs::ZONES.as_bytes());
        write("input.txt", PARAGRAPH.repeat(1000).as_bytes());
        write("noise.hex", fonts::noise_hex(50_000).as_bytes());
        Self { program, folder, threads }
    }

    fn ours(&self, arguments: &str) -> Command {
        let mut command = self.command(&self.program);
        command.args(arguments.split(' '));
        command.stdin(fs::File::open(self.folder.path().join("input.txt")).expect("it has been written"));
        command
    }

    fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env("RAYON_NUM_THREADS", self.threads.to_string());
        command.current_dir(&self.folder).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        command
    }
}

fn run(mut command: Command) {
    assert!(succeeds(&mut command), "{command:?} failed");
}

fn succeeds(command: &mut Command) -> bool {
    command.status().is_ok_and(|status| status.success())
}

/// The heap that was counted is not the command's.
fn elsewhere(outcome: Outcome) -> Outcome {
    Outcome { peak_bytes: None, ..outcome }
}
