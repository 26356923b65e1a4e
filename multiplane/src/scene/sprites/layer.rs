//! A layer of actors.

use core::time::Duration;

use super::pool::Pool;
use super::spatial::SpatialHash;
use super::{Actor, ActorId};
use crate::scene::View;
use crate::{Bounds, Canvas, Paint, Vec2};

/// The order in which actors of one [`z`](Actor::z) are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Order {
    /// The newest is in front.
    #[default]
    Inserted,
    /// The one whose position is lowest on the layer is in front, as in a top-down game. Of two at
    /// one height, to a 256th of a pixel, the newer is.
    ByY,
}

/// Any number of [`Actor`]s, indexed by place: a frame or a query costs what it finds, not what is there.
///
/// ```
/// # use multiplane::{Image, Paint, Sprite};
/// # let (mut image, sprite) = (Image::new(320, 180)?, Sprite::from(Image::new(16, 32)?));
/// # let (mut canvas, time) = (image.canvas(), std::time::Duration::ZERO);
/// use multiplane::scene::sprites::{Actor, Order, SpriteLayer};
/// use multiplane::scene::{Camera, animation::Animation};
///
/// let tree = Animation::from(sprite);
/// let mut forest = SpriteLayer::new(Order::ByY);
/// let oak = forest.insert(Actor::new(&tree, (40, 90)).with_anchor((0.5, 1.0)));
/// forest.update(oak, |oak| oak.rotation = 0.1);
/// if let Some(view) = Camera::new((320, 180)).view(1.0) {
///     forest.draw(&mut canvas, &view, Paint::DEFAULT, time);
/// }
/// # Ok::<(), multiplane::SizeError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct SpriteLayer {
    /// The order of drawing.
    pub order: Order,
    pub(super) actors: SpatialHash,
    queues: Pool<Rank>,
}

/// An actor's place in the order of drawing.
#[derive(Clone, Copy)]
struct Rank {
    depth: i64,
    id: ActorId,
}

impl Rank {
    /// One number compares without branches.
    #[inline]
    fn key(&self) -> i128 {
        i128::from(self.depth) << 64 | i128::from(self.id.serial)
    }
}

impl SpriteLayer {
    /// An empty layer.
    pub fn new(order: Order) -> Self {
        Self { order, ..Self::default() }
    }

    /// The number of actors.
    pub fn len(&self) -> usize {
        self.actors.len()
    }

    /// Whether there are no actors.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Adds an actor.
    pub fn insert(&mut self, actor: Actor) -> ActorId {
        self.actors.insert(actor)
    }

    /// Takes an actor out, if it is still there.
    pub fn remove(&mut self, id: ActorId) -> Option<Actor> {
        self.actors.remove(id)
    }

    /// An actor, if it is still there.
    pub fn get(&self, id: ActorId) -> Option<&Actor> {
        self.actors.get(id)
    }

    /// Changes an actor, if it is still there.
    pub fn update<R>(&mut self, id: ActorId, change: impl FnOnce(&mut Actor) -> R) -> Option<R> {
        self.actors.update(id, change)
    }

    /// Changes every actor.
    pub fn update_all(&mut self, mut change: impl FnMut(ActorId, &mut Actor)) {
        self.retain(|id, actor| {
            change(id, actor);
            true
        });
    }

    /// Changes every actor, and removes those for which `keep` gives `false`.
    pub fn retain(&mut self, keep: impl FnMut(ActorId, &mut Actor) -> bool) {
        self.actors.retain(keep);
    }

    /// Every actor, in no set order.
    pub fn iter(&self) -> impl Iterator<Item = (ActorId, &Actor)> {
        self.actors.iter()
    }

    /// The smallest box round all the actors, or `None` if there are none. It looks at each of them.
    pub fn bounds(&self) -> Option<Bounds> {
        self.iter().map(|(_, actor)| actor.bounds()).reduce(Bounds::union)
    }

    /// Calls `visit` for each actor whose [box](Actor::bounds) overlaps `area`, in no set order.
    pub fn for_each_in<'a>(&'a self, area: impl Into<Bounds>, mut visit: impl FnMut(ActorId, &'a Actor)) {
        let area = area.into();
        self.actors.search(area, |id, actor, _| {
            if actor.bounds().overlaps(area) {
                visit(id, actor);
            }
        });
    }

    /// The frontmost actor that shows a pixel at `point` of the layer.
    pub fn pick(&self, point: impl Into<Vec2>, time: Duration) -> Option<ActorId> {
        let (point, mut front) = (point.into(), None);
        self.actors.search(Bounds::at(point, Vec2::ZERO), |id, actor, _| {
            if actor.is_hit(point, time) {
                front = front.max(Some((self.rank(id, actor).key(), id)));
            }
        });
        front.map(|(_, id)| id)
    }

    /// Draws the actors as they are at `time`. The bytes are those of [drawing](Actor::draw) each in its turn.
    pub fn draw(&self, canvas: &mut Canvas, view: &View, paint: Paint, time: Duration) {
        let mut canvas = canvas.clip(view.viewport());
        let clip = Bounds::from(canvas.clip_rect()).corners().map(|corner| view.to_layer(corner));
        let Some(area) = Bounds::around(clip).filter(|_| !canvas.clip_rect().is_empty()) else { return };
        // Snapping moves an actor by less than this.
        let (area, region) = (area.inflated(1.0), view.region().inflated(1.0));
        let is_unturned = view.transform().x_axis.y == 0.0;
        self.queues.lend(|queue| {
            self.actors.search(area, |id, actor, reach| {
                if actor.visible && (is_unturned || region.overlaps(reach)) {
                    queue.push(self.rank(id, actor));
                }
            });
            queue.sort_unstable_by_key(Rank::key);
            draw_in_order(queue.iter().filter_map(|rank| self.get(rank.id)), &mut canvas, view, paint, time);
        });
    }

    #[inline]
    fn rank(&self, id: ActorId, actor: &Actor) -> Rank {
        const HALF_LEVEL: i64 = 1 << 46;
        let height = match self.order {
            Order::Inserted => 0,
            Order::ByY => ((actor.position.y * 256.0) as i64).clamp(-HALF_LEVEL, HALF_LEVEL - 1),
        };
        Rank { depth: i64::from(actor.z) * 2 * HALF_LEVEL + height, id }
    }
}

/// Draws each run of actors that need only a blit as one batch.
fn draw_in_order<'a>(
    mut actors: impl Iterator<Item = &'a Actor>,
    canvas: &mut Canvas,
    view: &View,
    paint: Paint,
    time: Duration,
) {
    if !(view.transform().is_translation() && paint.is_plain_over()) {
        return actors.for_each(|actor| actor.draw(canvas, view, paint, time));
    }
    let sampling = view.paint(paint).sampling;
    loop {
        let mut other = None;
        let blits = actors.by_ref().map_while(|actor| {
            let blit = actor.as_blit(view, sampling, time);
            other = blit.is_none().then_some(actor);
            blit
        });
        canvas.blit_all(blits);
        let Some(other) = other else { return };
        other.draw(canvas, view, paint, time);
    }
}

impl Extend<Actor> for SpriteLayer {
    fn extend<I: IntoIterator<Item = Actor>>(&mut self, actors: I) {
        self.actors.extend(actors.into_iter());
    }
}

impl FromIterator<Actor> for SpriteLayer {
    fn from_iter<I: IntoIterator<Item = Actor>>(actors: I) -> Self {
        let mut layer = Self::default();
        layer.extend(actors);
        layer
    }
}
