//! An Aseprite frame from its cels.

use aseprite_loader::binary::blend_mode::BlendMode;

use super::blend::blend;
use super::document::{Cel, Document, Picture};
use crate::color::product;
use crate::formats::Error;
use crate::formats::sprite::draft::Draft;
use crate::{Color, Image, Point, Rect, Size, Sprite};

/// Only the part that the cels reach takes memory, however large the frame is said to be.
pub(super) fn compose(document: &Document, mut cels: Vec<Cel>, draft: &mut Draft) -> Result<Sprite, Error> {
    let frame = Size::new(document.header.width.into(), document.header.height.into());
    let area = cels.iter().map(|cel| document.rect(cel).intersection(frame.into())).fold(Rect::default(), Rect::union);
    cels.iter_mut().for_each(|cel| cel.corner = cel.corner - area.corner());
    let Picture { size, colors } = compose_group(document, &mut cels, area.size(), 0, draft)?;
    let image = Image::from_pixels(colors.into_iter().map(Color::to_pixel).collect(), size.width, size.height)?;
    Ok(Sprite::from(image).framed(area.corner(), frame))
}

/// Composes `cels`, which all lie in one group that is `depth` groups deep.
fn compose_group(
    document: &Document,
    cels: &mut [Cel],
    size: Size,
    depth: usize,
    draft: &mut Draft,
) -> Result<Picture, Error> {
    draft.spend(size.area())?;
    let mut picture = Picture { size, colors: vec![Color::TRANSPARENT; size.area() as usize] };
    let inner_group = |cel: &Cel| document.layers[cel.layer].groups.get(depth).copied();
    cels.sort_by_key(|cel| match inner_group(cel) {
        Some(group) => (group as i64, 0),
        None => (cel.layer as i64 + i64::from(cel.z_index), cel.z_index),
    });
    for run in cels.chunk_by_mut(|a, b| inner_group(a).is_some() && inner_group(a) == inner_group(b)) {
        if let Some(group) = inner_group(&run[0]).map(|group| &document.layers[group]) {
            picture.draw(
                &compose_group(document, run, size, depth + 1, draft)?,
                Point::ZERO,
                group.blend,
                group.opacity,
            );
        } else {
            let (cel, layer) = (&run[0], &document.layers[run[0].layer]);
            picture.draw(&document.picture(cel, draft)?, cel.corner, layer.blend, product(cel.opacity, layer.opacity));
        }
    }
    Ok(picture)
}

impl Picture {
    fn draw(&mut self, source: &Self, corner: Point, mode: BlendMode, opacity: u8) {
        let area = Rect::at(corner, source.size).intersection(self.size.into());
        if area.is_empty() {
            return;
        }
        let start = |picture: &Self, at: Point| at.y as usize * picture.size.width as usize + at.x as usize;
        for first in area.rows().map(|y| Point::new(area.x, y)) {
            let (from, to) = (start(source, first - corner), start(self, first));
            for (under, &over) in self.colors[to..][..area.width as usize].iter_mut().zip(&source.colors[from..]) {
                *under = blend(mode, *under, over, opacity);
            }
        }
    }
}
