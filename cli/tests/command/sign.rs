//! `multiplane sign`. What it sends goes only to a socket of the test's own on 127.0.0.1.

use std::fs;
use std::io::{Read, Write};
use std::net::UdpSocket;
use std::process::Stdio;
use std::time::Duration;

use assert_cmd::Command;
use multiplane::sign::Scroller;
use multiplane::text::FONT_8X8;
use multiplane::{Color, Image, Rate};
use tempfile::TempDir;

use crate::MULTIPLANE;

fn sign(folder: &TempDir, args: &[&str]) -> Command {
    let mut command = Command::new(MULTIPLANE);
    command.current_dir(folder).timeout(Duration::from_secs(120)).arg("sign").args(args);
    command
}

/// The RGBA frames of a run, one pixel an LED.
fn frames(args: &[&str], input: &str) -> Vec<u8> {
    let folder = TempDir::new().unwrap();
    let mut command = sign(&folder, args);
    command.args(["--pitch", "1", "-o", "-"]).write_stdin(input).assert().success().get_output().stdout.clone()
}

fn classic(text: &str, frame: u64, unlit: Color) -> Image {
    let (mut image, mut scroller) = (Image::new(96, 8).unwrap(), Scroller::new(text, &FONT_8X8));
    scroller.unlit = unlit;
    scroller.draw(&mut image.canvas(), Rate::per_second(60).time_of(frame));
    image
}

fn listener() -> (UdpSocket, String) {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    let address = format!("ddp://{}", socket.local_addr().unwrap());
    (socket, address)
}

fn next_channels(socket: &UdpSocket) -> Vec<u8> {
    let mut packet = [0; 1500];
    let length = socket.recv(&mut packet).unwrap();
    packet[10..length].to_vec()
}

#[test]
fn the_default_is_one_loop_of_the_classic_scroller() {
    let expected = (0..80).flat_map(|frame| classic("HELLO", frame, Color::hex(0x8c0000)).view().to_rgba8());
    assert!(frames(&["HELLO"], "").into_iter().eq(expected));
}

#[test]
fn brackets_are_text_unless_markup_is_asked_for() {
    let text = "[color=red]A";
    assert_eq!(frames(&[text, "--frames", "1"], ""), classic(text, 0, Color::hex(0x8c0000)).view().to_rgba8());
    assert_eq!(frames(&[text, "--markup"], ""), frames(&["A"], ""));
}

#[test]
fn lines_from_a_pipe_play_as_arguments_would() {
    assert!(frames(&["-"], "\u{feff}ONE\r\n\r\nTWO\rSIX") == frames(&["ONE", "TWO", "SIX"], ""));
    assert!(frames(&["ONE\nTWO"], "") == frames(&["ONE TWO"], ""));
}

#[test]
fn a_pipe_may_carry_utf16() {
    let input: Vec<u8> = "\u{feff}Café\r\nTWO".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = TempDir::new().unwrap();
    let shown = sign(&folder, &["-", "--pitch", "1", "-o", "-"]).write_stdin(input).output().unwrap().stdout;
    assert!(shown == frames(&["Café", "TWO"], ""));
}

#[test]
fn latin1_is_named_and_stops_only_a_sign_that_has_not_started() {
    let (folder, text) = (TempDir::new().unwrap(), &b"One\nCaf\xe9\nTh\xe9\n"[..]);
    let message = |source| format!("multiplane: {source}: line 2: this is not UTF-8; save the text as UTF-8\n");
    sign(&folder, &["-", "--frames", "3", "-o", "-"])
        .write_stdin(text)
        .assert()
        .success()
        .stderr(message("standard input"));
    fs::write(folder.path().join("news.txt"), text).unwrap();
    sign(&folder, &["--watch", "news.txt", "-o", "-"]).assert().code(1).stderr(message("news.txt"));
}

#[test]
#[ignore = "needs fonts-dejavu-core"]
fn an_outline_font_is_baked_only_for_the_text() {
    // At this size the whole font is past the limit.
    let font = ["--font", "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", "--font-size", "400", "--frames", "1"];
    for source in ["H", "--clock=%Y"] {
        assert!(frames(&[&[source], &font[..]].concat(), "").as_chunks().0.contains(&[255, 0, 0, 255]));
    }
}

#[test]
fn a_later_line_takes_over() {
    let args = ["sign", "-", "--matrix", "8x8", "--motion", "still", "--pitch", "1", "-o", "-", "--seconds", "60"];
    let mut child =
        std::process::Command::new(MULTIPLANE).args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    for line in ["A", "B"] {
        writeln!(input, "{line}").unwrap();
        let (expected, mut frame) = (frames(&[line, "--matrix", "8x8", "--frames", "1"], ""), [0; 8 * 8 * 4]);
        while frame[..] != expected {
            output.read_exact(&mut frame).unwrap();
        }
    }
    drop(output);
    assert!(child.wait().unwrap().success(), "a closed pipe ends it quietly");
}

#[test]
fn a_panel_gets_unlit_leds_dark_and_no_file_is_written() {
    let (folder, (socket, address)) = (TempDir::new().unwrap(), listener());
    sign(&folder, &["HELLO", "--send", &address, "--frames", "1"]).assert().success().stdout("").stderr("");
    let mut expected = vec![0; 96 * 8 * 3];
    classic("HELLO", 0, Color::BLACK).view().write_rgb8(&mut expected).unwrap();
    assert_eq!([next_channels(&socket), next_channels(&socket)].concat(), expected);
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn s6_a_still_message_keeps_coming_while_a_file_is_written_too() {
    let (folder, (socket, address)) = (TempDir::new().unwrap(), listener());
    let args = ["A", "--matrix", "8x8", "--motion", "still", "--send", &address, "--frames", "5", "-o", "a.gif"];
    sign(&folder, &args).args(["--brightness", "50%", "--color-order", "grb"]).assert().success();
    for channels in [(); 5].map(|()| next_channels(&socket)) {
        assert_eq!(channels.chunks(3).max().unwrap(), [0, 128, 0]);
    }
    assert_eq!(Image::load(folder.path().join("a.gif")).unwrap().size(), (64, 64).into());
}

#[test]
fn a_playlist_names_its_files_from_its_own_folder() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("news.txt"), "HELLO").unwrap();
    let toml = "matrix = [96, 8]\nunlit = '#8c0000'\n[[zone]]\nwatch = 'news.txt'\nmotion = 'left'\ngap = 0";
    let playlist = folder.path().join("sign.toml");
    fs::write(&playlist, toml).unwrap();
    assert!(
        frames(&["--playlist", playlist.to_str().unwrap(), "--frames", "9"], "")
            == frames(&["HELLO", "--frames", "9"], "")
    );
}

#[test]
fn bad_usage_exits_with_2_and_bad_input_with_1() {
    let folder = TempDir::new().unwrap();
    let usage: [&[&str]; _] = [
        &[],
        &["A", "--speed", "nan"],
        &["A", "--matrix", "9999x9999"],
        &["A", "--enter", "explode"],
        &["A", "--send", "wled"],
        &["A", "--serpentine"],
        &["A", "--clock"],
        &["--clock", "%"],
        &["--playlist", "a.toml", "--lit", "blue"],
        &["--playlist", "a.toml", "--font", "5x7"],
    ];
    for args in usage {
        sign(&folder, args).assert().code(2);
    }
    for args in [["--playlist", "lost.toml"], ["--watch", "lost.txt"], ["A", "--font=lost.bdf"]] {
        let error = sign(&folder, &args).assert().code(1).get_output().stderr.clone();
        assert!(error.starts_with(b"multiplane: lost."), "{}", String::from_utf8_lossy(&error));
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn control_characters_in_a_message_stay_out_of_its_errors() {
    let failed = sign(&TempDir::new().unwrap(), &["[\x1b]0;title\x07]", "--markup"]).assert().code(1);
    assert!(!failed.get_output().stderr.trim_ascii_end().iter().any(u8::is_ascii_control));
}

#[test]
#[ignore = "needs script, from util-linux"]
fn control_characters_in_a_message_never_reach_the_terminal() {
    let mut script = Command::new("script");
    script.args(["-qec", "stty cols 100 rows 20; \"$MULTIPLANE\" sign \"$MESSAGE\" --frames 3", "/dev/null"]);
    script
        .env("MULTIPLANE", MULTIPLANE)
        .env("MESSAGE", "A\x1b]0;title\x07\u{9b}2J")
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY");
    let shown = String::from_utf8(script.assert().success().get_output().stdout.clone()).unwrap();
    assert!(shown.contains('▀') && !shown.contains("title") && !shown.contains(['\x07', '\u{9b}']), "{shown:?}");
}
