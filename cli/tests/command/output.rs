//! Where frames go, and what is left when a run fails.

#[path = "../../../multiplane/tests/screen/desktop.rs"]
mod desktop;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::process::{Command, Output, Stdio};

use desktop::{Process, eventually};
use multiplane::Image;

use crate::MULTIPLANE;

/// One pixel an LED, and a loop of 32 columns in one second.
const SIGN: &str = "sign WAVE --matrix 16x8 --pitch 1 --speed 32";
const FRAME_BYTES: usize = 16 * 8 * 4;

/// With no display.
fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(MULTIPLANE);
    command.args(arguments.split(' ')).current_dir(folder);
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    command
}

fn sign(folder: &Path, options: &str) -> Output {
    command(folder, format!("{SIGN} {options}").trim()).output().unwrap()
}

fn names_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> = folder.read_dir().unwrap().map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_file_gets_one_loop_unless_a_length_is_given() {
    let folder = tempfile::tempdir().unwrap();
    let lengths = [("25", 25), ("60 --frames 7", 7), ("60 --seconds 0.1", 6), ("10 --seconds 1.1", 11), ("2.5", 3)];
    for (options, frames) in lengths {
        assert_eq!(
            sign(folder.path(), &format!("-o - --fps {options}")).stdout.len(),
            frames * FRAME_BYTES,
            "{options}"
        );
    }
}

#[test]
fn a_raw_frame_of_several_strips_is_whole() {
    let (folder, text) = (tempfile::tempdir().unwrap(), "text A --scale 90 --size 700x900 --background navy -o");
    assert!(command(folder.path(), &format!("{text} a.png")).status().unwrap().success());
    let raw = command(folder.path(), &format!("{text} -")).output().unwrap().stdout;
    assert!(raw == Image::load(folder.path().join("a.png")).unwrap().view().to_rgba8());
}

#[test]
fn frame_n_shows_time_n_over_fps_on_every_screen() {
    let folder = tempfile::tempdir().unwrap();
    let raw = sign(folder.path(), "-o - --fps 16").stdout;
    assert!(sign(folder.path(), "-o f%02d.png --fps 4").status.success());
    assert!(sign(folder.path(), "-o first.png").status.success());
    assert_eq!(names_in(folder.path()), ["f00.png", "f01.png", "f02.png", "f03.png", "first.png"]);
    let still = |name: &str| Image::load(folder.path().join(name)).unwrap().view().to_rgba8();
    assert_eq!(still("f03.png"), raw[12 * FRAME_BYTES..][..FRAME_BYTES]);
    assert_eq!(still("first.png"), raw[..FRAME_BYTES]);
    assert_ne!(still("first.png"), still("f03.png"));
}

#[test]
#[ignore = "needs ffmpeg"]
fn ffmpeg_reads_the_same_frames_from_gif_and_apng() {
    let folder = tempfile::tempdir().unwrap();
    let raw = sign(folder.path(), "-o - --fps 25").stdout;
    for name in ["a.gif", "a.apng", "a.png"] {
        assert!(sign(folder.path(), &format!("-o {name} --fps 25 --frames 25")).status.success());
        let arguments = format!("-v error -i {name} -r 25 -f rawvideo -pix_fmt rgba -");
        let decoded = Command::new("ffmpeg").args(arguments.split(' ')).current_dir(&folder).output().unwrap();
        assert!(decoded.stdout == raw, "{name}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_window_and_no_terminal_a_new_file_is_written_and_named() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("sign.gif"), "precious").unwrap();
    let output = sign(folder.path(), "");
    assert_eq!(String::from_utf8(output.stderr).unwrap(), "wrote sign-2.gif\n");
    assert!(output.stdout.is_empty() && Image::load(folder.path().join("sign-2.gif")).is_ok());
    assert_eq!(fs::read(folder.path().join("sign.gif")).unwrap(), b"precious");
}

#[test]
fn bad_usage_is_2_and_a_bad_place_is_1() {
    let folder = tempfile::tempdir().unwrap();
    for options in ["-o a.jpg", "--fps 0", "--fps nan", "--frames 0", "--seconds inf", "--frames 1 --seconds 1"] {
        assert_eq!(sign(folder.path(), options).status.code(), Some(2), "{options}");
    }
    for name in ["none/a.gif", "none/a.png", "none/a%d.png"] {
        let output = sign(folder.path(), &format!("-o {name}"));
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8(output.stderr).unwrap().starts_with("multiplane: none/a"));
    }
    assert!(names_in(folder.path()).is_empty());
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = command(folder.path(), &format!("{SIGN} -o - --frames 1000000000"));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn a_closed_pipe_takes_messages_and_listings_quietly() {
    let folder = tempfile::tempdir().unwrap();
    for arguments in ["font convert 8x8 a.psf", "font info 8x8", "completions bash"] {
        let (_, closed) = io::pipe().unwrap();
        let status = command(folder.path(), arguments).stdout(closed.try_clone().unwrap()).stderr(closed).status();
        assert!(status.unwrap().success(), "{arguments}");
    }
    assert_eq!(names_in(folder.path()), ["a.psf"]);
}

/// A limit on the size of files, in blocks of 512 bytes, stands in for a full disk.
fn on_a_full_disk(folder: &Path, blocks: u32, arguments: &str) -> Output {
    let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {arguments}");
    Command::new("sh").args(["-c", &script, MULTIPLANE]).current_dir(folder).output().unwrap()
}

#[test]
fn a_font_that_cannot_be_written_keeps_its_old_page_too() {
    let folder = tempfile::tempdir().unwrap();
    let files = || ["a.fnt", "a_0.png"].map(|name| fs::read(folder.path().join(name)).unwrap());
    assert!(command(folder.path(), "font convert 5x7 a.fnt").output().unwrap().status.success());
    let old = files();
    // There is room for the page, which goes first, but not for the descriptor.
    let output = on_a_full_disk(folder.path(), 8, "font convert 8x8 a.fnt");
    assert!(output.status.code() == Some(1) && output.stderr.starts_with(b"multiplane: a.fnt: "), "{output:?}");
    assert!(files() == old);
    assert_eq!(names_in(folder.path()), ["a.fnt", "a_0.png"]);
}

#[test]
fn a_write_that_fails_leaves_the_old_file_and_nothing_else() {
    for (name, old) in [("a.png", "a.png"), ("a.gif", "a.gif"), ("a.apng", "a.apng"), ("a%d.png", "a0.png")] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(old), "old").unwrap();
        let output = on_a_full_disk(folder.path(), 1, &format!("sign WAVE -o {name}"));
        assert_eq!(output.status.code(), Some(1), "{output:?}");
        assert!(String::from_utf8(output.stderr).unwrap().contains(old));
        assert_eq!(names_in(folder.path()), [old]);
        assert_eq!(fs::read(folder.path().join(old)).unwrap(), b"old");
    }
}

#[test]
fn no_picture_replaces_a_file_that_it_is_drawn_from() {
    let folder = tempfile::tempdir().unwrap();
    assert!(command(folder.path(), "font convert 8x8 a.fnt").output().unwrap().status.success());
    let page = || fs::read(folder.path().join("a_0.png")).unwrap();
    let old = page();
    let zone = "matrix = [8, 8]\nzone.text = 'A'";
    fs::write(folder.path().join("font.toml"), format!("{zone}\nfont = 'a.fnt'")).unwrap();
    fs::write(folder.path().join("icon.toml"), format!("{zone}\nicons.a = 'a_0.png'")).unwrap();
    for arguments in [
        "text A --font a.fnt -o ./a_0.png",
        "text A --markup --icon a=a_0.png -o a_0.png",
        "sign A --markup --icon a=a_0.png -o a_0.png",
        "sign A --font a.fnt -o a_%d.png",
        "sign --playlist font.toml -o a_0.png",
        "sign --playlist icon.toml -o a_0.png",
    ] {
        let message = String::from_utf8(command(folder.path(), arguments).output().unwrap().stderr).unwrap();
        assert!(message.contains("a_0.png: the picture is drawn from") && page() == old, "{arguments}: {message}");
    }
    assert!(command(folder.path(), "text A --font a.fnt -o a_%02d.png").status().unwrap().success());
}

#[test]
#[cfg(target_os = "linux")]
fn a_run_that_is_stopped_leaves_the_old_file_and_nothing_else() {
    for signal in ["TERM", "KILL"] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("a.gif"), "old").unwrap();
        let mut run = Process::start(&mut command(folder.path(), &format!("{SIGN} -o a.gif --frames 1000000000")));
        eventually("frames to be handed on", || (run.sleeps() > 50).then_some(()));
        run.signal(signal);
        assert!(!run.end().success());
        assert_eq!(names_in(folder.path()), ["a.gif"]);
        assert_eq!(fs::read(folder.path().join("a.gif")).unwrap(), b"old");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn raw_frames_that_find_no_room_are_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let full = File::options().write(true).open("/dev/full").unwrap();
    let output = command(folder.path(), &format!("{SIGN} -o -")).stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
}

/// A shell in a terminal of the test's own.
struct Tmux(tempfile::TempDir);

impl Tmux {
    fn run(&self, arguments: &[&str]) -> String {
        let mut tmux = Command::new("tmux");
        tmux.args(["-u", "-f", "/dev/null", "-S"]).arg(self.0.path().join("socket")).args(arguments);
        let output = tmux.current_dir(&self.0).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    }

    fn shows(&self, what: &str, is_right: impl Fn(&str) -> bool) -> String {
        eventually(what, || Some(self.run(&["capture-pane", "-p"])).filter(|screen| is_right(screen)))
    }

    fn modes(&self) -> String {
        self.run(&["display", "-p", "alternate #{alternate_on}, cursor #{cursor_flag}"])
    }
}

impl Drop for Tmux {
    fn drop(&mut self) {
        self.run(&["kill-server"]);
    }
}

#[test]
#[ignore = "needs tmux"]
fn the_terminal_is_followed_as_it_shrinks_and_restored_on_ctrl_c() {
    let tmux = Tmux(tempfile::tempdir().unwrap());
    tmux.run(&["new-session", "-d", "-x", "120", "-y", "20", "sh"]);
    tmux.run(&["send-keys", &format!("'{MULTIPLANE}' sign EEEE; echo status $?"), "Enter"]);
    let rows = |screen: &str| screen.lines().filter(|line| line.contains('▀')).count();
    tmux.shows("the sign", |screen| rows(screen) >= 3);
    assert_eq!(tmux.modes(), "alternate 1, cursor 0\n");
    tmux.run(&["resize-window", "-x", "48", "-y", "20"]);
    tmux.shows("the sign at half the size", |screen| rows(screen) == 2);
    tmux.run(&["send-keys", "C-c"]);
    assert_eq!(rows(&tmux.shows("the shell", |screen| screen.contains("status 0"))), 0);
    assert_eq!(tmux.modes(), "alternate 0, cursor 1\n");
    assert_eq!(names_in(tmux.0.path()), ["socket"]);
}
