//! Pictures that repeat and scroll each at its own speed, and a camera to drag.

use std::error::Error;

use multiplane::scene::rig::Rig;
use multiplane::scene::{Camera, ImageLayer, Layer, Repeat};
use multiplane::screen::{App, Key};
use multiplane::text::Align;
use multiplane::{Image, Sprite};

/// `factor` is how far it moves for each pixel that the camera does.
fn strip(png: &[u8], y: i32, factor: f64) -> Result<Layer, Box<dyn Error>> {
    let picture = ImageLayer::new(Sprite::from(Image::decode(png)?), Repeat::X);
    Ok(Layer::new(picture).with_offset((0, y)).with_parallax(factor))
}

fn main() -> Result<(), Box<dyn Error>> {
    let layers = [
        strip(include_bytes!("assets/sky.png"), -70, 0.0)?,
        strip(include_bytes!("assets/clouds.png"), 10, 0.1)?.with_velocity((-4, 0)),
        strip(include_bytes!("assets/mountains.png"), 50, 0.25)?,
        strip(include_bytes!("assets/hills.png"), 95, 0.5)?,
        strip(include_bytes!("assets/woods.png"), 110, 1.0)?,
    ];

    let mut rig = Rig::new(Camera::new((320, 180)).with_snap(true)).with_bounds((-5000, -60, 10000, 300));
    App::new("Parallax", (320, 180)).animate(move |canvas, input| {
        rig.drag(input.mouse().filter(|_| input.held(Key::MouseLeft)));

        canvas.draw_layers(&layers, &rig.camera(), input.time());
        canvas.text("Drag the woods", (4, 4), Align::Left);
    })?;
    Ok(())
}
