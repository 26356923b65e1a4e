use std::fs;
use std::time::{Duration, Instant, SystemTime};

use multiplane::Image;
use multiplane::formats::AtomicFile;
use multiplane::formats::playlist::{Player, Playlist};
use tempfile::TempDir;

use crate::film::second;
use crate::support::{art, assert_art, picture};

const VERSION_1: &str = include_str!("version-1.toml");
/// `0` is one LED off, and `1` one on.
const DOTS: &str = "STARTFONT 2.1\nFONT dots\nSIZE 1 72 72\nFONTBOUNDINGBOX 1 1 0 0\nSTARTPROPERTIES 2\nFONT_ASCENT 1\n\
    FONT_DESCENT 0\nENDPROPERTIES\nCHARS 2\nSTARTCHAR 0\nENCODING 48\nDWIDTH 1 0\nBBX 1 1 0 0\nBITMAP\n00\nENDCHAR\n\
    STARTCHAR 1\nENCODING 49\nDWIDTH 1 0\nBBX 1 1 0 0\nBITMAP\n80\nENDCHAR\nENDFONT\n";

fn folder() -> TempDir {
    let folder = TempDir::with_prefix("enseigne à ").unwrap();
    fs::create_dir(folder.path().join("art")).unwrap();
    picture("m").save(folder.path().join("art/ball.png")).unwrap();
    fs::write(folder.path().join("dots.bdf"), DOTS).unwrap();
    fs::write(folder.path().join("news.txt"), "101\r\n").unwrap();
    folder
}

fn start(folder: &TempDir, toml: impl AsRef<[u8]>) -> Player {
    Player::start(Playlist::parse(toml.as_ref(), folder.path().join("sign.toml")).unwrap()).unwrap()
}

fn utc(hour: u64, minute: u64) -> SystemTime {
    SystemTime::UNIX_EPOCH + second(hour * 3600 + minute * 60)
}

fn frame(player: &mut Player, rows: u32, time: Duration, now: SystemTime) -> Image {
    let mut image = Image::new(8, rows).unwrap();
    player.draw(&mut image.canvas(), time, now);
    image
}

#[test]
fn version_1_plays_as_it_always_has_however_it_is_saved() {
    let folder = folder();
    let from_notepad = format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n"));
    let utf16: Vec<u8> = from_notepad.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for toml in [VERSION_1.as_bytes(), from_notepad.as_bytes(), &utf16] {
        let mut player = start(&folder, toml);
        assert_art(&frame(&mut player, 4, second(0), utc(10, 1)), "r....... rbkmg..g .rr..rr. .rr..rr.");
        assert_art(&frame(&mut player, 4, second(1), utc(1, 10)), "rr...... kmkr.gg. .rr..rr. .rr..rr.");
    }
}

#[test]
#[ignore = "needs the system's time zones"]
fn a_clock_keeps_the_time_of_its_zone() {
    let mut player =
        start(&folder(), "matrix = [4, 1]\nzone = { clock = '%H%M', font = 'dots.bdf', time-zone = 'Asia/Kolkata' }");
    assert_art(&frame(&mut player, 1, second(0), utc(4, 41)), "r.rr....");
}

#[test]
fn brackets_are_text_unless_markup_is_asked_for() {
    let shown = |keys: &str| {
        let mut player = start(&folder(), format!("matrix = [8, 8]\n[[zone]]\nmotion = 'left'\n{keys}"));
        frame(&mut player, 8, second(0), utc(0, 0))
    };
    assert_eq!(shown("text = '[wave]A'"), shown("text = '[['\nmarkup = true"));
    assert_ne!(shown("text = '[wave]A'"), shown("text = '[wave]A'\nmarkup = true"));
}

#[test]
fn a_watched_file_takes_over_and_outlives_its_removal() {
    let folder = folder();
    let mut player = start(&folder, "matrix = [8, 1]\n[[zone]]\nwatch = 'news.txt'\nfont = 'dots.bdf'\nalign = 'left'");
    let mut shown = || art(&frame(&mut player, 1, second(0), utc(0, 0)));
    fs::remove_file(folder.path().join("news.txt")).unwrap();
    std::thread::sleep(Duration::from_millis(300));
    assert_eq!(shown(), "r.r.....\n");
    fs::write(folder.path().join("news.txt"), "\u{feff}0111").unwrap();
    let deadline = Instant::now() + second(60);
    while shown() != ".rrr....\n" {
        assert!(Instant::now() < deadline, "still {}", shown());
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn a_watched_file_that_turns_into_latin1_is_a_fault_and_keeps_its_last_lines() {
    let folder = folder();
    let mut player = start(&folder, "matrix = [8, 1]\n[[zone]]\nwatch = 'news.txt'\nfont = 'dots.bdf'\nalign = 'left'");
    AtomicFile::save(folder.path().join("news.txt"), b"1\xe9").unwrap();
    let mut polls = (0..6000).inspect(|_| std::thread::sleep(Duration::from_millis(10)));
    let fault = polls.find_map(|_| player.take_fault()).expect("a fault within a minute");
    assert!(fault.to_string().contains("news.txt: line 1: this is not UTF-8"), "{fault}");
    assert_art(&frame(&mut player, 1, second(0), utc(0, 0)), "r.r.....");
}

#[test]
fn errors_point_at_the_line() {
    let folder = folder();
    let faults = [
        ("text = 'a'\ncolour = 'red'", "line 4: unknown key `colour`; the keys here are align, at, background"),
        ("text = 'a\n", "line 3: "),
        ("text = [\n'a',\n5]", "line 5: `text`: expected text in quotes"),
        ("text = 'a'\nspeed = 0", "line 4: `speed`: expected pixels a second"),
        ("text = 'a'\nhold = nan", "line 4: `hold`: expected seconds"),
        ("text = 'a'\ncolor = 'rde'", "line 4: `color`: "),
        ("text = 'a'\n\n\nenter = 'explode'", "line 6: `enter`: expected none, or effects"),
        ("at = [4, 0]\nsize = [5, 8]", "line 4: `size`: the zone is not inside the 8x8 matrix"),
        ("at = [-1, 0]", "line 3: `at`: expected [column, row]"),
        ("markup = true\ntext = '[b]'", "line 4: `[b]` at character 1"),
        ("clock = '%H:%'", "line 3: "),
        ("text = 'a'\ntime-zone = 'Mars/Olympus'", "line 4: "),
        ("text = 'a'\nclock = '%H'", "line 4: `clock`: `text`, `clock` and `icon` each need a message"),
        ("icon = 'sun'", "line 3: `icon`: there is no \"sun\" under `[icons]`"),
        ("font = 'lost.bdf'", "lost.bdf: "),
        ("watch = 'lost.txt'", "lost.txt: "),
        ("", "line 2: this zone shows nothing"),
        ("[[zone.message]]\nhold = 1", "line 3: this message needs a `text`"),
        ("stdin = true\n[[zone]]\nstdin = true", "line 5: `stdin`: another zone already reads"),
        ("\"\\u001b[2J\" = 1", "unknown key `\\u{1b}[2J`"),
    ];
    let error = |toml: &[u8]| Playlist::parse(toml, folder.path().join("sign.toml")).unwrap_err().to_string();
    for (keys, expected) in faults {
        let error = error(format!("matrix = [8, 8]\n[[zone]]\n{keys}").as_bytes());
        assert!(error.contains("sign.toml: line ") && error.contains(expected), "{error}");
    }
    assert!(error(b"sparkle = true\nversion = 2").contains("line 2: this playlist is version 2"));
    assert!(error(b"matrix = [60000, 60000]").contains("line 1: `matrix`: a sign has 1 to"));
    assert!(error(b"matrix = [8, 8]\nzone.text = 'caf\xe9'").contains("line 2: this is not UTF-8"));
    assert!(error(b"").contains("matrix = [96, 8]"));
}
