//! Tiled's rules, on maps small enough to read.

use std::fs;
use std::time::Duration;

use multiplane::formats::map::{Loader, Map};
use multiplane::scene::Camera;
use multiplane::{Blend, Color, Image, Vec2};

use crate::support::{assert_art, corpus};
use crate::{SHEET, TILESET, csv_layer, load, png, tmx, try_load_with, whole};

#[test]
fn every_encoding_gives_the_same_cells() {
    let encodings = [
        r#"<data><tile gid="2"/><tile gid="2147483652"/></data>"#,
        "<data encoding=\"csv\">\r\n2,\r\n2147483652\r\n</data>",
        "<data encoding=\"base64\">\n AgAA\n AAQAAIA=\n</data>",
        r#"<data encoding="base64" compression="zlib">eJxjYmBgYGFgaAAAAKgAhw==</data>"#,
        r#"<data encoding="base64" compression="gzip">H4sIAAAAAAACA2NiYGBgYWBoAABjzN1FCAAAAA==</data>"#,
        r#"<data encoding="base64" compression="zstd">KLUv/SAIQQAAAgAAAAQAAIA=</data>"#,
    ];
    for data in encodings {
        assert_art(&whole(&load(&tmx("", &format!(r#"<layer width="2" height="1">{data}</layer>"#)))), "gggr ggkb");
    }
}

#[test]
fn an_infinite_map_takes_chunks_plain_cells_or_nothing() {
    let draw = |layer: &str| whole(&load(&tmx(r#"infinite="1""#, layer)));
    let far = draw(&csv_layer("", r#"<chunk x="-32" y="16" width="1" height="1">4</chunk>"#));
    assert_eq!(far.size(), (32, 32).into());
    assert_art(far.view().crop((0, 0, 3, 2)), "rg. bk.");
    assert_art(&draw(&csv_layer("", "1,2")), "rrgg rrgg");
    assert_art(&draw(&csv_layer("", "\n")), ".. ..");
}

#[test]
fn json_maps_tilesets_and_templates_mix_with_xml() {
    let map = r#"{"type": "map", "width": 3, "height": 1, "tilewidth": 2, "tileheight": 2,
        "tilesets": [{"firstgid": 5, "source": "sets\/four.tsj"}],
        "layers": [
            {"type": "tilelayer", "width": 3, "height": 1, "data": [5, 0, 0]},
            {"type": "objectgroup", "objects": [{"template": "a.tj", "x": 2, "y": 2}, {"template": "b.tx", "x": 4, "y": 2}]}
        ]}"#;
    let tileset = r##"{"tilewidth": 2, "tileheight": 2, "image": "../sheet.png", "transparentcolor": "#000000"}"##;
    let a = r#"{"type": "template", "tileset": {"firstgid": 1, "source": "sets/four.tsj"}, "object": {"gid": 4}}"#;
    let b = r#"<template><tileset firstgid="9" source="other.tsx"/><object gid="11"/></template>"#;
    let files = [("sets/four.tsj", tileset), ("a.tj", a), ("b.tx", b), ("other.tsx", TILESET)];
    let map = try_load_with(&Loader::new(), map, &files.map(|(name, text)| (name, text.as_bytes()))).unwrap();
    assert_art(&whole(&map), "rrrgbb rrb.bb");
    assert_eq!(map.tileset().len(), 8);
}

#[test]
fn a_collection_has_gaps_and_parts_of_images() {
    let tile = r#"<tile id="7" x="6" y="1" width="2" height="1"><image source="sheet.png"/></tile>"#;
    let map = load(&tmx("", &format!(r#"<tileset firstgid="10">{tile}</tileset>{}"#, csv_layer("", "17,12"))));
    assert_art(&whole(&map), ".... bk..");
    assert_eq!(map.warnings(), ["not drawn: cells whose tile is in no tileset (1)"]);
}

#[test]
fn tiles_can_take_the_size_of_the_grid() {
    let map = r#"<map width="1" height="1" tilewidth="8" tileheight="4">
        <tileset firstgid="1" tilewidth="2" tileheight="2" tilerendersize="grid" fillmode="stretch">
        <image source="sheet.png"/></tileset>
        <layer width="1" height="1"><data encoding="csv">4</data></layer></map>"#;
    assert_art(&whole(&load(map)), "rrrrgggg rrrrgggg bbbbkkkk bbbbkkkk");
    assert_art(&whole(&load(&map.replace("stretch", "preserve-aspect-fit"))), "..rrgg.. ..rrgg.. ..bbkk.. ..bbkk..");
}

#[test]
fn an_oblique_map_shears_places_but_not_pictures() {
    let map = load(&tmx(r#"orientation="oblique" skewx="1" skewy="1""#, &csv_layer("", "1,4")));
    assert_art(&whole(&map), ".rr.. .rrrg ...bk .....");
}

#[test]
fn isometric_cells_of_odd_height_round_as_in_tiled() {
    let map =
        tmx(r#"orientation="isometric""#, &csv_layer("", "1,2")).replacen(r#"tileheight="2""#, r#"tileheight="3""#, 1);
    assert_art(&whole(&load(&map)), "... ... rr. rgg");
}

#[test]
fn a_tile_object_is_scaled_flipped_and_turned_about_its_origin() {
    let draw = |object: &str| {
        let map = tmx("", &format!("<objectgroup><object {object}/></objectgroup>"));
        whole(&load(&map.replace(r#"height="1""#, r#"height="2""#)))
    };
    assert_art(&draw(r#"gid="4" x="0" y="3" width="4" height="2""#), ".... rrgg bbkk ....");
    assert_art(&draw(r#"gid="2147483652" x="0" y="3" width="4" height="2""#), ".... ggrr kkbb ....");
    assert_art(&draw(r#"gid="4" x="1" y="0" width="4" height="2" rotation="90""#), ".br. .br. .kg. .kg.");
    assert_art(&draw(r#"gid="536870916" x="0" y="4" width="4" height="2""#), "rb.. rb.. gk.. gk..");
    assert_eq!(draw(r#"gid="1" y="2" opacity="0.5""#).pixel((0, 0)), Some(0x8080_0000));
}

#[test]
fn groups_pass_on_all_but_their_blend_mode() {
    let leaf =
        csv_layer(r##"offsetx="1" opacity="0.5" parallaxx="0.5" tintcolor="#ff8000" mode="color-dodge""##, "1,1");
    let style = r##"offsetx="2" offsety="3" opacity="0.5" parallaxx="0.5" tintcolor="#80ffff" visible="0" mode="add""##;
    let map = load(&tmx("", &format!(r#"<group name="Far" {style}>{leaf}</group>"#)));
    let layer = &map.layers()[0];
    assert_eq!(
        (layer.offset, layer.parallax.factor, layer.visible),
        (Vec2::new(3.0, 3.0), Vec2::new(0.25, 1.0), false)
    );
    assert_eq!((layer.paint.tint, layer.paint.blend), (Color::rgba(128, 128, 0, 64), Blend::ColorDodge));
    assert_eq!((map.select("far"), map.bounds()), (vec![0], (0, 0, 7, 5).into()));
    assert_eq!(map.area(), (0, 0, 4, 2).into());
    assert_eq!(map.warnings(), ["not drawn: blend modes of groups (1)"]);
}

#[test]
fn a_half_pixel_goes_right_and_down_as_in_tiled() {
    let map = load(&tmx("", r#"<objectgroup><object gid="4" x="0.5" y="1.5"/></objectgroup>"#));
    assert_art(&whole(&map), ".rg. .bk.");
    assert_art(&whole(&load(&tmx("", &csv_layer(r#"offsetx="0.5""#, "4,0")))), ".rg.. .bk..");
}

#[test]
fn a_layer_blends_with_those_below() {
    assert_art(&whole(&load(&tmx("", &(csv_layer("", "1,2") + &csv_layer(r#"mode="add""#, "3,0"))))), "mmgg mmgg");
}

#[test]
fn parallax_follows_the_manual_unless_the_origin_is_mirrored() {
    let layer = csv_layer(r#"parallaxx="0.5" parallaxy="0.5""#, "1,1");
    let text = tmx(r#"parallaxoriginx="320" parallaxoriginy="128""#, &layer);
    let camera = Camera::new((64, 64)).with_center((420, 128));
    let shift = |mirrored| {
        let map = try_load_with(&Loader::new().with_mirrored_origin(mirrored), &text, &[]).unwrap();
        camera.to_world(map.layers()[0].view(&camera, Duration::ZERO).unwrap().to_screen((0, 0)))
    };
    assert_eq!([shift(false), shift(true)], [Vec2::new(50.0, 0.0), Vec2::new(370.0, 128.0)]);
}

#[test]
fn an_image_can_be_inside_the_map() {
    use base64::prelude::*;
    let image = format!(r#"<image><data encoding="base64">{}</data></image>"#, BASE64_STANDARD.encode(png("rgb")));
    assert_art(&whole(&load(&tmx("", &format!(r#"<imagelayer offsety="1">{image}</imagelayer>"#)))), ".... rgb. ....");
}

#[test]
fn files_as_people_save_them_give_the_same_picture() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("Mes tuiles")).unwrap();
    fs::create_dir_all(folder.path().join("maps")).unwrap();
    fs::write(folder.path().join("Mes tuiles/ÉTÉ.PNG"), png(SHEET)).unwrap();
    let text = tmx("", &csv_layer("", "2,\n4")).replace("sheet.png", r"..\mes tuiles\été.png").replace('\n', "\r\n");
    let path = folder.path().join("maps/LEVEL.TMX");
    fs::write(&path, format!("\u{feff}<?xml version=\"1.0\"?>\r\n<!DOCTYPE map SYSTEM \"map.dtd\">{text}")).unwrap();
    assert_art(&whole(&Map::load(path).unwrap()), "ggrg ggbk");
}

#[test]
#[ignore = "needs the corpus"]
fn the_forest_takes_its_tiles_from_parts_of_one_image() {
    let map = Map::load(corpus("maps/tiled/examples/forest/forest.tmx")).unwrap();
    let atlas = Image::load(corpus("maps/tiled/examples/forest/squirrel.png")).unwrap();
    assert_eq!(whole(&map).view().crop((64, 164, 16, 4)).to_image(), atlas.view().crop((1, 5, 16, 4)).to_image());
    assert_eq!(map.period(), Some(Duration::from_millis(300)));
}
