use embedded_graphics::mock_display::MockDisplay;
use embedded_graphics::mono_font::{MonoTextStyle, ascii::FONT_6X10};
use embedded_graphics::pixelcolor::{BinaryColor, Rgb565, Rgb888};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, PrimitiveStyle};
use embedded_graphics::text::Text;
use multiplane::{Color, Image};

use crate::drawn;
use crate::support::{assert_close, picture};

fn scene<D: DrawTarget<Color = Rgb888, Error = std::convert::Infallible>>(target: &mut D) {
    let Ok(()) = Circle::with_center(target.bounding_box().center(), 70)
        .into_styled(PrimitiveStyle::with_fill(Rgb888::RED))
        .draw(target);
    let Ok(_) = Text::new("Hello", Point::new(-2, 20), MonoTextStyle::new(&FONT_6X10, Rgb888::CYAN)).draw(target);
}

#[test]
fn a_canvas_shows_what_the_crates_own_display_does() {
    let mut display = MockDisplay::new();
    display.set_allow_overdraw(true);
    display.set_allow_out_of_bounds_drawing(true);
    scene(&mut display);
    let shown =
        |at: multiplane::Point| display.get_pixel(Point::new(at.x, at.y)).map_or(Color::TRANSPARENT, Color::from);
    assert_close(&drawn(64, 64, |canvas| scene(canvas)), &Image::from_fn(64, 64, shown).unwrap(), 0);
}

#[test]
fn a_picture_goes_to_displays_of_any_color_and_is_clipped_to_them() {
    let mut colored = MockDisplay::<Rgb565>::new();
    let Ok(()) = picture("mmm mrg m.b").view().send_to(&mut colored, (-1, -1));
    colored.assert_pattern(&["RG", "KB"]);
    let mut lamps = MockDisplay::<BinaryColor>::new();
    let Ok(()) = picture("#k .#").view().send_to(&mut lamps, (1, 0));
    lamps.assert_pattern(&[" #.", " .#"]);
}
