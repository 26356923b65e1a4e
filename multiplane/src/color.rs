//! Colours as people write them, and their conversion to pixels.

/// An sRGB colour with straight alpha.
///
/// A *pixel* is a premultiplied `u32`, `0xAARRGGBB`; [`to_pixel`](Self::to_pixel) makes one.
///
/// ```
/// use multiplane::Color;
///
/// assert_eq!(Color::hex(0xff8000).with_alpha(128).to_pixel(), 0x80_80_40_00);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Alpha: 0 is transparent and 255 opaque.
    pub a: u8,
}

impl Color {
    /// No colour at all.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);
    /// `#000000`.
    pub const BLACK: Self = Self::hex(0x000000);
    /// `#ffffff`.
    pub const WHITE: Self = Self::hex(0xffffff);
    /// `#ff0000`.
    pub const RED: Self = Self::hex(0xff0000);
    /// `#00ff00`.
    pub const GREEN: Self = Self::hex(0x00ff00);
    /// `#0000ff`.
    pub const BLUE: Self = Self::hex(0x0000ff);
    /// `#ffff00`.
    pub const YELLOW: Self = Self::hex(0xffff00);
    /// `#00ffff`.
    pub const CYAN: Self = Self::hex(0x00ffff);
    /// `#ff00ff`.
    pub const MAGENTA: Self = Self::hex(0xff00ff);

    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b, a: 255 }
    }

    /// A colour with straight alpha.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// The opaque colour `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self::argb(rgb).with_alpha(255)
    }

    /// The colour `0xAARRGGBB`, with straight alpha.
    pub const fn argb(argb: u32) -> Self {
        let [a, r, g, b] = argb.to_be_bytes();
        Self { r, g, b, a }
    }

    /// The same colour with another alpha.
    #[must_use]
    pub const fn with_alpha(self, a: u8) -> Self {
        Self { a, ..self }
    }

    /// The colour with its alpha scaled by `opacity`, from 0 to 1.
    #[must_use]
    pub const fn faded(self, opacity: f64) -> Self {
        self.with_alpha((self.a as f64 * opacity.clamp(0.0, 1.0) + 0.5) as u8)
    }

    /// The product of two colours, channel by channel.
    #[must_use]
    pub const fn tinted(self, tint: Self) -> Self {
        Self::rgba(product(self.r, tint.r), product(self.g, tint.g), product(self.b, tint.b), product(self.a, tint.a))
    }

    /// The colour `share` of the way to `other`, from 0 to 1, channel by channel.
    #[must_use]
    pub fn lerp(self, other: Self, share: f64) -> Self {
        let share = share.clamp(0.0, 1.0);
        let mix = |from: u8, to: u8| (f64::from(from) * (1.0 - share) + f64::from(to) * share + 0.5) as u8;
        Self::rgba(mix(self.r, other.r), mix(self.g, other.g), mix(self.b, other.b), mix(self.a, other.a))
    }

    /// The premultiplied pixel `0xAARRGGBB`.
    #[inline]
    pub const fn to_pixel(self) -> u32 {
        let Self { r, g, b, a } = self;
        u32::from_be_bytes([a, product(r, a), product(g, a), product(b, a)])
    }

    /// The colour of a premultiplied pixel. [`to_pixel`](Self::to_pixel) gives the pixel back.
    #[inline]
    pub fn from_pixel(pixel: u32) -> Self {
        let [a, r, g, b] = pixel.to_be_bytes();
        let alpha = u32::from(a);
        let straight = |channel: u8| (u32::from(channel) * 255 + alpha / 2).checked_div(alpha).unwrap_or(0).min(255);
        Self::rgba(straight(r) as u8, straight(g) as u8, straight(b) as u8, a)
    }
}

/// Red, green, blue and straight alpha.
impl From<[u8; 4]> for Color {
    #[inline]
    fn from([r, g, b, a]: [u8; 4]) -> Self {
        Self { r, g, b, a }
    }
}

/// Reads any CSS colour: `#f80`, `#rrggbbaa`, `teal`, `transparent`, `hsl(30 100% 50%)`.
#[cfg(feature = "css-colors")]
impl core::str::FromStr for Color {
    type Err = csscolorparser::ParseColorError;

    fn from_str(css: &str) -> Result<Self, Self::Err> {
        Ok(csscolorparser::parse(css)?.to_rgba8().into())
    }
}

/// `round(a * b / 255)`.
#[inline]
pub(crate) const fn product(a: u8, b: u8) -> u8 {
    ((a as u16 * b as u16 + 127) / 255) as u8
}

/// One premultiplied pixel over another.
#[inline]
pub(crate) const fn over(source: u32, under: u32) -> u32 {
    if source == 0 || under == 0 || source >= 0xff00_0000 {
        return if source == 0 { under } else { source };
    }
    let (mut sum, under, rest) = (source.to_be_bytes(), under.to_be_bytes(), !(source >> 24) as u8);
    let mut channel = 0;
    while channel < sum.len() {
        sum[channel] = sum[channel].saturating_add(product(under[channel], rest));
        channel += 1;
    }
    u32::from_be_bytes(sum)
}
