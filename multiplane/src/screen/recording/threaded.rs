//! A screen on a thread of its own, so that one frame is drawn while the last is encoded.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::{self, JoinHandle};
use std::{io, panic};

use super::{already_ended, copy_into};
use crate::screen::{Pace, Screen};
use crate::{Image, ImageView};

/// The frames that may wait their turn.
const QUEUE: usize = 2;

pub(super) struct Threaded<S>(Option<Worker<S>>);

struct Worker<S> {
    frames: SyncSender<Image>,
    spares: Receiver<Image>,
    thread: JoinHandle<io::Result<S>>,
}

impl<S: Screen + Send + 'static> Threaded<S> {
    pub(super) fn new(mut screen: S) -> Self {
        let (frames, queue) = mpsc::sync_channel::<Image>(QUEUE);
        let (done, spares) = mpsc::sync_channel(QUEUE + 2);
        let thread = thread::spawn(move || {
            for frame in queue {
                if screen.show(frame.view())?.is_break() || done.send(frame).is_err() {
                    break;
                }
            }
            Ok(screen)
        });
        Self(Some(Worker { frames, spares, thread }))
    }
}

impl<S: Screen> Screen for Threaded<S> {
    fn show(&mut self, frame: ImageView) -> io::Result<ControlFlow<()>> {
        let worker = self.0.as_ref().ok_or_else(already_ended)?;
        let mut copy = worker.spares.try_recv().unwrap_or_default();
        copy_into(&mut copy, frame);
        if worker.frames.send(copy).is_ok() {
            return Ok(ControlFlow::Continue(()));
        }
        // The thread has ended early, and knows why.
        self.finish().map(ControlFlow::Break)
    }

    fn pace(&self) -> Pace {
        Pace::Recorded
    }

    fn finish(&mut self) -> io::Result<()> {
        let Worker { frames, spares: _kept_until_joined, thread } = self.0.take().ok_or_else(already_ended)?;
        drop(frames);
        thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload))?.finish()
    }
}

/// Waits for the frame in hand, so that the process never ends in the middle of a file.
impl<S> Drop for Threaded<S> {
    fn drop(&mut self) {
        if let Some(Worker { frames, spares, thread }) = self.0.take() {
            drop((frames, spares));
            // The run was given up, so its outcome is of no use.
            let _ = thread.join();
        }
    }
}
