//! The ways into a module, whichever language it is in.

use std::ffi::c_void;

use keel_abi::Result;
use keel_abi::boundary::{self, Header, Host, Reply};

use super::c::{self, reply};
use super::layout;

#[derive(Clone, Copy)]
pub enum Descriptor {
    Rust(boundary::Descriptor),
    C(c::Descriptor),
}

/// Each function has the terms of its namesake in [`boundary::Descriptor`].
impl Descriptor {
    /// # Safety
    ///
    /// `header` is a module's, and of this major version.
    pub(super) unsafe fn read(header: *const Header) -> Result<Self> {
        // SAFETY: both headers have the layout next, and it vouches for the rest.
        unsafe {
            let in_c = header.cast::<c::Header>();
            if (*in_c).layout.is_null() {
                return Ok(Self::C((*in_c).descriptor));
            }
            layout::check((*header).layout)?;
            Ok(Self::Rust((*header).descriptor))
        }
    }

    pub(super) fn describe(self) -> Reply {
        match self {
            Self::Rust(module) => (module.describe)(),
            // SAFETY: it needs nothing but the sink.
            Self::C(module) => reply(|out| unsafe { (module.describe)(out) }),
        }
    }

    pub unsafe fn start(self, host: Host, instance: *mut *mut c_void) -> Reply {
        // SAFETY: the caller's promise.
        unsafe {
            match self {
                Self::Rust(module) => (module.start)(host, instance),
                Self::C(module) => reply(|out| (module.start)(&host.into(), instance, out)),
            }
        }
    }

    #[inline]
    pub unsafe fn call(self, instance: *mut c_void, entry: u32, input: &[u8]) -> Reply {
        // SAFETY: the caller's promise.
        unsafe {
            match self {
                Self::Rust(module) => (module.call)(instance, entry, input.into()),
                Self::C(module) => reply(|out| (module.call)(instance, entry, input.into(), out)),
            }
        }
    }

    pub unsafe fn stop(self, instance: *mut c_void, orderly: bool) -> Reply {
        // SAFETY: the caller's promise.
        unsafe {
            match self {
                Self::Rust(module) => (module.stop)(instance, orderly),
                Self::C(module) => reply(|out| (module.stop)(instance, orderly, out)),
            }
        }
    }
}
