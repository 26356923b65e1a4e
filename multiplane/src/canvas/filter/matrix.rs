//! Colour matrices.

use core::array::from_fn;

use super::Rgba;
use crate::Canvas;

/// New red, green, blue and alpha, each a weighted sum of the old four and of 1, as in SVG's
/// `feColorMatrix`. The named ones are those of CSS filters.
///
/// ```
/// # use multiplane::Image;
/// # let mut image = Image::new(64, 64)?;
/// # let mut canvas = image.canvas();
/// use multiplane::filter::ColorMatrix;
///
/// canvas.recolor(ColorMatrix::saturation(0.2).then(ColorMatrix::brightness(0.6)));
/// # Ok::<(), multiplane::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ColorMatrix(pub [[f32; 5]; 4]);

const LUMA: [f32; 3] = [0.213, 0.715, 0.072];

impl ColorMatrix {
    /// Changes nothing.
    pub const IDENTITY: Self = Self::brightness(1.0);
    /// The negative.
    pub const INVERT: Self = Self::contrast(-1.0);
    /// An old photograph.
    pub const SEPIA: Self = Self::of_rgb([[0.393, 0.769, 0.189], [0.349, 0.686, 0.168], [0.272, 0.534, 0.131]], 0.0);

    /// Multiplies the colours: 0 is black.
    pub const fn brightness(factor: f32) -> Self {
        Self::levels(factor, 0.0)
    }

    /// Multiplies the distance from middle grey: 0 is all grey.
    pub const fn contrast(factor: f32) -> Self {
        Self::levels(factor, 0.5 - 0.5 * factor)
    }

    /// Multiplies the distance from a grey as bright: 0 is black and white.
    pub fn saturation(factor: f32) -> Self {
        Self::of_chroma(factor, 0.0)
    }

    /// Turns the hues from red towards green.
    pub fn hue_rotation(radians: f32) -> Self {
        Self::of_chroma(libm::cosf(radians), libm::sinf(radians))
    }

    /// This matrix and then `next`, in one pass and with no clamp between them.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        let entry = |row: [f32; 5], column: usize| {
            let offset = if column == 4 { row[4] } else { 0.0 };
            row.iter().zip(&self.0).map(|(weight, first)| weight * first[column]).sum::<f32>() + offset
        };
        Self(next.0.map(|row| from_fn(|column| entry(row, column))))
    }

    /// What becomes of one colour.
    #[inline(always)]
    pub fn apply(&self, Rgba { r, g, b, a }: Rgba) -> Rgba {
        let sum = |row: &[f32; 5]| row[0] * r + row[1] * g + row[2] * b + row[3] * a + row[4];
        Rgba { r: sum(&self.0[0]), g: sum(&self.0[1]), b: sum(&self.0[2]), a: sum(&self.0[3]) }
    }

    /// Keeps each colour's grey, and mixes the rest of it with that rest turned by a right angle.
    fn of_chroma(kept: f32, turned: f32) -> Self {
        const RIGHT_ANGLE: [[f32; 3]; 3] = [[-0.213, -0.715, 0.928], [0.143, 0.140, -0.283], [-0.787, 0.715, 0.072]];
        let entry = |row: usize, column: usize| {
            LUMA[column] + kept * (f32::from(row == column) - LUMA[column]) + turned * RIGHT_ANGLE[row][column]
        };
        Self::of_rgb(from_fn(|row| from_fn(|column| entry(row, column))), 0.0)
    }

    const fn levels(factor: f32, offset: f32) -> Self {
        Self::of_rgb([[factor, 0.0, 0.0], [0.0, factor, 0.0], [0.0, 0.0, factor]], offset)
    }

    const fn of_rgb([r, g, b]: [[f32; 3]; 3], offset: f32) -> Self {
        Self([
            [r[0], r[1], r[2], 0.0, offset],
            [g[0], g[1], g[2], 0.0, offset],
            [b[0], b[1], b[2], 0.0, offset],
            [0.0, 0.0, 0.0, 1.0, 0.0],
        ])
    }
}

impl Default for ColorMatrix {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Canvas<'_> {
    /// Puts every pixel inside the clip through `matrix`.
    pub fn recolor(&mut self, matrix: ColorMatrix) {
        self.shade(
            #[inline(always)]
            move |_, _, color| matrix.apply(color),
        );
    }
}
