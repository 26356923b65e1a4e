use std::fs;
use std::path::Path;

use multiplane::scene::animation::{Direction, SpriteSheet};
use multiplane::{Color, Image, Point, Rect};

use crate::support::{assert_close, corpus};

fn load(name: &str) -> SpriteSheet {
    SpriteSheet::load(corpus(&format!("sprites/asefile/tests/data/{name}.aseprite"))).unwrap()
}

/// Where one picture shows a fault that Aseprite has since mended: its saturation mode lost a
/// channel that equalled another. The colour is (104, 104, 207) with a saturation of 115, by CSS's formula.
const FIXED_SINCE: Rect = Rect::new(9, 4, 6, 6);
const AS_CSS_SAYS: Color = Color::rgb(102, 102, 217);

#[test]
#[ignore = "needs the corpus"]
fn frames_match_their_expected_pictures() {
    // These show a tileset, a sheet of all frames and a padded copy: no one frame.
    const OTHER_PICTURES: [&str; 3] = ["tileset", "layers_and_tags", "util_extrude"];
    let (folder, mut compared) = (corpus("sprites/asefile/tests/data"), 0);
    for path in fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()) {
        let Some(name) = path.file_name().unwrap().to_str().unwrap().strip_suffix(".aseprite") else { continue };
        for (number, frame) in (1..).zip(load(name).frames()) {
            let mut pictures = vec![format!("{name}_{number:02}.png")];
            pictures.extend((number == 1 && !OTHER_PICTURES.contains(&name)).then(|| format!("{name}.png")));
            for picture in pictures.iter().map(|it| folder.join(it)).filter(|it| Path::exists(it)) {
                println!("{}", picture.display());
                let mut expected = Image::load(picture).unwrap();
                if name == "blend_saturation_bug" {
                    expected.canvas().fill_rect(FIXED_SINCE, AS_CSS_SAYS);
                }
                assert_close(&frame.to_image(), &expected, 0);
                compared += 1;
            }
        }
    }
    assert_eq!(compared, 34);
}

#[test]
#[ignore = "needs the corpus"]
fn tags_and_slices_are_read() {
    let sheet = load("layers_and_tags");
    assert_eq!(sheet.tags().map(|(name, _)| name).collect::<Vec<_>>(), ["T1", "T2", "T3"]);
    assert_eq!((sheet["T3"].frames().len(), sheet["T3"].timeline().direction()), (3, Direction::Forward));
    let sheet = load("slice_advanced");
    assert_eq!(sheet.slice("Slice 1", 0).unwrap().pivot, Some(Point::new(4, 10)));
    assert_eq!(sheet.slice("Slice 2", 3).unwrap().center, Some(Rect::new(3, 3, 2, 2)));
}
