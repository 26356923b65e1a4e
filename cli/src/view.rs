//! `multiplane view`: a map in a window, to move round in while it is being edited.

mod overlay;
mod watch;

use std::collections::BTreeMap;
use std::io;
use std::time::Duration;

use multiplane::formats::map::Map;
use multiplane::scene::rig::Rig;
use multiplane::scene::{Camera, ZoomMode};
use multiplane::screen::{App, Game, Input, Key, Scaling};
use multiplane::{Canvas, Color, Sampling, Size, Vec2};

use self::overlay::Overlay;
use self::watch::Watch;
use crate::output::{self, Show};
use crate::render::MapArgs;
use crate::values;

const BACKDROP: Color = Color::hex(0x202028);
const ZOOM_A_NOTCH: f64 = 1.25;
const NOTCHES_A_SECOND: f64 = 8.0;
const PIXELS_A_SECOND: f64 = 600.0;
const RADIANS_A_SECOND: f64 = 1.2;
const DIGITS: [Key; 9] = {
    use Key::*;
    [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9]
};

#[derive(clap::Args)]
#[command(after_help = format!("The map is read again whenever it or one of its files is saved.

Controls:
{}

Example:
  multiplane view level.tmx", overlay::CONTROLS))]
pub struct Args {
    #[command(flatten)]
    map: MapArgs,
    /// The size that the window opens at
    #[arg(long, value_name = "WxH", default_value = "1024x640", value_parser = values::size)]
    size: Size,
    #[command(flatten)]
    timing: output::Timing,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let map = self.map.load()?;
        let name = self.map.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let fps = self.timing.fps.unwrap_or(output::USUAL_FPS);
        let mut viewer = Viewer::new(self.map, map, self.size, self.timing.frames_asked(fps));
        match App::new(&name, self.size).with_fps(fps).with_scaling(Scaling::Resize).run(&mut viewer) {
            Err(error) if error.kind() == io::ErrorKind::NotConnected => {
                crate::messages::tell(format_args!("{error}, so this is only a picture"));
                let draw = |canvas: &mut Canvas, time| viewer.map.draw(canvas, &viewer.rig.camera(), time);
                output::Args::from(self.timing).play(Show::still(&name, self.size), |to, moment| draw(to, moment.time))
            }
            outcome => Ok(outcome?),
        }
    }
}

/// The map's middle, at the largest whole zoom that shows all of it, or else at 1.
fn home(map: &Map, size: Size, is_smooth: bool) -> Camera {
    let mut fitted = Camera::new(size);
    fitted.fit(map.bounds());
    let camera = map.camera(size).with_zoom_limits(1.0 / 256.0, 256.0).with_zoom(fitted.zoom.floor().max(1.0));
    Camera { sampling: is_smooth.then_some(Sampling::Smooth), ..camera }
}

struct Viewer {
    args: MapArgs,
    map: Map,
    watch: Watch,
    rig: Rig,
    overlay: Overlay,
    /// What the user has shown and hidden, which outlasts a reload.
    visibility: BTreeMap<LayerKey, bool>,
    is_animated: bool,
    has_changed: bool,
    steps_left: Option<u64>,
}

/// A layer's name, and how many layers before it have the same.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct LayerKey(String, usize);

impl LayerKey {
    fn of(map: &Map, index: usize) -> Self {
        let name = &map.layers()[index].name;
        Self(name.clone(), map.layers()[..index].iter().filter(|layer| layer.name == *name).count())
    }
}

impl Viewer {
    fn new(args: MapArgs, map: Map, size: Size, steps_left: Option<u64>) -> Self {
        Self {
            watch: Watch::new(map.files()),
            rig: Rig::new(home(&map, size, args.smooth)),
            overlay: Overlay::default(),
            visibility: BTreeMap::new(),
            is_animated: map.period().is_some(),
            has_changed: true,
            steps_left,
            args,
            map,
        }
    }

    /// A map that cannot be read, such as one that is half saved, leaves the last good one.
    fn reload(&mut self) {
        match self.args.load() {
            Ok(map) => {
                self.watch.add(map.files());
                (self.map, self.overlay.error) = (map, None);
            }
            Err(error) => {
                self.watch.add_files_of(&error);
                self.overlay.error = Some(format!("{error:#}"));
            }
        }
    }

    fn steer(&mut self, input: &Input) {
        let (seconds, middle) = (input.dt().as_secs_f64(), Vec2::from(input.size()) * 0.5);
        self.rig.edit(|camera| camera.viewport = input.size().into());
        if input.held(Key::MouseLeft) || input.held(Key::MouseMiddle) {
            self.rig.pan(input.mouse_motion());
        }
        let arrows = Vec2::new(input.axis(Key::Left, Key::Right), input.axis(Key::Up, Key::Down));
        self.rig.pan(-arrows * PIXELS_A_SECOND * seconds);
        let keys = input.axis(Key::Minus, Key::Equal) + input.axis(Key::NumpadSubtract, Key::NumpadAdd);
        self.rig.edit(|camera| {
            camera.set_zoom(camera.zoom * ZOOM_A_NOTCH.powf(keys * NOTCHES_A_SECOND * seconds));
            camera.rotation += input.axis(Key::Q, Key::E) * RADIANS_A_SECOND * seconds;
        });
        if input.wheel() != 0.0 {
            self.rig.zoom_about(input.mouse().unwrap_or(middle), ZOOM_A_NOTCH.powf(input.wheel()));
        }
    }

    /// Acts on the keys that do one thing a press, and says whether there was one.
    fn obey(&mut self, input: &Input) -> bool {
        let clicked = input.mouse().filter(|_| input.pressed(Key::MouseLeft));
        let layer = DIGITS.iter().position(|&digit| input.pressed(digit));
        let layer = layer.or_else(|| self.overlay.layer_at(clicked?, &self.map, input.size()));
        let layer = layer.filter(|&index| index < self.map.layers().len());
        if let Some(index) = layer {
            self.visibility.insert(LayerKey::of(&self.map, index), !self.map.layers()[index].visible);
        }
        let mut is_obeyed = layer.is_some();
        let mut on = |key: Key| input.pressed(key).then(|| is_obeyed = true).is_some();
        self.args.depth ^= on(Key::D);
        self.args.smooth ^= on(Key::S);
        self.overlay.is_hidden ^= on(Key::Tab);
        if on(Key::F) {
            self.rig.edit(|camera| camera.fit(self.map.bounds()));
        }
        if on(Key::Digit0) {
            self.rig.edit(|camera| *camera = home(&self.map, input.size(), self.args.smooth));
        }
        if on(Key::Escape) {
            self.steps_left = Some(0);
        }
        is_obeyed
    }

    fn apply_choices(&mut self) {
        for index in 0..self.map.layers().len() {
            if let Some(&is_visible) = self.visibility.get(&LayerKey::of(&self.map, index)) {
                self.map.layers_mut()[index].visible = is_visible;
            }
        }
        self.rig.edit(|camera| camera.sampling = self.args.smooth.then_some(Sampling::Smooth));
        self.is_animated = self.map.period().is_some();
    }
}

impl Game for Viewer {
    fn update(&mut self, input: &Input) {
        self.steps_left = self.steps_left.map(|steps| steps - 1);
        if self.has_changed {
            self.overlay.graph.push(input.frame_time());
        }
        let (camera, had_depth) = (self.rig.camera(), self.args.depth);
        self.steer(input);
        let is_obeyed = self.obey(input);
        if self.args.depth != had_depth {
            self.map.set_zoom_mode(if self.args.depth { ZoomMode::Depth } else { ZoomMode::Flat });
        }
        let is_saved = self.watch.has_changed(input.time());
        if is_saved {
            self.reload();
        }
        if is_obeyed || is_saved {
            self.apply_choices();
        }
        let is_pointed = self.overlay.point_at(input.mouse());
        self.has_changed = is_obeyed || is_saved || is_pointed || self.is_animated || self.rig.camera() != camera;
    }

    fn draw(&mut self, canvas: &mut Canvas, time: Duration) {
        let (map, camera) = (&self.map, self.rig.camera());
        canvas.in_parallel(|canvas| {
            canvas.clear(BACKDROP);
            map.draw(canvas, &camera, time);
        });
        self.overlay.draw(canvas, map, &camera, self.args.depth);
    }

    fn has_changed(&self) -> bool {
        self.has_changed
    }

    fn is_over(&self) -> bool {
        self.steps_left == Some(0)
    }
}
