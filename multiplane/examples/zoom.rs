//! A Tiled map, and a camera that zooms at the pointer.

use std::error::Error;

use multiplane::formats::map::Map;
use multiplane::scene::rig::Rig;
use multiplane::screen::{App, Key};
use multiplane::text::Align;

fn main() -> Result<(), Box<dyn Error>> {
    let map = Map::load(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/assets/level.tmx"))?;
    let ground = map.layer("ground").and_then(|layer| layer.tiles()).ok_or("the map has no ground")?;
    let camera = map.camera((640, 360)).with_zoom_limits(1.5, 12.0).with_zoom(2.0);
    let mut rig = Rig::new(camera).with_bounds(ground.bounds());

    App::new("Zoom", (640, 360)).animate(move |canvas, input| {
        rig.drag(input.mouse().filter(|_| input.held(Key::MouseLeft)));
        if let Some(mouse) = input.mouse() {
            rig.zoom_about(mouse, 1.2_f64.powf(input.wheel()));
        }

        let camera = rig.camera();
        map.draw(canvas, &camera, input.time());
        canvas.text(format_args!("Turn the wheel, or drag: {:.2}x", camera.zoom), (4, 4), Align::Left);
    })?;
    Ok(())
}
