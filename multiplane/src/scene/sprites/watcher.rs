//! Which actors come near the view, and which leave it.

use alloc::vec::Vec;

use super::{ActorId, SpriteLayer};
use crate::scene::Region;

/// Tells which actors of one layer came into or left a margin round the view, so that a game can
/// wake those and put these to sleep or recycle them.
///
/// ```
/// # use multiplane::{Image, Sprite};
/// # let sprite = Sprite::from(Image::new(16, 16)?);
/// use multiplane::scene::Camera;
/// use multiplane::scene::sprites::{Actor, SpriteLayer, Watcher};
///
/// let mut enemies = SpriteLayer::default();
/// let bat = enemies.insert(Actor::new(sprite, (340, 90)));
/// let mut watcher = Watcher::new(32.0);
/// watcher.update(&enemies, Camera::new((320, 180)).region());
/// assert_eq!(watcher.entered(), [bat]);
/// # Ok::<(), multiplane::SizeError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Watcher {
    /// How far beyond the view it looks, in the layer's pixels.
    pub margin: f64,
    inside: Vec<ActorId>,
    before: Vec<ActorId>,
    entered: Vec<ActorId>,
    left: Vec<ActorId>,
}

impl Watcher {
    /// A watcher that has seen nothing yet.
    pub fn new(margin: f64) -> Self {
        Self { margin, ..Self::default() }
    }

    /// Looks at `layer` again. `seen` is what the camera [shows](crate::scene::View::region) of it.
    pub fn update(&mut self, layer: &SpriteLayer, seen: Region) {
        let Self { inside, before, entered, left, .. } = self;
        let watched = seen.inflated(self.margin);
        core::mem::swap(inside, before);
        inside.clear();
        layer.actors.search(watched.bounds(), |id, actor, _| {
            if watched.overlaps(actor.bounds()) {
                inside.push(id);
            }
        });
        inside.sort_unstable();
        entered.clear();
        entered.extend(difference(inside, before));
        left.clear();
        left.extend(difference(before, inside).filter(|&id| layer.get(id).is_some()));
    }

    /// The actors that were within the margin at the last update, oldest first.
    pub fn inside(&self) -> &[ActorId] {
        &self.inside
    }

    /// Those of them that were not at the update before.
    pub fn entered(&self) -> &[ActorId] {
        &self.entered
    }

    /// The actors that were within the margin at the update before, and are now elsewhere in the layer.
    pub fn left(&self) -> &[ActorId] {
        &self.left
    }
}

/// Those of `ids` that are not among `others`. Both are sorted.
fn difference(ids: &[ActorId], others: &[ActorId]) -> impl Iterator<Item = ActorId> {
    let mut others = others.iter().peekable();
    ids.iter().copied().filter(move |id| {
        while others.next_if(|&other| other < id).is_some() {}
        others.peek() != Some(&id)
    })
}
