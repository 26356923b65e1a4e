use multiplane::formats::{Cause, Place};
use multiplane::scene::animation::{Direction, Repeat, SpriteSheet};
use multiplane::{Color, Image};

use crate::aseprite_writer::*;
use crate::ms;
use crate::support::assert_art;

fn first_frame(size: [u16; 2], flags: u32, chunks: &[Chunk]) -> Image {
    SpriteSheet::decode(&file(size, 32, flags, &[chunks])).unwrap().frames()[0].to_image()
}

fn tagged() -> Vec<u8> {
    let tags = [tag("back", [1, 2], 3, 2), tag("all", [0, 2], 0, 0), tag("all", [0, 0], 1, 0)];
    let first = [&[plain_layer(), cel(0, 0, 0, "r")][..], &tags].concat();
    file([1, 1], 32, 1, &[&first, &[cel(0, 0, 0, "g")], &[cel_of_kind(0, 0, 0, 1, words(&[0]))]])
}

fn tiled() -> Vec<u8> {
    let tiles = [0, 1, 1 | 1 << 31, 1 | 1 << 30, 1 | 1 << 29, 1 | 1 << 31 | 1 << 29, 9];
    file([14, 2], 32, 1, &[&[tileset(".. .. rg b#"), layer(VISIBLE, 2, 0, 0, 255), tilemap_cel(0, &tiles)]])
}

#[test]
fn tags_keep_their_direction_repeat_and_durations() {
    let sheet = SpriteSheet::decode(&tagged()).unwrap();
    let back = sheet["back"].timeline();
    assert_eq!((back.direction(), back.repeat()), (Direction::PingPongReverse, Repeat::Times(2)));
    assert!(back.durations().eq([ms(20), ms(30)]));
    assert_art(&sheet["back"].frame_at(ms(29)).to_image(), "r");
    assert_art(&sheet["back"].frame_at(ms(30)).to_image(), "g");
    assert_eq!((sheet["all"].frames().len(), sheet["all"].timeline().repeat()), (3, Repeat::Forever));
    assert_eq!(sheet.warnings(), [r#"more than one tag is named "all"; the first is kept"#]);
}

#[test]
fn a_z_index_moves_a_cel_among_the_layers_and_wins_ties() {
    let with = |z_index| [plain_layer(), plain_layer(), cel(0, -1, z_index, "#rr"), cel(1, 1, 0, "bb#")];
    assert_art(&first_frame([3, 1], 1, &with(0)), "rbb");
    assert_art(&first_frame([3, 1], 1, &with(1)), "rrb");
}

#[test]
fn a_huge_frame_keeps_its_size_round_a_small_cel() {
    let frames: [&[Chunk]; 2] = [&[plain_layer(), cel(0, 700, 0, "rg")], &[cel(0, -9, 0, "rg")]];
    let sheet = SpriteSheet::decode(&file([8192, 8192], 32, 1, &frames)).unwrap();
    let [shown, beside] = [0, 1].map(|index| &sheet.frames()[index]);
    assert_eq!((shown.size(), shown.ink()), ((8192, 8192).into(), (700, 0, 2, 1).into()));
    assert_eq!((shown.pixel((700, 0)), beside.size()), (0xffff_0000, shown.size()));
    assert!(beside.ink().is_empty());
}

#[test]
fn hidden_groups_and_reference_layers_are_not_drawn() {
    let layers = [
        layer(0, 1, 0, 0, 255),
        layer(VISIBLE, 0, 1, 0, 255),
        layer(VISIBLE | 64, 0, 0, 0, 255),
        layer(VISIBLE | 38, 0, 0, 0, 255),
    ];
    assert_art(
        &first_frame([3, 1], 1, &[&layers[..], &[cel(1, 0, 0, "r"), cel(2, 1, 0, "g"), cel(3, 2, 0, "b")]].concat()),
        "..b",
    );
}

#[test]
fn the_headers_flags_say_whose_opacity_counts() {
    let layers = [layer(VISIBLE, 1, 0, 0, 51), layer(VISIBLE, 0, 1, 0, 255), layer(VISIBLE, 0, 1, 0, 0)];
    let chunks = [&layers[..], &[cel(1, 0, 0, "r"), cel(2, 0, 0, "b")]].concat();
    let colors = [0, 1, 3].map(|flags| Color::from_pixel(first_frame([1, 1], flags, &chunks).pixels()[0]));
    assert_eq!(colors, [Color::BLUE, Color::RED, Color::RED.with_alpha(51)]);
}

#[test]
fn tiles_flip_diagonally_first() {
    assert_art(&SpriteSheet::decode(&tiled()).unwrap().frames()[0].to_image(), "..rggrb#rbbr.. ..b##brgg##g..");
}

#[test]
fn the_transparent_index_shows_on_a_background_and_a_palette_may_change() {
    let pixels = |layer, x| cel_of_kind(layer, x, 0, 0, [words(&[2, 1]), vec![0, 1]].concat());
    let mut colors = vec![[0, 255, 0, 255]; 300];
    colors[0] = [255, 0, 0, 255];
    let first = [palette(300, 0, &colors), layer(VISIBLE | 8, 0, 0, 0, 255), plain_layer(), pixels(0, 0), pixels(1, 2)];
    let sheet =
        SpriteSheet::decode(&file([4, 1], 8, 1, &[&first, &[palette(300, 1, &[[0, 0, 255, 255]]), pixels(0, 0)]]))
            .unwrap();
    assert_art(&sheet.frames()[0].to_image(), "rg.g");
    assert_art(&sheet.frames()[1].to_image(), "rb..");
}

/// The values are those of the CSS compositing formulas, which Aseprite rounds down.
#[test]
fn the_modes_without_a_picture_in_the_corpus_follow_their_formulas() {
    for (mode, expected) in
        [(12, [54, 54, 255]), (13, [255, 0, 0]), (14, [54, 54, 255]), (15, [93, 0, 0]), (18, [255, 0, 0])]
    {
        let chunks = [plain_layer(), layer(VISIBLE, 0, 0, mode, 255), cel(0, 0, 0, "r"), cel(1, 0, 0, "b")];
        let Color { r, g, b, .. } = Color::from_pixel(first_frame([1, 1], 1, &chunks).pixels()[0]);
        assert!([r, g, b].into_iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 1), "mode {mode}: {r} {g} {b}");
    }
}

#[test]
fn faults_are_named_with_their_place() {
    let error = |bytes: &[u8]| SpriteSheet::decode(bytes).unwrap_err();
    assert_eq!(error(b"\x89PNG").to_string(), "not an Aseprite file");
    assert_eq!(error(&tagged()[..140]).to_string(), "byte 128: the file is cut off");
    assert_eq!(error(&file([1, 1], 32, 1, &[])).to_string(), "it has no frames");
    assert!(error(&file([1, 1], 32, 1, &[&[tag("run", [0, 4], 0, 0)]])).to_string().contains("\"run\""));
    assert_eq!(error(&file([1, 1], 32, 1, &[&[layer(1, 0, 0, 77, 255)]])).place(), Some(Place::Offset(144)));
    assert!(matches!(error(&file([65535, 65535], 32, 1, &[&[]])).cause(), Cause::TooLarge { .. }));
    assert!(error(&file([8192, 8192], 32, 1, &[&[][..]; 5])).to_string().starts_with("too many pixels in all frames:"));
}

#[test]
fn no_cut_or_changed_byte_panics() {
    for bytes in [tagged(), tiled()] {
        for index in 0..bytes.len() {
            assert!(SpriteSheet::decode(&bytes[..index]).is_err());
            for value in [0, 3, 0x80, 0xff] {
                let mut changed = bytes.clone();
                changed[index] = value;
                assert!(SpriteSheet::decode(&changed).map_or(true, |sheet| !sheet.frames().is_empty()));
            }
        }
    }
}
