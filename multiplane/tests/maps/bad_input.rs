//! Files that are missing, cut off, wrong or past a limit.

use multiplane::formats::map::Loader;

use crate::{csv_layer, ldtk, png, tmx, try_load, try_load_with};

const JSON: &str = r#"{"width": 1, "height": 1, "tilewidth": 1, "tileheight": 1, "layers": [
    {"type": "group", "visible": true, "layers": []}]}"#;

#[track_caller]
fn assert_refused(text: &str, message: &str) {
    let error = try_load(text).expect_err("it is no good").to_string();
    assert!(error.starts_with(message), "{error}");
}

#[test]
fn a_fault_is_named_with_its_file_and_line() {
    assert_refused("", "map: the file is empty");
    assert_refused("GIF89a", "map: neither XML nor JSON");
    assert_refused("<html/>", "map: not a Tiled map or an LDtk project");
    assert_refused(r#"{"maps": []}"#, "map: a Tiled world");
    assert_refused("<tileset/>", "map: a Tiled tileset, not a map");
    assert_refused(
        &tmx(r#"orientation="round""#, ""),
        "map: line 1: `orientation` is \"round\", not one of orthogonal,",
    );
    assert_refused(&tmx("", &csv_layer("", "1")), "map: line 3: the data has 1 cells, too few for 2x1");
    assert_refused(&tmx("", &csv_layer("", "1,1,1")), "map: line 3: the data has more than its 2 cells");
    assert_refused(&tmx("", &csv_layer("", "1,-1")), "map: line 3: \"-1\" is not a tile's id");
    assert_refused(&tmx("", &csv_layer(r#"opacity="NaN""#, "1,1")), "map: line 3: `opacity` is \"NaN\", not a finite");
    assert_refused(
        &tmx("", r#"<tileset firstgid="9" source="gone.tsx"/>"#),
        "map: line 3: gone.tsx: not among the files",
    );
    assert_refused(&tmx("", "").replace(r#"tilewidth="2""#, r#"tilewidth="0""#), "map: line 1: a cell cannot be 0x2");
    assert_refused(&tmx(r#"orientation="oblique" skewx="2" skewy="2""#, ""), "map: line 1: its cells have no area");
    let data = r#"<layer width="2" height="1"><data encoding="base64" compression="zlib">eJxjYmA=</data></layer>"#;
    assert_refused(&tmx("", data), "map: line 3: the data does not decompress");
    assert_refused(&JSON.replace("true", "7"), "map: line 2: `visible` is \"7\"");
}

#[test]
fn a_fault_in_a_named_file_names_the_way_there() {
    let tileset = br#"<tileset tilewidth="2" tileheight="2"><image source="cut.png"/></tileset>"#;
    let files: [(&str, &[u8]); 2] = [("sets/a.tsx", tileset), ("sets/cut.png", &png("rg")[..50])];
    let map = tmx("", r#"<tileset firstgid="9" source="sets/a.tsx"/>"#);
    let error = try_load_with(&Loader::new(), &map, &files).unwrap_err().to_string().replace('\\', "/");
    assert_eq!(error, "map: line 3: sets/a.tsx: line 1: sets/cut.png: the image is cut off");
}

#[test]
fn a_file_that_is_cut_off_anywhere_is_refused() {
    for text in [tmx("", &csv_layer("", "1,2")), JSON.to_owned(), ldtk::project("", &ldtk::layer("Tiles", ""))] {
        assert!(try_load(&text).is_ok());
        (0..text.len()).for_each(|length| assert_refused(&text[..length], "map: "));
    }
}

#[test]
fn what_is_past_a_limit_is_refused_before_it_costs_memory() {
    let layer = |side| format!(r#"<layer width="{side}" height="{side}"><data encoding="csv">1</data></layer>"#);
    assert_refused(&tmx("", &layer(100_000)), "map: line 3: too many cells");
    assert_refused(&tmx("", &layer(16_000)), "map: line 3: the data has 1 cells");
    let groups = "<group>".repeat(50_000) + &"</group>".repeat(50_000);
    assert_refused(&tmx("", &groups), "map: line 3: too many groups within groups");
    assert_refused(&tmx("", &"<objectgroup/>".repeat(20_000)), "map: line 3: too many layers");
    let cells = ldtk::layer("IntGrid", "").replace(r#"Size": 2"#, r#"Size": 16000"#);
    assert_refused(&ldtk::project("", &cells), "map: too many pixels in one tile");
    let lists = r#"<item type="list">"#.repeat(99) + &"</item>".repeat(99);
    let properties = format!(r#"<properties><property type="list">{lists}</property></properties>"#);
    assert_refused(&tmx("", &properties), "map: line 3: too many nested properties");
}

#[test]
fn a_file_that_names_itself_is_refused() {
    assert_refused(&tmx("", r#"<tileset firstgid="9" source="map"/>"#), "map: line 3: map: not a tileset");
    assert_refused(
        &tmx("", r#"<objectgroup><object template="./map"/></objectgroup>"#),
        "map: line 3: map: not a template",
    );
    let tileset = tmx("", r#"<tileset firstgid="9" source="own"/>"#);
    let template = tmx("", r#"<objectgroup><object template="own"/></objectgroup>"#);
    let level = r#"{"identifier": "Two", "pxWid": 2, "pxHei": 2, "externalRelPath": "own"}"#;
    let project = ldtk::project("", "").replace(r#""levels": ["#, &format!(r#""levels": [{level}, "#));
    for (map, own, cause) in [
        (&tileset, r#"<tileset source="own"/>"#, "own: line 1: a tileset's own file cannot have a `source`"),
        (&tileset, JSON, "own: not a tileset"),
        (&template, r#"<template><object template="own"/></template>"#, "own: line 1: a template cannot itself"),
        (&project, level, "own: this level's own file has no layers"),
    ] {
        let error = try_load_with(&Loader::new(), map, &[("own", own.as_bytes())]).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_doctype_is_taken_but_not_its_entities() {
    assert!(try_load(&format!(r#"<!DOCTYPE map SYSTEM "map.dtd">{}"#, tmx("", ""))).is_ok());
    assert_refused(&format!(r#"<!DOCTYPE map [<!ENTITY a "b">]>{}"#, tmx("", "")), "map: it declares XML entities");
}

#[test]
fn too_much_xml_is_refused_before_it_is_parsed() {
    assert_refused(&"<".repeat(multiplane::limits::XML_ITEMS as usize + 1), "map: too many XML tags");
}
