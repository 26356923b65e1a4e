use std::fs;

use multiplane::scene::animation::{Direction, Repeat, SpriteSheet};
use multiplane::{Point, Rect};

use crate::ms;
use crate::support::{assert_art, picture};

/// Named so that their order is not the alphabet's.
const HASH: &str = r#"{ "frames": {
  "héro 9": { "frame": { "x": 0, "y": 0, "w": 2, "h": 2 }, "rotated": false, "duration": 50 },
  "héro 10": { "frame": { "x": 2, "y": 0, "w": 1, "h": 1 }, "trimmed": true, "duration": 70,
    "spriteSourceSize": { "x": 1, "y": 1, "w": 1, "h": 1 }, "sourceSize": { "w": 2, "h": 2 } },
  "héro 11": { "frame": { "x": 3, "y": 0, "w": 2, "h": 1 }, "rotated": true } },
  "meta": { "image": "C:\\art\\Héro.PNG", "layers": [],
    "frameTags": [{ "name": "run", "from": 0, "to": 1, "direction": "pingpong_reverse", "repeat": "3" },
      { "name": "bob", "from": 1, "to": 2, "direction": "pingpong" }],
    "slices": [{ "name": "hit", "keys": [{ "frame": 0, "bounds": { "x": 0, "y": 0, "w": 1, "h": 2 } },
      { "frame": 2, "bounds": { "x": 1, "y": 0, "w": 1, "h": 1 }, "pivot": { "x": 0, "y": 1 } }] }] } }"#;
const SHEET: &str = "rgmr b#.g";

fn check(sheet: &SpriteSheet) {
    for (frame, art) in sheet.frames().iter().zip(["rg b#", ".. .m", "rg"]) {
        assert_art(&frame.to_image(), art);
    }
    assert!(sheet.whole().timeline().durations().eq([50, 70, 100].map(ms)));
    let run = sheet["run"].timeline();
    assert_eq!((run.direction(), run.repeat()), (Direction::PingPongReverse, Repeat::Times(3)));
    assert_eq!(sheet["bob"].timeline().direction(), Direction::PingPong);
    assert_eq!(sheet.slice("hit", 1).unwrap().rect, Rect::new(0, 0, 1, 2));
    assert_eq!(sheet.slice("hit", 2).unwrap().pivot, Some(Point::new(0, 1)));
}

#[test]
fn a_hash_keeps_the_files_order_and_frames_are_untrimmed_and_turned_back() {
    check(&SpriteSheet::from_json(HASH.as_bytes(), &picture(SHEET)).unwrap());
}

#[test]
fn a_hash_whose_keys_were_sorted_goes_by_their_numbers() {
    let sorted = serde_json::from_str::<serde_json::Value>(HASH).unwrap().to_string();
    assert!(sorted.find("héro 10") < sorted.find("héro 9"));
    check(&SpriteSheet::from_json(sorted.as_bytes(), &picture(SHEET)).unwrap());
    let of_two_tags = HASH.replace("héro 9", "walk 12");
    check(&SpriteSheet::from_json(of_two_tags.as_bytes(), &picture(SHEET)).unwrap());
}

#[test]
fn an_array_needs_no_meta() {
    let json = br#"{ "frames": [{ "filename": "a", "frame": { "x": 1, "y": 0, "w": 2, "h": 1 } }] }"#;
    assert_art(&SpriteSheet::from_json(json, &picture(SHEET)).unwrap().frames()[0].to_image(), "gm");
}

#[test]
fn a_sheet_saved_on_windows_loads_with_its_image() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my héro.JSON");
    fs::write(&path, format!("\u{feff}{}", HASH.replace('\n', "\r\n"))).unwrap();
    let missing = SpriteSheet::load(&path).unwrap_err().to_string();
    assert!(missing.contains("my héro.JSON") && missing.contains("Héro.PNG"), "{missing}");
    picture(SHEET).save(folder.path().join("Héro.png")).unwrap();
    check(&SpriteSheet::load(&path).unwrap());
}

#[test]
fn an_accent_is_found_whether_composed_or_apart() {
    for (reference, file) in [("Héro", "He\u{301}ro.png"), ("He\u{301}ro", "Héro.png")] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("a.json"), HASH.replace("Héro", reference)).unwrap();
        picture(SHEET).save(folder.path().join(file)).unwrap();
        check(&SpriteSheet::load(folder.path().join("a.json")).unwrap());
    }
}

#[test]
fn faults_are_named() {
    let error =
        |from, to| SpriteSheet::from_json(HASH.replace(from, to).as_bytes(), &picture(SHEET)).unwrap_err().to_string();
    assert_eq!(error(r#""x": 3"#, r#""x": 4"#), "frame 2 reaches outside the 4x2 image");
    assert_eq!(
        SpriteSheet::from_json(b"\xff\xfe{\0", &picture(SHEET)).unwrap_err().to_string(),
        "byte 0: not UTF-8 text"
    );
    assert!(error("pingpong_reverse", "sideways").contains("line 7"));
    assert!(error(r#""to": 2"#, r#""to": 18446744073709551615"#).contains("\"bob\""));
    assert!(error(r#""sourceSize": { "w": 2"#, r#""sourceSize": { "w": 4000000000"#).contains("limit"));
}
