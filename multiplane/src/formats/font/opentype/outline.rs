//! Filling outlines, and finding the size at which a pixel font's squares are pixels.

use skrifa::instance::{LocationRef, Size as Em};
use skrifa::metrics::GlyphMetrics;
use skrifa::outline::{DrawSettings, HintingInstance, OutlineGlyphCollection, OutlinePen, SmoothMode, Target};
use skrifa::{FontRef, GlyphId, MetadataProvider};
use zeno::{Command, Mask, Scratch, Vector};

use super::{Baked, Edges};
use crate::formats::Error;
use crate::formats::font::check;
use crate::text::Metrics;
use crate::{Image, Point, Size};

/// An outline, with y down.
#[derive(Default)]
struct Path {
    commands: Vec<Command>,
    /// The points of the commands, controls too.
    points: Vec<Vector>,
    has_curve_or_slope: bool,
}

impl Path {
    fn point(&mut self, x: f32, y: f32) -> Vector {
        self.points.push(Vector::new(x, -y));
        Vector::new(x, -y)
    }
}

impl OutlinePen for Path {
    fn move_to(&mut self, x: f32, y: f32) {
        let to = self.point(x, y);
        self.commands.push(Command::MoveTo(to));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.has_curve_or_slope |= self.points.last().is_some_and(|from| from.x != x && from.y != -y);
        let to = self.point(x, y);
        self.commands.push(Command::LineTo(to));
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.has_curve_or_slope = true;
        let command = Command::QuadTo(self.point(cx, cy), self.point(x, y));
        self.commands.push(command);
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.has_curve_or_slope = true;
        let command = Command::CurveTo(self.point(cx0, cy0), self.point(cx1, cy1), self.point(x, y));
        self.commands.push(command);
    }

    fn close(&mut self) {
        self.commands.push(Command::Close);
    }
}

/// What a sample of a font's outlines shows.
#[derive(Clone, Copy)]
pub(super) struct Survey {
    /// For a pixel font, the pixels in its em.
    pub native_size: Option<f32>,
}

impl Survey {
    /// `None` if the font has no outlines, or only empty ones.
    pub fn of(face: &FontRef, characters: &[(char, GlyphId)]) -> Option<Self> {
        const SAMPLE: usize = 64;
        let outlines = face.outline_glyphs();
        let paths = characters.iter().filter(|(character, _)| *character > ' ').filter_map(|&(_, id)| {
            let mut path = Path::default();
            outlines.get(id)?.draw(DrawSettings::unhinted(Em::unscaled(), LocationRef::default()), &mut path).ok()?;
            (path.points.len() > 2).then_some(path)
        });
        let paths: Vec<Path> = paths.take(SAMPLE).collect();
        let em = f32::from(face.metrics(Em::unscaled(), LocationRef::default()).units_per_em);
        let corners: Vec<f32> = paths.iter().flat_map(|path| &path.points).flat_map(|at| [at.x, at.y]).collect();
        let is_square = paths.iter().all(|path| !path.has_curve_or_slope);
        (!paths.is_empty() && em > 0.0).then(|| Self { native_size: native_size(em, &corners).filter(|_| is_square) })
    }
}

/// The smallest size at which every corner is on a pixel's. A pixel is a whole number of units, or
/// else a whole share of the em, with each corner rounded to a unit.
fn native_size(em: f32, corners: &[f32]) -> Option<f32> {
    const LARGEST: u8 = 64;
    fn common_divisor(a: u32, b: u32) -> u32 {
        if b == 0 { a } else { common_divisor(b, a % b) }
    }
    let exact = em / corners.iter().map(|corner| corner.abs() as u32).fold(0, common_divisor) as f32;
    let is_on_grid = |size: &f32| {
        let pixel = em / size;
        corners.iter().all(|corner| (corner - (corner / pixel).round() * pixel).abs() <= (pixel / 16.0).min(1.0))
    };
    Some(exact)
        .filter(|size| (4.0..=LARGEST.into()).contains(size))
        .or_else(|| (4..=LARGEST).map(f32::from).find(is_on_grid))
}

pub(super) struct Baker<'a> {
    face: &'a FontRef<'a>,
    outlines: OutlineGlyphCollection<'a>,
    widths: GlyphMetrics<'a>,
    hinting: Option<HintingInstance>,
    size: f32,
    edges: Edges,
    /// The last glyph's, kept for their memory.
    path: Path,
    scratch: Scratch,
    coverage: Vec<u8>,
}

impl<'a> Baker<'a> {
    pub fn new(face: &'a FontRef<'a>, size: f32, edges: Option<Edges>, survey: Survey) -> Self {
        let is_on_grid =
            survey.native_size.is_some_and(|native| (size / native - (size / native).round()).abs() < 1e-3);
        let edges = edges.unwrap_or(if is_on_grid { Edges::Hard } else { Edges::Smooth });
        let (outlines, em, location) = (face.outline_glyphs(), Em::new(size), LocationRef::default());
        let target = if edges == Edges::Hard { Target::Mono } else { SmoothMode::Light.into() };
        // Hinting would only move squares that are already on the grid.
        let hinting = (!is_on_grid).then(|| HintingInstance::new(&outlines, em, location, target).ok()).flatten();
        let widths = face.glyph_metrics(em, location);
        Self {
            face,
            outlines,
            widths,
            hinting,
            size,
            edges,
            path: Path::default(),
            scratch: Scratch::new(),
            coverage: Vec::new(),
        }
    }

    pub fn metrics(&self) -> Metrics {
        let scaled = self.face.metrics(Em::new(self.size), LocationRef::default());
        let rows = |length: f32| i32::from(length.round() as i16);
        let (ascent, height) = (rows(scaled.ascent), rows(scaled.ascent - scaled.descent));
        Metrics { ascent, descent: height - ascent, line_height: height + rows(scaled.leading.max(0.0)) }
    }

    /// Refuses at once a size at which the glyphs would pass the limit.
    pub fn check_total(&self, characters: &[(char, GlyphId)]) -> Result<(), Error> {
        let widths: f32 = characters.iter().filter_map(|&(_, id)| self.widths.advance_width(id)).sum();
        check::font_size(characters.len(), (widths * self.size * 0.75) as u64)
    }

    pub fn bake(&mut self, id: GlyphId) -> Result<Option<Baked>, Error> {
        let Some(outline) = self.outlines.get(id) else { return Ok(None) };
        let settings = match &self.hinting {
            Some(hinting) => DrawSettings::hinted(hinting, false),
            None => DrawSettings::unhinted(Em::new(self.size), LocationRef::default()),
        };
        let Self { path, scratch, coverage, .. } = self;
        path.commands.clear();
        path.points.clear();
        let adjusted = outline
            .draw(settings, path)
            .map_err(|error| Error::invalid(format_args!("the outline of glyph {}: {error}", id.to_u32())))?;
        let advance = adjusted.advance_width.or(self.widths.advance_width(id)).unwrap_or(0.0).round() as i32;

        let bounds = zeno::Bounds::from_points(&path.points);
        let (corner, end) = (bounds.min.floor(), bounds.max.ceil());
        let size = check::glyph_size(Size::new((end.x - corner.x) as u32, (end.y - corner.y) as u32))?;
        if size.is_empty() {
            return Ok(Some(Baked { image: Image::default(), offset: Point::ZERO, advance }));
        }
        coverage.clear();
        coverage.resize(size.area() as usize, 0);
        Mask::with_scratch(&path.commands[..], scratch)
            .offset(corner * -1.0)
            .size(size.width, size.height)
            .render_into(coverage, None);
        let pixel = |coverage: u8| match self.edges {
            Edges::Hard => u32::MAX * u32::from(coverage >= 128),
            Edges::Smooth => u32::from(coverage) * 0x0101_0101,
        };
        let image = Image::from_pixels(coverage.iter().copied().map(pixel).collect(), size.width, size.height)?;
        Ok(Some(Baked { image, offset: Point::new(corner.x as i32, corner.y as i32), advance }))
    }
}
