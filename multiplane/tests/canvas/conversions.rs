//! Pixel formats.

use multiplane::{Color, Image, ImageView};

#[test]
fn every_straight_colour_premultiplies_to_the_nearest_value() {
    let bytes: Vec<u8> = (0..=255).flat_map(|a| (0..=255).flat_map(move |c| [c, 255 - c, 7, a])).collect();
    let image = Image::from_rgba8(&bytes, 256, 256).unwrap();
    for (&pixel, &[r, g, b, a]) in image.pixels().iter().zip(bytes.as_chunks().0) {
        let times_alpha = |channel: u8| (f64::from(channel) * f64::from(a) / 255.0).round() as u8;
        assert_eq!(pixel.to_be_bytes(), [a, times_alpha(r), times_alpha(g), times_alpha(b)]);
        assert_eq!(Color::rgba(r, g, b, a).to_pixel(), pixel);
    }
}

#[test]
fn every_pixel_unmultiplies_to_the_nearest_value_and_back() {
    let pixels: Vec<u32> = (0..=255).flat_map(|a| (0..=a).map(move |c| u32::from_be_bytes([a, c, a - c, 0]))).collect();
    let bytes = ImageView::new(&pixels, 257, 128).unwrap().to_rgba8();
    for (&pixel, &straight) in pixels.iter().zip(bytes.as_chunks().0) {
        let [a, r, g, _] = pixel.to_be_bytes();
        let over_alpha = |channel: u8| (f64::from(channel) * 255.0 / f64::from(a)).round() as u8;
        assert_eq!(straight, [over_alpha(r), over_alpha(g), 0, a]);
        assert_eq!(Color::from_pixel(pixel), straight.into());
    }
    assert_eq!(Image::from_rgba8(&bytes, 257, 128).unwrap().pixels(), pixels);
}

#[test]
fn rgb8_and_rgb565_come_back_as_they_went() {
    let words: Vec<u16> = (0..=u16::MAX).collect();
    let image = Image::from_rgb565(&words, 256, 256).unwrap();
    assert_eq!(
        [0xf800, 0x07e0, 0x001f, 0x8410].map(|word| image.pixels()[word]),
        [0xffff0000, 0xff00ff00, 0xff0000ff, 0xff848284]
    );
    let mut written = vec![0; words.len()];
    image.view().write_rgb565(&mut written).unwrap();
    assert_eq!(written, words);

    let mut bytes = vec![0; words.len() * 3];
    image.view().write_rgb8(&mut bytes).unwrap();
    assert_eq!(bytes[0xf801 * 3..][..3], [255, 0, 8]);
    assert_eq!(Image::from_rgb8(&bytes, 256, 256).unwrap(), image);
    assert!(image.view().write_rgb8(&mut bytes[1..]).is_err());
}

#[test]
fn an_opaque_buffer_converts_with_full_alpha() {
    assert_eq!(ImageView::new(&[0x0012_3456], 1, 1).unwrap().opaque().to_rgba8(), [0x12, 0x34, 0x56, 255]);
}
