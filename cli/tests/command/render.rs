//! `multiplane render`.

use std::fs;

use assert_cmd::Command;
use multiplane::{Color, Image};
use tempfile::TempDir;

use crate::MULTIPLANE;

const MAP: &str = r##"<map width="4" height="1" tilewidth="1" tileheight="1" backgroundcolor="#000000">
<tileset firstgid="1" tilewidth="1" tileheight="1"><image source="tiles.png"/>
<tile id="2"><animation><frame tileid="2" duration="100"/><frame tileid="1" duration="100"/></animation></tile>
</tileset>
<layer name="far" width="4" height="1" parallaxx="0.5"><data encoding="csv">1,0,0,0</data></layer>
<layer name="near" width="4" height="1"><data encoding="csv">0,0,3,0</data></layer>
<layer name="secret" width="4" height="1" visible="0"><data encoding="csv">0,0,0,2</data></layer>
<objectgroup><object width="1" height="1"/></objectgroup>
</map>"##;

const PALETTE: [(char, Color); 5] =
    [('r', Color::RED), ('g', Color::GREEN), ('b', Color::BLUE), ('k', Color::BLACK), ('.', Color::TRANSPARENT)];

fn folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("map.tmx"), MAP).unwrap();
    Image::from_fn(3, 1, |at| PALETTE[at.x as usize].1).unwrap().save(folder.path().join("tiles.png")).unwrap();
    folder
}

fn render(folder: &TempDir, arguments: &str) -> Command {
    let mut command = Command::new(MULTIPLANE);
    command.current_dir(folder).arg("render").args(arguments.split_whitespace());
    command
}

/// The pixels of all frames, a letter each.
fn frames(options: &str) -> String {
    let run = render(&folder(), &format!("map.tmx {options} -o -")).assert().success();
    let letter = |&rgba: &[u8; 4]| PALETTE.iter().find(|entry| entry.1 == rgba.into()).map_or('?', |entry| entry.0);
    run.get_output().stdout.as_chunks().0.iter().map(letter).collect()
}

#[test]
fn without_a_size_it_draws_the_whole_map_with_no_parallax() {
    assert_eq!(frames("--frames 1"), "rkbk");
    assert_eq!(frames("--frames 1 --time 0.15 --background transparent"), "r.g.");
    assert_eq!(frames("--frames 1 --zoom 2"), "rrkkbbkk".repeat(2));
    assert_eq!(frames("--frames 1 --rotate -90"), "rkbk");
}

#[test]
fn a_file_gets_one_loop_of_the_animations() {
    assert_eq!(frames("--fps 20"), "rkbk".repeat(3) + "rkgk");
}

#[test]
fn with_a_size_it_looks_through_a_camera_and_flies() {
    assert_eq!(frames("--size 4x1 --frames 1"), "krbk");
    assert_eq!(frames("--size 4x1 --center 4,0.5 --to-center 0,0.5 --frames 3"), ["bkkk", "krbk", "kkrk"].concat());
    assert_eq!(frames("--size 4x1 --center -2,0.5 --frames 1"), "kkkr");
}

#[test]
fn layers_are_shown_and_hidden_by_name() {
    assert_eq!(frames("--frames 1 --hide-layer NEAR"), "rkkk");
    assert_eq!(frames("--frames 1 --show-layer secret --show-layer far"), "rkkg");
}

#[test]
fn what_is_not_drawn_is_named() {
    render(&folder(), "map.tmx -o map.png")
        .assert()
        .success()
        .stderr("multiplane: map.tmx: not drawn: shape objects (1)\n");
}

#[test]
fn bad_input_is_named_and_leaves_the_output_as_it_was() {
    let folder = folder();
    fs::write(folder.path().join("cut.tmx"), &MAP[..MAP.len() - 7]).unwrap();
    fs::write(folder.path().join("out.png"), "old").unwrap();
    let cases = [
        ("gone.tmx", "gone.tmx: "),
        ("cut.tmx", "cut.tmx: the file is cut off"),
        ("tiles.png", "tiles.png: byte 0: not UTF-8 text"),
        ("map.tmx --show-layer sky", "map.tmx: no layer is called \"sky\": there are far, near, secret"),
        ("map.tmx --level One", "map.tmx: only an LDtk project has levels"),
        ("map.tmx --zoom 1e6", "map.tmx: the whole map is 4000000x1000000, too large"),
    ];
    for (arguments, message) in cases {
        let run = render(&folder, &format!("{arguments} -o out.png")).assert().code(1);
        let stderr = String::from_utf8_lossy(&run.get_output().stderr);
        assert!(stderr.contains(message), "{stderr}");
        assert_eq!(fs::read(folder.path().join("out.png")).unwrap(), b"old");
    }
}

#[test]
fn numbers_that_make_no_sense_are_bad_usage() {
    for option in ["--zoom 0", "--to-zoom -1", "--rotate nan", "--center 1,inf", "--size 0x4", "--background nope"] {
        render(&folder(), &format!("map.tmx {option} -o out.png")).assert().code(2);
    }
}

#[test]
fn an_image_of_the_map_is_not_written_over() {
    let folder = folder();
    let tiles = fs::read(folder.path().join("tiles.png")).unwrap();
    let run = render(&folder, "map.tmx -o ./tiles.png").assert().code(1);
    assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("tiles.png: the picture is drawn from"));
    assert_eq!(fs::read(folder.path().join("tiles.png")).unwrap(), tiles);
}
