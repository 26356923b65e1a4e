//! The JSON that Aseprite exports beside a sheet, in its hash and its array form.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::draft::{Draft, Tag};
use crate::formats::reference::resolve;
use crate::formats::{Error, file, json};
use crate::scene::animation::{Direction, Slice};
use crate::{Flip, Image, ImageView, Paint, Point, Rect, Size, Sprite, limits};

#[derive(Deserialize)]
pub(super) struct JsonSheet {
    #[serde(deserialize_with = "frames_in_order")]
    frames: Vec<Frame>,
    #[serde(default)]
    meta: Meta,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    frame: JsonRect,
    /// Whether it lies in the sheet turned clockwise, as other packers may leave it.
    #[serde(default)]
    rotated: bool,
    /// Where a trimmed frame lies in the whole one.
    sprite_source_size: Option<JsonPoint>,
    source_size: Option<JsonSize>,
    duration: Option<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    image: Option<String>,
    frame_tags: Vec<FrameTag>,
    slices: Vec<JsonSlice>,
}

#[derive(Deserialize)]
struct FrameTag {
    name: String,
    from: usize,
    to: usize,
    #[serde(default, with = "JsonDirection")]
    direction: Direction,
    /// A number, in quotes.
    repeat: Option<String>,
}

#[derive(Deserialize)]
#[serde(remote = "Direction", rename_all = "lowercase")]
enum JsonDirection {
    Forward,
    Reverse,
    PingPong,
    #[serde(rename = "pingpong_reverse")]
    PingPongReverse,
}

#[derive(Deserialize)]
struct JsonSlice {
    name: String,
    keys: Vec<SliceKey>,
}

#[derive(Deserialize)]
struct SliceKey {
    frame: usize,
    bounds: JsonRect,
    center: Option<JsonRect>,
    pivot: Option<JsonPoint>,
}

#[derive(Clone, Copy, Deserialize)]
struct JsonPoint {
    x: i32,
    y: i32,
}

#[derive(Clone, Copy, Deserialize)]
struct JsonSize {
    w: u32,
    h: u32,
}

#[derive(Clone, Copy, Deserialize)]
struct JsonRect {
    x: i32,
    y: i32,
    w: u32,
    h: u32,
}

impl JsonPoint {
    fn point(self) -> Point {
        Point::new(self.x, self.y)
    }
}

impl JsonRect {
    fn rect(self) -> Rect {
        Rect::new(self.x, self.y, self.w, self.h)
    }
}

impl Frame {
    fn flip(&self) -> Flip {
        Flip { diagonal: self.rotated, vertical: self.rotated, horizontal: false }
    }

    /// Where it lies in the sheet.
    fn packed(&self) -> Rect {
        let upright = self.frame.rect();
        Rect::at(upright.corner(), self.flip().apply_to_size(upright.size()))
    }

    fn whole_size(&self) -> Size {
        self.source_size.map_or(self.frame.rect().size(), |size| Size::new(size.w, size.h))
    }

    /// Turns it back, and restores what was trimmed.
    fn unpack(&self, packed: ImageView) -> Result<Sprite, Error> {
        let (size, corner) = (self.whole_size(), self.sprite_source_size.map_or(Point::ZERO, JsonPoint::point));
        if !self.rotated && size == packed.size() && corner == Point::ZERO {
            return Ok(Sprite::new(packed));
        }
        let mut whole = Image::new(size.width, size.height)?;
        whole.canvas().draw(packed, corner, Paint::flip(self.flip()));
        Ok(whole.into())
    }
}

impl JsonSheet {
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        let sheet: Self = serde_json::from_str(file::as_utf8(bytes)?).map_err(json::error)?;
        Error::check_limit("frames", sheet.frames.len() as u64, limits::SPRITE_FRAMES as u64)?;
        Ok(sheet)
    }

    /// The image of the sheet at `path`. Older versions name it by its path on the artist's
    /// machine, so it is looked for beside the sheet too.
    pub fn image_beside(&self, path: &Path) -> PathBuf {
        let Some(name) = &self.meta.image else { return path.with_extension("png") };
        let named = resolve(path, name);
        if named.is_file() { named } else { resolve(path, name.rsplit(['/', '\\']).next().unwrap_or_default()) }
    }

    pub fn cut(self, image: ImageView) -> Result<Draft, Error> {
        let mut draft = Draft::new();
        self.frames.iter().try_for_each(|frame| draft.spend(frame.whole_size().area()))?;
        for (index, frame) in self.frames.iter().enumerate() {
            if !Rect::from(image.size()).encloses(frame.packed()) {
                return Err(Error::invalid(format!("frame {index} reaches outside the {} image", image.size())));
            }
            let duration = Duration::from_millis(frame.duration.unwrap_or(100).into());
            draft.frames.push((frame.unpack(image.crop(frame.packed()))?, duration));
        }
        for FrameTag { name, from, to, direction, repeat } in self.meta.frame_tags {
            let passes = repeat.map_or(Ok(0), |count| count.parse());
            let passes = passes.map_err(|error| Error::invalid(format!("the repeat of the tag {name:?}: {error}")))?;
            draft.tags.push(Tag { name, frames: from..=to, direction, passes });
        }
        for JsonSlice { name, keys } in self.meta.slices {
            let name = Arc::<str>::from(name);
            for SliceKey { frame, bounds, center, pivot } in keys {
                let (center, pivot) = (center.map(JsonRect::rect), pivot.map(JsonPoint::point));
                draft.slices.push(Slice { name: name.clone(), frame, rect: bounds.rect(), center, pivot });
            }
        }
        Ok(draft)
    }
}

/// An array of frames, or an object of them in the file's order. Tools that tidy JSON sort its keys,
/// so names that differ only in their last number go by that number.
fn frames_in_order<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Frame>, D::Error> {
    struct Frames;

    impl<'de> Visitor<'de> for Frames {
        type Value = Vec<Frame>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("an array or an object of frames")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Vec<Frame>, A::Error> {
            std::iter::from_fn(|| array.next_element().transpose()).collect()
        }

        fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Vec<Frame>, A::Error> {
            let mut frames: Vec<(String, Frame)> =
                std::iter::from_fn(|| object.next_entry().transpose()).collect::<Result<_, _>>()?;
            let series = |name| numbered(name).map(|(series, _)| series);
            if frames.windows(2).all(|pair| series(&pair[0].0).is_some_and(|it| Some(it) == series(&pair[1].0))) {
                frames.sort_by_key(|(name, _)| numbered(name).map(|(_, number)| number));
            }
            Ok(frames.into_iter().map(|(_, frame)| frame).collect())
        }
    }

    input.deserialize_any(Frames)
}

/// What stands before and after the last number in a name, and that number.
fn numbered(name: &str) -> Option<([&str; 2], u64)> {
    let end = name.rfind(|c: char| c.is_ascii_digit())? + 1;
    let before = name[..end].trim_end_matches(|c: char| c.is_ascii_digit());
    Some(([before, &name[end..]], name[before.len()..end].parse().ok()?))
}
