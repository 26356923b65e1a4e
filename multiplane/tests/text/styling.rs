use multiplane::filter::Halo;
use multiplane::text::{Font, FontStyle, Glyph, Layout, Metrics, Picture, TextStyle};
use multiplane::{Color, Paint};

use crate::fixtures::{add, drawn, tiny, written};
use crate::support::assert_art;

const OUTLINED: FontStyle = FontStyle { outline: Some(Halo::outline(Color::BLUE, 1)), ..FontStyle::PLAIN };

#[test]
fn f11_no_outline_covers_a_fill() {
    let mut font = Font::new(Metrics::new(2, 0));
    add(&mut font, 'L', 2, "#. ##");
    let styled = font.styled(&OUTLINED).unwrap();
    for font in [styled.subset_for("L"), styled] {
        let style = TextStyle::new(&font).with_color(Color::RED);
        let expected = "bbbbb.
                        brbrbb
                        brrrrb
                        brbbbb
                        brrb..
                        bbbb..";
        assert_art(&written("LL\nL", &style), expected);
        let layout = Layout::new("LL\nL", &style);
        assert_art(&drawn(layout.ink(), |canvas| canvas.draw_plane(&layout, (0, 0), Paint::DEFAULT)), expected);
    }
}

#[test]
fn a_glyph_holds_its_whole_look() {
    let font = tiny().styled(&FontStyle { shadow: Some(Halo::shadow(Color::BLACK, (2, 2))), ..OUTLINED }).unwrap();
    let glyph = font.glyph('i').unwrap();
    assert_eq!((glyph.offset, glyph.advance), ((-1, -3).into(), 2));
    assert_art(&glyph.picture.to_image(), "bbb. b#b. b#b. bbbk ...k");
}

#[test]
fn bold_stays_one_bit_and_widens_the_advance() {
    let font = tiny().styled(&FontStyle { bold: 1, spacing: 1, ..FontStyle::PLAIN }).unwrap();
    assert!(matches!(font.glyph('L').unwrap().picture, Picture::Bits(_)));
    assert_art(&written("Li", &TextStyle::new(&font)), "##...##.. ###..##..");
}

#[test]
fn a_gradient_spans_a_capital_and_a_highlight_lights_top_edges() {
    let mut font = Font::new(Metrics::new(4, 0));
    add(&mut font, 'H', 2, "#. #. ##");
    let gradient = font.styled(&FontStyle { gradient: Some([Color::RED, Color::BLUE]), ..FontStyle::PLAIN }).unwrap();
    let column = [-3, -2, -1].map(|y| gradient.glyph('H').unwrap().pixel((0, y)));
    assert_eq!(column, [0xffff0000, 0xff800080, 0xff0000ff]);

    let lit = font.styled(&FontStyle { color: Color::RED, highlight: Some(Color::WHITE), ..FontStyle::PLAIN }).unwrap();
    assert_art(&lit.glyph('H').unwrap().picture.to_image(), "#. r. r#");
}

#[test]
fn faded_text_shows_no_halo_through_its_fill() {
    let font = tiny().styled(&OUTLINED).unwrap();
    let image = written("i", &TextStyle::new(&font).with_color(Color::WHITE.with_alpha(128)));
    assert_eq!([image.pixel((0, 1)), image.pixel((1, 1))], [Some(0x80000080), Some(0x80808080)]);
}

#[test]
fn restyling_or_replacing_drops_the_old_halo() {
    let mut font = tiny().styled(&OUTLINED).unwrap();
    let (restyled, plain) = (font.styled(&FontStyle::PLAIN).unwrap(), tiny());
    assert!(restyled.glyphs().eq(plain.glyphs()));
    font.insert('i', Glyph::blank(2)).unwrap();
    assert_art(&written("i", &TextStyle::new(&font)), ".. ..");
}

#[test]
fn a_style_past_the_limits_is_refused() {
    for offset in [(3000, 0), (i32::MIN, i32::MAX)] {
        let shadow = Some(Halo::shadow(Color::BLACK, offset));
        assert!(tiny().styled(&FontStyle { shadow, ..FontStyle::PLAIN }).is_err(), "{offset:?}");
    }
}
