//! The boundary as `sdk/c/keel.h` has it. C cannot make a [`Reply`](keel_abi::boundary::Reply), so
//! each side writes its answer to the other's [`Sink`]. These structs are frozen too.

use std::ffi::c_void;

use abi_stable::std_types::{RSlice, RVec};
use keel_abi::boundary::{Host, Reply};
use keel_abi::{Data, Result, Type, Value, schema};

use crate::port;

#[repr(C)]
pub struct Header {
    version: [u32; 2],
    /// Null, where a Rust module has its layout.
    pub layout: *const c_void,
    pub descriptor: Descriptor,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Descriptor {
    pub describe: unsafe extern "C" fn(&Sink) -> u32,
    pub start: unsafe extern "C" fn(&CHost, *mut *mut c_void, &Sink) -> u32,
    pub call: unsafe extern "C" fn(*mut c_void, u32, RSlice<u8>, &Sink) -> u32,
    pub stop: unsafe extern "C" fn(*mut c_void, bool, &Sink) -> u32,
}

#[repr(C)]
pub struct Sink {
    context: *mut c_void,
    put: unsafe extern "C" fn(*mut c_void, RSlice<u8>),
}

/// The module copies it.
#[repr(C)]
pub struct CHost {
    context: *const c_void,
    call: unsafe extern "C" fn(*const c_void, u32, u64, u32, RSlice<u8>, &Sink) -> u32,
    post: unsafe extern "C" fn(*const c_void, u32, RSlice<u8>),
    log: unsafe extern "C" fn(*const c_void, u32, RSlice<u8>),
    convert: extern "C" fn(RSlice<u8>, &Sink) -> u32,
}

impl From<Host> for CHost {
    fn from(Host { context, post, .. }: Host) -> Self {
        Self {
            context,
            call,
            post,
            log,
            convert,
        }
    }
}

/// Gathers what a C function answers.
pub fn reply(function: impl FnOnce(&Sink) -> u32) -> Reply {
    unsafe extern "C" fn put(bytes: *mut c_void, more: RSlice<u8>) {
        // SAFETY: this is the vector below, which outlives the call that has its sink.
        unsafe { &mut *bytes.cast::<RVec<u8>>() }.extend_from_copy_slice(&more);
    }
    let mut bytes = RVec::new();
    let context = (&raw mut bytes).cast();
    let status = function(&Sink { context, put });
    Reply { status, bytes }
}

fn answer(reply: Reply, out: &Sink) -> u32 {
    // SAFETY: a sink is good for the call that it was passed to.
    unsafe { (out.put)(out.context, reply.bytes.as_rslice()) };
    reply.status
}

unsafe extern "C" fn call(
    context: *const c_void,
    import: u32,
    provider: u64,
    function: u32,
    input: RSlice<u8>,
    out: &Sink,
) -> u32 {
    // SAFETY: a module passes back the context that it was given.
    let reply = unsafe { port::call(context, import, provider, function, input) };
    answer(reply, out)
}

unsafe extern "C" fn log(context: *const c_void, level: u32, text: RSlice<u8>) {
    // SAFETY: as in `call`.
    unsafe { port::log(context, level, (&*String::from_utf8_lossy(&text)).into()) }
}

/// Does for C the work on schemas that a Rust module links in.
extern "C" fn convert(input: RSlice<u8>, out: &Sink) -> u32 {
    let converted = |mut input: &[u8]| -> Result<Vec<u8>> {
        match (Type::unpack(&mut input)?, Type::unpack(&mut input)?) {
            (to, Type::Any) => Ok(schema::from_value(&to, &Value::from_bytes(input)?)?),
            (Type::Any, from) => Ok(schema::to_value(&from, input)?.to_bytes()),
            (to, from) => {
                let mut converted = Vec::new();
                schema::check(&from, &to)?;
                schema::convert(&from, &to, &mut input, None, &mut converted).map(|()| converted)
            }
        }
    };
    answer(Reply::new(converted(&input)), out)
}
