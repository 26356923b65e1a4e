//! Sprites: cut from a sheet, animated, flipped, tinted, blended and transformed.

use std::error::Error;
use std::time::Duration;

use multiplane::scene::animation::Animation;
use multiplane::screen::App;
use multiplane::text::Align;
use multiplane::{Blend, Color, Flip, Image, Paint, Sprite, Transform};

fn main() -> Result<(), Box<dyn Error>> {
    let frames = Sprite::sheet(&Image::decode(include_bytes!("assets/fox.png"))?, (16, 16));
    let run = Animation::new(frames[2..6].to_vec(), Duration::from_millis(90));

    App::new("Sprites", (320, 180)).animate(move |canvas, input| {
        let fox = run.frame_at(input.time());
        canvas.clear(Color::hex(0x3a5a8c));

        canvas.text("blit   flip   tint   fade   add ", (160, 48), Align::Center);
        canvas.blit(fox, (40, 28));
        canvas.draw(fox, (96, 28), Paint::flip(Flip::HORIZONTAL));
        canvas.draw(fox, (152, 28), Paint::tint(Color::GREEN));
        canvas.draw(fox, (208, 28), Paint::opacity(0.4));
        canvas.draw(fox, (260, 28), Paint::blend(Blend::Add));

        // Transforms apply from right to left.
        let spin = (Transform::rotate(input.time().as_secs_f64()) * Transform::scale(3.0)).about((8, 8));
        canvas.text("nearest        smooth", (160, 152), Align::Center);
        canvas.draw(fox, Transform::translate((96, 104)) * spin, Paint::DEFAULT);
        canvas.draw(fox, Transform::translate((212, 104)) * spin, Paint::SMOOTH);
    })?;
    Ok(())
}
