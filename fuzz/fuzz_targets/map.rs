//! A Tiled map or an LDtk project. After a zero byte comes the tileset, template or level that it names.

#![no_main]

use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use multiplane::formats::map::Loader;
use multiplane::{Color, Image};

static SHEET: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let (sheet, mut png) = (Image::from_fn(64, 64, |at| Color::RED.with_alpha((at.x * at.y) as u8)).unwrap(), Vec::new());
    sheet.view().write_png(&mut png).unwrap();
    png
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut files = bytes.splitn(2, |&byte| byte == 0);
    let (map, named) = (files.next().unwrap_or_default(), files.next().unwrap_or_default());
    let read = |path: &Path| {
        Ok(match path.extension().and_then(|extension| extension.to_str()) {
            _ if path == Path::new("map") => map.to_vec(),
            Some("png") => SHEET.clone(),
            _ => named.to_vec(),
        })
    };
    let Ok(map) = Loader::new().load_with("map", read) else { return };
    let mut frame = Image::new(40, 24).unwrap();
    for (zoom, rotation) in [(1.0, 0.0), (0.3, 0.4)] {
        let camera = map.camera(frame.size()).with_zoom(zoom).with_rotation(rotation);
        map.draw(&mut frame.canvas(), &camera, Duration::from_millis(1234));
    }
});
