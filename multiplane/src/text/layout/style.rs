//! The options of a piece of text.

use crate::text::FontRef;
use crate::{Color, Point, Rect, Sprite};

/// Which part of each line is at the text's position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Align {
    /// Its left end.
    #[default]
    Left,
    /// Its middle, to the whole pixel.
    Center,
    /// Its right end.
    Right,
}

impl Align {
    /// Where a line of `width` starts.
    pub(in crate::text) const fn start(self, width: i32) -> i32 {
        match self {
            Self::Left => 0,
            Self::Center => -(width / 2),
            Self::Right => width.saturating_neg(),
        }
    }
}

/// Which part of the text's height is at its position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum VerticalAlign {
    /// The top of the first line.
    #[default]
    Top,
    /// The baseline of the first line.
    Baseline,
    /// The middle of all the lines, to the whole pixel.
    Middle,
    /// The bottom of the last line.
    Bottom,
}

/// The font, colour and arrangement of text. Start from a font, and add options with the `with_` methods.
///
/// Lengths are in the font's pixels, before the scale, except for the wrap.
///
/// ```
/// use multiplane::text::{Align, FONT_8X8, TextStyle};
///
/// let title = TextStyle::new(&FONT_8X8).with_scale(2).with_align(Align::Center);
/// assert_eq!(title.measure("PLAY").bounds, (-32, 0, 64, 16).into());
/// ```
#[derive(Clone, Copy, Debug)]
pub struct TextStyle<'a> {
    /// The font, which also sets the height of a line.
    pub font: FontRef<'a>,
    /// Asked in turn for a character that the font lacks. They share its baseline.
    pub fallbacks: &'a [FontRef<'a>],
    /// Multiplies the glyphs' colours. Outlines, shadows and icons take only its alpha.
    pub color: Color,
    /// Which part of each line is at the text's position.
    pub align: Align,
    /// Which part of the text's height is at its position.
    pub vertical_align: VerticalAlign,
    /// The width of the canvas's pixels that lines are broken to fit.
    pub wrap: Option<u32>,
    /// The canvas's pixels along each side of one of the font's. 0 counts as 1.
    pub scale: u8,
    /// Added between characters.
    pub letter_spacing: i32,
    /// The distance from one baseline to the next, in place of the font's.
    pub line_height: Option<i32>,
    /// The distance between tab stops, in place of four spaces.
    pub tab_width: Option<u32>,
    /// What `[font=name]` may choose in markup.
    pub fonts: &'a [(&'a str, FontRef<'a>)],
    /// What `[icon=name]` may show in markup.
    pub icons: &'a [(&'a str, &'a Sprite)],
}

impl<'a> TextStyle<'a> {
    /// White text whose top-left corner is at its position.
    pub fn new(font: impl Into<FontRef<'a>>) -> Self {
        Self {
            font: font.into(),
            fallbacks: &[],
            color: Color::WHITE,
            align: Align::Left,
            vertical_align: VerticalAlign::Top,
            wrap: None,
            scale: 1,
            letter_spacing: 0,
            line_height: None,
            tab_width: None,
            fonts: &[],
            icons: &[],
        }
    }

    /// Sets the fonts for characters that the first lacks.
    #[must_use]
    pub const fn with_fallbacks(self, fallbacks: &'a [FontRef<'a>]) -> Self {
        Self { fallbacks, ..self }
    }

    /// Sets the colour.
    #[must_use]
    pub const fn with_color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Sets the horizontal alignment.
    #[must_use]
    pub const fn with_align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Sets the vertical alignment.
    #[must_use]
    pub const fn with_vertical_align(self, vertical_align: VerticalAlign) -> Self {
        Self { vertical_align, ..self }
    }

    /// Breaks lines between words to fit `width`, and inside a word that is wider than that.
    #[must_use]
    pub const fn with_wrap(self, width: u32) -> Self {
        Self { wrap: Some(width), ..self }
    }

    /// Enlarges the text by a whole factor.
    #[must_use]
    pub const fn with_scale(self, scale: u8) -> Self {
        Self { scale, ..self }
    }

    /// Sets what is added between characters.
    #[must_use]
    pub const fn with_letter_spacing(self, letter_spacing: i32) -> Self {
        Self { letter_spacing, ..self }
    }

    /// Sets the distance from one baseline to the next.
    #[must_use]
    pub const fn with_line_height(self, line_height: i32) -> Self {
        Self { line_height: Some(line_height), ..self }
    }

    /// Sets the distance between tab stops.
    #[must_use]
    pub const fn with_tab_width(self, tab_width: u32) -> Self {
        Self { tab_width: Some(tab_width), ..self }
    }

    /// Names fonts for markup.
    #[must_use]
    pub const fn with_fonts(self, fonts: &'a [(&'a str, FontRef<'a>)]) -> Self {
        Self { fonts, ..self }
    }

    /// Names icons for markup.
    #[must_use]
    pub const fn with_icons(self, icons: &'a [(&'a str, &'a Sprite)]) -> Self {
        Self { icons, ..self }
    }

    /// The position that aligns text within `rect`: its corner, its middle or an edge's.
    pub fn anchor(&self, rect: impl Into<Rect>) -> Point {
        let rect = rect.into();
        let x = match self.align {
            Align::Left => rect.x,
            Align::Center => rect.x.saturating_add_unsigned(rect.width / 2),
            Align::Right => rect.right(),
        };
        let y = match self.vertical_align {
            VerticalAlign::Top => rect.y,
            VerticalAlign::Baseline => rect.y.saturating_add(self.font.metrics().ascent.saturating_mul(self.factor())),
            VerticalAlign::Middle => rect.y.saturating_add_unsigned(rect.height / 2),
            VerticalAlign::Bottom => rect.bottom(),
        };
        Point::new(x, y)
    }

    pub(super) fn factor(&self) -> i32 {
        self.scale.max(1).into()
    }
}

/// `rect` in the canvas's pixels.
pub(super) fn scaled(rect: Rect, factor: i32) -> Rect {
    let scale = |edge: i32| edge.saturating_mul(factor);
    Rect::spanning(scale(rect.x)..scale(rect.right()), scale(rect.y)..scale(rect.bottom()))
}
