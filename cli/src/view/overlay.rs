//! What the viewer writes over the map.

use std::mem;

use multiplane::formats::map::Map;
use multiplane::scene::Camera;
use multiplane::text::{Align, FrameGraph};
use multiplane::{Canvas, Color, Rect, Size, Vec2};

pub const CONTROLS: &str = "  drag, arrows  pan
  wheel, + -    zoom
  Q E           rotate
  F, 0          fit, reset
  D, S          depth, smooth
  1-9, click    toggle a layer
  Tab           toggle the overlay
  F12, F9       screenshot, GIF
  Esc           quit";

const SHADE: Color = Color::BLACK.with_alpha(160);
const DIM: Color = Color::hex(0x909090);
const ALARM: Color = Color::hex(0xb91c1c);
/// Of the debug font.
const CHARACTER: Size = Size::new(8, 13);
const MARGIN: i32 = 4;
const LIST_WIDTH: u32 = 24 * CHARACTER.width;

#[derive(Default)]
pub struct Overlay {
    pub is_hidden: bool,
    /// Why the map could not be read again. It shows even when the rest is hidden.
    pub error: Option<String>,
    pub graph: FrameGraph,
    mouse: Option<Vec2>,
}

impl Overlay {
    /// Notes where the mouse is, and says whether that changes the picture.
    pub fn point_at(&mut self, mouse: Option<Vec2>) -> bool {
        mem::replace(&mut self.mouse, mouse) != mouse && !self.is_hidden
    }

    /// The layer whose row in the list is at `position`.
    pub fn layer_at(&self, position: Vec2, map: &Map, frame: Size) -> Option<usize> {
        (0..map.layers().len()).find(|&index| !self.is_hidden && row(index, frame).contains(position.pixel()))
    }

    pub fn draw(&self, canvas: &mut Canvas, map: &Map, camera: &Camera, has_depth: bool) {
        let bottom = canvas.height() as i32;
        if !self.is_hidden {
            panel(canvas, &self.status(camera, has_depth), |_| 0, SHADE);
            panel(canvas, &CONTROLS.replace("\n  ", "\n")[2..], |height| bottom - height, SHADE);
            let corner = Vec2::from(canvas.size()) - Vec2::from(FrameGraph::SIZE);
            self.graph.draw(canvas, corner.pixel());
            for (index, layer) in map.layers().iter().enumerate() {
                let (row, color) = (row(index, canvas.size()), if layer.visible { Color::WHITE } else { DIM });
                let mark = if layer.visible { 'x' } else { ' ' };
                let mut canvas = canvas.sub(row);
                canvas.fill_rect(row.size(), SHADE);
                canvas.tinted_text(format_args!("{:2} [{mark}] {}", index + 1, layer.name), (0, 0), Align::Left, color);
            }
        }
        if let Some(error) = &self.error {
            let columns = (canvas.width() / CHARACTER.width).saturating_sub(1).max(1) as usize;
            let characters: Vec<_> = error.chars().collect();
            let lines: Vec<_> = characters.chunks(columns).map(String::from_iter).collect();
            panel(canvas, &lines.join("\n"), |height| bottom - height, ALARM);
        }
    }

    fn status(&self, camera: &Camera, has_depth: bool) -> String {
        let Camera { center, zoom, rotation, .. } = *camera;
        let pointer = self.mouse.map(|mouse| camera.to_world(mouse).pixel());
        format!(
            "center  {:.0},{:.0}\nzoom    {zoom:.2}{}\nrotate  {:.0}\npointer {}",
            center.x,
            center.y,
            if has_depth { " with depth" } else { "" },
            rotation.to_degrees(),
            pointer.map_or(String::new(), |pointer| format!("{},{}", pointer.x, pointer.y)),
        )
    }
}

/// A layer's place in the list, which fills columns from the top right corner.
fn row(index: usize, frame: Size) -> Rect {
    let height = CHARACTER.height + 2;
    let rows = (frame.height.saturating_sub(FrameGraph::SIZE.height) / height).max(1) as usize;
    let x = frame.width as i32 - (index / rows + 1) as i32 * LIST_WIDTH as i32;
    Rect::new(x, (index % rows) as i32 * height as i32, LIST_WIDTH, height)
}

/// Lines on a box at the left edge, whose `top` may depend on its height.
fn panel(canvas: &mut Canvas, text: &str, top: impl Fn(i32) -> i32, color: Color) {
    let columns = text.lines().map(|line| line.chars().count()).max().unwrap_or(0);
    let size = Size::new(columns as u32 * CHARACTER.width, text.lines().count() as u32 * CHARACTER.height);
    let top = top(size.height as i32 + 2 * MARGIN) + MARGIN;
    canvas.fill_rect(Rect::new(MARGIN, top, size.width, size.height).inflated(MARGIN), color);
    canvas.text(text, (MARGIN, top), Align::Left);
}
