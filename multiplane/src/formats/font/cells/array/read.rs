//! Reading the largest array of a file, or the first if Multiplane wrote it.

use super::WORD_CELL;
use crate::formats::font::cells::grid::LABEL;
use crate::formats::font::cells::raw;
use crate::formats::font::{BitOrder, ReadOptions, source};
use crate::formats::{Cause, Error};
use crate::text::Font;

pub fn read(text: &[u8], options: &ReadOptions) -> Result<Font, Error> {
    let (arrays, description) = (source::arrays(text)?, source::labelled(text, LABEL));
    // Ours has the glyphs first, and tables after them. Another's may have anything beside them.
    let array = arrays.iter().rev().max_by_key(|array| if description.is_some() { 0 } else { array.numbers.len() });
    let array = array.filter(|array| !array.numbers.is_empty());
    let array = array.ok_or_else(|| Error::invalid("the file has no array of numbers"))?;
    array.check_only_numbers()?;
    let grid = options.grid.completed(description.as_deref())?;
    let width = array.element_bytes;
    let cell = grid.cell.or((width >= 4).then_some(WORD_CELL));
    let cell = cell
        .ok_or_else(|| Cause::NoCellSize("to read an array of bytes as a font, give the size of its cells".into()))?;

    let bytes = |order| {
        let place = move |index| if order == BitOrder::LowFirst { index } else { width - 1 - index };
        let bytes =
            array.numbers.iter().flat_map(|number| (0..width).map(move |index| number.to_le_bytes()[place(index)]));
        bytes.collect()
    };
    raw::read_either_way(bytes, cell, BitOrder::LowFirst, &grid, options.charset)
        .map_err(|error| error.at(array.place()))
}
