//! The C functions through which the kernel describes, starts, calls and stops a module.
#![expect(unsafe_code, reason = "the way into a module")]

use std::cell::RefCell;
use std::ffi::c_void;

use abi_stable::std_types::RSlice;
use keel_abi::Malformed;
use keel_abi::boundary::{Descriptor, Header, Host, Reply};
use keel_abi::manifest::Manifest;

use crate::declaration::Entry;
use crate::guard::{guarded, install_hook};
use crate::{Context, Data, Declaration, Module, logging, schema};

struct Instance<M> {
    module: RefCell<M>,
    entries: Vec<Entry<M>>,
    context: Context,
}

/// The header that [`module!`](crate::module) exports.
pub const fn header<M: Module>(describe: extern "C" fn() -> Reply) -> Header {
    Header::new(Descriptor {
        describe,
        start: start::<M>,
        call: call::<M>,
        stop: stop::<M>,
    })
}

/// The module's manifest, as [`Descriptor::describe`] answers.
pub fn describe<M: Module>(name: &str) -> Reply {
    install_hook();
    Reply::new(guarded(|| {
        let mut manifest = Declaration::<M>::collect().manifest;
        manifest.name = name.to_owned();
        Ok(schema::to_sparse_value(&Manifest::ty(), &manifest.to_bytes())?.to_bytes())
    }))
}

unsafe extern "C" fn start<M: Module>(host: Host, instance: *mut *mut c_void) -> Reply {
    install_hook();
    Reply::new(guarded(|| {
        logging::forward_to(host);
        let declaration = Declaration::<M>::collect();
        let context = Context::new(host, &declaration)?;
        let module = RefCell::new(M::start(&context)?);
        context.flush_outbox();
        let started = Box::new(Instance {
            module,
            entries: declaration.entries,
            context,
        });
        // SAFETY: the kernel passes a place for the address.
        unsafe { instance.write(Box::into_raw(started).cast()) };
        Ok(Vec::new())
    }))
}

unsafe extern "C" fn call<M>(instance: *mut c_void, entry: u32, input: RSlice<u8>) -> Reply {
    // SAFETY: the address came from `start`, and is not stopped while a call is inside it.
    let instance = unsafe { &*instance.cast::<Instance<M>>() };
    Reply::new(guarded(|| {
        let entry = instance.entries.get(entry as usize).ok_or(Malformed)?;
        let output = entry(&instance.module, &instance.context, &input);
        instance.context.flush_outbox();
        output
    }))
}

unsafe extern "C" fn stop<M: Module>(instance: *mut c_void, orderly: bool) -> Reply {
    // SAFETY: the address came from `start`, and the kernel has forgotten it.
    let mut instance = unsafe { Box::from_raw(instance.cast::<Instance<M>>()) };
    let stopped = guarded(|| {
        if orderly {
            instance.module.get_mut().stop(&instance.context);
            instance.context.flush_outbox();
        }
        Ok(())
    });
    // Apart from `stop`, because a second panic while one unwinds would end the process.
    let dropped = guarded(|| {
        drop(instance);
        Ok(Vec::new())
    });
    Reply::new(stopped.and(dropped))
}
