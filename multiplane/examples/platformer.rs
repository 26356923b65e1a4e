//! A small, whole platformer: a Tiled level, an animated hero, a following camera, a score and a
//! title screen. Run with the arrows, and jump with Space.
//!
//! Its files are compiled in, so the same program runs in a browser. Open `assets/level.tmx` in Tiled
//! to change the level: the classes of its tiles and objects say what they do.

use std::error::Error;
use std::time::Duration;

use multiplane::filter::Halo;
use multiplane::formats::map::Map;
use multiplane::scene::animation::Animation;
use multiplane::scene::rig::{Follow, Rig, Shake};
use multiplane::scene::sprites::Actor;
use multiplane::scene::{Camera, Layer, TileLayer, View};
use multiplane::screen::{App, Game, Input, Key};
use multiplane::text::{Align, FONT_8X8, Font, FontStyle, Layout, TextStyle};
use multiplane::{Bounds, Canvas, Color, Flip, Image, Paint, Point, Size, Sprite, Transform, Vec2};

const SCREEN: Size = Size::new(320, 180);
const CELL: f64 = 16.0;
/// The depth at which the water has the fox.
const DROWNED: f64 = 16.0 * CELL;
const INK: Color = Color::hex(0x2b1d3a);
const GOLD: Color = Color::hex(0xffd84a);

// Speeds are in pixels a step, and there are 60 steps a second.
const GRAVITY: f64 = 0.25;
const RUN: f64 = 1.9;
const JUMP: f64 = 5.2;
const SPRING: f64 = 7.8;
/// The steps by which a jump may come too late after a ledge, or too early before a landing.
const GRACE: u32 = 6;

const LEVEL_FILES: &[(&str, &[u8])] = &[
    ("level.tmx", include_bytes!("assets/level.tmx")),
    ("tiles.png", include_bytes!("assets/tiles.png")),
    ("sky.png", include_bytes!("assets/sky.png")),
    ("clouds.png", include_bytes!("assets/clouds.png")),
    ("mountains.png", include_bytes!("assets/mountains.png")),
    ("hills.png", include_bytes!("assets/hills.png")),
    ("woods.png", include_bytes!("assets/woods.png")),
];

fn main() -> Result<(), Box<dyn Error>> {
    let (art, level) = (Art::load()?, Map::from_memory("level.tmx", LEVEL_FILES)?);
    let world = World::new(level.clone(), &art);
    Ok(App::new("Fox Trot", SCREEN).run(FoxTrot { art, level, world, screen: Screen::Title })?)
}

struct Art {
    idle: Animation,
    run: Animation,
    rise: Animation,
    fall: Animation,
    slime: Animation,
    font: Font,
    title: Layout,
    cheer: Layout,
}

impl Art {
    fn load() -> Result<Self, Box<dyn Error>> {
        let fox = Sprite::sheet(&Image::decode(include_bytes!("assets/fox.png"))?, (16, 16));
        let slime = Sprite::sheet(&Image::decode(include_bytes!("assets/slime.png"))?, (16, 16));
        let clip = |frames: &[Sprite], millis| Animation::new(frames.to_vec(), Duration::from_millis(millis));

        let outlined = FontStyle { outline: Some(Halo::outline(INK, 1)), ..FontStyle::PLAIN };
        let fiery = FontStyle { gradient: Some([Color::hex(0xfff2a0), Color::hex(0xf0742c)]), ..outlined };
        let plain = FONT_8X8.to_font()?;
        let headline = plain.styled(&fiery)?;
        let headline = TextStyle::new(&headline).with_scale(3).with_align(Align::Center);
        Ok(Self {
            idle: clip(&fox[0..2], 450),
            run: clip(&fox[2..6], 80),
            rise: fox[6].clone().into(),
            fall: fox[7].clone().into(),
            slime: clip(&slime, 250),
            font: plain.styled(&outlined)?,
            title: Layout::markup("[wave=1]FOX TROT", &headline)?,
            cheer: Layout::markup("[wave=1]HOME AT LAST", &headline)?,
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Screen {
    Title,
    Playing,
    Won,
}

struct FoxTrot {
    art: Art,
    /// The level with all its coins, to start again from.
    level: Map,
    world: World,
    screen: Screen,
}

impl Game for FoxTrot {
    fn update(&mut self, input: &Input) {
        let goes_on = [Key::Enter, Key::Space, Key::MouseLeft].into_iter().any(|key| input.pressed(key));
        self.world.update(input, &self.art, self.screen == Screen::Playing);
        match self.screen {
            Screen::Title if goes_on => self.screen = Screen::Playing,
            Screen::Playing if self.world.reached("goal").is_some() => self.screen = Screen::Won,
            Screen::Won if input.pressed(Key::Enter) => {
                (self.world, self.screen) = (World::new(self.level.clone(), &self.art), Screen::Title);
            }
            _ => {}
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, time: Duration) {
        self.world.draw(canvas, time);

        let text = TextStyle::new(&self.art.font);
        let (score, clock) = (format!("SCORE {:05}", self.world.score), format!("TIME {}", self.world.clock.as_secs()));
        if self.screen != Screen::Title {
            canvas.write(&score, (6, 6), &text.with_color(GOLD));
            canvas.write(&clock, (314, 6), &text.with_align(Align::Right));
        }
        let (headline, prompt) = match self.screen {
            Screen::Title => (&self.art.title, "Arrows run, Space jumps"),
            Screen::Won => (&self.art.cheer, "Well run!"),
            Screen::Playing => return,
        };
        let text = text.with_align(Align::Center);
        canvas.draw_plane(&headline.at(time), (160, 30), Paint::DEFAULT);
        canvas.write(prompt, (160, 68), &text);
        if time.subsec_millis() < 700 {
            canvas.write("PRESS ENTER", (160, 84), &text.with_color(GOLD));
        }
    }
}

struct World {
    map: Map,
    rig: Rig,
    fox: Body,
    slimes: Vec<Body>,
    sparks: Vec<Spark>,
    checkpoint: Vec2,
    steps_since_ground: u32,
    steps_since_jump_key: u32,
    /// The steps for which slimes still do no harm.
    shield: u32,
    score: u32,
    clock: Duration,
}

impl World {
    fn new(map: Map, art: &Art) -> Self {
        let places = |class| map.objects().filter(move |object| object.class == class).map(|object| object.position);
        let checkpoint = places("start").next().unwrap_or_default();
        let slimes = places("slime").map(|at| Body::new(&art.slime, at, 9.0, -0.4)).collect();

        let area = ground(&map).map(TileLayer::bounds).unwrap_or_default();
        let follow =
            Follow::smooth(Duration::from_millis(110)).with_dead_zone((16, 56)).with_look_ahead((0.4, 0.0), 40.0);
        let mut rig = Rig::new(Camera::new(SCREEN).with_snap(true)).with_bounds(area).with_follow(follow);
        rig.follow(checkpoint);
        rig.catch_up();
        Self {
            map,
            rig,
            fox: Body::new(&art.idle, checkpoint, 14.0, 0.0),
            slimes,
            sparks: Vec::new(),
            checkpoint,
            steps_since_ground: 0,
            steps_since_jump_key: GRACE,
            shield: 0,
            score: 0,
            clock: Duration::ZERO,
        }
    }

    fn update(&mut self, input: &Input, art: &Art, is_playing: bool) {
        if is_playing {
            self.clock += input.dt();
            self.steer(input);
        } else {
            self.fox.velocity.x = 0.0;
        }
        self.fox.step(&self.map);
        self.touch_tiles();
        self.move_slimes();
        self.checkpoint = self.reached("checkpoint").unwrap_or(self.checkpoint);
        self.sparks.retain_mut(Spark::step);
        self.shield = self.shield.saturating_sub(1);
        self.fox.actor.visible = self.shield % 8 < 5;

        let animation = match self.fox.velocity {
            Vec2 { y: ..0.0, .. } => &art.rise,
            _ if !self.fox.is_grounded => &art.fall,
            Vec2 { x: -0.3..0.3, .. } => &art.idle,
            _ => &art.run,
        };
        self.fox.actor.play(animation, input.time());
        self.rig.follow(self.fox.actor.position);
        self.rig.update(input.dt());
    }

    fn steer(&mut self, input: &Input) {
        let (fox, jump_keys) = (&mut self.fox, [Key::Space, Key::Up, Key::W]);
        fox.velocity.x += (input.arrows().x * RUN - fox.velocity.x) * if fox.is_grounded { 0.25 } else { 0.14 };

        let wants_jump = jump_keys.into_iter().any(|key| input.pressed(key));
        self.steps_since_jump_key = if wants_jump { 0 } else { self.steps_since_jump_key + 1 };
        self.steps_since_ground = if fox.is_grounded { 0 } else { self.steps_since_ground + 1 };
        if self.steps_since_jump_key < GRACE && self.steps_since_ground < GRACE {
            (self.steps_since_jump_key, self.steps_since_ground, fox.velocity.y) = (GRACE, GRACE, -JUMP);
        }
        // Letting go cuts a jump short.
        if fox.velocity.y < 0.0 && jump_keys.into_iter().any(|key| input.released(key)) {
            fox.velocity.y /= 2.0;
        }
    }

    fn touch_tiles(&mut self) {
        for cell in cells(self.fox.bounds()) {
            if let Some(coins) = self.map.layer_mut("coins").and_then(Layer::tiles_mut)
                && coins.get(cell).is_some()
            {
                coins.set(cell, None);
                self.score += 10;
                self.sparks.extend(Spark::burst(Vec2::from(cell) * CELL + Vec2::splat(CELL / 2.0), GOLD));
            }
        }
        // Spikes and springs fill only the lower half of their cell.
        let feet = self.fox.actor.position - Vec2::new(0.0, 0.5);
        match class(&self.map, (feet / CELL).pixel()).filter(|_| feet.y % CELL > CELL / 2.0) {
            Some("spring") if self.fox.velocity.y >= 0.0 => self.fox.velocity.y = -SPRING,
            Some("spikes") => self.hurt(),
            _ if feet.y > DROWNED => self.hurt(),
            _ => {}
        }
    }

    fn move_slimes(&mut self) {
        for slime in &mut self.slimes {
            let speed = slime.velocity.x;
            slime.step(&self.map);
            let ahead = ((slime.actor.position + Vec2::new(speed.signum() * 6.0, 1.0)) / CELL).pixel();
            if class(&self.map, ahead).is_none() || class(&self.map, ahead - Point::new(0, 1)).is_some() {
                slime.velocity.x = -speed;
            }
        }
        let Some(met) = self.slimes.iter().position(|slime| slime.bounds().overlaps(self.fox.bounds())) else { return };
        if self.fox.velocity.y > 0.0 {
            self.sparks.extend(Spark::burst(self.slimes.remove(met).bounds().center(), Color::hex(0xc85ad0)));
            self.rig.shake(Shake::new(2.0, Duration::from_millis(150)));
            self.fox.velocity.y = -JUMP * 0.8;
            self.score += 50;
        } else if self.shield == 0 {
            self.hurt();
        }
    }

    fn hurt(&mut self) {
        (self.fox.actor.position, self.fox.velocity) = (self.checkpoint, Vec2::ZERO);
        (self.shield, self.score) = (90, self.score.saturating_sub(30));
        self.sparks.extend(Spark::burst(self.fox.bounds().center(), Color::WHITE));
        self.rig.shake(Shake::new(5.0, Duration::from_millis(350)));
        self.rig.flash(Color::WHITE, Duration::from_millis(350));
    }

    /// The foot of the area of that class which the fox is in.
    fn reached(&self, class: &str) -> Option<Vec2> {
        let mut areas = self.map.objects().filter(|object| object.class == class).map(|object| object.bounds());
        areas.find(|area| area.overlaps(self.fox.bounds())).map(|area| Vec2::new(area.center().x, area.max.y))
    }

    fn draw(&self, canvas: &mut Canvas, time: Duration) {
        let camera = self.rig.camera();
        let (behind, in_front) = self.map.layers().split_at(self.map.layer_index("actors").unwrap_or(0));
        canvas.draw_layers(behind, &camera, time);
        if let Some(view) = camera.view(1.0) {
            for body in self.slimes.iter().chain([&self.fox]) {
                body.actor.draw(canvas, &view, Paint::DEFAULT, time);
            }
            self.sparks.iter().for_each(|spark| spark.draw(canvas, &view));
        }
        canvas.draw_layers(in_front, &camera, time);
        self.rig.draw_overlay(canvas);
    }
}

fn ground(map: &Map) -> Option<&TileLayer> {
    map.layer("ground")?.tiles()
}

/// The class that Tiled gives the ground's tile in `cell`. The level's ends are walls.
fn class(map: &Map, cell: Point) -> Option<&str> {
    let ground = ground(map)?;
    if !ground.extent().columns().contains(&cell.x) {
        return Some("solid");
    }
    Some(&map.tile_info(ground.get(cell)?)?.class)
}

fn cells(area: Bounds) -> impl Iterator<Item = Point> {
    let cells = Bounds { min: area.min / CELL, max: area.max / CELL }.pixels();
    cells.rows().flat_map(move |y| cells.columns().map(move |x| Point::new(x, y)))
}

/// Something that falls, and that the ground stops. Its position is between its feet.
struct Body {
    actor: Actor,
    height: f64,
    velocity: Vec2,
    is_grounded: bool,
}

impl Body {
    const HALF_WIDTH: f64 = 5.0;

    fn new(animation: &Animation, at: Vec2, height: f64, speed: f64) -> Self {
        let actor = Actor::new(animation, at).with_anchor((0.5, 1.0));
        Self { actor, height, velocity: Vec2::new(speed, 0.0), is_grounded: true }
    }

    fn bounds(&self) -> Bounds {
        Bounds::at(
            self.actor.position - Vec2::new(Self::HALF_WIDTH, self.height),
            (2.0 * Self::HALF_WIDTH, self.height),
        )
    }

    /// Moves along one axis and then the other, and backs out of what it hits.
    fn step(&mut self, map: &Map) {
        let Vec2 { x: across, y: down } = self.velocity;
        if across.abs() > 0.1 {
            self.actor.flip = if across < 0.0 { Flip::HORIZONTAL } else { Flip::NONE };
        }
        self.actor.position.x += across;
        if let Some(wall) = cells(self.bounds()).find(|&cell| class(map, cell) == Some("solid")) {
            let side = if across > 0.0 { -Self::HALF_WIDTH } else { CELL + Self::HALF_WIDTH };
            (self.actor.position.x, self.velocity.x) = (f64::from(wall.x) * CELL + side, 0.0);
        }

        let (feet_before, down) = (self.actor.position.y, (down + GRAVITY).min(6.0));
        (self.actor.position.y, self.velocity.y) = (feet_before + down, down);
        let hit = cells(self.bounds()).find(|&cell| match class(map, cell) {
            // A plank stops only what comes from above.
            Some("plank") => feet_before <= f64::from(cell.y) * CELL,
            class => class == Some("solid"),
        });
        self.is_grounded = hit.is_some() && down > 0.0;
        if let Some(cell) = hit {
            let side = if self.is_grounded { 0.0 } else { CELL + self.height };
            (self.actor.position.y, self.velocity.y) = (f64::from(cell.y) * CELL + side, 0.0);
        }
    }
}

struct Spark {
    position: Vec2,
    velocity: Vec2,
    color: Color,
    steps_left: u32,
}

impl Spark {
    fn burst(position: Vec2, color: Color) -> impl Iterator<Item = Self> {
        (0..10).map(move |spark| {
            let velocity = Transform::rotate(f64::from(spark) * 2.4).apply((0.8 + f64::from(spark % 3) * 0.4, 0.0));
            Self { position, velocity: velocity - Vec2::new(0.0, 1.0), color, steps_left: 18 + spark }
        })
    }

    /// Tells whether it is still alight.
    fn step(&mut self) -> bool {
        self.velocity.y += GRAVITY / 2.0;
        self.position += self.velocity;
        self.steps_left -= 1;
        self.steps_left > 0
    }

    fn draw(&self, canvas: &mut Canvas, view: &View) {
        let (Point { x, y }, side) = (view.to_screen(self.position).pixel(), 1 + self.steps_left / 10);
        canvas.fill_rect((x, y, side, side), self.color);
    }
}
