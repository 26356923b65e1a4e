//! Layers of many sprites, which cost only as much as is seen of them.

mod actor;
mod layer;
mod pool;
mod spatial;
mod watcher;

pub use actor::Actor;
pub use layer::{Order, SpriteLayer};
pub use spatial::ActorId;
pub use watcher::Watcher;
