//! The threads on which rapier steps.
//!
//! Its solver's threads wait for each other within a step, so they cannot be the kernel's workers,
//! which may be busy. They are started only once they are worth it, and end with the instance.

use std::thread::{self, JoinHandle};

use keel::Result;

use crate::dimension::rapier::rayon::{self, ThreadPool, ThreadPoolBuilder};

/// Below this many awake bodies, waking other threads costs more than it saves.
const BODIES_FOR_A_POOL: usize = 1000;
/// The solver gains little from more.
const MOST_BY_DEFAULT: usize = 8;

pub struct Threads {
    count: usize,
    least_bodies: usize,
    pool: Option<ThreadPool>,
    workers: Vec<JoinHandle<()>>,
}

impl Threads {
    /// Takes the `threads` setting.
    pub fn new(wanted: u32) -> Result<Self> {
        // On a thread of no pool, rayon would start its global one, which outlives the module.
        // So this thread becomes a pool of one, and rayon has no way to undo that.
        if rayon::current_thread_index().is_none() {
            let alone = ThreadPoolBuilder::new().num_threads(1).use_current_thread();
            std::mem::forget(alone.build()?);
        }
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let (count, least_bodies) = match wanted {
            0 => (cores.min(MOST_BY_DEFAULT), BODIES_FOR_A_POOL),
            _ => (wanted as usize, 0),
        };
        Ok(Self {
            count,
            least_bodies,
            pool: None,
            workers: Vec::new(),
        })
    }

    /// Runs a step of this many awake bodies.
    pub fn run(&mut self, bodies: usize, step: impl FnOnce() + Send) -> Result<()> {
        if self.count == 1 || bodies < self.least_bodies {
            step();
            return Ok(());
        }
        let pool = match self.pool.take() {
            Some(pool) => pool,
            None => self.start()?,
        };
        self.pool.insert(pool).install(step);
        Ok(())
    }

    fn start(&mut self) -> Result<ThreadPool> {
        let builder = ThreadPoolBuilder::new().num_threads(self.count);
        let builder = builder.spawn_handler(|worker| {
            let named = thread::Builder::new().name("physics".to_owned());
            self.workers.push(named.spawn(|| worker.run())?);
            Ok(())
        });
        Ok(builder.build()?)
    }
}

impl Drop for Threads {
    fn drop(&mut self) {
        self.pool = None;
        for worker in self.workers.drain(..) {
            _ = worker.join();
        }
    }
}
