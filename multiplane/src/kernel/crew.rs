//! Threads that each take a part of a frame.
//!
//! A frame can take less time than a pool needs to pass it to a worker and wake its caller again. Here the caller draws
//! too, and takes back a part whose helper is late. A part goes to the same helper in each frame, so its pixels stay in
//! that core's cache, and nothing is allocated.

use std::panic::{self, AssertUnwindSafe};
use std::ptr;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Release};
use std::sync::atomic::{AtomicBool, AtomicPtr};
use std::thread::{self, Thread};

/// The times that a waiting thread looks again before it sleeps: about as long as waking would take.
const PATIENCE: u32 = 100;

/// A thread, and the job that it has been offered but has not taken yet.
pub(crate) struct Helper {
    /// `None` if the system had no thread to spare. Then every offer is taken back.
    thread: OnceLock<Option<Thread>>,
    offer: AtomicPtr<Job<'static>>,
}

/// It lies on the stack of its `owner`, who leaves it alone from when it is taken until it is done.
struct Job<'a> {
    work: &'a mut (dyn FnMut() + Send),
    outcome: thread::Result<()>,
    is_done: AtomicBool,
    owner: Thread,
}

/// The helpers that make the caller's threads as many as rayon's pool has.
pub(crate) fn helpers() -> &'static [Helper] {
    static HELPERS: [Helper; 63] = [const { Helper::new() }; _];
    let wanted = &HELPERS[..HELPERS.len().min(rayon::current_num_threads() - 1)];
    wanted.iter().for_each(Helper::start);
    wanted
}

impl Helper {
    pub const fn new() -> Self {
        Self { thread: OnceLock::new(), offer: AtomicPtr::new(ptr::null_mut()) }
    }

    /// Gives it a thread, unless it has one.
    pub fn start(&'static self) {
        let spawn = || thread::Builder::new().name("multiplane".into()).spawn(|| serve(&self.offer));
        self.thread.get_or_init(|| Some(spawn().ok()?.thread().clone()));
    }

    /// Runs `here` on this thread, and `there` on the helper if that is free in time. A panic of either goes on
    /// from here, once both have ended.
    pub fn join(&self, here: impl FnOnce(), there: &mut (dyn FnMut() + Send)) {
        let mut job = Job { work: there, outcome: Ok(()), is_done: AtomicBool::new(false), owner: thread::current() };
        let shared = (&raw mut job).cast::<Job<'static>>();
        let is_offered = self.offer.compare_exchange(ptr::null_mut(), shared, AcqRel, Acquire).is_ok();
        if let Some(Some(thread)) = self.thread.get() {
            thread.unpark();
        }
        // The job must outlive the helper's use of it, even if this panics.
        let outcome = panic::catch_unwind(AssertUnwindSafe(here));
        let is_taken = is_offered && self.offer.compare_exchange(shared, ptr::null_mut(), AcqRel, Acquire).is_err();
        if is_taken {
            // SAFETY: the job is alive, and only its flag is touched.
            wait_until(|| unsafe { (*shared).is_done.load(Acquire) });
        }
        if let Err(panic) = outcome.and(job.outcome) {
            panic::resume_unwind(panic);
        }
        if !is_taken {
            (job.work)();
        }
    }
}

fn serve(offer: &AtomicPtr<Job<'static>>) {
    loop {
        wait_until(|| !offer.load(Acquire).is_null());
        let job = offer.swap(ptr::null_mut(), AcqRel);
        if job.is_null() {
            continue;
        }
        // SAFETY: its owner can no longer take it back, and so keeps it and what it borrows until it is done.
        let owner = unsafe {
            let (work, owner) = (&mut *(*job).work, (*job).owner.clone());
            (*job).outcome = panic::catch_unwind(AssertUnwindSafe(work));
            (*job).is_done.store(true, Release);
            owner
        };
        owner.unpark();
    }
}

/// Whoever makes `is_ready` true must then unpark this thread.
fn wait_until(is_ready: impl Fn() -> bool) {
    let mut patience = PATIENCE;
    while !is_ready() {
        match patience.checked_sub(1) {
            Some(less) => {
                patience = less;
                thread::yield_now();
            }
            None => thread::park(),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    fn started() -> &'static Helper {
        let helper = Box::leak(Box::new(Helper::new()));
        helper.start();
        helper
    }

    #[test]
    fn each_job_runs_once_whoever_else_wants_the_helper() {
        let helper = started();
        let count = || {
            let [mut here, mut nested, mut there] = [0; 3];
            for _ in 0..1000 {
                helper.join(|| helper.join(|| here += 1, &mut || nested += 1), &mut || there += 1);
            }
            [here, nested, there]
        };
        thread::scope(|scope| {
            let callers = [(); 3].map(|()| scope.spawn(count));
            assert_eq!(callers.map(|caller| caller.join().unwrap()), [[1000; 3]; 3]);
        });
    }

    #[test]
    fn a_panic_reaches_the_caller_once_both_jobs_have_ended() {
        let (helper, both_started) = (started(), Barrier::new(2));
        for panicking in [0, 1, 0] {
            let mut ended = [false; 2];
            let job = |index: usize, has_ended: &mut bool| {
                both_started.wait();
                assert_ne!(index, panicking);
                thread::sleep(std::time::Duration::from_millis(5));
                *has_ended = true;
            };
            let [here, there] = &mut ended;
            let outcome = panic::catch_unwind(AssertUnwindSafe(|| helper.join(|| job(0, here), &mut || job(1, there))));
            assert!(outcome.is_err() && ended[1 - panicking]);
        }
    }
}
