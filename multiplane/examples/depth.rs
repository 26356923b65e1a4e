//! Two zooms side by side. A flat one enlarges every layer alike. With depth the camera travels, so
//! near layers grow faster and the sky not at all.

use std::error::Error;

use multiplane::Color;
use multiplane::formats::map::Map;
use multiplane::scene::ZoomMode;
use multiplane::screen::App;
use multiplane::text::Align;

fn main() -> Result<(), Box<dyn Error>> {
    let mut map = Map::load(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/assets/level.tmx"))?;

    App::new("Depth", (640, 180)).animate(move |canvas, input| {
        let zoom = 2.0 - input.time().as_secs_f64().cos();
        for (x, mode) in [(0, ZoomMode::Flat), (321, ZoomMode::Depth)] {
            let camera = map.camera((319, 180)).with_viewport((x, 0, 319, 180)).with_center((440, 150)).with_zoom(zoom);
            map.set_zoom_mode(mode);
            map.draw(canvas, &camera, input.time());
            canvas.tinted_text(format_args!("{mode:?}"), (x + 4, 4), Align::Left, Color::YELLOW);
        }
    })?;
    Ok(())
}
