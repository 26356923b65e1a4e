//! A camera that turns, and the way from the screen back to the map's cells.

use std::error::Error;

use multiplane::formats::map::Map;
use multiplane::screen::{App, Key};
use multiplane::shape::Shape;
use multiplane::text::Align;
use multiplane::{Color, Sampling};

fn main() -> Result<(), Box<dyn Error>> {
    let map = Map::load(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/assets/level.tmx"))?;
    let grid = map.layer("ground").and_then(|layer| layer.tiles()).ok_or("the map has no ground")?.grid();
    let mut camera = map.camera((640, 360)).with_center((440, 140)).with_zoom(4.0).with_rotation(0.2);

    App::new("Rotation", (640, 360)).animate(move |canvas, input| {
        camera.rotation += input.arrows().x * input.dt().as_secs_f64();
        camera.sampling = input.held(Key::Space).then_some(Sampling::Smooth);

        map.draw(canvas, &camera, input.time());
        if let Some(mouse) = input.mouse() {
            let cell = grid.cell_at(camera.to_world(mouse));
            canvas.stroke(Shape::rect(grid.cell_rect(cell)).transformed(camera.transform()), 2, Color::YELLOW);
        }
        canvas.text("Turn with the arrows. Hold Space to smooth.", (4, 4), Align::Left);
    })?;
    Ok(())
}
