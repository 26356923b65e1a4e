//! The platformer example, played headless, in a window and in a browser.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

use multiplane::{Color, Image, Rect};

use crate::browser::Browser;
use crate::desktop::{Desktop, eventually, keep};

const FRAME: Rect = Rect::new(0, 0, 320, 180);
/// Takes coins, clears the first water, and runs on into harm.
const SCRIPT: &str =
    "1 tap Enter; 10 press Right; 52 press Space; 76 release Space; 136 press Space; 160 release Space";

fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

static NATIVE: LazyLock<PathBuf> = LazyLock::new(|| {
    let arguments = ["build", "--example", "platformer", "--message-format", "json-render-diagnostics"];
    let output = Command::new(env!("CARGO")).args(arguments).current_dir(workspace()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let messages = String::from_utf8(output.stdout).unwrap();
    messages.rsplit_once("\"executable\":\"").unwrap().1.split('"').next().unwrap().into()
});

/// Built by the documented command. `MULTIPLANE_WEB_TOOLS` goes in front of its `PATH`.
static SITE: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("web");
    let path = Vec::from_iter(["MULTIPLANE_WEB_TOOLS", "PATH"].iter().flat_map(env::var)).join(":");
    let mut build = Command::new(workspace().join("web/build"));
    build.args(["-p", "multiplane", "--example", "platformer", "--features", "window,maps"]).current_dir(workspace());
    build.env("PATH", path).env("CARGO_TARGET_DIR", &folder).env("OUT", folder.join("site"));
    assert!(build.status().unwrap().success());
    folder.join("site")
});

/// What a headless run prints, and its last frame.
fn headless(frames: u32, script: &str) -> (String, Image) {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Command::new(&*NATIVE);
    game.env("MULTIPLANE_FRAMES", frames.to_string()).env("MULTIPLANE_SCRIPT", script);
    let output = game.env("MULTIPLANE_OUTPUT", "last.png").current_dir(&folder).output().unwrap();
    (String::from_utf8(output.stdout).unwrap().trim().into(), Image::load(folder.path().join("last.png")).unwrap())
}

/// The frame that a screenshot shows, if it shows exactly a whole multiple of one, with a black border.
fn frame_in(shot: &Image) -> Option<Image> {
    let scale = (shot.width() / FRAME.width).min(shot.height() / FRAME.height) as i32;
    let (left, top) = ((shot.width() as i32 - 320 * scale) / 2, (shot.height() as i32 - 180 * scale) / 2);
    let color = |pixel: Option<u32>| pixel.map_or(Color::BLACK, Color::from_pixel);
    let frame = Image::from_fn(320, 180, |at| color(shot.pixel((left + at.x * scale, top + at.y * scale)))).ok()?;
    let enlarged = Image::from_fn(shot.width(), shot.height(), |at| {
        color(frame.pixel(((at.x - left).div_euclid(scale), (at.y - top).div_euclid(scale))))
    });
    (enlarged.ok()? == *shot).then_some(frame)
}

/// Where the score's gold is: nowhere on the title screen.
fn score(frame: &Image) -> Vec<usize> {
    let corner = frame.view().crop((0, 0, 110, 20)).to_image();
    (0..corner.pixels().len()).filter(|&index| corner.pixels()[index] == 0xffffd84a).collect()
}

/// The ground under the hero at the start, which moves only with the camera.
fn ground(frame: &Image) -> Image {
    frame.view().crop((0, 164, 100, 16)).to_image()
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn the_game_is_played_in_a_window_and_its_keys_save_it() {
    let (folder, desktop, start) = (tempfile::tempdir().unwrap(), Desktop::start(), headless(9, "0 tap Enter").1);
    assert!(!score(&start).is_empty());
    let window = desktop.open(Command::new(&*NATIVE).current_dir(&folder));
    let shows = |what, is_right: &dyn Fn(&Image) -> bool| {
        window.shows(what, |shot| frame_in(shot).is_some_and(|f| is_right(&f)))
    };
    assert_eq!(shows("the title", &|frame| ground(frame) == ground(&start) && score(frame).is_empty()).width(), 1280);
    window.resize(1001, 650);
    desktop.xdotool("mousemove 500 300 click 1");
    shows("the game begun", &|frame| score(frame) == score(&start));
    desktop.xdotool("key F9 keydown Right");
    shows("the hero running", &|frame| ground(frame) != ground(&start));
    desktop.xdotool("keyup Right key F9 key F12");
    let screenshot = eventually("the screenshot", || Image::load(folder.path().join("fox-trot.png")).ok());
    assert_eq!(screenshot.size(), FRAME.size());
    let gif = fs::read(folder.path().join("fox-trot.gif")).unwrap();
    let frames = crate::compose(image::codecs::gif::GifDecoder::new(std::io::Cursor::new(gif)).unwrap());
    assert_ne!(ground(&frames[0].0), ground(&frames[frames.len() - 1].0));
}

#[test]
#[ignore = "needs Chromium, wasm-bindgen and the wasm32 target"]
fn the_game_is_played_in_a_browser() {
    let play = "await started(); await screenshot();
        key('keydown', 'Enter'); key('keyup', 'Enter'); await frames(20); await screenshot();
        key('keydown', 'ArrowRight'); for (;;) { await frames(20); await screenshot(); }";
    let (browser, start) = (Browser::open(&SITE, "", play), headless(9, "0 tap Enter").1);
    let next = |name: &str| {
        let report = browser.next_report();
        let shot = Image::decode(&report).unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&report)));
        keep(name, &shot);
        frame_in(&shot).expect("whole pixels")
    };
    let title = next("browser-title");
    assert!(ground(&title) == ground(&start) && score(&title).is_empty());
    assert_eq!(score(&next("browser-begun")), score(&start));
    eventually("the hero to run", || (ground(&next("browser-running")) != ground(&start)).then_some(()));
}

#[test]
#[ignore = "needs Chromium, wasm-bindgen and the wasm32 target"]
fn a_scripted_run_gives_the_same_frame_bytes_natively_and_in_wasm() {
    let query = format!("multiplane-frames=600&multiplane-script={}", SCRIPT.replace(' ', "+"));
    let in_wasm = String::from_utf8(Browser::open(&SITE, &query, "").next_report()).unwrap();
    assert_eq!(in_wasm, headless(600, SCRIPT).0);
    assert_ne!(in_wasm, headless(600, &SCRIPT.replace("52 press", "53 press")).0);
}
