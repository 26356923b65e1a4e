//! Picture grids, raw glyphs and arrays.

use multiplane::formats::font::{BitLayout, BitOrder, Grid, Order, RowPadding};
use multiplane::text::{Font, Metrics, Picture};

use crate::bmfont::png;
use crate::{decode, in_grid, shape};

const A: &str = ".####. .####. ##..## ##..## ##..## ###### ##..## ##..##";
const C: &str = "..#### .####. ##.... ##.... ##.... ##.... .####. ..####";
const F: &str = "### #.. ##. #..";

/// A picture in which `#` is `ink`, `k` is black and anything else is `paper`.
fn sheet(art: &str, paper: [u8; 4], ink: [u8; 4]) -> Vec<u8> {
    let color = |symbol| match symbol {
        '#' => ink,
        'k' => [0, 0, 0, 255],
        _ => paper,
    };
    png(art.find(' ').unwrap() as u32, &art.split(' ').flat_map(str::chars).map(color).collect::<Vec<_>>())
}

fn listed(characters: &str, grid: Grid) -> Grid {
    Grid { order: Some(Order::Listed(characters.chars().collect())), ..grid }
}

#[test]
fn a_classic_sheet_needs_only_its_cell_in_any_two_colours() {
    let (white, black) = ([255; 4], [0, 0, 0, 255]);
    for (paper, ink) in [([0; 4], white), ([0; 4], black), (black, white), (white, black), ([255, 0, 255, 255], white)]
    {
        let font = decode(sheet("...#..##.... ...#........", paper, ink), &in_grid(Grid::new((3, 2)))).unwrap();
        assert_eq!(String::from_iter(font.characters().map(|(character, _)| character)), " !\"");
        assert_eq!([shape(&font, '!'), shape(&font, '"')], ["# #", "##"], "{ink:?} on {paper:?}");
        assert!(matches!(font.glyph('!').unwrap().picture, Picture::Bits(_)));
    }
}

#[test]
fn a_sheet_of_several_colours_keeps_them_on_a_keyed_paper() {
    let font = decode(sheet("...#k. ......", [255, 0, 255, 255], [255; 4]), &in_grid(Grid::new((3, 2)))).unwrap();
    assert_eq!([0, 1, 2].map(|x| font.glyph('!').unwrap().picture.pixel((x, 0))), [u32::MAX, 0xff00_0000, 0]);
}

#[test]
fn a_grid_takes_gaps_measures_and_a_list() {
    let grid =
        Grid { margin: 1, spacing: 1, columns: Some(2), advances: vec![3], line_height: Some(9), ..Grid::new((2, 1)) };
    let picture = sheet("......... .#..##.## ......... ..#......", [0; 4], [255; 4]);
    let font = decode(picture, &in_grid(listed("zyx", grid))).unwrap();
    assert_eq!(['z', 'y', 'x'].map(|it| font.glyph(it).unwrap().ink().columns()), [0..1, 0..2, 1..2]);
    assert_eq!((font.glyph('x').unwrap().advance, font.metrics.line_height, font.len()), (3, 9, 3));
}

#[test]
fn a_whole_code_page_starts_at_zero() {
    let mut cells = [0x80_u8; 256];
    (cells[32], cells[130]) = (0, 0xc0);
    assert_eq!(shape(&decode(cells, &in_grid(Grid::new((8, 1)))).unwrap(), 'é'), "##");
}

#[test]
fn packed_words_need_only_their_characters() {
    for source in [
        "const uint32_t glyphs[] = { 0x66663C3C, 0x66667E66, /* C */ 0x06063C78UL, 0x783C0606 };",
        "#[used]\npub static GLYPHS: &[u32] = &[0x6666_3C3C_u32, 0x66667E66, // A, }\n 101071992, 0x783C0606];",
        "unsigned long long glyphs[2] = {0x66667E6666663C3CULL, 0x783C060606063C78};",
    ] {
        let font = decode(source, &in_grid(listed("AC", Grid::default()))).unwrap();
        assert_eq!([shape(&font, 'A'), shape(&font, 'C')], [A, C]);
        assert_eq!(font.metrics, Metrics::new(8, 0));
    }
}

#[test]
fn the_letters_tell_the_bit_order() {
    for source in ["char f[][4] = {{0x07, 1, 0b11, B00000001}};", "char f[] = {0340, 0x80, 0xC0, 128};"] {
        for width in [3, 8] {
            assert_eq!(shape(&decode(source, &in_grid(listed("F", Grid::new((width, 4))))).unwrap(), 'F'), F);
        }
    }
}

#[test]
fn raw_bits_are_read_in_every_layout() {
    let high = BitLayout { order: Some(BitOrder::HighFirst), ..BitLayout::default() };
    let layouts: [(BitLayout, &[u8]); 6] = [
        (high, &[0xe0, 0x80, 0xc0, 0x80]),
        (BitLayout { order: Some(BitOrder::LowFirst), ..high }, &[7, 1, 3, 1]),
        (BitLayout { padding: RowPadding::Before, ..high }, &[7, 4, 6, 4]),
        (BitLayout { padding: RowPadding::None, ..BitLayout::default() }, &[0b1111_0011, 0b0100_0000]),
        (BitLayout { inverted: true, ..BitLayout::default() }, &[0x00, 0x60, 0x20, 0x60]),
        (BitLayout { by_columns: true, ..BitLayout::default() }, &[0x0f, 0x05, 0x01]),
    ];
    for (bits, bytes) in layouts {
        let grid = Grid { bits, order: Some(Order::From('F')), ..Grid::new((3, 4)) };
        assert_eq!(shape(&decode(bytes, &in_grid(grid)).unwrap(), 'F'), F, "{bits:?}");
    }
}

#[test]
fn an_adafruit_header_has_no_padding_and_counts_from_its_baseline() {
    let header = "#include <Adafruit_GFX.h>\nconst uint8_t TBitmaps[] PROGMEM = { 0xF3, 0x40 };\n\
        const GFXglyph TGlyphs[] PROGMEM = { {0, 3, 4, 5, 1, -3}, // 0x46 'F'\n {2, 0, 0, 0, 0, 0} };\n\
        const GFXfont T PROGMEM = { (uint8_t *)TBitmaps, (GFXglyph *)TGlyphs, 0x46, 0x47, 7 };";
    let font = Font::decode(header.as_bytes()).unwrap();
    let glyph = font.glyph('F').unwrap();
    assert_eq!((shape(&font, 'F').as_str(), glyph.offset, glyph.advance), (F, (1, -4).into(), 5));
    assert_eq!((font.len(), font.metrics.line_height, font.name.as_str()), (1, 7, "T"));
}
