//! What a game reads from a map, and changes in it.

use std::time::Duration;

use multiplane::formats::map::{Loader, Properties, Shape, Value};
use multiplane::{Bounds, Color, Image, Vec2};

use crate::support::assert_art;
use crate::{csv_layer, load, tmx, try_load_with, whole};

#[test]
fn properties_keep_their_types_in_both_syntaxes() {
    let xml = r##"<properties>
        <property name="text">two
lines</property>
        <property name="int" type="int" value="-3"/><property name="float" type="float" value="2"/>
        <property name="bool" type="bool" value="true"/><property name="color" type="color" value="#80ff0000"/>
        <property name="file" type="file" value="a.ogg"/><property name="object" type="object" value="7"/>
        <property name="class" type="class"><properties><property name="hp" type="int" value="9"/></properties></property>
        <property name="list" type="list"><item type="bool" value="false"/><item value="x"/></property>
    </properties>"##;
    let json = r##"{"width": 1, "height": 1, "tilewidth": 1, "tileheight": 1, "layers": [], "properties": [
        {"name": "text", "type": "string", "value": "two\nlines"},
        {"name": "int", "type": "int", "value": -3}, {"name": "float", "type": "float", "value": 2},
        {"name": "bool", "type": "bool", "value": true}, {"name": "color", "type": "color", "value": "#80ff0000"},
        {"name": "file", "type": "file", "value": "a.ogg"}, {"name": "object", "type": "object", "value": 7},
        {"name": "class", "type": "class", "value": {"hp": 9}},
        {"name": "list", "type": "list", "value": [{"type": "bool", "value": false}, {"type": "string", "value": "x"}]}
    ]}"##;
    let expected = [
        ("text", Value::Text("two\nlines".into())),
        ("int", Value::Int(-3)),
        ("float", Value::Float(2.0)),
        ("bool", Value::Bool(true)),
        ("color", Value::Color(Color::RED.with_alpha(128))),
        ("file", Value::File("a.ogg".into())),
        ("object", Value::Object("7".into())),
        ("class", Value::Class([("hp".into(), Value::Int(9))].into())),
        ("list", Value::List(vec![Value::Bool(false), Value::Text("x".into())])),
    ];
    let expected = Properties::from(expected.map(|(name, value)| (name.to_owned(), value)));
    assert_eq!(load(&tmx("", xml)).properties(), &expected);
    assert_eq!(load(json).properties(), &expected);
}

#[test]
fn objects_are_read_and_those_not_drawn_are_named() {
    let template = br#"<template><object name="door" type="exit" width="8" height="4"><ellipse/><properties>
        <property name="to" value="hall"/><property name="key" value="none"/></properties></object></template>"#;
    let objects = r#"<objectgroup>
        <object id="4" template="door.tx" x="10" y="20" height="6">
            <properties><property name="key" value="gold"/></properties>
        </object>
        <object x="5" y="5" rotation="90"><polygon points="0,0 4,0 4,2"/></object>
        <object><text>Hello</text></object><object visible="0"><point/></object><object gid="77"/>
    </objectgroup>"#;
    let map = try_load_with(&Loader::new(), &tmx("", objects), &[("door.tx", template)]).unwrap();
    let [door, triangle, text, ..] = map.objects().collect::<Vec<_>>()[..] else { panic!("too few objects") };
    assert_eq!((&*door.id, &*door.name, &*door.class, &door.shape), ("4", "door", "exit", &Shape::Ellipse));
    assert_eq!([door.properties["to"].as_str(), door.properties["key"].as_str()], [Some("hall"), Some("gold")]);
    assert_eq!([door.bounds(), triangle.bounds()], [Bounds::from((10, 20, 8, 6)), Bounds::from((3, 5, 2, 4))]);
    assert_eq!(text.shape, Shape::Text("Hello".into()));
    let omitted = ["objects whose tile is in no tileset (1)", "shape objects (2)", "text objects (1)"];
    assert_eq!(map.warnings(), omitted.map(|what| format!("not drawn: {what}")));
}

#[test]
fn a_game_reads_and_changes_tiles_and_objects() {
    let tile = r#"<tile id="1" type="grass"><objectgroup><object y="1" width="2"/></objectgroup></tile></tileset>"#;
    let things = r#"<objectgroup name="things"><object gid="3" x="2" y="2"/></objectgroup>"#;
    let mut map = load(&tmx("", &(csv_layer(r#"name="ground""#, "2,0") + things)).replace("</tileset>", tile));
    let info = map.tile_info(map.tiles("ground").unwrap().get((0, 0)).unwrap()).unwrap();
    assert_eq!(
        (&*info.tileset, info.id, &*info.class, info.shapes[0].position),
        ("four", 1, "grass", Vec2::new(0.0, 1.0))
    );

    let (red, actor) = (map.tile("four", 0), map.objects().next().unwrap().actor.unwrap());
    map.tiles_mut("ground").unwrap().set((1, 0), red);
    map.layer_mut("things").unwrap().sprites_mut().unwrap().update(actor, |actor| actor.position.x -= 1.0);
    assert_art(&whole(&map), "gbbr gbbr");
}

#[test]
fn the_period_is_that_of_the_animations_in_use() {
    let tile = |id, millis| {
        format!(r#"<tile id="{id}"><animation><frame tileid="0" duration="{millis}"/></animation></tile>"#)
    };
    let tiles = tile(0, 200) + &tile(1, 300) + &tile(2, 7000) + "</tileset>";
    let period = |cells| load(&tmx("", &csv_layer("", cells)).replace("</tileset>", &tiles)).period();
    assert_eq!([period("1,2"), period("4,0")], [Some(Duration::from_millis(600)), None]);
}

#[test]
fn the_background_fills_the_viewport() {
    let map = load(&tmx(r##"backgroundcolor="#0000ff""##, &csv_layer("", "1,0")));
    let mut image = Image::new(7, 2).unwrap();
    map.draw(&mut image.canvas(), &map.camera((6, 2)), Duration::ZERO);
    assert_art(&image, "brrbbb. brrbbb.");
}

#[test]
fn its_files_are_named_as_they_are_on_disk() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("map.tmx"), crate::tmx("", "")).unwrap();
    std::fs::write(folder.path().join("SHEET.PNG"), crate::png(crate::SHEET)).unwrap();
    let map = crate::Map::load(folder.path().join("map.tmx")).unwrap();
    assert_eq!(map.files().iter().filter(|file| file.exists()).count(), 2);
}
