//! Notices of a camera's changes.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

use crate::scene::Camera;

/// A change of the camera that a rig shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change {
    /// The camera as of the last notice.
    pub before: Camera,
    /// The camera now.
    pub after: Camera,
}

/// Names a listener, so that it can be [removed](super::Rig::remove_listener).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ListenerId(u64);

struct Listener {
    id: ListenerId,
    call: Box<dyn FnMut(&Change)>,
}

pub(super) struct Listeners {
    listeners: Vec<Listener>,
    added: u64,
    announced: Camera,
    pub is_silent: bool,
}

impl Listeners {
    pub fn new(camera: Camera) -> Self {
        Self { listeners: Vec::new(), added: 0, announced: camera, is_silent: false }
    }

    pub fn add(&mut self, call: Box<dyn FnMut(&Change)>) -> ListenerId {
        self.added += 1;
        let id = ListenerId(self.added);
        self.listeners.push(Listener { id, call });
        id
    }

    pub fn remove(&mut self, id: ListenerId) -> bool {
        self.listeners.extract_if(.., |listener| listener.id == id).count() > 0
    }

    /// Gives notice if `camera` is news.
    pub fn announce(&mut self, camera: Camera) {
        if !self.is_silent && camera != self.announced {
            let change = Change { before: core::mem::replace(&mut self.announced, camera), after: camera };
            self.listeners.iter_mut().for_each(|listener| (listener.call)(&change));
        }
    }
}

impl fmt::Debug for Listeners {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.listeners.iter().map(|listener| listener.id)).finish()
    }
}
