//! The order in which a matrix's LEDs are wired.

use std::str::FromStr;

use super::PanelError;
use crate::Size;

/// A corner, seen from the front. It parses from `top-left` and so on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Corner {
    /// The top left.
    #[default]
    TopLeft,
    /// The top right.
    TopRight,
    /// The bottom left.
    BottomLeft,
    /// The bottom right.
    BottomRight,
}

impl FromStr for Corner {
    type Err = PanelError;

    fn from_str(text: &str) -> Result<Self, PanelError> {
        match text.to_ascii_lowercase().as_str() {
            "top-left" => Ok(Self::TopLeft),
            "top-right" => Ok(Self::TopRight),
            "bottom-left" => Ok(Self::BottomLeft),
            "bottom-right" => Ok(Self::BottomRight),
            _ => Err(PanelError::Setting("expected top-left, top-right, bottom-left or bottom-right".into())),
        }
    }
}

/// A path through a grid, of LEDs or of panels. The default is plain rows from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wiring {
    /// Where it starts.
    pub start: Corner,
    /// It runs along columns, not rows.
    pub vertical: bool,
    /// Every second line runs backward.
    pub serpentine: bool,
}

/// A stop on a [`Wiring`].
#[derive(Clone, Copy)]
struct Cell {
    column: u32,
    row: u32,
    is_on_second_line: bool,
}

impl Wiring {
    fn path(self, grid: Size) -> impl Iterator<Item = Cell> {
        let backward_if =
            |is_backward: bool, place: u32, count: u32| if is_backward { count - 1 - place } else { place };
        let line_length = if self.vertical { grid.height } else { grid.width };
        (0..grid.area() as u32).map(move |number| {
            let line = number / line_length;
            let is_on_second_line = line % 2 == 1;
            let along = backward_if(self.serpentine && is_on_second_line, number % line_length, line_length);
            let (column, row) = if self.vertical { (line, along) } else { (along, line) };
            Cell {
                column: backward_if(matches!(self.start, Corner::TopRight | Corner::BottomRight), column, grid.width),
                row: backward_if(matches!(self.start, Corner::BottomLeft | Corner::BottomRight), row, grid.height),
                is_on_second_line,
            }
        })
    }
}

/// How a matrix is put together: one panel, or a chain of equal ones.
///
/// ```
/// use multiplane::screen::panel::{Layout, Wiring};
///
/// let zigzag = Layout { leds: Wiring { serpentine: true, ..Wiring::default() }, ..Layout::default() };
/// assert_eq!(zigzag.order((3, 2))?, [0, 1, 2, 5, 4, 3]);
/// # Ok::<(), multiplane::screen::panel::PanelError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    /// The path through the LEDs of each panel.
    pub leds: Wiring,
    /// The size of each panel. `None` is the whole matrix.
    pub panel: Option<Size>,
    /// The path through the panels.
    pub chain: Wiring,
    /// The panels on every second line of the chain are upside down, as when a chain is folded into a U.
    pub folded: bool,
}

impl Layout {
    /// For each LED along the wire, the number of the pixel that it shows, counted row by row.
    pub fn order(&self, matrix: impl Into<Size>) -> Result<Vec<u32>, PanelError> {
        let matrix = matrix.into();
        crate::sign::check_matrix(matrix).map_err(|error| PanelError::Setting(error.to_string()))?;
        let panel = self.panel.unwrap_or(matrix);
        PanelError::unless(
            matrix.width.is_multiple_of(panel.width) && matrix.height.is_multiple_of(panel.height),
            format_args!("panels of {panel} do not make up a matrix of {matrix}"),
        )?;
        let panels = self.chain.path(Size::new(matrix.width / panel.width, matrix.height / panel.height));
        let pixels = panels.flat_map(|place| {
            self.leds.path(panel).map(move |led| {
                let (x, y) = if self.folded && place.is_on_second_line {
                    (panel.width - 1 - led.column, panel.height - 1 - led.row)
                } else {
                    (led.column, led.row)
                };
                (place.row * panel.height + y) * matrix.width + place.column * panel.width + x
            })
        });
        Ok(pixels.collect())
    }
}
