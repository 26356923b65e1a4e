use multiplane::screen::panel::{ColorOrder, Settings};
use multiplane::{Color, Image};

use crate::listener::{channels, linear};

fn sent(color: Color, settings: Settings) -> Vec<u8> {
    channels(&Image::from_fn(1, 1, |_| color).unwrap(), &settings)
}

#[test]
fn what_is_transparent_is_sent_dark() {
    assert_eq!(sent(Color::TRANSPARENT, Settings::default()), [0, 0, 0]);
    assert_eq!(sent(Color::WHITE.with_alpha(100), linear()), [100, 100, 100]);
}

#[test]
fn gamma_comes_before_brightness() {
    // 255 (128 / 255)^2.2 = 55.98
    assert_eq!(sent(Color::rgb(255, 128, 0), Settings::default()), [255, 56, 0]);
    assert_eq!(sent(Color::rgb(255, 128, 0), Settings { brightness: 0.25, ..Settings::default() }), [64, 14, 0]);
}

#[test]
fn channels_come_in_any_order() {
    let in_order =
        |order: &str| sent(Color::rgb(50, 20, 30), Settings { color_order: order.parse().unwrap(), ..linear() });
    assert_eq!(in_order("GRB"), [20, 50, 30]);
    assert_eq!(in_order("brg"), [30, 50, 20]);
    assert_eq!(in_order("wbgr"), [20, 10, 0, 30]);
    for wrong in ["", "rg", "rrb", "rgw", "rgbb", "rgbwr", "xxxxxrgbw", "rgé"] {
        assert!(wrong.parse::<ColorOrder>().is_err(), "{wrong}");
    }
}
