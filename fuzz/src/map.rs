//! Whatever map loads must also draw. After a zero byte comes the tileset, template or level that it names.

use std::path::Path;
use std::time::Duration;

use libfuzzer_sys::Corpus;
use multiplane::Image;
use multiplane::formats::map::Loader;

/// Whether the map has a key that only LDtk writes.
pub fn is_ldtk(input: &[u8]) -> bool {
    let map = String::from_utf8_lossy(input.split(|&byte| byte == 0).next().unwrap_or_default());
    map.contains("\"jsonVersion\"") || map.contains("\"__header__\"")
}

/// Loads the map, and draws it plain and turned.
pub fn read(input: &[u8]) -> Corpus {
    let mut files = input.splitn(2, |&byte| byte == 0);
    let (map, named) = (files.next().unwrap_or_default(), files.next().unwrap_or_default());
    let read = |path: &Path| {
        Ok(match path.extension().and_then(|extension| extension.to_str()) {
            _ if path == Path::new("map") => map.to_vec(),
            Some("png") => crate::PNG.clone(),
            _ => named.to_vec(),
        })
    };
    let Ok(map) = Loader::new().load_with("map", read) else { return Corpus::Keep };
    let mut frame = Image::new(40, 24).unwrap();
    for (zoom, rotation) in [(1.0, 0.0), (0.3, 0.4)] {
        let camera = map.camera(frame.size()).with_zoom(zoom).with_rotation(rotation);
        map.draw(&mut frame.canvas(), &camera, Duration::from_millis(1234));
    }
    let _ = map.period();
    Corpus::Keep
}
