//! LDtk's rules, and its own exports.

use std::time::Duration;

use multiplane::formats::map::{Loader, Map, Value};
use multiplane::scene::Camera;
use multiplane::{Color, Image, Vec2};

use crate::support::{assert_art, assert_close, corpus};
use crate::{files_in, load, png, try_load_with, whole};

/// A project with one level of 4x4 pixels, and an entity for each tile mode.
pub fn project(level: &str, layers: &str) -> String {
    let modes = ["Stretch", "FitInside", "Cover", "Repeat", "FullSizeCropped", "FullSizeUncropped", "NineSlice"];
    let entity =
        |(uid, mode)| format!(r#"{{"uid": {uid}, "tileRenderMode": "{mode}", "nineSliceBorders": [1, 0, 0, 1]}}"#);
    let entities = modes.into_iter().enumerate().map(entity).collect::<Vec<_>>().join(",");
    format!(
        r##"{{"jsonVersion": "1.5.3", "defs": {{
        "layers": [{{"uid": 1, "intGridValues": [{{"value": 3, "color": "#FF00FF"}}]}}],
        "entities": [{entities}],
        "tilesets": [
            {{"uid": 2, "identifier": "four", "relPath": "sheet.png", "tileGridSize": 2, "spacing": 0, "padding": 0,
              "enumTags": [{{"enumValueId": "Wall", "tileIds": [1]}}]}},
            {{"uid": 3, "identifier": "icons", "embedAtlas": "LdtkIcons", "tileGridSize": 16, "spacing": 0, "padding": 0}}
        ]}},
        "levels": [{{{level} "identifier": "One", "pxWid": 4, "pxHei": 4, "layerInstances": [{layers}]}}]}}"##
    )
}

pub fn layer(kind: &str, more: &str) -> String {
    let grid = r#""__cWid": 2, "__cHei": 2, "__gridSize": 2, "layerDefUid": 1"#;
    format!(r#"{{{more} "__identifier": "{kind}", "__type": "{kind}", {grid}}}"#)
}

/// A layer of tiles, each its x, y, column in the sheet and flips.
fn tile_layer(more: &str, tiles: &[[i32; 4]]) -> String {
    let tile = |[x, y, column, f]: &[i32; 4]| format!(r#"{{"px": [{x}, {y}], "src": [{}, 0], "f": {f}}}"#, 2 * column);
    let tiles = tiles.iter().map(tile).collect::<Vec<_>>().join(",");
    layer("Tiles", &format!(r#"{more} "__tilesetDefUid": 2, "gridTiles": [{tiles}],"#))
}

#[test]
fn tiles_keep_their_order_in_one_cell_and_off_the_grid() {
    let map = load(&project("", &tile_layer("", &[[0, 0, 0, 0], [0, 0, 3, 1], [1, 1, 1, 0], [2, 2, 3, 2]])));
    assert_art(&whole(&map), "gr.. kgg. .gbk ..rg");
    let wall = map.tile_info(map.tile("four", 1).unwrap()).unwrap();
    assert_eq!(wall.properties["tags"], Value::List(vec![Value::Text("Wall".into())]));

    let deep: Vec<_> = (0..100).map(|index| [0, 0, index % 4, 0]).collect();
    assert_art(&whole(&load(&project("", &tile_layer("", &deep)))), "rg.. bk.. .... ....");
}

#[test]
fn the_first_layer_is_in_front_and_is_cut_to_the_level() {
    let front = tile_layer(r#""__pxTotalOffsetX": 1,"#, &[[0, 0, 0, 0], [2, 0, 2, 0]]);
    let map = load(&project("", &(front + "," + &tile_layer("", &[[0, 0, 1, 0]]))));
    let mut image = Image::new(6, 1).unwrap();
    map.draw(&mut image.canvas(), &Camera::new((6, 1)), Duration::ZERO);
    assert_art(&image, "grrb..");
}

#[test]
fn an_int_grid_has_values_and_shows_their_colours() {
    let map = load(&project("", &layer("IntGrid", r#""intGridCsv": [0, 3, 0, 0],"#)));
    let values = map.layer_infos()[0].int_grid.as_ref().unwrap();
    assert_eq!([(1, 0), (0, 1), (-1, 1), (2, 0)].map(|cell| values.get(cell)), [3, 0, 0, 0]);
    assert_art(&whole(&map), "..mm ..mm .... ....");
}

fn entity(mode: usize, tileset: u32, [width, height]: [u32; 2]) -> Map {
    let entity = format!(
        r##""entityInstances": [{{"__identifier": "Crate", "defUid": {mode}, "px": [0, 0],
        "width": {width}, "height": {height}, "__tile": {{"tilesetUid": {tileset}, "x": 6, "y": 0, "w": 2, "h": 2}},
        "fieldInstances": [{{"__identifier": "glow", "__type": "Array<Color>", "__value": ["#00FF00"]}}]}}],"##
    );
    load(&project("", &layer("Entities", &entity)))
}

#[test]
fn an_entity_shows_its_tile_in_each_mode() {
    let cases = [
        ([4, 2], "rrgg bbkk .... ...."),
        ([4, 2], "rg.. bk.. .... ...."),
        ([4, 2], "rrgg rrgg .... ...."),
        ([3, 3], "rgr. bkb. rgr. ...."),
        ([1, 4], "r... b... .... ...."),
        ([1, 1], "rg.. bk.. .... ...."),
        ([4, 3], "rggg bkkk bkkk ...."),
    ];
    for (mode, (size, expected)) in cases.into_iter().enumerate() {
        assert_art(&whole(&entity(mode, 2, size)), expected);
    }
}

#[test]
fn an_entity_with_a_built_in_icon_is_read_and_named() {
    let map = entity(0, 3, [2, 2]);
    assert_eq!(map.objects().next().unwrap().properties["glow"], Value::List(vec![Value::Color(Color::GREEN)]));
    let warning = "not drawn: entities' tiles from LDtk's built-in icons, which are not in the project's files (1)";
    assert_eq!(map.warnings(), [warning]);
}

#[test]
fn parallax_shrinks_a_layer_or_centres_it_on_the_level() {
    let camera = Camera::new((64, 64)).with_center((102, 42));
    let place = |scaling| {
        let def = format!(r#""parallaxFactorX": 0.25, "parallaxFactorY": 0.5, "parallaxScaling": {scaling}, "intGrid"#);
        let map = load(&project("", &tile_layer(r#""__pxTotalOffsetX": 4,"#, &[])).replace(r#""intGrid"#, &def));
        camera.to_world(map.layers()[0].view(&camera, Duration::ZERO).unwrap().to_screen((4, 8)))
    };
    assert_eq!([place(true), place(false)], [Vec2::new(25.5 + 6.0, 21.0 + 6.0), Vec2::new(25.0 + 8.0, 20.0 + 8.0)]);
}

#[test]
fn a_background_can_repeat_from_its_pivot() {
    let level = r##""__bgColor": "#FF00FF", "bgRelPath": "dot.png", "bgPos": "Repeat", "bgPivotX": 1,"##;
    let map = try_load_with(&Loader::new(), &project(level, ""), &[("dot.png", &png("r.. ..."))]).unwrap();
    assert_art(&whole(&map), "mrmm mmmm mrmm mmmm");
}

#[test]
fn a_level_is_picked_by_name_and_may_have_its_own_file() {
    let head = r#""identifier": "Two", "pxWid": 2, "pxHei": 2"#;
    let stub = format!(r#""levels": [{{{head}, "externalRelPath": "levels/two.ldtkl"}}, "#);
    let text = project("", "").replace(r#""levels": ["#, &stub);
    let two = format!(r#"{{{head}, "layerInstances": [{}]}}"#, tile_layer("", &[[0, 0, 3, 0]]));
    let pick = |name| try_load_with(&Loader::new().with_level(name), &text, &[("levels/two.ldtkl", two.as_bytes())]);
    assert_art(&whole(&pick("Two").unwrap()), "rg bk");
    assert_eq!(pick("One").unwrap().levels(), ["Two", "One"]);
    assert_eq!(pick("Three").unwrap_err().to_string(), "map: no level is called \"Three\": there are Two, One");
}

#[test]
#[ignore = "needs the corpus"]
fn levels_match_ldtks_own_exports() {
    for level in ["Level_0", "Level_1", "Level_2", "Level_3"] {
        let export = |name| Image::load(corpus(&format!("maps/ldtk/tests/levelBgs/png/{level}_{name}.png"))).unwrap();
        let map = Loader::new().with_level(level).load(corpus("maps/ldtk/tests/levelBgs.ldtk")).unwrap();
        let (mut tiles, mut background) = (map.clone(), map);
        tiles.set_background(None);
        tiles.layers_mut().iter_mut().for_each(|layer| layer.visible = layer.name == "Collisions");
        background.layers_mut().iter_mut().for_each(|layer| layer.visible = layer.name != "Collisions");
        assert_close(&whole(&tiles), &export("_Collisions"), 0);
        assert_close(&whole(&background), &export("bg"), 0);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn every_level_of_the_corpus_draws() {
    let projects = files_in(&corpus("maps/ldtk"), &["ldtk"]);
    assert_eq!(projects.len(), 16);
    for path in projects {
        for level in Map::load(&path).unwrap().levels() {
            let map = Loader::new().with_level(level).load(&path).unwrap();
            assert!(whole(&map).pixels().iter().all(|pixel| pixel >> 24 == 255), "{path:?} {level}");
            let is_expected = |warning: &String| warning.contains("built-in icons") || warning.contains("only a shape");
            assert!(map.warnings().iter().all(is_expected), "{path:?} {level}: {:?}", map.warnings());
        }
    }
}
