use std::collections::HashSet;
use std::time::Duration;

use multiplane::text::{Escaped, FONT_8X8, Font, Layout, Metrics, TextStyle};
use multiplane::{Color, Image, Paint, Plane, Rate, Rect, Sprite};
use proptest::prelude::*;

use crate::fixtures::{add, drawn, tiny};
use crate::support::{assert_art, picture, seeded};

fn shown(plane: &dyn Plane, area: Rect) -> Image {
    drawn(area, |canvas| canvas.draw_plane(plane, (0, 0), Paint::DEFAULT))
}

fn text_of(layout: &Layout) -> String {
    layout.glyphs().map(|glyph| glyph.character).collect()
}

#[test]
fn brackets_are_text_without_markup() {
    assert_eq!(text_of(&Layout::new("[wave][[", &TextStyle::new(&FONT_8X8))), "[wave][[");
}

#[test]
fn colors_nest() {
    let font = tiny();
    let layout = Layout::markup("i[color=#f00]i[COLOR=#0000ff]i[/]i[/color]i", &TextStyle::new(&font)).unwrap();
    assert_art(&shown(&layout, layout.ink()), "#.r.b.r.# #.r.b.r.#");
}

#[test]
fn fonts_and_icons_share_the_baseline_and_make_room() {
    let (font, mut tall) = (tiny(), Font::new(Metrics::new(3, 0)));
    add(&mut tall, 'i', 2, "# # #");
    let gem = Sprite::from(picture("b b b b"));
    let (fonts, icons) = ([("tall", (&tall).into())], [("gem", &gem)]);
    let style = TextStyle::new(&font).with_fonts(&fonts).with_icons(&icons).with_color(Color::RED);
    let layout = Layout::markup("i[font=tall]iL[/font]\n[icon=gem]i", &style).unwrap();
    assert_art(
        &shown(&layout, layout.bounds()),
        "..r....
         r.r.r..
         r.r.rr.
         .......
         b......
         b.r....
         b.r....
         b......",
    );
}

#[test]
fn links_are_found_on_every_line_that_they_reach() {
    let style = TextStyle::new(&FONT_8X8).with_wrap(160).with_scale(2);
    let layout = Layout::markup("go to [link=cave?a=1]the [color=#f00]dark[/][/] or [link=home]home", &style).unwrap();
    let boxes = [("cave?a=1", (96, 0, 48, 16)), ("cave?a=1", (0, 18, 64, 16)), ("home", (0, 36, 64, 16))];
    assert_eq!(Vec::from_iter(layout.links()), boxes.map(|(target, rect)| (target, rect.into())));
    let found = [(95, 0), (96, 0), (63, 33), (64, 33)].map(|point| layout.link_at(point));
    assert_eq!(found, [None, Some("cave?a=1"), Some("cave?a=1"), None]);
}

#[test]
fn typing_reveals_a_glyph_a_step() {
    let font = tiny();
    let layout = Layout::markup(&format!("L[type=30]{}", "i".repeat(200)), &TextStyle::new(&font)).unwrap();
    for frame in [0, 1, 2, 3, 245, 246, 400] {
        let expected = layout.view().first(1 + frame as usize / 2);
        let at_frame = layout.at(Rate::per_second(60).time_of(frame));
        assert_eq!(shown(&at_frame, layout.ink()), shown(&expected, layout.ink()), "frame {frame}");
    }
    assert_art(&shown(&layout.view().first(2).tinted(Color::GREEN), (0, 0, 7, 2).into()), "g..g... gg.g...");
    assert_eq!((layout.typing_time().as_millis(), layout.period()), (6666, Some(Duration::from_secs(8))));
}

#[test]
fn a_wave_rises_and_falls() {
    let font = tiny();
    let layout = Layout::markup("[wave=1]i[/wave]L", &TextStyle::new(&font)).unwrap();
    assert_art(&shown(&layout.at(Duration::from_millis(250)), layout.ink()), "#... #.#. ..## ....");
    assert_art(&shown(&layout.at(Duration::from_millis(750)), layout.ink()), ".... ..#. #.## #...");
}

#[test]
fn motion_loops_and_stays_inside_the_ink() {
    let style = TextStyle::new(&FONT_8X8);
    assert_eq!(Layout::markup("[color=#f00]still", &style).unwrap().period(), None);
    for source in ["[wave=3]Wavy", "[shake=2]Brrr", "[wave][shake]Both"] {
        let layout = Layout::markup(source, &style).unwrap();
        let (area, mut frames) = (layout.ink().inflated(5), HashSet::new());
        for time in (0..20).map(|frame| Duration::from_millis(50 * frame)) {
            let frame = shown(&layout.at(time), area);
            assert_eq!(frame, drawn(area, |canvas| layout.at(time).compose(canvas)));
            assert_eq!(frame, shown(&layout.at(time + layout.period().unwrap()), area));
            frames.insert(frame);
        }
        assert!(frames.len() >= 10, "{source} has {} frames", frames.len());
    }
}

#[test]
fn faults_name_the_tag_and_its_place() {
    let fault = |source: &str| Layout::markup(source, &TextStyle::new(&FONT_8X8)).unwrap_err().to_string();
    assert_eq!(fault("é [icon=key]"), "`[icon=key]` at character 3: no icon has that name");
    for (source, cause) in [
        ("[bold]", "the tags are"),
        ("[wave", "has no `]`"),
        ("[/wave]", "no tag is open"),
        ("[wave][shake][/wave]", "must close first"),
        ("[color=#12]", "expected a colour"),
        ("[type=0]", "characters a second"),
        ("[wave=-1]", "number of pixels"),
        (&"[wave]".repeat(65), "too many"),
    ] {
        assert!(fault(source).contains(cause), "{source}: {}", fault(source));
    }
}

#[test]
fn escaped_text_stays_text() {
    proptest!(seeded(200), |(text in r"(\[|\]|/|wave|é|\[wave\]){0,8}")| {
        let layout = Layout::markup(&format!("[link=a]{}[/link]", Escaped(&text)), &TextStyle::new(&FONT_8X8)).unwrap();
        prop_assert_eq!(text_of(&layout), text);
    });
}
