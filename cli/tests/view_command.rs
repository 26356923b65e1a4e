//! `multiplane view`, and the other commands in a window.

#![cfg(target_os = "linux")]

#[path = "../../multiplane/tests/screen/desktop.rs"]
mod desktop;

use std::fs;
use std::process::Command;
use std::time::{Duration, Instant};

use desktop::{Desktop, Process, eventually};
use multiplane::{Color, Image, Rect};

const ALARM: u32 = 0xffb91c1c;

/// A folder with a map of 40 by 40 tiles in three layers, the last of them near the camera.
struct Level(tempfile::TempDir);

impl Level {
    fn new() -> Self {
        let level = Self(tempfile::tempdir().unwrap());
        level.save_tiles(0);
        level.save_map(&Self::tmx(3));
        level
    }

    fn tmx(pattern: u32) -> String {
        let layer = |name: &str, parallax: f64, tile: &dyn Fn(u32) -> u32| {
            let cells: Vec<_> = (0..1600).map(|cell| tile(cell).to_string()).collect();
            let data = format!(r#"<data encoding="csv">{}</data>"#, cells.join(","));
            format!(r#"<layer name="{name}" width="40" height="40" parallaxx="{parallax}">{data}</layer>"#)
        };
        format!(
            r##"<map orientation="orthogonal" width="40" height="40" tilewidth="16" tileheight="16" backgroundcolor="#000044">
            <tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><image source="t.png"/></tileset>{}{}{}</map>"##,
            layer("ground", 1.0, &|cell| 1 + cell % pattern % 2),
            layer("rocks", 1.0, &|cell| if cell % 7 == 0 { 3 } else { 0 }),
            layer("clouds", 1.25, &|cell| if cell % 23 == 0 { 4 } else { 0 }),
        )
    }

    fn save_map(&self, text: &str) {
        fs::write(self.0.path().join("level.tmx"), text).unwrap();
    }

    fn save_tiles(&self, blue: u8) {
        let tiles = Image::from_fn(64, 16, |at| Color::rgb(at.x as u8 * 4, 80 + at.y as u8 * 8, blue));
        tiles.unwrap().save(self.0.path().join("t.png")).unwrap();
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_multiplane"));
        command.args(arguments.split_whitespace()).current_dir(&self.0);
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command
    }

    fn picture(&self, command: &mut Command) -> Image {
        let output = command.output().unwrap();
        assert!(output.status.success(), "{output:?}");
        Image::load(self.0.path().join("out.png")).unwrap()
    }

    fn render(&self, options: &str) -> Image {
        self.picture(&mut self.command(&format!("render level.tmx -o out.png {options}")))
    }

    /// The viewer's last frame after `script`, with the overlay put away at the end.
    fn view(&self, script: &str) -> Image {
        let script = format!("{script}; 90 tap Tab");
        let settings = [("MULTIPLANE_FRAMES", "99"), ("MULTIPLANE_OUTPUT", "out.png"), ("MULTIPLANE_SCRIPT", &script)];
        self.picture(self.command("view level.tmx --size 400x300").envs(settings))
    }
}

#[test]
fn each_control_gives_the_picture_that_render_does() {
    let level = Level::new();
    let cases = [
        ("", ""),
        ("1 mouse 100,150; 2 press MouseLeft; 3 mouse 130,140; 4 release MouseLeft; 5 mouse 9,9", "--center 290,330"),
        ("1 mouse 300,50; 2 wheel 1", "--zoom 1.25 --center 340,300"),
        ("1 press E; 51 release E", "--rotate 57.29578"),
        ("1 wheel 1; 2 tap D", "--zoom 1.25 --depth"),
        ("1 wheel 1; 2 tap S", "--zoom 1.25 --smooth"),
        ("1 tap Digit2; 2 tap Digit9", "--hide-layer rocks"),
        ("1 mouse 390,35; 2 tap MouseLeft", "--hide-layer clouds"),
        ("1 tap F", "--zoom 0.46875"),
        ("1 wheel 3; 2 tap E; 3 tap Left; 9 tap Digit0", ""),
    ];
    for (script, options) in cases {
        let (viewed, rendered) = (level.view(script), level.render(&format!("--size 400x300 {options}")));
        let differing = viewed.pixels().iter().zip(rendered.pixels()).filter(|(a, b)| a != b).count();
        // The angle of so many steps is not exact, which moves a few edges.
        assert!(differing <= if options.contains("rotate") { 50 } else { 0 }, "{script}: {differing} pixels differ");
    }
}

#[test]
fn with_no_display_it_says_so_and_leaves_a_picture() {
    let level = Level::new();
    let output = level.command("view level.tmx --size 400x300").output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && said.contains("no display") && said.contains("wrote level.png"), "{said}");
    assert_eq!(Image::load(level.0.path().join("level.png")).unwrap(), level.render("--size 400x300"));
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn the_viewer_follows_the_mouse_the_window_and_the_files() {
    let (level, desktop) = (Level::new(), Desktop::start());
    let mut window = desktop.open(&mut level.command("view level.tmx --size 640x480"));
    let shows = |what: &str, options: &str| {
        let expected = level.render(options);
        window.shows(what, |shot| *shot == expected)
    };
    let (bare, middle) = (level.render("--size 640x480"), Rect::new(260, 100, 120, 200));
    window.shows("the viewer's overlay", |shot| {
        *shot != bare && shot.view().crop(middle).to_image() == bare.view().crop(middle).to_image()
    });
    desktop.xdotool("key Tab key 3 mousemove 300 200 mousedown 1 mousemove 340 180 mouseup 1");
    shows("the map dragged", "--size 640x480 --hide-layer clouds --center 280,340");
    window.resize(500, 400);
    let options = "--size 500x400 --hide-layer clouds --center 280,340";
    let good = shows("the window resized", options);

    level.save_map(&Level::tmx(5)[..900]);
    let top = |picture: &Image| picture.view().crop((0, 0, 500, 300)).to_image();
    window.shows("the error over the last good map", |shot| {
        shot.pixel((1, 398)) == Some(ALARM) && top(shot) == top(&good)
    });
    level.save_map(&Level::tmx(5));
    assert_ne!(shows("the map saved", options), good);
    level.save_tiles(200);
    shows("the tiles saved", options);

    desktop.xdotool("key F12");
    let saved = eventually("the screenshot", || Image::load(level.0.path().join("level.png")).ok());
    assert_eq!(saved, level.render(options));
    desktop.xdotool("key Escape");
    assert!(window.process.end().success());
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn w2_a_display_scale_and_a_tiny_window_keep_a_sensible_picture() {
    let (level, desktop) = (Level::new(), Desktop::start());
    let frame = level.render("--size 500x300");
    let mut render = level.command("render level.tmx --size 500x300");
    let mut window = desktop.open(render.env("WINIT_X11_SCALE_FACTOR", "1.25"));
    let doubled =
        Image::from_fn(1000, 600, |at| Color::from_pixel(frame.pixel((at.x / 2, at.y / 2)).unwrap())).unwrap();
    window.shows("the map doubled", |shot| *shot == doubled);
    window.resize(1, 1);
    window.resize(250, 250);
    let is_black = |shot: &Image, y| shot.pixel((125, y)) == Some(0xff000000);
    window.shows("the map shrunk", |shot| [49, 50, 199, 200].map(|y| is_black(shot, y)) == [true, false, false, true]);
    desktop.xdotool("key q");
    assert!(window.process.end().success());
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn w3_a_still_scene_sleeps_between_its_steps() {
    let (level, desktop) = (Level::new(), Desktop::start());
    for arguments in ["view level.tmx", "render level.tmx"] {
        let window = desktop.open(&mut level.command(arguments));
        let before = window.process.sleeps();
        eventually("a hundred more sleeps", || (window.process.sleeps() > before + 100).then_some(()));
        // A loop that spins is always runnable, however busy the machine.
        eventually("it to be asleep", || window.process.is_asleep().then_some(()));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn w3_a_length_ends_every_window_and_not_early() {
    let (level, desktop) = (Level::new(), Desktop::start());
    for arguments in ["view level.tmx", "render level.tmx", "sign HELLO", "demo"] {
        for length in ["--seconds 0.5", "--frames 10 --fps 20"] {
            let start = Instant::now();
            assert!(Process::start(desktop.host(&mut level.command(&format!("{arguments} {length}")))).end().success());
            assert!(start.elapsed() >= Duration::from_millis(400), "{arguments} {length}");
        }
    }
    assert_eq!(level.0.path().read_dir().unwrap().count(), 2);
}
