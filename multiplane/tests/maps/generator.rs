//! Random Tiled maps, for comparing with Tiled itself.

use std::fs;
use std::path::Path;

use multiplane::{Color, Image, Point};

/// Numbers that are the same on every run.
struct Dice(u64);

impl Dice {
    fn below(&mut self, end: u32) -> u32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as u32 % end
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }
}

/// Makes a map, and writes the files that it names.
pub struct Generator<'a> {
    dice: Dice,
    folder: &'a Path,
    orientation: &'static str,
    is_infinite: bool,
    /// If not, every pixel is opaque or cut out.
    pub is_translucent: bool,
}

impl<'a> Generator<'a> {
    pub fn new(seed: u64, folder: &'a Path) -> Self {
        let orientation = ["orthogonal", "isometric", "staggered", "hexagonal"][seed as usize % 4];
        Self {
            dice: Dice(seed),
            folder,
            orientation,
            is_infinite: seed / 12 % 3 == 1,
            is_translucent: seed / 4 % 3 == 1,
        }
    }

    pub fn map(&mut self) -> String {
        let (width, height) = self.dice.pick(&[(16, 16), (16, 8), (20, 16), (24, 8)]);
        let attributes = format!(
            r#"orientation="{}" tilewidth="{width}" tileheight="{height}" infinite="{}" renderorder="{}"
            staggeraxis="{}" staggerindex="{}" hexsidelength="{}""#,
            self.orientation,
            u8::from(self.is_infinite),
            self.dice.pick(&["right-down", "right-up", "left-down", "left-up"]),
            self.dice.pick(&["x", "y"]),
            self.dice.pick(&["odd", "even"]),
            self.dice.pick(&[2, 4, 6]),
        );
        let (sheet, collection) = (self.sheet(width, height), self.collection());
        let layers = self.tile_layer("") + &[0; 3].map(|depth| self.layer(depth)).concat();
        // Tiled 1.8 frames an infinite isometric map wrongly, except at this height.
        let rows = if self.is_infinite { 16 } else { 7 };
        format!(r#"<map width="9" height="{rows}" {attributes}>{sheet}{collection}{layers}</map>"#)
    }

    fn image(&mut self, width: u32, height: u32) -> String {
        let name = format!("{}.png", self.dice.0);
        let color = |_: Point| match self.dice.below(8) {
            0 => Color::TRANSPARENT,
            1 => Color::MAGENTA,
            2 | 3 if self.is_translucent => Color::hex(self.dice.below(1 << 24)).with_alpha(self.dice.below(256) as u8),
            _ => Color::hex(self.dice.below(1 << 24)),
        };
        Image::from_fn(width, height, color).unwrap().save(self.folder.join(&name)).unwrap();
        format!(r#"source="{name}" width="{width}" height="{height}""#)
    }

    /// Ids 1 to 12.
    fn sheet(&mut self, width: u32, height: u32) -> String {
        let (margin, spacing) = (self.dice.below(3), self.dice.below(3));
        let image = self.image(margin + 4 * (width + spacing), margin + 3 * (height + spacing));
        let key = self.dice.pick(&["", r#"trans="ff00ff""#]);
        let alignment = self.dice.pick(&["unspecified", "topleft", "center", "right", "bottom"]);
        let sheet = format!(
            r#"<tileset name="sheet" tilewidth="{width}" tileheight="{height}" margin="{margin}" spacing="{spacing}"
            objectalignment="{alignment}"><image {image} {key}/><tile id="2"><animation>
            <frame tileid="5" duration="100"/><frame tileid="7" duration="150"/></animation></tile></tileset>"#
        );
        fs::write(self.folder.join("sheet.tsx"), sheet).unwrap();
        r#"<tileset firstgid="1" source="sheet.tsx"/>"#.into()
    }

    /// Ids 13 to 15.
    fn collection(&mut self) -> String {
        let [x, y] = [(); 2].map(|()| self.dice.below(11) as i32 - 5);
        let tiles = [0, 1, 2].map(|id| {
            let [width, height] = [(); 2].map(|()| 4 + 2 * self.dice.below(18));
            format!(r#"<tile id="{id}"><image {}/></tile>"#, self.image(width, height))
        });
        let tiles = tiles.concat();
        format!(
            r#"<tileset firstgid="13" tilewidth="40" tileheight="40"><tileoffset x="{x}" y="{y}"/>{tiles}</tileset>"#
        )
    }

    /// An id up to `last`, with the first so many `flags` set at random.
    fn gid(&mut self, last: u32, flags: u32) -> u32 {
        (1 + self.dice.below(last)) | self.dice.below(1 << flags) << (32 - flags)
    }

    fn cells(&mut self, count: u32) -> String {
        let (last, flags) = (self.dice.pick(&[12, 15]), if self.orientation == "hexagonal" { 2 } else { 3 });
        let cell = |_| if self.dice.below(3) == 0 { 0 } else { self.gid(last, flags) }.to_string();
        (0..count).map(cell).collect::<Vec<_>>().join(",")
    }

    fn tile_data(&mut self) -> String {
        if !self.is_infinite {
            return self.cells(63);
        }
        let chunk = |(x, y)| format!(r#"<chunk x="{x}" y="{y}" width="16" height="16">{}</chunk>"#, self.cells(256));
        [(-16, -16), (0, -16), (16, 16)].map(chunk).concat()
    }

    fn tile_layer(&mut self, style: &str) -> String {
        format!(r#"<layer width="9" height="7" {style}><data encoding="csv">{}</data></layer>"#, self.tile_data())
    }

    fn object(&mut self) -> String {
        let (gid, x, y) = (self.gid(15, 2), self.dice.below(6) * 16, self.dice.below(6) * 16);
        format!(r#"<object gid="{gid}" x="{x}" y="{y}" rotation="{}"/>"#, self.dice.pick(&[0, 0, 90, 180]))
    }

    fn layer(&mut self, depth: u32) -> String {
        let (x, y) = self.dice.pick(&[(0, 0), (0, 0), (7, -3), (-12, 5)]);
        let mut style = format!(r#"offsetx="{x}" offsety="{y}" visible="{}""#, self.dice.below(8).min(1));
        if self.is_translucent {
            style += self.dice.pick(&["", r#" opacity="0.5""#, r#" opacity="0.83""#, r##" tintcolor="#ff9030""##]);
        }
        match self.dice.below(if depth < 2 { 6 } else { 5 }) {
            0..3 => self.tile_layer(&style),
            3 => {
                let (order, objects) =
                    (self.dice.pick(&["index", "topdown"]), [(); 8].map(|()| self.object()).concat());
                format!(r#"<objectgroup {style} draworder="{order}">{objects}</objectgroup>"#)
            }
            4 => {
                let (x, y, image) = (self.dice.below(2), self.dice.below(2), self.image(50, 21));
                format!(r#"<imagelayer {style} repeatx="{x}" repeaty="{y}"><image {image}/></imagelayer>"#)
            }
            _ => format!("<group {style}>{}{}</group>", self.layer(depth + 1), self.layer(depth + 1)),
        }
    }
}
