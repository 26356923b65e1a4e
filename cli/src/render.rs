//! `multiplane render`: a picture of a map, or a flight through it.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, ensure};
use multiplane::formats::map::{Loader, Map};
use multiplane::scene::rig::Pose;
use multiplane::scene::{Camera, ZoomMode};
use multiplane::{Bounds, Color, Sampling, Size, Transform, Vec2};

use crate::output::{self, Show};
use crate::{messages, values};

/// How long a flight takes if no length is given.
const FLIGHT: Duration = Duration::from_secs(4);

#[derive(clap::Args)]
#[command(after_help = "Examples:
  multiplane render level.tmx -o level.png
  multiplane render world.ldtk --level Cave --zoom 2 -o cave.png
  multiplane render level.tmx --size 640x360 --center 320,400 --to-center 1900,400 --seconds 3 -o fly.gif")]
pub struct Args {
    #[command(flatten)]
    map: MapArgs,
    /// The time of the first frame, for animated tiles
    #[arg(long, value_name = "S", default_value = "0", value_parser = values::seconds)]
    time: Duration,
    #[command(flatten)]
    camera: CameraArgs,
    #[command(flatten)]
    output: output::Args,
}

/// Which map, and how it looks.
#[derive(clap::Args)]
pub struct MapArgs {
    /// A Tiled map (.tmx, .tmj, .json) or an LDtk project (.ldtk)
    #[arg(value_name = "MAP")]
    pub path: PathBuf,
    /// The level of an LDtk project [default: the first]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Show only this layer or group, even if it is hidden (repeatable)
    #[arg(long, value_name = "NAME")]
    show_layer: Vec<String>,
    /// Hide this layer or group (repeatable)
    #[arg(long, value_name = "NAME")]
    hide_layer: Vec<String>,
    /// The colour behind the layers [default: the map's, else transparent]
    #[arg(long, value_name = "COLOR")]
    background: Option<Color>,
    /// Zoom as if the camera travelled: near layers grow faster than far ones
    #[arg(long)]
    pub depth: bool,
    /// Smooth what is scaled or turned
    #[arg(long)]
    pub smooth: bool,
    /// Negate the parallax origin, as Tiled's editor does from version 1.11 on
    #[arg(long)]
    mirror_origin: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Camera")]
struct CameraArgs {
    /// Look through a camera of this size, with parallax [default: the whole map, without]
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: Option<Size>,
    /// The point of the map in the middle of the picture [default: the map's middle]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = values::position)]
    center: Option<Vec2>,
    /// The picture's pixels to one of the map's
    #[arg(long, value_name = "Z", default_value = "1", allow_hyphen_values = true, value_parser = values::positive)]
    zoom: f64,
    /// Turn the camera clockwise
    #[arg(long, value_name = "DEG", default_value = "0", allow_hyphen_values = true, value_parser = values::angle)]
    rotate: f64,
    /// Fly to this point by the last frame, in 4 seconds if no length is given
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = values::position)]
    to_center: Option<Vec2>,
    /// Fly to this zoom
    #[arg(long, value_name = "Z", allow_hyphen_values = true, value_parser = values::positive)]
    to_zoom: Option<f64>,
    /// Fly to this angle
    #[arg(long, value_name = "DEG", allow_hyphen_values = true, value_parser = values::angle)]
    to_rotate: Option<f64>,
    /// Scroll each layer by whole pixels
    #[arg(long)]
    snap: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let mut map = self.map.load()?;
        self.output.check_spares(map.files())?;
        if self.camera.size.is_none() {
            map.disable_parallax();
        }
        let mut camera = self.camera.start(&map).with_context(|| self.map.path.display().to_string())?;
        camera.sampling = self.map.smooth.then_some(Sampling::Smooth);
        let start = Pose::from(camera);
        let end = self.camera.end(start);

        let name = self.map.path.file_stem().unwrap_or_default().to_string_lossy();
        let length = if start == end { map.period() } else { Some(FLIGHT) };
        let show = Show { length, ..Show::still(&name, camera.viewport.size()) };
        let frames = self.output.frame_count(&show);
        self.output.play(show, |canvas, moment| {
            start.lerp(end, moment.progress(frames)).apply(&mut camera);
            canvas.in_parallel(|canvas| map.draw(canvas, &camera, self.time.saturating_add(moment.time)));
        })
    }
}

impl MapArgs {
    /// Reads the map, applies the options, and tells of what will not be drawn.
    pub fn load(&self) -> anyhow::Result<Map> {
        let loader = Loader::new().with_mirrored_origin(self.mirror_origin);
        let mut map = self.level.iter().fold(loader, |loader, level| loader.with_level(level)).load(&self.path)?;
        self.choose_layers(&mut map)?;
        map.set_background(self.background.or(map.background()));
        if self.depth {
            map.set_zoom_mode(ZoomMode::Depth);
        }
        let note = |note: &str| messages::tell(format_args!("{}: {note}", self.path.display()));
        if let (None, [first, others @ ..]) = (&self.level, map.levels())
            && !others.is_empty()
        {
            note(&format!("showing {first}; --level also takes {}", others.join(", ")));
        }
        map.warnings().iter().for_each(|warning| note(warning));
        Ok(map)
    }

    fn choose_layers(&self, map: &mut Map) -> anyhow::Result<()> {
        let select = |name: &String| {
            let selected = map.select(name);
            let mut names: Vec<_> = map.layers().iter().map(|layer| layer.name.as_str()).collect();
            names.dedup();
            let path = self.path.display();
            ensure!(!selected.is_empty(), "{path}: no layer is called \"{name}\": there are {}", names.join(", "));
            Ok(selected)
        };
        let mut visible: Vec<bool> =
            map.layers().iter().map(|layer| layer.visible && self.show_layer.is_empty()).collect();
        for name in &self.show_layer {
            // A group keeps the layers in it as they are, unless none would show.
            let selected = select(name)?;
            let is_hidden = selected.iter().all(|&index| !map.layers()[index].visible);
            selected.into_iter().for_each(|index| visible[index] |= is_hidden || map.layers()[index].visible);
        }
        for name in &self.hide_layer {
            select(name)?.into_iter().for_each(|index| visible[index] = false);
        }
        map.layers_mut().iter_mut().zip(visible).for_each(|(layer, visible)| layer.visible = visible);
        Ok(())
    }
}

impl CameraArgs {
    fn start(&self, map: &Map) -> anyhow::Result<Camera> {
        let size = match self.size {
            Some(size) => size,
            None => self.whole_size(map)?,
        };
        // The middle is rounded for zoom 1. A whole map has to be centred exactly at any zoom.
        let middle = if self.size.is_some() { map.camera(size).center } else { Bounds::from(map.bounds()).center() };
        let camera = Camera::new(size).with_center(self.center.unwrap_or(middle));
        Ok(camera.with_zoom(self.zoom).with_rotation(self.rotate).with_snap(self.snap))
    }

    fn end(&self, start: Pose) -> Pose {
        Pose {
            center: self.to_center.unwrap_or(start.center),
            zoom: self.to_zoom.unwrap_or(start.zoom),
            rotation: self.to_rotate.unwrap_or(start.rotation),
        }
    }

    /// The size of the whole map, zoomed and turned.
    fn whole_size(&self, map: &Map) -> anyhow::Result<Size> {
        let turned = (Transform::rotate(self.rotate) * Transform::scale(self.zoom)).apply_to_bounds(map.bounds());
        let [width, height] = <[f64; 2]>::from(turned.size().snapped()).map(|side| (side as u32).max(1));
        let size = Size::new(width, height);
        let fits =
            width.max(height) <= multiplane::limits::IMAGE_SIDE && size.area() <= multiplane::limits::IMAGE_PIXELS;
        ensure!(fits, "the whole map is {size}, too large for one picture: give a --size, or a smaller --zoom");
        Ok(size)
    }
}
