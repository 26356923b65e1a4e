//! `multiplane font edit`, in a real terminal.

#![cfg(unix)]

use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, thread};

use multiplane::text::Font;
use tempfile::TempDir;

const BDF: &str = "STARTFONT 2.1\nCOMMENT keep me\nFONT mine\nSIZE 4 72 72\nFONTBOUNDINGBOX 4 4 0 -1\n\
    STARTPROPERTIES 2\nFONT_ASCENT 3\nFONT_DESCENT 1\nENDPROPERTIES\nCHARS 2\n\
    STARTCHAR A\nENCODING 65\nSWIDTH 999 0\nDWIDTH 4 0\nBBX 4 4 0 -1\nBITMAP\n00\n00\n00\n10\nENDCHAR\n\
    STARTCHAR spare\nENCODING -1\nDWIDTH 4 0\nBBX 1 1 0 0\nBITMAP\n80\nENDCHAR\nENDFONT\n";

/// A shell in a tmux server of its own, in a folder that has `a.bdf`.
struct Session(TempDir);

impl Session {
    fn start() -> Self {
        let session = Self(tempfile::tempdir().unwrap());
        fs::write(session.0.path().join("a.bdf"), BDF).unwrap();
        session.tmux(&["new-session", "-d", "-x", "80", "-y", "24", "sh"]);
        session
    }

    fn tmux(&self, arguments: &[&str]) -> String {
        let mut tmux = Command::new("tmux");
        let output = tmux.current_dir(&self.0).args(["-u", "-f", "/dev/null", "-S", "socket"]).args(arguments).output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    }

    fn edit(&self, arguments: &str) {
        let editor = format!("sh -c 'echo $$ > pid; exec {} font edit {arguments}'", env!("CARGO_BIN_EXE_multiplane"));
        self.tmux(&["send-keys", &format!("clear; {editor}; echo \"ended $?\""), "Enter"]);
        self.expect("Packed words");
    }

    /// Keys by their tmux names, with spaces between.
    fn press(&self, keys: &str) {
        self.tmux(&[vec!["send-keys"], keys.split(' ').collect()].concat());
    }

    /// Drags the left button between two places, counted from the first text that matches `anchor`.
    fn drag(&self, anchor: &str, [from, to]: [(usize, usize); 2]) {
        let screen = self.expect(anchor);
        let (row, line) = screen.lines().enumerate().find(|(_, line)| line.contains(anchor)).unwrap();
        let column = line[..line.find(anchor).unwrap()].chars().count();
        let report = |button, (x, y), end| format!("\x1b[<{button};{};{}{end}", column + x + 1, row + y + 1);
        self.tmux(&["send-keys", "-l", &[report(0, from, 'M'), report(32, to, 'M'), report(0, to, 'm')].concat()]);
    }

    /// Waits for `text`, and returns the screen that has it.
    #[track_caller]
    fn expect(&self, text: &str) -> String {
        let start = Instant::now();
        loop {
            let screen = self.tmux(&["capture-pane", "-p"]);
            if screen.contains(text) {
                return screen;
            }
            assert!(start.elapsed() < Duration::from_secs(30), "no `{text}` in:\n{screen}");
            thread::sleep(Duration::from_millis(50));
        }
    }

    #[track_caller]
    fn expect_restored(&self, status: i32) {
        self.expect(&format!("ended {status}"));
        assert_eq!(self.tmux(&["display", "-p", "#{alternate_on} #{mouse_any_flag} #{cursor_flag}"]), "0 0 1\n");
    }

    fn file(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}

#[test]
#[ignore = "needs tmux"]
fn draw_undo_save_and_reopen_by_keys_and_mouse() {
    let session = Session::start();
    session.edit("a.bdf");
    session.press("Space Right Space");
    session.expect("0x08000003, 0x00000000");
    session.press("u");
    session.expect("0x08000001,");
    // A pixel is 6 columns by 3 rows here, and a row's number is on the lowest of those.
    session.drag("  1 ", [(4, 0), (16, 0)]);
    session.expect("0x08000701,");
    session.drag("u undo", [(0, 0); 2]);
    session.expect("0x08000001,");
    session.press("U s");
    session.expect("Saved a.bdf");
    session.press("q");
    session.expect_restored(0);
    assert_eq!(session.file("a.bdf"), BDF.replace("00\n00\n00\n10", "80\nE0\n00\n10"));

    session.edit("a.bdf");
    session.expect("0x08000701,");
}

#[test]
#[ignore = "needs tmux"]
fn every_tool_shapes_a_new_font() {
    let session = Session::start();
    session.edit("new.bdf --cell 4x4");
    for (keys, word) in [
        ("r Space Right Right Right Down Down Down Space", "0x0F09090F"),
        ("f Left Up Space", "0x0F0F0F0F"),
        ("DC l Space Left Left Up Up Space", "0x00040201"),
        ("m", "0x00010204"),
        ("S-Right S-Down", "0x02040800"),
        ("M", "0x08040200"),
        ("i", "0x070B0D0F"),
        ("c g U + 2 0 A C Enter v + B", "advance 5   ascent 3   descent 1"),
    ] {
        session.press(keys);
        session.expect(word);
    }
    session.drag("20B0", [(5, 0); 2]);
    session.expect("U+20B0  (no glyph yet)");
    session.press("q s");
    session.expect_restored(0);
    let font = Font::decode(session.file("new.bdf").as_bytes()).unwrap();
    let [letter, euro] = ['A', '€'].map(|character| font.glyph(character).unwrap());
    assert_eq!((font.len(), letter.advance, euro.advance, euro.offset.y), (3, 4, 5, -3));
    assert_eq!(
        [letter, euro].map(|glyph| glyph.picture.to_image().pixels().iter().filter(|&&it| it != 0).count()),
        [13; 2]
    );
}

#[test]
#[ignore = "needs tmux"]
fn it_asks_before_anything_is_lost() {
    let session = Session::start();
    session.edit("a.bdf");
    session.press("Space e p s f Enter");
    session.expect("leaves out the font's properties and comments");
    assert!(!session.0.path().join("a.psf").exists());
    session.press("y");
    session.expect("Exported a.psf");
    session.press("C-c");
    session.expect("not saved");
    session.press("d");
    session.expect_restored(0);
    assert_eq!(session.file("a.bdf"), BDF);
}

#[test]
#[ignore = "needs tmux"]
fn a_signal_restores_the_terminal_and_rescues_the_changes() {
    let session = Session::start();
    session.edit("a.bdf");
    session.press("Space");
    session.expect("0x08000001,");
    assert!(Command::new("sh").args(["-c", &format!("kill {}", session.file("pid"))]).status().unwrap().success());
    session.expect_restored(1);
    assert!(session.file("a.rescued-1.bdf").contains("80\n00\n00\n10") && session.file("a.bdf") == BDF);
}

#[test]
#[ignore = "needs tmux"]
fn changes_are_rescued_though_the_fonts_folder_takes_no_file() {
    let session = Session::start();
    session.edit("absent/new.bdf");
    session.press("Space");
    session.expect("0x00000001,");
    assert!(Command::new("sh").args(["-c", &format!("kill {}", session.file("pid"))]).status().unwrap().success());
    session.expect_restored(1);
    assert!(session.file("new.rescued-1.bdf").contains("ENCODING 65"));
}
