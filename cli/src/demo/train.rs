//! The train: its engine, steam and coaches, and the wagon that carries an LED sign.

use std::f64::consts::TAU;
use std::time::Duration;

use multiplane::scene::View;
use multiplane::scene::animation::Animation;
use multiplane::sign::{Dot, LedLook, LedStyle, Scroller};
use multiplane::text::FONT_5X7;
use multiplane::{Blend, Canvas, Color, Image, Paint, Point, Rate, Size, SizeError, Sprite, Transform, Vec2};

use super::paint::{chance, dither, drawing, picture};
use super::viaduct::RAILS;
use super::{LOOP, sway};

/// What the camera closes in on.
pub const FOCUS: Vec2 = Vec2::new(188.0, 119.0);
const ENGINE_X: i32 = 208;
const WAGON_X: i32 = 137;
const COACHES_X: [i32; 2] = [39, 88];
/// The height of every vehicle's picture.
const TALL: i32 = 24;

const MESSAGE: &str = "MULTIPLANE * SPRITES * TILE MAPS * FONTS * SIGNS * ";
const LEDS: Size = Size::new(64, 9);
const LED_PITCH: u32 = 4;

const PUFFS: u32 = 25;
const PUFF_LIFE: Duration = Duration::from_millis(2000);

const IRON: u32 = 0x17122f;
const STEEL: u32 = 0x4b3a72;
const BRASS: u32 = 0xf2a65a;
const RED: u32 = 0xb8384f;
const DARK_RED: u32 = 0x74254c;
const GLEAM: u32 = 0xf88f72;
const LAMP: u32 = 0xffe9a0;
const PALETTE: [(u8, u32); 8] = [
    (b'#', IRON),
    (b'-', STEEL),
    (b'b', BRASS),
    (b'r', RED),
    (b'd', DARK_RED),
    (b'*', GLEAM),
    (b'o', LAMP),
    (b'=', 0x2a2150),
];

const ENGINE: [&str; TALL as usize] = [
    "...................................bbbbbb.....",
    "...................................#####*.....",
    ".***************....................###*......",
    "#################...................###*......",
    "..drrrrrrrrrrrr*.........bb.........###*......",
    "..drbbbbrbbbbbr*...b....bbbo........###*......",
    "..drboobrbo#obr*...b....bbbb........###*.bbb..",
    "..drboobrb###br****b***bbbbbb**b***#####*#oo..",
    "..drboobrbo##brrrrrrbrrrrrrrrrrbrrr=-----#oo..",
    "..drbbbbrbbbbbrr****b**********b***=======#...",
    "#.drrrrrrrrrrrrrrrrrbrrrrrrrrrrbrrr========*..",
    "##drrrrrrrrrrrrrrrrrbrrrrrrrrrrbrrr========*b.",
    "##drrrbbbbbrrrrrddddbddddddddddbddd========*..",
    "##dddddddddddddrddddbddddddddddbddd#######-...",
    "##dddddddddddddd##########################....",
    "bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb..",
    "############################################-.",
    "..###############################-----*..#rr..",
    "..###############################=====-..#rdr.",
    "....#############################=====-..#rdrr",
    ".........................................#rdrd",
    ".........................................#####",
    "..............................................",
    "..............................................",
];

pub struct Train {
    /// Each with the x of its left end.
    vehicles: Vec<(i32, Animation)>,
    puff: Animation,
    beam: Sprite,
    sign: Sign,
}

impl Train {
    pub fn new() -> Result<Self, SizeError> {
        let mut vehicles = vec![(ENGINE_X, rolling(engine)), (WAGON_X, rolling(wagon))];
        vehicles.extend(COACHES_X.map(|x| (x, rolling(|turn| coach(x, turn)))));
        let puff = Animation::new((0..20).map(|frame| Sprite::from(puff(f64::from(frame) / 20.0))), PUFF_LIFE / 20);
        Ok(Self { vehicles, puff, beam: beam().into(), sign: Sign::new()? })
    }

    pub fn draw(&mut self, canvas: &mut Canvas, view: &View, time: Duration) {
        self.draw_steam(canvas, view, time);
        for (x, animation) in &self.vehicles {
            canvas.draw(animation.frame_at(time), view.place((*x, RAILS - TALL)), Paint::DEFAULT);
        }
        canvas.draw(&self.beam, view.place((ENGINE_X + 44, RAILS - TALL - 7)), Paint::blend(Blend::Add));
        self.sign.draw(canvas, view.place((WAGON_X + 3, RAILS - TALL + 7)), time);
    }

    fn draw_steam(&self, canvas: &mut Canvas, view: &View, time: Duration) {
        let gap = PUFF_LIFE / PUFFS;
        let newest = time.div_duration_f64(gap) as u32;
        for older in (0..PUFFS).rev() {
            let age = time - gap * newest + gap * older;
            // Puffs are told apart by their place in the loop.
            let puff = (newest as i32 - older as i32).rem_euclid(LOOP.div_duration_f64(gap).round() as i32);
            let share = age.div_duration_f64(PUFF_LIFE);
            let rise = share.sqrt() * (13.0 + 14.0 * chance(puff, 1)) + share * 3.0 * sway(time, 4, share);
            let corner =
                Vec2::new(f64::from(ENGINE_X + 26) - 150.0 * share.powf(1.25), f64::from(RAILS - TALL - 12) - rise);
            canvas.draw(self.puff.frame_at(age), view.place(corner), Paint::DEFAULT);
        }
    }
}

/// A scroller, shown as dots.
struct Sign {
    scroller: Scroller<'static>,
    look: LedLook,
    leds: Image,
    dots: Image,
}

impl Sign {
    fn new() -> Result<Self, SizeError> {
        let mut scroller = Scroller::new(MESSAGE, &FONT_5X7);
        scroller.speed = Rate::new(scroller.width() as f64 / LOOP.as_secs_f64()).unwrap_or(scroller.speed);
        (scroller.lit, scroller.unlit) = (Color::hex(0xffe070), Color::hex(0x35182a));
        let look = LedLook::new(
            LEDS,
            LedStyle {
                board: Color::hex(IRON),
                gap: 1,
                dot: Dot::Square,
                glow: 0.8,
                ..LedStyle::with_pitch(LED_PITCH)
            },
        )?;
        let dots = Image::new(look.size().width, look.size().height)?;
        Ok(Self { scroller, look, leds: Image::new(LEDS.width, LEDS.height)?, dots })
    }

    fn draw(&mut self, canvas: &mut Canvas, place: Transform, time: Duration) {
        self.scroller.draw(&mut self.leds.canvas(), time);
        self.look.draw(&mut self.dots.canvas(), &self.leds, (0, 0));
        canvas.draw(&self.dots, place * Transform::scale(1.0 / f64::from(LED_PITCH)), Paint::SMOOTH);
    }
}

/// A vehicle through one turn of its wheels.
fn rolling(paint: impl Fn(f64) -> Image) -> Animation {
    Animation::new((0..10).map(|frame| Sprite::from(paint(f64::from(frame) / 10.0 * TAU))), Duration::from_millis(40))
}

fn engine(turn: f64) -> Image {
    let mut engine = drawing(&ENGINE, &PALETTE);
    let canvas = &mut engine.canvas();
    for (x, radius) in [(7, 4), (17, 4), (27, 4), (37, 2)] {
        wheel(canvas, x, radius, turn);
    }
    let crank = (Transform::rotate(turn).apply((2.4, 0.0)) + Vec2::new(7.5, 19.5)).pixel();
    canvas.fill_rect((crank.x, crank.y, 21, 1), Color::hex(0xe6cfd8));
    engine
}

fn coach(seed: i32, turn: f64) -> Image {
    let mut coach = chassis(48, turn);
    let canvas = &mut coach.canvas();
    let mut block =
        |x: i32, y: i32, width: u32, height: u32, color| canvas.fill_rect((x, y, width, height), Color::hex(color));
    block(6, 3, 36, 1, GLEAM);
    block(1, 4, 46, 2, IRON);
    block(2, 6, 44, 8, RED);
    block(2, 14, 44, 1, BRASS);
    block(2, 15, 44, 3, DARK_RED);
    for x in (4..44).step_by(7) {
        block(x, 7, 5, 6, LAMP);
        block(x, 7, 5, 1, BRASS);
        if chance(x, seed) < 0.55 {
            block(x + 1, 9, 2, 2, DARK_RED);
            block(x + 1, 11, 3, 2, DARK_RED);
        }
    }
    coach
}

fn wagon(turn: f64) -> Image {
    let mut wagon = chassis(LEDS.width + 6, turn);
    let canvas = &mut wagon.canvas();
    canvas.fill_rect((1, 5, LEDS.width + 4, LEDS.height + 4), Color::hex(STEEL));
    canvas.fill_rect((1, 4, LEDS.width + 4, 1), Color::hex(GLEAM));
    canvas.fill_rect((2, 6, LEDS.width + 2, LEDS.height + 2), Color::hex(IRON));
    wagon
}

fn chassis(length: u32, turn: f64) -> Image {
    let mut chassis =
        picture(length + 1, TALL as u32, |at| if at.y == 18 { Color::hex(IRON) } else { Color::TRANSPARENT });
    let (canvas, end) = (&mut chassis.canvas(), length as i32 - 1);
    canvas.fill_rect((3, 19, length - 6, 1), Color::hex(IRON));
    for x in [6, 12, end - 12, end - 6] {
        wheel(canvas, x, 2, turn * 2.0);
    }
    chassis
}

fn wheel(canvas: &mut Canvas, x: i32, radius: i32, turn: f64) {
    let side = 2 * radius as u32 + 1;
    let wheel = picture(side, side, |at| {
        let from_hub = Transform::rotate(-turn).apply(at - Point::new(radius, radius));
        match f64::from(radius) + 0.45 - from_hub.length() {
            ..0.0 => Color::TRANSPARENT,
            ..1.1 => Color::hex(if radius > 2 { RED } else { IRON }),
            _ if from_hub.x.abs().min(from_hub.y.abs()) < 0.5 => Color::hex(if radius > 2 { DARK_RED } else { STEEL }),
            _ => Color::hex(IRON),
        }
    });
    canvas.blit(&wheel, (x - radius, TALL - side as i32));
}

/// A ball of steam that swells with its `age`, from 0 to 1, and is then eaten away from below.
fn puff(age: f64) -> Image {
    let radius = (2.0 + 8.0 * age.sqrt()).min(8.0) * (2.4 - 2.2 * age).min(1.0);
    picture(24, 24, |at| {
        let from_middle = (Vec2::from(at) - Vec2::splat(11.5)) / radius;
        let is_eaten = (from_middle - Vec2::new(-0.5, 0.6)).length() < (age - 0.55) * 2.6;
        match (from_middle - Vec2::new(0.3, -0.35)).length() + age * 0.3 {
            _ if from_middle.length() > 1.0 || is_eaten => Color::TRANSPARENT,
            ..0.95 => Color::hex(0xffe3cf),
            ..1.3 => Color::hex(0xf5b0b0),
            _ => Color::hex(0xcf86a8),
        }
    })
}

/// The headlamp's light, to be added.
fn beam() -> Image {
    picture(44, 30, |at| {
        let (along, across) = (f64::from(at.x), (f64::from(at.y) - 14.5).abs());
        let strength = if across < 1.0 + along * 0.17 { 1.0 - along / 44.0 } else { 0.0 };
        Color::hex(0xffb050).faded((strength * 4.0 + dither(at)).floor() / 9.0)
    })
}
