//! The threads that the kernel lends to modules.

use std::thread;

use crossbeam_channel::Sender;

type Work = Box<dyn FnOnce() + Send>;

/// A queue that some threads serve for the life of the process.
#[derive(Clone)]
pub struct Workers(Sender<Work>);

impl Workers {
    pub fn start(name: &str, count: usize) -> std::io::Result<Self> {
        let (sender, receiver) = crossbeam_channel::unbounded::<Work>();
        for _ in 0..count {
            let queue = receiver.clone();
            // As much stack as the main thread has, so that a job may do what a system may.
            let builder = thread::Builder::new()
                .name(name.to_owned())
                .stack_size(8 << 20);
            builder.spawn(move || queue.into_iter().for_each(|work| work()))?;
        }
        Ok(Self(sender))
    }

    pub fn run(&self, work: impl FnOnce() + Send + 'static) {
        _ = self.0.send(Box::new(work));
    }
}
