//! The C functions through which a module calls the kernel.
#![expect(unsafe_code, reason = "the calls from a module")]

use std::ffi::c_void;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use abi_stable::std_types::{RSlice, RStr};
use crossbeam_channel::Sender;
use keel_abi::boundary::{Host, Reply, Task};
use keel_abi::manifest::Topic;
use keel_abi::{Error, ErrorKind};

use crate::bus::Parcel;
use crate::kernel::{Kernel, Post};
use crate::loader::Image;
use crate::pulse::{Label, Vitals};
use crate::seat::Seat;
use crate::workers::Workers;

/// What one instance's calls need. It is leaked, because a worker may outlive the instance.
struct Port {
    /// These two are touched only on the main thread.
    kernel: Weak<Kernel>,
    seat: Weak<Seat>,
    name: String,
    topics: Vec<Arc<Topic>>,
    posts: Sender<Post>,
    workers: Workers,
    vitals: Arc<Vitals>,
}

pub fn open(kernel: &Kernel, seat: &Rc<Seat>, image: &Image) -> Host {
    let port = Box::new(Port {
        kernel: kernel.this.clone(),
        seat: Rc::downgrade(seat),
        name: seat.name.clone(),
        topics: image.topics.clone(),
        posts: kernel.posts.clone(),
        workers: kernel.workers.clone(),
        vitals: Arc::clone(&kernel.pulse.vitals),
    });
    Host {
        context: Box::into_raw(port).cast(),
        call,
        post,
        log,
        spawn,
    }
}

/// # Safety
///
/// `context` came from [`open`].
unsafe fn port(context: *const c_void) -> &'static Port {
    // SAFETY: a port is never freed.
    unsafe { &*context.cast() }
}

pub unsafe extern "C" fn call(
    context: *const c_void,
    import: u32,
    provider: u64,
    function: u32,
    input: RSlice<u8>,
) -> Reply {
    // SAFETY: a module passes back the context that it was given.
    let port = unsafe { port(context) };
    Reply::new(match (port.kernel.upgrade(), port.seat.upgrade()) {
        (Some(kernel), Some(seat)) => {
            kernel.route(seat.position.get(), import, provider, function, &input)
        }
        _ => Err(Error::of(ErrorKind::Absent, "the module has stopped")),
    })
}

unsafe extern "C" fn post(context: *const c_void, topic: u32, message: RSlice<u8>) {
    // SAFETY: as in `call`.
    let port = unsafe { port(context) };
    if let Some(topic) = port.topics.get(topic as usize) {
        _ = port
            .posts
            .send(Post::Message(Parcel::new(topic, 1, &message)));
    }
}

pub unsafe extern "C" fn log(context: *const c_void, level: u32, text: RStr) {
    // SAFETY: as in `call`.
    let module = unsafe { port(context) }.name.as_str();
    match level {
        1 => tracing::error!(module, "{text}"),
        2 => tracing::warn!(module, "{text}"),
        3 => tracing::info!(module, "{text}"),
        4 => tracing::debug!(module, "{text}"),
        _ => tracing::trace!(module, "{text}"),
    }
}

unsafe extern "C" fn spawn(context: *const c_void, task: Task) {
    // SAFETY: as in `call`.
    let port = unsafe { port(context) };
    let (vitals, label) = (&*port.vitals, Label::new(&port.name));
    port.workers.run(move || {
        let task = task;
        // SAFETY: a task runs once, and its library is still mapped.
        vitals.job(&label, || unsafe { (task.run)(task.data) });
    });
}
