//! Sending messages. A run of them on one topic crosses the boundary as one batch.

use std::any::TypeId;
use std::cell::{Cell, RefCell};
use std::marker::PhantomData;

use keel_abi::boundary::Host;

use crate::{Context, Error, Message, Result};

/// A batch is handed over at this size, so that it stays in the cache.
const BATCH_BYTES: usize = 64 << 10;

/// The messages sent since the module last called out or was entered.
pub(crate) struct Outbox {
    topic_types: Vec<TypeId>,
    topic: Cell<usize>,
    count: Cell<u32>,
    bytes: RefCell<Vec<u8>>,
}

impl Outbox {
    pub fn new(topic_types: Vec<TypeId>) -> Self {
        Self {
            topic_types,
            topic: Cell::new(0),
            count: Cell::new(0),
            bytes: RefCell::default(),
        }
    }

    #[inline]
    fn topic_of<T: Message>(&self) -> Result<usize> {
        let position = (self.topic_types.iter()).position(|id| *id == TypeId::of::<T>());
        position.ok_or_else(|| {
            let topic = T::TOPIC;
            Error::invalid(format_args!(
                "the module sends `{topic}` without declaring it; add `sends`"
            ))
        })
    }
}

impl Context {
    /// Sends a message that the module declared with [`sends`](crate::Declaration::sends).
    ///
    /// A simulation message sent from outside a step is an outside input: it is journaled, and
    /// delivered as the next step begins.
    #[inline]
    pub fn send<T: Message>(&self, message: &T) -> Result<()> {
        let outbox = &self.outbox;
        let topic = outbox.topic_of::<T>()?;
        if topic != outbox.topic.get() || outbox.bytes.borrow().len() >= BATCH_BYTES {
            self.hand_over()?;
            outbox.topic.set(topic);
        }
        message.pack(&mut *outbox.bytes.borrow_mut());
        outbox.count.set(outbox.count.get() + 1);
        Ok(())
    }

    /// A sender that any thread may keep. What it posts is an outside input.
    pub fn poster<T: Message>(&self) -> Result<Poster<T>> {
        Ok(Poster {
            host: self.host,
            topic: self.outbox.topic_of::<T>()? as u32,
            message: PhantomData,
        })
    }

    #[inline]
    pub(crate) fn flush_outbox(&self) {
        if self.outbox.count.get() > 0
            && let Err(error) = self.hand_over()
        {
            tracing::error!("{error}");
        }
    }

    fn hand_over(&self) -> Result<()> {
        let outbox = &self.outbox;
        let count = outbox.count.take();
        if count == 0 {
            return Ok(());
        }
        let mut bytes = outbox.bytes.take();
        let sent = self.kernel().send(outbox.topic.get() as u32, count, &bytes);
        bytes.clear();
        outbox.bytes.replace(bytes);
        sent
    }
}

/// Sends messages from any thread, even after the module that made it has been swapped.
#[derive(Clone)]
pub struct Poster<T> {
    host: Host,
    topic: u32,
    message: PhantomData<fn(T)>,
}

impl<T: Message> Poster<T> {
    /// Posts a message. The main loop wakes for it.
    #[expect(unsafe_code, reason = "the way out of a module")]
    pub fn post(&self, message: &T) {
        let Host { post, context, .. } = self.host;
        // SAFETY: `context` is valid until the process ends, and `post` is for any thread.
        unsafe { post(context, self.topic, message.to_bytes()[..].into()) }
    }
}
